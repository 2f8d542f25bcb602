"""Runs the gates over one compiled project, at the severities that it sets."""

from collections.abc import Collection
from dataclasses import replace

from odrgen.build.corpus import Corpus
from odrgen.diagnostics import Location, OdrgenError, Problems, did_you_mean
from odrgen.diagnostics.codes.checks import CheckCode
from odrgen.gates import banned
from odrgen.gates.evidence import Evidence
from odrgen.gates.result import CheckResult, GateResult
from odrgen.gates.table import GATES, Gate


def run_gates(
    corpus: Corpus, only: Collection[str] = (), *, preview: bool = False, since: str | None = None
) -> CheckResult:
    """A gate that `only` names is run even where the project turns it off."""
    _check_settings(corpus, only)
    evidence = Evidence(corpus, preview=preview, since=since)
    results = (_run(gate, evidence, bool(only)) for gate in GATES if not only or gate.name in only)
    return CheckResult(tuple(results), corpus.warnings)


def _check_settings(corpus: Corpus, only: Collection[str]) -> None:
    project, problems, names = corpus.project, Problems(), [gate.name for gate in GATES]
    named: list[tuple[str, Location | None]] = [(name, None) for name in only]
    named += [(name, project.locate(("gates", "severity", name))) for name in project.gate_severities]
    for name, place in named:
        if name not in names:
            remedy = f"{did_you_mean(name, names)}The gates are {', '.join(names)}."
            problems.error(CheckCode.UNKNOWN_GATE, f"no gate is called {name!r}", place, remedy)
    banned.constructs(corpus, problems)
    problems.stop_on_errors()


def _run(gate: Gate, evidence: Evidence, asked_for: bool) -> GateResult:
    severity = evidence.corpus.project.gate_severities.get(gate.name)
    if severity == "off" and not asked_for:
        return GateResult(gate.name, (), "turned off in the project file", skipped=True)
    if evidence.preview and gate.reads_output:
        return GateResult(gate.name, (), "the committed output holds no proposals", skipped=True)
    try:
        result = gate.run(evidence)
    except OdrgenError as error:
        # The other gates may well name the cause, so they still run.
        return GateResult(gate.name, error.diagnostics, "could not be checked")
    if severity is None or severity == "off":
        return result
    return replace(result, findings=tuple(replace(found, severity=severity) for found in result.findings))
