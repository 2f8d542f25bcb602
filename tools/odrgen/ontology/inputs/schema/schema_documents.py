"""A parsed schema file, and the resources and anchors that it declares."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin

from odrgen.ontology.inputs.schema.drafts import (
    SCHEMA_LISTS,
    SCHEMA_MAPS,
    SCHEMAS,
    SchemaDraft,
    draft_of,
    draft_of_file,
    stated_id,
)
from odrgen.ontology.model.subschemas import Pointer, SchemaFile
from odrgen.text.located import Data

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
    is_standard: bool = False
    """Whether it is one of the standard meta-schemas, which are no files of the user's."""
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


def open_document(data: Data, name: str, inherited: SchemaDraft, name_parts: tuple[str, ...] = ()) -> SchemaDocument:
    draft = draft_of_file(data.value, inherited)
    identifier = stated_id(data.value, draft) if isinstance(data.value, dict) else None
    return SchemaDocument(data, SchemaFile(name, _citable(identifier), data.locate), draft, name_parts)


def index_resources(document: SchemaDocument) -> None:
    """Find a document's resources and their anchors, unless that has been done."""
    if document.resources:
        return
    top = Target(document, (), document.data.value)
    document.resources[()] = outermost = Resource(top, absolute(document.data.path).as_uri(), document.draft)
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
        resource = here.document.resources[here.pointer] = Resource(here, joined(resource.uri, address), draft)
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


def entries_at(raw: Any, pointer: Pointer) -> dict[str, Any]:
    """Return the object that some keys lead to, or an empty one if they lead to none."""
    for key in pointer:
        raw = raw.get(key) if isinstance(raw, dict) else None
    return raw if isinstance(raw, dict) else {}


def joined(base: str, address: str) -> str:
    """Return the URI that an address means, relative to a base."""
    try:
        return urljoin(base, address)
    except ValueError:
        return address


def absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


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
