"""Composes the text of a new record, in the layout of a sample record."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from odrgen.records.edits.field_positions import body_of
from odrgen.records.edits.front_matter_keys import front_matter_literal
from odrgen.records.edits.new_ids import holds_id, with_number
from odrgen.records.edits.status_marks import marked
from odrgen.records.edits.styles import cased_like, field_like, first_field, heading_like, line_of
from odrgen.records.reading.field_names import known_name
from odrgen.records.reading.identity import leading_id, split_title
from odrgen.records.reading.record import Field, Record, Role, Section

MADR = """\
---
status: proposed
date: 2000-01-01
---

# A sample

## Context and Problem Statement

## Considered Options

## Decision Outcome
"""

_BLOCK_START = re.compile(r"^[ \t]*(?=[#=<~`|:\[.+/^\"']|[-*_][-*_ ]*$|[-*_]{3})", re.M)
CORE_ROLES: tuple[Role, ...] = ("context", "options", "decision", "consequences")
_ONE_SIDE = re.compile(r"\b(?:positive|negative|neutral|good|bad|pros|cons)\b", re.IGNORECASE)
_INLINE_SYNTAX = {"markdown": r"[\\`*_\[\]<>&#~|]", "rst": r"[\\`*_|]"}


@dataclass(frozen=True, slots=True)
class Proposal:
    """The content of a new record."""

    id: str
    title: str
    context: str
    status: str
    date: str
    tags: tuple[str, ...]
    sections: Mapping[Role, str] | None = None
    """The options, decision and consequences of a finished record, which has no other sections and no guidance."""

    @property
    def texts(self) -> dict[Role, str]:
        """The text of each section that has any, in the usual order."""
        texts: dict[Role, str] = {"context": self.context, **(self.sections or {})}
        return {role: texts[role] for role in CORE_ROLES if texts.get(role)}

    @property
    def number(self) -> int:
        identity = leading_id(self.id)
        return (identity.number if identity else None) or 0


def escaped(text: str, markup: str) -> str:
    """Return one line of text escaped so that the given markup shows it literally."""
    if markup in _INLINE_SYNTAX:
        return re.sub(_INLINE_SYNTAX[markup], r"\\\g<0>", text)
    return re.sub(r"[*_`#+^~{<\[\]&]", lambda sign: f"&#{ord(sign[0])};", text)


def as_prose(text: str, markup: str) -> list[str]:
    """Return the lines of a text, with any that would open a heading, fence or other block escaped."""
    return _BLOCK_START.sub("{empty}" if markup == "asciidoc" else "\\\\", text).splitlines()


def plain_title(heading: str, markup: str, level: int = 1) -> list[str]:
    """Return the lines of a heading in the default style of a markup."""
    if markup == "rst":
        return [heading, "#" * 2 * len(heading) if level == 1 else "~" * len(heading)]
    return [f"{('=' if markup == 'asciidoc' else '#') * level} {heading}"]


def timed_like(model: str, date: str) -> str:
    """Return a date, at midnight UTC if `model` has a time of day, as a `timestamp` must."""
    return f"{date}T00:00:00Z" if re.search(r"[0-9D]T[0-9Hh]{2}:", model) else date


def holds_all_of(role: Role | None, heading: str) -> Role | None:
    """Return a section's role, unless it is for one side only, as `Positive Consequences` is."""
    return None if role == "consequences" and _ONE_SIDE.search(heading) else role


def compose(proposal: Proposal, sample: Record, peers: Sequence[Record], heading: str) -> str:
    """Return the text of a new record.

    `heading` is its title, written in the sample's markup. The sample gives the layout, and its `peers` decide which of
    its sections are kept.
    """
    status = first_field(sample, "status")
    word = cased_like(status.value if status else "a" if sample.metadata else "A", proposal.status)
    is_key = status is not None and status.style == "front-matter"
    values = {"status": marked(word, peers, is_key=is_key), "date": proposal.date}
    values |= {"tags": ", ".join(proposal.tags)} if proposal.tags else {}
    front_matter = list(_front_matter(proposal, sample, values))
    title = _title(proposal, sample, heading)
    attributes, fields = _fields(sample, values)
    if sample.source.markup == "asciidoc":
        title, attributes = title + attributes, []
    blocks = [front_matter, title, attributes, fields, *_sections(proposal, sample, peers, values)]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _renumbered(text: str, proposal: Proposal, number: int | None) -> str:
    """Return text with a number replaced by the proposal's, or nothing if there is no number."""
    if number is None:
        return ""
    return re.sub(rf"(?<!\d)0*{number}[a-z]?(?!\d)", lambda old: with_number(old[0], proposal.number), text)


