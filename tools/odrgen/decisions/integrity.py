"""Separates rot from deliberate gaps."""

from collections.abc import Callable, Iterable

from odrgen.decisions import link_checks, record_checks
from odrgen.decisions.collection import Collection
from odrgen.decisions.findings import Finding, Report
from odrgen.decisions.graph import DecisionGraph
from odrgen.decisions.policy import read_policy
from odrgen.diagnostics.codes.integrity import IntegrityCode

CHECKS: dict[IntegrityCode, Callable[[DecisionGraph, link_checks.Policies], Iterable[Finding]]] = {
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


def validate(collection: Collection, only: IntegrityCode | None = None) -> Report:
    graph = DecisionGraph(collection)
    policies = {root.path: read_policy(collection, root.path) for root in collection.roots}
    findings = (found for kind, check in CHECKS.items() if only in (None, kind) for found in check(graph, policies))
    return Report.of(collection, len(collection.records), findings, policies.values())
