"""Starts a project from the files in `starter/`."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import resources
from itertools import chain, count
from pathlib import Path
from string import Template
from typing import TypeAlias

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.codes.output_codes import OutputCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, counted, failure, shown
from odrgen.base.files.read import escape_raw_bytes, read_bytes
from odrgen.base.files.write import change_files, locked, remove_empty_folders
from odrgen.base.memory import deep_recursion
from odrgen.base.version import origin
from odrgen.ontology.output.corpus import Corpus, compile_project
from odrgen.ontology.output.header_settings import PLACEHOLDERS, header_settings
from odrgen.ontology.output.layout import SITE_FOLDER, Part, file_name
from odrgen.ontology.output.output_folder import EmitResult, has_notice, write_output
from odrgen.project.derived_files import is_context
from odrgen.project.project_file import load_project, split_fragment
from odrgen.rdf.parsing.syntaxes import rdf_files

_PROJECT_FILE, _SCHEMA, _OUTPUT = "odrgen.toml", "schema.json", "ontology"
_GLOSSARY, _RECORD = "glossary.csv", "decisions/0001-generate-the-ontology.md"
_IGNORE_FILE = ".gitignore"
_TEMPLATES = {
    _PROJECT_FILE: "project.template",
    _SCHEMA: "schema.json",
    _GLOSSARY: "glossary.csv",
    _RECORD: "record.md",
    ".gitattributes": "gitattributes",
    _IGNORE_FILE: "gitignore",
    ".github/workflows/ontology.yml": "workflow.yml",
    ".github/workflows/pages.yml": "pages.yml",
}
_URL_ENTRY = re.compile(r'"([^"]+)" = "(FOLDER|FILE)" under \[schema-urls\]')

_Setting: TypeAlias = str | list[str]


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
def start_project(
    directory: Path,
    schema: Path | None = None,
    records: Path | None = None,
    ontologies: Sequence[Path] = (),
    schema_urls: Mapping[str, Path] | None = None,
) -> InitResult:
    """Write the starter files that are not there yet, and emit. If that fails, they are removed again."""
    starter = _starter(directory, schema, records, ontologies)
    if schema_urls:
        keys = {json.dumps(escape_raw_bytes(url), ensure_ascii=False): path for url, path in schema_urls.items()}
        places = {key: _path_from(directory, path) for key, path in keys.items()}
        starter[_PROJECT_FILE] += f"\n[schema-urls]\n{_toml(places)}\n"
    with locked(directory):
        kept = tuple(name for name in starter if os.path.lexists(directory / name))
        if _PROJECT_FILE in kept:
            remedy = "Run `odrgen emit` there, or name another folder."
            location = Location(directory / _PROJECT_FILE)
            raise failure(OutputCode.PROJECT_EXISTS, "there is a project here already", location, remedy)
        created = tuple(name for name in starter if name not in kept)
        new_folders = [folder for name in created for folder in (directory / name).parents if not folder.exists()]
        change_files({directory / name: starter[name].encode() for name in created})
        try:
            corpus = compile_project(load_project(directory / _PROJECT_FILE))
            emitted = write_output(corpus)
        except BaseException as error:
            change_files({directory / name: None for name in created})
            remove_empty_folders(new_folders)
            if isinstance(error, OdrgenError):
                raise OdrgenError(*map(_without_project_file, error.diagnostics)) from None
            raise
    warnings = (*emitted.warnings, *_inputs_outside(corpus))
    return InitResult(directory, created, kept, replace(emitted, warnings=warnings))


def _without_project_file(diagnostic: Diagnostic) -> Diagnostic:
    """Return a diagnostic whose remedy is an option of `init`, since a failed start leaves no project file to edit."""
    return replace(diagnostic, remedy=_URL_ENTRY.sub(r'--schema-url "\1=\2"', diagnostic.remedy))


def _inputs_outside(corpus: Corpus) -> Iterator[Diagnostic]:
    """Yield a warning if the project reads files outside its folder, those that its schema refers to included."""
    project, structure = corpus.project, corpus.ontology.structure
    named = [file for file in (project.schema, *project.records, *project.ontologies) if file]
    files = {node.file for node in structure.schema.definitions.values()} if structure else set()
    # A standard meta-schema is no file, and has no absolute path.
    referred = sorted(path for file in files if (path := file.locate(()).path).is_absolute())
    paths = dict.fromkeys([*(file.path for file in named), *referred])
    if outside := [path for path in paths if not path.resolve().is_relative_to(project.root.resolve())]:
        others = f" and {counted(len(outside) - 1, 'other input')} are" if outside[1:] else " is"
        message = f"{shown(outside[0])}{others} outside this folder, which will not work as a repository by itself"
        remedy = "Keep them all in one repository, or move the inputs into the folder and correct their paths here."
        yield Diagnostic(OutputCode.INPUT_OUTSIDE, message, project.locate(("inputs",)), remedy, "warning")


def _starter(directory: Path, schema: Path | None, records: Path | None, ontologies: Sequence[Path]) -> dict[str, str]:
    """Return the text of each starter file by name, adapted to the user's own inputs."""
    templates = resources.files("odrgen.ontology.output") / "starter"
    files = {name: (templates / template).read_text("utf-8") for name, template in _TEMPLATES.items()}
    if (directory / SITE_FOLDER).exists():  # It may hold the team's own pages.
        del files[_IGNORE_FILE]
    if source := origin():
        variable = "vars.ODRGEN_SOURCE"
        files = {name: text.replace(variable, f"{variable} || '{source}'") for name, text in files.items()}
    inputs: dict[str, _Setting] = {"schema": _SCHEMA, "glossary": [_GLOSSARY], "records": ["decisions"]}
    identity, output = PLACEHOLDERS, {"dir": _OUTPUT}
    if records or ontologies:
        # The team's own files are the project: sample terms would only have to be removed again.
        files = {name: text for name, text in files.items() if name not in (_SCHEMA, _GLOSSARY, _RECORD)}
        inputs = {}
    if schema:
        file, fragment = split_fragment(Path(), schema.as_posix())
        read_bytes(Path(file))  # If it is missing, say so as the user named it.
        files.pop(_SCHEMA, None)
        inputs["schema"] = _path_from(directory, Path(file)) + f"#{fragment}" * bool(fragment)
    if records:
        if not records.exists():
            remedy = "Name the folder that holds the records, or their log file."
            raise failure(FileCode.MISSING, f"{shown(records)} does not exist", None, remedy)
        inputs["records"] = [_path_from(directory, records)]
    if ontologies:
        inputs["ontologies"] = list(dict.fromkeys(_path_from(directory, path) for path in ontologies))
        # Restrictions and shapes are mostly blank nodes, which their authors know in brackets.
        output = {"dir": _free_output_folder(directory, ontologies), "blank-nodes": "nest"}
        identity = header_settings(ontologies, directory / output["dir"])
    tables = {"ontology": _toml(identity), "inputs": _toml(inputs), "output": _toml(output)}
    return files | {_PROJECT_FILE: Template(files[_PROJECT_FILE]).substitute(tables)}


