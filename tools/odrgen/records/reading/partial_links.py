"""Finds the links that supersede a record only in part, which leaves the rest of it in force."""

import re
from collections.abc import Iterable, Iterator, Sequence

from odrgen.records.reading.body import Body
from odrgen.records.reading.field_names import LINK_PHRASE
from odrgen.records.reading.link_syntax import WEAK_KINDS, field_links, is_within_link
from odrgen.records.reading.record import Field, LinkKind, RecordLink
from odrgen.records.reading.status import status_of

IN_PART: dict[str, LinkKind] = {
    **dict.fromkeys(("supersedes", "amends"), "amends"),
    **dict.fromkeys(("superseded-by", "amended-by"), "amended-by"),
}
"""The kind that a link has if it is about a part only."""

_STATING_FIELDS = frozenset({*IN_PART, *WEAK_KINDS, "status", "status-note"})
_MAY_BE_PARTIAL = re.compile(
    r"part|portion|section|clause|rule|decisions? [0-9]|some|mostly|largely|only|the |['\u2019]s\b", re.IGNORECASE
)
_SUPERSEDING = re.compile(r"super[sc]e+d|replac|obsolet|succe|overrid")
_ADVERB = r"(?:part(?:ial)?ly|in[ _-]?part\b)"
_IN_PHRASE = re.compile(_ADVERB, re.IGNORECASE)
_BEFORE_PHRASE = re.compile(
    r"\b(?:mostly|largely|part(?:ial)?ly|in part)\W*$"
    r"|\b(?:(?:part|portion|section|clause|rule)s?\b|decisions? [0-9])"
    r"(?:(?:[^.;]|\.[0-9]){0,200}(?:\b(?:is|are|was|were)|\s[0-9.]+))?[\s*_]+$",
    re.IGNORECASE,
)
_BEFORE_TARGETS = re.compile(
    rf"[^\w\[]*(?:{_ADVERB}|(?:the |a )?(?:[\w-]+ ){{0,3}}(?:parts?|portions?|sections?|some)(?: \S+)? (?:of|in)\b)",
    re.I,
)
_AFTER_TARGET = re.compile(r"\((?:partial|part(?:ial)?ly|in part)\b|\b(?:part(?:ial)?ly|in part)\W*$", re.IGNORECASE)
_THING_IN_TARGET = re.compile(r"[^\w\[]*the (?P<thing>(?:(?!ADR)[^\[\];]){1,80}?) (?:of|in|from)[*_]* ", re.IGNORECASE)
_WHOLE_RECORD = re.compile(
    r"(?:(?:earlier|previous|prior|original|old(?:er)?|whole|entire(?:ty)?|decisions?|approach|proposal|design|choice"
    r"|contents?|made|taken|recorded|described|documented|proposed|outlined|set out) ?)+",
    re.IGNORECASE,
)
_ONLY = re.compile(r"(?<![\w-])only\b(?![^\[\]]*\])", re.IGNORECASE)
_POSSESSIVE = re.compile(r"[0-9)\]]['\u2019]s\b")
_PASSIVE = re.compile(r"ded|ced|ted|den|successor$", re.IGNORECASE)
_OWN_PART = re.compile(
    r"\b(?:the|its) (?!(?:adr|rfc|decision|record|document|proposal)\b)[^.;]{1,100}\b(?:is|are)\s+$", re.I
)
_BETWEEN_TARGETS = re.compile(r"(?:[,;]| and )(?![^\[\]]*\]|[^()]*\))")


def with_partial_links(body: Body, fields: Sequence[Field], links: Iterable[RecordLink]) -> Iterator[RecordLink]:
    """Yield the links, with each that its field limits to a part turned into a partial amendment."""
    partial = {
        (line, target)
        for field in fields
        if field.name in _STATING_FIELDS and _SUPERSEDING.search(f"{field.label} {field.value}".lower())
        for target in _partial_targets(body, field)
        for line in range(field.line, field.end_line + 1)
    }
    for link in links:
        is_partial = partial and link.kind in IN_PART and (link.location.line, link.target) in partial
        yield link._replace(kind=IN_PART[link.kind], is_partial=True) if is_partial else link


def _partial_targets(body: Body, field: Field) -> Iterator[str]:
    is_sentence = field.style == "sentence" and field.name in IN_PART.values()
    if not (is_sentence or _is_accepted(field) or _MAY_BE_PARTIAL.search(f"{field.label} {field.value}")):
        return
    for phrase, text, is_limited in _clauses(field):
        if not _SUPERSEDING.search(phrase.lower()):
            continue
        pieces, is_active = [text], not _PASSIVE.search(phrase)
        is_limited = is_limited or (is_active and _names_a_part(phrase, text))
        if not (is_sentence or is_limited or _IN_PHRASE.search(phrase) or _BEFORE_TARGETS.match(text)):
            marked = [
                piece
                for piece in _BETWEEN_TARGETS.split(text)
                if _AFTER_TARGET.search(piece) or (is_active and _ONLY.search(piece) and _targets(body, field, piece))
            ]
            # Words that stand with no target, as in `ADR-1 and ADR-2, in part`, are about them all.
            pieces = marked if all(_targets(body, field, piece) for piece in marked) else pieces
        yield from (target for piece in pieces for target in _targets(body, field, piece))
        if is_active:
            yield from _owners(body, field, text)


def _names_a_part(phrase: str, text: str) -> bool:
    """Return whether one thing in a record is superseded: `the engine choice in ADR-1`, but not `the decision in`."""
    named = _THING_IN_TARGET.match(text)
    return bool(_ONLY.search(phrase) or (named and not _WHOLE_RECORD.fullmatch(named["thing"])))


def _owners(body: Body, field: Field, text: str) -> Iterator[str]:
    """Yield the targets that are first named as the owner of what is superseded: `ADR-1's cache`."""
    seen: set[str] = set()
    for piece in _BETWEEN_TARGETS.split(text) if _POSSESSIVE.search(text) else ():
        if possessive := _POSSESSIVE.search(piece):
            yield from set(_targets(body, field, piece[: possessive.start() + 1])[-1:]) - seen
        seen.update(_targets(body, field, piece))


def _clauses(field: Field) -> Iterator[tuple[str, str, bool]]:
    """Yield each phrase that gives a kind of link, the text after it, and whether a word before it limits it."""
    value = field.value
    phrase, start, is_limited = field.label if field.name in IN_PART else value[:30], 0, False
    for match in LINK_PHRASE.finditer(value):
        if not is_within_link(value, match.start()):
            before = value[start : match.start()]
            yield phrase, before, is_limited
            # A status that stays accepted, yet says that `the intake is superseded`, speaks of a part.
            is_limited = bool(_BEFORE_PHRASE.search(before) or (_is_accepted(field) and _OWN_PART.search(before)))
            phrase, start = match[0], match.end()
    yield phrase, value[start:], is_limited


def _is_accepted(field: Field) -> bool:
    return field.name == "status" and " " in field.value and status_of(field.value) == "accepted"


def _targets(body: Body, field: Field, text: str) -> list[str]:
    return [link.target for link in field_links(body, field._replace(name="supersedes", value=text))]
