"""Generates the candidate edits that write a field into a record's body, best first."""

import re
from collections.abc import Iterator
from functools import partial

from odrgen.records.edits.draft import FileDraft
from odrgen.records.edits.front_matter_keys import Splice
from odrgen.records.edits.revision import Revision, TrialEdit
from odrgen.records.edits.styles import field_like, heading_like
from odrgen.records.reading.body import Body
from odrgen.records.reading.field_names import is_nothing, known_name
from odrgen.records.reading.record import Field, Record


def body_of(record: Record) -> Body:
    """Return a record's body: its file after the front matter, or its part of a log."""
    first = record.location.line if record.in_log else record.source.front_matter_end + 1
    blocks = [block for block in record.source.blocks if first <= block.line <= record.end_line]
    return Body(record.source, blocks, first, record.end_line)


def occurrences(revision: Revision, field: Field, text: str) -> Iterator[re.Match[str]]:
    """Return the matches of `text` as whole words within a field's lines, however those are wrapped."""
    pattern = r"[\s>]+".join(map(re.escape, text.split()))
    return re.compile(rf"(?<![^\W_]){pattern}(?![^\W_])").finditer(revision.draft.text, *revision.span(field))


def inserting(line: int, *lines: str) -> TrialEdit:
    """Return an edit that inserts lines after a line."""
    return partial(FileDraft.insert_after, line=line, lines=lines)


def paragraph_after(revision: Revision, line: int, *lines: str) -> TrialEdit:
    """Return an edit that inserts lines as a separate block, with a blank line on each side."""
    if revision.record.source.markup == "html":
        return inserting(line, *(text if text.startswith("<h") else f"<p>{text}</p>" for text in lines if text))
    following = "".join(revision.draft.lines[line : line + 1])
    return inserting(line, *[""] * bool(line), *lines, *[""] * bool(following.strip()))


def in_existing_field(revision: Revision, name: str, value: str) -> Iterator[TrialEdit]:
    """Yield edits that put a value in an existing field or section, in place of a blank or after its items."""
    for field in revision.fields(name):
        start, end = revision.span(field)
        if field.style in ("front-matter", "sentence"):
            continue
        if not field.value:
            for gap in re.compile(r"(?<=\|)[ \t]*(?=\|)|[ \t]*$", re.M).finditer(revision.draft.text, start, end):
                yield Splice(
                    *gap.span(), f" {value} ".ljust(len(gap[0])) if "|" in _next_character(gap) else f" {value}"
                )
        for match in occurrences(revision, field, field.value) if field.value else ():
            items = match[0].removesuffix(".")
            yield Splice(
                *match.span(), value if is_nothing(field.value) else f"{items}, {value}{match[0][len(items) :]}"
            )
    for part in body_of(revision.record).parts:
        if part.name == name and part.heading:
            yield paragraph_after(revision, part.heading.end_line, value)


def _next_character(match: re.Match[str]) -> str:
    return match.string[match.end() : match.end() + 1]


def beside_fields(revision: Revision, label: str, value: str) -> Iterator[TrialEdit]:
    """Yield edits that add a field on a new line after another field, preferably the status."""
    record = revision.record
    for field in sorted(record.fields, key=lambda field: field.name != "status"):
        styled_label = (
            label.lower().replace(" ", "-") if field.style == "attribute" and field.label.islower() else label
        )
        if known_name(field.label) and (line := field_like(record, field, styled_label, value)):
            lines = revision.draft.lines
            is_alone = field.style == "line" and not "".join(lines[field.end_line : field.end_line + 1]).strip()
            ending = re.search(r"(?:  |\\| \+|<br ?/?>)?$", lines[field.end_line - 1])
            if not is_alone:
                yield inserting(field.end_line, line + (ending[0] if ending and field.style == "line" else ""))
            yield paragraph_after(revision, field.end_line, line)


def as_section(revision: Revision, label: str, value: str) -> Iterator[TrialEdit]:
    """Yield edits that add a field as a new section, before one of the first four sections."""
    body = body_of(revision.record)
    for part in [part for part in body.parts if part is not body.title_part][:4]:
        if part.heading and (heading := heading_like(revision.record.source, part.heading.line, label)):
            line = part.heading.line - 1
            while line and not revision.draft.lines[line - 1].strip():
                line -= 1
            yield paragraph_after(revision, line, *heading, "", value)


def under_title(revision: Revision, *lines: str) -> Iterator[TrialEdit]:
    """Yield the edit that adds lines directly under the title."""
    body = body_of(revision.record)
    heading = body.title_part.heading if body.title_part else None
    line = heading.end_line if heading else body.first_line - 1
    while body.source.markup == "asciidoc" and "".join(revision.draft.lines[line : line + 1]).strip():
        line += 1  # The document's header lasts until an empty line.
    yield paragraph_after(revision, line, *lines)
