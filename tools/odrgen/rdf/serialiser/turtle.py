"""Canonical Turtle and TriG: the same graphs and prefixes always give the same text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from odrgen.base.memory import Memo, collector_paused
from odrgen.rdf.graph import Graph, union
from odrgen.rdf.quads import Graphs, terms_starting
from odrgen.rdf.serialiser import BlankNodes
from odrgen.rdf.serialiser.blocks import BlockWriter
from odrgen.rdf.serialiser.equivalence import with_spanning_nodes_pinned
from odrgen.rdf.serialiser.forest import Forest
from odrgen.rdf.serialiser.labels import PINNED, Labels, genid_namespace
from odrgen.rdf.serialiser.ordering import block_key
from odrgen.rdf.serialiser.spelling import Speller, bracketed
from odrgen.rdf.terms import Term

FOR_OWL = "odrgen: spelt for OWL tools"
"""The line of a file's leading comment that asks for the spelling of `TurtleWriter(for_owl=True)`."""
_LINE_START = re.compile(r"^(?=.)", re.MULTILINE)


class SubjectBlock(NamedTuple):
    """The text of a named subject and of the blank nodes that it owns, with its sort key."""

    key: str
    text: str


@dataclass(frozen=True, slots=True)
class RenderedGraph:
    """A graph's blocks of text, ready to be joined into documents. The graph must not change meanwhile."""

    graph: Graph
    blocks: dict[Term, SubjectBlock]
    """In the order in which they are written."""
    unowned: list[str]
    prefixes: frozenset[str]
    labels: dict[Term, Term]
    has_unowned_nodes: bool
    avoided_names: bool


def to_turtle(
    graph: Graph,
    prefixes: Mapping[str, str],
    *,
    blank_nodes: BlankNodes = "label",
    header: str = "",
    genid_base: str | None = None,
) -> str:
    """Return a graph as canonical Turtle.

    `header` is written first, as a comment. `genid_base` is an IRI whose authority hosts any minted IRIs.
    """
    writer = TurtleWriter(prefixes, blank_nodes=blank_nodes, genid_base=genid_base)
    return writer.document([writer.render(graph)], header=header)


