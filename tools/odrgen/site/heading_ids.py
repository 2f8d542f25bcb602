"""The ids that authors give their headings, as in `## Scope {#scope}`. Links may name them, and pages omit them."""

import re
from collections.abc import Sequence

from odrgen.base import unicode
from odrgen.records.reading.body import HEADING_ATTRIBUTES
from odrgen.records.reading.record import Record
from odrgen.text.markup.source import Span

_ID = re.compile(r"#([^\s}]+)")


def without_attributes(spans: Sequence[Span]) -> Sequence[Span]:
    """Return a heading's spans, less the braces at its end."""
    if not spans or spans[-1].kind != "text":
        return spans
    return [*spans[:-1], spans[-1]._replace(text=HEADING_ATTRIBUTES.sub("", spans[-1].text))]


def anchor_named(record: Record, fragment: str) -> str | None:
    """Return the anchor of the section that a link's fragment names, by its heading's id or by its words."""
    braces = ((b.line, HEADING_ATTRIBUTES.search(b.text)) for b in record.source.blocks if b.kind == "heading")
    lines = {line for line, found in braces if found and fragment in _ID.findall(found[0])}
    by_id = [section for section in record.sections if section.location.line in lines]
    by_words = [section for section in record.sections if section.anchor == unicode.lower(fragment)]
    return next((section.anchor for section in by_id + by_words), None)
