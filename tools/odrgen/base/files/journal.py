"""The journal of a change to files, which is written before the change so that this run or the next can undo it.

It lies in the first folder that the change touches, and each of the others holds a pointer to it. Its paths are
relative, so it still serves when the folders have been moved or mounted elsewhere.
"""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from odrgen.base.codes.file_codes import RecoveryCode
from odrgen.base.diagnostics import Diagnostic, Location, failure, shown
from odrgen.base.files.locks import remove_empty_folders

JOURNAL = ".odrgen-journal"
_TOKEN_BYTES = 8
_TEMPORARY = re.compile(rf"\.odrgen-[0-9a-f]{{{2 * _TOKEN_BYTES}}}\.tmp")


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
        staged, backup = (target.with_name(f".odrgen-{_token()}.tmp") for _ in range(2))
        return cls(target, _fingerprint(target), new, staged, backup)

    def can_be_undone(self) -> bool:
        return self.old is None or os.path.lexists(self.backup)

    def undo(self) -> None:
        if self.old is None:
            self.target.unlink(missing_ok=True)  # Where case is ignored, two steps may have made one file.
        else:
            self.backup.replace(self.target)


@dataclass(frozen=True, slots=True)
class Journal:
    """The steps of one change, and the folders that it creates. Every path is real. Use it only under the locks."""

    token: str
    """Tells the pointers of this change from those of any other."""
    folders: tuple[Path, ...]
    """The folder of the journal, then those of the pointers."""
    steps: tuple[JournalStep, ...] = ()
    new_folders: tuple[Path, ...] = ()
    covers_tree: bool = False
    """Whether it also speaks for the folders under its own, which then hold no pointers."""

    @classmethod
    def of(cls, steps: Iterable[JournalStep], new_folders: Iterable[Path], tree: Path | None = None) -> Self:
        """Return the journal of a change that is about to be made."""
        steps = tuple(steps)
        folders = journal_folders({step.target.parent for step in steps}, tree)
        return cls(_token(), folders, steps, tuple(sorted(new_folders)), tree is not None)

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Return the journal that a folder holds or points to. It has no steps if it is damaged or lost.

        A journal may have come with a clone or an archive. So it is believed only about folders that point back to it,
        which whoever wrote it could write to anyway, and about the visible folders under its own if it covers a tree.
        """
        # A file that is cut short was being written when its run was killed, before the change began.
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            entries = _entries(folder)
            token, home = entries["change"], Path(os.path.realpath(folder / entries.get("journal", ".")))
            entries = _entries(home)
            steps = [_read_step(home, *step) for step in entries["steps"]]
            places, tree = {step.target.parent for step in steps}, home if entries.get("tree") is True else None
            folders = [place for place in journal_folders(places, tree) if _is_part_of(token, place)]
            if entries["change"] == token and folder in folders:
                believed = {*folders, *(place for place in places if _is_covered(place, tree))}
                above = {path for place in believed for path in (place, *place.parents)}
                return cls(
                    token,
                    (home, *(place for place in folders if place != home)),
                    tuple(step for step in steps if step.target.parent in believed),
                    tuple(above.intersection(Path(os.path.normpath(home / name)) for name in entries["folders"])),
                    tree is not None,
                )
        return cls("", (folder,))

    @property
    def file(self) -> Path:
        return self.folders[0] / JOURNAL

    def write(self) -> None:
        """Write the journal, and then the pointers to it."""
        home, *others = self.folders
        steps = [
            (_relative(step.target, home), step.old, step.new, step.staged.name, step.backup.name)
            for step in self.steps
        ]
        new_folders = [_relative(folder, home) for folder in self.new_folders]
        self._write(home, {"steps": steps, "folders": new_folders} | ({"tree": True} if self.covers_tree else {}))
        for folder in others:
            self._write(folder, {"journal": _relative(home, folder)})

    def _write(self, folder: Path, entries: Mapping[str, object]) -> None:
        with (folder / JOURNAL).open("x", encoding="ascii") as file:
            file.write(json.dumps({"change": self.token, **entries}))
            if len(self.steps) > 1:  # One file changes in one step, which a power cut cannot split.
                file.flush()
                os.fsync(file.fileno())

    def close(self) -> None:
        """Delete the temporary files, the pointers and last the journal."""
        temporaries = (path for step in self.steps for path in (step.staged, step.backup))
        for path in (*temporaries, *(folder / JOURNAL for folder in reversed(self.folders))):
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


def journal_folders(folders: Iterable[Path], tree: Path | None) -> tuple[Path, ...]:
    """Return the folders that need a lock and a journal or a pointer when the files in these change, the home first."""
    return (*filter(None, [tree]), *sorted(folder for folder in folders if not _is_covered(folder, tree)))


def _is_covered(folder: Path, tree: Path | None) -> bool:
    """Return whether a real path is a tree's root or a folder under it. Hidden ones, such as `.git`, never count."""
    if tree is None or folder.parts[: len(tree.parts)] != tree.parts:
        return False
    return not any(name.startswith(".") for name in folder.parts[len(tree.parts) :])


def sweep(folders: Iterable[Path]) -> None:
    """Remove the temporary files that a killed run left in some folders, in case its journal is lost."""
    for folder in folders:
        with suppress(OSError):
            for name in filter(_TEMPORARY.fullmatch, os.listdir(folder)):  # noqa: PTH208  (paths are slow to make)
                (folder / name).unlink()


def _token() -> str:
    return os.urandom(_TOKEN_BYTES).hex()


def _relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder) if path.anchor == folder.anchor else path).as_posix()


def _entries(folder: Path) -> dict[str, Any]:
    """Return what a folder's journal or pointer holds, or nothing if it has none.

    In a folder that many may write to, such as /tmp, one that a stranger left raises `PermissionError`.
    """
    file = folder / JOURNAL
    if file.is_symlink() or not file.is_file():
        return {}
    if hasattr(os, "getuid") and file.stat().st_uid not in (os.getuid(), folder.stat().st_uid, 0):
        raise PermissionError(f"{shown(file)} belongs to another user")
    return dict(json.loads(file.read_bytes()))


def _is_part_of(token: str, folder: Path) -> bool:
    """Return whether a folder holds the journal of a change, or a pointer to it."""
    try:
        return bool(_entries(folder).get("change") == token)
    except ValueError:
        return False


def _read_step(home: Path, name: str, old: str | None, new: str | None, staged: str, backup: str) -> JournalStep:
    is_typed = isinstance(old, str | None) and isinstance(new, str | None)
    if not (is_typed and _TEMPORARY.fullmatch(staged) and _TEMPORARY.fullmatch(backup)):
        raise ValueError(name)
    folder = Path(os.path.realpath((home / name).parent))
    return JournalStep(folder / Path(name).name, old, new, folder / staged, folder / backup)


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
