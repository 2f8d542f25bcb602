"""An in-memory copy of a file being edited, which keeps its encoding, byte-order mark and line endings."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Location, OdrgenError, failure
from odrgen.base.files.read import read_bytes
from odrgen.base.files.saved_text import SavedText
from odrgen.records.edits import front_matter_keys
from odrgen.records.edits.plan import FileChange, Plan


class FileDraft(SavedText):
    """A file being edited."""

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        """Read the file at `path`, or with `content` start a file that does not exist yet."""
        self.path = path
        self.moved_to: Path | None = None
        saved = read_bytes(path) if content is None else content
        self.before = saved if content is None else None
        try:
            super().__init__(saved)
        except UnicodeDecodeError:
            raise self.unsafe(f"it is not valid {self.encoding.upper()}") from None

    def set_key(self, key: str, value: str | list[str]) -> None:
        """Set a front matter key, creating the front matter if there is none."""
        self.splice(*front_matter_keys.set_key_splice(self.text, self.path, key, value))

    def add_to_key(self, key: str, item: str) -> None:
        """Add an item to a front matter list, unless it is there already. A single value becomes a list."""
        self.splice(*front_matter_keys.add_item_splice(self.text, self.path, key, item))

    def replace_lines(self, first: int, last: int, lines: Sequence[str]) -> None:
        """Put lines in place of those from `first` to `last`, counting from 1."""
        self.splice(self.offset(first), self.offset(last + 1), "".join(f"{line}\n" for line in lines))

    def insert_block(self, line: int, lines: Sequence[str]) -> None:
        """Insert lines after a line, with a blank line on each side."""
        is_followed = bool("".join(self.lines[line : line + 1]).strip())
        self.insert_after(line, [*[""] * bool(line), *lines, *[""] * is_followed])

    def content(self) -> bytes:
        """Return the bytes to write, in the file's own encoding and line endings."""
        try:
            return super().content()
        except UnicodeEncodeError as error:
            message = f"the file's encoding, {self.encoding}, cannot hold {error.object[error.start]!a}"
            raise failure(EditCode.VALUE, message, Location(self.path), "Save the file as UTF-8.") from None

    def unsafe(self, reason: str, line: int = 1) -> OdrgenError:
        """Return the error that refuses to edit this file."""
        return front_matter_keys.unsafe_edit(reason, Location(self.path, line))


def plan_of(drafts: Iterable[FileDraft], record: str | None = None) -> Plan:
    """Return the plan that writes some drafts, leaving out those that change nothing."""
    changes = (FileChange(draft.path, draft.before, draft.content(), draft.moved_to) for draft in drafts)
    return Plan(tuple(change for change in changes if change.moved_to or change.before != change.after), record)
