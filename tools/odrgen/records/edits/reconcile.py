"""Filling `related` from the links in the body."""

from dataclasses import replace
from functools import partial

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Problems
from odrgen.records.edits.draft import plan_of
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import Revision
from odrgen.records.edits.supersede import links_to, listing
from odrgen.records.graph.collection import Collection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.reading.record import Record


def reconcile(collection: Collection, record: Record | str | None = None) -> Plan:
    """Nothing is ever taken off the list. Only a record that is named gains front matter where it had none."""
    record = collection.find(record) if isinstance(record, str) else record
    graph, problems, drafts = DecisionGraph(collection), Problems(), []
    for each in [record] if record else collection.records:
        if not (missing := _unlisted(graph, each)):
            continue
        if each.in_log or not (record or each.source.front_matter_end):
            report = problems.error if record else problems.warn
            remedy = "A record in a log can have none." if each.in_log else "Name the record to give it some."
            report(EditCode.UNSAFE, f"{each.id} has no front matter to list its links in", each.location, remedy)
            continue
        with problems.gathering():
            revision = Revision(each)
            for target in missing:
                says = partial(_lists, collection, target)
                if not revision.attempt(listing(collection, revision.record, "related", target), says, ["related"]):
                    raise revision.refusal(f"list {target.id}")
            drafts.append(revision.draft)
    problems.stop_on_errors()
    return replace(plan_of(drafts), diagnostics=tuple(problems))


def _unlisted(graph: DecisionGraph, record: Record) -> list[Record]:
    edges = graph.outgoing(record)
    listed = {record.location, *(edge.target.location for edge in edges if edge.link.origin == "front-matter")}
    return list({edge.target.location: edge.target for edge in edges if edge.target.location not in listed}.values())


def _lists(collection: Collection, target: Record, record: Record) -> bool:
    listed = tuple(link for link in record.links if link.origin == "front-matter")
    return links_to(collection, "related", target, replace(record, links=listed))
