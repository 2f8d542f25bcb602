"""The marks that a team sets beside its statuses, such as an emoji or a badge's colour."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

import regex

from odrgen.base.diagnostics import OdrgenError
from odrgen.records.edits.front_matter_keys import Splice
from odrgen.records.edits.revision import Revision
from odrgen.records.edits.styles import line_of
from odrgen.records.graph.folder_pages import pages_in
from odrgen.records.reading.record import Field, Record
from odrgen.records.reading.status import stage_in, status_of
from odrgen.text.markup import read_source

_Statement = tuple[Record, Field]

MARK = regex.compile(r"(?:[\p{So}\p{Extended_Pictographic}][\ufe0f\u200d\p{Emoji_Modifier}]*)+|(?<!\w):[a-z_]{1,40}:")
"""An emoji, or its short code."""

_LEADING = regex.compile(rf"[*_`]*({MARK.pattern}) *")
_TRAILING = regex.compile(rf"[*_`]*\p{{L}}+(?: \p{{L}}+)?[*_`]*( *(?:{MARK.pattern}))")
LEGEND = regex.compile(rf"({MARK.pattern})[ *_`:=|\u2013\u2014-]{{0,9}}(\p{{L}}+)")
_COLOUR = re.compile(r"/badge/[^-/\s]+-(?:--|[^-\s)])+-(\w+)")


def _marks_beside(value: str) -> tuple[str, str]:
    """Return the mark before a status and the one after it, each with its spacing, or else empty."""
    leading = _LEADING.match(value)
    trailing = _TRAILING.match(value, leading.end() if leading else 0)
    return value[leading.start(1) : leading.end()] if leading else "", trailing[1] if trailing else ""


def marked(status: str, peers: Sequence[Record], *, is_key: bool) -> str:
    """Return a status with the team's marks for it. `is_key` says whether it goes in front matter."""
    before, after = _team_marks(status, _statements(peers, is_key=is_key))
    return before + status + after


def _statements(peers: Sequence[Record], *, is_key: bool) -> list[_Statement]:
    """Return each record's first status field in its front matter, or else in its body."""
    statements = []
    for record in peers:
        fields = (field for field in record.fields if field.name == "status" and field.value)
        statements += [(record, field) for field in fields if (field.style == "front-matter") == is_key][:1]
    return statements


def _team_marks(status: str, statements: Sequence[_Statement]) -> tuple[str, str]:
    """Return the marks that go before and after a status: as other records have them, else as a legend gives them."""
    if used := Counter(_marks_beside(field.value) for _, field in _stating(status, statements)):
        return used.most_common(1)[0][0]
    others = [marks for _, field in statements if any(marks := _marks_beside(field.value))]
    if 2 * len(others) > len(statements) and (mark := _in_legend(status, statements[0][0])):
        return (f"{mark} ", "") if others[-1][0] else ("", f" {mark}")
    return "", ""


def _stating(status: str, statements: Sequence[_Statement]) -> list[_Statement]:
    """Return the statements that use a status's very word, or failing those the ones that mean the same."""
    same_word = [(record, field) for record, field in statements if _first_words(field.value) == status.casefold()]
    meaning = None if stage_in(status) else status_of(status)
    return same_word or [(record, field) for record, field in statements if meaning and record.status == meaning]


def _first_words(value: str) -> str:
    return (stage_in(value) or MARK.sub("", value)).strip("*_` .").casefold()


def _in_legend(status: str, peer: Record) -> str | None:
    """Return the mark that a README or a template beside the records gives for a status."""
    for page in pages_in(peer.root.path):
        with suppress(OdrgenError):
            for mark, word in LEGEND.findall(read_source(page).text):
                if word.casefold() == status.casefold():
                    return str(mark)
    return None


def mark_edits(revision: Revision, field: Field, status: str, peers: Sequence[Record]) -> Iterator[Splice]:
    """Yield the edit that gives a changed status the team's marks for it. Those of the old status never stay."""
    text, (start, end) = revision.draft.text, revision.span(field)
    statements = _statements(peers, is_key=field.style == "front-matter")
    if colour := _COLOUR.search(text, start, end):
        lines = (line_of(record.source, theirs.line) for record, theirs in _stating(status, statements))
        if colours := Counter(badge[1] for line in lines if (badge := _COLOUR.search(line))):
            yield Splice(*colour.span(1), colours.most_common(1)[0][0])
        return
    (old_before, old_after), (before, after) = _marks_beside(field.value), _team_marks(status, statements)
    if (old_before, old_after) == (before, after):
        return
    worded = rf"(?:{re.escape(old_before)})?([*_`]*{re.escape(status)}[*_`]*)(?:{re.escape(old_after)})?"
    for match in re.compile(worded, re.IGNORECASE).finditer(text, start, end):
        yield Splice(*match.span(), before + match[1] + after)
