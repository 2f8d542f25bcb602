"""The signs that a change is a workaround."""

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
_NOT_OURS = FileKind.TEST | FileKind.DOCS | FileKind.GENERATED | FileKind.LOCK


@dataclass(frozen=True, slots=True)
class Marker:
    commit: str
    path: str
    line: int | None
    text: str | None
    """The marker's line. None where the file itself is the sign: a shim or a patch."""

    def as_json(self) -> dict[str, object]:
        return {"commit": self.commit, "file": self.path, "line": self.line, "text": self.text}


def is_marker(line: str) -> bool:
    comment = _COMMENT.search(line) if len(line) <= _LONGEST_LINE else None
    return bool(comment and (_MARKER.search(line, comment.end()) or _REMINDER.search(line, comment.end())))


def find_markers(changes: Iterable[FileEdit]) -> Iterator[Marker]:
    """A marker that was only moved, or that the same work removed again, does not count."""
    ours = [change for change in changes if not change.kind & _NOT_OURS]
    hinting = [
        change
        for change in ours
        if any(map(change.patch.__contains__, _HINTS)) and not change.path.endswith((".patch", ".diff"))
    ]
    removed = {line.strip() for change in hinting for line in change.removed_lines()}
    marked = set()
    for change in hinting:
        for number, line in change.added_lines():
            if is_marker(line) and line.strip() not in removed:
                marked.add(change.path)
                yield Marker(change.commit, change.path, number, line.strip())
    for change in ours:
        if change.status == "added" and FileKind.SHIM in change.kind and change.path not in marked:
            yield Marker(change.commit, change.path, None, None)
