"""Collects who took part in a decision, and which options they weighed."""

import re
from typing import NamedTuple

from odrgen.base import unicode
from odrgen.base.diagnostics import shortened
from odrgen.records.edits.field_positions import body_of
from odrgen.records.mining.verification.listed_options import listings
from odrgen.records.reading.body import Body
from odrgen.records.reading.field_names import is_nothing, is_placeholder, words_of
from odrgen.records.reading.record import Record
from odrgen.site.addresses import section_id

_ROLES = {
    "Deciders": ("deciders", "decider", "decision-makers", "decision-maker", "decided-by", "approved-by", "approvers"),
    "Authors": ("authors", "author"),
    "Owners": ("owners", "owner"),
    "Reviewers": ("reviewers", "reviewed-by"),
    "Consulted": ("consulted",),
    "Informed": ("informed",),
}
_CHOICE = re.compile(r"\bchosen (?:option|alternative)s?\W+(.+?)(?:\W+because\b|$)", re.IGNORECASE)
_MARKED_CHOSEN = re.compile(r"\W*[(\[](?:chosen|selected)[)\]]", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:option|alternative) \w{1,2}\b")
_SENTENCE_END = re.compile(r"(?<=[a-z)]{3})\. (?=[A-Z])")
_LONGEST_NAME, _LONGEST_NAMES, _LONGEST_CHOICE = 140, 400, 1000


class WeighedOption(NamedTuple):
    """An option that a record lists. `id` is that of the section that says most about it."""

    name: str
    id: str
    is_chosen: bool


def people_of(record: Record) -> list[tuple[str, str]]:
    """Return each role that a record fills, such as "Deciders", with the names as it writes them."""
    body, values = body_of(record), {field.name: field for field in reversed(record.fields)}
    fields = ((role, next((values[name] for name in names if name in values), None)) for role, names in _ROLES.items())
    people = ((role, body.plain(field.value, field.line)) for role, field in fields if field)
    return [(role, shortened(names, _LONGEST_NAMES)) for role, names in people if not _is_blank(names)]


def options_of(record: Record) -> list[WeighedOption]:
    """Return the options that a record lists. One is chosen only where the record says so in as many words."""
    body = body_of(record)
    listed = [option for options in listings(body, ()) for option in options if not _is_blank(option.name)]
    chosen = _chosen(body, [option.name for option in listed])
    sections = [section for section in record.sections if section.anchor]
    by_heading = {_key(section.heading): section for section in sections}
    options = []
    for option in listed:
        above = (section for section in reversed(sections) if (section.location.line or 0) <= option.extents[-1][0])
        section = by_heading.get(_key(option.name)) or next(above, None)
        name = shortened(_SENTENCE_END.split(_MARKED_CHOSEN.sub("", option.name))[0].rstrip(".:"), _LONGEST_NAME)
        options.append(WeighedOption(name, section_id(section.anchor) if section else "", option.name in chosen))
    return options


def _chosen(body: Body, names: list[str]) -> list[str]:
    """Return the names that are marked as chosen, or else the one that follows "Chosen option"."""
    if marked := [name for name in names if _MARKED_CHOSEN.search(name)]:
        return marked
    paragraphs = (block for part in body.parts for block in part.blocks if block.kind == "paragraph")
    texts = (body.plain(block.text)[:_LONGEST_CHOICE] for block in paragraphs if "chosen" in unicode.lower(block.text))
    choice = next((_key(match[1]) for match in map(_CHOICE.search, texts) if match), "")
    if not choice:
        return []
    number = _NUMBERED.match(choice)
    keys = {name: _key(name) for name in names}
    named_whole = [name for name, key in keys.items() if f"{choice} ".startswith(f"{key} ")]
    named_in_short = [name for name, key in keys.items() if f" {number[0] if number else choice} " in f" {key} "]
    return [max(named_whole, key=len)] if named_whole else named_in_short if len(named_in_short) == 1 else []


def _key(text: str) -> str:
    return " ".join(words_of(text))


def _is_blank(text: str) -> bool:
    return is_nothing(text) or is_placeholder(text)
