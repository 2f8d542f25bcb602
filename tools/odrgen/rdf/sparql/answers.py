"""The results of a query, and their rendering as a table, CSV and JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from odrgen.base.diagnostics import counted
from odrgen.base.unicode import combining, east_asian_width
from odrgen.rdf.serialiser.spelling import Speller, usual_case
from odrgen.rdf.terms import Term, iri_value, is_blank, is_iri, is_literal, literal_parts
from odrgen.text.csv_text import csv_text

Row: TypeAlias = tuple[Term | None, ...]
"""None stands where a variable is unbound."""

_ONE_LINE = str.maketrans({"\n": "\\n", "\r": "\\r", "\t": "\\t"})
_WIDEST_PADDING = 60


@dataclass(frozen=True, slots=True)
class Answer:
    """A query's results. An ASK has only `truth`; CONSTRUCT and DESCRIBE bind subject, predicate and object."""

    variables: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    truth: bool | None = None
    prefixes: Mapping[str, str] = field(default_factory=dict, repr=False)

    def as_json(self) -> dict[str, object]:
        """Return the results in the SPARQL 1.1 Query Results JSON format."""
        if self.truth is not None:
            return {"head": {}, "boolean": self.truth}
        bindings = [
            {name: _binding(term) for name, term in zip(self.variables, row, strict=True) if term} for row in self.rows
        ]
        return {"head": {"vars": list(self.variables)}, "results": {"bindings": bindings}}

    def as_csv(self) -> str:
        """Return SPARQL 1.1 Query Results CSV, with an apostrophe before anything that looks like a formula."""
        if self.truth is not None:
            return csv_text([["boolean"], [str(self.truth).lower()]])
        return csv_text([self.variables, *(map(_plain, row) for row in self.rows)])

    def as_table(self) -> str:
        """Return the results as aligned columns for a terminal."""
        if self.truth is not None:
            return str(self.truth).lower()
        speller = Speller(self.prefixes)
        cells = [list(self.variables), *([_cell(term, speller) for term in row] for row in self.rows)]
        widths = [min(max(map(_width, column)), _WIDEST_PADDING) for column in zip(*cells, strict=True)]
        cells.insert(1, ["-" * width for width in widths])
        return "\n".join([*(_line(row, widths) for row in cells), counted(len(self.rows), "row")])


def _binding(term: Term) -> dict[str, str]:
    if is_iri(term):
        return {"type": "uri", "value": iri_value(term)}
    if is_blank(term):
        return {"type": "bnode", "value": term[2:]}
    text, datatype, language = literal_parts(term)
    if language:
        return {"type": "literal", "value": text, "xml:lang": usual_case(language)}
    return {"type": "literal", "value": text, **({"datatype": iri_value(datatype)} if datatype else {})}


def _plain(term: Term | None) -> str:
    if not term or is_blank(term):
        return term or ""
    return iri_value(term) if is_iri(term) else literal_parts(term).text


def _cell(term: Term | None, speller: Speller) -> str:
    if term and is_iri(term):
        return speller.spell(term)[0]
    return _plain(term).translate(_ONE_LINE) if term and is_literal(term) else term or ""


def _width(text: str) -> int:
    """Return how many terminal columns the text takes."""
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))


def _line(cells: Sequence[str], widths: Sequence[int]) -> str:
    return "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(cells, widths, strict=True)).rstrip()
