"""The `adr verify` command."""

from pathlib import Path

import click

from odrgen.base.diagnostics import shown
from odrgen.cli import console
from odrgen.cli.adr.adr_support import preview
from odrgen.cli.shared_options import PATH, example, json_option
from odrgen.records.mining.verification import verifier
from odrgen.records.mining.verification.verifier import Verification


@click.command(epilog=example("adr verify docs/decisions/0003-queue.md --commits 1a2b3c4,5d6e7f8"))
@click.argument("file", type=PATH)
@click.argument("more", nargs=-1, metavar="")
@click.option("--commits", multiple=True, metavar="SHA...", help="The record's commits, instead of those it lists.")
@click.option("--repo", type=PATH, metavar="DIR", help="The repository; by default the one that holds the file.")
@click.option("--apply", is_flag=True, help="Drop the options that fail, and stamp the front matter.")
@json_option
def verify(
    file: Path, more: tuple[str, ...], commits: tuple[str, ...], repo: Path | None, apply: bool, as_json: bool
) -> None:
    """Test the evidence that a record cites for its options. Exit 1 if an option fails or cites none."""
    if more and not commits:
        raise click.UsageError("Name one record. Commits go after --commits.")
    result = verifier.verify(file, repo, (*commits, *more), edit=apply)
    if apply:
        result.plan.apply()
    console.diagnose(result.warnings)
    if as_json:
        console.say_json({"file": shown(file), **result.as_json(apply)})
    else:
        _show(result, apply)
    if result.dropped:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)


def _show(result: Verification, applied: bool) -> None:
    for verdict in result.verdicts:
        console.say(f"{verdict.result}: {verdict.option.name}")
        for reason in verdict.reasons:
            console.say(f"    {reason}")
    if not applied and result.plan.changes:
        preview(result.plan.diff())
    scope = "scoped to the record's commits" if result.scoped else "unscoped"
    console.say(f"{result.kept} kept, {result.dropped} {'dropped' if applied else 'to drop with --apply'} ({scope})")
