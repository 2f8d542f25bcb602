"""The emitted graphs, indexed for the gates, and the input location of each statement in them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from odrgen.base.codes import Code
from odrgen.base.diagnostics import Diagnostic, Location
from odrgen.ontology.model.names import expand
from odrgen.ontology.model.ontology import Addition
from odrgen.ontology.model.provenance import Declaration
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Graph, Triple
from odrgen.rdf.namespaces import OWL, RDF, RDFS, SH, SKOS
from odrgen.rdf.parsing.positions import line_of
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term, boolean, is_blank

CLASS_TYPES = frozenset({OWL.Class, RDFS.Class})
PROPERTY_TYPES = frozenset({RDF.Property, OWL.DatatypeProperty, OWL.ObjectProperty, OWL.AnnotationProperty})
SHAPE_TYPES = frozenset({SH.NodeShape, SH.PropertyShape})
TERM_TYPES = CLASS_TYPES | PROPERTY_TYPES | {SKOS.ConceptScheme, SKOS.Concept}

_CHECKED_PARTS = (Part.classes, Part.shapes, Part.annotations, Part.vocabularies, Part.profile)


class EmittedGraphs:
    """The graphs that the gates of one run share. Indexes that only findings need are built on first use."""

    def __init__(self, corpus: Corpus, *, preview: bool = False, since: str | None = None) -> None:
        self.since = since
        self.corpus, self.ontology, self.preview = corpus, corpus.ontology, preview
        self._speller = Speller(corpus.prefixes)

    @cached_property
    def graph(self) -> Graph:
        """All the output but the header and the graph of the records."""
        return self.corpus.graphs(*_CHECKED_PARTS)

    @cached_property
    def by_predicate(self) -> dict[Term, list[Triple]]:
        index = defaultdict(list)
        for triple in self.graph:
            index[triple[1]].append(triple)
        return dict(index)

    def triples(self, *predicates: Term) -> list[Triple]:
        """Return the statements that have one of these predicates."""
        return [triple for predicate in predicates for triple in self.by_predicate.get(predicate, ())]

    def typed(self, kinds: Iterable[Term]) -> dict[Term, Triple]:
        """Return each subject that has one of these types, with a statement that gives it the type."""
        wanted = frozenset(kinds)
        return {triple[0]: triple for triple in self.triples(RDF.type) if triple[2] in wanted}

    def is_deprecated(self, node: Term) -> bool:
        return (self.owner(node), OWL.deprecated, boolean(True)) in self.graph

    def owner(self, node: Term) -> Term:
        """Return the named subject that a blank node belongs to, if there is one. A named node owns itself."""
        seen = set()
        while is_blank(node) and node not in seen:
            seen.add(node)
            node = self._parents.get(node, node)
        return node

    def spelt(self, *terms: Term) -> str:
        """Return the terms as Turtle spells them, separated by spaces, with `[]` for a blank node."""
        return " ".join("[]" if is_blank(term) else self._speller.spell(term)[0] for term in terms)

    def finding(self, code: Code, message: str, triples: Iterable[Triple], remedy: str) -> Diagnostic:
        """Return a diagnostic located at one of the statements, preferring one that is written in a record."""
        blamed = min(triples, key=lambda triple: (not self._is_written(triple), self.spelt(*triple)))
        return Diagnostic(code, message, self.locate(blamed), remedy)

    def locate(self, triple: Triple) -> Location:
        """Return the location in the inputs that a statement comes from."""
        return self.in_record(triple) or self._in_other_input(self.owner(triple[0]))

    def in_record(self, triple: Triple) -> Location | None:
        """Return the location in a record that a statement comes from, if it comes from one."""
        if addition := self._added.get(triple):
            return self.in_addition(addition, triple)
        subject = self.owner(triple[0])
        declared = self.declared_shapes.get(subject) or self.ontology.declared.get(subject)
        return declared.location if declared else None

    def in_addition(self, addition: Addition, triple: Triple) -> Location:
        """Return the line of a statement in a `turtle odr` block, or else the location of its declaration."""
        start, turtle = addition.declared.location, addition.turtle
        if turtle is None:
            return start
        lines, prefixes, owner = turtle.split("\n"), self.ontology.readable_prefixes, self.owner(triple[0])
        skipped = 0 if is_blank(owner) else line_of(turtle, owner, prefixes) - 1
        # Then the predicate, then the value. The `;` keeps a later block about either from being preferred.
        for term in triple[1:]:
            if not is_blank(term):
                skipped += line_of("\n".join(f"; {line}" for line in lines[skipped:]), term, prefixes) - 1
        return Location(start.path, start.line + 1 + skipped)

    @cached_property
    def declared_shapes(self) -> dict[Term, Declaration]:
        """The shapes that `[shape]` tables give, those of their paths included."""
        shapes = self.ontology.shapes.values()
        paths = {path.iri: shape.declared for shape in shapes if not shape.declared.is_retired for path in shape.paths}
        return {shape.iri: shape.declared for shape in shapes} | paths

    @cached_property
    def map_rows(self) -> dict[Term, Location]:
        """For each term that the term map writes with a prefix or as an IRI, the first row that does."""
        term_map, prefixes = self.ontology.term_map, self.ontology.readable_prefixes
        rows = sorted(term_map.rows.values() if term_map else (), key=lambda row: -row.location.line)
        return {term: row.location for row in rows for cell in row.names.values() if (term := expand(cell, prefixes))}

    def _is_written(self, triple: Triple) -> bool:
        return triple in self._added or self.owner(triple[0]) in self.declared_shapes

    def _in_other_input(self, subject: Term) -> Location:
        term = self.ontology.terms.get(subject)
        if term and term.nodes:
            return term.nodes[0].location
        return self._glossary_locations.get(subject) or Location(self.corpus.project.file)

    @cached_property
    def _glossary_locations(self) -> dict[Term, Location]:
        return {concept.iri: concept.location for concept in self.ontology.glossary}

    @cached_property
    def _added(self) -> dict[Triple, Addition]:
        return {triple: addition for addition in self.ontology.additions for triple in addition.triples()}

    @cached_property
    def _parents(self) -> dict[Term, Term]:
        return {value: subject for subject, _, value in self.graph if is_blank(value)}
