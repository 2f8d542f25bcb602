"""Writes a new record's prose into the sections of its template."""

from odrgen.project.project_file import RecordRoot
from odrgen.records.edits.draft import FileDraft
from odrgen.records.edits.field_positions import body_of
from odrgen.records.edits.new_record_text import CORE_ROLES, Proposal, as_prose, holds_all_of, plain_title
from odrgen.records.edits.revision import records_in
from odrgen.records.edits.styles import heading_like
from odrgen.records.reading.body import Body, BodyPart
from odrgen.records.reading.record import Record, Role

_FILLED = ("status", "date", "created", "updated", "history", "tags", "id", "title")


def only_record_in(draft: FileDraft, root: RecordRoot) -> Record:
    """Return the record that a filled template is read as."""
    if len(records := records_in(draft, root)) != 1:
        raise draft.unsafe("the filled template would not be read as one record")
    return records[0]


def fill_sections(draft: FileDraft, root: RecordRoot, proposal: Proposal) -> None:
    """Put each of a proposal's texts in place of the guidance in its section, which is added if there is none."""
    if proposal.sections is not None:
        _drop_guidance(draft, only_record_in(draft, root), proposal)
    for role, text in proposal.texts.items():
        record = only_record_in(draft, root)
        body, lines = body_of(record), as_prose(text, record.source.markup)
        part = _part_for(role, body)
        if part and part.blocks:
            draft.replace_lines(part.blocks[0].line, part.blocks[-1].end_line, lines)
        elif part and part.heading:
            draft.insert_block(part.heading.end_line, lines)
        else:
            draft.insert_block(_line_for(role, body, draft), [*_new_heading(role, body), "", *lines])


def _sections_of(body: Body) -> list[BodyPart]:
    return [part for part in body.parts if part.heading and part is not body.title_part]


def _part_for(role: Role, body: Body) -> BodyPart | None:
    return next((part for part in _sections_of(body) if holds_all_of(part.role, part.title) == role), None)


def _new_heading(role: Role, body: Body) -> list[str]:
    models = [part.heading.line for part in _sections_of(body) if part.heading]
    return (
        heading_like(body.source, models[0], role.title())
        if models
        else plain_title(role.title(), body.source.markup, 2)
    )


def _line_for(role: Role, body: Body, draft: FileDraft) -> int:
    """Return the line after which a missing section goes: the context before all prose, others in the usual order."""
    later = CORE_ROLES[CORE_ROLES.index(role) + 1 :]
    following = (
        part.heading.line - 1
        for part in _sections_of(body)
        if part.heading and (not part.name if role == "context" else part.role in later)
    )
    line = next(following, body.end_line)
    while line and not draft.lines[line - 1].strip():
        line -= 1
    return line


def _drop_guidance(draft: FileDraft, record: Record, proposal: Proposal) -> None:
    """Remove from the body all but the title, the fields that were filled in, and the headings that will get text."""
    body = body_of(record)
    filled = {n for field in record.fields if field.name in _FILLED for n in range(field.line, field.end_line + 1)}
    parts = [body.title_part, *(_part_for(role, body) for role in proposal.texts)]
    kept = [part.heading for part in parts if part]
    for part in body.parts:
        for block in part.blocks:
            pieces = block.children if block.kind == "list" and part.name != "status" else [block]
            holding = [piece for piece in pieces if not filled.isdisjoint(range(piece.line, piece.end_line + 1))]
            kept += [part.heading, *holding] * bool(holding)
    numbers = {number for block in kept if block for number in range(block.line, block.end_line + 1)}
    lines: list[str] = []
    for number, line in enumerate(draft.lines[body.first_line - 1 :], body.first_line):
        if number in numbers or (not line.strip() and (lines[-1] if lines else body.first_line > 1)):
            lines.append(line if number in numbers else "")
    draft.splice(draft.offset(body.first_line), len(draft.text), "\n".join(lines).rstrip() + "\n")
