"""The directed graph of records and the links between them."""

from collections.abc import Iterator
from typing import NamedTuple

from odrgen.base.diagnostics import Location
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.reading.record import Record, RecordLink


class Edge(NamedTuple):
    """A link that resolves: `source` states it, and it points to `target`."""

    source: Record
    link: RecordLink
    target: Record


class DecisionGraph:
    """The links of a collection, resolved and indexed in both directions.

    Records are keyed by `location`, since two may share an id. Links that lead to no single record are kept in
    `unresolved`.
    """

    def __init__(self, collection: RecordCollection) -> None:
        self.collection = collection
        self.unresolved: list[tuple[Record, RecordLink]] = []
        self._outgoing: dict[Location, list[Edge]] = {record.location: [] for record in collection.records}
        self._incoming: dict[Location, list[Edge]] = {location: [] for location in self._outgoing}
        # Hashing a location for each link would cost more than resolving it.
        incoming = {id(record): self._incoming[record.location] for record in collection.records}
        for record in collection.records:
            outgoing = self._outgoing[record.location]
            for link in record.links:
                if not (target := collection.index.target(link, record)):
                    self.unresolved.append((record, link))
                elif target is not record or link.kind != "reference":
                    outgoing.append(edge := Edge(record, link, target))
                    incoming[id(target)].append(edge)

    def __iter__(self) -> Iterator[Edge]:
        return (edge for edges in self._outgoing.values() for edge in edges)

    def outgoing(self, record: Record) -> list[Edge]:
        """Return the links that a record states."""
        return self._outgoing[record.location]

    def incoming(self, record: Record) -> list[Edge]:
        """Return the links that point to a record."""
        return self._incoming[record.location]
