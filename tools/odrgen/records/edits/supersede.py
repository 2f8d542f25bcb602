"""Stating a supersession on both sides."""

from collections.abc import Iterator
from functools import partial

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Location, failure
from odrgen.records.edits import field_positions
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.front_matter_keys import Splice
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import Revision, Way
from odrgen.records.edits.set_status import change_status, fellows_of
from odrgen.records.edits.styles import first_field, key_for, references_to, relative_path, typical
from odrgen.records.graph.collection import Collection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.reading.record import LinkKind, Record


def supersede(collection: Collection, new: Record | str, old: Record | str) -> Plan:
    new, old = (collection.find(each) if isinstance(each, str) else each for each in (new, old))
    _refuse_cycle(collection, new, old)
    older = Revision(old)
    change_status(older, "superseded", fellows_of(collection, old))
    _state(collection, older, "superseded-by", new)
    shares_file = new.location.path == old.location.path
    newer = Revision(new, older.draft if shares_file else None)
    _state(collection, newer, "supersedes", old)
    return plan_of([newer.draft] if shares_file else [newer.draft, older.draft])


def _refuse_cycle(collection: Collection, new: Record, old: Record) -> None:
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


def links_to(collection: Collection, kind: LinkKind, target: Record, record: Record) -> bool:
    found = (collection.index.target(link, record) for link in record.links if link.kind == kind)
    return any(each and each.location == target.location for each in found)


def listing(collection: Collection, record: Record, kind: LinkKind, target: Record) -> Iterator[Way]:
    """In the front matter: by id, or by file where the id would not do."""
    key = key_for(kind, record, fellows_of(collection, record))
    for item in (target.id, relative_path(record.location.path, target.location.path)):
        yield partial(FileDraft.add_to_key, key=key, item=item)


def _state(collection: Collection, revision: Revision, kind: LinkKind, target: Record) -> None:
    says = partial(links_to, collection, kind, target)
    if says(revision.record):
        return
    status, ways = revision.record.status, _ways(collection, revision, kind, target)
    changing = (kind, "status") if kind == "superseded-by" else (kind,)
    if not revision.attempt(ways, lambda after: says(after) and after.status == status, changing):
        raise revision.refusal(f"state {kind.replace('-', ' ')} {target.id}")


def _ways(collection: Collection, revision: Revision, kind: LinkKind, target: Record) -> Iterator[Way]:
    record, label = revision.record, kind.replace("-", " ").capitalize()
    status = first_field(record, "status")
    sample = record if status else typical(fellows_of(collection, record))
    model = first_field(sample, "status") if sample else None
    own = revision.fields(kind)
    styles = [field.style for field in own or filter(None, [model])]
    if not record.in_log and ("front-matter" in styles or (record.metadata and not styles)):
        yield from listing(collection, record, kind, target)
        return
    for reference in references_to(target, record):
        yield from field_positions.filling(revision, kind, reference)
        if status and kind == "superseded-by" and status.value.strip("*_").lower() == "superseded":
            for found in field_positions.occurrences(revision, status, status.value):
                yield Splice(found.end(), found.end(), f" by {reference}")
        for part in field_positions.body_of(record).parts:
            if part.name == "status" and part.blocks and status and status.style in ("section", "checkbox"):
                yield field_positions.paragraph_after(revision, part.blocks[-1].end_line, f"{label} {reference}")
        yield from field_positions.beside_fields(revision, label, reference)
        yield from field_positions.under_title(revision, f"{label}: {reference}")
        yield from field_positions.as_section(revision, label, reference)
