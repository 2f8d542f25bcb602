"""The gates on the decision records: their integrity, and the guard on accepted decisions."""

from odrgen.base.baseline import name_from
from odrgen.base.diagnostics import counted
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult
from odrgen.records.graph import guard, integrity, record_baseline

INTEGRITY, GUARD = record_baseline.GATE, "decision-guard"


def check_integrity(graphs: EmittedGraphs) -> GateResult:
    """Report the defects that `adr validate` finds."""
    if not graphs.corpus.project.records:
        return GateResult(INTEGRITY, (), "the project has no records", skipped=True)
    report = integrity.validate(graphs.corpus.records)
    root_names = {root: name_from(graphs.corpus.project.root, root) for root in report.roots}
    summary = f"{counted(report.records, 'record')}, {counted(len(report.signals), 'signal')}"
    return GateResult(INTEGRITY, record_baseline.with_subjects(report.defects, root_names), summary)


def check_guard(graphs: EmittedGraphs) -> GateResult:
    """Report the decisions that were in force at the `since` revision and have been rewritten or removed."""
    if graphs.since is None:
        return GateResult(GUARD, (), "no revision is given with --since", skipped=True)
    report = guard.guard(graphs.corpus.records, graphs.since)
    findings = tuple(defect.as_diagnostic() for defect in report.defects)
    unjudged = f"; {len(report.unjudged)} with no known status not judged" if report.unjudged else ""
    return GateResult(GUARD, findings, f"{counted(report.records, 'record')} in force at {graphs.since}{unjudged}")
