"""From a repository to ranked candidates."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any

from odrgen.decisions.collection import read_collection
from odrgen.decisions.roots import as_root, usual_roots
from odrgen.diagnostics import Diagnostic, Problems, failure, shown
from odrgen.diagnostics.codes.mining import MiningCode
from odrgen.git import Repository
from odrgen.history import grouping, scoring
from odrgen.history.candidates import Candidate, assess
from odrgen.history.changes import Change, Span, read_changes
from odrgen.history.commits import Landing, MainLine, read_commits
from odrgen.history.grouping import Work
from odrgen.history.kinds import Kind

LONG_HISTORY, RECENT = 500, 200

Progress = Callable[[Collection[Any]], Iterable[Any]]

_BATCH = 250
_COMMITS_PER_COMMON_USE = 40
_SHORTEST_HASH = 7
_HASH = re.compile(rf"\b[0-9a-f]{{{_SHORTEST_HASH},64}}\b")
_SHARED = re.compile(r"(?:^|/)(?:shared|common|libs?|core|utils?)/")
_RANKS = ("architectural", "borderline", "skip")


@dataclass(frozen=True, slots=True)
class Scope:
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


def mine(folder: Path, scope: Scope, roots: Sequence[Path] = (), progress: Progress = iter) -> Mined:
    """`roots` hold records besides those in the usual places. What any of them cites is left out."""
    repository, problems = Repository.containing(folder), Problems()
    if repository.run("rev-parse", "--is-shallow-repository").strip() == b"true":
        message = f"{shown(repository.root)} is a shallow clone, so its history is cut short"
        raise failure(MiningCode.SHALLOW, message, None, "Run `git fetch --unshallow`, or clone it in full.")
    module = _module(repository, scope.module)
    works = _read(repository, _landings(repository, scope, problems), module, progress)
    scanned = sum(len(work.commits) for work in works)
    common = scope.common or max(3, scanned // _COMMITS_PER_COMMON_USE)
    chunks = grouping.chunks(works, common)
    is_out = [bool(scoring.ruled_out(chunk.changes)) for chunk in chunks]
    apart = [[chunk] for chunk in compress(chunks, is_out)]
    groups = grouping.clusters([chunk for chunk, out in zip(chunks, is_out, strict=True) if not out], common)

    # What is cited goes only now, so that writing records regroups nothing and a second run finds nothing new.
    is_cited = _citations(repository, module, roots)
    candidates = []
    for group in (*groups, *apart):
        parts = tuple(part for chunk in group for part in chunk.parts if not is_cited(part[0]))
        if parts:
            candidates.append(assess(Work(parts), module))
        if len(group) > 1 and parts and 4 * len(commits := Work(parts).commits) > scanned:
            message = f"the candidate that ends at {commits[-1].sha[:10]} holds {len(commits)} of {scanned} commits"
            problems.warn(MiningCode.LARGE_CLUSTER, message, None, "If it is several decisions, lower --common.")
    order = {work.parts[0][0].tip: index for index, work in enumerate(works)}
    candidates.sort(key=lambda c: (_RANKS.index(c.classification), -c.score, order[c.work.parts[0][0].tip]))
    styles = {work.parts[0][0].style for work in works if work.parts[0][0].base or len(works) == 1}
    strategy = "mixed" if len(styles) > 1 else next(iter(styles), "none")
    cited = scanned - sum(len(candidate.work.commits) for candidate in candidates)
    return Mined(repository, module, strategy, tuple(candidates), scanned, cited, tuple(problems))


def _module(repository: Repository, named: str | None) -> str | None:
    if named is None:
        return None
    path = Path(named)
    if path.is_absolute() and path.resolve().is_relative_to(repository.root):
        named = path.resolve().relative_to(repository.root).as_posix()
    module = posixpath.normpath(named.replace("\\", "/"))
    if module.startswith(("/", "../")) or module == ".." or not (repository.root / module).is_dir():
        message = f"{named} is not a folder of {shown(repository.root)}"
        raise failure(MiningCode.MODULE, message, None, "Name it from the top of the repository.")
    return None if module == "." else module


def _landings(repository: Repository, scope: Scope, problems: Problems) -> list[Landing]:
    if not scope.since and not repository.run("rev-list", "-n1", "--ignore-missing", "HEAD", "--"):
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
        spans = [Span(landing.commits[-1].sha, landing.tip, landing.base) for landing in batch]
        for landing, changes in zip(batch, read_changes(repository, spans), strict=True):
            if module is None or (changes := _within(module, changes)):
                works.append(Work(((landing, tuple(changes)),)))
    return works


def _within(module: str, changes: list[Change]) -> list[Change]:
    """A change to the module, with what it did to shared folders and to the manifests at the top."""

    def is_inside(change: Change) -> bool:
        return any(path.startswith(f"{module}/") for path in (change.path, change.old_path or ""))

    def is_shared(change: Change) -> bool:
        return bool(_SHARED.search(change.path)) or ("/" not in change.path and Kind.MANIFEST in change.kind)

    return [c for c in changes if is_inside(c) or is_shared(c)] if any(map(is_inside, changes)) else []


def _citations(repository: Repository, module: str | None, roots: Sequence[Path]) -> Callable[[Landing], bool]:
    listed = repository.fields("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    tops = {name.partition("docs/decisions/")[0] for name in listed if "docs/decisions/" in name} | {"", module or ""}
    folders = {*roots, *(root for top in tops for root in usual_roots(repository.root / top))}
    records = read_collection([as_root(folder) for folder in sorted(folders) if folder.exists()]).records
    cited: dict[str, set[str]] = {}
    for text in {record.source.text for record in records}:
        for name in _HASH.findall(text):
            cited.setdefault(name[:_SHORTEST_HASH], set()).add(name)

    def is_cited(landing: Landing) -> bool:
        return any(c.sha.startswith(name) for c in landing.commits for name in cited.get(c.sha[:_SHORTEST_HASH], ()))

    return is_cited
