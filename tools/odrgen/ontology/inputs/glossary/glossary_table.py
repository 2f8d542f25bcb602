"""The columns of a glossary table, and how a row becomes entries."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import get_args

from odrgen.base import unicode
from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import OdrgenError, Problems, failure
from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry, MatchKind
from odrgen.ontology.inputs.glossary.languages import TAGS_BY_NAME, parse_language
from odrgen.ontology.inputs.glossary.property_columns import PropertyCells, PropertyColumns, warn_instead
from odrgen.ontology.inputs.value_types import ValueType, parse_type
from odrgen.ontology.model.names import expand
from odrgen.rdf.namespaces import DCT, OWL, RDF, RDFS, SKOS
from odrgen.rdf.terms import Term, iri_value, literal
from odrgen.text.tables.cell_values import split_cell
from odrgen.text.tables.columns import TableLayout, folded
from odrgen.text.tables.own_headers import toml_string
from odrgen.text.tables.rows import Row
from odrgen.text.tables.table_files import read_entries

MATCH_KINDS: dict[str, MatchKind] = {kind: kind for kind in get_args(MatchKind)}
_LENIENT_COLUMNS = {
    "iri": "iri uri conceptiri concepturi termiri termuri",
    "label language": "labellanguage labellang labellanguagecode preferredlabellanguagecode preferredlabellangcode "
    "preferredlabellanguage preflabellanguage preflabellang termlanguage",
    "definition language": "definitionlanguage definitionlang definitionlanguagecode definitionlangcode "
    "descriptionlanguage",
    "synonyms language": "synonymslanguage synonymlanguage altlabellanguage altlabellang alternatelabellanguagecode",
    "alternate labels": "alternatelabel alternatelabels",
    "superterms": "subclassof subpropertyof superclass superclasses superproperty parentclass parentproperty "
    "hasbroader parentiri parenturi parentiris broaderiri broaderuri broaderconceptiris",
    "narrower": "narrower narrowerterm narrowerterms narrowerconceptiris children childrenuri childreniri",
    "related": "related relatedterm relatedterms",
    **{f"{kind} match iri": f"{kind}matchiri {kind}ermatch" for kind in MATCH_KINDS},
    "notation": "notation",
    "scope note": "scopenote",
    "history note": "historynote",
    "provenance": "provenance",
    "kind": "kind",
    "domain": "domain",
    "range": "range",
}
LAYOUT = TableLayout(
    noun="glossary",
    columns={
        "label": "label preflabel preferredlabel preferredterm term businessterm glossaryterm termname name concept "
        "title word",
        "id": "id identifier termid conceptid key code slug term name concept",
        "definition": "definition definitions description meaning desc explanation comment def",
        "language": "language lang locale languagecode languagetag",
        "source": "source sources reference references citation authority sourceurl",
        "synonyms": "synonyms synonym altlabel altlabels alternativelabels alternativelabel alternativeterms aliases "
        "alias aka alsoknownas",
        "broader": "broader broaderterm broaderterms broaderconcept parent parents parentterm parentid",
        "matches": "matches match mappings mapping mapsto sameas",
        **{f"{kind} match": f"{kind}match {kind}matches" for kind in MATCH_KINDS},
        "datatype": "datatype valuetype",
        "type": "type",
        **_LENIENT_COLUMNS,
    },
    keys=("id", "label", "iri"),
    shorthand="definition",
    translated=("label", "definition", "synonyms"),
    # Three letters, as in `Fin title`, are too often short for something else.
    language_names={name: tag for name, tag in TAGS_BY_NAME.items() if len(name) > 3 or not name.isascii()},
    signs=dict.fromkeys(("parent", "hierarchy", "category", "subtypeof", "kindof"), "broader")
    | {"rdftype": "kind", "localname": "id"},
    lenient=tuple(_LENIENT_COLUMNS),
    reads_properties=True,
)

_NAMING = re.compile(r"id|label(?:@.+)?")
_MARKED_MATCH = re.compile(rf"(?:skos:)?({'|'.join(MATCH_KINDS)})(?: ?match)?[:=]?\s+(.+)", re.IGNORECASE)
_MATCH_TARGET = re.compile(r'[^\s:<>"]*:[^\s<>"]+')
_LINK_COLUMNS = {"superterms": SKOS.broader, "narrower": SKOS.narrower, "related": SKOS.related}
_LINK_COLUMNS |= {f"{kind} match iri": SKOS[f"{kind}Match"] for kind in MATCH_KINDS}
_NOTE_COLUMNS = {"scope note": SKOS.scopeNote, "history note": SKOS["historyNote"], "provenance": DCT["provenance"]}
_KINDS = {
    "class": OWL.Class,
    "property": RDF.Property,
    "objectproperty": OWL.ObjectProperty,
    "dataproperty": OWL.DatatypeProperty,
    "datatypeproperty": OWL.DatatypeProperty,
    "annotationproperty": OWL.AnnotationProperty,
}
_KIND_TERMS = {RDFS.Class: OWL.Class, **{kind: kind for kind in _KINDS.values()}}


class GlossaryRows:
    """Reads the rows of one file. `own_prefixes` are those of its `prefixes` that the project does not know."""

    def __init__(
        self, prefixes: Mapping[str, str], own_prefixes: Mapping[str, str], layout: TableLayout, problems: Problems
    ) -> None:
        self._section, self._is_id_mapped = layout.own.section, layout.is_mapped("id")
        self._own_prefixes, self._layout, self._problems = own_prefixes, layout, problems
        self._names: set[str] = set()
        self._properties = PropertyColumns(prefixes, layout, problems)

    def read(self, rows: Sequence[Row]) -> list[GlossaryEntry]:
        """Return the entries of every sound row."""
        self._names = {text for row in rows for column, text in row.cells.items() if _NAMING.fullmatch(column)}
        return read_entries(rows, self._layout, self._entries, self._problems)

    def _entries(self, row: Row) -> Iterator[GlossaryEntry]:
        """Yield a row's entries, one for each language that it has text in."""
        language = parse_language(row.stated("language"), row.location)
        cells = self._properties.read(row.extra, row.location)
        texts_by_language = self._texts(row, language, cells)
        first_label = next((texts["label"] for texts in texts_by_language.values() if "label" in texts), "")
        common = self._common_entry(row, first_label, cells)
        # A label whose language is stated is no label in another, and a row with an IRI may only add to its concept.
        lends_label = not (first_label and (common.iri or row.head.header("label language")))
        for index, (entry_language, texts) in enumerate((texts_by_language or {language: {}}).items()):
            synonyms = replace(row, cells=texts).values("synonyms", keep_numbers=True)
            alternates = _lenient_values(row, "alternate labels") if not index else []
            yield replace(
                common,
                language=entry_language,
                label=texts.get("label", common.label if lends_label else ""),
                definition=texts.get("definition", ""),
                synonyms=(*synonyms, *alternates),
                wording=common.wording if not index else (),
            )

    def _texts(self, row: Row, language: str | None, cells: PropertyCells) -> dict[str | None, dict[str, str]]:
        """Return a row's label, definition and synonyms by language: that of the header, its own column, or the row."""
        of_label = self._languages(row, "label language", cells) or [language]
        texts_by_language: dict[str | None, dict[str, str]] = {}
        for column, text in row.cells.items():
            name, _, tag = column.partition("@")
            if name not in LAYOUT.translated:
                continue
            if tag:
                languages: Sequence[str | None] = [parse_language(tag, row.location)]
            elif name != "label" and row.head.header(f"{name} language"):
                languages = self._languages(row, f"{name} language", cells) or [language]
            else:
                languages = of_label
            for text_language in languages:
                if texts_by_language.setdefault(text_language, {}).setdefault(name, text) != text:
                    message = f"this row has two {name} cells for one language"
                    raise failure(TableCode.CELL, message, row.location, "Empty one of them.")
        return texts_by_language

    def _languages(self, row: Row, column: str, cells: PropertyCells) -> list[str | None]:
        try:
            return [parse_language(text, row.location) for text in _lenient_values(row, column)]
        except OdrgenError as error:
            warn_instead(error, self._problems)
            cells.extra += row.as_text(column)
            return []

    def _common_entry(self, row: Row, first_label: str, cells: PropertyCells) -> GlossaryEntry:
        """Return an entry with the fields that are the same in every language of the row."""
        written_iri = row.stated("iri")
        own_iri = self._properties.iri(written_iri, "the IRI", row.location) if written_iri else None
        label = row.text("label") or first_label or row.text("id")
        if not label and not written_iri:
            raise failure(TableCode.CELL, "this entry has neither an id nor a label", row.location, "Give it a label.")
        cells.extra += row.as_text("iri") if written_iri and not own_iri else ()
        self._warn_of_iri_as_id(row)
        kind, datatype = self._kind_and_datatype(row, cells)
        links = [(link, text) for column, link in _LINK_COLUMNS.items() for text in self._references(row, column)]
        if kind and kind != OWL.Class:
            links += [(RDFS[column], text) for column in ("domain", "range") if (text := row.stated(column))]
        else:
            cells.extra += (unused := row.as_text("domain", "range"))
            if not kind and not row.stated("kind") and (row.stated("domain") or row.stated("range")):
                self._warn_of_no_kind(row, [header for header, _ in unused])
        notes = [(note, text) for column, note in _NOTE_COLUMNS.items() if (text := row.stated(column))]
        notations = [(SKOS.notation, literal(text))] if (text := row.stated("notation")) else []
        return GlossaryEntry(
            id=row.text("id") or " ".join(label.split()) or written_iri,
            label=label,
            location=row.location,
            iri=own_iri and iri_value(own_iri),
            written_iri=written_iri,
            kind=kind,
            source=self._spelt_out(row.stated("source")),
            broader=tuple(map(self._spelt_out, self._references(row, "broader"))),
            links=tuple((link, self._spelt_out(text)) for link, text in (*links, *cells.links)),
            matches=tuple(dict.fromkeys((match, self._spelt_out(target)) for match, target in _matches(row))),
            datatype=datatype,
            extra=tuple(cells.extra),
            statements=(*notations, *cells.statements),
            wording=(*notes, *cells.wording),
        )

    def _references(self, row: Row, column: str) -> Sequence[str]:
        """Return what a cell names. An entry's whole name is one, even if it holds a comma."""
        if (text := row.stated(column)) in self._names:
            return [text]
        return row.values(column) if column == "broader" else _lenient_values(row, column)

    def _warn_of_no_kind(self, row: Row, headers: Sequence[str]) -> None:
        message = f"this row has no kind, so what it has under {' and '.join(map(repr, headers))} is only kept as text"
        remedy = f"Write property in a column headed kind, or list the headers in ignore under {self._section}."
        self._problems.warn(TableCode.AMBIGUOUS, message, row.location, remedy, cause=(row.location.path, remedy))

    def _warn_of_iri_as_id(self, row: Row) -> None:
        """Warn of an id that is an IRI. It stays an id, since the concept may be published under the minted IRI."""
        if row.text("id").startswith(("http://", "https://")) and not (self._is_id_mapped or row.head.header("iri")):
            header = toml_string(row.head.header("id"))
            message = f"the id {row.text('id')[:80]!r} is not used as the concept's IRI, which is minted from it"
            remedy = f"Under {self._section}, write iri = {header} to use it, or id = {header} to keep the minted IRI."
            self._problems.warn(TableCode.AMBIGUOUS, message, row.location, remedy, cause=(row.location.path, remedy))

    def _kind_and_datatype(self, row: Row, cells: PropertyCells) -> tuple[Term | None, ValueType | None]:
        """Return the kind of term that a row declares, if it does, and its datatype.

        A column headed just `type` often holds a part of speech or a category. It gives the kind only beside a domain
        or a range, and an unknown type there is only a warning.
        """
        types = [pair for pair in cells.statements if pair[0] == RDF.type and pair[1] in _KIND_TERMS]
        cells.statements = [pair for pair in cells.statements if pair not in types]
        kind = _kind(row.stated("kind")) or (_KIND_TERMS[types[0][1]] if types else None)
        if not _kind(written := row.stated("kind")) and written and _plain_kind(written) != "concept":
            message = f"the kind {written[:60]!r} is neither a class nor a property, so the row is a concept"
            remedy = f"Write class, property or concept, or list the header in ignore under {self._section}."
            self._problems.warn(TableCode.TYPE, message, row.location, remedy, cause=(row.location.path, "kind"))
            cells.extra += row.as_text("kind")
        type_cell = row.stated("type")
        if _kind(type_cell) and not kind and (row.head.header("domain") or row.head.header("range")):
            kind, type_cell = _kind(type_cell), ""
        unused_type = [("type", type_cell)] if type_cell else []
        if datatype_cell := row.stated("datatype"):
            cells.extra += unused_type
            return kind, parse_type(datatype_cell, row.location, self._section)
        try:
            return kind, parse_type(type_cell, row.location, self._section)
        except OdrgenError as error:
            if _kind(type_cell):
                header = toml_string(row.head.header("type"))
                remedy = f"Under {self._section}, write kind = {header} to declare classes and properties, "
                remedy += f"or ignore = [{header}] to keep concepts."
                error = OdrgenError(replace(error.diagnostics[0], remedy=remedy))
            warn_instead(error, self._problems)
            cells.extra += unused_type
            return kind, None

    def _spelt_out(self, text: str) -> str:
        """Return a name with one of the file's own prefixes as a whole IRI, and any other text as it is."""
        return (expand(text, self._own_prefixes) if text.partition(":")[0] in self._own_prefixes else None) or text


def _plain_kind(text: str) -> str:
    return folded(re.split("[:#]", text)[-1])


def _kind(text: str) -> Term | None:
    return _KINDS.get(_plain_kind(text)) if text else None


def _lenient_values(row: Row, column: str) -> list[str]:
    """Return a cell's values. One in brackets that is no JSON array is split like any other."""
    keep_numbers = column == "alternate labels"
    try:
        return list(row.values(column, keep_numbers=keep_numbers))
    except OdrgenError:
        return split_cell(row.text(column), keep_numbers=keep_numbers)


def _matches(row: Row) -> Iterator[tuple[MatchKind, str]]:
    """Yield (kind, target) for each mapping. A mark such as `close:` before a target overrides its column's kind."""
    columns = {"matches": MATCH_KINDS["exact"]} | {f"{name} match": kind for name, kind in MATCH_KINDS.items()}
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
