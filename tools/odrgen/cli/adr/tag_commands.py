"""`adr tag`, `check-tags` and `check-workarounds`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from odrgen.base.diagnostics import counted
from odrgen.cli import console
from odrgen.cli.adr.adr_support import conclude, root_option
from odrgen.cli.adr.edit_commands import edit_options, finish
from odrgen.cli.shared_options import PATH, example, json_option, named_project
from odrgen.records.graph.roots import RootChoice
from odrgen.records.mining import workarounds
from odrgen.records.mining.tags import tag_checks
from odrgen.records.mining.tags.codebase import Codebase, open_codebase
from odrgen.records.mining.tags.tag_plans import plan_tags

repo_option = click.option("--repo", type=PATH, metavar="DIR", help="The repository; by default that of the records.")


def _open(root: RootChoice, repo: Path | None) -> Codebase:
    with console.working("Reading records"):
        codebase = open_codebase(root, repo, named_project())
    console.diagnose(codebase.collection.diagnostics)
    return codebase


@click.command(epilog=example("adr tag ADR-12", "adr tag ADR-12 --apply"))
@click.argument("record", metavar="ID")
@repo_option
@edit_options
def tag(record: str, repo: Path | None, root: RootChoice, apply: bool, as_json: bool) -> None:
    """Point to a record from at most three public entry points, or from a workaround's site."""
    codebase = _open(root, repo)
    with console.working("Placing tags"):
        plan = plan_tags(codebase, record)
    finish(plan, apply, as_json)


@click.command(epilog=example("adr check-tags"))
@repo_option
@root_option
@json_option
def check_tags(repo: Path | None, root: RootChoice, as_json: bool) -> None:
    """Check the tags in the code, and that the tagged files parse.

    A missing or superseded record, or a file that does not parse, makes the exit status 1.
    """
    codebase = _open(root, repo)
    with console.working("Checking tags"):
        report = tag_checks.check_tags(codebase)
    conclude(report, _tag_lines(report), as_json)


def _tag_lines(report: tag_checks.TagReport) -> Iterator[str]:
    shown = report.codebase.code_tree.shown
    for code_tag, state, record, successors in report.verdicts:
        if record is None:
            detail = "its record was not found; restore the record, or remove the tag"
        elif state == "moved":
            detail = f"its record is now {report.codebase.file_of(record)}; `odrgen adr tag {record.id}` mends the tag"
        elif successors:
            ids = ", ".join(successor.id for successor in successors)
            detail = f"superseded by {ids}; remove the tag, and tag that record"
        else:
            detail = f"its record is {record.status}; remove the tag"
        if state != "ok":
            yield f"{shown(code_tag.file)}:{code_tag.line}: {state} {code_tag.name}: {detail}"
    for file, parse in report.parses.items():
        if parse.detail:
            yield f"{shown(file)}: parse {parse.result}: {parse.detail}"
    results = Counter(parse.result for parse in report.parses.values())
    yield (
        f"{counted(len(report.verdicts), 'tag')}, {sum(verdict.is_stale for verdict in report.verdicts)} stale; "
        f"{counted(len(report.parses), 'file')}: "
        f"{results['ok']} ok, {results['fail']} fail, {results['skipped']} skipped"
    )


@click.command(epilog=example("adr check-workarounds"))
@repo_option
@root_option
@json_option
def check_workarounds(repo: Path | None, root: RootChoice, as_json: bool) -> None:
    """Look for the marker of each active workaround, and list the upstream issues that it waits on.

    One whose markers are all gone makes the exit status 1.
    """
    codebase = _open(root, repo)
    with console.working("Looking for markers"):
        report = workarounds.check_workarounds(codebase)
    conclude(report, _workaround_lines(report), as_json)


def _workaround_lines(report: workarounds.WorkaroundReport) -> Iterator[str]:
    for workaround in report.workarounds:
        yield f"{workaround.record.location}: {workaround.state} {workaround.record.id}: {workaround.record.title}"
        for sign, file, line in workaround.sightings:
            if file:
                yield f"    at {report.codebase.code_tree.shown(file)}{f':{line}' if line else ''}"
            else:
                yield f"    no longer found: {': '.join(filter(None, sign))}"
        yield from (f"    waits on {issue}" for issue in workaround.upstream)
        if workaround.state == "gone":
            yield "    If the workaround was removed, set the record's status to removed."
        elif workaround.state == "unknown":
            yield "    There is nothing to go on: list its markers, or quote the marker line under Evidence."
    states = Counter(workaround.state for workaround in report.workarounds)
    summary = ", ".join(f"{states[state]} {state}" for state in ("present", "gone", "unknown"))
    yield f"{counted(len(report.workarounds), 'active workaround')}: {summary}"
