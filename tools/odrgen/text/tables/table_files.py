"""Reads a table file with the reader for its format, and drops repeated entries."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems, failure, shown
from odrgen.base.files.read import read_bytes, read_text
from odrgen.text.data_files import YAML_SUFFIXES
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.data_tables import structured_rows
from odrgen.text.tables.delimited import read_delimited
from odrgen.text.tables.rows import Grid, Row, rows_of

Entry = TypeVar("Entry")

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ZIP = b"PK\x03\x04"


def read_entries(
    path: Path,
    named_at: Location | None,
    layout: TableLayout,
    entries_of: Callable[[Row], Iterable[Entry]],
    problems: Problems,
) -> list[Entry]:
    """Return the entries of every sound row. Faults in the file or in other rows go to `problems`."""
    entries: list[Entry] = []
    with problems.gathering():
        for row in _rows(path, named_at, layout, problems):
            with problems.gathering():
                entries += entries_of(row)
    return entries


def without_repeats(
    entries: Iterable[Any], identity: Callable[[Any], Hashable], name: Callable[[Any], str], problems: Problems
) -> tuple[Any, ...]:
    """Return the first entry of each identity. A later one that differs from it is reported as an error."""
    kept: dict[Hashable, Any] = {}
    for entry in entries:
        first = kept.setdefault(identity(entry), entry)
        if first is not entry and replace(entry, location=first.location) != first:
            message = f"{name(entry)} is on line {first.location.line} and again, differently, on line"
            remedy = "Merge the two, or rename one."
            problems.error(TableCode.DUPLICATE, f"{message} {entry.location.line}", entry.location, remedy)
    return tuple(kept.values())


def _rows(path: Path, named_at: Location | None, layout: TableLayout, problems: Problems) -> Iterable[Row]:
    if path.suffix.lower() in (".json", *YAML_SUFFIXES):
        return structured_rows(path, named_at, layout, problems)
    return rows_of(_grids(path, named_at, layout, problems), path, layout, problems)


def _grids(path: Path, named_at: Location | None, layout: TableLayout, problems: Problems) -> list[Grid]:
    suffix = path.suffix.lower()
    if suffix in (".md", ".markdown"):
        from odrgen.text.tables.markdown_tables import read_markdown

        return read_markdown(read_text(path, named_at), path, problems)
    content = read_bytes(path, named_at)
    if suffix not in ("", ".csv", ".tsv", ".tab", ".psv", ".txt", ".xlsx", ".xlsm") or content.startswith(_OLD_OFFICE):
        kind = "an xls or password-protected workbook" if content.startswith(_OLD_OFFICE) else f"a {suffix} file"
        message = f"{shown(path)} is {kind}, which cannot be read as a {layout.noun}"
        remedy = "Save it as .csv, .tsv, .xlsx, .json, .yaml or .md."
        raise failure(TableCode.FORMAT, message, named_at or Location(path), remedy)
    if suffix.startswith(".xls") or content.startswith(_ZIP):
        from odrgen.text.tables.workbook import read_workbook

        return read_workbook(content, path, problems)
    return read_delimited(content, path, layout, problems)
