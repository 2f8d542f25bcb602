"""Changes several files atomically, under a lock, and shows a change as a diff."""

import difflib
import errno
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from odrgen.base.codes.file_codes import FileCode, RecoveryCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, failure, shown
from odrgen.base.files.journal import JOURNAL, Journal, JournalStep, remove_empty_folders, state_folder, sweep

if TYPE_CHECKING:
    from filelock import BaseFileLock

__all__ = ["Changes", "change_files", "locked", "recover", "remove_empty_folders"]


@dataclass(frozen=True, slots=True)
class Changes:
    """The files that `change_files` wrote, removed and left as they were."""

    written: tuple[Path, ...]
    removed: tuple[Path, ...]
    unchanged: tuple[Path, ...]


@contextmanager
def locked() -> Iterator[None]:
    """Keep this user's other runs and threads from writing. Hold it from reading files to changing them; it nests."""
    with _holding_lock() as journal:
        _settle(journal)
        yield


def recover() -> tuple[Diagnostic, ...]:
    """Undo what a killed run left half done, so that it is not read. It returns warnings, and never raises."""
    try:
        if not (state_folder(create=False) / JOURNAL).exists():
            return ()
        with _holding_lock() as journal:
            outcome = _settle(journal)
    except OSError:
        return ()
    except OdrgenError as error:
        return tuple(replace(diagnostic, severity="warning") for diagnostic in error.diagnostics)
    return (outcome,) if outcome else ()


def change_files(contents: Mapping[Path, bytes | None]) -> Changes:
    """Give each file its content, or remove it where that is `None`. On any failure, all are left as they were.

    If the process is killed, each file holds its old content or its new, nothing is removed until all else is
    written, and the next run undoes the part that was done.
    """
    with _holding_lock() as journal:
        _settle(journal)
        targets = {path: _target(path, new) for path, new in contents.items()}
        sweep({target.parent for target in targets.values()})
        changed = {path: new for path, new in contents.items() if _differs(path, new)}
        if changed:
            _apply({targets[path]: new for path, new in changed.items()}, journal)
    return Changes(
        written=tuple(path for path, new in changed.items() if new is not None),
        removed=tuple(path for path, new in changed.items() if new is None),
        unchanged=tuple(path for path in contents if path not in changed),
    )


@contextmanager
def _holding_lock() -> Iterator[Path]:
    """Hold the lock, and yield the path of the journal."""
    with ExitStack() as stack:
        try:
            folder = state_folder(create=True)
            stack.enter_context(_lock(folder))
        except OSError as error:
            message = f"cannot write to the temporary folder: {error.strerror or error}"
            remedy = "Nothing was changed. Set TMPDIR to a folder that you may write to, on a disk with room."
            raise failure(FileCode.UNWRITABLE, message, None, remedy) from None
        yield folder / JOURNAL


@cache
def _lock(folder: Path) -> "BaseFileLock":
    # One lock for all folders: links let two jobs reach one file by different ways, and writing is brief.
    from filelock import FileLock

    return FileLock(folder / "lock", is_singleton=True)


def _settle(journal: Path) -> Diagnostic | None:
    return Journal.read(journal).settle() if journal.exists() else None


def _target(path: Path, new: bytes | None) -> Path:
    """Return the path to change. Writing follows a symbolic link; removing takes the link and spares its target."""
    return Path(os.path.realpath(path.parent), path.name) if new is None else Path(os.path.realpath(path))


def _differs(path: Path, new: bytes | None) -> bool:
    if new is None:
        return os.path.lexists(path)
    with _reported(path):
        if not path.exists():
            return True
        if not path.is_file():
            raise OSError("it is not a regular file")
        return path.stat().st_size != len(new) or path.read_bytes() != new


def _apply(contents: Mapping[Path, bytes | None], journal_file: Path) -> None:
    """Journal the changes and make them.

    Whatever needs disk space is done first, so that the rest, and undoing it, only renames.
    """
    steps = sorted((_step(target, new) for target, new in contents.items()), key=lambda step: step.new is None)
    folders = {folder for parent in {target.parent for target in contents} for folder in (parent, *parent.parents)}
    journal = Journal(journal_file, tuple(steps), tuple(folder for folder in folders if not os.path.lexists(folder)))
    try:
        with _reported(journal_file):
            journal.write()
        for step in steps:
            _prepare(step, contents[step.target])
        for step in steps:
            _swap(step)
    except BaseException:
        outcome = journal.settle()
        if outcome and outcome.code is RecoveryCode.UNFINISHED:
            raise OdrgenError(replace(outcome, severity="error")) from None
        raise
    journal.close()


def _step(target: Path, new: bytes | None) -> JournalStep:
    with _reported(target):
        # Renaming over a file asks only for its folder's permission, and would override the user's protection.
        if target.exists() and not target.is_symlink() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "it is read-only")
        return JournalStep.towards(target, new)


def _prepare(step: JournalStep, content: bytes | None) -> None:
    """Write a step's new content and its backup beside the target."""
    with _reported(step.target):
        if content is not None:
            _stage(step, content)
        if step.old is not None:
            _back_up(step)


def _swap(step: JournalStep) -> None:
    """Put a step's new content in place, or remove its target."""
    with _reported(step.target):
        if step.new is None:
            step.target.unlink()
        else:
            step.staged.replace(step.target)


def _stage(step: JournalStep, content: bytes) -> None:
    if not step.target.parent.exists():
        step.target.parent.mkdir(parents=True)
    with step.staged.open("xb") as file:
        if step.old is not None:
            _copy_access(step.target, step.staged)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _copy_access(source: Path, copy: Path) -> None:
    """Give a copy the permissions of its source, and its owner where that is allowed."""
    if chown := getattr(os, "chown", None):
        with suppress(OSError):
            status = source.stat()
            chown(copy, status.st_uid, status.st_gid)
    shutil.copymode(source, copy)


def _back_up(step: JournalStep) -> None:
    if not step.target.is_symlink():
        with suppress(OSError):  # Not every file system has hard links.
            step.backup.hardlink_to(step.target)
            return
    shutil.copy2(step.target, step.backup, follow_symlinks=False)


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    """Turn an `OSError` in the block into a diagnostic about writing this path."""
    try:
        yield
    except OSError as error:
        message = f"cannot write {shown(path)}: {error.strerror or error}"
        remedy = "Nothing was changed. Check that you may write to the file and its folder, and that the disk has room."
        raise failure(FileCode.UNWRITABLE, message, Location(path), remedy) from None


def unified_diff(before: bytes, after: bytes, name: str, new_name: str | None = None) -> str:
    """Return the unified diff between two versions of a file, in git's form."""
    old, new = ([line.decode(errors="replace") for line in text.splitlines(keepends=True)] for text in (before, after))
    lines = difflib.unified_diff(old, new, name, new_name or name)
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
