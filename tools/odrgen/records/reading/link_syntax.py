"""Finds the links to other records in a record's front matter, fields and body."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from odrgen.base import unicode
from odrgen.base.diagnostics import Location
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.body import Body
from odrgen.records.reading.field_names import LINK_KINDS, LINK_PHRASE, is_nothing, is_placeholder, known_name
from odrgen.records.reading.identity import (
    REGISTERS,
    WORD_ID,
    Identity,
    date_in_name,
    hyphenated,
    id_in_name,
    is_support_file,
    split_title,
    stands_for_folder,
)
from odrgen.records.reading.record import Field, LinkKind, LinkOrigin, RecordLink
from odrgen.text.markup import SUFFIXES, stem_of
from odrgen.text.markup.source import Markup, Span
from odrgen.text.markup.spans import INLINE_KINDS


class _Target(NamedTuple):
    """What a link leads to, as `RecordLink` holds it."""

    id: str
    path: Path | None = None
    name: str | None = None
    is_web: bool = False


_REMOTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:|//")
_NUMBER = r"[0-9]{1,9}[a-z]?(?![A-Za-z0-9]|[-./][0-9])"
_AND = r"\s*+(?:,\s*+(?:and\s)?|;|&|and\s|und\s|et\s)\s*+"
_IDS = re.compile(
    rf"(?<![A-Za-z0-9/-])(?:(?P<register>(?i:{REGISTERS}))s\s#?(?P<several>{_NUMBER}(?:{_AND}#?{_NUMBER})*)"
    rf"|(?:[A-Z]+-)*(?i:{REGISTERS})(?:-[A-Z][A-Za-z]*)*(?:[-_ ]|\s?#)?{_NUMBER}|(?:[A-Z]+-){{0,4}}(?=0[0-9]){_NUMBER})"
)
# A padded number after any other word is prose: `migration 0002`, `umask 0022`.
_PROSE_BEFORE_NUMBER = PinnedPattern(
    r"(?i)(?<!\w)(?!(?:and|or|by|of|in|to|with|see|also|both|und|et|y|e|durch|par|por|no|nr)\s)[^\W\d_]+[ `*\"']+$"
)
_BARE_IDS = re.compile(
    rf"[\s:#\[]*((?:[A-Z]+-)*{_NUMBER}(?:{_AND}#?(?:[A-Z]+-)*{_NUMBER})*)\]?\s*(?:$|[.(:\u2013\u2014-]|,\s*\|)"
)
_COMPOUND = PinnedPattern(r"[\s:]*[1-9][0-9]*[-\u2013][^\W_]+(?![\w-])")
_WORD_IDS = re.compile(rf"(?<![A-Za-z0-9/-]){WORD_ID.pattern}(?!-)")
_ONE_ID = re.compile(r"(?:[A-Za-z]+-)*[0-9]+[a-z]?")
_FILE = PinnedPattern(r"(?<![\w./-])[\w./-]+\.[a-z]{2,8}\b")
_TRACKER = re.compile(r"/(?:pulls?|pull-requests|merge_requests|issues|discussions)/[0-9]+")
_TICKET = PinnedPattern(rf"(\b(?i:{REGISTERS})s?\s?#[0-9]+(?:{_AND}#[0-9]+)*)|(?<![\w/.])#[1-9][0-9]*\b(?![-\]])")
_SUPERSEDED = PinnedPattern(r"\W*(?:super[sc]eded|replaced|obsoleted)", re.IGNORECASE)
_SENTENCE_END = PinnedPattern(r"(?<=[^\d\s]{2}|\d\d)\.\s+(?=[A-Z][^\]]*(?:\[|$))")
_CLAUSE_END = PinnedPattern(r"[;|]|\.\s+(?=[A-Z*])(?![^\[\]]*\])")
_NEW_CLAUSE = PinnedPattern(r";\s+(?=[a-z]+\s+[a-z]+\s)(?![^\[\]]*\]|[^()]*\))")
_REMARK = re.compile(r"(?<=[A-Za-z])(?:[.;]\s|\s+[(\u2013\u2014-])")
_THOUSANDS = re.compile(r"(?<![\w,-])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")
_OPENS_A_REMARK = PinnedPattern(r"(?:\([^()]*|\b(?:which|that|itself)(?: \w+){0,3} )$")
_ARTICLE = PinnedPattern(r"(?i)\b(?:the|an?|its|their) $")
_MID_SENTENCE = PinnedPattern(r"(?:[^\W\d]`?\s[^\s,:()]+){2}\s$")
_TARGET_SOON = PinnedPattern(r"(?:[^\s;]*\s+){0,8}?[^\s;]*?(?:[\[<0-9]|\.md\b|`_)")
_PART_OF_A_RECORD = re.compile(r"(?i)(?:decision|record)-[1-9][0-9]*[a-z]?")
_ONLY_PARTS = re.compile(r"(?i)(?:[\s*_:,.&-]|and|decisions?|records?|[0-9])*")
_INITIALS_AND_NUMBER = re.compile(r"\b[AO]DR(?:[-_ #]*[0-9]|['\u2019]s\b)")
_FOLDER_OF_RECORDS = re.compile(rf"(?:{REGISTERS})s?", re.IGNORECASE)
WEAK_KINDS = ("related", "implements", "depends-on")
_URL_OR_PLACEHOLDER = PinnedPattern(r"\w+://\S+|\{[^{}]*\}")
_BEFORE_NUMBER = PinnedPattern(r"^\D*0*")


def written_links(body: Body, kind: LinkKind, item: str, location: Location) -> Iterator[RecordLink]:
    """Yield the links in one item of a front matter key. Whatever the item says is a reference, even if it is no id."""
    if _ONE_ID.fullmatch(item):
        yield RecordLink(kind, item, location)
    elif not is_nothing(item) and not _REMOTE.match(item):
        targets = list(_targets(body, item, location.line))
        if not targets and not is_placeholder(item) and "](" not in item:
            targets = [_Target(item)]
        yield from (RecordLink(kind, target.id, location, "front-matter", *target[1:]) for target in targets)


def field_links(body: Body, field: Field) -> Iterator[RecordLink]:
    """Yield the links of a field. In a status, each phrase such as `superseded by` gives its kind to what follows."""
    origin: LinkOrigin = "front-matter" if field.style == "front-matter" else "field"
    kind, start, value = LINK_KINDS.get(field.name), 0, field.value
    if unicode.is_alpha(value):
        return
    pieces: list[tuple[LinkKind | None, str]] = []
    for phrase in LINK_PHRASE.finditer(value):
        if is_within_link(value, phrase.start()):
            continue
        before = value[start : phrase.start()]
        clause = _CLAUSE_END.split(before)[-1]
        is_listed = start == 0 and kind in WEAK_KINDS and (field.style == "section" or not before.endswith(", "))
        is_of_another = _is_about_another(body, clause, field.line, is_listed=is_listed)
        if is_listed and is_of_another:
            continue
        pieces.append((kind, before))
        is_link = not (is_of_another or _is_prose(clause, value[phrase.end() :]))
        kind, start = LINK_KINDS[known_name(phrase[0]) or "related"] if is_link else None, phrase.end()
    if start == 0 and kind is None and _SUPERSEDED.match(value):
        kind = "superseded-by"
    for kind_of_piece, piece in [*pieces, (kind, value[start:])]:
        if kind_of_piece and not is_nothing(_REMARK.split(piece)[0] or piece):
            sentence = _SENTENCE_END.split(piece.lstrip("*_"))[0]
            if kind_of_piece in WEAK_KINDS:
                sentence = _TICKET.sub(r"\1", sentence)
            # In `supersedes ADR-1; the rest is as in ADR-2`, the phrase does not reach the second clause.
            for position, clause in enumerate(_NEW_CLAUSE.split(sentence)):
                reach = "related" if position and kind_of_piece not in WEAK_KINDS else kind_of_piece
                for target in _targets(body, clause, field.line):
                    yield RecordLink(reach, target.id, Location(body.source.path, field.line), origin, *target[1:])


def _is_about_another(body: Body, clause: str, line: int, *, is_listed: bool) -> bool:
    """Return whether the subject of a phrase is a record named before it: `ADR-5 (superseded by ADR-9)`.

    In a list of related records, all that follows an entry describes it.
    """
    remark = _OPENS_A_REMARK.search(clause)
    subject = clause if is_listed else clause[: remark.start()] if remark else ""
    return bool(subject) and any(_targets(body, subject, line))


def _is_prose(clause: str, after: str) -> bool:
    """Return whether a phrase is only words in a sentence: `the superseding review`, `it was replaced with a table`."""
    return bool(_ARTICLE.search(clause) or (_MID_SENTENCE.search(clause) and not _TARGET_SOON.match(after)))


def is_within_link(value: str, offset: int) -> bool:
    """Return whether an offset is in a hyperlink's text or address, or in a hyphenated name."""
    before = value[:offset]
    return before.rfind("[") > before.rfind("]") or before.rfind("](") > before.rfind(")") or before.endswith("-")


