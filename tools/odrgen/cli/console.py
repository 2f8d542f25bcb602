"""Output for every command: results go to stdout, diagnostics and progress to stderr."""

import json
import os
import re
import sys
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO, TypeVar

import click

from odrgen.base.diagnostics import Diagnostic

FOUND_SOMETHING, BAD_INPUT, OWN_FAULT, INTERRUPTED, PIPE_CLOSED = 1, 2, 70, 130, 141
ERROR_PRINTER = "odrgen.error_printer"
"""The key, in click's `meta`, of the function that prints the errors that stop a command, if it is not `diagnose`."""

_Item = TypeVar("_Item")

_COLOURS = {"error": "red", "warning": "yellow"}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SECONDS_BETWEEN_COUNTS = 0.1


class _StatusLine:
    """The unfinished last line of a terminal's stderr, which is erased before anything else is printed."""

    width = 0

    def show(self, text: str) -> None:
        click.echo(f"\r{text:{self.width}}", nl=False, err=True)
        self.width = max(self.width, len(text))

    def erase(self) -> None:
        if self.width:
            click.echo(f"\r{' ' * self.width}\r", nl=False, err=True)
            self.width = 0


_status = _StatusLine()


def say(text: str, colour: str | None = None, *, err: bool = False) -> None:
    """Print a line with its control characters escaped, in colour if stdout is a terminal."""
    _status.erase()
    text = _printable(text)
    click.echo(_painted(text, colour, sys.stdout) if colour else text, err=err)


def say_json(value: object) -> None:
    """Print a value as indented JSON."""
    say_bytes(json_bytes(value) + b"\n")


def json_bytes(value: object) -> bytes:
    """Return a value as indented JSON."""
    return json.dumps(value, indent=2, ensure_ascii=False).encode(errors="backslashreplace")


def say_bytes(content: bytes) -> None:
    """Write bytes to stdout exactly as they are."""
    _status.erase()
    click.echo(content, nl=False)


def diagnose(diagnostics: Iterable[Diagnostic]) -> None:
    """Print diagnostics to stderr."""
    for diagnostic in diagnostics:
        _status.erase()
        label = f"{diagnostic.severity} {diagnostic.code}"
        painted = _painted(label, _COLOURS[diagnostic.severity], sys.stderr)
        click.echo(_printable(str(diagnostic)).replace(label, painted, 1), err=True)


def diagnose_with_json(diagnostics: Collection[Diagnostic]) -> None:
    """Print diagnostics to stderr, and to stdout as JSON."""
    diagnose(diagnostics)
    say_json({"diagnostics": [diagnostic.as_json() for diagnostic in diagnostics]})


@contextmanager
def working(activity: str) -> Iterator[None]:
    """Show the activity until the block ends, if stderr is a terminal."""
    if _is_terminal(sys.stderr):
        _status.show(f"{activity}...")
    try:
        yield
    finally:
        _status.erase()


def counting(items: Iterable[_Item], activity: str) -> Iterator[_Item]:
    """Yield items whose number is not known, showing how many are done if stderr is a terminal."""
    is_shown, due = _is_terminal(sys.stderr), 0.0
    with working(activity):
        for count, item in enumerate(items, 1):
            yield item
            if is_shown and (not _status.width or time.monotonic() >= due):
                _status.show(f"{activity}... {count:,} done")
                due = time.monotonic() + _SECONDS_BETWEEN_COUNTS


def progress(items: Collection[_Item], label: str) -> Iterator[_Item]:
    """Yield the items, showing a progress bar if stderr is a terminal. The caller must print nothing meanwhile."""
    if not items or not _is_terminal(sys.stderr):
        yield from items
        return
    with click.progressbar(items, label=label, show_pos=True, file=sys.stderr) as bar:
        yield from bar


def _printable(text: str) -> str:
    """Escape control characters, so that users' text cannot control the terminal."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def _painted(text: str, colour: str, stream: TextIO) -> str:
    return click.style(text, fg=colour, bold=True) if _is_terminal(stream) and not os.environ.get("NO_COLOR") else text
