"""A dataset as sorted, nested descriptions of its nodes, which the RDF/XML and JSON-LD writers both spell out."""

from dataclasses import dataclass
from typing import TypeAlias

from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import RDF
from odrgen.rdf.quads import Graphs
from odrgen.rdf.serialiser.equivalence import with_spanning_nodes_pinned
from odrgen.rdf.serialiser.forest import Forest
from odrgen.rdf.serialiser.labels import PINNED, Attachment, Labels
from odrgen.rdf.serialiser.ordering import SiblingKey, block_key, object_key, predicate_key, sibling_key
from odrgen.rdf.terms import Term, is_blank, is_literal

# Deeper nodes get a label and a description of their own. A level takes up to four of JSON and two of XML, and
# readers of both limit the depth.
OUTLINE_DEPTH = 24

ListMember: TypeAlias = "Term | NodeOutline"
OutlineValue: TypeAlias = "ListMember | list[ListMember]"


@dataclass(frozen=True, slots=True)
class NodeOutline:
    """A node and its statements, in order. `name` is None for a blank node that needs no label."""

    name: Term | None
    statements: list[tuple[Term, OutlineValue]]


def outline(graphs: Graphs, *, literals_in_lists: bool) -> dict[Term | None, list[NodeOutline]]:
    """Return the descriptions of each graph that has any, by its name as written, with the default graph first.

    Isomorphic datasets give equal results. Without `literals_in_lists`, a list that holds a literal becomes its cells.
    """
    graphs = with_spanning_nodes_pinned({name: graph for name, graph in graphs.items() if graph.by_subject})
    ambiguous: set[Term] = set()
    while True:
        labels = Labels(None, ambiguous)
        outlines = {
            name and _unpinned(name, labels): _Outliner(graphs[name], name, labels, literals_in_lists).nodes()
            for name in sorted(graphs, key=lambda name: (name or "")[1:-1])
        }
        if labels.collisions <= ambiguous:
            return outlines
        ambiguous |= labels.collisions


def _unpinned(term: Term, labels: Labels) -> Term:
    return labels.term(term[len(PINNED) : -1]) if term.startswith(PINNED) else term


class _Outliner:
    """Outlines one graph, in the order of canonical Turtle. `scope` is its name, which keeps its labels apart."""

    def __init__(self, graph: Graph, scope: Term | None, labels: Labels, literals_in_lists: bool) -> None:
        self._forest, self._pairs_of = Forest(graph), graph.by_subject.get
        self._scope, self._labels, self._literals_in_lists = scope, labels, literals_in_lists
        self._attachment = Attachment("")
        self._too_deep: list[tuple[Term | None, Term]] = []
        self._cells: list[NodeOutline] = []

    def nodes(self) -> list[NodeOutline]:
        forest, nodes = self._forest, []
        for subject in sorted(forest.named, key=lambda subject: block_key(subject, forest.by_subject[subject])):
            self._attachment = Attachment(subject)
            nodes += self._tree(_unpinned(subject, self._labels), subject)
        self._attachment = Attachment("")
        for node in sorted(forest.loose, key=self._sibling_key):
            nodes += self._tree(None, node)
        for node in sorted(filter(self._pairs_of, forest.anchors), key=self._sibling_key):
            self._attachment = Attachment(forest.digests[node])
            nodes += self._tree(self._label(forest.digests[node]), node)
        return nodes

    def _tree(self, name: Term | None, root: Term) -> list[NodeOutline]:
        """Return a node's description, and then those of the blank nodes under it that cannot be nested."""
        nodes: list[NodeOutline] = []
        self._too_deep = [(name, root)]
        for label, node in self._too_deep:
            nodes += [NodeOutline(label, self._statements(node, 1)), *self._cells]
            self._cells = []
        return nodes

    def _statements(self, node: Term, depth: int) -> list[tuple[Term, OutlineValue]]:
        pairs = sorted(self._pairs_of(node, ()), key=self._statement_key)
        return [(predicate, self._value(value, depth)) for predicate, value in pairs]

    def _value(self, term: Term, depth: int) -> OutlineValue:
        members = self._forest.list_members(term) if is_blank(term) and depth <= OUTLINE_DEPTH else None
        if not members:
            return self._member(term, depth)
        if self._literals_in_lists or not any(map(is_literal, members)):
            return [self._member(member, depth) for member in members]
        # A cell is labelled by its member alone, so that an edit to the list leaves the other labels as they are.
        names = [self._label(self._attachment.name(self._forest.digests.get(member, member))) for member in members]
        for name, member, following in zip(names, members, [*names[1:], RDF.nil], strict=True):
            statements = [(RDF.first, self._value(member, depth + 1)), (RDF.rest, following)]
            self._cells.append(NodeOutline(name, statements))
        return names[0]

    def _member(self, term: Term, depth: int) -> ListMember:
        """Return a term as it is written, or the description of a blank node that can be nested."""
        if not is_blank(term):
            return _unpinned(term, self._labels)
        if term in self._forest.anchors:
            return self._label(self._forest.digests[term])
        if depth <= OUTLINE_DEPTH or not self._pairs_of(term):
            return NodeOutline(None, self._statements(term, depth + 1))
        label = self._label(self._attachment.name(self._forest.digests[term]))
        self._too_deep.append((label, term))
        return label

    def _label(self, digest: Term) -> Term:
        return self._labels.term(Attachment(self._scope).name(digest) if self._scope else digest)

    def _statement_key(self, pair: tuple[Term, Term]) -> tuple[str, bool, SiblingKey | str]:
        predicate, value = pair
        blank = is_blank(value)
        return predicate_key(predicate), blank, self._sibling_key(value) if blank else object_key(value)

    def _sibling_key(self, node: Term) -> SiblingKey:
        return sibling_key(node, self._pairs_of(node, ()), self._forest.digests)
