"""How many values a path takes, from whichever columns say so."""

import re
from typing import NamedTuple

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import OdrgenError, failure
from odrgen.text.tables.rows import Row


class RowCardinality(NamedTuple):
    least: int | None = None
    most: int | None = None
    many: bool = False


_UNBOUNDED = r"\*|n|m|many|more|unbounded|∞"
_RANGE = re.compile(rf"([0-9]{{1,9}})(?: ?(?:\.{{2,3}}|…|[-\u2013:,]|to|or) ?([0-9]{{1,9}}|{_UNBOUNDED})| ?(\+))?")
_NUMBERS = {"zero": "0", "one": "1", "exactly ": ""}
_WORDS = {"?": "0..1", "+": "1..*", "single": "1"}
_YES = frozenset({"yes", "y", "true", "1", "x", "✓", "✔", "✅"})
_NO = frozenset({"no", "n", "false", "0", "✗", "❌"})
_REQUIRED = frozenset({"required", "mandatory", "m", "r", "not null"})
_OPTIONAL = frozenset({"optional", "o", "conditional", "recommended"})


def cardinality_of(row: Row) -> RowCardinality:
    counts = _counts(row)
    for column, yes_means in (("required", True), ("optional", False)):
        if not (text := row.stated(column)):
            continue
        required = _is_required(text, yes_means, row)
        if counts.least is None:
            counts = counts._replace(least=int(required))
        elif required != (counts.least > 0):
            message = f"{column} is {text!r}, but the rest of the row gives a minimum of {counts.least}"
            raise _problem(message, row, "Make them agree, or empty one.")
    if counts.most is not None and (counts.least or 0) > counts.most:
        raise _problem(f"the minimum {counts.least} is above the maximum {counts.most}", row, "Put the smaller first.")
    return counts


def _counts(row: Row) -> RowCardinality:
    least, most = row.stated("min"), row.stated("max")
    written = row.stated("cardinality")
    if not (least or most):
        return _parse(written, row)
    bounds = _parse(f"{least or 0}..{most or '*'}", row)
    bounds = RowCardinality(
        bounds.least if least else None, bounds.most, bounds.many if most else (bounds.least or 0) > 1
    )
    whole = _parse(written, row) if written else bounds
    if (least and whole.least != bounds.least) or (most and whole.most != bounds.most):
        raise _problem(f"the cardinality {written!r} differs from the minimum or maximum", row, "Make them agree.")
    return whole


def _parse(written: str, row: Row) -> RowCardinality:
    text = " ".join(written.lower().split()).strip("[](){} ")
    if not text:
        return RowCardinality()
    if re.fullmatch(f"{_UNBOUNDED}|multiple|repeating", text) and text != "m":
        return RowCardinality(many=True)
    if text in _REQUIRED | _OPTIONAL:
        return RowCardinality(int(text in _REQUIRED))
    text = re.sub("|".join(_NUMBERS), lambda word: _NUMBERS[word[0]], _WORDS.get(text, text))
    found = _RANGE.fullmatch(re.sub(r"\A([0-9]+)\.0\Z", r"\1", text))
    if not found:
        remedy = "Write 1, 0..1, 0..*, 1..* or a range such as 2..5."
        if re.match(r"\d{4}-\d\d-\d\d|\d+-[a-z]{3}", text):
            remedy += " A spreadsheet may have turned a range into a date."
        raise _problem(f"{written!r} is not a cardinality", row, remedy)
    upper = found[2] or found[3] or found[1]
    most = int(upper) if upper.isdigit() else None
    return RowCardinality(int(found[1]), most, most is None or most > 1)


def _is_required(text: str, yes_means: bool, row: Row) -> bool:
    word = text.lower().removesuffix("\ufe0f")
    if word in _YES | _NO:
        return (word in _YES) == yes_means
    if word in _REQUIRED | _OPTIONAL:
        return word in _REQUIRED
    raise _problem(f"{text!r} does not say whether a value is required", row, "Write yes or no.")


def _problem(message: str, row: Row, remedy: str) -> OdrgenError:
    return failure(TableCode.CARDINALITY, message, row.location, remedy)
