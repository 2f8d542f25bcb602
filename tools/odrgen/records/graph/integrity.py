"""Runs the integrity checks on the records, and sorts the findings into defects and signals."""

from collections.abc import Callable, Iterable

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.records.graph import link_checks, record_checks
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.graph.integrity_report import IntegrityFinding, IntegrityReport
from odrgen.records.graph.policy import read_policy

CHECKS: dict[IntegrityCode, Callable[[DecisionGraph, link_checks.Policies], Iterable[IntegrityFinding]]] = {
    IntegrityCode.DEAD_LINK: link_checks.dead_links,
    IntegrityCode.RECIPROCITY: link_checks.reciprocity,
    IntegrityCode.SUPERSESSION_CYCLE: link_checks.supersession_cycles,
    IntegrityCode.DRIFT: link_checks.drift,
    IntegrityCode.DUPLICATE_ID: record_checks.duplicate_ids,
    IntegrityCode.SINGLETON: record_checks.singletons,
    IntegrityCode.UNDISCHARGED_SCOPE: record_checks.undischarged_scopes,
    IntegrityCode.OKF: record_checks.missing_types,
    IntegrityCode.UNREADABLE: record_checks.unreadable_files,
}


def validate(collection: RecordCollection, only: IntegrityCode | None = None) -> IntegrityReport:
    """Run every integrity check, or `only` one, under the policy of each root. No baseline is applied."""
    graph = DecisionGraph(collection)
    policies = {root.path: read_policy(collection, root.path) for root in collection.roots}
    findings = (finding for kind, check in CHECKS.items() if only in (None, kind) for finding in check(graph, policies))
    return IntegrityReport.of(collection, len(collection.records), findings, policies.values())
