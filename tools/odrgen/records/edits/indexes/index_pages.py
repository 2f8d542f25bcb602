"""Finds the pages that list a collection's records, and plans their update."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Location, OdrgenError, Problems, failure, shown
from odrgen.records.edits import okf_migration
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.indexes.index_entries import EntryReader, IndexEntry, lists_by_glob
from odrgen.records.edits.indexes.index_update import IndexUpdate, in_order, renumber
from odrgen.records.edits.indexes.new_index import write_first_entries
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import name_of
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.folder_pages import folders_above, pages_in
from odrgen.records.graph.okf_conformance import has_field
from odrgen.records.reading.record import Record
from odrgen.text.markup import SUFFIXES, parse_source, stem_of
from odrgen.text.markup.source import Source

_NAMES = ("index", "_index", "toc", "readme")
_OF_A_LIST = re.compile(r"\b(?:index|contents|toc|log|list|register|decisions|records|adrs|rfcs)\W*$", re.IGNORECASE)
_NEW_NAMES = {"rst": "index.rst", "asciidoc": "README.adoc"}


class _Page(NamedTuple):
    """A page, with its entries."""

    draft: FileDraft
    source: Source
    entries: list[IndexEntry]

    @property
    def listed(self) -> set[Location]:
        return {entry.record.location for entry in self.entries if entry.record}


def update_indexes(collection: RecordCollection, page: Path | None = None) -> Plan:
    """Return the plan that brings each root's index up to date, or that lists every record in `page`."""
    records = [record for record in collection.records if not record.in_log]
    if collection.records and not records:
        message, remedy = "these records share one file, which is its own index", "Give each a file of its own."
        raise failure(EditCode.INDEX, message, Location(collection.records[0].location.path), remedy)
    keeper = _IndexKeeper(records)
    if page:
        path = Path(os.path.normpath(page.absolute()))
        if SUFFIXES.get(path.suffix.lower()) in (None, "html") or path in keeper.record_files:
            message = "an index is a Markdown, reStructuredText or AsciiDoc file that is not itself a record"
            raise failure(EditCode.INDEX, message, Location(path), "Name another file.")
        keeper.assign(keeper.read(path), records)
    for root in () if page else collection.roots:
        keeper.find_pages(root.path, [record for record in records if record.root == root])
    return replace(plan_of(keeper.drafts()), diagnostics=tuple(keeper.problems))


class _IndexKeeper:
    """Decides which page lists which records."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.record_files = {record.location.path for record in records}
        self.problems = Problems()
        self._reader = EntryReader(records)
        self._duties: dict[Path, tuple[_Page, list[Record]]] = {}

    def read(self, path: Path) -> _Page:
        return self._page(FileDraft(path, None if os.path.lexists(path) else b""))

    def _page(self, draft: FileDraft) -> _Page:
        source = parse_source(draft.text, draft.path)
        return _Page(draft, source, self._reader.entries(source) if source.markup != "html" else [])

    def assign(self, page: _Page, records: Sequence[Record]) -> None:
        self._duties.setdefault(page.draft.path, (page, []))[1].extend(records)

    def find_pages(self, root: Path, records: list[Record]) -> None:
        """Assign a root's records to its pages. A subfolder with its own index needs no place in the root's."""
        own_index = set[Path]()
        for folder in sorted({record.folder for record in records if root in record.folder.parents}):
            inside = [record for record in records if record.folder == folder]
            for page in self._indexes_in(folder, inside, is_near=True):
                self.assign(page, inside)
                own_index.add(folder)
        others = [record for record in records if record.folder not in own_index]
        pages = self._indexes_in(root, others or records, is_near=True) if records else []
        for folder in folders_above(root) if others else ():
            pages = pages or self._indexes_in(folder, others, is_near=False)
        for page in pages or ([self._page_to_start(root, others)] if others else []):
            folders = {entry.record.folder for entry in page.entries if entry.record}
            unlisted = {record.folder for record in others} - folders if folders == {root} else set()
            for folder in sorted(unlisted):
                message = f"this index lists no subfolder, so the records in {shown(folder)} are left out"
                remedy = "To have them listed, add one of them by hand. Or leave them out with --exclude."
                self.problems.warn(EditCode.INDEX, message, Location(page.draft.path), remedy)
            self.assign(page, [record for record in records if record.folder not in (own_index - folders) | unlisted])

    def _pages_in(self, folder: Path) -> Iterator[_Page]:
        for path in (path for path in pages_in(folder) if path not in self.record_files):
            try:
                yield self.read(path)
            except OdrgenError:
                if stem_of(path.name).lower() in _NAMES:
                    raise

    def _indexes_in(self, folder: Path, records: Sequence[Record], *, is_near: bool) -> list[_Page]:
        """Return the pages that list most of the records, or else a nearby index that has fallen far behind."""
        locations, pages = {record.location for record in records}, list(self._pages_in(folder))
        named = [page for page in pages if is_near and stem_of(page.draft.path.name).lower() in _NAMES]
        most = [page for page in pages if 2 * len(page.listed & locations) >= len(locations) + (page not in named)]
        return most or [page for page in named if any(map(_is_in_a_list_of_records, page.entries))][:1]

    def _page_to_start(self, root: Path, records: Sequence[Record]) -> _Page:
        """Return the page that gets the first list: the folder's index or README, or else a new file."""
        folder = root.parent if root.is_file() else root
        named = {stem_of(page.draft.path.name).lower(): page for page in self._pages_in(folder)}
        for page in (named[name] for name in _NAMES if name in named):
            if 2 * sum(name_of(record) in page.source.text for record in records) > len(records) > 2:
                message = "this page names the records, but not in a list, table or toctree that can be kept"
                remedy = "Give each record one list item or one row, or name another page with --file."
                raise failure(EditCode.INDEX, message, Location(page.draft.path), remedy)
            if page.source.markup != "html":
                return page
        if all(has_field(record, "type") for record in records):
            return self._page(FileDraft(folder / "index.md", okf_migration.NOTICE.encode()))
        markup = Counter(record.source.markup for record in records).most_common(1)[0][0]
        return self.read(folder / _NEW_NAMES.get(markup, "README.md"))

    def drafts(self) -> Iterator[FileDraft]:
        for page, records in self._duties.values():
            if okf_migration.NOTICE in page.source.text and page.draft.path.name.lower() == "index.md":
                yield from okf_migration.okf_index(page.draft.path.parent, records, Problems())
            elif records and not lists_by_glob(page.source):
                yield self._updated(page, records)

    def _updated(self, page: _Page, records: list[Record]) -> FileDraft:
        """Return the draft of an updated page, after checking that it lists every record."""
        if page.entries:
            IndexUpdate(page.source, page.entries, records).write(page.draft)
        else:
            write_first_entries(page.draft, page.source, sorted(records, key=in_order))
        after = self._page(page.draft)
        listed = after.listed
        if missing := [record.id for record in records if record.location not in listed]:
            message = f"no way was found to list {', '.join(missing[:5])} like the others"
            raise failure(EditCode.INDEX, message, Location(page.draft.path), "Nothing was changed. Add it by hand.")
        renumber(page.draft, page.entries, after.entries)
        return page.draft


def _is_in_a_list_of_records(entry: IndexEntry) -> bool:
    return entry.form in ("row", "toctree") or not entry.heading or bool(_OF_A_LIST.search(entry.heading.text))
