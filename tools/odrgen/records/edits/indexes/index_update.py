"""Brings the lists of one index page up to date, changing only the entries that are missing, dead or stale."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import TypeAlias

from odrgen.records.edits.draft import FileDraft
from odrgen.records.edits.indexes.entry_writer import EntryWriter, status_word, statuses_in
from odrgen.records.edits.indexes.index_entries import LEAD, IndexEntry, name_in
from odrgen.records.edits.revision import name_of
from odrgen.records.edits.styles import cased_like, heading_like
from odrgen.records.reading.identity import id_in_name
from odrgen.records.reading.record import Record
from odrgen.text.markup.source import Block, Source

_Run: TypeAlias = list[IndexEntry]
"""The entries of one form under one heading."""

_GENERATED = re.compile(r"<!-- *(?:adrlog|Kept up to date by `odrgen)|^// Kept up to date by `odrgen", re.M)
_RETIRED = {"superseded", "deprecated", "rejected", "removed"}
_LONGEST_STATUS_HEADING = 6


def in_order(record: Record) -> tuple[bool, str, int, str]:
    """Return the key by which records are listed: their number, or else their date."""
    if record.number is None:
        return True, record.date or "", 0, record.file
    return False, "" if record.id[:1].isdigit() else record.register, record.number, record.file


class IndexUpdate:
    """The changes to one page, held by line until all are known."""

    def __init__(self, page: Source, entries: Sequence[IndexEntry], records: Sequence[Record]) -> None:
        self._page, self._entries, self._records = page, entries, sorted(records, key=in_order)
        self._writer = EntryWriter(page, entries, is_generated=bool(_GENERATED.search(page.text)))
        self._lines = page.text.split("\n")
        self._runs = [
            list(run) for _, run in groupby(entries, key=lambda entry: (entry.heading, entry.form, entry.columns))
        ]
        self._by_status = self._status_headings()
        self._texts: dict[int, str | None] = {}
        """The new text of the entry at a line, or None to remove it."""
        self._added: dict[int, list[str]] = defaultdict(list)
        """The texts that follow a line."""
        self._heirs: dict[int, Record] = {}
        """The record that the entry at a line now stands for, though its file was renamed."""
        self._new_sections: dict[str, list[str]] = defaultdict(list)

    def write(self, draft: FileDraft) -> None:
        """Make the changes in a draft of the page."""
        listed = {entry.record.location for entry in self._entries if entry.record}
        for run in self._runs:
            here = [record for entry in run if (record := self._revise(entry, run))]
            listed |= {record.location for record in here}
            if len(self._runs) > 1 and self._is_whole(run):
                known = {record.location for record in here}
                for record in (record for record in self._records if record.location not in known):
                    self._insert(record, self._writer.new(record, run), run)
                    listed.add(record.location)
        for record in (record for record in self._records if record.location not in listed):
            self._add(record, None)
        self._add_sections()
        self._apply(draft)

    def _is_whole(self, run: _Run) -> bool:
        """Return whether a list is meant to have every record, as it repeats what the page's other lists have."""
        own = {entry.record.location for entry in run if entry.record}
        return run[0].heading not in self._by_status and all(
            entry.record.location in own for entry in self._entries if entry.record
        )

    def _status_headings(self) -> dict[Block, set[str]]:
        """Return the headings that group the entries by status, with the statuses of each."""
        headings = [block for block in self._page.blocks if block.kind == "heading" and block.level > 1]
        named = {
            heading: statuses
            for heading in headings
            if len(heading.text.split()) <= _LONGEST_STATUS_HEADING and (statuses := statuses_in(heading.text))
        }
        levels = {entry.heading.level for entry in self._entries if entry.heading and entry.heading in named}
        named = {heading: statuses for heading, statuses in named.items() if heading.level in levels}
        return named if len(named) > 1 else {}

    def _revise(self, entry: IndexEntry, run: _Run) -> Record | None:
        """Refresh, move or remove an entry, and return its record."""
        if not (record := entry.record or self._renamed(entry, run)):
            self._texts[entry.line] = None
            return None
        self._heirs[entry.line] = record
        text = self._texts[entry.line] = self._writer.refreshed(entry, record, run)
        status, theirs = statuses_in(record.status or ""), self._by_status.get(entry.heading) if entry.heading else None
        if (
            status
            and theirs
            and not status & theirs
            and (self._heading_for(record) or (status <= _RETIRED and not theirs & _RETIRED))
        ):
            self._texts[entry.line] = None
            if not any(
                other.record is record and other.heading and status & self._by_status.get(other.heading, set())
                for other in self._entries
            ):
                self._add(record, text if len({(e.form, e.columns) for e in self._entries}) == 1 else None)
        return record

    def _renamed(self, entry: IndexEntry, run: _Run) -> Record | None:
        """Return the one unlisted record whose file has the id, or else the words, of a dead entry's."""

        def halves(name: str) -> set[object]:
            identity = id_in_name(name)
            return {identity, name.removeprefix(identity.id) or identity} if identity else {name}

        listed, old = {other.record.location for other in run if other.record}, halves(name_in(entry.address))
        heirs = [record for record in self._records if record.location not in listed and halves(name_of(record)) & old]
        return heirs[0] if len(heirs) == 1 else None

    def _heading_for(self, record: Record) -> Block | None:
        """Return the heading with a record's own word for its status, else the plainest that means it."""
        status, word = statuses_in(record.status or ""), status_word(record).casefold()
        headings = [heading for heading, statuses in self._by_status.items() if statuses & status]
        return min(
            headings, key=lambda block: (not block.text.casefold().startswith(word), len(block.text)), default=None
        )

    def _add(self, record: Record, text: str | None) -> None:
        """Add an entry: under its status where the page groups by that, else in the list of the record before it."""
        heading = self._heading_for(record)
        runs = [run for run in self._runs if run[0].heading == heading] if heading else []
        run = max(runs or self._runs, key=lambda run: _nearness(run, record))
        text = text or self._writer.new(record, run)
        if runs or not (self._by_status and record.status):
            self._insert(record, text, run)
        elif heading:
            following = [
                block.line for block in self._page.blocks if block.kind == "heading" and block.line > heading.line
            ]
            line = self._last_text_before(following[0] if following else len(self._lines) + 1)
            self._added[line] += [text] if self._added[line] else ["", *self._header(run), text]
        else:
            section = self._new_sections[status_word(record).lower()]
            section += [text] if section else [*self._header(run), text]

    def _last_text_before(self, line: int) -> int:
        return next(number for number in range(line - 1, 0, -1) if self._lines[number - 1].strip())

    def _header(self, run: _Run) -> list[str]:
        """Return the lines that start a Markdown table, or none for a list."""
        tables = (
            block for block in self._page.blocks if block.kind == "table" and block.line < run[0].line <= block.end_line
        )
        return next((self._lines[table.line - 1 : table.line + 1] for table in tables), [])

    def _add_sections(self) -> None:
        last = next((entry for entry in reversed(self._entries) if entry.heading in self._by_status), None)
        for word, lines in self._new_sections.items():
            if last and last.heading:
                heading = heading_like(self._page, last.heading.line, cased_like(last.heading.text, word))
                block = next(block for block in self._page.blocks if block.line <= last.line <= block.end_line)
                self._added[max(block.end_line, last.end_line)] += ["", *heading, "", *lines]

    def _insert(self, record: Record, text: str, run: _Run) -> None:
        """Put an entry where the order of a list has it."""
        live = [(entry, other) for entry in run if (other := entry.record or self._heirs.get(entry.line))]
        precedes = _order_of([record for _, record in live])
        before = [entry for entry, other in live if precedes(other, record)]
        gap = [""] * (run[0].form == "heading" or any(not self._lines[entry.line - 2].strip() for entry in run[1:2]))
        if before or not live:
            line, lines = (before or run)[-1].end_line, [*gap, text]
        else:
            line, lines = run[0].line - 1, [text, *gap]
        is_descending = len(live) > 1 and precedes is _is_later
        position = 0 if is_descending else len(self._added[line])
        self._added[line][position:position] = lines

    def _apply(self, draft: FileDraft) -> None:
        ends = {entry.end_line: entry for entry in self._entries}
        for line in sorted({*ends, *self._added}, reverse=True):
            if added := self._added[line]:
                draft.insert_after(line, "\n".join(added).split("\n"))
            if (entry := ends.get(line)) and (text := self._texts[entry.line]) != entry.text:
                is_alone = (
                    text is None and not "".join([self._lines[entry.line - 2], *draft.lines[line : line + 1]]).strip()
                )
                if text is None:
                    draft.replace_lines(entry.line - is_alone, line, [])
                else:
                    draft.splice(draft.offset(entry.line), draft.offset(entry.line) + len(entry.text), text)


