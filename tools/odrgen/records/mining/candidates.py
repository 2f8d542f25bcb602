"""What mining finds."""

from dataclasses import dataclass
from typing import Literal

from odrgen.records.mining import signals as scoring
from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.clusters import Work
from odrgen.records.mining.markers import Marker, find_markers
from odrgen.records.mining.signals import Signal

Classification = Literal["architectural", "borderline", "skip"]


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    work: Work
    changes: tuple[FileEdit, ...]
    """One for each file, net of what came and went."""
    signals: tuple[Signal, ...]
    classification: Classification
    record_type: Literal["decision", "workaround"]
    markers: tuple[Marker, ...]
    shared_files: tuple[str, ...]
    """In module scope, its files that lie in shared folders."""

    @property
    def score(self) -> int:
        return sum(signal.points for signal in self.signals)

    def as_json(self) -> dict[str, object]:
        return {
            "commits": [commit.sha for commit in self.work.commits],
            "subject": self.work.headlines[0],
            "date": self.work.commits[-1].date,
            "score": self.score,
            "classification": self.classification,
            "record_type": self.record_type,
            "diff_summary": scoring.summary(self.changes),
            "signals": [signal._asdict() for signal in self.signals],
            "files": [change.path for change in self.changes],
            "shared_files": list(self.shared_files),
            "markers": [marker.as_json() for marker in self.markers],
        }


def assess(work: Work, module: str | None) -> Candidate:
    changes = scoring.net_changes(work.changes)
    signals = list(scoring.signals(changes, work.headlines))
    score = sum(signal.points for signal in signals)
    is_undone = work.changes and not changes
    out = "it was undone again" if is_undone else scoring.ruled_out(work.changes)
    always_in = scoring.ruled_in(changes)
    markers = () if out else tuple(find_markers(work.changes))
    classification: Classification = "borderline" if score >= scoring.BORDERLINE or markers else "skip"
    # A hack in a CI file is still only a workaround, so a path alone does not outrank a marker.
    is_decision = score >= scoring.ARCHITECTURAL or not markers
    if out:
        classification = "skip"
        signals.append(Signal(0, f"always out: {out}"))
    elif always_in or score >= scoring.ARCHITECTURAL:
        classification = "architectural"
        signals += [Signal(0, f"always in: {always_in}")] if always_in else []
    signals += [Signal(0, f"workaround sign: {m.path}" + (f":{m.line}" if m.line else "")) for m in markers[:1]]
    shared = tuple(c.path for c in changes if module and "/" in c.path and not c.path.startswith(f"{module}/"))
    record_type: Literal["decision", "workaround"] = "decision" if is_decision else "workaround"
    return Candidate(work, tuple(changes), tuple(signals), classification, record_type, markers, shared)
