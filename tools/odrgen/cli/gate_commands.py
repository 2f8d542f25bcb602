"""The `check` command, and the commands that run one gate."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

import odrgen
from odrgen.base.diagnostics import counted
from odrgen.base.files.write import recover
from odrgen.cli import baseline_report, console
from odrgen.cli.github_annotations import format_option, use_format
from odrgen.cli.shared_options import PATH, example, json_option, named_project
from odrgen.ontology.gates.gate_result import CheckResult, GateResult

_COLOURS = {"passed": "green", "warned": "yellow", "failed": "red", "skipped": None}


@click.command(epilog=example("check", "check --only definitions,dangling-terms", "check --format github"))
@click.option("--only", multiple=True, metavar="GATE", help="Run only these gates: repeat it, or use commas.")
@click.option("--include-proposed", is_flag=True, help="Judge the ontology as if proposed records were accepted.")
@format_option
@click.option("--since", metavar="REV", help="Also fail if a decision accepted at this revision was rewritten.")
@baseline_report.update_option
@baseline_report.show_option
@json_option
def check(
    only: tuple[str, ...],
    include_proposed: bool,
    style: str,
    since: str | None,
    update_baseline: bool,
    show_baseline: bool,
    as_json: bool,
) -> None:
    """Run every gate, and end with a table of them. The project file can set each gate's severity."""
    report = use_format(style, as_json)
    names = [name.strip() for argument in only for name in argument.split(",")]
    with console.working("Checking"):
        result = odrgen.check(
            project=named_project(),
            only=names,
            include_proposed=include_proposed,
            since=since,
            update_baseline=update_baseline,
        )
    report(dict.fromkeys([*result.warnings, *(diagnostic for gate in result.gates for diagnostic in gate.findings)]))
    baselined = [finding for gate in result.gates for finding in gate.baselined]
    if show_baseline:
        report(replace(finding, message=f"(baselined) {finding.message}", severity="warning") for finding in baselined)
    if as_json:
        console.say_json(result.as_json())
    else:
        _tabulate(result)
        files, mended = (
            [result.baseline] if result.baseline else [],
            [line for gate in result.gates for line in gate.mended],
        )
        baseline_report.summarise(files, len(baselined), mended, updated=update_baseline, listed=show_baseline)
        if update_baseline and not result.ok:
            failed = ", ".join(gate.name for gate in result.gates if not gate.ok)
            console.say(f"no baseline can excuse what still fails in {failed}", "red")
    if not result.ok:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)


def _tabulate(result: CheckResult) -> None:
    width = max(len(gate.name) for gate in result.gates)
    for gate in result.gates:
        console.say(f"{gate.name:{width}}  {gate.status:7}  {' '.join(gate.summary.split())}", _COLOURS[gate.status])
    counts = Counter[str](gate.status for gate in result.gates)
    totals = ", ".join(f"{counts[status]} {status}" for status in _COLOURS if counts[status])
    console.say(f"{counted(len(result.gates), 'gate')}: {totals}")


def _conclude(result: GateResult, as_json: bool) -> None:
    """Report one gate's result, and exit 1 if it failed."""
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


@click.command(epilog=example("ci-profile-contract", "ci-profile-contract --ontology-dir published"))
@click.option("--ontology-dir", type=PATH, metavar="DIR", help="Judge the profiles' files in this folder.")
@json_option
def ci_profile_contract(ontology_dir: Path | None, as_json: bool) -> None:
    """Check each profile against the base.

    Values must come from the property's own scheme, no severity may be lowered, no identity key may be removed, and
    every question must be bound.
    """
    with console.working("Checking the profiles"):
        result = odrgen.check_profile_contract(project=named_project(), ontology_dir=ontology_dir)
    _conclude(result, as_json)


@click.command(epilog=example("ci-dup-declaration", "ci-dup-declaration --ontology-dir published"))
@click.option("--ontology-dir", type=PATH, metavar="DIR", help="Check this folder's files; no project is needed.")
@json_option
def ci_dup_declaration(ontology_dir: Path | None, as_json: bool) -> None:
    """Check that each term is declared once. It is the gate declared-once."""
    from odrgen.ontology.gates import declared_in_files, declared_once

    with console.working("Checking the declarations"):
        if ontology_dir:
            recover(ontology_dir)
            result = declared_in_files.check(ontology_dir)
        else:
            [result] = odrgen.check(project=named_project(), only=declared_once.NAME).gates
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


@click.command(epilog=example("emit-exemplar-reports", "emit-exemplar-reports --output /tmp/reports"))
@click.argument("paths", nargs=-1, type=PATH)
@click.option("--output", type=PATH, metavar="DIR", help="Write here instead of beside the exemplars.")
@json_option
def emit_exemplar_reports(paths: tuple[Path, ...], output: Path | None, as_json: bool) -> None:
    """Write each exemplar's expected report from the results found now, as `validate-exemplar --update` does."""
    with console.working("Validating"):
        result = odrgen.validate_exemplars(*paths, project=named_project(), update=True, output=output)
    _conclude(result, as_json)
