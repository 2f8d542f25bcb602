"""The ontology's classes and properties."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from odrgen.ontology.inputs.declarations import Declared
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.ontology.term_sourcing.meanings import Meaning
from odrgen.ontology.term_sourcing.places import Place
from odrgen.rdf.namespaces import OWL, RDF
from odrgen.rdf.terms import Term


class TermKind(Enum):
    CLASS = OWL.Class
    DATATYPE_PROPERTY = OWL.DatatypeProperty
    OBJECT_PROPERTY = OWL.ObjectProperty
    PROPERTY = RDF.Property
    """Admits both literals and nodes."""


@dataclass(slots=True, eq=False)
class OntologyTerm:
    iri: Term
    kind: TermKind
    name: str
    """Its local name: as declared, or else that of its place."""
    label: str
    places: list[Place] = field(default_factory=list)
    nodes: list[SchemaNode] = field(default_factory=list)
    """The subschemas whose titles and descriptions are about this term."""
    comments: list[str] = field(default_factory=list)
    other_labels: list[str] = field(default_factory=list)
    sources: list[Term] = field(default_factory=list)
    declared: Declared[Any] | None = None
    meaning: Meaning = field(default_factory=Meaning)
    parents: list[Term] = field(default_factory=list)
    domains: list[Term] = field(default_factory=list)
    ranges: list[Term] = field(default_factory=list)
    schemes: list[Term] = field(default_factory=list)
    keys: list[Term] = field(default_factory=list)
    relations: list[tuple[Term, Term]] = field(default_factory=list)
    """What else its record declares for the class graph."""
    deprecated: bool = False
    """The record that declares it has been superseded."""
    schema_range: Term | None = None

    @property
    def module(self) -> str | None:
        return self.declared.record.module if self.declared else None

    @property
    def profiles(self) -> set[str]:
        """The profiles that add this term. Empty where the base has it."""
        if self.declared or not all(place.profiles for place in self.places):
            return set()
        return {name for place in self.places for name in place.profiles}
