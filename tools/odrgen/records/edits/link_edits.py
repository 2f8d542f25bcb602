"""Writes one link into a record, in the place and style in which the record or its peers have theirs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from odrgen.records.edits import field_positions
from odrgen.records.edits.draft import FileDraft
from odrgen.records.edits.front_matter_keys import Splice
from odrgen.records.edits.revision import Revision, TrialEdit
from odrgen.records.edits.set_status import peers_of
from odrgen.records.edits.status_marks import MARK
from odrgen.records.edits.styles import first_field, key_for, references_to, relative_path, typical_record
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.reading.body import text_in
from odrgen.records.reading.field_names import is_nothing
from odrgen.records.reading.record import LinkKind, Record

_BULLET = re.compile(r"\s*(?:[-*+]|[0-9]{1,9}[.)]) +")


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


def add_link(collection: RecordCollection, revision: Revision, kind: LinkKind, target: Record) -> None:
    """Add a link to the record being revised, unless it has the link already. Raise if no edit works."""
    has_link = partial(links_to, collection, kind, target)
    if has_link(revision.record):
        return
    before, edits = revision.record, _link_edits(collection, revision, kind, target)
    changing = (kind, "status") if kind == "superseded-by" else (kind,)
    kept = {link.target for link in before.links if link.kind == kind}

    def is_added(after: Record) -> bool:
        is_whole = kept <= {link.target for link in after.links if link.kind == kind}
        return has_link(after) and is_whole and after.status == before.status

    if not revision.attempt(edits, is_added, changing):
        raise revision.refusal(f"state {kind.replace('-', ' ')} {target.id}")


def _link_edits(
    collection: RecordCollection, revision: Revision, kind: LinkKind, target: Record
) -> Iterator[TrialEdit]:
    """Yield edits that add a link, in the front matter or the body according to the record's style."""
    record, label = revision.record, _label(kind, peers_of(collection, revision.record))
    status = first_field(record, "status")
    sample = record if status else typical_record(peers_of(collection, record))
    model = first_field(sample, "status") if sample else None
    link_fields = revision.fields(kind)
    styles = [field.style for field in link_fields or filter(None, [model])]
    if not record.in_log and ("front-matter" in styles or (record.metadata and not styles)):
        yield from front_matter_link_edits(collection, record, kind, target)
        return
    for reference in references_to(target, record):
        yield from _list_items(revision, (kind,), reference)
        yield from field_positions.in_existing_field(revision, kind, reference)
        if kind not in ("supersedes", "superseded-by"):
            yield from _list_items(revision, ("links",), f"{label}: {reference}")
        if (
            status
            and kind == "superseded-by"
            and (word := MARK.sub("", status.value).strip()).strip("*_").lower() == "superseded"
        ):
            for match in field_positions.occurrences(revision, status, word):
                yield Splice(match.end(), match.end(), f" by {reference}")
        for part in field_positions.body_of(record).parts:
            if part.name == "status" and part.blocks and status and status.style in ("section", "checkbox"):
                yield field_positions.paragraph_after(revision, part.blocks[-1].end_line, f"{label} {reference}")
        yield from field_positions.beside_fields(revision, label, reference)
        yield from field_positions.under_title(revision, f"{label}: {reference}")
        yield from field_positions.as_section(revision, label, reference)


def _label(kind: LinkKind, peers: list[Record]) -> str:
    """Return the team's usual words for a kind of link. Those for a supersession in part say more than the kind."""
    partial_lines = {link.location for record in peers for link in record.links if link.is_partial}
    labels = Counter(
        field.label
        for record in peers
        for field in record.fields
        if field.name == kind
        and field.style in ("bullet", "line", "row")
        and replace(record.location, line=field.line) not in partial_lines
        and (is_nothing(field.value) or any(link.kind == kind for link in record.links))
    )
    default = "Related to" if kind == "related" else kind.replace("-", " ").capitalize()
    return labels.most_common(1)[0][0] if labels else default


def _list_items(revision: Revision, names: tuple[str, ...], text: str) -> Iterator[TrialEdit]:
    """Yield edits that add an item to the first list in a section with one of these names."""
    for part in field_positions.body_of(revision.record).parts:
        for block in [block for block in part.blocks if block.kind == "list" and part.name in names][:1]:
            last = block.children[-1]
            if (bullet := _BULLET.match(revision.draft.lines[last.line - 1])) and not is_nothing(text_in(last)):
                lead = re.sub(r"[0-9]+", lambda old: str(int(old[0]) + (int(old[0]) > 1)), bullet[0])
                yield field_positions.inserting(last.end_line, lead + text)
