"""Gathers glossary entries into concepts, one for each id or IRI whatever its languages."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Problems, did_you_mean
from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry
from odrgen.ontology.inputs.glossary.property_columns import prefix_remedy, unknown_prefix, warn_unresolved
from odrgen.ontology.model.adopted import local_name
from odrgen.ontology.model.concepts import GlossaryConcept
from odrgen.ontology.model.names import Names, escape, expand, folded
from odrgen.ontology.term_sourcing.context import Context
from odrgen.rdf.namespaces import DCT, RDFS, SKOS
from odrgen.rdf.terms import Term, iri, iri_value, literal

PARENT_LINKS = (SKOS.broader, RDFS.subClassOf, RDFS.subPropertyOf)
"""The ways in which a column may name an entry's parents. The entry's kind decides which is stated."""


def glossary_iri(entry: GlossaryEntry, names: Names) -> Term:
    return iri(entry.iri) if entry.iri else names.within("glossary", escape(entry.id))


def apart_from_terms(
    context: Context, entries: Sequence[GlossaryEntry], terms: Collection[Term]
) -> Iterator[GlossaryEntry]:
    """Yield the entries. One whose column of IRIs names a term from another source is about that term, by its id."""
    declared = {entry.iri for entry in entries if entry.kind}
    for entry in entries:
        term = iri(entry.iri) if entry.iri and entry.written_iri and entry.iri not in declared else None
        if term and term in context.adoption.terms:
            yield replace(entry, iri=None, id=iri_value(term))
        elif term and (term in terms or term in context.in_force.declaring):
            yield replace(entry, iri=None, id=context.references.own_name(term) or entry.id)
        else:
            yield entry


def entry_wording(entry: GlossaryEntry, default_language: str, of_label: Term) -> Iterator[tuple[Term, Term]]:
    """Yield an entry's label, under the predicate `of_label`, and its other texts."""
    texts = [(of_label, entry.label), (SKOS.definition, entry.definition), *entry.wording]
    texts += [(SKOS.altLabel, synonym) for synonym in entry.synonyms if synonym != entry.label]
    language = entry.language or default_language
    return ((predicate, literal(text, language=language)) for predicate, text in texts if text)


class EntryIndex:
    """Finds the term of an entry by its id, by its IRI as written, or by its label in any case and spacing."""

    def __init__(
        self, entries: Iterable[GlossaryEntry], term_of: Callable[[GlossaryEntry], Term], problems: Problems
    ) -> None:
        self._problems = problems
        self.by_id: dict[str, set[Term]] = defaultdict(set)
        self._by_label: dict[str, set[Term]] = defaultdict(set)
        for entry in entries:
            term = term_of(entry)
            for text in filter(None, (entry.id, entry.written_iri)):
                self.by_id[text].add(term)
            for text in filter(None, (entry.id, entry.label)):
                self._by_label[folded(text)].add(term)

    def find(self, text: str, asking: GlossaryEntry) -> Term | None:
        """Return the term that an entry refers to. Where several fit, warn and return the first."""
        terms = self.by_id.get(text) or self._by_label.get(folded(text))
        if terms and len(terms) > 1:
            message = f"{text!r} names {len(terms)} entries, and was taken for {min(terms)}"
            remedy, place = "Write the id or the IRI of the one that you mean.", asking.location
            self._problems.warn(TableCode.AMBIGUOUS, message, place, remedy, cause=(place.path, remedy))
        return min(terms) if terms else None


def gather_concepts(context: Context, entries: Sequence[GlossaryEntry]) -> tuple[GlossaryConcept, ...]:
    """Return the glossary's concepts. A class or a property with an IRI of its own is not a concept as well."""
    declared = {entry.iri for entry in entries if entry.kind and entry.iri}
    entries_of: dict[Term, list[GlossaryEntry]] = defaultdict(list)
    for entry in entries:
        if entry.iri not in declared:
            entries_of[glossary_iri(entry, context.names)].append(entry)
    links = _ConceptLinks(context, entries)
    for term, group in entries_of.items():
        for entry in group:
            links.add(term, entry, entries_of.keys().__contains__)
    return tuple(
        GlossaryConcept(
            iri=term,
            location=group[0].location,
            statements=tuple(_statements(context, term, group)),
            links=tuple(links.of[term]),
            columns=tuple(dict.fromkeys((*(cell for entry in group for cell in entry.extra), *links.as_text[term]))),
        )
        for term, group in entries_of.items()
    )


def _statements(context: Context, term: Term, entries: Sequence[GlossaryEntry]) -> Iterator[tuple[Term, Term]]:
    if not any(entry.label or SKOS.prefLabel in dict((*entry.statements, *entry.wording)) for entry in entries):
        yield SKOS.prefLabel, literal(local_name(term) or entries[0].id, language=context.language)
    for entry in entries:
        yield from entry_wording(entry, context.language, SKOS.prefLabel)
        if entry.source:
            yield DCT.source, context.references.iri_or_text(entry.source)
        yield from () if entry.kind else entry.statements


class _ConceptLinks:
    """Resolves what entries refer to. `of` holds each concept's links, and `as_text` those that lead nowhere."""

    def __init__(self, context: Context, entries: Sequence[GlossaryEntry]) -> None:
        self._context = context
        self._index = EntryIndex(entries, lambda entry: glossary_iri(entry, context.names), context.problems)
        self._has_hinted: set[object] = set()
        self.of: dict[Term, list[tuple[Term, Term]]] = defaultdict(list)
        self.as_text: dict[Term, list[tuple[str, str]]] = defaultdict(list)

    def add(self, concept: Term, entry: GlossaryEntry, is_concept: Callable[[Term], bool]) -> None:
        for kind, text in entry.matches:
            if target := self._context.references.term(text, entry.location):
                self.of[concept].append((SKOS[f"{kind}Match"], target))
        if entry.kind:
            # Its class or property has the links. The concept keeps only its place among the other concepts.
            parents = (self._index.find(text, entry) for text in entry.broader)
            self.of[concept] += [(SKOS.broader, parent) for parent in parents if parent and is_concept(parent)]
            return
        for text in entry.broader:
            if target := self._target(text, entry):
                self.of[concept].append((SKOS.broader, target))
            else:
                self._refuse_parent(text, entry)
        for predicate, text in entry.links:
            if not (target := self._target(text, entry)):
                self.as_text[concept].append((local_name(predicate), text))
                what, remedy = f"the {local_name(predicate)} term", "Name an entry by its id, label or IRI."
                warn_unresolved(text, what, entry.location, self._context.problems, remedy)
            elif predicate == SKOS.narrower and is_concept(target):
                self.of[target].append((SKOS.broader, concept))
            else:
                self.of[concept].append((SKOS.broader if predicate in PARENT_LINKS else predicate, target))

    def _target(self, text: str, entry: GlossaryEntry) -> Term | None:
        return self._index.find(text, entry) or expand(text, self._context.references.readable_prefixes)

    def _refuse_parent(self, text: str, entry: GlossaryEntry) -> None:
        prefix = unknown_prefix(text)
        cause = entry.location.path, prefix
        # Only the first of a cause is shown, and a hint takes a search of every id.
        hint = did_you_mean(text, self._index.by_id) if cause not in self._has_hinted else ""
        self._has_hinted.add(cause)
        remedy = prefix_remedy(prefix) if prefix else f"{hint}Name an entry by its id or label, or write an IRI."
        message = f"the broader term {text!r} is unknown"
        self._context.problems.error(TermCode.GLOSSARY_LINK, message, entry.location, remedy, cause=cause)
