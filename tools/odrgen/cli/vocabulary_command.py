"""The `vocabulary` command."""

from importlib import resources

import click

from odrgen.cli import console
from odrgen.cli.shared_options import example


@click.command(epilog=example("vocabulary", "vocabulary --shapes > record-shapes.ttl"))
@click.option("--shapes", is_flag=True, help="Print the SHACL shapes that every decisions graph conforms to.")
def vocabulary(shapes: bool) -> None:
    """Print odrgen's own vocabulary of decision records, as Turtle."""
    name = "records-shapes.ttl" if shapes else "records.ttl"
    console.say_bytes((resources.files("odrgen.ontology.emitters") / "vocabulary" / name).read_bytes())
