"""Integrity checks of the links between records: dead links, supersession and drift."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location, shown
from odrgen.rdf.hierarchy import cycles, links
from odrgen.records.graph.collection import RecordCollection, read_collection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.graph.integrity_report import IntegrityFinding
from odrgen.records.graph.policy import Policy, front_matter_value
from odrgen.records.graph.policy_file import as_list
from odrgen.records.graph.roots import as_root
from odrgen.records.reading.identity import leading_id
from odrgen.records.reading.record import Record, RecordLink

Policies = Mapping[Path, Policy]

_REVERSE_KINDS = {"supersedes": "superseded-by", "superseded-by": "supersedes"}
_VERBS = {
    "reference": "links to",
    "related": "is related to",
    "depends-on": "depends on",
    "superseded-by": "is superseded by",
    "amended-by": "is amended by",
}
_ID_PARTS = re.compile(r"(?P<prefix>(?:[A-Z]+[-_ ]?)*?)0*(?P<number>[0-9]+[A-Z]?)(?![0-9A-Z])")


def dead_links(graph: DecisionGraph, policies: Policies) -> Iterator[IntegrityFinding]:
    """Report each link that leads to no record, or to several.

    A link to a planned record, to a sibling root or to something outside the records is only a signal.
    """

    @cache
    def sibling(path: Path) -> RecordCollection | None:
        return read_collection([as_root(path)]) if path.exists() else None

    registers = {word for record in graph.collection.records for word in record.register.upper().split("-")} | {"ADR"}
    for record, link in graph.unresolved:
        candidates = graph.collection.index.candidates(link.target, record)
        if link.path and link.path.exists() and link.kind == "reference":
            continue
        policy = policies[record.root.path]
        siblings = (sibling(policy.root / name) for name in policy.settings.sibling_roots)
        claim = f"{record.id} {_VERBS.get(link.kind, link.kind)} {link.target}"
        if len(candidates) > 1:
            message = f"{claim}, which could be any of {', '.join(sorted(candidate.file for candidate in candidates))}"
            # Where a plain link is ambiguous only because an id is duplicated, the duplicate is the defect.
            is_defect = link.kind != "reference" or len({(other.id, other.folder) for other in candidates}) > 1
            yield _dead_link(record, link, message, "Write the whole id, or link to the file.", is_defect)
        elif _is_planned(record, link):
            yield _dead_link(record, link, f"{claim}, which is planned", is_defect=False)
        elif holder := next((other for other in siblings if other and _has_target(other, link)), None):
            yield _dead_link(record, link, f"{claim}, which is in {shown(holder.roots[0].path)}", is_defect=False)
        elif link.kind in ("reference", "related") and _leads_elsewhere(link, graph.collection, registers):
            yield _dead_link(record, link, f"{claim}, which is outside these records", is_defect=False)
        else:
            remedy = "Correct the link, or list its target under `planned:` in the front matter."
            yield _dead_link(record, link, f"{claim}, which is not among the records", remedy)


def _dead_link(
    record: Record, link: RecordLink, message: str, remedy: str = "", is_defect: bool = True
) -> IntegrityFinding:
    return IntegrityFinding(IntegrityCode.DEAD_LINK, record.id, link.location, message, remedy, is_defect, link.target)


def _leads_elsewhere(link: RecordLink, collection: RecordCollection, registers: set[str]) -> bool:
    """Return whether a link points to a file outside the roots, or has the id prefix of another register."""
    if link.path:
        return not any(
            link.path.is_relative_to(root.path if root.path.is_dir() else root.path.parent) for root in collection.roots
        )
    cited = leading_id(link.target)
    return cited is not None and cited.prefix != "" and registers.isdisjoint(cited.prefix.split("-"))


def _has_target(collection: RecordCollection, link: RecordLink) -> bool:
    """Return whether a collection has the link's target, by id or by file."""
    return bool(collection.index.candidates(link.target)) or any(
        record.location.path == link.path for record in collection.records
    )


