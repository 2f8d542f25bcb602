"""`fmt`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import get_args

import click

from odrgen.base.diagnostics import counted, shown
from odrgen.base.files.write import unified_diff
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, base_option, example, json_option, lenient_option, named_project
from odrgen.project.discovery import find_project
from odrgen.project.project_file import load_project
from odrgen.rdf.fmt.batch import FormatJob, FormatOutcome, as_warning, find_sources
from odrgen.rdf.fmt.one_file import Style, format_document
from odrgen.rdf.parsing.syntaxes import WRITABLE, Syntax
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
@click.option("--to", type=click.Choice(WRITABLE, case_sensitive=False), help="The syntax written.")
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
    style = Style(base=base, to=to, lenient=lenient, drop_comments=drop_comments)
    job = FormatJob(
        _in_project(style, named_project(), blank_nodes), syntax, output_dir, not (check or with_diff), with_diff
    )
    if _STDIN in files:
        if len(files) > 1 or output_dir or as_json:
            raise click.UsageError("`-` prints its result, so it goes with no other file, --output-dir or --json.")
        raise click.exceptions.Exit(_format_stdin(job))
    sources = find_sources(files, converting=bool(output_dir or to))
    with console.working(f"Formatting {counted(len(sources), 'file')}"):
        outcomes = list(job.run(sources))
    console.diagnose(found for outcome in outcomes for found in outcome.diagnostics)
    if as_json:
        console.say_json({"files": [outcome.as_json() for outcome in outcomes]})
    elif with_diff:
        console.say_bytes("".join(outcome.diff for outcome in outcomes).encode())
    else:
        _summarise(outcomes, job.write)
    if not all(outcome.target for outcome in outcomes):
        raise click.exceptions.Exit(console.BAD_INPUT)
    if not job.write and any(outcome.changed for outcome in outcomes):
        raise click.exceptions.Exit(console.FOUND_SOMETHING)


def _format_stdin(job: FormatJob) -> int:
    content = sys.stdin.buffer.read()
    formatted = format_document(content, Path("<stdin>"), job.syntax, job.style)
    console.diagnose(as_warning(formatted))
    if job.write:
        console.say_bytes(formatted.content)
    elif job.with_diff:
        console.say_bytes(unified_diff(content, formatted.content, "<stdin>").encode())
    return console.FOUND_SOMETHING if not job.write and formatted.content != content else 0


def _summarise(outcomes: list[FormatOutcome], wrote: bool) -> None:
    changed = [outcome.target for outcome in outcomes if outcome.changed and outcome.target]
    failed = sum(not outcome.target for outcome in outcomes)
    for target in changed:
        console.say(f"{'wrote' if wrote else 'would write'} {shown(target)}")
    counts = f"{len(changed)} {'written' if wrote else 'to write'}, {len(outcomes) - len(changed) - failed} unchanged"
    console.say(f"{counted(len(outcomes), 'file')}: {counts}" + (f", {failed} failed" if failed else ""))


def _in_project(style: Style, named: Path | None, blank_nodes: BlankNodes | None) -> Style:
    """Fill in what the user left unsaid from the project, if there is one."""
    if file := find_project(named):
        project = load_project(file)
        style = replace(style, blank_nodes=project.blank_nodes, genid_base=project.ontology.namespace)
    return replace(style, blank_nodes=blank_nodes) if blank_nodes else style
