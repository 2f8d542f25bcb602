"""The cardinality components: `sh:minCount` and `sh:maxCount`."""

import math
from collections.abc import Collection, Iterator

from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.compiled_shape import CompiledShape, ComponentRule, FocusCheck, ShapeCheck, component_of
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.shacl.reports import ShaclResult
from odrgen.rdf.terms import Term


class CountRange:
    """The least and the most that a shape allows by a pair of parameters, of which it has one or both."""

    def __init__(self, shape: CompiledShape, lower: Term, upper: Term) -> None:
        self._shape, self._lower, self._upper = shape, lower, upper
        self.least = shape.count(lower) if lower in shape.parameters else 0
        self.most = shape.count(upper) if upper in shape.parameters else math.inf

    def results(self, focus: Term, count: int) -> list[ShaclResult]:
        breaches = ((self._lower, count < self.least), (self._upper, count > self.most))
        return [self._shape.result(component_of(parameter), focus) for parameter, is_broken in breaches if is_broken]


def _counts(shape: CompiledShape) -> Iterator[ShapeCheck]:
    shape.require_path(SH.minCount if SH.minCount in shape.parameters else SH.maxCount)
    allowed = CountRange(shape, SH.minCount, SH.maxCount)

    def results(_: DataGraph, focus: Term, values: Collection[Term]) -> list[ShaclResult]:
        return allowed.results(focus, len(values))

    yield FocusCheck(results, counts=(allowed.least, allowed.most))


RULES: dict[Term, ComponentRule] = {SH.minCount: _counts, SH.maxCount: _counts}
