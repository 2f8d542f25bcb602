"""`type`, `enum` and `const`, and the keywords for strings and numbers."""

from collections.abc import Iterator
from math import gcd

from odrgen.ontology.emitters.schema_shapes.common_shapes import (
    AT_LEAST_ONE,
    NOTHING,
    at,
    either,
    inline,
    matching,
    one_of_values,
)
from odrgen.ontology.emitters.schema_shapes.scope import Scope
from odrgen.ontology.model.json_values import (
    CONTAINERS,
    NUMBERS,
    STRINGS,
    canonical_json,
    kind_of,
    kinds_of_types,
    number_text,
    scalar_literal,
    whole_decimal,
)
from odrgen.ontology.model.string_formats import typed_datatype
from odrgen.ontology.model.subschemas import Number, SchemaNode
from odrgen.ontology.term_sourcing.slots import TYPED_FORMATS
from odrgen.rdf.graph import Anonymous, Statement
from odrgen.rdf.namespaces import JSON, SH, XSD
from odrgen.rdf.terms import Term, literal

_BOUNDS = {
    "minimum": SH.minInclusive,
    "maximum": SH.maxInclusive,
    "exclusiveMinimum": SH.minExclusive,
    "exclusiveMaximum": SH.maxExclusive,
}
_ONE_TYPE: dict[str, list[Statement]] = {
    "null": [(SH.datatype, JSON.null)],
    "boolean": [(SH.datatype, XSD.boolean)],
    "integer": [(SH.datatype, XSD.integer)],
    "number": [(SH.node, JSON.Number)],
    "string": [(SH.datatype, XSD.string)],
    "object": [(SH.nodeKind, SH.BlankNodeOrIRI), (SH.property, JSON.HasNoLength)],
    "array": [(SH.property, JSON.HasLength)],
}


def _is_typed_date(scope: Scope, node: SchemaNode) -> bool:
    return scope.typed_dates and node.format == "date" and node.types == STRINGS


def types(scope: Scope, node: SchemaNode) -> list[Statement]:
    if _is_typed_date(scope, node):
        return [(SH.datatype, XSD.date)]
    if node.types is None or scope.kinds <= kinds_of_types(node.types):
        return []
    names = sorted(node.types - {"integer"} if "number" in node.types else node.types)
    if len(names) != 1:
        return [either(*(JSON[name.capitalize()] for name in names))]
    if names == ["string"] and scope.compiler.ontology.places.of[node].may_be_typed:
        return [(SH.node, JSON.String)]
    return _ONE_TYPE[names[0]]


def enum(scope: Scope, node: SchemaNode) -> list[Statement]:
    if node.enum is None:
        return []
    scalars = [
        term for value in node.enum if kind_of(value) not in CONTAINERS for term in _spellings(scope, node, value)
    ]
    wholes = [literal(canonical_json(value)) for value in node.enum if kind_of(value) in CONTAINERS]
    if not wholes:
        return [one_of_values(scalars) if scalars else NOTHING]
    as_text = at(JSON.text, AT_LEAST_ONE, one_of_values(wholes))
    return [either(inline(one_of_values(scalars)), as_text) if scalars else either(as_text)]


def _spellings(scope: Scope, node: SchemaNode, value: object) -> Iterator[Term]:
    ontology = scope.compiler.ontology
    yield scalar_literal(value)
    if isinstance(value, str):
        if ontology.places.of[node].may_be_typed:
            yield from (literal(value, found) for name in TYPED_FORMATS if (found := typed_datatype(name, value)))
    elif ontology.strict_integers and kind_of(value) == "integer" and node.types != frozenset({"integer"}):
        assert isinstance(value, Number)
        yield whole_decimal(value)


def strings(scope: Scope, node: SchemaNode) -> list[Statement]:
    if "string" not in scope.kinds:
        return []
    found: list[Statement] = [
        (SH[name], scalar_literal(node.limits[name])) for name in ("minLength", "maxLength") if name in node.limits
    ]
    if node.pattern:
        found += matching(node.pattern)
    if node.format and not _is_typed_date(scope, node):
        found.append((SH.node, JSON[f"Format-{node.format}"]))
    return scope.only_for(STRINGS, JSON.NotString, "string", found)


def numbers(scope: Scope, node: SchemaNode) -> list[Statement]:
    if not node.limits or not scope.kinds & NUMBERS:
        return []
    found: list[Statement] = [
        (predicate, scalar_literal(node.limits[name])) for name, predicate in _BOUNDS.items() if name in node.limits
    ]
    if "multipleOf" in node.limits:
        found.append((SH.node, scope.part("multipleOf").node_shape(_multiple_of(node.limits["multipleOf"]))))
    return scope.only_for(NUMBERS, JSON.NotNumber, "number", found)


def _remainder_query(factor: str) -> str:
    """Engines keep few digits, so a whole number first sheds the final zeros that cannot make it a multiple."""
    digits, zeros = int(factor.replace(".", "")), 0
    while (shared := gcd(digits, 10)) > 1:
        digits, zeros = digits // shared, zeros + 1
    short = f'{XSD.decimal}(REPLACE(STR($this), "^(-?[0-9]*[1-9]0{{{zeros}}})0+([.]0)?$", "$1"))'
    remainder = f"?n - {factor} * FLOOR(?n / {factor})"
    return f"SELECT $this WHERE {{ BIND ({short} AS ?n) FILTER (isNumeric($this) && {remainder} != 0) }}"


def _multiple_of(factor: Number) -> list[Statement]:
    text = number_text(factor)
    message = (SH.message, literal(f"must be a multiple of {text}"))
    if text.strip("0.") != "1":
        return [(SH.sparql, Anonymous((message, (SH.select, literal(_remainder_query(text))))))]
    # A power of ten shows in the digits, which keeps the commonest cases within SHACL Core and exact at any size.
    whole, _, fraction = text.partition(".")
    digits = rf"[0-9]*(\.[0-9]{{0,{len(fraction)}}}0*)?" if fraction else rf"(0|[0-9]*{whole[1:]})(\.0*)?"
    return [message, (SH.pattern, literal(f"^[+-]?{digits}$"))]
