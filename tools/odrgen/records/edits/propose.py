"""Adds a new record, in the style of the records already in its folder."""

import datetime
import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Location, failure, shown
from odrgen.project.project_file import RecordRoot
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.front_matter_keys import unsafe_edit
from odrgen.records.edits.new_ids import new_path, next_id
from odrgen.records.edits.new_record_text import MADR, Proposal, compose, escaped
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import draft_of, home_of, records_in
from odrgen.records.edits.set_status import checked_status
from odrgen.records.edits.styles import typical_record
from odrgen.records.graph.collection import RecordCollection, read_collection
from odrgen.records.graph.roots import locked_roots
from odrgen.records.reading.identity import id_in_name
from odrgen.records.reading.record import Record
from odrgen.records.reading.status import status_of

TITLE_LIMIT = 300

_TAG = re.compile(r"[^\W_][\w ./+-]{0,59}")
_UNWRITABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


def add_record(
    roots: Sequence[RecordRoot], title: str, context: str = "", status: str = "proposed", tags: Sequence[str] = ()
) -> Plan:
    """Write a new record, and return the plan that was applied.

    Reading, numbering and writing happen under one lock, so that concurrent calls get different numbers.
    """
    with locked_roots(roots):
        plan = propose(read_collection(roots), title, context, status, tags)
        plan.apply()
    return plan


def propose(
    collection: RecordCollection,
    title: str,
    context: str = "",
    status: str = "proposed",
    tags: Sequence[str] = (),
    date: str | None = None,
) -> Plan:
    """Return the plan that adds a record to the first root, after checking that it would read back as given.

    Hold `locked_roots` from reading the collection until the plan is applied, or call `add_record`, which does so.
    """
    root = collection.roots[0]
    title, context, tags = _checked(title, context, tags)
    records = [record for record in collection.records if record.root == root]
    peers = [record for record in records if home_of(record.location.path, root).parent == root.path] or records
    sample = typical_record(peers)
    if (sample is None and root.path.is_file()) or (sample and root.path.is_file() and not sample.in_log):
        raise unsafe_edit("the root is one file, and no log of records; name its folder instead", Location(root.path))
    if sample and sample.source.markup == "html":
        raise unsafe_edit("the records are HTML, and a new page's frame cannot be guessed", sample.location)
    folder = home_of(sample.location.path, root).parent if sample else root.path
    proposal = Proposal(
        next_id(records, sample, folder),
        title,
        context,
        checked_status(status, records),
        date or datetime.date.today().isoformat(),
        tuple(tags),
    )
    layout = sample or records_in(FileDraft(folder / "0001-sample.md", MADR.encode()), root)[0]
    for heading in (title, escaped(title, layout.source.markup)):
        text = compose(proposal, layout, peers, heading)
        draft = _log_draft(layout, text) if layout.in_log else _new_file_draft(proposal, sample, folder, text)
        before = [record for record in records if record.location.path == draft.path]
        after = records_in(draft, root)
        added = next((record for record in after if not layout.in_log or record.id == proposal.id), None)
        if (
            added
            and _matches_proposal(added, proposal)
            and _summaries([record for record in after if record is not added]) == _summaries(before)
        ):
            return plan_of([draft], added.id)
    remedy = "Nothing was written. Word the title and the context more plainly, or add the record by hand."
    raise failure(EditCode.UNSAFE, "the new record would not read back as it was given", Location(folder), remedy)


def _checked(title: str, context: str, tags: Sequence[str]) -> tuple[str, str, list[str]]:
    """Return the title, context and tags normalised, or raise if one is invalid."""
    if bad := _UNWRITABLE.search(title + context):
        raise failure(EditCode.VALUE, f"the text holds the character {bad[0]!a}", None, "Remove it.")
    title = " ".join(title.split())
    if not 0 < len(title) <= TITLE_LIMIT:
        remedy = "Say in a few words what is decided, and give the rest as context."
        raise failure(EditCode.VALUE, f"a title has 1 to {TITLE_LIMIT} characters", None, remedy)
    cleaned = list(dict.fromkeys(tag for text in tags for part in text.split(",") if (tag := part.strip())))
    if wrong := [tag for tag in cleaned if not _TAG.fullmatch(tag)]:
        remedy = "Use up to 60 letters, digits, spaces and . / + - _"
        raise failure(EditCode.VALUE, f"{', '.join(map(repr, wrong))} cannot be a tag", None, remedy)
    return title, "\n".join(line.rstrip() for line in context.strip().splitlines()), cleaned


def _new_file_draft(proposal: Proposal, sample: Record | None, folder: Path, text: str) -> FileDraft:
    """Return the draft of a new file under a free name, with the sample's line endings."""
    for attempt in count(1):
        title = proposal.title if attempt == 1 else f"{proposal.title[:20]} {attempt}"
        path = new_path(sample, folder, proposal.id, title, proposal.date)
        if not os.path.lexists(path):
            break
        if id_in_name(path.relative_to(folder).parts[0]):
            raise failure(EditCode.TAKEN, f"{shown(path)} exists already", Location(path), "Run the command again.")
    uses_crlf = sample is not None and b"\r\n" in draft_of(sample).content()
    return FileDraft(path, text.replace("\n", "\r\n" if uses_crlf else "\n").encode())


def _log_draft(sample: Record, text: str) -> FileDraft:
    """Return the draft of a log with the new record at its end, or at its start if the newest records come first."""
    draft = draft_of(sample)
    first, *_, last = records_in(draft, sample.root) * 2
    if (first.number or 0) > (last.number or 0):
        draft.insert_after(first.location.line - 1, [*text.splitlines(), ""])
    else:
        draft.insert_after(last.end_line, ["", *text.splitlines()])
    return draft


def _summaries(records: Sequence[Record]) -> list[tuple[str, str, str | None]]:
    return [(record.id, record.title, record.status_text) for record in records]


def _matches_proposal(record: Record, proposal: Proposal) -> bool:
    """Return whether a record has the proposal's status, title and tags, and no declaration block."""
    has_status = record.status == status_of(proposal.status) and record.status_text is not None
    return has_status and record.title == proposal.title and record.tags == proposal.tags and not record.blocks
