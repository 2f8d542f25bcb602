"""The `odrgen` command itself, and its global options."""

import importlib
from pathlib import Path

import click

from odrgen.cli.options import PATH
from odrgen.cli.table import COMMANDS
from odrgen.diagnostics import did_you_mean


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [row.name for row in COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        row = next((row for row in COMMANDS if row.name == cmd_name), None)
        if row is None:
            ctx.fail(f"No such command {cmd_name!r}. {did_you_mean(cmd_name, self.list_commands(ctx))}".strip())
        module = importlib.import_module(f"odrgen.cli.{row.module}")
        command: click.Command = getattr(module, row.function or row.name.replace("-", "_"))
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(len(row.name) for row in COMMANDS)
        for group in dict.fromkeys(row.group for row in COMMANDS):
            with formatter.section(group):
                formatter.write_dl([(row.name.ljust(width), row.summary) for row in COMMANDS if row.group == group])


def _show_version(context: click.Context, _option: click.Parameter, asked: bool) -> None:
    if asked:
        from odrgen.version import describe

        click.echo(describe())
        context.exit()


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit status: 0 fine, 1 a check found something, 2 bad input or usage.",
)
@click.option("--project", type=PATH, help="The project file or its folder. Default: the nearest, looking upward.")
@click.option(
    "--version", is_flag=True, is_eager=True, expose_value=False, callback=_show_version, help="Show the version."
)
def root(project: Path | None) -> None:
    """Compile decision records, a glossary and JSON Schema into canonical OWL, SKOS and SHACL."""
