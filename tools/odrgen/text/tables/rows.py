"""Turns grids of cells into rows with named columns."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems, counted, failure
from odrgen.text.tables.cell_values import json_array, split_cell, trimmed
from odrgen.text.tables.columns import PREFIXED_HEADER, TableLayout, folded
from odrgen.text.tables.own_headers import toml_string

HEADER_SEARCH = 50
_PLACEHOLDERS = frozenset({"-", "--", "\u2013", "\u2014", "n/a"})


@dataclass(frozen=True, slots=True)
class Line:
    """The cells of one line of a table, by position."""

    number: int
    cells: Sequence[str]
    linked: Sequence[str] = ()
    """The same cells with each link's target in place of its text, in formats that have links."""
    written: Sequence[str] = ()
    """The same cells with their markup, in formats that have it. A cell of code is its code."""


@dataclass(frozen=True, slots=True)
class Grid:
    """The lines of one table or sheet, before its header is known."""

    lines: Sequence[Line]
    """The lines that are not blank."""
    sheet: str | None = None
    """Its title, in a workbook."""
    is_hidden: bool = False
    hidden_lines: Collection[int] = frozenset()

    @property
    def name(self) -> str:
        return "this table" if self.sheet is None else f"the sheet {self.sheet!r}"


@dataclass(frozen=True, slots=True)
class TableHead:
    """The headers above a row, and the column at each position. In JSON and YAML they are the entry's keys."""

    location: Location
    headers: tuple[str, ...]
    columns: Mapping[int, str]
    section: str
    """The heading of the file's settings in the project file."""
    remarks: Collection[str] = ()
    """Other headers that need no warning: the file's format defines them, or they have had an error already."""

    def header(self, column: str) -> str:
        """Return the header of a column, or an empty string if the table lacks it."""
        return next((self.headers[index] for index, name in self.columns.items() if name == column), "")


@dataclass(frozen=True, slots=True)
class Row:
    """One entry of a table, with its cells by column name. `extra` holds the header and text of any other cells."""

    location: Location
    cells: Mapping[str, str]
    """The text of each cell that is not empty, by column."""
    extra: tuple[tuple[str, str], ...]
    head: TableHead

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def stated(self, column: str) -> str:
        """Return a cell's text, or an empty string if it is a dash or the like that stands for an empty cell."""
        text = self.cells.get(column, "")
        return "" if text and text.lower() in _PLACEHOLDERS else text

    def values(self, column: str, *, keep_numbers: bool = False) -> tuple[str, ...]:
        """Return the distinct values of a cell that may hold several. `keep_numbers` keeps decimal commas whole."""
        if not (text := self.stated(column)):
            return ()
        listed = json_array(text, column, self.location)
        return tuple(dict.fromkeys(split_cell(text, keep_numbers=keep_numbers) if listed is None else listed))

    def as_text(self, *columns: str) -> tuple[tuple[str, str], ...]:
        """Return the header and text of each of these cells that is filled, to keep like those of other columns."""
        return tuple((self.head.header(column), self.cells[column]) for column in columns if column in self.cells)


