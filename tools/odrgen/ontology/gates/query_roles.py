"""Checks each SPARQL query in the shapes against what SHACL demands of a query in its role."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from odrgen.base.codes.rdf_codes import SparqlCode
from odrgen.base.diagnostics import Diagnostic, Severity
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.rdf.graph import Triple
from odrgen.rdf.lexical import NAME_CHARACTER
from odrgen.rdf.namespaces import RDF, SH
from odrgen.rdf.terms import Term, is_iri, literal_parts

_VALIDATOR_LINKS = (SH["validator"], SH["nodeValidator"], SH["propertyValidator"])
_VALIDATOR_TYPES = {SH["SPARQLAskValidator"], SH["SPARQLSelectValidator"]}
_LOCAL_NAME = re.compile(rf"(?![0-9]){NAME_CHARACTER}+(?=>\Z)")
# A further variable is only a warning, because an engine can still find `$this`, or take the first.
_KINDS: dict[str, tuple[SparqlCode, Severity]] = {
    "SELECT": (SparqlCode.NO_THIS, "error"),
    "one variable": (SparqlCode.ONE_VARIABLE, "warning"),
}


class _QueryDemands(NamedTuple):
    pre_bound: set[str]
    returns_this: bool = False
    returns_one: bool = False


class QueryRoles:
    """Tells from the shapes whether a query is a constraint, a validator, a rule, a target or a function."""

    def __init__(self, emitted: EmittedGraphs) -> None:
        self._emitted = emitted

    def findings(self, triple: Triple, subject: str) -> Iterator[Diagnostic]:
        """Yield the faults of the valid query that a statement gives. `subject` names it for a baseline."""
        # Imported here, so that shapes with no query do not wait for rdflib.
        from odrgen.rdf.sparql.pre_binding import OPTIONAL_VARIABLES, query_faults

        emitted, (node, form, query) = self._emitted, triple
        pre_bound, returns_this, returns_one = self._demands(node, form)
        if "this" in pre_bound:
            pre_bound |= OPTIONAL_VARIABLES
        if not (pre_bound or returns_this or returns_one):
            return
        opening = f"in {emitted.spelt(emitted.owner(node))}, the query"
        try:
            faults = query_faults(
                literal_parts(query).text, pre_bound, returns_this=returns_this, returns_one=returns_one
            )
        except ValueError as error:
            message = f"{opening} cannot be checked against SHACL's rules for queries: {error}"
            remedy = "Write it in plain SPARQL 1.1, or split it into simpler queries."
            yield Diagnostic(SparqlCode.SYNTAX, message, emitted.locate(triple), remedy, "warning", subject)
            return
        for construct, message, remedy in faults:
            code, severity = _KINDS.get(construct, (SparqlCode.PRE_BINDING, "error"))
            location = emitted.locate(triple)
            yield Diagnostic(code, f"{opening} {message}", location, remedy, severity, f"{subject} {construct}")

    def _demands(self, node: Term, form: Term) -> _QueryDemands:
        """Return the variables that are pre-bound in a node's query, and what it must return."""
        types = set(self._emitted.with_imports.objects(node, RDF.type))
        components = [component for link in _VALIDATOR_LINKS for component in self._holders.get((link, node), ())]
        is_select = form == SH.select
        if components or types & _VALIDATOR_TYPES:
            pre_bound = {"this", *(["value"] if form == SH.ask else []), *self._parameters(components)}
            return _QueryDemands(pre_bound, is_select)
        if (SH.sparql, node) in self._holders or SH["SPARQLConstraint"] in types:
            return _QueryDemands({"this"}, is_select)
        if (SH.rule, node) in self._holders or SH.SPARQLRule in types:
            return _QueryDemands({"this"})
        if (SH.target, node) in self._holders or types & {SH["SPARQLTarget"], SH["SPARQLTargetType"]}:
            # A target's ASK tests one node, which is pre-bound.
            pre_bound = self._parameters([node]) | ({"this"} if form == SH.ask else set())
            return _QueryDemands(pre_bound, is_select, is_select and SH["SPARQLTargetType"] not in types)
        if SH["SPARQLFunction"] in types:
            return _QueryDemands(self._parameters([node]), returns_one=is_select)
        return _QueryDemands(set())

    def _parameters(self, holders: list[Term]) -> set[str]:
        """Return the names of the parameters that these nodes declare: the local names of their paths."""
        graph = self._emitted.with_imports
        parameters = (parameter for holder in holders for parameter in graph.objects(holder, SH.parameter))
        paths = (path for parameter in parameters for path in graph.objects(parameter, SH.path))
        return {name[0] for path in paths if is_iri(path) and (name := _LOCAL_NAME.search(path))}

    @cached_property
    def _holders(self) -> dict[tuple[Term, Term], list[Term]]:
        """The subjects that refer to a query's node, by the property and the node."""
        holders = defaultdict(list)
        for holder, link, node in self._emitted.known(SH.sparql, SH.rule, SH.target, *_VALIDATOR_LINKS):
            holders[link, node].append(holder)
        return dict(holders)
