"""Finds the shapes that mention each term."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import SH
from odrgen.rdf.query_names import terms_in_query
from odrgen.rdf.terms import Term, is_blank, is_iri, is_literal, literal_parts

_QUERIES = (SH.select, SH.ask, SH.construct)


def users_by_term(graph: Graph, prefixes: Mapping[str, str]) -> dict[Term, set[Term]]:
    """Return the named subjects that mention each IRI: directly, through their blank nodes, or in their SPARQL."""
    users: dict[Term, set[Term]] = defaultdict(set)
    for subject in filter(is_iri, graph.by_subject):
        for term in mentioned(graph, subject, prefixes):
            users[term].add(subject)
    return dict(users)


def mentioned(graph: Graph, subject: Term, prefixes: Mapping[str, str]) -> Iterator[Term]:
    """Yield the IRIs among a subject's values, in its blank nodes and in its SPARQL."""
    pending, seen = [subject], {subject}
    while pending:
        for predicate, value in graph.by_subject.get(pending.pop(), ()):
            if is_iri(value):
                yield value
            elif is_blank(value) and value not in seen:
                seen.add(value)
                pending.append(value)
            elif predicate in _QUERIES and is_literal(value):
                yield from terms_in_query(literal_parts(value).text, prefixes)
