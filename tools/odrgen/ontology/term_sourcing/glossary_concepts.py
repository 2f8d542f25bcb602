"""Glossary entries gathered into concepts, one for each id whatever its languages."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Problems, did_you_mean
from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry
from odrgen.ontology.term_sourcing.names import Names, escape, folded
from odrgen.ontology.term_sourcing.term_references import References
from odrgen.rdf.namespaces import SKOS
from odrgen.rdf.terms import Term, iri


@dataclass(slots=True, eq=False)
class GlossaryConcept:
    iri: Term
    entries: list[GlossaryEntry] = field(default_factory=list)
    links: list[tuple[Term, Term]] = field(default_factory=list)


def gather_concepts(
    entries: Iterable[GlossaryEntry], names: Names, references: References, problems: Problems
) -> list[GlossaryConcept]:
    concepts: dict[Term, GlossaryConcept] = {}
    by_id: dict[str, Term] = {}
    by_label: dict[str, Term] = {}
    for entry in entries:
        term = iri(entry.iri) if entry.iri else names.within("glossary", escape(entry.id))
        concepts.setdefault(term, GlossaryConcept(term)).entries.append(entry)
        by_id[entry.id] = term
        for text in (entry.id, entry.label):
            by_label[folded(text)] = min(term, by_label.get(folded(text), term))
    for concept in concepts.values():
        for entry in concept.entries:
            for text in entry.broader:
                if target := by_id.get(text) or by_label.get(folded(text)) or references.expand(text):
                    concept.links.append((SKOS.broader, target))
                else:
                    remedy = f"{did_you_mean(text, by_id)}Name an entry of the glossary by its id or label."
                    problems.error(
                        TermCode.GLOSSARY_LINK, f"the broader term {text!r} is unknown", entry.location, remedy
                    )
            for kind, text in entry.matches:
                if target := references.term(text, entry.location):
                    concept.links.append((SKOS[f"{kind}Match"], target))
    return list(concepts.values())
