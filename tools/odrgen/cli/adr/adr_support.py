"""Options, reading and reporting that the `adr` commands share."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Protocol

import click

from odrgen.base.diagnostics import shown
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, named_project
from odrgen.records.graph.collection import RecordCollection, open_collection
from odrgen.records.graph.roots import RootChoice

verbose_option = click.option("-v", "--verbose", is_flag=True, help="Say which files were skipped, and why.")


def root_option(command: Callable[..., None]) -> Callable[..., None]:
    """Add `--root` and `--exclude` to a command, which gets both as the `RootChoice` named `root`."""

    @click.option(
        "--root", type=PATH, metavar="DIR", multiple=True, help="A folder of records, or their log file. Repeatable."
    )
    @click.option("--exclude", metavar="GLOB", multiple=True, help="Files that are not records. Repeatable.")
    @wraps(command)
    def with_choice(root: tuple[Path, ...], exclude: tuple[str, ...], **arguments: object) -> None:
        command(root=RootChoice(root, exclude), **arguments)

    return with_choice


def open_records(root: RootChoice, *, verbose: bool = False, with_faults: bool = True) -> RecordCollection:
    """Read the records and report their faults."""
    with console.working("Reading records"):
        collection = open_collection(root, named_project())
    console.diagnose(collection.diagnostics if with_faults else ())
    for path, reason in collection.skipped if verbose else ():
        console.say(f"skipped {shown(path)}: {reason}", err=True)
    return collection


class JsonResult(Protocol):
    """A result that `--json` can print."""

    def as_json(self) -> dict[str, object]: ...


class CheckOutcome(JsonResult, Protocol):
    """The result of a check, which passed or failed."""

    @property
    def ok(self) -> bool: ...


def report(result: JsonResult, lines: Iterable[str], as_json: bool) -> None:
    """Print a result as JSON, or print its lines."""
    if as_json:
        console.say_json(result.as_json())
    else:
        console.say("\n".join(lines))


def conclude(result: CheckOutcome, lines: Iterable[str], as_json: bool) -> None:
    """Report, and exit 1 if the check found something."""
    report(result, lines, as_json)
    if not result.ok:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)


def preview(diff: str) -> None:
    """Print a diff, and say that it was not applied."""
    console.say(diff.replace("\r\n", "\n").removesuffix("\n"))
    console.say("Nothing was written. Pass --apply to make this change.", err=True)
