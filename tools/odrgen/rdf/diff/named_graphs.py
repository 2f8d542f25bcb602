"""The union of several files, and the named graphs in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from odrgen.rdf.graph import Graph, Triple
from odrgen.rdf.quads import Graphs
from odrgen.rdf.serialiser.equivalence import canonical_triples
from odrgen.rdf.terms import Term, is_blank

UNNAMED = "_:graph"
"""Stands for every graph whose name is a blank node."""


def separated(whole: Graph) -> Graphs:
    """The graphs of a flattened dataset."""
    if all(p[0] == "<" and "> <" not in p for p in {p for pairs in whole.by_subject.values() for p, _ in pairs}):
        return {None: whole}
    graphs: dict[Term | None, Graph] = defaultdict(Graph)
    for subject, pairs in whole.by_subject.items():
        quad = dict(pairs.keys())
        if quad.pop("graph", None):
            graphs[UNNAMED].add(quad.pop("subject"), *quad.popitem())
            continue
        for tagged, value in pairs:
            predicate, _, name = tagged.partition("> <")
            graphs[f"<{name}" if name else None].add(subject, f"{predicate}>" if name else predicate, value)
    return dict(graphs)


def merged(files: Sequence[Graph]) -> Graph:
    """The union. A structure of blank nodes counts as often as it occurs in the file that has most of it."""
    if len(files) == 1:
        return files[0]
    whole = Graph()
    describe = whole.by_subject.setdefault
    held: Counter[frozenset[Triple]] = Counter()
    for graph in files:
        for subject, pairs in graph.by_subject.items():
            if subject[0] != "_":
                describe(subject, {}).update({pair: None for pair in pairs if pair[1][0] != "_"})
        seen: Counter[frozenset[Triple]] = Counter()
        for triples in _structures(graph):
            key = frozenset(canonical_triples(Graph(triples)))
            seen[key] += 1
            if seen[key] > held[key]:
                held[key] += 1
                for subject, predicate, value in triples:
                    describe(subject, {})[predicate, value] = None
    return whole


def _structures(graph: Graph) -> Iterator[list[Triple]]:
    """The triples of each connected group of blank nodes, with those that refer to it."""
    incoming = defaultdict(list)
    for subject, pairs in graph.by_subject.items():
        for predicate, value in pairs:
            if value[0] == "_":
                incoming[value].append((subject, predicate, value))
    remaining = dict.fromkeys([*incoming, *filter(is_blank, graph.by_subject)])
    while remaining:
        nodes, triples = [remaining.popitem()[0]], []
        for node in nodes:
            own, referring = graph.by_subject.get(node, ()), incoming.get(node, ())
            triples += [(node, *pair) for pair in own] + [triple for triple in referring if triple[0][0] != "_"]
            for other in [value for _, value in own] + [triple[0] for triple in referring]:
                if other in remaining:
                    del remaining[other]
                    nodes.append(other)
        yield triples
