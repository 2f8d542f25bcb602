"""Finding the statements that differ between two graphs, with nested blank nodes paired up."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from odrgen.rdf.diff.graph_version import GraphVersion
from odrgen.rdf.namespaces import OWL, RDF, RDFS, SH
from odrgen.rdf.terms import Term, is_blank, is_literal, literal_parts

Action = Literal["added", "removed", "changed", "item-added", "item-removed", "reordered", "relinked", "renamed"]

IDENTIFYING = (SH.path, OWL.onProperty, SH.prefix, RDFS.label, SH.name)
_STEPS_KEPT = 8
# Past this many candidate pairs, nodes that nothing identifies are reported as removed and added.
_PAIRS_WEIGHED = 250_000


class NestingStep(NamedTuple):
    """One step from a node into a nested blank node, in the new graph."""

    predicate: Term
    node: Term


class Owners(NamedTuple):
    """The old and the new node that an edit belongs to, and the steps to them from their subject."""

    old: Term
    new: Term
    steps: tuple[NestingStep, ...] = ()

    def inner(self, predicate: Term, old: Term, new: Term) -> "Owners":
        steps = (*self.steps, NestingStep(predicate, new))
        return Owners(old, new, steps if len(steps) <= _STEPS_KEPT else (steps[0], *steps[2:]))


@dataclass(frozen=True, slots=True)
class Edit:
    """One difference in the values of one predicate."""

    owners: Owners
    predicate: Term
    action: Action
    old: Term | None = None
    new: Term | None = None


class Matching(NamedTuple):
    """Old and new values paired up: the pairs that differ, and the values that have no partner."""

    pairs: list[tuple[Term, Term]]
    removed: list[Term]
    added: list[Term]


class Differ:
    """Finds the edits between two versions of a graph. `renames` gives the new name of each renamed term."""

    def __init__(self, old: GraphVersion, new: GraphVersion, renames: Mapping[Term, Term]) -> None:
        self.old, self.new, self._renames = old, new, renames
        self._compared: set[tuple[Term, Term]] = set()

    def edits(self, old: Term, new: Term) -> Iterator[Edit]:
        """Yield the edits under one subject. Those of a shared blank node come only the first time it is met."""
        pending = deque([Owners(old, new)])
        while pending:
            owners = pending.popleft()
            if owners[:2] in self._compared:
                continue
            self._compared.add((owners.old, owners.new))
            before, after = _by_predicate(self.old, owners.old), _by_predicate(self.new, owners.new)
            for predicate in sorted(before.keys() | after.keys()):
                yield from self._of_values(owners, predicate, before[predicate], after[predicate], pending)

    def untouched(self, subject: Term) -> bool:
        """Return whether a subject has the same statements in both versions, and no blank objects."""
        before = self.old.graph.by_subject.get(subject)
        return before == self.new.graph.by_subject.get(subject) and not any(o[0] == "_" for _, o in before or ())

    def match(self, before: list[Term], after: list[Term]) -> Matching:
        """Pair up old and new values: by content, then by identifying values, then by resemblance."""
        pairs: list[tuple[Term, Term]] = []
        before, after = sorted(before, key=self.old.key), sorted(after, key=self.new.key)
        for key in (GraphVersion.key, GraphVersion.likeness, _identity):
            groups, others = _grouped(self.old, before, key), _grouped(self.new, after, key)
            new_pairs: list[tuple[Term, Term]] = []
            for name in (name for name in groups if name and name in others):
                alike = groups[name], others[name]
                new_pairs += self._resembling(*alike) if key is _identity else zip(*alike, strict=False)
            before, after = _unpaired(before, after, new_pairs)
            pairs += new_pairs
        new_pairs = self._resembling(_nameless(self.old, before), _nameless(self.new, after))
        pairs += new_pairs
        differing = [(a, b) for a, b in pairs if a in self.old.entangled or self.old.key(a) != self.new.key(b)]
        differing.sort(key=lambda pair: (self.new.key(pair[1]), self.old.key(pair[0])))
        return Matching(differing, *_unpaired(before, after, new_pairs))

    def _of_values(
        self, owners: Owners, predicate: Term, before: list[Term], after: list[Term], pending: deque[Owners]
    ) -> Iterator[Edit]:
        if before == after and not any(map(is_blank, before)):
            return
        pairs, removed, added = self.match(before, after)
        if len(removed) == len(added) == 1 and None not in (self.old.items(removed[0]), self.new.items(added[0])):
            pairs.append((removed.pop(), added.pop()))
        for old, new in pairs:
            if (old in self.old.forest.anchors) != (new in self.new.forest.anchors):
                yield Edit(owners, predicate, "relinked", old, new)
            # A path is one value: its parts mean nothing alone.
            if predicate == SH.path and self.old.likeness(old) != self.new.likeness(new):
                yield Edit(owners, predicate, "changed", old, new)
            elif (was := self.old.items(old)) is not None and (now := self.new.items(new)) is not None:
                yield from self._of_items(owners, predicate, was, now, pending)
            else:
                pending.append(owners.inner(predicate, old, new))
        yield from self._take_renamed(owners, predicate, removed, added)
        for lost, gained in _replacements(removed, added, single=len(before) == len(after) == 1):
            action: Action = "changed" if lost and gained else "added" if gained else "removed"
            yield Edit(owners, predicate, action, lost, gained)

    def _of_items(
        self, owners: Owners, predicate: Term, before: list[Term], after: list[Term], pending: deque[Owners]
    ) -> Iterator[Edit]:
        pairs, removed, added = self.match(before, after)
        pending.extend(owners.inner(predicate, old, new) for old, new in pairs)
        successor = {self.old.key(old): self.new.key(new) for old, new in pairs}
        kept = [successor.get(key, key) for key in map(self.old.key, _without(before, removed))]
        is_reordered = kept != [self.new.key(item) for item in _without(after, added)]
        # A shape that allows a value under a new name refuses it under the old one.
        if predicate not in SH:
            yield from self._take_renamed(owners, predicate, removed, added)
        yield from (Edit(owners, predicate, "item-removed", old=item) for item in removed)
        yield from (Edit(owners, predicate, "item-added", new=item) for item in added)
        if is_reordered:
            yield Edit(owners, predicate, "reordered")

    def _take_renamed(self, owners: Owners, predicate: Term, removed: list[Term], added: list[Term]) -> list[Edit]:
        """Return an edit for each value that gave way to its new name, and take both names out of the lists."""
        edits = []
        for old in tuple(removed):
            if (new := self._renames.get(old)) and new in added:
                removed.remove(old)
                added.remove(new)
                edits.append(Edit(owners, predicate, "renamed", old, new))
        return edits

    def _resembling(self, before: list[Term], after: list[Term]) -> list[tuple[Term, Term]]:
        """Pair up blank nodes greedily, those with the most traits in common first."""
        if len(before) * len(after) > _PAIRS_WEIGHED:
            return []
        olds, news = [_traits(self.old, node) for node in before], [_traits(self.new, node) for node in after]
        ranked = sorted((-len(a & b), i, j) for i, a in enumerate(olds) for j, b in enumerate(news))
        chosen: dict[int, int] = {}
        taken = set()
        for score, i, j in ranked:
            if score and i not in chosen and j not in taken:
                chosen[i] = j
                taken.add(j)
        return [(before[i], after[j]) for i, j in chosen.items()]


def _by_predicate(version: GraphVersion, node: Term) -> dict[Term, list[Term]]:
    values = defaultdict(list)
    for predicate, value in version.pairs(node):
        values[predicate].append(value)
    return values


def _grouped(
    version: GraphVersion, terms: list[Term], key: Callable[[GraphVersion, Term], Hashable]
) -> dict[Hashable, list[Term]]:
    groups = defaultdict(list)
    for term in terms:
        groups[key(version, term)].append(term)
    return groups


def _identity(version: GraphVersion, node: Term) -> Hashable:
    """Return a blank node's first identifying statement, such as its `sh:path`, or None."""
    identifiers = ((p, version.likeness(value)) for p in IDENTIFYING for value in version.values(node, p))
    return next(identifiers, None) if is_blank(node) else None


