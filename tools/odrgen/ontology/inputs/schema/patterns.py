"""Translates an ECMA-262 pattern into XPath patterns that mean the same in Python, Java and JavaScript too.

Two things take more than respelling. XPath has no lookahead, so one at the start becomes a pattern of its own. And in
Python and Java `$` also matches before a final line break, so a second pattern refuses the text that this lets pass.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from odrgen.ontology.inputs.schema.characters import ANYTHING, NOTHING, WORD, complement, holds, united, written
from odrgen.ontology.inputs.schema.pattern_syntax import (
    BOUNDARIES,
    DOT,
    LINE_BREAKS,
    Alternatives,
    PatternElement,
    PatternError,
    one_of,
    parse_pattern,
)
from odrgen.ontology.model.constraints import FINAL_NEWLINE, Pattern

UNPORTABLE_REMEDY = "If other engines must read these shapes, say the same with plain classes, such as [A-Za-z]."

_NEXT_LINE = "\x85"
"""A line break to Java alone."""
_BREAKS = LINE_BREAKS | {_NEXT_LINE}
_START, _END = PatternElement("^"), PatternElement("$")
_LOOSE_END = "has a '$' that may follow a line break, where engines read it differently"
_ESCAPE_OR_PYTHON_FORM = re.compile(r"(?s)(\\[wWbB]|\{,|\[\^?\])|\\.")


@lru_cache(maxsize=4096)
def translate(source: str) -> Pattern:
    """Return what an ECMA-262 pattern demands, or raise `PatternError`."""
    alternatives = parse_pattern(source)
    for_python = _regex(alternatives, lambda element: r"$(?!\n)" if element == _END else _exact(element))
    try:
        re.compile(for_python)
    except (re.error, OverflowError) as error:
        # Python's own wording varies with its version.
        problem = "a lookbehind of varying length" if "look-behind" in str(error) else "a count that is out of range"
        raise PatternError(f"has {problem}") from None
    try:
        pattern = _portable(alternatives)
    except PatternError as error:
        return Pattern(for_python, source=source, obstacle=str(error))
    # These leave it valid XPath, so they cost only some engines.
    obstacles = (element.obstacle for element in _elements(alternatives) if element.ranges and element.obstacle)
    return replace(pattern, source=source, obstacle=next(obstacles, ""))


def translate_declared(source: str) -> Pattern:
    """Return what a record's pattern demands. Where ECMA-262 lacks its Python meaning, it is kept as it is."""
    if form := next(filter(None, _ESCAPE_OR_PYTHON_FORM.findall(source)), None):
        return Pattern(source, source=source, obstacle=f"has {form}, which engines read differently")
    try:
        return translate(source)
    except PatternError:
        return Pattern(source, source=source, obstacle="has syntax that not every engine shares")


def unportable(pattern: Pattern) -> str:
    """Return the warning for a pattern that has an obstacle, as words that follow its place."""
    return f"is checked, but other SHACL engines may refuse or misread it: {pattern.source!r} {pattern.obstacle}"


def _portable(alternatives: Alternatives) -> Pattern:
    """Return a pattern in XPath's syntax, or raise `PatternError` if there is none."""
    refused: list[Pattern] = []
    if len(alternatives) == 1 and not any(element.is_reference for element in _elements(alternatives)):
        start, elements = alternatives[0][:1], alternatives[0][1:]
        while start == (_START,) and elements and elements[0].text in ("(?=", "(?!") and not elements[0].quantifier:
            lookahead, elements = elements[0], elements[1:]
            ahead = _portable(tuple((_START, *sequence) for sequence in lookahead.alternatives))
            refused.append(ahead if lookahead.text == "(?!" else Pattern("", (ahead,)))
        alternatives = ((*start, *elements),)
    alternatives = tuple(_with_idle_dots(_without_outer_boundaries(sequence)) for sequence in alternatives)
    for element in _elements(alternatives):
        if element.obstacle and element.ranges is None:
            raise PatternError(element.obstacle)
    pattern = _with_exact_end(alternatives)
    return replace(pattern, refused=(*pattern.refused, *refused))


def _without_outer_boundaries(sequence: tuple[PatternElement, ...]) -> tuple[PatternElement, ...]:
    """Return a sequence in which a first or last `\\b`, beside a word character, matches the character beyond it."""
    elements = list(sequence)
    for edge, inner, anchor in ((0, 1, _START), (-1, -2, _END)) if len(elements) > 1 else ():
        if elements[edge].text == BOUNDARIES["b"] and _is_word(sequence[inner]):
            elements[edge] = PatternElement("(?:", alternatives=((one_of(complement(WORD)),), (anchor,)))
    return tuple(elements)


def _with_idle_dots(sequence: tuple[PatternElement, ...]) -> tuple[PatternElement, ...]:
    """Return a sequence in which a first or last `.*` has no characters. A search needs none, so it can stay `.*`."""
    edges = (0, len(sequence) - 1)
    return tuple(
        element._replace(ranges=()) if index in edges and element.text == "." and not element.counts[0] else element
        for index, element in enumerate(sequence)
    )


def _is_word(element: PatternElement) -> bool:
    """Return whether an element matches one or more word characters, and nothing else."""
    if element.counts[0] == 0:
        return False
    if element.text in ("(", "(?:") and element.alternatives:
        return all(sequence and all(map(_is_word, sequence)) for sequence in element.alternatives)
    return element.ranges is not None and united((*element.ranges, *WORD)) == WORD


