"""Traverses the decision graph: a record's neighbours, the path between two records, and a record's dependants."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from odrgen.base.diagnostics import Location
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.reading.record import LinkKind, Record

_STRONGEST_FIRST = {kind: rank for rank, kind in enumerate(get_args(LinkKind))}
_STATED_BY_DEPENDANT = ("depends-on", "implements", "amends", "supersedes")
_STATED_BY_FOUNDATION = ("superseded-by", "amended-by")


def brief(record: Record) -> dict[str, object]:
    """Return the JSON fields that identify a record."""
    return {"id": record.id, "title": record.title, "status": record.status, "file": record.file}


class LinkStep(NamedTuple):
    """One link, followed from `start` to `end`. It is outgoing if `start` states it, and incoming if `end` does."""

    start: Record
    end: Record
    kind: LinkKind
    direction: Literal["outgoing", "incoming"]

    def as_json(self) -> dict[str, object]:
        return {"from": self.start.id, "to": self.end.id, "kind": self.kind, "direction": self.direction}


@dataclass(frozen=True, slots=True)
class Reached:
    """A record that a traversal reached, and its distance in links from the origin."""

    record: Record
    distance: int
    links: list[LinkStep]
    """Every link that joins it to a record one step nearer the origin."""

    def as_json(self) -> dict[str, object]:
        return {**brief(self.record), "distance": self.distance, "links": [step.as_json() for step in self.links]}


@dataclass(frozen=True, slots=True)
class Neighborhood:
    """The records within `depth` links of a record."""

    record: Record
    depth: int
    neighbors: tuple[Reached, ...]

    def as_json(self) -> dict[str, object]:
        return {
            **brief(self.record),
            "depth": self.depth,
            "neighbors": [neighbor.as_json() for neighbor in self.neighbors],
        }


@dataclass(frozen=True, slots=True)
class Route:
    """A shortest path between two records."""

    start: Record
    end: Record
    steps: tuple[LinkStep, ...] | None
    """The links in order, or None where no path exists."""

    def as_json(self) -> dict[str, object]:
        ends = {"from": self.start.id, "to": self.end.id}
        if self.steps is None:
            return {**ends, "found": False, "path": None, "steps": None}
        ids = [self.start.id, *(step.end.id for step in self.steps)]
        return {**ends, "found": True, "path": ids, "steps": [step.as_json() for step in self.steps]}


@dataclass(frozen=True, slots=True)
class Dependants:
    """The records that depend on a record, directly or through others."""

    record: Record
    records: tuple[Reached, ...]
    mentions: tuple[Reached, ...]
    """The records that reach it only by a path that includes a related or a plain link."""

    def as_json(self) -> dict[str, object]:
        return {
            **brief(self.record),
            "records": [reached.as_json() for reached in self.records],
            "mentions": [reached.as_json() for reached in self.mentions],
        }


def neighbors(collection: RecordCollection, reference: str, depth: int = 1) -> Neighborhood:
    """Return the records within `depth` links in either direction, nearest first."""
    record = collection.find(reference)
    return Neighborhood(record, depth, tuple(walk(DecisionGraph(collection), record, depth=depth).values()))


def shortest_path(collection: RecordCollection, start: str, end: str) -> Route:
    """Return a shortest path between two records, following links in either direction.

    Where several links join two records, the step names the strongest.
    """
    first, last = collection.find(start), collection.find(end)
    reached = walk(DecisionGraph(collection), first)
    if last is not first and last.location not in reached:
        return Route(first, last, None)
    steps, here = [], last
    while here is not first:
        step = min(reached[here.location].links, key=_strength)
        steps.append(step)
        here = step.start
    return Route(first, last, tuple(reversed(steps)))


def dependants(collection: RecordCollection, reference: str) -> Dependants:
    """Return the dependants of the record that `reference` names."""
    return dependants_of(DecisionGraph(collection), collection.find(reference))


def dependants_of(graph: DecisionGraph, record: Record) -> Dependants:
    """Return the records that depend on a record, and apart from them those that only mention it."""
    dependent = walk(graph, record, _leads_to_dependant)
    connected = walk(graph, record, lambda step: _leads_to_dependant(step) or _leads_to_mention(step))
    mentions = (reached for location, reached in connected.items() if location not in dependent)
    return Dependants(record, tuple(dependent.values()), tuple(mentions))


def walk(
    graph: DecisionGraph, origin: Record, follows: Callable[[LinkStep], bool] | None = None, depth: int | None = None
) -> dict[Location, Reached]:
    """Return the records reached breadth first from `origin`, without the origin itself.

    `follows` chooses the links to take, and `depth` limits the distance.
    """
    reached = {origin.location: Reached(origin, 0, [])}
    pending = deque(reached.values())
    while pending and (depth is None or pending[0].distance < depth):
        here = pending.popleft()
        for step in filter(follows, _distinct(_steps(graph, here.record))):
            if (there := reached.get(step.end.location)) is None:
                there = reached[step.end.location] = Reached(step.end, here.distance + 1, [])
                pending.append(there)
            if there.distance > here.distance:
                there.links.append(step)
    del reached[origin.location]
    return reached


def _steps(graph: DecisionGraph, record: Record) -> Iterator[LinkStep]:
    yield from (LinkStep(record, edge.target, edge.link.kind, "outgoing") for edge in graph.outgoing(record))
    yield from (LinkStep(record, edge.source, edge.link.kind, "incoming") for edge in graph.incoming(record))


def _distinct(steps: Iterable[LinkStep]) -> Iterable[LinkStep]:
    return {(step.end.location, step.kind, step.direction): step for step in steps}.values()


def _strength(step: LinkStep) -> tuple[bool, bool, int]:
    """Return a sort key that puts the strongest link first: typed before plain, outgoing before incoming."""
    return step.kind in ("related", "reference"), step.direction == "incoming", _STRONGEST_FIRST[step.kind]


def _leads_to_dependant(step: LinkStep) -> bool:
    return step.kind in (_STATED_BY_DEPENDANT if step.direction == "incoming" else _STATED_BY_FOUNDATION)


def _leads_to_mention(step: LinkStep) -> bool:
    return step.direction == "incoming" and step.kind in ("related", "reference")
