"""Works out how far each record is still in force, from its own status and from what later records say of it."""

from collections import defaultdict
from typing import NamedTuple

from odrgen.base.diagnostics import Location
from odrgen.ontology.model.provenance import DecisionLog
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.reading.record import Record
from odrgen.records.reading.status import is_partial_status

SUPERSEDED, PARTLY_SUPERSEDED = "superseded", "partly superseded"
UNDECIDED = ("proposed", "draft", "rejected")
_ENDED = ("rejected", "deprecated", "removed")


class Standing(NamedTuple):
    """The status that the site shows for a record, and the records that replace it or a part of it."""

    status: str
    successors: list[Record]


class Replacement(NamedTuple):
    """That one record supersedes another, or a part of it."""

    old: Record
    new: Record
    is_partial: bool


def find_replacements(graph: DecisionGraph) -> list[Replacement]:
    """Return each replacement once, whichever record states it. It is partial if either record says so."""
    by_pair: dict[tuple[Location, Location], Replacement] = {}
    for source, link, target in graph:
        if source is not target and (link.is_partial or link.kind in ("supersedes", "superseded-by")):
            old, new = (source, target) if link.kind.endswith("-by") else (target, source)
            if link.is_partial or (old.location, new.location) not in by_pair:
                by_pair[old.location, new.location] = Replacement(old, new, link.is_partial or _says_partly(old))
    return list(by_pair.values())


def find_standings(replacements: list[Replacement], log: DecisionLog) -> dict[Location, Standing]:
    """Return the standing of each record. A record that is only proposed replaces nothing yet."""
    by_old: dict[Location, list[Replacement]] = defaultdict(list)
    for replacement in replacements:
        old, new, _ = replacement
        if (
            new.status not in UNDECIDED
            or new.location in log.live
            or old.status == SUPERSEDED
            or old.is_partly_superseded
        ):
            by_old[old.location].append(replacement)
    return {record.location: _standing(record, by_old[record.location]) for record in log.records}


def _standing(record: Record, replacements: list[Replacement]) -> Standing:
    successors = [replacement.new for replacement in replacements]
    whole = [replacement.new for replacement in replacements if not replacement.is_partial]
    if record.status in _ENDED:
        return Standing(record.status, successors)
    if whole or record.status == SUPERSEDED:
        return Standing(SUPERSEDED, whole or successors)
    return Standing(PARTLY_SUPERSEDED if successors or record.is_partly_superseded else record.status or "", successors)


def _says_partly(record: Record) -> bool:
    """Return whether a record's status is that it is partly superseded, which limits what others say of it."""
    return is_partial_status(record.status_text)
