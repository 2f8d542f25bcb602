"""Finds a record's blast radius: the records, terms and profiles that depend on it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from odrgen.base.diagnostics import Diagnostic, OdrgenError
from odrgen.base.memory import deep_recursion
from odrgen.ontology.explain.explainer import Explainer
from odrgen.ontology.explain.uses import mentioned
from odrgen.ontology.output.corpus import Corpus, compile_project
from odrgen.ontology.output.layout import Part
from odrgen.project.discovery import find_project
from odrgen.project.project_file import ProjectFile, load_project
from odrgen.rdf.namespaces import OWL, RDF, RDFS, SKOS
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term, iri_value, is_blank, is_iri
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.graph.navigation import Dependants, dependants_of
from odrgen.records.reading.record import Record

_BUILDS_ON = {
    RDFS.subClassOf: "subclass",
    RDFS.subPropertyOf: "subproperty",
    RDFS.domain: "domain",
    RDFS.range: "range",
    SKOS.inScheme: "scheme",
    RDF.type: "instance",
}
_AXIOMS = frozenset(
    {
        *(RDFS.subClassOf, RDFS.domain, RDFS.range, OWL.equivalentClass, OWL.equivalentProperty, OWL.inverseOf),
        *(OWL.unionOf, OWL.disjointUnionOf, OWL.intersectionOf, OWL.complementOf, OWL.oneOf, OWL.propertyChainAxiom),
    }
)
"""The predicates by which a hand-written term is defined through others."""


@dataclass(frozen=True, slots=True)
class AffectedTerm:
    """A term that an affected record declares, renames or retires, or that is built on such a term."""

    term: str
    iri: str
    relation: str
    """`declared`, `renamed`, `retired`, or how it is built on another term."""
    via: str
    """The id of the record that does so, or that other term."""

    def as_json(self) -> dict[str, object]:
        return {"term": self.term, "iri": self.iri, "relation": self.relation, "via": self.via}


@dataclass(frozen=True, slots=True)
class BlastRadius:
    """The records, terms and profiles that depend on one record."""

    dependants: Dependants
    terms: tuple[AffectedTerm, ...] | None = None
    """None, as are the profiles, where no project holds the record or the project does not compile."""
    profiles: tuple[str, ...] | None = None
    project_errors: tuple[Diagnostic, ...] = ()

    def as_json(self) -> dict[str, object]:
        return {
            **self.dependants.as_json(),
            "terms": None if self.terms is None else [term.as_json() for term in self.terms],
            "profiles": None if self.profiles is None else list(self.profiles),
            "project_errors": [str(error) for error in self.project_errors],
        }


def blast_radius(collection: RecordCollection, reference: str, project: Path | None = None) -> BlastRadius:
    """Return what depends on a record. `project` is the project's file or folder, by default the nearest one."""
    record = collection.find(reference)
    if project is not None:
        find_project(project)  # A mistyped path is the caller's fault, not the project's.
    return Radii(DecisionGraph(collection), project).of(record)


class Radii:
    """Computes the blast radii of several records. The project is compiled once, when the first needs it."""

    def __init__(self, graph: DecisionGraph, project: Path | None) -> None:
        self._graph, self._project = graph, project
        self._corpus: Corpus | None = None
        self._errors: tuple[Diagnostic, ...] = ()

    @deep_recursion()
    def of(self, record: Record) -> BlastRadius:
        """Return a record's blast radius. If the project does not compile, it holds the errors in place of terms."""
        radius = BlastRadius(dependants_of(self._graph, record))
        try:
            if not (project := project_holding([record], self._project)):
                return radius
            if not self._errors:
                self._corpus = self._corpus or compile_project(project)
                return _with_terms(radius, self._corpus)
        except OdrgenError as error:
            self._errors = tuple(diagnostic for diagnostic in error.diagnostics if diagnostic.severity == "error")
        return replace(radius, project_errors=self._errors)


