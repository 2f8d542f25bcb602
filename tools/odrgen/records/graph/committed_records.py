"""Reads and validates the records as git holds them: staged for the next commit, or at a revision."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from odrgen.base.diagnostics import Diagnostic, OdrgenError
from odrgen.base.files.trees import GitTree
from odrgen.base.git import Repository
from odrgen.project.project_file import RecordRoot
from odrgen.records.graph import integrity
from odrgen.records.graph.collection import RecordCollection, read_collection, require_roots
from odrgen.records.graph.integrity_report import IntegrityFinding, IntegrityReport
from odrgen.records.reading.record import Record


def repository_of(root: RecordRoot) -> Repository:
    """Return the repository that holds a root, or raise."""
    real_root = root.path.resolve()
    return Repository.containing(next(filter(Path.is_dir, (real_root, *real_root.parents))))


def read_committed(roots: Sequence[RecordRoot], revision: str | None) -> RecordCollection:
    """Read the records at a revision, or with None as they are staged. A root that is nowhere at all raises."""
    repository = repository_of(roots[0])
    tree = GitTree.staged(repository) if revision is None else GitTree.at(repository, revision)
    require_roots([root for root in roots if not tree.exists(root.path)])
    return read_collection(roots, tree)


def without_inherited(
    report: IntegrityReport, staged: RecordCollection, roots: Sequence[RecordRoot]
) -> tuple[IntegrityReport, list[Diagnostic]]:
    """Return a report on the staged records and the faults met in reading them, less all that `HEAD` has too."""
    old: Counter[object] = Counter()
    old_faults = set()
    # There may be no commit yet, or the next one may mend a policy that could not be read.
    with suppress(OdrgenError):
        committed = read_committed(roots, "HEAD")
        old_report = integrity.validate(committed)
        new_ids = {before.id: after.id for before, after in renumbered(committed.records, staged.records)}
        old.update(_identity(finding, new_ids) for finding in (*old_report.defects, *old_report.signals))
        old_faults = {
            (fault.code, fault.message, fault.location and fault.location.path) for fault in committed.diagnostics
        }
    new, inherited = list[IntegrityFinding](), list[IntegrityFinding]()
    for finding in (*report.defects, *report.signals):
        old[identity := _identity(finding, {})] -= 1
        (inherited if old[identity] >= 0 else new).append(finding)
    faults = [
        fault
        for fault in report.untold(staged.diagnostics)
        if (fault.code, fault.message, fault.location and fault.location.path) not in old_faults
    ]
    return replace(
        report,
        defects=tuple(finding for finding in new if finding.is_defect),
        signals=tuple(finding for finding in new if not finding.is_defect),
        inherited=tuple(finding for finding in inherited if finding.is_defect),
    ), faults


def renumbered(before: Sequence[Record], after: Sequence[Record]) -> list[tuple[Record, Record]]:
    """Return both versions of each record that has kept its title and changed its id."""
    old_names, new_names = ({(record.id, record.title) for record in group} for group in (before, after))
    arrived = [new for new in after if (new.id, new.title) not in old_names]
    gone = (old for old in before if (old.id, old.title) not in new_names)
    return [(old, new) for old in gone for new in arrived if new.title == old.title]


def _identity(finding: IntegrityFinding, new_ids: Mapping[str, str]) -> object:
    """Return what a finding is known by from one commit to the next, in which its file, line or wording may change."""
    path = finding.location.path
    record, target = (name and new_ids.get(name, name) for name in (finding.record, finding.target))
    return finding.kind, finding.is_defect, finding.subject or record or path, path.parent, target
