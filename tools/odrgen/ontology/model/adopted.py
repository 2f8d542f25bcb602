"""The project's own hand-written RDF, and its local copies of other people's vocabularies."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from odrgen.base.diagnostics import Location
from odrgen.ontology.model.freezing import no_entries
from odrgen.ontology.model.ontology_terms import Links, TermKind
from odrgen.ontology.model.provenance import Declaration
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import DCT, OWL, RDF, RDFS, SH, SKOS
from odrgen.rdf.terms import Term, iri, iri_value, is_literal, literal_parts

GraphName: TypeAlias = Literal["foundation", "classes", "shapes", "annotations", "vocabularies"]
Statements: TypeAlias = Mapping[Term, Links]
"""Predicates and objects, by subject."""
AdoptedKind: TypeAlias = Literal["class", "property", "scheme", "concept", "shape", "individual"]

LABELS = (RDFS.label, SKOS.prefLabel)
DEFINITIONS = (SKOS.definition, RDFS.comment, DCT.description, iri("http://purl.obolibrary.org/obo/IAO_0000115"))
"""The predicates by which published ontologies define a term, the most exact first. The last is OBO's."""
NAMES, DESCRIPTIONS = (*LABELS, DCT.title, SH.name), (*DEFINITIONS, SH.description)
"""What readers are shown as a label and as a definition. Schemes and shapes often have only the further ones."""


@dataclass(frozen=True, slots=True, eq=False)
class AdoptedFile:
    """One hand-written file, with its statements sorted into the output's graphs."""

    name: str
    module: str | None
    header: Term | None
    """The ontology that it says it is."""
    graphs: Mapping[GraphName, Statements]
    locate: Callable[[Term, Term | None], Location] = field(repr=False)
    """Gives the line of a named subject, or of the first mention of a predicate or an object in its description."""

    def about(self, subject: Term) -> list[tuple[Term, Term]]:
        return [pair for statements in self.graphs.values() for pair in statements.get(subject, ())]


@dataclass(frozen=True, slots=True, eq=False)
class AdoptedTerm:
    """A named thing to which a hand-written file gives a type."""

    iri: Term
    kind: AdoptedKind
    file: AdoptedFile
    decided_by: Declaration | None = None
    """The record that its `dct:source` points at."""
    added: Links = ()
    """What the project's other inputs say of it: the glossary's translations, and its retirement."""

    @property
    def location(self) -> Location:
        return self.file.locate(self.iri, None)

    @property
    def graph(self) -> GraphName:
        return home_graph(self.kind)


@dataclass(frozen=True, slots=True, eq=False)
class Adoption:
    """All the hand-written and imported RDF of a project."""

    files: tuple[AdoptedFile, ...] = ()
    terms: Mapping[Term, AdoptedTerm] = no_entries()
    imported: Statements = no_entries()
    """What the local copies of other vocabularies say. It is never emitted."""
    imported_from: Mapping[Term, Path] = no_entries()
    """The file of each of those vocabularies, by its IRI and by its version IRI."""
    imported_namespaces: frozenset[str] = frozenset()
    """The namespaces whose terms those copies list in full."""

    def about(self, subject: Term) -> list[tuple[Term, Term]]:
        """Return what the project's files say of a subject, or failing that what its imports do."""
        return [pair for file in self.files for pair in file.about(subject)] or [*self.imported.get(subject, ())]

    def file_of(self, subject: Term) -> AdoptedFile | None:
        """Return the file that is a term's home, or else the first that says anything of a subject with no type."""
        term = self.terms.get(subject)
        return term.file if term else next((file for file in self.files if file.about(subject)), None)

    def objects(self, subject: Term, predicate: Term) -> list[Term]:
        return sorted({value for stated, value in self.about(subject) if stated == predicate})

    def texts(self, term: Term, predicates: Iterable[Term], language: str) -> tuple[Term | None, dict[str, str]]:
        """Return the first of some predicates that gives a term text, and that text by language."""
        for predicate in predicates:
            if stated := [literal_parts(value) for value in self.objects(term, predicate) if is_literal(value)]:
                return predicate, {parts.language or language.lower(): parts.text for parts in reversed(stated)}
        return None, {}

    def kind(self, term: Term) -> TermKind | None:
        """Return what kind of class or property an adopted or imported term is."""
        if term in self.terms and self.terms[term].kind == "class":
            return TermKind.CLASS  # Its type may be a subclass of `rdfs:Class`.
        return term_kind(self.objects(term, RDF.type))


def merged(files: Iterable[AdoptedFile]) -> Graph:
    """Return all the statements of some files as one graph."""
    graph = Graph()
    for statements in (statements for file in files for statements in file.graphs.values()):
        for subject, pairs in statements.items():
            graph.describe(subject, pairs)
    return graph


def home_graph(kind: AdoptedKind) -> GraphName:
    """Return the graph that holds a kind of term."""
    return "classes" if kind in ("class", "property") else "shapes" if kind == "shape" else "vocabularies"


def kind_by_types(types: Collection[Term]) -> AdoptedKind | None:
    """Return the kind of term that has some types. A class that is also a concept or a shape counts as a class."""
    for kind, kind_types in _TYPES.items():
        if not kind_types.isdisjoint(types):
            return kind
    if any(type_ in SH for type_ in types):
        return "shape"
    return "individual" if set(types) - {OWL.Ontology} else None


def term_kind(types: Collection[Term]) -> TermKind | None:
    """Return the kind of class or property that has some types."""
    kind = kind_by_types(types)
    if kind != "property":
        return TermKind.CLASS if kind == "class" else None
    stated = [kind for kind in (TermKind.DATATYPE_PROPERTY, TermKind.OBJECT_PROPERTY) if kind.value in types]
    return stated[0] if len(stated) == 1 else TermKind.PROPERTY


_PROPERTY_KINDS = "Object Datatype Annotation Ontology Functional InverseFunctional Transitive Symmetric Asymmetric"
_TYPES: dict[AdoptedKind, frozenset[Term]] = {
    "class": frozenset({OWL.Class, RDFS.Class, RDFS.Datatype, OWL.Restriction, OWL.DeprecatedClass}),
    "property": frozenset(
        {
            RDF.Property,
            *(OWL[f"{kind}Property"] for kind in f"{_PROPERTY_KINDS} Reflexive Irreflexive Deprecated".split()),
        }
    ),
    "scheme": frozenset({SKOS.ConceptScheme}),
    "concept": frozenset({SKOS.Concept}),
}


def local_name(term: Term) -> str:
    """Return the part of an IRI after its last `/`, `#` or `:`."""
    return re.split("[/#:]", iri_value(term))[-1]
