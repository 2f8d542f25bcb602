"""Gives each place its property and its classes: those that records declare, or else generated ones."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from odrgen.base.codes.input_codes import TermCode
from odrgen.ontology.inputs.declarations import ClassDeclaration, Declared, NamedDeclaration, PropertyDeclaration
from odrgen.ontology.model.bindings import Bindings, Slot
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.names import Names
from odrgen.ontology.model.ontology import Structure
from odrgen.ontology.model.places import Place, Places, Role, kinds_by_depth
from odrgen.ontology.model.string_formats import TYPED_FORMATS
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.path_matches import take_over
from odrgen.ontology.term_sourcing.slot_rules import settle_slots, slots_by_key
from odrgen.rdf.terms import Term


class Binder:
    """Works out the model's `Bindings`."""

    def __init__(self, context: Context, places: Places) -> None:
        self._context, self._places, self._names = context, places, context.names
        properties = context.in_force.of(PropertyDeclaration, retired_too=True)
        self._classes = context.in_force.of(ClassDeclaration, retired_too=True)
        self._declared = take_over(properties, places, lambda place: place.is_slot, "key", context)

    def bind(self, structures: Sequence[Structure]) -> Bindings:
        places, slots = self._places, self._slots()
        self._refuse_taken_names(slots)
        live = {slot: d for slot, d in self._declared.items() if not self._context.in_force.is_retired(d)}
        soft = [slot for slot, declared in live.items() if declared.body.severity != "Violation"]
        owners = {slot: (slot.parent, slot.parent.level(slot.owner_depth)) for slot in soft if slot.parent}
        targeted = dict(owners.values())
        for structure in structures:
            roots = (structure.schema.root, *structure.recursion.targeted)
            targeted.update({places.of[node]: 0 for node in roots})
        extended = {term for c in self._classes for term in self._context.terms(c, "parents", c.body.parents)}
        classes = dict(_classes(places, self._names, self._taken_by_classes(live), targeted, extended))
        softened = {
            use.node: classes[owner][level][-1]
            for slot, (owner, level) in owners.items()
            for use in (*slot.uses, *slot.overlaid)
            if use.role is Role.CERTAIN
        }
        typed = frozenset(
            place for slot in slots.values() if slot.typed_format for place in places.together(slot.place)
        )
        keys = dict(slots_by_key(places, slots))
        return Bindings(frozen(slots), frozen(keys), frozen(classes), typed, frozen(softened))

    def _slots(self) -> dict[Place, Slot]:
        formats = {datatype: name for name, datatype in TYPED_FORMATS.items()}
        predicates, declared_formats = {}, {}
        for place in self._places:
            if declared := self._declared.get(place):
                predicates[place] = self._names.declared(declared.name)
                declared_formats[place] = formats.get(self._context.range_of(declared) or "")
            elif place.is_slot:
                predicates[place] = self._names.slot(place.name)
        return settle_slots(self._places, predicates, declared_formats)

    def _taken_by_classes(self, slots: dict[Place, Declared[PropertyDeclaration]]) -> dict[Place, Term]:
        """Return the declared class of each place. A property's range takes its paths, whose values must be of it."""
        holds_objects = partial(_holds_objects, self._places)
        claimed = take_over(self._classes, self._places, holds_objects, "object", self._context)
        taken = {place: self._names.declared(declared.name) for place, declared in claimed.items()}
        classes = {self._names.declared(declared.name) for declared in self._classes}
        for slot, declared in slots.items():
            if (stated := self._context.range_of(declared)) and stated in classes and holds_objects(slot):
                taken.setdefault(slot, stated)
        _take_definitions_too(self._places, taken)
        return taken

    def _refuse_taken_names(self, slots: Mapping[Place, Slot]) -> None:
        for declared in self._context.in_force.of(NamedDeclaration, retired_too=True):
            slot, iri = self._places.root.slots.get(declared.name), self._names.declared(declared.name)
            if slot and slots[slot].predicate == iri and self._declared.get(slot) is not declared:
                message = f"{declared.name} is already the property of the top-level key {slot.key!r}"
                remedy = f'Choose another name, or let a [property] take that key over with paths = ["{slot.key}"].'
                self._context.problems.error(TermCode.NAME_TAKEN, message, declared.location, remedy)


def _holds_objects(places: Places, place: Place) -> bool:
    return place is places.root or any(_object_levels(part) for part in places.together(place))


def _object_levels(place: Place) -> set[int]:
    """Return the levels at which a place describes objects itself, leaving aside what it refers to."""
    depths = [depth for depth, kinds in kinds_by_depth(place.uses).items() if "object" in kinds]
    depths += [slot.owner_depth for slot in place.slots.values() if place.profiles or not slot.profiles]
    return set(map(place.level, depths))


def _take_definitions_too(places: Places, taken: dict[Place, Term]) -> None:
    """Give each definition the class that has taken every use of it, if there is one."""
    users: dict[Place, set[Term | None]] = defaultdict(set)
    for place in places:
        for use in place.uses:
            target = places.of[use.node.ref] if use.node.ref else None
            if target and not place.profiles and _outermost(place) is not target:
                alone = sum(bool(other.node.ref) for other in place.uses) == 1 and use.role is not Role.TEST
                users[target].add(taken.get(place) if alone else None)
    for target, classes in users.items():
        if len(classes) == 1 and (only := classes.pop()) and target.name in places.definitions:
            taken.setdefault(target, only)


def _outermost(place: Place) -> Place:
    while place.parent:
        place = place.parent
    return place


def _classes(
    places: Places, names: Names, taken: dict[Place, Term], targeted: dict[Place, int], extended: set[Term]
) -> Iterator[tuple[Place, Mapping[int, tuple[Term, ...]]]]:
    """Return the classes of each place. One that shapes target keeps its own, if its declared one has other members."""
    bound: dict[Term, list[Place]] = defaultdict(list)
    for place, term in taken.items():
        bound[term].append(place)
    for place in places:
        levels = _object_levels(place) | ({targeted[place]} if place in targeted else set())
        classes: dict[int, tuple[Term, ...]] = {
            n: (names.class_(place.name.part("item") if n else place.name),) for n in sorted(levels)
        }
        if declared := taken.get(place):
            level = max(levels, default=0)
            shared = declared in extended or any(place not in places.together(other) for other in bound[declared])
            own = classes[level] if shared and targeted.get(place) == level else ()
            classes[level] = (declared, *own)
        yield place, frozen(classes)
