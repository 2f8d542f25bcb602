"""The limits that JSON, YAML and TOML share, and the diagnostics for values that exceed them."""

import re
from decimal import Decimal, InvalidOperation
from typing import Any

from odrgen.base.codes.text_codes import SyntaxCode
from odrgen.base.diagnostics import Diagnostic, Location

NESTING_LIMIT = 256
DIGIT_LIMIT = 1000
SURROGATE = re.compile("[\ud800-\udfff]")


class UnusableNumberError(ValueError):
    """A number that is not finite, or is past the limit on digits or exponent."""

    def at(self, location: Location) -> Diagnostic:
        remedy = f"Write a finite number with digits and exponent within {DIGIT_LIMIT:,}, or put it in quotes."
        return Diagnostic(SyntaxCode.NUMBER, str(self), location, remedy)


def _check_digits(text: str) -> None:
    if len(text) > DIGIT_LIMIT and sum(map(str.isalnum, text)) > DIGIT_LIMIT:
        raise UnusableNumberError(f"the number {text[:12]}... has more than {DIGIT_LIMIT:,} digits")


def whole_number(text: str, base: int = 10) -> int:
    """Return the integer that a text spells, or raise `UnusableNumberError`."""
    _check_digits(text)
    return int(text, base)


def exact_number(text: str) -> Decimal:
    """Return the number that a text spells as a Decimal, or raise `UnusableNumberError`."""
    _check_digits(text)
    try:
        number = Decimal(text)
    except InvalidOperation:
        raise UnusableNumberError(f"{text[:40]} is not a finite number of a usable size") from None
    if not number.is_finite():
        raise UnusableNumberError(f"{text} is not a finite number")
    if abs(number.adjusted()) > DIGIT_LIMIT:
        raise UnusableNumberError(f"the exponent of {text[:40]} is past {DIGIT_LIMIT:,}")
    return number


def is_too_deep(value: Any) -> bool:
    """Return whether a value's lists and mappings are nested past the limit."""
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(NESTING_LIMIT):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return False
    return True


def too_deep(location: Location) -> Diagnostic:
    message = f"values are nested more than {NESTING_LIMIT} levels deep"
    return Diagnostic(SyntaxCode.TOO_DEEP, message, location, "Flatten the structure.")


def duplicate_key(key: str, location: Location, first_line: int) -> Diagnostic:
    message = f"the key {key!r} is already given on line {first_line}"
    return Diagnostic(SyntaxCode.DUPLICATE_KEY, message, location, "Remove or rename one of the two.")


def lone_surrogate(half: str, location: Location) -> Diagnostic:
    message = f"\\u{ord(half):04x} is half of a surrogate pair"
    return Diagnostic(SyntaxCode.SURROGATE, message, location, "Write the whole character.")
