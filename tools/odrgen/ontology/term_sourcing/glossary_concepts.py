"""Gathers glossary entries into concepts, one for each id whatever its languages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import did_you_mean
from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry
from odrgen.ontology.model.concepts import GlossaryConcept
from odrgen.ontology.model.names import Names, escape, expand, folded
from odrgen.ontology.term_sourcing.context import Context
from odrgen.rdf.namespaces import DCT, SKOS
from odrgen.rdf.terms import Term, iri, literal


def glossary_iri(entry: GlossaryEntry, names: Names) -> Term:
    return iri(entry.iri) if entry.iri else names.within("glossary", escape(entry.id))


def gather_concepts(context: Context, entries: Iterable[GlossaryEntry]) -> tuple[GlossaryConcept, ...]:
    entries_of: dict[Term, list[GlossaryEntry]] = defaultdict(list)
    by_id: dict[str, Term] = {}
    by_label: dict[str, Term] = {}
    for entry in entries:
        term = by_id[entry.id] = glossary_iri(entry, context.names)
        entries_of[term].append(entry)
        for text in (entry.id, entry.label):
            by_label[folded(text)] = min(term, by_label.get(folded(text), term))
    return tuple(
        GlossaryConcept(
            iri=term,
            location=group[0].location,
            statements=tuple(statement for entry in group for statement in _statements(context, entry)),
            links=tuple(link for entry in group for link in _links(context, entry, by_id, by_label)),
            columns=tuple(cell for entry in group for cell in entry.extra),
        )
        for term, group in entries_of.items()
    )


def _statements(context: Context, entry: GlossaryEntry) -> Iterator[tuple[Term, Term]]:
    texts = [(SKOS.prefLabel, entry.label), (SKOS.definition, entry.definition)]
    texts += [(SKOS.altLabel, synonym) for synonym in entry.synonyms if synonym != entry.label]
    language = entry.language or context.language
    yield from ((predicate, literal(text, language=language)) for predicate, text in texts if text)
    if entry.source:
        yield DCT.source, context.references.iri_or_text(entry.source)
    yield from entry.statements


def _links(
    context: Context, entry: GlossaryEntry, by_id: Mapping[str, Term], by_label: Mapping[str, Term]
) -> Iterator[tuple[Term, Term]]:
    for text in entry.broader:
        if target := by_id.get(text) or by_label.get(folded(text)) or expand(text, context.prefixes):
            yield SKOS.broader, target
        else:
            message = f"the broader term {text!r} is unknown"
            remedy = f"{did_you_mean(text, by_id)}Name an entry of the glossary by its id or label."
            context.problems.error(TermCode.GLOSSARY_LINK, message, entry.location, remedy)
    for kind, text in entry.matches:
        if target := context.references.term(text, entry.location):
            yield SKOS[f"{kind}Match"], target
