"""Reads one field of a Frictionless Table Schema as a dictionary entry."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from odrgen.base.diagnostics import Location, Problems
from odrgen.ontology.inputs.dictionary.choices import Choices
from odrgen.ontology.inputs.dictionary.dictionary_table import DictionaryEntry, entries_of
from odrgen.ontology.inputs.dictionary.row_constraints import RowConstraint
from odrgen.ontology.model.constraints import Count, Counted
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.data_tables import entry_row
from odrgen.text.tables.rows import Row

OWN_TYPES: dict[str, dict[str, str]] = {
    "yearmonth": {"type": "string", "pattern": "^-?[0-9]{4,}-(0[1-9]|1[0-2])$"},
    "geojson": {"type": "object"},
    "geopoint": {"type": "any"},
}
"""The types that only Table Schema has, in the terms of a dictionary's columns."""

# These say how a value is spelt in a CSV file, or describe it. Neither limits the value itself.
_SPELLING = ("missingValues", "trueValues", "falseValues", "decimalChar", "groupChar", "bareNumber", "delimiter")
_REMARKS = frozenset({*_SPELLING, "example", "rdfType", "categories", "categoriesOrdered"})
_ACROSS_ROWS = "compares rows, and a document is checked by itself"
_OBSTACLES = {
    **dict.fromkeys(("unique", "primaryKey", "uniqueKeys", "foreignKeys"), _ACROSS_ROWS),
    "jsonSchema": "is a JSON Schema, which belongs in the project's own schema",
    "enum": "lists whole arrays or objects",
}


@dataclass(frozen=True, slots=True)
class FieldRow(Row):
    """A field as a row, with what no cell can hold."""

    unenforced: tuple[RowConstraint, ...] = ()
    choices: Choices | None = None
    item_count: Count | None = None

    def entries(self) -> list[DictionaryEntry]:
        [entry] = entries_of(self)
        # A field that is not required may be missing, and Table Schema reads a missing value as null.
        may_be_null = not entry.many and not entry.min_count
        choices = self.choices or entry.choices
        return [
            replace(
                entry,
                type=replace(entry.type, nullable=True) if entry.type and may_be_null else entry.type,
                choices=replace(choices, admits_null=True) if choices and may_be_null else choices,
                constraints=(*entry.constraints, *self.unenforced),
                item_count=self.item_count,
            )
        ]


def table_row(path: str, schema: Mapping[str, Any], at: Location, layout: TableLayout, problems: Problems) -> FieldRow:
    """Return the row about a table itself: its wording and its keys."""
    cells = {key: schema[key] for key in ("title", "description", *_OBSTACLES) if schema.get(key)}
    return _row({"path": path, **cells}, _OBSTACLES, at, layout, problems)


def field_row(
    path: str, field: Mapping[str, Any], is_key: bool, at: Location, layout: TableLayout, problems: Problems
) -> FieldRow:
    """Return the row of a field, with its properties and its constraints side by side."""
    cells = {key: value for key, value in field.items() if key != "name"}
    limits = dict(cells.pop("constraints")) if isinstance(field.get("constraints"), Mapping) else {}
    if isinstance(limits.get("pattern"), str):  # XML Schema's patterns match the whole value.
        limits["pattern"] = f"^(?:{limits['pattern']})$"
    if str(limits.get("unique")).lower() == "false":
        del limits["unique"]
    if cells.get("format") in ("default", "any"):
        del cells["format"]
    if cells.get("type") == "list":
        cells["type"] = f"{cells.pop('itemType', 'string')}[]"
    is_array = str(cells.get("type")).endswith(("[]", "array"))
    lengths = [_take_count(limits, key) if is_array else None for key in ("minLength", "maxLength")]
    unenforced = ["unique", "jsonSchema"]
    if any(isinstance(value, Mapping | list) for value in listed(limits.get("enum"))):
        unenforced.append("enum")
    cells = OWN_TYPES.get(str(cells.get("type")), {}) | cells | limits | ({"required": True} if is_key else {})
    if own_type := OWN_TYPES.get(str(cells.get("type"))):
        cells["type"] = own_type["type"]
    row = _row({"path": path, **cells}, unenforced, at, layout, problems)
    choices = _categories(listed(field.get("categories")), limits.get("enum"))
    return replace(row, choices=choices, item_count=Count(Counted.ITEMS, *lengths) or None)


def listed(value: Any) -> list[Any]:
    """Return a list as it is, and one name as a list of it."""
    return value if isinstance(value, list) else [value] if isinstance(value, str) else []


def _row(
    cells: dict[str, Any], unenforced: Iterable[str], at: Location, layout: TableLayout, problems: Problems
) -> FieldRow:
    """Return some cells as a row. Those in `unenforced` are reported, unless the project ignores them."""
    constraints = tuple(
        RowConstraint(key, key, _text(cells.pop(key)), None, _OBSTACLES[key])
        for key in unenforced
        if key in cells and not layout.ignores(key)
    )
    for key in ("title", "description"):
        if isinstance(texts := cells.get(key), Mapping):  # by language, with the main one under ""
            cells |= {key: None} | {f"{key}@{tag}" if tag else key: text for tag, text in texts.items()}
    row = entry_row(cells, None, at, layout, problems)
    return FieldRow(row.location, row.cells, row.extra, replace(row.head, remarks=_REMARKS), constraints)


def _take_count(limits: dict[str, Any], key: str) -> int | None:
    text = str(limits.get(key))
    return int(limits.pop(key)) if text.isascii() and text.isdigit() and len(text) < 10 else None


def _categories(categories: list[Any], enum: Any) -> Choices:
    """Return the values of `categories` with their labels, less any that an `enum` leaves out."""
    pairs = (item if isinstance(item, Mapping) else {"value": item} for item in categories)
    labels = {_text(pair.get("value")): _text(pair.get("label") or "") for pair in pairs}
    values = tuple(map(_text, enum)) if labels and isinstance(enum, list) else tuple(labels)
    return Choices(values, tuple(labels.get(value, "") for value in values) if any(labels.values()) else ())


def _text(value: Any) -> str:
    is_json = isinstance(value, Mapping | list | bool)
    return json.dumps(value, ensure_ascii=False, default=str) if is_json else str(value)
