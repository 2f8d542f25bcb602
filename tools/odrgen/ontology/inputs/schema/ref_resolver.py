"""Resolves references through JSON Pointers, anchors and `$id`s."""

import re
from pathlib import Path
from urllib.parse import unquote

from odrgen.base.codes.input_codes import SchemaCode
from odrgen.base.diagnostics import Location, did_you_mean, failure
from odrgen.ontology.inputs.schema.drafts import DEFINITION_TABLES, SchemaDraft
from odrgen.ontology.inputs.schema.schema_documents import (
    Resource,
    SchemaDocument,
    Target,
    absolute,
    entries_at,
    index_resources,
    joined,
    resource_at,
)
from odrgen.ontology.inputs.schema.schema_files import SchemaFiles, file_by_place, is_file, relative_file
from odrgen.ontology.model.subschemas import Pointer, pointer_text

_INDEX = re.compile("0|[1-9][0-9]{0,8}")


def dynamic_name(reference: str, target: Target) -> str | None:
    """Return the anchor that a dynamic reference seeks, or None if its first target makes it a plain reference."""
    name = unquote(reference.partition("#")[2])
    return name if name in resource_at(target.document, target.pointer).dynamic_anchors else None


class Resolver:
    """Resolves references among the documents of one schema."""

    def __init__(self, main: SchemaDocument, files: SchemaFiles) -> None:
        self.documents: list[SchemaDocument] = []
        self.searches = False
        """Whether to search for the file of a URI. That waits for the files that paths lead to, which may claim it."""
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

    def chosen(self, fragment: str, named_at: Location | None) -> Target:
        """Return the subschema of the main file that a fragment in the project file names."""
        try:
            return _within(self._main.resources[()], unquote(fragment))
        except _UnresolvedError as error:
            code, problem, remedy = error.args
            raise failure(code, f"#{fragment} {problem}", named_at, remedy) from None

    def _resource(self, address: str, base: Resource, pointer: Pointer) -> Resource:
        uri, referrer = joined(base.uri, address), base.top.document
        if claimants := self._by_uri.get(uri):
            _only([claimant.top for claimant in claimants])
            return claimants[0]
        resources = self._document(address, uri, referrer, pointer).resources
        return next((resource for resource in resources.values() if resource.uri == uri), resources[()])

    def _document(self, address: str, uri: str, referrer: SchemaDocument, pointer: Pointer) -> SchemaDocument:
        """Return the document for a URI that no loaded one has as an `$id`."""
        relative = relative_file(address, uri, referrer)
        path = self._files.mapped(uri) or (relative if relative and is_file(relative) else None)
        if path is None and self.searches:
            if standard := self._files.standard(uri):
                return standard if standard in self.documents else self._add(standard)
            path = self._searched(uri, referrer)
        # Reading a relative path that leads nowhere gives the error that names the missing file.
        if path := path or relative:
            return self._load(path, referrer, pointer)
        problem = "leads to no file, and no schema nearby has that $id"
        raise _UnresolvedError(SchemaCode.REMOTE_REF, problem, self._files.remedy(uri))

    def _searched(self, uri: str, referrer: SchemaDocument) -> Path | None:
        claimants = self._files.claimants(uri, referrer, self._main)
        if not claimants:
            return file_by_place(uri, referrer)
        remedy = f'To name the right file, add "{uri}" = "FILE" under [schema-urls].'
        return _only([claimant.top for claimant in claimants], remedy).document.data.path

    def _load(self, path: Path, referrer: SchemaDocument, pointer: Pointer) -> SchemaDocument:
        if known := self._by_uri.get(path.as_uri()):
            return known[0].top.document
        # The rules of an OpenAPI document reach the files that it refers to, and end at one that names its draft.
        top = referrer.data.value
        names_draft = isinstance(top, dict) and "$schema" in top
        is_passed_on = not names_draft or self._main.draft is SchemaDraft.OPENAPI_30
        inherited = referrer.draft if is_passed_on else self._main.draft
        return self._add(self._files.open(path, self._main, inherited, referrer.file.locate(pointer)))

    def _add(self, document: SchemaDocument) -> SchemaDocument:
        self.documents.append(document)
        index_resources(document)
        self._by_uri[absolute(document.data.path).as_uri()] = [document.resources[()]]
        for resource in document.resources.values():
            self._by_uri.setdefault(resource.uri, []).append(resource)
        return document


class _UnresolvedError(Exception):
    """Its arguments are a code, what is wrong with the reference, and a remedy."""


def _within(resource: Resource, fragment: str) -> Target:
    """Return the subschema of a resource that a fragment names, by anchor or by JSON Pointer."""
    if fragment and not fragment.startswith("/"):
        if fragment in resource.anchors:
            return _only(resource.anchors[fragment])
        remedy = f"{did_you_mean(fragment, resource.anchors)}Declare the anchor, or start a JSON Pointer with '#/'."
        for table in DEFINITION_TABLES:
            if fragment in entries_at(resource.top.raw, table):
                remedy = f"To name the definition, write '#{pointer_text((*table, fragment))}'."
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
            remedy = f"{nearest}Correct it, or add what it names."
            if isinstance(raw, dict) and isinstance(raw.get("$ref"), str):
                remedy = f"{nearest}A pointer does not pass through $ref: start from its target, {raw['$ref']!r}."
            raise _UnresolvedError(SchemaCode.DANGLING_REF, problem, remedy)
    if not isinstance(raw, dict | bool):
        remedy = "Point it at an object, true or false."
        raise _UnresolvedError(SchemaCode.DANGLING_REF, "leads to a value that is not a schema", remedy)
    return Target(document, pointer, raw)


def _only(claimants: list[Target], remedy: str = "Give each its own $id or anchor.") -> Target:
    """Return the one subschema that has a name. Equal copies may share it, as they do in bundled schemas."""
    first = claimants[0]
    for other in claimants:
        if other.raw is not first.raw and other.raw != first.raw:
            places = sorted(f"{target.document.file.name}#{pointer_text(target.pointer)}" for target in (first, other))
            problem = f"could mean {' or '.join(places)}"
            raise _UnresolvedError(SchemaCode.DUPLICATE_ID, problem, remedy)
    return first
