"""`adr neighbors`, `adr path`, `adr blast-radius` and `adr export`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

import click

from odrgen.cli import console
from odrgen.cli.adr.adr_support import open_records, root_option
from odrgen.cli.shared_options import example, json_option, named_project
from odrgen.records.graph import exports, navigation
from odrgen.records.graph.navigation import LinkStep, Reached
from odrgen.records.graph.roots import RootChoice

if TYPE_CHECKING:
    from odrgen.ontology.explain.impact import BlastRadius


@click.command(epilog=example("adr neighbors ADR-12", "adr neighbors 12 2 --json"))
@click.argument("reference", metavar="ID")
@click.argument("depth", type=click.IntRange(min=1), default=1)
@root_option
@json_option
def neighbors(reference: str, depth: int, root: RootChoice, as_json: bool) -> None:
    """Show the records within DEPTH links of one, in either direction. DEPTH is 1 unless given."""
    result = navigation.neighbors(open_records(root), reference, depth)
    if as_json:
        console.say_json(result.as_json())
    else:
        console.say(f"{result.record.id}  {result.record.title}")
        _say_list("neighbors", list(map(_row, result.neighbors)))


@click.command(epilog=example("adr path ADR-3 ADR-12"))
@click.argument("start", metavar="A")
@click.argument("end", metavar="B")
@root_option
@json_option
def path(start: str, end: str, root: RootChoice, as_json: bool) -> None:
    """Show the shortest chain of links from A to B, followed in either direction. Exit 1 if there is none."""
    route = navigation.shortest_path(open_records(root), start, end)
    if as_json:
        console.say_json(route.as_json())
    elif route.steps is None:
        console.say(f"no links join {route.start.id} and {route.end.id}")
    else:
        rows = (f"  {_arrow(step)} {step.end.id}  {step.end.title}" for step in route.steps)
        console.say("\n".join([f"{route.start.id}  {route.start.title}", *rows]))
    if route.steps is None:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)


@click.command(epilog=example("adr blast-radius ADR-12"))
@click.argument("reference", metavar="ID")
@root_option
@json_option
def blast_radius(reference: str, root: RootChoice, as_json: bool) -> None:
    """Show the records that depend on one or mention it, and the project's terms and profiles that rest on it."""
    from odrgen.ontology.explain import impact

    collection = open_records(root)
    with console.working("Tracing"):
        radius = impact.blast_radius(collection, reference, named_project())
    console.diagnose(error for error in radius.project_errors if error not in collection.diagnostics)
    if as_json:
        console.say_json(radius.as_json())
    else:
        _say_radius(radius)


@click.command(epilog=example("adr export mermaid", "adr export dot > decisions.dot"))
@click.argument("export_format", type=click.Choice(get_args(exports.Format), case_sensitive=False))
@root_option
@json_option
def export(export_format: exports.Format, root: RootChoice, as_json: bool) -> None:
    """Print the records and their links in another format."""
    if export_format == "turtle":
        from odrgen.ontology.explain.record_turtle import as_turtle

        result = as_turtle(open_records(root), named_project())
    else:
        result = exports.WRITERS[export_format](open_records(root))
    if isinstance(result.content, str) and not as_json:
        console.say_bytes(result.content.encode())
    else:
        console.say_json(result.as_json())


def _say_radius(radius: "BlastRadius") -> None:
    dependants = radius.dependants
    console.say(f"{dependants.record.id}  {dependants.record.title}")
    _say_list("records", list(map(_row, dependants.records)))
    _say_list("mentions", list(map(_row, dependants.mentions)))
    if radius.terms is not None and radius.profiles is not None:
        _say_list("terms", [f"{affected.term}  ({affected.relation}: {affected.via})" for affected in radius.terms])
        _say_list("profiles", radius.profiles)
    elif radius.project_errors:
        console.say("terms and profiles: unknown, because the project does not compile", "yellow")


def _say_list(heading: str, rows: Sequence[str]) -> None:
    console.say("\n  ".join([f"{heading}: {len(rows) or 'none'}", *rows]))


def _row(reached: Reached) -> str:
    links = ", ".join(f"{step.start.id} {_arrow(step)} {step.end.id}" for step in reached.links)
    return f"{reached.distance}  {reached.record.id}  {reached.record.title}  ({links})"


def _arrow(step: LinkStep) -> str:
    return f"--{step.kind}-->" if step.direction == "outgoing" else f"<--{step.kind}--"
