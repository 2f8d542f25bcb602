"""Fills in a team's template with a new record's title, status, date, tags and context. Its other text stays."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from odrgen.project.project_file import RecordRoot
from odrgen.records.edits import field_positions
from odrgen.records.edits.draft import FileDraft
from odrgen.records.edits.front_matter_keys import front_matter_literal
from odrgen.records.edits.new_ids import with_number
from odrgen.records.edits.new_record_text import Proposal, plain_title, timed_like, title_anchor, title_prefix
from odrgen.records.edits.revision import Revision
from odrgen.records.edits.set_status import change_status
from odrgen.records.edits.status_marks import marked
from odrgen.records.edits.styles import cased_like, first_field, heading_like, relative_path
from odrgen.records.edits.template_sections import fill_sections, only_record_in
from odrgen.records.reading.body import Body
from odrgen.records.reading.field_names import LINK_KINDS, field_name, is_placeholder, known_name, words_of
from odrgen.records.reading.labelled import labelled_fields
from odrgen.records.reading.record import Field, Record
from odrgen.text.markup import parse_source
from odrgen.text.markup.source import Block, Source

_DATES = ("date", "created", "updated")
_KEY = re.compile(r"(?P<comment># ?)?(?P<key>[A-Za-z_][\w-]*)(?P<sign>:| *=)(?P<value>(?: .*)?)")
_NUMBER_SLOT = re.compile(
    r"(?P<before>\[?(?:[A-Z]{1,9}[- ]?)??)(?P<slot>[{<\[]+[\w -]*(?i:number|num|id|nnn+|xxx+)[ }>\]]+"
    r"|NUMBER|[Nn]{2,}|[Xx]{2,}|#{2,}|0+)(?P<after>\]? ?[:.\u2013\u2014-]? )"
)
_DATE_SLOT = re.compile(r"(?:YYYY|MM|DD)([-/.])(?:MM|DD)\1(?:YYYY|DD)|\\?\{+ ?date ?\\?\}+", re.IGNORECASE)
_SLOT = re.compile(r"\\?\{[^{}]*\}")
_RELATIVE_LINK = re.compile(r"(?<=\]\()(?![/#]|\w+:)[^()#\s]+")
_CELL = re.compile(r"(?<=\|)(?:\\\||[^|\n])*(?=\|)")
_BOX = re.compile(r"\[[ xX]\](?= *(.*))")


class TemplateFiller:
    """Turns a template into one new record. `sample` and `peers` show how the team numbers and marks its records."""

    def __init__(self, proposal: Proposal, root: RecordRoot, sample: Record | None, peers: Sequence[Record]) -> None:
        self._proposal, self._root, self._sample, self._peers = proposal, root, sample, peers

    def fill(self, draft: FileDraft, template: Source, heading: str) -> None:
        """Write the filled template into an empty draft. `heading` is the title in the template's markup."""
        draft.splice(0, 0, _moved(template, draft.path).strip("\n") + "\n")
        self._fill_title(draft, heading, is_keyed=self._fill_front_matter(draft))
        self._fill_status_section(draft)
        for index in reversed(range(len(self._read(draft).fields))):
            self._fill_field(draft, index)
        revision = Revision(self._read(draft), draft)
        if not revision.record.status_text:
            change_status(revision, self._proposal.status, self._peers)
        if self._proposal.tags and not revision.record.tags:
            self._add_tags(revision)
        draft.splice(0, len(draft.text), revision.draft.text)
        fill_sections(draft, self._root, self._proposal)

    def _read(self, draft: FileDraft) -> Record:
        return only_record_in(draft, self._root)

    def _status(self, slot: str, *, is_key: bool = False) -> str:
        model = first_field(self._sample, "status") if self._sample else None
        return marked(
            cased_like(model.value if model else slot or "A", self._proposal.status), self._peers, is_key=is_key
        )

    def _fill_front_matter(self, draft: FileDraft) -> bool:
        """Fill in the keys, and return whether one holds the title.

        It goes line by line, since placeholders often make a template's front matter invalid YAML.
        """
        source, lines = parse_source(draft.text, draft.path), draft.lines
        keys = [(n, key) for n in range(1, source.front_matter_end) if (key := _KEY.fullmatch(lines[n - 1]))]
        stated = {field_name(key["key"]) for _, key in keys if not key["comment"]}
        has_heading, is_keyed = _title_line(source) is not None, False
        for number, key in reversed(keys):
            name, end = field_name(key["key"]), number
            if key["comment"] and (name not in ("status", "date") or name in stated):
                continue
            while not key["comment"] and lines[end].startswith((" ", "\t", "- ")):
                end += 1
            if name == "title" and has_heading and self._sample and not first_field(self._sample, "title"):
                draft.replace_lines(number, end, [])  # It names the template's own page.
            elif (value := self._value_of_key(key["key"], key["value"].strip(), key["sign"] != ":")) is not None:
                draft.replace_lines(number, end, [f"{key['key']}{key['sign']} {value}".rstrip()])
                is_keyed |= name == "title"
        return is_keyed

    def _value_of_key(self, key: str, slot: str, is_toml: bool) -> str | None:
        """Return a key's new value as it is to be written, or None to keep the template's."""
        proposal, sample, name = self._proposal, self._sample, field_name(key)
        theirs = str(sample.metadata.get(key, "")) if sample else ""
        quote = '"' if is_toml else ""
        if name == "status":
            return front_matter_literal(self._status(slot.strip("\"'") or "a", is_key=True), quote)
        if name in _DATES:
            return front_matter_literal(timed_like(theirs or slot, proposal.date), quote)
        if name == "title":
            return front_matter_literal(self._prefix(theirs, slot.strip("\"'")) + proposal.title, quote)
        if name == "tags":
            return front_matter_literal(list(proposal.tags), quote)
        if sample and sample.number is not None and re.fullmatch(rf"\D*0*{sample.number}", theirs):
            value = with_number(theirs, proposal.number)  # An id, or a position in a site's menu.
            return value if value.isdigit() and slot[:1] not in "\"'" else front_matter_literal(value, quote)
        if name == "id":
            return front_matter_literal(proposal.id, quote)
        if "template" in words_of(slot) and theirs and theirs != slot.strip("\"'"):
            # It describes the template's own page, as `type: ADR template` does.
            is_shared = all(peer.metadata.get(key, theirs) == theirs for peer in self._peers) and len(self._peers) > 1
            return front_matter_literal(theirs, quote) if is_shared else quote * 2
        is_example = name in LINK_KINDS or (slot[:1] != "[" and is_placeholder(slot.strip("\"'")))
        return quote * 2 if is_example and slot != "[]" else None

    def _prefix(self, theirs: str, slot: str) -> str:
        """Return what goes before the title: as in the sample's title `theirs`, else as in the template's `slot`."""
        if self._sample and (prefix := title_prefix(theirs, self._proposal, self._sample)):
            return prefix
        if not (match := _NUMBER_SLOT.match(slot)):
            return ""
        width = len(match["slot"]) if len(set(match["slot"])) == 1 else 0
        return f"{match['before']}{self._proposal.number:0{width}}{match['after']}"

    def _fill_title(self, draft: FileDraft, heading: str, *, is_keyed: bool) -> None:
        source = parse_source(draft.text, draft.path)
        theirs = field_positions.body_of(self._sample).title_part if self._sample else None
        if (lines := _title_line(source)) is None:
            if not is_keyed:
                title = plain_title(self._prefix(theirs.title if theirs else "", "") + heading, source.markup)
                draft.insert_after(source.front_matter_end, [*title, ""])
            return
        first, last, slot = lines
        heading = self._prefix(theirs.title if theirs else "", slot) + heading
        heading += title_anchor(self._proposal, self._sample)
        draft.replace_lines(first, last, heading_like(source, first, heading))

    def _fill_status_section(self, draft: FileDraft) -> None:
        """Put the status in place of a Status section's choices and guidance, or tick its box there."""
        body = field_positions.body_of(self._read(draft))
        part = next((part for part in body.parts if part.name == "status"), None)
        if not part or not part.heading:
            return
        status = self._proposal.status.casefold()
        slots = [block for block in part.blocks if not _is_labelled(block)]
        start, end = (draft.offset(slots[0].line), draft.offset(slots[-1].end_line + 1)) if slots else (0, 0)
        choices = draft.text[start:end]
        if any(box[1].strip("*_ ").casefold() == status for box in _BOX.finditer(choices)):
            ticked = _BOX.sub(lambda box: "[x]" if box[1].strip("*_ ").casefold() == status else "[ ]", choices)
            draft.splice(start, end, ticked)
            return
        is_labelled = any(
            field.name == "status" for field in labelled_fields([b for b in part.blocks if b not in slots])
        )
        for block in reversed(slots):
            blank_before = not draft.lines[block.line - 2].strip()
            draft.replace_lines(block.line - blank_before, block.end_line, [])
        if not is_labelled:
            draft.insert_block(part.heading.end_line, [self._status("A")])

    def _fill_field(self, draft: FileDraft, index: int) -> None:
        """Fill in one field of the body. A placeholder is emptied where no author is to fill it in."""
        record = self._read(draft)
        field = next(iter(record.fields[index:]), None)
        if field is None or field.style in ("front-matter", "sentence", "title", "checkbox", "badge"):
            return
        is_finished = self._proposal.sections is not None
        if field.name == "status" and field.style != "section":
            _set_value(draft, record, field, self._status(field.value))
        elif field.name in _DATES:
            _set_value(draft, record, field, _dated(field.value, self._proposal.date))
        elif field.name == "history" and (slot := _DATE_SLOT.search(field.value)):
            entry = field.value.replace(slot[0], _dated(slot[0], self._proposal.date), 1)
            _set_value(draft, record, field, _SLOT.sub(lambda _: self._status("A"), entry) if is_finished else entry)
        elif field.name in ("tags", "id", "title"):
            values = {"tags": ", ".join(self._proposal.tags), "id": self._proposal.id, "title": self._proposal.title}
            _set_value(draft, record, field, values[field.name])
        elif _is_example_link(field, record) or (is_finished and is_placeholder(field.value)):
            _set_value(draft, record, field, "")

    def _add_tags(self, revision: Revision) -> None:
        tags = self._proposal.tags
        edits = [
            *[lambda draft: draft.set_key("tags", list(tags))] * bool(revision.record.metadata),
            *field_positions.beside_fields(revision, "Tags", ", ".join(tags)),
            *field_positions.under_title(revision, f"Tags: {', '.join(tags)}"),
        ]
        revision.attempt(edits, lambda record: record.tags == tags, ["tags"])


