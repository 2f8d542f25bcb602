"""Lists and searches records, and describes them as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from odrgen.base.diagnostics import shown
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.ranking_by_words import Ranked, SearchText
from odrgen.records.reading.record import LinkKind, Record, Role
from odrgen.records.reading.status import stage_in, status_of, unaccented

_EXCERPT_WIDTH = 160


@dataclass(frozen=True, slots=True)
class Selection:
    """A filter and a page of results. A record matches if it has any one of the statuses and every tag."""

    statuses: Sequence[str] = ()
    tags: Sequence[str] = ()
    limit: int | None = None
    offset: int = 0

    def admits(self, record: Record) -> bool:
        """Return whether a record passes the filter, ignoring case and accents."""
        has_status = not self.statuses or any(_has_status(record, text) for text in self.statuses)
        return has_status and {*map(unaccented, self.tags)} <= {*map(unaccented, record.tags)}

    @property
    def page(self) -> slice:
        return slice(self.offset, None if self.limit is None else self.offset + self.limit)


def _has_status(record: Record, status: str) -> bool:
    """Return whether a record has a status. `accepted` takes in `Implemented`, but not the reverse."""
    written = stage_in(record.status_text) or record.status_text or ""
    if unaccented(written).strip("*_. ") == unaccented(status).strip():
        return True
    return record.status is not None and not stage_in(status) and record.status == status_of(status)


@dataclass(frozen=True, slots=True)
class Hit:
    """A record that a search matched, with its best matching line."""

    record: Record
    line: int
    excerpt: str
    missing: tuple[str, ...]
    """The words of the search that the record lacks."""


def list_records(collection: RecordCollection, selection: Selection) -> list[Record]:
    """Return the selected page of the records that pass the filter."""
    return list(filter(selection.admits, collection.records))[selection.page]


def search_records(collection: RecordCollection, text: str, selection: Selection) -> list[Hit]:
    """Return the selected page of the records that answer some words or a question, best first."""
    question, records = SearchText(text), list(filter(selection.admits, collection.records))
    return [_hit(found, question) for found in question.ranked(records, map(text_of, records))[selection.page]]


def text_of(record: Record) -> str:
    """Return a record's source text: the whole file, or its part of a log."""
    if not record.in_log:
        return record.source.text
    return "\n".join(record.source.text.split("\n")[record.location.line - 1 : record.end_line]) + "\n"


def _hit(found: Ranked, question: SearchText) -> Hit:
    """Return a hit with an excerpt of the line that contains the most search words."""
    record, words = found.record, [term.start for term in question.terms] or question.typed
    lines = text_of(record).split("\n")
    plain = list(map(unaccented, lines))
    index = max(range(len(lines)), key=lambda index: sum(word in plain[index] for word in words))
    first_match = min((column for word in words if (column := plain[index].find(word)) >= 0), default=0)
    start = max(0, first_match - _EXCERPT_WIDTH // 3) if len(lines[index]) > _EXCERPT_WIDTH else 0
    number = index + (record.location.line if record.in_log else 1)
    return Hit(record, number, lines[index][start : start + _EXCERPT_WIDTH].strip(), found.missing)


def summary(collection: RecordCollection, record: Record) -> dict[str, object]:
    """Return the JSON that describes a record in a list."""
    return {
        "id": record.id,
        "register": record.register,
        "number": record.number,
        "file": record.file,
        "root": shown(record.root.path),
        "line": record.location.line,
        "title": record.title,
        "status": record.status,
        "status_text": record.status_text,
        "date": record.date,
        "date_text": record.date_text,
        "tags": list(record.tags),
        "supersedes": collection.linked_ids(record, "supersedes"),
        "superseded_by": collection.linked_ids(record, "superseded-by"),
    }


def hit_summary(collection: RecordCollection, hit: Hit) -> dict[str, object]:
    """Return a record's summary with the line that the search matched."""
    missing = {"missing": list(hit.missing)} if hit.missing else {}
    return {**summary(collection, hit.record), "match": {"line": hit.line, "excerpt": hit.excerpt, **missing}}


def details(collection: RecordCollection, record: Record) -> dict[str, object]:
    """Return the JSON that describes a record in full: its summary, sections, links, metadata and text."""
    return {
        **summary(collection, record),
        **{role: record.text_of(role) or None for role in get_args(Role) if role != "status"},
        "links": {kind: ids for kind in get_args(LinkKind) if (ids := collection.linked_ids(record, kind))},
        "sections": [
            {
                "heading": section.heading,
                "level": section.level,
                "role": section.role,
                "line": section.location.line,
                "text": section.text,
            }
            for section in record.sections
        ],
        "metadata": dict(record.metadata),
        "text": text_of(record),
    }
