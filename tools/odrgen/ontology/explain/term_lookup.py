"""Which term a user means by a name, an IRI or a schema path."""

import difflib
import re
from collections.abc import Collection
from urllib.parse import unquote

from odrgen.base.codes.output_codes import InquiryCode
from odrgen.base.diagnostics import OdrgenError, excerpt, failure
from odrgen.ontology.model.names import expand, folded
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.ontology_terms import TermKind
from odrgen.ontology.model.place_paths import matching_places
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term, iri_value


def find_term(ontology: Ontology, known: Collection[Term], text: str) -> Term:
    """The most exact reading that fits anything decides."""
    text = text.strip()
    for exact in (expand(text, ontology.prefixes), ontology.names.declared(text)):
        if exact and exact in known:
            return exact
    found = _at_path(ontology, text) or _by_name(ontology, known, text)
    if len(found) == 1:
        return found[0]
    speller = Speller(ontology.prefixes)
    if not found:
        raise _unknown(ontology, known, text, speller)
    listed = excerpt(sorted(speller.spell(term)[0] for term in found))
    raise failure(InquiryCode.AMBIGUOUS_TERM, f"{text!r} fits {len(found)} terms:{listed}", None, "Name one of them.")


def _at_path(ontology: Ontology, text: str) -> list[Term]:
    """An object's path has both a property and a class. It means the class if it ends in `[]`."""
    try:
        places = set(matching_places(ontology.places, text))
    except ValueError:
        return []
    there = [term for term in ontology.terms.values() if not places.isdisjoint(term.places)]
    meant = [term for term in there if (term.kind is TermKind.CLASS) == text.endswith("[]")] or there
    if len(places) == 1:
        meant = [term for term in meant if term.declared] or meant
    return [term.iri for term in meant]


def _by_name(ontology: Ontology, known: Collection[Term], text: str) -> list[Term]:
    """By whole local name and then by its last part, each as spelt and then ignoring case and spacing."""
    whole = {term: _local_name(term) for term in known}
    last = {term: _last_part(term) for term in known}
    for names in (whole, last):
        for key in (str, folded):
            if found := [term for term, name in names.items() if key(name) == key(text)]:
                # A generated shape and a glossary entry are named after the term that they are about.
                return [term for term in found if term in ontology.terms or term in ontology.declared] or found
    return []


def _local_name(term: Term) -> str:
    return unquote(re.split(r"[/#]", iri_value(term))[-1])


def _last_part(term: Term) -> str:
    return unquote(re.split(r"[/#.:]", iri_value(term))[-1])


def _unknown(ontology: Ontology, known: Collection[Term], text: str, speller: Speller) -> OdrgenError:
    by_name: dict[str, Term] = {}
    for term in sorted(known, key=lambda term: (term not in ontology.terms, term not in ontology.declared, term)):
        for name in (_local_name(term), _last_part(term)):
            by_name.setdefault(folded(name), term)
    typed = folded(re.split(r"[/#:]", text.removesuffix(">"))[-1])
    nearest = dict.fromkeys(speller.spell(by_name[name])[0] for name in difflib.get_close_matches(typed, by_name))
    hint = f"Did you mean {' or '.join(nearest)}? " if nearest else ""
    remedy = f"{hint}Give a local name, a prefixed name, an IRI or a schema path."
    return failure(InquiryCode.UNKNOWN_TERM, f"no term is called {text!r}", None, remedy)
