"""Finds the fields in a record's body, with one rule for each place where teams put them."""

import re
from collections.abc import Callable, Iterator, Sequence

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.body import Body, BodyPart, text_in, unquoted
from odrgen.records.reading.dates import find_date
from odrgen.records.reading.field_names import (
    DATE_NAMES,
    LINK_KINDS,
    LINK_PHRASE,
    field_name,
    known_name,
    person_role,
    role_of,
)
from odrgen.records.reading.labelled import badge_text, labelled_fields, split_further, split_label
from odrgen.records.reading.partial_links import IN_PART
from odrgen.records.reading.record import Field, FieldStyle
from odrgen.records.reading.status import status_of
from odrgen.text.markup.source import Block

_SHORT = 60
_BOX = re.compile(r"\[([ xX])\]\s*|([\u2610\u2611\u2612])\s*")
_OWN_SUPERSESSION = PinnedPattern(
    r"\bThis (?:ADR|RFC|PEP|decision|record|document|proposal) (?:is |was |has been )?(?:now )?[*_]*"
    r"(?P<partly>partly |partially |in part )?[*_]*"
    r"(?P<label>super[sc]edes|replaces|obsoletes|(?:super[sc]eded|replaced|obsoleted)(?: in part)?[*_]* by)[*_]* "
    r"(?P<value>.{1,300}?)(?:\.\s|, but|;|$)"
)
_LINK_TEXT = re.compile(r"\[[^\[\]]*\]\([^()]*\)")
_LINKED_WORD = PinnedPattern(r"\[\w+\]\(")
_PARTLY = PinnedPattern(r"\b(?:parts?|partly|partially|sections?|rules?|clauses?|portions?|some)\b|['\u2019]s\b")
_WORD = PinnedPattern(r"[^\W\d]+")


def body_fields(body: Body) -> list[Field]:
    """Return the fields in a record's body, the most trusted first."""
    return list(dict.fromkeys([field for rule in _RULES for field in rule(body)]))


def status_in(body: Body, value: str) -> str | None:
    """Return the status that a value stands for, ignoring its markup and any date before it."""
    if unicode.is_alpha(value):
        return status_of(value)
    text = badge_text(value) or body.plain(value)
    if (status := status_of(text)) or not (date := find_date(text)):
        return status
    return status_of(text.replace(date.text, "", 1))


def _in_header_block(body: Body) -> Iterator[Field]:
    for name, value, line, end_line in body.header:
        for label, text in [(name, value)] if name.lower() == "title" else split_further(name, value):
            yield Field(field_name(label), label, text, line, end_line, "line")


def _under_the_title(body: Body) -> Iterator[Field]:
    """Yield the labelled fields before the first section."""
    for part in body.head:
        for field in labelled_fields(part.blocks):
            if field.name == "status" or not role_of(field.label):
                yield field


def _in_headings(body: Body) -> Iterator[Field]:
    """Yield the fields that are headings themselves, such as `## Status: accepted`."""
    for part in body.parts:
        if part.heading and part is not body.title_part and (":" in part.title or "\uff1a" in part.title):
            label, value = split_label(part.title) or ("", "")
            if value and known_name(label) in ("status", *DATE_NAMES):
                yield Field(field_name(label), label, value, part.heading.line, part.heading.end_line, "heading")


def _in_status_section(body: Body) -> Iterator[Field]:
    """Yield the current status in the Status section, and the section's other fields and links."""
    index = next((n for n, part in enumerate(body.parts) if part.name == "status"), None)
    if index is None:
        return
    part = body.parts[index]
    labelled = [field for field in labelled_fields(part.blocks) if known_name(field.label)]
    yield from (field for field in labelled if field.name == "status")
    taken = {n for field in labelled if field.name not in LINK_KINDS for n in range(field.line, field.end_line + 1)}
    every = list(_entries(part, "status"))
    # With nothing else there, a field such as `Approved on: 2024-03-09` gives the status too.
    entries = [entry for entry in every if entry.line not in taken] or [e for e in every if status_in(body, e.value)]
    if not part.blocks and (after := body.parts[index + 1 : index + 2]) and status_of(after[0].title):
        heading = after[0].heading
        entries = (
            [Field("status", part.title, after[0].title, heading.line, heading.line, "heading")] if heading else []
        )
    if current := _current(body, entries):
        yield current
    yield from (field for field in labelled if field.name != "status")
    linked = {field.line for field in labelled}
    for entry in entries:
        if entry is not current and entry.line not in linked and LINK_PHRASE.search(entry.value):
            yield entry._replace(name="status-note")


def _current(body: Body, entries: Sequence[Field]) -> Field | None:
    """Return the entry of a status section that is in force: the ticked one, the latest of a history, or the first."""
    boxes = [(entry, box) for entry in entries if (box := _BOX.match(entry.value))]
    if boxes:
        ticked = [(entry, box) for entry, box in boxes if (box[1] or box[2]) not in " \u2610"]
        return next(
            (entry._replace(value=entry.value[box.end() :], style="checkbox") for entry, box in ticked[::-1]), None
        )
    legible = [entry for entry in entries if body.plain(entry.value) or badge_text(entry.value)]
    if len(legible) < 2:
        return next(iter(legible), None)
    known = [(entry, status) for entry in legible if (status := status_in(body, entry.value))]
    dated = [(date.iso or "", n) for n, (entry, _) in enumerate(known) if (date := find_date(entry.value))]
    if len(dated) == len(known) > 1:
        return known[max(dated)[1] if all(iso for iso, _ in dated) else -1][0]
    for entry, status in known:
        if status == "superseded" and _leads_with_link(body, entry) == "superseded-by":
            return entry
    statuses = (
        entry for entry in legible if not (_leads_with_link(body, entry) or _is_a_date(body.plain(entry.value)))
    )
    return next(statuses, legible[0])


