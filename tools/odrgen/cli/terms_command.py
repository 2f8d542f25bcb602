"""The `terms` command."""

from collections.abc import Mapping, Sequence

import click

import odrgen
from odrgen.base.diagnostics import counted, shown
from odrgen.cli import console
from odrgen.cli.shared_options import example, json_option, named_project
from odrgen.ontology.model.term_map import COLUMNS
from odrgen.ontology.output.map_update import TermsResult
from odrgen.text.tables.row_insertion import RowsNotAddedError

_MOST_ROWS_SHOWN = 30
_PLURALS = {"property": "properties", "class": "classes", "scheme": "schemes"}


@click.command(epilog=example("terms", "terms --apply", "terms --check"))
@click.option(
    "--apply", is_flag=True, help="Add the rows. The first time, create terms.csv and name it in the project."
)
@click.option("--check", is_flag=True, help="Exit 1 if a path has no row.")
@json_option
def terms(apply: bool, check: bool, as_json: bool) -> None:
    """Propose a row of the term map for each path that has none. No existing row is ever changed."""
    if apply and check:
        raise click.UsageError("Give --apply or --check, not both.")
    try:
        with console.working("Naming"):
            result = odrgen.load(named_project()).terms(apply=apply)
    except RowsNotAddedError as error:
        if not as_json:
            console.say(error.rows.removesuffix("\n"))
        raise
    console.diagnose(result.warnings)
    if as_json:
        console.say_json(result.as_json())
    else:
        _show_rows(result.rows)
        _summarise(result)
    if check and not result.ok:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)


def _show_rows(rows: Sequence[Mapping[str, str]]) -> None:
    if not rows:
        return
    columns = ("path", *COLUMNS)
    lines = [columns, *([row.get(column, "") for column in columns] for row in rows[:_MOST_ROWS_SHOWN])]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    for cells in lines:
        console.say("  ".join(map(str.ljust, cells, widths)).rstrip())
    if len(rows) > _MOST_ROWS_SHOWN:
        console.say(f"... and {len(rows) - _MOST_ROWS_SHOWN} more; --json gives them all")
    console.say("")


def _summarise(result: TermsResult) -> None:
    file, paths = shown(result.file), counted(len(result.rows), "path")
    if result.existed and not result.rows:
        console.say(f"Every path has a row in {file}.")
        return
    if result.applied:
        console.say(f"Added rows for {paths} to {file}." if result.existed else f"Created {file}, for {paths}.")
    else:
        console.say(f"{file} has no row for {paths}." if result.existed else f"No term map yet names the {paths}.")
    for column, count in result.counts.items():
        if count.total:
            noun = column if count.total == 1 else _PLURALS[column]
            console.say(f"  {count.total} {noun}: {count.new} new, {count.shared} shared by several paths")
    if not result.existed:
        console.say("Applying moves the generated IRIs to these names, so data and queries that use them must follow.")
        console.say(
            "To keep a generated IRI, empty its cell before you emit; a dash there does the same with no warning."
        )
    if result.applied:
        console.say("Edit any names that you would not publish, then run `odrgen emit`.")
    else:
        console.say(f"Run `odrgen terms --apply` to {'add the rows' if result.existed else f'create {file}'}.")
