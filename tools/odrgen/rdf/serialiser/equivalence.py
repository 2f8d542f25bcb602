"""Graph isomorphism, and the canonical names of blank nodes."""

from collections import Counter, defaultdict
from itertools import count
from typing import TypeAlias

from odrgen.base.memory import collector_paused
from odrgen.rdf.graph import Graph, Triple
from odrgen.rdf.quads import Graphs, flattened, renamed, spanning_nodes
from odrgen.rdf.serialiser.forest import Forest
from odrgen.rdf.serialiser.labels import Attachment, pinned
from odrgen.rdf.terms import Term

TreeNumbers: TypeAlias = defaultdict[frozenset[object], int]


def same_graph(a: Graph, b: Graph) -> bool:
    """Return whether two graphs are isomorphic. Literals are equal only if their lexical forms are."""
    with collector_paused():
        tree_numbers: TreeNumbers = defaultdict(count().__next__)
        return len(a) == len(b) and _roots(a, tree_numbers) == _roots(b, tree_numbers)


def canonical_triples(graph: Graph) -> set[Triple]:
    """Return the triples with blank nodes labelled by content and position. Isomorphic graphs give equal sets."""
    with collector_paused():
        names = canonical_names(graph)
        return {(names.get(s, s), p, names.get(o, o)) for s, p, o in graph}


def canonical_names(graph: Graph) -> dict[Term, Term]:
    """Return a distinct digest for each blank node. Renaming by them makes isomorphic graphs equal."""
    with collector_paused():
        forest = Forest(graph)
        digests, anchors = forest.digests, forest.anchors
        names = dict(forest.anchor_names)
        for owner in (*forest.named, *anchors):
            _name_below([owner], Attachment(names.get(owner, owner)), forest, names)
        loose, unowned = sorted(forest.loose, key=digests.__getitem__), Attachment("")
        names.update({node: unowned.name(digests[node]) for node in loose})
        _name_below(loose, unowned, forest, names)
        return names


def with_spanning_nodes_pinned(graphs: Graphs) -> Graphs:
    """Return the graphs with a canonical stand-in IRI for each blank node that names a graph or is in several."""
    if not (spanning := spanning_nodes(graphs)):
        return graphs
    digests = canonical_names(flattened(graphs))
    return renamed(graphs, {node: pinned(digests[node]) for node in spanning})


def _name_below(nodes: list[Term], attachment: Attachment, forest: Forest, names: dict[Term, Term]) -> None:
    """Add to `names` every blank node in the trees under `nodes`."""
    for node in nodes:
        pairs = forest.by_subject.get(node, ())
        for _, content, child in sorted((p, forest.digests[o], o) for p, o in pairs if o[0] == "_" and o not in names):
            names[child] = attachment.name(content)
            nodes.append(child)


def _roots(graph: Graph, tree_numbers: TreeNumbers) -> tuple[dict[Term, int], list[int]]:
    """Return a number for each root's tree: by name for named roots and anchors, and sorted for loose ones.

    Equal trees get equal numbers from `tree_numbers`, which is quicker than hashing them.
    """
    forest = Forest(graph)
    pairs_of = graph.by_subject.get
    numbers: dict[Term, Term | int] = dict(forest.anchor_names)

    def tree_number(node: Term) -> int:
        pairs = pairs_of(node, ())
        resolved = [(pair[0], numbers[pair[1]]) if pair[1][0] == "_" else pair for pair in pairs]
        distinct = frozenset(resolved)
        return tree_numbers[distinct if len(distinct) == len(pairs) else frozenset(Counter(resolved).items())]

    for node in reversed(forest.hanging):
        numbers[node] = tree_number(node)
    owned = {forest.anchor_names.get(root, root): tree_number(root) for root in (*forest.named, *forest.anchors)}
    return owned, sorted(map(tree_number, forest.loose))
