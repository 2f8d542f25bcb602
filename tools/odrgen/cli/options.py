"""Options that several commands share."""

from pathlib import Path

import click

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
