"""Gathers what each source says of a term."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry
from odrgen.ontology.inputs.project_inputs import Inputs
from odrgen.ontology.inputs.value_types import datatype_of
from odrgen.ontology.model.meanings import Origin, SourceClaim
from odrgen.ontology.model.names import folded
from odrgen.ontology.model.ontology_terms import TermKind
from odrgen.ontology.model.places import Place
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.dictionary_schema import DictionaryRow
from odrgen.ontology.term_sourcing.glossary_concepts import glossary_iri
from odrgen.ontology.term_sourcing.term_drafts import TermDraft
from odrgen.rdf.terms import Term, iri


class Sources:
    """The glossary, the outside sources and the dictionary. They know a term by its local name or its path."""

    def __init__(self, context: Context, inputs: Inputs) -> None:
        self._context = context
        self.has_glossary = bool(inputs.glossary)
        self._known: dict[str, list[SourceClaim]] = defaultdict(list)
        for source, entries in inputs.sources:
            by_id: dict[str, list[GlossaryEntry]] = defaultdict(list)
            for entry in entries:
                by_id[entry.iri or entry.id].append(entry)
            for name, group in by_id.items():
                cited = iri(group[0].iri) if group[0].iri else context.names.source(source.file.name, name)
                self._add(Origin(source.kind), group, cited)
        by_iri: dict[Term, list[GlossaryEntry]] = defaultdict(list)
        for entry in inputs.glossary:
            by_iri[glossary_iri(entry, context.names)].append(entry)
        for cited, group in by_iri.items():
            self._add(Origin.glossary, group, cited)

    def claims(self, term: TermDraft) -> list[SourceClaim]:
        """Return what each source says of a term, in order of precedence."""
        names = known_as(term) if self._known and not term.is_adopted else []
        if self._known.keys().isdisjoint(names):
            names = [folded(name) for name in term.former_names if not term.is_adopted]
        claims = list(dict.fromkeys(claim for name in names for claim in self._known.get(name, ())))
        claims += map(self._from_row, term.rows)
        if declared := term.declared:
            definitions = self._context.by_language(declared.body.definition) or term.inherited_definitions
            claims.append(SourceClaim(Origin.record, declared.location, (), definitions))
        if claims and term.nodes and not term.is_adopted:
            stated = term.schema_range if term.kind is TermKind.DATATYPE_PROPERTY else None
            claims.append(SourceClaim(Origin.schema, term.nodes[0].location, datatype=stated))
        return sorted(claims, key=lambda claim: list(Origin).index(claim.origin))

    def in_glossary(self, name: str) -> SourceClaim | None:
        return next((claim for claim in self._known.get(folded(name), ()) if claim.origin is Origin.glossary), None)

    def _add(self, origin: Origin, entries: Sequence[GlossaryEntry], cited: Term) -> None:
        language = self._context.language
        claim = SourceClaim(
            origin,
            entries[0].location,
            (cited, *self._cited(entry.source for entry in entries)),
            self._context.by_language({entry.language: entry.definition for entry in entries if entry.definition}),
            self._context.by_language({entry.language: entry.label for entry in entries if entry.label}),
            tuple((entry.language or language, text) for entry in entries for text in entry.synonyms),
            next(filter(None, (datatype_of(entry.datatype) for entry in entries)), None),
            entries[0].id,
        )
        for name in {folded(name) for entry in entries for name in (entry.id, entry.label) if name}:
            self._known[name].append(claim)

    def _from_row(self, row: DictionaryRow) -> SourceClaim:
        entry = row.entry
        definitions = self._context.by_language({None: entry.definition})
        citations = self._cited([entry.source])
        return SourceClaim(Origin.dictionary, entry.location, citations, definitions, datatype=datatype_of(entry.type))

    def _cited(self, sources: Iterable[str]) -> tuple[Term, ...]:
        return tuple(self._context.references.iri_or_text(text) for text in sources if text)


def known_as(term: TermDraft) -> list[str]:
    """Return a term's name and paths, without case and spacing."""
    # An entry for one of a shared term's many paths is not about them all.
    places = term.places if len(term.places) == 1 or not term.is_shared else []
    return [folded(name) for name in (term.name, *(".".join(_keys(place)) for place in places)) if name]


def _keys(place: Place) -> list[str]:
    if place.parent is None:
        return [place.key] if place.name.in_definition else []
    return [*_keys(place.parent), place.key if place.is_slot else "*"]
