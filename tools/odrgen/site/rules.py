"""Describes the constraints that the schema, the records and the profiles put on each term, and lists the questions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odrgen.ontology.emitters.schema_shapes.form_fields import Questions
from odrgen.ontology.model.constraints import OneOf
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.places import Place, Role
from odrgen.rdf.namespaces import DCT, RDFS, SH
from odrgen.rdf.terms import Term, literal_parts
from odrgen.site.addresses import Ref, place_id
from odrgen.site.catalogue import Catalogue
from odrgen.site.demand_words import sentence, without_repeats
from odrgen.site.demands import Demands

_MOST_REFERENCES = 4


class Question(NamedTuple):
    """A row on a profile's page: one question of its form, and the constraints on the answer."""

    order: int
    reference: str
    text: str
    path: str
    term: Ref
    sentences: list[str]
    anchor: str = ""


class ListedQuestion(NamedTuple):
    """One question of a form, as an index lists it."""

    form: Ref
    number: str
    """Empty if the form does not number it."""
    wording: str
    anchor: str
    """Its id on the form's page."""
    path: str
    """Where a document holds its answer."""
    context: str = ""
    """Further words that belong to it: its description, and the wording of the question that it follows."""


class ProfileDemand(NamedTuple):
    """The references of a profile's questions about a slot, and its constraints on that slot."""

    profile: Ref
    references: list[str]
    sentences: list[str]
    """Empty if the profile leaves the base's constraints as they are."""
    titles: Sequence[str] = ()
    """The profile's own titles for a place of a shared term."""
    where: str = ""
    """The path or the number of the places that this is about, where a row stands for more."""


