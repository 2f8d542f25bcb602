"""Finds the cycles of `$ref`s in a schema, and decides which are reached by class and which are unrolled."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.recursion import Recursion
from odrgen.ontology.model.subschemas import Schema, SchemaNode


class _Reference(NamedTuple):
    node: SchemaNode
    target: SchemaNode
    conditional: bool


def find_recursion(schema: Schema) -> Recursion:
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
    return Recursion(targeted, frozenset(r.node for r in turning), frozen(cycles), frozen(sizes))


def _size(node: SchemaNode) -> int:
    nodes = [node]
    for outer in nodes:
        nodes += outer.written_inside()
    return len(nodes)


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
    """Search depth first. A reference to a subschema that is still open closes a cycle."""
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
    """Return the strongly connected component of each subschema, by Kosaraju's second pass."""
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
    reached: set[SchemaNode] = set()
    pending = [r.target for outgoing in references.values() for r in outgoing if r.conditional]
    for node in pending:
        if node not in reached:
            reached.add(node)
            pending += [reference.target for reference in references[node]]
    return reached
