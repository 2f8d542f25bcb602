"""Finds the term that a user means by a name, an IRI or a schema path."""

import difflib
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from odrgen.base.codes.output_codes import InquiryCode
from odrgen.base.diagnostics import Location, OdrgenError, excerpt, failure
from odrgen.ontology.model.data_paths import parse_path
from odrgen.ontology.model.names import expand, folded
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.ontology_terms import TermKind
from odrgen.ontology.model.place_paths import matching_places
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.term_map import MapRow, find_target
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term, iri_value


def find_term(ontology: Ontology, known: Collection[Term], text: str) -> Term:
    """Return the one known term that the text names, trying it as an IRI, then as a path, then as a local name."""
    text = text.strip()
    for exact in (expand(text, ontology.readable_prefixes), ontology.names.declared(text)):
        if exact and exact in known:
            return exact
    matches = _at_path(ontology, text) or _by_name(ontology, known, text)
    if len(matches) == 1:
        return matches[0]
    speller = Speller(ontology.prefixes)
    if not matches:
        raise _unknown(ontology, known, text, speller)
    listed = excerpt(sorted(speller.spell(term)[0] for term in matches))
    raise failure(InquiryCode.AMBIGUOUS_TERM, f"{text!r} fits {len(matches)} terms:{listed}", None, "Name one of them.")


def _at_path(ontology: Ontology, text: str) -> list[Term]:
    """Return the terms at a schema path. An object has both a property and a class; a final `[]` selects the class."""
    try:
        places = set(matching_places(ontology.places, text) or _as_in_map(ontology, text))
    except ValueError:
        return []
    at_path = [term for term in ontology.terms.values() if not places.isdisjoint(term.places)]
    meant = [term for term in at_path if (term.kind is TermKind.CLASS) == text.endswith("[]")] or at_path
    if len(places) == 1:
        meant = [term for term in meant if term.declared] or [term for term in meant if term.is_shared] or meant
    return [term.iri for term in meant]


def _as_in_map(ontology: Ontology, path: str) -> list[Place]:
    """Return the place that a row of the term map would name by this path, which may be one that a profile adds."""
    target, _ = find_target(ontology.places, MapRow(path, tuple(parse_path(path)), {}, Location(Path())))
    return [target.place] if target else []


def _by_name(ontology: Ontology, known: Collection[Term], text: str) -> list[Term]:
    """Return the terms with this local name, or else with this last part of one.

    Each comparison is tried exactly, and then ignoring case and spacing.
    """
    whole = {term: _local_name(term) for term in known}
    last = {term: _last_part(term) for term in known}
    for names in (whole, last):
        for key in (str, folded):
            if matches := [term for term, name in names.items() if key(name) == key(text)]:
                # A generated shape and a glossary entry are named after the term that they are about.
                named = (ontology.terms, ontology.declared, ontology.adoption.terms)
                return [term for term in matches if any(term in terms for terms in named)] or matches
    return []


def _local_name(term: Term) -> str:
    return unquote(re.split(r"[/#]", iri_value(term))[-1])


def _last_part(term: Term) -> str:
    return unquote(re.split(r"[/#.:]", iri_value(term))[-1])


def _unknown(ontology: Ontology, known: Collection[Term], text: str, speller: Speller) -> OdrgenError:
    """Return the error for an unknown term, which suggests the nearest names."""
    by_name: dict[str, Term] = {}
    for term in sorted(known, key=lambda term: (term not in ontology.terms, term not in ontology.declared, term)):
        for name in (_local_name(term), _last_part(term)):
            by_name.setdefault(folded(name), term)
    typed = folded(re.split(r"[/#:]", text.removesuffix(">"))[-1])
    nearest = dict.fromkeys(speller.spell(by_name[name])[0] for name in difflib.get_close_matches(typed, by_name))
    hint = f"Did you mean {' or '.join(nearest)}? " if nearest else ""
    remedy = f"{hint}Give a local name, a prefixed name, an IRI or a schema path."
    return failure(InquiryCode.UNKNOWN_TERM, f"no term is called {text!r}", None, remedy)
