"""What a glossary says of one term in one language."""

from dataclasses import dataclass
from typing import Literal

from odrgen.base.diagnostics import Location
from odrgen.ontology.inputs.value_types import ValueType
from odrgen.rdf.terms import Term

MatchKind = Literal["exact", "close", "broad", "narrow", "related"]


@dataclass(frozen=True, slots=True, kw_only=True)
class GlossaryEntry:
    """Text that is not stated is empty."""

    id: str
    label: str
    location: Location
    definition: str = ""
    language: str | None = None
    source: str = ""
    synonyms: tuple[str, ...] = ()
    broader: tuple[str, ...] = ()
    """Ids or labels as written; from SKOS, the id of a concept in the same file, else an IRI."""
    matches: tuple[tuple[MatchKind, str], ...] = ()
    """Each target is an IRI or a prefixed name, as written."""
    datatype: ValueType | None = None
    iri: str | None = None
    """The concept's own IRI, where the glossary is SKOS."""
    extra: tuple[tuple[str, str], ...] = ()
    """The other columns that are not empty, as (header, text)."""
    statements: tuple[tuple[Term, Term], ...] = ()
    """From SKOS, what else is said of the concept, exactly as it is written."""
