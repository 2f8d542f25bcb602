"""Reads a dictionary row's cardinality from the columns cardinality, minCount, maxCount, required and optional."""

import re
from functools import lru_cache
from typing import NamedTuple

from odrgen.base import unicode
from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import OdrgenError, failure
from odrgen.text.tables.rows import Row

_UNBOUNDED = r"\*|n|m|many|more|unbounded|∞"
_RANGE = re.compile(rf"([0-9]{{1,9}})(?: ?(?:\.{{2,3}}|…|[-\u2013:,]|to|or) ?([0-9]{{1,9}}|{_UNBOUNDED})| ?(\+))?")
_ZERO_FRACTION = re.compile(r"(?<=[0-9])[.,]0{1,2}\Z")
_NUMBER_WORDS = {"zero": "0", "one": "1", "exactly ": ""}
_SHORTHANDS = {"?": "0..1", "+": "1..*", "single": "1"}
_YES = frozenset({"yes", "y", "true", "1", "x", "✓", "✔", "✅"})
_NO = frozenset({"no", "n", "false", "0", "✗", "❌"})
_REQUIRED = frozenset({"required", "mandatory", "m", "r", "not null"})
_OPTIONAL = frozenset({"optional", "o", "conditional", "recommended"})


class RowCardinality(NamedTuple):
    """How many values a path takes."""

    least: int | None = None
    """The minimum, or None if the row gives none."""
    most: int | None = None
    """The maximum, or None if the row gives none or it is unbounded."""
    many: bool = False
    """Whether the row says that there may be more than one value."""


def cardinality_of(row: Row) -> RowCardinality:
    """Return the cardinality that a row's columns give together. Raises if one is unreadable or they disagree."""
    counts = _counts(row)
    for column, yes_means_required in (("required", True), ("optional", False)):
        if not (text := row.stated(column)):
            continue
        required = _is_required(text, yes_means_required, row)
        if counts.least is None:
            counts = counts._replace(least=int(required))
        elif required != (counts.least > 0):
            message = f"{column} is {text!r}, but the rest of the row gives a minimum of {counts.least}"
            raise _cardinality_error(message, row, "Make them agree, or empty one.")
    if counts.most is not None and (counts.least or 0) > counts.most:
        message = f"the minimum {counts.least} is above the maximum {counts.most}"
        raise _cardinality_error(message, row, "Put the smaller first.")
    return counts


def is_conditional(row: Row) -> bool:
    """Return whether a row says that its value is required only in some cases."""
    return any(unicode.lower(row.text(column)) == "conditional" for column in ("required", "optional", "cardinality"))


def yes_or_no(text: str) -> bool | None:
    """Return whether a cell says yes, or None if it says neither. SQL's `NULL` is yes, and `NOT NULL` no."""
    word = _word(text)
    return True if word in _YES or word == "null" else False if word in _NO or word == "not null" else None


def _word(text: str) -> str:
    return text and _ZERO_FRACTION.sub("", unicode.lower(text).removesuffix("\ufe0f"))


def _counts(row: Row) -> RowCardinality:
    """Return what the cardinality, minimum and maximum columns give, checking that they agree."""
    least, most = (_ZERO_FRACTION.sub("", row.stated(column)) for column in ("min count", "max count"))
    written = row.stated("cardinality")
    if not (least or most):
        return _parse(written, row)
    bounds = _parse(f"{least or 0}..{most or '*'}", row)
    bounds = RowCardinality(
        bounds.least if least else None, bounds.most, bounds.many if most else (bounds.least or 0) > 1
    )
    cardinality = _parse(written, row) if written else bounds
    if (least and cardinality.least != bounds.least) or (most and cardinality.most != bounds.most):
        message = f"the cardinality {written!r} differs from the minimum or maximum"
        raise _cardinality_error(message, row, "Make them agree.")
    return cardinality


def _parse(written: str, row: Row) -> RowCardinality:
    if (counts := _written_counts(written)) is not None:
        return counts
    remedy = "Write 1, 0..1, 0..*, 1..* or a range such as 2..5."
    if re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]+-[A-Za-z]{3}", written):
        remedy += " A spreadsheet may have turned a range into a date."
    raise _cardinality_error(f"{written!r} is not a cardinality", row, remedy)


@lru_cache(maxsize=1024)
def _written_counts(written: str) -> RowCardinality | None:
    """Return what a cardinality such as `0..1`, `1+`, `one or more` or `required` says, or None if it is not one."""
    text = " ".join(unicode.lower(written).split()).strip("[](){} ")
    if not text:
        return RowCardinality()
    if re.fullmatch(f"{_UNBOUNDED}|multiple|repeating", text) and text != "m":
        return RowCardinality(many=True)
    if text in _REQUIRED | _OPTIONAL:
        return RowCardinality(int(text in _REQUIRED))
    text = re.sub("|".join(_NUMBER_WORDS), lambda word: _NUMBER_WORDS[word[0]], _SHORTHANDS.get(text, text))
    match = _RANGE.fullmatch(re.sub(r"(?<![0-9])([0-9]+)\.00?(?![0-9])", r"\1", text))
    if not match:
        return None
    upper = match[2] or match[3] or match[1]
    most = int(upper) if upper.isdigit() else None
    return RowCardinality(int(match[1]), most, most is None or most > 1)


def _is_required(text: str, yes_means_required: bool, row: Row) -> bool:
    """Return whether a cell says that a value is required. A yes means so under `required`, not under `optional`."""
    word = _word(text)
    if word in _YES | _NO:
        return (word in _YES) == yes_means_required
    if word in _REQUIRED | _OPTIONAL:
        return word in _REQUIRED
    raise _cardinality_error(f"{text!r} does not say whether a value is required", row, "Write yes or no.")


def _cardinality_error(message: str, row: Row, remedy: str) -> OdrgenError:
    return failure(TableCode.CARDINALITY, message, row.location, remedy)
