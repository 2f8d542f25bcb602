"""The features beyond SHACL Core. pySHACL runs rules, custom targets, functions and node expressions.

Each is handed over as a small shapes graph that holds only that feature, so the rest is still checked here.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import RDF, SH, TARGETS
from odrgen.rdf.shacl.compiled_shape import CompiledShape, ComponentRule, FocusCheck
from odrgen.rdf.shacl.components.sparql_based import CustomComponent, sparql_check
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.shacl.reports import ShaclResult, is_core
from odrgen.rdf.shacl.shape_queries import query_prefixes, refuse_unknown_functions
from odrgen.rdf.shacl.shapes_graph import ShapesGraph
from odrgen.rdf.shacl.targets import Replacements, retargeted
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
        self._checked_queries = set[tuple[Term, Term]]()
        # The SHACL vocabulary itself declares the Core components.
        self._components = [
            CustomComponent(source, node) for node in source.instances(SH.ConstraintComponent) if node not in SH
        ]
        self.needs_advanced_mode = any([self._functions, *map(source.pairs, (SH.rule, SH.target, SH.expression))])
        """Whether pySHACL needs its advanced mode for these shapes."""

    def component_rules(self) -> dict[Term, ComponentRule]:
        """Return the rules for `sh:sparql`, `sh:expression` and the parameters of custom components."""
        parameters = (parameter for component in self._components for parameter in component.parameters)
        return dict.fromkeys([SH.sparql, SH.expression, *parameters], self._checks)

    def with_inferences(self, data: Graph, replaced: Replacements | None = None) -> Graph:
        """Return the data with all that the rules infer."""
        if not self._source.subjects(SH.rule):
            return data
        if replaced and any(target in self._rule_shapes for target in replaced):
            return self._for_pyshacl(retargeted(self._rule_shapes, replaced)).with_inferences(data)
        return self._rules.with_inferences(data)

    def focus_nodes(self, data: DataGraph, shape: Term) -> list[Term]:
        """Return the nodes that a shape's custom targets select."""
        targets = [(SH.target, target) for target in self._source.graph.objects(shape, SH.target)]
        # No node is in the empty list, so each focus node has a result.
        results = self._results(data, shape, [*targets, (RDF.type, SH.NodeShape), (SH.in_, RDF.nil)])
        return [result.focus for result in results if result.focus]

    def _checks(self, shape: CompiledShape) -> Iterator[FocusCheck]:
        for constraint in shape.parameters.get(SH.sparql, ()):
            if self._may_call_a_function(constraint):
                yield self._handed_over(shape, [(SH.sparql, constraint)])
            elif not shape.shapes[constraint].is_set(SH.deactivated):
                yield sparql_check(shape, constraint)
        for expression in shape.parameters.get(SH.expression, ()):
            yield self._handed_over(shape, [(SH.expression, expression)])
        for component in self._components:
            for arguments in component.arguments(shape):
                if (validator := component.validator(shape)) and self._may_call_a_function(validator):
                    yield self._handed_over(shape, arguments.items(), component.node)
                elif validator:
                    yield component.check(shape, validator, arguments)

    def _handed_over(self, shape: CompiledShape, constraint: _Statements, *component: Term) -> FocusCheck:
        """Return a check that pySHACL makes of one constraint, which may be of a custom component."""
        statements = (
            *constraint,
            *(pair for pair in self._source.graph.by_subject[shape.node] if pair[0] in _REPORTING),
        )

        def results(data: DataGraph, focus: Term, _: Collection[Term]) -> list[ShaclResult]:
            known = data.answers[results]
            if focus not in known:
                every_result = self._results(data, shape.node, [*statements, (SH.targetNode, focus)], *component)
                # A custom component may share a parameter with one of Core, which has its own check.
                known[focus] = [result for result in every_result if not is_core(result.component)]
            return list(known[focus])

        return FocusCheck(results)

    def _may_call_a_function(self, owner: Term) -> bool:
        """Return whether the query of a constraint or a validator holds the last word of some function's IRI."""
        queries = " ".join(term_text(o) for p in (SH.select, SH.ask) for o in self._source.graph.objects(owner, p))
        return any(re.split(r"\W", term_text(function))[-1] in queries for function in self._functions)

    def _results(self, data: DataGraph, shape: Term, statements: _Statements, *components: Term) -> list[ShaclResult]:
        """Return the results of a shape that has only these statements."""
        pairs = dict.fromkeys(statements)
        graph = self._definitions([*components, *(value for predicate, value in pairs if predicate != SH.targetNode)])
        for node, node_pairs in graph.by_subject.items():
            graph.by_subject[node] = {pair: None for pair in node_pairs if pair[0] not in (*TARGETS, SH.rule)}
        graph.by_subject[shape] = pairs
        return [result for result in self._for_pyshacl(graph).results(data.in_rdflib) if result.shape == shape]

    @cached_property
    def _rule_shapes(self) -> Graph:
        components = (component.node for component in self._components)
        return self._definitions([*self._source.subjects(SH.rule), *components])

    @cached_property
    def _rules(self) -> "PyshaclShapes":
        return self._for_pyshacl(self._rule_shapes)

    def _definitions(self, nodes: Iterable[Term]) -> Graph:
        """Return what the shapes graph says of some nodes, with the definitions that they may use."""
        holders = self._source.subjects(SH.declare)
        return self._source.part_from([*nodes, *self._functions, *holders])

    def _for_pyshacl(self, graph: Graph) -> "PyshaclShapes":
        """Return a part of the shapes for pySHACL, once its queries are known to call no unknown function."""
        from odrgen.rdf.shacl.pyshacl_calls import PyshaclShapes

        for owner, query in (pair for form in (SH.select, SH.ask, SH.construct) for pair in self._source.pairs(form)):
            if owner in graph.by_subject and (owner, query) not in self._checked_queries:
                self._refuse_unknown_functions(owner, term_text(query))
                self._checked_queries.add((owner, query))
        return PyshaclShapes(graph)

    def _refuse_unknown_functions(self, owner: Term, query: str) -> None:
        from rdflib.plugins.sparql import prepareQuery

        from odrgen.rdf.rdflib_bridge import lexical_forms_kept

        prefixes = query_prefixes(self._source, owner, query)
        try:
            with lexical_forms_kept():
                algebra = prepareQuery(query, initNs=prefixes).algebra
        except Exception:
            return  # pySHACL reports a query that cannot be parsed, if it comes to run it.
        refuse_unknown_functions(self._source, owner, algebra, self._functions)
