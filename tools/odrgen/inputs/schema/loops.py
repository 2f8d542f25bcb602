"""References that come back to where they began while still judging the same value."""

from collections.abc import Iterable, Iterator

from odrgen.inputs.schema.model import SchemaNode


def looping(referrers: Iterable[SchemaNode]) -> Iterator[SchemaNode]:
    """For each loop, the last node on it whose `ref` is part of it."""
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
    inner = (node.ref, *node.all_of, *node.branches(), *node.tests())
    return (each for each in inner if each and each.has_refs)
