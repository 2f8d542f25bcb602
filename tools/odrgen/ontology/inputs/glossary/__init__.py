"""Glossaries: terms and their definitions, from a table or from SKOS."""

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
    """One entry for each term and language. Whatever is wrong goes to `problems`; nothing is raised."""
    entries: list[GlossaryEntry] = []
    if path.suffix.lower() in (".ttl", ".nt"):
        from odrgen.ontology.inputs.glossary.skos import read_skos

        with problems.gathering():
            entries = read_skos(path, named_at, problems)
    else:
        entries = read_entries(path, named_at, LAYOUT, lambda row: entries_of(row, problems), problems)
    return without_repeats(entries, lambda entry: (entry.id, entry.language), _name, problems)


def merged(
    glossaries: Iterable[tuple[GlossaryEntry, ...]], default_language: str, problems: Problems
) -> tuple[GlossaryEntry, ...]:
    """The entries of several files. A later file may repeat or translate a term, but not say something else of it."""
    kept: list[GlossaryEntry] = []
    earlier: dict[tuple[str, str], list[GlossaryEntry]] = {}
    for entries in glossaries:
        keyed = [((entry.iri or entry.id, (entry.language or default_language).lower()), entry) for entry in entries]
        for key, entry in keyed:
            if (first := earlier.get(key)) is None:
                kept.append(entry)
            elif not any(_says_the_same(entry, other) for other in first):
                message = f"{_name(entry)} is also at {first[0].location}, and differs there"
                problems.error(TableCode.DUPLICATE, message, entry.location, "Merge the two, or rename one.")
        for key, entry in keyed:
            earlier.setdefault(key, []).append(entry)
    return tuple(kept)


def _says_the_same(entry: GlossaryEntry, other: GlossaryEntry) -> bool:
    return replace(entry, id=other.id, location=other.location, language=other.language) == other


def _name(entry: GlossaryEntry) -> str:
    return f"the term {entry.id!r}" + (f" in {entry.language}" if entry.language else "")
