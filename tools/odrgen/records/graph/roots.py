"""Where the records are."""

import os
from pathlib import Path

from odrgen.base.codes.record_codes import DecisionCode
from odrgen.base.diagnostics import failure
from odrgen.project.project_file import InputFile, find_project, load_project

ROOT_VARIABLE = "ADR_GRAPH_ROOT"

_PARENTS = ("docs", "doc", "", "documentation", "docs/architecture", "doc/architecture", "architecture")
_FOLDERS = ("adr", "adrs", "ADR", "ADRs", "decisions", "decision-records", "architecture-decisions", "odr", "_adr")
_LOGS = ("DECISIONS.md", "docs/DECISIONS.md", "docs/decisions.md", "decisions.md")
_ADR_TOOLS_POINTER = ".adr-dir"


def find_roots(root: Path | None = None, project: Path | None = None) -> tuple[InputFile, ...]:
    """The one named, else the environment's, else the project's, else those in the usual places."""
    if root is None and os.environ.get(ROOT_VARIABLE):
        root = Path(os.environ[ROOT_VARIABLE])
    if root is not None:
        return (as_root(root),)
    if (file := find_project(project)) and (named := load_project(file).records):
        return named
    here = Path.cwd()
    for folder in (here, *here.parents):
        if found := usual_roots(folder):
            return tuple(map(as_root, found))
        if (folder / ".git").exists():
            break
    remedy = f"Name it with --root or {ROOT_VARIABLE}, or keep it in a usual place such as docs/adr or docs/decisions."
    raise failure(DecisionCode.NO_ROOT, "no folder of decision records was found", None, remedy)


def as_root(path: Path) -> InputFile:
    absolute = Path(os.path.normpath(path.absolute()))
    return InputFile(absolute, absolute.name)


def usual_roots(folder: Path) -> list[Path]:
    pointer = folder / _ADR_TOOLS_POINTER
    if pointer.is_file() and (named := pointer.read_text("utf-8-sig", "replace").strip()):
        return [folder / named]
    found: list[Path] = []
    for path in (folder / parent / name for parent in _PARENTS for name in _FOLDERS):
        if path.is_dir() and not any(path.samefile(other) for other in found):
            found.append(path)
    return found or [folder / name for name in _LOGS if (folder / name).is_file()][:1]
