"""Runs the integrity checks on the records, and sorts the findings into defects and signals."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location
from odrgen.records.graph import link_checks, record_checks
from odrgen.records.graph.broken_links import broken_links
from odrgen.records.graph.check_context import CheckContext
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.dead_links import dead_links
from odrgen.records.graph.integrity_report import IntegrityFinding, IntegrityReport
from odrgen.records.graph.placeholders import placeholders
from odrgen.records.graph.policy_file import FindingSeverity

CHECKS: dict[IntegrityCode, Callable[[CheckContext], Iterable[IntegrityFinding]]] = {
    IntegrityCode.DEAD_LINK: dead_links,
    IntegrityCode.BROKEN_LINK: broken_links,
    IntegrityCode.RECIPROCITY: link_checks.reciprocity,
    IntegrityCode.NO_SUCCESSOR: link_checks.missing_successors,
    IntegrityCode.SUPERSESSION_CYCLE: link_checks.supersession_cycles,
    IntegrityCode.DRIFT: link_checks.drift,
    IntegrityCode.DUPLICATE_ID: record_checks.duplicate_ids,
    IntegrityCode.SINGLETON: record_checks.singletons,
    IntegrityCode.UNDISCHARGED_SCOPE: record_checks.undischarged_scopes,
    IntegrityCode.OKF: record_checks.missing_types,
    IntegrityCode.PLACEHOLDER: placeholders,
    IntegrityCode.EMPTY: record_checks.empty_records,
    IntegrityCode.UNREADABLE: record_checks.unreadable_files,
}
GAPS = (IntegrityCode.SINGLETON, IntegrityCode.OKF, IntegrityCode.DRIFT)
"""The kinds of finding that say what a record lacks, and not what is wrong in it."""
FEW_GAPS = 5


def validate(collection: RecordCollection, only: IntegrityCode | None = None) -> IntegrityReport:
    """Run every integrity check, or `only` one, under the policy of each root. No baseline is applied."""
    context = CheckContext.of(collection)
    findings, silenced = [], []
    for kind in [only] if only else CHECKS:
        of_kind = list(CHECKS[kind](context))
        usual = _usual_gaps(context, of_kind) if kind in GAPS and not only else set()
        for finding in of_kind:
            severity = _severity(context, finding) or ("off" if finding.location in usual else None)
            if severity == "off":
                silenced.append(finding)
            elif severity is None or finding.is_deliberate:
                findings.append(finding)
            else:
                findings.append(replace(finding, is_defect=severity == "defect"))
    report = IntegrityReport.of(collection, len(collection.records), findings, context.policies.values())
    return replace(report, silenced=tuple(silenced))


def _usual_gaps(context: CheckContext, gaps: Sequence[IntegrityFinding]) -> set[Location]:
    """Return the records with a gap that most of their root's have, unless the root has signed up to close it.

    Such a gap is the team's way of writing, and says nothing of one record.
    """
    with_gap, usual = {gap.location for gap in gaps}, set[Location]()
    for root in (root for root, policy in context.policies.items() if with_gap and not policy.signed_up):
        members = {record.location for record in context.collection.records if record.root.path == root}
        if len(members & with_gap) > max(len(members) / 2, FEW_GAPS):
            usual |= members
    return usual


def _severity(context: CheckContext, finding: IntegrityFinding) -> FindingSeverity | None:
    """Return the severity that the policy of a finding's root gives its kind, if it gives one."""
    for root, policy in context.policies.items():
        if policy.settings.severity and finding.location.path.is_relative_to(root):
            return policy.settings.severity.get(str(finding.kind))
    return None
