"""`adr okf-conformance` and `adr migrate-okf`."""

from collections.abc import Iterator

import click

from odrgen.cli.adr.adr_support import conclude, open_records, root_option
from odrgen.cli.adr.edit_commands import edit_options, finish
from odrgen.cli.shared_options import example, json_option
from odrgen.records.edits import okf_migration
from odrgen.records.graph import okf_versions
from odrgen.records.graph.okf_conformance import FIELDS, REQUIRED, Conformance, conformance
from odrgen.records.graph.roots import RootChoice


@click.command(epilog=example("adr okf-conformance --json"))
@root_option
@json_option
def okf_conformance(root: RootChoice, as_json: bool) -> None:
    """Show how many records have each field of the Open Knowledge Format. Exit 1 if any lacks `type`."""
    result = conformance(open_records(root))
    conclude(result, _conformance_lines(result), as_json)


@click.command(epilog=example("adr migrate-okf", "adr migrate-okf --apply"))
@click.option(
    "--okf-version",
    type=click.Choice([okf_versions.LATEST]),
    help="Follow this version, and declare it in index.md. Default: the one that the records show, else 0.1.",
)
@edit_options
def migrate_okf(okf_version: str | None, root: RootChoice, apply: bool, as_json: bool) -> None:
    """Add `type`, `title`, `description` and, for OKF 0.1, `timestamp` where they are missing, and write index.md."""
    finish(okf_migration.migrate_okf(open_records(root), to_latest=bool(okf_version)), apply, as_json)


def _conformance_lines(result: Conformance) -> Iterator[str]:
    total = len(result.records)
    for record in result.lacking(REQUIRED):
        yield f"{record.location}: {record.id} has no {REQUIRED}"
    for record, _, message in result.departures:
        yield f"{record.location}: in {record.id}, {message}"
    needs = dict.fromkeys(FIELDS, "recommended") | {REQUIRED: "required"}
    if result.in_latest:
        needs |= {"timestamp": "0.1 only"} | dict.fromkeys(okf_versions.FAMILIES, "optional")
    for field, need in needs.items():
        yield f"{field:<12} {need:<12} {total - len(result.lacking(field))} of {total}"
    if result.in_latest:
        yield f"OKF {result.version}: {', '.join(f'{count} {tier}' for tier, count in result.trust.items())}"
    if result.in_logs:
        ids = ", ".join(record.id for record in result.in_logs)
        yield f"not judged, since a record in a log cannot hold front matter: {ids}"
    for file in result.unreadable:
        yield f"{file} could not be read in full"
    if result.lacking(REQUIRED):
        yield "`odrgen adr migrate-okf` adds what is missing to Markdown records."
