"""Classifies a piece of work from history as a candidate for a decision or workaround record."""

from dataclasses import dataclass
from typing import Literal

from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.clusters import Work
from odrgen.records.mining.markers import Marker, find_markers
from odrgen.records.mining.signals import (
    ARCHITECTURAL,
    BORDERLINE,
    Signal,
    find_signals,
    net_changes,
    ruled_in,
    ruled_out,
    summary,
)

Classification = Literal["architectural", "borderline", "skip"]


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """Some related commits, with their score and classification."""

    work: Work
    changes: tuple[FileEdit, ...]
    """The net change to each file."""
    signals: tuple[Signal, ...]
    classification: Classification
    record_type: Literal["decision", "workaround"]
    markers: tuple[Marker, ...]
    shared_files: tuple[str, ...]
    """When one module is mined, the changed files that lie in shared folders outside it."""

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
            "diff_summary": summary(self.changes),
            "signals": [signal._asdict() for signal in self.signals],
            "files": [change.path for change in self.changes],
            "shared_files": list(self.shared_files),
            "markers": [marker.as_json() for marker in self.markers],
        }


def assess(work: Work, module: str | None) -> Candidate:
    """Score and classify a piece of work. `module` is the folder that mining is limited to, if any."""
    changes = net_changes(work.changes)
    signals = list(find_signals(changes, work.headlines))
    score = sum(signal.points for signal in signals)
    is_undone = work.changes and not changes
    always_out = "it was undone again" if is_undone else ruled_out(work.changes)
    always_in = ruled_in(changes)
    markers = () if always_out else tuple(find_markers(work.changes))
    classification: Classification = "borderline" if score >= BORDERLINE or markers else "skip"
    # A hack in a CI file is still only a workaround, so a path alone does not outrank a marker.
    is_decision = score >= ARCHITECTURAL or not markers
    if always_out:
        classification = "skip"
        signals.append(Signal(0, f"always out: {always_out}"))
    elif always_in or score >= ARCHITECTURAL:
        classification = "architectural"
        signals += [Signal(0, f"always in: {always_in}")] if always_in else []
    signals += [
        Signal(0, f"workaround sign: {marker.path}" + (f":{marker.line}" if marker.line else ""))
        for marker in markers[:1]
    ]
    shared = tuple(
        change.path for change in changes if module and "/" in change.path and not change.path.startswith(f"{module}/")
    )
    record_type: Literal["decision", "workaround"] = "decision" if is_decision else "workaround"
    return Candidate(work, tuple(changes), tuple(signals), classification, record_type, markers, shared)
