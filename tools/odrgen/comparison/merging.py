"""Several files, and the named graphs in them, as one graph that loses no distinction."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from odrgen.model.graph import Graph, Triple, fresh_blank
from odrgen.model.terms import Term, is_blank
from odrgen.serialiser.equivalence import canonical_triples

Graphs = Mapping[Term | None, Graph]

UNNAMED = "_:graph"
"""Stands for every graph whose name is a blank node."""
# No IRI holds NUL or starts as these do, so the encoding cannot meet a user's term.
_IN_GRAPH, _QUAD = "\0", ("graph", "subject", "predicate", "object")


def flattened(graphs: Graphs) -> Graph:
    """Two datasets are isomorphic just when these graphs are."""
    if list(graphs) == [None]:
        return graphs[None]
    whole = Graph()
    for name, graph in graphs.items():
        for subject, predicate, value in graph:
            if name and is_blank(name):
                whole.describe(fresh_blank(), zip(_QUAD, (name, subject, predicate, value), strict=True))
            else:
                whole.add(subject, f"{predicate}{_IN_GRAPH}{name}" if name else predicate, value)
    return whole


def separated(whole: Graph) -> Graphs:
    """Undoes `flattened`."""
    if all(p[0] == "<" and _IN_GRAPH not in p for p in {p for pairs in whole.by_subject.values() for p, _ in pairs}):
        return {None: whole}
    graphs: dict[Term | None, Graph] = defaultdict(Graph)
    for subject, pairs in whole.by_subject.items():
        if _QUAD[0] in (quad := dict(pairs.keys())):
            graphs[UNNAMED].add(*(quad[part] for part in _QUAD[1:]))
            continue
        for tagged, value in pairs:
            predicate, _, name = tagged.partition(_IN_GRAPH)
            graphs[name or None].add(subject, predicate, value)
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
