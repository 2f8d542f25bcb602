"""Adds the links in a record's body to the `related` list in its front matter."""

from dataclasses import replace
from functools import partial

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Problems
from odrgen.records.edits.draft import plan_of
from odrgen.records.edits.link_edits import front_matter_link_edits, links_to
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import Revision
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.reading.record import Record


def reconcile(collection: RecordCollection, record: Record | str | None = None) -> Plan:
    """Return the plan that completes `related` in one record, or in all.

    Nothing is removed from a list. A record with no front matter gains some only if it is the one named.
    """
    record = collection.find(record) if isinstance(record, str) else record
    graph, problems, drafts = DecisionGraph(collection), Problems(), []
    for current in [record] if record else collection.records:
        if not (missing := _unlisted(graph, current)):
            continue
        if current.in_log or not (record or current.source.front_matter_end):
            report = problems.error if record else problems.warn
            remedy = "A record in a log can have none." if current.in_log else "Name the record to give it some."
            report(EditCode.UNSAFE, f"{current.id} has no front matter to list its links in", current.location, remedy)
            continue
        with problems.gathering():
            revision = Revision(current)
            for target in missing:
                is_listed = partial(_lists, collection, target)
                if not revision.attempt(
                    front_matter_link_edits(collection, revision.record, "related", target), is_listed, ["related"]
                ):
                    raise revision.refusal(f"list {target.id}")
            drafts.append(revision.draft)
    problems.stop_on_errors()
    return replace(plan_of(drafts), diagnostics=tuple(problems))


def _unlisted(graph: DecisionGraph, record: Record) -> list[Record]:
    """Return the records that a record links to in its body but not in its front matter."""
    edges = graph.outgoing(record)
    listed = {record.location, *(edge.target.location for edge in edges if edge.link.origin == "front-matter")}
    return list({edge.target.location: edge.target for edge in edges if edge.target.location not in listed}.values())


def _lists(collection: RecordCollection, target: Record, record: Record) -> bool:
    """Return whether a record's front matter lists `target` as related."""
    listed = tuple(link for link in record.links if link.origin == "front-matter")
    return links_to(collection, "related", target, replace(record, links=listed))
