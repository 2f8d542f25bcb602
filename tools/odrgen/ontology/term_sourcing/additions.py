"""Reads the `turtle odr` blocks of records."""

from collections.abc import Collection, Iterator, Mapping

from odrgen.base.diagnostics import OdrgenError
from odrgen.ontology.inputs.declarations import Declared, TurtleDeclaration
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.ontology import Addition
from odrgen.ontology.model.ontology_terms import Links
from odrgen.ontology.term_sourcing.context import Context
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import DCT, OWL, RDF, RDFS, SH
from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.terms import Term, boolean, is_blank, is_iri


def turtle_additions(context: Context, known: Collection[Term], replaced: Mapping[Term, Links]) -> Iterator[Addition]:
    """Return what each block adds. `known` are the terms that exist without any. A retired block keeps only its own."""
    declared_so_far = set(known)
    for declared in context.in_force.of(TurtleDeclaration, retired_too=True):
        with context.problems.gathering():
            graph = _parsed(context, declared)
            typed = [
                subject for subject, _ in graph.pairs(RDF.type) if subject.startswith(f"<{context.names.namespace}")
            ]
            own = tuple(dict.fromkeys(term for term in typed if is_iri(term) and term not in known))
            if context.in_force.is_retired(declared):
                own = tuple(term for term in own if term not in declared_so_far and declared.body.graph != "shapes")
                graph = _deprecated(graph, own)
            declared_so_far.update(own)
            for term in own:
                graph.add(term, DCT.source, context.declaration(declared).citation)
                graph.describe(term, replaced.get(term, ()))
                if term in context.changes:
                    marks = [OWL.deprecated, *([SH.deactivated] if declared.body.graph == "shapes" else [])]
                    graph.describe(term, [(mark, boolean(True)) for mark in marks])
                if declared.body.graph == "classes":
                    graph.add(term, RDFS.isDefinedBy, context.names.home(declared.record.module))
            statements = frozen({subject: tuple(pairs) for subject, pairs in graph.by_subject.items()})
            yield Addition(context.declaration(declared), declared.body.graph, statements, own, declared.body.text)


def _parsed(context: Context, declared: Declared[TurtleDeclaration]) -> Graph:
    # Empty lines in front give errors the record's own line numbers.
    text = "\n" * declared.location.line + declared.body.text
    try:
        return parse_rdf(text, declared.location.path, prefixes=context.references.readable_prefixes).graph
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
