"""Plans: what a schema says of the values at one position in a document, worked out once and then looked up."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import quote

from odrgen.ontology.data.applicable import Applied, KeyDemand, in_place, key_demands, of_index, of_key, tags_of
from odrgen.ontology.model.bindings import Slot, Spread
from odrgen.ontology.model.json_values import canonical_json, kind_of, number_text
from odrgen.ontology.model.names import whole_value
from odrgen.ontology.model.ontology import Ontology, Structure
from odrgen.ontology.model.subschemas import SchemaNode, pointer_text
from odrgen.rdf.namespaces import RDF
from odrgen.rdf.terms import Term, literal

_SAFE_IN_FRAGMENT = "/~!$&'()*+,;=:@"
# Documents can bring new keys and new mixtures of tags without end, and memory must not grow with them.
_MOST_REMEMBERED = 20_000


class Planner:
    """The plans of one schema."""

    def __init__(self, ontology: Ontology, structure: Structure) -> None:
        self.ontology, self.structure = ontology, structure
        targeted = (structure.schema.root, *structure.recursion.targeted)
        self._targets = {ontology.bindings.own_class(ontology.places.of[node]): node for node in targeted}
        self._positions: dict[tuple[Applied, ...], Position] = {}
        self.remembered = 0
        """How many plans and steps are kept."""

    @classmethod
    def without_depth_limit(cls, ontology: Ontology, structure: Structure) -> "Planner":
        """Return a planner that follows a recursive `$ref` to any depth, and not only as far as the shapes do."""
        return cls(ontology, replace(structure, recursion=replace(structure.recursion, turning=frozenset())))

    def root(self) -> "Position":
        """Return the position of a whole document. Plans are forgotten here, if too many are kept."""
        if self.remembered > _MOST_REMEMBERED:
            forgotten, self._positions, self.remembered = list(self._positions.values()), {}, 0
            for position in forgotten:
                position.forget_plans()
        root = self.structure.document
        return self.position([Applied(root, self.structure.recursion.start(root))])

    def position(self, starts: Iterable[Applied]) -> "Position":
        """Return the position at which just these subschemas are written."""
        key = tuple(dict.fromkeys(starts))
        if key not in self._positions:
            self._positions[key] = Position(self, key)
        return self._positions[key]

    @property
    def root_classes(self) -> tuple[Term, ...]:
        """The classes of a whole document. A definition has none unless it describes objects itself."""
        return self.ontology.bindings.classes[self.ontology.places.of[self.structure.document]].get(0, ())

    def typing(self, classes: Iterable[Term]) -> dict[tuple[Term, Term], None]:
        """Return the statements of membership in classes and their superclasses, which other engines need stated."""
        above = self.ontology.superclasses
        return {(RDF.type, stated): None for term in classes for stated in (term, *above.get(term, ()))}

    def applied(
        self, starts: Iterable[Applied], value: Any, too_deep: set[SchemaNode], ruled_out: Collection[SchemaNode] = ()
    ) -> list[Applied]:
        """Return all the subschemas that speak of a value, the dictionary's included."""
        applied = in_place(starts, value, self.structure.recursion, too_deep, ruled_out)
        addition = self.ontology.dictionary_addition
        roots = [subschema for subschema in applied if subschema.node is self.structure.schema.root]
        return applied + [subschema._replace(node=addition) for subschema in roots] if addition else applied

    def classes(self, kind: str, applied: list[Applied]) -> list[Term]:
        """Return the classes to state for a node. A targeted class is stated only where its shape applies."""
        places, by_place = self.ontology.places, self.ontology.bindings.classes
        targeted = self.structure.recursion.targeted
        classes: set[Term] = set()
        for node, _, meant in applied:
            place = places.of[node]
            level = place.level(places.use_of[node].depth)
            if node in targeted:
                classes.update(by_place[place][0])
            elif meant and kind == "object" and (place is not places.root or level):
                classes.update(by_place[place].get(level, ()))
        due = {node for node, _, meant in applied if meant or node in targeted}
        return sorted(term for term in classes if term not in self._targets or self._targets[term] in due)


