"""Where `$dynamicRef` and `$recursiveRef` lead, which depends on the resources passed on the way to them."""

from collections.abc import Callable, Mapping

from odrgen.inputs.schema.model import SchemaNode

Anchors = Mapping[str, SchemaNode | None]
"""A resource's dynamic anchors. None stands for one in a part of a file that was never read as a schema."""

_MOST_STEPS = 200_000


def dynamic_targets(
    root: SchemaNode, sought: Mapping[SchemaNode, str], anchors_at: Callable[[SchemaNode], Anchors]
) -> dict[SchemaNode, set[SchemaNode | None]]:
    """The targets of each reference by every route from the root. `sought` gives the anchor that each one names."""
    names = set(sought.values())
    found: dict[SchemaNode, set[SchemaNode | None]] = {node: set() for node in sought}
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
            found[node].add(target)
        pending += [(inner, bound) for inner in (*node.written_inside(), target) if inner]
    return found
