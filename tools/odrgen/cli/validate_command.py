"""The `validate` command."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from odrgen.base.codes.input_codes import ProfileCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, Severity, counted, shown
from odrgen.cli import console
from odrgen.cli.github_annotations import annotate, format_option, use_format
from odrgen.cli.shared_options import PATH, as_option, example, from_option, json_option, named_project, profile_option
from odrgen.ontology.data.judges import ShapesJudge, load_judge
from odrgen.ontology.data.validation import ValidationRun
from odrgen.ontology.data.verdicts import FileVerdict, ValidationResult
from odrgen.ontology.model.subschemas import Unchecked
from odrgen.rdf.parsing.syntaxes import Syntax

_CONFORMS, _FAILS, _NO_VERDICT = "conforms", "does not conform", "no verdict"
_KEYWORDS_NAMED = 3
# Windows allows no more.
_MOST_JOBS = 61


@click.command(
    epilog=example(
        "validate order.json",
        "validate --profile short --jobs 4 orders/ orders.jsonl",
        "validate --as Van van.json",
        "validate --shapes shapes.ttl data.ttl",
    )
)
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="FILE...")
@profile_option
@as_option
@click.option("--shapes", multiple=True, type=PATH, metavar="FILE", help="Judge RDF by these shapes, with no project.")
@from_option
@click.option("--report", type=PATH, metavar="FILE", help="Write the SHACL report here, as canonical Turtle.")
@click.option("--jobs", type=click.IntRange(1, _MOST_JOBS), default=1, metavar="N", help="Use this many processes.")
@click.option("--verbose", is_flag=True, help="List each unchecked keyword, and each JSON line that conforms.")
@format_option
@json_option
def validate(
    paths: tuple[Path, ...],
    profile: str | None,
    definition: str | None,
    shapes: tuple[Path, ...],
    syntax: Syntax | None,
    report: Path | None,
    jobs: int,
    verbose: bool,
    style: str,
    as_json: bool,
) -> None:
    """Judge JSON, YAML or RDF documents by the generated shapes. No earlier `emit` is needed.

    FILE may also be a folder, JSON Lines (.jsonl or .ndjson), or - for standard input.
    """
    diagnose = use_format(style, as_json)
    if shapes and (profile is not None or definition is not None or named_project()):
        raise click.UsageError("--shapes takes the place of a project: give no --project, --profile or --as with it.")
    with console.working("Compiling"):
        judge = ShapesJudge(shapes) if shapes else load_judge(named_project(), profile, definition)
    run, outcomes = ValidationRun(judge, paths, report, syntax), Counter[str]()

    def verdicts() -> Iterator[FileVerdict]:
        stream = run.verdicts(jobs)
        previous: Sequence[Diagnostic] = ()
        # JSON leaves its last line open between verdicts, and a count would overwrite that.
        for verdict in stream if as_json and sys.stdout.isatty() else console.counting(stream, "Validating"):
            outcomes[_outcome(verdict)] += 1
            # A fault of the shapes stops one document after another.
            if verdict.diagnostics and verdict.diagnostics != previous:
                diagnose(previous := verdict.diagnostics)
            yield verdict

    if as_json:
        _stream_json(verdicts(), run)
    else:
        has_lines = False
        for verdict in verdicts():
            has_lines |= verdict.line is not None
            _show_verdict(verdict, verbose, style)
        if has_lines or outcomes.total() != 1:
            _show_totals(outcomes)
        _show_unchecked(run.unchecked, verbose)
    if outcomes[_NO_VERDICT] or outcomes[_FAILS]:
        raise click.exceptions.Exit(console.BAD_INPUT if outcomes[_NO_VERDICT] else console.FOUND_SOMETHING)


def _outcome(verdict: FileVerdict) -> str:
    return _NO_VERDICT if verdict.diagnostics else _CONFORMS if verdict.conforms else _FAILS


def _stream_json(verdicts: Iterator[FileVerdict], run: ValidationRun) -> None:
    """Print the JSON of a `ValidationResult` a verdict at a time. An error midway ends it with `diagnostics`."""
    opening = b'{\n  "files": ['
    separator, errors = b"\n", None
    console.say_bytes(opening)
    try:
        for verdict in verdicts:
            console.say_bytes(separator + b"    " + console.json_bytes(verdict.as_json()).replace(b"\n", b"\n    "))
            separator = b",\n"
    except OdrgenError as error:
        errors = error.diagnostics
    whole = ValidationResult((), run.unchecked).as_json()
    if errors:
        whole["diagnostics"] = [diagnostic.as_json() for diagnostic in errors]
    console.say_bytes(b"\n  " * (separator != b"\n") + console.json_bytes(whole).removeprefix(opening) + b"\n")
    if errors:
        console.diagnose(errors)
        raise click.exceptions.Exit(console.BAD_INPUT)


def _show_verdict(verdict: FileVerdict, verbose: bool, style: str) -> None:
    if verdict.diagnostics or (verdict.line and not verdict.results and not verbose):
        return
    name = f"{shown(verdict.file)}:{verdict.line}" if verdict.line else shown(verdict.file)
    console.say(f"{name}: {_outcome(verdict)}", "green" if verdict.conforms else "red")
    for fault in verdict.results:
        location = Location(verdict.file, fault.line or 1, fault.column or 1)
        severity: Severity = "error" if fault.severity == "Violation" else "warning"
        message = f"{fault.focus or fault.pointer or '(document)'}: {fault.message}"
        if style == "github":
            annotate([Diagnostic(ProfileCode.FAULT, message, location, severity=severity)])
        else:
            console.say(f"  {location}: {message}" + f" ({fault.severity.lower()})" * (severity != "error"))


def _show_totals(outcomes: Counter[str]) -> None:
    parts = [f"{outcomes[_CONFORMS]} conforming", f"{outcomes[_FAILS]} not conforming"]
    parts += [f"{outcomes[_NO_VERDICT]} with no verdict"] if outcomes[_NO_VERDICT] else []
    console.say(f"{counted(outcomes.total(), 'document')}: {', '.join(parts)}")


def _show_unchecked(unchecked: Sequence[Unchecked], verbose: bool) -> None:
    heading = f"{counted(len(unchecked), 'keyword')} not checked"
    if unchecked and verbose:
        console.say(f"{heading}:")
        for keyword in unchecked:
            console.say(f"  {keyword.file}#{keyword.pointer}: {keyword.reason}")
    elif unchecked:
        names = [name for name, _ in Counter(keyword.keyword for keyword in unchecked).most_common()]
        more = ", ..." * (len(names) > _KEYWORDS_NAMED)
        console.say(f"{heading} ({', '.join(names[:_KEYWORDS_NAMED])}{more}): --verbose lists them")
