"""Adds a new record, from the team's template or in the style of the records already in its folder."""

import datetime
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Location, OdrgenError, Problems, failure, shown
from odrgen.project.project_file import RecordRoot
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.front_matter_keys import unsafe_edit
from odrgen.records.edits.new_ids import free_ids, new_path
from odrgen.records.edits.new_record_text import MADR, Proposal, compose, escaped
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import draft_of, home_of, records_in
from odrgen.records.edits.set_status import checked_status
from odrgen.records.edits.styles import typical_record
from odrgen.records.edits.template_filling import TemplateFiller
from odrgen.records.edits.template_search import find_template
from odrgen.records.graph.collection import RecordCollection, read_collection
from odrgen.records.graph.roots import locked_roots
from odrgen.records.reading.identity import id_in_name
from odrgen.records.reading.record import Record
from odrgen.records.reading.status import status_of
from odrgen.text.markup import SUFFIXES, read_source

TITLE_LIMIT = 300

_TAG = re.compile(r"[^\W_][\w ./+-]{0,59}")
_UNWRITABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


def add_record(
    roots: Sequence[RecordRoot],
    title: str,
    context: str = "",
    status: str = "proposed",
    tags: Sequence[str] = (),
    template: Path | None = None,
) -> Plan:
    """Write a new record, and return the plan that was applied.

    Reading, numbering and writing happen under one lock, so that concurrent calls get different numbers.
    """
    with locked_roots(roots):
        plan = propose(read_collection(roots), title, context, status, tags, template=template)
        plan.apply()
    return plan


def propose(
    collection: RecordCollection,
    title: str,
    context: str = "",
    status: str = "proposed",
    tags: Sequence[str] = (),
    date: str | None = None,
    template: Path | None = None,
) -> Plan:
    """Return the plan that adds a record to the first root, after checking that it would read back as given.

    Hold `locked_roots` from reading the collection until the plan is applied, or call `add_record`, which does so.
    """
    title, context, tags = _checked(title, context, tags)
    style = TeamStyle(collection, template)
    status, date = checked_status(status, style.records), date or datetime.date.today().isoformat()
    draft, record = style.draft(Proposal(next(style.free_ids()), title, context, status, date, tuple(tags)))
    return replace(plan_of([draft], record.id), diagnostics=tuple(style.problems))


