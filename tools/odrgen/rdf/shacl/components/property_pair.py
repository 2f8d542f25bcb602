"""The property pair components: `sh:equals`, `sh:disjoint`, `sh:lessThan` and `sh:lessThanOrEquals`."""

from collections.abc import Callable, Collection, Iterable, Iterator

from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.compiled_shape import CompiledShape, ComponentRule, FocusCheck, ShapeCheck, component_of
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.shacl.reports import ShaclResult
from odrgen.rdf.shacl.xsd_values import compare, ordered_value
from odrgen.rdf.terms import Term


def _out_of_order(values: Iterable[Term], others: Iterable[Term], signs: tuple[int, ...]) -> list[Term]:
    limits = [ordered_value(other) for other in others]
    return [value for value in values for limit in limits if compare(ordered_value(value), limit) not in signs]


# Each gives the values to report, from the value nodes and the values of the other property.
_OFFENDERS: dict[Term, Callable[[Iterable[Term], Iterable[Term]], Iterable[Term]]] = {
    SH.equals: lambda values, others: set(values).symmetric_difference(others),
    SH.disjoint: lambda values, others: set(values).intersection(others),
    SH.lessThan: lambda values, others: _out_of_order(values, others, (-1,)),
    SH.lessThanOrEquals: lambda values, others: _out_of_order(values, others, (-1, 0)),
}


def _pairs(shape: CompiledShape) -> Iterator[ShapeCheck]:
    for parameter in _OFFENDERS:
        for predicate in shape.parameters.get(parameter, ()):
            if parameter in (SH.lessThan, SH.lessThanOrEquals):
                shape.require_path(parameter)
            yield _compared_with(shape, parameter, predicate)


def _compared_with(shape: CompiledShape, parameter: Term, predicate: Term) -> FocusCheck:
    offenders, component = _OFFENDERS[parameter], component_of(parameter)

    def results(data: DataGraph, focus: Term, values: Collection[Term]) -> list[ShaclResult]:
        return [shape.result(component, focus, value) for value in offenders(values, data.values(focus, predicate))]

    return FocusCheck(results)


RULES: dict[Term, ComponentRule] = dict.fromkeys(_OFFENDERS, _pairs)