def _nameless(version: GraphVersion, terms: list[Term]) -> list[Term]:
    return [term for term in terms if is_blank(term) and not _identity(version, term)]


def _traits(version: GraphVersion, node: Term) -> set[Hashable]:
    if items := version.items(node):
        return {RDF.List, *map(version.likeness, items)}
    return {trait for p, value in version.pairs(node) for trait in (p, (p, version.likeness(value)))}


def _unpaired(before: list[Term], after: list[Term], pairs: list[tuple[Term, Term]]) -> tuple[list[Term], list[Term]]:
    return _without(before, [old for old, _ in pairs]), _without(after, [new for _, new in pairs])


def _without(terms: list[Term], unwanted: list[Term]) -> list[Term]:
    """Return the terms, less one occurrence for each entry of `unwanted`."""
    spare, kept = Counter(unwanted), []
    for term in reversed(terms):
        spare[term] -= 1
        if spare[term] < 0:
            kept.append(term)
    return kept[::-1]


def _replacements(removed: list[Term], added: list[Term], single: bool) -> Iterator[tuple[Term | None, Term | None]]:
    """Yield (removed, added) pairs. A value is replaced if it was the only one, or the only one in its language."""
    groups: dict[str, tuple[list[Term], list[Term]]] = defaultdict(lambda: ([], []))
    for side, terms in enumerate((removed, added)):
        for term in terms:
            group = "" if single else f"@{literal_parts(term).language}" if is_literal(term) else "node"
            groups[group][side].append(term)
    for name, (olds, news) in groups.items():
        if name != "node" and len(olds) == len(news) == 1:
            yield olds[0], news[0]
        else:
            yield from ((old, None) for old in olds)
            yield from ((None, new) for new in news)
