"""The `lift` and `lower` commands."""

from pathlib import Path

import click

import odrgen
from odrgen.base.codes.input_codes import ProfileCode
from odrgen.base.diagnostics import Diagnostic, Location, counted
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, example, from_option, json_option, named_project, profile_option
from odrgen.rdf.parsing.syntaxes import LIFTED_SYNTAXES, Syntax


@click.command(
    epilog=example("lift order.json --base https://example.org/orders/1", "lift --plain --to nquads orders.jsonl")
)
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="FILE...")
@profile_option
@click.option(
    "--base",
    metavar="IRI",
    help="The root node, to which the others add # and their JSON Pointer. For many documents, how each root starts.",
)
@click.option("--plain", is_flag=True, help="Use only the ontology's terms, and state nothing about JSON itself.")
@click.option(
    "--to",
    type=click.Choice([syntax.value for syntax in LIFTED_SYNTAXES], case_sensitive=False),
    default="turtle",
    help="The syntax to write, if not Turtle. N-Quads has a graph for each document.",
)
def lift(paths: tuple[Path, ...], profile: str | None, base: str | None, plain: bool, to: str) -> None:
    """Print JSON or YAML documents as RDF, in the ontology's terms.

    FILE may also be a folder, JSON Lines (.jsonl or .ndjson), or - for standard input.
    """
    with console.working("Compiling"):
        results = odrgen.load(named_project()).lift_many(*paths, profile=profile, base=base, plain=plain, to=to)
    all_read, unnamed, unfit = True, 0, 0
    first: odrgen.LiftResult | None = None
    for result in results:
        console.say_bytes(result.text.encode())
        console.diagnose(result.diagnostics)
        all_read &= result.ok
        unnamed, unfit = unnamed + len(result.unnamed_keys), unfit + len(result.unfit_values)
        first = first or (result if result.left_out_at else None)
    if first:
        console.diagnose([_left_out(unnamed, unfit, (first.unnamed_keys or first.unfit_values)[0], first.left_out_at)])
    if not all_read:
        raise click.exceptions.Exit(console.BAD_INPUT)


def _left_out(unnamed: int, unfit: int, pointer: str, location: Location | None) -> Diagnostic:
    parts = [
        f"{counted(unnamed, 'key')} that the schema does not name" if unnamed else "",
        f"{counted(unfit, 'value')} that no property can hold" if unfit else "",
    ]
    message = f"left out {' and '.join(filter(None, parts))}, such as {pointer or 'the document itself'}"
    remedy = "Describe them in the schema, or lift without --plain to keep everything."
    return Diagnostic(ProfileCode.LEFT_OUT, message, location, remedy, "warning")


@click.command(epilog=example("lower order.ttl", "lower orders.nq --root urn:document:orders.jsonl/7"))
@click.argument("file", type=PATH)
@profile_option
@click.option("--root", metavar="IRI", help="The document's root or graph, where the file holds several.")
@from_option
@json_option
def lower(file: Path, profile: str | None, root: str | None, syntax: Syntax | None, as_json: bool) -> None:
    """Print the JSON document that some RDF describes. Statements that have no place in it are reported.

    FILE may be - for standard input.
    """
    with console.working("Lowering"):
        result = odrgen.load(named_project()).lower(file, profile=profile, root=root, syntax=syntax)
    if as_json:
        console.say_json(result.as_json())
    else:
        console.say_bytes(result.text.encode())
    console.diagnose(result.diagnostics)
    if not result.ok:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)
