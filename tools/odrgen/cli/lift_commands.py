"""The `lift` and `lower` commands."""

from pathlib import Path

import click

import odrgen
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, as_option, example, from_option, json_option, named_project, profile_option
from odrgen.ontology.data.left_out import LeftOut, LeftOutTally
from odrgen.rdf.parsing.syntaxes import LIFTED_SYNTAXES, Syntax


@click.command(
    epilog=example("lift order.json --base https://example.org/orders/1", "lift --plain --to nquads orders.jsonl")
)
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="FILE...")
@profile_option
@as_option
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
def lift(
    paths: tuple[Path, ...], profile: str | None, definition: str | None, base: str | None, plain: bool, to: str
) -> None:
    """Print JSON or YAML documents as RDF, in the ontology's terms.

    FILE may also be a folder, JSON Lines (.jsonl or .ndjson), or - for standard input.
    """
    with console.working("Compiling"):
        results = odrgen.load(named_project()).lift_many(
            *paths, profile=profile, base=base, plain=plain, to=to, definition=definition
        )
    all_read, tally = True, LeftOutTally()
    for result in results:
        console.say_bytes(result.text.encode())
        console.diagnose((*result.warnings, *result.diagnostics))
        all_read &= result.ok
        tally.add(LeftOut(*(getattr(result, field) for field in LeftOut._fields)))
    console.diagnose(tally.warnings())
    if not all_read:
        raise click.exceptions.Exit(console.BAD_INPUT)


@click.command(epilog=example("lower order.ttl", "lower orders.nq --root urn:document:orders.jsonl/7"))
@click.argument("file", type=PATH)
@profile_option
@as_option
@click.option("--root", metavar="IRI", help="The document's root or graph, where the file holds several.")
@from_option
@json_option
def lower(
    file: Path, profile: str | None, definition: str | None, root: str | None, syntax: Syntax | None, as_json: bool
) -> None:
    """Print the JSON document that some RDF describes. Statements that have no place in it are reported.

    FILE may be - for standard input.
    """
    with console.working("Lowering"):
        result = odrgen.load(named_project()).lower(
            file, profile=profile, root=root, syntax=syntax, definition=definition
        )
    if as_json:
        console.say_json(result.as_json())
    else:
        console.say_bytes(result.text.encode())
    console.diagnose(result.diagnostics)
    if not result.ok:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)
