"""Canonical names for the blank nodes that are shared or lie on a cycle."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from odrgen.rdf.graph import Graph
from odrgen.rdf.serialiser.canonical_order import canonical_order
from odrgen.rdf.serialiser.digests import Attachment, content_digest, digest
from odrgen.rdf.terms import Term

Incoming = Mapping[Term, list[tuple[Term, Term]]]


def name_anchors(graph: Graph, anchors: Collection[Term]) -> dict[Term, Term]:
    """Content and place name an anchor. The canonical order only settles which of several look-alikes it is."""
    incoming: Incoming = defaultdict(list)
    for subject, predicate, value in graph:
        if value[0] == "_":
            incoming[value].append((subject, predicate))
    core = _with_ancestors(anchors, incoming)
    contents, places = _contents(graph, core), _places(core, incoming)
    colours = [contents[node] + places[node] for node in core]
    if len({contents[node] + places[node] for node in anchors}) == len(anchors):
        order: Iterable[int] = range(len(core))
    else:
        number = {node: index for index, node in enumerate(core)}
        edges = [(number[s], p, number[node]) for node in core for s, p in incoming[node] if s[0] == "_"]
        order = canonical_order(colours, edges)
    place = Attachment("shared")
    return {core[index]: place.name(colours[index]) for index in order if core[index] in anchors}


def _with_ancestors(anchors: Iterable[Term], incoming: Incoming) -> list[Term]:
    nodes, seen = list(anchors), set(anchors)
    for node in nodes:
        for parent, _ in incoming[node]:
            if parent[0] == "_" and parent not in seen:
                seen.add(parent)
                nodes.append(parent)
    return nodes


def _contents(graph: Graph, core: list[Term]) -> dict[Term, Term]:
    """What each node says, as deep as can be followed without meeting a cycle."""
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


def _places(core: list[Term], incoming: Incoming) -> dict[Term, Term]:
    """The paths that lead to each node from named subjects, as far as they are free of cycles."""
    known: dict[Term, Term] = {}

    def place(node: Term) -> Term:
        return digest("".join(sorted(f"{known.get(s, '_:s') if s[0] == '_' else s} {p}\n" for s, p in incoming[node])))

    for node in _in_dependency_order({node: [s for s, _ in incoming[node] if s[0] == "_"] for node in core}):
        known[node] = place(node)
    return {node: known.get(node) or place(node) for node in core}


def _in_dependency_order(needs: Mapping[Term, list[Term]]) -> list[Term]:
    """Each node after those it needs. Nodes that depend on a cycle are left out."""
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
