"""Prepares the page that lists who took part in the decisions, which is where the IRI of an agent leads."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from odrgen.records.reading.people import person_key
from odrgen.records.reading.record import PersonRole, Record
from odrgen.site.addresses import Ref, digest, listing

PEOPLE = Ref("People", listing("people"), summary="Who took part in the decisions, as the records name them.")

_PARTS: dict[PersonRole, str] = {
    "decider": "Decided",
    "author": "Wrote",
    "consulted": "Consulted on",
    "informed": "Informed of",
}


class Participant(NamedTuple):
    """A person or a team, with its records under headings such as "Decided"."""

    id: str
    name: str
    records: list[tuple[str, list[Ref]]]


def person_ref(name: str) -> Ref:
    """Return the link to the entry of a person or a team, however the name is spelt."""
    return Ref(name, f"{PEOPLE.path}#{_person_id(name)}", "person")


def participants(records: Iterable[tuple[Record, Ref]]) -> list[Participant]:
    """Return everyone whom the records name, in order of name. Each has the spelling that the decisions graph has."""
    spellings: dict[str, str] = {}
    refs: dict[str, dict[PersonRole, list[Ref]]] = defaultdict(lambda: defaultdict(list))
    for record, ref in records:
        for name, role in record.people:
            key = person_key(name)
            spellings[key] = min(name, spellings.get(key, name))
            refs[key][role].append(ref)
    return [
        Participant(
            _person_id(name), name, [(part, refs[key][role]) for role, part in _PARTS.items() if role in refs[key]]
        )
        for key, name in sorted(spellings.items())
    ]


def _person_id(name: str) -> str:
    return f"a-{digest(person_key(name))}"
