"""What every command prints with: results on stdout, diagnostics and progress on stderr."""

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
    text = _printable(text)
    click.echo(_painted(text, colour, sys.stdout) if colour else text, err=err)


def say_json(value: object) -> None:
    say_bytes(json.dumps(value, indent=2, ensure_ascii=False).encode(errors="backslashreplace") + b"\n")


def say_bytes(content: bytes) -> None:
    click.echo(content, nl=False)


def diagnose(diagnostics: Iterable[Diagnostic]) -> None:
    for found in diagnostics:
        label = f"{found.severity} {found.code}"
        painted = _painted(label, _COLOURS[found.severity], sys.stderr)
        click.echo(_printable(str(found)).replace(label, painted, 1), err=True)


@contextmanager
def working(activity: str) -> Iterator[None]:
    """On a terminal, show what is going on until it is done. Print nothing meanwhile."""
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
    """Each item in turn, with a bar on stderr where that is a terminal. Print nothing meanwhile."""
    if not items or not _is_terminal(sys.stderr):
        yield from items
        return
    with click.progressbar(items, label=label, show_pos=True, file=sys.stderr) as bar:
        yield from bar


def _printable(text: str) -> str:
    """Users' text must not steer the terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def _painted(text: str, colour: str, stream: TextIO) -> str:
    return click.style(text, fg=colour, bold=True) if _is_terminal(stream) and not os.environ.get("NO_COLOR") else text
