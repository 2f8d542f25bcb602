"""A record under edit. A change is kept only if the record, read again, says what was meant and nothing else moved."""

import posixpath
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from copy import deepcopy
from pathlib import Path
from typing import TypeAlias

from odrgen.base.diagnostics import OdrgenError, Problems
from odrgen.project.project_file import InputFile
from odrgen.records.edits.draft import FileDraft
from odrgen.records.edits.front_matter_keys import Splice
from odrgen.records.edits.plan import changed_meanwhile
from odrgen.records.reading.identity import stands_for_folder
from odrgen.records.reading.record import Field, Record, Role
from odrgen.records.reading.record_parser import RecordFile, read_document
from odrgen.text.markup import parse_source

Way: TypeAlias = Splice | Callable[[FileDraft], None]

_KEPT: tuple[Role, ...] = ("context", "decision", "consequences")


def home_of(path: Path, root: InputFile) -> Path:
    """The file, or its folder where each record has one."""
    return path.parent if stands_for_folder(path.stem) and root.path in path.parent.parents else path


def name_of(record: Record) -> str:
    home = home_of(record.location.path, record.root)
    return home.stem if home == record.location.path else home.name


def draft_of(record: Record) -> FileDraft:
    draft = FileDraft(record.location.path)
    if draft.text != record.source.text and parse_source(_as_read(draft), draft.path).text != record.source.text:
        raise OdrgenError(changed_meanwhile(draft.path))
    return draft


def _as_read(draft: FileDraft) -> str:
    return draft.text.translate(dict.fromkeys(range(0xDC80, 0xDD00), "\ufffd"))


def records_in(draft: FileDraft, root: InputFile) -> list[Record]:
    """What would be read from a draft once it is written."""
    path = draft.moved_to or draft.path
    home = home_of(path, root)
    base = root.path.parent if path == root.path or root.path.is_file() else root.path
    file, within = path.relative_to(base).as_posix(), posixpath.dirname(home.relative_to(base).as_posix())
    name = path.stem if home == path else home.name
    source = parse_source(_as_read(draft), path)
    found = read_document(RecordFile(source, file, root, name, within if base == root.path else ".."), Problems())
    return [] if isinstance(found, str) else [reading.record for reading in found]


class Revision:
    def __init__(self, record: Record, draft: FileDraft | None = None) -> None:
        """Records of one log share a draft, and are revised one after the other."""
        self.draft = draft or draft_of(record)
        self._root = record.root
        saved = [each.location for each in records_in(FileDraft(self.draft.path), record.root)] if record.in_log else []
        self._place = saved.index(record.location) if record.location in saved else 0
        self._all = records_in(self.draft, record.root)
        if not self._all or self.record.id != record.id:
            raise self.draft.unsafe(f"{record.id} cannot be told apart in its file", record.location.line)

    @property
    def record(self) -> Record:
        return self._all[self._place]

    def fields(self, name: str) -> list[Field]:
        return [field for field in self.record.fields if field.name == name]

    def span(self, field: Field) -> tuple[int, int]:
        return self.draft.offset(field.line), self.draft.offset(field.end_line + 1)

    def attempt(self, ways: Iterable[Way], says: Callable[[Record], bool], changing: Collection[str]) -> bool:
        """Take the first way after which the record `says` it, with only the fields and links named changed."""
        for way in ways:
            trial = deepcopy(self.draft)
            try:
                trial.splice(*way) if isinstance(way, Splice) else way(trial)
            except OdrgenError:
                continue
            after = records_in(trial, self._root)
            if len(after) == len(self._all) and says(after[self._place]) and self._keeps(after, changing):
                self.draft, self._all = trial, after
                return True
        return False

    def _keeps(self, after: list[Record], changing: Collection[str]) -> bool:
        for old, new in zip(self._all, after, strict=True):
            free = changing if old is self.record else ()
            if Counter(_facts(old, free)) - Counter(_facts(new, free)):
                return False
        return len(after[0].source.diagnostics) <= len(self.record.source.diagnostics)

    def refusal(self, what: str) -> OdrgenError:
        faults = self.record.source.diagnostics
        cause = f" ({faults[0].message})" if faults else ""
        return self.draft.unsafe(f"no way was found to {what} in {self.record.id}{cause}", self.record.location.line)


def _facts(record: Record, changing: Collection[str]) -> Iterator[object]:
    yield record.id, record.title
    yield from ((role, word) for role in _KEPT for word in record.text_of(role).split())
    yield from ((field.name, field.value) for field in record.fields if field.name not in changing)
    yield from {(link.kind, link.target) for link in record.links if link.kind not in changing}
