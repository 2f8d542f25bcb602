"""Reachability and cycles in hierarchies of terms, such as those of `rdfs:subClassOf` and `skos:broader`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import TypeAlias

from odrgen.rdf.graph import Graph, Triple
from odrgen.rdf.namespaces import OWL, RDFS
from odrgen.rdf.terms import Term

Links: TypeAlias = Mapping[Term, Mapping[Term, Triple]]
"""From each term to the next ones, with the statement that links them."""


def links(forward: Iterable[Triple], backward: Iterable[Triple] = ()) -> Links:
    """Index triples as links: from subject to object for `forward`, and from object to subject for `backward`."""
    index: dict[Term, dict[Term, Triple]] = {}
    for triple in backward:
        index.setdefault(triple[2], {})[triple[0]] = triple
    for triple in forward:
        index.setdefault(triple[0], {})[triple[2]] = triple
    return index


def reachable(graph: Links, start: Term) -> set[Term]:
    """Return the terms that one or more links lead to from `start`."""
    reached: set[Term] = set()
    pending = [start]
    for term in pending:
        new_terms = graph.get(term, {}).keys() - reached
        reached |= new_terms
        pending += new_terms
    return reached


def class_types(graphs: Iterable[Graph]) -> set[Term]:
    """Return the types that make their members classes: `rdfs:Class`, `owl:Class`, and their subclasses."""
    stated = ((child, RDFS.subClassOf, parent) for graph in graphs for child, parent in graph.pairs(RDFS.subClassOf))
    children = links((), stated)
    return {type_ for root in (RDFS.Class, OWL.Class) for type_ in (root, *reachable(children, root))}


def cycles(graph: Links) -> Iterator[tuple[list[Term], list[Triple]]]:
    """Yield at least one cycle from each strongly connected component.

    A cycle is its terms, with the first one again at the end, and the triples that link them.
    """
    finished: set[Term] = set()
    for start in sorted(graph):
        path = {} if start in finished else {start: iter(sorted(graph[start]))}
        while path:
            following = next(path[next(reversed(path))], None)
            if following is None:
                finished.add(path.popitem()[0])
            elif following in path:
                terms = list(path)
                cycle = [*terms[terms.index(following) :], following]
                yield cycle, [graph[one][other] for one, other in pairwise(cycle)]
            elif following not in finished:
                path[following] = iter(sorted(graph.get(following, ())))
