"""A shape as Python functions, which are made when the shape is first used.

Functions that test a node by another shape use loops, never `all` or `any`: a call through C code uses the C stack,
which deep data would overflow.
"""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.graph import Value
from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.data_graph import NO_PROPERTIES, DataGraph, properties_of
from odrgen.rdf.shacl.property_paths import walk
from odrgen.rdf.shacl.reports import PATH_DEPTH_LIMIT, ShaclResult, in_order, read_path
from odrgen.rdf.shacl.shapes_graph import DEPTH_LIMIT, ShapesGraph, short, too_deep
from odrgen.rdf.terms import Term, boolean, literal_parts

NodeTest: TypeAlias = Callable[[DataGraph, Term], object]
"""Gives a true value if a node passes."""

_TRUE = boolean(True)
_UNFINISHED: Any = object()


class ValueCheck(NamedTuple):
    """A constraint that judges each value node by itself."""

    passes: NodeTest
    explain: Callable[[DataGraph, Term, Term], Iterable[ShaclResult]]
    """Gives the results for a focus node and a value node that does not pass."""
    uses_shapes: bool = False


class FocusCheck(NamedTuple):
    """A constraint that judges a focus node and all its value nodes together."""

    results: Callable[[DataGraph, Term, Collection[Term]], Sequence[ShaclResult]]
    uses_shapes: bool = False
    counts: tuple[float, float] | None = None
    """The least and the most value nodes, if that is all that it demands. Conformance then needs no call."""


ShapeCheck: TypeAlias = ValueCheck | FocusCheck
ComponentRule: TypeAlias = Callable[["CompiledShape"], Iterable[ShapeCheck]]
"""Gives the checks of one constraint component, for a shape that has the component's parameter."""


class CompiledShapes(dict[Term, "CompiledShape"]):
    """The shapes of a shapes graph, by their nodes. Each of `tables` maps parameters to their components' rules."""

    def __init__(
        self, source: ShapesGraph, tables: Iterable[dict[Term, ComponentRule]], targeted: Collection[Term]
    ) -> None:
        self.source, self.targeted = source, targeted
        self.rules: dict[Term, list[ComponentRule]] = {}
        for table in tables:
            for parameter, rule in table.items():
                self.rules.setdefault(parameter, []).append(rule)

    def __missing__(self, node: Term) -> "CompiledShape":
        return self.setdefault(node, CompiledShape(self, node))


