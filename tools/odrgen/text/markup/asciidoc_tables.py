"""Parses the rows of an AsciiDoc table, whose cells may each stand on a line of their own."""

import re
from collections.abc import Iterator

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern
from odrgen.text.markup.source import Block

_COLUMNS = PinnedPattern(r"""\bcols=(?:"([^"]*+)"|'([^']*+)'|([^,\]]*+))""")
_COUNT = PinnedPattern(r"\s*+(\d{1,3})\*")
_SPECIFIER = r"(?:(?<!\S)(?:(\d{1,3})?(?:\.\d{1,3})?[+*])?[<^>]?(?:\.[<^>])?[adehlms]?)?(?<!\\)"


def table_rows(lines: list[str], first_line: int, separator: str, style: str) -> tuple[Block, ...]:
    """Return the rows in the lines between a table's delimiters. `style` is its list of attributes."""
    cells = list(_cells(lines, first_line, separator))
    if not cells:
        return ()
    start = cells[0][2]
    on_first_line = sum(width for _, width, line in cells if line == start)
    columns = _declared_columns(style) or on_first_line
    apart = start == first_line and len(lines) > 2 and not lines[1] and on_first_line == columns
    headed = "noheader" not in style and ("header" in style or apart)
    rows: list[list[Block]] = []
    filled = columns
    for cell, width, _ in cells:
        if filled >= columns:
            rows.append([])
            filled = 0
        rows[-1].append(cell)
        filled += width
    return tuple(
        Block("row", row[0].line, row[-1].end_line, "", 0, "head" if headed and not index else "", tuple(row))
        for index, row in enumerate(rows)
    )


def _declared_columns(style: str) -> int:
    """Return the number of columns that the `cols` attribute declares, or 0."""
    match = _COLUMNS.search(style)
    written = "".join(match.groups("")) if match else ""
    if len(written) < 4 and (number := unicode.decimal(written)) is not None:
        return number
    repeats = (_COUNT.match(column) for column in re.split("[,;]", written) if written)
    return sum((unicode.decimal(repeat[1]) or 0) if repeat else 1 for repeat in repeats)


def _cells(lines: list[str], first_line: int, separator: str) -> Iterator[tuple[Block, int, int]]:
    """Yield each cell, the number of columns that it fills, and the line of its separator."""
    if separator in ",:":
        lines = [f"|{line.replace('|', '{vbar}').replace(separator, ' |')}" if line else "" for line in lines]
        separator = "|"
    text = "\n".join("" if line.startswith("//") else line for line in lines)
    before, *parts = PinnedPattern(_SPECIFIER + re.escape(separator)).split(text)
    line = first_line + before.count("\n")
    if before.strip():
        yield Block("cell", first_line, line, before.strip()), 1, first_line
    for width, content in zip(parts[::2], parts[1::2], strict=True):
        kept = content.strip()
        start = line + content.count("\n", 0, content.find(kept))
        yield Block("cell", start, start + kept.count("\n"), kept), unicode.decimal(width or "") or 1, line
        line += content.count("\n")
