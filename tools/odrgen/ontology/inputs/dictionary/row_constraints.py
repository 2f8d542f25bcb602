"""Reads the columns of a dictionary row that limit a value: bounds, lengths, pattern and format."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from odrgen.base.diagnostics import nearest
from odrgen.base.unicode import lower
from odrgen.ontology.inputs.schema.pattern_syntax import PatternError
from odrgen.ontology.inputs.schema.patterns import translate
from odrgen.ontology.inputs.value_types import ValueType, named_type
from odrgen.ontology.model.constraints import Comparison, Count, Counted, MultipleOf, Number, Pattern, Relation
from odrgen.ontology.model.string_formats import FORMATS
from odrgen.text.tables.cell_values import parse_number
from odrgen.text.tables.rows import Row

Demand: TypeAlias = Comparison | Count | Pattern | MultipleOf | str
"""A leaf of the constraint tree, or the name of a format."""

_NOTHING_STATED = frozenset({"", "na", "null", "none"})
_NO_LIMIT = frozenset({"*", "-1", "max", "unbounded", "unlimited"})
_ISO_FORMATS = {"yyyy-mm-dd": "date", "%y-%m-%d": "date", "%y-%m-%dt%h:%m:%s%z": "date-time"}
_PRECISION = re.compile(r"\( ?[0-9]")
_IN_SLASHES = re.compile(r"/(?:\^.*|.*[^\\]\$)/[a-z]*")
_LIKENESS = 0.75
_LARGEST_COUNT = 2**32


class RowConstraint(NamedTuple):
    """One constraint that a row states."""

    keyword: str
    """Its column."""
    header: str
    """The header of its cell. Empty where the row implies it, and no cell of its own states it."""
    text: str
    demand: Demand | None
    """None if it cannot be enforced."""
    obstacle: str = ""
    """Why it cannot, as words that follow its text."""
    remedy: str | None = ""
    """None if the row is right as it is, and needs no warning."""


class _UnenforceableError(ValueError):
    def __init__(self, obstacle: str, remedy: str) -> None:
        super().__init__(obstacle)
        self.remedy = remedy


def constraints_of(row: Row, value_type: ValueType | None) -> Iterator[RowConstraint]:
    """Yield the constraints in a row's cells. One that cannot be read is yielded too, with the reason."""
    if value_type and value_type.json_type in ("integer", "number") and _PRECISION.search(row.text("type")):
        yield RowConstraint("precision", "", row.text("type"), None, "limits the number of digits", None)
    for column, text in row.cells.items():
        if (read := _READERS.get(column)) and lower(row.stated(column)) not in _NOTHING_STATED:
            header = row.head.header(column)
            try:
                if demand := read(text, value_type):
                    yield RowConstraint(column, header, text, demand)
            except _UnenforceableError as error:
                yield RowConstraint(column, header, text, None, str(error), error.remedy)


def _number(text: str, is_whole: bool) -> Number:
    try:
        return parse_number(text, is_whole=is_whole)
    except ValueError as error:
        raise _UnenforceableError(str(error), "Write a number, such as 1500 or 1.5.") from None


def _bound(relation: Relation, text: str, value_type: ValueType | None) -> Comparison:
    if value_type and value_type.json_type == "string":
        raise _UnenforceableError("can limit only a number, and the values are text or dates", "")
    return Comparison.with_number(relation, _number(text, bool(value_type and value_type.json_type == "integer")))


def _multiple(text: str, _: ValueType | None) -> MultipleOf:
    if (factor := _number(text, is_whole=False)) <= 0:
        raise _UnenforceableError("is not above 0", "Write a number above 0.")
    return MultipleOf(factor)


def _length(end: str, text: str, _: ValueType | None) -> Count | None:
    if end == "most" and lower(text) in _NO_LIMIT:
        return None
    number = _number(text, is_whole=True)
    if number != int(number) or not 0 <= number <= _LARGEST_COUNT:
        raise _UnenforceableError("is not a count", "Write a whole number, 0 or more.")
    return Count(Counted.CHARACTERS, **{end: int(number)})


def _pattern(text: str, _: ValueType | None) -> Pattern:
    if _IN_SLASHES.fullmatch(text):
        raise _UnenforceableError("is between slashes, and so could match nothing", "Remove the slashes and any flags.")
    try:
        return translate(text)
    except PatternError as error:
        raise _UnenforceableError(str(error), "Rewrite it in plain ECMA-262 syntax.") from None


def _format(text: str, value_type: ValueType | None) -> str | None:
    """Return the format that a cell names, or None if the cell only repeats the row's type."""
    name = " ".join(lower(text).split())
    own_format = value_type.format if value_type else None
    if own_format and re.fullmatch(r"iso[ -]?8601|rfc ?3339", name):
        return None
    named = named_type(name[:100])
    if format_name := name if name in FORMATS else _ISO_FORMATS.get(name) or (named and named.format):
        return format_name
    if named and value_type and named.json_type == value_type.json_type and not named.max_length:
        return None
    held_to = f", so the values are held to the format {own_format}" if own_format else ""
    hint = f"Did you mean {meant!r}? " if (meant := nearest(name[:100], FORMATS, _LIKENESS)) else ""
    remedy = f"{hint}For a format of your own, make the type string and give a pattern."
    raise _UnenforceableError(f"is not a format that odrgen can test{held_to}", remedy)


_READERS: dict[str, Callable[[str, ValueType | None], Demand | None]] = {
    "minimum": partial(_bound, Relation.AT_LEAST),
    "exclusive minimum": partial(_bound, Relation.MORE_THAN),
    "maximum": partial(_bound, Relation.AT_MOST),
    "exclusive maximum": partial(_bound, Relation.LESS_THAN),
    "multiple of": _multiple,
    "min length": partial(_length, "least"),
    "max length": partial(_length, "most"),
    "pattern": _pattern,
    "format": _format,
}
