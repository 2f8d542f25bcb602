"""Finds the mentions of one record in a file, by id or by file name, and rewrites them for its new id."""

import os
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from odrgen.records.edits.draft import FileDraft
from odrgen.records.edits.field_positions import body_of
from odrgen.records.edits.front_matter_keys import Splice
from odrgen.records.edits.new_ids import holds_id, with_number
from odrgen.records.edits.revision import home_of, name_of, records_in
from odrgen.records.edits.web_addresses import WebAddresses
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.reading.field_names import LINK_KINDS
from odrgen.records.reading.foreign_ids import foreign_ids
from odrgen.records.reading.identity import EVERYDAY_REGISTERS, REGISTERS, id_in_name, leading_id, split_title
from odrgen.records.reading.link_syntax import is_remote, starts_with_compound
from odrgen.records.reading.record import Record
from odrgen.text.markup import parse_source, stem_of

_REMOTE = re.compile(r"\b[A-Za-z][A-Za-z0-9+.-]{1,20}://[^\s<>)\]\[]+")
_FILE = re.compile(r"(?<![\w./%-])[\w./%-]+\.[a-z]{2,8}\b")
_DEFINITION = re.compile(r"^ {0,3}\[(?P<text>[^\[\]\n]+)\]: *<?(?P<to>[^\s>]+)", re.M)
_RST_DEFINITION = re.compile(r"^\.\. _`?(?P<text>[^`:\n]+)`?: *(?P<to>\S+)", re.M)
_LINKS = (
    re.compile(r"\[(?P<text>[^\[\]\n]*+(?:\n[^\[\]\n]++){0,2})\]\(<?(?P<to>[^()\n>]*)"),
    re.compile(r"`(?P<text>[^`<\n]*)<(?P<to>[^>\n]*)>`"),
    re.compile(r"(?:xref|link):(?P<to>[^\s\[]+)\[(?P<text>[^\]\n]*)\]"),
    re.compile(r"href=[\"'](?P<to>[^\"'\n]*)[^>\n]*>(?P<text>[^<\n]*)"),
    re.compile(r"(?P<to>https?://[^\s\[\]()]{1,500})\[(?P<text>[^\]\n]*)\]"),
    re.compile(r"(?<![\w-])(?P<text>[A-Za-z]+[-_ #]*[0-9]+)[*`]*(?::|,| -| at)? +[(<]?(?P<to>https?://[^\s<>)]+)"),
    _DEFINITION,
    _RST_DEFINITION,
)
_DEFINITIONS = (_DEFINITION, _RST_DEFINITION)
_PATH_BEFORE_ID = re.compile(r"(?<![\w./-])(?P<up>(?:[a-z][\w.-]*(?<![0-9])/){2,})(?=[A-Za-z]+[-_]?[0-9])")
_PAGE_BY_ID = re.compile(r"/(?:[\w-]+/)*(?P<folder>[\w-]+)/(?P<id>(?:[A-Za-z]+-)?[0-9]+)/?(?:#|$)")
_FIRST_CELL = re.compile(r"\|[ *`]*(?P<id>[^|\s*`]+)[ *`]*\|")
_FIRST_TRIAL_NUMBER = 79_000_000


