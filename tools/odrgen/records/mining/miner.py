"""Mines a repository's history for candidate decisions, and ranks them."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from odrgen.base.codes.record_codes import MiningCode
from odrgen.base.diagnostics import Diagnostic, Problems, failure, shown
from odrgen.base.git import Repository
from odrgen.project.project_file import RecordRoot
from odrgen.records.mining.candidates import Candidate, JudgedChunk, judge
from odrgen.records.mining.changes import CommitRange, FileEdit, abridged, read_changes
from odrgen.records.mining.commits import Landing, MainLine, read_commits, with_templates_marked
from odrgen.records.mining.existing_records import Cited, existing_records
from odrgen.records.mining.file_kinds import FileKind
from odrgen.records.mining.inventory import Inventory
from odrgen.records.mining.ranking import ranked_groups
from odrgen.records.mining.tags.codebase import RECOVERED
from odrgen.records.mining.work import LandedChange, Work

LONG_HISTORY, RECENT = 500, 200

Progress = Callable[[Collection[Any]], Iterable[Any]]

_BATCH, _LATEST = 250, 20
_COMMITS_PER_COMMON_USE = 40
_SHARED = re.compile(r"(?:^|/)(?:shared|common|libs?|core|utils?)/")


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
    home: RecordRoot | None
    """The folder or log in which the team keeps its records, if it has one."""

    @property
    def already_recorded(self) -> int:
        """The number of candidates that came with a record of their own, or name one."""
        return sum(candidate.recorded_in is not None for candidate in self.candidates)

    def as_json(self) -> dict[str, object]:
        return {
            "strategy": self.strategy,
            "module": self.module,
            "scanned": self.scanned,
            "already_cited": self.already_cited,
            "already_recorded": self.already_recorded,
            "warnings": [warning.as_json() for warning in self.warnings],
            "candidates": [candidate.as_json() for candidate in self.candidates],
        }


class RankedHistory(NamedTuple):
    """A history's work in judged groups, before any record is heeded."""

    repository: Repository
    module: str | None
    strategy: str
    groups: Sequence[Sequence[JudgedChunk]]
    scanned: int
    warnings: tuple[Diagnostic, ...]


def mine(folder: Path, scope: MiningScope, roots: Sequence[Path] = (), progress: Progress = iter) -> Mined:
    """Return the candidates in the history of the repository that holds `folder`.

    Commits that a record already cites are left out. `roots` names records besides those in the usual places.
    """
    return mine_history(read_history(Repository.containing(folder), scope, progress), roots)


def read_history(repository: Repository, scope: MiningScope, progress: Progress = iter) -> RankedHistory:
    """Read, group and judge the commits in scope. This is the slow part of mining, and no record affects it."""
    problems = Problems()
    if repository.is_shallow():
        message = f"{shown(repository.root)} is a shallow clone, so its history is cut short"
        raise failure(MiningCode.SHALLOW, message, None, "Run `git fetch --unshallow`, or clone it in full.")
    module = _module(repository, scope.module)
    works = _read(repository, _landings(repository, scope, problems), module, progress, problems)
    scanned = sum(len(work.commits) for work in works)
    groups = ranked_groups(works, scope.common or max(3, scanned // _COMMITS_PER_COMMON_USE))
    return RankedHistory(repository, module, _strategy(works), groups, scanned, tuple(problems))


def mine_history(history: RankedHistory, roots: Sequence[Path]) -> Mined:
    """Return the candidates in a history, given the records as they are now."""
    repository, module, strategy, groups, scanned, warnings = history
    problems = Problems()
    problems.add(*warnings)
    # Records are heeded only after ranking, so that writing some changes no group and a rerun finds nothing new.
    existing = existing_records(repository, [*roots, repository.root / (module or "") / RECOVERED])
    uncited = filter(None, (_uncited(group, existing.cited) for group in groups))
    candidates = sorted((existing.compared(Candidate(chunks, module)) for chunks in uncited), key=Candidate.rank)
    for candidate in candidates:
        if len(candidate.chunks) > 1 and 4 * len(commits := candidate.work.commits) > scanned:
            message = f"the candidate {candidate.id} holds {len(commits)} of {scanned} commits"
            remedy = "If it is several decisions, pass its id to --split, or lower --common."
            problems.warn(MiningCode.LARGE_CLUSTER, message, None, remedy)
    already_cited = scanned - sum(len(candidate.work.commits) for candidate in candidates)
    counts, home = (scanned, already_cited), existing.home(module)
    return Mined(repository, module, strategy, tuple(candidates), *counts, tuple(problems), home)


def _uncited(group: Sequence[JudgedChunk], cited: Cited) -> tuple[JudgedChunk, ...]:
    """Return a group's chunks without their cited landings. A chunk that loses some is judged again."""
    chunks = []
    for chunk in group:
        parts = tuple(part for part in chunk.work.parts if not cited.any_of(part.landing.commits))
        if parts:
            chunks.append(chunk if len(parts) == len(chunk.work.parts) else judge(Work(parts)))
    return tuple(chunks)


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
    commits = with_templates_marked(read_commits(repository, head))
    landings = list(MainLine(commits).landings(head))
    if scope.since:
        newer = set(repository.run("rev-list", head, f"^{repository.commit(scope.since)}", "--").decode().split())
        return [landing for landing in landings if landing.tip in newer]
    if scope.full or scope.module or len(commits) <= LONG_HISTORY:
        return landings
    # Committing the records must not move the window, or a second run would offer others.
    latest = read_changes(repository, list(map(_range_of, landings[: -_LATEST - 1 : -1])))
    of_docs = takewhile(lambda changes: all(change.kind is FileKind.DOCS for change in changes), latest)
    start, count = len(landings) - len(list(of_docs)), 0
    while start and count < RECENT:
        start -= 1
        count += len(landings[start].commits)
    count = sum(len(landing.commits) for landing in landings[start:])
    message = f"the history has {len(commits)} commits, so only the last {count} were mined"
    problems.warn(MiningCode.LIMITED, message, None, "Pass --full for all of it, or --since or --module for a part.")
    return landings[start:]


def _range_of(landing: Landing) -> CommitRange:
    return CommitRange(landing.commits[-1].sha, landing.tip, landing.base)


def _read(
    repository: Repository, landings: list[Landing], module: str | None, progress: Progress, problems: Problems
) -> list[Work]:
    """Read each landing's changes, leaving out the landings that do not touch `module`."""
    if not landings:
        return []
    works, inventory = list[Work](), Inventory.at(repository, landings[0].base)
    lacking = set[str]()
    for batch in progress([landings[start : start + _BATCH] for start in range(0, len(landings), _BATCH)]):
        for landing, changes in zip(batch, read_changes(repository, list(map(_range_of, batch))), strict=True):
            restructuring = inventory.apply(changes)
            if module is None or (changes := _within(module, changes)):
                lacking.update(change.path for change in changes if change.is_lacking)
                part = LandedChange(len(works), landing, tuple(changes), restructuring.among(changes))
                works.append(Work((part,)))
    if lacking:
        message = f"this clone lacks the content of {abridged(sorted(lacking))}, so only the names were read"
        problems.warn(MiningCode.LACKING_FILES, message, None, "To have them read, clone again without --filter.")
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
