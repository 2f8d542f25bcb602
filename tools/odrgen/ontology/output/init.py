"""Starts a project from the files in `starter/`."""

import json
import os
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.codes.output_codes import OutputCode
from odrgen.base.diagnostics import Location, failure, shown
from odrgen.base.files.journal import remove_empty_folders
from odrgen.base.files.read import read_bytes
from odrgen.base.files.write import change_files, locked
from odrgen.base.memory import deep_recursion
from odrgen.base.version import origin
from odrgen.ontology.output.corpus import compile_project
from odrgen.ontology.output.output_folder import EmitResult, write_output
from odrgen.project.project_file import load_project

_PROJECT_FILE, _SCHEMA = "odrgen.toml", "schema.json"
_GLOSSARY, _RECORD = "glossary.csv", "decisions/0001-generate-the-ontology.md"
_TEMPLATES = {
    _PROJECT_FILE: "project.toml",
    _SCHEMA: "schema.json",
    _GLOSSARY: "glossary.csv",
    _RECORD: "record.md",
    ".gitattributes": "gitattributes",
    ".github/workflows/ontology.yml": "workflow.yml",
}


@dataclass(frozen=True, slots=True)
class InitResult:
    """What `init` wrote. Files are named relative to `directory`; those in `kept` existed, and are unchanged."""

    directory: Path
    created: tuple[str, ...]
    kept: tuple[str, ...]
    emitted: EmitResult

    def as_json(self) -> dict[str, object]:
        """Return the result as the object that `--json` prints."""
        emitted = self.emitted.as_json()
        return {"directory": shown(self.directory), "created": self.created, "kept": self.kept, "emitted": emitted}


@deep_recursion()
def start_project(directory: Path, schema: Path | None = None, records: Path | None = None) -> InitResult:
    """Write the starter files that are not there yet, and emit. If that fails, they are removed again."""
    starter = _starter(directory, schema, records)
    with locked():
        kept = tuple(name for name in starter if os.path.lexists(directory / name))
        if _PROJECT_FILE in kept:
            remedy = "Run `odrgen emit` there, or name another folder."
            location = Location(directory / _PROJECT_FILE)
            raise failure(OutputCode.PROJECT_EXISTS, "there is a project here already", location, remedy)
        created = tuple(name for name in starter if name not in kept)
        new_folders = [folder for name in created for folder in (directory / name).parents if not folder.exists()]
        change_files({directory / name: starter[name].encode() for name in created})
        try:
            emitted = write_output(compile_project(load_project(directory / _PROJECT_FILE)))
        except BaseException:
            change_files({directory / name: None for name in created})
            remove_empty_folders(new_folders)
            raise
    return InitResult(directory, created, kept, emitted)


def _starter(directory: Path, schema: Path | None, records: Path | None) -> dict[str, str]:
    """Return the text of each starter file by name, adapted to the user's own schema and records."""
    templates = resources.files("odrgen.ontology.output") / "starter"
    files = {name: (templates / template).read_text("utf-8") for name, template in _TEMPLATES.items()}
    if schema:
        read_bytes(schema)  # If it is missing, say so as the user named it.
        del files[_SCHEMA]
        files[_PROJECT_FILE] = files[_PROJECT_FILE].replace(f'"{_SCHEMA}"', _toml_path(directory, schema))
    if records:
        if not records.exists():
            remedy = "Name the folder that holds the records, or their log file."
            raise failure(FileCode.MISSING, f"{shown(records)} does not exist", None, remedy)
        # The team's own records are the project: sample terms would only have to be removed again.
        files = {name: text for name, text in files.items() if name not in (_SCHEMA, _GLOSSARY, _RECORD)}
        lines = files[_PROJECT_FILE].splitlines(keepends=True)
        kept = (line for line in lines if not line.startswith(("glossary =", *(() if schema else ("schema =",)))))
        files[_PROJECT_FILE] = "".join(kept).replace('["decisions"]', f"[{_toml_path(directory, records)}]")
    if source := origin():
        variable = "vars.ODRGEN_SOURCE"
        files = {name: text.replace(variable, f"{variable} || '{source}'") for name, text in files.items()}
    return files


def _toml_path(directory: Path, file: Path) -> str:
    """Return the path from a folder to a file as a TOML string."""
    return json.dumps(_path_from(directory, file), ensure_ascii=False)


def _path_from(directory: Path, file: Path) -> str:
    real = file.parent.resolve() / file.name
    try:
        return Path(os.path.relpath(real, directory.resolve())).as_posix()
    except ValueError:  # On another Windows drive.
        return real.as_posix()
