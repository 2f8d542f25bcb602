"""The resolved model that emitters and the lifter read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from odrgen.ontology.inputs.declarations import Declared, PropertyDeclaration
from odrgen.ontology.inputs.project_inputs import Inputs
from odrgen.ontology.model.subschemas import Schema, SchemaNode
from odrgen.ontology.term_sourcing.additions import Addition
from odrgen.ontology.term_sourcing.citations import Citations
from odrgen.ontology.term_sourcing.dictionary_schema import DictionaryRow
from odrgen.ontology.term_sourcing.glossary_concepts import GlossaryConcept
from odrgen.ontology.term_sourcing.in_force import DeclarationsInForce
from odrgen.ontology.term_sourcing.names import Names
from odrgen.ontology.term_sourcing.ontology_terms import OntologyTerm
from odrgen.ontology.term_sourcing.places import Place, Places
from odrgen.ontology.term_sourcing.recursion import Recursion
from odrgen.ontology.term_sourcing.schemes import Scheme
from odrgen.ontology.term_sourcing.term_references import References
from odrgen.rdf.terms import Term


@dataclass(frozen=True, slots=True)
class Structure:
    """A schema that documents are held to."""

    schema: Schema
    recursion: Recursion


@dataclass(frozen=True, slots=True, eq=False)
class Ontology:
    inputs: Inputs
    names: Names
    prefixes: Mapping[str, str]
    references: References
    citations: Citations
    governance: DeclarationsInForce
    declared: Mapping[Term, Declared[Any]]
    """Every class, property, scheme, concept and shape that a record declares."""
    replacements: Mapping[Term, Sequence[tuple[Term, Term]]]
    terms: Mapping[Term, OntologyTerm]
    schemes: Mapping[Place, Scheme]
    declared_schemes: Mapping[Term, Scheme]
    glossary: Sequence[GlossaryConcept]
    additions: Sequence[Addition]

    places: Places
    structure: Structure | None
    profiles: Mapping[str, Structure]
    contexts: Mapping[str, Term]
    """By profile, the bounded context that the project file gives it."""
    rows: Mapping[Place, list[DictionaryRow]]
    dictionary_addition: SchemaNode | None
    """What a dictionary adds to the root of a schema."""
    carried: frozenset[tuple[Place, str | None]]
    """The titles and descriptions that are on a term, each with its place."""
    declared_properties: Mapping[Term, Declared[PropertyDeclaration]]
    softened: Mapping[SchemaNode, Term]
    """The slots whose faults are declared to be less than violations, and the class that their shapes target."""

    @property
    def language(self) -> str:
        return self.inputs.project.ontology.language

    @property
    def strict_integers(self) -> bool:
        return bool(self.structure and self.structure.schema.strict_integers)

    @property
    def modules(self) -> list[str]:
        declarations = (*self.governance.live, *self.governance.retired)
        return sorted({declared.record.module for declared in declarations if declared.record.module})
