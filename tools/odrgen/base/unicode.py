"""Unicode operations that give the same result on every Python.

Each Python has its own version of the Unicode tables, which `unicodedata`, the methods of `str` and the classes of `re`
all follow. Whatever decides output uses this module instead. Categories and normal forms come from `unicodedata2`,
which is pinned. That has no case mappings, so those are held at Unicode 14, the version of Python 3.11: a letter that
was given another case later is left as it is. White space is the same in every version, so `str.split` is safe.
"""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import Any

import unicodedata2  # type: ignore[import-not-found]

category: Callable[[str], str] = unicodedata2.category
combining: Callable[[str], int] = unicodedata2.combining
east_asian_width: Callable[[str], str] = unicodedata2.east_asian_width
_normalize: Callable[[str, str], str] = unicodedata2.normalize

NO_BREAK_SPACES = "\u00a0\u2007\u202f"

# The characters that have a case mapping in Unicode 14. Later versions add case pairs, but never change one.
_CASE_MAPPED = (
    "[\u0041-\u005a\u0061-\u007a\u00b5\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u0137\u0139-\u018c\u018e-\u019a\u019c-\u01a9"
    "\u01ac-\u01b9\u01bc-\u01bd\u01bf\u01c4-\u0220\u0222-\u0233\u023a-\u0254\u0256-\u0257\u0259\u025b-\u025c"
    "\u0260-\u0261\u0263\u0265-\u0266\u0268-\u026c\u026f\u0271-\u0272\u0275\u027d\u0280\u0282-\u0283\u0287-\u028c"
    "\u0292\u029d-\u029e\u0345\u0370-\u0373\u0376-\u0377\u037b-\u037d\u037f\u0386\u0388-\u038a\u038c\u038e-\u03a1"
    "\u03a3-\u03d1\u03d5-\u03f5\u03f7-\u03fb\u03fd-\u0481\u048a-\u052f\u0531-\u0556\u0561-\u0587\u10a0-\u10c5\u10c7"
    "\u10cd\u10d0-\u10fa\u10fd-\u10ff\u13a0-\u13f5\u13f8-\u13fd\u1c80-\u1c88\u1c90-\u1cba\u1cbd-\u1cbf\u1d79\u1d7d"
    "\u1d8e\u1e00-\u1e9b\u1e9e\u1ea0-\u1f15\u1f18-\u1f1d\u1f20-\u1f45\u1f48-\u1f4d\u1f50-\u1f57\u1f59\u1f5b\u1f5d"
    "\u1f5f-\u1f7d\u1f80-\u1fb4\u1fb6-\u1fbc\u1fbe\u1fc2-\u1fc4\u1fc6-\u1fcc\u1fd0-\u1fd3\u1fd6-\u1fdb\u1fe0-\u1fec"
    "\u1ff2-\u1ff4\u1ff6-\u1ffc\u2126\u212a-\u212b\u2132\u214e\u2160-\u217f\u2183-\u2184\u24b6-\u24e9\u2c00-\u2c70"
    "\u2c72-\u2c73\u2c75-\u2c76\u2c7e-\u2ce3\u2ceb-\u2cee\u2cf2-\u2cf3\u2d00-\u2d25\u2d27\u2d2d\ua640-\ua66d"
    "\ua680-\ua69b\ua722-\ua72f\ua732-\ua76f\ua779-\ua787\ua78b-\ua78d\ua790-\ua794\ua796-\ua7ae\ua7b0-\ua7ca"
    "\ua7d0-\ua7d1\ua7d6-\ua7d9\ua7f5-\ua7f6\uab53\uab70-\uabbf\ufb00-\ufb06\ufb13-\ufb17\uff21-\uff3a\uff41-\uff5a"
    "\U00010400-\U0001044f\U000104b0-\U000104d3\U000104d8-\U000104fb\U00010570-\U0001057a\U0001057c-\U0001058a"
    "\U0001058c-\U00010592\U00010594-\U00010595\U00010597-\U000105a1\U000105a3-\U000105b1\U000105b3-\U000105b9"
    "\U000105bb-\U000105bc\U00010c80-\U00010cb2\U00010cc0-\U00010cf2\U000118a0-\U000118df\U00016e40-\U00016e7f"
    "\U0001e900-\U0001e943]+"
)
# What Unicode 14 counts as cased, and as case-ignorable, beyond the general categories of each.
_OTHER_CASED = (
    "[\u00aa\u00ba\u0295\u2160-\u217f\u24b6-\u24e9\U0001f130-\U0001f149\U0001f150-\U0001f169\U0001f170-\U0001f189]"
)
_OTHER_IGNORABLE = "'.:\u00b7\u0387\u055f\u05f4\u2018\u2019\u2024\u2027\ufe13\ufe52\ufe55\uff07\uff0e\uff1a\U0001171e"
_CAPITAL_SIGMA, _SIGMA, _FINAL_SIGMA = "\u03a3", "\u03c3", "\u03c2"

