"""Finds and reads the files that a schema refers to. A URI leads to a file on disk, never to the network."""

import json
import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from odrgen.base.diagnostics import Location, OdrgenError, shown
from odrgen.base.files.read import escape_raw_bytes
from odrgen.ontology.inputs.schema.drafts import SchemaDraft, draft_of_file
from odrgen.ontology.inputs.schema.schema_documents import (
    Resource,
    SchemaDocument,
    absolute,
    index_resources,
    joined,
    open_document,
)
from odrgen.project.project_file import InputFile
from odrgen.text.data_files import YAML_SUFFIXES, read_data
from odrgen.text.json_text import parse_json

MOST_FILES_SEARCHED = 5_000
"""How many JSON and YAML files below one folder are searched for an `$id`."""

_NOT_RELATIVE = re.compile(r"[A-Za-z][A-Za-z0-9+.\-]*:|[/\\]")
_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.\-]*://(?P<host>[^/?]+)(?P<path>/[^?]*)")
_STANDARD = re.compile(r"https?://json-schema\.org/(draft-0[467]|draft/20[0-9-]+)/(.+)")


class SchemaFiles:
    """The files around a schema, each read once. `urls` are the project's `[schema-urls]`."""

    def __init__(self, urls: Mapping[str, InputFile]) -> None:
        self._urls = dict(sorted(urls.items(), key=lambda entry: -len(entry[0])))
        self._documents: dict[Path, SchemaDocument] = {}
        self._standard: dict[str, SchemaDocument] = {}
        self._declared: dict[Path, dict[str, Resource]] = {}
        self._listed: dict[tuple[Path, bool], list[Path]] = {}
        self._unreadable: list[Path] = []

    def open(self, path: Path, main: SchemaDocument, inherited: SchemaDraft, named_at: Location) -> SchemaDocument:
        """Return the document in a file, named by the way to it from the main schema."""
        document = self._documents.get(path)
        if document is None or document.draft is not draft_of_file(document.data.value, inherited):
            steps = escape_raw_bytes(self._steps(path, absolute(main.data.path)))
            from_project = posixpath.normpath(posixpath.join(posixpath.dirname(main.file.name), steps))
            name, name_parts = "/".join(_downward(from_project)), _downward(posixpath.splitext(steps)[0])
            document = self._documents[path] = open_document(read_data(path, named_at), name, inherited, name_parts)
        return document

    def mapped(self, uri: str) -> Path | None:
        """Return the file that `[schema-urls]` gives a URI, by the longest prefix that leads to one."""
        return next((path for _, path in self._mappings(uri) if is_file(path)), None)

    def standard(self, uri: str) -> SchemaDocument | None:
        """Return the standard meta-schema with a URI, if there is one. Either of `http` and `https` will do."""
        if not (match := _STANDARD.fullmatch(uri)):
            return None
        name = f"json-schema.org/{match[1]}/{match[2]}"
        if name not in self._standard:
            from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]

            resource = REGISTRY.get(f"http://{name}") or REGISTRY.get(f"https://{name}")
            if resource is None:
                return None
            data = parse_json(json.dumps(resource.contents, indent=2), Path(name))
            name_parts = ("json-schema", match[1].replace("/", "-"), *match[2].split("/"))
            document = self._standard[name] = open_document(data, name, SchemaDraft.UNSTATED, name_parts)
            document.is_standard = True
        return self._standard[name]

    def claimants(self, uri: str, referrer: SchemaDocument, main: SchemaDocument) -> list[Resource]:
        """Return the resources with a URI as their `$id`, from the nearest group of files that has any."""
        for paths in self._groups(uri, referrer, main):
            if resources := [ids[uri] for ids in map(self._ids_in, paths) if uri in ids]:
                return resources
        return []

    def remedy(self, uri: str) -> str:
        """Return what to do about a URI that leads to no file."""
        mapping = next(self._mappings(uri), None)
        if mapping and not os.path.lexists(mapping[0].path):
            return f"[schema-urls] names {shown(mapping[0].path)}, which does not exist: create it, or correct that."
        if mapping:
            remedy = f"[schema-urls] puts it at {shown(mapping[1])}: save a copy there, or correct that entry."
        elif uri.startswith("file:") or ":" not in uri:
            remedy = "Refer to it by a relative path, with / between folders."
        else:
            prefix = uri[: max(uri.rfind("/"), uri.rfind(":")) + 1] if _URL.match(uri) or "//" not in uri else uri
            remedy = f'odrgen never uses the network: save a copy, and add "{prefix}" = "FOLDER" under [schema-urls].'
        return remedy + "".join(f" The search could not read {shown(path)}." for path in self._unreadable[:1])

    def _steps(self, path: Path, main: Path) -> str:
        """Return the way from the main schema to a file. Below an absolute path, it is the same on every machine."""
        for place in self._urls.values():
            if place.is_absolute and path.is_relative_to(place.path) and not main.is_relative_to(place.path):
                return Path(place.name, path.relative_to(place.path)).as_posix()
        return Path(os.path.relpath(path, main.parent)).as_posix()

    def _mappings(self, uri: str) -> Iterator[tuple[InputFile, Path]]:
        """Yield each entry of `[schema-urls]` that covers a URI, with the path that it gives it."""
        for prefix, place in self._urls.items():
            rest = uri.removeprefix(prefix)
            if uri.startswith(prefix) and (prefix.endswith(("/", ":")) or rest[:1] in ("", "/", ":")):
                yield place, absolute(place.path / unquote(rest).lstrip("/\\:"))

    def _groups(self, uri: str, referrer: SchemaDocument, main: SchemaDocument) -> Iterator[list[Path]]:
        """Yield the groups of files in which to look for an `$id`, the likeliest first."""
        for place, _ in self._mappings(uri):
            yield self._files_in(place.path, deep=True)
        if expected := _place_of(uri, referrer):
            yield [expected] if is_file(expected) else []
            yield self._files_in(expected.parent, deep=False)
        folders = [absolute(document.data.path).parent for document in (referrer, main) if not document.is_standard]
        yield from (self._files_in(folder, deep=deep) for deep in (False, True) for folder in folders)

    def _files_in(self, folder: Path, *, deep: bool) -> list[Path]:
        if (folder, deep) not in self._listed:
            self._listed[folder, deep] = list(islice(_data_files(folder, deep), MOST_FILES_SEARCHED))
        return self._listed[folder, deep]

    def _ids_in(self, path: Path) -> Mapping[str, Resource]:
        """Return a file's resources by `$id`. One that cannot be read has none, since it may be no schema at all."""
        if path not in self._declared:
            resources: Iterable[Resource] = ()
            try:
                document = open_document(read_data(path), shown(path), SchemaDraft.UNSTATED)
            except OdrgenError:
                self._unreadable.append(path)
            else:
                index_resources(document)
                resources = document.resources.values()
            self._declared[path] = {resource.uri: resource for resource in resources if resource.uri != path.as_uri()}
        return self._declared[path]


