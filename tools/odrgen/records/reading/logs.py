"""Splits a log, which is one file whose sections are records, into those records."""

import re
from collections.abc import Iterator

from odrgen.base.codes.record_codes import RecordCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.body import Body
from odrgen.records.reading.field_names import is_placeholder, known_name, role_of
from odrgen.records.reading.fields import body_fields
from odrgen.records.reading.identity import (
    REGISTERS,
    Identity,
    date_in_name,
    is_support_file,
    leading_id,
    split_title,
    split_word_id,
)
from odrgen.records.reading.labelled import labelled_fields
from odrgen.text.markup.enrichment import heading_anchors

_MEANT_AS_ID = re.compile(rf"(?:{REGISTERS})(?:\s*[-:#]|\s\S+:)", re.IGNORECASE)
_NAMED_AS_LOG = PinnedPattern(r"(?i)(?:\w+[-_ ])?(?:decisions|adrs?|(?:decisions?|adr)[-_ ]?(?:log|records|register))")
_WORD = PinnedPattern(r"\w+")


def is_named_as_log(name: str) -> bool:
    """Return whether a file's name, without its suffix, is one such as `DECISIONS` or `decision-log`."""
    return bool(_NAMED_AS_LOG.fullmatch(name))


def log_entries(whole: Body, name: str, problems: Problems) -> list[tuple[Identity, Body]]:
    """Return the id and body of each record of a log, or an empty list if the file is not a log."""
    is_named = is_named_as_log(name)
    ids = [
        (part.heading.level, heading_id)
        for part in whole.parts
        if part.heading and (heading_id := _heading_id(part.title, in_named_log=is_named))
    ]
    if is_named and not any(heading_id.prefix for _, heading_id in ids) and (dated := _dated_entries(whole)):
        return dated
    # The chapters that group a log's records may be numbered too.
    levels = sorted({level for level, heading_id in ids if heading_id.is_registered} or {level for level, _ in ids})
    entries = list(_divided(whole, levels[0])) if levels else []
    prefixes = {heading_id.prefix for _, heading_id in ids} - {""}
    numbered = [(identity, body) for body in entries if (identity := _entry_id(body.parts[1].title, prefixes))]
    if not numbered or not _is_log(numbered, levels[0], is_named=is_named):
        return []
    first = numbered[0][1].first_line
    for body in entries:
        title = body.parts[1].title
        if _entry_id(title, prefixes) is None and not _is_template(title):
            is_meant = _MEANT_AS_ID.match(title) or _has_status(body) or any(part.role for part in body.parts[2:])
            # A heading with nothing under it only divides the log.
            if is_meant or (body.first_line > first and len(body.blocks) > 1 and not is_support_file(title)):
                message = f"the heading {title!r} has no readable number, so it is not read as a record"
                remedy = f"Start it with an id, such as {numbered[0][0].id}, or make it a deeper heading."
                report = problems.error if is_meant else problems.warn
                report(RecordCode.NUMBER, message, Location(whole.source.path, body.first_line), remedy)
    return numbered


def _heading_id(title: str, *, in_named_log: bool) -> Identity | None:
    """Return the id that a heading starts with. A word id alone does not make a log of a file."""
    return split_title(title)[0] or (split_word_id(title)[0] if in_named_log else None)


def _entry_id(title: str, prefixes: set[str]) -> Identity | None:
    """Return the id in a heading. `D-3 Title` has one where other headings show that `D` is a prefix."""
    leading = leading_id(title)
    numbered = split_title(title, leading if leading and leading.prefix in prefixes else None)[0]
    return numbered or split_word_id(title)[0]


def _dated_entries(whole: Body) -> list[tuple[Identity, Body]]:
    """Return the records of a log that has dates in place of numbers. Each one's id is its heading's anchor."""
    levels = [part.heading.level for part in whole.parts if part.heading and date_in_name(part.title)]
    if len(levels) < 2:
        return []
    entries = [body for body in _divided(whole, min(levels)) if date_in_name(body.parts[1].title) or _has_status(body)]
    anchors = heading_anchors(" ".join(_WORD.findall(body.parts[1].title)) for body in entries)
    return [(Identity(anchor), body) for anchor, body in zip(anchors, entries, strict=True)]


def _is_log(numbered: list[tuple[Identity, Body]], level: int, *, is_named: bool) -> bool:
    """Return whether numbered sections are records.

    Any document may number its sections; those of a log have a register's prefix, or a status each.
    """
    if level == 1 and len(numbered) == 1:
        return False
    if any(identity.is_registered and identity.prefix != "DECISION" for identity, _ in numbered):
        return True
    if is_named and all(identity.prefix or identity.is_padded for identity, _ in numbered):
        return True
    return 2 * sum(_is_like_a_record(body) for _, body in numbered) > len(numbered)


def _is_like_a_record(body: Body) -> bool:
    labels = (field.label for field in labelled_fields(body.parts[1].blocks))
    return _has_status(body) or any(part.role for part in body.parts) or "decision" in map(role_of, labels)


def _has_status(body: Body) -> bool:
    return any(field.name == "status" for field in body_fields(body))


def _is_template(title: str) -> bool:
    after_colon = title.partition(":")[2].strip()
    return is_support_file(title.partition(":")[0]) and (
        not after_colon or is_placeholder(after_colon) or after_colon.lower().endswith("title")
    )


def _divided(whole: Body, level: int) -> Iterator[Body]:
    """Yield the sections at a level. One with a usual section name, such as Context, stays with the one before."""
    titles = {part.heading.line: part.title for part in whole.parts if part.heading}
    cuts = [
        index
        for index, block in enumerate(whole.blocks)
        if block.kind == "heading" and block.level <= level and not _is_section(titles[block.line], block.level, level)
    ]
    for start, end in zip(cuts, [*cuts[1:], len(whole.blocks)], strict=False):
        blocks = list(whole.blocks[start:end])
        while blocks[-1].kind == "rule":
            blocks.pop()
        if blocks[0].level == level:
            yield Body(whole.source, blocks, blocks[0].line, blocks[-1].end_line)


def _is_section(title: str, level: int, level_of_records: int) -> bool:
    return (
        level == level_of_records
        and bool(role_of(title) or known_name(title))
        and not (split_title(title)[0] or _MEANT_AS_ID.match(title))
    )