def _is_planned(record: Record, link: RecordLink) -> bool:
    """Return whether a record lists the link's target under `planned` or `forward_refs`."""
    planned = [*as_list(front_matter_value(record, "planned")), *as_list(front_matter_value(record, "forward_refs"))]
    return any(_same_id(planned_id.strip("[]"), link.target) for planned_id in planned)


def _same_id(first: str, second: str) -> bool:
    """Return whether two ids are the same but for case, zero padding or an omitted prefix.

    They are compared by spelling because neither resolves to a record.
    """
    one, other = (_ID_PARTS.match(text.upper().rpartition("/")[2]) for text in (first, second))
    if not one or not other:
        return first.casefold() == second.casefold()
    prefixes = {match["prefix"].strip("-_ ") for match in (one, other)} - {""}
    return one["number"] == other["number"] and len(prefixes) < 2


def reciprocity(graph: DecisionGraph, _: Policies) -> Iterator[IntegrityFinding]:
    """Report each supersession that only one of its two records states."""
    reported: set[tuple[Location, str, Location]] = set()
    for source, link, target in graph:
        reverse_kind = _REVERSE_KINDS.get(link.kind)
        if not reverse_kind or any(
            back.link.kind == reverse_kind and back.target is source for back in graph.outgoing(target)
        ):
            continue
        if (key := (source.location, reverse_kind, target.location)) not in reported and source is not target:
            reported.add(key)
            new, old = (source, target) if link.kind == "supersedes" else (target, source)
            message = f"{source.id} says that {new.id} supersedes {old.id}, but {target.id} does not"
            remedy = f"State it on both sides: odrgen adr supersede {new.id} {old.id} --apply"
            # Until the new record is accepted, the old one is right not to say that it is superseded.
            is_defect = source is old or source.status not in ("proposed", "draft", "rejected")
            yield IntegrityFinding(
                IntegrityCode.RECIPROCITY, source.id, link.location, message, remedy * is_defect, is_defect, target.id
            )


def supersession_cycles(graph: DecisionGraph, _: Policies) -> Iterator[IntegrityFinding]:
    """Report each group of records that supersede one another in a cycle."""
    records: dict[str, Record] = {}
    stated_links: dict[str, list[tuple[str, str, str]]] = {kind: [] for kind in _REVERSE_KINDS}
    for source, link, target in graph:
        if link.kind in _REVERSE_KINDS:
            records |= {str(source.location): source, str(target.location): target}
            stated_links[link.kind].append((str(source.location), link.kind, str(target.location)))
    for ring, _links in cycles(links(stated_links["supersedes"], stated_links["superseded-by"])):
        members = [records[key] for key in ring[:-1]]
        names = ", ".join(record.id for record in members)
        message = f"{names} supersede each other in a ring" if len(members) > 1 else f"{names} supersedes itself"
        remedy = "Remove the supersession that points from an older record to a newer."
        first, subject = members[0], ", ".join(sorted(record.id for record in members))
        yield IntegrityFinding(
            IntegrityCode.SUPERSESSION_CYCLE, first.id, first.location, message, remedy, subject=subject
        )


def drift(graph: DecisionGraph, _: Policies) -> Iterator[IntegrityFinding]:
    """Report, as a signal, each record whose front matter and body link to different records.

    Only a record whose front matter has links, `related` or `type` is checked.
    """
    for record in graph.collection.records:
        edges = graph.outgoing(record)
        in_front_matter = {edge.target.id for edge in edges if edge.link.origin == "front-matter"}
        in_body = {edge.target.id for edge in edges if edge.link.origin != "front-matter"}
        if in_front_matter == in_body or not (
            in_front_matter or "related" in record.metadata or "type" in record.metadata
        ):
            continue
        sides = (
            ("the body alone links to", in_body - in_front_matter),
            ("the front matter alone lists", in_front_matter - in_body),
        )
        message = "; ".join(f"{side} {', '.join(sorted(ids))}" for side, ids in sides if ids)
        remedy = "`odrgen adr reconcile` fills `related` from the body's links." if in_body - in_front_matter else ""
        yield IntegrityFinding(
            IntegrityCode.DRIFT, record.id, record.location, f"in {record.id}, {message}", remedy, False
        )
