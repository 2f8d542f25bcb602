"""Options that several commands share."""

from pathlib import Path

import click

from odrgen.rdf.parsing.syntaxes import Syntax

# Operations check paths themselves, so that Python callers get the same messages.
PATH = click.Path(path_type=Path, readable=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
profile_option = click.option("--profile", metavar="NAME", help="Use this form's shapes instead of the base's.")


def named_project() -> Path | None:
    """What the global `--project` names."""
    named: Path | None = click.get_current_context().find_root().params["project"]
    return named


def example(*lines: str) -> str:
    """An epilog for a command's help."""
    return "\b\nExample:\n" + "\n".join(f"  odrgen {line}" for line in lines)


base_option = click.option("--base", metavar="IRI", help="What relative IRIs are relative to.")
lenient_option = click.option("--lenient", is_flag=True, help="Keep invalid IRIs as they are.")
from_option = click.option(
    "--from", "syntax", type=click.Choice(Syntax, case_sensitive=False), help="The syntax, if not that of the suffix."
)
