"""Reads what a file's name or a title says: whether it is a record's, its id, and any date or status beside it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.body import Body
from odrgen.records.reading.dates import find_date
from odrgen.records.reading.field_names import LINK_PHRASE, words_of
from odrgen.records.reading.record import Field
from odrgen.records.reading.status import status_of
from odrgen.text.markup import stem_of

REGISTERS = "adr|odr|madr|padr|adl|ad|dr|ddr|tdr|edr|sdr|rfc|rfd|kep|pep|dec|decision|record|workaround|wa"
EVERYDAY_REGISTERS = ("DECISION", "RECORD", "WORKAROUND")
"""The registers whose names are everyday words too, so that `Decision 2` may be the second of one record's own."""
_ID = re.compile(
    r"(?:(?P<prefix>[A-Z]+(?:-[A-Z][A-Za-z]*)+|(?:[a-z]+-)?(?:adr|odr)(?:-[a-z]+(?=-0))?|[A-Za-z]+)(?:[-_ ]|\s?#)?)?"
    r"(?P<number>[0-9]{1,18})[a-z]?(?![A-Za-z0-9])"
)
_WORD_PREFIXES = "ADR|ODR|MADR|RFC|RFD|DEC"
WORD_ID = re.compile(
    rf"({_WORD_PREFIXES})-(?!NNN|XXX|(?:TB[ACD]|TODO|ID|NUMBER|TEMPLATE)\b)[A-Z][A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*\b"
)
"""An id with words in place of a number, such as `ADR-CACHE`."""
_SLUG_ID = re.compile(
    rf"(?P<id>(?P<prefix>{_WORD_PREFIXES})-(?P<words>[A-Za-z][A-Za-z0-9-]*[a-z][a-z0-9-]*))(?::| [\u2013\u2014-]) +"
)
_OWN_NUMBER = re.compile(r" \(0[0-9]+\)")
_ID_GAP = re.compile(r"\s?#|\s")
_REGISTER = re.compile(rf"(?:.*-)?(?:{REGISTERS})(?:-.*)?", re.IGNORECASE)
_DATED = re.compile(
    r"(?:[A-Za-z]+[-_ ]?)?((?:19|20)[0-9]{2})([-_.]?)(0[1-9]|1[0-2])\2([0-3][0-9])(?:[0-9]{4}|[0-9]{6})?(?![0-9])"
)
_SUPPORT_FILES = {"readme", "index", "toc", "summary", "contents", "template", "templates", "contributing", "changelog"}
_SUPPORT_FILES |= {"license", "sidebar", "vorlage", "modèle", "plantilla", "skeleton"}
_GUIDES = {"process", "guide", "guidelines", "how", "to", "howto", "write", "writing", "about", "overview", "faq"}
_GUIDES |= {"introduction", "lifecycle", "workflow", "conventions", "glossary", "agents"}
_QUALIFIERS = {"adr", "odr", "madr", "rfc", "decision", "decisions", "record", "records", "nnnn", "xxxx", "of", "table"}
_BLANK_NAME = re.compile(r"(?:[a-z]+[-_])?(?:n{3,}|x{3,}|yyyy-?mm-?dd)(?![a-z])", re.IGNORECASE)
_LABEL = r"(?:(?i:architectur(?:e|al) decision(?: record)?|decision record|adr))"
_OPENING = PinnedPattern(rf"[^\w\[(]*[\[(]?(?:{_LABEL}\s*[:\u2013\u2014-]?\s+(?=[A-Z]+-?[0-9]|#?[0-9]+[.:]))?#?")
_AFTER_ID = re.compile(r"[\])]?\s*(?:[:\uff1a|\u2013\u2014\u00b7]|[.-](?![0-9])-?)\s*|[\])]\s*|\s+|$")
_WIKI_SPACE = re.compile(rf"[^:]{{1,60}} : (?=\[?(?i:{REGISTERS})[-_ ]?[0-9])")
_UNNUMBERED = re.compile(rf"{_LABEL}(?:\s*:|\s+[\u2013\u2014-])\s+")
_NOTE = r"[(\[]([^()\[\]]{4,80})[)\]]"
_DAY = r"([0-9]{4}-[0-9]{2}-[0-9]{2})"
_DASH = r"[|\u00b7\u2013\u2014-]"
_ASIDE = re.compile(rf"^{_NOTE}\s?(?::|{_DASH})?\s*|^{_DAY}\s?(?::|{_DASH})\s+|\s{_NOTE}$|\s{_DASH}\s{_DAY}$")


