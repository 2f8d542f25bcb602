"""Finds which subschemas speak of a value. It never judges the value."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from odrgen.ontology.model.json_values import canonical_json, kind_of
from odrgen.ontology.model.recursion import Level, Recursion
from odrgen.ontology.model.subschemas import SchemaNode


class Applied(NamedTuple):
    """A subschema as it applies to one value."""

    node: SchemaNode
    level: Level
    meant: bool = True
    """The value is evidently meant to be what it describes, and is not merely tested against it."""


class KeyDemand(NamedTuple):
    """Keys that an object must have to be what a branch describes, and the only ones that it may have, if any."""

    branch: SchemaNode
    required: frozenset[str]
    allowed: frozenset[str] | None

    def is_met(self, value: dict[str, Any]) -> bool:
        return value.keys() >= self.required and (self.allowed is None or value.keys() <= self.allowed)


def in_place(
    starts: Iterable[Applied],
    value: Any,
    recursion: Recursion,
    too_deep: set[SchemaNode],
    ruled_out: Collection[SchemaNode] = (),
) -> list[Applied]:
    """Return some subschemas and all that they apply to the same value. `too_deep` gains `$ref`s not followed.

    A branch is meant if it is the only one that the value's type and tags allow, and that is not `ruled_out`.
    """
    seen = dict.fromkeys(starts)
    pending = list(seen)
    for node, level, meant in pending:
        inner = [Applied(child, level, meant) for child in node.all_of]
        if node.ref and (next_level := recursion.follow(node, level)):
            inner.append(Applied(node.ref, next_level, meant))
        elif node.ref:
            too_deep.add(node)
        unions = (
            [branch for branch in _fitting(branches, value) if branch not in ruled_out]
            for branches in (node.any_of, node.one_of)
        )
        chosen = [left[0] for left in unions if len(left) == 1]
        inner += [Applied(child, level, meant and child in chosen) for child in (*node.branches(), *node.tests())]
        for applied in inner:
            if applied not in seen:
                seen[applied] = None
                pending.append(applied)
    return pending


def of_key(holders: Iterable[Applied], key: str) -> Iterator[Applied]:
    for node, level, meant in holders:
        children = [child for pattern, child in node.pattern_properties if pattern.matches(key)]
        if key in node.properties:
            children.append(node.properties[key])
        if not children and node.additional_properties:
            children.append(node.additional_properties)
        yield from (Applied(child, level, meant) for child in children)
        if not children and node.unevaluated_properties:
            yield Applied(node.unevaluated_properties, level, meant=False)


def of_index(holders: Iterable[Applied], index: int) -> Iterator[Applied]:
    for node, level, meant in holders:
        if child := node.prefix_items[index] if index < len(node.prefix_items) else node.items:
            yield Applied(child, level, meant)
        yield from (Applied(other, level, meant=False) for other in (node.contains, node.unevaluated_items) if other)


def key_demands(applied: Iterable[Applied], value: dict[str, Any]) -> Iterator[KeyDemand]:
    """Yield what the branches demand of an object's keys, wherever its tags leave more than one."""
    for branches in (branches for node, _, _ in applied for branches in (node.any_of, node.one_of)):
        if len(rivals := _fitting(branches, value)) > 1:
            yield from chain.from_iterable(map(_demands_of, rivals))


def _demands_of(branch: SchemaNode) -> Iterator[KeyDemand]:
    for node in branch.with_conjuncts():
        others = node.additional_properties
        is_closed = others and others.types == frozenset() and not node.pattern_properties
        if is_closed or node.required:
            yield KeyDemand(branch, frozenset(node.required), frozenset(node.properties) if is_closed else None)


def _fitting(branches: tuple[SchemaNode, ...], value: Any) -> list[SchemaNode]:
    """Return the branches that the value's type and tags do not rule out."""
    return [branch for branch in branches if kind_of(value) in branch.possible_kinds() and _tags_fit(branch, value)]


def _tags_fit(branch: SchemaNode, value: Any) -> bool:
    if not isinstance(value, dict):
        return True
    tags = ((value[key], listed) for key, listed in tags_of(branch) if key in value)
    return all(canonical_json(tag) in map(canonical_json, listed) for tag, listed in tags)


def tags_of(branch: SchemaNode) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """Yield each key for which a branch lists the values, with those values."""
    for node in filter(None, (branch, branch.ref, *branch.all_of)):
        yield from ((key, child.enum) for key, child in node.properties.items() if child.enum)
