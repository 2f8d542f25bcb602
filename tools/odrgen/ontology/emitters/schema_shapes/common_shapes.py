"""The parts that shapes are made of, and the shapes that every schema shares: JSON's types, and the formats."""

from collections.abc import Iterable

from odrgen.ontology.emitters.constraint_shapes import as_shacl
from odrgen.ontology.model.constraints import FINAL_NEWLINE
from odrgen.ontology.model.string_formats import FORMATS
from odrgen.rdf.graph import Anonymous, Items, Statement, Value
from odrgen.rdf.namespaces import JSON, RDF, SH, XSD
from odrgen.rdf.terms import Term, integer

NOTHING: Statement = (SH.in_, Items(()))
AT_LEAST_ONE: Statement = (SH.minCount, integer(1))
AT_MOST_ONE: Statement = (SH.maxCount, integer(1))
NONE_AT_ALL: Statement = (SH.maxCount, integer(0))


def inline(*statements: Statement) -> Anonymous:
    return Anonymous(statements)


def at(path: Value, *statements: Statement) -> Anonymous:
    return Anonymous(((SH.path, path), *statements))


def either(*shapes: Value) -> Statement:
    return (SH.or_, Items(shapes)) if shapes else NOTHING


def one_of_values(values: Iterable[Term]) -> Statement:
    return SH.in_, Items(tuple(dict.fromkeys(values)))


def with_repeats_apart(statements: tuple[Statement, ...]) -> tuple[Statement, ...]:
    """Return a shape's statements with each `sh:or` and `sh:not` after the first in a shape of its own.

    Some engines merge the values of a repeated parameter.
    """
    first = dict(reversed(statements))
    if SH.or_ not in first and SH.not_ not in first:
        return statements
    return tuple((SH.node, inline(s)) if s[0] in (SH.or_, SH.not_) and s[1] != first[s[0]] else s for s in statements)


def negation(shape: Value) -> Anonymous:
    return inline((SH.not_, shape))


_CONTAINER: Statement = (SH.nodeKind, SH.BlankNodeOrIRI)


def _datatypes(*datatypes: Term) -> Statement:
    return either(*(inline((SH.datatype, datatype)) for datatype in datatypes))


_NODE_SHAPES: dict[Term, list[Statement]] = {
    JSON.Null: [(SH.datatype, JSON.null)],
    JSON.Boolean: [(SH.datatype, XSD.boolean)],
    JSON.Integer: [(SH.datatype, XSD.integer)],
    JSON.Number: [_datatypes(XSD.integer, XSD.decimal, XSD.double)],
    JSON.String: [_datatypes(XSD.string, XSD.date, XSD.dateTime, XSD.time)],
    JSON.Container: [_CONTAINER],
    JSON.Object: [_CONTAINER, (SH.property, JSON.HasNoLength)],
    JSON.Array: [(SH.property, JSON.HasLength)],
    JSON.NotNumber: [(SH.not_, JSON.Number)],
    JSON.NotString: [(SH.not_, JSON.String)],
    JSON.NotObject: [(SH.not_, JSON.Object)],
    JSON.NotArray: [(SH.not_, JSON.Array)],
    JSON.FinalNewline: as_shacl(FINAL_NEWLINE),
    **{JSON[f"Format-{name}"]: as_shacl(pattern) for name, pattern in FORMATS.items()},
}
_PROPERTY_SHAPES: dict[Term, list[Statement]] = {
    JSON.HasLength: [(SH.path, JSON.length), AT_LEAST_ONE],
    JSON.HasNoLength: [(SH.path, JSON.length), NONE_AT_ALL],
    JSON.HasNoRepeats: [(SH.path, JSON.repeats), NONE_AT_ALL],
    JSON.IsNoScalar: [(SH.path, JSON.scalar), NONE_AT_ALL],
}
COMMON_SHAPES: dict[Term, tuple[Statement, ...]] = {
    **{name: ((RDF.type, SH.NodeShape), *body) for name, body in _NODE_SHAPES.items()},
    **{name: ((RDF.type, SH.PropertyShape), *body) for name, body in _PROPERTY_SHAPES.items()},
}
