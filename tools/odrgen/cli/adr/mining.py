"""`adr mine`."""

from functools import partial
from pathlib import Path

import click

from odrgen.cli import console
from odrgen.cli.options import PATH, example, json_option
from odrgen.diagnostics.wording import counted
from odrgen.history import mining, scoring
from odrgen.history.candidates import Candidate
from odrgen.history.mining import Mined, Scope


@click.command(epilog=example("adr mine", "adr mine --since v2.0 --module services/billing"))
@click.option("--repo", type=PATH, default=".", metavar="DIR", help="The repository; by default the one here.")
@click.option("--since", metavar="REV", help="Only the commits after this revision.")
@click.option("--module", metavar="PATH", help="Only the changes to this folder, named from the top.")
@click.option("--full", is_flag=True, help="The whole history, however long.")
@click.option("--common", type=click.IntRange(min=1), metavar="N", help="Ignore paths and words in more than N chunks.")
@click.option("-v", "--verbose", is_flag=True, help="Show the skipped candidates too.")
@json_option
def mine(
    repo: Path, since: str | None, module: str | None, full: bool, common: int | None, verbose: bool, as_json: bool
) -> None:
    """Find the decisions in git history that no record holds. The same history always gives the same result."""
    mined = mining.mine(repo, Scope(since, module, full, common), progress=partial(console.progress, label="Mining"))
    console.diagnose(mined.warnings)
    if as_json:
        console.say_json(mined.as_json())
        return
    for candidate in mined.candidates:
        if verbose or candidate.classification != "skip":
            _show(candidate)
    _summarise(mined)


def _show(candidate: Candidate) -> None:
    commits = candidate.work.commits
    what = "workaround" if candidate.record_type == "workaround" else candidate.classification
    console.say(f"{candidate.score:+3} {what}: {candidate.work.headlines[0]}")
    console.say(
        f"    {commits[-1].date}, {counted(len(commits), 'commit')}: {' '.join(c.sha[:10] for c in commits[-5:])}"
    )
    console.say(f"    {scoring.summary(candidate.changes)}")
    for points, reason in candidate.signals:
        console.say(f"    {f'{points:+}' if points else '  '} {reason}")


def _summarise(mined: Mined) -> None:
    kinds = [c.record_type if c.record_type == "workaround" else c.classification for c in mined.candidates]
    found = ", ".join(f"{kinds.count(kind)} {kind}" for kind in ("architectural", "borderline", "workaround", "skip"))
    console.say(
        f"scanned {counted(mined.scanned, 'commit')} ({mined.strategy}), {mined.already_cited} already cited: {found}"
    )
