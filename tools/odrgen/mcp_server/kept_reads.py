"""Keeps what was worked out from files, for as long as the files are as they were.

No clock is trusted: two edits can fall in one tick, and tools set times back. Each file's bytes are compared instead,
which costs a small part of parsing them.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from odrgen.base.diagnostics import OdrgenError
from odrgen.base.files.read import SIZE_LIMIT
from odrgen.base.files.trees import DISK, FileTree, Walk
from odrgen.mcp_server.fence import observing, unfenced

_Value = TypeVar("_Value")


class WatchedDisk(FileTree):
    """The files on disk. It notes all that it is asked, and can tell later whether each answer would be the same."""

    def __init__(self) -> None:
        self._answers: dict[tuple[Any, ...], object] = {}
        """By a function and its arguments."""
        self._files: dict[str, tuple[object, bytes | None]] = {}
        """The identity and the digest of each file that was read."""

    def is_file(self, path: Path) -> bool:
        return self._noted(DISK.is_file, path)

    def exists(self, path: Path) -> bool:
        return self._noted(DISK.exists, path)

    def walk(self, folder: Path, on_error: Callable[[OSError], None] | None = None) -> Walk:
        # A folder is noted before it is walked, so that a change between the two counts as a change.
        self._noted(_listing, os.fspath(folder))
        for parent, subfolders, names in DISK.walk(folder, on_error):
            yield parent, subfolders, names
            for name in subfolders:
                self._noted(_listing, f"{parent}{os.sep}{name}")

    def contents(self, paths: Sequence[Path], limit: int = SIZE_LIMIT) -> Iterator[bytes | OdrgenError]:
        for path in paths:
            identity = _identity(os.fspath(path))
            (content,) = DISK.contents([path], limit)
            if isinstance(content, bytes):
                self._files.setdefault(os.fspath(path), (identity, sha256(content).digest()))
            else:
                self._answers.setdefault((_fault, path, limit), str(content))
            yield content

    def watching(self) -> AbstractContextManager[None]:
        """Note all that this thread opens meanwhile, for the compiler, which reads the disk itself.

        Looking for a file leaves no trace, so the folder of each file that it opens is noted too.
        """

        def note(path: str, is_folder: bool) -> None:
            file = Path(path).absolute()
            if (_listing, folder := os.fspath(file if is_folder else file.parent)) not in self._answers:
                self._noted(_listing, folder)
            if not is_folder and (name := os.fspath(file)) not in self._files:
                self._files[name] = _identity(name), _digest(name)

        return observing(note)

    def is_unchanged(self) -> bool:
        """Return whether every folder and file is as it was when it was first asked about."""
        if any(ask(*arguments) != answer for (ask, *arguments), answer in self._answers.copy().items()):
            return False
        # The fence costs more than the reading. Only the very files that it has let through are opened.
        with unfenced():
            return all(
                _identity(path) == identity and _digest(path) == digest
                for path, (identity, digest) in self._files.copy().items()
            )

    def _noted(self, ask: Callable[[Any], _Value], path: Path | str) -> _Value:
        answer = ask(path)
        self._answers.setdefault((ask, path), answer)
        return answer


def _listing(folder: str) -> object:
    """Return where a folder really is, and the name and kind of each entry, with the target of each link."""
    try:
        with os.scandir(folder) as entries:
            kinds = {each.name: (each.is_dir(), each.is_symlink() and os.path.realpath(each)) for each in entries}
    except (OSError, ValueError) as error:
        return str(error)
    return os.path.realpath(folder), kinds


def _identity(path: str) -> object:
    try:
        status = os.stat(path)  # noqa: PTH116  (making a Path costs more than the call)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino, status.st_mode, status.st_size


def _digest(path: str) -> bytes | None:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return sha256(file.read()).digest()
    except OSError:
        return None


def _fault(path: Path, limit: int) -> str | None:
    (content,) = DISK.contents([path], limit)
    return None if isinstance(content, bytes) else str(content)


class KeptReads:
    """The few values that were asked for last, each with the files that it was worked out from."""

    def __init__(self, most: int) -> None:
        self._entries: list[tuple[object, WatchedDisk, Any]] = []
        self._most, self._lock = most, threading.Lock()

    def get(self, key: object, work_out: Callable[[WatchedDisk], _Value]) -> _Value:
        """Return the value of a key, worked out again only if a file has changed.

        The value must follow from the key and from what is read through the tree, and nobody may change it.
        """
        with self._lock:
            entry = next((entry for entry in self._entries if entry[0] == key), None)
        # The lock is not held meanwhile, since reading may wait for an edit.
        if not (entry and entry[1].is_unchanged()):
            disk = WatchedDisk()
            entry = key, disk, work_out(disk)
        with self._lock:
            self._entries = [entry, *(other for other in self._entries if other[0] != key)][: self._most]
        value: _Value = entry[2]
        return value
