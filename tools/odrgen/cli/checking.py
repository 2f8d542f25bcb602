"""The gates."""

from pathlib import Path

import click

import odrgen
from odrgen.cli import console
from odrgen.cli.options import PATH, example, json_option, named_project
from odrgen.gates.result import GateResult


def _conclude(result: GateResult, as_json: bool) -> None:
    console.diagnose(result.findings)
    if as_json:
        console.say_json(result.as_json())
    else:
        verdict, colour = ("passed", "green") if result.ok else ("failed", "red")
        console.say(f"{result.name} {verdict}: {result.summary}", colour)
    if not result.ok:
        click.get_current_context().exit(console.FOUND_SOMETHING)


@click.command(epilog=example("ci-byte-identity", "ci-byte-identity --reference published"))
@click.option("--reference", type=PATH, metavar="DIR", help="Compare with this folder instead of the output folder.")
@json_option
def ci_byte_identity(reference: Path | None, as_json: bool) -> None:
    """Regenerate the output in memory, and name each changed, missing and stale file."""
    with console.working("Comparing"):
        result = odrgen.check_byte_identity(project=named_project(), reference=reference)
    _conclude(result, as_json)


@click.command(epilog=example("ci-three-graph", "ci-three-graph --ontology-dir published"))
@click.option("--ontology-dir", type=PATH, metavar="DIR", help="Check this folder; no project is needed.")
@json_option
def ci_three_graph(ontology_dir: Path | None, as_json: bool) -> None:
    """Check that the files on disk keep classes, shapes and annotations apart.

    Every targeted class must be declared, and each derived file must be the union that it claims to be.
    """
    with console.working("Reading the graphs"):
        result = odrgen.check_three_graphs(project=named_project(), ontology_dir=ontology_dir)
    _conclude(result, as_json)


@click.command(epilog=example("validate-exemplar", "validate-exemplar exemplars/minimal.ttl --update"))
@click.argument("paths", nargs=-1, type=PATH)
@click.option("--update", is_flag=True, help="Write each expected report from the results found now.")
@json_option
def validate_exemplar(paths: tuple[Path, ...], update: bool, as_json: bool) -> None:
    """Validate Turtle exemplars, and compare each with the NAME-expected-report.ttl beside it.

    PATHS are files or folders. Without any, the project's exemplars are validated.
    """
    with console.working("Validating"):
        result = odrgen.validate_exemplars(*paths, project=named_project(), update=update)
    _conclude(result, as_json)
