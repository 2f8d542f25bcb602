"""Gives a record a new id, updating its file name, its heading and every reference to it."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Location, Problems, failure, shown
from odrgen.base.files.read import read_bytes
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.front_matter_keys import unsafe_edit
from odrgen.records.edits.mentions import Mentions, Renaming
from odrgen.records.edits.new_ids import NUMBER_AFTER_DATE, with_number
from odrgen.records.edits.plan import FileChange, Plan
from odrgen.records.edits.revision import draft_of, name_of, records_in
from odrgen.records.edits.web_addresses import WebAddresses
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.nearby_files import NearbyFiles
from odrgen.records.reading.folders import EXCLUDED
from odrgen.records.reading.identity import id_in_name, leading_id
from odrgen.records.reading.record import Record, end_of_field
from odrgen.records.reading.record_index import RecordIndex
from odrgen.text.markup import SUFFIXES

_NEW_ID = re.compile(r"[^\W_](?:[\w.-]{0,118}[^\W_])?")
_RULE = re.compile(r"([=\-~^\"'`#*+])\1{2,}")


def rename(collection: RecordCollection, old: Record | str, new_id: str) -> Plan:
    """Return the plan that renames a record.

    A bare number takes the old id's format: 12 makes `ADR-0007` `ADR-0012`.
    """
    record = collection.find(old) if isinstance(old, str) else old
    renaming = _renaming(collection, record, new_id.strip())
    if renaming.new_id == record.id:
        return Plan(record=record.id)
    moves = _moves(renaming)
    problems, drafts = Problems(), []
    after = {other.location: other for other in collection.records}
    for path, records in _documents(renaming).items():
        with problems.gathering():
            draft = draft_of(records[0]) if records else FileDraft(path)
            draft.moved_to = moves.pop(path, None)
            if _update_mentions(renaming, draft, records, problems) or draft.moved_to:
                drafts.append(draft)
                reread = records_in(draft, records[0].root) if records else []
                if len(reread) != len(records):
                    raise draft.unsafe(f"with the id {renaming.new_id} the file would not read as it does")
                after.update(zip((other.location for other in records), reread, strict=True))
    problems.stop_on_errors()
    _verify(renaming, list(after.values()), {warning.location for warning in problems})
    _warn_of_outside_links(renaming, problems)
    moved_files = (FileChange(path, content := read_bytes(path), content, new) for path, new in moves.items())
    plan = plan_of(drafts, renaming.new_id)
    return replace(plan, changes=(*plan.changes, *moved_files), diagnostics=tuple(problems))


def _renaming(collection: RecordCollection, record: Record, new_id: str) -> Renaming:
    """Return the record's new id and file name. Raise if the id is malformed or taken."""
    identity = leading_id(new_id)
    if not _NEW_ID.fullmatch(new_id) or (record.number is not None and not (identity and identity.id == new_id)):
        remedy = f"Give a number, or an id written as {record.id} is."
        raise failure(EditCode.VALUE, f"{new_id!r} cannot be an id", None, remedy)
    if identity and identity.number is not None and record.number is not None:
        old = leading_id(record.id)
        if new_id.isdigit() or (old and not old.prefix and identity.prefix == "ADR" and new_id[-1].isdigit()):
            new_id = with_number(record.id, identity.number)
    rivals = (
        other
        for other in collection.index.candidates(new_id)
        if other is not record and not _is_apart(collection, record, other)
    )
    for rival in rivals if new_id != record.id else ():
        if rival.register == record.register or (rival.id.upper() == new_id.upper() and not new_id.isdigit()):
            message = f"{new_id} is taken by {rival.id} in {rival.file}"
            raise failure(EditCode.TAKEN, message, rival.location, "Choose an id that no record has.")
    return Renaming(collection, record, new_id, _new_name(record, new_id), WebAddresses(record))


def _new_name(record: Record, new_id: str) -> str:
    """Return the name of a record's file or folder, with its new id where the old one starts it or follows a date."""
    name, new = name_of(record), leading_id(new_id)
    if record.in_log:
        return name
    if id_in_name(name) or name == record.id:
        return new_id + name[len(record.id) :]
    dated = NUMBER_AFTER_DATE.match(name)
    if dated and new and new.number is not None and int(dated[1]) == record.number:
        return name[: dated.start(1)] + with_number(dated[1], new.number) + name[dated.end(1) :]
    return name


def _is_apart(collection: RecordCollection, record: Record, other: Record) -> bool:
    """Return whether two records are in roots that are numbered separately, which an id in both of them shows."""
    ids = [{peer.id for peer in collection.records if peer.root == root} for root in (record.root, other.root)]
    return record.root != other.root and not ids[0].isdisjoint(ids[1])


