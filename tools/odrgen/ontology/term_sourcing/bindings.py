"""Gives each place its property and its classes: those that records declare, or else generated ones."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from odrgen.base.codes.input_codes import TermCode
from odrgen.ontology.inputs.declarations import ClassDeclaration, Declared, NamedDeclaration, PropertyDeclaration
from odrgen.ontology.model.ontology import Structure
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.names import Names
from odrgen.ontology.term_sourcing.path_matches import take_over
from odrgen.ontology.term_sourcing.places import Place, Places, Role
from odrgen.ontology.term_sourcing.slots import TYPED_FORMATS, kinds_by_depth, separate_shared_slots, settle_slots
from odrgen.rdf.terms import Term


class Binder:
    def __init__(self, context: Context, places: Places) -> None:
        self._context, self._places, self._names = context, places, context.names
        properties = context.governance.of(PropertyDeclaration, retired_too=True)
        self._classes = context.governance.of(ClassDeclaration, retired_too=True)
        self._slots = take_over(properties, places, lambda place: place.is_slot, "key", context)

    def bind(self, structures: Sequence[Structure]) -> dict[SchemaNode, Term]:
        """Gives the subschemas whose faults are less than violations, each with the class to target."""
        self._bind_properties()
        self._refuse_taken_names()
        live = {slot: d for slot, d in self._slots.items() if not self._context.governance.is_retired(d)}
        soft = [slot for slot, declared in live.items() if declared.body.severity != "Violation"]
        owners = {slot: (slot.parent, slot.parent.level(slot.owner_depth)) for slot in soft if slot.parent}
        targeted = dict(owners.values())
        for structure in structures:
            roots = (structure.schema.root, *structure.recursion.targeted)
            targeted.update({self._places.of[node]: 0 for node in roots})
        extended = {term for c in self._classes for term in self._context.terms(c, "parents", c.body.parents)}
        _assign_classes(self._places, self._names, self._taken_by_classes(live), targeted, extended)
        return {
            use.node: owner.classes[level][-1]
            for slot, (owner, level) in owners.items()
            for use in (*slot.uses, *slot.overlaid)
            if use.role is Role.CERTAIN
        }

    def _bind_properties(self) -> None:
        formats = {datatype: name for name, datatype in TYPED_FORMATS.items()}
        declared_formats = {}
        for place in self._places:
            if declared := self._slots.get(place):
                place.predicate = self._names.declared(declared.name)
                declared_formats[place] = formats.get(self._context.range_of(declared) or "")
            elif place.is_slot:
                place.predicate = self._names.slot(place.name)
        settle_slots(self._places, declared_formats)
        separate_shared_slots(self._places)

    def _taken_by_classes(self, slots: dict[Place, Declared[PropertyDeclaration]]) -> dict[Place, Term]:
        """A property's declared range takes its paths too, since its values must be of that class."""
        holds_objects = partial(_holds_objects, self._places)
        claimed = take_over(self._classes, self._places, holds_objects, "object", self._context)
        taken = {place: self._names.declared(declared.name) for place, declared in claimed.items()}
        classes = {self._names.declared(declared.name) for declared in self._classes}
        for slot, declared in slots.items():
            if (stated := self._context.range_of(declared)) and stated in classes and holds_objects(slot):
                taken.setdefault(slot, stated)
        _take_definitions_too(self._places, taken)
        return taken

    def _refuse_taken_names(self) -> None:
        for declared in self._context.governance.of(NamedDeclaration, retired_too=True):
            slot = self._places.root.slots.get(declared.name)
            if slot and slot.predicate == self._names.declared(declared.name) and self._slots.get(slot) is not declared:
                message = f"{declared.name} is already the property of the top-level key {slot.key!r}"
                remedy = f'Choose another name, or let a [property] take that key over with paths = ["{slot.key}"].'
                self._context.problems.error(TermCode.NAME_TAKEN, message, declared.location, remedy)


def _holds_objects(places: Places, place: Place) -> bool:
    return place is places.root or any(_object_levels(each) for each in places.together(place))


def _object_levels(place: Place) -> set[int]:
    """The levels at which a place describes objects itself, leaving aside what it refers to."""
    depths = [depth for depth, kinds in kinds_by_depth(place.uses).items() if "object" in kinds]
    depths += [slot.owner_depth for slot in place.slots.values() if place.profiles or not slot.profiles]
    return set(map(place.level, depths))


def _take_definitions_too(places: Places, taken: dict[Place, Term]) -> None:
    """A class that takes every use of a definition takes the definition."""
    users: dict[Place, set[Term | None]] = defaultdict(set)
    for place in places:
        for use in place.uses:
            target = places.of[use.node.ref] if use.node.ref else None
            if target and not place.profiles and _unit(place) is not target:
                alone = sum(bool(other.node.ref) for other in place.uses) == 1 and use.role is not Role.TEST
                users[target].add(taken.get(place) if alone else None)
    for target, classes in users.items():
        if len(classes) == 1 and (only := classes.pop()) and target.name in places.definitions:
            taken.setdefault(target, only)


def _unit(place: Place) -> Place:
    while place.parent:
        place = place.parent
    return place


def _assign_classes(
    places: Places, names: Names, taken: dict[Place, Term], targeted: dict[Place, int], extended: set[Term]
) -> None:
    """A place that shapes target keeps a class to itself, where its declared one has other members too."""
    bound: dict[Term, list[Place]] = defaultdict(list)
    for place, term in taken.items():
        bound[term].append(place)
    for place in places:
        levels = _object_levels(place) | ({targeted[place]} if place in targeted else set())
        place.classes = {n: [names.class_(place.name.part("item") if n else place.name)] for n in sorted(levels)}
        if declared := taken.get(place):
            level = max(levels, default=0)
            shared = declared in extended or any(place not in places.together(other) for other in bound[declared])
            own = place.classes[level] if shared and targeted.get(place) == level else []
            place.classes[level] = [declared, *own]
