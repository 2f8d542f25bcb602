"""Changes several files atomically, under locks, and shows a change as a diff."""

import difflib
import errno
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from odrgen.base.codes.file_codes import FileCode, RecoveryCode
from odrgen.base.diagnostics import Location, OdrgenError, failure, shown
from odrgen.base.files.journal import JOURNAL, Journal, JournalStep, journal_folders, sweep
from odrgen.base.files.locks import folder_locks, missing_folders, remove_empty_folders
from odrgen.base.files.termination import postponing_termination, stop_if_told
from odrgen.base.notices import announce

__all__ = ["Changes", "change_files", "locked", "recover", "remove_empty_folders"]


@dataclass(frozen=True, slots=True)
class Changes:
    """The files that `change_files` wrote, removed and left as they were."""

    written: tuple[Path, ...]
    removed: tuple[Path, ...]
    unchanged: tuple[Path, ...]


@contextmanager
def locked(folder: Path, *others: Path) -> Iterator[None]:
    """Keep other runs and threads from changing the files directly in some folders.

    Hold it from reading the files to changing them; it nests. What a killed run left half done there is undone first.
    """
    while True:
        with folder_locks([folder, *others]) as newly_locked:
            unsettled = next((place for place in newly_locked if os.path.lexists(place / JOURNAL)), None)
            if unsettled is None:
                yield
                return
        # That change may have other folders, and taking their locks while these are held could deadlock.
        _settle(unsettled)


def recover(*paths: Path) -> None:
    """Undo what a killed run left half done beside these files or under these folders, so that it is not read.

    It waits for a change that is under way there. It announces what it did or could not do, and never raises.
    """
    for folder in _folders_at(paths):
        if os.path.lexists(folder / JOURNAL):
            try:
                _settle(Path(os.path.realpath(folder)))
            except OdrgenError as error:
                announce(replace(error.diagnostics[0], severity="warning"))


def _folders_at(paths: Iterable[Path]) -> Iterator[Path]:
    """Yield the folder of each file, and each folder with those under it that are not hidden or of packages."""
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises where a folder may not be searched)
            yield path.parent
            continue
        for folder, subfolders, _ in os.walk(path):
            subfolders[:] = [name for name in subfolders if name[0] != "." and name != "node_modules"]
            yield Path(folder)


def _settle(folder: Path) -> None:
    """Settle the change that left a journal or a pointer in a folder, once its run has ended."""
    file, folders = folder / JOURNAL, {folder}
    try:
        while os.path.lexists(file):
            with folder_locks(folders):
                journal = Journal.read(folder)
                if folders.issuperset(journal.folders):
                    if outcome := journal.settle():
                        announce(outcome)
                    sweep(journal.folders)
                    file.unlink(missing_ok=True)  # It raises if the folder is read-only.
                    return
            folders.update(journal.folders)
    except OSError as error:
        message = f"a change to the files in {shown(folder)} stopped midway, and cannot be undone: {error}"
        remedy = f"Mend that and run odrgen again. To keep the files as they are instead, delete {shown(file)}."
        raise failure(RecoveryCode.UNFINISHED, message, None, remedy) from None


def change_files(contents: Mapping[Path, bytes | None], *, tree: Path | None = None) -> Changes:
    """Give each file its content, or remove it where that is `None`. On any failure, all are left as they were.

    So they are if the process is told to stop. If it is killed, each file holds its old content or its new, nothing is
    removed until all else is written, and the next run that reads or changes these files undoes the part that was done.

    `tree` is a folder of very many files that can be made again. Its one lock and journal stand for those of the
    folders under it, and the files are not forced to disk one by one.
    """
    targets = {path: _target(path, new) for path, new in contents.items() if new is not None or os.path.lexists(path)}
    if not targets:
        return Changes((), (), tuple(contents))
    folders = {target.parent for target in targets.values()}
    new_folders = missing_folders(folders)
    root = tree and Path(os.path.realpath(tree))
    with locked(*journal_folders(folders, root)):
        sweep(folders)
        changed = {path: contents[path] for path in targets if _differs(path, contents[path])}
        if changed:
            with postponing_termination():
                _apply({targets[path]: new for path, new in changed.items()}, new_folders, root)
    return Changes(
        written=tuple(path for path, new in changed.items() if new is not None),
        removed=tuple(path for path, new in changed.items() if new is None),
        unchanged=tuple(path for path in contents if path not in changed),
    )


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


def _apply(contents: Mapping[Path, bytes | None], new_folders: Iterable[Path], tree: Path | None) -> None:
    """Journal the changes and make them.

    Whatever needs disk space is done first, so that the rest, and undoing it, only renames.
    """
    steps = sorted((_step(target, new) for target, new in contents.items()), key=lambda step: step.new is None)
    journal = Journal.of(steps, new_folders, tree)
    try:
        with _reported(steps[0].target):
            journal.write()
        for step in steps:
            stop_if_told()
            _prepare(step, contents[step.target], durable=tree is None)
        for step in steps:
            stop_if_told()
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


def _prepare(step: JournalStep, content: bytes | None, *, durable: bool) -> None:
    """Write a step's new content and its backup beside the target."""
    with _reported(step.target):
        if content is not None:
            _stage(step, content, durable=durable)
        if step.old is not None:
            _back_up(step)


def _swap(step: JournalStep) -> None:
    """Put a step's new content in place, or remove its target."""
    with _reported(step.target):
        if step.new is None:
            step.target.unlink()
        else:
            step.staged.replace(step.target)


def _stage(step: JournalStep, content: bytes, *, durable: bool) -> None:
    if step.old is None:
        step.target.parent.mkdir(parents=True, exist_ok=True)
    with step.staged.open("xb") as file:
        if step.old is not None:
            _copy_access(step.target, step.staged)
        file.write(content)
        if durable:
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
