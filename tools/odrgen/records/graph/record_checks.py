"""Integrity checks of single records: their ids, isolation, scope, type and readability."""

from collections.abc import Iterator

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.graph.integrity_report import IntegrityFinding
from odrgen.records.graph.link_checks import Policies
from odrgen.records.graph.policy import front_matter_value
from odrgen.records.graph.policy_file import as_list, is_true
from odrgen.records.reading.folders import repeated_ids
from odrgen.records.reading.record import Record

_SCOPES = ("commit", "per-machine", "deployment")


def duplicate_ids(graph: DecisionGraph, _: Policies) -> Iterator[IntegrityFinding]:
    """Report each record whose id another record already has."""
    for record, clash in repeated_ids(graph.collection.records):
        yield IntegrityFinding(IntegrityCode.DUPLICATE_ID, record.id, record.location, clash.message, clash.remedy)


def singletons(graph: DecisionGraph, policies: Policies) -> Iterator[IntegrityFinding]:
    """Report each record with no link to or from it.

    It is a defect only under a policy or OKF front matter, and only if the policy does not excuse it as a seed.
    """
    for record in graph.collection.records:
        if record.links or graph.incoming(record):
            continue
        policy = policies[record.root.path]
        settings = policy.settings
        is_seed = (
            not {record.status, (record.status_text or "").lower()}.isdisjoint(settings.seed_statuses)
            or not {tag.lower() for tag in record.tags}.isdisjoint(settings.seed_tags)
            or is_true(front_matter_value(record, "standalone"))
        )
        is_defect = policy.signed_up and (settings.disallow_singletons or not is_seed)
        remedy = "Link it to a related record" + (
            "." if settings.disallow_singletons else ", or mark it `standalone: true`."
        )
        message = f"no link leads to or from {record.id}"
        yield IntegrityFinding(
            IntegrityCode.SINGLETON, record.id, record.location, message, remedy * is_defect, is_defect
        )


def undischarged_scopes(graph: DecisionGraph, policies: Policies) -> Iterator[IntegrityFinding]:
    """Report each record whose `subject_scope` is unknown, or needs a `discharged_by` that it lacks."""
    for record in graph.collection.records:
        scope = str(front_matter_value(record, "subject_scope") or "commit").lower()
        needing_discharge = policies[record.root.path].settings.scopes_requiring_discharge
        discharges = [text.lower() for text in as_list(front_matter_value(record, "discharged_by"))]
        if scope not in (*_SCOPES, *needing_discharge):
            message, remedy = f"{record.id} has the unknown subject_scope {scope!r}", f"Use {' or '.join(_SCOPES)}."
        elif scope in needing_discharge and not any(
            text.startswith(("heartbeat", "named-unverifiable")) for text in discharges
        ):
            message = f"{record.id} is about {scope} state, which no commit can prove, and nothing discharges it"
            remedy = "Add `discharged_by: heartbeat...`, or own up with `discharged_by: named-unverifiable`."
        else:
            continue
        yield IntegrityFinding(
            IntegrityCode.UNDISCHARGED_SCOPE, record.id, _key_location(record, "subject_scope"), message, remedy
        )


def missing_types(graph: DecisionGraph, policies: Policies) -> Iterator[IntegrityFinding]:
    """Report each record with no `type` in its front matter. Records in a log are exempt, since they have none."""
    for record in graph.collection.records:
        if not record.in_log and not record.metadata.get("type"):
            is_defect = policies[record.root.path].signed_up
            remedy = "Add `type: adr` to its front matter; `odrgen adr migrate-okf` does so." * is_defect
            yield IntegrityFinding(
                IntegrityCode.OKF, record.id, record.location, f"{record.id} has no type", remedy, is_defect
            )


def unreadable_files(graph: DecisionGraph, _: Policies) -> Iterator[IntegrityFinding]:
    """Report each error from reading the records, since a record that was not fully read may hide other defects."""
    for diagnostic in graph.collection.diagnostics:
        if diagnostic.severity == "error" and diagnostic.location:
            yield IntegrityFinding(
                IntegrityCode.UNREADABLE, None, diagnostic.location, diagnostic.message, diagnostic.remedy
            )


def _key_location(record: Record, key: str) -> Location:
    data = record.source.front_matter
    return data.locate([key if key in record.metadata else key.replace("_", "-")]) if data else record.location
