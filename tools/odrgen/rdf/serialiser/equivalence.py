"""Comparing graphs whatever their blank nodes are called."""

from collections import Counter, defaultdict
from itertools import count
from typing import TypeAlias

from odrgen.base.memory import collector_paused
from odrgen.rdf.graph import Graph, Triple
from odrgen.rdf.serialiser.digests import Attachment
from odrgen.rdf.serialiser.forest import Forest
from odrgen.rdf.terms import Term

Shapes: TypeAlias = defaultdict[frozenset[object], int]


def same_graph(a: Graph, b: Graph) -> bool:
    """Whether the two are isomorphic. Literals are equal only if their lexical forms are."""
    with collector_paused():
        shapes: Shapes = defaultdict(count().__next__)
        return len(a) == len(b) and _roots(a, shapes) == _roots(b, shapes)


def canonical_triples(graph: Graph) -> set[Triple]:
    """The triples, each blank node labelled by its content and place. Isomorphic graphs give equal sets."""
    with collector_paused():
        names = canonical_names(graph)
        return {(names.get(s, s), p, names.get(o, o)) for s, p, o in graph}


def canonical_names(graph: Graph) -> dict[Term, Term]:
    """A distinct digest for each blank node. Renaming by them makes isomorphic graphs equal."""
    with collector_paused():
        forest = Forest(graph)
        digests, anchors = forest.digests, forest.anchors
        names = dict(forest.anchor_names)
        for owner in (*forest.named, *anchors):
            _name_below([owner], Attachment(names.get(owner, owner)), forest, names)
        loose, nowhere = sorted(forest.loose, key=digests.__getitem__), Attachment("")
        names.update({node: nowhere.name(digests[node]) for node in loose})
        _name_below(loose, nowhere, forest, names)
        return names


def _name_below(nodes: list[Term], place: Attachment, forest: Forest, names: dict[Term, Term]) -> None:
    for node in nodes:
        pairs = forest.by_subject.get(node, ())
        for _, content, child in sorted((p, forest.digests[o], o) for p, o in pairs if o[0] == "_" and o not in names):
            names[child] = place.name(content)
            nodes.append(child)


def _roots(graph: Graph, shapes: Shapes) -> tuple[dict[Term, int], list[int]]:
    """The number of each root's tree. Equal trees get equal numbers, which is quicker than hashing them."""
    forest = Forest(graph)
    pairs_of = graph.by_subject.get
    numbers: dict[Term, Term | int] = dict(forest.anchor_names)

    def shape(node: Term) -> int:
        pairs = pairs_of(node, ())
        resolved = [(pair[0], numbers[pair[1]]) if pair[1][0] == "_" else pair for pair in pairs]
        distinct = frozenset(resolved)
        return shapes[distinct if len(distinct) == len(pairs) else frozenset(Counter(resolved).items())]

    for node in reversed(forest.hanging):
        numbers[node] = shape(node)
    owned = {forest.anchor_names.get(root, root): shape(root) for root in (*forest.named, *forest.anchors)}
    return owned, sorted(map(shape, forest.loose))
