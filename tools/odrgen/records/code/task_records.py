"""Finds the records that bear on a task, with their invariants and the records linked to them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.diagnostics import Location, OdrgenError
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.code.governed_files import GovernedFile, in_force
from odrgen.records.code.invariants import Invariant, read_invariants
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.graph.navigation import Reached, brief, walk
from odrgen.records.reading.record import Record
from odrgen.records.reading.status import unaccented

_MOST_MATCHED_BY_WORDS = 5
_WORD = re.compile(r"[^\W_]{3,}")
_FILLER = frozenset({"add", "all", "and", "are", "fix", "for", "from", "new", "not", "that", "the", "use", "with"})


@dataclass(frozen=True, slots=True)
class TaskRecord:
    """A record that bears on a task."""

    record: Record
    governs: tuple[str, ...]
    """The task's files that it governs. Empty where only the task's words chose it."""
    invariants: tuple[Invariant, ...]
    neighbors: tuple[Reached, ...]

    def as_json(self) -> dict[str, object]:
        return {
            **brief(self.record),
            "reason": "governs" if self.governs else "task",
            "governs": list(self.governs),
            "decision": self.record.text_of("decision") or None,
            "invariants": [invariant.as_json() for invariant in self.invariants],
            "neighbors": [neighbor.as_json() for neighbor in self.neighbors],
        }


def task_files(task: str, files: Sequence[str | Path], tree: CodeTree) -> tuple[str, ...]:
    """Return the names of the files given, and of those that the task's text names."""
    return tuple(dict.fromkeys([*map(tree.name, files), *_files_among(_tokens(task), tree)]))


def task_records(graph: DecisionGraph, task: str, files: Sequence[GovernedFile]) -> list[TaskRecord]:
    """Return the records that govern the files, then those that the task names, then those nearest its words."""
    governed = defaultdict[Location, list[str]](list)
    for file in files:
        for match in file.result or ():
            governed[match.record.location].append(file.file)
    live, ids = in_force(graph.collection.records), {token.casefold() for token in _tokens(task)}
    chosen = [record for record in live if record.location in governed]
    chosen += [record for record in live if record.id.casefold() in ids] + _matched_by_words(task, live)
    records = list({record.location: record for record in chosen}.values())
    invariants = read_invariants(records)
    return [
        TaskRecord(
            record,
            tuple(governed[record.location]),
            tuple(invariant for invariant in invariants if invariant.record is record),
            tuple(walk(graph, record, depth=1).values()),
        )
        for record in records
    ]


def _tokens(task: str) -> list[str]:
    """Split the task at spaces and strip punctuation, which leaves file names and record ids whole."""
    return [token.strip("`'\"(),;:").rstrip(".") for token in task.split()]


def _files_among(tokens: Sequence[str], tree: CodeTree) -> list[str]:
    names = []
    for token in tokens:
        if "/" in token or "." in token:
            with suppress(OdrgenError):
                names.append(tree.name(token))
    return [name for name in names if tree.holds(name)]


def _matched_by_words(task: str, records: Sequence[Record]) -> list[Record]:
    """Return the records whose title, description or tags share most words with the task. Rare words count more."""
    task_words = _words(task)
    shared = [
        task_words & _words(f"{record.title} {record.description or ''} {' '.join(record.tags)}") for record in records
    ]
    frequency = Counter(word for words in shared for word in words)
    scores = [math.fsum(1 / frequency[word] for word in words) for words in shared]
    best = sorted(range(len(records)), key=lambda index: -scores[index])[:_MOST_MATCHED_BY_WORDS]
    return [records[index] for index in best if scores[index]]


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in _WORD.findall(unaccented(text)) if word not in _FILLER}
