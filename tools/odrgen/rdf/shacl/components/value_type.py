"""The value type components: `sh:class`, `sh:datatype` and `sh:nodeKind`."""

from collections.abc import Iterator
from functools import cache

from odrgen.rdf.namespaces import RDF, SH, XSD
from odrgen.rdf.shacl.compiled_shape import CompiledShape, ComponentRule, NodeTest, ShapeCheck
from odrgen.rdf.shacl.xsd_values import lexical_test
from odrgen.rdf.terms import Term, is_literal, literal_parts

_FIRST_CHARACTERS = {"IRI": "<", "BlankNode": "_", "Literal": '"'}


def _class(shape: CompiledShape) -> Iterator[ShapeCheck]:
    for class_ in shape.parameters[SH.class_]:
        yield shape.each_value(SH.class_, _is_instance(class_))


def _is_instance(class_: Term) -> NodeTest:
    return lambda data, value: not data.subclasses(class_).isdisjoint(data.values(value, RDF.type))


def _datatype(shape: CompiledShape) -> Iterator[ShapeCheck]:
    yield shape.each_value(SH.datatype, _has_datatype(shape.single(SH.datatype) or ""))


@cache
def _has_datatype(datatype: Term) -> NodeTest:
    if datatype == XSD.string:
        return lambda _, value: value[-1] == '"'
    if datatype == RDF.langString:
        return lambda _, value: is_literal(value) and literal_parts(value).language
    suffix, is_lexical_form = f'"^^{datatype}', lexical_test(datatype)
    end = -len(suffix)
    return lambda _, value: (
        value.endswith(suffix) and is_lexical_form(literal_parts(value).text if "\\" in value else value[1:end])
    )


def _node_kind(shape: CompiledShape) -> Iterator[ShapeCheck]:
    yield shape.each_value(SH.nodeKind, _has_kind(shape.single(SH.nodeKind) or ""))


@cache
def _has_kind(node_kind: Term) -> NodeTest:
    first_characters = {_FIRST_CHARACTERS[kind] for kind in node_kind[len(SH.iri) + 1 : -1].split("Or")}
    return lambda _, value: value[0] in first_characters


RULES: dict[Term, ComponentRule] = {SH.class_: _class, SH.datatype: _datatype, SH.nodeKind: _node_kind}
