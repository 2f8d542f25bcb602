"""Places: where in a document a subschema applies. Branches and array items share the place of their path."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from odrgen.ontology.model.json_values import ANY, Kinds, kind_of, kinds_of_types
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.ontology.term_sourcing.names import ROOT, ROOT_NAME, Name
from odrgen.rdf.terms import Term


class Role(Enum):
    CERTAIN = auto()
    """Applies to whatever stands at its place."""
    BRANCH = auto()
    """Describes what stands there in some cases."""
    TEST = auto()
    """Only asks about it, as `if` and `not` do."""


class Use(NamedTuple):
    node: SchemaNode
    depth: int
    """How many arrays deep the value is."""
    role: Role


class Spread(Enum):
    """What a slot's property holds when the key's value is an array."""

    NONE = auto()
    ITEMS = auto()
    LEAVES = auto()


@dataclass(eq=False, slots=True)
class Place:
    name: Name
    key: str
    parent: "Place | None" = None
    is_slot: bool = False
    uses: list[Use] = field(default_factory=list)
    slots: dict[str, "Place"] = field(default_factory=dict)
    unnamed: dict[str, "Place"] = field(default_factory=dict)
    """The places of values under keys that the schema does not name, and of those keys themselves."""
    owner_depth: int = 0
    profiles: set[str] = field(default_factory=set)
    """The profiles that add this place. Empty where the base has it."""
    overlaid: list[Use] = field(default_factory=list)
    """What profiles say of a place that the base has."""

    # Settled by term sourcing, then read by both the shapes and the lifter.
    predicate: Term = ""
    spread: Spread = Spread.NONE
    typed_format: str | None = None
    may_be_typed: bool = False
    judged_whole: bool = False
    """Its property also holds another key's values on the same node, so shapes cannot judge by it."""
    classes: dict[int, list[Term]] = field(default_factory=dict)
    """By `level`. The last of each list is the narrowest."""

    def level(self, depth: int) -> int:
        """A root or a definition has one class for itself and one for its items. Elsewhere they are one."""
        return min(depth, 1) if self.parent is None else 0

    def base_slot(self, key: str) -> "Place | None":
        slot = self.slots.get(key)
        return slot if slot and not slot.profiles else None

    def children(self) -> list["Place"]:
        return [*self.slots.values(), *self.unnamed.values()]


def stated_kinds(node: SchemaNode) -> Kinds | None:
    """The kinds of value that a subschema admits by its own `type` and `enum`."""
    kinds = None if node.types is None else kinds_of_types(node.types)
    if node.enum is None:
        return kinds
    listed = frozenset(map(kind_of, node.enum))
    return listed if kinds is None else kinds & listed


def possible_kinds(node: SchemaNode) -> Kinds:
    """The same, narrowed by its `$ref` and `allOf`."""
    kinds, found = ANY, [node]
    for each in found:
        if (stated := stated_kinds(each)) is not None:
            kinds &= stated
        found += [child for child in (each.ref, *each.all_of) if child and child not in found]
    return kinds


def _alongside(use: Use) -> Iterator[Use]:
    """The subschemas written in one that share its place."""
    node, depth, role = use
    branch = Role.BRANCH if role is Role.CERTAIN else role
    yield from (Use(child, depth, role) for child in node.all_of)
    if node.items:
        yield Use(node.items, depth + 1, branch if node.prefix_items else role)
    for child in filter(None, (*node.prefix_items, node.contains, node.unevaluated_items)):
        yield Use(child, depth + 1, branch)
    yield from (Use(child, depth, branch) for child in node.branches())
    yield from (Use(child, depth, Role.TEST) for child in node.tests())


class Places:
    def __init__(self) -> None:
        self.root = Place(ROOT_NAME, ROOT)
        self.definitions: dict[Name, Place] = {}
        self.of: dict[SchemaNode, Place] = {}
        self.use_of: dict[SchemaNode, Use] = {}

    def __iter__(self) -> Iterator[Place]:
        found = [self.root, *self.definitions.values()]
        for place in found:
            found += place.children()
        return iter(found)

    def add(
        self, root: SchemaNode, definitions: Mapping[tuple[str, ...], SchemaNode], profile: str | None = None
    ) -> None:
        self._walk(self.root, root, profile)
        for parts, node in sorted(definitions.items()):
            name = Name.of_definition(parts)
            place = self._found(self.definitions.get(name), Place(name, parts[-1]), profile)
            self.definitions[name] = place
            self._walk(place, node, profile)

    def slot(self, owner: Place, key: str, depth: int, profile: str | None = None) -> Place:
        new = Place(owner.name.child(key), key, owner, is_slot=True, owner_depth=depth)
        owner.slots[key] = self._found(owner.slots.get(key), new, profile)
        return owner.slots[key]

    def attach(self, place: Place, use: Use, profile: str | None = None) -> None:
        self.of[use.node] = place
        self.use_of[use.node] = use
        (place.overlaid if profile and not place.profiles else place.uses).append(use)

    def reach(self, uses: list[Use]) -> list[Use]:
        """Those that describe a value, and all that they bring in through `$ref`."""
        found = [use for use in uses if use.role is not Role.TEST]
        seen: set[SchemaNode] = set()
        for use in found:
            if use.node.ref and use.node.ref not in seen:
                inside = [Use(use.node.ref, use.depth, use.role)]
                for inner in inside:
                    seen.add(inner.node)
                    inside += [child for child in _alongside(inner) if child.role is not Role.TEST]
                found += inside
        return found

    def together(self, place: Place) -> list[Place]:
        """A place, then the places whose descriptions its `$ref`s bring in."""
        found = [place]
        for each in found:
            for use in (*each.uses, *each.overlaid):
                if use.node.ref and self.of[use.node.ref] not in found:
                    found.append(self.of[use.node.ref])
        return found

    def slots_named(self, place: Place, key: str) -> list[Place]:
        """Where a data path leads from a place, through `$ref`s too."""
        return [slot for each in self.together(place) if (slot := each.base_slot(key))]

    @staticmethod
    def _found(existing: Place | None, new: Place, profile: str | None) -> Place:
        place = existing or new
        if profile and (place is new or place.profiles):
            place.profiles.add(profile)
        return place

    def _walk(self, start: Place, node: SchemaNode, profile: str | None) -> None:
        pending = [(start, Use(node, 0, Role.CERTAIN))]
        while pending:
            place, use = pending.pop()
            if use.node not in self.of:
                self.attach(place, use, profile)
                inner = [*self._below(place, use, profile), *((place, child) for child in _alongside(use))]
                pending += reversed(inner)

    def _below(self, place: Place, use: Use, profile: str | None) -> Iterator[tuple[Place, Use]]:
        node, depth, role = use
        for key, child in node.properties.items():
            yield self.slot(place, key, depth, profile), Use(child, 0, role)
        values = (node.additional_properties, node.unevaluated_properties, *(c for _, c in node.pattern_properties))
        unnamed = [("value", child) for child in values] + [("key", node.property_names)]
        for suffix, inner in unnamed:
            if inner:
                new = Place(place.name.part(suffix), f"{place.key} {suffix}", place)
                place.unnamed[suffix] = self._found(place.unnamed.get(suffix), new, profile)
                yield place.unnamed[suffix], Use(inner, 0, Role.BRANCH if role is Role.CERTAIN else role)
