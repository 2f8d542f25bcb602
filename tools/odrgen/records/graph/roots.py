"""Finds the roots: the folders and log files that hold a project's decision records."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from odrgen.base.codes.record_codes import DecisionCode
from odrgen.base.diagnostics import OdrgenError, failure
from odrgen.base.files.read import read_text
from odrgen.base.files.write import locked
from odrgen.project.discovery import find_project
from odrgen.project.project_file import ProjectFile, RecordRoot, inputs_only, load_project

ROOT_VARIABLE = "ADR_GRAPH_ROOT"

_PARENTS = ("docs", "doc", "", "documentation", "docs/architecture", "doc/architecture", "architecture")
_FOLDERS = ("adr", "adrs", "ADR", "ADRs", "decisions", "decision-records", "architecture-decisions", "odr", "_adr")
_LOGS = ("DECISIONS.md", "docs/DECISIONS.md", "docs/decisions.md", "decisions.md")
_ADR_TOOLS_POINTER = ".adr-dir"


class RootChoice(NamedTuple):
    """The roots that the user named, if any, and the globs of the files to leave out of whichever are read."""

    paths: tuple[Path, ...] = ()
    exclude: tuple[str, ...] = ()

    def named(self) -> tuple[Path, ...]:
        """Return the paths that were given, else the one in the ADR_GRAPH_ROOT variable, else none."""
        return self.paths or tuple(map(Path, filter(None, [os.environ.get(ROOT_VARIABLE)])))

    def applied_to(self, roots: Iterable[RecordRoot]) -> tuple[RecordRoot, ...]:
        """Return some roots with the excluded files left out."""
        return tuple(root.excluding(self.exclude, Path.cwd()) if self.exclude else root for root in roots)


def find_roots(choice: RootChoice | Path | None = None, project: Path | None = None) -> tuple[RecordRoot, ...]:
    """Return the roots to read records from.

    The first of these that gives any is used: the choice, the ADR_GRAPH_ROOT variable, the project file, and the usual
    places in the working folder or above it.
    """
    choice = RootChoice((choice,)) if isinstance(choice, Path) else choice or RootChoice()
    if named := choice.named():
        distinct = {path.resolve(): as_root(path) for path in named}.values()
        return choice.applied_to(_as_its_project_reads_it(root, project) for root in distinct)
    return choice.applied_to(_unnamed_roots(project))


def has_only_records(choice: RootChoice, project: Path | None) -> bool:
    """Return whether records can be found where no project can."""
    with suppress(OdrgenError):
        return find_project(project) is None and bool(find_roots(choice))
    return False


def _as_its_project_reads_it(root: RecordRoot, project: Path | None) -> RecordRoot:
    """Return a root without the files that its project excludes, if a project lists it."""
    owner = project_of(root.path, project, having="exclude")
    listed = (other for other in (owner.records if owner else ()) if other.path.resolve() == root.path.resolve())
    return replace(root, exclusions=next(listed, root).exclusions)


def project_of(root: Path, named: Path | None, having: str = "records") -> ProjectFile | None:
    """Return the project that lists a root: the one named or nearest to the working folder, or one above the root.

    Only a project file that holds the word `having` is loaded, since loading is slow.
    """
    for start in (named, *filter(Path.is_dir, (root, *root.parents))):
        # Records can be read whatever the state of a project file near them.
        with suppress(OdrgenError):
            file = find_project(start)
            project = inputs_only(file) if file and having in read_text(file) else None
            if project and root.resolve() in (listed.path.resolve() for listed in project.records):
                return project
    return None


def _unnamed_roots(project: Path | None) -> tuple[RecordRoot, ...]:
    if (file := find_project(project)) and (project_roots := load_project(file).records):
        return project_roots
    here = Path.cwd()
    for folder in (here, *here.parents):
        if paths := usual_roots(folder):
            return tuple(map(as_root, paths))
        if (folder / ".git").exists():
            break
    remedy = f"Name it with --root or {ROOT_VARIABLE}, or keep it in a usual place such as docs/adr or docs/decisions."
    raise failure(DecisionCode.NO_ROOT, "no folder of decision records was found", None, remedy)


def as_root(path: Path) -> RecordRoot:
    """Return a path as a root, made absolute without resolving symbolic links."""
    absolute = Path(os.path.normpath(path.absolute()))
    return RecordRoot(absolute, absolute.name)


def locked_roots(roots: Iterable[RecordRoot]) -> AbstractContextManager[None]:
    """Return the lock to hold from reading some roots to adding a record, so that no other run takes its number."""
    return locked(*(next(filter(Path.is_dir, (root.path, *root.path.parents))) for root in roots))


def usual_roots(folder: Path) -> list[Path]:
    """Return the conventional roots in a folder: what `.adr-dir` names, else its record folders, else its log."""
    pointer = folder / _ADR_TOOLS_POINTER
    if pointer.is_file() and (target := pointer.read_text("utf-8-sig", "replace").strip()):
        return [folder / target]
    folders: list[Path] = []
    for path in (folder / parent / name for parent in _PARENTS for name in _FOLDERS):
        if path.is_dir() and not any(path.samefile(other) for other in folders):
            folders.append(path)
    return folders or [folder / name for name in _LOGS if (folder / name).is_file()][:1]
