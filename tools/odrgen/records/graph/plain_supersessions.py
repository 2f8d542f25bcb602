"""Tells a supersession that is plainly stated from one that is read out of prose, and so may be misread."""

import re
from collections.abc import Iterator

from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.field_names import LINK_KINDS, LINK_PHRASE, known_name
from odrgen.records.reading.link_syntax import is_within_link
from odrgen.records.reading.record import Field, Record, RecordLink
from odrgen.records.reading.status import status_of

_CLAUSE_START = re.compile(r"[.;,:(|\u2013\u2014]|\s-\s|\sand\s")
_WORD = PinnedPattern(r"[^\W\d_]+")
_OWN_WORDS = frozenset({"this", "adr", "decision", "record", "it", "is", "was", "has", "been", "now", "later", "since"})
_REMARK = re.compile(r"(?<!\])\([^()]*\)|\s[\u2013\u2014-]\s(?![^\[\]]*\]).*")
_NEXT_ENTRY = re.compile(r"(?:[,;]|\sand)\s(?=(?:and )?(?:the|an?|its) )(?![^\[\]]*\])")
_OPENS_WITH_TARGET = PinnedPattern(
    r"[\s:*_\"'-]*(?:(?:on \S+ )?by[\s:*_]+)?"
    r"(?:[\[<`]|:(?:doc|ref):|(?:xref|link|https?):|[A-Za-z-]*[ #]*[0-9]|[A-Z]+-[A-Z]|\S+\.[a-z]{2,8}\b)"
)


def is_plainly_stated(record: Record, link: RecordLink) -> bool:
    """Return whether a supersession is a key of the front matter, or a label or phrase with its targets right after.

    `Accepted; superseded by ADR-2` is plain. `Its gate is superseded by ADR-2` and `Supersedes: none (see ADR-2)` are
    not.
    """
    fields = [field for field in record.fields if field.line <= link.location.line <= field.end_line]
    if any(field.style == "front-matter" and LINK_KINDS.get(field.name) == link.kind for field in fields):
        return True
    numbers = re.findall(r"[1-9][0-9]*", link.target)
    target = re.compile(rf"(?<![0-9])0*{numbers[-1]}(?![0-9])" if numbers else re.escape(link.target), re.IGNORECASE)
    statements = (_REMARK.sub("", text) for field in fields for text in _after_phrases(field, link.kind))
    entries = (entry for text in statements if _OPENS_WITH_TARGET.match(text) for entry in _NEXT_ENTRY.split(text))
    return any(_OPENS_WITH_TARGET.match(entry) and target.search(entry) for entry in entries)


def _after_phrases(field: Field, kind: str) -> Iterator[str]:
    """Yield what follows the field's label, and each phrase that opens a clause, if it gives this kind of link."""
    value = field.value
    if LINK_KINDS.get(field.name) == kind:
        yield value
    elif kind == "superseded-by" and (word := _WORD.search(value)) and status_of(word[0]) == "superseded":
        yield value[word.end() :]
    for phrase in LINK_PHRASE.finditer(value):
        if LINK_KINDS.get(known_name(phrase[0]) or "") == kind and not is_within_link(value, phrase.start()):
            words = _WORD.findall(_CLAUSE_START.split(value[: phrase.start()])[-1])
            if all(word.lower() in _OWN_WORDS or status_of(word) for word in words):
                yield value[phrase.end() :]
