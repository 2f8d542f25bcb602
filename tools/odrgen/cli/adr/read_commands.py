"""`adr list`, `adr search` and `adr read`."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from odrgen.base.diagnostics import shown
from odrgen.cli import console
from odrgen.cli.adr.adr_support import open_records, root_option, verbose_option
from odrgen.cli.shared_options import example, json_option
from odrgen.records.graph import search
from odrgen.records.graph.roots import RootChoice
from odrgen.records.graph.search import Selection
from odrgen.records.reading.record import Record

_STATUS_WIDTH = 20


def _selection_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(
        (
            root_option,
            click.option(
                "--status", "statuses", multiple=True, help="Only with this status; repeat for any of several."
            ),
            click.option("--tag", "tags", multiple=True, help="Only with this tag; repeat for all of several."),
            click.option("--limit", type=click.IntRange(min=0), help="At most this many."),
            click.option("--offset", type=click.IntRange(min=0), default=0, help="Skip this many first."),
            verbose_option,
            json_option,
        )
    ):
        command = option(command)
    return command


def _rows(records: Sequence[Record]) -> list[str]:
    """Return a line for each record: its id, status and date in aligned columns, then its title."""
    cells = [
        (record.id, record.status or " ".join((record.status_text or "-").split())[:_STATUS_WIDTH], record.date or "-")
        for record in records
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join([*map(str.ljust, row, widths), record.title]) for row, record in zip(cells, records, strict=True)]


@click.command(epilog=example("adr list", "adr list --root docs/adr --status accepted --json"))
@_selection_options
def list_records(root: RootChoice, verbose: bool, as_json: bool, **selection: Any) -> None:
    """List the records, with their ids, statuses, dates and titles."""
    collection = open_records(root, verbose=verbose)
    records = search.list_records(collection, Selection(**selection))
    if as_json:
        console.say_json([search.summary(collection, record) for record in records])
    else:
        console.say("\n".join(_rows(records)) or "no records")


@click.command(epilog=example('adr search "message queue" --limit 5', 'adr search "why do we queue orders?"'))
@click.argument("text")
@_selection_options
def search_command(text: str, root: RootChoice, verbose: bool, as_json: bool, **selection: Any) -> None:
    """Find the records that answer TEXT: some words, or a question in plain words. The best come first."""
    collection = open_records(root, verbose=verbose)
    hits = search.search_records(collection, text, Selection(**selection))
    if as_json:
        console.say_json([search.hit_summary(collection, hit) for hit in hits])
        return
    for row, hit in zip(_rows([hit.record for hit in hits]), hits, strict=True):
        console.say(f"{row}\n    {shown(hit.record.location.path)}:{hit.line}: {hit.excerpt}")
        if hit.missing:
            console.say(f"    lacks: {', '.join(hit.missing)}")
    if not hits:
        console.say("no records")


@click.command(epilog=example("adr read ADR-12", "adr read 12 --json"))
@click.argument("reference", metavar="ID")
@root_option
@verbose_option
@json_option
def read(reference: str, root: RootChoice, verbose: bool, as_json: bool) -> None:
    """Show the record with this id, number or file."""
    collection = open_records(root, verbose=verbose)
    record = collection.find(reference)
    if as_json:
        console.say_json(search.details(collection, record))
    else:
        console.say(f"{_rows([record])[0]}\n{record.location}\n\n{search.text_of(record).rstrip()}")
