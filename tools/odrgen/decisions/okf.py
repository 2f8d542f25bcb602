"""How far the records follow the Open Knowledge Format, version 0.1."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from odrgen.decisions.collection import Collection
from odrgen.diagnostics import shown
from odrgen.inputs.records.model import Record

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

VERSION = "0.1"
REQUIRED = "type"
RECOMMENDED = ("title", "description", "resource", "tags", "timestamp")
FIELDS = (REQUIRED, *RECOMMENDED)
DEFAULT_TYPE = "adr"

_DESCRIPTION_WIDTH = 200
_TEXT = ("text", "code_inline")
_NOT_PROSE = (".. ", ":", "|", "{{", "{%", "[TOC]", "[[", "!!!", "//")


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


def timestamp_of(record: Record) -> str | None:
    return record.date and f"{record.date}T00:00:00Z"


def opening_text(record: Record) -> str | None:
    """The first paragraph of prose, without markup, cut at the end of a sentence or else of a word."""
    text = next(_paragraphs(record), "")
    if len(text) <= _DESCRIPTION_WIDTH:
        return text or None
    if sentences := re.match(r".{40,}(?:[.!?](?= [^a-z])|\u3002)", text[: _DESCRIPTION_WIDTH + 1]):
        return sentences[0]
    return textwrap.wrap(text, _DESCRIPTION_WIDTH - 1, break_on_hyphens=False)[0] + "\u2026"


def _paragraphs(record: Record) -> Iterator[str]:
    values = {_plain(field.value) for field in record.fields}
    labels = tuple(f"{field.label}:" for field in record.fields if field.label)
    texts = (section.text for section in record.sections if section.role != "status")
    for text in (record.text_of("context"), record.prose, *texts):
        tokens = _markdown().parse(text)
        for before, token in pairwise(tokens):
            if before.type == "paragraph_open" and not token.content.startswith(_NOT_PROSE):
                plain = _plain(token.content)
                if any(map(str.isalpha, plain)) and plain not in values and not plain.startswith(labels):
                    yield plain


def _plain(markup: str) -> str:
    parts = (child for token in _markdown().parseInline(markup) for child in token.children or ())
    words = (" " if part.type.endswith("break") else part.content * (part.type in _TEXT) for part in parts)
    return " ".join("".join(words).split())


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table")


def _gaps(records: tuple[Record, ...], fields: tuple[str, ...]) -> list[dict[str, object]]:
    gaps = ((record, [field for field in fields if not has_field(record, field)]) for record in records)
    return [{"id": record.id, "file": record.file, "fields": missing} for record, missing in gaps if missing]
