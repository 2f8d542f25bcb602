"""Triples that records add to a graph directly: declared shapes, advice, and `turtle odr` blocks."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from odrgen.base.diagnostics import OdrgenError
from odrgen.ontology.inputs.declarations import Declared, TurtleDeclaration
from odrgen.ontology.inputs.declarations.other_tables import TurtleGraph
from odrgen.ontology.term_sourcing.context import Context
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import DCT, OWL, RDF, RDFS
from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.terms import Term, boolean, is_blank, is_iri


@dataclass(frozen=True, slots=True, eq=False)
class Addition:
    declared: Declared[Any]
    part: TurtleGraph
    graph: Graph
    terms: tuple[Term, ...] = ()
    """The terms that it brings into being."""
    prefixes: Mapping[str, str] = field(default_factory=dict)
    """Those that its SPARQL needs."""


def turtle_additions(context: Context, known: Collection[Term]) -> Iterator[Addition]:
    """`known` are the terms that exist without any block. Of a retired block, only its own terms stay."""
    declared_so_far = set(known)
    for declared in context.governance.of(TurtleDeclaration, retired_too=True):
        with context.problems.gathering():
            graph = _parsed(context, declared)
            typed = [
                subject for subject, _ in graph.pairs(RDF.type) if subject.startswith(f"<{context.names.namespace}")
            ]
            own = tuple(dict.fromkeys(term for term in typed if is_iri(term) and term not in known))
            if context.governance.is_retired(declared):
                own = tuple(term for term in own if term not in declared_so_far and declared.body.graph != "shapes")
                graph = _deprecated(graph, own)
            declared_so_far.update(own)
            for term in own:
                graph.add(term, DCT.source, context.citations.of(declared))
                if declared.body.graph == "classes":
                    graph.add(term, RDFS.isDefinedBy, context.names.home(declared.record.module))
            yield Addition(declared, declared.body.graph, graph, own)


def _parsed(context: Context, declared: Declared[TurtleDeclaration]) -> Graph:
    # Empty lines in front give errors the record's own line numbers.
    text = "\n" * declared.location.line + declared.body.text
    try:
        return parse_rdf(text, declared.location.path, prefixes=context.prefixes).graph
    except OdrgenError as error:
        raise error.located_at(declared.location) from None


def _deprecated(graph: Graph, terms: tuple[Term, ...]) -> Graph:
    kept, pending = Graph(), list(terms)
    for subject in pending:
        if subject not in kept.by_subject:
            pairs = graph.by_subject.get(subject, {})
            kept.describe(subject, pairs)
            pending += [value for _, value in pairs if is_blank(value)]
    for term in terms:
        kept.add(term, OWL.deprecated, boolean(True))
    return kept
