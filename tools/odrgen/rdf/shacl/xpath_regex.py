"""Regular expressions in XPath's dialect, which `sh:pattern` uses, compiled for Python.

`$` and `.` are read as XPath reads them. What only Python has, such as lookaround, keeps its meaning. So do its classes
of word and space characters, because records' patterns rely on them: XPath's word characters lack the underscore.
"""

import re
import sys
from collections.abc import Callable, Iterable

from odrgen.base.memory import warnings_ignored

_Ranges = list[tuple[int, int]]

_NAME_STARTS = [
    *((0x3A, 0x3A), (0x41, 0x5A), (0x5F, 0x5F), (0x61, 0x7A), (0xC0, 0xD6), (0xD8, 0xF6), (0xF8, 0x2FF)),
    *((0x370, 0x37D), (0x37F, 0x1FFF), (0x200C, 0x200D), (0x2070, 0x218F), (0x2C00, 0x2FEF), (0x3001, 0xD7FF)),
    *((0xF900, 0xFDCF), (0xFDF0, 0xFFFD), (0x10000, 0xEFFFF)),
]
_NAME_CHARACTERS = sorted([*_NAME_STARTS, (0x2D, 0x2E), (0x30, 0x39), (0xB7, 0xB7), (0x300, 0x36F), (0x203F, 0x2040)])


def _class_body(ranges: Iterable[tuple[int, int]]) -> str:
    return "".join(rf"\U{first:08x}-\U{last:08x}" for first, last in ranges if first <= last)


def _complement(ranges: _Ranges) -> Iterable[tuple[int, int]]:
    firsts, lasts = [0, *(last + 1 for _, last in ranges)], [*(first - 1 for first, _ in ranges), sys.maxunicode]
    return zip(firsts, lasts, strict=True)


NAME_STARTS = _class_body(_NAME_STARTS)
"""The characters that may start an XML name, as the inside of a character class."""
NAME_CHARACTERS = _class_body(_NAME_CHARACTERS)

_CLASS_ESCAPES = {
    r"\i": NAME_STARTS,
    r"\I": _class_body(_complement(_NAME_STARTS)),
    r"\c": NAME_CHARACTERS,
    r"\C": _class_body(_complement(_NAME_CHARACTERS)),
}
_ESCAPE = r"\\[pPN]\{[^}]*\}|\\."
_TOKEN = re.compile(rf"{_ESCAPE}|\(\?#[^)]*\)|\(\?(?P<on>[aimsux]*)(?:-(?P<off>[imsx]+))?[:)]|.", re.DOTALL)
_CLASS_TOKEN = re.compile(f"{_ESCAPE}|.", re.DOTALL)
_PROPERTY = re.compile(r"(?<!\\)(?:\\\\)*\\[pP]\{")
_FLAGS = {"s": re.DOTALL, "m": re.MULTILINE, "i": re.IGNORECASE, "x": re.NOFLAG, "q": re.NOFLAG}


def searcher(pattern: str, flags: str = "") -> Callable[[str], object]:
    """Return a function that tells whether a text contains a match. Raises ValueError for a bad pattern or flag."""
    if unknown := set(flags) - _FLAGS.keys():
        raise ValueError(f"{min(unknown)!r} is not one of the flags {', '.join(_FLAGS)}")
    python_flags = sum(_FLAGS[flag] for flag in set(flags))
    try:
        translated = re.escape(pattern) if "q" in flags else _translated(pattern, flags)
        if _PROPERTY.search(translated):
            # Only this package knows Unicode's categories and blocks. It is slow to load.
            import regex

            return regex.compile(translated, python_flags).search
        with warnings_ignored():
            return re.compile(translated, python_flags).search
    except Exception as error:
        # A position would be one in the translation.
        raise ValueError(getattr(error, "msg", str(error))) from None


def _translated(pattern: str, flags: str) -> str:
    pieces, position = [], 0
    flags_by_group = [set(flags)]
    while token := _TOKEN.match(pattern, position):
        text, position = token[0], token.end()
        if text == "[":
            text, position = _character_class(pattern, position)
        elif token["on"] is not None:
            changed = (flags_by_group[-1] | set(token["on"])) - set(token["off"] or "")
            flags_by_group[len(flags_by_group) - (text[-1] == ")") :] = [changed]
        elif text == "(":
            flags_by_group.append(flags_by_group[-1])
        elif text == ")":
            flags_by_group = flags_by_group[:-1] or flags_by_group
        elif "x" in flags and text in " \t\n\r":
            continue
        else:
            text = _atom(text, flags_by_group[-1])
        pieces.append(text)
    return "".join(pieces)


def _atom(text: str, flags: set[str]) -> str:
    if text == "$" and "m" not in flags:
        return r"\Z"
    if text == "." and "s" not in flags:
        return r"[^\n\r]"
    if text in _CLASS_ESCAPES or text[:3] in (r"\p{", r"\P{"):
        # Under the flag `i`, `\p{Lu}` still matches only capitals.
        return f"(?-i:[{_class_member(text)}])"
    return text


def _class_member(text: str) -> str:
    if text[:5] in (r"\p{Is", r"\P{Is"):
        return f"{text[:3]}Block={text[5:]}"
    return r"\[" if text == "[" else _CLASS_ESCAPES.get(text, text)


def _character_class(pattern: str, position: int) -> tuple[str, int]:
    """Translate the class whose `[` ends at `position`, and return it with the position after its `]`."""
    body = ""
    while token := _CLASS_TOKEN.match(pattern, position):
        position, is_first = token.end(), body in ("", "^")
        if token[0] == "]" and not is_first:
            return f"[{body}]", position
        if pattern.startswith("-[", token.start()) and not is_first:
            subtracted, end = _character_class(pattern, position + 1)
            if pattern.startswith("]", end):
                return f"(?:(?!{subtracted})[{body}])", end + 1
        body += _class_member(token[0])
    return f"[{body}", position
