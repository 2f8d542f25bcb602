"""The `adr mine` command."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from odrgen.base.diagnostics import OdrgenError, counted, shown
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, example, json_option, named_project
from odrgen.project.project_file import RecordRoot
from odrgen.records.mining import miner
from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.changes import summary
from odrgen.records.mining.miner import Mined, MiningScope
from odrgen.records.mining.recovered import record_writer
from odrgen.records.mining.recovered.record_writer import Preflight, RecordPlanner, Written
from odrgen.records.mining.selection import CandidateChoices
from odrgen.records.mining.tags.codebase import nearby_roots


def _at_most_one(_context: click.Context, _option: click.Parameter, folders: tuple[Path, ...]) -> Path | None:
    if len(folders) > 1:
        raise click.BadParameter("the records are written to one folder, so give it once.")
    return next(iter(folders), None)


def _ids(text: str) -> list[str]:
    return text.replace(",", " ").split() or [text]


def _all_ids(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> list[str]:
    return [name for text in texts for name in _ids(text)]


def _titles(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    if any("=" not in text for text in texts):
        raise click.BadParameter('write it as ID="The title".')
    return {name: title for name, _, title in (text.partition("=") for text in texts)}


_ids_option = partial(click.option, metavar="ID,...", multiple=True, callback=_all_ids)


@click.command(
    epilog=example(
        "adr mine",
        "adr mine --apply",
        "adr mine --since v2.0 --module services/billing",
        'adr mine --apply --only 1a2b3c4d5e --title 1a2b3c4d5e="Keep sessions in Redis"',
    )
)
@click.option("--repo", type=PATH, metavar="DIR", help="The repository; by default the one here.")
@click.option("--since", metavar="REV", help="Only the commits after this revision.")
@click.option("--module", metavar="PATH", help="Only the changes to this folder, named from the top.")
@click.option("--full", is_flag=True, help="The whole history, however long.")
@click.option("--common", type=click.IntRange(min=1), metavar="N", help="Ignore paths and words in more than N chunks.")
@click.option("--apply", is_flag=True, help="Write the architectural decisions and the workarounds as records.")
@click.option("--interactive", is_flag=True, help="Ask about each, borderline ones too, and write those accepted.")
@click.option(
    "--root",
    type=PATH,
    metavar="DIR",
    multiple=True,
    callback=_at_most_one,
    help="The folder for the records, instead of the team's own or docs/decisions.",
)
@_ids_option("--only", help="Write only these candidates, whatever their class.")
@_ids_option("--skip", help="Do not write these candidates.")
@_ids_option("--split", help="Take these candidates apart, into their pull requests and direct commits.")
@click.option("--merge", metavar="ID,ID...", multiple=True, help="Make one candidate of these.")
@click.option("--title", metavar="ID=TITLE", multiple=True, callback=_titles, help="Give a candidate your own title.")
@click.option("-v", "--verbose", is_flag=True, help="Show the skipped candidates too.")
@json_option
def mine(
    repo: Path | None,
    since: str | None,
    module: str | None,
    full: bool,
    common: int | None,
    apply: bool,
    interactive: bool,
    root: Path | None,
    only: list[str],
    skip: list[str],
    split: list[str],
    merge: tuple[str, ...],
    title: dict[str, str],
    verbose: bool,
    as_json: bool,
) -> None:
    """Find the decisions in git history that no record holds. The same history always gives the same result."""
    scope, progress = MiningScope(since, module, full, common), partial(console.progress, label="Mining")
    known_roots = [nearby.path for nearby in nearby_roots(repo, named_project())]
    mined = miner.mine(repo or Path(), scope, [root, *known_roots] if root else known_roots, progress)
    console.diagnose(mined.warnings)
    selection = CandidateChoices(split, list(map(_ids, merge)), title, only, skip)
    mined = replace(mined, candidates=selection.reshaped(mined.candidates))
    offered = selection.offered(mined.candidates, borderline=interactive)
    writes = apply or interactive
    home = record_writer.records_root(mined, root) if writes or root or mined.repository.has_working_tree() else None
    preflight = _preflight(mined, offered, home, is_needed=writes)
    if not as_json:
        for candidate in () if interactive else offered if only else mined.candidates:
            if verbose or candidate.classification != "skip" or candidate in offered:
                _show(candidate)
        _summarise(mined, preflight)
    written: list[Written] = []
    if home and writes and (chosen := list(_accepted_by_user(offered)) if interactive else offered):
        written, plan = record_writer.write_records(mined, chosen, home)
        console.diagnose(plan.diagnostics)
    if as_json:
        outcome = {"applied": writes, "written": [record.as_json() for record in written]}
        console.say_json({**mined.as_json(), "preflight": preflight and preflight.as_json(), **outcome})
    elif writes:
        for path in dict.fromkeys(record.path for record in written):
            console.say(f"{'changed' if home and path == home.path else 'created'} {shown(path)}")
        skipped = counted(len(mined.candidates) - len(written), "candidate")
        console.say(f"wrote {counted(len(written), 'record')}, skipped {skipped}")
    elif offered:
        console.say(f"Nothing was written. Pass --apply to write {counted(len(offered), 'record')}.", err=True)


def _preflight(mined: Mined, offered: list[Candidate], home: RecordRoot | None, *, is_needed: bool) -> Preflight | None:
    """Return what writing would do. A root that cannot take records stops only a run that is to write."""
    try:
        return RecordPlanner(mined, home).preflight(offered) if home else None
    except OdrgenError as error:
        if is_needed:
            raise
        console.diagnose([replace(fault, severity="warning") for fault in error.diagnostics])
        return None


def _accepted_by_user(offered: list[Candidate]) -> Iterator[Candidate]:
    for candidate in record_writer.in_date_order(offered):
        _show(candidate, err=True)
        answer = _ask()
        if answer == "q":
            return
        if answer == "y":
            yield candidate


def _ask() -> str:
    """Ask whether to write a record, and return `y`, `n` or `q`. The end of input counts as `q`.

    `click.prompt` would abort there, and it writes to stdout.
    """
    while True:
        click.echo("Write this record? [y]es, [N]o, [q]uit: ", nl=False, err=True)
        line = sys.stdin.buffer.readline().decode("utf-8-sig", "replace") if sys.stdin else ""
        if not line or not sys.stdin.isatty():
            click.echo(err=True)
        answer = (line.strip().lower() or "n") if line else "q"
        if answer in ("y", "yes", "n", "no", "q", "quit"):
            return answer[0]


def _label(candidate: Candidate) -> str:
    return "workaround" if candidate.record_type == "workaround" else candidate.classification


def _show(candidate: Candidate, *, err: bool = False) -> None:
    say = partial(console.say, err=err)
    commits = candidate.work.commits
    say(f"{candidate.score:+3} {candidate.id} {_label(candidate)}: {candidate.title}")
    latest = " ".join(commit.sha[:10] for commit in commits[-5:])
    say(f"    {commits[-1].date}, {counted(len(commits), 'commit')}: {latest}")
    say(f"    {summary(candidate.changes)}")
    for points, reason in candidate.signals:
        say(f"    {f'{points:+}' if points else '  '} {reason}")


def _summarise(mined: Mined, preflight: Preflight | None) -> None:
    kinds = list(map(_label, mined.candidates))
    tally = ", ".join(f"{kinds.count(kind)} {kind}" for kind in ("architectural", "borderline", "workaround", "skip"))
    console.say(
        f"scanned {counted(mined.scanned, 'commit')} ({mined.strategy}), {mined.already_cited} already cited: {tally}"
    )
    if mined.already_recorded:
        console.say(f"already recorded: {counted(mined.already_recorded, 'candidate')}, shown by --verbose")
    if preflight and preflight.ids:
        counts = f"{counted(preflight.decisions, 'decision')} and {counted(preflight.workarounds, 'workaround')}"
        ids = " to ".join(dict.fromkeys((preflight.ids[0], preflight.ids[-1])))
        console.say(f"to write: {counts}, as {ids} in {shown(preflight.root)}, following {preflight.style}")
