"""Traces SHACL results to their innermost causes, at their places in the document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from odrgen.ontology.data.lifter import Lifted
from odrgen.ontology.data.phrases import Phrases, listing
from odrgen.ontology.model.subschemas import Pointer
from odrgen.rdf.graph import Graph, Items
from odrgen.rdf.namespaces import JSON, SH
from odrgen.rdf.shacl.reports import ShaclResult
from odrgen.rdf.terms import Term, is_blank, is_iri

_ALTERNATIVES = (SH.OrConstraintComponent, SH.XoneConstraintComponent)
_MILD_SEVERITIES = {SH.Warning: "Warning", SH.Info: "Info"}
_KEY = "the key"
_GUARDS = frozenset({JSON.NotString, JSON.NotNumber, JSON.NotObject, JSON.NotArray})


class Sort(Enum):
    """Whether a value has the wrong type, is not among those listed, or has some other fault."""

    TYPE = auto()
    VALUE = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Cause:
    """One fault of a document, in words."""

    pointer: Pointer
    focus: Term | None
    """Only for data that came as RDF, which has no pointers."""
    severity: str
    subject: str
    """The offending value in words, or nothing."""
    complaint: str = ""
    sort: Sort = Sort.OTHER
    wanted: tuple[str, ...] = ()
    """The types, or the values, that would have done."""
    statement: tuple[Term, ...] = ()
    """For RDF, the predicate and the value at fault, as far as there are any."""

    @property
    def message(self) -> str:
        if self.complaint:
            return f"{self.subject} {self.complaint}".strip()
        if self.sort is Sort.TYPE:
            return f"{self.subject} is not {' or '.join(self.wanted)}"
        return f"{self.subject} is not {'one of ' * (len(self.wanted) > 1)}{listing(self.wanted)}"


@dataclass(frozen=True, slots=True)
class _FaultSite:
    """Where a result applies, with the severity and message that it inherits."""

    pointer: Pointer = ()
    focus: Term | None = None
    path: Any = None
    severity: Term = SH.Violation
    message: str = ""


class CauseFinder:
    def __init__(self, shapes: Graph, phrases: Phrases, lifted: Lifted | None) -> None:
        self._shapes, self._phrases, self._lifted = shapes, phrases, lifted
        self._failures: dict[tuple[Term, Term | None, _FaultSite], list[Cause]] = {}

    def explain(self, results: Iterable[ShaclResult]) -> list[Cause]:
        causes = _without_echoes(self._all(results, _FaultSite()))
        return sorted(causes, key=_position)

    def _all(self, results: Iterable[ShaclResult], outer: _FaultSite) -> list[Cause]:
        return [c for result in results for site in self._sites(result, outer) for c in self._causes(result, site)]

    def _sites(self, result: ShaclResult, outer: _FaultSite) -> list[_FaultSite]:
        severity = result.severity or SH.Violation if outer.severity == SH.Violation else outer.severity
        is_literal = bool(result.focus and result.focus[0] == '"')
        own = self._phrases.message(result)
        site = replace(outer, severity=severity, message=(outer.message or own) if is_literal else own)
        if not is_literal or not (self._lifted or outer.focus):
            site = replace(site, focus=result.focus, path=result.path)
        if not self._lifted or is_literal:
            return [site]
        return [replace(site, pointer=pointer) for pointer in self._pointers(self._lifted, result)]

    @staticmethod
    def _pointers(lifted: Lifted, result: ShaclResult) -> list[Pointer]:
        focus, path, value = result.focus or "", result.path, result.value or ""
        if isinstance(path, str) and (pointers := lifted.positions.get((focus, path, value))):
            return pointers
        if path == Items((JSON.entry, JSON.value)):
            entries = lifted.graph.objects(focus, JSON.entry)
            return [lifted.pointers[entry] for entry in entries if (entry, JSON.value, value) in lifted.graph]
        return [lifted.pointers.get(focus if path or value not in lifted.pointers else value, ())]

    def _causes(self, result: ShaclResult, site: _FaultSite) -> list[Cause]:
        phrases = self._phrases
        value = self._in_words(result, site)
        severity = _MILD_SEVERITIES.get(site.severity, "Violation")
        cause = Cause(site.pointer, None if self._lifted else site.focus, severity, value)
        if not self._lifted and isinstance(site.path, str):
            cause = replace(cause, statement=(site.path, result.value) if result.value else (site.path,))
        if site.message and not result.details:
            is_demand = site.message.startswith("must ")
            return [replace(cause, subject=value * is_demand, complaint=site.message)]
        if wanted := (not self._lifted and phrases.wanted_datatype(result)) or phrases.wanted_type(result):
            return [replace(cause, sort=Sort.TYPE, wanted=(wanted,))]
        if result.details:
            causes = self._all(result.details, site)
            return causes if self._lifted else [_introduced(inner, phrases.message(result)) for inner in causes]
        if result.component in _ALTERNATIVES and result.branches:
            return self._of_alternatives(result, site, cause)
        if allowed := phrases.allowed_values(result):
            return [replace(cause, sort=Sort.VALUE, wanted=allowed)]
        key = self._absent_key(result)
        subject, complaint = phrases.complaint(result, key)
        return [replace(cause, subject=value if subject is None else subject, complaint=complaint)]

    def _absent_key(self, result: ShaclResult) -> str | None:
        if not self._lifted or not result.path:
            return None
        keys = (self._lifted.absent.get((result.focus or "", term)) for term in self._phrases.predicates(result.path))
        return next((key for key in keys if key is not None), None)

    def _in_words(self, result: ShaclResult, site: _FaultSite) -> str:
        if not self._lifted:
            words = [site.path and self._phrases.path(site.path), self._phrases.value(result)]
            return " ".join(filter(None, words)) or "it"
        if result.value and (site.path in (JSON.key, JSON.name)):
            return f"{_KEY} {self._phrases.term(result.value)}"
        value = self._lifted.document
        for key in site.pointer:
            value = value[key]
        return self._phrases.json(value)

    def _of_alternatives(self, result: ShaclResult, site: _FaultSite, cause: Cause) -> list[Cause]:
        if fitting := [number for number, (_, results) in enumerate(result.branches, 1) if not results]:
            numbers = listing(tuple(map(str, fitting)))
            return [replace(cause, complaint=f"fits alternatives {numbers}, and may fit only one")]
        branches = [(shape, results) for shape, results in result.branches if not self._is_precondition(shape)]
        if result.path in (JSON.entry, JSON.element):
            branches = branches[-1:]
        elif result.path == JSON.key and not any(is_iri(shape) for shape, _ in branches):
            return [replace(cause, complaint="is not allowed here")]
        failures = [self._of_branch(shape, result.value, results, site) for shape, results in branches]
        meant = _meant(failures, site.pointer)
        # The faults that are shown must not be milder than those of the mildest branch.
        if not meant or (all(map(_has_violation, failures)) and not _has_violation(meant)):
            return [replace(cause, complaint="fits none of the alternatives")]
        return meant

    def _of_branch(
        self, shape: Term, value: Term | None, results: Iterable[ShaclResult], site: _FaultSite
    ) -> list[Cause]:
        """Return why a value fails a branch. It is remembered, since recursive branches meet a value many times."""
        if (key := (shape, value, site)) not in self._failures:
            self._failures[key] = _without_echoes(self._all(results, site))
        return self._failures[key]

    def _is_precondition(self, shape: Term) -> bool:
        """Return whether a branch only says when a constraint does not apply, as for a type, `if` or a dependency."""
        is_negation = not is_iri(shape) and bool(self._shapes.value(shape, SH.not_))
        return shape in _GUARDS or is_negation or shape.endswith(":if>")


def _has_violation(causes: Iterable[Cause]) -> bool:
    return any(cause.severity == "Violation" for cause in causes)


def _introduced(cause: Cause, message: str) -> Cause:
    """Return a cause with the message of the shape that it makes fail, if that has one."""
    if not message or cause.complaint == message:
        return cause
    return replace(cause, subject="", complaint=f"{message} ({cause.message})")


def _position(cause: Cause) -> tuple[list[tuple[bool, str | int]], str, str]:
    """Return a key to sort causes by. A blank node's label differs from run to run, so it has no part in that."""
    focus = "_" if cause.focus and is_blank(cause.focus) else cause.focus or ""
    return [(isinstance(key, str), key) for key in cause.pointer], focus, cause.message


