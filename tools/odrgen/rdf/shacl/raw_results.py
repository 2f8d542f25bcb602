"""Converting pySHACL's raw result triples to `ShaclResult` values."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeAlias

from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import SH
from odrgen.rdf.rdflib_bridge import from_rdflib_term
from odrgen.rdf.shacl.reports import ShaclResult, in_order, read_path
from odrgen.rdf.terms import Term

RawResult: TypeAlias = tuple[str, Any, list[tuple[Any, Any, Any]]]
"""A description, the result's node, and the triples of it and its details."""

_RESULT_FIELDS = (
    SH.focusNode,
    SH.resultPath,
    SH.resultSeverity,
    SH.sourceConstraintComponent,
    SH.value,
    SH.sourceShape,
)
_ALTERNATIVES = {SH.OrConstraintComponent: SH.or_, SH.XoneConstraintComponent: SH.xone}


class ResultReader:
    """Reads raw results. Given `judge`, which validates one value by one shape, it also explains alternatives."""

    def __init__(self, shapes: Graph, judge: Callable[[Term, Term], list[RawResult]] | None) -> None:
        self._shapes, self._judge = shapes, judge
        self._judged: dict[tuple[Term, Term], tuple[ShaclResult, ...]] = {}

    def read(self, raw: Iterable[RawResult]) -> tuple[ShaclResult, ...]:
        results = []
        for _, node, triples in raw:
            report: dict[Term, dict[Term, list[Term]]] = defaultdict(lambda: defaultdict(list))
            for subject, predicate, value in triples:
                # A term may come paired with the graph that it is from.
                term = from_rdflib_term(value[1] if isinstance(value, tuple) else value)
                report[from_rdflib_term(subject)][from_rdflib_term(predicate)].append(term)
            results += self._results(report, from_rdflib_term(node))
        return in_order(results)

    def _results(self, report: dict[Term, dict[Term, list[Term]]], node: Term) -> list[ShaclResult]:
        values = report[node]
        focus, path, severity, component, value, shape = (
            next(iter(values[predicate]), None) for predicate in _RESULT_FIELDS
        )
        # The engine's own wording for core constraints varies with the hash seed.
        is_core = (component or "") in SH and not values[SH.sourceConstraint]
        messages = self._shapes.objects(shape or "", SH.message) if is_core else values[SH.resultMessage]
        details = in_order(result for detail in values[SH.detail] for result in self._results(report, detail))
        path_value = path and read_path(self._shapes, path)
        result = ShaclResult(
            focus, path_value, severity, component, value, shape, tuple(sorted(set(messages))), details
        )
        return (self._judge and self._with_branches(result)) or [result]

    def _with_branches(self, result: ShaclResult) -> list[ShaclResult]:
        """Return the result once for each list of alternatives that failed, with the results of its branches.

        A shape may hold several such lists, and pySHACL does not say which one failed.
        """
        predicate, explained = _ALTERNATIVES.get(result.component or ""), []
        for head in self._shapes.objects(result.shape or "", predicate) if predicate else ():
            branches = tuple(
                (shape, self._branch_results(shape, result.value or "")) for shape in self._shapes.members(head)
            )
            fitting = sum(not results for _, results in branches)
            if fitting == 0 or (fitting > 1 and predicate == SH.xone):
                explained.append(replace(result, branches=branches))
        return explained

    def _branch_results(self, shape: Term, value: Term) -> tuple[ShaclResult, ...]:
        if (shape, value) not in self._judged and self._judge:
            self._judged[shape, value] = self.read(self._judge(shape, value))
        return self._judged[shape, value]
