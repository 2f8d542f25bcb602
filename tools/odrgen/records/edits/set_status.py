"""Changes a record's status, in the place and style in which the record states it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Diagnostic, did_you_mean, failure
from odrgen.records.edits import field_positions
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.front_matter_keys import Splice
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import Revision, TrialEdit
from odrgen.records.edits.status_history import WORD, adding_entry
from odrgen.records.edits.status_marks import MARK, mark_edits, marked
from odrgen.records.edits.styles import cased_like, field_like, first_field, key_for, typical_record
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.reading.fields import status_in
from odrgen.records.reading.record import Field, Record
from odrgen.records.reading.status import STATUSES, own_status, stage_in, status_of

_STATUS = re.compile(r"[^\W\d_][\w -]{0,59}")
_BADGE = re.compile(r"!\[[^\]\n]*\]\([^)\s]*/badge/[^)\s]*|<img\b[^<>]*/badge/[^<>]*>")
_BOX = re.compile(r"(?<=\[)[ xX](?=\] *(.*))")
_FEW_WORDS = 4


def set_status(collection: RecordCollection, record: Record | str, status: str) -> Plan:
    """Return the plan that sets a record's status, with a warning if the record was superseded."""
    record = collection.find(record) if isinstance(record, str) else record
    revision = Revision(record)
    change_status(revision, checked_status(status, collection.records), peers_of(collection, record))
    plan = plan_of([revision.draft])
    if record.status == "superseded" != revision.record.status:
        remedy = "Remove the supersession where it is still stated; `odrgen adr reciprocity` shows where."
        message = f"{record.id} was superseded, and a record may still say so"
        return replace(plan, diagnostics=(Diagnostic(EditCode.VALUE, message, record.location, remedy, "warning"),))
    return plan


def peers_of(collection: RecordCollection, record: Record) -> list[Record]:
    """Return the records under the same root as a record, itself included."""
    return [other for other in collection.records if other.root == record.root]


def checked_status(status: str, records: Sequence[Record]) -> str:
    """Return a status, stripped, or raise if it is malformed.

    A team's own status is allowed unless it looks like a misspelling of a standard one.
    """
    status = status.strip()
    if not _STATUS.fullmatch(status):
        remedy = f"Use up to 60 letters, digits, spaces and hyphens, such as {', '.join(STATUSES)}."
        raise failure(EditCode.VALUE, f"{status!r} cannot be a status", None, remedy)
    is_used = any(status.casefold() == (record.status_text or "").casefold() for record in records)
    if not status_of(status) and not is_used and (nearest := did_you_mean(status.lower(), STATUSES)):
        suggestion = nearest.split("'")[1]
        if len(set(suggestion) ^ set(status.lower())) < 2 and abs(len(suggestion) - len(status)) < 2:
            raise failure(EditCode.VALUE, f"{status!r} looks like a misspelt status", None, nearest.strip())
    return status


def change_status(revision: Revision, status: str, peers: Sequence[Record]) -> None:
    """Change the status wherever the record gives its current one, or add a status if it has none."""
    old = revision.record
    stage = (stage_in(old.status_text) or "").lower()
    known = None if stage or own_status(old.root.statuses, old.status_text) else old.status
    if status.lower() in (known, stage, (old.status_text or "").lower()):
        return
    fields = _status_fields(old)
    agreeing = [
        index
        for index, field in enumerate(fields)
        if not index
        or (old.status and _meaning(old, field) == old.status and (stage_in(field.value) or "").lower() == stage)
    ]
    changing = ["status", "status-note", *["superseded-by", "reference"] * (old.status == "superseded")]
    if any(field.style == "column" for field in fields):  # A table's new row brings its own date.
        changing.append("date")
    for position in reversed(agreeing or [0]):
        edits = _changing_edits(revision, _status_fields(revision.record)[position], status) if fields else ()
        edits = edits or _adding_edits(revision, status, peers)
        if not revision.attempt(edits, partial(_has_status, status, position), changing):
            raise revision.refusal("state the status")
        others = [peer for peer in peers if peer.location != old.location or peer.status != status_of(status)]
        marks = mark_edits(revision, _status_fields(revision.record)[position], status, others)
        revision.attempt(marks, partial(_has_status, status, position), changing)


def _status_fields(record: Record) -> list[Field]:
    """Return the fields that give a record's status.

    A table of statuses is also read as the text of its section, and that duplicate is left out.
    """
    fields = [field for field in record.fields if field.name == "status" and field.value]
    lines = record.source.text.split("\n") if any(field.style == "column" for field in fields) else []
    return [field for field in fields if not (lines and field.style == "section" and "|" in lines[field.line - 1])]


