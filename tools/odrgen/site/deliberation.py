"""Words who took part in a decision, and which options they weighed, for a record's page."""

import re
from typing import NamedTuple

from odrgen.base.diagnostics import shortened
from odrgen.records.reading.field_names import words_of
from odrgen.records.reading.record import PersonRole, Record
from odrgen.site.addresses import Ref, section_id
from odrgen.site.people_page import person_ref
from odrgen.site.record_metadata import contacts_of

_ROLES: dict[PersonRole, str] = {
    "decider": "Deciders",
    "author": "Authors",
    "consulted": "Consulted",
    "informed": "Informed",
}
_SENTENCE_END = re.compile(r"(?<=[a-z)]{3})\. (?=[A-Z])")
_LONGEST_NAME, _LONGEST_NAMES = 140, 400


class WeighedOption(NamedTuple):
    """An option that a record lists. `id` is that of the section that says most about it."""

    name: str
    id: str
    is_chosen: bool


def people_of(record: Record) -> list[tuple[str, list[Ref]]]:
    """Return each role that a record fills, such as "Deciders", with the names in it."""
    filled = [(heading, list(map(person_ref, record.names_of(role)))) for role, heading in _ROLES.items()]
    filled += [(heading, [Ref(shortened(names, _LONGEST_NAMES))]) for heading, names in contacts_of(record)]
    return [(heading, names) for heading, names in filled if names]


def options_of(record: Record) -> list[WeighedOption]:
    """Return a record's options. Each leads to the section with its name, or else to the one that lists it."""
    sections = [section for section in record.sections if section.anchor]
    by_heading = {tuple(words_of(section.heading)): section for section in sections}
    options = []
    for option in record.options:
        above = (section for section in reversed(sections) if (section.location.line or 0) <= option.line)
        section = by_heading.get(tuple(words_of(option.name))) or next(above, None)
        name = shortened(_SENTENCE_END.split(option.name)[0], _LONGEST_NAME)
        options.append(WeighedOption(name, section_id(section.anchor) if section else "", option.is_chosen))
    return options
