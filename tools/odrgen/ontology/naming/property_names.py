"""Proposes properties: keys with one name and one kind of value share one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from odrgen.base.memory import Memo
from odrgen.ontology.model.json_values import NUMBERS, OBJECTS, Kinds
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.term_map import RowTarget
from odrgen.ontology.naming.key_words import (
    Words,
    abridged,
    fold,
    property_name,
    qualified,
    sigil_of,
    style_of,
    words_of,
)
from odrgen.ontology.naming.map_cells import MapCells, base_first, commonest_first
from odrgen.ontology.naming.name_pool import NamePool, NameRequest
from odrgen.ontology.naming.place_words import PlaceNamer
from odrgen.ontology.naming.same_nodes import SameNodes

_KIND_WORDS = {
    OBJECTS: "details",
    NUMBERS: "number",
    frozenset({"string"}): "text",
    frozenset({"boolean"}): "flag",
}
_LONGEST_PARENT = 2


class Namesakes(NamedTuple):
    """What the slots that share a property have in common."""

    key: str
    """Without case and separators, unless one object has two keys that differ only in those."""
    is_exact: bool
    kinds: Kinds
    only: Place | None
    """The slot itself, if it shares with no other."""


class PropertyNames:
    """Fills the `property` cells."""

    def __init__(self, cells: MapCells, words: PlaceNamer) -> None:
        self._cells, self._words, self._bindings = cells, words, cells.ontology.bindings
        self._slots = [place for place in cells.places if place.is_slot]
        nodes = SameNodes(cells.ontology.places)
        self._owner = {slot: nodes.family(slot.parent) for slot in self._slots if slot.parent}
        self._together = Memo[Place, list[Place]](cells.ontology.places.together)
        self._loose_key = Memo[str, str](lambda key: fold((*sigil_of(key), *words_of(key))))
        spellings: dict[tuple[Place, str], str] = {}
        self._clashing = {
            self._loose_key[slot.key]
            for slot in self._slots
            if spellings.setdefault((self._owner[slot], self._loose_key[slot.key]), slot.key) != slot.key
        }
        self._apart = {s for s in self._slots if cells.is_defined_by_path(s, self._bindings.slots[s].predicate)}
        self._names: dict[Place, str] = {}
        """The slots' names that others may join."""
        self._keys_using: dict[tuple[Place, str], set[str]] = defaultdict(set)
        self._kinds_of: dict[str, set[Kinds]] = defaultdict(set)

    def propose(self, pool: NamePool) -> None:
        unnamed = [slot for slot in self._slots if not self._settle(slot)]
        leaders = self._leaders(unnamed)
        known = self._known_names()
        groups: dict[Namesakes, list[Place]] = defaultdict(list)
        for slot in unnamed:
            former, namesakes = self._cells.former_names(RowTarget(slot), "property"), self._namesakes(slot)
            if not self._join(slot, former) and slot not in leaders and not self._join(slot, known(slot)):
                groups[namesakes].append(slot)
        requests = [self._request(group, order) for order, group in enumerate(groups.values())]
        for request, name in pool.grant(requests).items():
            for target in request.targets:
                self._give(target.place, name)
        for slot, leader in leaders.items():
            if slot not in self._names:
                self._give(slot, self._names[leader])

    def _settle(self, slot: Place) -> bool:
        """Note the name that a slot has. Return whether it needs no other."""
        cells, target, term = self._cells, RowTarget(slot), self._bindings.slots[slot].predicate
        if name := cells.current_name(target, "property", term):
            self._note(slot, name)
        return cells.settle(target, "property", term, cells.ontology.names.slot(slot.name))

    def _leaders(self, unnamed: Sequence[Place]) -> dict[Place, Place]:
        """Return, for each new slot of no stated kind, the namesake on the same node that says what it holds."""
        stated: dict[tuple[Place, str], dict[Place, None]] = defaultdict(dict)
        for slot in (*self._names, *unnamed):
            if self._kinds(slot):
                stated[self._owner[slot], slot.key][slot] = None
        leaders = {}
        for slot in unnamed:
            if slot.parent and not self._kinds(slot) and (family := stated.get((self._owner[slot], slot.key))):
                referred = (place.slots.get(slot.key) for place in self._together[slot.parent])
                namesakes = chain((other for other in referred if other and other in family), family)
                if leader := next((other for other in namesakes if slot.profiles or not other.profiles), None):
                    leaders[slot] = leader
        return leaders

    def _known_names(self) -> Callable[[Place], list[str]]:
        """Return a function from a slot to the names that its namesakes have, the best first."""
        votes: dict[Hashable, list[str | None]] = defaultdict(list)
        for slot, name in self._names.items():
            if slot not in self._apart:
                votes[slot.key, self._kinds(slot)].append(name)
                votes[self._namesakes(slot)].append(name)
        # A row that is gone does not say what its key held, but one with a class or with keys below it held objects.
        owners = {tuple(step.key for step in row.steps[:-1]) for row in self._cells.gone}
        for row in self._cells.gone:
            if row.steps:
                is_object = "class" in row.names or tuple(step.key for step in row.steps) in owners
                votes[row.steps[-1].key, is_object].append(self._cells.joinable(row.names.get("property")))
        ranked = {like: commonest_first(names) for like, names in votes.items()}

        def known(slot: Place) -> list[str]:
            kinds = self._kinds(slot)
            likenesses = ((slot.key, kinds), self._namesakes(slot), (slot.key, "object" in kinds))
            return [] if slot in self._apart else [name for like in likenesses for name in ranked.get(like, ())]

        return known

    def _join(self, slot: Place, names: Iterable[str]) -> bool:
        """Give a slot the first name that no other key of its object has, and that no other kind of value has."""
        for name in names:
            kinds = self._kinds_of[name] - {frozenset()}
            if self._keys_using[self._owner[slot], name] <= {slot.key} and (not kinds or self._kinds(slot) in kinds):
                self._give(slot, name)
                return True
        return False

    def _give(self, slot: Place, name: str) -> None:
        self._cells.proposed[RowTarget(slot)]["property"] = name
        self._note(slot, name)

    def _note(self, slot: Place, name: str) -> None:
        self._names[slot] = name
        self._keys_using[self._owner[slot], name].add(slot.key)
        self._kinds_of[name].add(self._kinds(slot))

    def _kinds(self, slot: Place) -> Kinds:
        kinds = self._bindings.slots[slot].kinds
        return kinds | NUMBERS if kinds & NUMBERS else kinds

    def _namesakes(self, slot: Place) -> Namesakes:
        is_exact = self._loose_key[slot.key] in self._clashing
        key = slot.key if is_exact else self._loose_key[slot.key]
        return Namesakes(key, is_exact, self._kinds(slot), slot if slot in self._apart else None)

    def _request(self, group: list[Place], order: int) -> NameRequest:
        slots = base_first(group)
        key = commonest_first(slot.key for slot in slots)[0] if slots[0].key else ""
        is_respelt = property_name(words_of(key)) != key
        rank = (bool(sigil_of(key)), not self._kinds(slots[0]), -len(slots), is_respelt, order)
        return NameRequest("property", list(map(RowTarget, group)), self._candidates(slots, key), rank)

    def _candidates(self, slots: list[Place], key: str) -> Iterator[Words]:
        words, kinds = words_of(key), self._kinds(slots[0])
        yield from (abridged(words), abridged(words, ending=3), words)
        if sigil := sigil_of(key):
            yield (words := (*sigil, *words))
        if self._loose_key[key] in self._clashing and property_name(words) != key:
            yield (*words, *style_of(key))
        kind_word = _KIND_WORDS.get(kinds, "value")
        parent = self._words.parent(slots)
        yield qualified(parent, words) if len(parent) <= _LONGEST_PARENT or kinds not in _KIND_WORDS else ()
        yield () if kind_word in words else (*words, kind_word)
        yield from self._words.within_ancestors(slots, words)
        yield (*words, "object" if kinds == OBJECTS else "value")
        yield ("value", *words)
