"""The `fmt` command."""

import sys
from pathlib import Path
from typing import get_args

import click

import odrgen
from odrgen.api.rdf_functions import format_style
from odrgen.base.diagnostics import counted, shown
from odrgen.base.files.write import unified_diff
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, base_option, example, json_option, lenient_option, named_project
from odrgen.rdf.fmt.batch import FormatOutcome, as_warning
from odrgen.rdf.fmt.one_file import Style, format_document
from odrgen.rdf.parsing.syntaxes import Syntax
from odrgen.rdf.serialiser import BlankNodes

_STDIN = Path("-")


@click.command(epilog=example("fmt ontology/", "fmt --check shapes.ttl", "fmt --to turtle --output-dir out old.rdf"))
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if a file would change.")
@click.option("--diff", "with_diff", is_flag=True, help="The same, and show the changes.")
@click.option("--output-dir", type=PATH, metavar="DIR", help="Write the results here, under the same names.")
@click.option("--blank-nodes", type=click.Choice(get_args(BlankNodes)), help="By default the project's, or label.")
@base_option
@click.option(
    "--from",
    "syntax",
    type=click.Choice(Syntax, case_sensitive=False),
    help="The syntax read, if not that of the suffix.",
)
@click.option("--to", type=click.Choice(Syntax, case_sensitive=False), help="The syntax written.")
@lenient_option
@click.option("--drop-comments", is_flag=True, help="Drop the comments that have no block to stay with.")
@json_option
def fmt(
    files: tuple[Path, ...],
    check: bool,
    with_diff: bool,
    output_dir: Path | None,
    blank_nodes: BlankNodes | None,
    base: str | None,
    syntax: Syntax | None,
    to: Syntax | None,
    lenient: bool,
    drop_comments: bool,
    as_json: bool,
) -> None:
    """Rewrite RDF files, or the RDF files in folders, canonically. `-` is standard input to standard output.

    Each result is parsed and proved to be the same graph before it is written. A bad file is left as it is.
    """
    write = not (check or with_diff)
    if _STDIN in files:
        if len(files) > 1 or output_dir or as_json:
            raise click.UsageError("`-` prints its result, so it goes with no other file, --output-dir or --json.")
        style = format_style(named_project(), blank_nodes, base, to, lenient, drop_comments)
        raise click.exceptions.Exit(_format_stdin(style, syntax, write, with_diff))
    with console.working("Formatting"):
        result = odrgen.format_files(
            *files,
            project=named_project(),
            check=check,
            diff=with_diff,
            output_dir=output_dir,
            blank_nodes=blank_nodes,
            base=base,
            syntax=syntax,
            to=to,
            lenient=lenient,
            drop_comments=drop_comments,
        )
    console.diagnose(diagnostic for outcome in result.files for diagnostic in outcome.diagnostics)
    if as_json:
        console.say_json(result.as_json())
    elif with_diff:
        console.say_bytes("".join(outcome.diff for outcome in result.files).encode(errors="surrogateescape"))
    else:
        _summarise(result.files, write)
    if not result.ok:
        raise click.exceptions.Exit(console.BAD_INPUT)
    if not write and result.changed:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)


def _format_stdin(style: Style, syntax: Syntax | None, write: bool, with_diff: bool) -> int:
    """Format standard input to standard output, and return the exit status."""
    content = sys.stdin.buffer.read()
    formatted = format_document(content, Path("<stdin>"), syntax, style)
    console.diagnose(as_warning(formatted))
    if write:
        console.say_bytes(formatted.content)
    elif with_diff:
        console.say_bytes(unified_diff(content, formatted.content, "<stdin>").encode())
    return console.FOUND_SOMETHING if not write and formatted.content != content else 0


def _summarise(outcomes: tuple[FormatOutcome, ...], wrote: bool) -> None:
    changed = [outcome.target for outcome in outcomes if outcome.changed and outcome.target]
    failed = sum(not outcome.target for outcome in outcomes)
    for target in changed:
        console.say(f"{'wrote' if wrote else 'would write'} {shown(target)}")
    counts = f"{len(changed)} {'written' if wrote else 'to write'}, {len(outcomes) - len(changed) - failed} unchanged"
    console.say(f"{counted(len(outcomes), 'file')}: {counts}" + (f", {failed} failed" if failed else ""))
