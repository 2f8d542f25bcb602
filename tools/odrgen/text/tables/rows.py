"""Turns grids of cells into rows with named columns."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems, failure
from odrgen.text.tables.columns import TableLayout, folded

HEADER_SEARCH = 50
_PLACEHOLDERS = frozenset({"-", "--", "\u2013", "\u2014", "n/a"})
_PADDING = re.compile(r"\A[\s\ufeff\u200b]+|(?<![\s\ufeff\u200b])[\s\ufeff\u200b]+\Z")


@dataclass(frozen=True, slots=True)
class Line:
    """The cells of one line of a table, by position."""

    number: int
    cells: Sequence[str]
    linked: Sequence[str] = ()
    """The same cells with each link's target in place of its text, in formats that have links."""


@dataclass(frozen=True, slots=True)
class Grid:
    """The lines of one table or sheet, before its header is known."""

    lines: Sequence[Line]
    """The lines that are not blank."""
    name: str = "the table"


@dataclass(frozen=True, slots=True)
class Row:
    """One entry of a table, with its cells by column name. `extra` holds the header and text of any other cells."""

    location: Location
    cells: Mapping[str, str]
    """The text of each cell that is not empty, by column."""
    extra: tuple[tuple[str, str], ...]

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def stated(self, column: str) -> str:
        """Return a cell's text, or an empty string if it is a dash or the like that stands for an empty cell."""
        text = self.text(column)
        return "" if text.lower() in _PLACEHOLDERS else text

    def values(self, column: str) -> tuple[str, ...]:
        """Return the distinct values of a cell that may hold several."""
        text = self.stated(column)
        listed = _json_array(text, column, self.location)
        return tuple(dict.fromkeys(_split(text) if listed is None else listed))


def trimmed(text: str) -> str:
    """Return a text without the white space and zero-width characters at its ends."""
    return _PADDING.sub("", text)


def filled(lines: Iterable[Line]) -> Iterator[Line]:
    """Yield the lines that are not blank, with their cells trimmed and the empty cells at the end dropped."""
    for line in lines:
        cells = [cell and trimmed(cell) for cell in line.cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Line(line.number, cells, line.linked)


def find_header(lines: Iterable[Line], layout: TableLayout) -> tuple[int, int]:
    """Return the score and position of the line that looks most like a header."""
    scores = [layout.score(line.cells) for line in itertools.islice(lines, HEADER_SEARCH)]
    best = max(scores, default=0)
    return best, scores.index(best) if best else 0


def rows_of(grids: Sequence[Grid], path: Path, layout: TableLayout, problems: Problems) -> Iterator[Row]:
    """Yield the rows of every grid that has a header, and warn of the other grids."""
    headed = [(grid, *find_header(grid.lines, layout)) for grid in grids if grid.lines]
    remedy = f"Head the columns of a {layout.noun} with names such as {' and '.join(map(repr, layout.keys))}."
    if not any(score for _, score, _ in headed):
        first = headed[0][0].lines[0] if headed else None
        detail = f"the first row is {', '.join(first.cells)[:120]!r}" if first else "the file holds no table"
        message = f"no header names the {' or '.join(layout.keys)} column: {detail}"
        raise failure(TableCode.HEADER, message, Location(path, first.number if first else 1), remedy)
    for grid, score, start in headed:
        if score:
            _report_preamble(grid.lines[:start], path, problems)
            yield from _body(grid.lines[start], grid.lines[start + 1 :], path, layout, problems)
        else:
            message = f"{grid.name} has no {' or '.join(layout.keys)} column, and was not read"
            problems.warn(TableCode.SKIPPED, message, Location(path, grid.lines[0].number), remedy)


def named_row(location: Location, headers: Sequence[str], columns: Mapping[int, str], line: Line) -> Row:
    """Return a line as a row, given the column at each position."""
    cells, extra = {}, []
    for index, text in enumerate(line.cells):
        if text and index in columns:
            cites = line.linked and columns[index].startswith(("source", "match"))
            cells[columns[index]] = line.linked[index] if cites else text
        elif text:
            extra.append((headers[index] or f"column {index + 1}", text))
    return Row(location, cells, tuple(extra))


def _report_preamble(lines: Sequence[Line], path: Path, problems: Problems) -> None:
    if wide := [line for line in lines if sum(map(bool, line.cells)) > 2]:
        remedy = "If it is an entry, move it below the header."
        location = Location(path, wide[0].number)
        problems.warn(TableCode.SKIPPED, "this row is above the header, and was not read", location, remedy)


def _body(header: Line, lines: Sequence[Line], path: Path, layout: TableLayout, problems: Problems) -> Iterator[Row]:
    """Yield the rows below a header, skipping comments and repeats of the header."""
    columns = layout.assign(header.cells)
    names = [folded(cell) for cell in header.cells]
    for index in columns:
        if names.count(names[index]) > 1:
            message = f"two columns are headed {header.cells[index]!r}"
            problems.error(TableCode.HEADER, message, Location(path, header.number), "Merge them, or rename one.")
    for line in lines:
        location = Location(path, line.number)
        if len(line.cells) > len(names):
            message = f"this row has {len(line.cells)} cells and the header has {len(names)}: {line.cells[-1][:60]!r}"
            remedy = "Head every column. Put a cell that holds the separator in quotes; in Markdown, write \\|."
            problems.error(TableCode.SURPLUS, f"{message} is left over", location, remedy)
        elif len(line.cells) == 1 and line.cells[0].startswith("# "):
            continue
        elif len(line.cells) < len(names) or any(
            folded(cell) != name for cell, name in zip(line.cells, names, strict=True)
        ):
            yield named_row(location, header.cells, columns, line)


def _json_array(text: str, column: str, location: Location) -> list[str] | None:
    """Return the items of a cell that holds a JSON array, or None if it is not in brackets."""
    if not (text.startswith("[") and text.endswith("]")):
        return None
    try:
        items = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
        if not any(isinstance(item, list | dict) for item in items):
            "".join(item for item in items if isinstance(item, str)).encode()  # refuses half a surrogate pair
            return [item if isinstance(item, str) else json.dumps(item) for item in items]
    except (ValueError, RecursionError):
        pass
    message = f"the {column} cell is in brackets but is not a JSON array of plain values: {text[:60]}"
    raise failure(TableCode.CELL, message, location, 'Write a | b, or ["a", "b"].')


def _split(text: str) -> list[str]:
    separator = r"\||[;,]?\n" if "|" in text or "\n" in text else ";" if ";" in text else ","
    return [value for part in re.split(separator, text) if (value := trimmed(part))]
