"""Gathers what each source says of each term, and lets precedence choose."""

from collections.abc import Iterable, Mapping, Sequence

from odrgen.inputs.glossary.model import GlossaryEntry
from odrgen.model.terms import Term
from odrgen.term_sourcing.dictionary import Row
from odrgen.term_sourcing.meanings import Candidate, Lexicon, Origin, choose
from odrgen.term_sourcing.ontology import Ontology
from odrgen.term_sourcing.places import Place
from odrgen.term_sourcing.terms import OntologyTerm


def by_language(texts: Mapping[str | None, str] | None, default: str) -> dict[str, str]:
    return {(language or default).lower(): text for language, text in (texts or {}).items() if text}


def source_terms(ontology: Ontology) -> None:
    lexicon = Lexicon()
    for concept in ontology.glossary:
        candidate = _from_entries(ontology, Origin.glossary, concept.entries, concept.iri)
        lexicon.add(candidate, (name for entry in concept.entries for name in (entry.id, entry.label)))
    for term in ontology.terms.values():
        candidates = lexicon.lookup(_known_as(term)) if lexicon else []
        candidates += _from_rows(ontology, (row for place in term.places for row in ontology.rows.get(place, ())))
        if declared := term.declared:
            definitions = by_language(declared.body.definition, ontology.language)
            candidates.append(Candidate(Origin.record, declared.location, (), definitions))
        if candidates:
            term.meaning = choose(candidates)


def _known_as(term: OntologyTerm) -> list[str]:
    return [term.name, *(".".join(_keys(place)) for place in term.places)]


def _keys(place: Place) -> list[str]:
    if place.parent is None:
        return [place.key] if place.name.in_definition else []
    return [*_keys(place.parent), place.key if place.is_slot else "*"]


def _from_entries(ontology: Ontology, origin: Origin, entries: Sequence[GlossaryEntry], cited: Term) -> Candidate:
    return Candidate(
        origin,
        entries[0].location,
        (cited, *(ontology.references.iri_or_text(entry.source) for entry in entries if entry.source)),
        by_language({entry.language: entry.definition for entry in entries}, ontology.language),
        by_language({entry.language: entry.label for entry in entries}, ontology.language),
        tuple((entry.language or ontology.language, text) for entry in entries for text in entry.synonyms),
    )


def _from_rows(ontology: Ontology, rows: Iterable[Row]) -> list[Candidate]:
    return [
        Candidate(
            Origin.dictionary,
            row.entry.location,
            (ontology.references.iri_or_text(row.entry.source),) if row.entry.source else (),
            by_language({None: row.entry.definition}, ontology.language),
        )
        for row in rows
    ]
