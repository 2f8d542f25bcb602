"""Operations on all the graphs of a dataset, and its encoding as one graph for algorithms that take only one."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import TypeAlias

from odrgen.rdf.graph import Graph, fresh_blank
from odrgen.rdf.terms import Term, literal_parts

Graphs: TypeAlias = dict[Term | None, Graph]

UNNAMED = "_:graph"
"""Stands for every graph whose name is a blank node."""


def flattened(graphs: Graphs) -> Graph:
    """Encode a dataset as one graph, so that two such graphs are isomorphic exactly when their datasets are.

    The result is not valid RDF, and serves only for labelling and comparing. A graph's IRI is appended to each of its
    predicates. In a graph with a blank name, each statement becomes a node of its own.
    """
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


def separated(whole: Graph) -> Graphs:
    """Return the graphs of a dataset that `flattened` encoded. Those with blank names are merged under `UNNAMED`."""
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


def spanning_nodes(graphs: Graphs) -> set[Term]:
    """Return the blank nodes that name a graph, or occur in more than one."""
    spanning = {name for name in graphs if name and name[0] == "_"}
    if len(graphs) > 1:
        counts = Counter(node for graph in graphs.values() for node in terms_starting({None: graph}, "_"))
        spanning.update(node for node, count in counts.items() if count > 1)
    return spanning


def terms_starting(graphs: Graphs, start: str) -> set[Term]:
    """Return the terms and graph names whose spelling starts with `start`."""
    terms = {term for graph in graphs.values() for triple in graph for term in triple if term.startswith(start)}
    return terms.union(name for name in graphs if name and name.startswith(start))


def iris_in(graphs: Graphs) -> set[Term]:
    """Return every IRI in the graphs, with their names and the datatypes of their literals."""
    datatypes = (literal_parts(term).datatype for term in terms_starting(graphs, '"') if term[-1] == ">")
    return terms_starting(graphs, "<").union(filter(None, datatypes))


def renamed(graphs: Graphs, names: Mapping[Term, Term]) -> Graphs:
    """Return the graphs with subjects, objects and graph names replaced. No two may get the same name."""
    if not names:
        return graphs
    new_name = names.get
    result: Graphs = {}
    for name, graph in graphs.items():
        copy = result[name and new_name(name, name)] = Graph()
        for subject, pairs in graph.by_subject.items():
            copy.by_subject[new_name(subject, subject)] = {(p, new_name(o, o)): None for p, o in pairs}
    return result
