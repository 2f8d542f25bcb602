"""Holds back SIGTERM and SIGHUP while files are being changed, so that the change is undone before the process ends."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALS = tuple(getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name))
_SHELL_STATUS_OF_SIGNALS = 128

_changes: list[object] = []
"""An entry for each change that is under way, in any thread."""
_received: list[int] = []


@contextmanager
def handling_termination() -> Iterator[None]:
    """Handle the signals that would end the process, until the block ends. A program's own handlers are left alone.

    Only the main thread can do this, so a program that changes files in other threads calls it there.
    """
    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in _SIGNALS if is_main and signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, _handle)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def postponing_termination() -> Iterator[None]:
    """Make a signal that would end the process wait until the block ends. Call `stop_if_told` between its steps."""
    try:
        with handling_termination():
            _changes.append(None)
            try:
                yield
            finally:
                _changes.pop()
    finally:
        if _received:
            os.kill(os.getpid(), _received[0])


def stop_if_told() -> None:
    """Raise `SystemExit` if a signal is waiting to end the process."""
    if _received:
        raise SystemExit(_SHELL_STATUS_OF_SIGNALS + _received[0])


def _handle(number: int, _frame: object) -> None:
    _received.append(number)
    if not _changes:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        stop_if_told()  # The first process of a container outlives the signal.
