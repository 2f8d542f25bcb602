"""The value range components: `sh:minExclusive`, `sh:minInclusive`, `sh:maxExclusive` and `sh:maxInclusive`."""

from collections.abc import Iterator

from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.compiled_shape import CompiledShape, ComponentRule, NodeTest, ShapeCheck
from odrgen.rdf.shacl.xsd_values import compare, ordered_value
from odrgen.rdf.terms import Term

_ALLOWED_SIGNS = {SH.minExclusive: (1,), SH.minInclusive: (0, 1), SH.maxExclusive: (-1,), SH.maxInclusive: (-1, 0)}


def _bounds(shape: CompiledShape) -> Iterator[ShapeCheck]:
    for parameter, signs in _ALLOWED_SIGNS.items():
        for bound in shape.parameters.get(parameter, ()):
            yield shape.each_value(parameter, _is_within(bound, signs))


def _is_within(bound: Term, signs: tuple[int, ...]) -> NodeTest:
    limit = ordered_value(bound)
    return lambda _, value: compare(ordered_value(value), limit) in signs


RULES: dict[Term, ComponentRule] = dict.fromkeys(_ALLOWED_SIGNS, _bounds)
