"""Extracts the choices, reasons and removal conditions that commit messages and comments state explicitly."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from odrgen.records.mining.commits import Commit
from odrgen.records.mining.evidence.evidence_comments import is_distinctive

_LONGEST_MESSAGE = 20_000
_TRAILER = re.compile(r"^(?:[\w-]+-(?:by|id|to|on): |\(cherry picked from |See merge request |#\s).*", re.I | re.M)
_BREAK = re.compile(r"\n\s*\n|\n\s*[-*] |(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s+(?=[A-Z])")
_ENDS = (
    r"(?:for|because|since|so|as|to|in|on|at|by|with|from|and|but|which|that|when|while|after|before|until|due|instead"
    r"|rather|use[ds]?|using|we|it|them|this|is|are|was|now|of|over|via)\b(?![-/])"
)
_WORD = rf"(?!{_ENDS})[`@]?\w(?:[\w+#/@-]|\.(?=\w))*(?:\(\))?`?"
_THING = rf"(?:(?:the|an?|our) )?(?P<{{}}>{_WORD}(?: {_WORD}){{{{0,3}}}})"
_NEW, _OLD = _THING.format("new"), _THING.format("old")
_MOVE = r"\b(?:migrat|switch|mov|port|chang|convert|upgrad|transition|rewr[io]t)\w*"
_CHOICES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?:replac|swap)\w* (?:out )?{_OLD}(?: (?:in|for|on) [\w ]{{1,30}}?)? (?:with|by|for) {_NEW}",
        rf"{_MOVE}(?: \S+){{0,5}}? from {_OLD} (?:over )?to {_NEW}",
        rf"{_MOVE}(?: \S+){{0,5}}? to {_NEW} from {_OLD}",
        rf"\b(?:us(?:e[sd]?|ing)|adopt\w*|cho+se|prefer\w*|to|in|with|on|via) {_NEW}"
        rf"(?: (?:for|as|in) [\w ]{{1,30}}?)?,? (?:instead of|rather than) (?:using )?{_OLD}",
        rf"(?<![\w.-])(?P<new>{_WORD}) (?:instead of|rather than) (?:using )?{_OLD}",
        rf"\b(?:drop|remov)\w* {_OLD} in favou?r of {_NEW}",
        rf"^(?:[\w() /-]{{1,30}}: )?from {_OLD} to {_NEW}",
    )
)
_REASON = re.compile(
    r"\b(?:because|since|so that|so we|in order to|due to|to (?:avoid|prevent|reduce|allow|improve|support|keep|make)"
    r"|otherwise|too (?:slow|large|big|many|much)|no longer|cannot|can't|could not|couldn't|unmaintained|deprecated"
    r"|we need(?:ed)?)\b|\b(?:reason|rationale|why|motivation):",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\buntil\s+\S.*|\b(?:remove|delete|drop|revert|undo)\w*\b[^.;]{0,40}?\b(?:when|once|after|as soon as)\s+\S.*",
    re.IGNORECASE,
)
_CHANGE_MADE = re.compile(r"(?:\w+(?:\(.*\))?: )?(?:remove|delete|drop|revert|undo|wait|retry|poll|block)", re.I)


class Choice(NamedTuple):
    """A stated choice of `new` over `old`, with the words that state it."""

    old: str
    new: str
    words: str


def sentences(commit: Commit) -> list[str]:
    """Return a commit's subject, then the sentences of its body without its trailers."""
    pieces = _BREAK.split(_TRAILER.sub("", commit.body[:_LONGEST_MESSAGE]))
    return [text for piece in (commit.subject[:_LONGEST_MESSAGE], *pieces) if (text := " ".join(piece.split()))]


def choice_in(sentence: str) -> Choice | None:
    """Return the choice that a sentence states, as in `Replace X with Y`, unless it is negated or of versions."""
    for pattern in _CHOICES:
        if match := pattern.search(sentence):
            names = match["old"].replace("`", ""), match["new"].replace("`", "")
            is_denied = re.search(r"(?:\bnot|n't|\bnever) $", sentence[: match.start()], re.IGNORECASE)
            if not is_denied and all(is_distinctive(name) and not re.fullmatch(r"v?[\d.]+\w?", name) for name in names):
                return Choice(*names, match[0])
    return None


def reasons(commit: Commit) -> Iterator[str]:
    """Yield the sentences of a commit message that give a reason."""
    return filter(_REASON.search, sentences(commit))


def removal_condition(text: str, *, is_subject: bool = False) -> str | None:
    """Return the words that say when to remove a workaround, such as `until ...`, if there are any.

    A subject such as `Drop rows when full` describes the commit itself, and does not count.
    """
    match = None if is_subject and _CHANGE_MADE.match(text) else _CONDITION.search(text)
    return re.sub(r"\s*(?:\*/|-->)$", "", match[0]) if match else None