def _is_example_link(field: Field, record: Record) -> bool:
    """Return whether a template's field holds an example that would be read as a real link."""
    return field.name in LINK_KINDS and any(link.location.line == field.line for link in record.links)


def _is_labelled(block: Block) -> bool:
    """Return whether a block holds a known field. A word alone, such as `STATUS`, is a placeholder."""
    return not block.text.isalpha() and any(known_name(field.label) for field in labelled_fields([block]))


def _moved(template: Source, path: Path) -> str:
    """Return a template's text with its links to existing files made relative to the new record."""

    def moved(link: re.Match[str]) -> str:
        target = template.path.parent / link[0]
        return relative_path(path, target) if os.path.lexists(target) else link[0]

    return template.text if template.path.parent == path.parent else _RELATIVE_LINK.sub(moved, template.text)


def _title_line(source: Source) -> tuple[int, int, str] | None:
    """Return the first and last line of a document's title heading, and its source."""
    body = Body(source, source.blocks, source.front_matter_end + 1, source.text.count("\n") + 1)
    top = [part for part in body.parts if part.heading and part.heading.level == 1]
    part = top[0] if len(top) == 1 and top[0].name == "title" else body.title_part
    return (part.heading.line, part.heading.end_line, part.heading.text) if part and part.heading else None


