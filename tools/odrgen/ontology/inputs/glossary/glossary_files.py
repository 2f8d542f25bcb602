"""Reads glossary files in any of their formats, and merges several."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.base.files.read import read_bytes
from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry
from odrgen.ontology.inputs.glossary.glossary_table import LAYOUT, GlossaryRows
from odrgen.ontology.inputs.glossary.skos import read_skos
from odrgen.ontology.inputs.glossary.templates import PlainGrids
from odrgen.rdf.namespaces import PREFIXES, RDF
from odrgen.rdf.parsing.syntaxes import syntax_of
from odrgen.rdf.terms import iri_value
from odrgen.text.located import Data
from odrgen.text.tables.own_headers import OwnHeaders
from odrgen.text.tables.table_files import parse_table, parsed_rows, without_repeats

_REMEDY = "Merge the two, or give each an id or an IRI of its own."


def read_glossary(
    path: Path,
    named_at: Location | None,
    problems: Problems,
    headers: OwnHeaders | None = None,
    prefixes: Mapping[str, str] = PREFIXES,
) -> tuple[GlossaryEntry, ...]:
    """Return a glossary file's entries, one for each term and language. Errors are added to `problems`, not raised."""
    entries: list[GlossaryEntry] = []
    with problems.gathering():
        if syntax_of(path) and path.suffix.lower() != ".json":
            entries = read_skos(path, named_at, problems)
        else:
            entries = _read_table(path, named_at, problems, headers or OwnHeaders(path.name), prefixes)
    # Rows with no label add to the concept of their IRI, and there may be many.
    labelled = [entry for entry in entries if entry.label]
    distinct = without_repeats(labelled, lambda e: (e.id, e.iri, e.language), _describe, _REMEDY, problems)
    return (*distinct, *(entry for entry in entries if not entry.label))


def _read_table(
    path: Path, named_at: Location | None, problems: Problems, headers: OwnHeaders, prefixes: Mapping[str, str]
) -> list[GlossaryEntry]:
    layout, own_prefixes = LAYOUT.with_own(headers), {}
    table = parse_table(read_bytes(path, named_at), path, layout, problems, named_at)
    if not isinstance(table, Data):
        plain = PlainGrids(table, path, layout, problems)
        assumed = {name: namespace for name, namespace in plain.assumed_prefixes.items() if name not in prefixes}
        table, own_prefixes = plain.grids, assumed | plain.prefixes
    elif path.suffix.lower() == ".json" and _is_json_ld(table) and not layout.is_mapped("id"):
        return read_skos(path, named_at, problems)
    rows = GlossaryRows({**prefixes, **own_prefixes}, own_prefixes, layout, problems)
    return rows.read(list(parsed_rows(table, path, layout, problems)))


def _is_json_ld(data: Data) -> bool:
    """Return whether JSON is a graph, or a list of nodes in expanded form, and so not a table of entries."""
    nodes = data.value if isinstance(data.value, list) else [data.value]
    return any(
        "@graph" in node or any(isinstance(node.get(key), list) for key in ("@type", iri_value(RDF.type)))
        for node in nodes
        if isinstance(node, Mapping)
    )


def merged(
    glossaries: Iterable[tuple[GlossaryEntry, ...]], default_language: str, problems: Problems
) -> tuple[GlossaryEntry, ...]:
    """Return the entries of several glossaries, without repeats.

    A later glossary may repeat or translate a term. A different entry for the same term and language is an error.
    """
    merged_entries: list[GlossaryEntry] = []
    earlier_entries: dict[tuple[str, str], list[GlossaryEntry]] = {}
    for entries in _with_shared_iris(list(glossaries), default_language, problems):
        keyed = [((entry.iri or entry.id, (entry.language or default_language).lower()), entry) for entry in entries]
        for key, entry in keyed:
            if (previous := earlier_entries.get(key)) is None or (entry.iri and entry.written_iri):
                merged_entries.append(entry)
            elif not any(_same_content(entry, other) for other in previous):
                message = f"{_describe(entry)} is also at {previous[0].location}, and differs there"
                problems.error(TableCode.DUPLICATE, message, entry.location, _REMEDY, cause=entry.location.path)
        for key, entry in keyed:
            earlier_entries.setdefault(key, []).append(entry)
    return tuple(merged_entries)


def _with_shared_iris(
    glossaries: Sequence[Sequence[GlossaryEntry]], default_language: str, problems: Problems
) -> list[list[GlossaryEntry]]:
    """Return the glossaries with one label in each language for each IRI, and the IRI in every row of its id."""
    labelled: dict[tuple[str, str], GlossaryEntry] = {}
    iris_by_id: dict[str, set[str]] = {}

    def checked(entry: GlossaryEntry) -> GlossaryEntry:
        if not entry.iri or not entry.label:
            return entry
        first = labelled.setdefault((entry.iri, (entry.language or default_language).lower()), entry)
        is_rival = first.label != entry.label or len({first.definition, entry.definition} - {""}) > 1
        if entry.written_iri and is_rival:
            message = f"{_describe(entry)} has the IRI of the entry at {first.location}, and differs from it"
            remedy = "It is a concept of its own, with a minted IRI. Correct the IRI, or give the row's language."
            problems.warn(TableCode.DUPLICATE, message, entry.location, remedy, cause=entry.location.path)
            return replace(entry, iri=None, written_iri="", extra=(("iri", entry.written_iri), *entry.extra))
        if entry.written_iri:
            iris_by_id.setdefault(entry.id, set()).add(entry.iri)
        return entry

    def completed(entry: GlossaryEntry) -> GlossaryEntry:
        iris = iris_by_id.get(entry.id, ()) if not entry.iri and not entry.written_iri else ()
        is_translation = len(iris) == 1 and (min(iris), (entry.language or default_language).lower()) not in labelled
        return replace(entry, iri=min(iris), written_iri=min(iris)) if is_translation else entry

    sound = [list(map(checked, entries)) for entries in glossaries]
    return [list(map(completed, entries)) for entries in sound]


def _same_content(entry: GlossaryEntry, other: GlossaryEntry) -> bool:
    return replace(entry, id=other.id, location=other.location, language=other.language) == other


def _describe(entry: GlossaryEntry) -> str:
    return f"the term {entry.id!r}" + (f" in {entry.language}" if entry.language else "")