# In a regular expression: a bracketed class or an escape; and the escapes for the classes that vary between Pythons.
_CLASS_OR_ESCAPE = r"\[\^?\]?(?:\\.|[^\]\\])*\]|\\."
_VARYING_CLASSES = {r"\w", r"\W", r"\d", r"\D"}
_WORD_BOUNDARY = r"(?:(?<=\w)(?!\w)|(?<!\w)(?=\w))"
# A digit, another word character and a symbol, each of which every Python classes alike.
_DIGIT, _LETTER, _SYMBOL = "\u0f23", "\u0f40", "\u0f04"


def nfc(text: str) -> str:
    """Return the text in Normalization Form C, with accents composed."""
    return text if text.isascii() else _normalize("NFC", text)


def nfkc(text: str) -> str:
    """Return the text in Normalization Form KC, with compatibility characters replaced and accents composed."""
    return text if text.isascii() else _normalize("NFKC", text)


def nfkd(text: str) -> str:
    """Return the text in Normalization Form KD, with compatibility characters replaced and accents decomposed."""
    return text if text.isascii() else _normalize("NFKD", text)


def lower(text: str) -> str:
    """Return the text in lower case, as `str.lower` does."""
    if text.isascii():
        return text.lower()
    return _map_case(str.lower, re.sub(_CAPITAL_SIGMA, _small_sigma, text))


def upper(text: str) -> str:
    """Return the text in upper case, as `str.upper` does."""
    return text.upper() if text.isascii() else _map_case(str.upper, text)


def casefold(text: str) -> str:
    """Return the text in the form for caseless comparison, as `str.casefold` does."""
    return text.lower() if text.isascii() else _map_case(str.casefold, text)


def is_alpha(text: str) -> bool:
    """Return whether the text is one or more letters, as `str.isalpha` does."""
    return text.isalpha() if text.isascii() else all(category(character)[0] == "L" for character in text)


def is_alnum(text: str) -> bool:
    """Return whether the text is one or more letters and numbers, as `str.isalnum` does."""
    return text.isalnum() if text.isascii() else all(category(character)[0] in "LN" for character in text)


def is_digit(text: str) -> bool:
    """Return whether the text is one or more digits, as `str.isdigit` does."""
    return text.isdigit() if text.isascii() else all(unicodedata2.digit(character, -1) >= 0 for character in text)


def letters(text: str) -> str:
    """Return the letters of a text, without its other characters."""
    return "".join(filter(str.isalpha if text.isascii() else is_alpha, text))


def decimal(text: str) -> int | None:
    """Return the number that a run of decimal digits in any script spells, or None for any other text."""
    digits = [unicodedata2.decimal(character, None) for character in text]
    return int("".join(map(str, digits))) if digits and None not in digits else None


