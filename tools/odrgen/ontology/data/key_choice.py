"""Decides, for RDF that does not state its JSON, which key each value goes under and in how many arrays."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from odrgen.ontology.data.plans import Position
from odrgen.ontology.model.json_values import ARRAYS, CONTAINERS, NUMBERS, canonical_json, kind_of
from odrgen.ontology.model.places import Place, describing, kinds_by_depth
from odrgen.rdf.terms import Term, is_iri

_DIGITS = re.compile("([0-9]+)")


class HeldValue(NamedTuple):
    """The object of a statement, and the kind of JSON value that it becomes."""

    term: Term
    kind: str
    scalar: Any = None

    @property
    def identity(self) -> str:
        """What is equal for two terms that become the same value."""
        return self.term if self.kind in CONTAINERS else canonical_json(self.scalar)


class Nesting:
    """How many arrays deep the schema admits each kind of value at a position, which has these places."""

    def __init__(self, position: Position, places: Iterable[Place]) -> None:
        uses = describing(use for place in places for use in place.uses)
        self.kinds = kinds_by_depth(uses)
        # With no `type`, a subschema that describes both keys and items admits both.
        typed = {depth for node, depth, _ in uses if node.stated_kinds()}
        for depth in {depth for node, depth, _ in uses if node.items or node.prefix_items} - typed:
            self.kinds[depth] |= ARRAYS
        self._positions = [position]
        # Where the schema says nothing, one array is needed to hold several values, and more would say nothing.
        while "array" in self.kinds.get(len(self._positions) - 1, CONTAINERS if len(self._positions) == 1 else ()):
            self._positions.append(self._positions[-1].plan([]).any_item)

    def depths(self, kind: str) -> list[int]:
        return [depth for depth in range(len(self._positions)) if kind in self.kinds.get(depth, (kind,))]

    def position(self, depth: int) -> Position:
        return self._positions[depth]


class KeyValues:
    """The values that have been put under one key. `misfit` counts what a value would have no place for somewhere."""

    def __init__(self, nesting: Nesting, misfit: Callable[[HeldValue, Position], int]) -> None:
        self._nesting, self._misfit = nesting, misfit
        self._values: dict[str, HeldValue] = {}
        self._takes_more = True

    def __bool__(self) -> bool:
        return bool(self._values)

    def __contains__(self, value: HeldValue) -> bool:
        return value.identity in self._values

    def has_room_for(self, value: HeldValue) -> bool:
        depths = self._nesting.depths(value.kind)
        return self._takes_more and any(depths) if self._values else bool(depths)

    def add(self, value: HeldValue) -> None:
        self._values[value.identity] = value
        self._takes_more = any(self._nesting.depths(value.kind))

    def best_depth(self, value: HeldValue, least: int = 0) -> tuple[int, int]:
        """Return the least misfit of a value at any depth from `least`, and the first depth that has it."""
        depths = (depth for depth in self._nesting.depths(value.kind) if depth >= least)
        return min((self._misfit(value, self._nesting.position(depth)), depth) for depth in depths)

    def needs_arranging(self) -> bool:
        """Return whether several values go in inner arrays or a tuple, where it matters which goes where."""
        if len(self._values) < 2:
            return False
        is_tuple = any(node.prefix_items for node in self._nesting.position(0).subschemas)
        return is_tuple or any(self.best_depth(value, 1)[1] > 1 for value in self._values.values())

    def assemble(self, lower: Callable[[Term, Position], Any], least: int = 0) -> Any:
        """Return the key's JSON value. `lower` gives that of a node."""
        by_depth: dict[int, list[tuple[Term, Any]]] = defaultdict(list)
        for value in self._values.values():
            _, depth = self.best_depth(value, max(least, len(self._values) > 1))
            is_node = value.kind in CONTAINERS
            by_depth[depth].append(
                (value.term, lower(value.term, self._nesting.position(depth)) if is_node else value.scalar)
            )
        if 0 in by_depth:
            return by_depth[0][0][1]
        inner: list[Any] = []
        for depth in range(max(by_depth), 0, -1):
            items = by_depth[depth] if len(by_depth[depth]) < 2 else sorted(by_depth[depth], key=_item_order)
            inner = [[*(item for _, item in items), *inner]]
        return inner[0]


def natural_order(term: Term) -> list[str | tuple[int, str]]:
    """Return a sort key by which `/2` comes before `/10`, so that lifted items keep their order."""
    return [(len(part), part) if index % 2 else part for index, part in enumerate(_DIGITS.split(term[:-1]))]


def _item_order(member: tuple[Term, Any]) -> tuple[int, Any]:
    """Return a sort key: numbers and strings by value, named nodes by IRI, and all else by its JSON."""
    term, item = member
    if isinstance(item, str):
        return 1, item
    if kind_of(item) in NUMBERS:
        return 0, item
    return (2, natural_order(term)) if is_iri(term) else (3, canonical_json(item))
