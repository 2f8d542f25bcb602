"""The `query` and `explain` commands."""

import os
import re
import sys
from pathlib import Path

import click

import odrgen
from odrgen.base.files.read import decode, read_text
from odrgen.cli import console
from odrgen.cli.adr.adr_support import open_records, root_option
from odrgen.cli.shared_options import example, json_option, named_project
from odrgen.project.discovery import require_project
from odrgen.records.graph.roots import RootChoice, has_only_records

_FILE_NAME = re.compile(r"[^\s{<?*]+|[^\n{<?*#]+\.(rq|sparql)", re.IGNORECASE)

_include_proposed = click.option("--include-proposed", is_flag=True, help="Let proposed records declare too.")


@click.command(
    epilog=example(
        "query 'SELECT ?class { ?class a owl:Class }'",
        "query report.rq --format csv",
        "query --root docs/adr 'SELECT ?option { [ odr:rejectedOption/rdfs:label ?option ] }'",
    )
)
@click.argument("sparql")
@click.option("--format", "output_format", type=click.Choice(["table", "csv", "json"]), help="Default: table.")
@json_option
@_include_proposed
@root_option
def query(sparql: str, output_format: str | None, as_json: bool, include_proposed: bool, root: RootChoice) -> None:
    """Run a SELECT, ASK, CONSTRUCT or DESCRIBE query over the whole output, decisions included.

    SPARQL is the query, a file that holds it, or `-` for standard input. The project's prefixes are already declared.
    With --root, or where there is no project, only the decision records are queried.
    """
    if as_json and output_format not in (None, "json"):
        raise click.UsageError(f"Give --json or --format {output_format}, not both.")
    text, source = _read_query(sparql)
    if root.paths or root.exclude or has_only_records(root, named_project()):
        from odrgen.api.query_result import query_records

        collection = open_records(root)
        with console.working("Querying"):
            answer = query_records(collection, named_project(), text, source=source)
    else:
        require_project(named_project(), otherwise="To query a folder of records alone, name it with --root.")
        with console.working("Querying"):
            answer = odrgen.load(named_project(), include_proposed=include_proposed).query(text, source=source)
    if as_json or output_format == "json":
        console.say_json(answer.as_json())
    elif output_format == "csv":
        console.say_bytes(answer.as_csv().encode())
    else:
        console.say(answer.as_text())


def _read_query(argument: str) -> tuple[str, Path | None]:
    """Return the query's text, and the file that it came from, if any."""
    if argument == "-":
        return decode(sys.stdin.buffer.read(), Path("<stdin>")), Path("<stdin>")
    if _FILE_NAME.fullmatch(argument) or os.path.exists(argument):  # noqa: PTH110 (Path.exists raises on long text)
        return read_text(Path(argument)), Path(argument)
    return argument, None


@click.command(epilog=example("explain Order", "explain 'lines[].quantity' --json"))
@click.argument("term")
@json_option
@_include_proposed
def explain(term: str, as_json: bool, include_proposed: bool) -> None:
    """Show who decided a term, where its meaning comes from, and what uses it.

    TERM is a local name, a prefixed name, an IRI or a schema path. Sources that conflict do not stop the answer.
    """
    with console.working("Compiling"):
        explanation = odrgen.load(named_project(), include_proposed=include_proposed).explain(term)
    if as_json:
        console.say_json(explanation.as_json())
    else:
        console.say(explanation.as_text())
