"""Finds the mentions of one record in a file, by id or by file name, and rewrites them for its new id."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from odrgen.records.edits.draft import FileDraft
from odrgen.records.edits.field_positions import body_of
from odrgen.records.edits.front_matter_keys import Splice
from odrgen.records.edits.new_ids import with_number
from odrgen.records.edits.revision import home_of, name_of
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.reading.field_names import LINK_KINDS
from odrgen.records.reading.identity import REGISTERS, leading_id
from odrgen.records.reading.record import Record
from odrgen.text.markup import parse_source

_REMOTE = re.compile(r"\b[A-Za-z][A-Za-z0-9+.-]{1,20}://[^\s<>)\]\[]+")
_FILE = re.compile(r"(?<![\w./%-])[\w./%-]+\.[a-z]{2,8}\b")
_LINKS = (
    re.compile(r"\[(?P<text>[^\[\]\n]*)\]\(<?(?P<to>[^()\n>]*)"),
    re.compile(r"`(?P<text>[^`<\n]*)<(?P<to>[^>\n]*)>`"),
    re.compile(r"(?:xref|link):(?P<to>[^\s\[]+)\[(?P<text>[^\]\n]*)\]"),
    re.compile(r"href=[\"'](?P<to>[^\"'\n]*)[^>\n]*>(?P<text>[^<\n]*)"),
    re.compile(r"^ {0,3}\[(?P<text>)[^\[\]\n]+\]: *<?(?P<to>[^\s>]+)", re.M),
)


@dataclass(frozen=True, slots=True)
class Renaming:
    """A record with the id and the file name that it is to have."""

    collection: RecordCollection
    record: Record
    new_id: str
    new_name: str
    """The new name of its file, without the suffix, or of its folder."""

    @property
    def home(self) -> Path:
        return home_of(self.record.location.path, self.record.root)

    def respelt(self, written: str) -> str:
        """Return the new id in the style of a mention of the old one.

        `ADR 7` stays spaced and unpadded, and `7` stays bare, unless the prefix itself changes.
        """
        old, new = leading_id(self.record.id), leading_id(self.new_id)
        if written == self.record.id or not old or not new or new.number is None:
            return self.new_id
        if written[0].isdigit() or (old.prefix == new.prefix):
            padded = re.search(r"(?<!\d)0\d", written)
            model = written if padded else re.sub(r"\d+[a-z]?$", "0", written)
            return with_number(model, new.number) + self.new_id[-1] * self.new_id[-1].isalpha()
        return self.new_id.lower() if written.islower() else self.new_id


class Mentions:
    """The mentions of a renamed record in one file."""

    def __init__(self, renaming: Renaming, draft: FileDraft, records: Sequence[Record]) -> None:
        """Prepare to search a draft, whose file holds `records`."""
        self._renaming, self._record, self._draft, self._records = renaming, renaming.record, draft, records
        self._text, self._index = draft.text, renaming.collection.index
        self._claimed = bytearray(len(self._text))
        self.ambiguous: list[int] = []
        """The lines of ids that could equally mean another record, and so are not rewritten."""

    def splices(self) -> list[Splice]:
        """Return the splices that rewrite the mentions, in order. Code blocks and remote URLs are skipped."""
        source = self._records[0].source if self._records else parse_source(self._text, self._draft.path)
        for block in (inner for outer in source.blocks for inner in outer.walk() if inner.kind == "code"):
            self._claim(*self._span(block.line, block.end_line))
        for remote in _REMOTE.finditer(self._text):
            self._claim(*remote.span())
        names = [] if self._record.in_log else list(self._name_splices())
        for file in _FILE.finditer(self._text):
            self._claim(*file.span())
        return sorted(names + list(self._id_splices()) if self._record.number is not None else names)

    def _span(self, line: int, end_line: int) -> tuple[int, int]:
        return self._draft.offset(line), self._draft.offset(end_line + 1)

    def _claim(self, start: int, end: int) -> bool:
        """Mark a span as handled, and return whether all of it was still free."""
        is_free = not any(self._claimed[start:end])
        self._claimed[start:end] = b"\1" * (end - start)
        return is_free

    def _leads_here(self, address: str) -> bool:
        """Return whether a link's address points to the renamed record."""
        file = unquote(re.split(r"[#?]| \"", address)[0], errors="surrogateescape")
        path = Path(os.path.normpath(self._draft.path.parent / file))
        home = self._renaming.home
        return not self._record.in_log and (home in (path, *path.parents) or path == home.with_suffix(""))

    def _name_splices(self) -> Iterator[Splice]:
        """Yield splices for the name of the record's file or folder: in a path, in a wikilink or alone."""
        name, home = name_of(self._record), self._renaming.home
        spellings = "|".join(map(re.escape, dict.fromkeys((name, quote(name, errors="surrogateescape")))))
        pattern = rf"(?<![\w./%-])(?P<up>[\w./%-]*/)?(?P<name>{spellings})(?P<rest>\.[a-z]{{2,8}}\b|/|(?![\w-]))"
        is_unique = self._index.resolve(name) is self._record
        for match in re.finditer(pattern, self._text):
            up, rest, opening = match["up"] or "", match["rest"], self._text[max(match.start() - 2, 0) : match.start()]
            is_bare = not (up or rest or opening in ("[[", "]("))
            if is_bare and (name.isalpha() or (name == self._record.id and self._record.number is not None)):
                continue
            written = self._draft.path.parent / unquote(match[0], errors="surrogateescape")
            is_elsewhere = os.path.lexists(written) or (rest == "/" and not up) or name.isdigit()
            from_above = home.parent.as_posix().endswith(f"/{up.strip('./')}".rstrip("/")) and not is_elsewhere
            if (self._leads_here(match[0]) or (is_unique and from_above)) and self._claim(*match.span("name")):
                new = self._renaming.new_name
                yield Splice(
                    *match.span("name"), new if match["name"] == name else quote(new, errors="surrogateescape")
                )

    def _id_splices(self) -> Iterator[Splice]:
        """Yield splices for the record's id, and note the lines where it is ambiguous."""
        record, (certain, listed, foreign) = self._record, self._id_contexts()
        own_prefix = re.escape(re.sub(r"[-_ #]*\d+[a-z]?$", "", record.id)) or "(?!)"
        letter = record.id[-1] * record.id[-1].isalpha()
        prefix = rf"(?P<prefix>(?i:{own_prefix})|(?:[A-Z]+-)*(?i:{REGISTERS}))(?:[-_ ]|\s?#)?"
        number = rf"0*{record.number}{letter}(?![A-Za-z0-9]|[-./:][0-9]|\.x\b)"
        for match in re.finditer(rf"(?<![A-Za-z0-9-])(?:{prefix}|(?<![0-9][.:/])){number}", self._text):
            offset, written = match.start(), match[0]
            line = self._text.count("\n", 0, offset) + 1
            if self._claimed[offset] or any(start <= offset < end for start, end in foreign):
                continue
            origin = next((other for other in self._records[::-1] if other.location.line <= line), None)
            candidates = self._index.candidates(re.sub(r"\s?#|\s", "-", written), origin)
            is_padded = written == record.id and written.startswith("00")
            is_id = is_padded or (match["prefix"] or "").upper() in self._registers()
            if any(start <= offset <= end for start, end in certain) and (record in candidates or not match["prefix"]):
                yield Splice(*match.span(), self._renaming.respelt(written))
            elif record in candidates and (is_id or line in listed or self._text[max(offset - 2, 0) : offset] == "[["):
                if len(candidates) > 1:
                    self.ambiguous.append(line)
                else:
                    yield Splice(*match.span(), self._renaming.respelt(written))

    def _registers(self) -> set[str]:
        """Return the id prefixes that mean this record's register in prose, so that `RFC 7` is left alone."""
        register = self._record.register.upper()
        return {register, register.removesuffix("S"), *register.split("-"), "ADR"} - {""}

    def _id_contexts(self) -> tuple[list[tuple[int, int]], set[int], list[tuple[int, int]]]:
        """Return the context needed to judge an id, as three collections.

        They are the spans where an id is certainly this record's, the lines of fields that link to it, and the spans
        where other records give their own ids.
        """
        certain: list[tuple[int, int]] = []
        foreign: list[tuple[int, int]] = []
        listed: set[int] = set()
        for link in (link for pattern in _LINKS for link in pattern.finditer(self._text)):
            if link["to"] and link["to"][0] != "#" and self._leads_here(link["to"]):
                row = self._text.rfind("\n", 0, link.start()) + 1
                certain.append(self._opening(*link.span("text")))
                certain += [self._opening(row, link.start(), r"\|[ *]*")] * self._text.startswith("|", row)
        for record in self._records:
            (certain if record is self._record else foreign).extend(self._own_ids(record))
            linked = {link.location.line for link in record.links if self._index.target(link, record) is self._record}
            for field in record.fields:
                lines = range(field.line, field.end_line + 1)
                if field.name in (*LINK_KINDS, "status", "status-note") and linked.intersection(lines):
                    listed.update(lines)
        return certain, listed, foreign

    def _own_ids(self, record: Record) -> Iterator[tuple[int, int]]:
        """Yield the spans where a record may give its own id: in its heading and in its id and title fields."""
        part = body_of(record).title_part
        if part and part.heading and part.title != record.title:
            yield self._opening(*self._span(part.heading.line, part.heading.end_line), r"(?:<h\d[^>]*>|\D)*")
        for field in record.fields:
            if field.name == "id" or (field.name == "title" and field.value != record.title):
                yield self._opening(*self._span(field.line, field.end_line), r"\D*")

    def _opening(self, start: int, end: int, lead: str = rf"\W*(?:[A-Z]+-)*(?i:{REGISTERS})?\W*") -> tuple[int, int]:
        """Return the span from `start` to where the digits would begin if the text opened with an id."""
        match = re.compile(lead).match(self._text, start, end)
        return start, match.end() if match else start
