"""`adr validate`, the commands that show one kind of its findings, and `adr guard`."""

from collections import Counter
from pathlib import Path

import click

from odrgen.base.baseline import tally
from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import counted, shown
from odrgen.base.memory import collector_paused
from odrgen.cli import baseline_report, console
from odrgen.cli.adr.adr_support import open_records, root_option, verbose_option
from odrgen.cli.shared_options import PATH, example, json_option, named_project
from odrgen.records.graph import guard, integrity
from odrgen.records.graph.integrity_report import IntegrityReport
from odrgen.records.graph.record_baseline import apply_baselines
from odrgen.records.graph.roots import RootChoice

_MOST_SIGNALS_OF_A_KIND = 5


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
    counts = Counter(finding.kind for finding in report.signals)
    summarised_kinds = [kind for kind, count in counts.items() if count > _MOST_SIGNALS_OF_A_KIND and not every_signal]
    for finding in report.signals:
        if finding.kind not in summarised_kinds:
            console.say(f"{finding.location}: signal {finding.kind}: {finding.message}")
    for kind in summarised_kinds:
        console.say(f"{counts[kind]} signals of the kind {kind}; --verbose lists them")
    for policy in report.policies:
        console.say(f"policy of {shown(policy.root)}: {shown(policy.file) if policy.file else 'the defaults'}")
    totals = f"{counted(len(report.defects), 'defect')}, {counted(len(report.signals), 'signal')}"
    totals += tally(len(report.baselined), len(report.mended))
    console.say(f"{counted(report.records, 'record')}: {totals}", "green" if report.ok else "red")


@collector_paused()
def _validate_records(root: RootChoice, only: IntegrityCode | None, verbose: bool, update: bool) -> IntegrityReport:
    collection = open_records(root, verbose=verbose, with_faults=False)
    report = apply_baselines(integrity.validate(collection, only), named_project(), only, update=update)
    console.diagnose(report.untold(collection.diagnostics))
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
    ) -> None:
        report = _validate_records(root._replace(paths=(*folders, *root.paths)), only, verbose, update_baseline)
        _finish(report, as_json, verbose or bool(only), updated=update_baseline, listed=show_baseline)

    return command if only else baseline_report.update_option(command)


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
    """Fail where the decision of a record that was accepted at REV has been rewritten or removed.

    Its status and links may change, and amendments may be added.
    """
    _finish(guard.guard(open_records(root), since), as_json, every_signal=True)
