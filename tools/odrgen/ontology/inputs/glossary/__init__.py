"""Reads glossaries, which list terms and their definitions, from tables and from SKOS."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry
from odrgen.ontology.inputs.glossary.glossary_table import LAYOUT, entries_of
from odrgen.text.tables.table_files import read_entries, without_repeats

__all__ = ["GlossaryEntry", "merged", "read_glossary"]


def read_glossary(path: Path, named_at: Location | None, problems: Problems) -> tuple[GlossaryEntry, ...]:
    """Return a glossary file's entries, one for each term and language. Errors are added to `problems`, not raised."""
    entries: list[GlossaryEntry] = []
    if path.suffix.lower() in (".ttl", ".nt"):
        from odrgen.ontology.inputs.glossary.skos import read_skos

        with problems.gathering():
            entries = read_skos(path, named_at, problems)
    else:
        entries = read_entries(path, named_at, LAYOUT, lambda row: entries_of(row, problems), problems)
    return without_repeats(entries, lambda entry: (entry.id, entry.language), _describe, problems)


def merged(
    glossaries: Iterable[tuple[GlossaryEntry, ...]], default_language: str, problems: Problems
) -> tuple[GlossaryEntry, ...]:
    """Return the entries of several glossaries, without repeats.

    A later glossary may repeat or translate a term. A different entry for the same term and language is an error.
    """
    merged_entries: list[GlossaryEntry] = []
    earlier_entries: dict[tuple[str, str], list[GlossaryEntry]] = {}
    for entries in glossaries:
        keyed = [((entry.iri or entry.id, (entry.language or default_language).lower()), entry) for entry in entries]
        for key, entry in keyed:
            if (previous := earlier_entries.get(key)) is None:
                merged_entries.append(entry)
            elif not any(_same_content(entry, other) for other in previous):
                message = f"{_describe(entry)} is also at {previous[0].location}, and differs there"
                problems.error(TableCode.DUPLICATE, message, entry.location, "Merge the two, or rename one.")
        for key, entry in keyed:
            earlier_entries.setdefault(key, []).append(entry)
    return tuple(merged_entries)


def _same_content(entry: GlossaryEntry, other: GlossaryEntry) -> bool:
    return replace(entry, id=other.id, location=other.location, language=other.language) == other


def _describe(entry: GlossaryEntry) -> str:
    return f"the term {entry.id!r}" + (f" in {entry.language}" if entry.language else "")
