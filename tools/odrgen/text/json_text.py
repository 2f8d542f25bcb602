"""Parses JSON exactly: integers as int, other numbers as Decimal, and no value lost to a repeated key."""

import itertools
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from odrgen.base.codes.text_codes import SyntaxCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError
from odrgen.text import value_limits
from odrgen.text.located import Data, Keys, Lines

_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*:)?|[\[\]{}]|[^\s,:"\[\]{}]+')
_NUMBER = re.compile(r"-?(?:[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|Infinity)|NaN")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SIGNIFICANT = re.compile(r"[^\s,:]")

_Entry: TypeAlias = tuple[int, int]
"""The offsets of an entry and of its value."""


def parse_json(text: str, path: Path, first_line: int = 1) -> Data:
    """Parse JSON text. It raises `OdrgenError` for bad syntax, a repeated key or a value past a limit."""
    lines = Lines(text, path, first_line)
    try:
        value = json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=value_limits.whole_number,
            parse_float=value_limits.exact_number,
            parse_constant=value_limits.exact_number,
        )
    except json.JSONDecodeError as error:
        raise OdrgenError(_syntax_fault(error, lines)) from None
    except (ValueError, RecursionError):
        raise OdrgenError(*(list(_faults(text, lines)) or [value_limits.too_deep(lines.at(0))])) from None
    # The decoder's hooks are told no position, so a suspect text is scanned again to find it.
    if (value_limits.is_too_deep(value) or _SURROGATE_ESCAPE.search(text)) and (faults := list(_faults(text, lines))):
        raise OdrgenError(*faults)
    return Data(path, value, _Locator(text, lines))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise ValueError("a key is repeated")
    return members


def _syntax_fault(error: json.JSONDecodeError, lines: Lines) -> Diagnostic:
    """Return a diagnostic for a decoder's error that names the likely mistake."""
    text, offset = error.doc, error.pos
    before, after = text[:offset].rstrip(), text[offset:]
    if not text.strip():
        message, remedy = "the file is empty", "Write a JSON value, such as {}."
    elif after.startswith(("//", "/*", "#")):
        message, remedy = "JSON does not allow comments", "Remove the comment."
    elif after.startswith("```"):
        message, remedy = "the JSON is inside a Markdown fence", "Remove the lines of backticks."
    elif "trailing comma" in error.msg or (before.endswith(",") and after.startswith(("]", "}"))):
        offset = offset if after.startswith(",") else len(before) - 1
        message, remedy = "JSON does not allow a trailing comma", "Remove the comma."
    elif after.startswith(("'", "\u201c", "\u201d", "\u2018")):
        message, remedy = f"JSON strings cannot be quoted with {after[0]}", 'Use straight double quotes (").'
    elif not after.strip():
        message, remedy = "the JSON ends before it is complete", "Close every bracket; the file may be cut short."
    elif error.msg == "Extra data":
        message, remedy = "there is more text after the JSON value", "Keep one value a file, or put them in a list."
    else:
        message = f"invalid JSON: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at').removesuffix(' starting')}"
        remedy = "Check the commas, quotes and brackets here and just before."
    return Diagnostic(SyntaxCode.JSON, message, lines.at(offset), remedy)


def _string(token: str) -> str:
    try:
        return str(json.loads(token)) if "\\" in token else token[1:-1]
    except json.JSONDecodeError:
        return token


def _faults(text: str, lines: Lines) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each thing that Python's decoder accepts and odrgen does not."""
    open_keys: list[dict[str, int]] = [{}]
    for token in _TOKEN.finditer(text):
        word, offset = token[0], token.start()
        if word in "[{":
            if len(open_keys) > value_limits.NESTING_LIMIT:
                yield value_limits.too_deep(lines.at(offset))
                return
            open_keys.append({})
        elif word in "]}":
            open_keys = open_keys[:-1] or [{}]
        elif token[1]:
            string = _string(token[1])
            if half := value_limits.SURROGATE.search(string):
                yield value_limits.lone_surrogate(half[0], lines.at(offset))
            if token[2] and (first := open_keys[-1].setdefault(string, offset)) != offset:
                yield value_limits.duplicate_key(string, lines.at(offset), lines.at(first).line)
        elif number := _NUMBER.match(word):
            try:
                value_limits.exact_number(number[0])
            except value_limits.UnusableNumberError as error:
                yield error.at(lines.at(offset))


class _Locator:
    """Finds the location of the entry at some keys.

    It reads each container only as far as that entry, and skips earlier values with the fast decoder.
    """

    def __init__(self, text: str, lines: Lines) -> None:
        self._text, self._lines = text, lines
        self._decoder = json.JSONDecoder(parse_int=len, parse_float=len)
        self._containers: dict[int, tuple[dict[str | int, _Entry], Iterator[tuple[str | int, _Entry]]]] = {}

    def __call__(self, keys: Keys) -> Location:
        start = value = self._next(0)
        for key in keys:
            if (entry := self._find(value, key)) is None:
                break
            start, value = entry
        return self._lines.at(start)

    def _find(self, container: int, key: str | int) -> _Entry | None:
        seen, unread = self._containers.setdefault(container, ({}, self._entries(container)))
        while key not in seen and (entry := next(unread, None)):
            seen[entry[0]] = entry[1]
        return seen.get(key)

    def _entries(self, container: int) -> Iterator[tuple[str | int, _Entry]]:
        """Yield the key or index, and the offsets, of each entry of the container that starts at an offset."""
        text, end = self._text, container + 1
        if text[container] not in "[{":
            return
        for index in itertools.count():
            start = value = self._next(end)
            if text[start] in "]}":
                return
            key = index
            if text[container] == "{":
                key, end = self._decoder.raw_decode(text, start)
                value = self._next(end)
            yield key, (start, value)
            end = self._decoder.raw_decode(text, value)[1]

    def _next(self, offset: int) -> int:
        """Return the offset of the next key, value or closing bracket."""
        match = _SIGNIFICANT.search(self._text, offset)
        return match.start() if match else offset
