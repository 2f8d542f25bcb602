"""Reads data dictionaries, which give the type, cardinality and meaning of each path in a document."""

from pathlib import Path

from odrgen.base.diagnostics import Location, Problems
from odrgen.ontology.inputs.dictionary.dictionary_table import LAYOUT, DictionaryEntry, entries_of
from odrgen.text.tables.table_files import read_entries, without_repeats

__all__ = ["DictionaryEntry", "read_dictionary"]


def read_dictionary(path: Path, named_at: Location | None, problems: Problems) -> tuple[DictionaryEntry, ...]:
    """Return one entry for each path, in the file's order. Errors are added to `problems`, not raised."""
    entries = read_entries(path, named_at, LAYOUT, entries_of, problems)
    return without_repeats(entries, lambda entry: entry.steps, lambda entry: f"the path {entry.path!r}", problems)
