"""Sets of characters as ECMA-262 defines them, and how to write them for other regex engines."""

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

_SHORT = {0x09: r"\t", 0x0A: r"\n", 0x0D: r"\r"}
_SPECIAL = frozenset("\\^$.|?*+()[]{}-")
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


def spelt(code: int) -> str:
    """Return a code point as regex text that is safe both inside and outside a character class."""
    if code > 0xFFFF:
        return chr(code)  # No escape for these is shared by Python and Java.
    if 0x20 <= code < 0x7F:
        return f"\\{chr(code)}" if chr(code) in _SPECIAL else chr(code)
    return _SHORT.get(code) or f"\\u{code:04X}"


def class_body(ranges: Ranges) -> str:
    """Return the ranges as the text between the brackets of a character class."""
    return "".join(spelt(low) if low == high else f"{spelt(low)}-{spelt(high)}" for low, high in ranges)


def complement(ranges: Ranges) -> Ranges:
    starts = (0, *(high + 1 for _, high in ranges))
    ends = (*(low - 1 for low, _ in ranges), LAST)
    return tuple((low, high) for low, high in zip(starts, ends, strict=True) if low <= high)


def holds_newline(ranges: Ranges) -> bool:
    return any(low <= 0x0A <= high for low, high in ranges)


def with_property(name: str) -> Ranges | None:
    """Return the ranges of a Unicode property, or None for a script or another property that is not supported."""
    category = _CATEGORIES.get(name.removeprefix("General_Category=").removeprefix("gc="))
    if category is None:
        return _PROPERTIES.get(name)
    wanted = ("Lu", "Ll", "Lt") if category == "LC" else category
    return _joined((low, high) for run_category, low, high in _category_runs() if run_category.startswith(wanted))


def _joined(ranges: Iterable[tuple[int, int]]) -> Ranges:
    joined: list[tuple[int, int]] = []
    for low, high in ranges:
        joined.append((joined.pop()[0] if joined and joined[-1][1] + 1 == low else low, high))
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
