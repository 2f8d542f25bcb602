"""A graph of plain-string terms, grouped by subject."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from odrgen.rdf.namespaces import RDF
from odrgen.rdf.terms import Term

Triple: TypeAlias = tuple[Term, Term, Term]


@dataclass(frozen=True, slots=True)
class Items:
    """An RDF list, for use as an object in `Graph.add` and `Graph.describe`."""

    members: tuple["Value", ...]


@dataclass(frozen=True, slots=True)
class Anonymous:
    """A blank node with its statements, for use as an object in `Graph.add` and `Graph.describe`."""

    statements: tuple["Statement", ...]


Value: TypeAlias = Term | Items | Anonymous
Statement: TypeAlias = tuple[Term, Value]

# Labels are unique in the process, so graphs can be merged as they are. They never reach any output.
_labels = itertools.count()


def fresh_blank() -> Term:
    """Return a blank node that no graph in this process has yet."""
    return f"_:n{next(_labels)}"


class Graph:
    """A set of triples. `by_subject` maps each subject to its (predicate, object) pairs, in no meaningful order."""

    __slots__ = ("by_subject",)

    def __init__(self, triples: Iterable[Triple] = ()) -> None:
        self.by_subject: dict[Term, dict[tuple[Term, Term], None]] = {}
        for subject, predicate, value in triples:
            self.add(subject, predicate, value)

    def __iter__(self) -> Iterator[Triple]:
        return ((subject, *pair) for subject, pairs in self.by_subject.items() for pair in pairs)

    def __len__(self) -> int:
        return sum(map(len, self.by_subject.values()))

    def __contains__(self, triple: Triple) -> bool:
        return triple[1:] in self.by_subject.get(triple[0], ())

    def add(self, subject: Term, predicate: Term, value: Value) -> None:
        self.describe(subject, ((predicate, value),))

    def describe(self, subject: Term, statements: Iterable[Statement]) -> None:
        """Add statements about one subject, creating the blank nodes for any `Items` and `Anonymous` values."""
        pairs = {(p, value if isinstance(value, str) else self._node(value)): None for p, value in statements}
        if subject in self.by_subject:
            self.by_subject[subject].update(pairs)
        elif pairs:
            self.by_subject[subject] = pairs

    def objects(self, subject: Term, predicate: Term) -> list[Term]:
        return [value for p, value in self.by_subject.get(subject, ()) if p == predicate]

    def value(self, subject: Term, predicate: Term) -> Term | None:
        """Return the least of the objects, so that the choice is the same on every run, or None."""
        return min(self.objects(subject, predicate), default=None)

    def subjects(self, predicate: Term, value: Term) -> list[Term]:
        return [subject for subject, pairs in self.by_subject.items() if (predicate, value) in pairs]

    def pairs(self, predicate: Term) -> list[tuple[Term, Term]]:
        """Return every (subject, object) that the predicate links."""
        return [(subject, o) for subject, pairs in self.by_subject.items() for p, o in pairs if p == predicate]

    def members(self, head: Term) -> list[Term]:
        """Return the items of an RDF list, as far as it is well formed."""
        items, seen = [], set()
        cell: Term | None = head
        while cell and cell not in seen and (item := self.value(cell, RDF.first)):
            seen.add(cell)
            items.append(item)
            cell = self.value(cell, RDF.rest)
        return items

    def _node(self, value: Items | Anonymous) -> Term:
        """Add a list or a blank node to the graph, and return the term for it."""
        if isinstance(value, Anonymous):
            node = fresh_blank()
            self.describe(node, value.statements)
            return node
        tail = RDF.nil
        for member in reversed(value.members):
            cell = fresh_blank()
            item = member if isinstance(member, str) else self._node(member)
            self.by_subject[cell] = {(RDF.first, item): None, (RDF.rest, tail): None}
            tail = cell
        return tail


def union_view(graph: Graph, other: Graph) -> Graph:
    """Return the union of two graphs, for reading only: it shares each node's statements instead of copying them."""
    whole = Graph()
    whole.by_subject = dict(graph.by_subject)
    for subject, pairs in other.by_subject.items():
        whole.by_subject[subject] = graph.by_subject[subject] | pairs if subject in graph.by_subject else pairs
    return whole


def union(graphs: Iterable[Graph]) -> Graph:
    """Return a new graph with the triples of all the graphs."""
    whole = Graph()
    for graph in graphs:
        for subject, pairs in graph.by_subject.items():
            whole.by_subject[subject] = whole.by_subject.get(subject, {}) | pairs
    return whole
