"""Options that several commands share."""

from pathlib import Path

import click

from odrgen.cli import console
from odrgen.rdf.parsing.syntaxes import Syntax

# Operations check paths themselves, so that Python callers get the same messages.
PATH = click.Path(path_type=Path, readable=False)


def _print_errors_as_json(context: click.Context, _option: click.Parameter, as_json: bool) -> bool:
    if as_json:
        context.meta[console.ERROR_PRINTER] = console.diagnose_with_json
    return as_json


json_option = click.option("--json", "as_json", is_flag=True, callback=_print_errors_as_json, help="Report as JSON.")
profile_option = click.option("--profile", metavar="NAME", help="Use this profile's shapes instead of the base's.")
as_option = click.option(
    "--as", "definition", metavar="NAME", help="Read each document as this definition of the schema, not as its root."
)
base_option = click.option("--base", metavar="IRI", help="What relative IRIs are relative to.")
lenient_option = click.option("--lenient", is_flag=True, help="Keep invalid IRIs as they are.")
from_option = click.option(
    "--from", "syntax", type=click.Choice(Syntax, case_sensitive=False), help="The syntax, if not that of the suffix."
)


def named_project() -> Path | None:
    """Return the path given with the global `--project` option, if any."""
    path: Path | None = click.get_current_context().find_root().params["project"]
    return path


def example(*lines: str) -> str:
    """Return a help epilog that shows these example commands."""
    return "\b\nExample:\n" + "\n".join(f"  odrgen {line}" for line in lines)
