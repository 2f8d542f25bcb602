"""Splits a cell into its values, and reads numbers as people write them."""

import json
import re
from decimal import Decimal

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, failure

DECIMAL_COMMA = re.compile(r"(?<!\S)[-+\u2212]?[0-9]+,[0-9]+(?=%?(?:,?\s|\Z))")
"""A number with a comma in it that stands as a word, as in `0,5 l`."""

_PADDING = re.compile(r"\A[\s\ufeff\u200b]+|(?<![\s\ufeff\u200b])[\s\ufeff\u200b]+\Z")
_COMMA_OUTSIDE_DIGITS = re.compile(r"(?<![0-9]),|,(?![0-9])")
_DIGITS = re.compile(r"[-+]?[0-9][0-9.]*")
_PLAIN_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,4})?")
_GROUPED = re.compile(r"([-+]?[1-9][0-9]{0,2}([,. '\u2019\xa0\u202f])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_TWO_READINGS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_LARGEST_EXPONENT = 1000


def trimmed(text: str) -> str:
    """Return a text without the white space and zero-width characters at its ends."""
    return _PADDING.sub("", text)


def json_array(text: str, column: str, location: Location) -> list[str] | None:
    """Return the items of a cell that holds a JSON array, or None if it is not in brackets."""
    if not (text.startswith("[") and text.endswith("]")):
        return None
    try:
        items = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
        if not any(isinstance(item, list | dict) for item in items):
            "".join(item for item in items if isinstance(item, str)).encode()  # refuses half a surrogate pair
            return [item if isinstance(item, str) else json.dumps(item) for item in items]
    except (ValueError, RecursionError):
        pass
    message = f"the {column} cell is in brackets but is not a JSON array of plain values: {text[:60]}"
    raise failure(TableCode.CELL, message, location, 'Write a | b, or ["a", "b"].')


def splits_at_commas(text: str) -> bool:
    """Return whether a cell has no separator that ranks above the comma."""
    return not re.search(r"[|;\n]", text)


def split_cell(text: str, *, keep_numbers: bool = False) -> list[str]:
    """Return the values in a cell. With `keep_numbers`, a decimal comma is no separator."""
    if not splits_at_commas(text):
        parts = re.split(r"\||[;,]?\n" if "|" in text or "\n" in text else ";", text)
    elif keep_numbers:
        pieces = _COMMA_OUTSIDE_DIGITS.split(text)
        is_unspaced = len(pieces) > 1 and ", " not in text
        parts = [part for piece in pieces for part in _parts_of(trimmed(piece), is_unspaced)]
    else:
        parts = text.split(",")
    return [value for part in parts if (value := trimmed(part))]


def _parts_of(piece: str, in_unspaced_list: bool) -> list[str]:
    """Split a text whose commas are all between digits, if it is a list: `1,2,3` and `1-5,6-10`, not `2,5kg`."""
    parts = piece.split(",")
    is_number = not in_unspaced_list and (DECIMAL_COMMA.fullmatch(piece) or _GROUPED.fullmatch(piece))
    return parts if not is_number and len({_DIGITS.sub("0", part) for part in parts}) == 1 else [piece]


def parse_number(text: str, *, is_whole: bool = False) -> Decimal:
    """Return the number in a cell, which may have a decimal comma or groups of thousands.

    Raises ValueError, with words that follow the text, if it is none or has two readings. `1,234` has two, unless the
    number `is_whole`; and then `1.234` has, since its point cannot be meant.
    """
    text = text.replace("\u2212", "-")
    if _TWO_READINGS.fullmatch(text) and ("." if is_whole else ",") in text:
        raise ValueError(f"may be {re.sub('[.,]', '', text)} or {Decimal(text.replace(',', '.')).normalize():f}")
    if not _PLAIN_NUMBER.fullmatch(text):
        grouped = _GROUPED.fullmatch(text)
        text = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}" if grouped else text.replace(",", ".")
    if not _PLAIN_NUMBER.fullmatch(text) or abs(Decimal(text).adjusted()) > _LARGEST_EXPONENT:
        raise ValueError("is not a number")
    return Decimal(text)
