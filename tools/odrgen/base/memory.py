"""A result cache, and temporary changes to the collector, the recursion limit and the warning filters.

Those settings belong to the whole process, so each change is made in a way that leaves the setting as it was found
even when calls from several threads overlap.
"""

import gc
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Key = TypeVar("Key")
Result = TypeVar("Result")

# Enough for the deepest schema that the readers accept.
_SCHEMA_FRAMES = 6000


class Memo(dict[Key, Result]):
    """A cache of a function's results, looked up at the speed of `dict`."""

    def __init__(self, compute: Callable[[Key], Result]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Result:
        result = self[key] = self._compute(key)
        return result


class _ProcessSetting:
    """An integer setting of the process that overlapping calls, in any threads, change and then restore."""

    def __init__(self, read: Callable[[], int], write: Callable[[int], None]) -> None:
        self._read, self._write = read, write
        self._lock = threading.Lock()
        self._users = 0
        self._original = 0

    @contextmanager
    def at_least(self, value: int) -> Iterator[None]:
        """Raise the setting to `value` if it is lower. It is not lowered again until the last user leaves."""
        with self._lock:
            if not self._users:
                self._original = self._read()
            self._write(max(self._read(), value))
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._write(self._original)


_recursion_limit = _ProcessSetting(sys.getrecursionlimit, sys.setrecursionlimit)
_collector_off = _ProcessSetting(lambda: not gc.isenabled(), lambda off: gc.disable() if off else gc.enable())
_warning_filters_lock = threading.RLock()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Turn off the cycle collector. Graphs hold no cycles, yet it would scan them again and again as they grow."""
    with _collector_off.at_least(True):
        yield


@contextmanager
def deep_recursion(frames: int = _SCHEMA_FRAMES) -> Iterator[None]:
    """Raise the recursion limit to at least `frames`: by default, enough to walk any schema that can be read."""
    with _recursion_limit.at_least(frames):
        yield


@contextmanager
def warnings_ignored() -> Iterator[None]:
    """Ignore Python's warnings. Threads take turns, because overlapping `catch_warnings` restore the wrong filters."""
    with _warning_filters_lock, warnings.catch_warnings(action="ignore"):
        yield