class Variant(NamedTuple):
    """What some of a shared property's places demand."""

    sentences: list[str]
    paths: list[str]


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
        self._required: dict[Place, dict[Ref, list[str]]] = defaultdict(lambda: defaultdict(list))
        """For each object, the keys that a profile requires and the base does not."""
        self.profiles = {name: self._read_profile(name) for name in sorted(self._ontology.profiles)}

    def questions(self) -> Iterator[ListedQuestion]:
        """Yield the questions of every form, in the order of its page."""
        for name, view in self.profiles.items():
            for question in (question for _, questions in view.groups for question in questions):
                form = self._catalogue.profile(name)
                yield ListedQuestion(form, question.reference, question.text, question.anchor, question.path)

    def sentences(self, term: Term, owner: Term | None = None) -> list[str]:
        """Return sentences for a property's base constraints.

        If its slots differ, each sentence names its path, except that a shared property leaves them to `variants`.
        """
        slots = [slot for slot in self._slots(term, owner) if self._always.get(slot)]
        differ = len({tuple(self._always[slot]) for slot in slots}) > 1
        if differ and term in self._catalogue.uses.places:
            sentences = []
        elif differ:
            sentences = [f"at {path_of(slot)}: {text}" for slot in slots for text in self._always[slot]]
        else:
            sentences = self._always[slots[0]] if slots else []
        declared = self._declared_sentence(term, has_slots=bool(slots))
        return [*sentences, f"by decision: {declared}" if slots else declared] if declared else sentences

    def variants(self, term: Term, owner: Term | None = None) -> list[Variant]:
        """Return a shared property's places grouped by what they demand, the commonest first. None if they agree."""
        paths: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for slot in self._slots(term, owner) if term in self._catalogue.uses.places else ():
            if sentences := self._always.get(slot):
                paths[tuple(sentences)].append(path_of(slot))
        variants = [Variant(list(sentences), at) for sentences, at in paths.items()]
        return sorted(variants, key=lambda variant: -len(variant.paths)) if variants[1:] else []

    def of_place(self, place: Place) -> list[str]:
        """Return sentences for the base's constraints at any one place."""
        sentences = self._always.get(place, [])
        if place.is_slot or place.profiles:
            return sentences
        certain = (use.node for use in place.uses if use.role is Role.CERTAIN and not use.depth)
        phrases = without_repeats([phrase for node in certain for phrase in self._base.words[node]])
        return ["; ".join(phrases), *sentences] if phrases else sentences

    def at_place(self, place: Place) -> list[ProfileDemand]:
        """Return what each profile demands at one place."""
        return self._by_profiles.get(place, [])

    def of_object(self, place: Place) -> tuple[list[str], list[ProfileDemand]]:
        """Return what the base and each profile demand at a class's place, with the keys that they require in it."""
        required = [key for key, slot in place.slots.items() if self._base.is_required(slot)]
        demands = {demand.profile: demand for demand in self.at_place(place)}
        for profile, keys in self._required.get(place, {}).items():
            demand = demands.get(profile) or ProfileDemand(profile, [], [])
            demands[profile] = demand._replace(sentences=[*demand.sentences, *_must_have(keys)])
        return [*self.of_place(place), *_must_have(required)], [demands[profile] for profile in sorted(demands)]

    def of_whole(self, term: Term) -> list[str]:
        """Return sentences for the constraints on a root or a definition that belong to none of its properties."""
        if term in self._catalogue.uses.places:
            return []
        return [text for place in self._slots(term, None) if not place.is_slot for text in self._always.get(place, ())]

    def by_profiles(self, term: Term, owner: Term | None = None) -> list[ProfileDemand]:
        """Return what each profile demands of a property, as a property of the class `owner` if that is given."""
        slots = self._slots(term, owner)
        if term not in self._catalogue.uses.places:
            return [demand for slot in slots for demand in self.at_place(slot)]
        alike: dict[tuple[Ref, tuple[str, ...]], dict[Place, list[str]]] = defaultdict(dict)
        for slot in slots:
            for demand in self.at_place(slot):
                alike[demand.profile, tuple(demand.sentences)][slot] = demand.references
        return [_merged(*key, alike[key], len(slots)) for key in sorted(alike, key=lambda k: (k[0], -len(alike[k])))]

    def _slots(self, term: Term, owner: Term | None) -> list[Place]:
        sourced, uses = self._ontology.terms.get(term), self._catalogue.uses
        slots: Sequence[Place] = sourced.places if sourced else ()
        if owner and term in uses.places:
            slots = uses.slots_on(owner, term) or slots
        elif owner and owner in self._ontology.terms:
            owners = set(self._ontology.terms[owner].places)
            slots = [slot for slot in slots if slot.parent in owners] or slots
        return sorted(slots, key=lambda slot: slot.name)

    def _declared_sentence(self, term: Term, *, has_slots: bool) -> str:
        """Return what a record demands of a property. Its listed values are left to its slots, if it has any."""
        rule = self._ontology.terms[term].rule if term in self._ontology.terms else None
        if not rule:
            return ""
        # A record's range is not added to a hand-written property, so only this sentence shows it.
        is_told = not has_slots if isinstance(rule.values, OneOf) else self._ontology.terms[term].is_adopted
        return sentence([rule.count, rule.values if is_told else None], rule.severity)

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
            is_shared = bool(bound and bound.predicate in self._catalogue.uses.places)
            titles = [case.node.title for case in cases if case.node and case.node.title] if is_shared else []
            if slot.parent and demands.is_required(slot) and not self._base.is_required(slot):
                self._required[slot.parent][profile].append(slot.key)
            if not (asked or is_changed):
                continue
            path = path_of(slot)
            term = self._catalogue.ref(bound.predicate) if bound else Ref(slot.key)
            if is_shared:
                term = term._replace(label=next(iter(titles), term.label), path=f"{term.path}#{place_id(slot)}")
            demand = ProfileDemand(profile, list(asked), sentences if is_changed else [], list(dict.fromkeys(titles)))
            self._by_profiles[slot].append(demand)
            for reference, field in asked.items():
                order, text = (literal_parts(str(field[predicate])).text for predicate in (SH.order, SH.name))
                anchor = f"q-{list(asked).index(reference)}-{place_id(slot)}"
                question = Question(int(order), reference, text, path, term, sentences, anchor)
                grouped[str(field[SH.group])].append(question)
            if not asked:
                others.append(Question(0, "", term.label, path, term, sentences))
        headings = {group: literal_parts(str(dict(about)[RDFS.label])).text for group, about in questions.groups()}
        in_order = [
            (title, sorted(grouped[group], key=lambda question: (question.order, question.path)))
            for group, title in headings.items()
            if group in grouped
        ]
        return ProfileQuestions(in_order, others)


def _must_have(keys: Sequence[str]) -> list[str]:
    return [f"must have {', '.join(keys)}"] if keys else []


def _merged(profile: Ref, sentences: Sequence[str], references: dict[Place, list[str]], total: int) -> ProfileDemand:
    """Return one demand for the places at which a profile demands the same, out of `total` that a row stands for."""
    asked = list(dict.fromkeys(reference for at_place in references.values() for reference in at_place))
    shown = asked if len(asked) <= _MOST_REFERENCES else [*asked[: _MOST_REFERENCES - 1], "…"]
    where = f"at {len(references)} of {total} places" if len(references) > 1 else path_of(next(iter(references)))
    return ProfileDemand(profile, shown, list(sentences), where=where if total > 1 else "")
