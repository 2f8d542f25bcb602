"""Integrity checks of the links between records: supersession and drift."""

import re
from collections.abc import Iterator, Sequence

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location
from odrgen.rdf.hierarchy import cycles, links
from odrgen.records.graph.check_context import CheckContext
from odrgen.records.graph.integrity_report import IntegrityFinding
from odrgen.records.graph.plain_supersessions import is_plainly_stated
from odrgen.records.reading.field_names import LINK_KINDS
from odrgen.records.reading.identity import REGISTERS
from odrgen.records.reading.partial_links import IN_PART
from odrgen.records.reading.record import Record

_REVERSE_KINDS = {"supersedes": "superseded-by", "superseded-by": "supersedes"}
_SENTENCE_END = re.compile(r"[.;]\s|\n(?=[\n*#|-]|[A-Za-z_-]+:)")
_SUPERSEDING = re.compile(r"super[sc]e+de|\b(?:overrides|replaces|obsoletes)\b", re.IGNORECASE)
_DENIAL = re.compile(r"\b(?:not|never|nor|neither)\b|n't\b|ded[ _-]by(?! this)", re.IGNORECASE)
_SUCCESSOR = re.compile(
    rf"\b(?:{REGISTERS})[-_ #]*[0-9]+\W+(?:\w+ )?super[sc]edes (?:this|it)\b"
    rf"|super[sc]eded by\W+(?:{REGISTERS})[-_ #]*[0-9]",
    re.IGNORECASE,
)
_SIGNS_OF_A_LINK = ("](", "][", "[[", "://", "href=", ":doc:", "`_", "xref:")


def reciprocity(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report each supersession that only one of its two records states."""
    graph = context.graph
    reported: set[tuple[Location, str, Location]] = set()
    # Where the other side is a link to a file that has moved, that dead link is the one fault.
    stale = {(record.location, link.kind) for record, link in graph.unresolved if link.is_to_file}
    for source, link, target in graph:
        reverse_kind = _REVERSE_KINDS.get(link.kind)
        if not reverse_kind or any(
            back.target is source
            and back.link.kind == (IN_PART[reverse_kind] if back.link.is_partial else reverse_kind)
            for back in graph.outgoing(target)
        ):
            continue
        key = source.location, reverse_kind, target.location
        if key not in reported and source is not target and (target.location, reverse_kind) not in stale:
            reported.add(key)
            new, old = (source, target) if link.kind == "supersedes" else (target, source)
            if source is old and _says_it_supersedes(new, old):
                continue
            own_links = (edge.link for edge in graph.outgoing(source) if edge.target is target)
            is_plain = any(other.kind == link.kind and is_plainly_stated(source, other) for other in own_links)
            says = "says" if is_plain else "seems to say"
            message = f"{source.id} {says} that {new.id} supersedes {old.id}, but {target.id} does not"
            remedy = f"State it on both sides: odrgen adr supersede {new.id} {old.id} --apply"
            # Until the new record is accepted, the old one is right not to say that it is superseded.
            is_due = source is old or source.status not in ("proposed", "draft", "rejected")
            yield IntegrityFinding(
                IntegrityCode.RECIPROCITY,
                source.id,
                link.location,
                message,
                remedy * is_due,
                is_due and is_plain,
                target.id,
                is_deliberate=not is_due,
            )


def _says_it_supersedes(new: Record, old: Record) -> bool:
    """Return whether a sentence of a record, in words of its own, names an older one as superseded."""
    number = rf"|\b(?:(?:{REGISTERS})[-_ #]*0*|0+){old.number}" if old.number is not None else ""
    old_id = re.compile(rf"(?:(?<![\w-])(?![1-9]){re.escape(old.id)}{number})(?![0-9])", re.IGNORECASE)
    return any(old_id.search(sentence) and not _DENIAL.search(sentence) for sentence in _superseding_sentences(new))


def _superseding_sentences(record: Record) -> Iterator[str]:
    text = "\n".join(record.source.text.split("\n")[record.location.line - 1 : record.end_line])
    return (sentence for sentence in _SENTENCE_END.split(text) if _SUPERSEDING.search(sentence))


def missing_successors(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report, as a signal, each superseded record that no record supersedes, and whose status links to nothing."""
    for record in context.collection.records:
        if record.status != "superseded" or any(link.kind == "superseded-by" for link in record.links):
            continue
        status = f"{record.status_text} {record.text_of('status')}"
        is_superseded = any(edge.link.kind == "supersedes" for edge in context.graph.incoming(record))
        is_named = is_superseded or any(sign in status for sign in _SIGNS_OF_A_LINK)
        if not (is_named or _is_succeeded_in_prose(record, context.collection.records)):
            line = next((field.line for field in record.fields if field.name == "status"), record.location.line)
            message = f"{record.id} is superseded, but no record is named as its successor"
            remedy = f"Name one with `odrgen adr supersede NEW {record.id} --apply`, or mark it deprecated."
            location = Location(record.location.path, line)
            yield IntegrityFinding(IntegrityCode.NO_SUCCESSOR, record.id, location, message, remedy, False)


def _is_succeeded_in_prose(record: Record, records: Sequence[Record]) -> bool:
    """Return whether a sentence of a record names its successor, or one of another record names it as superseded."""
    clue = record.id if record.number is None else str(record.number)
    others = (other for other in records if other is not record and clue in other.source.text)
    return any(_SUCCESSOR.search(sentence) for sentence in _superseding_sentences(record)) or any(
        _says_it_supersedes(other, record) for other in others
    )


def supersession_cycles(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report each group of records that supersede one another in a cycle."""
    graph = context.graph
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


def drift(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report, as a signal, each record whose `related` list in the front matter and whose body name different records.

    A record with a `type` and no such list is checked too, if others in its root have one. A key such as `supersedes`
    says all that there is to say, so the body need not repeat it.
    """
    graph = context.graph
    listing = {id(record) for record in graph.collection.records if _has_related_key(record)}
    listing_roots = {record.root.path for record in graph.collection.records if id(record) in listing}
    for record in graph.collection.records:
        if id(record) not in listing and not ("type" in record.metadata and record.root.path in listing_roots):
            continue
        edges = graph.outgoing(record)
        in_front_matter = {edge.target.id for edge in edges if edge.link.origin == "front-matter"}
        in_body = {edge.target.id for edge in edges if edge.link.origin != "front-matter"}
        if in_front_matter == in_body:
            continue
        only_listed = {edge.target.id for edge in edges if edge.link.kind == "related"} - in_body
        only_listed -= {other.id for other in context.named_by(record)} if only_listed else set()
        sides = (("the body alone links to", in_body - in_front_matter), ("the front matter alone lists", only_listed))
        if not (message := "; ".join(f"{side} {', '.join(sorted(ids))}" for side, ids in sides if ids)):
            continue
        remedy = "`odrgen adr reconcile` fills `related` from the body's links." if in_body - in_front_matter else ""
        yield IntegrityFinding(
            IntegrityCode.DRIFT, record.id, record.location, f"in {record.id}, {message}", remedy, False
        )


def _has_related_key(record: Record) -> bool:
    return any(field.style == "front-matter" and LINK_KINDS.get(field.name) == "related" for field in record.fields)
