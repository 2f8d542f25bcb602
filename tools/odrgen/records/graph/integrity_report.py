"""What a check of the records finds."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.codes.record_codes import IntegrityCode, RecordCode
from odrgen.base.diagnostics import Diagnostic, Location, shown
from odrgen.records.graph.collection import Collection
from odrgen.records.graph.policy import Policy

_RESTATED = {IntegrityCode.DUPLICATE_ID: RecordCode.DUPLICATE_ID, IntegrityCode.DEAD_LINK: RecordCode.AMBIGUOUS}


@dataclass(frozen=True, slots=True)
class IntegrityFinding:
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

    def as_json(self, roots: Sequence[Path]) -> dict[str, object]:
        return {
            "kind": str(self.kind),
            "record": self.record,
            "file": _from_root(self.location.path, roots),
            "path": shown(self.location.path),
            "line": self.location.line,
            "message": self.message,
            "remedy": self.remedy,
            "target": self.target,
        }


def _from_root(path: Path, roots: Sequence[Path]) -> str:
    """As a record's `file` is."""
    root = next((root for root in roots if path.is_relative_to(root)), None)
    if root is None:
        return shown(path)
    return unicodedata.normalize("NFC", path.name if path == root else path.relative_to(root).as_posix())


@dataclass(frozen=True, slots=True)
class IntegrityReport:
    records: int
    defects: tuple[IntegrityFinding, ...]
    signals: tuple[IntegrityFinding, ...]
    policies: tuple[Policy, ...] = ()
    roots: tuple[Path, ...] = ()

    @classmethod
    def of(
        cls, collection: Collection, records: int, findings: Iterable[IntegrityFinding], policies: Iterable[Policy] = ()
    ) -> "IntegrityReport":
        ordered = sorted(findings, key=lambda f: (f.location.path.parts, f.location.line, f.kind.slug, f.message))
        defects, signals = (tuple(each for each in ordered if each.is_defect is wanted) for wanted in (True, False))
        return cls(records, defects, signals, tuple(policies), tuple(root.path for root in collection.roots))

    @property
    def ok(self) -> bool:
        return not self.defects

    def untold(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        """The reader's diagnostics that no finding says again."""
        findings = (*self.defects, *self.signals)
        told: set[tuple[object, Location | None]] = {(_RESTATED.get(f.kind, f.message), f.location) for f in findings}
        return [
            each for each in diagnostics if told.isdisjoint({(each.code, each.location), (each.message, each.location)})
        ]

    def as_json(self) -> dict[str, object]:
        return {
            "ok": self.ok,
            "records": self.records,
            "defects": [each.as_json(self.roots) for each in self.defects],
            "signals": [each.as_json(self.roots) for each in self.signals],
            "policies": [policy.as_json() for policy in self.policies],
        }
