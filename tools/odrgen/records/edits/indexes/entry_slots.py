"""Finds what each part of an index entry says of its record: its address, number, title, status and so on."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from odrgen.records.edits.field_positions import body_of
from odrgen.records.edits.indexes.index_entries import LEAD, IndexEntry, cells_of, name_in
from odrgen.records.edits.revision import name_of
from odrgen.records.edits.status_marks import MARK
from odrgen.records.reading.field_names import known_name
from odrgen.records.reading.identity import id_in_name, split_title
from odrgen.records.reading.record import Record
from odrgen.records.reading.status import status_of

SlotKind = Literal["address", "file", "name", "number", "title", "description", "date", "status", "mark", "own"]

_TAKEN = "\0"
_SYNTAX = re.compile(r":doc:|xref:|link:|[@\\](?:subpage|ref) |(?<!\\)</?\w+(?: href=\"\0*\")?/?>|\[[ xX]\] ")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_LINKED = r"\[[^\[\]]*\]\([^()]*\)"
_STATUS = re.compile(
    rf"(?:^|(?<=[(\[*_`\0])|(?<=[-:,\0\u2013\u2014)] ))[^\W\d_]+(?: (?:by|in|on) (?:{_LINKED}|[^()\[\]*\0\n])+)?"
    r"(?=[)\]*_`:,]| [-\u2013\u2014\0]|\.?\s*$)",
    re.M,
)
_LABEL = re.compile(r"([^\W\d_]+)[*_]*:[*_]* ")
_WORDS = re.compile(rf"(?:{_LINKED}|`[^`\0]+`|[^\W_])(?:{_LINKED}|\([^()\0]*\)|\\.|[^\0\n\[\]()<\\])*")


class EntrySlot(NamedTuple):
    """A part of an entry's text. One of the kind `own` holds the team's own words."""

    start: int
    end: int
    kind: SlotKind
    column: str = ""


def written_title(record: Record) -> str:
    """Return a record's title with the code spans that its heading has."""
    part = body_of(record).title_part
    source = split_title(part.heading.text)[1] if part and part.heading else ""
    return source if source.replace("`", "") == record.title else record.title


def slots_of(entry: IndexEntry) -> list[EntrySlot]:
    """Return the slots of an entry, in order. What lies between them is the index's punctuation and labels."""
    finder = _SlotFinder(entry)
    if entry.form == "row":
        finder.find_in_cells()
    else:
        finder.find_in_text()
    slots = sorted(finder.slots)
    own = [index for index, slot in enumerate(slots) if slot.kind == "own"]
    titled = [index for index in own if known_name(slots[index].column) == "title"]
    unnamed = [index for index in own if known_name(slots[index].column) in (None, "id", "description")]
    if all(slot.kind != "title" for slot in slots):
        for index in (titled or unnamed)[:1]:
            slots[index] = slots[index]._replace(kind="title")
    return slots


