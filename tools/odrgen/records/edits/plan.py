"""The plan of an edit: the file changes that it makes, which can be shown as a diff or applied."""

import os
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, shown
from odrgen.base.files.read import read_bytes
from odrgen.base.files.write import change_files, locked, remove_empty_folders, unified_diff

_NO_FILE = "/dev/null"


@dataclass(frozen=True, slots=True)
class FileChange:
    """One file to create, change, move or remove, with its content before and after."""

    path: Path
    before: bytes | None
    """None for a file that is created."""
    after: bytes | None
    """None for a file that is removed."""
    moved_to: Path | None = None

    @property
    def action(self) -> str:
        if self.moved_to:
            return "move"
        return "create" if self.before is None else "remove" if self.after is None else "change"

    def diff(self) -> str:
        old = _NO_FILE if self.before is None else shown(self.path)
        new = _NO_FILE if self.after is None else shown(self.moved_to or self.path)
        moved = f"rename from {old}\nrename to {new}\n" if self.moved_to else ""
        return moved + unified_diff(_legible(self.before), _legible(self.after), old, new)

    def as_json(self) -> dict[str, object]:
        moved_to = shown(self.moved_to) if self.moved_to else None
        return {"file": shown(self.path), "action": self.action, "moved_to": moved_to}


@dataclass(frozen=True, slots=True)
class Plan:
    """A set of file changes that are previewed and applied together."""

    changes: tuple[FileChange, ...] = ()
    record: str | None = None
    """The id of the record that is added or renamed."""
    diagnostics: tuple[Diagnostic, ...] = ()
    """Warnings about what the edit leaves unchanged."""

    @property
    def paths(self) -> list[Path]:
        """Every file that applying writes or removes."""
        return [path for change in self.changes for path in (change.path, change.moved_to) if path]

    def diff(self) -> str:
        return "".join(change.diff() for change in self.changes)

    def apply(self) -> None:
        """Write every change or none. Raise if any file has changed since it was read."""
        contents: dict[Path, bytes | None] = {}
        for change in self.changes:
            contents[change.moved_to or change.path] = change.after
            if change.moved_to:
                contents[change.path] = None
        if not contents:
            return
        with locked(*(path.resolve().parent for path in contents)):
            self._refuse_stale()
            change_files(contents)
            moved = [(change.path, change.moved_to) for change in self.changes if change.moved_to]
            remove_empty_folders(left for old, new in moved for left in set(old.parents) - set(new.parents))

    def _refuse_stale(self) -> None:
        expected = {change.path: change.before for change in self.changes}
        expected |= {change.moved_to: None for change in self.changes if change.moved_to}
        stale = [path for path, old in expected.items() if (read_bytes(path) if os.path.lexists(path) else None) != old]
        if stale:
            raise OdrgenError(*map(changed_meanwhile, stale))

    def as_json(self, applied: bool) -> dict[str, object]:
        return {
            "applied": applied,
            "changed": bool(self.changes),
            "record": self.record,
            "files": [change.as_json() for change in self.changes],
            "diff": self.diff(),
            "diagnostics": [diagnostic.as_json() for diagnostic in self.diagnostics],
        }


def changed_meanwhile(path: Path) -> Diagnostic:
    """Return the error for a file that changed between reading and editing."""
    message = f"{shown(path)} changed after the records were read"
    return Diagnostic(EditCode.STALE, message, Location(path), "Nothing was changed. Run the edit again.")


def _legible(content: bytes | None) -> bytes:
    """Return a file's content for a diff, with UTF-16 and UTF-32 converted to UTF-8."""
    if content and content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return content.decode("utf-32" if content[2:4] == b"\0\0" else "utf-16", "replace").encode()
    return content or b""
