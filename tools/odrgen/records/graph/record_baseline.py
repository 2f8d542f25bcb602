"""Finds the baseline of each root of records, and takes the defects that it excuses out of a report."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from odrgen.base.baseline import Baseline, Scope, name_from, write_baselines
from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Diagnostic
from odrgen.base.files.trees import DISK, FileTree
from odrgen.records.graph.integrity_report import IntegrityFinding, IntegrityReport
from odrgen.records.graph.roots import project_of

GATE = "decision-integrity"


def apply_baselines(
    report: IntegrityReport,
    project: Path | None,
    only: IntegrityCode | None = None,
    *,
    update: bool = False,
    tree: FileTree = DISK,
) -> IntegrityReport:
    """Return the report with its old defects set apart. With `update`, first record every defect as old.

    A project's records share its baseline. Any other root has its own, in it or beside its log file.
    """
    names_by_folder: dict[Path, dict[Path, str]] = defaultdict(dict)
    unchecked: dict[Path, set[Path]] = {}
    for root in report.roots:
        if owner := project_of(root, project):
            folder, listed = owner.root, {listed.path.resolve(): listed.path for listed in owner.records}
            names_by_folder[folder][root] = name_from(folder, listed[root.resolve()])
            unchecked.setdefault(folder, set(listed)).discard(root.resolve())
        else:
            folder = root if root.is_dir() else root.parent
            names_by_folder[folder][root] = name_from(folder, root)
    baselines = {folder: Baseline(folder, tree=tree) for folder in names_by_folder}
    excused: set[int] = set()
    mended: list[str] = []
    for folder, names in names_by_folder.items():
        defects = [defect for defect in report.defects if _root_of(defect, report.roots) in names]
        findings = with_subjects(defects, names)
        scope = _scope(None if unchecked.get(folder) == set() else names.values(), only)
        if update:
            baselines[folder].record(GATE, findings, scope)
        comparison = baselines[folder].compare(GATE, findings, scope)
        excused.update(id(defect) for index, defect in enumerate(defects) if index not in comparison.new)
        mended += comparison.mended
    if update:
        write_baselines(*baselines.values())
    return replace(
        report,
        defects=tuple(defect for defect in report.defects if id(defect) not in excused),
        baselined=tuple(defect for defect in report.defects if id(defect) in excused),
        mended=tuple(mended),
        baselines=tuple(baseline.path for baseline in baselines.values() if tree.exists(baseline.path)),
    )


def with_subjects(defects: Sequence[IntegrityFinding], root_names: dict[Path, str]) -> tuple[Diagnostic, ...]:
    """Return defects as diagnostics whose subjects are the name of the root, the record and any target."""
    diagnostics = []
    for defect in defects:
        root = _root_of(defect, root_names)
        about = defect.subject or defect.record or name_from(root, defect.location.path)
        subject = f"{root_names[root]}: {about}" + (f" -> {defect.target}" if defect.target else "")
        diagnostics.append(replace(defect.as_diagnostic(), subject=subject.replace("\n", " ")))
    return tuple(diagnostics)


def _root_of(defect: IntegrityFinding, roots: Collection[Path]) -> Path:
    """Return the first root that holds a defect's file, or else the first root."""
    return next((root for root in roots if defect.location.path.is_relative_to(root)), next(iter(roots)))


def _scope(root_names: Collection[str] | None, only: IntegrityCode | None) -> Scope:
    """Return the scope of a run on these roots, or on all, that looks for every kind of defect or `only` one."""
    prefixes = ("",) if root_names is None else tuple(f"{name}: " for name in root_names)
    return lambda entry: entry.subject.startswith(prefixes) and (only is None or entry.code == str(only))
