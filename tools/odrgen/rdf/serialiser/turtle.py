"""Canonical Turtle: the same graph and prefixes always give the same text."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from odrgen.base.memory import Memo, collector_paused
from odrgen.rdf.graph import Graph, union
from odrgen.rdf.quads import Graphs, flattened, renamed, spanning_nodes, terms_starting
from odrgen.rdf.serialiser import BlankNodes
from odrgen.rdf.serialiser.blocks import BlockWriter
from odrgen.rdf.serialiser.equivalence import canonical_names
from odrgen.rdf.serialiser.forest import Forest
from odrgen.rdf.serialiser.labels import PINNED, Labels, genid_namespace, pinned
from odrgen.rdf.serialiser.ordering import block_key
from odrgen.rdf.serialiser.spelling import Speller, bracketed
from odrgen.rdf.terms import Term


class SubjectBlock(NamedTuple):
    """A named subject's statements, and those of the blank nodes that it owns."""

    key: tuple[int, str]
    text: str


@dataclass(frozen=True, slots=True)
class RenderedGraph:
    """A rendered graph, which must not change while the part is in use."""

    graph: Graph
    blocks: dict[Term, SubjectBlock]
    unowned: list[str]
    prefixes: frozenset[str]
    labels: dict[Term, Term]
    has_unowned_nodes: bool
    avoided_names: bool

    def texts(self) -> list[str]:
        return [block.text for block in sorted(self.blocks.values())] + self.unowned


def to_turtle(
    graph: Graph,
    prefixes: Mapping[str, str],
    *,
    blank_nodes: BlankNodes = "label",
    header: str = "",
    genid_base: str | None = None,
) -> str:
    """`header` is written first, as a comment. `genid_base` is an IRI whose authority hosts any minted IRIs."""
    writer = TurtleWriter(prefixes, blank_nodes=blank_nodes, genid_base=genid_base)
    return writer.document([writer.render(graph)], header=header)


class TurtleWriter:
    """Renders each graph once, however many documents it goes into."""

    def __init__(
        self, prefixes: Mapping[str, str], *, blank_nodes: BlankNodes = "label", genid_base: str | None = None
    ) -> None:
        self._speller = Speller(prefixes)
        self._spellings = Memo(self._speller.spell)
        self._nest = blank_nodes == "nest"
        self._genid = genid_namespace(genid_base) if blank_nodes == "iri" else None

    def render(self, graph: Graph) -> RenderedGraph:
        return self.render_graphs({None: graph})[""]

    def render_graphs(self, graphs: Graphs) -> dict[str, RenderedGraph]:
        """Each graph's part, under its name as written. Blank nodes that graphs share must be pinned."""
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
        blocks = {s: SubjectBlock(block_key(s, graph.by_subject[s]), writer.named(s)) for s in forest.named}
        unowned, title = writer.unowned(), spell(name) if name else ""
        has_unowned_nodes = bool(forest.loose or forest.anchors)
        return title, RenderedGraph(graph, blocks, unowned, frozenset(used), labels.issued, has_unowned_nodes, avoided)

    def declarations(self, prefixes: Iterable[str]) -> str:
        return "".join(f"@prefix {name}: {bracketed(self._speller.namespaces[name])} .\n" for name in sorted(prefixes))

    def document(self, parts: Iterable[RenderedGraph], header: str = "") -> str:
        """The text of the union of the parts' graphs."""
        parts = list(parts)
        with collector_paused():
            whole = parts[0] if len(parts) == 1 else self._merged(parts)
            return "\n".join(filter(None, [comment(header), self.declarations(whole.prefixes), *whole.texts()]))

    def _merged(self, parts: Sequence[RenderedGraph]) -> RenderedGraph:
        """Good only for its text. Subjects that several parts describe are rendered again."""
        counts = Counter(subject for part in parts for subject in part.blocks)
        repeated = {subject for subject, count in counts.items() if count > 1}
        # Nodes with no single owner are named in view of each other and of all who refer to them.
        tangled = [part for part in parts if part.has_unowned_nodes]
        undisturbed = len(tangled) == 1 and repeated.isdisjoint(tangled[0].blocks)
        unowned = tangled.pop().unowned if undisturbed else []
        repeated.update(*(part.graph.by_subject for part in tangled))
        again = self.render(union(_described(part.graph, repeated) for part in parts))
        if _names_interfere([*parts, again]):
            return self.render(union(part.graph for part in parts))
        blocks: dict[Term, SubjectBlock] = {}
        for part in (*parts, again):
            blocks.update(part.blocks)
        prefixes = again.prefixes.union(*(part.prefixes for part in parts))
        return RenderedGraph(again.graph, blocks, unowned + again.unowned, prefixes, {}, bool(tangled), False)


def comment(text: str) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in text.replace("\ufeff", "").splitlines())


def _described(graph: Graph, subjects: set[Term]) -> Graph:
    """What a graph says of these subjects, and of the blank nodes they lead to."""
    found = Graph()
    pending = list(graph.by_subject.keys() & subjects)
    while pending:
        node = pending.pop()
        if node in graph.by_subject and node not in found.by_subject:
            pairs = found.by_subject[node] = graph.by_subject[node]
            pending += [value for _, value in pairs if value[0] == "_"]
    return found


def _names_interfere(parts: Sequence[RenderedGraph]) -> bool:
    issued: dict[Term, Term] = {}
    for part in parts:
        if part.avoided_names or any(issued[name] != part.labels[name] for name in issued.keys() & part.labels.keys()):
            return True
        issued.update(part.labels)
    return False


_LINE_START = re.compile(r"^(?=.)", re.MULTILINE)


def block_texts(graphs: Graphs, writer: TurtleWriter, comments: Mapping[Term, str]) -> list[str]:
    """The prefixes, the default graph's blocks, then each named graph: texts for empty lines to separate."""
    if spanning := spanning_nodes(graphs):
        digests = canonical_names(flattened(graphs))
        graphs = renamed(graphs, {node: pinned(digests[node]) for node in spanning})
    parts = writer.render_graphs({name: graphs[name] for name in sorted(graphs, key=lambda name: (name or "")[1:-1])})
    waiting = dict(comments)
    texts = [writer.declarations({prefix for part in parts.values() for prefix in part.prefixes})]
    for name, part in parts.items():
        ordered = sorted(part.blocks, key=part.blocks.__getitem__)
        blocks = [waiting.pop(subject, "") + part.blocks[subject].text for subject in ordered] + part.unowned
        if name:
            body = _LINE_START.sub("    ", "\n".join(blocks))
            texts.append(f"{name} {{\n{body}}}\n")
        else:
            texts += blocks
    return texts
