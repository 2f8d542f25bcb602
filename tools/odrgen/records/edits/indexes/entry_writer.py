"""Writes index entries in the style of those that a page has."""

import re
from collections import Counter
from collections.abc import Sequence
from urllib.parse import quote, unquote

from odrgen.records.edits.indexes.entry_slots import EntrySlot, SlotKind, slots_of, written_title
from odrgen.records.edits.indexes.index_entries import LEAD, IndexEntry, cells_of, name_in
from odrgen.records.edits.new_ids import slug, with_number
from odrgen.records.edits.new_record_text import escaped
from odrgen.records.edits.revision import name_of
from odrgen.records.edits.status_marks import LEGEND, MARK
from odrgen.records.edits.styles import cased_like, relative_path
from odrgen.records.reading.field_names import known_name
from odrgen.records.reading.record import Record
from odrgen.records.reading.status import stage_in, status_of
from odrgen.text.markup.source import Source

_MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|(?<=\{)[{%]")
_REMARKED = re.compile(
    r"(?P<mark>[*_`]*+)(?:\[[^\[\]]*\]\([^()]*\)|[^\[])+?(?P=mark)"
    r"(?P<remark>(?:[,;:.]\s|\s[\u00b7\u2013\u2014-]\s|\s\(|<br).*)"
)
_ASIDE = r"[ ,:;\u2013\u2014-]*(?:\([*_]*\0[*_]*\)|\[\0\]|([*_`]*)\0\1\.?)"


def statuses_in(text: str) -> set[str]:
    """Return the statuses that the words of a text name. Active is another word for accepted here."""
    found = {status_of(word) for word in (text, *re.findall(r"[^\W\d_]+", text))}
    return {"accepted" if status == "active" else status for status in found if status}


def status_word(record: Record) -> str:
    """Return a record's status in a word or two, as the record spells it."""
    text = " ".join(MARK.sub("", record.status_text or "").split())
    words = (word for word in re.findall(r"[^\W\d_]+", text) if status_of(word) == record.status)
    return stage_in(text) or (next(words, record.status) if record.status else text[:40])


def as_entry_text(text: str, markup: str) -> str:
    """Return one line that a link's text or a table's cell shows literally."""
    text = re.sub(r"\s+", " ", text)
    if markup == "markdown":
        return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", text)
    text = escaped(text, markup)
    return text.replace("|", "&#124;") if markup == "asciidoc" else text.replace("<", "\\<")


def column_value(record: Record, column: str) -> str:
    """Return what a record says under the name of a table's column, if anything."""
    name = known_name(column)
    values = {"tags": ", ".join(record.tags), "description": record.description, "date": record.date}
    values |= {"status": cased_like("A", status_word(record)), "title": record.title}
    if name in values:
        return values[name] or ""
    fields = (field for field in record.fields if column and field.label.casefold() == column.casefold())
    return next((field.value for field in fields if field.value and "](" not in field.value), "")


class EntryWriter:
    """Knows how one page words its entries. `is_generated` says that its titles are never the team's own words."""

    def __init__(self, page: Source, entries: Sequence[IndexEntry], *, is_generated: bool) -> None:
        self._page, self._is_generated = page, is_generated
        self._slots = {entry.line: slots_of(entry) for entry in entries}
        self._live = [(entry, entry.record) for entry in entries if entry.record]
        used = Counter((record.status, self._text(entry, "mark")) for entry, record in self._live)
        self._marks = {status: mark for (status, mark), _ in reversed(used.most_common()) if mark}
        around = "\n".join(line for number, line in enumerate(page.text.split("\n"), 1) if number not in self._slots)
        legend = {status_of(word): mark for mark, word in LEGEND.findall(around)}
        self._marks |= {status: mark for status, mark in legend.items() if status}
        verbatim = sum(self._has_title(entry, record) for entry, record in self._live)
        self._copies_titles = verbatim >= max(1, len(self._live) - 1)

    def _text(self, entry: IndexEntry, kind: SlotKind) -> str:
        return next((entry.text[slot.start : slot.end] for slot in self._slots[entry.line] if slot.kind == kind), "")

    def _has_title(self, entry: IndexEntry, record: Record) -> bool:
        return slug(self._text(entry, "title")) == slug(record.title)

    def new(self, record: Record, run: Sequence[IndexEntry]) -> str:
        """Return an entry for a record, like the latest of the commonest kind in a list."""

        def kinds(entry: IndexEntry) -> tuple[str, ...]:
            return tuple(slot.kind for slot in self._slots[entry.line] if slot.kind != "own")

        counts = Counter(map(kinds, run))
        model = max(run, key=lambda entry: (counts[kinds(entry)], -len(self._slots[entry.line]), entry.line))
        values = {slot: self._value(slot, model, record) for slot in self._slots[model.line]}
        for slot in values:
            if (
                not values[slot]
                and model.text[slot.start - 1 :].startswith("[")
                and model.text.startswith("](", slot.end)
            ):
                values[slot] = as_entry_text(record.id, self._page.markup)  # A link needs a text.
        return self._filled(model, values, run)

    def refreshed(self, entry: IndexEntry, record: Record, run: Sequence[IndexEntry]) -> str:
        """Return an entry with what is out of date put right. The team's own words stay."""
        stale = [slot for slot in self._slots[entry.line] if self._is_stale(slot, entry, record)]
        values = {slot: self._value(slot, entry, record) for slot in stale}
        for slot in stale:
            if slot.kind == "status" and (remarked := _REMARKED.fullmatch(entry.text, slot.start, slot.end)):
                values[slot] = remarked["mark"] + values[slot] + remarked["mark"] + remarked["remark"]
        return self._filled(entry, values, run)

    def _is_stale(self, slot: EntrySlot, entry: IndexEntry, record: Record) -> bool:
        text = entry.text[slot.start : slot.end]
        if self._is_generated and slot.kind in ("status", "date") and entry.form == "row":
            value = self._value(slot, entry, record)
            return bool(value) and not text.casefold().startswith(value.casefold())
        if slot.kind == "status":
            stated = statuses_in(text)
            return bool(record.status and stated and not stated & statuses_in(record.status))
        if slot.kind == "mark":
            is_known = any(status and _same_mark(mark, text) for status, mark in self._marks.items())
            return bool(record.status and is_known and not _same_mark(self._marks.get(record.status, ""), text))
        if slot.kind == "title" and not self._has_title(entry, record):
            # A file keeps its first title in its name, so an entry that agrees with the name is from before a change.
            was_title = name_in(entry.address).endswith(slug(text)) and slug(text) not in slug(record.title)
            return self._is_generated or (self._copies_titles and was_title)
        return entry.record is None and slot.kind in ("address", "number")

    def _value(self, slot: EntrySlot, model: IndexEntry, record: Record) -> str:
        old, markup = model.text[slot.start : slot.end], self._page.markup
        match slot.kind:
            case "address" if old != model.address:
                return f"({quote(relative_path(self._page.path, record.location.path))})"
            case "address":
                return self._address(model, record)
            case "mark":
                own = MARK.search(record.status_text or "")
                return self._marks.get(record.status) or (own[0] if own else "")
            case "number":
                return record.id if record.number is None else with_number(old, record.number) + _letter(record)
            case "title" if model.form == "toctree":
                return record.title
            case "title" if markup == record.source.markup == "markdown" and "`" in (title := written_title(record)):
                pieces = enumerate(re.split(r"(`[^`|]+`)", title))
                return "".join(piece if index % 2 else as_entry_text(piece, markup) for index, piece in pieces)
        texts = {
            "file": record.location.path.name,
            "name": name_of(record),
            "title": record.title,
            "description": record.description,
            "date": record.date,
            "status": cased_like(old or "A", status_word(record).lower()),
        }
        return as_entry_text(
            (texts[slot.kind] or "") if slot.kind in texts else column_value(record, slot.column), markup
        )

    def _address(self, model: IndexEntry, record: Record) -> str:
        """Return a record's address, with the same base, suffix and quoting as the model's."""
        old, theirs = model.address.partition("#")[0], model.record
        is_plain = model.form == "toctree" or f"[[{old}" in model.text or ":doc:`" in model.text
        spelled = str if is_plain or " " in old else quote
        path = relative_path(self._page.path, record.location.path)
        name = name_in(old)
        if theirs and name != name_of(theirs) and record.number is not None:
            return with_number(old, record.number)
        is_alike = not theirs or (theirs.folder, theirs.file.rpartition(".")[2]) == (
            record.folder,
            path.rpartition(".")[2],
        )
        if is_alike and (written := next((text for text in (name, quote(name)) if text in old), None)):
            before, _, after = old.rpartition(written)
            return before + spelled(name_of(record)) + after
        has_suffix = unquote(old).endswith(theirs.location.path.suffix) if theirs else True
        return "./" * old.startswith("./") + spelled(path if has_suffix else path.rpartition(".")[0])

    def _filled(self, entry: IndexEntry, values: dict[EntrySlot, str], run: Sequence[IndexEntry]) -> str:
        """Return an entry's text with new values. Outside a table, an empty one takes its punctuation with it."""
        text = entry.text
        for slot, value in sorted(values.items(), reverse=True):
            is_dropped = not value and (entry.form != "row" or slot.kind == "mark")
            text = text[: slot.start] + ("\0" if is_dropped else value) + text[slot.end :]
        if not values:
            return text
        start = lead.end() if (lead := LEAD.match(text)) else 0
        text = text[:start] + re.sub(
            _ASIDE, "", re.sub(r"(?:^|(?<=\| ))[*_`]*\0[*_`]*[ :\u2013\u2014-]*", "", text[start:])
        )
        if entry.form == "row":
            return _aligned(text, entry, run)
        first, *others = text.split("\n")
        olds = entry.text.split("\n")[1:]
        kept = (new for new, old in zip(others, olds, strict=True) if new == old or re.search(r"\w", new))
        return "\n".join([first, *kept]).rstrip("\n")


def _letter(record: Record) -> str:
    return record.id[-1] if record.id[-1].isalpha() else ""


def _same_mark(one: str, other: str) -> bool:
    return one.replace("\ufe0f", "") == other.replace("\ufe0f", "")


def _aligned(row: str, model: IndexEntry, run: Sequence[IndexEntry]) -> str:
    """Return a row with its cells as wide as the model's, where the table pads them."""
    if not any(cell[0].endswith("  ") and cell[0].strip() for entry in run for cell in cells_of(entry.text)):
        return row
    for cell, theirs in reversed(list(zip(cells_of(row), cells_of(model.text), strict=False))):
        if row[cell.end() : cell.end() + 1] == "|":
            row = row[: cell.start()] + f"{cell[0].rstrip()} ".ljust(len(theirs[0])) + row[cell.end() :]
    return row
