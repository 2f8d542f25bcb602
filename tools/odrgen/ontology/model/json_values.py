"""JSON values as RDF literals, spelt one way so that shapes and lifted data agree."""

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
    """No exponent and no needless zero, so equal numbers are equal text."""
    return str(int(value)) if value == int(value) else format(value, "f").rstrip("0")


def scalar_literal(value: Any) -> Term:
    kind = kind_of(value)
    if kind == "string":
        return literal(value)
    if kind in NUMBERS:
        return literal(number_text(value), XSD.integer if kind == "integer" else XSD.decimal)
    return NULL if value is None else boolean(value)


def whole_decimal(value: int | Decimal) -> Term:
    """A whole number that was written with a point, which draft 4 does not count as an integer."""
    return literal(f"{int(value)}.0", XSD.decimal)


def canonical_json(value: Any) -> str:
    """Equal text for values that JSON Schema calls equal."""
    kind = kind_of(value)
    if kind == "object":
        return "{" + ",".join(f"{canonical_json(key)}:{canonical_json(value[key])}" for key in sorted(value)) + "}"
    if kind == "array":
        return "[" + ",".join(map(canonical_json, value)) + "]"
    return number_text(value) if kind in NUMBERS else json.dumps(value, ensure_ascii=False)
