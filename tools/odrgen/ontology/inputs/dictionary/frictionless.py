"""Reads Frictionless Table Schemas and Data Packages as dictionaries."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Problems, failure
from odrgen.base.files.read import plain_text, read_bytes
from odrgen.ontology.inputs.dictionary.dictionary_table import DictionaryEntry
from odrgen.ontology.inputs.dictionary.frictionless_fields import OWN_TYPES, FieldRow, field_row, listed, table_row
from odrgen.ontology.model.data_paths import PathStep, format_path, parse_path
from odrgen.text.located import Data, Keys
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.data_tables import parse_entries
from odrgen.text.tables.table_files import read_entries

_SCHEMA_KEYS = ("$schema", "primaryKey", "foreignKeys", "uniqueKeys", "missingValues", "fieldsMatch")
_FIELD_KEYS = ("categories", "rdfType", "itemType")


def is_frictionless(data: Data) -> bool:
    """Return whether a file is a Data Package, or a list of `fields` with something that only Table Schemas have."""
    document = data.value
    if not isinstance(document, Mapping):
        return False
    fields = _objects(document.get("fields")).values()
    signs = ("schema", "path", "data") if isinstance(document.get("name"), str) else ("schema",)
    return any(sign in resource for resource in _resources(document).values() for sign in signs) or (
        any("name" in field for field in fields)
        and (any(key in document for key in _SCHEMA_KEYS) or any(map(_is_table_schema_field, fields)))
    )


def read_frictionless(data: Data, layout: TableLayout, problems: Problems) -> list[DictionaryEntry]:
    """Return the entries of a Table Schema, or those of each resource of a Data Package under the resource's name."""
    if isinstance(data.value.get("fields"), list):
        return read_entries(
            _schema_rows(data, (), data.value, None, layout, problems), layout, FieldRow.entries, problems
        )
    if not (rows := list(_package_rows(data, layout, problems))):
        remedy = "Give a resource a schema with fields, in the package or in a file beside it."
        raise failure(TableCode.FORMAT, "no field of the package could be read", data.locate(()), remedy)
    return read_entries(rows, layout, FieldRow.entries, problems)


def _is_table_schema_field(field: Mapping[str, Any]) -> bool:
    has_own_words = str(field.get("type")) in OWN_TYPES or field.get("format") == "default"
    return has_own_words or isinstance(field.get("constraints"), Mapping) or any(key in field for key in _FIELD_KEYS)


def _objects(value: Any) -> dict[int, Mapping[str, Any]]:
    """Return the objects in a list, by index."""
    return {index: item for index, item in enumerate(listed(value)) if isinstance(item, Mapping)}


def _has_fields(schema: Any) -> bool:
    return isinstance(schema, Mapping) and isinstance(schema.get("fields"), list)


def _resources(document: Mapping[str, Any]) -> dict[Keys, Mapping[str, Any]]:
    """Return the resources of a package by their keys, or the document itself if it is one resource."""
    if _has_fields(document.get("schema")):
        return {(): document}
    return {("resources", index): resource for index, resource in _objects(document.get("resources")).items()}


def _package_rows(data: Data, layout: TableLayout, problems: Problems) -> Iterator[FieldRow]:
    for keys, resource in _resources(data.value).items():
        name = str(resource.get("name") or PurePosixPath(str(resource.get("path", ""))).stem or "table")
        schema: Any = resource.get("schema")
        file, at = data, (*keys, "schema")
        with problems.gathering():
            if layout.ignores(name) and not _has_fields(schema):
                continue
            if isinstance(schema, str):
                if not (linked := _linked_schema(data, at, schema, problems)):
                    continue
                schema, file, at = linked.value, linked, ()
            if _has_fields(schema):
                wording = {key: resource.get(key) or schema.get(key) for key in ("title", "description")}
                yield from _schema_rows(file, at, {**schema, **wording}, name, layout, problems)
            else:
                message = f"the resource {name!r} has no Table Schema, and was not read"
                remedy = (
                    f"Give it a schema with a list of fields, or list its name in ignore under {layout.own.section}."
                )
                problems.warn(TableCode.SKIPPED, message, data.locate(keys), remedy, cause=data.path)


def _schema_rows(
    data: Data, at: Keys, schema: Mapping[str, Any], table: str | None, layout: TableLayout, problems: Problems
) -> Iterator[FieldRow]:
    """Yield a row for a table itself, if there is anything to say of it, and then one for each field."""
    row = table_row(format_path([PathStep(table)] if table else []), schema, data.locate(at), layout, problems)
    if len(row.cells) > 1 or row.extra or row.unenforced:
        yield row
    for index, field in enumerate(schema["fields"]):
        location = data.locate(keys := (*at, "fields", index))
        if isinstance(field, Mapping) and (name := field.get("name")) not in (None, ""):
            path = (
                format_path([PathStep(table), PathStep(str(name))])
                if table
                else _as_path(str(name), data, keys, problems)
            )
            yield field_row(path, field, name in listed(schema.get("primaryKey")), location, layout, problems)
        else:
            problems.error(TableCode.FORMAT, "this field has no name", location, "Write it as an object with a name.")


def _linked_schema(data: Data, keys: Keys, link: str, problems: Problems) -> Data | None:
    """Return the file that a resource names as its schema. A URL is looked for beside the package, by its name."""
    is_url = "://" in link
    name = link.rpartition("/")[2] if is_url else link
    if re.match(r"[/\\]|[A-Za-z]:", name) or ".." in re.split(r"[/\\]", name):
        message = f"the schema {link!r} is outside the package's folder, which Data Package forbids"
        raise failure(TableCode.FORMAT, message, data.locate(keys), "Move it into that folder.")
    path = data.path.parent / name
    if is_url and name not in (file.name for file in data.path.parent.iterdir()):
        message = f"the schema {link} was not read, because odrgen never uses the network"
        remedy = "Save it beside the package, under the name that the URL ends in."
        problems.warn(TableCode.SKIPPED, message, data.locate(keys), remedy, cause=(data.path, remedy))
        return None
    return parse_entries(plain_text(read_bytes(path, data.locate(keys)), path), path)


def _as_path(name: str, data: Data, keys: Keys, problems: Problems) -> str:
    """Return the path of a field in a lone schema. As in any dictionary, its name is a path if it can be."""
    try:
        steps = parse_path(name)
    except ValueError:
        return format_path([PathStep(name)])
    if [step.key for step in steps] != [name]:
        message = f"the name {name!r} is read as a path, and not as one key"
        remedy = "If it is one key, name this schema in a Data Package, and make that the dictionary."
        problems.warn(TableCode.AMBIGUOUS, message, data.locate(keys), remedy, cause=(data.path, remedy))
    return name
