"""The integrity of the decision records, and the guard on accepted decisions."""

from odrgen.base.diagnostics import counted
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult
from odrgen.records.graph import guard, integrity
from odrgen.records.graph.integrity_report import IntegrityReport

INTEGRITY, GUARD = "decision-integrity", "decision-guard"


def check_integrity(evidence: EmittedGraphs) -> GateResult:
    if not evidence.corpus.project.records:
        return GateResult(INTEGRITY, (), "the project has no records", skipped=True)
    report = integrity.validate(evidence.corpus.records)
    return _result(INTEGRITY, report, f"{counted(report.records, 'record')}, {counted(len(report.signals), 'signal')}")


def check_guard(evidence: EmittedGraphs) -> GateResult:
    if evidence.since is None:
        return GateResult(GUARD, (), "no revision is given with --since", skipped=True)
    report = guard.guard(evidence.corpus.records, evidence.since)
    return _result(GUARD, report, f"{counted(report.records, 'record')} accepted at {evidence.since}")


def _result(name: str, report: IntegrityReport, summary: str) -> GateResult:
    return GateResult(name, tuple(found.as_diagnostic() for found in report.defects), summary)