def _meant(failures: Sequence[list[Cause]], pointer: Pointer) -> list[Cause]:
    """Return the faults of the branch that the author evidently meant: the one that type and tags do not rule out."""
    if len(failures) < 2:
        return failures[0] if failures else []

    def at(causes: list[Cause], sort: Sort, depth: int) -> list[Cause]:
        return [cause for cause in causes if cause.sort is sort and len(cause.pointer) <= len(pointer) + depth]

    of_type = [causes for causes in failures if not at(causes, Sort.TYPE, 0)]
    if not of_type:
        return [_merged([cause for causes in failures for cause in at(causes, Sort.TYPE, 0)])]
    rejections = [{(cause.pointer, cause.subject): cause for cause in at(causes, Sort.VALUE, 1)} for causes in of_type]
    if len(of_type) > 1 and (everywhere := sorted(set.intersection(*map(set, rejections)), key=repr)):
        return [_merged([rejected[everywhere[0]] for rejected in rejections])]

    def distance(index: int) -> tuple[int, int, int]:
        causes = of_type[index]
        tags = sum(len(cause.wanted) == 1 for cause in rejections[index].values()) + len(rejections[index])
        return tags, -min((len(cause.pointer) for cause in causes), default=0), len(causes)

    return of_type[min(range(len(of_type)), key=distance)]


def _merged(causes: list[Cause]) -> Cause:
    """Return the first cause, with all that any of the causes would have accepted in its value's place."""
    first = causes[0]
    alike = (cause for cause in causes if (cause.focus, cause.subject) == (first.focus, first.subject))
    return replace(first, wanted=tuple(dict.fromkeys(words for cause in alike for words in cause.wanted)))


def _without_echoes(causes: list[Cause]) -> list[Cause]:
    """Return the causes less repeats, and less those that only follow from a value of the wrong type."""
    type_causes = [cause for cause in causes if cause.sort is Sort.TYPE and not cause.focus]
    mistyped = {(cause.focus, cause.pointer) for cause in type_causes}
    # A mere warning must not hide a violation, or the document would conform.
    violating = {(cause.focus, cause.pointer) for cause in type_causes if cause.severity == "Violation"}
    kept: dict[object, Cause] = {}
    for cause in sorted(causes, key=lambda cause: (len(cause.wanted), cause.message)):
        places = [(cause.focus, cause.pointer[:length]) for length in range(len(cause.pointer) + 1)]
        stands_alone = cause.sort is Sort.TYPE or cause.subject.startswith(_KEY)
        hiding = violating if cause.severity == "Violation" else mistyped
        if hiding.isdisjoint(places[:-1] if stands_alone else places):
            words = (cause.subject, cause.sort, cause.complaint, cause.severity)
            kept.setdefault((*places[-1], *words, cause.statement), cause)
    return list(kept.values())
