"""The ontology as one frozen value. Term sourcing ends in it, and nothing after that reads the raw inputs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from odrgen.base.diagnostics import Location
from odrgen.ontology.model.adopted import AdoptedFile, Adoption, GraphName, Statements
from odrgen.ontology.model.bindings import Bindings
from odrgen.ontology.model.concepts import Columns, GlossaryConcept, Scheme
from odrgen.ontology.model.json_values import canonical_json
from odrgen.ontology.model.names import Names
from odrgen.ontology.model.ontology_terms import DeclaredShape, Links, OntologyTerm, Retirement
from odrgen.ontology.model.places import Place, Places
from odrgen.ontology.model.provenance import DecisionLog, Declaration
from odrgen.ontology.model.recursion import Recursion
from odrgen.ontology.model.subschemas import Pointer, Schema, SchemaNode, Unchecked
from odrgen.ontology.model.term_map import TermMap
from odrgen.rdf.graph import Triple
from odrgen.rdf.terms import Term
from odrgen.text.located import Keys


@dataclass(frozen=True, slots=True)
class Header:
    """What the project file says of the ontology as a whole."""

    title: str
    version: str
    language: str
    statements: Links
    """Its titles, descriptions, makers, licence and dates, and the release before it."""


@dataclass(frozen=True, slots=True)
class Structure:
    """A schema that documents are held to."""

    schema: Schema
    recursion: Recursion
    definition: SchemaNode | None = None
    """The definition that documents are read as, if they are not read as the root."""

    @property
    def document(self) -> SchemaNode:
        """The subschema of a whole document."""
        return self.definition or self.schema.root


class FormQuestion(NamedTuple):
    """Where an overlay gives a question of the form its reference."""

    reference: str
    overlay: str
    pointer: Pointer
    """Within the overlay."""
    is_renumbered: bool
    """Whether a later overlay gives the same question another reference."""
    locate: Callable[[], Location]


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """A variant of the shapes, made by merging overlays onto the schema, by hand-written shapes, or by both."""

    name: str
    structure: Structure | None
    """The base's own, where it has no overlays."""
    shapes: tuple[AdoptedFile, ...]
    version: str | None
    context: str | None
    context_term: Term | None
    """Its bounded context: a declared concept, an IRI or text."""
    overlays: tuple[str, ...]
    """The names of their files."""
    question_key: str | None
    questions: tuple[FormQuestion, ...]
    locate: Callable[[Keys], Location] = field(repr=False)
    """Gives the line of an overlay that comes nearest to a pointer into the merged schema."""


@dataclass(frozen=True, slots=True, eq=False)
class ShapeWording:
    """Which wording and citations of places stand on their shapes, because no term carries them."""

    carried: frozenset[tuple[Place, str | None]]
    """The titles and descriptions that are on a term, each with its place."""
    shared_slots: frozenset[Place]
    """The slots of shared properties, whose own titles and descriptions name their property shapes."""
    citations: Mapping[tuple[str, Pointer], Term]
    """By a subschema's file and pointer, the citation for its shape."""
    from_rows: Mapping[Place, Links]
    """What the dictionary says of a slot."""


class RowNote(NamedTuple):
    """A row of the dictionary, and its cells that constrain nothing."""

    location: Location
    columns: Columns


@dataclass(frozen=True, slots=True, eq=False)
class Addition:
    """Statements that a record adds to a graph as they are: advice, or a `turtle odr` block."""

    declared: Declaration
    graph: GraphName
    statements: Statements
    terms: tuple[Term, ...] = ()
    """The terms that it brings into being."""
    turtle: str | None = None
    """The text of the block, if it is one."""

    def triples(self) -> list[Triple]:
        return [(subject, *pair) for subject, pairs in self.statements.items() for pair in pairs]


@dataclass(frozen=True, slots=True, eq=False)
class CompetencyQuestion:
    """A question that the ontology must be able to answer from the exemplars."""

    declared: Declaration
    text: str
    sparql: str
    exemplars: tuple[str, ...]
    expected: bool | tuple[tuple[Any, ...], ...]
    locate: Callable[[Keys], Location] = field(repr=False)


@dataclass(frozen=True, slots=True, eq=False)
class Ontology:
    """All that the emitters, the lifter, the gates, `explain` and the site need to know of a project."""

    header: Header
    names: Names
    prefixes: Mapping[str, str]
    """Those that the output is written with."""
    readable_prefixes: Mapping[str, str]
    """Those that users may type: also the well-known ones, and those of hand-written and imported files."""
    modules: tuple[str, ...]
    """Those that records name, and those of hand-written files."""
    record_modules: frozenset[str]

    terms: Mapping[Term, OntologyTerm]
    superclasses: Mapping[Term, frozenset[Term]]
    """For each class of a place that has any, its named superclasses at any remove."""
    shapes: Mapping[Term, DeclaredShape]
    schemes: Mapping[Term, Scheme]
    glossary: tuple[GlossaryConcept, ...]
    additions: tuple[Addition, ...]
    adoption: Adoption

    log: DecisionLog
    declared: Mapping[Term, Declaration]
    """Every class, property, scheme, concept and shape that a record declares."""
    retirements: Mapping[Term, Retirement]
    """Every term that a record renames or retires by itself."""
    claimed: frozenset[Term]
    """The terms that records themselves give to places: by `paths`, or as a property's `range` or `scheme`."""
    referenced: Mapping[Term, Location]
    """Each term that a declaration or the glossary refers to, with one place where it does."""
    named_declarations: tuple[Declaration, ...]
    """Every declaration of a class, property, scheme or shape, whatever the status of its record."""
    questions: tuple[CompetencyQuestion, ...]

    structure: Structure | None
    has_schema: bool
    """False where the structure, if there is one, comes from the dictionary alone."""
    dictionary_addition: SchemaNode | None
    """What a dictionary adds to the root of a schema."""
    dictionary_unchecked: tuple[Unchecked, ...]
    """The constraints of dictionaries that the shapes do not enforce."""
    profiles: Mapping[str, Profile]
    question_keys: frozenset[str]
    """The keywords by which any profile of the project numbers its questions."""
    places: Places
    bindings: Bindings
    scheme_at: Mapping[Place, Scheme]
    value_labels: Mapping[Place, Mapping[Term, str]]
    """The labels that a dictionary gives the codes that are allowed at a place."""
    rows: Mapping[Place, tuple[RowNote, ...]]
    term_map: TermMap | None
    shape_wording: ShapeWording

    @property
    def language(self) -> str:
        return self.header.language

    def decision_on(self, term: Term) -> Declaration | None:
        """Return where a record declares a term, or else the record that a hand-written term cites."""
        adopted = self.adoption.terms.get(term)
        return self.declared.get(term) or (adopted.decided_by if adopted else None)

    def profiles_adding(self, iri: Term) -> frozenset[str]:
        """Return the profiles that add a class, a property or a scheme. Empty for anything else."""
        term = self.terms.get(iri) or self.schemes.get(iri)
        return term.profiles if term and not term.is_outside else frozenset()

    @property
    def strict_integers(self) -> bool:
        return bool(self.structure and self.structure.schema.strict_integers)


def reference_text(value: Any) -> str:
    """Return a question's reference as text. `4.10` is not `4.1`, even where it was written as a number."""
    if value is None:
        return ""
    return canonical_json(value) if isinstance(value, (list, dict)) else str(value).strip()
