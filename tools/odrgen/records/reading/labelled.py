"""Finds the fields that a label introduces: in lines, bullets, tables, definition lists and badges."""

import re
from collections.abc import Callable, Iterator, Sequence
from urllib.parse import unquote

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.body import text_in, unquoted
from odrgen.records.reading.dates import find_date
from odrgen.records.reading.field_names import DATE_NAMES, LINK_PHRASE, field_name, known_name, role_of
from odrgen.records.reading.record import Field, FieldStyle
from odrgen.records.reading.status import status_of
from odrgen.text.markup.source import Block

_WORDS = r"(?P<label>[^\W\d_](?:[\w ()/'-]{0,38}?[^\W_]|[\w /'-]{0,30}\([\w ]{1,20}\))?)"
_COLON = r"\s?(?:::?|\uff1a)(?!//)"
_CLOSED = rf"(?:</\w+>)?(?:(?P=mark){_COLON}|{_COLON}\s?(?P=mark))(?:</\w+>)?"
_LABEL = rf"(?P<mark>[*_`]{{0,3}})(?:<(?:b|strong)>)?{_WORDS}{_CLOSED}"
_LEADING = PinnedPattern(rf"(?:[^\w*`\[<]|\*\*[^\w\s*]+ (?=\w)){{0,6}}{_LABEL}")
_WITHOUT_COLON = PinnedPattern(
    rf"[^\w*]{{0,4}}(?P<mark>[*_]{{0,2}}){_WORDS}(?P=mark)(?:\s+[\u2013\u2014=-]\s|\s*$|(?<=[*_])\s)"
)
_FURTHER = PinnedPattern(rf"(?:(?P<sign>[\u00b7\u2022|;,\u2014]|\s-|<br ?/?>)\s{{0,9}}|\s)(?={_LABEL})")
_BADGE = re.compile(r"/badge/(?P<label>[^-/\s]+)-(?P<value>(?:--|[^-\s)])+)-")
_WRAPPED = re.compile(r"(\*\*?|__?)([^*_:]{1,40}: [^*_]+)\1")
_BREAK = re.compile(r"(?:\\|\s\+|<br ?/?>)$")
_LONGEST_DATED_LINE = 60
_HTML_TAG = PinnedPattern(r"</?\w+>")


def labelled_fields(blocks: Sequence[Block]) -> Iterator[Field]:
    """Yield the labelled fields in some blocks, whether or not odrgen knows their labels."""
    opened = list(unquoted(blocks))
    for block, following in zip(opened, [*opened[1:], None], strict=False):
        if rule := _RULES.get(block.kind):
            fields = list(rule(block))
            if fields and not fields[-1].value and following and block.kind == "paragraph":
                fields[-1] = _filled(fields[-1], following)
            yield from fields


def split_label(line: str) -> tuple[str, str] | None:
    """Split a line into the label that it starts with and the rest, or return None if it has no label."""
    if wrapped := _WRAPPED.match(line):
        line = wrapped[2] + line[wrapped.end() :]
    match = _LEADING.match(line)
    if match is None:
        match = _WITHOUT_COLON.match(line)
        if match is None or not known_name(match["label"]):
            return _before_date(line)
    return match["label"], line[match.end() :].strip().removeprefix("** ")


def _before_date(line: str) -> tuple[str, str] | None:
    """Split a line like `Date 2024-03-09`, where a date needs no colon after its label."""
    date = find_date(line) if len(line) < _LONGEST_DATED_LINE and any(map(unicode.is_digit, line[-4:])) else None
    label, written, rest = line.partition(date.text) if date else ("", "", "")
    is_labelled = written and not rest.strip(" .*_") and known_name(label) in DATE_NAMES and not status_of(label)
    return (_bare(label), written) if is_labelled else None


def _in_lines(block: Block, style: FieldStyle = "line") -> list[Field]:
    """Return the fields in a paragraph's lines. A line with no label continues the field before it."""
    fields: list[Field] = []
    is_open = False
    for counted_line, written in enumerate(block.text.split("\n"), block.line):
        line, number = _BREAK.sub("", written.strip()).strip(), min(counted_line, block.end_line)
        if badges := [badge for badge in _BADGE.finditer(line) if not split_label(line)]:
            fields += [
                _field(unquote(badge["label"]), badge_text(badge[0]), number, number, "badge") for badge in badges
            ]
            is_open = False
        elif is_open and fields[-1].name == "status" and not fields[-1].value and ":" not in line and status_of(line):
            fields[-1] = fields[-1]._replace(value=line, end_line=number)
        elif labelled := split_label(line) or _leading_phrase(line, is_open=is_open):
            fields += [_field(label, value, number, number, style) for label, value in split_further(*labelled)]
            is_open = True
        elif is_open and not role_of(line.partition(".")[0]):
            fields[-1] = fields[-1]._replace(value=f"{fields[-1].value} {line}".strip(), end_line=number)
        else:
            is_open = False
    return fields


