"""Records that one decision supersedes another, in both records."""

from collections.abc import Iterator
from functools import partial

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Location, failure
from odrgen.records.edits import field_positions
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.front_matter_keys import Splice
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import Revision, TrialEdit
from odrgen.records.edits.set_status import change_status, peers_of
from odrgen.records.edits.styles import first_field, key_for, references_to, relative_path, typical_record
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.reading.record import LinkKind, Record


def supersede(collection: RecordCollection, new: Record | str, old: Record | str) -> Plan:
    """Return the plan that marks `old` as superseded and links the two records to each other."""
    new, old = (collection.find(record) if isinstance(record, str) else record for record in (new, old))
    _refuse_cycle(collection, new, old)
    older = Revision(old)
    change_status(older, "superseded", peers_of(collection, old))
    _add_link(collection, older, "superseded-by", new)
    shares_file = new.location.path == old.location.path
    newer = Revision(new, older.draft if shares_file else None)
    _add_link(collection, newer, "supersedes", old)
    return plan_of([newer.draft] if shares_file else [newer.draft, older.draft])


def _refuse_cycle(collection: RecordCollection, new: Record, old: Record) -> None:
    """Raise if `old` is `new`, or already supersedes it directly or through other records."""
    if new.location == old.location:
        raise failure(EditCode.CYCLE, f"{new.id} cannot supersede itself", new.location, "Name two records.")
    graph = DecisionGraph(collection)
    seen: set[Location] = set()
    pending = [old]
    while pending:
        record = pending.pop()
        if record.location == new.location:
            remedy = "Name the newer record first, or remove the earlier supersession."
            message = f"{old.id} already supersedes {new.id}, directly or through others"
            raise failure(EditCode.CYCLE, message, old.location, remedy)
        if record.location not in seen:
            seen.add(record.location)
            pending += (edge.target for edge in graph.outgoing(record) if edge.link.kind == "supersedes")
            pending += (edge.source for edge in graph.incoming(record) if edge.link.kind == "superseded-by")


def links_to(collection: RecordCollection, kind: LinkKind, target: Record, record: Record) -> bool:
    """Return whether `record` has a link of this kind to `target`."""
    targets = (collection.index.target(link, record) for link in record.links if link.kind == kind)
    return any(other and other.location == target.location for other in targets)


def front_matter_link_edits(
    collection: RecordCollection, record: Record, kind: LinkKind, target: Record
) -> Iterator[TrialEdit]:
    """Yield edits that list a link in the front matter: by id, then by path in case the id is ambiguous."""
    key = key_for(kind, record, peers_of(collection, record))
    for item in (target.id, relative_path(record.location.path, target.location.path)):
        yield partial(FileDraft.add_to_key, key=key, item=item)


def _add_link(collection: RecordCollection, revision: Revision, kind: LinkKind, target: Record) -> None:
    """Add a link to the record being revised, unless it has the link already. Raise if no edit works."""
    has_link = partial(links_to, collection, kind, target)
    if has_link(revision.record):
        return
    status, edits = revision.record.status, _link_edits(collection, revision, kind, target)
    changing = (kind, "status") if kind == "superseded-by" else (kind,)
    if not revision.attempt(edits, lambda after: has_link(after) and after.status == status, changing):
        raise revision.refusal(f"state {kind.replace('-', ' ')} {target.id}")


def _link_edits(
    collection: RecordCollection, revision: Revision, kind: LinkKind, target: Record
) -> Iterator[TrialEdit]:
    """Yield edits that add a link, in the front matter or the body according to the record's style."""
    record, label = revision.record, kind.replace("-", " ").capitalize()
    status = first_field(record, "status")
    sample = record if status else typical_record(peers_of(collection, record))
    model = first_field(sample, "status") if sample else None
    link_fields = revision.fields(kind)
    styles = [field.style for field in link_fields or filter(None, [model])]
    if not record.in_log and ("front-matter" in styles or (record.metadata and not styles)):
        yield from front_matter_link_edits(collection, record, kind, target)
        return
    for reference in references_to(target, record):
        yield from field_positions.in_existing_field(revision, kind, reference)
        if status and kind == "superseded-by" and status.value.strip("*_").lower() == "superseded":
            for match in field_positions.occurrences(revision, status, status.value):
                yield Splice(match.end(), match.end(), f" by {reference}")
        for part in field_positions.body_of(record).parts:
            if part.name == "status" and part.blocks and status and status.style in ("section", "checkbox"):
                yield field_positions.paragraph_after(revision, part.blocks[-1].end_line, f"{label} {reference}")
        yield from field_positions.beside_fields(revision, label, reference)
        yield from field_positions.under_title(revision, f"{label}: {reference}")
        yield from field_positions.as_section(revision, label, reference)
