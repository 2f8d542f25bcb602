"""Several graphs seen as one, so that what labels and compares graphs serves for datasets too."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias

from odrgen.rdf.graph import Graph, fresh_blank
from odrgen.rdf.terms import Term

Graphs: TypeAlias = dict[Term | None, Graph]


def flattened(graphs: Graphs) -> Graph:
    """One graph, fit only for labelling and comparing, that is isomorphic to another just when the datasets are."""
    if not any(name and graph.by_subject for name, graph in graphs.items()):
        return graphs.get(None, Graph())
    whole = Graph()
    describe = whole.by_subject.setdefault
    for name, graph in graphs.items():
        if name and name[0] == "_":
            for subject, predicate, value in graph:
                describe(fresh_blank(), dict.fromkeys([("graph", name), ("subject", subject), (predicate, value)]))
        else:
            for subject, pairs in graph.by_subject.items():
                describe(subject, {}).update({(f"{p} {name}", o): None for p, o in pairs} if name else pairs)
    return whole


def spanning_nodes(graphs: Graphs) -> set[Term]:
    """The blank nodes that name a graph, or occur in more than one."""
    spanning = {name for name in graphs if name and name[0] == "_"}
    if len(graphs) > 1:
        counts = Counter(node for graph in graphs.values() for node in terms_starting({None: graph}, "_"))
        spanning.update(node for node, count in counts.items() if count > 1)
    return spanning


def terms_starting(graphs: Graphs, start: str) -> set[Term]:
    found = {term for graph in graphs.values() for triple in graph for term in triple if term.startswith(start)}
    return found.union(name for name in graphs if name and name.startswith(start))


def renamed(graphs: Graphs, names: Mapping[Term, Term]) -> Graphs:
    """Subjects, objects and graph names replaced. No two may get the same name."""
    if not names:
        return graphs
    new = names.get
    result: Graphs = {}
    for name, graph in graphs.items():
        copy = result[name and new(name, name)] = Graph()
        for subject, pairs in graph.by_subject.items():
            copy.by_subject[new(subject, subject)] = {(p, new(o, o)): None for p, o in pairs}
    return result
