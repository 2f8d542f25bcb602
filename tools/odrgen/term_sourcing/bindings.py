"""Gives each place its property and its classes: those that records declare, or else generated ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from odrgen.diagnostics import Problems, did_you_mean
from odrgen.diagnostics.codes.terms import TermCode
from odrgen.inputs.declarations import ClassDeclaration, Declared, PropertyDeclaration
from odrgen.inputs.schema.model import SchemaNode
from odrgen.model.terms import Term
from odrgen.term_sourcing.declared import range_of
from odrgen.term_sourcing.names import Names
from odrgen.term_sourcing.ontology import Structure
from odrgen.term_sourcing.paths import matching_places, path_of
from odrgen.term_sourcing.places import Place, Places, Role
from odrgen.term_sourcing.references import References
from odrgen.term_sourcing.slots import TYPED_FORMATS, kinds_by_depth, separate_shared_slots, settle_slots


class Binder:
    def __init__(self, places: Places, names: Names, references: References, problems: Problems) -> None:
        self._places, self._names, self._references, self._problems = places, names, references, problems
        self._slots: dict[Place, Declared[PropertyDeclaration]] = {}

    def bind_properties(self, properties: Sequence[Declared[PropertyDeclaration]]) -> None:
        places, names = self._places, self._names
        self._slots = _take_over(properties, places, lambda place: place.is_slot, "key", self._problems)
        formats = {datatype: name for name, datatype in TYPED_FORMATS.items()}
        declared_formats = {}
        for place in places:
            if declared := self._slots.get(place):
                place.predicate = names.declared(declared.name)
                declared_formats[place] = formats.get(range_of(declared, self._references) or "")
            elif place.is_slot:
                place.predicate = names.slot(place.name)
        settle_slots(places, declared_formats)
        separate_shared_slots(places)

    def bind_classes(
        self, classes: Sequence[Declared[ClassDeclaration]], structures: Sequence[Structure]
    ) -> dict[SchemaNode, Term]:
        """Gives the subschemas whose faults are less than violations, each with the class to target."""
        places = self._places
        claimed = _take_over(classes, places, partial(_holds_objects, places), "object", self._problems)
        taken = {place: self._names.declared(declared.name) for place, declared in claimed.items()}
        class_terms = {self._names.declared(declared.name) for declared in classes}
        for slot, declared in self._slots.items():
            stated = range_of(declared, self._references)
            if stated and stated in class_terms and _holds_objects(places, slot):
                taken.setdefault(slot, stated)
        _take_definitions_too(places, taken)

        soft = [slot for slot, declared in self._slots.items() if declared.body.severity in ("Warning", "Info")]
        owners = {slot: (slot.parent, slot.parent.level(slot.owner_depth)) for slot in soft if slot.parent}
        targeted = dict(owners.values())
        for structure in structures:
            targeted.update({places.of[node]: 0 for node in (structure.schema.root, *structure.recursion.targeted)})
        parents = (self._references.term(text, c.locate(["parents"])) for c in classes for text in c.body.parents)
        _assign_classes(places, self._names, taken, targeted, set(filter(None, parents)))
        return {
            use.node: owner.classes[level][-1]
            for slot, (owner, level) in owners.items()
            for use in (*slot.uses, *slot.overlaid)
            if use.role is Role.CERTAIN
        }

    def refuse_taken_names(self, declarations: Iterable[Declared[Any]]) -> None:
        for declared in declarations:
            slot = self._places.root.slots.get(declared.name)
            if slot and slot.predicate == self._names.declared(declared.name) and self._slots.get(slot) is not declared:
                message = f"{declared.name} is already the property of the top-level key {slot.key!r}"
                remedy = f'Choose another name, or let a [property] take that key over with paths = ["{slot.key}"].'
                self._problems.error(TermCode.NAME_TAKEN, message, declared.location, remedy)


def _take_over(
    declarations: Iterable[Declared[Any]], places: Places, fits: Callable[[Place], bool], what: str, problems: Problems
) -> dict[Place, Declared[Any]]:
    """The places that declarations name. A path spelt out in full wins over a wildcard."""
    claims: dict[Place, list[tuple[bool, Declared[Any], int]]] = defaultdict(list)
    for declared in declarations:
        for index, path in enumerate(declared.body.paths):
            for place in _matches(declared, index, places, fits, what, problems):
                claims[place].append(("*" in path, declared, index))
    taken = {}
    for place, claimed in claims.items():
        vague, taken[place], _ = min(claimed, key=lambda claim: claim[0])
        for is_vague, other, index in claimed:
            if is_vague == vague and other is not taken[place]:
                message = f"{path_of(places, place)} is taken by {other.name} and by {taken[place].name}"
                remedy = f"Remove it here or at {taken[place].location}."
                problems.error(TermCode.PATH_TAKEN, message, other.locate(["paths", index]), remedy)
    return taken


def _matches(
    declared: Declared[Any], index: int, places: Places, fits: Callable[[Place], bool], what: str, problems: Problems
) -> list[Place]:
    path = declared.body.paths[index]
    try:
        matched = matching_places(places, path)
    except ValueError as error:
        remedy = "Write keys with dots between them and [] after an array, as in a.b[].c."
        problems.error(TermCode.PATH_INVALID, f"{path!r}: {error}", declared.locate(["paths", index]), remedy)
        return []
    if not (found := list(filter(fits, matched))):
        hint = "" if matched else did_you_mean(path, (path_of(places, place) for place in places if fits(place)))
        remedy = f"{hint}Name a path of the schema or the dictionary, or remove this one."
        problems.error(
            TermCode.PATH_UNMATCHED, f"{path!r} matches no {what}", declared.locate(["paths", index]), remedy
        )
    return found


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
