"""The terms that well-known vocabularies define, from rdflib's lists of them."""

import re
from collections.abc import Collection

from odrgen.rdf.namespaces import DCT, OWL, PROV, RDF, RDFS, SCHEMA, SH, SKOS, VANN, WELL_KNOWN_PREFIXES, XSD
from odrgen.rdf.terms import Term

# The name in `rdflib.namespace` of each namespace's list.
_LISTS = {
    RDF.iri: "RDF",
    RDFS.iri: "RDFS",
    XSD.iri: "XSD",
    OWL.iri: "OWL",
    SH.iri: "SH",
    SKOS.iri: "SKOS",
    DCT.iri: "DCTERMS",
    PROV.iri: "PROV",
    VANN.iri: "VANN",
    SCHEMA.iri: "SDO",
    WELL_KNOWN_PREFIXES["odrl"]: "ODRL2",
    **{WELL_KNOWN_PREFIXES[name]: name.upper() for name in ("dc", "dcat", "foaf", "geo", "org", "sosa", "time")},
    "http://schema.org/": "SDO",
    "http://purl.org/dc/dcam/": "DCAM",
    "http://purl.org/dc/dcmitype/": "DCMITYPE",
    "http://purl.org/linked-data/cube#": "QB",
    "http://rdfs.org/ns/void#": "VOID",
    "http://usefulinc.com/ns/doap#": "DOAP",
    "http://www.w3.org/ns/csvw#": "CSVW",
    "http://www.w3.org/ns/dx/prof/": "PROF",
    "http://www.w3.org/ns/ssn/": "SSN",
}
# Terms that the lists leave out: those of DCAT 3, some datatypes, and names that Python cannot spell.
_UNLISTED = {
    "DCAT": """DatasetSeries first hasCurrentVersion hasVersion inCatalog inSeries isDistributionOf isVersionOf last
        next nextVersion prev previousVersion resource seriesMember version""",
    "SDO": "3DModel False True yield",
    "SH": "and class in not or",
    "XSD": "anyAtomicType anySimpleType anyType",
}
# Anything else in a namespace, such as `docs/about.html` or nothing at all, is a document.
_TERM_IRI = re.compile(r"<(.*[/#])([\w-]+)>")


def is_listed(namespace: str) -> bool:
    """Return whether rdflib lists the terms of a namespace."""
    return namespace in _LISTS


def split_term(term: Term) -> tuple[str, str] | None:
    """Return the namespace and local name of a term, if it is in a vocabulary whose terms are known."""
    parts = _TERM_IRI.fullmatch(term)
    return (parts[1], parts[2]) if parts and parts[1] in _LISTS else None


def known_names(namespace: str, asked: Collection[str] = ()) -> set[str]:
    """Return the local names of a vocabulary's terms.

    Some terms can be recognised but not listed, such as `rdf:_2`. Those among `asked` are included.
    """
    import rdflib.namespace

    vocabulary = getattr(rdflib.namespace, _LISTS[namespace])
    listed = {str(term).removeprefix(str(vocabulary)) for term in dir(vocabulary)}
    return {*listed, *_UNLISTED.get(_LISTS[namespace], "").split(), *(name for name in asked if name in vocabulary)}