class _SlotFinder:
    """Finds slots from the most certain to the least, blanking each so that it is found only once."""

    def __init__(self, entry: IndexEntry) -> None:
        self._entry, self._rest = entry, entry.text
        self.slots: list[EntrySlot] = []
        if entry.form != "row" and (lead := LEAD.match(entry.text)):
            self._blank(0, lead.end())
        if entry.address_span:
            self._take(*entry.address_span, "address")
            self._rest = re.sub(r"\]?[(<]+\0+[>)]+|\0+(?:\[|\\?\||>)", lambda m: _TAKEN * len(m[0]), self._rest)
        self._rest = _SYNTAX.sub(lambda syntax: _TAKEN * len(syntax[0]), self._rest)

    def find_in_text(self) -> None:
        self._find_verbatim(0, len(self._rest))
        self._find_number(0, len(self._rest))
        for label in _LABEL.finditer(self._rest):
            if known_name(label[1]):
                self._blank(*label.span())
        self._first(_DATE, 0, len(self._rest), "date")
        for mark in list(MARK.finditer(self._rest))[:1]:
            self._take(*mark.span(), "mark")
        for status in [status for status in _STATUS.finditer(self._rest) if status_of(status[0])][-1:]:
            self._take(status.start(), status.start() + len(status[0].rstrip()), "status")
        for start, end in list(self._words(0, len(self._rest))):
            self._take(start, end, "own")

    def find_in_cells(self) -> None:
        for cell, column in zip(cells_of(self._entry.text), (*self._entry.columns, *[""] * 99), strict=False):
            start, end = cell.span()
            name, text = known_name(column), self._rest[start:end]
            if name == "status" or (not name and status_of(text) and len(text.split()) < 3 and _TAKEN not in text):
                for mark in list(MARK.finditer(self._rest, start, end))[:1]:
                    self._take(*mark.span(), "mark", column)
                self._take_rest(start, end, "status", column)
            elif name in ("date", "created", "updated"):
                self._take_rest(start, end, "date", column)
            else:
                self._find_verbatim(start, end)
                if _TAKEN in text or len(text.split()) < 3:
                    self._find_number(start, end)
                if _TAKEN not in self._rest[start:end]:
                    self._take_rest(start, end, "own", column)
                for span in list(self._words(start, end)):
                    self._take(*span, "own", column if _TAKEN in text else "")

    def _find_verbatim(self, start: int, end: int) -> None:
        if not (record := self._entry.record):
            return
        texts: list[tuple[SlotKind, str | None]] = [("file", record.location.path.name)]
        is_only_number = record.number is not None and name_of(record) == record.id
        texts += [("name", name_of(record))] * (not is_only_number and name_of(record) != record.title)
        texts += [("title", written_title(record)), ("title", record.title), ("description", record.description)]
        for kind, text in texts:
            if text and all(slot.kind != kind for slot in self.slots):
                letters = r"\\?".join(map(re.escape, text))
                flags = re.NOFLAG if kind == "name" else re.IGNORECASE
                self._first(re.compile(rf"(?<![^\W_])\\?{letters}(?![^\W_]| \w)", flags), start, end, kind)

    def _find_number(self, start: int, end: int) -> None:
        identity = id_in_name(name_in(self._entry.address))
        number = self._entry.record.number if self._entry.record else identity and identity.number
        pattern = re.compile(rf"(?<![\w.-])(?:[A-Za-z]+(?:-[A-Za-z]+)*[-_]|[A-Z]+ ?)?#?(0*{number}[a-z]?)(?!\w|[-.]\d)")
        match = None if number is None else pattern.search(self._rest, start, end)
        if match and not (self._entry.form == "row" and re.search(r"\w", self._rest[start : match.start()])):
            self._take(*match.span(1), "number")
            self._blank(*match.span())

    def _words(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        for words in _WORDS.finditer(self._rest, start, end):
            text = words[0].rstrip(" *_:,-\u2013\u2014\\")
            yield words.start(), words.start() + len(text)

    def _first(self, pattern: re.Pattern[str], start: int, end: int, kind: SlotKind) -> None:
        if match := pattern.search(self._rest, start, end):
            self._take(*match.span(), kind)

    def _take_rest(self, start: int, end: int, kind: SlotKind, column: str) -> None:
        """Make a slot of what is left of a cell, within any emphasis. That of an empty cell is empty."""
        text = self._rest[start:end]
        rest = text.strip(f"{_TAKEN} ")
        rest = inner[2] if (inner := re.fullmatch(r"([*_`]+)([^*_`]+)\1", rest)) else rest
        if _TAKEN not in rest and (rest or _TAKEN not in text):
            start += text.index(rest) if rest else min(1, len(text))
            self._take(start, start + len(rest), kind, column)

    def _take(self, start: int, end: int, kind: SlotKind, column: str = "") -> None:
        self.slots.append(EntrySlot(start, end, kind, column))
        self._blank(start, end)

    def _blank(self, start: int, end: int) -> None:
        self._rest = self._rest[:start] + _TAKEN * (end - start) + self._rest[end:]
