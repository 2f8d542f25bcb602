"""Resolves references through JSON Pointers, anchors, `$id`s and local files."""

import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin

from odrgen.base.codes.input_codes import SchemaCode
from odrgen.base.diagnostics import Location, did_you_mean, failure
from odrgen.ontology.inputs.schema.drafts import SCHEMA_LISTS, SCHEMA_MAPS, SCHEMAS, SchemaDraft, draft_of, stated_id
from odrgen.ontology.model.subschemas import Pointer, SchemaFile, pointer_text
from odrgen.text.data_files import read_data
from odrgen.text.located import Data

_NOT_RELATIVE = re.compile(r"[A-Za-z][A-Za-z0-9+.\-]*:|[/\\]")
_INDEX = re.compile("0|[1-9][0-9]{0,8}")
_RECURSIVE = ""
"""The name under which `$recursiveAnchor` counts as a dynamic anchor."""


@dataclass(slots=True, eq=False)
class SchemaDocument:
    """A parsed schema file, with its resources by pointer."""

    data: Data
    file: SchemaFile
    draft: SchemaDraft
    name_parts: tuple[str, ...]
    """What the names of its definitions start with."""
    resources: dict[Pointer, "Resource"] = field(default_factory=dict)


class Target(NamedTuple):
    """A position in a document, and the raw JSON there."""

    document: SchemaDocument
    pointer: Pointer
    raw: Any


@dataclass(slots=True, eq=False)
class Resource:
    """A document's root, or a subschema with an `$id` of its own."""

    top: Target
    uri: str
    draft: SchemaDraft
    anchors: dict[str, list[Target]] = field(default_factory=dict)
    dynamic_anchors: dict[str, Target] = field(default_factory=dict)


def resource_at(document: SchemaDocument, pointer: Pointer) -> Resource:
    """Return the innermost resource that contains a pointer."""
    prefixes = (pointer[:length] for length in range(len(pointer), -1, -1))
    return next(document.resources[prefix] for prefix in prefixes if prefix in document.resources)


def dynamic_name(reference: str, target: Target) -> str | None:
    """Return the anchor that a dynamic reference seeks, or None if its first target makes it a plain reference."""
    name = unquote(reference.partition("#")[2])
    return name if name in resource_at(target.document, target.pointer).dynamic_anchors else None


def open_document(data: Data, name: str, inherited: SchemaDraft, name_parts: tuple[str, ...] = ()) -> SchemaDocument:
    draft = draft_of(data.value, inherited)
    identifier = stated_id(data.value, draft) if isinstance(data.value, dict) else None
    return SchemaDocument(data, SchemaFile(name, _citable(identifier), data.locate), draft, name_parts)


class Resolver:
    """Resolves references among the documents of one schema. `files` caches documents between resolvers."""

    def __init__(self, main: SchemaDocument, files: dict[Path, SchemaDocument]) -> None:
        self.documents: list[SchemaDocument] = []
        self._main = main
        self._files = files
        self._by_uri: dict[str, list[Resource]] = {}
        self._add(main)

    def resolve(self, reference: str, document: SchemaDocument, pointer: Pointer) -> Target:
        """Return the target of the reference written at `pointer`, loading its file if need be."""
        address, _, fragment = reference.partition("#")
        resource = resource_at(document, pointer)
        try:
            if address:
                resource = self._resource(address, resource, pointer)
            return _within(resource, unquote(fragment))
        except _UnresolvedError as error:
            code, problem, remedy = error.args
            message = f"{pointer[-1]} {reference!r} {problem}"
            raise failure(code, message, document.file.locate(pointer), remedy) from None

    def _resource(self, address: str, base: Resource, pointer: Pointer) -> Resource:
        uri = _joined(base.uri, address)
        if claimants := self._by_uri.get(uri):
            _only([claimant.top for claimant in claimants])
            return claimants[0]
        document = base.top.document
        path = _local_path(address, uri, document)
        known = self._by_uri.get(path.as_uri())
        return known[0] if known else self._load(path, document.file.locate(pointer)).resources[()]

    def _load(self, path: Path, named_at: Location) -> SchemaDocument:
        main = self._main
        steps = Path(os.path.relpath(path, _absolute(main.data.path).parent)).as_posix()
        from_project = posixpath.normpath(posixpath.join(posixpath.dirname(main.file.name), steps))
        document = self._files.get(path)
        if document is None or document.draft is not draft_of(document.data.value, main.draft):
            name, name_parts = "/".join(_downward(from_project)), _downward(posixpath.splitext(steps)[0])
            document = self._files[path] = open_document(read_data(path, named_at), name, main.draft, name_parts)
        self._add(document)
        return document

    def _add(self, document: SchemaDocument) -> None:
        self.documents.append(document)
        own_uri = _absolute(document.data.path).as_uri()
        if not document.resources:
            _index(document, own_uri)
        self._by_uri[own_uri] = [document.resources[()]]
        for resource in document.resources.values():
            self._by_uri.setdefault(resource.uri, []).append(resource)


class _UnresolvedError(Exception):
    """Its arguments are a code, what is wrong with the reference, and a remedy."""


