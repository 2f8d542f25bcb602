"""Sorts the statements of hand-written files into the output's graphs and modules, changing none."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, count
from pathlib import PurePosixPath
from typing import TypeAlias

from odrgen.base.unicode import lower, nfkd
from odrgen.ontology.inputs.ontology_files import OntologyFile
from odrgen.ontology.model.adopted import AdoptedFile, AdoptedKind, GraphName, Statements, home_graph, kind_by_types
from odrgen.ontology.model.freezing import frozen
from odrgen.project.module_names import is_module_name
from odrgen.rdf.graph import Graph
from odrgen.rdf.hierarchy import class_types
from odrgen.rdf.namespaces import OWL, RDF, RDFS, SH, SKOS, is_advisory
from odrgen.rdf.terms import Term, is_blank, is_iri

_SKOS_STRUCTURE = frozenset(
    {SKOS.inScheme, SKOS.topConceptOf, SKOS.hasTopConcept, SKOS.broader, SKOS.narrower, SKOS.related, SKOS.notation}
)
_SKOS_TYPES = frozenset({SKOS.Concept, SKOS.ConceptScheme, SKOS.Collection, SKOS.OrderedCollection})
_AXIOMS = frozenset({RDFS.subClassOf, RDFS.subPropertyOf, RDFS.domain, RDFS.range})
_OWL_ANNOTATIONS = frozenset({OWL.deprecated, OWL.versionInfo, OWL.priorVersion, OWL.sameAs, OWL.differentFrom})
_SWRL = "<http://www.w3.org/2003/11/swrl#"
_WORD_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_PART_SUFFIX = re.compile(r"(?i)(?:\A|[-_.])(?:shapes?|shacl|annotations|vocabularies)\Z")
_LONGEST_MODULE = 48

_Sorted: TypeAlias = dict[GraphName, dict[Term, list[tuple[Term, Term]]]]


def kinds_of_subjects(files: Sequence[OntologyFile]) -> dict[Term, AdoptedKind]:
    """Return the kind of each subject that any of the files gives a type. The parts of SWRL rules are no terms."""
    types: dict[Term, list[Term]] = defaultdict(list)
    metaclasses = class_types(file.graph for file in files)
    for file in files:
        for subject, type_ in file.graph.pairs(RDF.type):
            if not type_.startswith(_SWRL):
                types[subject].append(RDFS.Class if type_ in metaclasses else type_)
    return {subject: kind for subject, its_types in types.items() if (kind := kind_by_types(its_types))}


def sort_files(
    files: Sequence[OntologyFile], kinds: Mapping[Term, AdoptedKind], main: Term | None, record_modules: Collection[str]
) -> tuple[AdoptedFile, ...]:
    """Return the files, each sorted into graphs. A file with a header of its own is a module, unless it is `main`."""
    sorted_files = {file: _sort(file, kinds, main) for file in files}
    modules = _module_names(sorted_files, main, record_modules)
    return tuple(_adopted(file, modules.get(file), graphs) for file, graphs in sorted_files.items())


def as_shapes(file: OntologyFile) -> AdoptedFile:
    """Return a profile's file. All of it is the profile's shapes, but for the annotations, which shapes never hold."""
    sorter = _Sorter(file.graph, lambda pair, home: "annotations" if _graph_for(pair, home) == "annotations" else home)
    for subject in filter(is_iri, file.graph.by_subject):
        sorter.add(subject, "shapes")
    for subject in filter(is_blank, file.graph.by_subject):
        sorter.add_blank(subject, "shapes")
    return _adopted(file, None, sorter.graphs)


def _adopted(file: OntologyFile, module: str | None, graphs: _Sorted) -> AdoptedFile:
    filled: dict[GraphName, Statements] = {
        name: frozen({subject: tuple(pairs) for subject, pairs in statements.items()})
        for name, statements in graphs.items()
        if statements
    }
    return AdoptedFile(file.name, module, next(iter(file.headers), None), frozen(filled), file.lines.locate)


def _sort(file: OntologyFile, kinds: Mapping[Term, AdoptedKind], main: Term | None) -> _Sorted:
    by_subject, header = file.graph.by_subject, next(iter(file.headers), None)
    sorter = _Sorter(file.graph, _graph_for)
    for subject, pairs in by_subject.items():
        if is_iri(subject) and subject != header:
            sorter.add(subject, _home(kinds.get(subject), pairs))
    values = {value for pairs in by_subject.values() for _, value in pairs if is_blank(value)}
    for subject in sorted((s for s in by_subject if is_blank(s) and s not in values), key=lambda s: s not in kinds):
        sorter.add_blank(subject, _home_of_blank(file.graph, subject, kinds))
    if header:
        contents: list[GraphName] = ["classes", "shapes", "vocabularies", "annotations"]
        home: GraphName = next((name for name in contents if sorter.has_named_subjects(name)), "classes")
        sorter.add(header, "foundation" if header == main else home)
    # What is left hangs from nothing but itself, in a cycle.
    for subject in filter(is_blank, by_subject):
        sorter.add_blank(subject, "classes")
    return sorter.graphs


class _Sorter:
    """Puts statements into graphs. A blank node cannot be in two files, so all that touches it stays together."""

    def __init__(self, graph: Graph, graph_for: Callable[[tuple[Term, Term], GraphName], GraphName]) -> None:
        self._by_subject, self._graph_for = graph.by_subject, graph_for
        self.graphs: _Sorted = defaultdict(lambda: defaultdict(list))
        self._graph_of: dict[Term, GraphName] = {}
        self._blank_neighbours: dict[Term, list[Term]] = defaultdict(list)
        for subject in filter(is_blank, graph.by_subject):
            for _, value in graph.by_subject[subject]:
                if is_blank(value):
                    self._blank_neighbours[subject].append(value)
                    self._blank_neighbours[value].append(subject)

    def has_named_subjects(self, name: GraphName) -> bool:
        return any(map(is_iri, self.graphs[name]))

    def add(self, subject: Term, home: GraphName) -> None:
        for pair in self._by_subject[subject]:
            name = self._graph_for(pair, "shapes" if self._attaches_shape(*pair) else home)
            self.graphs[self.add_blank(pair[1], name) if is_blank(pair[1]) else name][subject].append(pair)

    def _attaches_shape(self, predicate: Term, value: Term) -> bool:
        """Return whether a statement that is no axiom has an anonymous shape as its value."""
        if not is_blank(value) or predicate in _AXIOMS or predicate in OWL:
            return False
        return any(p in SH or (p == RDF.type and o in SH) for p, o in self._by_subject.get(value, ()))

    def add_blank(self, start: Term, name: GraphName) -> GraphName:
        """Put a blank node and those joined to it into a graph, unless they are in one. Return the one they are in."""
        pending = [start]
        for node in pending:
            if node not in self._graph_of:
                self._graph_of[node] = name
                pending += self._blank_neighbours.get(node, ())
                if pairs := self._by_subject.get(node):
                    self.graphs[name][node] += pairs
        return self._graph_of[start]


def _graph_for(pair: tuple[Term, Term], home: GraphName) -> GraphName:
    """Return the graph for a statement about a subject whose own graph is `home`."""
    predicate, value = pair
    if predicate == RDF.type:
        return "shapes" if value in SH else "vocabularies" if value in _SKOS_TYPES else home
    fixed = _fixed_graph(predicate)
    return "annotations" if predicate == OWL.imports and home == "shapes" else fixed or home


@cache
def _fixed_graph(predicate: Term) -> GraphName | None:
    if predicate in SH:
        return "shapes"
    return "annotations" if is_advisory(predicate) else "vocabularies" if predicate in _SKOS_STRUCTURE else None


def _home(kind: AdoptedKind | None, pairs: Collection[tuple[Term, Term]]) -> GraphName:
    """Return the graph for a subject: that of its kind, or for one with no type, that of what is said of it."""
    if kind and kind != "individual":
        return home_graph(kind)
    predicates = {predicate for predicate, _ in pairs}
    if any(predicate in SH for predicate in predicates):
        return "shapes"
    if any(predicate == RDF.type and value.startswith(_SWRL) for predicate, value in pairs):
        return "classes"
    if any(
        predicate in _AXIOMS or (predicate in OWL and predicate not in _OWL_ANNOTATIONS) for predicate in predicates
    ):
        return "classes"
    return "vocabularies" if kind or not predicates.isdisjoint(_SKOS_STRUCTURE) else "annotations"


def _home_of_blank(graph: Graph, node: Term, kinds: Mapping[Term, AdoptedKind]) -> GraphName:
    """Return the graph for a blank node that nothing refers to. An annotated axiom goes where its statement does."""
    source, predicate, target = (
        graph.value(node, part) for part in (OWL.annotatedSource, OWL.annotatedProperty, OWL.annotatedTarget)
    )
    if source and predicate and target and is_iri(source):
        return _graph_for((predicate, target), _home(kinds.get(source), graph.by_subject.get(source, ())))
    return _home(kinds.get(node), graph.by_subject[node])


def _module_names(
    files: Mapping[OntologyFile, _Sorted], main: Term | None, record_modules: Collection[str]
) -> dict[OntologyFile, str]:
    """Name each module after its file. `core-shapes.ttl` goes with `core.ttl`, and files with one header together."""
    spellings = {name: module for module in record_modules for name in (_slug(module), module.lower())}
    names: dict[OntologyFile, str] = {}
    by_header: dict[Term, str] = {}
    taken: set[tuple[str, GraphName]] = set()
    main_stems = {_stem(file) for file in files if main in file.headers[:1]}
    for file, graphs in sorted(files.items(), key=lambda item: item[0].name):
        if not file.headers or (header := file.headers[0]) == main:
            continue
        home = next(
            name for name, statements in graphs.items() if (RDF.type, OWL.Ontology) in statements.get(header, ())
        )
        stem = _stem(file)
        if home != "classes" and (not stem or stem in main_stems) and ("", home) not in taken:
            taken.add(("", home))
            continue
        candidates = (name for name in _module_candidates(file, stem) if (name, home) not in taken)
        name = by_header.setdefault(header, next(candidates))
        taken.add((name, home))
        names[file] = spellings.get(name, name)
    by_stem = {_stem(file): name for file, name in names.items()}
    return {file: by_stem[_stem(file)] for file in files if not file.headers and _stem(file) in by_stem} | names


def _stem(file: OntologyFile) -> str:
    return _slug(_PART_SUFFIX.sub("", _WORD_BOUNDARY.sub("-", PurePosixPath(file.name).stem)))


def _slug(text: str) -> str:
    """Return text in lower-case ASCII, with a hyphen between its words: `SupplyChain` gives `supply-chain`."""
    words = _WORD_BOUNDARY.sub("-", nfkd(text).encode("ascii", "ignore").decode())
    return re.sub(r"[^a-z0-9_]+", "-", lower(words))[:_LONGEST_MODULE].strip("-_")


def _module_candidates(file: OntologyFile, stem: str) -> Iterator[str]:
    """Return the names that a file's module could have: its own, then with its folder's, then with a number."""
    with_folder = _slug(f"{PurePosixPath(file.name).parent.name}-{stem}")
    for name in chain([stem, with_folder], (f"{stem or 'module'}-{number}" for number in count(2))):
        name = name if name[:1].isalpha() else f"module-{name}".rstrip("-")
        yield name if is_module_name(name) and not _PART_SUFFIX.search(name) else f"{name}-module"
