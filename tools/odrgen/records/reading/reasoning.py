"""Reads why a record decides as it does: its drivers, its options, and the good and bad consequences."""

from collections.abc import Iterator
from itertools import pairwise

from odrgen.records.reading.arguments import is_filled, pros_and_cons, whole_text
from odrgen.records.reading.body import Body
from odrgen.records.reading.considered_options import read_options
from odrgen.records.reading.field_names import role_of, words_of
from odrgen.records.reading.option_lists import names_options
from odrgen.records.reading.record import Reasoning, Role
from odrgen.text.markup.source import Block

_NOT_DRIVERS = {"non", "not", "out", "anti"}


def read_reasoning(body: Body) -> Reasoning:
    """Return the reasoning that a record sets out in lists and under the usual headings."""
    good, bad = pros_and_cons(body, list(_blocks_of(body, "consequences", "decision")))
    return Reasoning(tuple(dict.fromkeys(filter(is_filled, _drivers(body)))), read_options(body), good, bad)


def _drivers(body: Body) -> Iterator[str]:
    is_wanted = True
    for block in _blocks_of(body, "drivers", "context"):
        if block.kind == "heading" or (block.kind == "paragraph" and block.text.rstrip("*_").endswith((":", "oals"))):
            is_wanted = not _NOT_DRIVERS.intersection(words_of(block.text))
        elif block.kind == "list" and is_wanted:
            yield from (whole_text(body, item) for item in block.children)


def _blocks_of(body: Body, role: Role, outer_role: Role) -> Iterator[Block]:
    """Yield the headings and blocks of the sections with a role, at the top or directly within an `outer_role` one.

    Elsewhere they are about something else, such as one of the options.
    """
    above: list[tuple[int, Role | None]] = []
    for part in body.parts:
        if part.heading is None or part is body.title_part:
            yield from _after_label(body, part.blocks, role)
            continue
        while above and above[-1][0] >= part.heading.level:
            above.pop()
        above.append((part.heading.level, "options" if names_options(part.title) else part.role))
        roles = [own for _, own in above]
        if role in roles and set(roles[: roles.index(role)]) <= {outer_role} and "options" not in roles:
            yield from (part.heading, *part.blocks)


def _after_label(body: Body, blocks: list[Block], role: Role) -> Iterator[Block]:
    """Yield each label that stands in place of a heading, such as `**Drivers:**`, and the list after it."""
    for label, block in pairwise(blocks):
        if label.kind == "paragraph" and block.kind == "list" and role_of(body.plain(label.text)) == role:
            yield from (label, block)