def _index(document: SchemaDocument, own_uri: str) -> None:
    top = Target(document, (), document.data.value)
    document.resources[()] = outermost = Resource(top, own_uri, document.draft)
    waiting: list[tuple[Pointer, Any, Resource]] = [((), top.raw, outermost)]
    while waiting:
        pointer, raw, resource = waiting.pop()
        if isinstance(raw, dict):
            resource = _register(Target(document, pointer, raw), resource)
            waiting.extend(((*pointer, *keys), child, resource) for keys, child in _possible_schemas(raw))


def _register(here: Target, resource: Resource) -> Resource:
    """Record a subschema's `$id` and anchors, and return the resource that it belongs to."""
    raw = here.raw
    draft = draft_of(raw, resource.draft)
    overridden = here.pointer and draft <= SchemaDraft.V7 and "$ref" in raw
    address, _, fragment = ("" if overridden else stated_id(raw, draft) or "").partition("#")
    if address:
        resource = here.document.resources[here.pointer] = Resource(here, _joined(resource.uri, address), draft)
    for name in (unquote(fragment), raw.get("$anchor"), raw.get("$dynamicAnchor")):
        if name and isinstance(name, str):
            resource.anchors.setdefault(name, []).append(here)
    if isinstance(raw.get("$dynamicAnchor"), str):
        resource.dynamic_anchors[raw["$dynamicAnchor"]] = here
    if raw.get("$recursiveAnchor") is True and here.pointer == resource.top.pointer:
        resource.dynamic_anchors[_RECURSIVE] = here
    return resource


def _possible_schemas(raw: dict[str, Any]) -> Iterator[tuple[Pointer, Any]]:
    for key, value in raw.items():
        if isinstance(value, list) and key in SCHEMA_LISTS:
            yield from (((key, index), child) for index, child in enumerate(value))
        elif isinstance(value, dict) and key in SCHEMA_MAPS:
            yield from (((key, name), child) for name, child in value.items())
        elif key in SCHEMAS:
            yield (key,), value
        elif key == "components" and isinstance(value, dict) and isinstance(value.get("schemas"), dict):
            yield from (((key, "schemas", name), child) for name, child in value["schemas"].items())


def _within(resource: Resource, fragment: str) -> Target:
    """Return the subschema of a resource that a fragment names, by anchor or by JSON Pointer."""
    if fragment and not fragment.startswith("/"):
        if fragment in resource.anchors:
            return _only(resource.anchors[fragment])
        remedy = f"{did_you_mean(fragment, resource.anchors)}Declare the anchor, or start a JSON Pointer with '#/'."
        raise _UnresolvedError(SchemaCode.DANGLING_REF, "names an anchor that nothing declares", remedy)
    document, pointer, raw = resource.top
    for step in fragment.split("/")[1:]:
        key = step.replace("~1", "/").replace("~0", "~")
        if isinstance(raw, dict) and key in raw:
            pointer, raw = (*pointer, key), raw[key]
        elif isinstance(raw, list) and _INDEX.fullmatch(key) and int(key) < len(raw):
            pointer, raw = (*pointer, int(key)), raw[int(key)]
        else:
            problem = f"leads nowhere: {document.file.name}#{pointer_text(pointer)} has no {key!r}"
            nearest = did_you_mean(key, raw if isinstance(raw, dict) else ())
            raise _UnresolvedError(SchemaCode.DANGLING_REF, problem, f"{nearest}Correct it, or add what it names.")
    if not isinstance(raw, dict | bool):
        remedy = "Point it at an object, true or false."
        raise _UnresolvedError(SchemaCode.DANGLING_REF, "leads to a value that is not a schema", remedy)
    return Target(document, pointer, raw)


def _only(claimants: list[Target]) -> Target:
    """Return the one subschema that has a name. Equal copies may share it, as they do in bundled schemas."""
    first = claimants[0]
    for other in claimants:
        if other.raw is not first.raw and other.raw != first.raw:
            places = sorted(f"{target.document.file.name}#{pointer_text(target.pointer)}" for target in (first, other))
            problem = f"could mean {' or '.join(places)}"
            raise _UnresolvedError(SchemaCode.DUPLICATE_ID, problem, "Give each its own $id or anchor.")
    return first


def _local_path(address: str, uri: str, document: SchemaDocument) -> Path:
    """Return the file for a reference: where its `$id` puts it beside this document, or else at its relative path."""
    if _NOT_RELATIVE.match(unquote(address)) or "\0" in unquote(address):
        remedy = "odrgen never uses the network: save that schema beside this one, and refer to it by a relative path."
        raise _UnresolvedError(SchemaCode.REMOTE_REF, "is no relative path, and no loaded schema has that $id", remedy)
    folder = document.data.path.parent
    home = _joined(document.resources[()].uri, ".")
    if home.endswith("/") and uri.startswith(home):
        by_id = _absolute(folder / unquote(uri.removeprefix(home)).lstrip("/\\"))
        if os.path.isfile(by_id):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            return by_id
    return _absolute(folder / unquote(address))


def _joined(base: str, address: str) -> str:
    try:
        return urljoin(base, address)
    except ValueError:
        return address


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _downward(path: str) -> tuple[str, ...]:
    return tuple(step for step in path.split("/") if step != "..")


def _citable(identifier: str | None) -> str | None:
    """Return an `$id` as an IRI that the output can cite, or None if it is relative, local or invalid."""
    address = (identifier or "").partition("#")[0]
    if ":" not in address or address.lower().startswith("file:"):
        return None
    from pyoxigraph import NamedNode

    try:
        return NamedNode(address).value
    except ValueError:
        return None
