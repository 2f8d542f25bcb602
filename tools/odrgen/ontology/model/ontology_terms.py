"""The ontology's classes and properties, and the shapes that records declare."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Literal, TypeAlias

from odrgen.ontology.model.constraints import Constraint, Count, InRange, OneOf
from odrgen.ontology.model.meanings import Meaning
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.provenance import Declaration
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.graph import Value
from odrgen.rdf.namespaces import OWL, RDF
from odrgen.rdf.terms import Term

ShaclSeverity: TypeAlias = Literal["Violation", "Warning", "Info"]
Links: TypeAlias = tuple[tuple[Term, Term], ...]
"""Predicates, each with its object."""


class TermKind(Enum):
    CLASS = OWL.Class
    DATATYPE_PROPERTY = OWL.DatatypeProperty
    OBJECT_PROPERTY = OWL.ObjectProperty
    PROPERTY = RDF.Property
    """Admits both literals and nodes."""


@dataclass(frozen=True, slots=True)
class PropertyRule:
    """What a record in force demands of a property, wherever it is used."""

    targets: tuple[Term, ...]
    """The classes whose members it judges. With none, it judges whatever has the property."""
    count: Count | None
    values: OneOf | InRange | None
    admits_null: bool
    deprecated_values: tuple[Term, ...]
    severity: ShaclSeverity
    message: str | None


@dataclass(frozen=True, slots=True)
class Retirement:
    """A record's decision to rename or retire one term."""

    by: Declaration
    replacements: tuple[Term, ...]
    reason: str | None
    is_rename: bool
    """Whether its one replacement has taken over its paths, and the references to it."""


@dataclass(frozen=True, slots=True, eq=False)
class OntologyTerm:
    """A class or a property, whether a record declares it, the term map names it or a place gives rise to it."""

    iri: Term
    kind: TermKind
    name: str
    """Its local name: as declared or mapped, or else that of its place. An outside term has its prefixed name."""
    labels: Mapping[str, str]
    """By language."""
    other_labels: tuple[str, ...]
    comments: tuple[str, ...]
    meaning: Meaning
    sources: tuple[Term, ...]
    places: tuple[Place, ...]
    nodes: tuple[SchemaNode, ...]
    """The subschemas whose titles and descriptions are about this term."""
    parents: tuple[Term, ...]
    domains: tuple[Term, ...]
    ranges: tuple[Term, ...]
    has_open_domain: bool
    """Whether several domains are only the classes that it is known to be used on, and not a union that it entails."""
    has_open_range: bool
    schemes: tuple[Term, ...]
    keys: tuple[Term, ...]
    links: Links
    """Its other relations, such as matches, inverses and replacements."""
    declared: Declaration | None
    rule: PropertyRule | None
    ufo: str | None
    identity: str | None
    is_retired: bool
    """Whether the record that declares it is no longer in force, or another has retired it."""
    retirement: Retirement | None
    is_shared: bool
    """Whether it carries only what its places agree on, and leaves the rest of their wording to their shapes."""
    is_outside: bool
    """Whether it belongs to another vocabulary. The output then uses it, and does not describe it."""
    is_adopted: bool
    """Whether a hand-written file describes it. The output then adds only what a record states in so many words."""
    module: str | None

    @property
    def profiles(self) -> frozenset[str]:
        """The profiles that add this term. Empty where the base has it."""
        if self.declared or self.retirement or self.is_adopted or not all(place.profiles for place in self.places):
            return frozenset()
        return frozenset(name for place in self.places for name in place.profiles)

    @property
    def is_deprecated(self) -> bool:
        """Whether it is retired, or every subschema about it says `deprecated`."""
        in_schema = self.nodes and all(node.annotations.get("deprecated") is True for node in self.nodes)
        return self.is_retired or bool(in_schema)


@dataclass(frozen=True, slots=True)
class PathShape:
    """What a declared shape demands of the values at one path."""

    iri: Term
    written_path: str
    path: Value
    constraints: tuple[Constraint, ...]
    severity: ShaclSeverity
    message: str | None


@dataclass(frozen=True, slots=True, eq=False)
class DeclaredShape:
    """A `[shape]` of a record."""

    iri: Term
    declared: Declaration
    labels: Mapping[str, str]
    definitions: Mapping[str, str]
    sources: tuple[Term, ...]
    links: Links
    """Its links to the shapes that it replaces, and that replace it."""
    targets: tuple[Term, ...]
    paths: tuple[PathShape, ...]
    queries: tuple[str, ...]
    """SELECT queries, each row of which is a breach."""
    rules: tuple[str, ...]
    """CONSTRUCT queries, whose triples are added before validation."""
    prefixes: Mapping[str, str]
    """Those that its SPARQL needs."""
    severity: ShaclSeverity
    message: str | None
