"""Adds rows to a table file without changing a byte of it, or starts a new one.

Every result is read back first, and must hold the old rows and the new ones and nothing else.
"""

import codecs
import io
import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, Problems, counted, shown
from odrgen.base.files.saved_text import LINE_ENDING, SavedText
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.delimited import DELIMITED_LINE_ENDING
from odrgen.text.tables.row_spelling import (
    Cells,
    DelimitedSpeller,
    JsonSpeller,
    MarkdownSpeller,
    RowSpeller,
    YamlSpeller,
    delimited_line,
    headers_of,
    markdown_line,
    yaml_lines,
)
from odrgen.text.tables.rows import Row
from odrgen.text.tables.table_files import TableFormat, table_format, table_rows

_SPELLERS: Mapping[TableFormat, Callable[[str, Path, TableLayout], RowSpeller]] = {
    "delimited": DelimitedSpeller,
    "markdown": MarkdownSpeller,
    "json": JsonSpeller,
    "yaml": YamlSpeller,
}
_SEPARATORS = {".tsv": "\t", ".tab": "\t", ".psv": "|"}
_BEFORE_ALL = -1


class RowsNotAddedError(OdrgenError):
    """Rows cannot safely be added to a table. `rows` holds them as text for the user to paste."""

    def __init__(self, diagnostic: Diagnostic, rows: str) -> None:
        super().__init__(diagnostic)
        self.rows = rows


def is_blank(content: bytes) -> bool:
    """Return whether a file holds nothing that a new table would overwrite."""
    return content.removeprefix(codecs.BOM_UTF8).strip() in (b"", b"[]", b"{}")


def new_table(path: Path, layout: TableLayout, rows: Sequence[Cells], named_at: Location | None = None) -> bytes:
    """Return the content of a new table, in the format that the file's suffix names."""
    headers = {column: column for column in layout.columns} | {own.column: own.header for own in layout.own.mapped}
    grid = [list(headers.values()), *([row.get(column, "") for column in headers] for row in rows)]
    objects = [{headers[column]: text for column, text in row.items()} for row in rows]
    match table_format(b"", path, layout.noun, named_at):
        case "workbook":
            content = _workbook(grid)
        case "markdown":
            content = _joined([markdown_line(line) for line in (grid[0], ["---"] * len(grid[0]), *grid[1:])]).encode()
        case "json":
            entries = ",".join(f"\n  {json.dumps(row, ensure_ascii=False)}" for row in objects)
            content = f"[{entries}\n]\n".encode()
        case "yaml":
            content = _joined(yaml_lines(objects)).encode()
        case "delimited":
            text = _joined([delimited_line(line, _SEPARATORS.get(path.suffix.lower(), ",")) for line in grid])
            # Excel takes a file without the mark to be in a legacy encoding.
            content = text.encode("ascii" if text.isascii() else "utf-8-sig")
    if not _holds(content, path, layout, [(row, ()) for row in rows]):
        raise _refusal(path, layout, rows, "they would not read back as they were written")
    return content


def with_rows(
    content: bytes, path: Path, layout: TableLayout, new_rows: Sequence[Cells], order: Callable[[Cells], Any]
) -> bytes:
    """Return a table's content with more rows, which must be sorted by `order`.

    Each goes after the row that comes before it in that order, so that changes to different rows merge in git. Where
    that is not safe, all go at the end. Raises RowsNotAddedError if neither is.
    """
    form = table_format(content, path, layout.noun)
    if form == "workbook":
        raise _workbook_refusal(content, path, layout, new_rows)
    old_rows = list(table_rows(content, path, layout, Problems()))
    ranked = sorted((order(row.cells), index) for index, row in enumerate(old_rows))
    beside: dict[int, list[Cells]] = defaultdict(list)
    for row in new_rows:
        rank = bisect_right(ranked, (order(row), len(old_rows)))
        beside[ranked[rank - 1][1] if rank else _BEFORE_ALL].append(row)
    try:
        for placed in (beside, {len(old_rows) - 1: new_rows}):
            if edited := _inserted(content, path, layout, old_rows, placed):
                return edited
    except UnicodeEncodeError as error:
        reason = f"its encoding cannot hold {error.object[error.start]!a}"
        raise _refusal(path, layout, new_rows, reason, "Save it as UTF-8, and run the command again.") from None
    raise _refusal(path, layout, new_rows, "it is laid out in a way that they might disturb")


def _inserted(
    content: bytes, path: Path, layout: TableLayout, old_rows: Sequence[Row], placed: Mapping[int, Sequence[Cells]]
) -> bytes | None:
    """Return the content with rows after the old rows of these indices, or None if it does not read back so."""
    form = table_format(content, path, layout.noun)
    saved = SavedText(content, DELIMITED_LINE_ENDING if form == "delimited" else LINE_ENDING)
    speller = _SPELLERS[form](saved.text, path, layout)
    expected: list[tuple[Cells, Any]] = [(row.cells, row.extra) for row in old_rows]
    for index in sorted(placed, reverse=True):
        insertion = speller.after(None if index == _BEFORE_ALL else old_rows[index], placed[index])
        if not insertion:
            return None
        saved.splice(insertion.offset, insertion.offset, insertion.text)
        expected[index + 1 : index + 1] = [(cells, ()) for cells in insertion.rows]
    edited = saved.content()
    return edited if _holds(edited, path, layout, expected) else None


def _holds(content: bytes, path: Path, layout: TableLayout, expected: Sequence[tuple[Cells, Any]]) -> bool:
    """Return whether content reads, with no error, as rows with just these known and other cells."""
    problems = Problems()
    try:
        rows = [(row.cells, row.extra) for row in table_rows(content, path, layout, problems)]
        problems.stop_on_errors()
    except OdrgenError:
        return False
    return rows == expected


def _joined(lines: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _workbook(grid: Sequence[Sequence[str]]) -> bytes:
    import openpyxl

    book, saved = openpyxl.Workbook(), io.BytesIO()
    for cells in grid:
        book.worksheets[0].append([cell or None for cell in cells])
    book.save(saved)
    return saved.getvalue()


def _workbook_refusal(content: bytes, path: Path, layout: TableLayout, rows: Sequence[Cells]) -> RowsNotAddedError:
    """Return the refusal to edit a workbook, with the rows in the columns of its sheet."""
    from odrgen.text.tables.workbook import read_workbook

    header = headers_of(read_workbook(content, path, layout, Problems()), layout)[0]
    remedy = "Paste the rows that `odrgen terms --apply` prints below the last one, or keep the table as CSV."
    error = _refusal(path, layout, rows, "saving a workbook again can lose its charts, macros and formatting", remedy)
    error.rows = _joined([delimited_line(header.arranged(row), "\t") for row in rows])
    return error


def _refusal(
    path: Path, layout: TableLayout, rows: Sequence[Cells], reason: str, remedy: str = ""
) -> RowsNotAddedError:
    message = f"{counted(len(rows), 'row')} cannot be added to {shown(path)}: {reason}"
    remedy = remedy or "Add the rows that `odrgen terms --apply` prints yourself, or keep the table as CSV."
    lines = [list(layout.columns), *([row.get(column, "") for column in layout.columns] for row in rows)]
    diagnostic = Diagnostic(TableCode.UNEDITABLE, message, Location(path), f"Nothing was changed. {remedy}")
    return RowsNotAddedError(diagnostic, _joined([delimited_line(line, "\t") for line in lines]))