class TurtleWriter:
    """Renders graphs and joins them into documents, so that a graph in several documents is rendered once.

    With `for_owl`, it writes only names that the OWL API can read, and leaves blank nodes blank, as OWL needs them.
    """

    def __init__(
        self,
        prefixes: Mapping[str, str],
        *,
        blank_nodes: BlankNodes = "label",
        genid_base: str | None = None,
        for_owl: bool = False,
    ) -> None:
        self._speller = Speller(prefixes, for_owl=for_owl)
        self._spellings = Memo(self._speller.spell)
        self._nest = blank_nodes == "nest"
        self._genid = genid_namespace(genid_base) if blank_nodes == "iri" and not for_owl else None

    def render(self, graph: Graph) -> RenderedGraph:
        return self.render_graphs({None: graph})[""]

    def render_graphs(self, graphs: Graphs) -> dict[str, RenderedGraph]:
        """Render each graph, keyed by its name as written. Blank nodes that graphs share must be pinned."""
        with collector_paused():
            forests = {name: Forest(graph) for name, graph in graphs.items()}
            taken = terms_starting(graphs, f"<{self._genid}") if self._genid else set()
            ambiguous: set[Term] = set()
            while True:
                labels, avoided = Labels(self._genid, ambiguous, taken), bool(ambiguous or taken)
                parts = dict(self._part(name, graphs[name], forests[name], labels, avoided) for name in graphs)
                if labels.collisions <= ambiguous:
                    return parts
                ambiguous |= labels.collisions

    def _part(
        self, name: Term | None, graph: Graph, forest: Forest, labels: Labels, avoided: bool
    ) -> tuple[str, RenderedGraph]:
        spellings = self._spellings
        used: set[str] = set()

        def spell(term: Term) -> str:
            if term.startswith(PINNED) and (term := labels.term(term[len(PINNED) : -1]))[0] == "_":
                return term
            text, prefix = spellings[term]
            if prefix is not None:
                used.add(prefix)
            return text

        writer = BlockWriter(forest, spell, labels, name, nest=self._nest)
        written = [SubjectBlock(block_key(s, graph.by_subject[s]), writer.named(s)) for s in forest.named]
        blocks = _in_order(zip(forest.named, written, strict=True))
        unowned, title = writer.unowned(), spell(name) if name else ""
        has_unowned_nodes = bool(forest.loose or forest.anchors)
        return title, RenderedGraph(graph, blocks, unowned, frozenset(used), labels.issued, has_unowned_nodes, avoided)

    def declarations(self, prefixes: Iterable[str]) -> str:
        """Return the `@prefix` lines for these prefixes."""
        return "".join(f"@prefix {name}: {bracketed(self._speller.namespaces[name])} .\n" for name in sorted(prefixes))

    def document(self, parts: Iterable[RenderedGraph], header: str = "") -> str:
        """Return the text of the union of the rendered graphs."""
        return "\n".join(self._paragraphs(list(parts), header))

    def encoded(self, parts: Iterable[RenderedGraph], header: str = "") -> bytes:
        """Return the document as UTF-8, encoded block by block, since one wide character doubles the size of a str."""
        return b"\n".join(map(str.encode, self._paragraphs(list(parts), header)))

    def _paragraphs(self, parts: Sequence[RenderedGraph], header: str) -> Iterator[str]:
        with collector_paused():
            whole = parts[0] if len(parts) == 1 else self._merged(parts)
        texts = [block.text for block in whole.blocks.values()]
        return filter(None, [comment(header), self.declarations(whole.prefixes), *texts, *whole.unowned])

    def _merged(self, parts: Sequence[RenderedGraph]) -> RenderedGraph:
        """Combine rendered graphs, rendering again any subject that several describe.

        Only the result's text and prefixes are complete.
        """
        counts = Counter(chain.from_iterable(part.blocks for part in parts))
        repeated = {subject for subject, count in counts.items() if count > 1}
        # Nodes with no single owner are named in view of each other and of all who refer to them.
        tangled = [part for part in parts if part.has_unowned_nodes]
        undisturbed = len(tangled) == 1 and repeated.isdisjoint(tangled[0].blocks)
        unowned = tangled.pop().unowned if undisturbed else []
        repeated.update(*(part.graph.by_subject for part in tangled))
        rerendered = self.render(union(_described(part.graph, repeated) for part in parts))
        if _names_interfere([*parts, rerendered]):
            return self.render(union(part.graph for part in parts))
        blocks: dict[Term, SubjectBlock] = {}
        for part in (*parts, rerendered):
            blocks.update(part.blocks)
        blocks = _in_order(blocks.items())
        prefixes = rerendered.prefixes.union(*(part.prefixes for part in parts))
        return replace(rerendered, blocks=blocks, unowned=unowned + rerendered.unowned, prefixes=prefixes)


def comment(text: str) -> str:
    """Return the text as Turtle comment lines."""
    return "".join(f"# {line}".rstrip() + "\n" for line in text.replace("\ufeff", "").splitlines())


def _in_order(blocks: Iterable[tuple[Term, SubjectBlock]]) -> dict[Term, SubjectBlock]:
    return dict(sorted(blocks, key=lambda entry: entry[1].key))


def _described(graph: Graph, subjects: set[Term]) -> Graph:
    """Return the statements about these subjects, and about the blank nodes that they lead to."""
    subgraph = Graph()
    pending = list(graph.by_subject.keys() & subjects)
    while pending:
        node = pending.pop()
        if node in graph.by_subject and node not in subgraph.by_subject:
            pairs = subgraph.by_subject[node] = graph.by_subject[node]
            pending += [value for _, value in pairs if value[0] == "_"]
    return subgraph


def _names_interfere(parts: Sequence[RenderedGraph]) -> bool:
    """Return whether the parts' blank node labels collide, or had to avoid a collision."""
    issued: dict[Term, Term] = {}
    for part in parts:
        if part.avoided_names or any(issued[name] != part.labels[name] for name in issued.keys() & part.labels.keys()):
            return True
        issued.update(part.labels)
    return False


def block_texts(graphs: Graphs, writer: TurtleWriter, comments: Mapping[Term, str]) -> list[str]:
    """Return a dataset's pieces of text, to join with empty lines: prefixes, default graph, named graphs."""
    graphs = with_spanning_nodes_pinned(graphs)
    parts = writer.render_graphs({name: graphs[name] for name in sorted(graphs, key=lambda name: (name or "")[1:-1])})
    waiting = dict(comments)
    texts = [writer.declarations({prefix for part in parts.values() for prefix in part.prefixes})]
    for name, part in parts.items():
        blocks = [waiting.pop(subject, "") + block.text for subject, block in part.blocks.items()] + part.unowned
        if name:
            body = _LINE_START.sub("    ", "\n".join(blocks))
            texts.append(f"{name} {{\n{body}}}\n")
        else:
            texts += blocks
    return texts
