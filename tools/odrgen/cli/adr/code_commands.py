"""The `adr` commands that check code against the records."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from odrgen.base.diagnostics import counted, excerpt, shown
from odrgen.cli import console
from odrgen.cli.adr.adr_support import conclude, open_records, report, root_option
from odrgen.cli.adr.edit_commands import edit_options, finish, needless_apply_option
from odrgen.cli.shared_options import PATH, example, json_option, named_project
from odrgen.records.code import audit, coverage, governed_files, hook, scaffold
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.code.task_records import TaskRecord
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.roots import RootChoice

if TYPE_CHECKING:
    from odrgen.ontology.explain.briefing import Briefing
    from odrgen.ontology.explain.impact import BlastRadius

_DEEPEST_FOLDER_SHOWN = 2
_WHY_UNGOVERNED = {
    "no_explicit_match": "no record's code_paths match it, though a decision may still apply",
    "no_code_paths_declared": "no record in force declares code_paths, so what governs it is not known",
}

files_argument = click.argument("files", metavar="[FILE]...", nargs=-1, type=PATH)


def _open(root: RootChoice) -> tuple[RecordCollection, CodeTree]:
    collection = open_records(root)
    return collection, CodeTree.of(collection, named_project())


@click.command(epilog=example("adr governs src/store/cache.py"))
@click.argument("file", type=PATH)
@root_option
@json_option
def governs(file: Path, root: RootChoice, as_json: bool) -> None:
    """Show the records whose code_paths match FILE, which need not exist yet."""
    collection, code_tree = _open(root)
    governed = governed_files.governs(collection, file, code_tree=code_tree)
    report(governed, _governance_lines(governed), as_json)


def _governance_lines(governed: governed_files.GovernedFile) -> Iterable[str]:
    yield f"{governed.file}: {governed.provenance}" + (
        "" if governed.result else f": {_WHY_UNGOVERNED[governed.provenance]}"
    )
    yield from (f"  {record.id} {record.title} ({pattern})" for record, pattern in governed.result or ())


@click.command(epilog=example("adr audit", "adr audit src/store/cache.py", "adr audit --staged"))
@files_argument
@click.option("--staged", is_flag=True, help="Check what the next commit changes, as the index holds it.")
@root_option
@json_option
def audit_command(files: tuple[Path, ...], staged: bool, root: RootChoice, as_json: bool) -> None:
    """Check the records' invariants against the code: all, or those that these files touch.

    One that is violated or cannot be checked makes the exit status 1.
    """
    collection, code_tree = _open(root)
    with console.working("Auditing"):
        result = audit.audit(collection, files, staged=staged, code_tree=code_tree)
    conclude(result, _audit_lines(result, code_tree), as_json)


def _audit_lines(result: audit.Audit, code_tree: CodeTree) -> Iterable[str]:
    failed = [verdict for verdict in result.verdicts if verdict.status != "passed"]
    for verdict in failed:
        invariant = verdict.invariant
        yield f"{invariant.location}: {verdict.status} {invariant.record.id} {invariant.id}: {verdict.message}"
        yield from (f"    {line}" for line in invariant.description.splitlines())
        yield from (f"    {code_tree.shown(file)}:{line}: {text}" for file, line, text in verdict.violations)
    untouched = f"; {result.untouched} not touched" if result.untouched else ""
    total = len(result.verdicts)
    yield f"{counted(total, 'invariant')}: {total - len(failed)} passed, {len(failed)} failed{untouched}"


@click.command(epilog=example('adr briefing "Expire cache entries" src/store/cache.py'))
@click.argument("task")
@files_argument
@root_option
@json_option
def briefing(task: str, files: tuple[Path, ...], root: RootChoice, as_json: bool) -> None:
    """Gather the records that bear on TASK and its files, with their invariants, neighbours and blast radius."""
    from odrgen.ontology.explain.briefing import brief_task

    collection, code_tree = _open(root)
    with console.working("Gathering"):
        result = brief_task(collection, task, files, code_tree)
    report(result, _briefing_lines(result), as_json)


def _briefing_lines(result: "Briefing") -> Iterable[str]:
    yield f"Task: {result.task}"
    yield from (line for governed in result.files for line in _governance_lines(governed))
    yield from (line for entry, radius in result.records for line in _entry_lines(entry, radius))
    if not result.records:
        yield "No record governs these files or shares a word with the task; try `odrgen adr search`."


def _entry_lines(entry: TaskRecord, radius: "BlastRadius") -> Iterable[str]:
    record = entry.record
    yield f"\n{record.id} {record.title} ({record.status or 'no status'}), {shown(record.location.path)}"
    yield f"  governs: {', '.join(entry.governs)}" if entry.governs else "  chosen by the task's words"
    if decision := record.text_of("decision"):
        yield f"  decision:{excerpt([line for line in decision.splitlines() if line.strip()])}"
    yield from (f"  invariant {invariant.id}: {invariant.description}" for invariant in entry.invariants)
    lists = {
        "neighbours": [neighbor.record.id for neighbor in entry.neighbors],
        "blast radius": [dependant.record.id for dependant in radius.dependants.records],
        "terms": [affected.term for affected in radius.terms or ()],
        "profiles": list(radius.profiles or ()),
    }
    yield from (f"  {label}: {', '.join(names)}" for label, names in lists.items() if names)
    if radius.project_errors:
        yield "  terms: not known, since the project does not compile"


@click.command(epilog=example("adr coverage --churn-days 30", "adr coverage src lib"))
@click.argument("folders", metavar="[FOLDER]...", nargs=-1, type=PATH)
@click.option(
    "--churn-days",
    type=click.IntRange(min=0),
    default=coverage.CHURN_DAYS,
    show_default=True,
    metavar="N",
    help="Count changes over the N days up to the newest commit.",
)
@root_option
@json_option
def coverage_command(folders: tuple[Path, ...], churn_days: int, root: RootChoice, as_json: bool) -> None:
    """Show the governed share of each folder, much-changed files that nothing governs, and stale globs.

    With folders, only the files in them count.
    """
    collection, code_tree = _open(root)
    result = coverage.coverage(collection, churn_days, folders=folders, code_tree=code_tree)
    report(result, _coverage_lines(result), as_json)


def _coverage_lines(result: coverage.Coverage) -> Iterable[str]:
    yield f"{result.total.governed} of {counted(result.total.files, 'file')} governed"
    for folder, files, governed in result.folders:
        depths = [folder.count("/") - top.count("/") - 1 for top in result.within if f"{folder}/".startswith(f"{top}/")]
        if min(depths, default=folder.count("/")) < _DEEPEST_FOLDER_SHOWN:
            yield f"  {100 * governed // files:3}%  {folder} ({governed} of {files})"
    if result.hotspots is None:
        yield "Changes were not counted, since this is not a git repository."
    elif result.hotspots:
        yield f"Ungoverned and much changed in {counted(result.churn_days, 'day')}:"
        yield from (f"  {file} ({counted(commits, 'commit')})" for file, commits in result.hotspots)
    yield from (
        f"{location}: stale glob of {record}: {glob} matches no file" for record, glob, location in result.stale
    )


@click.command(epilog=example("adr scaffold-invariants ADR-12"))
@click.argument("reference", metavar="ID")
@click.option("--apply", is_flag=True, help="Add the block to the record, instead of printing it.")
@root_option
@json_option
def scaffold_invariants(reference: str, apply: bool, root: RootChoice, as_json: bool) -> None:
    """Print a block of invariants to paste into a record, from the classes and exports of the files it governs."""
    collection, code_tree = _open(root)
    suggestion = scaffold.scaffold_invariants(collection, reference, code_tree=code_tree)
    if apply and as_json:
        (plan := suggestion.plan()).apply()
        console.say_json(plan.as_json(True) | suggestion.as_json())
    elif as_json:
        console.say_json(suggestion.as_json())
    elif apply and suggestion.block:
        finish(suggestion.plan(), apply, as_json)
    elif suggestion.block:
        console.say_bytes(suggestion.block.encode())
    else:
        console.say(f"The files that {suggestion.record.id} governs declare no further class or export.", err=True)
    if suggestion.omitted:
        console.say(
            f"{counted(suggestion.omitted, 'candidate')} left out; once these are in, run it again for more.", err=True
        )


@click.command(epilog=example("adr suggest-code-paths", "adr suggest-code-paths ADR-12 --apply"))
@click.argument("reference", metavar="[ID]", required=False)
@edit_options
def suggest_code_paths(reference: str | None, root: RootChoice, apply: bool, as_json: bool) -> None:
    """Give a record, or each in force, the code_paths that changed in the commit that added it."""
    from odrgen.records.mining import path_suggestions

    collection, code_tree = _open(root)
    with console.working("Reading the history"):
        plan = path_suggestions.suggest_code_paths(collection, reference, code_tree)
    finish(plan, apply, as_json)


@click.command(epilog=example("adr install-hook", "adr install-hook --type pre-push"))
@click.option(
    "--type",
    "hook_type",
    type=click.Choice(get_args(hook.HookType)),
    default="pre-commit",
    show_default=True,
    help="When git runs it.",
)
@click.option("--force", is_flag=True, help="Replace another hook of that type, keeping a backup of it.")
@root_option
@needless_apply_option
@json_option
def install_hook(hook_type: hook.HookType, force: bool, root: RootChoice, as_json: bool) -> None:
    """Install a git hook that validates and audits what is staged, or what is pushed."""
    collection, code_tree = _open(root)
    installation = hook.install_hook(collection, root, hook_type=hook_type, force=force, code_tree=code_tree)
    report(installation, _hook_lines(installation), as_json)


def _hook_lines(installation: hook.Installation) -> Iterable[str]:
    yield f"{installation.action} {shown(installation.path)}"
    if installation.backup:
        yield f"the old hook is now {shown(installation.backup)}"
