"""The columns of a glossary table, and how a row becomes entries."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from odrgen.base import unicode
from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import OdrgenError, Problems, failure
from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry, MatchKind
from odrgen.ontology.inputs.glossary.languages import parse_language
from odrgen.ontology.inputs.value_types import ValueType, parse_type
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.rows import Row

MATCH_KINDS: dict[str, MatchKind] = {kind: kind for kind in get_args(MatchKind)}
LAYOUT = TableLayout(
    noun="glossary",
    columns={
        "label": "label preflabel preferredlabel preferredterm term businessterm glossaryterm termname name concept "
        "title word",
        "id": "id identifier termid conceptid key code slug term name concept",
        "definition": "definition definitions description meaning desc explanation comment",
        "language": "language lang locale languagecode languagetag",
        "source": "source sources reference references citation authority sourceurl",
        "synonyms": "synonyms synonym altlabel altlabels alternativelabels alternativelabel alternativeterms aliases "
        "alias aka alsoknownas",
        "broader": "broader broaderterm broaderterms broaderconcept parent parents parentterm parentid",
        "matches": "matches match mappings mapping mapsto sameas",
        **{f"match {kind}": f"{kind}match {kind}matches" for kind in MATCH_KINDS},
        "datatype": "datatype valuetype",
        "type": "type",
    },
    keys=("id", "label"),
    shorthand="definition",
    translated=("label", "definition", "synonyms"),
)

_MARKED_MATCH = re.compile(rf"(?:skos:)?({'|'.join(MATCH_KINDS)})(?: ?match)?[:=]?\s+(.+)", re.IGNORECASE)
_MATCH_TARGET = re.compile(r'[^\s:<>"]*:[^\s<>"]+')


def entries_of(row: Row, problems: Problems) -> Iterator[GlossaryEntry]:
    """Yield a row's entries, one for each language that it has text in. Columns such as `label@fr` add languages."""
    language = parse_language(row.stated("language"), row.location)
    cells_by_language: dict[str | None, dict[str, str]] = {}
    for column, text in row.cells.items():
        name, _, tag = column.partition("@")
        if name in LAYOUT.translated:
            cells = cells_by_language.setdefault(parse_language(tag, row.location) or language, {})
            if cells.setdefault(name, text) != text:
                message = f"this row has two {name} cells for one language"
                raise failure(TableCode.CELL, message, row.location, "Empty one of them.")
    first_label = next((cells["label"] for cells in cells_by_language.values() if "label" in cells), "")
    common = _common_entry(row, first_label, problems)
    for entry_language, cells in (cells_by_language or {language: {}}).items():
        yield replace(
            common,
            language=entry_language,
            label=cells.get("label", common.label),
            definition=cells.get("definition", ""),
            synonyms=replace(row, cells=cells).values("synonyms"),
        )


def _common_entry(row: Row, first_label: str, problems: Problems) -> GlossaryEntry:
    """Return an entry with the fields that are the same in every language of the row."""
    label = row.text("label") or first_label or row.text("id")
    if not label:
        raise failure(TableCode.CELL, "this entry has neither an id nor a label", row.location, "Give it a label.")
    datatype, unused_type = _datatype(row, problems)
    return GlossaryEntry(
        id=row.text("id") or " ".join(label.split()),
        label=label,
        location=row.location,
        source=row.stated("source"),
        broader=row.values("broader"),
        matches=tuple(dict.fromkeys(_matches(row))),
        datatype=datatype,
        extra=row.extra + unused_type,
    )


def _datatype(row: Row, problems: Problems) -> tuple[ValueType | None, tuple[tuple[str, str], ...]]:
    """Return the row's datatype, and its `type` cell as an extra column if that did not give the datatype.

    A column headed just `type` often holds a part of speech or a category, so an unknown type there is only a warning.
    """
    type_cell = row.stated("type")
    unused_type = (("type", type_cell),) if type_cell else ()
    if datatype_cell := row.stated("datatype"):
        return parse_type(datatype_cell, row.location), unused_type
    try:
        return parse_type(type_cell, row.location), ()
    except OdrgenError as error:
        problems.add(*(replace(diagnostic, severity="warning") for diagnostic in error.diagnostics))
        return None, unused_type


def _matches(row: Row) -> Iterator[tuple[MatchKind, str]]:
    """Yield (kind, target) for each mapping. A mark such as `close:` before a target overrides its column's kind."""
    columns = {"matches": MATCH_KINDS["exact"]} | {f"match {name}": kind for name, kind in MATCH_KINDS.items()}
    for column, column_kind in columns.items():
        for value in row.values(column):
            marked = _MARKED_MATCH.fullmatch(value)
            for written in (marked[2] if marked else value).split():
                target = written.removeprefix("<").removesuffix(">")
                if not _MATCH_TARGET.fullmatch(target):
                    message = f"the match {value!r} is neither an IRI nor a prefixed name"
                    remedy = 'Write it in full. An IRI that holds a comma or semicolon goes in an array: ["…"].'
                    raise failure(TableCode.CELL, message, row.location, remedy)
                yield MATCH_KINDS[unicode.casefold(marked[1])] if marked else column_kind, target
