"""Checks the invariants that records state against the code."""

import os
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.diagnostics import Problems, counted
from odrgen.base.files.read import MEGABYTE
from odrgen.base.globs import first_match
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.code.contents import Index, Unread, WorkingTree
from odrgen.records.code.governed_files import in_force
from odrgen.records.code.invariants import GREP, Invariant, read_invariants
from odrgen.records.code.staged_records import staged_records
from odrgen.records.graph.collection import RecordCollection

Status = Literal["passed", "violated", "no_files", "timed_out", "unchecked"]

SECONDS = 2.0
"""The CPU time allowed to one pattern, plus one second for each megabyte that it searches."""
_MOST_VIOLATIONS, _EXCERPT_WIDTH = 100, 160


class Violation(NamedTuple):
    """A line that matches a pattern which must be absent."""

    file: str
    line: int
    excerpt: str


@dataclass(frozen=True, slots=True)
class InvariantVerdict:
    """The result of checking one invariant."""

    invariant: Invariant
    status: Status
    message: str
    violations: tuple[Violation, ...]
    skipped: tuple[tuple[str, Unread], ...]

    def as_json(self) -> dict[str, object]:
        return {
            **self.invariant.as_json(),
            "status": self.status,
            "message": self.message,
            "violations": [violation._asdict() for violation in self.violations],
            "skipped": [{"file": file, "reason": reason.value} for file, reason in self.skipped],
        }


@dataclass(frozen=True, slots=True)
class Audit:
    """The verdicts of an audit. `untouched` counts the invariants that the given files did not select."""

    verdicts: tuple[InvariantVerdict, ...]
    files: tuple[str, ...] | None
    """The files that selected the invariants, or None where all were checked."""
    untouched: int

    @property
    def ok(self) -> bool:
        return all(verdict.status == "passed" for verdict in self.verdicts)

    def as_json(self) -> dict[str, object]:
        return {
            "ok": self.ok,
            "files": None if self.files is None else list(self.files),
            "invariants": [verdict.as_json() for verdict in self.verdicts],
            "untouched": self.untouched,
        }


def audit(
    collection: RecordCollection,
    files: Sequence[str | Path] = (),
    *,
    staged: bool = False,
    code_tree: CodeTree | None = None,
) -> Audit:
    """Check the invariants of the records in force.

    Given `files` or `staged`, check only the invariants that cover one of those files or are stated in one. With
    `staged`, both code and records are read from git's index.
    """
    code_tree = code_tree or CodeTree.of(collection)
    tree = Index(code_tree) if staged else WorkingTree(code_tree)
    records = staged_records(collection, code_tree) if isinstance(tree, Index) else collection.records
    invariants = read_invariants(in_force(records))
    touched = _selected_files(files, code_tree, tree.files) if files else None
    if touched is None and isinstance(tree, Index):
        touched = set(tree.changed())
    searches, by_file = [], defaultdict[str, list[_PatternSearch]](list)
    for invariant in invariants:
        record_file = code_tree.inside(invariant.location.path)
        checks_all_files = touched is None or record_file in touched
        if not checks_all_files and not any(first_match(invariant.paths, file) for file in touched or ()):
            continue
        # The record's own file is left out, since it contains the pattern itself.
        covered = [file for file in tree.files if file != record_file and first_match(invariant.paths, file)]
        searches.append(search := _PatternSearch(invariant, len(covered)))
        for file in covered if invariant.pattern else ():
            if checks_all_files or invariant.expect == "present" or file in (touched or ()):
                by_file[file].append(search)
    for file, text in tree.texts(sorted(by_file)):
        for search in by_file[file]:
            search.read(file, text)
    chosen = None if touched is None else tuple(sorted(touched))
    return Audit(tuple(search.verdict() for search in searches), chosen, len(invariants) - len(searches))