def _hyperlinks(body: Body) -> tuple[Span, ...]:
    """Return the links, wikilinks and images of a body in reading order, but for those that are struck through."""
    source, hyperlinks = body.source, list[Span]()
    is_markdown = source.markup == "markdown"
    pending = list(body.blocks[::-1])
    while pending:
        block = pending.pop()
        if block.children:
            pending += block.children[::-1]
        if block.kind in INLINE_KINDS and (not is_markdown or "[" in block.text or "<" in block.text):
            _gather(source.spans(block), hyperlinks)
    return tuple(hyperlinks)


def _gather(spans: Sequence[Span], hyperlinks: list[Span]) -> None:
    for span in spans:
        if span.kind in ("link", "wikilink", "image"):
            hyperlinks.append(span)
        if span.children and span.kind != "strike":
            _gather(span.children, hyperlinks)


def sort_hyperlinks(body: Body) -> tuple[list[RecordLink], list[Span]]:
    """Return a `reference` for each hyperlink in the body that leads to a record, and the other links and images."""
    path, markup = body.source.path, body.source.markup
    folder, references, others = _folder(path), [], []
    for span in _hyperlinks(body):
        kind, text, line, address, _ = span
        if kind != "image" and (target := _linked(kind, text, address, folder, markup, typed=False)):
            references.append(
                RecordLink("reference", target.id, Location(path, line), "body", target.path, target.name)
            )
        elif kind != "wikilink":
            others.append(span)
    return references, others


