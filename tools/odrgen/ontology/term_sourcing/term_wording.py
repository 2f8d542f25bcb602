"""Decides which titles, descriptions and citations of its places a term carries. The rest stay on the shapes."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import repeat
from typing import NamedTuple, TypeVar

from odrgen.base.unicode import lower
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.names import Names, expand, folded
from odrgen.ontology.model.ontology import ShapeWording
from odrgen.ontology.model.ontology_terms import Links, TermKind
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.subschemas import Pointer, SchemaNode, pointer_text
from odrgen.ontology.model.term_map import TermMap
from odrgen.ontology.term_sourcing.dictionary_schema import DictionaryRow
from odrgen.ontology.term_sourcing.term_drafts import TermDraft
from odrgen.rdf.namespaces import DCT, SH
from odrgen.rdf.terms import Term, literal

_MOST_CITED_PLACES = 3
_MOST_WORDS, _MOST_CHARACTERS = 5, 48
_PROMPT = re.compile(
    r"(?:please|is|are|was|were|has|have|had|do|does|did|will|would|can|could|should|what|which|who|whose|where|when"
    r"|why|how|if|provide|give|enter|select|choose|describe|confirm|specify|tick|the|an?|i|we) "
    r"|.*(?:[?\u00bf\uff1f\u061f\n]|[.:;!\u3002]\Z)",
    re.DOTALL,
)

T = TypeVar("T")


class Mention(NamedTuple):
    """What the schema and the dictionary say of a term at one of its places."""

    place: Place
    nodes: list[SchemaNode]
    """The subschemas whose titles and descriptions are about the term."""
    cited: list[SchemaNode]
    rows: list[DictionaryRow]
    referred_descriptions: list[str | None]
    """Those of the definitions that its subschemas refer to, where these are not classes."""
    fallback_source: Term | None
    """The dictionary's file, where the place is only on the way to a row's path."""

    @property
    def titles(self) -> list[str]:
        return _distinct([*(node.title for node in self.nodes), *(row.entry.label for row in self.rows)])


class TermWording:
    """Words each term, and gathers what is left for the shapes."""

    def __init__(self, names: Names, language: str, term_map: TermMap | None) -> None:
        self._names, self._language, self._term_map = names, language, term_map
        self._carried: set[tuple[Place, str | None]] = set()
        self._shared_slots: set[Place] = set()
        self._citations: dict[tuple[str, Pointer], Term] = {}
        self._from_rows: dict[Place, Links] = {}

    def left_for_shapes(self) -> ShapeWording:
        carried, slots = frozenset(self._carried), frozenset(self._shared_slots)
        return ShapeWording(carried, slots, frozen(self._citations), frozen(self._from_rows))

    def take_all(self, term: TermDraft, mentions: Sequence[Mention]) -> None:
        """Put on a term all that its places say."""
        term.nodes = [node for mention in mentions for node in mention.nodes]
        term.rows = [row for mention in mentions for row in mention.rows]
        term.sources += [source for mention in mentions for source in self._sources(mention)]
        term.titles = _distinct([node.title for node in term.nodes])
        if titles := _distinct(term.titles + [row.entry.label for row in term.rows]):
            term.label, *term.other_labels = titles
        term.comments = list(_comments(mentions))
        for mention in mentions:
            self._carry(mention, [text for node in mention.nodes for text in (node.title, node.description)])

    def take_shared(self, term: TermDraft, every_mention: Sequence[Mention]) -> None:
        """Put on a term that may have many places only what they agree on. An outside or adopted one takes nothing."""
        mentions = [mention for mention in every_mention if not mention.place.profiles] or every_mention
        term.nodes = [node for mention in mentions for node in mention.nodes]
        is_cited = len(mentions) <= _MOST_CITED_PLACES and not term.is_described_elsewhere
        definition = None
        if not term.is_described_elsewhere:
            title = _agreed([next(iter(mention.titles), None) for mention in mentions])
            term.titles = [title] if title and _suits_as_label(title, term, mentions) else []
            term.label = next(iter(term.titles), term.label)
            term.comments = list(_agreed([_comments([mention]) for mention in mentions]) or ())
            definition = _agreed([next((row.entry.definition for row in m.rows), None) for m in mentions])
            rows = [row for mention in mentions for row in mention.rows]
            agreeing = [row for row in rows if row.entry.definition == definition]
            term.rows = rows if len(mentions) == 1 else agreeing[: None if is_cited else 1]
        if is_cited:
            term.sources += [source for mention in mentions for source in self._sources(mention)]
        elif self._term_map and not term.is_adopted:
            term.sources.append(self._term_map.iri)
        for mention in every_mention:
            self._carry(mention, [*term.titles, *term.comments])
            if not is_cited and not mention.place.profiles:
                self._citations |= {(node.file.name, node.pointer): self._node_source(node) for node in mention.cited}
            if term.kind is not TermKind.CLASS:
                self._shared_slots.add(mention.place)
                self._leave_rows(mention, {*term.titles, *term.comments, definition}, term.rows, is_cited)

    def _carry(self, mention: Mention, texts: Iterable[str | None]) -> None:
        self._carried.update(zip(repeat(mention.place), filter(None, texts)))

    def _leave_rows(
        self, mention: Mention, carried: Collection[str | None], claiming: Collection[DictionaryRow], is_cited: bool
    ) -> None:
        """Leave for a slot's shape what its rows in the dictionary say and its property does not carry."""
        statements = []
        for row in mention.rows:
            entry = row.entry
            texts = ((SH.name, entry.label), (SH.description, entry.definition), (SH.description, entry.comment))
            statements += [(p, literal(t, language=self._language)) for p, t in texts if t and t not in carried]
            if entry.source and row not in claiming:
                statements.append((DCT.source, expand(entry.source, {}) or literal(entry.source)))
            if not is_cited:
                statements.append((DCT.source, self._names.source(row.file_name, entry.path)))
        if statements:
            self._from_rows[mention.place] = tuple(statements)

    def _sources(self, mention: Mention) -> list[Term]:
        of_rows = [self._names.source(row.file_name, row.entry.path) for row in mention.rows]
        return [*map(self._node_source, mention.cited), *of_rows, *filter(None, [mention.fallback_source])]

    def _node_source(self, node: SchemaNode) -> Term:
        return self._names.source(node.file.name, pointer_text(node.pointer), node.file.id)


def _comments(mentions: Sequence[Mention]) -> tuple[str, ...]:
    own = _distinct(node.description for mention in mentions for node in mention.nodes)
    referred = (text for mention in mentions for text in mention.referred_descriptions)
    return tuple(_distinct([*(own or referred), *(row.entry.comment for mention in mentions for row in mention.rows)]))


def _agreed(by_place: Sequence[T | None]) -> T | None:
    """Return what at least half of a term's places say, if none says anything else."""
    said = [text for text in by_place if text]
    return said[0] if len(set(said)) == 1 and 2 * len(said) >= len(by_place) else None


def _suits_as_label(title: str, term: TermDraft, mentions: Sequence[Mention]) -> bool:
    """Return whether a title is a short name for a term, and not a prompt or the name of a key that it improves on."""
    if len(title) > _MOST_CHARACTERS or len(title.split()) > _MOST_WORDS or _PROMPT.match(lower(title.strip())):
        return False
    name = folded(term.name)
    return folded(title) == name or all(folded(mention.place.key) == name for mention in mentions)


def _distinct(texts: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys([text for text in texts if text and not text.isspace()]))