def _meaning(record: Record, field: Field) -> str | None:
    """Return the standard status that a field's value means, if any."""
    return status_in(field_positions.body_of(record), field.value)


def _has_status(status: str, position: int, record: Record) -> bool:
    """Return whether the record's status field at `position` gives `status`."""
    if not (fields := _status_fields(record)[position:]):
        return False
    meaning = _meaning(record, fields[0])
    return meaning == status_of(status) and bool(meaning or status.casefold() in fields[0].value.casefold())


def _changing_edits(revision: Revision, field: Field, status: str) -> Iterator[TrialEdit]:
    """Yield edits that change an existing status field.

    Where possible only the status word changes, so that a date or remark beside it stays.
    """
    meaning = _meaning(revision.record, field)
    words = (word for word in WORD.findall(MARK.sub(" ", field.value)) if meaning and status_of(word) == meaning)
    word = stage_in(field.value) or next(words, None)
    cased = cased_like(word or field.value, status)
    if field.style == "checkbox":
        yield from _checkbox_edits(revision, field, status)
        return
    if word and (entry := adding_entry(revision.draft.lines, field, word, cased)):
        yield entry
        return
    if word:
        yield from _badge_edits(revision, field, word, status)
    names_successor = meaning == "superseded" and len(WORD.findall(MARK.sub(" ", field.value))) > 1
    if word and not names_successor:
        yield from (Splice(*match.span(), cased) for match in field_positions.occurrences(revision, field, word))
    is_brief = names_successor or len(field.value.split()) <= _FEW_WORDS
    new = cased if is_brief else f"{cased}. {field.value}"
    if field.style == "front-matter":
        yield partial(FileDraft.set_key, key=field.label, value=new)
        return
    for match in field_positions.occurrences(revision, field, field.value):
        yield Splice(*match.span(), cased if is_brief else f"{cased}. {match[0]}")
    if field.style == "section":
        yield from field_positions.in_existing_field(revision, "status", cased)


def _badge_edits(revision: Revision, field: Field, word: str, status: str) -> Iterator[TrialEdit]:
    """Yield edits that change the status in a badge's URL and alternative text."""
    text, whole = revision.draft.text, revision.span(field)
    spans = [badge.span() for badge in _BADGE.finditer(text, *whole)]
    for start, end in [*spans, whole] if "/badge/" in field.value else spans:
        yield Splice(start, end, re.sub(word, lambda old: cased_like(old[0], status), text[start:end], flags=re.I))


def _checkbox_edits(revision: Revision, field: Field, status: str) -> Iterator[TrialEdit]:
    """Yield edits that move the tick in a list of checkboxes to the box for `status`."""
    text = revision.draft.text
    ticked = _BOX.search(text, *revision.span(field))
    start, end = revision.draft.offset(max(field.line - len(STATUSES), 1)), revision.draft.offset(field.line + 9)
    for box in _BOX.finditer(text, start, end) if ticked else ():
        if ticked and (status_of(box[1]) or box[1].strip().lower()) == (status_of(status) or status.lower()):
            first, last = sorted((box.start(), ticked.start()))
            yield Splice(first, last + 1, text[last] + text[first + 1 : last] + text[first])


def _adding_edits(revision: Revision, status: str, peers: Sequence[Record]) -> Iterator[TrialEdit]:
    """Yield edits that add a status to a record that has none, in the style of its peers."""
    record, sample = revision.record, typical_record(peers)
    model = first_field(sample, "status") if sample else None
    label = model.label if model and model.label else "Status"
    is_key = model is not None and model.style == "front-matter"
    value = marked(cased_like(model.value if model else "A", status), peers, is_key=is_key)
    yield from field_positions.in_existing_field(revision, "status", value)
    is_keyed = any(field.style == "front-matter" for field in revision.fields("status"))
    if not record.in_log and (is_keyed or (model.style == "front-matter" if model else bool(record.metadata))):
        yield partial(FileDraft.set_key, key=key_for("status", record, peers), value=value if model else status)
        return
    if model and model.style == "section":
        yield from field_positions.as_section(revision, label, value)
    yield from field_positions.beside_fields(revision, label, value)
    is_alike = sample and sample.source.markup == record.source.markup
    if is_alike and sample and model and (line := field_like(sample, model, label, value)):
        yield from field_positions.under_title(revision, *["| | |", "| --- | --- |"] * (model.style == "row"), line)
    yield from field_positions.under_title(revision, f"{label}: {value}")
    yield from field_positions.as_section(revision, label, value)
