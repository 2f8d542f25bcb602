"""Imitates the way that existing records write their fields, headings, links and front matter keys."""

import html
import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from odrgen.records.reading.identity import date_in_name
from odrgen.records.reading.record import Field, Record
from odrgen.text.markup.source import Source

_UNDERLINE = re.compile(r"([=\-~^\"'`#*+])\1+\s*")
_AFTER_LABEL = r"(?:[*_`:\uff1a]|</\w+>| (?=:))*[ \t]*"


def first_field(record: Record, name: str) -> Field | None:
    """Return a record's first field of this name that has a value."""
    return next((field for field in record.fields if field.name == name and field.value), None)


def typical_record(records: Sequence[Record]) -> Record | None:
    """Return the latest record of the commonest style. Records with a status are preferred, since they show more."""

    def style(record: Record) -> object:
        status = first_field(record, "status")
        is_dated = bool(date_in_name(record.location.path.name))
        return record.source.markup, record.in_log, record.number is None, is_dated, status and status.style

    candidates = [record for record in records if record.status] or records
    counts = Counter(map(style, candidates))
    return max(candidates, key=lambda record: (counts[style(record)], record.number or 0, record.file), default=None)


def cased_like(model: str, text: str) -> str:
    """Return text in the letter case of the first word of `model`."""
    word = re.search(r"[^\W\d_]+", model)
    if word is None or not word[0][0].isupper():
        return text[:1].lower() + text[1:] if word and text.istitle() else text
    return text.upper() if len(word[0]) > 1 and word[0].isupper() else text[:1].upper() + text[1:]


def line_of(source: Source, number: int) -> str:
    """Return a line of a document, counting from 1, or an empty string past the end."""
    return "".join(source.text.split("\n")[number - 1 : number])


def field_like(record: Record, field: Field, label: str, value: str) -> str | None:
    """Return a line that gives `label` and `value` in the style of a field, or None if that style has no such line."""
    line = line_of(record.source, field.line)
    if field.style == "row" and line.lstrip().startswith("|") and line.count("|") <= 3:
        _, name, cell, *end = line.split("|")
        name = name.replace(field.label, label).rstrip().ljust(len(name) - 1)
        return f"|{name} | {value.ljust(len(cell) - 2)}{' |' if end else ''}".rstrip()
    match = re.match(rf"(\W*?_*(?:<\w+>)?){re.escape(field.label)}({_AFTER_LABEL})", line)
    if not match or not field.label or field.style not in ("bullet", "line", "attribute", "definition"):
        return None
    closing = match[2] if re.search("[:\uff1a]", match[2]) else f"{match[2].rstrip()}:"
    return f"{match[1]}{label}{closing.rstrip()} {value}"


def heading_like(source: Source, line: int, title: str) -> list[str]:
    """Return the lines of a heading in the style of the one at a line of a document."""
    model, following = line_of(source, line), line_of(source, line + 1)
    if source.markup == "html":
        level = re.search(r"<(h\d)", model)
        return [f"<{level[1]}>{title}</{level[1]}>"] if level else []
    if source.markup != "rst" and (marks := re.match(r" *([#=]+) ", model)):
        return [f"{marks[1]} {title}"]
    has_overline = bool(_UNDERLINE.fullmatch(model))
    rule = (model if has_overline else following or "-")[0] * max(4, sum(1 + (c >= "\u1100") for c in title))
    return [rule, title, rule] if has_overline or line_of(source, line - 1)[:4] == rule[:4] else [title, rule]


def relative_path(origin: Path, target: Path) -> str:
    """Return the POSIX path to `target` from the folder of the file `origin`."""
    return Path(os.path.relpath(target, origin.parent)).as_posix()


def references_to(target: Record, origin: Record) -> list[str]:
    """Return the texts by which `origin` can refer to `target`, best first: a link in its markup, then the id."""
    if target.location.path == origin.location.path:
        return [target.id]
    address = quote(relative_path(origin.location.path, target.location.path), errors="surrogateescape")
    text = re.sub(r"[\[\]<>`|]", "", target.id)
    link = {
        "markdown": f"[{text}]({address})",
        "rst": f"`{text} <{address}>`__",
        "asciidoc": f"xref:{address}[{text}]",
        "html": f'<a href="{address}">{html.escape(text)}</a>',
    }
    return [link[origin.source.markup], target.id]


def key_for(name: str, record: Record, peers: Sequence[Record]) -> str:
    """Return the front matter key for a field as the record spells it, or else as its peers do."""
    for other in (record, *peers):
        for field in other.fields:
            if field.name == name and field.style == "front-matter":
                return field.label
    return name if any("-" in key for key in record.metadata) else name.replace("-", "_")
