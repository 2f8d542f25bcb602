"""Describes the constraints that the schema, the records and the profiles put on each term, and lists the questions."""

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
    """A row on a profile's page: one question of its form, and the constraints on the answer."""

    order: int
    reference: str
    text: str
    path: str
    term: Ref
    sentences: list[str]


class ProfileDemand(NamedTuple):
    """The references of a profile's questions about a slot, and its constraints on that slot."""

    profile: Ref
    references: list[str]
    sentences: list[str]
    """Empty if the profile leaves the base's constraints as they are."""


class ProfileQuestions(NamedTuple):
    """The content of a profile's page: its questions, under the title of each group."""

    groups: list[tuple[str, list[Question]]]
    others: list[Question]
    """The slots that the profile changes without asking a numbered question."""


class Rules:
    """The constraints of the base and of every profile in words, looked up by term."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._ontology = catalogue, catalogue.ontology
        structure = self._ontology.structure
        self._base = Demands(structure.schema if structure else None, self._ontology.places)
        self._always = {slot: self._base.sentences(slot) for slot in self._base.cases}
        self._by_profiles: dict[Place, list[ProfileDemand]] = defaultdict(list)
        self.profiles = {name: self._read_profile(name) for name in sorted(self._ontology.profiles)}

    def sentences(self, term: Term, owner: Term | None = None) -> list[str]:
        """Return sentences for a property's base constraints. If its slots differ, each sentence names its path."""
        slots = [slot for slot in self._slots(term, owner) if self._always.get(slot)]
        if len({tuple(self._always[slot]) for slot in slots}) > 1:
            sentences = [f"at {path_of(slot)}: {text}" for slot in slots for text in self._always[slot]]
        else:
            sentences = self._always[slots[0]] if slots else []
        declared = self._declared_sentence(term, has_slots=bool(slots))
        return [*sentences, f"by decision: {declared}" if sentences else declared] if declared else sentences

    def of_whole(self, term: Term) -> list[str]:
        """Return sentences for the constraints on a root or a definition that belong to none of its properties."""
        return [text for place in self._slots(term, None) if not place.is_slot for text in self._always.get(place, ())]

    def by_profiles(self, term: Term, owner: Term | None = None) -> list[ProfileDemand]:
        """Return what each profile demands of a property, as a property of the class `owner` if that is given."""
        return [demand for slot in self._slots(term, owner) for demand in self._by_profiles.get(slot, ())]

    def _slots(self, term: Term, owner: Term | None) -> list[Place]:
        slots = self._ontology.terms[term].places if term in self._ontology.terms else ()
        owners = self._ontology.terms[owner].places if owner and owner in self._ontology.terms else ()
        return sorted([slot for slot in slots if slot.parent in owners] or slots, key=lambda slot: slot.name)

    def _declared_sentence(self, term: Term, *, has_slots: bool) -> str:
        """Return what a record demands of a property. Its listed values are left to its slots, if it has any."""
        rule = self._ontology.terms[term].rule if term in self._ontology.terms else None
        if not rule:
            return ""
        return sentence(
            [rule.count, rule.values if isinstance(rule.values, OneOf) and not has_slots else None], rule.severity
        )

    def _read_profile(self, name: str) -> ProfileQuestions:
        """Return a profile's questions, and add its demands on each slot to `_by_profiles`."""
        ontology, profile = self._ontology, self._catalogue.profile(name)
        structure = ontology.profiles[name].structure
        demands = Demands(structure.schema if structure else None, ontology.places, self._base.words)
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
            self._by_profiles[slot].append(ProfileDemand(profile, list(asked), sentences if is_changed else []))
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
        return ProfileQuestions(in_order, others)