def renumber(draft: FileDraft, before: Sequence[IndexEntry], after: Sequence[IndexEntry]) -> None:
    """Number the items of ordered lists as they were: by their records' numbers, or counting up from 1."""
    old = [(entry, int(lead["ordinal"])) for entry in before if (lead := _ordinal(entry))]
    by_number = all(entry.record.number == ordinal for entry, ordinal in old if entry.record)
    counted = all(
        [ordinal for _, ordinal in run] == list(range(1, len(run) + 1))
        for run in (list(items) for _, items in groupby(old, key=lambda item: item[0].heading))
    )
    for _, run in groupby(filter(_ordinal, after), key=lambda entry: entry.heading) if by_number or counted else ():
        for position, entry in enumerate(run, 1):
            number = entry.record.number if by_number and entry.record else position
            if (lead := _ordinal(entry)) and number not in (None, int(lead["ordinal"])):
                start = draft.offset(entry.line)
                draft.splice(start + lead.start("ordinal"), start + lead.end("ordinal"), str(number))


def _ordinal(entry: IndexEntry) -> re.Match[str] | None:
    lead = LEAD.match(entry.text)
    return lead if lead and lead["ordinal"] and entry.form == "item" else None


def _nearness(run: _Run, record: Record) -> tuple[object, ...]:
    """Return how well a list suits a record: it has records of the same folder, and the one just before it."""
    others = [entry.record for entry in run if entry.record]
    earlier = [in_order(other) for other in others if in_order(other) < in_order(record)]
    return any(other.folder == record.folder for other in others), max(earlier, default=()), len(others)


def _is_earlier(one: Record, other: Record) -> bool:
    return in_order(one) < in_order(other)


def _is_later(one: Record, other: Record) -> bool:
    return in_order(one) > in_order(other)


def _is_first_by_title(one: Record, other: Record) -> bool:
    return one.title.casefold() < other.title.casefold()


def _order_of(records: Sequence[Record]) -> Callable[[Record, Record], bool]:
    """Return the order that a list follows best, as a test of whether one record precedes another."""
    orders = (_is_earlier, _is_later, _is_first_by_title)
    return max(orders, key=lambda precedes: sum(precedes(*pair) for pair in pairwise(records)))
