"""Decides which IRIs are the project's own terms, and which belong to the vocabularies that it imports."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from odrgen.ontology.model.adopted import AdoptedFile, Adoption, local_name
from odrgen.rdf.listed_namespaces import RDFLIB_LISTS
from odrgen.rdf.namespaces import OWL, RDF, VANN
from odrgen.rdf.terms import Term, iri_value, is_iri, is_literal, literal_parts

_OBO = "http://purl.obolibrary.org/obo/"
_DOCUMENT = re.compile(r"(?i)(?:[/#:]|\.(?:html?|md|pdf|png|svg|jpe?g|ttl|owl|rdf|xml|nt|json(?:ld)?|csv|txt))>\Z")


def namespace_part(term: Term) -> str:
    """Return an IRI up to its last `/`, `#` or `:`."""
    return term[1 : max(map(term.rfind, "/#:")) + 1]


def is_document(term: Term) -> bool:
    """Return whether an IRI is a namespace or a file, by its ending."""
    return bool(_DOCUMENT.search(term))


def own_starts(adoption: Adoption, namespace: str) -> tuple[str, ...]:
    """Return how the project's own terms start: with its namespace, or that of a hand-written file."""
    counts: dict[AdoptedFile, Counter[str]] = {file: Counter() for file in adoption.files}
    for term in adoption.terms.values():
        counts[term.file][namespace_part(term.iri)] += 1
    namespaces = {space for file in counts for space in _namespaces_of(file, counts[file], namespace)}
    headers = [file.header for file in adoption.files if file.header]
    return _starts({namespace, *namespaces - adoption.imported_namespaces}, headers)


def imported_starts(adoption: Adoption) -> tuple[str, ...]:
    """Return how the terms start that the local copies of other vocabularies list in full."""
    headers = [subject for subject, pairs in adoption.imported.items() if (RDF.type, OWL.Ontology) in pairs]
    return _starts(adoption.imported_namespaces, headers)


def _namespaces_of(file: AdoptedFile, counts: Counter[str], main: str) -> Iterator[str]:
    """Yield the namespaces of a file's terms that its header names, and that of most of them if it is at the same host.

    The terms of any other namespace are taken for restatements of someone else's.
    """
    stated = [value for p, value in file.about(file.header or "") if p == VANN.preferredNamespaceUri]
    named = {
        (literal_parts(term).text if is_literal(term) else iri_value(term)).rstrip("/#")
        for term in (*stated, *filter(None, [file.header]))
    }
    hosts = {_host(address) for address in (main, *named)}
    for namespace, count in counts.items():
        is_usual = 2 * count > counts.total() and _host(namespace) in hosts and namespace not in RDFLIB_LISTS
        if is_usual or namespace.rstrip("/#") in named:
            yield namespace


def _host(address: str) -> str:
    return address.partition("//")[2].partition("/")[0] or address.rpartition(":")[0]


def _starts(namespaces: Iterable[str], headers: Iterable[Term]) -> tuple[str, ...]:
    """Return namespaces as the starts of terms. All OBO ontologies share one, in which `go.owl` has `GO_`."""
    stems = {local_name(header).partition(".")[0] for header in headers if is_iri(header) and _OBO in header}
    shared = [f"<{_OBO}{spelling}_" for stem in stems for spelling in (stem, stem.upper())]
    return tuple(sorted(start for space in namespaces for start in (shared if space == _OBO else [f"<{space}"])))
