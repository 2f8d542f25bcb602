"""Describes the constraints that the schema, the records and the profiles put on each term, and holds the forms."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from odrgen.base.memory import Memo, deep_recursion
from odrgen.ontology.model.constraints import OneOf
from odrgen.ontology.model.ontology import Structure
from odrgen.ontology.model.places import Place
from odrgen.rdf.terms import Term
from odrgen.site.addresses import Ref
from odrgen.site.catalogue import Catalogue
from odrgen.site.demand_words import sentence
from odrgen.site.demands import is_required, scope_words, sentences
from odrgen.site.document_fields import DocumentField, SchemaReadings, top_fields
from odrgen.site.form_pages import FormPage, ListedQuestion
from odrgen.site.form_questions import QuestionFinder, places_with_questions

_MOST_QUESTIONS = 4


class ProfileDemand(NamedTuple):
    """A profile's questions about a place, and its constraints there."""

    profile: Ref
    questions: list[Ref]
    """Links to the form's page, labelled with the wording and named with the reference."""
    sentences: list[str]
    """Empty if the profile leaves the base's constraints as they are."""
    scope: str = ""
    """The condition under which the sentences apply at all."""
    where: str = ""
    """The path or the number of the places that this is about, where a row stands for more."""
    more_questions: int = 0


class Variant(NamedTuple):
    """What some of a shared property's places demand."""

    sentences: list[str]
    paths: list[str]


class _ProfileField(NamedTuple):
    profile: Ref
    field: DocumentField
    is_changed: bool
    questions: list[Ref]


