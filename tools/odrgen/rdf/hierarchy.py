"""Walks over links between terms, at any depth."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import TypeAlias

from odrgen.rdf.graph import Triple
from odrgen.rdf.terms import Term

Links: TypeAlias = Mapping[Term, Mapping[Term, Triple]]
"""From each term to the next ones, with the statement that links them."""


def links(forward: Iterable[Triple], backward: Iterable[Triple] = ()) -> Links:
    found: dict[Term, dict[Term, Triple]] = {}
    for triple in backward:
        found.setdefault(triple[2], {})[triple[0]] = triple
    for triple in forward:
        found.setdefault(triple[0], {})[triple[2]] = triple
    return found


def reachable(graph: Links, start: Term) -> set[Term]:
    found: set[Term] = set()
    pending = [start]
    for term in pending:
        fresh = graph.get(term, {}).keys() - found
        found |= fresh
        pending += fresh
    return found


def cycles(graph: Links) -> Iterator[tuple[list[Term], list[Triple]]]:
    """At least one cycle from each knot: its terms, the first one again at the end, and its statements."""
    finished: set[Term] = set()
    for start in sorted(graph):
        path = {} if start in finished else {start: iter(sorted(graph[start]))}
        while path:
            following = next(path[next(reversed(path))], None)
            if following is None:
                finished.add(path.popitem()[0])
            elif following in path:
                terms = list(path)
                ring = [*terms[terms.index(following) :], following]
                yield ring, [graph[one][other] for one, other in pairwise(ring)]
            elif following not in finished:
                path[following] = iter(sorted(graph.get(following, ())))
