"""The logical components: `sh:not`, `sh:and`, `sh:or` and `sh:xone`."""

from collections.abc import Callable, Iterator, Sequence

from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.compiled_shape import CompiledShape, ComponentRule, NodeTest, ShapeCheck, ValueCheck, component_of
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.shacl.reports import ShaclResult
from odrgen.rdf.terms import Term


def _negation(negated: CompiledShape) -> NodeTest:
    return lambda data, value: not negated.conforms(data, value)


def _conforms_to_all(members: Sequence[CompiledShape]) -> NodeTest:
    def passes(data: DataGraph, value: Term) -> bool:
        for member in members:  # noqa: SIM110
            if not member.conforms(data, value):
                return False
        return True

    return passes


def conforms_to_any(members: Sequence[CompiledShape]) -> NodeTest:
    def passes(data: DataGraph, value: Term) -> bool:
        for member in members:  # noqa: SIM110
            if member.conforms(data, value):
                return True
        return False

    return passes


def _conforms_to_one(members: Sequence[CompiledShape]) -> NodeTest:
    def passes(data: DataGraph, value: Term) -> bool:
        fits_one = False
        for member in members:
            if member.conforms(data, value):
                if fits_one:
                    return False
                fits_one = True
        return fits_one

    return passes


def _lists(shape: CompiledShape, parameter: Term) -> list[list[CompiledShape]]:
    return [[shape.shapes[node] for node in shape.members(head)] for head in shape.parameters[parameter]]


def _not(shape: CompiledShape) -> Iterator[ShapeCheck]:
    for node in shape.parameters[SH.not_]:
        yield shape.each_value(SH.not_, _negation(shape.shapes[node]), uses_shapes=True)


def _and(shape: CompiledShape) -> Iterator[ShapeCheck]:
    for members in _lists(shape, SH.and_):
        yield shape.each_value(SH.and_, _conforms_to_all(members), uses_shapes=True)


def _alternatives(parameter: Term, test_of: Callable[[Sequence[CompiledShape]], NodeTest]) -> ComponentRule:
    def check(shape: CompiledShape, members: list[CompiledShape]) -> ValueCheck:
        def explain(data: DataGraph, focus: Term, value: Term) -> list[ShaclResult]:
            branches = [(member.node, member.results(data, value)) for member in members if data.with_branches]
            return [shape.result(component_of(parameter), focus, value, branches=tuple(branches))]

        return ValueCheck(test_of(members), explain, uses_shapes=True)

    return lambda shape: [check(shape, members) for members in _lists(shape, parameter)]


RULES: dict[Term, ComponentRule] = {
    SH.not_: _not,
    SH.and_: _and,
    SH.or_: _alternatives(SH.or_, conforms_to_any),
    SH.xone: _alternatives(SH.xone, _conforms_to_one),
}
