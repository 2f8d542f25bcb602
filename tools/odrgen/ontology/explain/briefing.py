"""The briefing for a task: the records that bear on it, each with its blast radius, which needs the compiler."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from odrgen.ontology.explain.impact import BlastRadius, Radii
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.code.governed_files import GovernedFile, claims_of, governance
from odrgen.records.code.task_records import TaskRecord, task_files, task_records
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.decision_graph import DecisionGraph


@dataclass(frozen=True, slots=True)
class Briefing:
    """What to know before a task."""

    task: str
    files: tuple[GovernedFile, ...]
    records: tuple[tuple[TaskRecord, BlastRadius], ...]

    def as_json(self) -> dict[str, object]:
        return {
            "task": self.task,
            "files": [file.as_json() for file in self.files],
            "records": [{**entry.as_json(), "blast_radius": radius.as_json()} for entry, radius in self.records],
        }


def brief_task(collection: RecordCollection, task: str, files: Sequence[str | Path], tree: CodeTree) -> Briefing:
    """Return the briefing for a task that touches these files."""
    return briefing_on(collection, task, task_files(task, files, tree), tree.project)


def briefing_on(collection: RecordCollection, task: str, files: Sequence[str], project: Path | None) -> Briefing:
    """Return the briefing for a task whose files are known. With no project, it follows from the records alone."""
    claims, graph = claims_of(collection), DecisionGraph(collection)
    governed = tuple(governance(claims, name) for name in files)
    radii = Radii(graph, project)
    records = tuple((entry, radii.of(entry.record)) for entry in task_records(graph, task, governed))
    return Briefing(task, governed, records)
