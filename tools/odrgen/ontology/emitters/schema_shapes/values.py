"""`type`, `enum` and `const`, and the keywords for strings and numbers."""

from collections.abc import Iterator

from odrgen.ontology.emitters.constraint_shapes import as_shacl
from odrgen.ontology.emitters.schema_shapes.common_shapes import (
    AT_LEAST_ONE,
    NOTHING,
    at,
    either,
    inline,
    one_of_values,
)
from odrgen.ontology.emitters.schema_shapes.scope import Scope
from odrgen.ontology.model.constraints import Number
from odrgen.ontology.model.json_values import (
    CONTAINERS,
    NUMBERS,
    STRINGS,
    canonical_json,
    kind_of,
    kinds_of_types,
    scalar_literal,
    whole_decimal,
)
from odrgen.ontology.model.string_formats import TYPED_FORMATS, typed_datatype
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.graph import Statement
from odrgen.rdf.namespaces import JSON, SH, XSD
from odrgen.rdf.terms import Term, literal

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


def _may_be_typed(scope: Scope, node: SchemaNode) -> bool:
    ontology = scope.compiler.ontology
    return ontology.places.of[node] in ontology.bindings.may_be_typed


def types(scope: Scope, node: SchemaNode) -> list[Statement]:
    if node.types is None:
        return []
    if _is_typed_date(scope, node):
        return [(SH.datatype, XSD.date)]
    if scope.kinds <= kinds_of_types(node.types):
        return []
    names = sorted(node.types - {"integer"} if "number" in node.types else node.types)
    if len(names) != 1:
        return [either(*(JSON[name.capitalize()] for name in names))]
    if names == ["string"] and _may_be_typed(scope, node):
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
    """Return each literal that the lifter may make of a listed value."""
    ontology = scope.compiler.ontology
    yield scalar_literal(value)
    if isinstance(value, str):
        if _may_be_typed(scope, node):
            yield from (literal(value, datatype) for name in TYPED_FORMATS if (datatype := typed_datatype(name, value)))
    elif ontology.strict_integers and kind_of(value) == "integer" and node.types != frozenset({"integer"}):
        assert isinstance(value, Number)
        yield whole_decimal(value)


def strings(scope: Scope, node: SchemaNode) -> list[Statement]:
    if "string" not in scope.kinds or not (node.length or node.pattern or node.format):
        return []
    statements = as_shacl(node.length, node.pattern)
    if node.format and not _is_typed_date(scope, node):
        statements.append((SH.node, JSON[f"Format-{node.format}"]))
    return scope.only_for(STRINGS, JSON.NotString, "string", statements)


def numbers(scope: Scope, node: SchemaNode) -> list[Statement]:
    if not (node.bounds or node.multiple_of) or not scope.kinds & NUMBERS:
        return []
    statements = as_shacl(*node.bounds)
    if node.multiple_of:
        statements.append((SH.node, scope.part("multipleOf").node_shape(as_shacl(node.multiple_of))))
    return scope.only_for(NUMBERS, JSON.NotNumber, "number", statements)
