"""Judges each chunk of history, and makes a candidate for a decision or workaround record from related ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from odrgen.records.mining.changes import FileEdit, summary
from odrgen.records.mining.markers import Marker, find_markers
from odrgen.records.mining.routine import ruled_out
from odrgen.records.mining.signals import ARCHITECTURAL, BORDERLINE, Signal, find_signals
from odrgen.records.mining.titles import title_of
from odrgen.records.mining.work import Work

Classification = Literal["architectural", "borderline", "skip"]

ID_LENGTH = 10

_RANKS = ("architectural", "borderline", "skip")


@dataclass(frozen=True, eq=False)
class JudgedChunk:
    """One chunk, with its score and classification."""

    work: Work
    signals: tuple[Signal, ...]
    classification: Classification
    markers: tuple[Marker, ...]
    is_ruled_out: bool = False

    @cached_property
    def score(self) -> int:
        return sum(signal.points for signal in self.signals)

    @property
    def rank(self) -> tuple[int, ...]:
        """A key that sorts the strongest first. Ties go to the best single signal, the wider change, then the older."""
        best = max((signal.points for signal in self.signals), default=0)
        return _RANKS.index(self.classification), -self.score, -best, -len(self.work.net_changes), self.work.position

    @cached_property
    def title(self) -> str:
        return title_of(self.work, [marker.path for marker in self.markers if self.score < ARCHITECTURAL])

    def demoted(self, reason: str) -> "JudgedChunk":
        """Return this chunk as borderline at best."""
        if self.classification != "architectural":
            return self
        return replace(self, classification="borderline", signals=(*self.signals, Signal(0, reason)))


def skipped(work: Work, reason: str) -> JudgedChunk:
    """Return a chunk that cannot be a decision, for some reason."""
    return JudgedChunk(work, (Signal(0, f"always out: {reason}"),), "skip", (), is_ruled_out=True)


def judge(work: Work) -> JudgedChunk:
    """Score and classify a chunk."""
    if reason := ruled_out(work):
        return skipped(work, reason)
    signals, markers = find_signals(work), tuple(find_markers(work.changes))
    score = sum(signal.points for signal in signals)
    signals += [
        Signal(0, f"workaround sign: {marker.path}" + (f":{marker.line}" if marker.line else ""))
        for marker in markers[:1]
    ]
    lesser: Classification = "borderline" if score >= BORDERLINE or markers else "skip"
    return JudgedChunk(work, tuple(signals), "architectural" if score >= ARCHITECTURAL else lesser, markers)


@dataclass(frozen=True, eq=False)
class Candidate:
    """Some related chunks. The strongest gives the candidate its id, title, score and classification."""

    chunks: tuple[JudgedChunk, ...]
    module: str | None = None
    """The folder that mining is limited to, if any."""
    given_title: str | None = None
    recorded_in: str | None = None
    """The id or file of the record that came with the work, or that its messages name."""
    is_requested: bool = False
    """Whether the user merged or retitled it, and so wants its record."""
    is_decision: bool = False
    """Whether it is to be recorded as a decision, whatever markers it has."""

    @cached_property
    def strongest(self) -> JudgedChunk:
        return min(self.chunks, key=lambda chunk: chunk.rank)

    @cached_property
    def work(self) -> Work:
        return Work.joining(chunk.work for chunk in self.chunks) if len(self.chunks) > 1 else self.strongest.work

    @property
    def id(self) -> str:
        """The start of the hash of the commit that landed the strongest chunk, or that began it."""
        return self.strongest.work.first.commits[-1].sha[:ID_LENGTH]

    @property
    def title(self) -> str:
        return self.given_title or self.strongest.title

    @property
    def date(self) -> str:
        """The author date of its last commit."""
        return self.work.commits[-1].date

    @property
    def is_worth_recording(self) -> bool:
        """Whether it is recorded without asking."""
        return self.is_requested or self.classification == "architectural" or self.record_type == "workaround"

    @property
    def score(self) -> int:
        return self.strongest.score

    @property
    def classification(self) -> Classification:
        return "skip" if self.recorded_in else self.strongest.classification

    @property
    def signals(self) -> tuple[Signal, ...]:
        recorded = [Signal(0, f"always out: it is recorded in {self.recorded_in}")] if self.recorded_in else []
        return (*self.strongest.signals, *recorded)

    def rank(self) -> tuple[int, ...]:
        """Return a key that sorts the best first."""
        return _RANKS.index(self.classification), *self.strongest.rank

    @property
    def record_type(self) -> Literal["decision", "workaround"]:
        is_workaround = self.strongest.markers and self.score < ARCHITECTURAL and not self.recorded_in
        return "workaround" if is_workaround and not self.is_decision else "decision"

    @property
    def changes(self) -> Sequence[FileEdit]:
        """The net change to each file."""
        return self.work.net_changes

    @property
    def markers(self) -> list[Marker]:
        return [marker for chunk in self.chunks for marker in chunk.markers]

    @property
    def shared_files(self) -> list[str]:
        """When one module is mined, the changed files that lie in shared folders outside it."""
        paths = (change.path for change in self.changes if self.module and "/" in change.path)
        return [path for path in paths if not path.startswith(f"{self.module}/")]

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "title": self.title,
            "commits": [commit.sha for commit in self.work.commits],
            "subject": self.strongest.work.headlines[0],
            "date": self.date,
            "score": self.score,
            "classification": self.classification,
            "record_type": self.record_type,
            "diff_summary": summary(self.changes),
            "signals": [signal._asdict() for signal in self.signals],
            "recorded_in": self.recorded_in,
            "files": [change.path for change in self.changes],
            "shared_files": self.shared_files,
            "markers": [marker.as_json() for marker in self.markers],
        }
