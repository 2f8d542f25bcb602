"""The decision records behind an ontology: their IRIs, which are in force, and what they declare."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from odrgen.base.diagnostics import Location
from odrgen.ontology.model.names import escape, with_fragment
from odrgen.rdf.terms import Term
from odrgen.records.reading.record import Record, RecordLink

LinkTarget = Callable[[RecordLink, Record], Record | None]
"""Returns the record that a record's link leads to, if any."""


@dataclass(frozen=True, slots=True, eq=False)
class Declaration:
    """Where a record declares something."""

    name: str
    record: Record = field(repr=False)
    section: str | None
    """The anchor of the heading above it."""
    citation: Term
    """The IRI of that section."""
    location: Location
    is_retired: bool
    """Whether its record has been superseded or deprecated, or another record has retired its term."""


@dataclass(frozen=True, slots=True, eq=False)
class DecisionLog:
    """The project's records, each known by its location."""

    records: tuple[Record, ...]
    iris: Mapping[Location, Term]
    live: frozenset[Location]
    retired: frozenset[Location]
    link_target: LinkTarget

    def iri(self, record: Record, anchor: str | None = None) -> Term:
        """Return the IRI of a record, or of one of its sections."""
        whole = self.iris[record.location]
        return with_fragment(whole, escape(anchor)) if anchor else whole
