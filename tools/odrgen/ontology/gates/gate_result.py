"""The result of one gate, and of a run of several."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from odrgen.base.baseline import Baseline, tally
from odrgen.base.diagnostics import Diagnostic, counted, shown


@dataclass(frozen=True, slots=True)
class GateResult:
    """What one gate found, and a line that sums it up."""

    name: str
    findings: tuple[Diagnostic, ...]
    summary: str
    skipped: bool = False
    baselined: tuple[Diagnostic, ...] = ()
    """The findings that the baseline excuses, which are not among `findings`."""
    mended: tuple[str, ...] = ()
    """The lines of the baseline that match no finding any more."""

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
        return {
            "gate": self.name,
            "ok": self.ok,
            "status": self.status,
            "summary": self.summary,
            "findings": [finding.as_json() for finding in self.findings],
            "baselined": [finding.as_json() for finding in self.baselined],
            "mended": list(self.mended),
        }


@dataclass(frozen=True, slots=True)
class CheckResult:
    """The result of each gate that was run."""

    gates: tuple[GateResult, ...]
    warnings: tuple[Diagnostic, ...]
    """The warnings from compiling, which belong to no gate."""
    baseline: Path | None = None
    """The project's baseline, if it has one."""

    @property
    def ok(self) -> bool:
        return all(gate.ok for gate in self.gates)

    def as_json(self) -> dict[str, object]:
        baseline = self.baseline and {
            "file": shown(self.baseline),
            "baselined": sum(len(gate.baselined) for gate in self.gates),
            "mended": sum(len(gate.mended) for gate in self.gates),
        }
        return {
            "ok": self.ok,
            "gates": [gate.as_json() for gate in self.gates],
            "warnings": [warning.as_json() for warning in self.warnings],
            "baseline": baseline,
        }


def excused(result: GateResult, baseline: Baseline, *, is_whole: bool = True, update: bool = False) -> GateResult:
    """Return a gate's result with its old findings set apart. With `update`, first record every finding as old.

    An entry counts as mended only if the run `is_whole`: it judged all that `check` judges. A finding without a
    subject says that something could not be judged.
    """
    is_whole = is_whole and all(finding.subject for finding in result.findings)
    if update:
        baseline.record(result.name, result.findings, lambda _: is_whole)
    new, mended = baseline.compare(result.name, result.findings, lambda _: is_whole)
    old = tuple(finding for index, finding in enumerate(result.findings) if index not in new)
    summary = result.summary + tally(len(old), len(mended))
    return replace(result, findings=tuple(new.values()), summary=summary, baselined=old, mended=mended)


def concluded(name: str, findings: Iterable[Diagnostic], checked: str) -> GateResult:
    """Return a gate's result, with its findings in file order. `checked` says what was examined."""
    ordered = tuple(sorted(set(findings), key=_order))
    return GateResult(name, ordered, f"{counted(len(ordered), 'problem')} in {checked}" if ordered else checked)


def _order(finding: Diagnostic) -> tuple[tuple[str, int, int], tuple[str, ...]]:
    location = finding.location
    place = (location.path.as_posix(), location.line, location.column) if location else ("", 0, 0)
    return place, (finding.severity, str(finding.code), finding.message, finding.remedy, finding.subject or "")
