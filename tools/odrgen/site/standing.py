"""Works out how far each record is still in force, from its own status and from what later records say of it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from odrgen.base.diagnostics import Location
from odrgen.ontology.model.provenance import DecisionLog
from odrgen.records.graph.decision_graph import DecisionGraph, Edge
from odrgen.records.reading.record import Record

SUPERSEDED, PARTLY_SUPERSEDED = "superseded", "partly superseded"
UNDECIDED = ("proposed", "draft", "rejected")

_VERB, _PART = r"(?:super[sc]ee?d|replac)e", r"(?:partly|partially|partial|in part|parts? of)"
_IN_PART = re.compile(rf"{_PART}\W+{_VERB}|{_VERB}[sd]\W+{_PART}\b|{_VERB}[sd].*\({_PART}\)", re.IGNORECASE)
_THIS = r"(?:^\W*|\b(?:this(?: \w+)?|it) )"
# Sentences that the reader of records takes for mere mentions.
_REPLACES_PART = re.compile(rf"{_THIS}(?:{_PART} {_VERB}s|{_VERB}s {_PART})\W+(?:\w+\W+)?\d", re.IGNORECASE)
_IS_REPLACED = re.compile(rf"{_VERB}d (?:{_PART} )?by\W+(?:\w+\W+)?\d", re.IGNORECASE)
_LONGEST_LINE = 1000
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
    for replacement in (replacement for edge in graph for replacement in _stated(edge, graph)):
        pair = replacement.old.location, replacement.new.location
        if replacement.old is not replacement.new and (replacement.is_partial or pair not in by_pair):
            by_pair[pair] = replacement
    return list(by_pair.values())


def _stated(edge: Edge, graph: DecisionGraph) -> Iterator[Replacement]:
    source, link, target = edge
    if link.kind in ("related", "depends-on", "implements"):
        return
    number = link.location.line or 1
    line = source.source.text.split("\n", number)[number - 1][:_LONGEST_LINE]
    if link.kind != "reference":
        old, new = (source, target) if link.kind.endswith("-by") else (target, source)
        is_partial = bool(_IN_PART.search(line))
        if is_partial or link.kind.startswith("supersede"):
            yield Replacement(old, new, is_partial or _says_partly(old))
    elif all(other.target is target for other in graph.outgoing(source) if other.link.location == link.location):
        if _REPLACES_PART.search(line):
            yield Replacement(target, source, True)
        elif _says_partly(source) and _IS_REPLACED.search(line):
            yield Replacement(source, target, True)


def find_standings(replacements: list[Replacement], log: DecisionLog) -> dict[Location, Standing]:
    """Return the standing of each record. A record that is only proposed replaces nothing yet."""
    by_old: dict[Location, list[Replacement]] = defaultdict(list)
    for replacement in replacements:
        old, new, _ = replacement
        if new.status not in UNDECIDED or new.location in log.live or old.status == SUPERSEDED or _says_partly(old):
            by_old[old.location].append(replacement)
    return {record.location: _standing(record, by_old[record.location]) for record in log.records}


def _standing(record: Record, replacements: list[Replacement]) -> Standing:
    successors = [replacement.new for replacement in replacements]
    whole = [replacement.new for replacement in replacements if not replacement.is_partial]
    if record.status in _ENDED:
        return Standing(record.status, successors)
    if not _says_partly(record) and (whole or record.status == SUPERSEDED):
        return Standing(SUPERSEDED, whole or successors)
    return Standing(PARTLY_SUPERSEDED if successors or _says_partly(record) else record.status or "", successors)


def _says_partly(record: Record) -> bool:
    return bool(_IN_PART.search((record.status_text or "")[:_LONGEST_LINE]))
