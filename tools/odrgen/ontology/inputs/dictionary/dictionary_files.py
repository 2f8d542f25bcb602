"""Reads a dictionary file in any of its formats."""

from pathlib import Path

from odrgen.base.diagnostics import Location, Problems
from odrgen.base.files.read import read_bytes
from odrgen.ontology.inputs.dictionary.dictionary_table import LAYOUT, DictionaryEntry, entries_of
from odrgen.ontology.inputs.dictionary.frictionless import is_frictionless, read_frictionless
from odrgen.ontology.inputs.dictionary.table_column import under_tables
from odrgen.text.located import Data
from odrgen.text.tables.own_headers import OwnHeaders
from odrgen.text.tables.table_files import parse_table, parsed_rows, read_entries, without_repeats


def read_dictionary(
    path: Path, named_at: Location | None, problems: Problems, headers: OwnHeaders | None = None
) -> tuple[DictionaryEntry, ...]:
    """Return one entry for each path, in the file's order. Errors are added to `problems`, not raised."""
    entries: list[DictionaryEntry] = []
    headers = headers or OwnHeaders(path.name)
    with problems.gathering():
        layout = LAYOUT.with_own(headers)
        table = parse_table(read_bytes(path, named_at), path, layout, problems, named_at)
        if isinstance(table, Data) and is_frictionless(table):
            entries = read_frictionless(table, layout, problems)
        else:
            entries = read_entries(parsed_rows(table, path, layout, problems), layout, entries_of, problems)
        entries = under_tables(entries, layout, problems)
    remedy = "Merge the two, or rename one."
    if not any(entry.table for entry in entries):
        remedy += (
            " If they are fields of two tables, name those in a column headed table, or in one that you map with "
            f'table = "HEADER" under {headers.section}.'
        )
    return without_repeats(entries, lambda entry: entry.steps, _describe, remedy, problems)


def _describe(entry: DictionaryEntry) -> str:
    return f"the path {entry.path!r}"
