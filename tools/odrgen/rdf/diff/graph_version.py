"""One of the two graphs under comparison, with the look-ups that comparing needs."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TypeVar

from odrgen.rdf.diff.generated_iris import place_of_shape
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import JSON, RDF, RDFS, SH
from odrgen.rdf.serialiser.forest import Forest
from odrgen.rdf.serialiser.labels import content_digest
from odrgen.rdf.terms import Term, is_blank

Node = TypeVar("Node")


def closure(starts: Iterable[Node], onward: Callable[[Node], Iterable[Node]]) -> dict[Node, None]:
    """Return the starting nodes and all that `onward` leads to from them, nearest first."""
    reached = dict.fromkeys(starts)
    queue = list(reached)
    for node in queue:
        for other in onward(node):
            if other not in reached:
                reached[other] = None
                queue.append(other)
    return reached


class GraphVersion:
    """The old or the new graph, with indexes and with keys for its blank nodes."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.forest = forest = Forest(graph)
        self._exact = forest.digests
        self.entangled = set(forest.anchors)
        """Blank nodes that lead to a shared or cyclic one, so that equal keys do not prove them equal."""
        self._content = dict(self._exact)
        if forest.anchors:
            self._content.update({node: content_digest(self.pairs(node), {}) for node in forest.anchors})
            for node in reversed(forest.loose + forest.hanging):
                if any(value in self.entangled for _, value in self.pairs(node)):
                    self.entangled.add(node)
                    self._content[node] = content_digest(self.pairs(node), self._content)

    def __contains__(self, subject: Term | None) -> bool:
        return subject in self.graph.by_subject

    def pairs(self, node: Term | None) -> Iterable[tuple[Term, Term]]:
        return self.graph.by_subject.get(node or "", ())

    def key(self, term: Term) -> Term:
        """Return a key that does not depend on labels: a blank node's digest, or any other term itself."""
        return self._exact.get(term, term)

    def likeness(self, term: Term) -> Term:
        """Return a key like `key`, but one that ignores where a shared blank node is used."""
        return self._content.get(term, term)

    def values(self, node: Term | None, predicate: Term) -> list[Term]:
        return sorted((value for p, value in self.pairs(node) if p == predicate), key=self.key)

    def value(self, node: Term | None, predicate: Term) -> Term | None:
        return next(iter(self.values(node, predicate)), None)

    def items(self, head: Term) -> list[Term] | None:
        """Return the members if `head` starts a list whose cells say nothing else, or else None."""
        items: list[Term] = []
        while head != RDF.nil:
            pairs = self.graph.by_subject.get(head, {})
            cell = dict(pairs.keys())
            if not is_blank(head) or len(pairs) != 2 or cell.keys() != {RDF.first, RDF.rest}:
                return None
            if items and head in self.forest.anchors:
                return None
            items.append(cell[RDF.first])
            head = cell[RDF.rest]
        return items

    def superclasses(self, term: Term) -> dict[Term, None]:
        """Return a class and its superclasses at any depth."""
        return closure([term], lambda node: self.values(node, RDFS.subClassOf))

    def blank_roots(self) -> list[Term]:
        """Return the blank nodes that no named subject leads to and that hang from no other root."""
        forest = self.forest
        owned = closure(forest.named + forest.loose, self._blank_values) if forest.anchors else {}
        return forest.loose + [node for node in forest.anchors if node not in owned]

    @cached_property
    def referrers(self) -> dict[Term, list[tuple[Term, Term]]]:
        """The (subject, predicate) pairs that refer to each IRI or blank node."""
        referrers = defaultdict(list)
        for subject, predicate, value in self.graph:
            if value[0] != '"':
                referrers[value].append((subject, predicate))
        return dict(referrers)

    @cached_property
    def places(self) -> dict[Term, set[str]]:
        """The places of the schema at which each property is used. Empty unless odrgen generated the shapes."""
        places = defaultdict(set)
        for shape, path in self.graph.pairs(SH.path) if self.mentions(JSON.scalar) else ():
            if place := place_of_shape(shape):
                places[path].add(place)
        return dict(places)

    def mentions(self, term: Term) -> bool:
        return term in self or term in self.referrers

    def _blank_values(self, node: Term) -> list[Term]:
        return [value for _, value in self.pairs(node) if is_blank(value)]
