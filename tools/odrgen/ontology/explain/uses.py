"""Finds the shapes that mention each term."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from odrgen.base.unicode import PinnedPattern
from odrgen.rdf.graph import Graph
from odrgen.rdf.lexical import SPARQL_IRI, sparql_without_text
from odrgen.rdf.namespaces import SH
from odrgen.rdf.terms import Term, iri, is_blank, is_iri, is_literal, literal_parts

_QUERIES = (SH.select, SH.ask, SH.construct)
_NAME_IN_QUERY = PinnedPattern(rf"({SPARQL_IRI})|(?<![\w?$])([A-Za-z][\w.-]*)?:((?:[\w.:%-]*[\w:%-])?)")
_PREFIX_IN_QUERY = PinnedPattern(r"PREFIX\s+([\w.-]*):\s*<([^<>\s]*)>", re.IGNORECASE)


def users_by_term(graph: Graph, prefixes: Mapping[str, str]) -> dict[Term, set[Term]]:
    """Return the named subjects that mention each IRI: directly, through their blank nodes, or in their SPARQL."""
    users: dict[Term, set[Term]] = defaultdict(set)
    for subject in filter(is_iri, graph.by_subject):
        for term in _mentioned(graph, subject, prefixes):
            users[term].add(subject)
    return dict(users)


def _mentioned(graph: Graph, subject: Term, prefixes: Mapping[str, str]) -> Iterator[Term]:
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


def terms_in_query(query: str, prefixes: Mapping[str, str]) -> Iterator[Term]:
    """Yield the IRIs that a query names outside its strings and comments."""
    syntax = sparql_without_text(query)
    namespaces = {**prefixes, **dict(_PREFIX_IN_QUERY.findall(syntax))}
    for full_iri, prefix, local in _NAME_IN_QUERY.findall(syntax):
        if full_iri or prefix in namespaces:
            yield full_iri or iri(namespaces[prefix] + local)
