"""Reads the records under some roots into one collection, and looks records up in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.codes.record_codes import DecisionCode
from odrgen.base.diagnostics import Diagnostic, OdrgenError, Problems, did_you_mean, failure, shown
from odrgen.project.project_file import InputFile
from odrgen.records.graph.roots import find_roots
from odrgen.records.reading.folders import read_folder, read_folders
from odrgen.records.reading.record import Folder, LinkKind, Record
from odrgen.records.reading.record_index import RecordIndex


@dataclass(frozen=True, slots=True, eq=False)
class RecordCollection:
    """The records under some roots, with their index and the diagnostics from reading them."""

    roots: tuple[InputFile, ...]
    records: tuple[Record, ...]
    index: RecordIndex
    skipped: tuple[tuple[Path, str], ...]
    """Each file that gave no record, and why."""
    diagnostics: tuple[Diagnostic, ...]

    def find(self, reference: str) -> Record:
        """Return the record that an id, a number or a file names. Raise if there is none or several."""
        by_file = [record for record in self.records if reference in (record.file, shown(record.location.path))]
        candidates = by_file or self.index.candidates(reference)
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            listed = ", ".join(f"{record.id} ({record.location})" for record in candidates)
            message = f"{reference!r} could be any of {listed}"
            raise failure(DecisionCode.AMBIGUOUS, message, None, "Name it by its whole id, or by its file.")
        remedy = f"{did_you_mean(reference, (record.id for record in self.records))}`odrgen adr list` shows the ids."
        raise failure(DecisionCode.UNKNOWN, f"there is no record {reference!r}", None, remedy)

    def linked_ids(self, record: Record, kind: LinkKind) -> list[str]:
        """Return the ids that a record's links of one kind point to. An unresolved link gives its target as written."""
        targets = ((link, self.index.target(link, record)) for link in record.links if link.kind == kind)
        return list(dict.fromkeys(target.id if target else link.target for link, target in targets))


def read_collection(roots: Sequence[InputFile]) -> RecordCollection:
    """Read the records under some roots. A faulty record gives a diagnostic, and only a missing root raises."""
    problems = Problems()
    missing = [root for root in roots if not root.path.exists()]
    if missing:
        remedy = "Correct the path, or create the folder."
        raise OdrgenError(
            *(
                Diagnostic(FileCode.MISSING, f"{shown(root.path)} does not exist", root.named_at, remedy)
                for root in missing
            )
        )
    return _collected(roots, [read_folder(root, problems) for root in roots], problems)


def read_project_records(roots: Sequence[InputFile], problems: Problems) -> RecordCollection:
    """Read a project's records for the compiler and its gates. `problems` gets the faults as compiling weighs them."""
    faults = Problems()
    return _collected(roots, read_folders(roots, problems, faults), faults)


def _collected(roots: Sequence[InputFile], folders: Sequence[Folder], problems: Problems) -> RecordCollection:
    records = tuple(record for folder in folders for record in folder.records)
    skipped = tuple(
        (root.path / file if root.path.is_dir() else root.path, reason)
        for root, folder in zip(roots, folders, strict=True)
        for file, reason in folder.skipped
    )
    return RecordCollection(tuple(roots), records, RecordIndex(records), skipped, tuple(problems))


def open_collection(root: Path | None = None, project: Path | None = None) -> RecordCollection:
    """Find the roots of the records, and read them."""
    return read_collection(find_roots(root, project))
