"""An exact canonical order for the nodes of a coloured graph, by refinement and individualisation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import OdrgenError, failure

WORK_LIMIT = 4_000_000
WORK_PER_EDGE = 60
DEPTH_LIMIT = 100

Colouring: TypeAlias = dict[int, int]
Certificate: TypeAlias = tuple[list[int], list[tuple[int, int, int]]]


def canonical_order(colours: Sequence[str], edges: Sequence[tuple[int, str, int]]) -> list[int]:
    """Return the nodes, which are indices into `colours`, in canonical order.

    However the nodes are numbered, the order is the same up to the graph's symmetries.
    """
    colour_rank, label_rank = _ranks(colours), _ranks(label for _, label, _ in edges)
    links: list[list[tuple[int, int]]] = [[] for _ in colours]
    for source, label, target in edges:
        links[source].append((label_rank[label], target))
        links[target].append((-label_rank[label], source))
    search = _Search(links, WORK_LIMIT + WORK_PER_EDGE * len(edges))
    return search.order({node: colour_rank[colour] for node, colour in enumerate(colours)}, 0)


def _ranks(values: Iterable[str]) -> dict[str, int]:
    return {value: rank for rank, value in enumerate(sorted(set(values)), 1)}


def _too_symmetric() -> OdrgenError:
    message = "the shared or cyclic blank nodes are too much alike to be labelled within the work limit"
    return failure(RdfCode.TOO_SYMMETRIC, message, None, "Give some of them IRIs, or statements that tell them apart.")


def _cells(colouring: Colouring) -> list[set[int]]:
    """Return the nodes of each colour, in the order of the colours."""
    cells = defaultdict(set)
    for node, colour in colouring.items():
        cells[colour].add(node)
    return [cells[colour] for colour in sorted(cells)]


class _Search:
    """The search for a canonical order, within a budget of steps.

    A colouring's keys are the nodes under consideration. A link's label is negative where it runs against its edge.
    """

    def __init__(self, links: list[list[tuple[int, int]]], budget: int) -> None:
        self._links = links
        self._budget = budget

    def order(self, colouring: Colouring, depth: int) -> list[int]:
        """Order the nodes: first those with a colour to themselves, then each connected part of the others."""
        if len(colouring) == 1:
            return list(colouring)
        if depth > DEPTH_LIMIT:
            raise _too_symmetric()
        colouring, cells = self._refine(colouring)
        settled = [node for cell in cells if len(cell) == 1 for node in cell]
        parts = list(self._parts({node: colour for node, colour in colouring.items() if len(cells[colour]) > 1}))
        if not settled and len(parts) == 1:
            smallest = min(cells, key=len)
            return self._best_choice(colouring, sorted(smallest), depth)
        orders = [self.order(part, depth + 1) for part in parts]
        if len(orders) > 1:
            orders.sort(key=lambda order: self._certificate(order, colouring))
        return settled + [node for order in orders for node in order]

    def _best_choice(self, colouring: Colouring, cell: list[int], depth: int) -> list[int]:
        """Individualise each node of a cell in turn, and return the order with the least certificate.

        A node is skipped if a known symmetry maps it to one already tried.
        """
        if all(self._are_twins(cell[0], other) for other in cell[1:]):
            return self.order(colouring | {node: -rank for rank, node in enumerate(cell, 1)}, depth + 1)
        orbits = {node: {node} for node in cell}
        tried: list[int] = []
        results: list[tuple[Certificate, list[int]]] = []
        for node in cell:
            if not orbits[node].isdisjoint(tried) or any(self._are_twins(node, other) for other in tried):
                continue
            tried.append(node)
            order = self.order(colouring | {node: -1}, depth + 1)
            certificate = self._certificate(order, colouring)
            if same := next((earlier for known, earlier in results if known == certificate), None):
                _join_orbits(orbits, zip(order, same, strict=True))
            else:
                results.append((certificate, order))
        return min(results)[1]

    def _refine(self, colouring: Colouring) -> tuple[Colouring, list[set[int]]]:
        """Split cells until the nodes of each have the same links into every cell."""
        cells = _cells(colouring)
        colouring = {node: colour for colour, cell in enumerate(cells) for node in cell}
        # New cells join the end of the list, and so get their turn. A split's largest piece needs no second one.
        for splitter in cells:
            for colour, groups in sorted(self._grouped_by_links_to(splitter, colouring).items()):
                pieces = [groups[signature] for signature in sorted(groups)]
                cells[colour].difference_update(*pieces)
                cells[colour], *smaller = sorted(filter(None, [cells[colour], *pieces]), key=len, reverse=True)
                for piece in smaller:
                    colouring.update(dict.fromkeys(piece, len(cells)))
                    cells.append(piece)
        return colouring, cells

    def _grouped_by_links_to(self, cell: set[int], colouring: Colouring) -> dict[int, dict[tuple[int, ...], set[int]]]:
        labels = defaultdict(list)
        for node in cell:
            for label, other in self._visit(node):
                if other in colouring:
                    labels[other].append(label)
        self._budget -= 3 * len(labels)
        groups: dict[int, dict[tuple[int, ...], set[int]]] = {}
        for node, link_labels in labels.items():
            groups.setdefault(colouring[node], {}).setdefault(tuple(sorted(link_labels)), set()).add(node)
        return groups

    def _parts(self, remaining: Colouring) -> Iterator[Colouring]:
        """Yield the connected components of the nodes, emptying `remaining`."""
        while remaining:
            start, colour = remaining.popitem()
            part, nodes = {start: colour}, [start]
            for node in nodes:
                for _, other in self._visit(node):
                    if other in remaining:
                        part[other] = remaining.pop(other)
                        nodes.append(other)
            yield part

    def _are_twins(self, one: int, other: int) -> bool:
        """Return whether swapping the two nodes leaves the graph as it is."""
        swap = {one: other, other: one}
        return {(label, swap.get(node, node)) for label, node in self._visit(one)} == set(self._visit(other))

    def _certificate(self, order: list[int], colouring: Colouring) -> Certificate:
        """Return the graph renumbered by an order. Two orders with equal certificates differ by a symmetry."""
        at = {node: index for index, node in enumerate(order)}
        edges = [(at[n], label, at[m]) for n in order for label, m in self._visit(n) if label > 0 and m in at]
        return [colouring[node] for node in order], sorted(edges)

    def _visit(self, node: int) -> list[tuple[int, int]]:
        """Return a node's links, and charge them to the budget."""
        links = self._links[node]
        self._budget -= 1 + len(links)
        if self._budget < 0:
            raise _too_symmetric()
        return links


def _join_orbits(orbits: dict[int, set[int]], symmetry: Iterable[tuple[int, int]]) -> None:
    for one, other in symmetry:
        if one in orbits and orbits[one] is not orbits[other]:
            smaller, larger = sorted((orbits[one], orbits[other]), key=len)
            larger |= smaller
            orbits.update(dict.fromkeys(smaller, larger))
