"""Diagnostics as the workflow commands that make GitHub Actions annotate a pull request."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import click

from odrgen.base.diagnostics import Diagnostic, shown
from odrgen.cli import console

format_option = click.option(
    "--format", "style", type=click.Choice(["text", "github"]), default="text", help="github annotates a pull request."
)

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def use_format(style: str, as_json: bool) -> Callable[[Iterable[Diagnostic]], None]:
    """Return the function that prints diagnostics as `--format` asks. An error that stops the command uses it too."""
    if as_json and style == "github":
        raise click.UsageError("Give --json or --format github, not both.")
    if style != "github":
        return console.diagnose
    click.get_current_context().meta[console.ERROR_PRINTER] = annotate
    return annotate


def annotate(diagnostics: Iterable[Diagnostic]) -> None:
    """Print diagnostics as workflow commands."""
    for diagnostic in diagnostics:
        console.say(annotation(diagnostic))


def annotation(diagnostic: Diagnostic) -> str:
    """Return the workflow command for a diagnostic. Its message repeats the location, for the job's log."""
    location = diagnostic.location
    position = (
        {"file": _in_repository(location.path), "line": location.line, "col": location.column} if location else {}
    )
    properties = (
        f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in {**position, "title": diagnostic.code}.items()
    )
    return f"::{diagnostic.severity} {','.join(properties)}::{str(diagnostic).translate(_IN_MESSAGE)}"


def _in_repository(path: Path) -> str:
    """Return the path from the root of the checkout, as GitHub reads it whatever the step's working folder."""
    if workspace := os.environ.get("GITHUB_WORKSPACE"):
        with suppress(ValueError):
            return path.resolve().relative_to(Path(workspace).resolve()).as_posix()
    return shown(path)
