"""Finds the markers of a workaround in some changes: comments such as HACK, and new shim or patch files."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.file_kinds import FileKind

# Looking for these first is many times quicker than any pattern.
_HINTS = (b"HACK", b"WORKAROUND", b"KLUDGE", b"XXX", b"TODO", b"FIXME", b"ack:", b"orkaround:", b"ludge:")
_COMMENT = re.compile(r"(?:^|\s)(?:#|--|;|%)|//|/\*|<!--|^\s*\*|\"\"\"")
_MARKER = re.compile(r"(?<![\w@-])(?:HACK|WORKAROUND|KLUDGE|XXX|(?i:hack|workaround|kludge)(?=:))(?![\w-])")
_REMINDER = re.compile(r"\b(?:TODO|FIXME)\b.*\b(?i:until|upstream|temporar(?:y|ily))\b")
_LONGEST_LINE = 500
_IGNORED_KINDS = FileKind.TEST | FileKind.DOCS | FileKind.GENERATED | FileKind.LOCK


@dataclass(frozen=True, slots=True)
class Marker:
    """A comment or a file that marks a workaround."""

    commit: str
    path: str
    line: int | None
    text: str | None
    """The marker's line, or None where the file itself is the marker: a shim or a patch."""

    def as_json(self) -> dict[str, object]:
        return {"commit": self.commit, "file": self.path, "line": self.line, "text": self.text}


def is_marker(line: str) -> bool:
    """Return whether a line has a comment that marks a workaround."""
    comment = _COMMENT.search(line) if len(line) <= _LONGEST_LINE else None
    return bool(comment and (_MARKER.search(line, comment.end()) or _REMINDER.search(line, comment.end())))


def find_markers(changes: Iterable[FileEdit]) -> Iterator[Marker]:
    """Yield the markers that some changes add, except those that they only move or remove again."""
    relevant = [change for change in changes if not change.kind & _IGNORED_KINDS]
    hinting = [
        change
        for change in relevant
        if any(map(change.patch.__contains__, _HINTS)) and not change.path.endswith((".patch", ".diff"))
    ]
    removed = {line.strip() for change in hinting for line in change.removed_lines()}
    marked = set()
    for change in hinting:
        for number, line in change.added_lines():
            if is_marker(line) and line.strip() not in removed:
                marked.add(change.path)
                yield Marker(change.commit, change.path, number, line.strip())
    for change in relevant:
        if change.status == "added" and FileKind.SHIM in change.kind and change.path not in marked:
            yield Marker(change.commit, change.path, None, None)
