"""Writing each subject's block of Turtle. No term spans lines, so a block can be indented line by line."""

from collections.abc import Callable
from typing import Any

from odrgen.base.memory import Memo
from odrgen.rdf.namespaces import RDF
from odrgen.rdf.serialiser.forest import Forest
from odrgen.rdf.serialiser.labels import Attachment, Labels
from odrgen.rdf.serialiser.ordering import SiblingKey, object_key, predicate_key, sibling_key
from odrgen.rdf.terms import Term

# Deeper nodes start a labelled block. That bounds indentation and recursion, here and in whatever parses the text.
NESTING_LIMIT = 40

_INDENTS = ["    " * depth for depth in range(NESTING_LIMIT + 2)]
_BLANKS_LAST = "2"


class _Rows(dict[tuple[Term, Term], tuple[str, str, str]]):
    """The two sort keys and the text of each predicate and object that is not blank, worked out on first use."""

    def __init__(self, spell: Callable[[Term], str]) -> None:
        self._spell = spell
        self.predicates = Memo[Term, tuple[str, str]](
            lambda term: (predicate_key(term), "a" if term == RDF.type else spell(term))
        )

    def __missing__(self, pair: tuple[Term, Term]) -> tuple[str, str, str]:
        key, predicate = self.predicates[pair[0]]
        row = self[pair] = key, object_key(pair[1]), f"{predicate} {self.value(pair[1])}"
        return row

    def value(self, term: Term) -> str:
        return "()" if term == RDF.nil else self._spell(term)


class BlockWriter:
    """Writes one graph's blocks. `scope` is the graph's name, which keeps its labels apart from other graphs'."""

    def __init__(
        self, forest: Forest, spell: Callable[[Term], str], labels: Labels, scope: Term | None, *, nest: bool
    ) -> None:
        self._forest, self._labels, self._scope, self._nest = forest, labels, scope, nest
        self._pairs_of, self._digests, self._anchors = forest.by_subject.get, forest.digests, forest.anchors
        self._spell = spell
        self._rows = _Rows(spell)
        self._predicates = self._rows.predicates
        self._attachment = Attachment("")
        self._waiting: list[tuple[str, Term]] = []

    def named(self, subject: Term) -> str:
        """Return a named subject's block, followed by those of the blank nodes that hang from it."""
        self._attachment = Attachment(subject)
        return self._blocks(self._spell(subject), subject)

    def unowned(self) -> list[str]:
        """Return the blocks of the blank nodes that have no owner, or several."""
        texts = []
        self._attachment = Attachment("")
        for node in sorted(self._forest.loose, key=self._sibling_key):
            texts.append(self._blocks("[]" if self._nest else self._label(node), node))
        for node in sorted(filter(self._pairs_of, self._anchors), key=self._sibling_key):
            self._attachment = Attachment(self._digests[node])
            texts.append(self._blocks(self._label(node), node))
        return texts

    def _blocks(self, name: str, subject: Term) -> str:
        texts = [f"{name}\n{self._statements(subject, 1)}.\n"]
        stack: list[tuple[str, Term]] = []
        while self._waiting or stack:
            stack += reversed(self._waiting)
            self._waiting.clear()
            name, node = stack.pop()
            texts.append(f"{name}\n{self._statements(node, 1)}.\n")
        return "\n".join(texts)

    def _statements(self, node: Term, depth: int) -> str:
        pairs, known = self._pairs_of(node, ()), self._rows
        rows: list[tuple[Any, ...]] = [known[pair] for pair in pairs if pair[1][0] != "_"]
        if blanks := len(pairs) - len(rows):
            for predicate, value in pairs:
                if value[0] == "_":
                    key, text = self._predicates[predicate]
                    rows.append((key, _BLANKS_LAST, self._sibling_key(value) if blanks > 1 else None, text, value))
        rows.sort()
        lines = [row[2] if len(row) == 3 else f"{row[3]} {self._blank(row[4], depth)}" for row in rows]
        indent = _INDENTS[depth]
        return indent + f" ;\n{indent}".join(lines) + " ;\n"

    def _blank(self, node: Term, depth: int) -> str:
        """Return a blank object as a list, a nested node, or a label whose block is queued to follow."""
        if node in self._anchors:
            return self._label(node)
        described = self._pairs_of(node)
        if depth <= NESTING_LIMIT:
            if members := self._forest.list_members(node):
                lines = [self._blank(item, depth + 1) if item[0] == "_" else self._rows.value(item) for item in members]
                indent = "\n" + _INDENTS[depth + 1]
                return f"({indent}{indent.join(lines)}\n{_INDENTS[depth]})"
            if self._nest:
                return f"[\n{self._statements(node, depth + 1)}{_INDENTS[depth]}]" if described else "[]"
        label = self._label(node)
        if described:
            self._waiting.append((label, node))
        return label

    def _label(self, node: Term) -> str:
        name = self._digests[node] if node in self._anchors else self._attachment.name(self._digests[node])
        term = self._labels.term(Attachment(self._scope).name(name) if self._scope else name)
        return term if term[0] == "_" else self._spell(term)

    def _sibling_key(self, node: Term) -> SiblingKey:
        return sibling_key(node, self._pairs_of(node, ()), self._digests)
