"""`adr okf-conformance` and `adr migrate-okf`."""

from pathlib import Path

import click

from odrgen.cli import console
from odrgen.cli.adr.common import opened, root_option
from odrgen.cli.adr.editing import apply_option, finish
from odrgen.cli.options import example, json_option
from odrgen.decisions import okf
from odrgen.decisions.edits import okf as migration


@click.command(epilog=example("adr okf-conformance --json"))
@root_option
@json_option
def okf_conformance(root: Path | None, as_json: bool) -> None:
    """Show how many records have each field of the Open Knowledge Format. Exit 1 if any lacks `type`."""
    found = okf.conformance(opened(root))
    if as_json:
        console.say_json(found.as_json())
    else:
        _say_conformance(found)
    if not found.ok:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)


@click.command(epilog=example("adr migrate-okf", "adr migrate-okf --apply"))
@root_option
@apply_option
@json_option
def migrate_okf(root: Path | None, apply: bool, as_json: bool) -> None:
    """Add `type`, `title`, `description` and `timestamp` where they are missing, and write index.md."""
    finish(migration.migrate_okf(opened(root)), apply, as_json)


def _say_conformance(found: okf.Conformance) -> None:
    total = len(found.records)
    for record in found.lacking(okf.REQUIRED):
        console.say(f"{record.location}: {record.id} has no {okf.REQUIRED}")
    for field in okf.FIELDS:
        need = "required" if field == okf.REQUIRED else "recommended"
        console.say(f"{field:<12} {need:<12} {total - len(found.lacking(field))} of {total}")
    if found.in_logs:
        ids = ", ".join(record.id for record in found.in_logs)
        console.say(f"not judged, since a record in a log cannot hold front matter: {ids}")
    for file in found.unreadable:
        console.say(f"{file} could not be read in full")
    if found.lacking(okf.REQUIRED):
        console.say("`odrgen adr migrate-okf` adds what is missing to Markdown records.")
