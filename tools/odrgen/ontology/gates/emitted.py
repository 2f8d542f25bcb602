"""The emitted graphs, indexed for the gates, and the input location of each statement in them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from odrgen.base.codes import Code
from odrgen.base.diagnostics import Diagnostic, Location, Severity
from odrgen.ontology.model.adopted import AdoptedFile
from odrgen.ontology.model.names import expand
from odrgen.ontology.model.ontology import Addition
from odrgen.ontology.model.own_namespaces import own_starts
from odrgen.ontology.model.provenance import Declaration
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Graph, Triple, union
from odrgen.rdf.namespaces import OWL, RDF, RDFS, SH, SKOS, XSD
from odrgen.rdf.parsing.positions import line_of
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term, boolean, iri_value, is_blank, is_iri, literal

CLASS_TYPES = frozenset({OWL.Class, RDFS.Class})
PROPERTY_TYPES = frozenset({RDF.Property, OWL.DatatypeProperty, OWL.ObjectProperty, OWL.AnnotationProperty})
SHAPE_TYPES = frozenset({SH.NodeShape, SH.PropertyShape})
TERM_TYPES = CLASS_TYPES | PROPERTY_TYPES | {SKOS.ConceptScheme, SKOS.Concept}

_CHECKED_PARTS = (Part.classes, Part.shapes, Part.annotations, Part.vocabularies, Part.profile)
_DEPRECATED = (
    *((OWL.deprecated, value) for value in (boolean(True), literal("true"), literal("1", XSD.boolean))),
    *((RDF.type, OWL[f"Deprecated{kind}"]) for kind in ("Class", "Property")),
)
# Turtle has its own syntax for these, so a search for their names would find something else.
_UNSPELT = (RDF.type, RDF.first, RDF.rest)
_SHOWN_DEPTH = 4


class EmittedGraphs:
    """The graphs that the gates of one run share. Indexes that only findings need are built on first use."""

    def __init__(self, corpus: Corpus, *, preview: bool = False, since: str | None = None) -> None:
        self.since = since
        self.corpus, self.ontology, self.preview = corpus, corpus.ontology, preview
        self._speller = Speller(corpus.prefixes)

    @cached_property
    def graph(self) -> Graph:
        """All the output but the graph of the records, and what odrgen itself says in the header."""
        graph = self.corpus.graphs(*_CHECKED_PARTS)
        for file in self.ontology.adoption.files:
            for subject, pairs in file.graphs.get("foundation", {}).items():
                graph.describe(subject, pairs)
        return graph

    @cached_property
    def imported(self) -> Graph:
        """What the local copies of other vocabularies say."""
        graph = Graph()
        graph.by_subject = {subject: dict.fromkeys(pairs) for subject, pairs in self.ontology.adoption.imported.items()}
        return graph

    @cached_property
    def with_imports(self) -> Graph:
        return union([self.imported, self.graph]) if self.imported.by_subject else self.graph

    @cached_property
    def hand_written(self) -> dict[Triple, AdoptedFile]:
        """The file of each statement that is adopted, or is in a profile's hand-written shapes."""
        in_profiles = (file for profile in self.ontology.profiles.values() for file in profile.shapes)
        return {
            (subject, *pair): file
            for file in reversed([*self.ontology.adoption.files, *in_profiles])
            for statements in file.graphs.values()
            for subject, pairs in statements.items()
            for pair in pairs
        }

    @cached_property
    def own_starts(self) -> tuple[str, ...]:
        """How the project's own terms start."""
        return own_starts(self.ontology.adoption, self.ontology.names.namespace)

    @cached_property
    def by_predicate(self) -> dict[Term, list[Triple]]:
        return _by_predicate(self.graph)

    def triples(self, *predicates: Term) -> list[Triple]:
        """Return the statements that have one of these predicates."""
        return [triple for predicate in predicates for triple in self.by_predicate.get(predicate, ())]

    def known(self, *predicates: Term) -> list[Triple]:
        """Return the statements that have one of these predicates: the project's, and then those of its imports."""
        imported = (triple for predicate in predicates for triple in self._imported_by_predicate.get(predicate, ()))
        return [*self.triples(*predicates), *(triple for triple in imported if triple not in self.graph)]

    def typed(self, kinds: Iterable[Term]) -> dict[Term, Triple]:
        """Return each subject that has one of these types, with a statement that gives it the type."""
        wanted = frozenset(kinds)
        return {triple[0]: triple for triple in self.triples(RDF.type) if triple[2] in wanted}

    def is_deprecated(self, node: Term) -> bool:
        pairs = self.graph.by_subject.get(self.owner(node), ())
        return any(mark in pairs for mark in _DEPRECATED)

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

    def spelt_out(self, triple: Triple) -> str:
        """Return a statement as one line of Turtle, with what its blank nodes hold."""
        if is_blank(triple[0]) and triple[1] not in (RDFS.subClassOf, OWL.equivalentClass, OWL.disjointWith):
            return f"{self.spelt(*triple[:2])} {self._spelt_out(triple[2], _SHOWN_DEPTH)}"
        return " ".join(self._spelt_out(term, _SHOWN_DEPTH) for term in triple)

    def subject(self, *terms: Term) -> str:
        """Return the name by which a baseline knows a finding on these terms.

        A blank node stands for its owner, and one without an owner for the values that it holds.
        """
        owners = map(self.owner, terms)
        named = (term for owner in owners for term in (self._values_under(owner)[:8] if is_blank(owner) else [owner]))
        return " ".join(iri_value(term) if is_iri(term) else term for term in named)

    def finding(
        self,
        code: Code,
        message: str,
        triples: Iterable[Triple],
        remedy: str,
        about: Iterable[Term],
        severity: Severity = "error",
    ) -> Diagnostic:
        """Return a diagnostic about some terms, located at one of the statements.

        One that a record or a hand-written file states is preferred, and one of an import comes last.
        """
        blamed = min(triples, key=lambda t: (not self.is_written(t), t not in self.graph, self.spelt(*t)))
        return Diagnostic(code, message, self.locate(blamed), remedy, severity, self.subject(*about))

    def locate(self, triple: Triple) -> Location:
        """Return the location in the inputs that a statement comes from."""
        if triple not in self._added and (file := self.hand_written.get(triple)):
            return self._in_file(file, triple)
        return self.in_record(triple) or self._in_other_input(self.owner(triple[0]))

    def is_written(self, triple: Triple) -> bool:
        """Return whether a statement is in a hand-written file, or in a record's Turtle or `[shape]` table."""
        return triple in self._added or triple in self.hand_written or self.owner(triple[0]) in self.declared_shapes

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

    def _in_file(self, file: AdoptedFile, triple: Triple) -> Location:
        subject, predicate, value = triple
        owner = self.owner(subject)
        if is_blank(owner):
            # No name opens its description, so it is sought by its rarest value that has no description of its own.
            marks = (term for term in self._values_under(owner) if not file.about(term))
            return file.locate(min(marks, key=self._value_counts.__getitem__, default=predicate), None)
        marks_after = [value, *([] if predicate in _UNSPELT else [predicate])]
        if is_blank(subject) and (not is_iri(value) or self._repeats[owner, predicate, value] > 1):
            marks_after += [*self.graph.objects(subject, SH.path), *self.graph.objects(subject, OWL.onProperty)]
        # The statement cannot come before the first mention of any of its parts.
        return max((file.locate(owner, mark) for mark in marks_after), key=lambda location: location.line)

    def _values_under(self, node: Term) -> list[Term]:
        """Return the IRIs and literals that a blank node holds at any depth, sorted."""
        pending, values = [node], {node}
        for holder in pending:
            fresh = {value for _, value in self.graph.by_subject.get(holder, ())} - values
            values |= fresh
            pending += filter(is_blank, fresh)
        return sorted(value for value in values if not is_blank(value))

    def _spelt_out(self, node: Term, depth: int) -> str:
        if not is_blank(node) or not depth:
            return self.spelt(node)
        if members := self.with_imports.members(node):
            return f"( {' '.join(self._spelt_out(member, depth - 1) for member in members)} )"
        pairs = sorted(self.with_imports.by_subject.get(node, ()), key=lambda pair: (pair[0] != OWL.onProperty, pair))
        parts = (f"{self.spelt(p)} {self._spelt_out(value, depth - 1)}" for p, value in pairs if p != RDF.type)
        return f"[ {' ; '.join(parts)} ]"

    def _in_other_input(self, subject: Term) -> Location:
        term = self.ontology.terms.get(subject)
        if term and term.nodes:
            return term.nodes[0].location
        if adopted := self.ontology.adoption.terms.get(subject):
            return adopted.location
        return self._glossary_locations.get(subject) or Location(self.corpus.project.file)

    @cached_property
    def _glossary_locations(self) -> dict[Term, Location]:
        return {concept.iri: concept.location for concept in self.ontology.glossary}

    @cached_property
    def _added(self) -> dict[Triple, Addition]:
        return {triple: addition for addition in self.ontology.additions for triple in addition.triples()}

    @cached_property
    def _parents(self) -> dict[Term, Term]:
        """The subject that holds each blank node. An annotation of an axiom only points at that axiom's nodes."""
        holding = (triple for triple in self.graph if is_blank(triple[2]))
        return {value: subject for subject, p, value in holding if p not in (OWL.annotatedSource, OWL.annotatedTarget)}

    @cached_property
    def _repeats(self) -> Counter[Triple]:
        """How many of an owner's blank nodes have each predicate and value."""
        return Counter((self.owner(s), p, value) for s, p, value in self.hand_written if is_blank(s))

    @cached_property
    def _value_counts(self) -> Counter[Term]:
        return Counter(triple[2] for triple in self.hand_written)

    @cached_property
    def _imported_by_predicate(self) -> dict[Term, list[Triple]]:
        return _by_predicate(self.imported)


def _by_predicate(graph: Graph) -> dict[Term, list[Triple]]:
    index = defaultdict(list)
    for triple in graph:
        index[triple[1]].append(triple)
    return dict(index)
