"""The data of one validation: its indexes, and the answers worked out so far."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from odrgen.rdf.graph import Graph
from odrgen.rdf.hierarchy import Links, links, reachable
from odrgen.rdf.namespaces import RDF, RDFS
from odrgen.rdf.terms import Term

if TYPE_CHECKING:
    import rdflib

Properties: TypeAlias = Mapping[Term, Sequence[Term]]
"""The values of each predicate at one node."""

NO_PROPERTIES: Properties = {}


def properties_of(graph: Graph, node: Term) -> dict[Term, list[Term]]:
    """Return a node's values, grouped by predicate."""
    properties: dict[Term, list[Term]] = {}
    for predicate, value in graph.by_subject.get(node, ()):
        if predicate in properties:
            properties[predicate].append(value)
        else:
            properties[predicate] = [value]
    return properties


class DataGraph:
    """A graph under validation. Compiled shapes keep nothing about data, so all of it is freed with this object."""

    def __init__(self, graph: Graph, with_branches: bool = False) -> None:
        self.graph, self.with_branches = graph, with_branches
        self.properties: dict[Term, Properties] = {node: properties_of(graph, node) for node in graph.by_subject}
        self.answers: dict[object, dict[Term, Any]] = defaultdict(dict)
        """For each question that a shape asks, the answer for each node."""
        self.depth = 0
        """How many shapes deep the search for results is."""
        self._subjects: dict[Term, dict[Term, list[Term]]] = {}
        self._subclasses: dict[Term, set[Term]] = {}

    def values(self, node: Term, predicate: Term) -> Sequence[Term]:
        return self.properties.get(node, NO_PROPERTIES).get(predicate, ())

    def subjects_by_value(self, predicate: Term) -> Mapping[Term, Sequence[Term]]:
        """Return each value that a predicate has, with the nodes at which it has it."""
        if predicate not in self._subjects:
            subjects = self._subjects[predicate] = {}
            for node, properties in self.properties.items():
                for value in properties.get(predicate, ()):
                    subjects.setdefault(value, []).append(node)
        return self._subjects[predicate]

    def subclasses(self, class_: Term) -> set[Term]:
        """Return a class and all those below it."""
        if class_ not in self._subclasses:
            self._subclasses[class_] = {class_} | reachable(self._downward, class_)
        return self._subclasses[class_]

    def instances(self, class_: Term) -> list[Term]:
        """Return the members of a class and of its subclasses, perhaps with repeats."""
        members = self.subjects_by_value(RDF.type)
        return [node for subclass in sorted(self.subclasses(class_)) for node in members.get(subclass, ())]

    @cached_property
    def objects(self) -> set[Term]:
        return {value for pairs in self.graph.by_subject.values() for _, value in pairs}

    @cached_property
    def in_rdflib(self) -> "rdflib.Graph":
        """A copy of the graph, for SPARQL queries."""
        from odrgen.rdf.rdflib_bridge import LexicalMemory, to_rdflib

        return to_rdflib(self.graph, {}, LexicalMemory())

    @cached_property
    def _downward(self) -> Links:
        children = self.subjects_by_value(RDFS.subClassOf)
        return links((), ((child, RDFS.subClassOf, parent) for parent in children for child in children[parent]))
