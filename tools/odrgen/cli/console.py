"""Output for every command: results go to stdout, diagnostics and progress to stderr."""

import json
import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO, TypeVar

import click

from odrgen.base.diagnostics import Diagnostic

FOUND_SOMETHING, BAD_INPUT, OWN_FAULT, INTERRUPTED, PIPE_CLOSED = 1, 2, 70, 130, 141

_Item = TypeVar("_Item")

_COLOURS = {"error": "red", "warning": "yellow"}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def say(text: str, colour: str | None = None, *, err: bool = False) -> None:
    """Print a line with its control characters escaped, in colour if stdout is a terminal."""
    text = _printable(text)
    click.echo(_painted(text, colour, sys.stdout) if colour else text, err=err)


def say_json(value: object) -> None:
    """Print a value as indented JSON."""
    say_bytes(json.dumps(value, indent=2, ensure_ascii=False).encode(errors="backslashreplace") + b"\n")


def say_bytes(content: bytes) -> None:
    """Write bytes to stdout exactly as they are."""
    click.echo(content, nl=False)


def diagnose(diagnostics: Iterable[Diagnostic]) -> None:
    """Print diagnostics to stderr."""
    for diagnostic in diagnostics:
        label = f"{diagnostic.severity} {diagnostic.code}"
        painted = _painted(label, _COLOURS[diagnostic.severity], sys.stderr)
        click.echo(_printable(str(diagnostic)).replace(label, painted, 1), err=True)


@contextmanager
def working(activity: str) -> Iterator[None]:
    """Show the activity until the block ends, if stderr is a terminal. The caller must print nothing meanwhile."""
    if not _is_terminal(sys.stderr):
        yield
        return
    line = f"{activity}..."
    click.echo(line, nl=False, err=True)
    try:
        yield
    finally:
        click.echo(f"\r{' ' * len(line)}\r", nl=False, err=True)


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
