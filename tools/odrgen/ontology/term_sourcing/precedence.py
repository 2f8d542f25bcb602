"""Chooses the source that defines each term, and stops where sources disagree and nobody has decided."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Diagnostic, Severity, did_you_mean
from odrgen.ontology.inputs.declarations import Declared, PropertyDeclaration, ResolveDeclaration
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.declared_values import datatype_name
from odrgen.ontology.term_sourcing.meanings import Meaning, Origin, SourceClaim
from odrgen.ontology.term_sourcing.names import folded
from odrgen.ontology.term_sourcing.ontology_terms import OntologyTerm, TermKind
from odrgen.ontology.term_sourcing.slots import TYPED_FORMATS
from odrgen.ontology.term_sourcing.source_claims import Sources, known_as
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.terms import Term

Resolution = Declared[ResolveDeclaration]


def source_terms(context: Context, terms: Mapping[Term, OntologyTerm], sources: Sources, conflicts: Severity) -> None:
    candidates = {term: sources.candidates(term) for term in terms.values()}
    _leave_to_classes(candidates)
    resolutions = _resolutions(context, candidates)
    for term, found in candidates.items():
        if not found:
            continue
        term.meaning = _meaning(found, resolutions.get(term))
        if not term.deprecated:
            _check(context, term, conflicts)
        _take_datatype(term)


def _leave_to_classes(candidates: dict[OntologyTerm, list[SourceClaim]]) -> None:
    """An entry on a class also matches the property that leads to it, which is no rival to that one's own words."""
    of_classes = {each for term, found in candidates.items() if term.kind is TermKind.CLASS for each in found}
    for term, found in candidates.items():
        if term.kind is not TermKind.CLASS and term.declared and term.declared.body.definition:
            found[:] = [each for each in found if each not in of_classes]


def _meaning(found: list[SourceClaim], resolution: Resolution | None) -> Meaning:
    ranked = [each for each in found if each.origin is not Origin.regulator]
    picked = [each for each in ranked if resolution and _is_named(each, resolution.body.use)]
    winner = next((each for each in picked + ranked if each.definitions), None)
    datatype = next((each.datatype for each in picked + ranked if each.datatype), None)
    if resolution and winner in picked:
        reason = f"{resolution.record.id} chose it" + (f": {resolution.body.reason}" if resolution.body.reason else "")
    elif winner and winner.origin is Origin.record:
        reason = "the record that declares the term defines it"
    else:
        reason = "it is first in precedence of the sources that define the term" if winner else ""
    return Meaning(tuple(found), winner, reason, resolution, datatype)


def _is_named(candidate: SourceClaim, use: str) -> bool:
    return use == candidate.origin or candidate.location.path.as_posix().endswith(f"/{use.removeprefix('./')}")


def _resolutions(
    context: Context, candidates: Mapping[OntologyTerm, list[SourceClaim]]
) -> dict[OntologyTerm, Resolution]:
    found: dict[OntologyTerm, Resolution] = {}
    for declared in context.governance.of(ResolveDeclaration):
        named = [term for term in candidates if term.name == declared.name and term.declared]
        named = named or [term for term in candidates if folded(declared.name) in known_as(term)]
        offered = [c for term in named for c in candidates[term] if c.origin is not Origin.regulator]
        if not named:
            remedy = f"{did_you_mean(declared.name, (term.name for term in candidates))}Name a term, or its path."
            context.problems.error(TermCode.UNKNOWN, f"no term is called {declared.name!r}", declared.location, remedy)
        elif not any(_is_named(candidate, declared.body.use) for candidate in offered):
            origins = ", ".join(dict.fromkeys(candidate.origin for candidate in offered)) or "none"
            message = f"no source that can define {declared.name} is called {declared.body.use!r}"
            context.problems.error(TermCode.RESOLUTION, message, declared.locate(["use"]), f"Those are: {origins}.")
        for term in named:
            if (other := found.setdefault(term, declared)) is not declared:
                message = f"{declared.record.id} resolves {term.name}, and so does {other.record.id}"
                context.problems.error(
                    TermCode.RESOLUTION, message, declared.location, f"Remove it or {other.location}."
                )
    return found


def _check(context: Context, term: OntologyTerm, severity: Severity) -> None:
    meaning = term.meaning
    ranked = [each for each in meaning.candidates if each.origin not in (Origin.regulator, Origin.record)]
    if term.declared and not (ranked or meaning.winner or term.places):
        remedy = "Give it a definition here, or an entry in the glossary or an outside source."
        context.problems.error(TermCode.NO_SOURCE, f"no source defines {term.name}", term.declared.location, remedy)
    if meaning.resolution:
        return
    if not meaning.winner or meaning.winner.origin is not Origin.record:
        at_odds = _members(pair for pair in combinations(ranked, 2) if pair[0].contradicts(pair[1]))
        quotes = [" / ".join(f'"{text}"' for text in each.definitions.values()) for each in at_odds]
        context.problems.add(*_conflict(term, "definition", at_odds, quotes, severity))
    if term.kind in (TermKind.DATATYPE_PROPERTY, TermKind.PROPERTY) and not _states_range(term):
        at_odds = _members(pair for pair in combinations(ranked, 2) if pair[1].disputes(pair[0].datatype))
        quotes = [datatype_name(each.datatype) for each in at_odds]
        context.problems.add(*_conflict(term, "datatype", at_odds, quotes, severity))


def _members(pairs: Iterable[tuple[SourceClaim, SourceClaim]]) -> list[SourceClaim]:
    return list(dict.fromkeys(each for pair in pairs for each in pair))


def _conflict(
    term: OntologyTerm, what: str, at_odds: Sequence[SourceClaim], quotes: Sequence[str], severity: Severity
) -> list[Diagnostic]:
    if not at_odds:
        return []
    lines = "".join(f"\n      {c.location}: {c.origin}: {quote}" for c, quote in zip(at_odds, quotes, strict=True))
    remedy = f'Decide in an accepted record: [resolve."{term.name}"] with use = "{at_odds[0].origin}", or another.'
    message = f"the sources disagree on the {what} of {term.name}:{lines}"
    return [Diagnostic(TermCode.CONFLICT, message, at_odds[0].location, remedy, severity)]


def _states_range(term: OntologyTerm) -> bool:
    body = term.declared.body if term.declared else None
    return isinstance(body, PropertyDeclaration) and bool(body.range)


def _take_datatype(term: OntologyTerm) -> None:
    datatype = term.meaning.datatype
    if not datatype or _states_range(term):
        return
    refined = term.ranges and {datatype, term.ranges[0]} <= {XSD.string, *TYPED_FORMATS.values()}
    if (term.kind is TermKind.PROPERTY and not term.places) or (
        term.kind is TermKind.DATATYPE_PROPERTY and not refined
    ):
        term.kind, term.ranges = TermKind.DATATYPE_PROPERTY, [datatype]
