"""`adr propose`, `set-status`, `supersede`, `link`, `rename`, `reconcile` and `index`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from odrgen.base.diagnostics import shown
from odrgen.cli import console
from odrgen.cli.adr.adr_support import open_records, preview, root_option
from odrgen.cli.shared_options import PATH, example, json_option, named_project
from odrgen.ontology.explain import lapsing_terms
from odrgen.records.edits import link, propose, reconcile, rename
from odrgen.records.edits.indexes.index_pages import update_indexes
from odrgen.records.edits.plan import Plan
from odrgen.records.graph.roots import RootChoice, find_roots

_PAST_TENSE = {"create": "created", "change": "changed", "remove": "removed", "move": "moved"}

apply_option = click.option("--apply", is_flag=True, help="Write the change, instead of only showing it.")
needless_apply_option = click.option(
    "--apply", is_flag=True, expose_value=False, help="Changes nothing: this command writes at once."
)


def edit_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add `--root`, `--exclude`, `--apply` and `--json` to a command."""
    return root_option(apply_option(json_option(command)))


def finish(plan: Plan, apply: bool, as_json: bool) -> None:
    """Show a plan's diff, or apply it."""
    if apply:
        plan.apply()
    _report(plan, apply, as_json)


def _report(plan: Plan, applied: bool, as_json: bool) -> None:
    console.diagnose(plan.diagnostics)
    if as_json:
        console.say_json(plan.as_json(applied))
    elif not plan.changes:
        console.say("Nothing to change.")
    elif applied:
        for change in plan.changes:
            destination = f" to {shown(change.moved_to)}" if change.moved_to else ""
            console.say(f"{_PAST_TENSE[change.action]} {shown(change.path)}{destination}")
    else:
        preview(plan.diff())


@click.command(epilog=example('adr propose "Use a queue" "Requests arrive in bursts." --tags infra,async'))
@click.argument("title")
@click.argument("context", default="")
@click.option("--status", default="proposed", show_default=True, help="The status that it starts with.")
@click.option("--tags", multiple=True, help="Tags, with commas between them.")
@click.option("--template", type=PATH, metavar="FILE", help="The template to fill in. Default: the team's own, if any.")
@root_option
@needless_apply_option
@json_option
def propose_command(
    title: str, context: str, status: str, tags: tuple[str, ...], template: Path | None, root: RootChoice, as_json: bool
) -> None:
    """Add a record with the next number, from the team's template or in the folder's style. It is written at once."""
    plan = propose.add_record(find_roots(root, named_project()), title, context, status, tags, template)
    _report(plan, True, as_json)


@click.command(epilog=example("adr set-status ADR-12 accepted --apply"))
@click.argument("record", metavar="ID")
@click.argument("status")
@edit_options
def set_status_command(record: str, status: str, root: RootChoice, apply: bool, as_json: bool) -> None:
    """Change a record's status, or give it one."""
    finish(lapsing_terms.set_status(open_records(root), record, status, named_project()), apply, as_json)


@click.command(epilog=example("adr supersede ADR-12 ADR-7 --apply"))
@click.argument("new")
@click.argument("old")
@edit_options
def supersede_command(new: str, old: str, root: RootChoice, apply: bool, as_json: bool) -> None:
    """State in both records that NEW supersedes OLD, and mark OLD superseded. Says which terms that deprecates."""
    finish(lapsing_terms.supersede(open_records(root), new, old, named_project()), apply, as_json)


@click.command(epilog=example("adr link ADR-12 depends-on ADR-7 --apply"))
@click.argument("source", metavar="A")
@click.argument("link_type", metavar="TYPE")
@click.argument("target", metavar="B")
@edit_options
def link_command(source: str, link_type: str, target: str, root: RootChoice, apply: bool, as_json: bool) -> None:
    """State in the record A how it is linked to B.

    TYPE is related, depends-on, implements, amends, amended-by, supersedes or superseded-by. The last four are stated
    in both records.
    """
    supersede = partial(lapsing_terms.supersede, project=named_project())
    finish(link.link(open_records(root), source, link_type, target, supersede), apply, as_json)


@click.command(epilog=example("adr rename ADR-7 ADR-0031 --apply"))
@click.argument("old")
@click.argument("new")
@edit_options
def rename_command(old: str, new: str, root: RootChoice, apply: bool, as_json: bool) -> None:
    """Give the record OLD the id NEW: its file, its heading and every reference to it."""
    finish(rename.rename(open_records(root), old, new), apply, as_json)


@click.command(epilog=example("adr reconcile --apply", "adr reconcile ADR-12"))
@click.argument("record", metavar="[ID]", required=False)
@edit_options
def reconcile_command(record: str | None, root: RootChoice, apply: bool, as_json: bool) -> None:
    """Add to `related` the records that the body links to, in one record or in all."""
    finish(reconcile.reconcile(open_records(root), record), apply, as_json)


@click.command(epilog=example("adr index --apply", "adr index --check"))
@click.option("--file", "page", type=PATH, metavar="FILE", help="The page to keep. Default: the team's own, if any.")
@click.option("--check", is_flag=True, help="Exit 1 if the index is out of date.")
@edit_options
def index_command(page: Path | None, check: bool, root: RootChoice, apply: bool, as_json: bool) -> None:
    """Bring the page that lists the records up to date, in its own style, or write one."""
    if check and apply:
        raise click.UsageError("--check writes nothing, so it cannot be used with --apply.")
    plan = update_indexes(open_records(root), page)
    finish(plan, apply, as_json)
    if check and plan.changes:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)
