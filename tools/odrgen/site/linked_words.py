"""Builds phrases in which words and links alternate, and summaries."""

import re
from collections.abc import Iterable, Sequence

from odrgen.base.diagnostics import shortened
from odrgen.site.addresses import Ref

LINE_BREAK = Ref(" ", kind="break")
_LONGEST_SUMMARY = 220
_LAST_WORD = re.compile(r"[,;:]? \S{0,20}…\Z")


def abridged(text: str, length: int = _LONGEST_SUMMARY) -> str:
    """Return text on one line, cut to a length at the end of a word, if one is near."""
    line = shortened(text, length)
    return line if line == " ".join(text.split()) else _LAST_WORD.sub("…", line)


def phrase(*pieces: str | Ref) -> Ref:
    """Return words, links and other phrases as one phrase, whose label is its plain text."""
    parts = tuple(
        part for piece in pieces for part in ((Ref(piece),) if isinstance(piece, str) else piece.parts or (piece,))
    )
    return Ref("".join(part.label for part in parts), kind="phrase", parts=parts)


def joined(refs: Iterable[Ref], separator: str | Ref) -> Ref:
    return phrase(*[piece for ref in refs for piece in (separator, ref)][1:])


def series(refs: Sequence[Ref], conjunction: str) -> Ref:
    """Return a phrase such as `A, B or C`."""
    return phrase(joined(refs[:-1], ", "), f" {conjunction} ", refs[-1]) if refs[1:] else refs[0] if refs else _NONE


def in_brackets(ref: Ref) -> Ref:
    """Return a phrase in brackets, so that it can stand inside another. A single term needs none."""
    return phrase("(", ref, ")") if ref.parts else ref


_NONE = Ref("nothing")
