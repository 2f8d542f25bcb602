"""Places: where in a document a subschema applies. Branches and array items share the place of their path."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from odrgen.ontology.model.constraints import Relation
from odrgen.ontology.model.freezing import no_entries
from odrgen.ontology.model.json_values import NUMBERS, Kinds, kind_of, scalar_literal
from odrgen.ontology.model.names import Name
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.terms import Term


class Role(Enum):
    """How a subschema bears on the value at its place."""

    CERTAIN = auto()
    """Applies to whatever stands at its place."""
    BRANCH = auto()
    """Describes what stands there in some cases."""
    TEST = auto()
    """Only asks about it, as `if` and `not` do."""


class Use(NamedTuple):
    """A subschema as it applies at a place."""

    node: SchemaNode
    depth: int
    """How many arrays deep the value is."""
    role: Role


@dataclass(frozen=True, eq=False, slots=True)
class Place:
    """The root, a definition, or a data path from one of them, with the subschemas that apply there."""

    name: Name
    key: str
    parent: "Place | None" = None
    is_slot: bool = False
    """Whether it is the place of a key that the schema names."""
    owner_depth: int = 0
    """How many arrays lie between its parent and the object that has its key."""
    uses: tuple[Use, ...] = ()
    slots: Mapping[str, "Place"] = no_entries()
    unnamed: Mapping[str, "Place"] = no_entries()
    """The places of values under keys that the schema does not name, and of those keys themselves."""
    profiles: frozenset[str] = frozenset()
    """The profiles that add this place. Empty where the base has it."""
    overlaid: tuple[Use, ...] = ()
    """What profiles say of a place that the base has."""

    def level(self, depth: int) -> int:
        """Return which of its classes an object has, by array depth.

        A root or a definition has one class for itself (0) and one for its items (1). Elsewhere they are one.
        """
        return min(depth, 1) if self.parent is None else 0

    def base_slot(self, key: str) -> "Place | None":
        """Return the slot of a key, unless only profiles have it."""
        slot = self.slots.get(key)
        return slot if slot and not slot.profiles else None

    def children(self) -> list["Place"]:
        return [*self.slots.values(), *self.unnamed.values()]


@dataclass(frozen=True, eq=False, slots=True)
class Places:
    """Every place of the schema, the dictionary and the profiles. Iteration gives parents before their children."""

    root: Place
    definitions: Mapping[Name, Place]
    of: Mapping[SchemaNode, Place]
    use_of: Mapping[SchemaNode, Use]

    def __iter__(self) -> Iterator[Place]:
        places = [self.root, *self.definitions.values()]
        for place in places:
            if place.slots or place.unnamed:
                places += place.children()
        return iter(places)

    def together(self, start: Place) -> list[Place]:
        """Return a place, then the places whose descriptions its `$ref`s bring in."""
        places = [start]
        for place in places:
            for use in (*place.uses, *place.overlaid):
                if use.node.ref and self.of[use.node.ref] not in places:
                    places.append(self.of[use.node.ref])
        return places

    def slots_named(self, owner: Place, key: str) -> list[Place]:
        """Return the base's slots that a key leads to from a place, through `$ref`s too."""
        return [slot for place in self.together(owner) if (slot := place.base_slot(key))]


def alongside(use: Use) -> Iterator[Use]:
    """Return the subschemas written inside one that share its place."""
    node, depth, role = use
    branch = Role.BRANCH if role is Role.CERTAIN else role
    for child in node.all_of:
        yield Use(child, depth, role)
    if node.items:
        yield Use(node.items, depth + 1, branch if node.prefix_items else role)
    for child in filter(None, (*node.prefix_items, node.contains, node.unevaluated_items)):
        yield Use(child, depth + 1, branch)
    for child in node.branches():
        yield Use(child, depth, branch)
    for child in node.tests():
        yield Use(child, depth, Role.TEST)


def describing(uses: Iterable[Use]) -> list[Use]:
    """Return the uses that describe a value, rather than test it, and all that they bring in through `$ref`."""
    described = [use for use in uses if use.role is not Role.TEST]
    seen: set[SchemaNode] = set()
    for use in described:
        if use.node.ref and use.node.ref not in seen:
            inside = [Use(use.node.ref, use.depth, use.role)]
            for inner in inside:
                seen.add(inner.node)
                inside += [child for child in alongside(inner) if child.role is not Role.TEST]
            described += inside
    return described


def kinds_by_depth(uses: Iterable[Use]) -> dict[int, Kinds]:
    """Return the kinds of value at each array depth: those stated, or failing that those that keywords suggest."""
    stated: dict[int, Kinds] = defaultdict(frozenset)
    suggested: dict[int, Kinds] = defaultdict(frozenset)
    for node, depth, _ in uses:
        if kinds := node.stated_kinds():
            stated[depth] |= kinds
        elif node.properties or node.pattern_properties:
            suggested[depth] |= {"object"}
        elif node.items or node.prefix_items:
            suggested[depth] |= {"array"}
        elif node.pattern or node.format or node.length:
            suggested[depth] |= {"string"}
        elif any(bound.relation in (Relation.AT_LEAST, Relation.AT_MOST) for bound in node.bounds):
            suggested[depth] |= NUMBERS
    return {**suggested, **stated}


def array_depth(place: Place) -> int:
    """Return how many levels of array a place's value can have."""
    return sum("array" in kinds for kinds in kinds_by_depth(describing(place.uses)).values())


def listed_values(uses: Iterable[Use]) -> dict[Term, Any]:
    """Return the texts and numbers that `enum` and `const` list, by literal. Other values make no concepts."""
    values = (value for use in uses for value in use.node.enum or ())
    return {scalar_literal(value): value for value in values if kind_of(value) in NUMBERS | {"string"}}
