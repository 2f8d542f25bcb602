"""The entry that every format of glossary is read into."""

from dataclasses import dataclass
from typing import Literal

from odrgen.base.diagnostics import Location
from odrgen.ontology.inputs.value_types import ValueType
from odrgen.rdf.terms import Term

MatchKind = Literal["exact", "close", "broad", "narrow", "related"]


@dataclass(frozen=True, slots=True, kw_only=True)
class GlossaryEntry:
    """One term of a glossary, in one language. A text that the glossary does not give is the empty string."""

    id: str
    label: str
    location: Location
    definition: str = ""
    language: str | None = None
    source: str = ""
    synonyms: tuple[str, ...] = ()
    broader: tuple[str, ...] = ()
    """The broader terms: ids or labels as written. From SKOS, the id of a concept in the same file, or else an IRI."""
    matches: tuple[tuple[MatchKind, str], ...] = ()
    """Mappings to outside terms, as (kind, target). A target is an IRI or a prefixed name, as written."""
    datatype: ValueType | None = None
    iri: str | None = None
    """The concept's own IRI, from a SKOS file or a column of IRIs."""
    written_iri: str = ""
    """The cell of that column, even if it could not be resolved."""
    kind: Term | None = None
    """The RDF type of the class or property that the entry declares. None for a plain concept."""
    links: tuple[tuple[Term, str], ...] = ()
    """Other references, as (predicate, id or label or IRI). One that leads nowhere is only a warning."""
    wording: tuple[tuple[Term, str], ...] = ()
    """Notes and further labels in the entry's language, as (predicate, text)."""
    extra: tuple[tuple[str, str], ...] = ()
    """The filled cells of unrecognised columns, as (header, text)."""
    statements: tuple[tuple[Term, Term], ...] = ()
    """The statements that no other field holds, as (predicate, object): from SKOS, or from columns of properties."""
