"""How recursive `$ref`s become shapes that do not recur, since SHACL leaves recursion undefined."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from odrgen.ontology.model.subschemas import Schema, SchemaNode

# Each level is a copy of the cycle's shapes, so a large cycle gets fewer.
_LEVELS_OF_SMALL, _LEVELS_OF_LARGE = 32, 12
_MOST_SUBSCHEMAS_IN_SMALL = 200


class Level(NamedTuple):
    """Which cycle of references a subschema is in, and how many times it has been gone round."""

    cycle: int = -1
    turns: int = 0


@dataclass(frozen=True, slots=True)
class Recursion:
    targeted: frozenset[SchemaNode]
    """Definitions that recur unconditionally: their shapes reach nodes by class, at any depth."""
    turning: frozenset[SchemaNode]
    """The nodes whose `ref` goes round once more."""
    cycles: Mapping[SchemaNode, int]
    sizes: Mapping[int, int]
    """How many subschemas each cycle has."""

    def levels(self, node: SchemaNode) -> int:
        """How deep the cycle that `node.ref` is in gets unrolled."""
        assert node.ref
        return _LEVELS_OF_SMALL if self.sizes[self.cycles[node.ref]] <= _MOST_SUBSCHEMAS_IN_SMALL else _LEVELS_OF_LARGE

    def start(self, node: SchemaNode) -> Level:
        return Level(self.cycles.get(node, -1))

    def follow(self, node: SchemaNode, level: Level) -> Level | None:
        """The level of `node.ref`, or None past the last one that is unrolled."""
        assert node.ref
        inner = self.start(node.ref)
        if inner.cycle != level.cycle or node.ref in self.targeted:
            return inner
        turns = level.turns + (node in self.turning)
        return Level(level.cycle, turns) if not turns or turns < self.levels(node) else None


class _Reference(NamedTuple):
    node: SchemaNode
    target: SchemaNode
    conditional: bool


def analyse(schema: Schema) -> Recursion:
    references: dict[SchemaNode, list[_Reference]] = {}
    turning: list[_Reference] = []
    finished: dict[SchemaNode, None] = {}
    named = [schema.root, *(node for _, node in sorted(schema.definitions.items()))]
    for start in named:
        _search(start, references, finished, turning)
    cycles = _components(list(finished), references)
    conditional = _reached_conditionally(references)
    unrolled = {cycles[node] for node in conditional} | {cycles[r.target] for r in turning if r.target not in named}
    targeted = frozenset(r.target for r in turning if cycles[r.target] not in unrolled)
    sizes = Counter(dict.fromkeys((cycles[r.target] for r in turning), 0))
    for node, cycle in cycles.items():
        if cycle in sizes:
            sizes[cycle] += _size(node)
    return Recursion(targeted, frozenset(r.node for r in turning), cycles, sizes)


def _size(node: SchemaNode) -> int:
    found = [node]
    for each in found:
        found += each.written_inside()
    return len(found)


def _references(start: SchemaNode) -> Iterator[_Reference]:
    pending = [(start, False)]
    for node, conditional in pending:
        if not node.has_refs:
            continue
        if node.ref:
            yield _Reference(node, node.ref, conditional)
        always = (
            *(node.properties[key] for key in sorted(node.properties)),
            *(child for _, child in node.pattern_properties),
            *(node.additional_properties, *node.prefix_items, node.items, *node.all_of),
        )
        sometimes = (
            *(*node.branches(), *node.tests(), node.contains, node.property_names),
            *(node.unevaluated_items, node.unevaluated_properties),
        )
        pending += [(child, conditional) for child in always if child]
        pending += [(child, True) for child in sometimes if child]


def _search(
    start: SchemaNode,
    references: dict[SchemaNode, list[_Reference]],
    finished: dict[SchemaNode, None],
    turning: list[_Reference],
) -> None:
    """Depth first: a reference to a subschema that is still open closes a cycle."""
    if start in references:
        return
    references[start] = list(_references(start))
    stack = [(start, iter(references[start]))]
    while stack:
        reference = next(stack[-1][1], None)
        if reference is None:
            finished[stack.pop()[0]] = None
        elif reference.target not in references:
            references[reference.target] = list(_references(reference.target))
            stack.append((reference.target, iter(references[reference.target])))
        elif reference.target not in finished:
            turning.append(reference)


def _components(finished: list[SchemaNode], references: dict[SchemaNode, list[_Reference]]) -> dict[SchemaNode, int]:
    """Strongly connected components, by Kosaraju's second pass."""
    users: dict[SchemaNode, list[SchemaNode]] = {node: [] for node in finished}
    for node, outgoing in references.items():
        for reference in outgoing:
            users[reference.target].append(node)
    component: dict[SchemaNode, int] = {}
    for number, start in enumerate(reversed(finished)):
        pending = [start]
        for node in pending:
            if node not in component:
                component[node] = number
                pending += users[node]
    return component


def _reached_conditionally(references: dict[SchemaNode, list[_Reference]]) -> set[SchemaNode]:
    found: set[SchemaNode] = set()
    pending = [r.target for outgoing in references.values() for r in outgoing if r.conditional]
    for node in pending:
        if node not in found:
            found.add(node)
            pending += [reference.target for reference in references[node]]
    return found
