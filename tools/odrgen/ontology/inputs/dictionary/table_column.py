"""Puts the fields of a dictionary under their tables, where it has a column for each."""

from collections.abc import Sequence
from dataclasses import replace

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Problems
from odrgen.ontology.inputs.dictionary.dictionary_table import DictionaryEntry
from odrgen.ontology.model.data_paths import PathStep, format_path
from odrgen.text.tables.columns import TableLayout, folded
from odrgen.text.tables.own_headers import toml_string


def under_tables(entries: Sequence[DictionaryEntry], layout: TableLayout, problems: Problems) -> list[DictionaryEntry]:
    """Return the entries with the table as the first key of each path.

    Where the fields are whole paths as they stand, the table may be only a remark, and moving them would change their
    IRIs. They then stay as they are, with a warning, until the project says which is meant.
    """
    first = next((entry for entry in entries if entry.table), None)
    if not first:
        return list(entries)
    if layout.is_mapped("table") or _needs_tables(entries):
        _warn_of_stray_tables(entries, problems)
        return _qualified(entries, problems)
    if any(entry.steps[0].key != entry.table for entry in entries if entry.table and entry.steps):
        header = toml_string(first.table_header)
        message = f"no two tables share a field, so the column {first.table_header!r} is only kept as text"
        remedy = (
            f"To put each field under its table, write table = {header} under {layout.own.section} in the project "
            f"file. To keep one class for them all, write ignore = [{header}] there."
        )
        problems.warn(TableCode.AMBIGUOUS, message, first.location, remedy)
    return [
        replace(entry, extra=((entry.table_header, entry.table), *entry.extra)) if entry.table else entry
        for entry in entries
    ]


def _needs_tables(entries: Sequence[DictionaryEntry]) -> bool:
    """Return whether a row is about a table itself, or a field is in two tables."""
    tables: dict[tuple[PathStep, ...], str] = {}
    table = ""
    for entry in entries:
        table = _table_of(entry, table)
        if not entry.path or tables.setdefault(entry.steps, table) != table:
            return True
    return False


def _table_of(entry: DictionaryEntry, above: str) -> str:
    """Return the table that an entry names, or else that of the row above."""
    return entry.table or (above if entry.table_header else "")


def _warn_of_stray_tables(entries: Sequence[DictionaryEntry], problems: Problems) -> None:
    """Warn of a table that is spelt nearly like another, and of a last row, such as a total, that names no field."""
    spellings: dict[str, str] = {}
    for entry in entries:
        if entry.table and (other := spellings.setdefault(folded(entry.table), entry.table)) != entry.table:
            message = f"{entry.table!r} and {other!r} are read as two tables"
            problems.warn(TableCode.AMBIGUOUS, message, entry.location, "If they are one, spell them alike.")
    last = entries[-1]
    if not last.path and sum(entry.table == last.table for entry in entries) == 1:
        message = f"the table {last.table!r} has no fields"
        problems.warn(TableCode.AMBIGUOUS, message, last.location, "If this row is a total or a remark, remove it.")


def _qualified(entries: Sequence[DictionaryEntry], problems: Problems) -> list[DictionaryEntry]:
    qualified, table = [], ""
    for entry in entries:
        table = _table_of(entry, table)
        if table and not entry.table:
            message = "this row names no table, and was put in the one above it"
            problems.warn(TableCode.AMBIGUOUS, message, entry.location, "Name the table in every row.")
        is_whole = not table or (len(entry.steps) > 1 and entry.steps[0].key == table)
        steps = entry.steps if is_whole else (PathStep(table), *entry.steps)
        qualified.append(entry if is_whole else replace(entry, steps=steps, path=format_path(steps)))
    return qualified
