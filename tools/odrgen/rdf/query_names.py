"""Finds the IRIs that a SPARQL query names, without parsing it."""

import re
from collections.abc import Iterator, Mapping

from odrgen.base.unicode import PinnedPattern
from odrgen.rdf.lexical import SPARQL_IRI, sparql_without_text
from odrgen.rdf.terms import Term, iri

_NAME_IN_QUERY = PinnedPattern(rf"({SPARQL_IRI})|(?<![\w?$])([A-Za-z][\w.-]*)?:((?:[\w.:%-]*[\w:%-])?)")
_PREFIX_IN_QUERY = PinnedPattern(r"PREFIX\s+([\w.-]*):\s*<([^<>\s]*)>", re.IGNORECASE)


def terms_in_query(query: str, prefixes: Mapping[str, str]) -> Iterator[Term]:
    """Yield the IRIs that a query names outside its strings and comments."""
    syntax = sparql_without_text(query)
    namespaces = {**prefixes, **dict(_PREFIX_IN_QUERY.findall(syntax))}
    for full_iri, prefix, local in _NAME_IN_QUERY.findall(syntax):
        if full_iri or prefix in namespaces:
            yield full_iri or iri(namespaces[prefix] + local)
