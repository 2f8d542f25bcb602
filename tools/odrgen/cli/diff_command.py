"""The `diff` command."""

from pathlib import Path

import click

import odrgen
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, base_option, example, json_option, lenient_option, named_project


@click.command(epilog=example("diff old.ttl new.ttl", "diff --since v1.0.0 --fail-on breaking --markdown"))
@click.argument("paths", nargs=-1, type=PATH, metavar="[OLD NEW]")
@click.option("--since", metavar="REV", help="Compare what the inputs give now with the output committed at REV.")
@click.option(
    "--fail-on", type=click.Choice(["any", "breaking"]), default="any", help="Which changes exit 1; any by default."
)
@base_option
@lenient_option
@click.option("--markdown", is_flag=True, help="Report as Markdown.")
@json_option
def diff(
    paths: tuple[Path, ...],
    since: str | None,
    fail_on: str,
    base: str | None,
    lenient: bool,
    markdown: bool,
    as_json: bool,
) -> None:
    """Compare two graphs by meaning, and mark the changes that break their users.

    OLD and NEW are RDF files, or folders that each stand for the union of their files.
    """
    if as_json and markdown:
        raise click.UsageError("Give --json or --markdown, not both.")
    if len(paths) != (2 if since is None else 0):
        raise click.UsageError("Give two files or folders, OLD and NEW; or --since REV and none.")
    if since is not None and base is not None:
        raise click.UsageError("--base has no use with --since: generated files hold no relative IRIs.")
    with console.working("Comparing"):
        if since is None:
            result = odrgen.diff_files(*paths, base=base, lenient=lenient)
        else:
            result = odrgen.load(named_project()).diff(since, lenient=lenient)
    console.diagnose(result.warnings)
    if as_json:
        console.say_json(result.as_json())
    else:
        console.say(result.as_markdown() if markdown else result.as_text())
    if result.breaking_count if fail_on == "breaking" else not result.same:
        click.get_current_context().exit(console.FOUND_SOMETHING)
