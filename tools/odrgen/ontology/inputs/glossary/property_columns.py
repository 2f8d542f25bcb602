"""Reads the columns of a glossary whose headers name RDF properties, such as `skos:scopeNote@en`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, OdrgenError, Problems
from odrgen.ontology.inputs.glossary.languages import parse_language
from odrgen.ontology.model.names import expand
from odrgen.rdf.namespaces import OWL, RDF, RDFS, SKOS, XSD
from odrgen.rdf.terms import Term, literal
from odrgen.text.tables.cell_values import split_cell, trimmed
from odrgen.text.tables.columns import PREFIXED_HEADER, TableLayout

_TO_ENTRIES = frozenset(
    {
        *(SKOS.broader, SKOS.narrower, SKOS.related, RDFS.subClassOf, RDFS.subPropertyOf, RDFS.domain, RDFS.range),
        *(OWL[name] for name in ("equivalentClass", "equivalentProperty", "disjointWith", "inverseOf")),
        OWL["propertyDisjointWith"],
        *(SKOS[f"{kind}Match"] for kind in ("exact", "close", "broad", "narrow", "related")),
    }
)
_NOTES = ("note", "scopeNote", "historyNote", "editorialNote", "changeNote", "example")
_WORDING = frozenset(
    {
        RDFS.label,
        RDFS.comment,
        *(SKOS[name] for name in ("prefLabel", "altLabel", "hiddenLabel", "definition", *_NOTES)),
    }
)
_SEPARATOR = re.compile(r'separator ?= ?"([^"]+)"')


@dataclass(slots=True)
class PropertyCells:
    """What the property columns of one row hold."""

    statements: list[tuple[Term, Term]] = field(default_factory=list)
    wording: list[tuple[Term, str]] = field(default_factory=list)
    """Labels and notes in the row's own language."""
    links: list[tuple[Term, str]] = field(default_factory=list)
    """References, which may be to other entries, as written."""
    extra: list[tuple[str, str]] = field(default_factory=list)
    """The cells that are only kept as text."""


class PropertyColumns:
    """Reads cells under headers that name properties, with one file's prefixes."""

    def __init__(self, prefixes: Mapping[str, str], layout: TableLayout, problems: Problems) -> None:
        self._prefixes, self._layout, self._problems = prefixes, layout, problems

    def read(self, cells: tuple[tuple[str, str], ...], location: Location) -> PropertyCells:
        """Return what some cells state. Those under any other header are kept as text."""
        read = PropertyCells()
        for header, text in cells:
            parts = None if self._layout.ignores(header) else PREFIXED_HEADER.fullmatch(header)
            if not (parts and self._add(read, parts, text, location)):
                read.extra.append((header, text))
        return read

    def iri(self, text: str, what: str, location: Location) -> Term | None:
        """Return the IRI that is written in full or with a prefix, or warn that `what` is neither."""
        if not (term := expand(text, self._prefixes)):
            warn_unresolved(text, what, location, self._problems, "Write a whole IRI, with no spaces.")
        return term

    def _add(self, read: PropertyCells, header: re.Match[str], text: str, location: Location) -> bool:
        """Add one cell's values, and return whether its header could be resolved."""
        options = header["options"] or ""
        if _SEPARATOR.sub("", options).strip(", "):
            message = f"the column {header[0]!r} has an option other than separator, and is only kept as text"
            remedy = "Remove the option, or convert the sheet with xls2rdf and name the result as the glossary."
            self._problems.warn(TableCode.UNRESOLVED, message, location, remedy)
            return False
        predicate = self.iri(header["name"], "the header", location)
        datatype = header["datatype"] and self.iri(header["datatype"], "the datatype", location)
        if not predicate or (header["datatype"] and not datatype):
            return False
        try:
            language = parse_language(header["language"] or "", location)
        except OdrgenError as error:
            warn_instead(error, self._problems)
            return False
        separator = _SEPARATOR.search(options)
        for value in (
            filter(None, map(trimmed, text.split(separator[1]))) if separator else self._split(predicate, text)
        ):
            if predicate in _TO_ENTRIES:
                read.links.append((predicate, value))
            elif datatype:
                self._add_typed(read, header, predicate, datatype, value, location)
            elif language:
                read.statements.append((predicate, literal(value, None, language)))
            elif predicate in _WORDING:
                read.wording.append((predicate, value))
            elif term := expand(value, self._prefixes):
                read.statements.append((predicate, term))
            elif predicate == RDF.type:
                read.extra.append((header[0], value))
                warn_unresolved(value, "the type", location, self._problems, "Write a class's IRI or prefixed name.")
            else:
                read.statements.append((predicate, literal(value)))
        return True

    def _add_typed(
        self, read: PropertyCells, header: re.Match[str], predicate: Term, datatype: Term, text: str, location: Location
    ) -> None:
        """Add a literal of a datatype, or keep the text if it is no value of that."""
        from odrgen.rdf.shacl.xsd_values import lexical_test

        if lexical_test(datatype)(lexical := text.lower() if datatype == XSD.boolean else text):
            read.statements.append((predicate, literal(lexical, datatype)))
            return
        read.extra.append((header[0], text))
        message = f"{text[:60]!r} is no {header['datatype']}, and is only kept as text"
        remedy = "Write it as XML Schema does, such as 2024-01-31 or 1234.5, or change the header's datatype."
        self._problems.warn(TableCode.CELL, message, location, remedy, cause=(location.path, header[0]))

    def _split(self, predicate: Term, text: str) -> list[str]:
        """Return a cell's values where its header names no separator. Only a list of IRIs or entries is split."""
        values = split_cell(text)
        is_list = predicate in _TO_ENTRIES or all(expand(value, self._prefixes) for value in values)
        return values if is_list and predicate not in _WORDING else [text]


def warn_unresolved(text: str, what: str, location: Location, problems: Problems, remedy: str) -> None:
    """Warn that a name stands for no IRI: once for each unknown prefix, and once for the rest of its column."""
    if prefix := unknown_prefix(text):
        message = f"{what} {text[:80]!r} has the unknown prefix {prefix!r}, and is only kept as text"
        problems.warn(TableCode.UNRESOLVED, message, location, prefix_remedy(prefix), cause=(location.path, prefix))
    else:
        message = f"{what} {text[:80]!r} is not known, and is only kept as text"
        problems.warn(TableCode.UNRESOLVED, message, location, remedy, cause=(location.path, what, remedy))


def unknown_prefix(text: str) -> str | None:
    """Return the prefix of a name that could not be expanded, if it has the form of a prefixed name."""
    name = re.fullmatch(r"([A-Za-z][A-Za-z0-9_.-]*):(?!//)[A-Za-z0-9_./#-]+", text)
    return name[1] if name else None


def prefix_remedy(prefix: str) -> str:
    return f'Write {prefix} = "NAMESPACE" under [prefixes] in the project file.'


def warn_instead(error: OdrgenError, problems: Problems) -> None:
    """Report an error as a warning, for a cell that can still be kept as text."""
    for diagnostic in error.diagnostics:
        place = diagnostic.location
        message = f"{diagnostic.message}, and is only kept as text"
        problems.warn(diagnostic.code, message, place, diagnostic.remedy, cause=place and place.path)
