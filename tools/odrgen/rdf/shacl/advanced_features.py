"""What pySHACL runs for the checker: rules, custom targets, functions, node expressions and custom components.

Each is handed over as a small shapes graph that holds only that feature, so the rest is still checked here.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import RDF, SH, TARGETS
from odrgen.rdf.shacl.compiled_shape import CompiledShape, ComponentRule, FocusCheck
from odrgen.rdf.shacl.components.sparql_based import sparql_checks
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.shacl.reports import ShaclResult, is_core
from odrgen.rdf.shacl.shapes_graph import ShapesGraph
from odrgen.rdf.terms import Term, term_text

if TYPE_CHECKING:
    from odrgen.rdf.shacl.pyshacl_calls import PyshaclShapes

_Statements = Iterable[tuple[Term, Term]]

_REPORTING = frozenset({SH.path, SH.severity, SH.message})


class AdvancedFeatures:
    """The parts of a shapes graph that are beyond SHACL Core."""

    def __init__(self, source: ShapesGraph) -> None:
        self._source = source
        self._functions = {*source.instances(SH.SPARQLFunction), *source.subjects(SH.returnType)}
        # The SHACL vocabulary itself declares the Core components.
        self._components = [node for node in source.instances(SH.ConstraintComponent) if node not in SH]
        graph = source.graph
        declarations = [node for component in self._components for node in graph.objects(component, SH.parameter)]
        self._parameters = {SH.expression, *(path for node in declarations for path in graph.objects(node, SH.path))}
        self.needs_advanced_mode = any([self._functions, *map(source.pairs, (SH.rule, SH.target, SH.expression))])
        """Whether pySHACL needs its advanced mode for these shapes."""

    def component_rules(self) -> dict[Term, ComponentRule]:
        """Return the rules for `sh:sparql`, `sh:expression` and the parameters of custom components."""
        return dict.fromkeys([SH.sparql, *self._parameters], self._checks)

    def with_inferences(self, data: Graph) -> Graph:
        """Return the data with all that the rules infer."""
        return self._rules.with_inferences(data) if self._source.pairs(SH.rule) else data

    def focus_nodes(self, data: DataGraph, shape: Term) -> list[Term]:
        """Return the nodes that a shape's custom targets select."""
        targets = [(SH.target, target) for target in self._source.graph.objects(shape, SH.target)]
        # No node is in the empty list, so each focus node has a result.
        results = self._results(data, shape, [*targets, (RDF.type, SH.NodeShape), (SH.in_, RDF.nil)])
        return [result.focus for result in results if result.focus]

    def _checks(self, shape: CompiledShape) -> Iterator[FocusCheck]:
        constraints = shape.parameters.get(SH.sparql, [])
        calling = [node for node in constraints if self._may_call_a_function(node)]
        yield from sparql_checks(shape, [node for node in constraints if node not in calling])
        pairs = self._source.graph.by_subject[shape.node]
        handed_over = [(p, o) for p, o in pairs if p in self._parameters or (p == SH.sparql and o in calling)]
        if handed_over:
            yield self._handed_over(shape, [*handed_over, *((p, o) for p, o in pairs if p in _REPORTING)])

    def _handed_over(self, shape: CompiledShape, statements: _Statements) -> FocusCheck:
        def results(data: DataGraph, focus: Term, _: Collection[Term]) -> list[ShaclResult]:
            known = data.answers[self, shape]
            if focus not in known:
                every_result = self._results(data, shape.node, [*statements, (SH.targetNode, focus)])
                # A custom component may share a parameter with one of Core, which has its own check.
                known[focus] = [result for result in every_result if not is_core(result.component)]
            return list(known[focus])

        return FocusCheck(results)

    def _may_call_a_function(self, constraint: Term) -> bool:
        """Return whether a constraint's query holds the last word of some function's IRI."""
        queries = " ".join(map(term_text, self._source.graph.objects(constraint, SH.select)))
        return any(re.split(r"\W", term_text(function))[-1] in queries for function in self._functions)

    def _results(self, data: DataGraph, shape: Term, statements: _Statements) -> list[ShaclResult]:
        """Return the results of a shape that has only these statements."""
        pairs = dict.fromkeys(statements)
        graph = self._definitions([value for predicate, value in pairs if predicate != SH.targetNode])
        for node, node_pairs in graph.by_subject.items():
            graph.by_subject[node] = {pair: None for pair in node_pairs if pair[0] not in (*TARGETS, SH.rule)}
        graph.by_subject[shape] = pairs
        return [result for result in _for_pyshacl(graph).results(data.in_rdflib) if result.shape == shape]

    @cached_property
    def _rules(self) -> "PyshaclShapes":
        return _for_pyshacl(self._definitions(self._source.subjects(SH.rule)))

    def _definitions(self, nodes: Iterable[Term]) -> Graph:
        """Return what the shapes graph says of some nodes, with the definitions that they may use."""
        holders = self._source.subjects(SH.declare)
        return self._source.part_from([*nodes, *self._functions, *self._components, *holders])


def _for_pyshacl(graph: Graph) -> "PyshaclShapes":
    from odrgen.rdf.shacl.pyshacl_calls import PyshaclShapes

    return PyshaclShapes(graph)
