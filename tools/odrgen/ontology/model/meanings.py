"""What a term means, and which source says so."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from odrgen.base.diagnostics import Location
from odrgen.base.unicode import casefold
from odrgen.ontology.model.freezing import no_entries
from odrgen.ontology.model.provenance import Declaration
from odrgen.ontology.model.string_formats import TYPED_FORMATS
from odrgen.rdf.namespaces import RDFS, XSD
from odrgen.rdf.terms import Term


class Origin(StrEnum):
    """The kinds of source that can define a term, in order of precedence."""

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
    definitions: Mapping[str, str] = no_entries()
    """By language."""
    labels: Mapping[str, str] = no_entries()
    synonyms: tuple[tuple[str, str], ...] = ()
    """Language and text."""
    datatype: Term | None = None
    id: str = ""
    """What a glossary or an outside source calls its entry."""

    def contradicts(self, other: "SourceClaim") -> bool:
        """Return whether two sources define the term differently, case, spacing and a final full stop aside."""
        shared = self.definitions.keys() & other.definitions.keys()
        return any(_plain(self.definitions[tag]) != _plain(other.definitions[tag]) for tag in shared)

    def disputes(self, datatype: Term | None) -> bool:
        """Return whether this source gives the term another datatype."""
        if {self.datatype, datatype} & {None, RDFS.Literal}:
            return False
        # To JSON Schema a date is a string, so there the one only refines the other.
        refined = self.origin is Origin.schema and self.datatype == XSD.string and datatype in TYPED_FORMATS.values()
        return datatype != self.datatype and not refined


@dataclass(frozen=True, slots=True)
class Meaning:
    """What all the sources say of a term, and which of them defines it."""

    claims: tuple[SourceClaim, ...] = ()
    """In order of precedence. The schema is among them only where another source knows the term too."""
    winner: SourceClaim | None = None
    reason: str = ""
    resolution: Declaration | None = None
    """The `[resolve]` that chose among the sources."""
    datatype: Term | None = None


def datatype_name(datatype: Term | None) -> str:
    return f"xsd:{(datatype or '')[:-1].rpartition('#')[2]}"


def _plain(text: str) -> str:
    return casefold(" ".join(text.split()).rstrip("."))
