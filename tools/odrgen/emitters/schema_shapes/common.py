"""The shapes that every schema shares: JSON's types, and the formats."""

from collections.abc import Iterator

from odrgen.emitters.schema_shapes.building import AT_LEAST_ONE, NONE_AT_ALL, either, inline
from odrgen.inputs.schema.model import Pattern
from odrgen.model.formats import FORMATS
from odrgen.model.graph import Statement
from odrgen.model.terms import Term, literal
from odrgen.model.vocabulary import JSON, RDF, SH, XSD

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
    JSON.NotNumber: [(SH["not"], JSON.Number)],
    JSON.NotString: [(SH["not"], JSON.String)],
    JSON.NotObject: [(SH["not"], JSON.Object)],
    JSON.NotArray: [(SH["not"], JSON.Array)],
    JSON.FinalNewline: [(SH.pattern, literal(r"\n$"))],
    **{JSON[f"Format-{name}"]: [(SH.pattern, literal(regex))] for name, regex in FORMATS.items()},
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


def matching(pattern: Pattern) -> Iterator[Statement]:
    yield SH.pattern, literal(pattern.regex)
    if pattern.refuses_final_newline:
        yield SH["not"], JSON.FinalNewline