class Identity(NamedTuple):
    """A record's id as written, with its prefix in upper case and its number."""

    id: str
    prefix: str = ""
    number: int | None = None

    @property
    def is_registered(self) -> bool:
        """Whether its prefix is a usual name for a register of records."""
        return _is_register(self.prefix)

    @property
    def is_padded(self) -> bool:
        """Whether its number has a leading zero."""
        return self.id[len(self.prefix) :].lstrip("-_ #").startswith("0")


@lru_cache(maxsize=256)
def _is_register(prefix: str) -> bool:
    return bool(_REGISTER.fullmatch(prefix))


@lru_cache(maxsize=16384)
def leading_id(text: str) -> Identity | None:
    """Return the id that a text starts with. A date is not one."""
    match = None if _DATED.match(text) else _ID.match(text)
    return Identity(match[0], (match["prefix"] or "").upper(), int(match["number"])) if match else None


def id_in_name(stem: str) -> Identity | None:
    """Return the id that a file's name starts with. `oauth2-login` and `use-2-spaces` start with none."""
    identity = leading_id(stem)
    if identity is None or not identity.prefix or identity.is_registered or identity.is_padded:
        return identity
    return identity if identity.id.startswith(f"{identity.prefix}-") or (identity.number or 0) > 99 else None


def words_after_id(name: str) -> str:
    """Return a file's name without its id, markup suffix or case, which is what a renumbering leaves the same."""
    identity = id_in_name(name)
    return unicode.casefold(stem_of(name)[len(identity.id) if identity else 0 :]).strip("-_. ")


@lru_cache(maxsize=4096)
def split_title(title: str, expected: Identity | None = None) -> tuple[Identity | None, str]:
    """Split a title such as `ADR-7: Title` or `[ADR 7] Title` into its id and the rest.

    `7. Title` has an id, and `7 ways to log` has none. `expected` is the id that the record is known to have, which
    makes a doubtful one count.
    """
    opening = (None if leading_id(title) else _WIKI_SPACE.match(title)) or _OPENING.match(title)
    text = title[opening.end() :] if opening else title
    if (dated := _DATED.match(text)) and (gap := _AFTER_ID.match(text, dated.end())):
        after, remainder = split_title(text[gap.end() :], expected)
        return (after, remainder) if after and after.prefix else (None, text[gap.end() :])
    identity = leading_id(text)
    if identity and (gap := _AFTER_ID.match(text, len(identity.id))):
        is_expected = (
            expected is not None and expected.number == identity.number and identity.prefix in (expected.prefix, "")
        )
        is_marked = bool(gap[0].strip()) and (
            is_expected or not identity.prefix or identity.id.startswith(f"{identity.prefix}-")
        )
        if identity.is_registered or identity.is_padded or is_marked or (is_expected and identity.prefix):
            return Identity(hyphenated(identity.id), identity.prefix, identity.number), text[gap.end() :]
    if (
        expected
        and expected.prefix
        and unicode.lower(expected.id) in unicode.lower(title)
        and (within := re.search(rf"\s{re.escape(expected.id)}\s*[:\u2013\u2014-]\s+", title, re.I))
    ):
        return expected, title[within.end() :]
    unnumbered = _UNNUMBERED.match(title)
    return None, title[unnumbered.end() :] if unnumbered else title


