"""What every gate returns."""

from dataclasses import dataclass

from odrgen.diagnostics import Diagnostic


@dataclass(frozen=True, slots=True)
class GateResult:
    name: str
    findings: tuple[Diagnostic, ...]
    summary: str

    @property
    def ok(self) -> bool:
        """Whether the gate passed. Warnings do not fail it."""
        return all(found.severity != "error" for found in self.findings)

    def as_json(self) -> dict[str, object]:
        findings = [found.as_json() for found in self.findings]
        return {"gate": self.name, "ok": self.ok, "summary": self.summary, "findings": findings}
