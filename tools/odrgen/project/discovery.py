"""Finding the project file, and the table in it that holds the settings."""

import os
from pathlib import Path

from odrgen.base.codes.input_codes import ProjectCode
from odrgen.base.diagnostics import Location, failure, shown
from odrgen.base.files.read import read_bytes, read_text
from odrgen.text.located import Data

PROJECT_FILE = "odrgen.toml"
_PYPROJECT = "pyproject.toml"
_REMEDY = "Run `odrgen init` to start a project, or name one with --project."


def find_project(named: Path | None = None) -> Path | None:
    """The file that holds the settings: the one named, else the nearest from the working folder upward.

    None only if nothing is named and nothing is found.
    """
    if named is not None:
        return _follow(_named_file(named, None))
    here = Path.cwd()
    found = next(filter(None, map(_file_in, (here, *here.parents))), None)
    return found and _follow(found)


def require_project(named: Path | None = None) -> Path:
    found = find_project(named)
    if found is None:
        message = f"no {PROJECT_FILE}, or {_PYPROJECT} with [tool.odrgen], is in this folder or above it"
        raise failure(ProjectCode.NOT_FOUND, message, None, _REMEDY)
    return found


def read_settings(file: Path) -> Data | None:
    """The settings in a file, unchecked; None for a pyproject.toml that has none."""
    from odrgen.text.toml_text import parse_toml

    data = parse_toml(read_text(file), file)
    tools = data.value.get("tool")
    if isinstance(tools, dict) and "odrgen" in tools and "ontology" not in data.value:
        return Data(file, tools["odrgen"], lambda keys: data.locate(("tool", "odrgen", *keys)))
    return None if file.name == _PYPROJECT else data


def normalised(path: Path) -> Path:
    """An absolute path without `..`, which is resolved on disk since it may follow a link."""
    return Path(os.path.realpath(path)) if ".." in path.parts else path.absolute()


def _file_in(folder: Path) -> Path | None:
    own, shared = folder / PROJECT_FILE, folder / _PYPROJECT
    if _is_file(own):
        return own
    # Another tool's pyproject.toml is not parsed, so its faults stop nothing.
    return shared if _is_file(shared) and b"odrgen" in read_bytes(shared) and read_settings(shared) else None


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113  (Path.is_file raises where a folder may not be searched)


def _named_file(named: Path, named_at: Location | None) -> Path:
    found = named if _is_file(named) else _file_in(named)
    if found is None or (found.name == _PYPROJECT and read_settings(found) is None):
        message = f"{shown(named)} is not a project file, or a folder that holds one"
        raise failure(ProjectCode.NOT_FOUND, message, named_at, "Correct the path." if named_at else _REMEDY)
    return normalised(found)


def _follow(file: Path) -> Path:
    visited: set[Path] = set()
    while file.name == _PYPROJECT:
        data = read_settings(file)
        if data is None or not isinstance(data.value, dict) or "project" not in data.value:
            break
        target, place = data.value["project"], data.locate(["project"])
        if len(data.value) > 1 or not isinstance(target, str):
            remedy = 'Write just project = "folder" here, and keep the settings in that project\'s file.'
            raise failure(ProjectCode.POINTER, "project must be a path, and the only key of its table", place, remedy)
        if file.resolve() in visited:
            remedy = f"Point it at an {PROJECT_FILE}, or a folder that holds one."
            raise failure(ProjectCode.POINTER, f"project = {target!r} leads back to this file", place, remedy)
        visited.add(file.resolve())
        file = _named_file(file.parent / target.replace("\\", "/"), place)
    return file
