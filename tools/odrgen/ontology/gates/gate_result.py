"""The result of one gate, and of a run of several."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from odrgen.base.diagnostics import Diagnostic, counted


@dataclass(frozen=True, slots=True)
class GateResult:
    """What one gate found, and a line that sums it up."""

    name: str
    findings: tuple[Diagnostic, ...]
    summary: str
    skipped: bool = False

    @property
    def ok(self) -> bool:
        """Whether the gate passed. Warnings do not fail it."""
        return all(finding.severity != "error" for finding in self.findings)

    @property
    def status(self) -> Literal["passed", "warned", "failed", "skipped"]:
        if self.findings:
            return "warned" if self.ok else "failed"
        return "skipped" if self.skipped else "passed"

    def as_json(self) -> dict[str, object]:
        findings = [finding.as_json() for finding in self.findings]
        return {"gate": self.name, "ok": self.ok, "status": self.status, "summary": self.summary, "findings": findings}


@dataclass(frozen=True, slots=True)
class CheckResult:
    """The result of each gate that was run."""

    gates: tuple[GateResult, ...]
    warnings: tuple[Diagnostic, ...]
    """The warnings from compiling, which belong to no gate."""

    @property
    def ok(self) -> bool:
        return all(gate.ok for gate in self.gates)

    def as_json(self) -> dict[str, object]:
        warnings = [warning.as_json() for warning in self.warnings]
        return {"ok": self.ok, "gates": [gate.as_json() for gate in self.gates], "warnings": warnings}


def concluded(name: str, findings: Iterable[Diagnostic], checked: str) -> GateResult:
    """Return a gate's result, with its findings in file order. `checked` says what was examined."""
    ordered = tuple(sorted(set(findings), key=_order))
    return GateResult(name, ordered, f"{counted(len(ordered), 'problem')} in {checked}" if ordered else checked)


def _order(finding: Diagnostic) -> tuple[str, int, str]:
    location = finding.location
    return (location.path.as_posix(), location.line, str(finding)) if location else ("", 0, str(finding))
