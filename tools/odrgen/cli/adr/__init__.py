"""`adr`, the commands for decision records."""

import click

from odrgen.cli.lazy import LazyGroup, Row
from odrgen.cli.options import example

READ = "Read"

COMMANDS = (
    Row("list", "adr.browsing", READ, "List the records.", "list_records"),
    Row("search", "adr.browsing", READ, "Find the records that hold some words."),
    Row("read", "adr.browsing", READ, "Show one record."),
)


@click.group(cls=LazyGroup, rows=COMMANDS, epilog=example("adr list --status accepted", "adr read ADR-12"))
def adr() -> None:
    """Work with decision records as they stand. No project is needed.

    The records are those under --root, else ADR_GRAPH_ROOT, else the project's, else the usual folders.
    """
