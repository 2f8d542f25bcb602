"""Reads a record's sections with their roles, and its `odr` blocks."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from odrgen.base.codes.record_codes import RecordCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.body import Body, BodyPart, normalised_heading
from odrgen.records.reading.field_names import known_name, role_of
from odrgen.records.reading.record import Field, OdrBlock, Role, Section
from odrgen.text.markup.enrichment import heading_anchors

_LANGUAGES = ("toml", "turtle")
_RUN_IN = PinnedPattern(r"(?:[-*+] )?(?:(\*\*?|__)([^*_\n]{1,40})\1[.:\uff1a]?|([^\W\d_][\w ]{1,30})[:\uff1a])\s*")
_AFTERTHOUGHT = PinnedPattern(r"\W*(?:amendments?|addend(?:um|a)|errata|updates?\W*(?:\d|$))", re.IGNORECASE)
_CLOSING_RULE = re.compile(r"(?:\A|\n\n)[-*_]{3,}\Z")


def read_sections(body: Body, lines: Sequence[str], fields: Sequence[Field]) -> tuple[tuple[Section, ...], str]:
    """Return a record's sections and, if none of them is the decision, the free prose that stands for it."""
    path = body.source.path
    ends = [part.heading.line - 1 for part in body.parts if part.heading] + [body.end_line]
    is_decided = any(part.role == "decision" and part is not body.title_part for part in body.parts)
    in_body = (field for field in fields if field.style != "front-matter" and _is_bookkeeping(field))
    field_lines = {n for field in in_body for n in range(field.line, field.end_line + 1)}
    entries: list[tuple[str, int, str, Location, Role | None, bool]] = []
    loose: list[tuple[int, int]] = []
    for part, role, end in zip(body.parts, _roles(body), ends, strict=True):
        start, level = (part.heading.end_line + 1, part.heading.level) if part.heading else (body.text_line, 1)
        if part.heading:
            entries.append(
                (part.title, level, _trim(lines[start - 1 : end]), Location(path, part.heading.line), role, False)
            )
        labels = (
            list(_run_in_labels(part, lines)) if part.blocks and (part is body.title_part or not part.heading) else []
        )
        for position, (line, label, first_text) in enumerate(labels, 1):
            last = labels[position][0] - 1 if position < len(labels) else end
            text = _trim([first_text, *(lines[n - 1] for n in range(line + 1, last + 1) if n not in field_lines)])
            entries.append((label, level + 1, text, Location(path, line), role_of(label), True))
        if not (is_decided or role or (part.name and part is not body.title_part) or _is_afterthought(part.title)):
            loose.append((start, labels[0][0] - 1 if labels else end))
    anchors = heading_anchors([entry[0] for entry in entries])
    sections = tuple(
        Section(heading, level, anchor, text, location, role, run_in)
        for (heading, level, text, location, role, run_in), anchor in zip(entries, anchors, strict=True)
    )
    if any(section.role == "decision" for section in sections):
        return sections, ""
    texts = (_trim([lines[n - 1] for n in range(start, end + 1) if n not in field_lines]) for start, end in loose)
    return sections, "\n\n".join(filter(None, texts))


@lru_cache(maxsize=4096)
def _is_afterthought(heading: str) -> bool:
    return bool(_AFTERTHOUGHT.match(heading))


def _is_bookkeeping(field: Field) -> bool:
    """Return whether a field is metadata, whose lines are left out of the record's prose."""
    return field.style != "sentence" and (not field.label or bool(known_name(field.label)))


def _trim(lines: Sequence[str]) -> str:
    """Join lines, without blank lines at either end or a closing rule."""
    text = "\n".join(lines).lstrip("\n").rstrip()
    return _CLOSING_RULE.sub("", text).rstrip() if text.endswith(("---", "***", "___")) else text


def _roles(body: Body) -> Iterator[Role | None]:
    """Yield the role of each part of a body. A part with no role of its own has that of the section that holds it."""
    above: list[tuple[int, Role | None]] = []
    for part in body.parts:
        if part.heading is None or part is body.title_part:
            yield None
            continue
        while above and above[-1][0] >= part.heading.level:
            above.pop()
        outer = above[-1][1] if above else None
        role = outer if outer == "options" and part.role != "decision" else part.role or outer
        if part.name in ("history", "links") or _is_afterthought(part.title):
            role = None
        above.append((part.heading.level, role))
        yield role


def _run_in_labels(part: BodyPart, lines: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """Yield the line number, label and remaining text of each section that starts as `**Context.** Text` does."""
    for block in part.blocks:
        items = [item.line for item in block.children] if block.kind == "list" else []
        for number in range(block.line, block.end_line + 1) if block.kind == "paragraph" else items:
            line = lines[number - 1]
            if match := _RUN_IN.match(normalised_heading(line)):
                label = (match[2] or match[3]).strip(" .:\uff1a")
                if role_of(label) not in (None, "status"):
                    yield number, label, _after_label(line, match[0].rstrip())


def _after_label(line: str, label: str) -> str:
    """Return the rest of a line as it was written, given the normalised label that it starts with."""
    end = next(end for end in range(len(line) + 1) if normalised_heading(line[:end]) == label)
    return line[end:].lstrip()


def read_blocks(body: Body, sections: Sequence[Section], problems: Problems) -> Iterator[OdrBlock]:
    """Yield a record's `odr` blocks, and report one that is in an unknown language."""
    if "odr" not in body.source.text.lower():
        return
    for block in (inner for outer in body.blocks for inner in outer.walk() if inner.kind == "code"):
        words, location = block.info.split(), Location(body.source.path, block.line)
        if "odr" not in map(str.lower, words[:2]):
            continue
        if words[0].lower() in _LANGUAGES:
            above = next((section.anchor for section in sections[::-1] if section.location.line < location.line), None)
            yield OdrBlock(words[0].lower(), tuple(words[2:]), block.text, location, above)
        else:
            message = f"a block opened with {block.info.strip()!r} declares nothing"
            problems.error(RecordCode.BLOCK, message, location, "Open it with ```toml odr, or remove the word odr.")
