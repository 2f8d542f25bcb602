"""Parses TOML, with floats as Decimal, and finds the line of each entry."""

import re
from pathlib import Path

import tomli

from odrgen.base.codes.text_codes import SyntaxCode
from odrgen.base.diagnostics import Diagnostic, OdrgenError
from odrgen.text import value_limits
from odrgen.text.located import Data, EntryPosition, Lines

_TOKEN = re.compile(
    r"""
    \#[^\n]*
    | \"\"\"(?:[^"\\]++|\\.|"(?!""))*+"{3,5} | '''.*?'{3,5}
    | "(?:[^"\\\n]++|\\.)*+" | '[^'\n]*'
    | [\[\]{}=,.\n] | [^\s\[\]{}=,."'\#]+
    """,
    re.VERBOSE | re.DOTALL,
)
_NUMBER = re.compile(r"[-+]?(?:inf|nan|[0-9_]+(?:\.[0-9_]+)?(?:[eE][-+]?[0-9_]+)?)(?=[\s,\]}#]|$)")
_REPEATS = ("Cannot overwrite", "Cannot declare", "Duplicate inline table key", "Cannot redefine", "Cannot mutate")


def parse_toml(text: str, path: Path, first_line: int = 1) -> Data:
    """Parse TOML text that starts on `first_line` of its file. It raises `OdrgenError` for any fault."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    lines = Lines(text, path, first_line)
    try:
        value = tomli.loads(text, parse_float=value_limits.exact_number)
    except tomli.TOMLDecodeError as error:
        raise OdrgenError(_syntax_fault(error, lines)) from None
    except (ValueError, RecursionError):
        raise OdrgenError(_limit_fault(text, lines)) from None
    if value_limits.is_too_deep(value):
        raise OdrgenError(_limit_fault(text, lines))
    return Data(path, value, lines.locator(lambda: _Scanner(text).document()))


def _syntax_fault(error: tomli.TOMLDecodeError, lines: Lines) -> Diagnostic:
    location = lines.at(min(error.pos, len(error.doc.rstrip())))
    problem = error.msg[0].lower() + error.msg[1:]
    if error.msg.startswith(_REPEATS):
        message = f"a key or table is given twice: {problem}"
        return Diagnostic(SyntaxCode.DUPLICATE_KEY, message, location, "Remove or rename one of the two.")
    remedy = 'Write each entry as key = "value", with text in straight quotes and every bracket closed.'
    if "\\" in error.msg or "hex value" in error.msg:
        remedy = "Put text that holds backslashes in 'single quotes'; in paths, write / instead."
    elif error.doc.startswith("\xa0", error.pos):
        problem, remedy = "a no-break space stands outside quotes", "Type an ordinary space in its place."
    return Diagnostic(SyntaxCode.TOML, f"invalid TOML: {problem}", location, remedy)


def _limit_fault(text: str, lines: Lines) -> Diagnostic:
    """Return a diagnostic for the first number or nesting that is past a limit. The parser gives no position."""
    depth = dots = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        dots = 0 if token[0] in ",\n" else dots + (token[0] == ".")
        if depth + dots >= value_limits.NESTING_LIMIT:
            return value_limits.too_deep(lines.at(token.start()))
        if (number := _NUMBER.match(text, token.start())) and not text[number.end() :].lstrip().startswith("="):
            try:
                value_limits.exact_number(number[0])
            except value_limits.UnusableNumberError as error:
                return error.at(lines.at(token.start()))
    return value_limits.too_deep(lines.at(0))


class _Scanner:
    """Finds where each entry starts in text that is known to be valid TOML."""

    def __init__(self, text: str) -> None:
        tokens = [(token[0], token.start()) for token in _TOKEN.finditer(text) if token[0][0] != "#"]
        self._ahead = [("", len(text)), *reversed(tokens)]

    def document(self) -> EntryPosition:
        table = root = EntryPosition(0)
        while word := self._skip("\n"):
            if word == "[":
                table = self._header(root)
            else:
                self._value(self._key(table))
        return root

    def _skip(self, *words: str) -> str:
        """Drop these tokens from the front, and return the next one."""
        while self._ahead[-1][0] in words:
            self._ahead.pop()
        return self._ahead[-1][0]

    def _header(self, root: EntryPosition) -> EntryPosition:
        """Read a `[table]` or `[[array]]` header, and return the position of the table that it opens."""
        offset = self._ahead.pop()[1]
        in_array = self._ahead[-1][0] == "["
        self._skip("[")
        table = self._key(root)
        self._skip("]")
        if in_array:
            return table.inside.setdefault(len(table.inside), EntryPosition(offset))
        table.offset = offset
        return table

    def _key(self, position: EntryPosition) -> EntryPosition:
        """Read a dotted key and the sign after it. A step through an array of tables means its last one."""
        offset = self._ahead[-1][1]
        while True:
            word = self._ahead.pop()[0]
            name = tomli.loads(f"key = {word}")["key"] if word[0] in "\"'" else word
            position = position.inside.setdefault(name, EntryPosition(offset))
            if self._ahead.pop()[0] != ".":
                return position
            position = position.inside.get(len(position.inside) - 1, position)

    def _value(self, position: EntryPosition) -> None:
        opening = self._ahead.pop()[0]
        if opening not in ("[", "{"):
            while self._ahead[-1][0] not in ("", "\n", ",", "]", "}"):
                self._ahead.pop()
            return
        while self._skip("\n", ",") not in ("]", "}"):
            if opening == "{":
                self._value(self._key(position))
            else:
                self._value(position.inside.setdefault(len(position.inside), EntryPosition(self._ahead[-1][1])))
        self._ahead.pop()
