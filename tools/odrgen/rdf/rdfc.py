"""RDF Dataset Canonicalization (https://www.w3.org/TR/rdf-canon/) with SHA-256, under a work limit.

The algorithm takes factorial time on some graphs, and pyoxigraph's implementation cannot be stopped once started.
"""

import hashlib
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import TypeAlias

from odrgen.base.codes.rdf_codes import HashCode
from odrgen.base.diagnostics import failure
from odrgen.base.memory import collector_paused
from odrgen.rdf.graph import Graph
from odrgen.rdf.terms import Term, is_blank

BASE_STEPS, STEPS_PER_STATEMENT = 2_000_000, 20

_Quad: TypeAlias = tuple[Term, ...]
"""Three terms in the default graph, and four in any other."""
_Issued: TypeAlias = dict[Term, str]
"""Labels, in the order of issue."""
_Search: TypeAlias = Generator[Term, str, str]
"""Yields a node where the standard recurses into it, and is sent its hash, so depth costs no stack."""


def canonical_nquads(graphs: Mapping[Term | None, Graph]) -> str:
    """Return the dataset's canonical N-Quads. The default graph is under `None`."""
    with collector_paused():
        quads = [(*triple, name) if name else triple for name, graph in graphs.items() for triple in graph]
        labels = _Labeller(quads).labels()
        return _document(map(labels.get, quad, quad) for quad in quads)


def canonical_hash(graphs: Mapping[Term | None, Graph]) -> str:
    """Return the SHA-256 of the dataset's canonical N-Quads, in hexadecimal."""
    return _sha256(canonical_nquads(graphs))


def _document(quads: Iterable[Iterable[str]]) -> str:
    return "".join(sorted(" ".join(quad) + " .\n" for quad in quads))


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _first_degree_hash(node: Term, quads: list[_Quad]) -> str:
    masked = (["_:a" if term == node else "_:z" if is_blank(term) else term for term in quad] for quad in quads)
    return _sha256(_document(masked))


def _links(node: Term, quads: list[_Quad]) -> Iterator[tuple[str, Term]]:
    """Yield each other blank node in these quads, with its position and predicate as the standard hashes them."""
    for subject, predicate, value, *name in quads:
        for relation, term in zip((f"s{predicate}", f"o{predicate}", "g"), (subject, value, *name), strict=False):
            if term != node and is_blank(term):
                yield relation, term


class _Labeller:
    """Issues the canonical labels of blank nodes.

    The standard copies its temporary issuer at each choice. Here one issuer is extended and then wound back.
    """

    def __init__(self, quads: Sequence[_Quad]) -> None:
        mentions: defaultdict[Term, list[_Quad]] = defaultdict(list)
        for quad in quads:
            for node in dict.fromkeys(filter(is_blank, quad)):
                mentions[node].append(quad)
        self._first_degree = {node: _first_degree_hash(node, node_quads) for node, node_quads in mentions.items()}
        self._mentions = mentions
        self._links: dict[Term, list[tuple[str, Term]]] = {}
        self._canonical: _Issued = {}
        self._temporary: _Issued = {}
        self._limit = self._steps_left = BASE_STEPS + STEPS_PER_STATEMENT * len(quads)

    def labels(self) -> _Issued:
        alike: defaultdict[str, list[Term]] = defaultdict(list)
        for node, digest in self._first_degree.items():
            alike[digest].append(node)
        groups = [alike[digest] for digest in sorted(alike)]
        self._issue(group[0] for group in groups if len(group) == 1)
        for group in groups:
            results = [self._explore(node) for node in group if node not in self._canonical]
            for _, reached in sorted(results, key=lambda result: result[0]):
                self._issue(reached)
        return self._canonical

    def _issue(self, nodes: Iterable[Term]) -> None:
        for node in nodes:
            self._canonical.setdefault(node, f"_:c14n{len(self._canonical)}")

    def _explore(self, node: Term) -> tuple[str, list[Term]]:
        """Return a node's n-degree hash, and the nodes that it reaches in the order of their labels."""
        self._temporary = {node: "_:b0"}
        stack = [self._n_degree_hash(node)]
        answer = None
        while stack:
            try:
                deeper = next(stack[-1]) if answer is None else stack[-1].send(answer)
            except StopIteration as finished:
                answer = finished.value
                stack.pop()
            else:
                answer = None
                stack.append(self._n_degree_hash(deeper))
        return str(answer), list(self._temporary)

    def _n_degree_hash(self, node: Term) -> _Search:
        if node not in self._links:
            self._links[node] = list(_links(node, self._mentions[node]))
        self._spend(1 + len(self._links[node]))
        related: dict[str, list[Term]] = {}
        for relation, other in self._links[node]:
            name = self._canonical.get(other) or self._temporary.get(other) or self._first_degree[other]
            related.setdefault(_sha256(relation + name), []).append(other)
        parts = []
        for digest, nodes in sorted(related.items()):
            has_choice = len(nodes) > 1 and len(set(nodes)) > 1
            parts += [digest, (yield from self._least_path(nodes) if has_choice else self._path(nodes))]
        return _sha256("".join(parts))

    def _least_path(self, nodes: list[Term]) -> _Search:
        """Return the least path over all orders of the nodes, and keep the labels that its order issued."""
        issued, before = self._temporary, len(self._temporary)
        least, chosen = "", []
        for order in permutations(nodes):
            path = yield from self._path(order, least)
            self._spend(len(issued) - before)
            added = [issued.popitem() for _ in range(len(issued) - before)]
            if not least or path < least:
                least, chosen = path, added
        issued.update(reversed(chosen))
        return least

    def _path(self, nodes: Sequence[Term], to_beat: str = "") -> _Search:
        """Return the path for the nodes in this order, cut short once it sorts after `to_beat`."""
        self._spend(len(nodes))
        issued, path, unseen = self._temporary, "", []
        for node in nodes:
            label = self._canonical.get(node) or issued.get(node)
            if label is None:
                label = issued[node] = f"_:b{len(issued)}"
                unseen.append(node)
            path += label
        for node in unseen:
            if to_beat and path > to_beat:
                break
            digest = yield node
            path += f"{issued[node]}<{digest}>"
        return path

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            message = f"RDFC-1.0 cannot tell the blank nodes apart within the limit of {self._limit:,} steps"
            remedy = "Give IRIs to some of the blank nodes that look alike, or compare the output of `odrgen fmt`."
            raise failure(HashCode.WORK_LIMIT, message, None, remedy)
