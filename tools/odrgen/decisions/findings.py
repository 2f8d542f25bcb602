"""What a check of the records finds."""

from collections.abc import Iterable
from dataclasses import dataclass

from odrgen.decisions.policy import Policy
from odrgen.diagnostics import Diagnostic, Location, shown
from odrgen.diagnostics.codes.integrity import IntegrityCode


@dataclass(frozen=True, slots=True)
class Finding:
    kind: IntegrityCode
    record: str | None
    location: Location
    message: str
    remedy: str = ""
    is_defect: bool = True
    """Otherwise it is a signal: a gap that is deliberate, or that the team never promised to close."""
    target: str | None = None

    def as_diagnostic(self) -> Diagnostic:
        return Diagnostic(self.kind, self.message, self.location, self.remedy, "error" if self.is_defect else "warning")

    def as_json(self) -> dict[str, object]:
        return {
            "kind": str(self.kind),
            "record": self.record,
            "file": shown(self.location.path),
            "line": self.location.line,
            "message": self.message,
            "remedy": self.remedy,
            "target": self.target,
        }


@dataclass(frozen=True, slots=True)
class Report:
    records: int
    defects: tuple[Finding, ...]
    signals: tuple[Finding, ...]
    policies: tuple[Policy, ...] = ()

    @classmethod
    def of(cls, records: int, findings: Iterable[Finding], policies: Iterable[Policy] = ()) -> "Report":
        ordered = sorted(findings, key=lambda f: (f.location.path.parts, f.location.line, f.kind.slug, f.message))
        defects, signals = (tuple(each for each in ordered if each.is_defect is wanted) for wanted in (True, False))
        return cls(records, defects, signals, tuple(policies))

    @property
    def ok(self) -> bool:
        return not self.defects

    def as_json(self) -> dict[str, object]:
        return {
            "ok": self.ok,
            "records": self.records,
            "defects": [each.as_json() for each in self.defects],
            "signals": [each.as_json() for each in self.signals],
            "policies": [policy.as_json() for policy in self.policies],
        }
