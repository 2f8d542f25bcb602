"""Functions that read and validate decision records, and the public forms of their results.

The records are those under `root`, else under ADR_GRAPH_ROOT, else the project's, else those in the usual folders.
`exclude` gives globs of files there that are not records.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from odrgen.api.path_arguments import StrPath, optional_path
from odrgen.base.diagnostics import Diagnostic, Location
from odrgen.base.memory import collector_paused
from odrgen.records.graph import integrity, search
from odrgen.records.graph.collection import RecordCollection, open_collection
from odrgen.records.graph.integrity_report import IntegrityFinding, IntegrityReport
from odrgen.records.graph.record_baseline import apply_baselines
from odrgen.records.graph.roots import RootChoice
from odrgen.records.reading.record import LinkKind, Record


@dataclass(frozen=True, slots=True)
class DecisionRecord:
    """One decision record, in whatever style it was written. A part that it lacks is None."""

    id: str
    title: str
    status: str | None
    """The known status that `status_text` stands for."""
    status_text: str | None
    date: str | None
    """YYYY-MM-DD."""
    tags: tuple[str, ...]
    location: Location
    links: Mapping[str, tuple[str, ...]] = field(hash=False)
    """By kind of link, the ids that it leads to; as written, where they lead nowhere."""
    context: str | None = field(repr=False)
    decision: str | None = field(repr=False)
    consequences: str | None = field(repr=False)
    metadata: Mapping[str, Any] = field(repr=False, hash=False)
    """The front matter, whose scalars are all text."""
    text: str = field(repr=False)
    """The source: the whole file, or the record's own part of a log."""
    _record: Record = field(repr=False, compare=False)
    _collection: RecordCollection = field(repr=False, compare=False)

    def as_json(self) -> dict[str, object]:
        """Return what `adr read --json` prints."""
        return search.details(self._collection, self._record)


@dataclass(frozen=True, slots=True)
class RecordsResult:
    """The records that were read, and the faults met on the way. A faulty file does not stop the others."""

    records: tuple[DecisionRecord, ...]
    diagnostics: tuple[Diagnostic, ...]
    _collection: RecordCollection = field(repr=False, compare=False)

    def find(self, reference: str | int) -> DecisionRecord:
        """Return the record with this id, number or file. Raise `OdrgenError` unless there is exactly one."""
        return _public_record(self._collection, self._collection.find(str(reference)))

    def as_json(self) -> list[dict[str, object]]:
        """Return what `adr list --json` prints."""
        return [search.summary(self._collection, record) for record in self._collection.records]


@dataclass(frozen=True, slots=True)
class RecordFinding:
    """A defect or a signal. `record` is the id of the record that has it, and `target` that of a linked one."""

    kind: str
    record: str | None
    target: str | None
    location: Location
    message: str
    remedy: str


@dataclass(frozen=True, slots=True)
class RecordValidationResult:
    """What the integrity checks found. `defects` must be mended; `signals` are gaps that may be deliberate."""

    record_count: int
    defects: tuple[RecordFinding, ...]
    signals: tuple[RecordFinding, ...]
    diagnostics: tuple[Diagnostic, ...]
    """The faults met in reading that no finding repeats."""
    _report: IntegrityReport = field(repr=False, compare=False)

    @property
    def ok(self) -> bool:
        """Whether there is no defect."""
        return self._report.ok

    @property
    def baselined(self) -> tuple[RecordFinding, ...]:
        """The defects that the baseline excuses, which are not among `defects`."""
        return tuple(map(_public_finding, self._report.baselined))

    @property
    def mended(self) -> tuple[str, ...]:
        """The lines of the baseline that match no defect any more."""
        return self._report.mended

    def as_json(self) -> dict[str, object]:
        """Return what `adr validate --json` prints."""
        return self._report.as_json()


def read_records(
    root: StrPath | Iterable[StrPath] | None = None,
    *,
    project: StrPath | None = None,
    exclude: str | Iterable[str] = (),
) -> RecordsResult:
    """Read the decision records in one or more folders or log files. No project is needed."""
    collection = _open(root, project, exclude)
    records = tuple(_public_record(collection, record) for record in collection.records)
    return RecordsResult(records, collection.diagnostics, collection)


def validate_records(
    root: StrPath | Iterable[StrPath] | None = None,
    *,
    project: StrPath | None = None,
    exclude: str | Iterable[str] = (),
    update_baseline: bool = False,
) -> RecordValidationResult:
    """Run every integrity check on the decision records in one or more folders or log files. No project is needed.

    With `update_baseline`, the defects are recorded in the baseline, so that only new ones fail from then on.
    """
    with collector_paused():
        collection = _open(root, project, exclude)
        report = apply_baselines(integrity.validate(collection), optional_path(project), update=update_baseline)
    defects, signals = (tuple(map(_public_finding, findings)) for findings in (report.defects, report.signals))
    return RecordValidationResult(
        report.records, defects, signals, tuple(report.untold(collection.diagnostics)), report
    )


def _open(
    root: StrPath | Iterable[StrPath] | None, project: StrPath | None, exclude: str | Iterable[str]
) -> RecordCollection:
    roots = [root] if isinstance(root, str | PathLike) else root or ()
    choice = RootChoice(tuple(map(Path, roots)), (exclude,) if isinstance(exclude, str) else tuple(exclude))
    return open_collection(choice, optional_path(project))


def _public_record(collection: RecordCollection, record: Record) -> DecisionRecord:
    return DecisionRecord(
        id=record.id,
        title=record.title,
        status=record.status,
        status_text=record.status_text,
        date=record.date,
        tags=record.tags,
        location=record.location,
        links={kind: tuple(ids) for kind in get_args(LinkKind) if (ids := collection.linked_ids(record, kind))},
        context=record.text_of("context") or None,
        decision=record.text_of("decision") or None,
        consequences=record.text_of("consequences") or None,
        metadata=dict(record.metadata),
        text=search.text_of(record),
        _record=record,
        _collection=collection,
    )


def _public_finding(finding: IntegrityFinding) -> RecordFinding:
    return RecordFinding(
        str(finding.kind), finding.record, finding.target, finding.location, finding.message, finding.remedy
    )
