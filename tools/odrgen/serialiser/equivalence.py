"""Comparing graphs whatever their blank nodes are called."""

from odrgen.model.graph import Graph, Triple
from odrgen.model.terms import Term
from odrgen.serialiser.digests import Place, content_digest
from odrgen.serialiser.forest import Forest
from odrgen.serialiser.memory import collector_paused


def same_graph(a: Graph, b: Graph) -> bool:
    """Whether the two are isomorphic. Literals are equal only if their lexical forms are."""
    with collector_paused():
        return len(a) == len(b) and _roots(a) == _roots(b)


def canonical_triples(graph: Graph) -> set[Triple]:
    """The triples, each blank node labelled by its content and place. Isomorphic graphs give equal sets."""
    with collector_paused():
        forest = Forest(graph)
        digests, anchors = forest.digests, forest.anchors
        names = {anchor: digests[anchor] for anchor in anchors}
        for owner in (*forest.named, *anchors):
            _name_below([owner], Place(names.get(owner, owner)), forest, names)
        loose, nowhere = sorted(forest.loose, key=digests.__getitem__), Place("")
        names.update({node: nowhere.name(digests[node]) for node in loose})
        _name_below(loose, nowhere, forest, names)
        return {(names.get(s, s), p, names.get(o, o)) for s, p, o in graph}


def _name_below(nodes: list[Term], place: Place, forest: Forest, names: dict[Term, Term]) -> None:
    for node in nodes:
        pairs = forest.by_subject.get(node, ())
        for _, content, child in sorted((p, forest.digests[o], o) for p, o in pairs if o[0] == "_" and o not in names):
            names[child] = place.name(content)
            nodes.append(child)


def _roots(graph: Graph) -> tuple[dict[Term, Term], list[Term]]:
    forest = Forest(graph)
    digests = forest.digests
    owned = {
        digests.get(root, root): content_digest(graph.by_subject.get(root, ()), digests)
        for root in (*forest.named, *forest.anchors)
    }
    return owned, sorted(digests[node] for node in forest.loose)
