"""Loading the project file: its settings are checked, and every path in them is resolved."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, NamedTuple

from odrgen.base.codes.input_codes import ProjectCode
from odrgen.base.codes.text_codes import SyntaxCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, did_you_mean
from odrgen.base.globs import matches
from odrgen.project.discovery import normalised, read_settings, require_project
from odrgen.rdf.namespaces import PREFIXES
from odrgen.rdf.serialiser import BlankNodes
from odrgen.text.located import Data, Keys
from odrgen.text.tables.own_headers import OwnHeader, OwnHeaders

if TYPE_CHECKING:
    from odrgen.project.settings import OntologySettings, Settings

_ANY_ONTOLOGY = {"prefix": "any", "namespace": "urn:any:", "title": "Any", "version": "0"}


@dataclass(frozen=True, slots=True)
class InputFile:
    """A file or folder that the project names."""

    path: Path
    name: str
    """What the output calls it: the same on every machine."""
    named_at: Location | None = None
    is_absolute: bool = False
    """Whether the project file gives it by an absolute path."""
    headers: OwnHeaders | None = None
    """For a table, what the project says of its headers."""


class Exclusion(NamedTuple):
    """A glob of files that are not records. It is matched from the root of the records, or from where it is written."""

    glob: str
    way_to_root: str = "."
    """The path to the root from the folder that the glob is written in."""

    def covers(self, file: str) -> bool:
        """Return whether it matches a file, named from the root. A glob with no `/` matches a name at any depth."""
        glob = self.glob.replace("\\", "/")
        if "/" not in glob.rstrip("/"):
            return matches(f"**/{glob}", file)
        # A leading `*` would match the way to the root itself, and so every record.
        return matches(glob, file) or (
            glob[0] != "*" and matches(glob, posixpath.normpath(f"{self.way_to_root}/{file}"))
        )


@dataclass(frozen=True, slots=True)
class RecordRoot(InputFile):
    """A folder or a log file of decision records, and how to read it."""

    exclusions: tuple[Exclusion, ...] = field(default=(), compare=False)
    statuses: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The known status that each of the team's own words counts as."""

    def excluding(self, globs: Iterable[str], written_in: Path) -> RecordRoot:
        """Return this root with more files left out, by globs that are written in a folder."""
        way = Path(os.path.relpath(self.path, written_in) if self.path.anchor == written_in.anchor else ".").as_posix()
        return replace(self, exclusions=(*self.exclusions, *(Exclusion(glob, way) for glob in globs if glob.strip())))

    def excludes(self, file: str) -> bool:
        """Return whether a file or folder, named from the root, is left out."""
        return any(exclusion.covers(file) for exclusion in self.exclusions)


@dataclass(frozen=True, slots=True)
class OutsideSource:
    """A file of terms from an outside authority."""

    kind: Literal["standard", "framework", "regulator"]
    file: InputFile