def _free_output_folder(directory: Path, ontologies: Sequence[Path]) -> str:
    """Return a name for the output folder that is not taken by the team's own files, even where case is ignored."""
    entries = list(directory.iterdir()) if directory.is_dir() else []
    taken = {entry.name.casefold() for entry in entries if not _is_only_output(entry, ontologies)}
    names = chain([_OUTPUT, "generated"], (f"generated-{number}" for number in count(2)))
    return next(name for name in names if name not in taken)


def _is_only_output(folder: Path, ontologies: Sequence[Path]) -> bool:
    """Return whether a folder is the output of an earlier project, with no hand-written RDF in it."""
    if any(path.resolve().is_relative_to(folder.resolve()) for path in ontologies):
        return False
    return has_notice(folder / file_name(Part.foundation, "")) and all(
        map(has_notice, rdf_files(folder, skip=is_context))
    )


def _toml(settings: Mapping[str, _Setting]) -> str:
    """Return the lines of a TOML table. JSON's strings and arrays are TOML's, except that TOML escapes DEL too."""
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in settings.items())
    return "\n".join(lines).replace("\x7f", "\\u007F")


def _path_from(directory: Path, file: Path) -> str:
    """Return the path from a folder to a file, with `/` between folders."""
    real = file.parent.resolve() / file.name
    try:
        written = Path(os.path.relpath(real, directory.resolve())).as_posix()
    except ValueError:  # On another Windows drive.
        written = real.as_posix()
    if escape_raw_bytes(written) != written:
        message = f"the project file cannot hold the path {written}, which is not UTF-8"
        raise failure(FileCode.ENCODING, message, Location(file), "Rename the file or folder.")
    return written