def badge_text(value: str) -> str:
    """Return the text of a shields.io badge in a value, or an empty string."""
    badge = _BADGE.search(value)
    return unquote(badge["value"]).replace("--", "-").replace("_", " ") if badge else ""


def _leading_phrase(line: str, *, is_open: bool) -> tuple[str, str] | None:
    """Split a line like `Supersedes ADR-1`, which needs no colon, into its phrase and the rest.

    In lower case it may only continue a wrapped line.
    """
    text = line.lstrip("*_ ")
    phrase = LINK_PHRASE.match(text) if not (is_open and text[:1].islower()) else None
    return (phrase[0], text[phrase.end() :].lstrip("*_ ")) if phrase else None


def split_further(label: str, value: str) -> Iterator[tuple[str, str]]:
    """Yield each label and value of a line that holds several fields, as `Status: x | Date: y` does."""
    start = 0
    for match in _FURTHER.finditer(value) if ":" in value or "\uff1a" in value else ():
        name = known_name(match["label"])
        is_apart = name in ("status", "date") or (name and match["sign"]) or match["mark"] == "**"
        is_in_a_note = value.count("(", 0, match.start()) > value.count(")", 0, match.start()) and not match["sign"]
        is_apart = (is_apart and not is_in_a_note) or match["sign"] in ("\u00b7", "\u2022", "|")
        if match.start() >= start and is_apart and (written := _LEADING.match(value, match.end())):
            yield label, value[start : match.start()].strip()
            label, start = written["label"], written.end()
    yield label, value[start:].strip()


def _in_bullets(block: Block) -> Iterator[Field]:
    for item in block.children:
        first, *following = item.children or (item,)
        if first.kind in ("paragraph", "item") and (fields := _in_lines(first, "bullet")):
            yield from fields[:-1]
            yield _filled(fields[-1], following[0]) if following and not fields[-1].value else fields[-1]


def _filled(field: Field, block: Block) -> Field:
    """Return a field whose label stands alone, with the block after it as its value."""
    if block.kind == "list":
        entries = [text_in(item) for item in block.children]
        ticked = [item for item in block.children if text_in(item)[:3].lower() == "[x]"]
        if ticked:
            last = ticked[-1]
            return _field(field.label, text_in(last)[3:].strip(), last.line, last.end_line, "checkbox")
        return field._replace(value=", ".join(entries), end_line=block.end_line)
    if block.kind == "paragraph" and not _LEADING.match(block.text):
        return field._replace(value=text_in(block), end_line=block.end_line)
    return field


def _in_table(block: Block) -> Iterator[Field]:
    """Yield the fields of a table whose labels run along its first row or down its first column."""
    rows = [(row, [text_in(cell) for cell in row.children]) for row in block.children if row.children]
    if not rows:
        return
    labels = [_bare(cell) for cell in rows[0][1]]
    named = [known_name(label) for label in labels]
    down = sum(bool(known_name(_bare(cells[0]))) for _, cells in rows)
    if len(rows) > 1 and (sum(map(bool, named)) > down or (any(named) and len(labels) != 2 and down < 2)):
        # A table of many records or options is not about this one; a history has a date beside each status.
        if len(rows) == 2 or (not {"id", "title"} & set(named) and "date" in named):
            row, cells = _latest(rows[1:], named.index("date") if "date" in named else None)
            for label, cell in zip(labels, cells, strict=False):
                yield _field(label, cell, row.line, row.end_line, "column")
        return
    for row, cells in rows:
        for label, cell in zip(cells[::2], cells[1::2], strict=False):
            if _bare(label):
                yield _field(_bare(label), cell, row.line, row.end_line, "row")


def _latest(rows: Sequence[tuple[Block, list[str]]], date_column: int | None) -> tuple[Block, list[str]]:
    """Return the last row, or the first if the dates show that the table runs newest first."""
    if date_column is None or len(rows) < 2:
        return rows[-1]
    first, last = (find_date("".join(cells[date_column : date_column + 1])) for _, cells in (rows[0], rows[-1]))
    return rows[0] if first and last and first.iso and last.iso and first.iso > last.iso else rows[-1]


def _in_definitions(block: Block) -> Iterator[Field]:
    for term, item in zip(block.children, block.children[1:], strict=False):
        if term.kind == "term":
            yield _field(_bare(term.text), text_in(item), term.line, item.end_line, "definition")


def _bare(label: str) -> str:
    """Return a label without its markup and colon."""
    return _HTML_TAG.sub("", label).strip("*_`:\uff1a ")


def _field(label: str, value: str, line: int, end_line: int, style: FieldStyle) -> Field:
    return Field(field_name(label), label, value, line, end_line, style)


_RULES: dict[str, Callable[[Block], Iterator[Field] | list[Field]]] = {
    "paragraph": _in_lines,
    "list": _in_bullets,
    "table": _in_table,
    "definitions": _in_definitions,
}
