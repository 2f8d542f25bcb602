"""Reads a table file with the reader for its format, and drops repeated entries."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems, failure, shown
from odrgen.base.files.read import plain_text, read_bytes
from odrgen.text.data_files import YAML_SUFFIXES
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.data_tables import structured_rows
from odrgen.text.tables.delimited import read_delimited
from odrgen.text.tables.rows import Row, rows_of

Entry = TypeVar("Entry")
TableFormat: TypeAlias = Literal["delimited", "markdown", "json", "yaml", "workbook"]

_BY_SUFFIX: dict[str, TableFormat] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".json": "json",
    **dict.fromkeys(YAML_SUFFIXES, "yaml"),
}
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
        for row in table_rows(read_bytes(path, named_at), path, layout, problems, named_at):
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


def table_format(content: bytes, path: Path, noun: str, named_at: Location | None = None) -> TableFormat:
    """Return the format of a table file. Raises OdrgenError if it is not one that can be read."""
    suffix = path.suffix.lower()
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if suffix not in ("", ".csv", ".tsv", ".tab", ".psv", ".txt", ".xlsx", ".xlsm") or content.startswith(_OLD_OFFICE):
        kind = "an xls or password-protected workbook" if content.startswith(_OLD_OFFICE) else f"a {suffix} file"
        message = f"{shown(path)} is {kind}, which cannot be read as a {noun}"
        remedy = "Save it as .csv, .tsv, .xlsx, .json, .yaml or .md."
        raise failure(TableCode.FORMAT, message, named_at or Location(path), remedy)
    return "workbook" if suffix.startswith(".xls") or content.startswith(_ZIP) else "delimited"


def table_rows(
    content: bytes, path: Path, layout: TableLayout, problems: Problems, named_at: Location | None = None
) -> Iterable[Row]:
    """Return the rows that a table file's content holds."""
    match table_format(content, path, layout.noun, named_at):
        case "json" | "yaml":
            return structured_rows(plain_text(content, path), path, layout, problems)
        case "markdown":
            from odrgen.text.tables.markdown_tables import read_markdown

            grids = read_markdown(plain_text(content, path), path, problems)
        case "workbook":
            from odrgen.text.tables.workbook import read_workbook

            grids = read_workbook(content, path, problems)
        case "delimited":
            grids = read_delimited(content, path, layout, problems)
    return rows_of(grids, path, layout, problems)
