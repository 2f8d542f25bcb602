"""Reads CSV and TSV.

The csv module is not used, since it either refuses padding after a quote or lets an unclosed quote swallow rows.
"""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, OdrgenError, Problems, failure
from odrgen.base.files.read import decode
from odrgen.base.unicode import PinnedPattern
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.rows import HEADER_SEARCH, Grid, Line, filled, find_header

DELIMITED_LINE_ENDING = re.compile(r"\r*\n|\r")
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_FENCED = PinnedPattern(r"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)
_SAMPLE = 64 * 1024


def read_delimited(text: str, path: Path, layout: TableLayout) -> list[Grid]:
    """Return the grid of a text whose lines end in line feeds."""
    _, lines = split_delimited(text, path, layout)
    return [Grid(list(filled(lines)))]


def split_delimited(text: str, path: Path, layout: TableLayout) -> tuple[str, Iterator[Line]]:
    """Return the separator that a text declares, or else the one that fits best, and every line split at it."""
    text = text.removesuffix("\x1a")
    if fenced := _FENCED.fullmatch(text):  # pasted from a Markdown page
        text = fenced[1] + fenced[2]
    if declared := _DECLARATION.match(text):
        text, separator = "\n" + text[declared.end() :], declared[1]
    else:
        candidates = "\t,;|" if path.suffix.lower() in (".tsv", ".tab") else ",;\t|"
        separator = max(candidates, key=lambda candidate: _fit(text[:_SAMPLE], candidate, path, layout))
    return separator, _lines(text, separator, path)


def decoded_table(content: bytes, path: Path, problems: Problems) -> str:
    """Decode a table, as Windows-1252 with a warning if it is not UTF-8."""
    try:
        return decode(content, path)
    except OdrgenError as error:
        # Any well-formed UTF-8 beyond ASCII means damaged UTF-8, which Windows-1252 would garble.
        if b"\0" in content or not content.decode("utf-8", "ignore").isascii():
            raise
        try:
            text = content.decode("cp1252")
        except UnicodeDecodeError:
            raise error from None
        message = "the file is not UTF-8, and was read as Windows-1252"
        problems.warn(TableCode.ENCODING, message, error.diagnostics[0].location, "Save it as CSV UTF-8.")
        return text


def _fit(text: str, separator: str, path: Path, layout: TableLayout) -> tuple[int, int]:
    """Return a separator's score: the number of known columns that it finds, then the width of that header."""
    lines: list[Line] = []
    with contextlib.suppress(OdrgenError):
        for line, _ in zip(filled(_lines(text, separator, path)), range(HEADER_SEARCH), strict=False):
            lines.append(line)
    score, position = find_header(lines, layout)
    return score, len(lines[position].cells) if lines else 0


def _lines(text: str, separator: str, path: Path) -> Iterator[Line]:
    mark = re.escape(separator)
    pad = r"[ \xa0]*+" if separator == "\t" else r"[ \xa0\t]*+"
    quoted = rf'{pad}"([^"]*+(?:""[^"]*+)*)"{pad}'
    # A cell may open with a quoted word and go on, as in: "Net" means after tax
    plain = rf'(?!{pad}")[^{mark}\n]*+|{pad}"[^"{mark}\n]*+"(?!")[^{mark}\n]*+'
    cell = re.compile(rf"(?:{quoted}|({plain}))({mark}|\n|\Z)")
    offset, number, first = 0, 1, 1
    cells: list[str] = []
    while offset < len(text) or cells:
        match = cell.match(text, offset)
        if not match:
            opening = text[offset : offset + 40].splitlines()[0]
            message = f"the quote that opens {opening!r} is not closed at the end of a cell"
            remedy = 'Close it, and write a quote inside a quoted cell twice: "".'
            raise failure(
                TableCode.QUOTE, message, Location(path, number, offset - text.rfind("\n", 0, offset)), remedy
            )
        cells.append(match[2] if match[1] is None else match[1].replace('""', '"'))
        offset, number = match.end(), number + match[0].count("\n")
        if match[3] != separator:
            yield Line(first, cells)
            cells, first = [], number
