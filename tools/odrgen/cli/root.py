"""The `odrgen` command itself, and its global options."""

from pathlib import Path

import click

from odrgen.cli.command_table import COMMANDS
from odrgen.cli.lazy_group import LazyGroup
from odrgen.cli.shared_options import PATH


def _show_version(context: click.Context, _option: click.Parameter, asked: bool) -> None:
    if asked:
        from odrgen.base.version import describe

        click.echo(describe())
        context.exit()


@click.group(
    cls=LazyGroup,
    rows=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit status: 0 fine, 1 a check found something, 2 bad input or usage.",
)
@click.option("--project", type=PATH, help="The project file or its folder. Default: the nearest, looking upward.")
@click.option(
    "--version", is_flag=True, is_eager=True, expose_value=False, callback=_show_version, help="Show the version."
)
def root(project: Path | None) -> None:
    """Compile decision records, a glossary and JSON Schema into canonical OWL, SKOS and SHACL."""