class _PatternPosition(NamedTuple):
    """What is known of line breaks at one point of a pattern."""

    may_follow: frozenset[str]
    """Those that can be the character before this point."""
    absorbed: frozenset[str] = frozenset()
    """Those that the pattern up to here also matches when they are appended to any text that it matches."""


def _with_exact_end(alternatives: Alternatives) -> Pattern:
    """Return the pattern with a refusal of whatever text only a loose reading of `$` or `.` accepts."""
    consumed = frozenset().union(*(_breaks_in(element) for element in _elements(alternatives)))
    ends: list[_PatternPosition] = []
    _trace(alternatives, _PatternPosition(_BREAKS), True, consumed, ends)
    is_whole = _is_anchored(alternatives, _START, 0) and _is_anchored(alternatives, _END, -1)
    if is_whole and not consumed & LINE_BREAKS and any(element.text == "." for element in _elements(alternatives)):
        return Pattern(_regex(alternatives, lambda element: element.text), (Pattern(_any_of(LINE_BREAKS)),))
    regex = _regex(alternatives, _exact)
    if all(end.absorbed >= LINE_BREAKS for end in ends):
        return Pattern(regex)
    may_end = frozenset().union(*(end.may_follow for end in ends))
    if not may_end & LINE_BREAKS:
        final = Pattern(f"{_any_of(LINE_BREAKS)}$") if may_end else FINAL_NEWLINE
        if _is_anchored(alternatives, _END, -1):
            return Pattern(regex, (final,))
        # Text that ends in a line break must match in a way that passes no `$`.
        endless = _regex(alternatives, lambda element: NOTHING if element == _END else _exact(element))
        return Pattern(regex, (replace(final, refused=(Pattern(endless),)),))
    if is_whole and all(end.absorbed >= consumed & LINE_BREAKS for end in ends):
        return Pattern(regex, (Pattern(_any_of(LINE_BREAKS - consumed)),))
    only = alternatives[0][len(alternatives[0]) // 2] if is_whole else _END
    if only.ranges and alternatives == ((_START, only, _END),):
        # One class with a greatest count: any character beyond that count, or outside the class, is too much.
        too_long = Pattern(f"^{ANYTHING}{{{(only.counts[1] or 0) + 1}}}")
        outside = LINE_BREAKS - consumed
        return Pattern(regex, (too_long, Pattern(_any_of(outside))) if outside else (too_long,))
    raise PatternError(_LOOSE_END)


def _trace(
    alternatives: Alternatives,
    start: _PatternPosition,
    is_last: bool,
    consumed: frozenset[str],
    ends: list[_PatternPosition],
) -> _PatternPosition:
    """Return the position after some alternatives, and add the position of each `$` in them to `ends`."""
    finals = []
    for sequence in alternatives:
        position = start
        for index, element in enumerate(sequence, 1):
            position = _step(element, position, is_last and index == len(sequence), consumed, ends)
        finals.append(position)
    return _either(finals)


def _step(
    element: PatternElement,
    before: _PatternPosition,
    is_last: bool,
    consumed: frozenset[str],
    ends: list[_PatternPosition],
) -> _PatternPosition:
    """Return the position after one element. `is_last` says that nothing in the pattern follows it."""
    least, most = element.counts
    if element == _START:
        return _PatternPosition(frozenset())
    if element == _END:
        ends.append(before if is_last else _PatternPosition(before.may_follow))
        return _PatternPosition(before.may_follow)
    if element.alternatives:
        repeats = most is None or most > 1
        start = _PatternPosition(before.may_follow | consumed) if repeats else before
        after = _trace(element.alternatives, start, is_last and not repeats, consumed, ends)
    elif element.is_reference:
        after = _PatternPosition(before.may_follow | consumed)
    elif most is None:
        return _PatternPosition(
            _breaks_in(element) | (frozenset() if least else before.may_follow), _breaks_in(element)
        )
    else:
        after = _PatternPosition(_breaks_in(element))
    return after if least else _either([before, after])


def _either(positions: list[_PatternPosition]) -> _PatternPosition:
    return _PatternPosition(
        frozenset().union(*(position.may_follow for position in positions)),
        _BREAKS.intersection(*(position.absorbed for position in positions)),
    )


def _is_anchored(alternatives: Alternatives, anchor: PatternElement, edge: int) -> bool:
    """Return whether every way through some alternatives has an anchor as its first (0) or last (-1) element."""

    def is_anchor(element: PatternElement) -> bool:
        is_plain_group = bool(element.alternatives) and not element.quantifier
        return element == anchor or (is_plain_group and _is_anchored(element.alternatives, anchor, edge))

    return all(sequence and is_anchor(sequence[edge]) for sequence in alternatives)


def _elements(alternatives: Alternatives) -> Iterator[PatternElement]:
    for sequence in alternatives:
        for element in sequence:
            yield element
            yield from _elements(element.alternatives)


def _breaks_in(element: PatternElement) -> frozenset[str]:
    return frozenset(character for character in _BREAKS if holds(element.ranges or (), ord(character)))


def _any_of(breaks: frozenset[str]) -> str:
    return written(united((ord(character), ord(character)) for character in breaks))[0]


def _exact(element: PatternElement) -> str:
    """Return an element's text, with a class for `.`, of which no two engines have the same idea."""
    return written(DOT)[0] if element.text == "." and element.ranges else element.text


def _regex(alternatives: Alternatives, spell: Callable[[PatternElement], str]) -> str:
    def text(element: PatternElement) -> str:
        body = f"{element.text}{_regex(element.alternatives, spell)})" if element.alternatives else spell(element)
        return body + element.quantifier

    return "|".join("".join(map(text, sequence)) for sequence in alternatives)
