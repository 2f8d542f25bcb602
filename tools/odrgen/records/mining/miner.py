"""From a repository to ranked candidates."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from odrgen.base.codes.record_codes import MiningCode
from odrgen.base.diagnostics import Diagnostic, Problems, failure, shown
from odrgen.base.git import Repository
from odrgen.records.mining import clusters, signals
from odrgen.records.mining.candidates import Candidate, assess
from odrgen.records.mining.changes import CommitRange, FileEdit, read_changes
from odrgen.records.mining.cited import cited_in
from odrgen.records.mining.clusters import Work
from odrgen.records.mining.commits import Landing, MainLine, read_commits
from odrgen.records.mining.file_kinds import FileKind
from odrgen.records.mining.tags.codebase import RECOVERED

LONG_HISTORY, RECENT = 500, 200

Progress = Callable[[Collection[Any]], Iterable[Any]]

_BATCH = 250
_COMMITS_PER_COMMON_USE = 40
_SHARED = re.compile(r"(?:^|/)(?:shared|common|libs?|core|utils?)/")
_RANKS = ("architectural", "borderline", "skip")


@dataclass(frozen=True, slots=True)
class MiningScope:
    since: str | None = None
    module: str | None = None
    """A folder, from the top of the repository."""
    full: bool = False
    common: int | None = None
    """A file, folder or word that more chunks than this share links none of them."""


@dataclass(frozen=True, slots=True)
class Mined:
    repository: Repository
    module: str | None
    strategy: str
    """How work reached the main line: merge, squash, direct, mixed, or none for an empty history."""
    candidates: tuple[Candidate, ...]
    scanned: int
    already_cited: int
    warnings: tuple[Diagnostic, ...]

    def as_json(self) -> dict[str, object]:
        return {
            "strategy": self.strategy,
            "module": self.module,
            "scanned": self.scanned,
            "already_cited": self.already_cited,
            "warnings": [warning.as_json() for warning in self.warnings],
            "candidates": [candidate.as_json() for candidate in self.candidates],
        }


def mine(folder: Path, scope: MiningScope, roots: Sequence[Path] = (), progress: Progress = iter) -> Mined:
    """`roots` hold records besides those in the usual places. What any of them cites is left out."""
    repository, problems = Repository.containing(folder), Problems()
    if repository.is_shallow():
        message = f"{shown(repository.root)} is a shallow clone, so its history is cut short"
        raise failure(MiningCode.SHALLOW, message, None, "Run `git fetch --unshallow`, or clone it in full.")
    module = _module(repository, scope.module)
    works = _read(repository, _landings(repository, scope, problems), module, progress)
    scanned = sum(len(work.commits) for work in works)
    groups = _groups(works, scope.common or max(3, scanned // _COMMITS_PER_COMMON_USE))

    # What is cited goes only now, so that writing records regroups nothing and a second run finds nothing new.
    cited = cited_in(repository, [*roots, repository.root / (module or "") / RECOVERED])
    candidates = []
    for group in groups:
        parts = tuple(part for chunk in group for part in chunk.parts if not cited.any_of(part[0].commits))
        if parts:
            candidates.append(assess(Work(parts), module))
        if len(group) > 1 and parts and 4 * len(commits := Work(parts).commits) > scanned:
            message = f"the candidate that ends at {commits[-1].sha[:10]} holds {len(commits)} of {scanned} commits"
            problems.warn(MiningCode.LARGE_CLUSTER, message, None, "If it is several decisions, lower --common.")
    order = {work.first.tip: index for index, work in enumerate(works)}
    candidates.sort(key=lambda c: (_RANKS.index(c.classification), -c.score, order[c.work.first.tip]))
    already_cited = scanned - sum(len(candidate.work.commits) for candidate in candidates)
    return Mined(repository, module, _strategy(works), tuple(candidates), scanned, already_cited, tuple(problems))


def _groups(works: Sequence[Work], common: int) -> list[list[Work]]:
    """The chunks of each candidate. One that cannot be a decision joins no other."""
    joinable: list[Work] = []
    apart: list[Work] = []
    for chunk in clusters.chunks(works, common):
        (apart if signals.ruled_out(chunk.changes) else joinable).append(chunk)
    return [*clusters.clusters(joinable, common), *([chunk] for chunk in apart)]


def _strategy(works: Sequence[Work]) -> str:
    """Every history starts with a direct commit, so that one says nothing."""
    styles = {work.first.style for work in works if work.first.base or len(works) == 1}
    return "mixed" if len(styles) > 1 else next(iter(styles), "none")


def _module(repository: Repository, named: str | None) -> str | None:
    if named is None:
        return None
    path = Path(named)
    if path.is_absolute() and path.resolve().is_relative_to(repository.root):
        named = path.resolve().relative_to(repository.root).as_posix()
    module = posixpath.normpath(named.replace("\\", "/"))
    if module == ".":
        return None
    is_outside = module.startswith(("/", "../")) or module == ".."
    folder = repository.root / module
    if not is_outside and (folder / ".git").exists():
        message = f"{named} is a submodule, with a history of its own"
        raise failure(MiningCode.MODULE, message, None, "Name it with --repo instead.")
    if is_outside or not (folder.is_dir() or repository.has_commits(f"{module}/")):
        message = f"{named} is not a folder of {shown(repository.root)}"
        raise failure(MiningCode.MODULE, message, None, "Name it from the top of the repository.")
    return module


def _landings(repository: Repository, scope: MiningScope, problems: Problems) -> list[Landing]:
    if not scope.since and not repository.has_commits():
        return []
    head = repository.commit("HEAD")
    commits = read_commits(repository, head)
    landings = list(MainLine(commits).landings(head))
    if scope.since:
        newer = set(repository.run("rev-list", head, f"^{repository.commit(scope.since)}", "--").decode().split())
        return [landing for landing in landings if landing.tip in newer]
    if scope.full or scope.module or len(commits) <= LONG_HISTORY:
        return landings
    start, count = len(landings), 0
    while start and count < RECENT:
        start -= 1
        count += len(landings[start].commits)
    message = f"the history has {len(commits)} commits, so only the last {count} were mined"
    problems.warn(MiningCode.LIMITED, message, None, "Pass --full for all of it, or --since or --module for a part.")
    return landings[start:]


def _read(repository: Repository, landings: list[Landing], module: str | None, progress: Progress) -> list[Work]:
    works = []
    for batch in progress([landings[start : start + _BATCH] for start in range(0, len(landings), _BATCH)]):
        spans = [CommitRange(landing.commits[-1].sha, landing.tip, landing.base) for landing in batch]
        for landing, changes in zip(batch, read_changes(repository, spans), strict=True):
            if module is None or (changes := _within(module, changes)):
                works.append(Work(((landing, tuple(changes)),)))
    return works


def _within(module: str, changes: list[FileEdit]) -> list[FileEdit]:
    """A change to the module, with what it did to shared folders and to the manifests at the top."""

    def is_inside(change: FileEdit) -> bool:
        return any(path.startswith(f"{module}/") for path in (change.path, change.old_path or ""))

    def is_shared(change: FileEdit) -> bool:
        return bool(_SHARED.search(change.path)) or ("/" not in change.path and FileKind.MANIFEST in change.kind)

    return [c for c in changes if is_inside(c) or is_shared(c)] if any(map(is_inside, changes)) else []
