"""What a term means, and which source says so."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from odrgen.diagnostics import Location
from odrgen.model.terms import Term
from odrgen.term_sourcing.names import folded


class Origin(StrEnum):
    """In order of precedence."""

    record = "record"
    standard = "standard"
    framework = "framework"
    regulator = "regulator"
    glossary = "glossary"
    dictionary = "dictionary"
    schema = "schema"


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """What one source says of a term."""

    origin: Origin
    location: Location
    citations: tuple[Term, ...]
    definitions: Mapping[str, str] = field(default_factory=dict)
    """By language."""
    labels: Mapping[str, str] = field(default_factory=dict)
    synonyms: tuple[tuple[str, str], ...] = ()
    """Language and text."""


@dataclass(frozen=True, slots=True)
class Meaning:
    candidates: tuple[Candidate, ...] = ()
    winner: Candidate | None = None


class Lexicon:
    """The sources that know terms by name or by path, ignoring case and spacing."""

    def __init__(self) -> None:
        self._known: dict[str, list[Candidate]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._known)

    def add(self, candidate: Candidate, names: Iterable[str]) -> None:
        for name in set(map(folded, names)):
            self._known[name].append(candidate)

    def lookup(self, names: Iterable[str]) -> list[Candidate]:
        return list(dict.fromkeys(found for name in names for found in self._known.get(folded(name), ())))


def choose(candidates: Iterable[Candidate]) -> Meaning:
    ranked = sorted(candidates, key=lambda candidate: list(Origin).index(candidate.origin))
    return Meaning(tuple(ranked), next((each for each in ranked if each.definitions), None))