def is_remote(address: str) -> bool:
    """Return whether an address starts with a scheme or a host."""
    return bool(_REMOTE.match(address))


def _flat(spans: Sequence[Span]) -> Iterator[Span]:
    for span in spans:
        if span.kind in ("emphasis", "strong") and span.children:
            yield from _flat(span.children)
        else:
            yield span


def _targets(body: Body, value: str, line: int) -> Iterator[_Target]:
    """Yield the records that a value names by hyperlink, file name or id."""
    folder, texts, linked = _folder(body.source.path), [], []
    for span in _flat(body.spans(value, line)):
        if span.kind in ("link", "wikilink"):
            linked_record = _linked(span.kind, span.text, span.target, folder, body.source.markup, typed=True)
            linked += [linked_record] if linked_record else []
            texts.append(" | ")
        elif span.kind not in ("strike", "html", "image"):
            texts.append(span.text)
    text = _URL_OR_PLACEHOLDER.sub(" ", "".join(texts))
    for name in _FILE.findall(text):
        if linked_record := _file(name, folder, typed=True, is_exact=False):
            linked.append(linked_record)
            text = text.replace(name, " | ")
    yield from linked
    known = {_number(target.id) for target in linked}
    ids = [target for target in dict.fromkeys(_ids(text)) if _number(target) not in known]
    prefixed = {_number(target) for target in ids if target[0].isalpha() and not _PART_OF_A_RECORD.fullmatch(target)}
    ids = [target for target in ids if target[0].isalpha() or _number(target) not in prefixed]
    # Beside an id of another form, or in the prose of a record that uses one, `Decision 7` is a part of a record.
    whole = [target for target in ids if not _PART_OF_A_RECORD.fullmatch(target)]
    has_parts = any(target[0].isalpha() for target in (*whole, *(other.id for other in linked)))
    if len(whole) < len(ids) and not has_parts and not _ONLY_PARTS.fullmatch(text):
        has_parts = bool(_INITIALS_AND_NUMBER.search(body.source.text))
    yield from map(_Target, whole if has_parts else ids)


def _number(target: str) -> str:
    if WORD_ID.fullmatch(target) and not id_in_name(target):
        return target
    return target[before.end() :] if (before := _BEFORE_NUMBER.match(target)) else target


def starts_with_compound(text: str) -> bool:
    """Return whether a text starts with a word such as `2-phase`, whose number is no id."""
    return bool(_COMPOUND.match(text))


