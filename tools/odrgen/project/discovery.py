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
    """Return the project file: the one named, or else the nearest from the working folder upward.

    Returns None only if nothing is named and nothing is found.
    """
    if named is not None:
        return _follow(_named_file(named, None))
    here = Path.cwd()
    nearest = next(filter(None, map(_file_in, (here, *here.parents))), None)
    return nearest and _follow(nearest)


def require_project(named: Path | None = None, *, otherwise: str = "") -> Path:
    """Return the project file as `find_project` does, but raise if there is none. `otherwise` adds to the remedy."""
    file = find_project(named)
    if file is None:
        message = f"no {PROJECT_FILE}, or {_PYPROJECT} with [tool.odrgen], is in this folder or above it"
        raise failure(ProjectCode.NOT_FOUND, message, None, f"{_REMEDY} {otherwise}".strip())
    return file


def read_settings(file: Path) -> Data | None:
    """Return a file's settings, unchecked, or None for a pyproject.toml that has none."""
    from odrgen.text.toml_text import parse_toml

    return settings_in(parse_toml(read_text(file), file))


def settings_in(data: Data) -> Data | None:
    """Return the table of a parsed project file that holds the settings, if there is one."""
    file, tools = data.path, data.value.get("tool")
    if isinstance(tools, dict) and "odrgen" in tools and "ontology" not in data.value:
        return Data(file, tools["odrgen"], lambda keys: data.locate(("tool", "odrgen", *keys)))
    return None if file.name == _PYPROJECT else data


def normalised(path: Path) -> Path:
    """Return an absolute path without `..`, which is resolved on disk because it may follow a symbolic link."""
    return Path(os.path.realpath(path)) if ".." in path.parts else path.absolute()


def _file_in(folder: Path) -> Path | None:
    """Return the folder's odrgen.toml, or else its pyproject.toml if that has settings for odrgen."""
    project_file, pyproject = folder / PROJECT_FILE, folder / _PYPROJECT
    if _is_file(project_file):
        return project_file
    # Another tool's pyproject.toml is not parsed, so its faults stop nothing.
    return (
        pyproject if _is_file(pyproject) and b"odrgen" in read_bytes(pyproject) and read_settings(pyproject) else None
    )


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113  (Path.is_file raises where a folder may not be searched)


def _named_file(named: Path, named_at: Location | None) -> Path:
    file = named if _is_file(named) else _file_in(named)
    if file is None or (file.name == _PYPROJECT and read_settings(file) is None):
        message = f"{shown(named)} is not a project file, or a folder that holds one"
        raise failure(ProjectCode.NOT_FOUND, message, named_at, "Correct the path." if named_at else _REMEDY)
    return normalised(file)


def _follow(file: Path) -> Path:
    """Follow `project = "folder"` pointers from a pyproject.toml to the file that holds the settings."""
    visited: set[Path] = set()
    while file.name == _PYPROJECT:
        data = read_settings(file)
        if data is None or not isinstance(data.value, dict) or "project" not in data.value:
            break
        target, location = data.value["project"], data.locate(["project"])
        if len(data.value) > 1 or not isinstance(target, str):
            remedy = 'Write just project = "folder" here, and keep the settings in that project\'s file.'
            raise failure(
                ProjectCode.POINTER, "project must be a path, and the only key of its table", location, remedy
            )
        if file.resolve() in visited:
            remedy = f"Point it at an {PROJECT_FILE}, or a folder that holds one."
            raise failure(ProjectCode.POINTER, f"project = {target!r} leads back to this file", location, remedy)
        visited.add(file.resolve())
        file = _named_file(file.parent / target.replace("\\", "/"), location)
    return file
