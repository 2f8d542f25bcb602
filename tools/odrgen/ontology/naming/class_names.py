"""Proposes classes: objects with the same structure share one, and each definition has its own."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, islice

from odrgen.ontology.model.places import Place, Role, kinds_by_depth
from odrgen.ontology.model.term_map import RowTarget
from odrgen.ontology.naming.key_words import Words, fold, qualified, style_of, words_of
from odrgen.ontology.naming.map_cells import MapCells, base_first, commonest_first
from odrgen.ontology.naming.name_pool import NameRequest
from odrgen.ontology.naming.place_words import LONGEST_PHRASE, PlaceNamer, either, is_vague
from odrgen.ontology.naming.singulars import singular

# Fewer keys than this can match a definition's by chance.
_KEYS_THAT_IDENTIFY = 3
_KEYS_IN_NAME = 4


class ClassNames:
    """Fills the `class` cells. Structures are compared by their properties, so those must have been proposed."""

    def __init__(self, cells: MapCells, words: PlaceNamer) -> None:
        ontology = cells.ontology
        self._cells, self._words, self._places = cells, words, ontology.places
        self._classes, self._slots = ontology.bindings.classes, ontology.bindings.slots
        self._targets = [RowTarget(place, level) for place in cells.places for level in self._classes[place]]
        structures = filter(None, (ontology.structure, *(profile.structure for profile in ontology.profiles.values())))
        roots = (node for structure in structures for node in (structure.schema.root, *structure.recursion.targeted))
        softened = set(ontology.bindings.softened.values())
        self._targeted = {RowTarget(self._places.of[node]) for node in roots}
        """The objects whose shapes find them by their class, which therefore can have no other members."""
        self._targeted |= {t for t in self._targets if self._classes[t.place][t.level][-1] in softened}
        self._holders: dict[str, set[RowTarget]] = defaultdict(set)
        self._names: dict[RowTarget, str] = {}
        self._key_counts: dict[str, Counter[str]] = defaultdict(Counter)
        """By subject, how many of its structures have each key."""

    def requests(self) -> Iterator[NameRequest]:
        """Join new objects to the classes that there are, and return a request for each class that is new."""
        unnamed = {target for target in self._targets if not self._settle(target)}
        former = self._gone_classes()
        for group in self._groups():
            if not (targets := [target for target in group if target in unnamed]):
                continue
            if name := self._known_name(group, former):
                self._holders[name].update(targets)
                for target in targets:
                    self._cells.proposed[target]["class"] = name
            else:
                yield self._request(group[0], targets)

    def _settle(self, target: RowTarget) -> bool:
        """Note the name that an object has. Return whether it needs no other."""
        cells, (place, level) = self._cells, target
        term = self._classes[place][level][0]
        if name := cells.current_name(target, "class", term):
            self._names[target] = name
            self._holders[name].add(target)
        generated = cells.ontology.names.class_(place.name.part("item") if level else place.name)
        return cells.settle(target, "class", term, generated)

    def _groups(self) -> list[list[RowTarget]]:
        """Return the objects that share each class. A root or a definition comes first in its group."""
        structures = self._structures()
        groups: dict[Hashable, list[RowTarget]] = {t: [t] for t in self._targets if self._stands_apart(t)}
        definitions: dict[int, list[RowTarget]] = defaultdict(list)
        for target in self._targets:
            if target.place.parent is None and target not in self._targeted and not target.place.profiles:
                definitions[structures[target.place]].append(target)
        for target in self._targets:
            if target not in groups:
                structure = structures[target.place]
                definition = self._referred(target.place) or self._copied(target.place, definitions.get(structure, []))
                groups.setdefault(definition or structure, []).append(target)
        return list(groups.values())

    def _stands_apart(self, target: RowTarget) -> bool:
        return target.place.parent is None or target in self._targeted

    def _structures(self) -> dict[Place, int]:
        """Return a number for each place, which is the same where their objects have the same structure."""
        numbers: dict[Hashable, int] = {}
        structures: dict[Place, int] = {}
        for place in reversed(self._cells.places):
            holds_objects = not place.is_slot or "object" in self._slots[place].kinds
            if not self._classes[place] and not holds_objects:
                structures[place] = -1
                continue
            keys = frozenset((self._property(slot), structures[slot]) for slot in _own_slots(place))
            referred = frozenset(use.node.ref for use in place.uses if use.node.ref and use.role is not Role.TEST)
            key = fold(self._words.subject[place]) if self._classes[place] and not keys else None
            is_apart = any(self._cells.is_defined_by_path(place, terms[0]) for terms in self._classes[place].values())
            structures[place] = numbers.setdefault(place if is_apart else (keys, referred, key), len(numbers))
        return structures

    def _property(self, slot: Place) -> str:
        """Return the IRI that a slot's property will have."""
        proposed = self._cells.proposed.get(RowTarget(slot), {}).get("property")
        return self._cells.term(proposed) if proposed else self._slots[slot].predicate

    def _referred(self, place: Place) -> RowTarget | None:
        """Return the definition that a place's objects are, if the place only refers to it and adds no keys."""
        uses = [use for use in place.uses if use.node.ref]
        if len(uses) != 1 or uses[0].role is not Role.CERTAIN or not uses[0].node.ref or _own_slots(place):
            return None
        target = RowTarget(self._places.of[uses[0].node.ref])
        depths = {depth for depth, kinds in kinds_by_depth(place.uses).items() if "object" in kinds}
        is_whole = target.place.parent is None and uses[0].node.ref is target.place.uses[0].node
        if not is_whole or list(self._classes[target.place]) != [0] or depths - {uses[0].depth}:
            return None
        return None if place.profiles and target in self._targeted else target

    def _copied(self, place: Place, definitions: Sequence[RowTarget]) -> RowTarget | None:
        """Return which of the definitions with a place's structure it is a copy of, if that is clear."""
        head = fold(self._words.subject[place][-1:])
        alike = (target for target in definitions if fold(self._words.subject[target.place][-1:]) == head)
        is_clear = len(definitions) == 1 and len(_own_slots(place)) >= _KEYS_THAT_IDENTIFY
        return definitions[0] if is_clear else next(alike, None)

    def _gone_classes(self) -> dict[frozenset[str], list[str]]:
        """Return the classes in rows that are gone, by the keys that their objects had."""
        keys: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for row in self._cells.gone:
            keys[tuple(step.key for step in row.steps[:-1])].update(step.key for step in row.steps[-1:])
        classes: dict[frozenset[str], list[str]] = defaultdict(list)
        for row in self._cells.gone:
            name, path = self._cells.joinable(row.names.get("class")), tuple(step.key for step in row.steps)
            if name and keys[path] and name not in self._holders:
                classes[frozenset(keys[path])].append(name)
        return classes

    def _known_name(self, group: list[RowTarget], former: dict[frozenset[str], list[str]]) -> str | None:
        """Return the name that a group's objects have or had, if it is not that of another definition."""
        first, members = group[0], set(group)
        names = [self._names[first]] if self._stands_apart(first) and first in self._names else []
        names += commonest_first(name for target in group for name in self._cells.former_names(target, "class"))
        names += commonest_first(self._names.get(target) for target in group)
        if not self._stands_apart(first):
            names += [name for name in former.get(frozenset(first.place.slots), ()) if not self._holders[name]]
        for name in names:
            others = self._holders[name] - members
            if not (others if first in self._targeted else any(map(self._stands_apart, others))):
                return name
        return None

    def _request(self, first: RowTarget, targets: list[RowTarget]) -> NameRequest:
        if first.place.parent is None and first in targets:
            rank = (0, first.level, int(first.place is self._places.root), first.place.name.text.count("::"))
            return NameRequest("class", targets, self._outermost_candidates(first), rank)
        places = base_first(target.place for target in targets)
        subject = self._words.shared_subject(places)
        if not places[0].profiles:
            self._key_counts[fold(subject)].update(slot.key for slot in _own_slots(places[0]))
        rank = (1 if subject else 3, 0, -len(places), min(place.name.text.count(".") for place in places))
        return NameRequest("class", targets, self._candidates(places, subject), rank)

    def _outermost_candidates(self, target: RowTarget) -> Iterator[Words]:
        """Return names for a root or a definition, or for its items."""
        place, is_root = target.place, target.place is self._places.root
        names = [self._words.subject[place]] if is_root else list(self._words.definition_names(place))
        for words in names:
            yield from (
                (singular(words) if singular(words) != words else (), (*words, "item")) if target.level else (words,)
            )
        yield (*names[0], "document" if is_root else "object")
        yield (*names[0], *style_of(place.key))
        yield ("object", *names[0])

    def _candidates(self, places: list[Place], subject: Words) -> Iterator[Words]:
        """Return names for objects that are written in place. `subject` is what their keys have in common."""
        keys = [slot.key for slot in _own_slots(places[0])]
        if not subject:
            yield from self._content_candidates(places, keys)
            return
        by_ancestor = self._words.within_ancestors(places, subject)
        yield from chain(islice(by_ancestor, int(is_vague(subject))), [subject], islice(by_ancestor, 2))
        rarest = sorted(keys, key=self._key_counts[fold(subject)].__getitem__)[:2]
        by_key = ((*subject, "with", *words_of(key)) for key in rarest)
        yield from chain(by_key, by_ancestor) if len(places) > 1 else chain(by_ancestor, by_key)
        yield from ((*subject, "object"), ("object", *subject))

    def _content_candidates(self, places: list[Place], keys: list[str]) -> Iterator[Words]:
        """Return names for objects whose keys have nothing in common, from what they hold and where they are."""
        contents = _contents(keys[:_KEYS_IN_NAME])
        yield either([self._words.subject[place] for place in places])
        yield contents if len(contents) <= LONGEST_PHRASE and len(keys) <= _KEYS_IN_NAME else ()
        for noun in ("item", "group"):
            yield from (
                qualified(singular(ancestor) if len(ancestor) == 1 else ancestor, (noun,))
                for ancestor in self._words.ancestors(places)[:1]
            )
        yield contents
        yield from self._words.within_ancestors(places, contents)
        yield (*contents, "object")


def _own_slots(place: Place) -> list[Place]:
    """Return a place's slots, less those that profiles add to an object of the base."""
    return [slot for slot in place.slots.values() if place.profiles or not slot.profiles]


def _contents(keys: Sequence[str]) -> Words:
    """Return a description of an object by its keys, as in `NameAndStatus` or `YesNoWithDetailsAndAttachments`."""
    first, *others = [words_of(key) for key in keys] or [("open",)]
    if not others:
        return (*first, "object" if "entry" in first else "entry")
    *middle, last = others
    # Without `with`, nothing would show where a first key of several words ends.
    link = ("with",) if len(first) > 1 else ()
    return (*first, *link, *chain(*middle), *(("and",) if middle or not link else ()), *last)
