"""`adr okf-conformance` and `adr migrate-okf`."""

from collections.abc import Iterator
from pathlib import Path

import click

from odrgen.cli.adr.adr_support import conclude, opened, root_option
from odrgen.cli.adr.edit_commands import edit_options, finish
from odrgen.cli.shared_options import example, json_option
from odrgen.records.edits import okf_migration as migration
from odrgen.records.graph import okf_conformance as okf


@click.command(epilog=example("adr okf-conformance --json"))
@root_option
@json_option
def okf_conformance(root: Path | None, as_json: bool) -> None:
    """Show how many records have each field of the Open Knowledge Format. Exit 1 if any lacks `type`."""
    found = okf.conformance(opened(root))
    conclude(found, _conformance_lines(found), as_json)


@click.command(epilog=example("adr migrate-okf", "adr migrate-okf --apply"))
@edit_options
def migrate_okf(root: Path | None, apply: bool, as_json: bool) -> None:
    """Add `type`, `title`, `description` and `timestamp` where they are missing, and write index.md."""
    finish(migration.migrate_okf(opened(root)), apply, as_json)


def _conformance_lines(found: okf.Conformance) -> Iterator[str]:
    total = len(found.records)
    for record in found.lacking(okf.REQUIRED):
        yield f"{record.location}: {record.id} has no {okf.REQUIRED}"
    for field in okf.FIELDS:
        need = "required" if field == okf.REQUIRED else "recommended"
        yield f"{field:<12} {need:<12} {total - len(found.lacking(field))} of {total}"
    if found.in_logs:
        ids = ", ".join(record.id for record in found.in_logs)
        yield f"not judged, since a record in a log cannot hold front matter: {ids}"
    for file in found.unreadable:
        yield f"{file} could not be read in full"
    if found.lacking(okf.REQUIRED):
        yield "`odrgen adr migrate-okf` adds what is missing to Markdown records."
