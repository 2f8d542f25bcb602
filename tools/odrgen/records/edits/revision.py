"""Edits one record by trial: a change is kept only if the record, parsed again, has that change and no other."""

import posixpath
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from copy import deepcopy
from pathlib import Path
from typing import TypeAlias

from odrgen.base.diagnostics import OdrgenError, Problems
from odrgen.project.project_file import RecordRoot
from odrgen.records.edits.draft import FileDraft
from odrgen.records.edits.front_matter_keys import Splice
from odrgen.records.edits.plan import changed_meanwhile
from odrgen.records.reading.identity import stands_for_folder
from odrgen.records.reading.record import Field, Record, Role
from odrgen.records.reading.record_parser import RecordFile, read_document
from odrgen.text.markup import parse_source

TrialEdit: TypeAlias = Splice | Callable[[FileDraft], None]
"""A candidate edit: a splice, or a function that changes a draft."""

_PRESERVED_ROLES: tuple[Role, ...] = ("context", "decision", "consequences")


def home_of(path: Path, root: RecordRoot) -> Path:
    """Return the path that stands for a record: its folder where each record has its own, or else its file."""
    return path.parent if stands_for_folder(path.stem) and root.path in path.parent.parents else path


def name_of(record: Record) -> str:
    """Return the name of a record's own folder, or else of its file without the suffix."""
    home = home_of(record.location.path, record.root)
    return home.stem if home == record.location.path else home.name


def draft_of(record: Record) -> FileDraft:
    """Return a draft of a record's file. Raise if the file has changed since the record was read."""
    draft = FileDraft(record.location.path)
    if draft.text != record.source.text and parse_source(_as_read(draft), draft.path).text != record.source.text:
        raise OdrgenError(changed_meanwhile(draft.path))
    return draft


def _as_read(draft: FileDraft) -> str:
    """Return a draft's text as the record reader sees it, with undecodable bytes as U+FFFD."""
    return draft.text.translate(dict.fromkeys(range(0xDC80, 0xDD00), "\ufffd"))


def records_in(draft: FileDraft, root: RecordRoot) -> list[Record]:
    """Return the records that would be read from a draft once it is written."""
    path = draft.moved_to or draft.path
    home = home_of(path, root)
    base = root.path.parent if path == root.path or root.path.is_file() else root.path
    file, within = path.relative_to(base).as_posix(), posixpath.dirname(home.relative_to(base).as_posix())
    name = path.stem if home == path else home.name
    source = parse_source(_as_read(draft), path)
    parsed = read_document(RecordFile(source, file, root, name, within if base == root.path else ".."), Problems())
    return [] if isinstance(parsed, str) else [reading.record for reading in parsed]


class Revision:
    """One record being edited, with the draft of its file."""

    def __init__(self, record: Record, draft: FileDraft | None = None) -> None:
        """Start editing a record. To edit two records of one log, pass the second the `draft` of the first."""
        self.draft = draft or draft_of(record)
        self._root = record.root
        saved = (
            [other.location for other in records_in(FileDraft(self.draft.path), record.root)] if record.in_log else []
        )
        self._records = records_in(self.draft, record.root)
        # A record that is being added to a log is only in the draft.
        places = saved if len(saved) == len(self._records) else [other.location for other in self._records]
        self._position = places.index(record.location) if record.location in places else 0
        if not self._records or self.record.id != record.id:
            raise self.draft.unsafe(f"{record.id} cannot be told apart in its file", record.location.line)

    @property
    def record(self) -> Record:
        """The record as the draft now reads."""
        return self._records[self._position]

    def fields(self, name: str) -> list[Field]:
        return [field for field in self.record.fields if field.name == name]

    def span(self, field: Field) -> tuple[int, int]:
        """Return the start and end offsets of a field's lines in the draft."""
        return self.draft.offset(field.line), self.draft.offset(field.end_line + 1)

    def attempt(
        self, edits: Iterable[TrialEdit], succeeded: Callable[[Record], bool], changing: Collection[str]
    ) -> bool:
        """Apply the first of `edits` that works, and return whether any did.

        An edit works if `succeeded` accepts the resulting record, and nothing is lost but the fields and kinds of link
        named in `changing`.
        """
        for edit in edits:
            trial = deepcopy(self.draft)
            try:
                trial.splice(*edit) if isinstance(edit, Splice) else edit(trial)
            except OdrgenError:
                continue
            after = records_in(trial, self._root)
            if (
                len(after) == len(self._records)
                and succeeded(after[self._position])
                and self._preserves_the_rest(after, changing)
            ):
                self.draft, self._records = trial, after
                return True
        return False

    def _preserves_the_rest(self, after: list[Record], changing: Collection[str]) -> bool:
        """Return whether every record of the file keeps its facts, and the file gains no diagnostic."""
        for old, new in zip(self._records, after, strict=True):
            exempt = changing if old is self.record else ()
            if Counter(_facts(old, exempt)) - Counter(_facts(new, exempt)):
                return False
        return len(after[0].source.diagnostics) <= len(self.record.source.diagnostics)

    def refusal(self, action: str) -> OdrgenError:
        """Return the error for when no candidate edit could carry out `action`."""
        faults = self.record.source.diagnostics
        cause = f" ({faults[0].message})" if faults else ""
        return self.draft.unsafe(f"no way was found to {action} in {self.record.id}{cause}", self.record.location.line)


def _facts(record: Record, changing: Collection[str]) -> Iterator[object]:
    """Yield what an edit must preserve: the id, the title, the words of the main sections, fields and links."""
    yield record.id, record.title
    yield from ((role, word) for role in _PRESERVED_ROLES for word in record.text_of(role).split())
    yield from ((field.name, field.value) for field in record.fields if field.name not in changing)
    yield from {(link.kind, link.target) for link in record.links if link.kind not in changing}
