"""Notices: warnings that the user must hear at once, such as that a run is waiting, and that belong to no result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from odrgen.base.diagnostics import Diagnostic

Listener = Callable[[Diagnostic], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def announce(notice: Diagnostic) -> None:
    """Give a notice to the listener, or if there is none to the logger `odrgen`."""
    if listener := _listener.get():
        listener(notice)
    else:
        import logging

        logging.getLogger("odrgen").warning("%s", notice)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send this thread's notices to a listener until the block ends."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
