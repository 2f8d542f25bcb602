"""Every command that has `--json` prints its diagnostics as JSON when it stops on bad input."""

import click
import pytest

from odrgen.cli.root import root
from support import run, write_tree


def commands(group=root, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        elif any("--json" in parameter.opts for parameter in command.params):
            yield pytest.param((*path, name), command, id=" ".join((*path, name)))


@pytest.mark.parametrize(("path", "command"), list(commands()))
def test_diagnostics_are_printed_as_json(tmp_path, path, command):
    arguments = ["absent.ttl", "absent.ttl"] if path == ("diff",) else []
    for parameter in filter(lambda parameter: parameter.required, command.params):
        value = str(getattr(parameter.type, "choices", ["absent"])[0])
        arguments += [parameter.opts[0], value] if isinstance(parameter, click.Option) else [value]
    outcome = run(*path, *arguments, "--json", cwd=write_tree(tmp_path, {"odrgen.toml": "["}))
    assert outcome.status == 2
    diagnostics = [
        each for part in [outcome.json, *outcome.json.get("files", [])] for each in part.get("diagnostics", [])
    ]
    assert diagnostics
    assert all(diagnostic["code"] in outcome.stderr for diagnostic in diagnostics)
