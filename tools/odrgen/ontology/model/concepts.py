"""SKOS concepts: those of the schemes of allowed values, and those of the glossary."""

from collections.abc import Mapping
from dataclasses import dataclass

from odrgen.base.diagnostics import Location
from odrgen.ontology.model.ontology_terms import Links
from odrgen.ontology.model.provenance import Declaration
from odrgen.rdf.terms import Term

Columns = tuple[tuple[str, str], ...]
"""The cells of a table's row that odrgen has no other use for, each as its header and its text."""


@dataclass(frozen=True, slots=True)
class Concept:
    """One allowed value. Labels and definitions are by language."""

    iri: Term
    notation: Term
    text: str
    labels: Mapping[str, str]
    definitions: Mapping[str, str]
    links: Links
    is_deprecated: bool


@dataclass(frozen=True, slots=True, eq=False)
class Scheme:
    """A set of allowed values, which a record declares or a schema lists."""

    iri: Term
    labels: Mapping[str, str]
    definitions: Mapping[str, str]
    concepts: Mapping[Term, Concept]
    """By notation."""
    sources: tuple[Term, ...]
    links: Links
    declared: Declaration | None
    profiles: frozenset[str]
    """The profiles that add this scheme. Empty where the base has it."""
    is_retired: bool
    is_outside: bool
    """Whether another vocabulary or a hand-written file describes it. The output then only links to it."""


@dataclass(frozen=True, slots=True, eq=False)
class GlossaryConcept:
    """One entry of the glossary, in all its languages."""

    iri: Term
    location: Location
    statements: Links
    """Its labels, definitions and sources, and whatever else a SKOS file says of it."""
    links: Links
    """Its broader terms and its matches."""
    columns: Columns
