"""How the `adr` commands that edit records or judge code show their results."""

from collections.abc import Iterable
from typing import Protocol

import click

from odrgen.cli import console


class Result(Protocol):
    def as_json(self) -> dict[str, object]: ...


class Judgement(Result, Protocol):
    @property
    def ok(self) -> bool: ...


def report(result: Result, lines: Iterable[str], as_json: bool) -> None:
    if as_json:
        console.say_json(result.as_json())
    else:
        console.say("\n".join(lines))


def conclude(result: Judgement, lines: Iterable[str], as_json: bool) -> None:
    """Report, and exit 1 if the check found something."""
    report(result, lines, as_json)
    if not result.ok:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)


def preview(diff: str) -> None:
    console.say(diff.replace("\r\n", "\n").removesuffix("\n"))
    console.say("Nothing was written. Pass --apply to make this change.", err=True)
