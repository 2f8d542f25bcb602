"""A group of commands that imports each one's module only when it is run."""

import importlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import click

from odrgen.base.diagnostics import did_you_mean


class CommandRow(NamedTuple):
    """What `--help` shows of a command, and where the command is defined."""

    name: str
    module: str
    """The module under `odrgen.cli` that defines the command."""
    group: str
    summary: str
    function: str | None = None
    """The command's name in that module. By default it is `name`, with `_` for `-`."""


class LazyGroup(click.Group):
    """A click group whose commands are listed in a table of rows, and imported on use."""

    def __init__(self, *args: Any, rows: Sequence[CommandRow], **options: Any) -> None:
        super().__init__(*args, **options)
        self.rows = rows

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [row.name for row in self.rows]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        row = next((row for row in self.rows if row.name == cmd_name), None)
        if row is None:
            ctx.fail(f"No such command {cmd_name!r}. {did_you_mean(cmd_name, self.list_commands(ctx))}".strip())
        module = importlib.import_module(f"odrgen.cli.{row.module}")
        command: click.Command = getattr(module, row.function or row.name.replace("-", "_"))
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(len(row.name) for row in self.rows)
        for group in dict.fromkeys(row.group for row in self.rows):
            with formatter.section(group):
                formatter.write_dl([(row.name.ljust(width), row.summary) for row in self.rows if row.group == group])
