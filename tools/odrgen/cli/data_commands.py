"""The `validate` command."""

from pathlib import Path

import click

import odrgen
from odrgen.base.diagnostics import counted, shown
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, example, json_option, named_project, profile_option
from odrgen.ontology.data.validation import FileVerdict, ValidationResult


@click.command(epilog=example("validate order.json", "validate --profile short --json orders/*.json"))
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@profile_option
@click.option("--report", type=PATH, metavar="FILE", help="Write the SHACL report here, as canonical Turtle.")
@json_option
def validate(files: tuple[Path, ...], profile: str | None, report: Path | None, as_json: bool) -> None:
    """Judge JSON, YAML or RDF documents by the generated shapes. No earlier `emit` is needed."""
    with console.working(f"Validating {counted(len(files), 'file')}"):
        result = odrgen.load(named_project()).validate(*files, profile=profile, report=report)
    console.diagnose(diagnostic for verdict in result.files for diagnostic in verdict.diagnostics)
    if as_json:
        console.say_json(result.as_json())
    else:
        _show(result)
    if any(verdict.diagnostics for verdict in result.files):
        raise click.exceptions.Exit(console.BAD_INPUT)
    if not result.ok:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)


def _show(result: ValidationResult) -> None:
    for verdict in result.files:
        if not verdict.diagnostics:
            _show_file(verdict)
    if result.unchecked:
        console.say(f"{counted(len(result.unchecked), 'keyword')} not checked:")
    for unchecked in result.unchecked:
        console.say(f"  {unchecked.file}#{unchecked.pointer}: {unchecked.reason}")


def _show_file(verdict: FileVerdict) -> None:
    outcome = "conforms" if verdict.conforms else "does not conform"
    console.say(f"{shown(verdict.file)}: {outcome}", "green" if verdict.conforms else "red")
    for fault in verdict.results:
        severity = "" if fault.severity == "Violation" else f" ({fault.severity.lower()})"
        console.say(f"  {fault.focus or fault.pointer or '(document)'}: {fault.message}{severity}")
