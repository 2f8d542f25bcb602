"""Reads a table file with the reader for its format, and drops repeated entries."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, OdrgenError, Problems, counted, failure, shown
from odrgen.base.files.read import plain_text
from odrgen.text.data_files import YAML_SUFFIXES
from odrgen.text.located import Data, Lines
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.data_tables import parse_entries, structured_rows
from odrgen.text.tables.delimited import DELIMITED_LINE_ENDING, decoded_table, read_delimited
from odrgen.text.tables.header_findings import HeaderFindings
from odrgen.text.tables.rows import Grid, Row, rows_of

Entry = TypeVar("Entry")
AnyRow = TypeVar("AnyRow", bound=Row)
TableFormat: TypeAlias = Literal["delimited", "markdown", "json", "yaml", "workbook"]

_BY_SUFFIX: dict[str, TableFormat] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".json": "json",
    **dict.fromkeys(YAML_SUFFIXES, "yaml"),
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ZIP = b"PK\x03\x04"
_MARKER = r'(?m)^"?(?:<{7}|>{7})(?![<>])'
_CONFLICT_MARKER = re.compile(_MARKER)
# In Markdown, a row of equals signs underlines a heading.
_ANY_CONFLICT_MARKER = re.compile(rf"{_MARKER}|^={{7}}$")


def read_entries(
    rows: Iterable[AnyRow], layout: TableLayout, entries_of: Callable[[AnyRow], Iterable[Entry]], problems: Problems
) -> list[Entry]:
    """Return the entries of every sound row. Faults in the other rows, and in the headers, go to `problems`."""
    entries: list[Entry] = []
    headers = HeaderFindings(layout)
    for row in rows:
        headers.see(row)
        try:
            entries += entries_of(row)
        except OdrgenError as error:
            for diagnostic in error.diagnostics:
                problems.add(diagnostic, cause=(row.location.path, diagnostic.remedy))
    headers.report(problems)
    return entries


def without_repeats(
    entries: Iterable[Any],
    identity: Callable[[Any], Hashable],
    name: Callable[[Any], str],
    remedy: str,
    problems: Problems,
) -> tuple[Any, ...]:
    """Return the first entry of each identity. A later one that differs from it is reported as an error."""
    kept: dict[Hashable, Any] = {}
    for entry in entries:
        first, at = kept.setdefault(identity(entry), entry), entry.location
        if first is not entry and replace(entry, location=first.location) != first:
            message = f"{name(entry)} is on line {first.location.line} and again, differently, on line {at.line}"
            problems.error(TableCode.DUPLICATE, message, at, remedy, cause=at.path)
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


def parse_table(
    content: bytes, path: Path, layout: TableLayout, problems: Problems, named_at: Location | None = None
) -> Data | Sequence[Grid]:
    """Return the value of a JSON or YAML file, or the grids of any other, less the sheets that the project ignores."""
    form = table_format(content, path, layout.noun, named_at)
    if form == "workbook":
        from odrgen.text.tables.workbook import read_workbook

        return read_workbook(content, path, layout, problems)
    if form == "delimited":
        text = DELIMITED_LINE_ENDING.sub("\n", decoded_table(content, path, problems))
        _refuse_conflicts(text, path, _ANY_CONFLICT_MARKER)
        return read_delimited(text, path, layout)
    _refuse_conflicts(text := plain_text(content, path), path, _CONFLICT_MARKER)
    if form == "markdown":
        from odrgen.text.tables.markdown_tables import read_markdown

        return read_markdown(text, path, problems)
    return parse_entries(text, path)


def parsed_rows(table: Data | Sequence[Grid], path: Path, layout: TableLayout, problems: Problems) -> Iterable[Row]:
    """Return the rows of what `parse_table` gives."""
    if isinstance(table, Data):
        return structured_rows(table, layout, problems)
    return rows_of(table, path, layout, problems)


def table_rows(
    content: bytes, path: Path, layout: TableLayout, problems: Problems, named_at: Location | None = None
) -> Iterable[Row]:
    """Return the rows that a table file's content holds."""
    return parsed_rows(parse_table(content, path, layout, problems, named_at), path, layout, problems)


def _refuse_conflicts(text: str, path: Path, marker: re.Pattern[str]) -> None:
    if markers := list(marker.finditer(text)):
        message = f"a merge is unfinished: the file has {counted(len(markers), 'git conflict marker')}"
        remedy = "Keep the rows that should stay, and delete the lines that start with <<<<<<<, ======= or >>>>>>>."
        raise failure(TableCode.CONFLICT, message, Lines(text, path).at(markers[0].start()), remedy)
