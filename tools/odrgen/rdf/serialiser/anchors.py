"""Canonical names for anchors: the blank nodes that are shared or lie on a cycle."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from odrgen.rdf.graph import Graph
from odrgen.rdf.serialiser.canonical_order import canonical_order
from odrgen.rdf.serialiser.labels import Attachment, content_digest, text_digest
from odrgen.rdf.terms import Term

Incoming = Mapping[Term, list[tuple[Term, Term]]]


def name_anchors(graph: Graph, anchors: Collection[Term]) -> dict[Term, Term]:
    """Return a digest for each anchor, from its content and its position.

    The canonical order of the graph only tells apart anchors that are alike in both.
    """
    incoming: Incoming = defaultdict(list)
    for subject, predicate, value in graph:
        if value[0] == "_":
            incoming[value].append((subject, predicate))
    core = _with_ancestors(anchors, incoming)
    contents, positions = _contents(graph, core), _positions(core, incoming)
    colours = [contents[node] + positions[node] for node in core]
    if len({contents[node] + positions[node] for node in anchors}) == len(anchors):
        order: Iterable[int] = range(len(core))
    else:
        number = {node: index for index, node in enumerate(core)}
        edges = [(number[s], p, number[node]) for node in core for s, p in incoming[node] if s[0] == "_"]
        order = canonical_order(colours, edges)
    attachment = Attachment("shared")
    return {core[index]: attachment.name(colours[index]) for index in order if core[index] in anchors}


def _with_ancestors(anchors: Iterable[Term], incoming: Incoming) -> list[Term]:
    """Return the anchors, and the blank nodes that lead to them."""
    nodes, seen = list(anchors), set(anchors)
    for node in nodes:
        for parent, _ in incoming[node]:
            if parent[0] == "_" and parent not in seen:
                seen.add(parent)
                nodes.append(parent)
    return nodes


def _contents(graph: Graph, core: list[Term]) -> dict[Term, Term]:
    """Return the digest of each node's statements, as deep as they can be followed without meeting a cycle."""
    children: dict[Term, list[Term]] = {}
    pending = list(core)
    while pending:
        if (node := pending.pop()) not in children:
            children[node] = [o for _, o in graph.by_subject.get(node, ()) if o[0] == "_"]
            pending += children[node]
    known: dict[Term, Term] = {}
    for node in _in_dependency_order(children):
        known[node] = content_digest(graph.by_subject.get(node, ()), known)
    return {node: known.get(node) or content_digest(graph.by_subject.get(node, ()), known) for node in core}


def _positions(core: list[Term], incoming: Incoming) -> dict[Term, Term]:
    """Return the digest of the paths that lead to each node from named subjects, as far as they are free of cycles."""
    known: dict[Term, Term] = {}

    def position(node: Term) -> Term:
        return text_digest(
            "".join(sorted(f"{known.get(s, '_:s') if s[0] == '_' else s} {p}\n" for s, p in incoming[node]))
        )

    for node in _in_dependency_order({node: [s for s, _ in incoming[node] if s[0] == "_"] for node in core}):
        known[node] = position(node)
    return {node: known.get(node) or position(node) for node in core}


def _in_dependency_order(needs: Mapping[Term, list[Term]]) -> list[Term]:
    """Return the nodes, each after those that it needs. Nodes that depend on a cycle are left out."""
    waiting = {node: len(needed) for node, needed in needs.items()}
    needed_by = defaultdict(list)
    for node, needed in needs.items():
        for other in needed:
            needed_by[other].append(node)
    ready = [node for node, count in waiting.items() if not count]
    for node in ready:
        for other in needed_by[node]:
            waiting[other] -= 1
            if not waiting[other]:
                ready.append(other)
    return ready
