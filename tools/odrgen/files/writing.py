"""Changing several files whole, or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from odrgen.diagnostics import Location, failure, shown
from odrgen.diagnostics.codes.files import FileCode

if TYPE_CHECKING:
    from filelock import BaseFileLock

_TEMPORARY = ".odrgen-{}.tmp"
_TOKEN_BYTES = 8


@dataclass(frozen=True, slots=True)
class Changes:
    written: tuple[Path, ...]
    removed: tuple[Path, ...]
    unchanged: tuple[Path, ...]


@contextmanager
def locked() -> Iterator[None]:
    """Keep this user's other runs and threads from writing. Hold it from reading files to changing them; it nests."""
    with ExitStack() as held:
        with _reported(Path(tempfile.gettempdir())):
            held.enter_context(_lock())
        yield


def change_files(contents: Mapping[Path, bytes | None]) -> Changes:
    """Give each file its content, or remove it where that is `None`. On any failure, all are left as they were.

    Even if the process is killed, each file holds either its old content or its new.
    """
    with locked():
        # Writing goes through a symbolic link; removing takes the link and spares what it points to.
        targets = {path: path if new is None else Path(os.path.realpath(path)) for path, new in contents.items()}
        _sweep({target.parent for target in targets.values()})
        changed = {path: new for path, new in contents.items() if _differs(path, new)}
        _apply({targets[path]: new for path, new in changed.items()})
    return Changes(
        written=tuple(path for path, new in changed.items() if new is not None),
        removed=tuple(path for path, new in changed.items() if new is None),
        unchanged=tuple(path for path in contents if path not in changed),
    )


def remove_empty_folders(folders: Iterable[Path]) -> None:
    for folder in sorted(set(folders), reverse=True):
        with suppress(OSError):
            folder.rmdir()


@cache
def _lock() -> "BaseFileLock":
    # One lock for all folders: links let two jobs reach one file by different ways, and writing is brief.
    from filelock import FileLock

    user = getattr(os, "getuid", lambda: "user")()
    return FileLock(Path(tempfile.gettempdir(), f"odrgen-{user}.lock"), is_singleton=True)


def _sweep(folders: Iterable[Path]) -> None:
    """Remove what a killed run left behind."""
    for folder in folders:
        with suppress(OSError):
            for leftover in folder.glob(_TEMPORARY.format("[0-9a-f]" * 2 * _TOKEN_BYTES)):
                leftover.unlink()


def _differs(path: Path, new: bytes | None) -> bool:
    if new is None:
        return os.path.lexists(path)
    with _reported(path):
        if not path.exists():
            return True
        if not path.is_file():
            raise OSError("it is not a regular file")
        return path.stat().st_size != len(new) or path.read_bytes() != new


def _apply(contents: Mapping[Path, bytes | None]) -> None:
    """All that needs disk space happens first. What follows, and its undoing, only renames."""
    with ExitStack() as made_folders:
        with ExitStack() as temporaries:
            steps = []
            for target, new in contents.items():
                with _reported(target):
                    _make_folder(target.parent, made_folders)
                    staged = None if new is None else _stage(target, new, temporaries)
                    steps.append((target, staged, _back_up(target, temporaries)))
            _swap(steps)
        made_folders.pop_all()


def _swap(steps: Iterable[tuple[Path, Path | None, Path | None]]) -> None:
    with ExitStack() as undo:
        for target, staged, backup in steps:
            undo.callback(_restore, target, backup)
            with _reported(target):
                if staged:
                    staged.replace(target)
                else:
                    target.unlink()
        undo.pop_all()


def _restore(target: Path, backup: Path | None) -> None:
    with suppress(OSError):
        if backup:
            backup.replace(target)
        else:
            target.unlink()


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for ancestor in (*reversed(folder.parents), folder):
        if not ancestor.exists():
            ancestor.mkdir()
            undo.callback(remove_empty_folders, [ancestor])


def _temporary_beside(target: Path, cleanup: ExitStack) -> Path:
    path = target.with_name(_TEMPORARY.format(os.urandom(_TOKEN_BYTES).hex()))
    cleanup.callback(_restore, path, None)
    return path


def _stage(target: Path, content: bytes, cleanup: ExitStack) -> Path:
    staged = _temporary_beside(target, cleanup)
    with staged.open("xb") as file:
        if target.exists():
            _copy_access(target, staged)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    return staged


def _copy_access(source: Path, copy: Path) -> None:
    if chown := getattr(os, "chown", None):
        with suppress(OSError):
            status = source.stat()
            chown(copy, status.st_uid, status.st_gid)
    shutil.copymode(source, copy)


def _back_up(target: Path, cleanup: ExitStack) -> Path | None:
    if not os.path.lexists(target):
        return None
    backup = _temporary_beside(target, cleanup)
    if not target.is_symlink():
        with suppress(OSError):  # Not every file system has hard links.
            backup.hardlink_to(target)
            return backup
    shutil.copy2(target, backup, follow_symlinks=False)
    return backup


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"cannot write {shown(path)}: {error.strerror or error}"
        remedy = "Nothing was changed. Check that the place is a folder you may write to, and that the disk has room."
        raise failure(FileCode.UNWRITABLE, message, Location(path), remedy) from None
