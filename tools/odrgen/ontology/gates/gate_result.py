"""What every gate returns, and what running all of them does."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from odrgen.base.diagnostics import Diagnostic, counted


@dataclass(frozen=True, slots=True)
class GateResult:
    name: str
    findings: tuple[Diagnostic, ...]
    summary: str
    skipped: bool = False

    @property
    def ok(self) -> bool:
        """Whether the gate passed. Warnings do not fail it."""
        return all(found.severity != "error" for found in self.findings)

    @property
    def status(self) -> Literal["passed", "warned", "failed", "skipped"]:
        if self.findings:
            return "warned" if self.ok else "failed"
        return "skipped" if self.skipped else "passed"

    def as_json(self) -> dict[str, object]:
        findings = [found.as_json() for found in self.findings]
        return {"gate": self.name, "ok": self.ok, "status": self.status, "summary": self.summary, "findings": findings}


@dataclass(frozen=True, slots=True)
class CheckResult:
    gates: tuple[GateResult, ...]
    warnings: tuple[Diagnostic, ...]
    """Those of compiling, which belong to no gate."""

    @property
    def ok(self) -> bool:
        return all(gate.ok for gate in self.gates)

    def as_json(self) -> dict[str, object]:
        warnings = [warning.as_json() for warning in self.warnings]
        return {"ok": self.ok, "gates": [gate.as_json() for gate in self.gates], "warnings": warnings}


def concluded(name: str, findings: Iterable[Diagnostic], checked: str) -> GateResult:
    """Findings come in the order of the files, whatever that of the graphs. `checked` says what was looked at."""
    ordered = tuple(sorted(set(findings), key=_order))
    return GateResult(name, ordered, f"{counted(len(ordered), 'problem')} in {checked}" if ordered else checked)


def _order(found: Diagnostic) -> tuple[str, int, str]:
    place = found.location
    return (place.path.as_posix(), place.line, str(found)) if place else ("", 0, str(found))
