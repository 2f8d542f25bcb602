"""Parses an ECMA-262 pattern into elements, each spelt so that XPath, Python, Java and JavaScript read it alike."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from odrgen.ontology.inputs.schema import characters
from odrgen.ontology.inputs.schema.characters import Ranges, complement, is_plain, spelt, united, written

MAX_GROUP_DEPTH = 50
LINE_BREAKS = frozenset("\n\r\u2028\u2029")
DOT = complement(united((ord(character), ord(character)) for character in LINE_BREAKS))

_WORD = written(characters.WORD)[0]
BOUNDARIES = {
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
_PORTABLE_CLASS = re.compile(r"\[\^?+-?(?:{0}(?:-{0})?)*-?\]".format(r"(?:[^\\\[\]-]|\\[nrt\\|.?*+(){}$^\[\]-])"))
_SET_OPERATOR = re.compile(r"&&|\|\||~~|--")
"""These are operators in a class to Java, or to a later Python."""
_RANGE_DASH = re.compile(r"-(?=[^\]])")


class PatternError(ValueError):
    """A pattern that is not ECMA-262, or has no equal in Python. The message follows the pattern in a sentence."""


class PatternElement(NamedTuple):
    """A set of characters, a group, an assertion or a backreference, with its quantifier."""

    text: str
    """For a group, only its opening."""
    quantifier: str = ""
    ranges: Ranges | None = None
    alternatives: "Alternatives" = ()
    is_reference: bool = False
    obstacle: str = ""
    """Why not every engine reads it, as words that follow the pattern in a sentence."""

    @property
    def counts(self) -> tuple[int, int | None]:
        """The fewest and the most times that it repeats."""
        if not self.quantifier.startswith("{"):
            return {"": (1, 1), "?": (0, 1), "*": (0, None), "+": (1, None)}[self.quantifier[:1]]
        limits = self.quantifier.strip("{}?").split(",")
        return int(limits[0]), int(limits[-1]) if limits[-1] else None


Alternatives: TypeAlias = tuple[tuple[PatternElement, ...], ...]


def parse_pattern(source: str) -> Alternatives:
    """Return the outermost alternatives of a pattern, or raise `PatternError`."""
    return _PatternParser(source).run()


def one_of(ranges: Ranges) -> PatternElement:
    """Return the element that matches one character of a set."""
    text, is_portable = written(ranges)
    obstacle = "has a range of characters above U+FFFF, which JavaScript engines cannot read"
    return PatternElement(text, ranges=ranges, obstacle="" if is_portable else obstacle)


class _Piece(NamedTuple):
    """One character, a range of them, or a set that an escape names."""

    ranges: Ranges
    is_set: bool = False


@dataclass(slots=True)
class _Group:
    opening: str
    first_capture: int
    """Captures from this number on are the group itself, or inside it."""
    alternatives: list[list[PatternElement]] = field(default_factory=lambda: [[]])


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


class _PatternParser:
    def __init__(self, source: str) -> None:
        self._source = source
        self._at = 0
        self._groups = [_Group("", 1)]
        self._captures = _Captures()

    def run(self) -> Alternatives:
        while self._at < len(self._source):
            self._term(self._next())
        if len(self._groups) > 1:
            raise PatternError("has a '(' that is never closed")
        if self._captures.guarded & self._captures.repeated:
            raise PatternError("refers back to an optional group inside a repeat")
        return tuple(map(tuple, self._groups[0].alternatives))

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
            self._add(PatternElement(character))
        elif character == "|":
            self._alternative()
        elif character == "(":
            self._open()
        elif character == ")":
            self._close()
        elif character == "[":
            self._atom(self._class())
        elif character == ".":
            self._atom(PatternElement(".", ranges=DOT))
        elif character == "\\":
            self._escaped_term()
        else:
            self._atom(_alone(_single(ord(character))))

    def _add(self, element: PatternElement) -> None:
        self._groups[-1].alternatives[-1].append(element)

    def _atom(self, element: PatternElement) -> PatternElement:
        """Add an element with the quantifier that follows it, and return it."""
        if match := self._take(_QUANTIFIER):
            element = element._replace(quantifier=match[0])
        self._add(element)
        return element

    def _alternative(self) -> None:
        group = self._groups[-1]
        group.alternatives.append([])
        self._captures.optional.update(self._captures.since(group.first_capture + (group.opening == "(")))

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

    def _close(self) -> None:
        if len(self._groups) == 1:
            raise PatternError("has a ')' that was never opened")
        group, captures = self._groups.pop(), self._captures
        inside = captures.since(group.first_capture)
        captures.closed.update(inside)
        obstacle = "" if group.opening in ("(", "(?:") else "has a lookahead or lookbehind, which XPath lacks"
        element = PatternElement(group.opening, alternatives=tuple(map(tuple, group.alternatives)), obstacle=obstacle)
        if group.opening.startswith("(?<"):
            self._add(element)
        else:
            element = self._atom(element)
        if len(group.alternatives) > 1:
            captures.optional.update(inside[group.opening == "(" :])
        if group.opening.endswith("!") or element.counts[0] == 0:
            captures.optional.update(inside)
        if element.quantifier[:1] not in ("", "?"):
            captures.repeated.update(inside)

    def _escaped_term(self) -> None:
        if match := self._take(_BACKREFERENCE):
            if any(group.opening.startswith("(?<") for group in self._groups):
                raise PatternError("refers back to a group from inside a lookbehind")
            text = self._captures.reference(int(match[1] or self._captures.names.get(match[2], 0)))
            obstacle = "refers back to an optional group, which engines read differently" * text.startswith("(")
            if match[2] or self._source.startswith(("\\0", "\\x", "\\u"), self._at):
                text = f"(?:{text})"  # What follows may be spelt as a digit.
            self._atom(PatternElement(text, is_reference=True, obstacle=obstacle))
        elif self._source[self._at : self._at + 1] in BOUNDARIES:
            self._add(PatternElement(BOUNDARIES[self._next()], obstacle="has a word boundary, which XPath lacks"))
        else:
            self._atom(_alone(self._escape()))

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
        return _single(_CONTROLS.get(letter, ord(letter)))

    def _numbered_escape(self) -> _Piece | None:
        if match := self._take(_SURROGATE_PAIR):
            return _single(0x10000 + ((int(match[1], 16) & 0x3FF) << 10) + (int(match[2], 16) & 0x3FF))
        if match := self._take(_HEX):
            return _single(int(match[1] or match[2] or match[3], 16))
        if match := self._take(_CONTROL_LETTER):
            return _single(ord(match[1]) % 32)
        match = self._take(_OCTAL)
        return _single(int(match[0], 8)) if match else None

    def _class(self) -> PatternElement:
        start = self._at - 1
        negated = self._skip("^")
        pieces: list[_Piece] = []
        while not self._skip("]"):
            pieces += self._class_range()
        members = [member for piece in pieces for member in piece.ranges]
        ranges = complement(united(members)) if negated else united(members)
        text = self._source[start : self._at]
        is_portable = _PORTABLE_CLASS.fullmatch(text) and not _SET_OPERATOR.search(text)
        if members and is_portable and all(is_plain(*member) for member in members):
            return PatternElement(text, ranges=ranges)
        return one_of(ranges)

    def _class_range(self) -> list[_Piece]:
        low = self._class_member()
        if not self._take(_RANGE_DASH):
            return [low]
        high = self._class_member()
        if low.is_set or high.is_set:
            return [low, _single(ord("-")), high]
        first, last = low.ranges[0][0], high.ranges[0][0]
        if first > last:
            raise PatternError("has a range that runs backwards")
        return [_Piece(((first, last),))]

    def _class_member(self) -> _Piece:
        character = self._next()
        return self._escape() if character == "\\" else _single(ord(character))


def _single(code: int) -> _Piece:
    return _Piece(((code, code),))


def _set(ranges: Ranges, negated: bool) -> _Piece:
    return _Piece(complement(ranges) if negated else ranges, is_set=True)


def _alone(piece: _Piece) -> PatternElement:
    """Return a piece as an element outside a class."""
    if piece.is_set or not is_plain(*piece.ranges[0]):
        return one_of(piece.ranges)
    return PatternElement(spelt(piece.ranges[0][0]), ranges=piece.ranges)