def _front_matter(proposal: Proposal, sample: Record, values: dict[str, str]) -> Iterator[str]:
    """Yield the lines of front matter like the sample's, and remove from `values` those that it writes."""
    if not sample.metadata:
        return
    keys: dict[str, str | list[str]] = {}
    status = first_field(sample, "status")
    for field in (field for field in sample.fields if field.style == "front-matter"):
        if field.name == "tags":
            keys[field.label] = list(proposal.tags)
            values.pop("tags", None)
        elif field.name in values:
            keys[field.label] = values.pop(field.name)
        elif field.name in ("created", "updated"):
            keys[field.label] = timed_like(field.value, proposal.date)
            if not first_field(sample, "date"):
                values.pop("date", None)
        elif field.name == "title":
            keys[field.label] = title_prefix(field.value, proposal, sample) + proposal.title
        elif holds_id(field):
            keys[field.label] = with_number(field.value, proposal.number) if sample.number is not None else proposal.id
        elif field.name in ("type", "layout", "parent"):
            keys[field.label] = field.value
    if status is None or status.style == "front-matter":
        keys |= {name: list(proposal.tags) if name == "tags" else values[name] for name in values}
        values.clear()
    is_toml = sample.source.text.lstrip("\n").startswith("+++")
    fence, sign, quote = ("+++", " =", '"') if is_toml else ("---", ":", "")
    if keys:
        yield from (fence, *(f"{key}{sign} {front_matter_literal(value, quote)}" for key, value in keys.items()), fence)


def title_prefix(heading: str, proposal: Proposal, sample: Record) -> str:
    """Return what precedes the title in a heading, such as `7. ` or `ADR-7: `, with the new number."""
    if sample.word_id and sample.word_id in heading:
        return ""  # Only the author can choose the new record's word.
    lead = heading.removesuffix(sample.title) if heading.endswith(sample.title) else ""
    if not lead and (words := split_title(heading)[1]):
        lead = heading.removesuffix(words)
    written = split_title(heading)[0]  # It may disagree with the file's name.
    new = _renumbered(lead, proposal, sample.number if not written or sample.number is None else written.number)
    return new if new != lead or not re.search(r"\d", lead) else ""


def title_anchor(proposal: Proposal, sample: Record | None) -> str:
    """Return an anchor for the title, such as ` {#adr_0012}`, where the sample's has one with its number."""
    part = body_of(sample).title_part if sample else None
    anchor = re.search(r" \{#[\w-]+\}$", part.heading.text) if part and part.heading else None
    new = _renumbered(anchor[0], proposal, sample.number) if anchor and sample else ""
    return new if anchor and new != anchor[0] else ""


def _title(proposal: Proposal, sample: Record, heading: str) -> list[str]:
    """Return the lines of the title heading, or none where the sample has its title only in front matter."""
    part = body_of(sample).title_part
    if part and part.heading:
        lead = title_prefix(part.title, proposal, sample) or f"{proposal.id}: " * sample.in_log
        return heading_like(sample.source, part.heading.line, lead + heading + title_anchor(proposal, sample))
    if first_field(sample, "title") and sample.metadata:
        return []
    return plain_title(heading, sample.source.markup)