def _moves(renaming: Renaming) -> dict[Path, Path]:
    """Return the new path of each file that moves: the record's file, or everything in its own folder."""
    home, path = renaming.home, renaming.record.location.path
    if renaming.new_name == name_of(renaming.record):
        return {}
    new = home.with_name(renaming.new_name + path.suffix * (home == path))
    if os.path.lexists(new):
        raise failure(EditCode.TAKEN, f"{shown(new)} exists already", Location(new), "Choose another id.")
    files = [path] if home == path else sorted(home.rglob("*"))
    if linked := next((file for file in files if file.is_symlink()), None):
        raise unsafe_edit("a symbolic link would have to move", Location(linked))
    return {file: new / file.relative_to(home) for file in files if file.is_file()}


def _documents(renaming: Renaming) -> dict[Path, list[Record]]:
    """Return the files that may mention the record, each with the records in it. An index file has none."""
    record = renaming.record
    clue = re.split(r"[^\w.-]", record.id)[0] if record.number is None else str(record.number)
    documents: dict[Path, list[Record]] = {}
    for other in renaming.collection.records:
        is_moved = renaming.home in (other.location.path, *other.location.path.parents)
        if is_moved or clue in other.source.text or name_of(record) in other.source.text:
            documents.setdefault(other.location.path, []).append(other)
    for path, _ in renaming.collection.skipped:
        if path.suffix.lower() in SUFFIXES and path.is_file() and not path.is_symlink():
            documents.setdefault(path, [])
    return documents


def _update_mentions(renaming: Renaming, draft: FileDraft, records: Sequence[Record], problems: Problems) -> bool:
    """Update the mentions in a draft, warn of doubtful ones, and return whether anything changed."""
    # The ids in a template are examples, and those in an excluded file may be of another series.
    is_template = not records and "template" in draft.path.stem.lower()
    links_only = is_template or (not records and (draft.path, EXCLUDED) in renaming.collection.skipped)
    mentions, lines = Mentions(renaming, draft, records, links_only=links_only), draft.lines
    splices = mentions.splices()
    for splice in reversed(splices):
        draft.splice(*splice)
    if splices and SUFFIXES[draft.path.suffix.lower()] == "rst":
        _lengthen_underlines(draft, lines)
    for line, reason in mentions.left:
        remedy = f"If it means the record that is now {renaming.new_id}, change it yourself."
        problems.warn(EditCode.UNSAFE, f"{reason}, so it was left", Location(draft.path, line), remedy)
    return bool(splices)


def _warn_of_outside_links(renaming: Renaming, problems: Problems) -> None:
    """Warn of the pages outside the roots, which are never changed, that give the old name of the record's file."""
    record, name = renaming.record, name_of(renaming.record)
    if renaming.new_name == name or name.isdigit():
        return
    written = renaming.home.name if name == record.id else name
    for location in NearbyFiles(renaming.collection).outside_pages_with(written):
        message, remedy = f"this file names {written}, and was left", "It is outside the roots, so change it yourself."
        problems.warn(EditCode.UNSAFE, message, location, remedy, cause=written)


def _lengthen_underlines(draft: FileDraft, before: list[str]) -> None:
    """Lengthen the underline and overline of each reStructuredText title that has outgrown them."""
    for index, (old, new) in enumerate(zip(before, draft.lines, strict=True)):
        for near in (index - 1, index + 1) if len(new) > len(old) else ():
            rule = "".join(before[near : near + 1])
            if _RULE.fullmatch(rule) and len(old) <= len(rule) < len(new):
                start = draft.offset(near + 1)
                draft.splice(start, start, rule[0] * (len(new) - len(rule)))


def _verify(renaming: Renaming, after: list[Record], warned: Collection[Location | None]) -> None:
    """Raise unless the record has its new id, the others keep theirs, and every local link leads where it did.

    A link may be lost only where a warning says that a mention was left.
    """
    before = renaming.collection.records
    for old, new in zip(before, after, strict=True):
        expected_id = renaming.new_id if old is renaming.record else old.id
        if (new.id, new.status, new.tags) != (expected_id, old.status, old.tags):
            raise unsafe_edit(f"{old.id} would not read back as {expected_id}", old.location)
    for source, kind, target in sorted(set(_edges(before)) - set(_edges(after))):
        record, index = before[source], renaming.collection.index
        link = next(link for link in record.links if link.kind == kind and index.target(link, record) is before[target])
        path, line = link.location.path, link.location.line
        end_line = end_of_field(record.fields, line)
        if not any(Location(path, number) in warned for number in range(line, end_line + 1)):
            raise unsafe_edit(f"its link to {before[target].id} ({kind}) would be lost", link.location)


def _edges(records: Sequence[Record]) -> Iterator[tuple[int, str, int]]:
    """Yield each link that resolves, with its ends as positions in `records`, which a renaming does not change."""
    index, positions = RecordIndex(records), {record.location: position for position, record in enumerate(records)}
    for position, record in enumerate(records):
        for link in record.links:
            if not link.is_web and (target := index.target(link, record)):
                yield position, link.kind, positions[target.location]
