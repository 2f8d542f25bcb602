"""A log: one file whose sections are records."""

import re
from collections.abc import Iterator

from odrgen.diagnostics import Location, Problems
from odrgen.diagnostics.codes.records import RecordCode
from odrgen.inputs.records.body import Body
from odrgen.inputs.records.fields import body_fields
from odrgen.inputs.records.identity import REGISTERS, Identity, is_furniture, split_title
from odrgen.inputs.records.wording import is_placeholder, known_name, role_of

_MEANT_AS_ID = re.compile(rf"(?:{REGISTERS})(?:\s*[-:#]|\s\S+:)", re.IGNORECASE)


def log_entries(whole: Body, problems: Problems) -> list[tuple[Identity, Body]]:
    """The records of a log. None, if the file is not one."""
    levels = sorted({part.heading.level for part in whole.parts if part.heading and split_title(part.title)[0]})
    entries = list(_divided(whole, levels[0])) if levels else []
    numbered = [(identity, body) for body in entries if (identity := split_title(body.parts[1].title)[0])]
    if not numbered or not _is_log(numbered, levels[0]):
        return []
    first = numbered[0][1].first_line
    for body in entries:
        title = body.parts[1].title
        if split_title(title)[0] is None and not _is_template(title):
            is_meant = _MEANT_AS_ID.match(title) or _has_status(body) or any(part.role for part in body.parts[2:])
            # A heading with nothing under it only divides the log.
            if is_meant or (body.first_line > first and len(body.blocks) > 1 and not is_furniture(title)):
                message = f"the heading {title!r} has no readable number, so it is not read as a record"
                remedy = f"Start it with an id, such as {numbered[0][0].id}, or make it a deeper heading."
                report = problems.error if is_meant else problems.warn
                report(RecordCode.NUMBER, message, Location(whole.source.path, body.first_line), remedy)
    return numbered


def _is_log(numbered: list[tuple[Identity, Body]], level: int) -> bool:
    """Any document may number its sections; those of a log have a register's prefix, or a status each."""
    if level == 1 and len(numbered) == 1:
        return False
    if any(identity.is_registered and identity.prefix != "DECISION" for identity, _ in numbered):
        return True
    return 2 * sum(_has_status(body) or any(part.role for part in body.parts) for _, body in numbered) > len(numbered)


def _has_status(body: Body) -> bool:
    return any(field.name == "status" for field in body_fields(body))


def _is_template(title: str) -> bool:
    rest = title.partition(":")[2].strip()
    return is_furniture(title.partition(":")[0]) and (
        not rest or is_placeholder(rest) or rest.lower().endswith("title")
    )


def _divided(whole: Body, level: int) -> Iterator[Body]:
    """The sections at a level. One named as a record's section is, such as Context, stays with the one before."""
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
