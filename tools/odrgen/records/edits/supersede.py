"""Records that one decision supersedes another, in both records."""

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Location, failure
from odrgen.records.edits.draft import plan_of
from odrgen.records.edits.link_edits import add_link
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import Revision
from odrgen.records.edits.set_status import change_status, peers_of
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.reading.record import Record


def supersede(collection: RecordCollection, new: Record | str, old: Record | str) -> Plan:
    """Return the plan that marks `old` as superseded and links the two records to each other."""
    new, old = (collection.find(record) if isinstance(record, str) else record for record in (new, old))
    _refuse_cycle(collection, new, old)
    older = Revision(old)
    change_status(older, "superseded", peers_of(collection, old))
    add_link(collection, older, "superseded-by", new)
    shares_file = new.location.path == old.location.path
    newer = Revision(new, older.draft if shares_file else None)
    add_link(collection, newer, "supersedes", old)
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
