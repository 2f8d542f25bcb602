"""The resolved model that emitters and the lifter read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from odrgen.inputs.declarations import Declared, PropertyDeclaration
from odrgen.inputs.loading import Inputs
from odrgen.inputs.schema.model import Schema, SchemaNode
from odrgen.model.terms import Term
from odrgen.term_sourcing.additions import Addition
from odrgen.term_sourcing.citations import Citations
from odrgen.term_sourcing.dictionary import Row
from odrgen.term_sourcing.glossary import GlossaryConcept
from odrgen.term_sourcing.governance import Governance
from odrgen.term_sourcing.names import Names
from odrgen.term_sourcing.places import Place, Places
from odrgen.term_sourcing.recursion import Recursion
from odrgen.term_sourcing.references import References
from odrgen.term_sourcing.schemes import Scheme
from odrgen.term_sourcing.terms import OntologyTerm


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
    governance: Governance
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
    rows: Mapping[Place, list[Row]]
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
