"""How each key and each object of a document is stated in RDF. The shapes and the lifter both read this."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from odrgen.ontology.model.json_values import Kinds
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.terms import Term


class Spread(Enum):
    """What a slot's property holds when the key's value is an array."""

    NONE = auto()
    """The array itself, as one node."""
    ITEMS = auto()
    """Each item."""
    LEAVES = auto()
    """Each item of each inner array, at any depth."""


@dataclass(frozen=True, slots=True, eq=False)
class Slot:
    """How the values of one key, at one place, are stated."""

    place: Place
    predicate: Term
    spread: Spread
    kinds: Kinds
    """What the property holds, null aside. Empty where the schema does not say."""
    typed_format: str | None
    """The format whose valid values become typed literals."""
    judged_whole: bool = False
    """Its property also holds another key's values on the same node, so shapes cannot judge by it."""

    @property
    def key(self) -> str:
        return self.place.key


@dataclass(frozen=True, slots=True, eq=False)
class Bindings:
    """The property of every slot, and the classes of every place that holds objects."""

    slots: Mapping[Place, Slot]
    keys: Mapping[SchemaNode, Mapping[str, Slot]]
    """For each subschema that describes or requires keys, the slot of each key that has one."""
    classes: Mapping[Place, Mapping[int, tuple[Term, ...]]]
    """For every place, its classes by `Place.level`, the narrowest last."""
    may_be_typed: frozenset[Place]
    """The places whose text may reach the shapes as a typed date or time."""
    softened: Mapping[SchemaNode, Term]
    """The subschemas whose faults are declared to be less than violations, and the class that their shapes target."""

    def slot_of(self, owner: SchemaNode, key: str) -> Slot | None:
        return self.keys[owner].get(key) if owner in self.keys else None

    def own_class(self, place: Place) -> Term:
        """Return the class by which shapes target a root or a recursive definition."""
        return self.classes[place][0][-1]

    def innermost_classes(self, place: Place) -> tuple[Term, ...]:
        """Return the classes of a place's items if they are objects, else those of its own value."""
        by_level = self.classes[place]
        return by_level[max(by_level)] if by_level else ()