def split_word_id(title: str, name: str = "") -> tuple[Identity | None, str]:
    """Split `ADR-CACHE: Title`, `[ADR-CACHE] Title` or `ADR-CACHE (0004): Title` into its id and the rest.

    An id with small letters, as in `ADR-use-a-cache: Title`, counts only if it repeats the file's `name`.
    """
    if (slug := _SLUG_ID.match(title)) and name in (slug["id"], slug["words"]):
        return Identity(slug["id"], slug["prefix"]), title[slug.end() :]
    word_id = WORD_ID.match(title, title.startswith("["))
    own_number = _OWN_NUMBER.match(title, word_id.end()) if word_id else None
    gap = _AFTER_ID.match(title, (own_number or word_id).end()) if word_id else None
    if word_id and gap and (gap[0].strip() or gap.end() == len(title)):
        return Identity(word_id[0], word_id[1]), title[gap.end() :]
    return None, title


def is_only_id(title: str, identity: Identity, name: str) -> bool:
    """Return whether a title only repeats a record's id, in any spelling, or the name of its file."""
    if identity.number is None:
        return unicode.lower(title) == unicode.lower(identity.id) != unicode.lower(name)
    written = leading_id(title.lstrip("#"))
    is_whole = written is not None and written.id == title.lstrip("#").rstrip(".") and written.number == identity.number
    return title == name or bool(written and is_whole and (written.prefix in ("", identity.prefix)))


def hyphenated(written_id: str) -> str:
    """Return an id with a hyphen between its prefix and its number: `ADR 7` and `ADR #7` become `ADR-7`."""
    return _ID_GAP.sub("-", written_id)


def date_in_name(stem: str) -> str | None:
    """Return the date that a file's name starts with, as YYYY-MM-DD."""
    match = _DATED.match(stem)
    return f"{match[1]}-{match[3]}-{match[4]}" if match else None


def stands_for_folder(stem: str) -> bool:
    """Return whether a file of this name is the record, where each record has a folder."""
    return stem.lower() in ("readme", "index", "_index", "adr", "decision", "record")


@lru_cache(maxsize=16384)
def is_support_file(stem: str) -> bool:
    """Return whether a name is that of a README, an index or a template. `0007-use-a-template-engine` is not."""
    if (identity := leading_id(stem)) and identity.number:
        return False
    name = unicode.lower(stem)
    words = words_of(name[len(identity.id) if identity else 0 :])
    if _BLANK_NAME.match(name) or (not date_in_name(stem) and _is_readme_or_template(words)):
        return True
    main_words = set(words) - _QUALIFIERS
    return len(main_words) == 1 and main_words <= _SUPPORT_FILES


def is_guide(stem: str) -> bool:
    """Return whether a name is that of a page about the records, which may well have a section on their status."""
    main_words = set(words_of(stem)) - _QUALIFIERS
    return bool(main_words) and main_words <= _GUIDES


def _is_readme_or_template(words: list[str]) -> bool:
    return bool(words) and (words[0] == "readme" or words[-1] == "template" or words[:2] == ["adr", "template"])


def undated(title: str) -> str:
    """Return a title without any date that is set beside it."""
    return _ASIDE.sub(lambda aside: "" if _starts_with_date(_text(aside)) else aside[0], title).strip() or title


def title_fields(body: Body, title: str, line: int) -> Iterator[Field]:
    """Yield the date and status that are set beside a title, as in `Use queues (accepted, 2024-03-09)`."""
    if "(" not in title and "[" not in title and "-" not in title:
        return
    notes = [_text(aside) for aside in _ASIDE.finditer(split_title(title, leading_id(title))[1])]
    if body.first_line == line and (opening := re.match(_DAY, title)):
        notes.append(opening[0])
    for note in notes:
        for piece in [note] if unicode.is_alpha(note[0]) and _starts_with_date(note) else re.split(r"[,;]\s", note):
            if _starts_with_date(piece):
                yield Field("date", "", piece, line, line, "title")
            elif status_of(piece) and (unicode.is_alpha(piece) or LINK_PHRASE.match(piece)):
                yield Field("status", "", piece, line, line, "title")


def _text(aside: re.Match[str]) -> str:
    return next(filter(None, aside.groups()))


def _starts_with_date(note: str) -> bool:
    date = find_date(note)
    return date is not None and note.startswith(date.text)
