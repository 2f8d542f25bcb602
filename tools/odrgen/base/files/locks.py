"""Locks folders against other runs and threads, and says so when it has to wait for one.

A lock covers the files directly in its folder. The system holds it on the folder itself, so it leaves no file behind
and ends with its process.
"""

import hashlib
import os
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.diagnostics import Diagnostic, failure, shown
from odrgen.base.notices import announce

SECONDS_BEFORE_NOTICE, SECONDS_BEFORE_GIVING_UP = 1, 300
_SECONDS_BETWEEN_TRIES = 0.01
_SPARE_DESCRIPTORS = 128


class _HeldFolders(threading.local):
    """The folders that the current thread has locked, each with its device and inode."""

    def __init__(self) -> None:
        self.folders: dict[Path, tuple[int, int]] = {}


_held = _HeldFolders()


@contextmanager
def folder_locks(folders: Iterable[Path]) -> Iterator[list[Path]]:
    """Lock some folders, and yield the real paths of those that this thread did not hold already.

    A missing folder is created, and is removed again if it is still empty at the end.
    """
    # Every run takes its locks in one order, so no two wait for each other.
    wanted = sorted({Path(os.path.realpath(folder)) for folder in folders} - _held.folders.keys())
    _allow_open_files(len(wanted) + len(_held.folders) + _SPARE_DESCRIPTORS)
    with ExitStack() as stack:
        for folder in wanted:
            try:
                stack.enter_context(_lock(folder))
            except OSError as error:
                message = f"cannot write to {shown(folder)}: {error.strerror or error}"
                remedy = "Nothing was changed. Check that it is a folder, and that you may read and write it."
                raise failure(FileCode.UNWRITABLE, message, None, remedy) from None
        yield wanted


def missing_folders(folders: Iterable[Path]) -> set[Path]:
    """Return those of some folders, and of the folders above them, that do not exist."""
    absent = (folder for folder in folders if not os.path.lexists(folder))
    return {path for folder in absent for path in (folder, *folder.parents) if not os.path.lexists(path)}


def remove_empty_folders(folders: Iterable[Path]) -> None:
    """Remove those of the folders that are empty, deepest first."""
    for folder in sorted(set(folders), reverse=True):
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    from filelock import unlock_descriptor

    while True:
        created = missing_folders([folder])
        if created:
            folder.mkdir(parents=True, exist_ok=True)
        identity = _identity(folder)
        if identity in _held.folders.values():  # Where case is ignored, one folder has several names.
            yield
            return
        with ExitStack() as stack:
            descriptor = _open(folder)
            stack.callback(os.close, descriptor)
            _wait_for(descriptor, folder)
            stack.callback(unlock_descriptor, descriptor)
            # The run that held the lock may have removed the folder.
            if folder.exists() and _identity(folder) == identity:
                stack.callback(remove_empty_folders, created)
                _held.folders[folder] = identity
                stack.callback(_held.folders.pop, folder)
                yield
                return


def _identity(folder: Path) -> tuple[int, int]:
    status = folder.stat()
    return status.st_dev, status.st_ino


def _open(folder: Path) -> int:
    """Return the descriptor to lock for a folder. Windows cannot lock a folder, so a file stands for it there."""
    if sys.platform == "win32":
        name = hashlib.sha256(os.fsencode(os.path.normcase(folder))).hexdigest()
        return os.open(Path(tempfile.gettempdir(), f"odrgen-{name}.lock"), os.O_RDWR | os.O_CREAT)
    return os.open(folder, os.O_RDONLY | os.O_DIRECTORY)


def _wait_for(descriptor: int, folder: Path) -> None:
    from filelock import lock_descriptor

    start, is_announced = time.monotonic(), False
    while not lock_descriptor(descriptor, blocking=False):
        waited, holder = time.monotonic() - start, f"another run that is changing the files in {shown(folder)}"
        remedy = "If that run is suspended, resume it or end it."
        if waited >= SECONDS_BEFORE_GIVING_UP:
            message = f"gave up after {SECONDS_BEFORE_GIVING_UP} seconds of waiting for {holder}"
            raise failure(FileCode.LOCKED, message, None, remedy)
        if waited >= SECONDS_BEFORE_NOTICE and not is_announced:
            announce(Diagnostic(FileCode.LOCKED, f"waiting for {holder}", None, remedy, "warning"))
            is_announced = True
        time.sleep(_SECONDS_BETWEEN_TRIES)


def _allow_open_files(count: int) -> None:
    """Raise the process's limit on open files to a count if it may, since each lock takes one. macOS starts at 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))
