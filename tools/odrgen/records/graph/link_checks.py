"""Checks of the links between records."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location, shown
from odrgen.rdf.hierarchy import cycles, links
from odrgen.records.graph.collection import Collection, read_collection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.graph.integrity_report import IntegrityFinding
from odrgen.records.graph.policy import Policy, as_list, stated
from odrgen.records.graph.roots import as_root
from odrgen.records.reading.identity import leading_id
from odrgen.records.reading.record import Record, RecordLink

Policies = Mapping[Path, Policy]

_OTHER_SIDE = {"supersedes": "superseded-by", "superseded-by": "supersedes"}
_VERBS = {
    "reference": "links to",
    "related": "is related to",
    "depends-on": "depends on",
    "superseded-by": "is superseded by",
    "amended-by": "is amended by",
}
_ID_PARTS = re.compile(r"(?P<prefix>(?:[A-Z]+[-_ ]?)*?)0*(?P<number>[0-9]+[A-Z]?)(?![0-9A-Z])")


def dead_links(graph: DecisionGraph, policies: Policies) -> Iterator[IntegrityFinding]:
    @cache
    def sibling(path: Path) -> Collection | None:
        return read_collection([as_root(path)]) if path.exists() else None

    registers = {word for record in graph.collection.records for word in record.register.upper().split("-")} | {"ADR"}
    for record, link in graph.unresolved:
        rivals = graph.collection.index.candidates(link.target, record)
        if link.path and link.path.exists() and link.kind == "reference":
            continue
        policy = policies[record.root.path]
        siblings = (sibling(policy.root / name) for name in policy.settings.sibling_roots)
        said = f"{record.id} {_VERBS.get(link.kind, link.kind)} {link.target}"
        if len(rivals) > 1:
            message = f"{said}, which could be any of {', '.join(sorted(each.file for each in rivals))}"
            # Where the rivals share an id, that is the defect.
            is_defect = link.kind != "reference" or len({(each.id, each.folder) for each in rivals}) > 1
            yield _dead(record, link, message, "Write the whole id, or link to the file.", is_defect)
        elif _is_planned(record, link):
            yield _dead(record, link, f"{said}, which is planned", is_defect=False)
        elif holder := next((each for each in siblings if each and _holds(each, link)), None):
            yield _dead(record, link, f"{said}, which is in {shown(holder.roots[0].path)}", is_defect=False)
        elif link.kind in ("reference", "related") and _leads_elsewhere(link, graph.collection, registers):
            yield _dead(record, link, f"{said}, which is outside these records", is_defect=False)
        else:
            remedy = "Correct the link, or list its target under `planned:` in the front matter."
            yield _dead(record, link, f"{said}, which is not among the records", remedy)


def _dead(record: Record, link: RecordLink, message: str, remedy: str = "", is_defect: bool = True) -> IntegrityFinding:
    return IntegrityFinding(IntegrityCode.DEAD_LINK, record.id, link.location, message, remedy, is_defect, link.target)


def _leads_elsewhere(link: RecordLink, collection: Collection, registers: set[str]) -> bool:
    """To a file outside the roots, or by the prefix of some other register."""
    if link.path:
        return not any(link.path.is_relative_to(r.path if r.path.is_dir() else r.path.parent) for r in collection.roots)
    cited = leading_id(link.target)
    return cited is not None and cited.prefix != "" and registers.isdisjoint(cited.prefix.split("-"))


def _holds(collection: Collection, link: RecordLink) -> bool:
    return bool(collection.index.candidates(link.target)) or any(
        r.location.path == link.path for r in collection.records
    )


def _is_planned(record: Record, link: RecordLink) -> bool:
    planned = [*as_list(stated(record, "planned")), *as_list(stated(record, "forward_refs"))]
    return any(_same_id(each.strip("[]"), link.target) for each in planned)


def _same_id(first: str, second: str) -> bool:
    """Neither names a record, so only their spelling can tell."""
    one, other = (_ID_PARTS.match(text.upper().rpartition("/")[2]) for text in (first, second))
    if not one or not other:
        return first.casefold() == second.casefold()
    prefixes = {found["prefix"].strip("-_ ") for found in (one, other)} - {""}
    return one["number"] == other["number"] and len(prefixes) < 2


def reciprocity(graph: DecisionGraph, _: Policies) -> Iterator[IntegrityFinding]:
    reported: set[tuple[Location, str, Location]] = set()
    for source, link, target in graph:
        wanted = _OTHER_SIDE.get(link.kind)
        if not wanted or any(back.link.kind == wanted and back.target is source for back in graph.outgoing(target)):
            continue
        if (key := (source.location, wanted, target.location)) not in reported and source is not target:
            reported.add(key)
            new, old = (source, target) if link.kind == "supersedes" else (target, source)
            message = f"{source.id} says that {new.id} supersedes {old.id}, but {target.id} does not"
            remedy = f"State it on both sides: odrgen adr supersede {new.id} {old.id} --apply"
            # What a record that is not yet accepted would supersede must not be marked so before its time.
            is_defect = source is old or source.status not in ("proposed", "draft", "rejected")
            yield IntegrityFinding(
                IntegrityCode.RECIPROCITY, source.id, link.location, message, remedy * is_defect, is_defect, target.id
            )


def supersession_cycles(graph: DecisionGraph, _: Policies) -> Iterator[IntegrityFinding]:
    records: dict[str, Record] = {}
    stated_links: dict[str, list[tuple[str, str, str]]] = {kind: [] for kind in _OTHER_SIDE}
    for source, link, target in graph:
        if link.kind in _OTHER_SIDE:
            records |= {str(source.location): source, str(target.location): target}
            stated_links[link.kind].append((str(source.location), link.kind, str(target.location)))
    for ring, _links in cycles(links(stated_links["supersedes"], stated_links["superseded-by"])):
        members = [records[key] for key in ring[:-1]]
        names = ", ".join(record.id for record in members)
        message = f"{names} supersede each other in a ring" if len(members) > 1 else f"{names} supersedes itself"
        remedy = "Remove the supersession that points from an older record to a newer."
        yield IntegrityFinding(IntegrityCode.SUPERSESSION_CYCLE, members[0].id, members[0].location, message, remedy)


def drift(graph: DecisionGraph, _: Policies) -> Iterator[IntegrityFinding]:
    """Only a record that keeps links in its front matter can drift."""
    for record in graph.collection.records:
        edges = graph.outgoing(record)
        listed = {edge.target.id for edge in edges if edge.link.origin == "front-matter"}
        written = {edge.target.id for edge in edges if edge.link.origin != "front-matter"}
        if listed == written or not (listed or "related" in record.metadata or "type" in record.metadata):
            continue
        sides = (("the body alone links to", written - listed), ("the front matter alone lists", listed - written))
        message = "; ".join(f"{side} {', '.join(sorted(ids))}" for side, ids in sides if ids)
        remedy = "`odrgen adr reconcile` fills `related` from the body's links." if written - listed else ""
        yield IntegrityFinding(
            IntegrityCode.DRIFT, record.id, record.location, f"in {record.id}, {message}", remedy, False
        )