def _ids(text: str) -> Iterator[str]:
    if bare := None if starts_with_compound(text) else _BARE_IDS.match(text):
        yield from _ONE_ID.findall(bare[1])
    text = _THOUSANDS.sub(lambda figure: " " * len(figure[0]), text)
    for match in _IDS.finditer(text, bare.end(1) if bare else 0):
        if match["several"]:
            yield from (f"{match['register']}-{number}" for number in re.findall(_NUMBER, match["several"]))
        elif not (match[0][0] == "0" and _PROSE_BEFORE_NUMBER.search(text[max(match.start() - 40, 0) : match.start()])):
            yield hyphenated(match[0])
    yield from (match[0] for match in _WORD_IDS.finditer(text) if not _IDS.match(text, match.start()))


@lru_cache(maxsize=16384)
def _linked(kind: str, text: str, target: str, folder: str, markup: Markup, *, typed: bool) -> _Target | None:
    """Return the record that a hyperlink means. In a typed field even a remote page or an unnumbered file counts."""
    address = target or text
    if is_placeholder(text) and not text.startswith("["):
        return None
    named, _ = split_title(text)
    if _REMOTE.match(address):
        return _web_page(address, named) if typed else None
    if address.startswith("#"):
        identity = id_in_name(address[1:])
        return _Target(identity.id.upper()) if identity and identity.is_registered else None
    if kind == "wikilink":
        stem = stem_of(address.partition("#")[0].rpartition("/")[2].strip())
        if (identity := id_in_name(stem)) and markup == "rst" and not identity.is_padded:
            # A Sphinx label names no file: `pep-8-naming` is a place in PEP 8, and `2-phase` is in no record.
            return _Target(identity.id) if identity.is_registered or stem == identity.id else None
        if identity:
            return _Target(identity.id, None, stem if stem != identity.id else None)
        return _Target(stem) if typed or date_in_name(stem) else None
    # AsciiDoc sites resolve an `xref` from the top of their pages, wherever it is written.
    file_target = _file(
        address,
        folder,
        typed=typed or bool(named.is_registered if named else WORD_ID.match(text)),
        is_exact=markup != "asciidoc",
    )
    if (
        file_target
        and named
        and named.prefix
        and (_number(named.id) == _number(file_target.id) or not id_in_name(file_target.id))
    ):
        return file_target._replace(id=named.id)
    return file_target or (_Target(named.id) if typed and named else None)


def _web_page(address: str, named: Identity | None) -> _Target | None:
    """Return the record that a web address means, given the id in its link's text."""
    if _TRACKER.search(address):
        return _Target(named.id, is_web=True) if named and named.is_registered else None
    last = re.split("[#?]", address)[0].rstrip("/").rpartition("/")[2]
    page = _file(f"/{last}", "", typed=False)
    if page and SUFFIXES.get(posixpath.splitext(last)[1].lower(), "html") != "html":
        # A site may shorten a page's name to its id. A source file is a local record only if it has the same name.
        page = page._replace(name=page.name or stem_of(last))
    return _Target(named.id, None, page and page.name, True) if named else page and page._replace(is_web=True)


def _folder(path: Path) -> str:
    return str(path).removesuffix(path.name)


def _file(address: str, folder: str, *, typed: bool, is_exact: bool = True) -> _Target | None:
    """Return the record that a file's address means, with its local path if the address is relative.

    The file is also known by its name, unless the address is exact, relative and that of a source, not of a web page.
    """
    name = unquote(address.partition("#")[0].partition("?")[0], errors="surrogateescape").rstrip("/")
    parent, _, last = name.rpartition("/")
    stem, suffix = posixpath.splitext(last)
    if suffix.lower() not in SUFFIXES:
        if re.fullmatch(r"\.[A-Za-z][A-Za-z0-9]{0,7}", suffix):
            return None
        stem, typed = last, False
    if stands_for_folder(stem):
        stem = parent.rpartition("/")[2] or stem
        if _FOLDER_OF_RECORDS.fullmatch(stem):
            return None
    identity = id_in_name(stem)
    if is_support_file(stem) or "\0" in name or not (identity or typed or date_in_name(stem)):
        return None
    local = None if name.startswith("/") else Path(os.path.normpath(folder + name))
    is_sure = local and is_exact and SUFFIXES.get(suffix.lower(), "html") != "html"
    if is_sure or not (identity or date_in_name(stem)) or (local is None and identity and stem == identity.id):
        return _Target(identity.id if identity else stem, local)
    return _Target(identity.id if identity else stem, local, stem_of(stem))
