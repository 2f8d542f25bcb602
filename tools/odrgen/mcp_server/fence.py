"""Keeps a tool's reading within some folders.

Paths also come from inside files (`$ref`, JSON-LD contexts, globs, links), so checking arguments is not enough.
Python's audit events show every file as it is opened, whichever reader opens it.
"""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

OUTSIDE = "it leads outside the repository and the configured roots"

_EVENTS = frozenset({"open", "os.listdir", "os.scandir", "tempfile.mkdtemp"})
_readable: ContextVar[list[Path] | None] = ContextVar("readable", default=None)


def real(path: Path | str) -> Path:
    """With every link and `..` resolved. It need not exist."""
    return Path(os.path.realpath(path))


def is_within(path: Path | str, places: Iterable[Path]) -> bool:
    """The places must be `real` already."""
    return any(map(real(path).is_relative_to, places))


@contextmanager
def reading_only(*places: Path) -> Iterator[None]:
    """Other paths give this thread a PermissionError, bar Python's modules and the temporary folders that it makes."""
    token = _readable.set([*map(real, places), *_start_watching()])
    try:
        yield
    finally:
        _readable.reset(token)


@cache
def _start_watching() -> tuple[Path, ...]:
    """Gives the places that lazy imports need."""
    sys.addaudithook(_watch)
    modules = {real(entry) for entry in sys.path} - {real(Path.cwd())}
    return (*modules, real(__file__).parents[1], *map(real, filter(None, [sys.pycache_prefix])))


def _watch(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _EVENTS or (places := _readable.get()) is None or isinstance(arguments[0], int):
        return
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        return
    path = os.fsdecode(arguments[0] or ".")
    if event == "tempfile.mkdtemp":
        places.append(real(path))
    elif not is_within(path, places):
        raise PermissionError(errno.EACCES, OUTSIDE, path)
