"""The options of every command that reads RDF files."""

import click

from odrgen.serialiser.syntaxes import Syntax

base_option = click.option("--base", metavar="IRI", help="What relative IRIs are relative to.")
lenient_option = click.option("--lenient", is_flag=True, help="Keep invalid IRIs as they are.")
from_option = click.option(
    "--from", "syntax", type=click.Choice(Syntax, case_sensitive=False), help="The syntax, if not that of the suffix."
)
