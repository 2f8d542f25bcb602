"""Sorts the differences from a release into groups, and traces each to the records behind it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Literal

from odrgen.ontology.model.adopted import kind_by_types, local_name
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.releases.change_log import ChangeGroup, ChangeLog, CitedRecord, LoggedEdit, LoggedSubject
from odrgen.ontology.output.releases.comparison import ReleaseComparison
from odrgen.rdf.diff.diff_result import Change, Subject
from odrgen.rdf.diff.graph_version import GraphVersion
from odrgen.rdf.diff.implication import CONSTRAINTS, is_true
from odrgen.rdf.namespaces import DCT, JSON, ODR, OWL, RDF, SH, SKOS, TARGETS
from odrgen.rdf.terms import Term, iri, iri_value, is_iri
from odrgen.records.reading.record import Record

_WORD = re.compile(r"\w+(?:[.-]\w+)*")


def change_log(corpus: Corpus, comparison: ReleaseComparison | None, in_force_before: Collection[str]) -> ChangeLog:
    """Return the log of a comparison, or that of a first release. `in_force_before` are the ids of records."""
    log = corpus.ontology.log
    in_force = [record for record in log.records if record.location in log.live]
    new_records = [record for record in in_force if record.id not in in_force_before]
    tracer = comparison and _ChangeTracer(corpus, comparison, new_records)
    return ChangeLog(
        since=comparison.release.version if comparison else None,
        subjects=tuple(map(tracer.logged, comparison.result.subjects)) if comparison and tracer else (),
        new_records=_cited(corpus, new_records),
        in_force=tuple(sorted({record.id for record in in_force})),
    )


def _cited(corpus: Corpus, records: Iterable[Record]) -> tuple[CitedRecord, ...]:
    by_iri = {iri_value(corpus.ontology.log.iri(record)): record for record in records}
    return tuple(CitedRecord(id=record.id, title=record.title, iri=name) for name, record in sorted(by_iri.items()))


class _ChangeTracer:
    """Finds the records behind each difference."""

    def __init__(self, corpus: Corpus, comparison: ReleaseComparison, new_records: Iterable[Record]) -> None:
        self._corpus, self._old, self._new = corpus, comparison.old, comparison.new
        log = corpus.ontology.log
        self._records = {log.iri(record): record for record in log.records}
        self._successors: dict[Term, set[Term]] = defaultdict(set)
        for record in log.records:
            for link in record.links:
                if link.kind in ("supersedes", "superseded-by") and (
                    other := corpus.records.index.target(link, record)
                ):
                    earlier, later = (other, record) if link.kind == "supersedes" else (record, other)
                    if earlier.location in log.retired and later.location in log.live | log.retired:
                        self._successors[log.iri(earlier)].add(log.iri(later))
        self._words = {log.iri(record): _words(record) for record in new_records}

    def logged(self, subject: Subject) -> LoggedSubject:
        term = iri(subject.iri) if subject.iri else None
        relation, records = self._behind(term, subject) if term else (None, set())
        return LoggedSubject(
            group=self._group(term, subject),
            status=subject.status,
            name=subject.name,
            iri=subject.iri,
            label=subject.label,
            breaking=subject.breaking,
            edits=tuple(LoggedEdit(message=edit.message, breaking=edit.breaking) for edit in _worth_listing(subject)),
            relation=relation,
            records=_cited(self._corpus, map(self._records.__getitem__, records)),
        )

    def _group(self, term: Term | None, subject: Subject) -> ChangeGroup:
        if subject.breaking_count:
            return "breaking"
        if self._is_newly_deprecated(term):
            return "deprecated"
        is_term = term and kind_by_types(self._new.values(term, RDF.type)) not in (None, "shape")
        return "new" if is_term and subject.status == "added" else "other"

    def _is_newly_deprecated(self, term: Term | None) -> bool:
        was, now = (is_true(version.value(term, OWL.deprecated)) for version in (self._old, self._new))
        return now and not was

    def _behind(
        self, term: Term, subject: Subject
    ) -> tuple[Literal["decided by", "mentioned in", "declared by"] | None, set[Term]]:
        """Return the records that come nearest to having decided a change, and how near that is."""
        ontology = self._corpus.ontology
        concerned = list(filter(is_iri, (term, *self._old.values(term, SH.path), *self._new.values(term, SH.path))))
        retirements = (ontology.retirements.get(named) for named in concerned if self._is_newly_deprecated(named))
        if retiring := {ontology.log.iri(retirement.by.record) for retirement in retirements if retirement}:
            return "decided by", retiring
        before, now = self._sources(self._old, term), self._sources(self._new, term)
        # A term that lost its record some releases ago is not changed by that now.
        replaced = () if is_true(self._old.value(term, OWL.deprecated)) else before
        if deciding := (now - before) or {later for record in replaced for later in self._successors.get(record, ())}:
            return "decided by", deciding
        names = self._names(concerned) | _withdrawn(subject)
        if subject.breaking_count and (mentioning := {name for name, words in self._words.items() if names & words}):
            return "mentioned in", mentioning
        declaration = ontology.decision_on(term)
        standing = now or before or ({ontology.log.iri(declaration.record)} if declaration else set())
        return "declared by" if standing else None, standing

    def _names(self, terms: Collection[Term]) -> set[str]:
        """Return what a record may call these terms: a path by any ending of it, and a value by its properties too.

        A property that the term map renames is also called by its keys, which name its shapes.
        """
        old = self._old
        schemes = {*terms, *(scheme for term in terms for scheme in old.values(term, SKOS.inScheme))}
        users = (user for scheme in schemes for user, by in old.referrers.get(scheme, ()) if by == ODR.valueScheme)
        named = [term for term in (*terms, *users) if term not in JSON]
        shapes = (shape for term in named for shape, by in old.referrers.get(term, ()) if by == SH.path)
        paths = (local_name(term).split(".") for term in (*named, *filter(is_iri, shapes)))
        return {".".join(steps[start:]) for steps in paths for start in range(len(steps))}

    def _sources(self, version: GraphVersion, term: Term) -> set[Term]:
        """Return the records that a subject cites, or else its shape, or else the term that it is about."""
        holders = [holder for holder, predicate in version.referrers.get(term, ()) if predicate == SH.property]
        about = [value for p in (SH.path, SH.targetClass, SKOS.inScheme) for value in version.values(term, p)]
        for nodes in ([term], holders, about):
            citations = (citation for node in nodes for citation in version.values(node, DCT.source))
            if records := {record for citation in citations if (record := self._record_of(citation))}:
                return records
        return set()

    def _record_of(self, citation: Term) -> Term | None:
        """Return the record that an IRI cites, whole or by a section that it may no longer have."""
        wholes = (citation, *(f"{citation.rpartition(mark)[0]}>" for mark in "#:"))
        return next((whole for whole in wholes if whole in self._records), None)


def _worth_listing(subject: Subject) -> list[Change]:
    """Return a subject's changes. All that is said of a new or a lost one would bury the rest, so most is left out."""
    if subject.status == "changed":
        return sorted(subject.changes, key=lambda change: not change.breaking)
    demands = {iri_value(p) for p in (*CONSTRAINTS, *TARGETS, SH.path)} if subject.breaking else set()
    return [
        change
        for change in subject.changes
        if change.action == "renamed" or (change.action == "added" and change.predicate in demands)
    ]


def _withdrawn(subject: Subject) -> set[str]:
    """Return the values, or the keys of a closed object, that a shape no longer allows."""
    return {change.old.strip('"') for change in subject.changes if change.action == "item-removed" and change.old}


def _words(record: Record) -> set[str]:
    texts = (record.title, record.prose, *(section.text for section in record.sections))
    return {word for text in texts for word in _WORD.findall(text)}
