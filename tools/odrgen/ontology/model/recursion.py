"""How recursive `$ref`s are unrolled into shapes that do not recur, since SHACL leaves recursion undefined."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from odrgen.ontology.model.subschemas import SchemaNode

# Each level is a copy of the cycle's shapes, so a large cycle gets fewer.
_LEVELS_OF_SMALL, _LEVELS_OF_LARGE = 32, 12
_MOST_SUBSCHEMAS_IN_SMALL = 200


class Level(NamedTuple):
    """Which cycle of references a subschema is in, and how many times it has been gone round."""

    cycle: int = -1
    turns: int = 0


@dataclass(frozen=True, slots=True)
class Recursion:
    """The cycles of references in one schema."""

    targeted: frozenset[SchemaNode]
    """Definitions that recur unconditionally: their shapes reach nodes by class, at any depth."""
    turning: frozenset[SchemaNode]
    """The nodes whose `ref` goes round once more."""
    cycles: Mapping[SchemaNode, int]
    sizes: Mapping[int, int]
    """How many subschemas each cycle has."""

    def levels(self, node: SchemaNode) -> int:
        """Return how deep the cycle that `node.ref` is in gets unrolled."""
        assert node.ref
        return _LEVELS_OF_SMALL if self.sizes[self.cycles[node.ref]] <= _MOST_SUBSCHEMAS_IN_SMALL else _LEVELS_OF_LARGE

    def start(self, node: SchemaNode) -> Level:
        return Level(self.cycles.get(node, -1))

    def follow(self, node: SchemaNode, level: Level) -> Level | None:
        """Return the level of `node.ref`, or None past the last one that is unrolled."""
        assert node.ref
        inner = self.start(node.ref)
        if inner.cycle != level.cycle or node.ref in self.targeted:
            return inner
        turns = level.turns + (node in self.turning)
        return Level(level.cycle, turns) if not turns or turns < self.levels(node) else None
