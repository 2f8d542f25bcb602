"""Comparing two graphs, subject by subject."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from odrgen.rdf.diff.breaking import ChangeJudge
from odrgen.rdf.diff.change_words import Wording
from odrgen.rdf.diff.diff_result import Change, Subject
from odrgen.rdf.diff.generated_iris import is_named_from_values
from odrgen.rdf.diff.graph_version import GraphVersion
from odrgen.rdf.diff.statement_edits import Differ, Edit
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import DCT, RDF, SKOS
from odrgen.rdf.quads import UNNAMED, separated
from odrgen.rdf.serialiser.equivalence import same_graph
from odrgen.rdf.terms import Term, iri_value, is_iri

_RELINKED = Change("relinked", "the same statements are made, but blank nodes are shared or linked differently")


def compare_graphs(old: Graph, new: Graph, prefixes: Mapping[str, str]) -> tuple[Subject, ...]:
    """Return the subjects that differ between two flattened datasets, those with breaking changes first.

    The result is empty exactly when the datasets are isomorphic.
    """
    if same_graph(old, new):
        return ()
    before, after = separated(old), separated(new)
    subjects = [
        subject
        for name in sorted(before.keys() | after.keys(), key=lambda name: name or "")
        for subject in _Comparison(before.get(name, Graph()), after.get(name, Graph()), name, prefixes).subjects()
    ]
    subjects.sort(key=lambda subject: not subject.breaking_count)
    return tuple(subjects) or (Subject(None, "blank nodes", None, None, "changed", (_RELINKED,)),)


class _Comparison:
    """Compares two versions of one graph, after applying any renames of generated schemes to the old one."""

    def __init__(self, old: Graph, new: Graph, name: Term | None, prefixes: Mapping[str, str]) -> None:
        self._old, self._new = GraphVersion(old), GraphVersion(new)
        self._successors = successors(self._old, self._new)
        successor_counts = Counter(self._successors.values())
        renamed = {
            was: now for was, now in self._successors.items() if successor_counts[now] == 1 and now not in self._old
        }
        self._former = {now: was for was, now in renamed.items()}
        if renamed:
            self._old = GraphVersion(Graph((renamed.get(s, s), p, renamed.get(o, o)) for s, p, o in old))
        self._renames = _stated_renames(self._old, self._new)
        self._former |= {now: was for was, now in self._renames.items()}
        self._differ = Differ(self._old, self._new, self._renames)
        self._judge = ChangeJudge(self._old, self._new, self._renames)
        self._wording = Wording(self._old, self._new, prefixes)
        self._graph = "[ ]" if name == UNNAMED else name and self._wording.name(name)

    def subjects(self) -> Iterator[Subject]:
        old, new = self._old, self._new
        for term in sorted({*old.forest.named, *new.forest.named}, key=iri_value):
            if term not in new:
                yield self._removed(term)
            elif term not in old:
                yield self._added(term)
            elif term in self._former or not self._differ.untouched(term):
                yield from self._changed(term, term)
        pairs, removed, added = self._differ.match(old.blank_roots(), new.blank_roots())
        for pair in pairs:
            yield from self._changed(*pair)
        yield from map(self._removed, removed)
        yield from map(self._added, added)

    def _changed(self, old: Term, new: Term) -> Iterator[Subject]:
        changes = [self._change(edit) for edit in self._differ.edits(old, new)]
        if changes := [*self._renaming(new), *changes]:
            yield replace(self._subject(self._new, new), changes=tuple(changes))

    def _renaming(self, term: Term) -> Iterator[Change]:
        """Yield the change that names a subject's former name, or its new one."""
        name = self._wording.name
        if was := self._former.get(term):
            yield Change("renamed", f"renamed from {name(was)}", old=name(was), new=name(term))
        if now := self._renames.get(term):
            yield Change("renamed", f"renamed to {name(now)}", old=name(term), new=name(now))

    def _removed(self, term: Term) -> Subject:
        rule = None if term in self._successors else self._judge.of_removal(term)
        changes = tuple(
            Change("removed", message, None, p, old=value)
            for message, p, value in self._statement_texts(self._old, term)
        )
        return replace(self._subject(self._old, term), status="removed", changes=changes, breaking=rule)

    def _added(self, term: Term) -> Subject:
        rule = self._judge.of_addition(term)
        statements = self._statement_texts(self._new, term)
        changes = (*self._renaming(term), *(Change("added", text, None, p, new=value) for text, p, value in statements))
        return replace(self._subject(self._new, term), status="added", changes=changes, breaking=rule)

    def _statement_texts(self, version: GraphVersion, term: Term) -> Iterator[tuple[str, str, str]]:
        """Yield the message, predicate IRI and value text of each of a subject's statements."""
        for p, o in sorted(version.pairs(term), key=lambda pair: (pair[0] != RDF.type, pair[0], version.key(pair[1]))):
            value = self._wording.value(version, o)
            yield f"{self._wording.phrase(p)} {value}", iri_value(p), value

    def _subject(self, version: GraphVersion, term: Term) -> Subject:
        iri, name = iri_value(term) if is_iri(term) else None, self._wording.value(version, term, depth=1)
        return Subject(iri, name, self._wording.label(version, term), self._graph, "changed", ())

    def _change(self, edit: Edit) -> Change:
        old = edit.old and self._wording.value(self._old, edit.old)
        new = edit.new and self._wording.value(self._new, edit.new)
        rule = self._judge.of_edit(edit)
        return Change(edit.action, self._wording.sentence(edit), rule, iri_value(edit.predicate), old, new)


def _stated_renames(old: GraphVersion, new: GraphVersion) -> dict[Term, Term]:
    """Map each term that has just gained one `dct:isReplacedBy` to its replacement, if that is a new name."""
    return {
        was: now
        for was, now in sorted(new.graph.pairs(DCT.isReplacedBy))
        if is_iri(was) and is_iri(now) and was in old and not old.mentions(now)
        if len(new.values(was, DCT.isReplacedBy)) == 1
    }


def successors(old: GraphVersion, new: GraphVersion) -> dict[Term, Term]:
    """Map each vanished scheme that was named from its values, and its surviving concepts, to their replacements.

    The replacement is the scheme that the old one's users now refer to, and that keeps most of its notations.
    """
    replacements: dict[Term, Term] = {}
    for scheme in old.graph.subjects(RDF.type, SKOS.ConceptScheme):
        if scheme in new or not is_named_from_values(scheme):
            continue
        concepts = _concepts(old, scheme)
        used = {value for user, p in old.referrers.get(scheme, ()) if is_iri(user) for value in new.values(user, p)}
        candidates = {other: _concepts(new, other) for other in sorted(used) if _is_scheme(new, other)}
        if candidates:
            successor = replacements[scheme] = max(
                candidates, key=lambda other: len(candidates[other].keys() & concepts.keys())
            )
            kept = candidates[successor]
            replacements.update({concept: kept[notation] for notation, concept in concepts.items() if notation in kept})
    return replacements


def _is_scheme(version: GraphVersion, term: Term) -> bool:
    return (term, RDF.type, SKOS.ConceptScheme) in version.graph


def _concepts(version: GraphVersion, scheme: Term) -> dict[Term, Term]:
    """Return a scheme's concepts by notation."""
    members = sorted(concept for concept, p in version.referrers.get(scheme, ()) if p == SKOS.inScheme)
    return {notation: concept for concept in members for notation in version.values(concept, SKOS.notation)}
