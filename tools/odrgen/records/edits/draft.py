"""An in-memory copy of a file being edited, which keeps its encoding, byte-order mark and line endings."""

import codecs
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Location, OdrgenError, failure
from odrgen.base.files.read import read_bytes
from odrgen.records.edits import front_matter_keys
from odrgen.records.edits.plan import FileChange, Plan

_ENDING = re.compile(r"\r\n|\r|\n")
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
    b"": "utf-8",
}


class FileDraft:
    """A file being edited. `text` has LF endings and no byte-order mark; `content()` restores the saved form."""

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        """Read the file at `path`, or with `content` start a file that does not exist yet."""
        self.path = path
        self.moved_to: Path | None = None
        saved = read_bytes(path) if content is None else content
        self.before = saved if content is None else None
        self._mark = next(mark for mark in _BYTE_ORDER_MARKS if saved.startswith(mark))
        self._encoding = _BYTE_ORDER_MARKS[self._mark]
        try:
            raw = saved.removeprefix(self._mark).decode(self._encoding)
        except UnicodeDecodeError:
            if self._encoding != "utf-8":
                raise self.unsafe(f"it is not valid {self._encoding.upper()}") from None
            self._encoding = "cp1252"
            raw = saved.removeprefix(self._mark).decode(self._encoding, "surrogateescape")
        self._endings: list[str] = _ENDING.findall(raw)
        self.text = _ENDING.sub("\n", raw)

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def offset(self, line: int) -> int:
        """Return the offset in `text` at which a line starts. Lines count from 1."""
        return min(len(self.text), sum(len(text) + 1 for text in self.lines[: line - 1]))

    def splice(self, start: int, end: int, new: str) -> None:
        """Replace `text[start:end]`. Added lines take the line ending of their neighbour."""
        first, new_endings = self.text.count("\n", 0, start), new.count("\n")
        last = first + self.text.count("\n", start, end)
        nearby_ending = (self._endings[first : first + 1] or self._endings[-1:] or ["\n"])[0]
        self._endings[first:last] = (self._endings[first:last] + [nearby_ending] * new_endings)[:new_endings]
        self.text = self.text[:start] + new + self.text[end:]

    def insert_after(self, line: int, lines: Sequence[str]) -> None:
        """Insert lines after a line, or with line 0 at the start of the file."""
        offset = self.offset(line + 1)
        if line > self.text.count("\n") and self.text[-1:] not in ("", "\n"):
            self.splice(offset, offset, "".join(f"\n{text}" for text in lines))
        else:
            self.splice(offset, offset, "".join(f"{text}\n" for text in lines))

    def set_key(self, key: str, value: str | list[str]) -> None:
        """Set a front matter key, creating the front matter if there is none."""
        self.splice(*front_matter_keys.set_key_splice(self.text, self.path, key, value))

    def add_to_key(self, key: str, item: str) -> None:
        """Add an item to a front matter list, unless it is there already. A single value becomes a list."""
        self.splice(*front_matter_keys.add_item_splice(self.text, self.path, key, item))

    def content(self) -> bytes:
        """Return the bytes to write, in the file's own encoding and line endings."""
        raw = "".join(line + ending for line, ending in zip(self.lines, [*self._endings, ""], strict=True))
        try:
            return self._mark + raw.encode(
                self._encoding, "surrogateescape" if self._encoding == "cp1252" else "strict"
            )
        except UnicodeEncodeError as error:
            message = f"the file's encoding, {self._encoding}, cannot hold {raw[error.start]!a}"
            raise failure(EditCode.VALUE, message, Location(self.path), "Save the file as UTF-8.") from None

    def unsafe(self, reason: str, line: int = 1) -> OdrgenError:
        """Return the error that refuses to edit this file."""
        return front_matter_keys.unsafe_edit(reason, Location(self.path, line))


def plan_of(drafts: Iterable[FileDraft], record: str | None = None) -> Plan:
    """Return the plan that writes some drafts, leaving out those that change nothing."""
    changes = (FileChange(draft.path, draft.before, draft.content(), draft.moved_to) for draft in drafts)
    return Plan(tuple(change for change in changes if change.moved_to or change.before != change.after), record)
