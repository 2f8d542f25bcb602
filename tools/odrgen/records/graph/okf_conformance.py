"""Measures how far records conform to the Open Knowledge Format (OKF), and derives its fields from them."""

import re
import textwrap
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile
from operator import attrgetter, itemgetter

from odrgen.base.diagnostics import Location, shown
from odrgen.records.graph import okf_versions
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.reading.record import Record

REQUIRED = "type"
RECOMMENDED = ("title", "description", "resource", "tags", "timestamp")
FIELDS = (REQUIRED, *RECOMMENDED)

_DESCRIPTION_WIDTH = 200
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]+\]")
_MACROS = ("{{", "{%", "[TOC]", "[[_TOC_]]", "!!!", ":::")


@dataclass(frozen=True, slots=True)
class Conformance:
    """The OKF fields that the records of a collection have and lack."""

    records: tuple[Record, ...]
    """The records that have a file of their own."""
    in_logs: tuple[Record, ...]
    """The records that share a file, and so have no front matter to check."""
    unreadable: tuple[str, ...]
    in_latest: frozenset[Location] = frozenset()
    """The records that follow 0.2, which has no `timestamp`."""

    @property
    def version(self) -> str:
        return okf_versions.LATEST if self.in_latest else okf_versions.FIRST

    @property
    def trust(self) -> dict[str, int]:
        """The number of records in each tier of trust."""
        tiers = Counter(map(okf_versions.trust_tier, self.records))
        return {tier: tiers[tier] for tier in okf_versions.TRUST_TIERS}

    @property
    def departures(self) -> list[tuple[Record, str, str]]:
        """Each optional field of 0.2 that is written wrongly: its record, its key and what is wrong."""
        latest = (record for record in self.records if record.location in self.in_latest)
        return [(record, *departure) for record in latest for departure in okf_versions.departures(record)]

    @property
    def ok(self) -> bool:
        return not self.lacking(REQUIRED) and not self.unreadable

    def lacking(self, field: str) -> list[Record]:
        """Return the records whose front matter lacks a field."""
        return [record for record in self.records if not has_field(record, field)]

    def as_json(self) -> dict[str, object]:
        total = len(self.records)
        report: dict[str, object] = {
            "ok": self.ok,
            "okf_version": self.version,
            "total": total,
            "coverage": {field: total - len(self.lacking(field)) for field in FIELDS},
            "missing_required": self._gaps((REQUIRED,)),
            "missing_recommended": self._gaps(RECOMMENDED),
            "in_logs": [{"id": record.id, "file": record.file} for record in self.in_logs],
            "unreadable": list(self.unreadable),
        }
        if self.in_latest:
            report["optional"] = {field: total - len(self.lacking(field)) for field in okf_versions.FAMILIES}
            report["trust"] = self.trust
            report["departures"] = [
                {"id": record.id, "file": record.file, "field": field, "message": message}
                for record, field, message in self.departures
            ]
        return report

    def _gaps(self, fields: tuple[str, ...]) -> list[dict[str, object]]:
        """Return, as JSON, each record that lacks any of the fields that its version has, with those that it lacks."""
        gaps: list[dict[str, object]] = []
        for record in self.records:
            wanted = (field for field in fields if field != "timestamp" or record.location not in self.in_latest)
            if missing := [field for field in wanted if not has_field(record, field)]:
                gaps.append({"id": record.id, "file": record.file, "fields": missing})
        return gaps


def conformance(collection: RecordCollection) -> Conformance:
    """Check a collection against OKF."""
    error_locations = (diagnostic.location for diagnostic in collection.diagnostics if diagnostic.severity == "error")
    return Conformance(
        tuple(record for record in collection.records if not record.in_log),
        tuple(record for record in collection.records if record.in_log),
        tuple(dict.fromkeys(shown(location.path) for location in error_locations if location)),
        frozenset(okf_versions.in_latest(collection.records)),
    )


def has_field(record: Record, field: str) -> bool:
    """Return whether a record's front matter has a value for a field that is not blank."""
    value = record.metadata.get(field)
    return bool(value.strip() if isinstance(value, str) else value)


def derived_fields(record: Record, *, is_latest: bool = False) -> dict[str, str | None]:
    """Return the OKF fields that follow from a record's content, with None for any that it does not give.

    0.2 has `generated` in place of `timestamp`. That must say who wrote the record, so it is never derived.
    """
    return {
        "type": record.type or ("odr" if record.register == "ODR" else "adr"),
        "title": record.title,
        "description": record.description or _opening_text(record),
        "timestamp": f"{record.date}T00:00:00Z" if record.date and not is_latest else None,
    }


def _opening_text(record: Record) -> str | None:
    """Return the first paragraph of prose without markup, shortened at the end of a sentence or else of a word."""
    text = next(_paragraphs(record), "")
    if len(text) <= _DESCRIPTION_WIDTH:
        return text or None
    if sentences := re.match(r".{40,}(?:[.!?](?= [^a-z])|\u3002)", text[: _DESCRIPTION_WIDTH + 1]):
        return sentences[0]
    return textwrap.wrap(text, _DESCRIPTION_WIDTH - 1, break_on_hyphens=False)[0] + "\u2026"


def _paragraphs(record: Record) -> Iterator[str]:
    """Yield the text of a record's prose paragraphs, best description first.

    The context section comes before the others, and nested paragraphs, such as list items, come last.
    """
    blocks = record.source.blocks
    first, last = (
        bisect_left(blocks, line, key=attrgetter("line")) for line in (record.location.line or 1, record.end_line + 1)
    )
    field_lines = {line for field in record.fields for line in range(field.line, field.end_line + 1)}
    sections = [section for section in record.sections if not section.run_in]
    run_in_lines = {section.location.line for section in record.sections if section.run_in}
    starts, ranked = [section.location.line or 0 for section in sections], []
    for outer in blocks[first:last]:
        index = bisect_right(starts, outer.line)
        role = sections[index - 1].role if index else None
        for block in outer.walk() if role != "status" else ():
            if block.kind == "paragraph" and block.line not in field_lines:
                ranked.append(((block is not outer, role != "context"), block))
    for _, block in sorted(ranked, key=itemgetter(0)):
        spans = [span for span in record.source.spans(block) if span.kind not in ("html", "image")]
        if block.line in run_in_lines:
            spans = list(dropwhile(lambda span: span.kind == "strong" or not span.text, spans))
        text = " ".join(_FOOTNOTE_MARK.sub("", "".join(span.text for span in spans)).split()).lstrip(": ")
        has_words = any(map(str.isalpha, "".join(span.text for span in spans if span.kind != "link")))
        if has_words and not block.text.startswith(_MACROS):
            yield text
