"""The terms that well-known vocabularies define, from rdflib's lists of them."""

import re
from collections.abc import Collection

from odrgen.rdf.listed_namespaces import RDFLIB_LISTS
from odrgen.rdf.terms import Term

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


def split_term(term: Term) -> tuple[str, str] | None:
    """Return the namespace and local name of a term, if it is in a vocabulary whose terms are known."""
    parts = _TERM_IRI.fullmatch(term)
    return (parts[1], parts[2]) if parts and parts[1] in RDFLIB_LISTS else None


def known_names(namespace: str, asked: Collection[str] = ()) -> set[str]:
    """Return the local names of a vocabulary's terms.

    Some terms can be recognised but not listed, such as `rdf:_2`. Those among `asked` are included.
    """
    import rdflib.namespace

    vocabulary = getattr(rdflib.namespace, RDFLIB_LISTS[namespace])
    listed = {str(term).removeprefix(str(vocabulary)) for term in dir(vocabulary)}
    return {
        *listed,
        *_UNLISTED.get(RDFLIB_LISTS[namespace], "").split(),
        *(name for name in asked if name in vocabulary),
    }
