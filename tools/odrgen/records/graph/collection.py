"""Reads the records under some roots into one collection, and looks records up in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.codes.record_codes import DecisionCode
from odrgen.base.diagnostics import Diagnostic, OdrgenError, Problems, did_you_mean, failure, shown
from odrgen.base.files.trees import DISK, FileTree
from odrgen.base.files.write import recover
from odrgen.project.project_file import RecordRoot
from odrgen.records.graph.policy_file import PolicyFile, find_policy_file
from odrgen.records.graph.roots import RootChoice, find_roots
from odrgen.records.reading.folders import read_folders, read_roots
from odrgen.records.reading.record import Folder, LinkKind, Record, RecordLink
from odrgen.records.reading.record_index import RecordIndex


@dataclass(frozen=True, slots=True, eq=False)
class RecordCollection:
    """The records under some roots, with their index and the diagnostics from reading them."""

    roots: tuple[RecordRoot, ...]
    records: tuple[Record, ...]
    index: RecordIndex
    skipped: tuple[tuple[Path, str], ...]
    """Each file that gave no record, and why."""
    diagnostics: tuple[Diagnostic, ...]
    policy_files: Mapping[Path, PolicyFile]
    """By the path of each root."""
    tree: FileTree
    """Where the records were read from, and so where the files that they name are looked for."""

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
        return list(dict.fromkeys(target.id if target else self.unresolved_name(link) for link, target in targets))

    def unresolved_name(self, link: RecordLink) -> str:
        """Return what a link that leads to no record gives: its id, or its file where that id is another record's."""
        if link.is_to_file and self.index.candidates(link.target):
            return link.path.name if link.path else link.name or link.target
        return link.target


def read_collection(roots: Sequence[RecordRoot], tree: FileTree = DISK) -> RecordCollection:
    """Read the records under some roots. A faulty record gives a diagnostic, and only a missing root raises.

    In a tree of git's, a root that is not there has no records.
    """
    require_roots(roots if tree.is_on_disk else ())
    problems = Problems()
    roots, policy_files = _under_policies(roots, tree, problems)
    return _collected(roots, read_roots(roots, problems, tree), problems, policy_files, tree)


def require_roots(roots: Sequence[RecordRoot]) -> None:
    """Raise if any of some roots does not exist."""
    remedy = "Correct the path, or create the folder."
    missing = [
        Diagnostic(FileCode.MISSING, f"{shown(root.path)} does not exist", root.named_at, remedy)
        for root in roots
        if not root.path.exists()
    ]
    if missing:
        raise OdrgenError(*missing)


def read_project_records(roots: Sequence[RecordRoot], problems: Problems) -> RecordCollection:
    """Read a project's records for the compiler and its gates. `problems` gets the faults as compiling weighs them."""
    faults = Problems()
    roots, policy_files = _under_policies(roots, DISK, faults)
    return _collected(roots, read_folders(roots, problems, faults), faults, policy_files, DISK)


def _under_policies(
    roots: Sequence[RecordRoot], tree: FileTree, problems: Problems
) -> tuple[list[RecordRoot], dict[Path, PolicyFile]]:
    """Return the roots with the exclusions and status words of their policies, and those policies.

    A fault in a policy is only a warning here. It stops the integrity checks.
    """
    if tree.is_on_disk:
        recover(*(root.path for root in roots))
    files = {root.path: find_policy_file(root.path, tree) for root in roots}
    problems.add(*(replace(fault, severity="warning") for file in files.values() for fault in file.faults))
    settings = [files[root.path].settings for root in roots]
    return [
        replace(root.excluding(own.exclude, root.path), statuses={**root.statuses, **own.statuses})
        for root, own in zip(roots, settings, strict=True)
    ], files


def _collected(
    roots: Sequence[RecordRoot],
    folders: Sequence[Folder],
    problems: Problems,
    policy_files: Mapping[Path, PolicyFile],
    tree: FileTree,
) -> RecordCollection:
    records = tuple(record for folder in folders for record in folder.records)
    skipped = tuple(
        (root.path if tree.is_file(root.path) else root.path / file, reason)
        for root, folder in zip(roots, folders, strict=True)
        for file, reason in folder.skipped
    )
    return RecordCollection(tuple(roots), records, RecordIndex(records), skipped, tuple(problems), policy_files, tree)


def open_collection(choice: RootChoice | Path | None = None, project: Path | None = None) -> RecordCollection:
    """Find the roots of the records, and read them."""
    return read_collection(find_roots(choice, project))