def _leads_with_link(body: Body, entry: Field) -> str | None:
    """Return the kind of link whose phrase, such as `superseded by`, an entry starts with."""
    phrase = LINK_PHRASE.match(body.plain(entry.value))
    return known_name(phrase[0]) if phrase else None


def _entries(part: BodyPart, name: str, style: FieldStyle = "section") -> Iterator[Field]:
    """Yield each paragraph, item or row of a section as a field."""
    for block in unquoted(part.blocks):
        pieces: Sequence[Block] = [block]
        if block.kind in ("list", "table"):
            pieces = [child for child in block.children if child.info != "head"]
        elif block.kind == "paragraph" and "\n" in block.text:
            lines = block.text.split("\n")
            if all(status_of(line) or split_label(line) or _BOX.match(line) or _is_a_date(line) for line in lines):
                pieces = [Block("paragraph", n, n, line) for n, line in enumerate(lines, block.line)]
        for piece in pieces:
            if value := text_in(piece) or (piece.text.strip() if piece.kind == "code" else ""):
                yield Field(name, part.title, value, piece.line, piece.end_line, style)


def _in_named_sections(body: Body) -> Iterator[Field]:
    """Yield the fields of sections that are named for one, such as Date, Tags or Supersedes."""
    for part in body.parts:
        if part.name in (*DATE_NAMES, "title", "tags") and part is not body.title_part:
            yield from list(_entries(part, part.name))[: None if part.name == "tags" else 1]
        elif part.name == "people" and person_role(part.title):
            # Beside a list, paragraphs are remarks about it.
            lists = [block for block in part.blocks if block.kind == "list"]
            paragraphs = [block for block in part.blocks[:1] if block.kind == "paragraph"]
            yield from _entries(part._replace(blocks=lists[:1] or paragraphs), field_name(part.title))
        elif part.name in LINK_KINDS or part.name == "links":
            labelled = [field for field in labelled_fields(part.blocks) if known_name(field.label)]
            yield from labelled
            if part.name in ("supersedes", "superseded-by", "amends", "amended-by", "depends-on", "related"):
                taken = {field.line for field in labelled}
                yield from (entry for entry in _entries(part, part.name) if entry.line not in taken)


def _alone_under_the_title(body: Body) -> Iterator[Field]:
    """Yield a date or a status that stands under the title with no label."""
    for block in unquoted([block for part in body.head for block in part.blocks[:3]]):
        if block.kind == "paragraph" and len(block.text) < _SHORT and not split_label(block.text):
            text = body.plain(block.text)
            if _is_a_date(text):
                yield Field("date", "", block.text, block.line, block.end_line, "line")
            elif _is_a_status(text):
                yield Field("status", "", block.text, block.line, block.end_line, "line")


def _is_a_status(text: str) -> bool:
    """Return whether a text is only a status word, perhaps with its date: `Accepted on 2024-03-09`."""
    date = find_date(text)
    words = _WORD.findall(text.replace(date.text, "") if date else text)
    return (len(words) == 1 or (date is not None and words[1:] == ["on"])) and bool(status_of(text))


def _is_a_date(text: str) -> bool:
    date = find_date(text)
    return date is not None and sum(map(unicode.is_alnum, text.replace(date.text, ""))) < 3


def _in_other_sections(body: Body) -> Iterator[Field]:
    """Yield the fields that stand with a status at the start or end of another section.

    Some teams put them under a summary, or last. An option's own status is not the record's.
    """
    for part in body.parts[1:]:
        if part is body.title_part or part.name or part.role == "options":
            continue
        if part is body.parts[-1] or (part.heading and part.heading.level <= 2):
            edges = [block for block in part.blocks[:1] + part.blocks[1:][-2:] if _may_hold_fields(block)]
            fields = [field for field in labelled_fields(edges) if known_name(field.label)] if edges else []
            if fields and any(field.name == "status" and status_in(body, field.value) for field in fields):
                yield from fields


def _may_hold_fields(block: Block) -> bool:
    if block.kind == "list":
        return any(":" in inner.text for item in block.children for inner in item.children)
    return block.kind != "paragraph" or ":" in block.text


def _in_change_log(body: Body) -> Iterator[Field]:
    """Yield the entries of a change log, and the status that it ends at."""
    for part in body.parts:
        if part.name == "history":
            entries = list(_entries(part, "history", "history"))
            yield from entries
            states = [entry for entry in entries if _LINKED_WORD.match(entry.value) and status_in(body, entry.value)]
            if current := _current(body, states):
                yield current._replace(name="status")


def _in_sentences(body: Body) -> Iterator[Field]:
    """Yield the links in sentences like `This decision supersedes ADR-1.` One about a part is an amendment."""
    blocks = unquoted([block for part in body.parts for block in part.blocks])
    for block in [block for block in blocks if "This" in block.text]:
        for match in _OWN_SUPERSESSION.finditer(text_in(block)):
            name = field_name(match["label"])
            if match["partly"] or _PARTLY.search(_LINK_TEXT.sub("", match["value"])):
                name = IN_PART[name]
            yield Field(name, match["label"], match["value"], block.line, block.end_line, "sentence")


# The most trusted first.
_RULES: tuple[Callable[[Body], Iterator[Field]], ...] = (
    _in_header_block,
    _under_the_title,
    _in_headings,
    _in_status_section,
    _in_named_sections,
    _alone_under_the_title,
    _in_other_sections,
    _in_change_log,
    _in_sentences,
)
