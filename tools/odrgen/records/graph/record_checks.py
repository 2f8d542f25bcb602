"""Integrity checks of single records: their ids, isolation, scope, type, content and readability."""

import re
from collections.abc import Iterator

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location
from odrgen.records.graph.check_context import CheckContext
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.integrity_report import IntegrityFinding
from odrgen.records.graph.policy import front_matter_value
from odrgen.records.graph.policy_file import as_list, is_true
from odrgen.records.reading.folders import EMPTY, repeated_ids
from odrgen.records.reading.identity import date_in_name, id_in_name, stands_for_folder
from odrgen.records.reading.record import Record
from odrgen.text.markup import stem_of

_SCOPES = ("commit", "per-machine", "deployment")
_ADDRESS = re.compile(r"@ref +(?P<anchor>[A-Za-z0-9_-]+)|://[^\s<>()#?]{1,500}/(?P<page>[^\s<>()\[\]#?/]+)")


def duplicate_ids(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report each record whose id another record already has."""
    for record, clash in repeated_ids(context.collection.records):
        yield IntegrityFinding(IntegrityCode.DUPLICATE_ID, record.id, record.location, clash.message, clash.remedy)


def singletons(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report each record with no link to or from it.

    It is a defect only under a policy or OKF front matter, and only if the policy does not excuse it as a seed.
    Elsewhere an id in prose counts as a link.
    """
    # A record that only a stale link leads to has that one fault.
    index = context.collection.index
    meant = {
        other.location
        for record, link in context.graph.unresolved
        for other in index.candidates(link.target, record)
        if link.is_to_file
    }
    records = context.collection.records
    alone = [record for record in records if not (record.links or context.graph.incoming(record))]
    linked = meant | (set(_linked_by_address(context.collection)) if alone else set())
    if any(not context.policies[record.root.path].signed_up for record in alone):
        ends = (end for record in records for other in context.named_by(record) for end in (record, other))
        linked |= {end.location for end in ends if not context.policies[end.root.path].signed_up}
    for record in (record for record in alone if record.location not in linked):
        policy = context.policies[record.root.path]
        settings = policy.settings
        is_seed = (
            not {record.status, (record.status_text or "").lower()}.isdisjoint(settings.seed_statuses)
            or not {tag.lower() for tag in record.tags}.isdisjoint(settings.seed_tags)
            or is_true(front_matter_value(record, "standalone"))
        )
        is_deliberate = is_seed and not settings.disallow_singletons
        is_defect = policy.signed_up and not is_deliberate
        remedy = "Link it to a related record" + (
            "." if settings.disallow_singletons else ", or mark it `standalone: true`."
        )
        message = f"no link leads to or from {record.id}"
        yield IntegrityFinding(
            IntegrityCode.SINGLETON,
            record.id,
            record.location,
            message,
            remedy * (not is_deliberate),
            is_defect,
            is_deliberate=is_deliberate,
        )


def _linked_by_address(collection: RecordCollection) -> Iterator[Location]:
    """Yield both ends of each link that gives the web address of a record's file, or its anchor in Doxygen."""
    for record in collection.records:
        text = record.source.text
        if not record.in_log and ("://" in text or "@ref" in text):
            for match in _ADDRESS.finditer(text):
                name = match["anchor"] or stem_of(match["page"])
                others = collection.index.candidates(name, record) if match["anchor"] else collection.index.named(name)
                if len(others) == 1 and others[0] is not record and not name.isdigit():
                    yield from (record.location, others[0].location)


def undischarged_scopes(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report each record whose `subject_scope` is unknown, or needs a `discharged_by` that it lacks."""
    for record in context.collection.records:
        scope = str(front_matter_value(record, "subject_scope") or "commit").lower()
        needing_discharge = context.policies[record.root.path].settings.scopes_requiring_discharge
        if scope in _SCOPES and scope not in needing_discharge:
            continue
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


def missing_types(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report each record with no `type` in its front matter. Records in a log are exempt, since they have none."""
    for record in context.collection.records:
        if not record.in_log and not record.metadata.get("type"):
            is_defect = context.policies[record.root.path].signed_up
            remedy = "Add `type: adr` to its front matter; `odrgen adr migrate-okf` does so."
            yield IntegrityFinding(
                IntegrityCode.OKF, record.id, record.location, f"{record.id} has no type", remedy, is_defect
            )


def empty_records(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report, as a signal, each file that is named as a record and is empty, and each record that is only a title."""
    remedy = "Write it, or remove it."
    for path, reason in context.collection.skipped:
        name = path.parent.name if stands_for_folder(path.stem) else path.stem
        if reason == EMPTY and ((identity := id_in_name(name)) or date_in_name(name)):
            record_id = identity.id if identity else name
            yield IntegrityFinding(IntegrityCode.EMPTY, record_id, Location(path), "this file is empty", remedy, False)
    for record in context.collection.records:
        has_text = record.prose or any(section.text for section in record.sections)
        if not (has_text or record.fields or record.metadata):
            message = f"{record.id} has nothing but headings"
            yield IntegrityFinding(IntegrityCode.EMPTY, record.id, record.location, message, remedy, False)


def unreadable_files(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report each error from reading the records, since a record that was not fully read may hide other defects."""
    for diagnostic in context.collection.diagnostics:
        if diagnostic.severity == "error" and diagnostic.location:
            yield IntegrityFinding(
                IntegrityCode.UNREADABLE, None, diagnostic.location, diagnostic.message, diagnostic.remedy
            )


def _key_location(record: Record, key: str) -> Location:
    data = record.source.front_matter
    return data.locate([key if key in record.metadata else key.replace("_", "-")]) if data else record.location
