"""The components that the specification calls "other": `sh:closed`, `sh:hasValue` and `sh:in`."""

from collections.abc import Collection, Iterator

from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.compiled_shape import (
    CompiledShape,
    ComponentRule,
    FocusCheck,
    ShapeCheck,
    ValueCheck,
    component_of,
)
from odrgen.rdf.shacl.data_graph import NO_PROPERTIES, DataGraph
from odrgen.rdf.shacl.reports import ShaclResult
from odrgen.rdf.terms import Term


def _closed(shape: CompiledShape) -> Iterator[ShapeCheck]:
    if not shape.is_set(SH.closed):
        return
    allowed = {
        *(shape.shapes[node].single(SH.path) for node in shape.parameters.get(SH.property, ())),
        *(predicate for head in shape.parameters.get(SH.ignoredProperties, ()) for predicate in shape.members(head)),
    }

    def explain(data: DataGraph, focus: Term, node: Term) -> list[ShaclResult]:
        extras = [(predicate, value) for predicate, value in data.graph.by_subject[node] if predicate not in allowed]
        return [shape.result(component_of(SH.closed), focus, value, path=predicate) for predicate, value in extras]

    yield ValueCheck(lambda data, value: data.properties.get(value, NO_PROPERTIES).keys() <= allowed, explain)


def _has_value(shape: CompiledShape) -> Iterator[ShapeCheck]:
    required, component = shape.parameters[SH.hasValue], component_of(SH.hasValue)

    def results(_: DataGraph, focus: Term, values: Collection[Term]) -> list[ShaclResult]:
        return [shape.result(component, focus) for value in required if value not in values]

    yield FocusCheck(results)


def _in(shape: CompiledShape) -> Iterator[ShapeCheck]:
    allowed = frozenset(shape.members(shape.single(SH.in_)))
    yield shape.each_value(SH.in_, lambda _, value: value in allowed)


RULES: dict[Term, ComponentRule] = {SH.closed: _closed, SH.hasValue: _has_value, SH.in_: _in}