class Position:
    """The subschemas that are written for a value. Which of their branches it means depends on its kind and keys."""

    def __init__(self, planner: Planner, starts: tuple[Applied, ...]) -> None:
        self._planner, self._starts = planner, starts
        self.too_deep: set[SchemaNode] = set()
        """The `$ref`s that are not followed here, because the shapes are not unrolled so far."""
        self.subschemas = [subschema.node for subschema in planner.applied(starts, None, self.too_deep)]
        """All that speak of a value here, whatever it is."""
        factors = {node: number_text(node.multiple_of.factor) for node in self.subschemas if node.multiple_of}
        self.factor_lengths = {node: len(text) for node, text in factors.items() if text.strip("0.") != "1"}
        """How long each `multipleOf` is, unless it is a power of ten."""
        self._plans: dict[tuple[object, ...] | None, NodePlan] = {}

    def plan(self, value: dict[str, Any] | list[Any], *, is_whole: bool = True) -> "NodePlan":
        """Return the plan for an object or an array. Unless it `is_whole`, a key that it lacks rules out no branch."""
        signature: tuple[object, ...] | None = None
        if isinstance(value, dict):
            signature = ()
            for key, numbers in self._tags.items():
                if key in value:
                    signature += key, numbers.get(_tag(value[key]))
        if (plan := self._plans.get(signature)) is None:
            plan = self._plans[signature] = self._new_plan(value, ())
        if not (plan.key_demands and is_whole and isinstance(value, dict)):
            return plan
        ruled_out = tuple([demand.branch for demand in plan.key_demands if not demand.is_met(value)])
        if not ruled_out:
            return plan
        if (signature, ruled_out) not in self._plans:
            self._plans[signature, ruled_out] = self._new_plan(value, ruled_out)
        return self._plans[signature, ruled_out]

    def _new_plan(self, value: dict[str, Any] | list[Any], ruled_out: Collection[SchemaNode]) -> "NodePlan":
        applied = self._planner.applied(self._starts, value, set(), ruled_out)
        demands = tuple(key_demands(applied, value)) if isinstance(value, dict) and not ruled_out else ()
        self._planner.remembered += 1
        return NodePlan(self._planner, kind_of(value), applied, demands)

    def forget_plans(self) -> None:
        """Drop the plans. Those of a recursive schema lead back here, and such a cycle would long stay in memory."""
        self._plans = {}

    @cached_property
    def _tags(self) -> dict[str, dict[object, int]]:
        """For each key that can rule out a branch, a number for each value that some branch lists."""
        tags: dict[str, dict[object, int]] = {}
        for branch in (branch for node in self.subschemas for branch in (*node.any_of, *node.one_of)):
            for key, values in tags_of(branch):
                numbers = tags.setdefault(key, {})
                for value in values:
                    numbers.setdefault(_tag(value), len(numbers))
        return tags


def _tag(value: Any) -> object:
    """Return a hashable that is equal for values that JSON Schema calls equal."""
    return value if isinstance(value, str) else (canonical_json(value),)


class KeyStep(NamedTuple):
    """How one key of an object is stated, and where it leads."""

    position: Position
    fragment: str
    """What it adds to the IRI of its object."""
    name: Term
    slots: tuple[Slot, ...]
    """Empty if the schema does not name it."""
    direct: tuple[Term, ...]
    """The properties that hold its value as it is, an array as one node."""
    converting: tuple[Slot, ...]
    """The slots whose properties hold its items instead, or its text with a datatype."""
    has_entry: bool


class NodePlan:
    """How to state the objects, or the arrays, to which some subschemas apply."""

    def __init__(self, planner: Planner, kind: str, applied: list[Applied], demands: tuple[KeyDemand, ...]) -> None:
        self._planner, self.applied = planner, applied
        self.key_demands = demands
        """What tells apart the branches that the tags do not."""
        nodes = [subschema.node for subschema in applied]
        self.classes = planner.classes(kind, applied)
        self.typing = planner.typing(self.classes)
        self.asks_text = any(kind_of(listed) == kind for node in nodes for listed in node.enum or ())
        self.asks_members = any(map(_asks_entries if kind == "object" else _asks_elements, nodes))
        """Whether a keyword needs each value paired with its key or its index."""
        self.asks_repeats = any(node.unique_items for node in nodes)
        self._tuple_length = max((len(node.prefix_items) for node in nodes), default=0)
        self._steps: dict[str, KeyStep] = {}
        self._items: dict[int, Position] = {}

    @cached_property
    def slots(self) -> Mapping[str, tuple[Slot, ...]]:
        """The slots of each key that any of the subschemas names."""
        return self._slots_of(self.applied)

    @cached_property
    def meant_slots(self) -> Mapping[str, tuple[Slot, ...]]:
        """The same, but only those of the subschemas that the value means, for each key that they name."""
        return {**self.slots, **self._slots_of(subschema for subschema in self.applied if subschema.meant)}

    def step(self, key: str) -> KeyStep:
        if (step := self._steps.get(key)) is None:
            slots = self.slots.get(key, ())
            needs_whole = any(slot.spread is not Spread.NONE or slot.judged_whole for slot in slots)
            converting = tuple(slot for slot in slots if slot.spread is not Spread.NONE or slot.typed_format)
            direct = [slot.predicate for slot in slots if slot not in converting]
            step = self._steps[key] = KeyStep(
                self._planner.position(of_key(self.applied, key)),
                quote(pointer_text((key,)), _SAFE_IN_FRAGMENT),
                literal(key),
                slots,
                (*direct, whole_value(key)) if needs_whole else tuple(direct),
                converting,
                self.asks_members or not slots,
            )
            self._planner.remembered += 1
        return step

    def item(self, index: int) -> Position:
        index = min(index, self._tuple_length)
        if index not in self._items:
            self._items[index] = self._planner.position(of_index(self.applied, index))
        return self._items[index]

    @cached_property
    def any_item(self) -> Position:
        """The position of an item whose index is not known."""
        indexes = range(self._tuple_length + 1)
        return self._planner.position(start for index in indexes for start in of_index(self.applied, index))

    def _slots_of(self, applied: Iterable[Applied]) -> dict[str, tuple[Slot, ...]]:
        slots: dict[str, tuple[Slot, ...]] = {}
        for node, _, _ in applied:
            for key, slot in self._planner.ontology.bindings.keys.get(node, {}).items():
                if slot not in slots.setdefault(key, ()):
                    slots[key] += (slot,)
        return slots


def _asks_entries(node: SchemaNode) -> bool:
    others = node.additional_properties
    return bool(node.pattern_properties or node.unevaluated_properties or (others and others.types != frozenset()))


def _asks_elements(node: SchemaNode) -> bool:
    return bool(node.contains or node.unevaluated_items or (node.prefix_items and node.items))
