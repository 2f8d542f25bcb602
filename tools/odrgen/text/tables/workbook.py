"""Reads the sheets of an xlsx workbook."""

import datetime
import io
import posixpath
import re
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils import column_index_from_string

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, OdrgenError, Problems, failure
from odrgen.base.files.read import MEGABYTE, SIZE_LIMIT
from odrgen.base.memory import warnings_ignored
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.rows import Grid, Line, filled

CELL_LIMIT = 5_000_000
ROW_LIMIT = 1_048_576
_FIXED_FORMAT = re.compile(r"(0+)(?:\.(0+))?(%?)")
_HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row\s[^<>]*?\bhidden=["'](?:1|true)["'][^<>]*>""")
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s[^<>]*?\bref=["']([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})["']""")
_ROW_NUMBER = re.compile(rb"""\sr=["']([0-9]{1,9})["']""")


def read_workbook(content: bytes, path: Path, layout: TableLayout, problems: Problems) -> list[Grid]:
    """Return a grid for each sheet that is not ignored, with each cell as the text that a spreadsheet shows."""
    try:
        _refuse_if_huge(content, path)
        with warnings_ignored():  # about styles and extensions, which are not read
            return _grids(content, path, layout, problems)
    except OdrgenError:
        raise
    except Exception as error:  # openpyxl lets through whatever zip, zlib and XML raise
        message = f"the file is not a readable xlsx workbook ({error})"
        remedy = "Save it again as xlsx with no password, or as CSV."
        raise failure(TableCode.FORMAT, message, Location(path), remedy) from None


def _refuse_if_huge(content: bytes, path: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > SIZE_LIMIT:
            raise _too_large(f"unpacks to more than the limit of {SIZE_LIMIT // MEGABYTE} MB", path)


def _too_large(reason: str, path: Path) -> OdrgenError:
    return failure(FileCode.TOO_LARGE, f"the workbook {reason}", Location(path), "Split it, or save it as CSV.")


def _rows(content: bytes, path: Path, results: bool) -> Iterator[tuple[str, int, tuple[Any, ...]]]:
    """Yield the sheet, number and cells of each row. With `results`, a formula gives its saved result."""
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)
    count = 0
    sheet: Any
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some writers state a size that would cut rows off
        for number, cells in enumerate(sheet.iter_rows(), 1):
            count += len(cells) or 1
            if count > CELL_LIMIT or number > ROW_LIMIT:
                raise _too_large(f"spans more than the limit of {CELL_LIMIT:,} cells or {ROW_LIMIT:,} rows", path)
            if cells:
                yield sheet.title, number, cells


def _grids(content: bytes, path: Path, layout: TableLayout, problems: Problems) -> list[Grid]:
    sheets: dict[str, list[Line]] = {}
    results: dict[tuple[str, int], tuple[Any, ...]] = {}
    for title, number, cells in _rows(content, path, results=False):
        if layout.ignores(title):
            continue
        texts = []
        for index, cell in enumerate(cells):
            if formula := cell.data_type == "f":
                results = results or {(t, n): row for t, n, row in _rows(content, path, results=True)}
                cell = results[title, number][index]
            if cell.data_type == "e" or (formula and cell.value is None and cell.data_type == "n"):
                message = f"{title}!{cell.coordinate} holds {cell.value or 'a formula with no saved result'}"
                remedy = "Type the value, or recalculate and save the workbook."
                problems.error(
                    TableCode.CELL, message, Location(path, number, index + 1), remedy, cause=(path, title, index)
                )
            texts.append("" if cell.value is None else _shown(cell.value, cell.number_format))
        sheets.setdefault(title, []).append(Line(number, texts))
    return [
        Grid(_unmerged(list(filled(sheets[title])), xml), title, is_hidden, _hidden_rows(xml))
        for title, is_hidden, xml in _sheet_sources(content)
        if title in sheets
    ]


def _hidden_rows(xml: bytes) -> frozenset[int]:
    return frozenset(int(number) for row in _HIDDEN_ROW.findall(xml) for number in _ROW_NUMBER.findall(row))


def _unmerged(lines: list[Line], xml: bytes) -> list[Line]:
    """Return a sheet's lines with the text of each merged cell in every one that the cell spans."""
    numbers = [line.number for line in lines]
    ends: dict[int, int] = {}
    merges = [(column_index_from_string(at.decode()) - 1, int(top), int(end)) for at, top, end in _MERGED.findall(xml)]
    for column, top, end in sorted(merges):
        first = bisect_left(numbers, top)
        # Only a damaged file has merged cells that overlap.
        if numbers[first : first + 1] == [top] and column < len(lines[first].cells) and top > ends.get(column, 0):
            ends[column], text = end, lines[first].cells[column]
            for index in range(first + 1, bisect_right(numbers, end)) if text else ():
                cells = lines[index].cells
                padded = [*cells, *[""] * (column + 1 - len(cells))]
                padded[column] = padded[column] or text
                lines[index] = Line(numbers[index], padded)
    return lines


def _sheet_sources(content: bytes) -> Iterator[tuple[str, bool, bytes]]:
    """Yield each sheet's title, whether it is hidden, and its XML.

    openpyxl gives neither hidden rows nor merged cells when it streams.
    """
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        book = next(target for _, kind, target in _relations(archive, "") if kind.endswith("/officeDocument"))
        targets = {name: target for name, _, target in _relations(archive, book)}
        for sheet in ElementTree.fromstring(archive.read(book)).iterfind("{*}sheets/{*}sheet"):
            target = next((targets.get(value) for key, value in sheet.items() if key.endswith("}id")), None)
            xml = archive.read(target) if target and target in archive.namelist() else b""
            yield sheet.get("name", ""), sheet.get("state", "visible") != "visible", xml


def _relations(archive: zipfile.ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    """Yield the id, type and target of each relationship of a part of a workbook."""
    folder, name = posixpath.split(part)
    for relation in ElementTree.fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))):
        target = posixpath.normpath(posixpath.join("/", folder, relation.get("Target", "")))
        yield relation.get("Id", ""), relation.get("Type", ""), target.lstrip("/")


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return _number(Decimal(f"{value:.15g}" if isinstance(value, float) else value), number_format)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time() and "h" not in number_format.lower():
        return value.date().isoformat()
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return str(value).replace("_x000D_", "\r").replace("\r\n", "\n").replace("\r", "\n")


def _number(value: Decimal, number_format: str) -> str:
    """Return a number as text.

    Zeros that its format adds are kept, as in 007 and 1.0, and so are digits that it hides.
    """
    fixed = _FIXED_FORMAT.fullmatch(number_format)
    if not fixed:
        return format(value, "f")
    whole, _, fraction = format((value * 100).normalize() if fixed[3] else value, "f").partition(".")
    fraction = fraction.ljust(len(fixed[2] or ""), "0")
    return whole.zfill(len(fixed[1])) + (f".{fraction}" if fraction else "") + fixed[3]