def _dated(slot: str, date: str) -> str:
    """Return an ISO date in the order that a placeholder such as `DD/MM/YYYY` asks for."""
    form = _DATE_SLOT.search(slot)
    parts = dict(zip(("YYYY", "MM", "DD"), date.split("-"), strict=True))
    return form[1].join(parts[name] for name in form[0].upper().split(form[1])) if form and form[1] else date


def _set_value(draft: FileDraft, record: Record, field: Field, value: str) -> None:
    """Replace the value of a field in a record's body."""
    start, end = draft.offset(field.line), draft.offset(field.end_line + 1)
    if field.style in ("column", "row"):
        in_row = [other for other in record.fields if (other.style, other.line) == (field.style, field.line)]
        position = in_row.index(field) if field.style == "column" else 2 * in_row.index(field) + 1
        for cell in list(_CELL.finditer(draft.text, start, end))[position : position + 1]:
            if cell[0].strip() == field.value:
                draft.splice(*cell.span(), f" {value} ".ljust(len(cell[0])))
                return
    label = draft.text.find(field.label, start, end) if field.style not in ("section", "history", "column") else -1
    pattern = re.compile(r"( ?)" + r"[\s>]+".join(map(re.escape, field.value.split())))
    if not field.value:
        line_end = start + len(draft.lines[field.line - 1].rstrip())
        draft.splice(line_end, line_end, value and f" {value}")
    elif match := pattern.search(draft.text, label + len(field.label) if label >= 0 else start, end):
        draft.splice(*match.span(), value and match[1] + value)
