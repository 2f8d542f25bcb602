"""How far the records follow the Open Knowledge Format, version 0.1."""

import re
import textwrap
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile
from operator import attrgetter, itemgetter

from odrgen.base.diagnostics import shown
from odrgen.records.graph.collection import Collection
from odrgen.records.reading.record import Record

VERSION = "0.1"
REQUIRED = "type"
RECOMMENDED = ("title", "description", "resource", "tags", "timestamp")
FIELDS = (REQUIRED, *RECOMMENDED)

_DESCRIPTION_WIDTH = 200
_MACROS = ("{{", "{%", "[TOC]", "[[_TOC_]]", "!!!", ":::")


@dataclass(frozen=True, slots=True)
class Conformance:
    records: tuple[Record, ...]
    """Those that are files of their own."""
    in_logs: tuple[Record, ...]
    """Those that share a file, and so have no front matter to judge."""
    unreadable: tuple[str, ...]

    @property
    def ok(self) -> bool:
        return not self.lacking(REQUIRED) and not self.unreadable

    def lacking(self, field: str) -> list[Record]:
        return [record for record in self.records if not has_field(record, field)]

    def as_json(self) -> dict[str, object]:
        total = len(self.records)
        return {
            "ok": self.ok,
            "okf_version": VERSION,
            "total": total,
            "coverage": {field: total - len(self.lacking(field)) for field in FIELDS},
            "missing_required": _gaps(self.records, (REQUIRED,)),
            "missing_recommended": _gaps(self.records, RECOMMENDED),
            "in_logs": [{"id": record.id, "file": record.file} for record in self.in_logs],
            "unreadable": list(self.unreadable),
        }


def conformance(collection: Collection) -> Conformance:
    faulty = (found.location for found in collection.diagnostics if found.severity == "error")
    return Conformance(
        tuple(record for record in collection.records if not record.in_log),
        tuple(record for record in collection.records if record.in_log),
        tuple(dict.fromkeys(shown(location.path) for location in faulty if location)),
    )


def has_field(record: Record, field: str) -> bool:
    value = record.metadata.get(field)
    return bool(value.strip() if isinstance(value, str) else value)


def derived_fields(record: Record) -> dict[str, str | None]:
    """What a record says, in the format's terms. None for what it does not say."""
    return {
        "type": record.type or ("odr" if record.register == "ODR" else "adr"),
        "title": record.title,
        "description": record.description or _opening_text(record),
        "timestamp": record.date and f"{record.date}T00:00:00Z",
    }


def _opening_text(record: Record) -> str | None:
    """The first paragraph of prose, without markup, cut at the end of a sentence or else of a word."""
    text = next(_paragraphs(record), "")
    if len(text) <= _DESCRIPTION_WIDTH:
        return text or None
    if sentences := re.match(r".{40,}(?:[.!?](?= [^a-z])|\u3002)", text[: _DESCRIPTION_WIDTH + 1]):
        return sentences[0]
    return textwrap.wrap(text, _DESCRIPTION_WIDTH - 1, break_on_hyphens=False)[0] + "\u2026"


def _paragraphs(record: Record) -> Iterator[str]:
    """Those of the context first. A list's items serve only where there is nothing else."""
    blocks = record.source.blocks
    first, last = (
        bisect_left(blocks, n, key=attrgetter("line")) for n in (record.location.line or 1, record.end_line + 1)
    )
    fields = {line for field in record.fields for line in range(field.line, field.end_line + 1)}
    sections = [section for section in record.sections if not section.run_in]
    labelled = {section.location.line for section in record.sections if section.run_in}
    starts, ranked = [section.location.line or 0 for section in sections], []
    for outer in blocks[first:last]:
        at = bisect_right(starts, outer.line)
        role = sections[at - 1].role if at else None
        for block in outer.walk() if role != "status" else ():
            if block.kind == "paragraph" and block.line not in fields:
                ranked.append(((block is not outer, role != "context"), block))
    for _, block in sorted(ranked, key=itemgetter(0)):
        spans = [span for span in record.source.spans(block) if span.kind not in ("html", "image")]
        if block.line in labelled:
            spans = list(dropwhile(lambda span: span.kind == "strong" or not span.text, spans))
        text = " ".join("".join(span.text for span in spans).split()).lstrip(": ")
        has_words = any(map(str.isalpha, "".join(span.text for span in spans if span.kind != "link")))
        if has_words and not block.text.startswith(_MACROS):
            yield text


def _gaps(records: tuple[Record, ...], fields: tuple[str, ...]) -> list[dict[str, object]]:
    gaps = ((record, [field for field in fields if not has_field(record, field)]) for record in records)
    return [{"id": record.id, "file": record.file, "fields": missing} for record, missing in gaps if missing]
