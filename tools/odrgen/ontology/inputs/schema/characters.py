"""Sets of characters as ECMA-262 defines them, and how to write them so that every regex engine reads them alike."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import TypeAlias

from odrgen.base import unicode

Ranges: TypeAlias = tuple[tuple[int, int], ...]

LAST = 0x10FFFF
DIGITS: Ranges = ((0x30, 0x39),)
WORD: Ranges = ((0x30, 0x39), (0x41, 0x5A), (0x5F, 0x5F), (0x61, 0x7A))
SPACE: Ranges = (
    *((0x09, 0x0D), (0x20, 0x20), (0xA0, 0xA0), (0x1680, 0x1680), (0x2000, 0x200A), (0x2028, 0x2029)),
    *((0x202F, 0x202F), (0x205F, 0x205F), (0x3000, 0x3000), (0xFEFF, 0xFEFF)),
)

ANYTHING = r"[\s\S]"
NOTHING = r"[^\s\S]"

_BEFORE_SURROGATES, _AFTER_SURROGATES, _LAST_BASIC = 0xD7FF, 0xE000, 0xFFFF
_MOST_ENUMERATED = 256
_SHORT = {0x09: r"\t", 0x0A: r"\n", 0x0D: r"\r"}
_SPECIAL = frozenset("\\^$.|?*+()[]{}")
_SPECIAL_IN_CLASS = frozenset("\\^[]-")
_PROPERTIES: dict[str, Ranges] = {
    "Any": ((0, LAST),),
    "ASCII": ((0, 0x7F),),
    "ASCII_Hex_Digit": ((0x30, 0x39), (0x41, 0x46), (0x61, 0x66)),
}
_CATEGORY_NAMES = """
    L:Letter LC:Cased_Letter Lu:Uppercase_Letter Ll:Lowercase_Letter Lt:Titlecase_Letter Lm:Modifier_Letter
    Lo:Other_Letter M:Mark:Combining_Mark Mn:Nonspacing_Mark Mc:Spacing_Mark Me:Enclosing_Mark N:Number
    Nd:Decimal_Number:digit Nl:Letter_Number No:Other_Number P:Punctuation:punct Pc:Connector_Punctuation
    Pd:Dash_Punctuation Ps:Open_Punctuation Pe:Close_Punctuation Pi:Initial_Punctuation Pf:Final_Punctuation
    Po:Other_Punctuation S:Symbol Sm:Math_Symbol Sc:Currency_Symbol Sk:Modifier_Symbol So:Other_Symbol Z:Separator
    Zs:Space_Separator Zl:Line_Separator Zp:Paragraph_Separator C:Other Cc:Control:cntrl Cf:Format Cs:Surrogate
    Co:Private_Use Cn:Unassigned
"""
_CATEGORIES = {name: entry.split(":")[0] for entry in _CATEGORY_NAMES.split() for name in entry.split(":")}


def spelt(code: int, *, in_class: bool = False) -> str:
    """Return a code point as regex text. XPath has no numeric escapes, so most stand for themselves."""
    is_special = chr(code) in (_SPECIAL_IN_CLASS if in_class else _SPECIAL)
    return _SHORT.get(code) or "\\" * is_special + chr(code)


def is_plain(low: int, high: int) -> bool:
    """Return whether every engine reads a range that is written as its first and last character.

    No XPath string holds U+0000, and JavaScript without the `u` flag reads a character above U+FFFF as two surrogates.
    """
    return low > 0 and (high <= _BEFORE_SURROGATES or (low >= _AFTER_SURROGATES and high <= _LAST_BASIC))


def written(ranges: Ranges) -> tuple[str, bool]:
    """Return a regex that matches one character of a set, and whether JavaScript reads it without the `u` flag."""
    negated = holds(ranges, 0)
    listed = complement(ranges) if negated else ranges
    basic = _within(listed, 1, _BEFORE_SURROGATES) + _within(listed, _AFTER_SURROGATES, _LAST_BASIC)
    astral = _within(listed, _LAST_BASIC + 1, LAST)
    if not basic and not astral:
        return ANYTHING if negated else NOTHING, True
    if not astral:
        return _class(basic, negated), True
    if not _within(complement(listed), _AFTER_SURROGATES, LAST):
        *lower, (low, high) = _within(listed, 1, _BEFORE_SURROGATES) or ((0, 0),)
        if high == _BEFORE_SURROGATES:
            # Read as surrogates, the range to the last character ends at U+DBFF. The second range covers the others.
            return _class((*lower, (low, LAST), (_BEFORE_SURROGATES, 0xFFFD)), negated), True
    if not negated and sum(high - low + 1 for low, high in astral) <= _MOST_ENUMERATED:
        singles = [chr(code) for low, high in astral for code in range(low, high + 1)]
        return f"(?:{'|'.join([_class(basic, False), *singles] if basic else singles)})", True
    return _class(basic + astral, negated), False


def _class(ranges: Ranges, negated: bool) -> str:
    def member(low: int, high: int) -> str:
        return ("-" * (high > low + 1)).join(spelt(code, in_class=True) for code in dict.fromkeys((low, high)))

    return f"[{'^' * negated}{''.join(member(low, high) for low, high in ranges)}]"


def _within(ranges: Ranges, first: int, last: int) -> Ranges:
    return tuple((max(low, first), min(high, last)) for low, high in ranges if low <= last and high >= first)


def complement(ranges: Ranges) -> Ranges:
    starts = (0, *(high + 1 for _, high in ranges))
    ends = (*(low - 1 for low, _ in ranges), LAST)
    return tuple((low, high) for low, high in zip(starts, ends, strict=True) if low <= high)


def holds(ranges: Ranges, code: int) -> bool:
    return any(low <= code <= high for low, high in ranges)


def with_property(name: str) -> Ranges | None:
    """Return the ranges of a Unicode property, or None for a script or another property that is not supported."""
    category = _CATEGORIES.get(name.removeprefix("General_Category=").removeprefix("gc="))
    if category is None:
        return _PROPERTIES.get(name)
    wanted = ("Lu", "Ll", "Lt") if category == "LC" else category
    return united((low, high) for run_category, low, high in _category_runs() if run_category.startswith(wanted))


def united(ranges: Iterable[tuple[int, int]]) -> Ranges:
    """Return ranges in order, with those that touch or overlap joined."""
    joined: list[tuple[int, int]] = []
    for low, high in sorted(ranges):
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(high, joined[-1][1]))
        else:
            joined.append((low, high))
    return tuple(joined)


@cache
def _category_runs() -> list[tuple[str, int, int]]:
    """Return each run of code points in one general category, with its first and last code point."""
    runs, low = [], 0
    for name, run in groupby(map(unicode.category, map(chr, range(LAST + 1)))):
        length = len(list(run))
        runs.append((name, low, low + length - 1))
        low += length
    return runs
