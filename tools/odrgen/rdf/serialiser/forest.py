"""A graph seen as a forest: trees of blank nodes under named subjects, under shared blank nodes, or under nothing."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import RDF
from odrgen.rdf.serialiser.anchors import name_anchors
from odrgen.rdf.serialiser.labels import content_digest
from odrgen.rdf.terms import Term

_FIRST, _REST, _NIL = RDF.first, RDF.rest, RDF.nil


class Forest:
    """A graph's nodes, sorted by their role in its trees.

    `named` are the subjects that are IRIs, and `loose` the blank ones that nothing refers to. `anchors` are the blank
    nodes that are shared or lie on a cycle. All other blank nodes are `hanging`, listed parents before children.
    """

    def __init__(self, graph: Graph) -> None:
        self.by_subject = by_subject = graph.by_subject
        self.named = [subject for subject in by_subject if subject[0] != "_"]
        blank = [subject for subject in by_subject if subject[0] == "_"]
        of_named = [o for subject in self.named for _, o in by_subject[subject] if o[0] == "_"]
        uses = Counter(of_named + [o for subject in blank for _, o in by_subject[subject] if o[0] == "_"])
        self.loose = [subject for subject in blank if subject not in uses]
        self.anchors = {node: None for node, count in uses.items() if count > 1}
        hanging = [node for node in of_named if node not in self.anchors]
        hanging += self._below([*hanging, *self.loose, *self.anchors])
        if len(hanging) + len(self.anchors) < len(uses):
            reached = {*hanging, *self.anchors}
            rings = self._rings([node for node in uses if node not in reached])
            self.anchors.update(rings)
            hanging += self._below(rings)
        self.hanging = hanging
        self.anchor_names = name_anchors(graph, self.anchors) if self.anchors else {}
        self._not_lists = set(self.anchors)

    @cached_property
    def digests(self) -> dict[Term, Term]:
        """The digest of each blank node: an anchor's name, or any other node's content digest."""
        digests, pairs_of = dict(self.anchor_names), self.by_subject.get
        for node in reversed(self.loose + self.hanging):
            digests[node] = content_digest(pairs_of(node, ()), digests)
        return digests

    def list_members(self, cell: Term) -> list[Term] | None:
        """Return the items if `cell` starts a list that `( )` can express: blank, unshared cells with nothing else."""
        cells, members = [], []
        while cell[0] == "_" and len(pairs := self.by_subject.get(cell, ())) == 2 and cell not in self._not_lists:
            (first_predicate, item), (second_predicate, following) = sorted(pairs)
            if first_predicate != _FIRST or second_predicate != _REST:
                break
            cells.append(cell)
            members.append(item)
            cell = following
        if cell == _NIL:
            return members
        self._not_lists.update(cells)
        return None

    def _below(self, roots: Iterable[Term]) -> list[Term]:
        """Return the blank nodes in the trees under these roots, parents before children."""
        pairs_of, anchors = self.by_subject.get, self.anchors
        descendants: list[Term] = []
        level = roots
        while level := [o for node in level for _, o in pairs_of(node, ()) if o[0] == "_" and o not in anchors]:
            descendants += level
        return descendants

    def _rings(self, unreached: list[Term]) -> dict[Term, None]:
        """Return those of the unreached nodes that lie on a cycle. Each has one parent, so the others hang from one."""
        parent = {o: node for node in unreached for _, o in self.by_subject.get(node, ()) if o[0] == "_"}
        rings: dict[Term, None] = {}
        visited_from: dict[Term, Term] = {}
        for start in unreached:
            node = start
            while node not in visited_from:
                visited_from[node] = start
                node = parent[node]
            while visited_from[node] == start and node not in rings:
                rings[node] = None
                node = parent[node]
        return rings
