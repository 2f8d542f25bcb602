"""Reads a dictionary row's allowed values, which may be codes with labels, as in `1, Yes | 0, No`."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from odrgen.text.tables.cell_values import DECIMAL_COMMA, split_cell, splits_at_commas
from odrgen.text.tables.rows import Row

_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
# "Smith, J" is one value, so a code is a number or a short word in capitals. And "0,5" is a half.
_CODED = re.compile(rf"({_NUMBER}(?!,[0-9])|[A-Z][A-Z0-9_]{{0,3}}) ?,\s*(\S.*)", re.DOTALL)
_CODED_NUMBER = re.compile(rf"({_NUMBER}) ?(?:[=:]|[,\u2013-](?=\s*[^\s0-9-]))\s*(\S.*)", re.DOTALL)
_OPEN_RANGE = re.compile(rf"{_NUMBER} ?[\u2013-]")
_CODED_ANYHOW = re.compile(r"([^,]*[^,\s])\s*(?:,\s*(.*))?", re.DOTALL)
_LIKE_CODED = re.compile(rf"(?:{_NUMBER} ?[,=:]|[A-Z0-9]{{1,4}}(?: ?=|: | [\u2013-] )) ?[A-Za-z]{{2}}")
_DECORATED = re.compile(r"""["'\u2018\u201c{]|[-*\u2022] |.*\}\Z""")
_REMARK = re.compile(r"\S+\s.*|null|none|any|y(?:es)?/no?|[0-9]+(?:-|\.\.)[0-9]+", re.IGNORECASE | re.DOTALL)
_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
_MAY_HOLD_DECIMALS = re.compile(r"(?:-?[0-9]+,[0-9]+,)+-?[0-9]+,[0-9]+")
_THOUSANDS = re.compile(r"[0-9],0[0-9]{2}(?![0-9])")


@dataclass(frozen=True, slots=True)
class Choices:
    """The values that a cell allows, as text. How a cell with only commas is split depends on the values' type."""

    values: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    """One for each value, where they are codes."""
    admits_null: bool = False
    """Whether null is allowed too."""
    with_commas: str = field(default="", compare=False)
    """The cell, where it was split at a comma between digits."""
    are_unlikely: bool = field(default=False, compare=False)
    """Whether the values are whole texts, though they look like codes with labels, a quoted list or a remark."""

    def __bool__(self) -> bool:
        return bool(self.values)

    @property
    def json_types(self) -> frozenset[str]:
        """The types of the values, where nothing else gives them."""
        name = "integer" if self.labels and all(map(_INTEGER.fullmatch, self.values)) else "string"
        return frozenset([name, "null"] if self.admits_null else [name])

    def for_types(self, types: Collection[str]) -> tuple["Choices", bool]:
        """Return the choices as they are meant for values of these JSON types, and whether a comma leaves doubt."""
        is_text = "string" in types or not any(name in types for name in ("integer", "number", "boolean"))
        is_range = len(self.values) == 1 and _OPEN_RANGE.match(self.values[0])
        if not (is_text or is_range or self.labels) and (coded := _coded(self.values, _CODED_NUMBER)):
            return coded, False
        if not (cell := self.with_commas):
            return self, False
        is_one_number = bool(DECIMAL_COMMA.fullmatch(cell))
        if "number" not in types and (is_one_number or not is_text):
            return self, is_text or bool(_THOUSANDS.search(cell))
        kept = Choices(tuple(dict.fromkeys(split_cell(cell, keep_numbers=True))))
        if ", " not in cell and not DECIMAL_COMMA.search(cell):
            # With no spaces to go by, `1,2a,2b` is as likely as `2,5kg,3kg`.
            return self, kept != self or (not is_text and bool(_MAY_HOLD_DECIMALS.fullmatch(cell)))
        return kept, is_one_number


def choices_of(row: Row, *, always_coded: bool = False) -> Choices:
    """Return a row's allowed values. With `always_coded`, whatever comes before a choice's first comma is its code."""
    if not (text := row.stated("allowed values")):
        return Choices()
    if always_coded:
        return _coded(split_cell(f"{text}|"), _CODED_ANYHOW) or Choices(row.values("allowed values"))
    values = row.values("allowed values")
    if text.startswith("[") and text.endswith("]"):
        items = json.loads(text, parse_int=str, parse_float=str, strict=False)
        return Choices(tuple(value for value in values if value != "null" or value in items), admits_null=None in items)
    unlikely = _are_unlikely(values)
    if splits_at_commas(text):
        return Choices(values, with_commas=text if re.search("[0-9],[0-9]", text) else "", are_unlikely=unlikely)
    return _coded(values, _CODED) or Choices(values, are_unlikely=unlikely)


def _are_unlikely(values: Sequence[str]) -> bool:
    if len(values) == 1:
        return bool(_REMARK.fullmatch(values[0]))
    return sum(bool(_LIKE_CODED.match(value) or _DECORATED.match(value)) for value in values) > len(values) / 2


def _coded(values: Collection[str], form: re.Pattern[str]) -> Choices | None:
    """Return the codes and labels of some values, if each has this form and a code of its own."""
    matches = [match for value in values if (match := form.fullmatch(value))]
    labels = {match[1]: match[2] or "" for match in matches}
    return Choices(tuple(labels), tuple(labels.values())) if len(labels) == len(values) else None
