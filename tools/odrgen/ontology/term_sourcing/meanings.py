"""What a term means, and which source says so."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from odrgen.base.diagnostics import Location
from odrgen.ontology.inputs.declarations import Declared, ResolveDeclaration
from odrgen.ontology.term_sourcing.slots import TYPED_FORMATS
from odrgen.rdf.namespaces import RDFS, XSD
from odrgen.rdf.terms import Term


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
class SourceClaim:
    """What one source says of a term."""

    origin: Origin
    location: Location
    citations: tuple[Term, ...] = ()
    definitions: Mapping[str, str] = field(default_factory=dict)
    """By language."""
    labels: Mapping[str, str] = field(default_factory=dict)
    synonyms: tuple[tuple[str, str], ...] = ()
    """Language and text."""
    datatype: Term | None = None

    def contradicts(self, other: "SourceClaim") -> bool:
        """Case, spacing and a final full stop make no difference."""
        shared = self.definitions.keys() & other.definitions.keys()
        return any(_plain(self.definitions[tag]) != _plain(other.definitions[tag]) for tag in shared)

    def disputes(self, datatype: Term | None) -> bool:
        if {self.datatype, datatype} & {None, RDFS.Literal}:
            return False
        # To JSON Schema a date is a string, so there the one only refines the other.
        refined = self.origin is Origin.schema and self.datatype == XSD.string and datatype in TYPED_FORMATS.values()
        return datatype != self.datatype and not refined


@dataclass(frozen=True, slots=True)
class Meaning:
    candidates: tuple[SourceClaim, ...] = ()
    """In order of precedence. The schema is among them only where another source knows the term too."""
    winner: SourceClaim | None = None
    reason: str = ""
    resolution: Declared[ResolveDeclaration] | None = None
    datatype: Term | None = None


def _plain(text: str) -> str:
    return " ".join(text.split()).rstrip(".").casefold()
