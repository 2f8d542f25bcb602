"""Scores how likely some changes are to hold a decision, from their files and their commit messages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from odrgen.base.diagnostics import counted
from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.file_kinds import FileKind

ARCHITECTURAL, BORDERLINE = 3, 1

_MANY_FILES = 5
_POINTS_FOR_WORDS = (
    (
        1,
        re.compile(
            r"\b(?:(?:migrat|replac|introduc)(?:e|es|ed|ing)|(?:adopt|switch|implement)(?:e?s|ed|ing)?)\b", re.I
        ),
    ),
    (-1, re.compile(r"\b(?:(?:hot|bug)?fix(?:es|ed|ing)?|chores?|style|bump(?:s|ed|ing)?)\b", re.IGNORECASE)),
    (-2, re.compile(r"\b(?:tests?|docs?|lint(?:ing)?|(?:re)?format(?:ted|ting)?)\b", re.IGNORECASE)),
)
_VERSION = re.compile(r"\bv?[0-9]+(?:\.[0-9]+)+[\w.+-]*|\bv[0-9]+\b|\b[0-9a-f]{40,64}\b")
_FEW_NAMES = 3
_HOLD_VERSIONS = FileKind.MANIFEST | FileKind.INFRASTRUCTURE


class Signal(NamedTuple):
    """One reason for or against a decision, and the points that it adds to the score."""

    points: int
    reason: str


def net_changes(changes: Sequence[FileEdit]) -> list[FileEdit]:
    """Return the net change to each file.

    A file that was added and deleted again, or edited and reverted, has none. A file that was added and then edited
    counts as added.
    """
    net: dict[str, FileEdit] = {}
    for change in changes:
        earlier = net.pop(change.old_path or change.path, None)
        if earlier and earlier.status == "added" and change.status != "deleted":
            net[change.path] = replace(earlier, path=change.path)
        elif earlier and change.status == "modified":
            net[change.path] = change if earlier.is_tagging else earlier
        elif earlier and earlier.status == "deleted":
            net[change.path] = replace(change, status="modified")
        elif not earlier or earlier.status != "added":
            net[change.path] = change
    undone = _undone(changes)
    return [change for path, change in sorted(net.items()) if change.status != "modified" or path not in undone]


def _undone(changes: Sequence[FileEdit]) -> set[str]:
    """Return the files in which later changes reverted every line of earlier ones."""
    by_path = defaultdict[str, list[FileEdit]](list)
    for change in changes:
        by_path[change.path].append(change)
    return {path for path, steps in by_path.items() if len(steps) > 1 and _cancel_out(steps)}


def _cancel_out(steps: Sequence[FileEdit]) -> bool:
    added = Counter(line for step in steps for _, line in step.added_lines())
    return bool(added) and added == Counter(line for step in steps for line in step.removed_lines())


def ruled_out(changes: Sequence[FileEdit]) -> str | None:
    """Return why some changes cannot be a decision whatever they score, or None if they can."""
    kinds = {change.kind for change in changes}
    if not changes:
        return "it changes nothing"
    if kinds <= {FileKind.TEST, FileKind.DOCS}:
        return f"it changes only {' and '.join(sorted('tests' if kind is FileKind.TEST else 'docs' for kind in kinds))}"
    significant = (change for change in changes if change.kind not in (FileKind.DOCS, FileKind.LOCK))
    return "it changes only versions" if all(map(_changes_only_versions, significant)) else None


def ruled_in(changes: Sequence[FileEdit]) -> str | None:
    """Return why some changes are a decision whatever they score, or None if the score decides."""
    for kind, label in ((FileKind.SECURITY, "security"), (FileKind.INFRASTRUCTURE, "CI or infrastructure")):
        if paths := [change.path for change in changes if kind in change.kind]:
            return f"it touches {label}: {_abridged(paths)}"
    return None


def find_signals(changes: Sequence[FileEdit], headlines: Sequence[str]) -> Iterator[Signal]:
    """Yield the signals that net changes and their commit headlines give."""
    by_diff = (
        (3, "new source", [c for c in changes if c.status == "added" and FileKind.SOURCE in c.kind]),
        (3, "dependency manifest changed", [c for c in changes if FileKind.MANIFEST in c.kind]),
        (3, "schema or migration changed", [c for c in changes if FileKind.SCHEMA in c.kind]),
        (2, "deleted", [c for c in changes if c.status == "deleted"]),
    )
    yield from (
        Signal(points, f"{label}: {_abridged([c.path for c in matching])}")
        for points, label, matching in by_diff
        if matching
    )
    folders = {change.path.partition("/")[0] for change in changes if "/" in change.path}
    if len(changes) > _MANY_FILES and len(folders) > 1:
        yield Signal(2, f"{len(changes)} files in {len(folders)} top folders")
    for points, words in _POINTS_FOR_WORDS:
        # One commit that adds tests must not sink the work that it belongs to.
        matches = [words.search(headline) for headline in headlines]
        if (first := next(filter(None, matches), None)) and (points > 0 or all(matches)):
            yield Signal(points, f"the message says {first[0].lower()!r}")


def summary(changes: Sequence[FileEdit]) -> str:
    """Return a one-line description of some changes."""
    verbs = {"added": "adds", "deleted": "deletes", "renamed": "renames", "modified": "changes"}
    by_status = ((verb, [change for change in changes if change.status == status]) for status, verb in verbs.items())
    parts = [f"{verb} {_abridged(list(map(_described_path, matching)))}" for verb, matching in by_status if matching]
    oddities = (
        ("binary file", [change for change in changes if change.is_binary]),
        ("very large diff", [change for change in changes if change.is_large]),
    )
    parts += [counted(len(matching), label) for label, matching in oddities if matching]
    return "; ".join(parts) or "changes nothing"


def _described_path(change: FileEdit) -> str:
    return f"{change.old_path} to {change.path}" if change.old_path else change.path


def _abridged(names: Sequence[str]) -> str:
    """Return the first few names, and a count of the others."""
    more = len(names) - _FEW_NAMES
    return ", ".join(names[:_FEW_NAMES]) + (f" and {more} more" if more > 0 else "")


def _changes_only_versions(change: FileEdit) -> bool:
    """Return whether a change alters only version numbers or pinned hashes."""
    holds_versions = change.kind & _HOLD_VERSIONS or "version" in change.path.lower()
    if change.status != "modified" or not (holds_versions or b"version" in change.patch.lower()) or change.is_large:
        return False
    before, after = change.removed_lines(), [line for _, line in change.added_lines()]
    if not after or not (holds_versions or all("version" in line.lower() for line in after)):
        return False
    return [_VERSION.sub("", line) for line in before] == [_VERSION.sub("", line) for line in after]
