"""The integrity of the decision records, and the guard on accepted decisions."""

from odrgen.decisions import guard, integrity
from odrgen.decisions.findings import Report
from odrgen.diagnostics.wording import counted
from odrgen.gates.evidence import Evidence
from odrgen.gates.result import GateResult

INTEGRITY, GUARD = "decision-integrity", "decision-guard"


def check_integrity(evidence: Evidence) -> GateResult:
    if not evidence.corpus.project.records:
        return GateResult(INTEGRITY, (), "the project has no records", skipped=True)
    report = integrity.validate(evidence.records)
    return _result(INTEGRITY, report, f"{counted(report.records, 'record')}, {counted(len(report.signals), 'signal')}")


def check_guard(evidence: Evidence) -> GateResult:
    if evidence.since is None:
        return GateResult(GUARD, (), "no revision is given with --since", skipped=True)
    report = guard.guard(evidence.records, evidence.since)
    return _result(GUARD, report, f"{counted(report.records, 'record')} accepted at {evidence.since}")


def _result(name: str, report: Report, summary: str) -> GateResult:
    return GateResult(name, tuple(found.as_diagnostic() for found in report.defects), summary)
