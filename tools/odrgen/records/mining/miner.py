"""Mines a repository's history for candidate decisions, and ranks them."""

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
    """The part of a history to mine, and how to group it."""

    since: str | None = None
    module: str | None = None
    """The folder to limit mining to, from the top of the repository."""
    full: bool = False
    common: int | None = None
    """A file, folder or word that more than this many chunks share is too common to link them."""


@dataclass(frozen=True, slots=True)
class Mined:
    """The result of mining: the candidates, best first, with counts of commits and any warnings."""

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
    """Return the candidates in the history of the repository that holds `folder`.

    Commits that a record already cites are left out. `roots` names records besides those in the usual places.
    """
    repository, problems = Repository.containing(folder), Problems()
    if repository.is_shallow():
        message = f"{shown(repository.root)} is a shallow clone, so its history is cut short"
        raise failure(MiningCode.SHALLOW, message, None, "Run `git fetch --unshallow`, or clone it in full.")
    module = _module(repository, scope.module)
    works = _read(repository, _landings(repository, scope, problems), module, progress)
    scanned = sum(len(work.commits) for work in works)
    groups = _groups(works, scope.common or max(3, scanned // _COMMITS_PER_COMMON_USE))

    # Cited commits are dropped after grouping, so that writing records changes no group and a rerun finds nothing new.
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
    candidates.sort(
        key=lambda candidate: (
            _RANKS.index(candidate.classification),
            -candidate.score,
            order[candidate.work.first.tip],
        )
    )
    already_cited = scanned - sum(len(candidate.work.commits) for candidate in candidates)
    return Mined(repository, module, _strategy(works), tuple(candidates), scanned, already_cited, tuple(problems))


def _groups(works: Sequence[Work], common: int) -> list[list[Work]]:
    """Return the chunks of each candidate. A chunk that cannot be a decision stays alone."""
    joinable: list[Work] = []
    apart: list[Work] = []
    for chunk in clusters.chunks(works, common):
        (apart if signals.ruled_out(chunk.changes) else joinable).append(chunk)
    return [*clusters.clusters(joinable, common), *([chunk] for chunk in apart)]


def _strategy(works: Sequence[Work]) -> str:
    """Return how work reached the main line. The root commit is ignored, since it is always direct."""
    styles = {work.first.style for work in works if work.first.base or len(works) == 1}
    return "mixed" if len(styles) > 1 else next(iter(styles), "none")


def _module(repository: Repository, given: str | None) -> str | None:
    """Return the module as a path from the top of the repository, or None for the top. Raise if it is not valid."""
    if given is None:
        return None
    path = Path(given)
    if path.is_absolute() and path.resolve().is_relative_to(repository.root):
        given = path.resolve().relative_to(repository.root).as_posix()
    module = posixpath.normpath(given.replace("\\", "/"))
    if module == ".":
        return None
    is_outside = module.startswith(("/", "../")) or module == ".."
    folder = repository.root / module
    if not is_outside and (folder / ".git").exists():
        message = f"{given} is a submodule, with a history of its own"
        raise failure(MiningCode.MODULE, message, None, "Name it with --repo instead.")
    if is_outside or not (folder.is_dir() or repository.has_commits(f"{module}/")):
        message = f"{given} is not a folder of {shown(repository.root)}"
        raise failure(MiningCode.MODULE, message, None, "Name it from the top of the repository.")
    return module


def _landings(repository: Repository, scope: MiningScope, problems: Problems) -> list[Landing]:
    """Return the landings in scope. A long history is cut to its recent part by default, with a warning."""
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
    """Read each landing's changes, leaving out the landings that do not touch `module`."""
    works = []
    for batch in progress([landings[start : start + _BATCH] for start in range(0, len(landings), _BATCH)]):
        ranges = [CommitRange(landing.commits[-1].sha, landing.tip, landing.base) for landing in batch]
        for landing, changes in zip(batch, read_changes(repository, ranges), strict=True):
            if module is None or (changes := _within(module, changes)):
                works.append(Work(((landing, tuple(changes)),)))
    return works


def _within(module: str, changes: list[FileEdit]) -> list[FileEdit]:
    """Return the changes to a module, to shared folders and to top-level manifests, or none if it is untouched."""

    def is_inside(change: FileEdit) -> bool:
        return any(path.startswith(f"{module}/") for path in (change.path, change.old_path or ""))

    def is_shared(change: FileEdit) -> bool:
        return bool(_SHARED.search(change.path)) or ("/" not in change.path and FileKind.MANIFEST in change.kind)

    return (
        [change for change in changes if is_inside(change) or is_shared(change)] if any(map(is_inside, changes)) else []
    )