class TeamStyle:
    """How new records are written in a collection's first root: from a template, or else like its latest records."""

    def __init__(self, collection: RecordCollection, template: Path | None = None) -> None:
        self.root = root = collection.roots[0]
        self.records = [record for record in collection.records if record.root == root]
        at_top = [record for record in self.records if home_of(record.location.path, root).parent == root.path]
        numbered = [record for record in self.records if record.number is not None]
        # Pages such as a glossary may have a status too, above the folders that hold the numbered records.
        are_pages = len(numbered) > len(at_top) and all(record.number is None for record in at_top)
        self._peers = numbered if are_pages else at_top or self.records
        self.sample = sample = typical_record(self._peers)
        if root.path.is_file() and not (sample and sample.in_log):
            reason = "the root is one file, and no log of records; name its folder instead"
            raise unsafe_edit(reason, Location(root.path))
        if sample and sample.source.markup == "html" and not template:
            raise unsafe_edit("the records are HTML, and a new page's frame cannot be guessed", sample.location)
        self.folder = home_of(sample.location.path, root).parent if sample else root.path
        self._is_named = template is not None
        if template and ((sample and sample.in_log) or SUFFIXES.get(template.suffix.lower()) in (None, "html")):
            message = "a template is a Markdown, reStructuredText or AsciiDoc file, for a record with a file of its own"
            raise failure(EditCode.TEMPLATE, message, Location(template), "Name another, or leave the template out.")
        self.template = template or (
            None if sample and sample.in_log else find_template(self.folder, root.path, sample)
        )
        self.problems = Problems()
        """Warns of a template that was found but could not be followed."""

    def free_ids(self) -> Iterator[str]:
        """Yield the ids after those in use, without end."""
        return free_ids(self.records, self.sample, self.folder)

    def draft(self, proposal: Proposal) -> tuple[FileDraft, Record]:
        """Return the draft that adds a record, and the record as it will be read. Raise if that is not as proposed."""
        if self.template:
            try:
                return self._first_faithful(self._filled_drafts(proposal, self.template), proposal)
            except OdrgenError as error:
                if self._is_named:
                    raise
                message = (
                    f"the new record is like the others, and not from this template: {error.diagnostics[0].message}"
                )
                remedy = "Give the template a title heading, a status and a heading for each section."
                self.problems.warn(EditCode.TEMPLATE, message, Location(self.template), remedy)
        return self._first_faithful(self._imitating_drafts(proposal), proposal)

    def _filled_drafts(self, proposal: Proposal, template: Path) -> Iterator[FileDraft]:
        source = read_source(template.absolute())
        if not source.text.strip():
            raise failure(EditCode.TEMPLATE, "the template is empty", Location(template), "Write it, or remove it.")
        for heading in (proposal.title, escaped(proposal.title, source.markup)):
            draft = _new_file_draft(proposal, self.sample, self.folder, "", template)
            TemplateFiller(proposal, self.root, self.sample, self._peers).fill(draft, source, heading)
            yield _new_file_draft(proposal, self.sample, self.folder, draft.text, template)

    def _imitating_drafts(self, proposal: Proposal) -> Iterator[FileDraft]:
        layout = self.sample or records_in(FileDraft(self.folder / "0001-sample.md", MADR.encode()), self.root)[0]
        for heading in (proposal.title, escaped(proposal.title, layout.source.markup)):
            text = compose(proposal, layout, self._peers, heading)
            yield (
                added_to_log(draft_of(layout), layout.root, text.splitlines())
                if layout.in_log
                else _new_file_draft(proposal, self.sample, self.folder, text)
            )

    def _first_faithful(self, drafts: Iterable[FileDraft], proposal: Proposal) -> tuple[FileDraft, Record]:
        """Return the first draft that reads back as proposed and leaves the other records of its file as they are."""
        for draft in drafts:
            before = [record for record in self.records if record.location.path == draft.path]
            after = records_in(draft, self.root)
            added = next((record for record in after if not before or record.id == proposal.id), None)
            if (
                added
                and _matches_proposal(added, proposal)
                and _summaries([record for record in after if record is not added]) == _summaries(before)
            ):
                return draft, added
        remedy = "Nothing was written. Word the title and the context more plainly, or add the record by hand."
        message = "the new record would not read back as it was given"
        raise failure(EditCode.UNSAFE, message, Location(self.folder), remedy)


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


def _new_file_draft(
    proposal: Proposal, sample: Record | None, folder: Path, text: str, template: Path | None = None
) -> FileDraft:
    """Return the draft of a new file under a free name, with the sample's line endings and the template's markup."""
    for attempt in count(1):
        title = proposal.title if attempt == 1 else f"{proposal.title[:20]} {attempt}"
        path = new_path(sample, folder, proposal.id, title, proposal.date)
        if template and SUFFIXES[template.suffix.lower()] != SUFFIXES[path.suffix.lower()]:
            path = path.with_suffix(template.suffix)
        if not os.path.lexists(path):
            break
        if id_in_name(path.relative_to(folder).parts[0]):
            raise failure(EditCode.TAKEN, f"{shown(path)} exists already", Location(path), "Run the command again.")
    uses_crlf = sample is not None and b"\r\n" in draft_of(sample).content()
    return FileDraft(path, text.replace("\n", "\r\n" if uses_crlf else "\n").encode())


def added_to_log(log: FileDraft, root: RecordRoot, lines: Sequence[str]) -> FileDraft:
    """Return the draft of a log with a new record at its end, or at its start if the newest records come first."""
    first, *_, last = records_in(log, root) * 2
    if (first.number or 0) > (last.number or 0):
        log.insert_after(first.location.line - 1, [*lines, ""])
    else:
        log.insert_after(last.end_line, ["", *lines])
    return log


def _summaries(records: Sequence[Record]) -> list[tuple[str, str, str | None]]:
    return [(record.id, record.title, record.status_text) for record in records]


def _matches_proposal(record: Record, proposal: Proposal) -> bool:
    """Return whether a record has the proposal's status, title and tags, and no declaration block."""
    has_status = record.status == status_of(proposal.status) and record.status_text is not None
    is_sound = not any(fault.severity == "error" for fault in record.source.diagnostics)
    is_as_given = has_status and record.title == proposal.title and record.tags == proposal.tags
    return is_as_given and is_sound and not record.blocks
