"""The gates on the decision records: their integrity, and the guard on accepted decisions."""

from odrgen.base.diagnostics import counted
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult
from odrgen.records.graph import guard, integrity
from odrgen.records.graph.integrity_report import IntegrityReport

INTEGRITY, GUARD = "decision-integrity", "decision-guard"


def check_integrity(graphs: EmittedGraphs) -> GateResult:
    """Report the defects that `adr validate` finds."""
    if not graphs.corpus.project.records:
        return GateResult(INTEGRITY, (), "the project has no records", skipped=True)
    report = integrity.validate(graphs.corpus.records)
    return _result(INTEGRITY, report, f"{counted(report.records, 'record')}, {counted(len(report.signals), 'signal')}")


def check_guard(graphs: EmittedGraphs) -> GateResult:
    """Report the decisions that were accepted at the `since` revision and have been rewritten or removed."""
    if graphs.since is None:
        return GateResult(GUARD, (), "no revision is given with --since", skipped=True)
    report = guard.guard(graphs.corpus.records, graphs.since)
    return _result(GUARD, report, f"{counted(report.records, 'record')} accepted at {graphs.since}")


def _result(name: str, report: IntegrityReport, summary: str) -> GateResult:
    return GateResult(name, tuple(defect.as_diagnostic() for defect in report.defects), summary)
