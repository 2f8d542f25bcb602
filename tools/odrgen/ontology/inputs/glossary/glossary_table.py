"""Glossary entries from the rows of a table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import OdrgenError, Problems, failure
from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry, MatchKind
from odrgen.ontology.inputs.glossary.languages import parse_language
from odrgen.ontology.inputs.value_types import ValueType, parse_type
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.rows import Row

KINDS: dict[str, MatchKind] = {kind: kind for kind in get_args(MatchKind)}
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
        **{f"match {kind}": f"{kind}match {kind}matches" for kind in KINDS},
        "datatype": "datatype valuetype",
        "type": "type",
    },
    keys=("id", "label"),
    shorthand="definition",
    translated=("label", "definition", "synonyms"),
)

_KIND = re.compile(rf"(?:skos:)?({'|'.join(KINDS)})(?: ?match)?[:=]?\s+(.+)", re.IGNORECASE)
_TARGET = re.compile(r'[^\s:<>"]*:[^\s<>"]+')


def entries_of(row: Row, problems: Problems) -> Iterator[GlossaryEntry]:
    """One entry, and one more for each language that has columns of its own."""
    language = parse_language(row.stated("language"), row.location)
    texts: dict[str | None, dict[str, str]] = {}
    for column, text in row.cells.items():
        name, _, tag = column.partition("@")
        if name in LAYOUT.translated:
            cells = texts.setdefault(parse_language(tag, row.location) or language, {})
            if cells.setdefault(name, text) != text:
                message = f"this row has two {name} cells for one language"
                raise failure(TableCode.CELL, message, row.location, "Empty one of them.")
    shared = _shared(row, next((cells["label"] for cells in texts.values() if "label" in cells), ""), problems)
    for spoken, cells in (texts or {language: {}}).items():
        yield replace(
            shared,
            language=spoken,
            label=cells.get("label", shared.label),
            definition=cells.get("definition", ""),
            synonyms=replace(row, cells=cells).values("synonyms"),
        )


def _shared(row: Row, first_label: str, problems: Problems) -> GlossaryEntry:
    label = row.text("label") or first_label or row.text("id")
    if not label:
        raise failure(TableCode.CELL, "this entry has neither an id nor a label", row.location, "Give it a label.")
    datatype, unread = _datatype(row, problems)
    return GlossaryEntry(
        id=row.text("id") or " ".join(label.split()),
        label=label,
        location=row.location,
        source=row.stated("source"),
        broader=row.values("broader"),
        matches=tuple(dict.fromkeys(_matches(row))),
        datatype=datatype,
        extra=row.extra + unread,
    )


def _datatype(row: Row, problems: Problems) -> tuple[ValueType | None, tuple[tuple[str, str], ...]]:
    """A column headed just `type` often holds a part of speech or a category: that is only a warning."""
    loose = row.stated("type")
    unread = (("type", loose),) if loose else ()
    if stated := row.stated("datatype"):
        return parse_type(stated, row.location), unread
    try:
        return parse_type(loose, row.location), ()
    except OdrgenError as error:
        problems.add(*(replace(found, severity="warning") for found in error.diagnostics))
        return None, unread


def _matches(row: Row) -> Iterator[tuple[MatchKind, str]]:
    for column, default in (("matches", KINDS["exact"]), *((f"match {name}", kind) for name, kind in KINDS.items())):
        for value in row.values(column):
            marked = _KIND.fullmatch(value)
            for written in (marked[2] if marked else value).split():
                target = written.removeprefix("<").removesuffix(">")
                if not _TARGET.fullmatch(target):
                    message = f"the match {value!r} is neither an IRI nor a prefixed name"
                    remedy = 'Write it in full. An IRI that holds a comma or semicolon goes in an array: ["…"].'
                    raise failure(TableCode.CELL, message, row.location, remedy)
                yield KINDS[marked[1].lower()] if marked else default, target
