"""Listing, searching and reading records, with the JSON that each gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from odrgen.base.diagnostics import shown
from odrgen.records.graph.collection import Collection
from odrgen.records.reading.record import LinkKind, Record, Role
from odrgen.records.reading.status import status_of, unaccented

_EXCERPT_WIDTH = 160
_TITLE_WEIGHT = 20


@dataclass(frozen=True, slots=True)
class Selection:
    """A record must have any one of the statuses, and every tag."""

    statuses: Sequence[str] = ()
    tags: Sequence[str] = ()
    limit: int | None = None
    offset: int = 0

    def admits(self, record: Record) -> bool:
        wanted = {status_of(text) or unaccented(text).strip() for text in self.statuses}
        status = record.status or unaccented(record.status_text or "").strip("*_. ")
        return (not wanted or status in wanted) and {*map(unaccented, self.tags)} <= {*map(unaccented, record.tags)}

    @property
    def page(self) -> slice:
        return slice(self.offset, None if self.limit is None else self.offset + self.limit)


@dataclass(frozen=True, slots=True)
class Hit:
    record: Record
    line: int
    excerpt: str


def list_records(collection: Collection, selection: Selection) -> list[Record]:
    return list(filter(selection.admits, collection.records))[selection.page]


def search_records(collection: Collection, text: str, selection: Selection) -> list[Hit]:
    """The records that hold every word, ignoring case and accents; first those that have them in the title."""
    words, ranked = unaccented(text).split(), []
    for record in filter(selection.admits, collection.records):
        heading, body = unaccented(f"{record.id} {record.title}"), unaccented(text_of(record))
        if all(word in heading or word in body for word in words):
            score = sum(_TITLE_WEIGHT * (word in heading) + min(body.count(word), _TITLE_WEIGHT - 1) for word in words)
            ranked.append((score, record))
    ranked.sort(key=lambda scored: -scored[0])
    return [_hit(record, words) for _, record in ranked[selection.page]]


def text_of(record: Record) -> str:
    """Its source: the whole file, or its own part of a log."""
    if not record.in_log:
        return record.source.text
    return "\n".join(record.source.text.split("\n")[record.location.line - 1 : record.end_line]) + "\n"


def _hit(record: Record, words: Iterable[str]) -> Hit:
    first = record.location.line if record.in_log else 1
    lines = list(enumerate(text_of(record).split("\n"), first))
    number, line = max(lines, key=lambda numbered: sum(word in unaccented(numbered[1]) for word in words))
    found = min((at for word in words if (at := unaccented(line).find(word)) >= 0), default=0)
    start = max(0, found - _EXCERPT_WIDTH // 3) if len(line) > _EXCERPT_WIDTH else 0
    return Hit(record, number, line[start : start + _EXCERPT_WIDTH].strip())


def summary(collection: Collection, record: Record) -> dict[str, object]:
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


def hit_summary(collection: Collection, hit: Hit) -> dict[str, object]:
    return {**summary(collection, hit.record), "match": {"line": hit.line, "excerpt": hit.excerpt}}


def details(collection: Collection, record: Record) -> dict[str, object]:
    return {
        **summary(collection, record),
        **{role: record.text_of(role) or None for role in get_args(Role) if role != "status"},
        "links": {kind: ids for kind in get_args(LinkKind) if (ids := collection.linked_ids(record, kind))},
        "sections": [
            {
                "heading": each.heading,
                "level": each.level,
                "role": each.role,
                "line": each.location.line,
                "text": each.text,
            }
            for each in record.sections
        ],
        "metadata": dict(record.metadata),
        "text": text_of(record),
    }
