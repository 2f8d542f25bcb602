"""The shape-based components: `sh:node`, `sh:property` and `sh:qualifiedValueShape`."""

from collections.abc import Collection, Iterator

from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.compiled_shape import CompiledShape, ComponentRule, FocusCheck, ShapeCheck, ValueCheck, remembered
from odrgen.rdf.shacl.components import logical, string_based, value_range, value_type
from odrgen.rdf.shacl.components.cardinality_components import CountRange
from odrgen.rdf.shacl.data_graph import NO_PROPERTIES, DataGraph
from odrgen.rdf.shacl.reports import ShaclResult
from odrgen.rdf.shacl.shapes_graph import short
from odrgen.rdf.terms import Term

_MET_BY_NO_VALUES = frozenset(
    {*logical.RULES, *string_based.RULES, *value_range.RULES, *value_type.RULES}
    | {SH.maxCount, SH.node, SH.property, SH.in_, SH.closed}
)


def _node(shape: CompiledShape) -> Iterator[ShapeCheck]:
    for node in shape.parameters[SH.node]:
        if SH.path in shape.shapes[node].parameters:
            raise shape.ill_formed(f"its sh:node, {short(node)}, has a sh:path, so it is no node shape")
        yield _conforming_to(shape, shape.shapes[node])


def _conforming_to(shape: CompiledShape, other: CompiledShape) -> ValueCheck:
    def explain(data: DataGraph, focus: Term, value: Term) -> list[ShaclResult]:
        return [shape.result(SH.NodeConstraintComponent, focus, value, details=other.results(data, value))]

    return ValueCheck(lambda data, value: other.conforms(data, value), explain, uses_shapes=True)


def _property(shape: CompiledShape) -> Iterator[ShapeCheck]:
    # A node has few of the properties that its shape speaks of. The shapes of the others are not even compiled.
    always: list[CompiledShape] = []
    by_predicate: dict[Term, list[CompiledShape]] = {}
    members = [shape.shapes[node] for node in shape.parameters[SH.property]]
    for member in members:
        if not member.path:
            raise member.ill_formed("it is a value of sh:property, so it needs a sh:path")
        if isinstance(member.path, str) and (member.parameters.keys() & shape.shapes.rules) <= _MET_BY_NO_VALUES:
            by_predicate.setdefault(member.path, []).append(member)
        else:
            always.append(member)

    def passes(data: DataGraph, value: Term) -> bool:
        for member in always:
            if not member.conforms(data, value):
                return False
        properties = data.properties.get(value, NO_PROPERTIES)
        fewer, more = (properties, by_predicate) if len(properties) < len(by_predicate) else (by_predicate, properties)
        for predicate in fewer:
            if predicate in more:
                for member in by_predicate[predicate]:
                    if not member.conforms(data, value):
                        return False
        return True

    def explain(data: DataGraph, _: Term, value: Term) -> list[ShaclResult]:
        return [result for member in members for result in member.results(data, value)]

    yield ValueCheck(passes, explain, uses_shapes=True)


def _qualified(shape: CompiledShape) -> Iterator[ShapeCheck]:
    if shape.parameters.keys().isdisjoint((SH.qualifiedMinCount, SH.qualifiedMaxCount)):
        return
    shape.require_path(SH.qualifiedValueShape)
    for node in shape.parameters[SH.qualifiedValueShape]:
        yield _counting(shape, shape.shapes[node])


def _counting(shape: CompiledShape, counted: CompiledShape) -> FocusCheck:
    allowed = CountRange(shape, SH.qualifiedMinCount, SH.qualifiedMaxCount)
    siblings = _sibling_shapes(shape) - {counted.node} if shape.is_set(SH.qualifiedValueShapesDisjoint) else set()
    fits_a_sibling = logical.conforms_to_any([shape.shapes[node] for node in sorted(siblings)])
    qualifies = remembered(lambda data, value: counted.conforms(data, value) and not fits_a_sibling(data, value))

    def results(data: DataGraph, focus: Term, values: Collection[Term]) -> list[ShaclResult]:
        return allowed.results(focus, len([value for value in values if qualifies(data, value)]))

    return FocusCheck(results, uses_shapes=True)


def _sibling_shapes(shape: CompiledShape) -> set[Term]:
    """Return the qualified value shapes of all the property shapes of the shapes that have this one."""
    source = shape.shapes.source
    parents = [parent for parent, member in source.pairs(SH.property) if member == shape.node]
    members = [member for parent in parents for member in source.graph.objects(parent, SH.property)]
    return {node for member in members for node in source.graph.objects(member, SH.qualifiedValueShape)}


RULES: dict[Term, ComponentRule] = {SH.node: _node, SH.property: _property, SH.qualifiedValueShape: _qualified}
