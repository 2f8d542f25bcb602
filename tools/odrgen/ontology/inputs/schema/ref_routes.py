"""Follows chains of references, to find the targets of `$dynamicRef` and `$recursiveRef` and to detect loops."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from odrgen.ontology.model.subschemas import SchemaNode

Anchors = Mapping[str, SchemaNode | None]
"""A resource's dynamic anchors. None stands for one in a part of a file that was never read as a schema."""

_MOST_STEPS = 200_000


def dynamic_targets(
    root: SchemaNode, sought: Mapping[SchemaNode, str], anchors_at: Callable[[SchemaNode], Anchors]
) -> dict[SchemaNode, set[SchemaNode | None]]:
    """Return the targets of each dynamic reference over every route from the root. `sought` gives its anchor."""
    names = set(sought.values())
    targets: dict[SchemaNode, set[SchemaNode | None]] = {node: set() for node in sought}
    pending: list[tuple[SchemaNode, Anchors]] = [(root, {})]
    seen = set()
    while pending:
        node, outer = pending.pop()
        bound = {**{name: target for name, target in anchors_at(node).items() if name in names}, **outer}
        if (step := (node, frozenset(bound.items()))) in seen:
            continue
        seen.add(step)
        if len(seen) > _MOST_STEPS:
            return {node: {None} for node in sought}
        target = node.ref
        if node in sought:
            target = bound.get(sought[node], target)
            targets[node].add(target)
        pending += [(inner, bound) for inner in (*node.written_inside(), target) if inner]
    return targets


def looping(referrers: Iterable[SchemaNode]) -> Iterator[SchemaNode]:
    """Yield a node for each loop of references that never descends into the data: the last whose `ref` is on it."""
    done: set[SchemaNode] = set()
    for start in referrers:
        trail = {start: _same_value(start)}
        while trail:
            node = next(reversed(trail))
            following = next(trail[node], None)
            if following is None:
                done.add(trail.popitem()[0])
            elif following in trail:
                walked = [*trail, following]
                yield next(walked[at - 1] for at in range(len(trail), 0, -1) if walked[at - 1].ref is walked[at])
            elif following not in done:
                trail[following] = _same_value(following)


def _same_value(node: SchemaNode) -> Iterator[SchemaNode]:
    """Yield the subschemas that apply to the same value as this node and contain references."""
    inner = (node.ref, *node.all_of, *node.branches(), *node.tests())
    return (subschema for subschema in inner if subschema and subschema.has_refs)
