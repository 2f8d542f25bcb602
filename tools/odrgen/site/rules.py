"""What the schema, the records and each form demand of a property; and each form's questions."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from odrgen.ontology.emitters.schema_shapes.form_fields import Questions
from odrgen.ontology.term_sourcing.path_matches import path_of
from odrgen.ontology.term_sourcing.places import Place
from odrgen.rdf.namespaces import DCT, RDFS, SH
from odrgen.rdf.terms import Term, literal_parts
from odrgen.site.addresses import Ref
from odrgen.site.catalogue import Catalogue
from odrgen.site.demand_words import cardinality_words, one_of
from odrgen.site.demands import Demands

SEVERITIES = {"Violation": "", "Warning": "a breach is only a warning", "Info": "a breach is only noted"}


class Question(NamedTuple):
    order: int
    reference: str
    text: str
    path: str
    term: Ref
    sentences: list[str]


class FormDemand(NamedTuple):
    form: Ref
    references: list[str]
    sentences: list[str]
    """Empty where the form asks for the property just as the base describes it."""


class FormView(NamedTuple):
    groups: list[tuple[str, list[Question]]]
    others: list[Question]
    """What it changes without asking a numbered question."""


class Rules:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._ontology = catalogue, catalogue.ontology
        structure = self._ontology.structure
        self._base = Demands(structure.schema if structure else None, self._ontology.places)
        self._always = {slot: self._base.sentences(slot) for slot in self._base.cases}
        self._by_forms: dict[Place, list[FormDemand]] = defaultdict(list)
        self.forms = {name: self._form(name) for name in sorted(self._ontology.profiles)}

    def sentences(self, term: Term, owner: Term | None = None) -> list[str]:
        """Where its slots differ, each sentence names its path."""
        slots = [slot for slot in self._slots(term, owner) if self._always.get(slot)]
        if len({tuple(self._always[slot]) for slot in slots}) > 1:
            said = [f"at {self.path(slot)}: {sentence}" for slot in slots for sentence in self._always[slot]]
        else:
            said = self._always[slots[0]] if slots else []
        declared = "; ".join(self._declared(term, has_slots=bool(slots)))
        return [*said, f"by decision: {declared}" if said else declared] if declared else said

    def of_whole(self, term: Term) -> list[str]:
        """For the class of a root or a definition, the demands that none of its own properties can tell."""
        return [said for place in self._slots(term, None) if not place.is_slot for said in self._always.get(place, ())]

    def by_forms(self, term: Term, owner: Term | None = None) -> list[FormDemand]:
        return [demand for slot in self._slots(term, owner) for demand in self._by_forms.get(slot, ())]

    def path(self, place: Place) -> str:
        return path_of(self._ontology.places, place)

    def _slots(self, term: Term, owner: Term | None) -> list[Place]:
        slots = self._ontology.terms[term].places if term in self._ontology.terms else []
        owners = self._ontology.terms[owner].places if owner and owner in self._ontology.terms else []
        return sorted([slot for slot in slots if slot.parent in owners] or slots, key=lambda slot: slot.name)

    def _declared(self, term: Term, *, has_slots: bool) -> Iterator[str]:
        declared = self._ontology.declared_properties.get(term)
        if not declared or self._ontology.terms[term].deprecated:
            return
        yield from cardinality_words(declared.body.cardinality)
        if declared.body.scheme and not has_slots:
            schemes = (self._ontology.declared_schemes[iri] for iri in self._ontology.terms[term].schemes)
            yield one_of([concept.text for scheme in schemes for concept in scheme.concepts.values()])
        if softened := SEVERITIES[declared.body.severity]:
            yield softened

    def _form(self, name: str) -> FormView:
        ontology, form = self._ontology, self._catalogue.form(name)
        demands = Demands(ontology.profiles[name].schema, ontology.places, self._base.words)
        questions = Questions(ontology, ontology.inputs.forms[name])
        grouped: dict[Term, list[Question]] = defaultdict(list)
        others = []
        for slot, cases in demands.cases.items():
            sentences = demands.sentences(slot)
            is_changed = sentences != self._always.get(slot)
            fields = (dict(questions.field(case.node, slot)) for case in cases if case.node)
            asked = {literal_parts(str(field[DCT.identifier])).text: field for field in fields if field}
            if not (asked or is_changed):
                continue
            path = self.path(slot)
            term = self._catalogue.ref(slot.predicate) if slot.predicate else Ref(slot.key)
            self._by_forms[slot].append(FormDemand(form, list(asked), sentences if is_changed else []))
            for reference, field in asked.items():
                order, text = (literal_parts(str(field[predicate])).text for predicate in (SH.order, SH["name"]))
                grouped[str(field[SH.group])].append(Question(int(order), reference, text, path, term, sentences))
            if not asked:
                others.append(Question(0, "", term.label, path, term, sentences))
        titles = {group: literal_parts(str(dict(about)[RDFS.label])).text for group, about in questions.groups()}
        in_order = [
            (title, sorted(grouped[group], key=lambda question: (question.order, question.path)))
            for group, title in titles.items()
            if group in grouped
        ]
        return FormView(in_order, others)
