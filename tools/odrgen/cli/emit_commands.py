"""`emit`, and the commands that write a part of what it writes."""

from pathlib import Path
from typing import Any

import click

import odrgen
from odrgen.base.diagnostics import counted, shown
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, example, json_option, named_project, profile_option
from odrgen.ontology.output.layout import Part
from odrgen.ontology.output.output_folder import EmitResult

_output_option = click.option("--output", type=PATH, metavar="DIR", help="Write here instead of the output folder.")
_module_option = click.option("--module", metavar="NAME", help="Write only this module's file.")


def show_emitted(result: EmitResult) -> None:
    """Print each file that was written or removed, and the totals."""
    for verb, names in (("wrote", result.written), ("removed", result.removed)):
        for name in names:
            console.say(f"{verb} {shown(result.directory / name)}")
    files = counted(len(result.written) + len(result.unchanged), "file")
    counts = f"{len(result.written)} written, {len(result.unchanged)} unchanged, {len(result.removed)} removed"
    console.say(f"{files} in {shown(result.directory)}: {counts}")


def _emit(output: Path | None, as_json: bool, **selection: Any) -> None:
    with console.working("Compiling"):
        result = odrgen.emit(project=named_project(), output=output, **selection)
    console.diagnose(result.warnings)
    if as_json:
        console.say_json(result.as_json())
    else:
        show_emitted(result)


@click.command(epilog=example("emit", "emit --output /tmp/preview"))
@_output_option
@click.option(
    "--include-proposed", is_flag=True, help="Count proposed records too, and write beside the output folder."
)
@json_option
def emit(output: Path | None, include_proposed: bool, as_json: bool) -> None:
    """Write the whole ontology, and remove generated files that the inputs no longer give.

    Files that odrgen did not generate are left alone. If anything fails, nothing is changed.
    """
    _emit(output, as_json, include_proposed=include_proposed)


def _part_command(part: Part, description: str) -> click.Command:
    """Return the command that writes one part of the output."""
    name = f"emit-{part}"

    @click.command(name, help=f"Write {description}, with the same bytes as `emit`.", epilog=example(name))
    @_output_option
    @json_option
    def command(output: Path | None, as_json: bool, module: str | None = None) -> None:
        _emit(output, as_json, part=part, module=module)

    return command


emit_foundation = _part_command(Part.foundation, "the ontology header")
emit_vocabularies = _part_command(Part.vocabularies, "the SKOS schemes and concepts")
emit_shapes = _module_option(_part_command(Part.shapes, "the SHACL shapes of all modules or of one"))
emit_annotations = _module_option(_part_command(Part.annotations, "the advisory annotations of all modules or of one"))
emit_decisions = _part_command(Part.decisions, "the graph of the decision records")


@click.command(epilog=example("emit-module core"))
@click.argument("name")
@_output_option
@json_option
def emit_module(name: str, output: Path | None, as_json: bool) -> None:
    """Write the classes, shapes and annotations of the module NAME, with the same bytes as `emit`."""
    _emit(output, as_json, module=name)


@click.command(epilog=example("emit-profile short"))
@click.argument("name")
@_output_option
@json_option
def emit_profile(name: str, output: Path | None, as_json: bool) -> None:
    """Write what the profile NAME changes in the shapes, with the same bytes as `emit`."""
    _emit(output, as_json, profile=name)


@click.command(epilog=example("compose", "compose --profile short --stdout > validation.ttl"))
@click.option("--stdout", is_flag=True, help="Print one self-contained validation graph, and write nothing.")
@profile_option
@_output_option
@json_option
def compose(stdout: bool, profile: str | None, output: Path | None, as_json: bool) -> None:
    """Write the derived graphs for validation, user interfaces and inference, with the same bytes as `emit`.

    A profile's validation graph is no part of the output, so `--profile` always prints it.
    """
    if not stdout and profile is None:
        _emit(output, as_json, part=Part.derived)
        return
    if output or as_json:
        raise click.UsageError("--stdout and --profile print Turtle, so they go with neither --output nor --json.")
    with console.working("Compiling"):
        project = odrgen.load(named_project())
        warnings, turtle = project.compile(), project.graph_turtle("validation", profile=profile)
    console.diagnose(warnings)
    console.say_bytes(turtle.encode())
