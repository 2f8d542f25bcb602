"""Gives each place its property and its classes: a record's, else the term map's, else generated ones."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from odrgen.base.codes.input_codes import TermCode
from odrgen.ontology.inputs.declarations import ClassDeclaration, Declared, PropertyDeclaration
from odrgen.ontology.model.bindings import Bindings, Slot
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.json_values import OBJECTS
from odrgen.ontology.model.names import ROOT, Name
from odrgen.ontology.model.ontology import Structure
from odrgen.ontology.model.ontology_terms import TermKind
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.places import Place, Places, Role, kinds_by_depth
from odrgen.ontology.model.string_formats import TYPED_FORMATS
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.mapped_names import MapCell, MappedNames
from odrgen.ontology.term_sourcing.path_matches import take_over
from odrgen.ontology.term_sourcing.slot_rules import settle_slots, slots_by_key
from odrgen.rdf.namespaces import RDFS
from odrgen.rdf.terms import Term


class Binder:
    """Works out the model's `Bindings`."""

    def __init__(self, context: Context, places: Places, mapped: MappedNames) -> None:
        self._context, self._places, self._names, self._mapped = context, places, context.names, mapped
        self._classes = context.in_force.of(ClassDeclaration, retired_too=True)
        self.renamed: set[Term] = set()
        """The terms that places would have had, but for a record that renames them."""

    def bind(self, structures: Sequence[Structure]) -> Bindings:
        places, in_force = self._places, self._context.in_force
        slots = self._slots()
        declared = {place: table for place, slot in slots.items() if (table := self._property_table(slot.predicate))}
        live = {slot: table for slot, table in declared.items() if not in_force.is_retired(table)}
        soft = [slot for slot, table in live.items() if table.body.severity != "Violation"]
        owners = {slot: _owner(slot) for slot in soft}
        named = self._named_classes(live)
        targeted = dict([*owners.values(), *self._owners_apart(live, named, slots)])
        for structure in structures:
            roots = (structure.schema.root, *structure.recursion.targeted)
            targeted.update({places.of[node]: 0 for node in roots})
        classes = dict(self._place_classes(named, targeted))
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

    def _latest(self, term: Term) -> Term:
        if (latest := self._context.latest(term)) != term:
            self.renamed.add(term)
        return latest

    def _property_table(self, term: Term) -> Declared[PropertyDeclaration] | None:
        declared = self._context.in_force.declaring.get(term)
        return declared if declared and isinstance(declared.body, PropertyDeclaration) else None

    def _slots(self) -> dict[Place, Slot]:
        context, formats = self._context, {datatype: name for name, datatype in TYPED_FORMATS.items()}
        tables = context.in_force.of(PropertyDeclaration, retired_too=True)
        taken = take_over(tables, self._places, lambda place: place.is_slot, "key", context)
        predicates, declared_formats, cells = {}, {}, {}
        for place in self._places:
            if place in taken:
                predicate = context.iri(taken[place])
            elif not place.is_slot:
                continue
            elif cell := self._mapped.cell(place, "property"):
                predicate, cells[place] = cell.term, cell
            else:
                predicate = self._generated_property(place)
            predicates[place] = self._latest(predicate)
            if table := self._property_table(predicates[place]):
                declared_formats[place] = formats.get(context.range_of(table) or "")
            elif len(ranges := context.adoption.objects(predicates[place], RDFS.range)) == 1:
                declared_formats[place] = formats.get(ranges[0])
        slots = settle_slots(self._places, predicates, declared_formats)
        self._refuse_mixed_kinds(slots, cells)
        for place, cell in cells.items():
            if misfit := self._misfit(slots[place]):
                self._mapped.refuse_merge(cell, misfit, "Give it another property.")
        return slots

    def _generated_property(self, place: Place) -> Term:
        """Return the property of a slot that nothing names. A top-level key gives way to a name in the term map."""
        term = self._names.slot(place.name)
        declared = self._context.in_force.declaring.get(term)
        if adopted := self._context.adoption.terms.get(term):
            # One IRI is one term, unless the key cannot be that term.
            fits = adopted.kind == "property" and not self._misfit(settle_slots(self._places, {place: term}, {})[place])
            if fits:
                return term
        elif term not in self._mapped.cells and not declared:
            return term
        if declared and not adopted and not self._mapped.term_map:
            message = f"{declared.name} is already the property of the top-level key {place.key!r}"
            remedy = f'Choose another name, or let a [property] take that key over with paths = ["{place.key}"].'
            self._context.problems.error(TermCode.NAME_TAKEN, message, declared.location, remedy)
        return self._names.slot(Name(f"{ROOT}.{place.name.text}"))

    def _misfit(self, slot: Slot) -> str | None:
        """Return why an adopted or imported property cannot hold a slot's values, if it cannot."""
        kind = self._context.adoption.kind(slot.predicate)
        if kind is TermKind.DATATYPE_PROPERTY and "object" in slot.kinds:
            return "it holds objects, and that is a datatype property"
        if kind is TermKind.OBJECT_PROPERTY and slot.kinds - OBJECTS:
            return "it holds plain values, and that is an object property"
        return None

    def _refuse_mixed_kinds(self, slots: Mapping[Place, Slot], cells: Mapping[Place, MapCell]) -> None:
        """Refuse to let the map give one of our own properties both objects and plain values: OWL keeps them apart."""
        sides: dict[Term, dict[bool, list[Place]]] = defaultdict(lambda: {True: [], False: []})
        for place, slot in slots.items():
            if slot.kinds and (slot.kinds == OBJECTS or "object" not in slot.kinds):
                sides[slot.predicate][slot.kinds == OBJECTS].append(place)
        for predicate, by_side in sides.items():
            if not all(by_side.values()) or not self._context.references.is_minted(predicate):
                continue
            # The rarer kind is the likelier mistake, and of two the later row.
            mapped = {side: [cells[place] for place in group if place in cells] for side, group in by_side.items()}
            blamed = [
                (-len(by_side[side]), group[-1].row.location.line, side) for side, group in mapped.items() if group
            ]
            if blamed:
                side = max(blamed)[2]
                held, other = ("objects", "plain values") if side else ("plain values", "objects")
                fault = f"it holds {held}, and {path_of(by_side[not side][0])} holds {other}"
                for cell in mapped[side]:
                    self._mapped.refuse_merge(cell, fault, "Give one of the two another property.")

    def _named_classes(self, slots: dict[Place, Declared[PropertyDeclaration]]) -> dict[Place, dict[int | None, Term]]:
        """Return the classes that the map gives each place, by level, and under None the one that a record does."""
        context, holds_objects = self._context, partial(_holds_objects, self._places)
        named: dict[Place, dict[int | None, Term]] = defaultdict(dict)
        for place, level in self._mapped.term_map.rows if self._mapped.term_map else ():
            if (cell := self._mapped.cell(place, "class", level)) and (not place.parent or holds_objects(place)):
                named[place][level] = self._latest(cell.term)
        claimed = take_over(self._classes, self._places, holds_objects, "object", context)
        taken = {place: self._latest(context.iri(declared)) for place, declared in claimed.items()}
        classes = {
            *map(context.iri, self._classes),
            *(term for by_level in named.values() for term in by_level.values()),
        }
        # A property's range takes its paths, since their values must be of that class.
        for slot, declared in slots.items():
            if (stated := context.range_of(declared)) and stated in classes and holds_objects(slot):
                taken.setdefault(slot, stated)
        _take_definitions_too(self._places, taken)
        for place, term in taken.items():
            named[place][None] = term
        return named

    def _owners_apart(
        self,
        live: Mapping[Place, Declared[PropertyDeclaration]],
        named: Mapping[Place, Mapping[int | None, Term]],
        slots: Mapping[Place, Slot],
    ) -> Iterator[tuple[Place, int]]:
        """Return the objects of which a record requires a key that other objects of their mapped class lack."""
        members: dict[Term, list[Place]] = defaultdict(list)
        for place, by_level in named.items():
            for term in () if place.profiles else by_level.values():
                members[term].append(place)
        everywhere: dict[tuple[Term, Term], bool] = {}
        for slot, table in live.items():
            owner, level = _owner(slot)
            by_level, predicate = named.get(owner, {}), slots[slot].predicate
            if (
                table.body.domain
                or not (table.body.cardinality or (0,))[0]
                or None in by_level
                or level not in by_level
            ):
                continue
            if (pair := (by_level[level], predicate)) not in everywhere:
                everywhere[pair] = all(self._has_property(member, predicate, slots) for member in members[pair[0]])
            if not everywhere[pair]:
                yield owner, level

    def _has_property(self, owner: Place, predicate: Term, slots: Mapping[Place, Slot]) -> bool:
        keys = (slot for place in self._places.together(owner) for slot in place.slots.values())
        return any(slots[slot].predicate == predicate for slot in keys)

    def _place_classes(
        self, named: Mapping[Place, Mapping[int | None, Term]], targeted: Mapping[Place, int]
    ) -> Iterator[tuple[Place, Mapping[int, tuple[Term, ...]]]]:
        """Return the classes of each place. A targeted place keeps its own, if its named one has other members."""
        context, places = self._context, self._places
        members: dict[Term, list[Place]] = defaultdict(list)
        for place, by_level in named.items():
            for term in by_level.values():
                members[term].append(place)
        with_unseen_members = {term for c in self._classes for term in context.terms(c, "parents", c.body.parents)}
        with_unseen_members |= set(map(context.latest, self._mapped.beyond_base))

        def has_other_members(term: Term, place: Place) -> bool:
            if term in with_unseen_members or not context.references.is_minted(term):
                return True
            is_also_of_items = {named[place].get(0), named[place].get(1)} == {term}
            return is_also_of_items or any(place not in places.together(other) for other in members[term])

        for place in places:
            levels = _object_levels(place) | ({targeted[place]} if place in targeted else set())
            own = {n: self._latest(self._names.class_(place.name.part("item") if n else place.name)) for n in levels}
            classes: dict[int, tuple[Term, ...]] = {level: (own[level],) for level in sorted(own)}
            # A record's class comes last, so it replaces the map's.
            for stated_level, term in named.get(place, {}).items():
                level = max(levels, default=0) if stated_level is None else stated_level
                if level in levels or (not levels and _holds_objects(places, place)):
                    keeps_own = targeted.get(place) == level and has_other_members(term, place)
                    classes[level] = (term, own[level]) if keeps_own else (term,)
            yield place, frozen(classes)


def _owner(slot: Place) -> tuple[Place, int]:
    """Return the place and the level of the object that has a key."""
    assert slot.parent
    return slot.parent, slot.parent.level(slot.owner_depth)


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
