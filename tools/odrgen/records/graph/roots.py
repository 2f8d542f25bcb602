"""Finds the roots: the folders and log files that hold a project's decision records."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path

from odrgen.base.codes.record_codes import DecisionCode
from odrgen.base.diagnostics import failure
from odrgen.base.files.write import locked
from odrgen.project.discovery import find_project
from odrgen.project.project_file import InputFile, load_project

ROOT_VARIABLE = "ADR_GRAPH_ROOT"

_PARENTS = ("docs", "doc", "", "documentation", "docs/architecture", "doc/architecture", "architecture")
_FOLDERS = ("adr", "adrs", "ADR", "ADRs", "decisions", "decision-records", "architecture-decisions", "odr", "_adr")
_LOGS = ("DECISIONS.md", "docs/DECISIONS.md", "docs/decisions.md", "decisions.md")
_ADR_TOOLS_POINTER = ".adr-dir"


def find_roots(root: Path | None = None, project: Path | None = None) -> tuple[InputFile, ...]:
    """Return the roots to read records from.

    The first of these that gives any is used: `root`, the ADR_GRAPH_ROOT variable, the project file, and the usual
    places in the working folder or above it.
    """
    if root is None and os.environ.get(ROOT_VARIABLE):
        root = Path(os.environ[ROOT_VARIABLE])
    if root is not None:
        return (as_root(root),)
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


def as_root(path: Path) -> InputFile:
    """Return a path as a root, made absolute without resolving symbolic links."""
    absolute = Path(os.path.normpath(path.absolute()))
    return InputFile(absolute, absolute.name)


def locked_roots(roots: Iterable[InputFile]) -> AbstractContextManager[None]:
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