def filled(lines: Iterable[Line]) -> Iterator[Line]:
    """Yield the lines that are not blank, with their cells trimmed and the empty cells at the end dropped."""
    for line in lines:
        cells = [cell and trimmed(cell) for cell in line.cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Line(line.number, cells, line.linked, line.written)


def find_header(lines: Iterable[Line], layout: TableLayout) -> tuple[int, int]:
    """Return the score and position of the line that looks most like a header."""
    scores = [layout.score(line.cells) for line in itertools.islice(lines, HEADER_SEARCH)]
    best = max(scores, default=0)
    return best, scores.index(best) if best else 0


def rows_of(grids: Sequence[Grid], path: Path, layout: TableLayout, problems: Problems) -> Iterator[Row]:
    """Yield the rows of every grid that has a header, and warn of the other grids."""
    headed = [(grid, *find_header(grid.lines, layout)) for grid in grids if grid.lines]
    keys = " or ".join(layout.keys)
    remedy = f'Head a column {layout.keys[0]!r}, or write {layout.keys[0]} = "HEADER" under {layout.own.section}.'
    if not any(score for _, score, _ in headed):
        first = headed[0][0].lines[0] if headed else None
        detail = f"the first row is {', '.join(first.cells)[:120]!r}" if first else "the file holds no table"
        message = f"no header names the {keys} column: {detail}"
        raise failure(TableCode.HEADER, message, Location(path, first.number if first else 1), remedy)
    for grid, score, start in headed:
        if score:
            _report_preamble(grid.lines[:start], path, layout, problems)
            _report_hidden(grid, start, path, layout, problems)
            yield from _body(_header(grid, start), grid.lines[start + 1 :], path, layout, problems)
    if skipped := [grid for grid, score, _ in headed if not score]:
        sheets = [grid.sheet for grid in skipped if grid.sheet is not None]
        remedy += f" To pass over sheets, write ignore = [{', '.join(map(toml_string, sheets))}] there." * bool(sheets)
        for grid in skipped:
            message = f"{grid.name} has no {keys} column, and was not read"
            problems.warn(TableCode.SKIPPED, message, Location(path, grid.lines[0].number), remedy, cause=(path, keys))


def named_row(head: TableHead, location: Location, line: Line) -> Row:
    """Return a line as a row."""
    cells, extra, columns = {}, [], head.columns
    for index, text in enumerate(line.cells):
        if text and index in columns:
            cites = line.linked and columns[index].endswith(("source", "match", "matches", "iri"))
            cells[columns[index]] = line.linked[index] if cites else text
        elif text:
            extra.append((head.headers[index] or f"column {index + 1}", text))
    return Row(location, cells, tuple(extra), head)


def _header(grid: Grid, start: int) -> Line:
    """Return a grid's header. A sheet's is as wide as its rows, since no stray separator can have widened them."""
    header = grid.lines[start]
    if grid.sheet is None:
        return header
    width = max(len(line.cells) for line in grid.lines[start:])
    return replace(header, cells=[*header.cells, *[""] * (width - len(header.cells))])


def _report_preamble(lines: Sequence[Line], path: Path, layout: TableLayout, problems: Problems) -> None:
    remedy = f"If it is an entry, move it below. If it is the header, map its columns under {layout.own.section}."
    for line in lines:
        if sum(map(bool, line.cells)) > 2:
            message = "this row is above the header, and was not read"
            problems.warn(TableCode.SKIPPED, message, Location(path, line.number), remedy)


def _report_hidden(grid: Grid, start: int, path: Path, layout: TableLayout, problems: Problems) -> None:
    if grid.is_hidden:
        remedy = f"Unhide it, or to leave it out write ignore = [{toml_string(grid.sheet or '')}] under "
        place = Location(path, grid.lines[start].number)
        problems.warn(TableCode.HIDDEN, f"{grid.name} is hidden, and was read", place, f"{remedy}{layout.own.section}.")
    elif hidden := [line for line in grid.lines[start + 1 :] if line.number in grid.hidden_lines]:
        message = f"read {counted(len(hidden), 'hidden row')} of {grid.name}"
        remedy = "Unhide the rows or clear the filter, and delete any that should not count."
        problems.warn(TableCode.HIDDEN, message, Location(path, hidden[0].number), remedy)


def _body(header: Line, lines: Sequence[Line], path: Path, layout: TableLayout, problems: Problems) -> Iterator[Row]:
    """Yield the rows below a header, skipping comments and repeats of the header."""
    repeated: list[str] = []
    columns = layout.assign(header.cells)
    head = TableHead(Location(path, header.number), tuple(header.cells), columns, layout.own.section, repeated)
    names = [folded(cell) for cell in header.cells]
    last_named = max(index for index, text in enumerate(header.cells) if text)
    verbatim = [index for index, column in head.columns.items() if column in layout.verbatim]
    for index, text in enumerate(header.cells):
        # A property may have several values, and so several columns.
        is_rival = index not in head.columns and not layout.ignores(text)
        is_rival &= not (layout.reads_properties and PREFIXED_HEADER.fullmatch(text))
        strict = (at for at, column in head.columns.items() if column not in layout.lenient)
        twins = [at for at in strict if names[at] == names[index]] if is_rival else []
        if twins and (header.cells[twins[0]] == text or not layout.is_mapped(head.columns[twins[0]])):
            message = f"two columns are headed {header.cells[twins[0]]!r}"
            repeated.append(text)
            problems.error(TableCode.HEADER, message, head.location, "Merge them, or rename one.")
    for above, line in itertools.pairwise(itertools.chain([header], lines)):
        location = Location(path, line.number)
        if len(line.cells) > len(names):
            message = f"this row has {len(line.cells)} cells and the header has {len(names)}: {line.cells[-1][:60]!r}"
            remedy = "Head every column. Put a cell that holds the separator in quotes; in Markdown, write \\|."
            problems.error(TableCode.SURPLUS, f"{message} is left over", location, remedy, cause=head.location)
        elif len(line.cells) == 1 and line.cells[0].startswith("# "):
            continue
        elif len(line.cells) <= last_named or any(map(str.__ne__, map(folded, line.cells), names)):
            yield named_row(head, location, _as_written(line, verbatim, location, problems) if line.written else line)
        elif len(above.cells) == 1 < len(names) and not above.cells[0].startswith("# "):
            message = f"{above.cells[0][:60]!r} stands alone above a repeated header, and was read as an entry"
            remedy = 'If it is a title, start it with "# ", or put it in a column of its own.'
            problems.warn(TableCode.AMBIGUOUS, message, Location(path, above.number), remedy, cause=(path, remedy))


def _as_written(line: Line, indices: Iterable[int], location: Location, problems: Problems) -> Line:
    """Return a line with the markup of some cells left in. In a pattern, `*` and `\\(` are seldom meant as markup."""
    cells = list(line.cells)
    for index in indices:
        if index < len(cells) and line.written[index] != cells[index]:
            message = (
                f"{line.written[index][:60]!r} was read as it is written, but Markdown shows {cells[index][:60]!r}"
            )
            remedy = "Put it in backticks, with no escapes of Markdown's but \\|."
            problems.warn(TableCode.AMBIGUOUS, message, location, remedy, cause=(location.path, remedy))
            cells[index] = line.written[index]
    return replace(line, cells=cells)
