"""The `adr mine` command."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from odrgen.base.diagnostics import counted, shown
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, example, json_option, named_project
from odrgen.records.mining import miner, signals
from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.miner import Mined, MiningScope
from odrgen.records.mining.recovered import record_writer
from odrgen.records.mining.tags.codebase import nearby_roots


def _at_most_one(_context: click.Context, _option: click.Parameter, folders: tuple[Path, ...]) -> Path | None:
    if len(folders) > 1:
        raise click.BadParameter("the records are written to one folder, so give it once.")
    return next(iter(folders), None)


@click.command(epilog=example("adr mine", "adr mine --apply", "adr mine --since v2.0 --module services/billing"))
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
    help="The folder for the records, instead of docs/decisions.",
)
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
    verbose: bool,
    as_json: bool,
) -> None:
    """Find the decisions in git history that no record holds. The same history always gives the same result."""
    scope, progress = MiningScope(since, module, full, common), partial(console.progress, label="Mining")
    known_roots = [nearby.path for nearby in nearby_roots(repo, named_project())]
    mined = miner.mine(repo or Path(), scope, [root, *known_roots] if root else known_roots, progress)
    console.diagnose(mined.warnings)
    written = _write_records(mined, root, interactive) if apply or interactive else None
    if as_json:
        files = [record.as_json() for record in written or ()]
        console.say_json({**mined.as_json(), "applied": written is not None, "written": files})
        return
    for candidate in () if interactive else mined.candidates:
        if verbose or candidate.classification != "skip":
            _show(candidate)
    for record in written or ():
        console.say(f"created {shown(record.path)}")
    _summarise(mined)
    if written is not None:
        skipped = counted(len(mined.candidates) - len(written), "candidate")
        console.say(f"wrote {counted(len(written), 'record')}, skipped {skipped}")
    elif recordable := sum(map(record_writer.is_worth_recording, mined.candidates)):
        console.say(f"Nothing was written. Pass --apply to write {counted(recordable, 'record')}.", err=True)


def _write_records(mined: Mined, root: Path | None, interactive: bool) -> list[record_writer.Written]:
    folder = record_writer.records_folder(mined, root)
    chosen = _accepted_by_user(mined) if interactive else filter(record_writer.is_worth_recording, mined.candidates)
    return record_writer.write_records(mined, list(chosen), folder)


def _accepted_by_user(mined: Mined) -> Iterator[Candidate]:
    offered = [candidate for candidate in mined.candidates if candidate.classification != "skip"]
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
    say(f"{candidate.score:+3} {_label(candidate)}: {candidate.work.headlines[0]}")
    latest = " ".join(commit.sha[:10] for commit in commits[-5:])
    say(f"    {commits[-1].date}, {counted(len(commits), 'commit')}: {latest}")
    say(f"    {signals.summary(candidate.changes)}")
    for points, reason in candidate.signals:
        say(f"    {f'{points:+}' if points else '  '} {reason}")


def _summarise(mined: Mined) -> None:
    kinds = list(map(_label, mined.candidates))
    tally = ", ".join(f"{kinds.count(kind)} {kind}" for kind in ("architectural", "borderline", "workaround", "skip"))
    console.say(
        f"scanned {counted(mined.scanned, 'commit')} ({mined.strategy}), {mined.already_cited} already cited: {tally}"
    )
