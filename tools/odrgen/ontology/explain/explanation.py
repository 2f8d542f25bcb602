"""The result of `explain`, and its text and JSON renderings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from odrgen.base.diagnostics import Location, counted, shown

_MOST_LINES, _MOST_BARE_SOURCES = 12, 3


@dataclass(frozen=True, slots=True)
class MeaningSource:
    """What one source says of the term."""

    origin: str
    location: Location
    definitions: Mapping[str, str]
    """By language."""
    datatype: str | None = None
    wins: bool = False

    def as_json(self) -> dict[str, object]:
        meaning = {"definitions": dict(self.definitions), "datatype": self.datatype}
        return {"origin": self.origin, **_location_json(self.location), **meaning, "wins": self.wins}

    def lines(self) -> Iterator[str]:
        note = " (wins)" if self.wins else " (context only)" if self.origin == "regulator" else ""
        yield f"{self.origin}{note}, {self.location}"
        yield from (f"  {line}" for line in _by_language(self.definitions))
        if self.datatype:
            yield f"  datatype {self.datatype}"


@dataclass(frozen=True, slots=True)
class Decision:
    """The record and section in which a declaration is written."""

    record: str
    title: str
    status: str | None
    section: str | None
    """The heading above it."""
    iri: str
    location: Location

    def as_json(self) -> dict[str, object]:
        record = {"record": self.record, "title": self.title, "status": self.status}
        return {**record, "section": self.section, "iri": self.iri, **_location_json(self.location)}

    def lines(self) -> list[str]:
        section = f'section "{self.section}", ' if self.section else ""
        return [f"{self.record} {self.title} ({self.status})", f"  {section}{self.location}"]


@dataclass(frozen=True, slots=True)
class Explanation:
    """Where a term comes from, and what depends on it.

    Except in `iri`, terms are given by prefixed name, or as `<IRI>` where they have none.
    """

    term: str
    iri: str
    kind: str
    labels: Mapping[str, str]
    definitions: Mapping[str, str]
    comments: tuple[str, ...]
    candidates: tuple[MeaningSource, ...]
    """In order of precedence."""
    reason: str
    decided_by: Decision | None
    resolved_by: Decision | None
    earlier: tuple[Decision, ...]
    deprecated: bool
    replaced_by: tuple[str, ...]
    paths: tuple[str, ...]
    properties: tuple[str, ...]
    """The properties that take their values from this scheme, or from this concept's scheme."""
    shapes: tuple[str, ...]
    profiles: tuple[str, ...]
    outside: bool = False
    """Whether the term belongs to another vocabulary."""
    map_rows: tuple[Location, ...] = ()
    """The rows of the term map that name it."""
    retired_by: Decision | None = None
    """The declaration that renamed or retired this one term."""
    retirement_reason: str | None = None
    written_in: Location | None = None
    """Where a hand-written file describes it."""

    @property
    def winner(self) -> MeaningSource | None:
        """The source whose definition is used, if there is one."""
        return next((source for source in self.candidates if source.wins), None)

    def as_json(self) -> dict[str, object]:
        return {
            "term": self.term,
            "iri": self.iri,
            "kind": self.kind,
            "labels": dict(self.labels),
            "definitions": dict(self.definitions),
            "comments": list(self.comments),
            "candidates": [source.as_json() for source in self.candidates],
            "winner": self.winner and self.winner.as_json(),
            "reason": self.reason,
            "decided_by": self.decided_by and self.decided_by.as_json(),
            "resolved_by": self.resolved_by and self.resolved_by.as_json(),
            "earlier": [decision.as_json() for decision in self.earlier],
            "deprecated": self.deprecated,
            "replaced_by": list(self.replaced_by),
            "paths": list(self.paths),
            "properties": list(self.properties),
            "shapes": list(self.shapes),
            "profiles": list(self.profiles),
            "outside": self.outside,
            "map_rows": [_location_json(location) for location in self.map_rows],
            "retired_by": self.retired_by and self.retired_by.as_json(),
            "retirement_reason": self.retirement_reason,
            "written_in": self.written_in and _location_json(self.written_in),
        }

    def as_text(self) -> str:
        """Return the explanation for a terminal. Long lists are cut short; `as_json` has them whole."""
        further_rows = f" and {counted(len(self.map_rows) - 1, 'more row')}" if self.map_rows[1:] else ""
        sections: dict[str, Sequence[str]] = {
            "Written in": [str(self.written_in)] if self.written_in else [],
            "Label": _by_language(self.labels),
            "Definition": _by_language(self.definitions),
            "Comment": self.comments,
            "Replaced by": self.replaced_by,
            "Retired by": self.retired_by.lines() if self.retired_by else [],
            "Reason": [self.retirement_reason] if self.retirement_reason else [],
            "Named by": [f"the term map, {self.map_rows[0]}{further_rows}"] if self.map_rows else [],
            "Sources": self._source_lines(),
            "Winner": [f"{self.winner.origin if self.winner else 'none'}: {self.reason}"],
            "Decided by": self.decided_by.lines() if self.decided_by else ["no record"],
            "Resolved by": self.resolved_by.lines() if self.resolved_by else [],
            "Earlier": [line for decision in self.earlier for line in decision.lines()],
            "Paths": _abridged(self.paths),
            "Properties": _abridged(self.properties),
            "Shapes": _abridged(self.shapes),
            "Profiles": self.profiles,
        }
        width = max(map(len, sections)) + 2
        kind = f"{'deprecated ' if self.deprecated else ''}{self.kind}{' of another vocabulary' * self.outside}"
        lines = [f"{self.term}: {kind}", self.iri, ""]
        for heading, entries in sections.items():
            lines += [f"{'' if n else heading:{width}}{' '.join(text.splitlines())}" for n, text in enumerate(entries)]
        return "\n".join(lines)

    def _source_lines(self) -> list[str]:
        """Return the lines of every source that says something, and of a few that only have the term."""
        is_bare = [not (source.definitions or source.datatype or source.wins) for source in self.candidates]
        left_out = [number for number, bare in enumerate(is_bare) if bare][_MOST_BARE_SOURCES:]
        kept = (source for number, source in enumerate(self.candidates) if number not in left_out)
        return [*(line for source in kept for line in source.lines()), *_remainder(len(left_out))]


def _abridged(entries: Sequence[str]) -> list[str]:
    return [*entries[:_MOST_LINES], *_remainder(len(entries) - _MOST_LINES)]


def _remainder(count: int) -> list[str]:
    return [f"and {count} more, which --json lists"] if count > 0 else []


def _location_json(location: Location) -> dict[str, object]:
    return {"file": shown(location.path), "line": location.line}


def _by_language(texts: Mapping[str, str]) -> list[str]:
    return [f"{text} [{language}]" if language else text for language, text in texts.items()]