@dataclass(frozen=True, slots=True)
class ProfileEntry:
    """A profile's settings: the overlays that make it from the schema."""

    name: str
    overlays: tuple[InputFile, ...]
    question_key: str | None
    location: Location
    version: str | None = None
    context: str | None = None
    shapes: tuple[InputFile, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class ProjectFile:
    """A project's checked settings, with absolute paths."""

    file: Path
    root: Path
    ontology: OntologySettings
    schema: InputFile | None
    schema_fragment: str
    """What follows `#` in the setting `schema`."""
    schema_urls: Mapping[str, InputFile]
    formats: Literal["assert", "annotate"]
    dictionaries: tuple[InputFile, ...]
    glossaries: tuple[InputFile, ...]
    term_map: InputFile | None
    ontologies: tuple[InputFile, ...]
    imports: tuple[InputFile, ...]
    records: tuple[RecordRoot, ...]
    exemplars: InputFile | None
    sources: tuple[OutsideSource, ...]
    output_dir: Path
    releases_dir: Path
    blank_nodes: BlankNodes
    conflicts: Literal["error", "warning"]
    gate_severities: Mapping[str, Literal["error", "warning", "off"]]
    banned: tuple[str, ...]
    profiles: Mapping[str, ProfileEntry]
    prefixes: Mapping[str, str]
    locate: Callable[[Keys], Location] = field(repr=False)
    """Where a setting is written, by its keys: `("ontology", "prefix")`."""


def input_file(root: Path, written: str, named_at: Location | None = None) -> InputFile:
    """Resolve a path that is written, with `/` between folders, in a file in the folder `root`."""
    name = posixpath.normpath(written)
    is_absolute = re.match(r"(?:[A-Za-z]:)?/", written)
    name = posixpath.basename(name) if is_absolute else re.sub(r"^(?:\.\.(?:/|$))+", "", name)
    return InputFile(normalised(root / written), name or ".", named_at, bool(is_absolute))


def split_fragment(root: Path, written: str) -> tuple[str, str]:
    """Split `api.yaml#/components/schemas/Van` at its last `#`, unless the whole is the path of a file."""
    path, _, fragment = written.rpartition("#")
    return (path, fragment) if path and not os.path.lexists(root / written) else (written, "")


def load_project(named: Path | None = None) -> ProjectFile:
    """Find, read and check the project file. Whether its inputs exist is left to their readers."""
    file = require_project(named)
    data = read_settings(file)
    assert data is not None

    from odrgen.project.settings import Settings
    from odrgen.project.strict_tables import checked

    settings = checked(Settings, data)
    if faults := list(_column_faults(settings, data)):
        raise OdrgenError(*faults)
    if clashes := [*_clashes(settings, data), *_known_namespace(settings, data), *_empty_profiles(settings, data)]:
        raise OdrgenError(*clashes)
    return _project(settings, data)


def inputs_only(named: Path | None = None) -> ProjectFile | None:
    """Load only the `[inputs]` of a faulty project file, so that they can still be checked.

    The other settings get placeholder values. Returns None if `[inputs]` cannot be loaded either.
    """
    from odrgen.project.settings import Settings
    from odrgen.project.strict_tables import checked

    with suppress(OdrgenError):
        if (data := read_settings(require_project(named))) and isinstance(data.value, dict):
            value = {"ontology": _ANY_ONTOLOGY} | {
                key: data.value.get(key, {}) for key in ("inputs", "schema-urls", "columns")
            }
            return _project(checked(Settings, replace(data, value=value)), data)
    return None


def _project(settings: Settings, data: Data) -> ProjectFile:
    root, inputs = data.path.parent, settings.inputs

    def resolve(written: str, *keys: str | int) -> InputFile:
        return input_file(root, written, data.locate(keys))

    def resolve_all(paths: tuple[str, ...], *keys: str) -> tuple[InputFile, ...]:
        return tuple(resolve(written, *keys, index) for index, written in enumerate(paths))

    def resolve_table(written: str, *keys: str | int) -> InputFile:
        return replace(resolve(written, *keys), headers=_own_headers(written, settings, data))

    def resolve_tables(paths: tuple[str, ...], key: str) -> tuple[InputFile, ...]:
        return tuple(resolve_table(written, "inputs", key, index) for index, written in enumerate(paths))

    schema, fragment = split_fragment(root, inputs.json_schema or "")
    profiles = {
        name: ProfileEntry(
            name,
            resolve_all(profile.overlays, "profiles", name, "overlays"),
            profile.question_key,
            data.locate(("profiles", name)),
            profile.version,
            profile.context,
            resolve_all(profile.shapes, "profiles", name, "shapes"),
        )
        for name, profile in settings.profiles.items()
    }
    return ProjectFile(
        file=data.path,
        root=root,
        ontology=settings.ontology,
        schema=resolve(schema, "inputs", "schema") if schema else None,
        schema_fragment=fragment,
        schema_urls=MappingProxyType(
            {url: resolve(written, "schema-urls", url) for url, written in settings.schema_urls.items()}
        ),
        formats=inputs.formats,
        dictionaries=resolve_tables(inputs.dictionary, "dictionary"),
        glossaries=resolve_tables(inputs.glossary, "glossary"),
        term_map=resolve_table(inputs.terms, "inputs", "terms") if inputs.terms else None,
        ontologies=resolve_all(inputs.ontologies, "inputs", "ontologies"),
        imports=resolve_all(inputs.imports, "inputs", "imports"),
        records=tuple(
            RecordRoot(folder.path, folder.name, folder.named_at).excluding(inputs.exclude, root)
            for folder in resolve_all(inputs.records, "inputs", "records")
        ),
        exemplars=resolve(inputs.exemplars, "inputs", "exemplars") if inputs.exemplars else None,
        sources=tuple(
            OutsideSource(source.kind, resolve_table(source.file, "sources", index, "file"))
            for index, source in enumerate(settings.sources)
        ),
        output_dir=normalised(root / settings.output.dir),
        releases_dir=normalised(root / settings.output.releases),
        blank_nodes=settings.output.blank_nodes,
        conflicts=settings.sourcing.conflicts,
        gate_severities=MappingProxyType(settings.gates.severity),
        banned=settings.gates.banned,
        profiles=MappingProxyType(profiles),
        prefixes=MappingProxyType(settings.prefixes),
        locate=data.locate,
    )


def _own_headers(written: str, settings: Settings, data: Data) -> OwnHeaders:
    for file, columns in settings.columns.items():
        if posixpath.normpath(file) == posixpath.normpath(written):
            mapped = (
                OwnHeader(column, header, data.locate(("columns", file, column)))
                for column, headers in columns.items()
                for header in headers
                if column != "ignore" and len(headers) == 1
            )
            return OwnHeaders(file, tuple(mapped), columns.get("ignore", ()))
    return OwnHeaders(written)


def _column_faults(settings: Settings, data: Data) -> Iterator[Diagnostic]:
    """Report `[columns]` for a file that is no table of the project, and columns and headers that do not pair off."""
    inputs = settings.inputs
    tables = [*inputs.dictionary, *inputs.glossary, *filter(None, [inputs.terms]), *(s.file for s in settings.sources)]
    for file, columns in settings.columns.items():
        if posixpath.normpath(file) not in map(posixpath.normpath, tables):
            message = f"{file!r} is not a dictionary, glossary, term map or source of this project"
            remedy = f"{did_you_mean(file, tables)}Write its path as [inputs] does, in quotes."
            yield Diagnostic(SyntaxCode.VALUE, message, data.locate(("columns", file)), remedy)
        taken: dict[str, str] = {}
        for column, headers in columns.items():
            location = data.locate(("columns", file, column))
            if column != "ignore" and len(headers) != 1:
                yield Diagnostic(SyntaxCode.VALUE, f"{column!r} takes one header", location, "Write just one.")
            for header in headers:
                if (other := taken.setdefault(header, column)) != column:
                    message = f"the header {header!r} is under both {other!r} and {column!r}"
                    yield Diagnostic(SyntaxCode.VALUE, message, location, "Keep one of them.")


def _clashes(settings: Settings, data: Data) -> Iterator[Diagnostic]:
    """Report profile names that differ only in case, and prefixes that already have another namespace."""
    spellings: dict[str, str] = {}
    for name in settings.profiles:
        if (first := spellings.setdefault(name.lower(), name)) != name:
            message = f"the profiles {first!r} and {name!r} would be one file on Windows and macOS"
            yield Diagnostic(ProjectCode.NAME_CLASH, message, data.locate(("profiles", name)), "Rename one of them.")
    namespaces = {**PREFIXES, settings.ontology.prefix: settings.ontology.namespace}
    for prefix, namespace in settings.prefixes.items():
        if namespaces.get(prefix, namespace) != namespace:
            message = f"the prefix {prefix!r} already stands for <{namespaces[prefix]}>"
            yield Diagnostic(ProjectCode.NAME_CLASH, message, data.locate(("prefixes", prefix)), "Choose another.")


def _known_namespace(settings: Settings, data: Data) -> Iterator[Diagnostic]:
    """Report a prefix or namespace that odrgen writes with, unless the project adopts that very vocabulary."""
    prefix, namespace = settings.ontology.prefix, settings.ontology.namespace
    if PREFIXES.get(prefix) == namespace and settings.inputs.ontologies:
        return
    if prefix in PREFIXES:
        message = f"'ontology.prefix' cannot be {prefix!r}, which stands for <{PREFIXES[prefix]}>"
        yield Diagnostic(SyntaxCode.VALUE, message, data.locate(("ontology", "prefix")), "Choose another prefix.")
    if namespace in PREFIXES.values():
        message = "'ontology.namespace' belongs to a vocabulary that odrgen writes with"
        remedy = "Choose a namespace of your own."
        yield Diagnostic(SyntaxCode.VALUE, message, data.locate(("ontology", "namespace")), remedy)


def _empty_profiles(settings: Settings, data: Data) -> Iterator[Diagnostic]:
    for name, profile in settings.profiles.items():
        if not {"overlays", "shapes"} & profile.model_fields_set:
            message, remedy = (
                f"the profile {name} has neither overlays nor shapes",
                "Add overlays = [...] or shapes = [...].",
            )
            yield Diagnostic(SyntaxCode.MISSING_KEY, message, data.locate(("profiles", name)), remedy)
