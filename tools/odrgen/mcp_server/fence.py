"""Keeps a tool's reading within some folders.

Paths also come from inside files (`$ref`, JSON-LD contexts, globs, links), so checking arguments is not enough.
Python's audit events show every file as it is opened, whichever reader opens it.
"""

import errno
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

OUTSIDE = "it leads outside the repository and the configured roots"

_EVENTS = frozenset({"open", "os.listdir", "os.scandir", "tempfile.mkdtemp"})
# A folder is opened only to lock it.
_NOT_READING = os.O_WRONLY | os.O_RDWR | getattr(os, "O_DIRECTORY", 0)


class _Fence(NamedTuple):
    """The places that a thread may read."""

    places: list[Path]
    temporary: list[Path]


_readable: ContextVar[_Fence | None] = ContextVar("readable", default=None)
_observer: ContextVar[Callable[[str, bool], None] | None] = ContextVar("observer", default=None)


def real(path: Path | str) -> Path:
    """Return a path with every link and `..` resolved. It need not exist."""
    return Path(os.path.realpath(path))


def is_within(path: Path | str, places: Iterable[Path]) -> bool:
    """Return whether a path leads into one of the places, which must be resolved already."""
    return any(map(real(path).is_relative_to, places))


@contextmanager
def reading_only(*places: Path) -> Iterator[None]:
    """Make reading anywhere else raise PermissionError in this thread.

    Python's modules, and temporary folders that the thread makes, stay readable.
    """
    token = _readable.set(_Fence([*map(real, places), *_install_hook()], []))
    try:
        yield
    finally:
        _readable.reset(token)


@contextmanager
def unfenced() -> Iterator[None]:
    """Let this thread read anywhere."""
    token = _readable.set(None)
    try:
        yield
    finally:
        _readable.reset(token)


@contextmanager
def observing(observer: Callable[[str, bool], None]) -> Iterator[None]:
    """Tell `observer` of each path that this thread is about to read within its fence, and whether it is a folder.

    Python's modules and the thread's temporary folders are left out.
    """
    token = _observer.set(observer)
    try:
        yield
    finally:
        _observer.reset(token)


@cache
def _install_hook() -> tuple[Path, ...]:
    """Install the audit hook, once, and return the folders that lazy imports need to read."""
    sys.addaudithook(_refuse_reads_outside)
    modules = {real(entry) for entry in sys.path} - {real(Path.cwd())}
    return (*modules, real(__file__).parents[1], *map(real, filter(None, [sys.pycache_prefix])))


def _refuse_reads_outside(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _EVENTS or (fence := _readable.get()) is None or isinstance(arguments[0], int):
        return
    if event == "open" and arguments[2] & _NOT_READING:
        return
    path = os.fsdecode(arguments[0] or ".")
    if event == "tempfile.mkdtemp":
        fence.temporary.append(real(path))
    elif not is_within(path, fence.temporary):
        if not is_within(path, fence.places):
            raise PermissionError(errno.EACCES, OUTSIDE, path)
        if (observer := _observer.get()) and not path.endswith((".py", ".pyc")):
            with unfenced():
                observer(path, event != "open")