class Rules:
    """The constraints of the base and of every profile in words, looked up by term."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._ontology = catalogue, catalogue.ontology
        self._readings = SchemaReadings(self._ontology.places)
        self._full, self._brief = Memo(sentences), Memo(partial(sentences, is_brief=True))
        self._in_profiles: dict[Place, list[_ProfileField]] = defaultdict(list)
        self._required: dict[Place, dict[Ref, list[str]]] = defaultdict(lambda: defaultdict(list))
        """For each object, the keys that a profile requires and the base does not."""
        self._base_tops = self._tops(self._ontology.structure)
        self._base = {place: field for place, field, _ in _by_place(self._base_tops, {}, set())}
        numbered = places_with_questions(self._ontology)
        with deep_recursion():
            self.forms = {name: self._read_profile(name, numbered) for name in sorted(self._ontology.profiles)}

    def questions(self) -> Iterator[ListedQuestion]:
        """Yield the questions of every form, in the order of its page."""
        return (question for form in self.forms.values() for question in form.listed())

    def sentences(self, term: Term, owner: Term | None = None) -> list[str]:
        """Return sentences for a term's base constraints: on its own page, or in a row on that of the class `owner`.

        If its places differ, each sentence names its path, except that a shared property leaves them to `variants`.
        """
        fields = [self._base[place] for place in self._slots(term, owner) if place in self._base]
        is_shared = term in self._catalogue.uses.places
        told = {field: (self._brief if is_shared or fields[1:] else self._full)[field] for field in fields}
        if not is_shared and (fields[1:] or not owner):
            told = {field: [*lines, *_scope_sentence(_scope(field))] for field, lines in told.items()}
        if len({tuple(lines) for lines in told.values()}) <= 1:
            lines = next(iter(told.values()), [])
        else:
            lines = [] if is_shared else [f"at {field.path}: {text}" for field in told for text in told[field]]
        declared = self._declared_sentence(term, has_slots=bool(fields))
        return [*lines, f"by decision: {declared}" if fields else declared] if declared else lines

    def variants(self, term: Term, owner: Term | None = None) -> list[Variant]:
        """Return a shared property's places grouped by what they demand, the commonest first. None if they agree."""
        paths: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for slot in self._slots(term, owner) if term in self._catalogue.uses.places else ():
            if field := self._base.get(slot):
                paths[tuple(self._brief[field] or ["any value"])].append(self._catalogue.paths[slot])
        variants = [Variant(list(lines), at) for lines, at in paths.items()]
        return sorted(variants, key=lambda variant: -len(variant.paths)) if variants[1:] else []

    def within(self, term: Term) -> str:
        """Return the condition under which the rules of a class's properties apply, if it has just one place."""
        fields = [self._base[place] for place in self._slots(term, None) if place in self._base]
        return scope_words(fields[0], fields[0].scope) if len(fields) == 1 else ""

    def is_scoped(self, term: Term) -> bool:
        """Return whether only some branches of the schema reach any of the places of a term that has several."""
        fields = [self._base[place] for place in self._slots(term, None) if place in self._base]
        return len(fields) > 1 and any(field.scope for field in fields)

    def of_place(self, place: Place) -> tuple[list[str], list[ProfileDemand]]:
        """Return what the base and each profile demand at one place, with the keys that they require in it."""
        field, demands = self._base.get(place), {demand.profile: demand for demand in self._demands(place, self._full)}
        for profile, keys in self._required.get(place, {}).items():
            demand = demands.get(profile) or ProfileDemand(profile, [], [])
            demands[profile] = demand._replace(sentences=[*demand.sentences, *_must_have(keys)])
        lines = []
        if field:
            children = (child for child in field.children.values() if child.place and child.place.parent is place)
            required = [child.key for child in children if child.key is not None and is_required(child, field.scope)]
            lines = [*self._full[field], *_must_have(required), *_scope_sentence(_scope(field))]
        return lines, [demands[profile] for profile in sorted(demands)]

    def by_profiles(self, term: Term, owner: Term | None = None) -> list[ProfileDemand]:
        """Return what each profile demands of a term, as a property of the class `owner` if that is given."""
        slots = self._slots(term, owner)
        if term not in self._catalogue.uses.places:
            paths = self._catalogue.paths
            demands = ((slot, demand) for slot in slots for demand in self._demands(slot, self._full))
            return [demand._replace(where=paths[slot]) if slots[1:] else demand for slot, demand in demands]
        alike: dict[tuple[Ref, tuple[str, ...]], dict[Place, list[Ref]]] = defaultdict(dict)
        for slot in slots:
            for demand in self._demands(slot, self._brief):
                alike[demand.profile, tuple(demand.sentences)][slot] = demand.questions
        in_order = sorted(alike, key=lambda key: (key[0], -len(alike[key])))
        return [self._merged(*key, alike[key], len(slots)) for key in in_order]

    def _demands(self, place: Place, told: Memo[DocumentField, list[str]]) -> Iterator[ProfileDemand]:
        for profile, field, is_changed, questions in self._in_profiles.get(place, ()):
            lines = (told[field] or ["any value"]) if is_changed else []
            yield ProfileDemand(profile, questions, lines, _scope(field) if lines else "")

    def _merged(self, profile: Ref, lines: Sequence[str], asked: dict[Place, list[Ref]], total: int) -> ProfileDemand:
        """Return one demand for the places at which a profile demands the same, of the `total` in a row."""
        questions = [question for at_place in asked.values() for question in at_place]
        shown = questions if len(questions) <= _MOST_QUESTIONS else questions[: _MOST_QUESTIONS - 1]
        where = f"at {len(asked)} of {total} places" if len(asked) > 1 else self._catalogue.paths[next(iter(asked))]
        return ProfileDemand(profile, shown, list(lines), "", where if total > 1 else "", len(questions) - len(shown))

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

    def _tops(self, structure: Structure | None) -> dict[Place, DocumentField]:
        return top_fields(self._readings, structure.schema, self._ontology.dictionary_addition) if structure else {}

    def _read_profile(self, name: str, numbered: Mapping[str, set[Place]]) -> FormPage:
        """Return a profile's form, and note what it asks or changes at each place."""
        profile = self._ontology.profiles[name]
        tops, key = self._tops(profile.structure), profile.question_key or ""
        finder = QuestionFinder(key, numbered.get(key, set()), self._full)
        questions = finder.find([(top, self._base_tops.get(place)) for place, top in tops.items()])
        root = self._ontology.places.root
        in_base = self._full[self._base_tops[root]] if root in self._base_tops else []
        of_document = [line for line in self._full[tops[root]] if line not in in_base] if tops else []
        form = FormPage(self._catalogue, name, questions, of_document)
        links = form.links()
        for place, field, base in _by_place(tops, self._base_tops, links.keys()):
            is_changed = not base or self._full[field] != self._full[base]
            if is_changed or any(link.name for link in links.get(place, ())):
                self._in_profiles[place].append(_ProfileField(form.form, field, is_changed, links.get(place, [])))
            if place.parent and field.key is not None and _is_always_required(field) > _is_always_required(base):
                self._required[place.parent][form.form].append(field.key)
        return form


def _by_place(
    tops: Mapping[Place, DocumentField], base_tops: Mapping[Place, DocumentField], asked: Collection[Place]
) -> Iterator[tuple[Place, DocumentField, DocumentField | None]]:
    """Yield each place's field with the base's. What a profile neither rewrites nor asks is left out."""
    above = set(asked)
    for place in asked:
        while place.parent and place.parent not in above:
            above.add(place := place.parent)
    pending = [(place, top, base_tops.get(place)) for place, top in tops.items()]
    for place, field, base in pending:
        yield place, field, base
        if field.is_rewritten(base) or place in above:
            for key, child in field.children.items():
                if child.place and child.place.parent is place:
                    pending.append((child.place, child, base.children.get(key) if base else None))


def _is_always_required(field: DocumentField | None) -> bool:
    return bool(field and field.parent and is_required(field, field.parent.scope))


def _scope(field: DocumentField) -> str:
    return scope_words(field, field.parent.scope) if field.parent else ""


def _scope_sentence(scope: str) -> list[str]:
    return [f"all this only when {scope}"] if scope else []


def _must_have(keys: Sequence[str]) -> list[str]:
    return [f"must have {', '.join(keys)}"] if keys else []