@dataclass(frozen=True, slots=True)
class Renaming:
    """A record with the id and the file name that it is to have."""

    collection: RecordCollection
    record: Record
    new_id: str
    new_name: str
    """The new name of its file, without the suffix, or of its folder."""
    web_addresses: WebAddresses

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

    def __init__(self, renaming: Renaming, draft: FileDraft, records: Sequence[Record], *, links_only: bool) -> None:
        """Prepare to search a draft, whose file holds `records`. With `links_only`, an id in prose is no mention."""
        self._renaming, self._record, self._draft, self._records = renaming, renaming.record, draft, records
        self._text, self._index, self._links_only = draft.text, renaming.collection.index, links_only
        self._claimed = bytearray(len(self._text))
        self.left: list[tuple[int, str]] = []
        """The line of each thing that may mean the record and is not rewritten, with the reason."""

    def splices(self) -> list[Splice]:
        """Return the splices that rewrite the mentions, in order. Code blocks and remote URLs are skipped."""
        source = self._records[0].source if self._records else parse_source(self._text, self._draft.path)
        for block in (inner for outer in source.blocks for inner in outer.walk() if inner.kind == "code"):
            self._claim(*self._span(block.line, block.end_line))
        for remote in _REMOTE.finditer(self._text):
            if self._claim(*remote.span()) and not self._record.in_log and _stem(remote[0]) == name_of(self._record):
                self._leave(remote.start(), "this web address has its file's old name")
        names = [] if self._record.in_log else list(self._name_splices())
        for file in _FILE.finditer(self._text):
            self._claim(*file.span())
        return sorted(names + list(self._id_splices(names)) if self._record.number is not None else names)

    def _line(self, offset: int) -> int:
        return self._text.count("\n", 0, offset) + 1

    def _leave(self, offset: int, reason: str) -> None:
        self.left.append((self._line(offset), reason))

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

    def _id_splices(self, names: Sequence[Splice]) -> Iterator[Splice]:
        """Yield splices for the record's id, given those for its file's name.

        An id with its prefix is a mention anywhere. A bare number is one only as the record's own id, as the label of
        a link to its file, or where the record reader takes it for a link.
        """
        certain, foreign = self._id_places(names)
        doubtful, elsewhere = [], list(self._places_elsewhere())
        for match in self._id_pattern().finditer(self._text):
            offset, written = match.start(), match[0]
            if self._claimed[offset] or any(start <= offset < end for start, end in foreign):
                continue
            candidates = self._index.candidates(re.sub(r"\s?#|\s", "-", written), self._origin(offset))
            if offset in certain and (self._record in candidates or not match["prefix"]):
                yield self._splice(match)
            elif self._record not in candidates or self._links_only or self._is_in_a_path(match):
                continue
            elif reason := next((reason for start, end, reason in elsewhere if start <= offset < end), None):
                if self._is_id(match):
                    self._leave(offset, f"{written} {reason}")
            elif not (self._is_id(match) or self._text[max(offset - 2, 0) : match.end() + 1] in _wikilinks(written)):
                doubtful.append(match)
            elif len(candidates) > 1:
                self._leave(offset, f"{written} could mean another record too")
            else:
                yield self._splice(match)
        read = self._read_as_links(doubtful)
        for match in doubtful:
            if match in read:
                yield self._splice(match)
            elif (
                self._opens_own_title(match)
                or match[0].startswith("00")
                or (match["prefix"] or "").upper() in self._registers()
            ):
                self._leave(match.start(), f"{match[0]} is not written as a reference")

    def _places_elsewhere(self) -> Iterator[tuple[int, int, str]]:
        """Yield each span in which an id seems to be another repository's, with the reason."""
        for start, end, owner in foreign_ids(self._text):
            yield start, end, f"may be another repository's, as it is written with {owner!r}"
        for path in _PATH_BEFORE_ID.finditer(self._text):
            if not self._renaming.home.parent.as_posix().endswith(f"/{path['up'].strip('./')}".rstrip("/")):
                yield path.end(), path.end() + 1, f"is in the folder {path['up']}"
        id_pattern = self._id_pattern()
        for link in (link for pattern in _LINKS for link in pattern.finditer(self._text) if is_remote(link["to"])):
            texts = [span for span in self._texts_of(link) if id_pattern.search(self._text, *span)]
            if texts and link["to"] not in self._renaming.web_addresses:
                yield from ((*span, "labels a web address that may be another repository's") for span in texts)

    def _texts_of(self, link: re.Match[str]) -> Iterator[tuple[int, int]]:
        """Yield the span of a link's text. For a definition, yield that of each link that uses it too."""
        yield link.span("text")
        label = re.escape(link["text"])
        if link.re in _DEFINITIONS:
            uses = rf"(?:\[[^\[\]\n]*\])?\[{label}\](?!\()" if link.re is _DEFINITION else rf"{label}`?_\b"
            yield from (use.span() for use in re.finditer(uses, self._text, re.IGNORECASE))

    def _splice(self, match: re.Match[str]) -> Splice:
        return Splice(*match.span(), self._renaming.respelt(match[0]))

    def _id_pattern(self) -> re.Pattern[str]:
        """Return the pattern of the record's number, with any prefix that a register might have."""
        record = self._record
        own_prefix = re.escape(re.sub(r"[-_ #]*\d+[a-z]?$", "", record.id)) or "(?!)"
        letter = record.id[-1] * record.id[-1].isalpha()
        prefix = rf"(?P<prefix>(?i:{own_prefix})|(?:[A-Z]+-)*(?i:{REGISTERS}))(?:[-_ ]|\s?#)?"
        number = rf"0*{record.number}{letter}(?![A-Za-z0-9]|[-./:][0-9]|\.x\b)"
        return re.compile(rf"(?<![A-Za-z0-9-])(?:{prefix}|(?<![0-9][.:/]))(?P<number>{number})")

    def _origin(self, offset: int) -> Record | None:
        """Return the record that an offset is in. For an index, which has none, a record beside it stands in."""
        line, folder = self._line(offset), self._draft.path.parent
        beside = (other for other in self._renaming.collection.records if other.folder == folder)
        return next((other for other in self._records[::-1] if other.location.line <= line), None) or next(beside, None)

    def _registers(self) -> set[str]:
        """Return the id prefixes that mean this record's register in prose, so that `RFC 7` is left alone."""
        register = self._record.register.upper()
        return {register, register.removesuffix("S"), *register.split("-"), "ADR"} - {""}

    def _opens_own_title(self, match: re.Match[str]) -> bool:
        """Return whether a number starts the record's own title, where `2 Caches` may or may not give its id."""
        return self._record in self._records and self._text.startswith(self._record.title, match.start())

    def _is_in_a_path(self, match: re.Match[str]) -> bool:
        """Return whether an id is a folder's name in a path. `ADR-2/ADR-3` is a pair of ids."""
        return (
            self._text[match.start() - 1 : match.start()] == "/" == self._text[match.end() : match.end() + 1]
            and match[0].islower()
        )

    def _is_id(self, match: re.Match[str]) -> bool:
        """Return whether a number has its register's prefix."""
        prefix = (match["prefix"] or "").upper()
        is_everyday = prefix in EVERYDAY_REGISTERS and match[0] != self._record.id and match["number"][0] != "0"
        return prefix in self._registers() and not is_everyday

    def _read_as_links(self, matches: Sequence[re.Match[str]]) -> list[re.Match[str]]:
        """Return those of some numbers that the record reader takes for links to the record.

        Each is given a number of its own in a copy of the text, and the links of that copy then show which were read.
        """
        lines = {
            line
            for record in self._records
            for link in record.links
            if not link.is_to_file and self._index.target(link, record) is self._record
            for field in record.fields
            if field.name in (*LINK_KINDS, "status", "status-note")
            and field.line <= link.location.line <= field.end_line
            for line in range(field.line, field.end_line + 1)
        }
        tried = dict(enumerate((match for match in matches if self._line(match.start()) in lines), _FIRST_TRIAL_NUMBER))
        if not tried:
            return []
        trial = deepcopy(self._draft)
        for number, match in reversed(tried.items()):
            # The reader is surer of a number that is padded.
            trial.splice(*match.span("number"), "0" * match["number"].startswith("0") + str(number))
        links = (link for record in records_in(trial, self._records[0].root) for link in record.links)
        read = {identity.number for link in links if not link.is_to_file and (identity := leading_id(link.target))}
        return [match for number, match in tried.items() if number in read]

    def _id_places(self, names: Sequence[Splice]) -> tuple[set[int], list[tuple[int, int]]]:
        """Return the offsets at which an id is certainly this record's, and the spans in which it certainly is not."""
        certain: set[int] = set()
        foreign: list[tuple[int, int]] = []
        for link in (link for pattern in _LINKS for link in pattern.finditer(self._text)):
            address = link["to"]
            if not address or address[0] == "#":
                continue
            if page := self._page_by_id(address):
                certain.update([link.start("to") + page.start("id"), *self._labels(link)])
                continue
            # An id in a path, as in `assets/adr-002/`, names a folder that does not move. `@ref adr_2` is no path.
            if "/" in (path := address.partition("#")[0]):
                foreign.append((link.start("to"), link.start("to") + len(path)))
            if self._leads_here(address) or any(link.start("to") <= name.start < link.end("to") for name in names):
                certain.update(self._labels(link))
            elif link.re not in _DEFINITIONS and self._leads_to_another(address):
                foreign.append(link.span("text"))
        for record in self._records:
            for start, end in self._own_ids(record):
                if record is self._record:
                    certain.add(start)
                else:
                    foreign.append((start, end))
        return certain, foreign

    def _page_by_id(self, address: str) -> re.Match[str] | None:
        """Match an address on the team's site that gives only the record's folder and id, as `/adr/2` does."""
        page = _PAGE_BY_ID.match(address)
        is_ours = page and page["folder"] == self._record.folder.name and page["id"] != name_of(self._record)
        return page if page and is_ours and self._index.resolve(page["id"], self._record) is self._record else None

    def _leads_to_another(self, address: str) -> bool:
        """Return whether a local address that is not the record's is that of another record's file, present or gone."""
        stem = _stem(address)
        if is_remote(address) or not id_in_name(stem):
            return False
        return address[0] != "/" or self._record not in self._index.candidates(stem)

    def _labels(self, link: re.Match[str]) -> Iterator[int]:
        """Yield the offset of each id that labels a link to the record: `[2. Cache]`, but not `[2 replicas]`."""
        text = link["text"]
        lead = len(text) - len(text.lstrip(" *_`#(<"))
        if (split_title(text[lead:])[0] and not starts_with_compound(text[lead:])) or text.strip(" *_`#").isdigit():
            if link.re is _DEFINITION:
                yield from (
                    use.start() + 1 + lead for use in re.finditer(re.escape(f"[{text}]") + r"(?!\()", self._text)
                )
            else:
                yield link.start("text") + lead
        # In a record's own table, the first cell may as well count steps.
        cell = _FIRST_CELL.match(self._text, self._text.rfind("\n", 0, link.start()) + 1)
        if cell and (not self._records or not cell["id"].isdigit() or cell["id"][0] == "0"):
            yield cell.start("id")

    def _own_ids(self, record: Record) -> Iterator[tuple[int, int]]:
        """Yield the spans where a record gives its own id: in its heading, and in its id, title and slug fields."""
        part = body_of(record).title_part
        places = [(part.title, part.heading.line, part.heading.end_line)] if part and part.heading else []
        places += [
            (field.value, field.line, field.end_line)
            for field in record.fields
            if field.name == "title" or holds_id(field)
        ]
        own = leading_id(record.id)
        for text, line, end_line in places:
            identity = None if starts_with_compound(text) else split_title(text, own)[0]
            identity = identity or (leading_id(text) if text.strip("#*` ").isdigit() else None)
            matches = self._id_pattern().finditer(self._text, *self._span(line, end_line))
            if identity and identity.number == self._record.number and (match := next(matches, None)):
                yield match.span()


def _stem(address: str) -> str:
    """Return the name, without its suffix, of the file that an address leads to."""
    return stem_of(unquote(re.split(r"[#?]| \"", address)[0]).rstrip("/.,;").rpartition("/")[2])


def _wikilinks(written: str) -> list[str]:
    """Return how a wikilink to an id starts: with the id, and then its end, a label or a section."""
    return [f"[[{written}{after}" for after in "]|#"]
