"""Spells new rows as a table's own are spelt, and finds where in its text they can stand."""

import itertools
import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol, TypeAlias

from odrgen.base.diagnostics import Problems
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.delimited import split_delimited
from odrgen.text.tables.rows import Grid, Line, Row, filled, find_header

Cells: TypeAlias = Mapping[str, str]

# A spreadsheet may split at any of these, whichever the file uses.
_NEEDS_QUOTES = re.compile(r'[,;|\t"\n]')
_MARKUP = re.compile(r"[\\`*_<&~$]|\[(?!\])|\][(\[]")
_JSON_KEY_END = re.compile(r"\s*:\s*")


class Insertion(NamedTuple):
    """Text to insert at an offset, and the rows that it holds, less any cells that the table has no column for."""

    offset: int
    text: str
    rows: Sequence[Cells]


class RowSpeller(Protocol):
    """Knows how the rows of one file are written."""

    def after(self, row: Row | None, new_rows: Sequence[Cells]) -> Insertion | None:
        """Return what puts new rows after a row, or first if that is None. Returns None if it knows no way."""


class TableHeader(NamedTuple):
    """The line that heads a grid, and the column at each of its positions."""

    line: Line
    columns: Mapping[int, str]

    def arranged(self, cells: Cells, width: int = 0) -> list[str]:
        """Return a row's cells in the header's order. Those of unknown columns are empty."""
        return [cells.get(self.columns.get(index, ""), "") for index in range(width or len(self.line.cells))]

    def kept(self, rows: Iterable[Cells]) -> list[Cells]:
        """Return the rows without the cells that have no column here."""
        return [{column: text for column, text in row.items() if column in self.columns.values()} for row in rows]


def headers_of(grids: Iterable[Grid], layout: TableLayout) -> list[TableHeader]:
    """Return the header of each grid that has one."""
    scored = ((grid, *find_header(grid.lines, layout)) for grid in grids)
    return [TableHeader(grid.lines[at], layout.assign(grid.lines[at].cells)) for grid, score, at in scored if score]


def delimited_line(cells: Iterable[str], separator: str, quote_all: bool = False) -> str:
    """Return cells as a line of CSV or TSV, without its ending."""
    return separator.join(
        '"' + cell.replace('"', '""') + '"' if quote_all or separator in cell or _NEEDS_QUOTES.search(cell) else cell
        for cell in cells
    )


def markdown_line(cells: Iterable[str]) -> str:
    """Return cells as a row of a Markdown table. A cell that would be read as markup is written as code."""
    return "| " + " | ".join(_code(cell) if _MARKUP.search(cell) else cell for cell in _pipes_escaped(cells)) + " |"


def yaml_lines(entries: object) -> list[str]:
    """Return a value as the lines of block YAML."""
    import yaml

    return yaml.safe_dump(entries, allow_unicode=True, sort_keys=False, width=2**30).removesuffix("\n").split("\n")


def _pipes_escaped(cells: Iterable[str]) -> list[str]:
    return [cell.replace("|", "\\|") for cell in cells]


def _code(text: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _keyed(cells: Cells, layout: TableLayout) -> dict[str, Cells]:
    key = layout.keys[0]
    return {cells[key]: {column: text for column, text in cells.items() if column != key}}


class _TextLines:
    """A text's lines and their offsets, by line number."""

    def __init__(self, text: str) -> None:
        self.texts = ["", *text.removesuffix("\x1a").split("\n")]
        self._starts = [0, 0, *itertools.accumulate(len(line) + 1 for line in self.texts[1:])]

    def start(self, number: int) -> int:
        return self._starts[number]

    def end(self, number: int) -> int:
        return self._starts[number] + len(self.texts[number])


class DelimitedSpeller:
    """Writes rows with the file's separator, as wide as its header, and in quotes if the header is."""

    def __init__(self, text: str, path: Path, layout: TableLayout) -> None:
        self._lines = _TextLines(text)
        self._separator, split = split_delimited(text, path, layout)
        self._cells = {line.number: line for line in split}
        self._header = headers_of([Grid(list(filled(self._cells.values())))], layout)[0]

    def after(self, row: Row | None, new_rows: Sequence[Cells]) -> Insertion:
        header = self._header.line.number
        line = self._cells[row.location.line if row else header]
        width, quote_all = len(self._cells[header].cells), self._lines.texts[header].startswith('"')
        spelt = (delimited_line(self._header.arranged(new, width), self._separator, quote_all) for new in new_rows)
        last_line = line.number + sum(cell.count("\n") for cell in line.cells)
        return Insertion(self._lines.end(last_line), "".join(f"\n{new}" for new in spelt), self._header.kept(new_rows))


class MarkdownSpeller:
    """Writes rows in the columns of the table that they join."""

    def __init__(self, text: str, path: Path, layout: TableLayout) -> None:
        from odrgen.text.tables.markdown_tables import read_markdown

        self._lines = _TextLines(text)
        self._headers = headers_of(read_markdown(text, path, Problems()), layout)

    def after(self, row: Row | None, new_rows: Sequence[Cells]) -> Insertion:
        # A rule stands under the header.
        number = row.location.line if row else self._headers[0].line.number + 1
        header = self._headers[bisect_right(self._headers, number, key=lambda other: other.line.number) - 1]
        line = self._lines.texts[number]
        margin = line.removesuffix(line.lstrip("> \t"))
        text = "".join(f"\n{margin}{markdown_line(header.arranged(new))}" for new in new_rows)
        return Insertion(self._lines.end(number), text, header.kept(new_rows))


class JsonSpeller:
    """Writes entries of a list or of an object, one a line."""

    def __init__(self, text: str, path: Path, layout: TableLayout) -> None:
        self._text, self._lines, self._layout = text, _TextLines(text), layout

    def after(self, row: Row | None, new_rows: Sequence[Cells]) -> Insertion | None:
        if not row:
            return None
        text, decoder = self._text, json.JSONDecoder()
        line_start = self._lines.start(row.location.line)
        start = line_start + row.location.column - 1
        end = decoder.raw_decode(text, start)[1]
        if colon := _JSON_KEY_END.match(text, end):
            end = decoder.raw_decode(text, colon.end())[1]
            entries = [json.dumps(_keyed(new, self._layout), ensure_ascii=False)[1:-1] for new in new_rows]
        else:
            entries = [json.dumps(new, ensure_ascii=False) for new in new_rows]
        gap = " " if text[line_start:start].strip() else f"\n{text[line_start:start]}"
        return Insertion(end, "".join(f",{gap}{entry}" for entry in entries), new_rows)


class YamlSpeller:
    """Writes entries of a block list or mapping."""

    def __init__(self, text: str, path: Path, layout: TableLayout) -> None:
        self._lines, self._layout = _TextLines(text), layout

    def after(self, row: Row | None, new_rows: Sequence[Cells]) -> Insertion | None:
        if not row:
            return None
        texts, last = self._lines.texts, row.location.line
        first = texts[last].lstrip(" ")
        indent = texts[last].removesuffix(first)
        for number in range(last + 1, len(texts)):
            if texts[number].strip() and not texts[number].lstrip().startswith("#"):
                if not texts[number].startswith(f"{indent} "):
                    break
                last = number
        keyed = {key: cells for new in new_rows for key, cells in _keyed(new, self._layout).items()}
        lines = yaml_lines(list(new_rows) if first.startswith("- ") else keyed)
        return Insertion(self._lines.end(last), "".join(f"\n{indent}{line}" for line in lines), new_rows)
