"""The journal of a change to files.

It is written before the change starts, so that this run or the next can undo it.
"""

import errno
import hashlib
import json
import os
import stat
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from odrgen.base.codes.file_codes import RecoveryCode
from odrgen.base.diagnostics import Diagnostic, Location, failure, shown

JOURNAL = "journal.json"
_TEMPORARY = ".odrgen-{}.tmp"
_TOKEN_BYTES = 8


class JournalStep(NamedTuple):
    """The change to one file. `old` and `new` are fingerprints of its content, and None stands for no file."""

    target: Path
    old: str | None
    new: str | None
    staged: Path
    backup: Path

    @classmethod
    def towards(cls, target: Path, content: bytes | None) -> Self:
        """Return the step that gives a file this content, or removes it where the content is None."""
        new = None if content is None else hashlib.sha256(content).hexdigest()
        staged, backup = (target.with_name(_TEMPORARY.format(os.urandom(_TOKEN_BYTES).hex())) for _ in range(2))
        return cls(target, _fingerprint(target), new, staged, backup)

    def can_be_undone(self) -> bool:
        return self.old is None or os.path.lexists(self.backup)

    def undo(self) -> None:
        if self.old is None:
            self.target.unlink()
        else:
            self.backup.replace(self.target)


@dataclass(frozen=True, slots=True)
class Journal:
    """The steps of one change, and the folders that it creates. Every path is absolute. Use it only under the lock."""

    file: Path
    steps: tuple[JournalStep, ...]
    new_folders: tuple[Path, ...]

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            entries = json.loads(file.read_bytes())
        except ValueError:  # Its writer was killed, and so never began the change.
            return cls(file, (), ())
        steps = (
            JournalStep(Path(target), old, new, *map(Path, temporaries))
            for target, old, new, *temporaries in entries["steps"]
        )
        return cls(file, tuple(steps), tuple(map(Path, entries["folders"])))

    def write(self) -> None:
        self.file.write_text(json.dumps({"steps": self.steps, "folders": self.new_folders}, default=str), "ascii")

    def close(self) -> None:
        """Delete the journal and its temporary files."""
        for path in (*(path for step in self.steps for path in (step.staged, step.backup)), self.file):
            with suppress(OSError):
                path.unlink()

    def settle(self) -> Diagnostic | None:
        """Undo a change that stopped midway, unless that would lose later edits, and return any warning for the user.

        It is safe to run again if it is itself cut short.
        """
        try:
            outcome = self._undo({step: _fingerprint(step.target) for step in self.steps})
        except OSError as error:
            message = f"a change to {_names(self.steps)} stopped midway, and cannot be undone: {error}"
            remedy = f"Mend that and run odrgen again. To keep the files as they are instead, delete {self.file}."
            raise failure(RecoveryCode.UNFINISHED, message, None, remedy) from None
        self.close()
        remove_empty_folders(self.new_folders)
        return outcome

    def _undo(self, fingerprints: Mapping[JournalStep, str | None]) -> Diagnostic | None:
        done = [step for step in self.steps if fingerprints[step] == step.new]
        waiting = [step for step in self.steps if fingerprints[step] != step.new]
        # Removals come last, so files that are merely missing were deleted by someone else.
        if not waiting or not any(step.new or os.path.lexists(step.backup) for step in done):
            return None
        place = Location(done[0].target)
        if any(fingerprints[step] != step.old for step in waiting) or not all(step.can_be_undone() for step in done):
            message = f"an earlier run changed {_names(done)} but stopped before it had changed them all"
            remedy = f"Files have changed since, so all are left as they are. Look over {_names(waiting)}."
            return Diagnostic(RecoveryCode.UNFINISHED, message, place, remedy, severity="warning")
        for step in reversed(done):
            step.undo()
        message = f"an earlier run stopped midway, so its change to {_names(done)} has been undone"
        return Diagnostic(RecoveryCode.UNDONE, message, place, "Run that command again.", severity="warning")


def remove_empty_folders(folders: Iterable[Path]) -> None:
    """Remove those of the folders that are empty, deepest first."""
    for folder in sorted(set(folders), reverse=True):
        with suppress(OSError):
            folder.rmdir()


def sweep(folders: Iterable[Path]) -> None:
    """Remove the temporary files that a killed run left in some folders, in case its journal is lost."""
    for folder in folders:
        with suppress(OSError):
            for leftover in folder.glob(_TEMPORARY.format("[0-9a-f]" * 2 * _TOKEN_BYTES)):
                leftover.unlink()


def _fingerprint(path: Path) -> str | None:
    """Return a text that changes whenever what is at a path does, or None if nothing is there."""
    if path.is_symlink():
        return f"link to {path.readlink()}"
    if not path.is_file():
        return "not a file" if path.exists() else None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _names(steps: Iterable[JournalStep], most: int = 3) -> str:
    names = [shown(step.target) for step in steps]
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def state_folder(*, create: bool) -> Path:
    """Return the user's private folder for the lock and the journal.

    It is in the temporary folder, or in the home folder if someone else has taken the name there.
    """
    user = os.getuid() if hasattr(os, "getuid") else None
    for place in (_in_temporary_folder, _in_home):
        with suppress(OSError, RuntimeError):
            folder = place(user)
            if create:
                folder.mkdir(0o700, parents=True, exist_ok=True)
            if _is_private(folder.lstat(), user):
                return folder
    raise OSError(errno.EACCES, "neither it nor the home folder can hold a private folder for odrgen's lock")


def _in_temporary_folder(user: int | None) -> Path:
    return Path(tempfile.gettempdir(), "odrgen-state" if user is None else f"odrgen-state-{user}")


def _in_home(_user: int | None) -> Path:
    return Path.home() / ".local" / "state" / "odrgen"


def _is_private(status: os.stat_result, user: int | None) -> bool:
    """Return whether only this user can write to a folder.

    That matters because a journal names files to replace. On Windows each user has their own temporary folder.
    """
    return stat.S_ISDIR(status.st_mode) and (user is None or (status.st_uid == user and not status.st_mode & 0o022))
