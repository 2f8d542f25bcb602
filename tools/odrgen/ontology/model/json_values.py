"""JSON values as RDF literals, spelt one way so that shapes and lifted data agree."""

import datetime
import json
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from odrgen.rdf.namespaces import JSON, XSD
from odrgen.rdf.terms import Term, boolean, literal

NULL = literal("null", JSON.null)

Kinds = frozenset[str]
"""JSON types with `number` split into `integer` and `fraction`, so that no two overlap."""

NUMBERS: Kinds = frozenset({"integer", "fraction"})
STRINGS: Kinds = frozenset({"string"})
OBJECTS: Kinds = frozenset({"object"})
ARRAYS: Kinds = frozenset({"array"})
CONTAINERS: Kinds = OBJECTS | ARRAYS
SCALARS: Kinds = NUMBERS | {"null", "boolean", "string"}
ANY: Kinds = SCALARS | CONTAINERS


def kinds_of_types(types: frozenset[str]) -> Kinds:
    return (types - {"number"}) | NUMBERS if "number" in types else types


def kind_of(value: Any) -> str:
    """Return which of `ANY` a JSON value is."""
    if isinstance(value, str):
        return "string"
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, int | Decimal):
        return "integer" if value == int(value) else "fraction"
    if value is None:
        return "null"
    return "object" if isinstance(value, Mapping) else "array"


def number_text(value: int | Decimal) -> str:
    """Return a number with no exponent and no needless zero, so equal numbers are equal text."""
    return str(int(value)) if value == int(value) else format(value, "f").rstrip("0")


def scalar_literal(value: Any) -> Term:
    kind = kind_of(value)
    if kind == "string":
        return literal(value)
    if kind in NUMBERS:
        return literal(number_text(value), XSD.integer if kind == "integer" else XSD.decimal)
    return NULL if value is None else boolean(value)


def whole_decimal(value: int | Decimal) -> Term:
    """Return the literal for a whole number that was written with a point, which to draft 4 is no integer."""
    return literal(f"{int(value)}.0", XSD.decimal)


def canonical_json(value: Any) -> str:
    """Return JSON that is equal for values that JSON Schema calls equal."""
    kind = kind_of(value)
    if kind == "object":
        return "{" + ",".join(f"{canonical_json(key)}:{canonical_json(value[key])}" for key in sorted(value)) + "}"
    if kind == "array":
        return "[" + ",".join(map(canonical_json, value)) + "]"
    return number_text(value) if kind in NUMBERS else json.dumps(value, ensure_ascii=False)


def declared_literal(value: object) -> Term:
    """Return a TOML scalar, which unlike JSON's may be a date or a time, as a literal."""
    for kind, datatype in ((datetime.datetime, XSD.dateTime), (datetime.date, XSD.date), (datetime.time, XSD.time)):
        if isinstance(value, kind):
            return literal(value.isoformat(), datatype)
    return scalar_literal(value)