class PinnedPattern:
    r"""A regular expression whose `\w`, `\d` and `\b`, and `\W` and `\D`, follow the pinned tables.

    Its methods are those of `re.Pattern`. A text is matched by the expression as written unless it holds a character
    that this Python classes wrongly, which is rare. Then each class is first corrected for all such characters.
    """

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self._pattern, self._flags = pattern, flags

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._for(text).match(text, start)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._for(text).fullmatch(text)

    def search(self, text: str) -> re.Match[str] | None:
        return self._for(text).search(text)

    def finditer(self, text: str, start: int = 0) -> Iterator[re.Match[str]]:
        return self._for(text).finditer(text, start)

    def findall(self, text: str) -> list[Any]:
        return self._for(text).findall(text)

    def split(self, text: str) -> list[Any]:
        return self._for(text).split(text)

    def sub(self, replacement: str | Callable[[re.Match[str]], str], text: str, count: int = 0) -> str:
        return self._for(text).sub(replacement, text, count)

    def _for(self, text: str) -> re.Pattern[str]:
        return self._as_written if text.isascii() or not _has_misclassed(text) else self._corrected

    @cached_property
    def _as_written(self) -> re.Pattern[str]:
        return re.compile(self._pattern, self._flags)

    @cached_property
    def _corrected(self) -> re.Pattern[str]:
        return re.compile(_correct_classes(self._pattern), self._flags)


def _correction(character: str) -> str | None:
    """Return a character of the class that the pinned tables give this one, if this Python gives it another."""
    kind = category(character)
    pinned = _DIGIT if kind == "Nd" else _LETTER if kind[0] in "LN" else _SYMBOL
    native = _DIGIT if character.isdecimal() else _LETTER if character.isalnum() else _SYMBOL
    return None if pinned == native else pinned


@lru_cache(maxsize=64)  # One text is often matched many times in a row.
def _has_misclassed(text: str) -> bool:
    return any(map(_correction, set(re.findall(r"[^\0-\x7f]", text))))


@cache
def _misclassed_ranges() -> dict[str, str]:
    """Return the characters that this Python classes wrongly, as the ranges of a class, by their `_correction`."""
    ranges: dict[str, str] = {}
    for correction, run in groupby(map(chr, range(sys.maxunicode + 1)), _correction):
        if correction:
            characters = list(run)
            ranges[correction] = f"{ranges.get(correction, '')}{characters[0]}-{characters[-1]}"
    return ranges


def _correct_classes(pattern: str) -> str:
    """Rewrite a regular expression so that each class treats a misclassed character as it treats its correction."""
    ranges = _misclassed_ranges()

    def corrected(match: re.Match[str]) -> str:
        written = match[0]
        if written == r"\b":
            return _correct_classes(_WORD_BOUNDARY)
        if _VARYING_CLASSES.isdisjoint(re.findall(r"\\.", written)):
            return written
        members = "".join(characters for correction, characters in ranges.items() if re.match(written, correction))
        others = f"(?![{''.join(ranges.values())}]){written}"
        return f"(?:{others}|[{members}])" if members else f"(?:{others})"

    return re.sub(_CLASS_OR_ESCAPE, corrected, pattern)


def _map_case(mapping: Callable[[str], str], text: str) -> str:
    return re.sub(_CASE_MAPPED, lambda run: mapping(run[0]), text)


def _small_sigma(capital: re.Match[str]) -> str:
    """Return the lower case of a sigma, the one letter for which that depends on whether it ends a word."""
    text, index = capital.string, capital.start()
    follows_letter = _meets_cased(text, range(index - 1, -1, -1))
    return _FINAL_SIGMA if follows_letter and not _meets_cased(text, range(index + 1, len(text))) else _SIGMA


def _meets_cased(text: str, indices: Iterable[int]) -> bool:
    """Return whether the first character at these indices that is not case-ignorable is a cased one."""
    for index in indices:
        character = text[index]
        if category(character) not in ("Mn", "Me", "Cf", "Lm", "Sk") and character not in _OTHER_IGNORABLE:
            return category(character) in ("Lu", "Ll", "Lt") or bool(re.match(_OTHER_CASED, character))
    return False
