"""The findings of the integrity checks, and the report that collects them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.codes.record_codes import IntegrityCode, RecordCode
from odrgen.base.diagnostics import Diagnostic, Location, shown
from odrgen.base.files.read import composed
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.policy import Policy

# The code under which the record reader reports the same problem as a finding.
_READER_CODES = {IntegrityCode.DUPLICATE_ID: RecordCode.DUPLICATE_ID, IntegrityCode.DEAD_LINK: RecordCode.AMBIGUOUS}


@dataclass(frozen=True, slots=True)
class IntegrityFinding:
    """One problem that an integrity check found in the records."""

    kind: IntegrityCode
    record: str | None
    location: Location
    message: str
    remedy: str = ""
    is_defect: bool = True
    """A defect fails the check. Any other finding is a signal: a gap that is deliberate or that no policy forbids."""
    target: str | None = None
    subject: str | None = None
    """What a baseline knows the finding by, where that is not its record."""
    is_deliberate: bool = False
    """Whether it is a gap that the team has declared or that is no fault, which no severity makes a defect."""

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
    """Return a path relative to the root that holds it, spelt as `Record.file` is."""
    root = next((root for root in roots if path.is_relative_to(root)), None)
    if root is None:
        return shown(path)
    return composed(path.name if path == root else path.relative_to(root).as_posix())


@dataclass(frozen=True, slots=True)
class IntegrityReport:
    """The defects and signals found in a collection. `records` is the number of records checked."""

    records: int
    defects: tuple[IntegrityFinding, ...]
    signals: tuple[IntegrityFinding, ...]
    policies: tuple[Policy, ...] = ()
    roots: tuple[Path, ...] = ()
    baselined: tuple[IntegrityFinding, ...] = ()
    """The defects that a baseline excuses, which are not among `defects`."""
    mended: tuple[str, ...] = ()
    """The lines of a baseline that match no defect any more."""
    baselines: tuple[Path, ...] = ()
    silenced: tuple[IntegrityFinding, ...] = ()
    """The findings of kinds that a policy has switched off, and the gaps that most records of a root have."""
    inherited: tuple[IntegrityFinding, ...] | None = None
    """Of staged records: the defects that the last commit has too, which are not among `defects`."""
    unjudged: tuple[str | None, ...] | None = None
    """Of the guard: the status, as written, of each record that was not known to be in force or out of it."""

    @classmethod
    def of(
        cls,
        collection: RecordCollection,
        records: int,
        findings: Iterable[IntegrityFinding],
        policies: Iterable[Policy] = (),
    ) -> "IntegrityReport":
        """Build a report from findings, ordered by file and line."""
        ordered = sorted(
            findings,
            key=lambda finding: (
                finding.location.path.parts,
                finding.location.line,
                finding.kind.slug,
                finding.message,
            ),
        )
        defects, signals = (
            tuple(finding for finding in ordered if finding.is_defect is is_defect) for is_defect in (True, False)
        )
        return cls(records, defects, signals, tuple(policies), tuple(root.path for root in collection.roots))

    @property
    def ok(self) -> bool:
        return not self.defects

    def untold(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        """Return the diagnostics from reading the records that no finding repeats."""
        findings = (*self.defects, *self.signals, *self.baselined, *self.silenced)
        reported: set[tuple[object, Location | None]] = {
            (_READER_CODES.get(finding.kind, finding.message), finding.location) for finding in findings
        }
        return [
            diagnostic
            for diagnostic in diagnostics
            if reported.isdisjoint({(diagnostic.code, diagnostic.location), (diagnostic.message, diagnostic.location)})
        ]

    def as_json(self) -> dict[str, object]:
        inherited = self.inherited
        return {
            "ok": self.ok,
            "records": self.records,
            "defects": [finding.as_json(self.roots) for finding in self.defects],
            "signals": [finding.as_json(self.roots) for finding in self.signals],
            "policies": [policy.as_json() for policy in self.policies],
            "baselined": [finding.as_json(self.roots) for finding in self.baselined],
            "mended": list(self.mended),
            **({} if inherited is None else {"inherited": [finding.as_json(self.roots) for finding in inherited]}),
            **({} if self.unjudged is None else {"unjudged": len(self.unjudged)}),
        }
