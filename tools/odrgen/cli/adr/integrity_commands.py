"""`adr validate`, the commands that show one kind of its findings, and `adr guard`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from odrgen.base.baseline import tally
from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import counted, shortened, shown
from odrgen.base.memory import collector_paused
from odrgen.cli import baseline_report, console
from odrgen.cli.adr.adr_support import open_records, root_option, verbose_option
from odrgen.cli.shared_options import PATH, example, json_option, named_project
from odrgen.records.graph import guard, integrity
from odrgen.records.graph.committed_records import read_committed, without_inherited
from odrgen.records.graph.integrity_report import IntegrityFinding, IntegrityReport
from odrgen.records.graph.record_baseline import apply_baselines
from odrgen.records.graph.roots import RootChoice, find_roots

_MOST_FAULTS_OF_A_KIND = 20
_MOST_STATUSES, _STATUS_WIDTH = 5, 30

_staged_option = click.option(
    "--staged", is_flag=True, help="Check the records as they are staged, and report only what HEAD does not have."
)
_at_option = click.option("--at", "revision", metavar="REV", help="Check the records as a git revision holds them.")


def _finish(
    report: IntegrityReport, as_json: bool, every_signal: bool, *, updated: bool = False, listed: bool = False
) -> None:
    if as_json:
        console.say_json(report.as_json())
    else:
        for finding in report.baselined if listed else ():
            console.say(f"{finding.location}: baselined {finding.kind}: {finding.message}")
        _show(report, every_signal)
        baseline_report.summarise(
            report.baselines, len(report.baselined), report.mended, updated=updated, listed=listed
        )
    if not report.ok:
        raise click.exceptions.Exit(console.FOUND_SOMETHING)


def _show(report: IntegrityReport, every_signal: bool) -> None:
    for finding in report.defects:
        console.say(f"{finding.location}: defect {finding.kind}: {finding.message}\n    {finding.remedy}")
    _show_signals(report.signals, every_signal)
    if report.inherited:
        console.say(f"{counted(len(report.inherited), 'older defect')} not counted; `odrgen adr validate` lists them")
    if report.unjudged:
        console.say(_unjudged_line(report.unjudged))
    for policy in report.policies:
        console.say(f"policy of {shown(policy.root)}: {shown(policy.file) if policy.file else 'the defaults'}")
    totals = f"{counted(len(report.defects), 'defect')}, {counted(len(report.signals), 'signal')}"
    totals += tally(len(report.baselined), len(report.mended))
    console.say(f"{counted(report.records, 'record')}: {totals}", "green" if report.ok else "red")


def _show_signals(signals: Sequence[IntegrityFinding], every_signal: bool) -> None:
    """Print the signals. Many gaps of a kind are only counted; of faults, the first are shown, with their remedies."""
    totals = Counter((finding.kind, _is_gap(finding)) for finding in signals)
    shown_counts, hidden_counts = Counter[IntegrityCode](), Counter[IntegrityCode]()
    for finding in signals:
        is_gap = _is_gap(finding)
        shown_counts[finding.kind] += not is_gap
        is_many = (
            totals[finding.kind, True] > integrity.FEW_GAPS
            if is_gap
            else shown_counts[finding.kind] > _MOST_FAULTS_OF_A_KIND
        )
        if is_many and not every_signal:
            hidden_counts[finding.kind] += 1
        else:
            remedy = f"\n    {finding.remedy}" if finding.remedy and finding.kind not in integrity.GAPS else ""
            console.say(f"{finding.location}: signal {finding.kind}: {finding.message}{remedy}")
    for kind, count in hidden_counts.items():
        signals_left = counted(count, "more signal" if shown_counts[kind] else "signal")
        console.say(f"{signals_left} of the kind {kind}; --verbose lists them")


def _is_gap(finding: IntegrityFinding) -> bool:
    return finding.is_deliberate or finding.kind in integrity.GAPS


def _unjudged_line(statuses: Sequence[str | None]) -> str:
    counts = Counter(repr(shortened(status, _STATUS_WIDTH)) if status else "no status" for status in statuses)
    listed = ", ".join(f"{status} ({count})" for status, count in counts.most_common(_MOST_STATUSES))
    remedy = "\n    A policy's `statuses` can say what the team's own words mean, and under `none` what no status does."
    more = ", ..." if len(counts) > _MOST_STATUSES else ""
    return f"{counted(len(statuses), 'record')} could not be judged: {listed}{more}{remedy}"


@collector_paused()
def _validate_records(
    choice: RootChoice, only: IntegrityCode | None, verbose: bool, update: bool, staged: bool, revision: str | None
) -> IntegrityReport:
    if update + staged + (revision is not None) > 1:
        raise click.UsageError("Give only one of --update-baseline, --staged and --at.")
    if staged or revision is not None:
        collection = read_committed(roots := find_roots(choice, named_project()), revision)
    else:
        collection = open_records(choice, verbose=verbose, with_faults=False)
    report = integrity.validate(collection, only)
    report = apply_baselines(report, named_project(), only, update=update, tree=collection.tree)
    if staged:
        report, faults = without_inherited(report, collection, roots)
    else:
        faults = report.untold(collection.diagnostics)
    console.diagnose(faults)
    return report


def _command(name: str, only: IntegrityCode | None, summary: str) -> click.Command:
    """Return a command that runs every integrity check, or `only` one."""

    @click.command(
        name, help=f"{summary}\n\nDefects make the exit status 1; signals do not.", epilog=example(f"adr {name}")
    )
    @click.argument("folders", metavar="[ROOT]...", type=PATH, nargs=-1)
    @root_option
    @verbose_option
    @baseline_report.show_option
    @json_option
    def command(
        folders: tuple[Path, ...],
        root: RootChoice,
        verbose: bool,
        show_baseline: bool,
        as_json: bool,
        update_baseline: bool = False,
        staged: bool = False,
        revision: str | None = None,
    ) -> None:
        choice = root._replace(paths=(*folders, *root.paths))
        report = _validate_records(choice, only, verbose, update_baseline, staged, revision)
        _finish(report, as_json, verbose or bool(only), updated=update_baseline, listed=show_baseline)

    return command if only else _at_option(_staged_option(baseline_report.update_option(command)))


validate = _command("validate", None, "Check the records, and tell rot from deliberate gaps.")
singletons = _command("singletons", IntegrityCode.SINGLETON, "Show the records that no link leads to or from.")
dead_links = _command("dead-links", IntegrityCode.DEAD_LINK, "Show the links that lead to no single record.")
reciprocity = _command("reciprocity", IntegrityCode.RECIPROCITY, "Show the supersessions stated on one side only.")
drift = _command("drift", IntegrityCode.DRIFT, "Show where front matter and body links disagree.")


@click.command(epilog=example("adr guard --since origin/main"))
@click.option("--since", required=True, metavar="REV", help="The git revision to compare with.")
@root_option
@json_option
def guard_command(since: str, root: RootChoice, as_json: bool) -> None:
    """Fail where the decision of a record that was in force at REV has been rewritten or removed.

    Its status and links may change, and amendments may be added.
    """
    _finish(guard.guard(open_records(root), since), as_json, every_signal=True)
