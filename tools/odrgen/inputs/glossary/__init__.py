"""Glossaries: terms and their definitions, from a table or from SKOS."""

from pathlib import Path

from odrgen.diagnostics import Location, Problems
from odrgen.inputs.glossary.model import GlossaryEntry
from odrgen.inputs.glossary.table import LAYOUT, entries_of
from odrgen.inputs.tables.reading import read_entries, without_repeats

__all__ = ["GlossaryEntry", "read_glossary"]


def read_glossary(path: Path, named_at: Location | None, problems: Problems) -> tuple[GlossaryEntry, ...]:
    """One entry for each term and language. Whatever is wrong goes to `problems`; nothing is raised."""
    entries: list[GlossaryEntry] = []
    if path.suffix.lower() in (".ttl", ".nt"):
        from odrgen.inputs.glossary.skos import read_skos

        with problems.gathering():
            entries = read_skos(path, named_at, problems)
    else:
        entries = read_entries(path, named_at, LAYOUT, lambda row: entries_of(row, problems), problems)
    return without_repeats(entries, lambda entry: (entry.id, entry.language), _name, problems)


def _name(entry: GlossaryEntry) -> str:
    return f"the term {entry.id!r}" + (f" in {entry.language}" if entry.language else "")
