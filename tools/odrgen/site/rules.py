"""What the schema, the records and each form demand of a property; and each form's questions."""

from collections import defaultdict
from typing import NamedTuple

from odrgen.ontology.emitters.schema_shapes.form_fields import Questions
from odrgen.ontology.model.constraints import OneOf
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.places import Place
from odrgen.rdf.namespaces import DCT, RDFS, SH
from odrgen.rdf.terms import Term, literal_parts
from odrgen.site.addresses import Ref
from odrgen.site.catalogue import Catalogue
from odrgen.site.demand_words import sentence
from odrgen.site.demands import Demands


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
            said = [f"at {path_of(slot)}: {text}" for slot in slots for text in self._always[slot]]
        else:
            said = self._always[slots[0]] if slots else []
        declared = self._declared(term, has_slots=bool(slots))
        return [*said, f"by decision: {declared}" if said else declared] if declared else said

    def of_whole(self, term: Term) -> list[str]:
        """For the class of a root or a definition, the demands that none of its own properties can tell."""
        return [said for place in self._slots(term, None) if not place.is_slot for said in self._always.get(place, ())]

    def by_forms(self, term: Term, owner: Term | None = None) -> list[FormDemand]:
        return [demand for slot in self._slots(term, owner) for demand in self._by_forms.get(slot, ())]

    def _slots(self, term: Term, owner: Term | None) -> list[Place]:
        slots = self._ontology.terms[term].places if term in self._ontology.terms else ()
        owners = self._ontology.terms[owner].places if owner and owner in self._ontology.terms else ()
        return sorted([slot for slot in slots if slot.parent in owners] or slots, key=lambda slot: slot.name)

    def _declared(self, term: Term, *, has_slots: bool) -> str:
        """Return what a record demands of a property. Its listed values are left to its slots, if it has any."""
        rule = self._ontology.terms[term].rule if term in self._ontology.terms else None
        if not rule:
            return ""
        return sentence(
            [rule.count, rule.values if isinstance(rule.values, OneOf) and not has_slots else None], rule.severity
        )

    def _form(self, name: str) -> FormView:
        ontology, form = self._ontology, self._catalogue.form(name)
        demands = Demands(ontology.profiles[name].structure.schema, ontology.places, self._base.words)
        questions = Questions(ontology, ontology.profiles[name])
        grouped: dict[Term, list[Question]] = defaultdict(list)
        others = []
        for slot, cases in demands.cases.items():
            sentences = demands.sentences(slot)
            bound = ontology.bindings.slots.get(slot)
            is_changed = sentences != self._always.get(slot)
            fields = (dict(questions.field(case.node, bound)) for case in cases if case.node and bound)
            asked = {literal_parts(str(field[DCT.identifier])).text: field for field in fields if field}
            if not (asked or is_changed):
                continue
            path = path_of(slot)
            term = self._catalogue.ref(bound.predicate) if bound else Ref(slot.key)
            self._by_forms[slot].append(FormDemand(form, list(asked), sentences if is_changed else []))
            for reference, field in asked.items():
                order, text = (literal_parts(str(field[predicate])).text for predicate in (SH.order, SH.name))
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