def relative_file(address: str, uri: str, referrer: SchemaDocument) -> Path | None:
    """Return the path that a relative address gives: where its `$id` puts it beside the referrer, or as written."""
    if referrer.is_standard or _NOT_RELATIVE.match(unquote(address)) or "\0" in unquote(address):
        return None
    folder = referrer.data.path.parent
    home = joined(referrer.resources[()].uri, ".")
    if home.endswith("/") and uri.startswith(home):
        by_id = absolute(folder / unquote(uri.removeprefix(home)).lstrip("/\\"))
        if is_file(by_id):
            return by_id
    return absolute(folder / unquote(address))


def file_by_place(uri: str, referrer: SchemaDocument) -> Path | None:
    """Return the file that lies where a URL does, relative to the referring file's own `$id`, if there is one."""
    path = _place_of(uri, referrer)
    return path if path and is_file(path) else None


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises on a name that is too long)


def _place_of(uri: str, referrer: SchemaDocument) -> Path | None:
    own, other = _URL.match(referrer.resources[()].uri), _URL.match(uri)
    if referrer.is_standard or not own or not other or own["host"] != other["host"] or "\0" in unquote(uri):
        return None
    steps = posixpath.relpath(other["path"], posixpath.dirname(own["path"]))
    return absolute(referrer.data.path.parent / unquote(steps).lstrip("/\\"))


def _data_files(folder: Path, deep: bool) -> Iterator[Path]:
    """Yield a folder's JSON and YAML files in order. Hidden folders and installed packages are passed over."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if deep and not name.startswith(".") and name != "node_modules")
        paths = (Path(parent, name) for name in sorted(names))
        yield from (path for path in paths if path.suffix.lower() in (".json", *YAML_SUFFIXES) and is_file(path))


def _downward(path: str) -> tuple[str, ...]:
    return tuple(step for step in path.split("/") if step != "..")