def project_holding(records: Iterable[Record], named: Path | None) -> ProjectFile | None:
    """Return the named or nearest project, if all these records belong to it."""
    if not (file := find_project(named)):
        return None
    project = load_project(file)
    roots = {root.path.resolve() for root in project.records}
    paths = (path.resolve() for path in {record.location.path for record in records})
    return project if roots and all(not roots.isdisjoint((path, *path.parents)) for path in paths) else None


def record_identity(record: Record) -> tuple[Path, int | None]:
    """Return a key that is the same for one record, by whatever path it was read."""
    return record.location.path.resolve(), record.location.line


def _with_terms(radius: BlastRadius, corpus: Corpus) -> BlastRadius:
    """Return the radius with the terms that its records declare or retire, all built on them, and their profiles."""
    records = [radius.dependants.record, *(dependant.record for dependant in radius.dependants.records)]
    causes = {term: ("declared", record.id) for term, record in _declared_terms(corpus, records)}
    for term, cause in _retired_terms(corpus, records):
        causes.setdefault(term, cause)
    speller, built_on, pending = Speller(corpus.prefixes), _built_on(corpus), list(causes)
    for term in pending:
        for user, relation in sorted(built_on.get(term, ())):
            if user not in causes:
                causes[user] = relation, speller.spell(term)[0]
                pending.append(user)
    # One step only: through `sh:node`, every shape leads up to the root's.
    explainer = Explainer(corpus)
    for term in pending:
        for shape in sorted(explainer.shape_users.get(term, ())):
            causes.setdefault(shape, ("shape", speller.spell(term)[0]))
    terms = (AffectedTerm(speller.spell(term)[0], iri_value(term), *cause) for term, cause in causes.items())
    profiles = {name for term in pending for name in explainer.profiles(term)}
    return replace(radius, terms=tuple(terms), profiles=tuple(sorted(profiles)))


def _declared_terms(corpus: Corpus, records: list[Record]) -> list[tuple[Term, Record]]:
    ontology, wanted = corpus.ontology, set(map(record_identity, records))
    cited = ((term.iri, term.decided_by) for term in ontology.adoption.terms.values() if term.decided_by)
    declared = sorted([*cited, *ontology.declared.items()], key=lambda pair: pair[0])
    return [
        (term, declaration.record) for term, declaration in declared if record_identity(declaration.record) in wanted
    ]


def _retired_terms(corpus: Corpus, records: list[Record]) -> list[tuple[Term, tuple[str, str]]]:
    """Return the terms that these records rename or retire, each with that relation and the record's id."""
    wanted = set(map(record_identity, records))
    return sorted(
        (term, ("renamed" if retirement.is_rename else "retired", retirement.by.record.id))
        for term, retirement in corpus.ontology.retirements.items()
        if record_identity(retirement.by.record) in wanted
    )


def _built_on(corpus: Corpus) -> dict[Term, set[tuple[Term, str]]]:
    """Return the terms that are built directly on each term, each with the name of the relation."""
    graph, built_on = corpus.graphs(Part.classes, Part.vocabularies), defaultdict(set)
    for subject, predicate, value in graph:
        if predicate in _BUILDS_ON and is_iri(subject):
            for base in graph.members(graph.value(value, OWL.unionOf) or RDF.nil) or [value]:
                built_on[base].add((subject, _BUILDS_ON[predicate]))
    adopted = corpus.ontology.adoption.terms
    for subject in adopted.keys() & graph.by_subject.keys():
        for predicate, value in graph.by_subject[subject]:
            if predicate in _AXIOMS:
                for base in set(mentioned(graph, value, {})) if is_blank(value) else {value}:
                    if (subject, _BUILDS_ON.get(predicate)) not in built_on[base]:
                        built_on[base].add((subject, "axiom"))
    for term in corpus.ontology.terms.values():
        for bases, relation in ((term.schemes, "scheme"), (term.domains, "domain"), (term.ranges, "range")):
            for base in bases:
                built_on[base].add((term.iri, relation))
    return built_on