def _fields(sample: Record, values: dict[str, str]) -> tuple[list[str], list[str]]:
    """Return the attribute lines and the field lines that follow the title.

    The values written are removed from `values`, which keeps those that have a section of their own.
    """
    entries: list[tuple[Field | None, str, str]] = []
    status_label = status.label if (status := first_field(sample, "status")) and status.label else "Status"
    for name in list(values):
        field = first_field(sample, name)
        if not (field and field.style in ("section", "checkbox") and _has_section(sample, name)):
            label = field.label if field and field.label else cased_like(status_label, name)
            entries.append((field, label, values.pop(name)))
    entries.sort(key=lambda entry: entry[0].line if entry[0] else sample.end_line)
    model = next((field for field, *_ in entries if field and field_like(sample, field, "x", "x")), None)
    lines = [(model and field_like(sample, model, label, value)) or f"{label}: {value}" for _, label, value in entries]
    if model and model.style == "attribute":
        return lines, []
    if model and model.style == "row":
        is_markdown = sample.source.markup == "markdown"
        return [], ["| | |", "| --- | --- |", *lines] if is_markdown else ["|===", *lines, "|==="]
    return [], lines if model and model.style == "bullet" else "\n\n".join(lines).splitlines()


def _has_section(sample: Record, name: str) -> bool:
    return any(known_name(section.heading) == name for section in sample.sections)


def _usual_sections(sample: Record, peers: Sequence[Record], values: dict[str, str]) -> list[Section]:
    """Return the sample's top-level sections that a new record should have.

    These are the core sections, those that hold one of `values`, and those that half of the peers have.
    """
    title = body_of(sample).title_part
    sections = [
        section
        for section in sample.sections
        if not (title and title.heading and section.location.line == title.heading.line)
    ]
    levels = [section.level for section in sections]
    if title and title.heading and levels and levels[0] > title.heading.level:
        # A later heading at the title's own level is a slip.
        levels = [level for level in levels if level > title.heading.level]
    top_level = min(levels, default=0)
    counts = Counter(name for record in peers for name in {section.heading.lower() for section in record.sections})

    def is_usual(section: Section) -> bool:
        if name := known_name(section.heading):
            return name in values
        is_shared = counts[section.heading.lower()] >= max(2, len(peers) / 2)
        return section.role != "status" and (is_shared or section.role in CORE_ROLES)

    return list(
        {section.heading: section for section in sections if section.level == top_level and is_usual(section)}.values()
    )


def _sections(
    proposal: Proposal, sample: Record, peers: Sequence[Record], values: dict[str, str]
) -> Iterator[list[str]]:
    """Yield the heading and the content of each section, adding those that the proposal's texts need."""
    sections, texts = _usual_sections(sample, peers, values), proposal.texts
    model = next(iter(sections), None)
    headings: list[tuple[Section | None, str, Role | None]] = [
        (section, section.heading, holds_all_of(section.role, section.heading)) for section in sections
    ]
    field_count = sum(bool(known_name(section.heading)) for section in sections)
    wanted: list[Role] = ["context", "decision"] * (field_count == len(sections))
    roles = [role for role in CORE_ROLES if role in texts or role in wanted]
    position = field_count
    for role in roles:
        if role not in (theirs for *_, theirs in headings):
            headings.insert(position, (model, role.title(), role))
        position = [theirs for *_, theirs in headings].index(role) + 1
    for section, heading, theirs in headings:
        text = as_prose(texts.pop(theirs, ""), sample.source.markup) if theirs else []
        lines = text or values.get(known_name(heading) or "", "").splitlines()
        if lines or proposal.sections is None:
            yield from (_heading(sample, section, heading), lines)


def _heading(sample: Record, model: Section | None, heading: str) -> list[str]:
    """Return the lines of a section heading in the style of `model`, or else in the default style of the markup."""
    if model and model.run_in:
        match = re.match(
            rf"(.*?){re.escape(model.heading)}([*_.:\uff1a]*)", line_of(sample.source, model.location.line)
        )
        return [f"{match[1]}{heading}{match[2]}" if match else f"**{heading}.**"]
    if model:
        return heading_like(sample.source, model.location.line, heading)
    return plain_title(heading, sample.source.markup, (sample.sections[0].level if sample.in_log else 1) + 1)