class CompiledShape:
    """One shape. `conforms` stops at the first failure, and `results` explains only what fails."""

    def __init__(self, shapes: CompiledShapes, node: Term) -> None:
        self.shapes, self.node = shapes, node
        self.parameters = properties_of(shapes.source.graph, node)
        self.conforms: NodeTest = self._compile_and_test

    def results(self, data: DataGraph, focus: Term) -> tuple[ShaclResult, ...]:
        """Return the results of validating a focus node, sorted."""
        known = data.answers[self, "results"]
        if focus in known:
            results: tuple[ShaclResult, ...] = known[focus]
        elif self.conforms(data, focus):
            return ()
        else:
            known[focus] = _UNFINISHED
            results = known[focus] = self._explain(data, focus)
        if results is _UNFINISHED:
            raise too_deep(focus)
        return results

    def result(self, component: Term, focus: Term, value: Term | None = None, **changes: Any) -> ShaclResult:
        """Return a result of this shape. `changes` sets other fields."""
        result = ShaclResult(focus, self.path, self._severity, component, value, self.node, self.messages)
        return replace(result, **changes) if changes else result

    def each_value(self, parameter: Term, passes: NodeTest, uses_shapes: bool = False) -> ValueCheck:
        """Return the check of a Core parameter that has one plain result for each value node that fails."""
        component = component_of(parameter)
        return ValueCheck(passes, lambda _, focus, value: [self.result(component, focus, value)], uses_shapes)

    def single(self, parameter: Term) -> Term | None:
        """Return the value of a parameter that may have only one."""
        values = self.parameters.get(parameter, ())
        if len(values) > 1:
            raise self.ill_formed(f"it has more than one {short(parameter)}")
        return values[0] if values else None

    def count(self, parameter: Term) -> float:
        """Return the value of an integer parameter, as a float, which any number of digits can be read as."""
        return float(literal_parts(self.single(parameter) or "").text)

    def is_set(self, parameter: Term) -> bool:
        return self.single(parameter) == _TRUE

    def members(self, head: Term | None) -> list[Term]:
        return self.shapes.source.graph.members(head) if head else []

    def require_path(self, parameter: Term) -> None:
        """Check that this is a property shape, as a parameter that it has demands."""
        if not self.path:
            raise self.ill_formed(f"it has {short(parameter)}, so it needs a sh:path")

    def ill_formed(self, problem: str) -> OdrgenError:
        return self.shapes.source.ill_formed(self.node, problem)

    @cached_property
    def path(self) -> Value | None:
        node = self.single(SH.path)
        return node and read_path(self.shapes.source.graph, node)

    @cached_property
    def messages(self) -> tuple[Term, ...]:
        return tuple(sorted(self.parameters.get(SH.message, ())))

    @cached_property
    def _severity(self) -> Term:
        return self.single(SH.severity) or SH.Violation

    def _explain(self, data: DataGraph, focus: Term) -> tuple[ShaclResult, ...]:
        data.depth += 1
        if data.depth > DEPTH_LIMIT:
            raise too_deep()
        values = self._value_nodes(data, focus)
        results: list[ShaclResult] = []
        for check in self._checks:
            if isinstance(check, FocusCheck):
                results += check.results(data, focus, values)
                continue
            for value in values:
                if not check.passes(data, value):
                    results += check.explain(data, focus, value)
        data.depth -= 1
        return in_order(results)

    def _compile_and_test(self, data: DataGraph, focus: Term) -> object:
        in_force = () if self.is_set(SH.deactivated) else sorted(self.parameters)
        rules = {rule: None for parameter in in_force for rule in self.shapes.rules.get(parameter, ())}
        checks = [check for rule in rules for check in rule(self)]
        # Checks that need no other shape come first, because they are quick and cannot recur.
        self._checks = sorted(checks, key=lambda check: check.uses_shapes)
        self._value_nodes = self._value_finder()
        test = self._conformance_test()
        # A shape with one way in is tested no more often than the shape before it, and no cycle starts at it.
        ways_in = self.shapes.source.references[self.node] + (self.node in self.shapes.targeted)
        self.conforms = remembered(test) if ways_in > 1 and any(check.uses_shapes for check in checks) else test
        return self.conforms(data, focus)

    def _value_finder(self) -> Callable[[DataGraph, Term], Collection[Term]]:
        if not self.path:
            return lambda _, focus: (focus,)
        try:
            follow = walk(self.path)
        except ValueError:
            raise self.ill_formed(f"its sh:path nests deeper than the limit of {PATH_DEPTH_LIMIT}") from None
        return lambda data, focus: follow(data, (focus,))

    def _conformance_test(self) -> NodeTest:
        value_checks = [check for check in self._checks if isinstance(check, ValueCheck)]
        focus_checks = [check for check in self._checks if isinstance(check, FocusCheck)]
        value_tests = [check.passes for check in value_checks]
        if not self.path and not focus_checks:
            return _all_of(value_tests)
        if self.path and any(check.uses_shapes for check in value_checks):
            # Many focus nodes may have the same value.
            value_tests = [remembered(*value_tests)]
        least, most = next((check.counts for check in focus_checks if check.counts), (0, math.inf))
        focus_results = tuple(check.results for check in focus_checks if not check.counts)
        predicate = self.path if isinstance(self.path, str) else None
        return _ConformanceTest(predicate, self._value_nodes, least, most, tuple(value_tests), focus_results).passes


@dataclass(slots=True)
class _ConformanceTest:
    """All that a shape demands of a focus node, in the order that is quickest to test."""

    predicate: Term | None
    """The shape's path, if that is one predicate."""
    value_nodes: Callable[[DataGraph, Term], Collection[Term]]
    least: float
    most: float
    value_tests: tuple[NodeTest, ...]
    focus_results: tuple[Callable[[DataGraph, Term, Collection[Term]], Sequence[ShaclResult]], ...]

    def passes(self, data: DataGraph, focus: Term) -> bool:
        values: Collection[Term]
        if self.predicate:
            values = data.properties.get(focus, NO_PROPERTIES).get(self.predicate, ())
        else:
            values = self.value_nodes(data, focus)
        if not self.least <= len(values) <= self.most:
            return False
        for test in self.value_tests:
            for value in values:
                if not test(data, value):
                    return False
        for results in self.focus_results:  # noqa: SIM110
            if results(data, focus, values):
                return False
        return True


def component_of(parameter: Term) -> Term:
    """Return the Core constraint component that is named after a parameter."""
    name = parameter[len(SH.iri) + 1 : -1]
    return SH[f"{name[0].upper()}{name[1:]}ConstraintComponent"]


def _all_of(tests: Sequence[NodeTest]) -> NodeTest:
    def passes(data: DataGraph, node: Term) -> bool:
        for test in tests:  # noqa: SIM110
            if not test(data, node):
                return False
        return True

    return tests[0] if len(tests) == 1 else passes


def remembered(*tests: NodeTest) -> NodeTest:
    """Return a test that runs all of these once for each node, and raises OdrgenError if an answer needs itself."""
    question = object()

    def passes(data: DataGraph, node: Term) -> object:
        answers = data.answers[question]
        answer = answers.get(node)
        if answer is None:
            answers[node] = _UNFINISHED
            answer = True
            for test in tests:
                if not test(data, node):
                    answer = False
                    break
            answers[node] = answer
        elif answer is _UNFINISHED:
            raise too_deep(node)
        return answer

    return passes