def _selected_files(files: Sequence[str | Path], code_tree: CodeTree, present: Sequence[str]) -> set[str]:
    """Return the tree's names for the given paths, with each folder expanded to its files.

    A deleted file is accepted, but a path that git has never tracked and that does not exist is an error.
    """
    problems, names, known = Problems(), set[str](), set(present)
    for file in files:
        with problems.gathering():
            name = code_tree.name(file)
            below = [] if name in known else [path for path in present if name == "." or path.startswith(f"{name}/")]
            names.update(below or [name])
            if not (below or name in known or os.path.lexists(code_tree.top / name) or _was_tracked(name, code_tree)):
                problems.error(FileCode.MISSING, f"{code_tree.shown(name)} does not exist", None, "Correct the path.")
    problems.stop_on_errors()
    return names


def _was_tracked(name: str, code_tree: CodeTree) -> bool:
    git = code_tree.repository
    return bool(git and (git.run("ls-files", "--", name) or git.run("rev-list", "-1", "--all", "--", name)))


class _PatternSearch:
    """The state of one invariant's search, fed file by file so that each file is read once for all invariants."""

    def __init__(self, invariant: Invariant, covered: int) -> None:
        self._invariant, self._covered, self._seconds = invariant, covered, SECONDS
        self._matches: list[Violation] = []
        self._skipped: list[tuple[str, Unread]] = []
        self._enough_matches = 1 if invariant.expect == "present" else _MOST_VIOLATIONS
        self._timed_out_in: str | None = None

    def read(self, file: str, text: str | Unread) -> None:
        """Search one file, unless the time is used up or there are enough matches already."""
        if isinstance(text, Unread):
            self._skipped.append((file, text))
        elif not self._timed_out_in and len(self._matches) < self._enough_matches:
            self._seconds += len(text) / MEGABYTE
            started = time.process_time()
            try:
                self._search(file, text, started + self._seconds)
            except (TimeoutError, MemoryError):
                self._timed_out_in = file
            self._seconds -= time.process_time() - started

    def _search(self, file: str, text: str, deadline: float) -> None:
        pattern, position, line = self._invariant.pattern, 0, 1
        while pattern and len(self._matches) < self._enough_matches:
            if not (match := pattern.search(text, position, timeout=max(0.01, deadline - time.process_time()))):
                return
            line += text.count("\n", position, match.start())
            start = max(text.rfind("\n", 0, match.start()) + 1, match.start() - _EXCERPT_WIDTH // 2)
            self._matches.append(Violation(file, line, text[start : start + _EXCERPT_WIDTH].partition("\n")[0].strip()))
            position, line = text.find("\n", match.start()) + 1, line + 1
            if position in (0, len(text)):
                return

    def verdict(self) -> InvariantVerdict:
        violations = self._matches if self._invariant.expect == "absent" else []
        return InvariantVerdict(self._invariant, *self._judged(), tuple(violations), tuple(sorted(self._skipped)))

    def _judged(self) -> tuple[Status, str]:
        """Return the status of the finished search, and a message that explains it."""
        invariant, hidden = self._invariant, [(file, reason) for file, reason in self._skipped if reason.may_hide_text]
        if invariant.type != GREP:
            return "unchecked", f"the type {invariant.type!r} cannot be checked; only {GREP} can"
        if self._timed_out_in:
            return "timed_out", f"the pattern was cut short in {self._timed_out_in}; simplify its repeats"
        if self._matches and invariant.expect == "present":
            return "passed", f"found at {self._matches[0].file}:{self._matches[0].line}"
        if self._matches:
            at_least = "at least " if len(self._matches) == _MOST_VIOLATIONS else ""
            return "violated", f"the pattern must be absent, and is on {at_least}{counted(len(self._matches), 'line')}"
        if hidden:
            return "unchecked", f"{hidden[0][0]} is {hidden[0][1].value}, and was not searched"
        if self._covered == len(self._skipped):
            return "no_files", f"no text file matches {', '.join(invariant.paths)}"
        if invariant.expect == "present":
            return "violated", f"the pattern must be present, and is not in {counted(self._covered, 'file')}"
        return "passed", "not found"
