"""What to know before a task: the records that bear on it, their invariants, and what is linked to them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.diagnostics import Location, Problems
from odrgen.ontology.explain.impact import BlastRadius, Radii
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.code.governed_files import GovernedFile, claims_of, governance, in_force
from odrgen.records.code.invariants import Invariant, read_invariants
from odrgen.records.graph.collection import Collection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.graph.navigation import Reached, brief, walk
from odrgen.records.reading.record import Record
from odrgen.records.reading.status import unaccented

_MOST_BY_WORDS = 5
_WORD = re.compile(r"[^\W_]{3,}")
_FILLER = frozenset({"add", "all", "and", "are", "fix", "for", "from", "new", "not", "that", "the", "use", "with"})


@dataclass(frozen=True, slots=True)
class BriefedRecord:
    record: Record
    governs: tuple[str, ...]
    """Empty where only the task's words chose it."""
    invariants: tuple[Invariant, ...]
    neighbors: tuple[Reached, ...]
    blast_radius: BlastRadius

    def as_json(self) -> dict[str, object]:
        return {
            **brief(self.record),
            "reason": "governs" if self.governs else "task",
            "governs": list(self.governs),
            "decision": self.record.text_of("decision") or None,
            "invariants": [invariant.as_json() for invariant in self.invariants],
            "neighbors": [neighbor.as_json() for neighbor in self.neighbors],
            "blast_radius": self.blast_radius.as_json(),
        }


@dataclass(frozen=True, slots=True)
class Briefing:
    task: str
    files: tuple[GovernedFile, ...]
    records: tuple[BriefedRecord, ...]

    def as_json(self) -> dict[str, object]:
        return {
            "task": self.task,
            "files": [file.as_json() for file in self.files],
            "records": [entry.as_json() for entry in self.records],
        }


def briefing(
    collection: Collection, task: str, files: Sequence[str | Path] = (), *, workspace: CodeTree | None = None
) -> Briefing:
    """The records that govern the files, or those that the task names; then the ones nearest its words."""
    workspace, claims = workspace or CodeTree.of(collection), claims_of(collection)
    mentioned = [word.strip("`'\"(),;:").rstrip(".") for word in task.split()]
    names = dict.fromkeys([*map(workspace.name, files), *_files_among(mentioned, workspace)])
    answers = tuple(governance(claims, name) for name in names)
    governed = defaultdict[Location, list[str]](list)
    for answer in answers:
        for match in answer.result or ():
            governed[match.record.location].append(answer.file)
    live, ids = in_force(collection.records), {word.casefold() for word in mentioned}
    chosen = [record for record in live if record.location in governed]
    chosen += [record for record in live if record.id.casefold() in ids] + _by_words(task, live)
    records = list({record.location: record for record in chosen}.values())
    graph, invariants = DecisionGraph(collection), read_invariants(records)
    radii = Radii(graph, workspace.project)
    entries = (
        BriefedRecord(
            record,
            tuple(governed[record.location]),
            tuple(invariant for invariant in invariants if invariant.record is record),
            tuple(walk(graph, record, depth=1).values()),
            radii.of(record),
        )
        for record in records
    )
    return Briefing(task, answers, tuple(entries))


def _files_among(words: Sequence[str], workspace: CodeTree) -> list[str]:
    names = []
    for word in (word for word in words if "/" in word or "." in word):
        with Problems().gathering():
            names.append(workspace.name(word))
    return [name for name in names if workspace.holds(name)]


def _by_words(task: str, records: Sequence[Record]) -> list[Record]:
    """By the words shared with a title, description or tag; a rare word counts for more."""
    wanted = _words(task)
    shared = [wanted & _words(f"{each.title} {each.description or ''} {' '.join(each.tags)}") for each in records]
    holders = Counter(word for words in shared for word in words)
    scores = [math.fsum(1 / holders[word] for word in words) for words in shared]
    best = sorted(range(len(records)), key=lambda index: -scores[index])[:_MOST_BY_WORDS]
    return [records[index] for index in best if scores[index]]


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in _WORD.findall(unaccented(text)) if word not in _FILLER}
