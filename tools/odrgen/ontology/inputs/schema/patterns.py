"""Translates ECMA-262 patterns, rewriting only what Python's `re.search` would read differently."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from odrgen.ontology.inputs.schema import characters
from odrgen.ontology.inputs.schema.characters import Ranges, class_body, complement, holds_newline, spelt
from odrgen.ontology.model.constraints import Pattern

MAX_GROUP_DEPTH = 50

_END = r"$(?!\n)"
_ANYTHING = r"[\s\S]"
_NOTHING = r"[^\s\S]"
_WORD = f"[{class_body(characters.WORD)}]"
_BOUNDARIES = {
    "b": f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    "B": f"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
}
_SETS = {"d": characters.DIGITS, "w": characters.WORD, "s": characters.SPACE}
_CONTROLS = {"t": 0x09, "n": 0x0A, "v": 0x0B, "f": 0x0C, "r": 0x0D, "b": 0x08}
_OF_OTHER_DIALECTS = frozenset("AZzGQEhHRKXNUaeckpPux123456789")
"""Escapes that stand for themselves in lenient ECMA-262, which is surely not what their author meant."""

_QUANTIFIER = re.compile(r"(?:[*+?]|\{([0-9]{1,20})(?:,[0-9]{0,20})?\})\??")
_OPENING = re.compile(r"\?(?:[:=!]|<[=!]|<([^\x00-#%-@\[\]^`{-\x7f][^\x00-#%-/:-@\[\]^`{-\x7f]*)>)")
_BACKREFERENCE = re.compile(r"([1-9][0-9]{0,8})|k<([^>]+)>")
_PROPERTY = re.compile(r"([pP])\{([^}]*)\}")
_SURROGATE_PAIR = re.compile(r"u([Dd][89ABab][0-9A-Fa-f]{2})\\u([Dd][C-Fc-f][0-9A-Fa-f]{2})")
_HEX = re.compile(r"x([0-9A-Fa-f]{2})|u([0-9A-Fa-f]{4})|u\{0*((?:10|[0-9A-Fa-f])?[0-9A-Fa-f]{1,4})\}")
_CONTROL_LETTER = re.compile("c([A-Za-z])")
_OCTAL = re.compile("0[0-7]{0,2}")
_RANGE_DASH = re.compile(r"-(?=[^\]])")


class PatternError(ValueError):
    """A pattern that is not ECMA-262, or has no equal in Python. The message follows the pattern in a sentence."""


@lru_cache(maxsize=4096)
def translate(pattern: str) -> Pattern:
    """Return the Python equivalent of an ECMA-262 pattern, or raise `PatternError`."""
    translated = _Translator(pattern).run()
    try:
        re.compile(translated.regex)
    except (re.error, OverflowError) as error:
        # Python's own wording varies with its version.
        problem = "a lookbehind of varying length" if "look-behind" in str(error) else "a count that is out of range"
        raise PatternError(f"has {problem}") from None
    return translated


class _Piece(NamedTuple):
    """One character or a set of them, as it is written inside a class."""

    text: str
    ranges: Ranges
    is_set: bool = False


@dataclass(slots=True)
class _Group:
    opening: str
    first_capture: int
    """Captures from this number on are the group itself, or inside it."""
    has_alternatives: bool = False


@dataclass(slots=True)
class _Captures:
    """The state of the capture groups.

    It is tracked because ECMA-262, unlike Python, lets a reference to an unset group match, and unsets groups at each
    repeat.
    """

    count: int = 0
    names: dict[str, int] = field(default_factory=dict)
    closed: set[int] = field(default_factory=set)
    optional: set[int] = field(default_factory=set)
    repeated: set[int] = field(default_factory=set)
    guarded: set[int] = field(default_factory=set)

    def since(self, first: int) -> range:
        return range(first, self.count + 1)

    def reference(self, number: int) -> str:
        if number not in self.closed or number > 99:
            raise PatternError("refers back to a group that has not ended")
        if number not in self.optional:
            return f"\\{number}"
        self.guarded.add(number)
        return f"(?({number})\\{number})"


class _Translator:
    def __init__(self, source: str) -> None:
        self._source = source
        self._at = 0
        self._out: list[str] = []
        self._groups = [_Group("", 1)]
        self._captures = _Captures()
        self._takes_newline = False
        self._ends_plainly = True
        """Whether every `$` ends an outermost alternative, and each of those has one and is grounded."""
        self._grounded = False
        """Whether this alternative cannot match the empty text after a final newline."""

    def run(self) -> Pattern:
        while self._at < len(self._source):
            self._term(self._next())
        if len(self._groups) > 1:
            raise PatternError("has a '(' that is never closed")
        if self._captures.guarded & self._captures.repeated:
            raise PatternError("refers back to an optional group inside a repeat")
        self._end_alternative()
        if self._ends_plainly and not self._takes_newline:
            return Pattern(self._source, "".join(self._out), refuses_final_newline=True)
        return Pattern(self._source, "".join(_END if part == "$" else part for part in self._out))

    def _next(self) -> str:
        if self._at == len(self._source):
            raise PatternError("ends in the middle of an escape or a class")
        self._at += 1
        return self._source[self._at - 1]

    def _take(self, syntax: re.Pattern[str]) -> re.Match[str] | None:
        match = syntax.match(self._source, self._at)
        if match:
            self._at = match.end()
        return match

    def _skip(self, text: str) -> bool:
        is_next = self._source.startswith(text, self._at)
        self._at += is_next * len(text)
        return is_next

    def _term(self, character: str) -> None:
        if _QUANTIFIER.match(self._source, self._at - 1):
            raise PatternError(f"has nothing to repeat at character {self._at}")
        if character in "^$":
            self._anchor(character)
        elif character == "|":
            self._alternative()
        elif character == "(":
            self._open()
        elif character == ")":
            self._close()
        elif character == "[":
            self._atom(*self._class())
        elif character == ".":
            self._atom(r"[^\n\r\u2028\u2029]", False)
        elif character == "\\":
            self._escaped_term()
        else:
            self._atom(r"\{" if character == "{" else _literal(character).text, character == "\n")

    def _anchor(self, character: str) -> None:
        outermost = len(self._groups) == 1
        if character == "^":
            self._grounded |= outermost
        elif not outermost or self._source[self._at : self._at + 1] not in ("", "|"):
            self._ends_plainly = False
        self._out.append(character)

    def _alternative(self) -> None:
        group = self._groups[-1]
        group.has_alternatives = True
        self._captures.optional.update(self._captures.since(group.first_capture + (group.opening == "(")))
        if len(self._groups) == 1:
            self._end_alternative()
        self._out.append("|")

    def _end_alternative(self) -> None:
        self._ends_plainly &= self._grounded and self._out[-1:] == ["$"]
        self._grounded = False

    def _open(self) -> None:
        if len(self._groups) > MAX_GROUP_DEPTH:
            raise PatternError(f"nests groups more than {MAX_GROUP_DEPTH} deep")
        match = self._take(_OPENING)
        if not match and self._skip("?"):
            raise PatternError("has inline flags or another '(?' form that JSON Schema's patterns lack")
        opening = f"({match[0]}" if match and not match[1] else "("
        captures = self._captures
        self._groups.append(_Group(opening, captures.count + 1))
        captures.count += opening == "("
        if match and match[1] and captures.names.setdefault(match[1], captures.count) != captures.count:
            raise PatternError(f"has two groups named {match[1]!r}")
        self._out.append(opening)

    def _close(self) -> None:
        if len(self._groups) == 1:
            raise PatternError("has a ')' that was never opened")
        group, captures = self._groups.pop(), self._captures
        inside = captures.since(group.first_capture)
        captures.closed.update(inside)
        self._out.append(")")
        quantifier = self._quantifier() if group.opening in ("(", "(?:", "(?=", "(?!") else None
        if group.has_alternatives:
            captures.optional.update(inside[group.opening == "(" :])
        if group.opening.endswith("!") or _allows_none(quantifier):
            captures.optional.update(inside)
        if quantifier and quantifier[0][0] != "?":
            captures.repeated.update(inside)

    def _quantifier(self) -> re.Match[str] | None:
        match = self._take(_QUANTIFIER)
        if match:
            self._out.append(match[0])
        return match

    def _atom(self, text: str, takes_newline: bool) -> None:
        self._out.append(text)
        self._takes_newline |= takes_newline
        self._grounded |= not _allows_none(self._quantifier()) and len(self._groups) == 1

    def _escaped_term(self) -> None:
        if match := self._take(_BACKREFERENCE):
            if any(group.opening.startswith("(?<") for group in self._groups):
                raise PatternError("refers back to a group from inside a lookbehind")
            text = self._captures.reference(int(match[1] or self._captures.names.get(match[2], 0)))
            self._out.append(text if match[1] else f"(?:{text})")
            self._quantifier()
        elif self._source[self._at : self._at + 1] in _BOUNDARIES:
            self._out.append(_BOUNDARIES[self._next()])
        else:
            piece = self._escape()
            self._atom(_alone(piece), holds_newline(piece.ranges))

    def _escape(self) -> _Piece:
        if match := self._take(_PROPERTY):
            ranges = characters.with_property(match[2])
            if ranges is None:
                raise PatternError(f"uses the Unicode property {match[2]!r}, and only general categories are known")
            return _set(ranges, negated=match[1] == "P")
        if numbered := self._numbered_escape():
            return numbered
        letter = self._next()
        if letter in "dDwWsS":
            return _set(_SETS[letter.lower()], negated=letter.isupper())
        if letter in _OF_OTHER_DIALECTS:
            raise PatternError(f"has the escape \\{letter}, which means nothing there in ECMA-262")
        if letter in _CONTROLS:
            return _single(_CONTROLS[letter], r"\f" if letter == "f" else "")
        return _single(ord(letter), f"\\{letter}" if " " <= letter <= "~" and not letter.isalnum() else "")

    def _numbered_escape(self) -> _Piece | None:
        if match := self._take(_SURROGATE_PAIR):
            return _single(0x10000 + ((int(match[1], 16) & 0x3FF) << 10) + (int(match[2], 16) & 0x3FF))
        if match := self._take(_HEX):
            code = int(match[1] or match[2] or match[3], 16)
            return _single(code, f"\\u{code:04X}" if match[3] and code < 0x80 else "" if match[3] else f"\\{match[0]}")
        if match := self._take(_CONTROL_LETTER):
            return _single(ord(match[1]) % 32)
        match = self._take(_OCTAL)
        return _single(int(match[0], 8), f"\\x{int(match[0], 8):02X}") if match else None

    def _class(self) -> tuple[str, bool]:
        negated = self._skip("^")
        start = self._at
        pieces: list[_Piece] = []
        while not self._skip("]"):
            pieces += self._class_range(start)
        if not pieces or self._source[start : self._at] in (r"\s\S]", r"\S\s]", r"\d\D]", r"\w\W]"):
            everything = bool(pieces) != negated
            return _ANYTHING if everything else _NOTHING, everything
        body = "".join(piece.text for piece in pieces)
        if not body:
            return _ANYTHING if negated else _NOTHING, negated
        # Doubled, these are set operators to Java, and to a later Python.
        body = re.sub(r"(?s)\\.|(?<=([&|~]))\1", lambda match: f"\\{match[1]}" if match[1] else match[0], body)
        return f"[{'^' * negated}{body}]", any(holds_newline(piece.ranges) for piece in pieces) != negated

    def _class_range(self, start: int) -> list[_Piece]:
        low = self._class_member(start)
        if not self._take(_RANGE_DASH):
            return [low]
        high = self._class_member(start)
        if low.is_set or high.is_set:
            return [low, _single(ord("-")), high]
        first, last = low.ranges[0][0], high.ranges[0][0]
        if first > last:
            raise PatternError("has a range that runs backwards")
        return [_Piece(f"{low.text}-{high.text}", ((first, last),))]

    def _class_member(self, start: int) -> _Piece:
        character = self._next()
        if character == "\\":
            return self._escape()
        before, after = self._source[self._at - 2], self._source[self._at : self._at + 1]
        plain_dash = (self._at == start + 1 and after != "-") or (after == "]" and before != "-")
        special = character in "[^" or (character == "-" and not plain_dash)
        return _single(ord(character)) if special else _literal(character)


def _allows_none(quantifier: re.Match[str] | None) -> bool:
    return quantifier is not None and (quantifier[0][0] in "*?" or int(quantifier[1] or 1) == 0)


def _single(code: int, text: str = "") -> _Piece:
    return _Piece(text or spelt(code), ((code, code),))


def _literal(character: str) -> _Piece:
    return _single(ord(character), "" if "\ud800" <= character <= "\udfff" else character)


def _set(ranges: Ranges, negated: bool) -> _Piece:
    ranges = complement(ranges) if negated else ranges
    return _Piece(class_body(ranges), ranges, is_set=True)


def _alone(piece: _Piece) -> str:
    """Return a piece as it is written outside a class."""
    if not piece.is_set:
        return piece.text
    excluded = complement(piece.ranges)
    if not excluded or not piece.ranges:
        return _NOTHING if excluded else _ANYTHING
    return f"[^{class_body(excluded)}]" if piece.ranges[-1][1] == characters.LAST else f"[{piece.text}]"
