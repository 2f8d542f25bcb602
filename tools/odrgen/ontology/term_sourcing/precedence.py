"""Chooses the source that defines each term, and stops where sources disagree and nobody has decided."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Diagnostic, Severity, did_you_mean
from odrgen.ontology.inputs.declarations import Declared, PropertyDeclaration, ResolveDeclaration
from odrgen.ontology.model.meanings import Meaning, Origin, SourceClaim, datatype_name
from odrgen.ontology.model.names import folded
from odrgen.ontology.model.ontology_terms import TermKind
from odrgen.ontology.model.string_formats import TYPED_FORMATS
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.source_claims import Sources, known_as
from odrgen.ontology.term_sourcing.term_drafts import TermDraft
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.terms import Term

Resolution = Declared[ResolveDeclaration]


def choose_meanings(context: Context, terms: Mapping[Term, TermDraft], sources: Sources, conflicts: Severity) -> None:
    claims_on = {term: sources.claims(term) for term in terms.values() if not term.is_outside}
    _leave_to_classes(claims_on)
    resolutions = _resolutions(context, claims_on)
    for term, claims in claims_on.items():
        if not claims:
            continue
        term.entry = sources.in_glossary(term.name) if term.is_named else None
        term.meaning = _meaning(context, claims, resolutions.get(term))
        if not term.is_retired and not term.is_adopted:
            _check(context, term, conflicts)
        _take_datatype(term)


def _leave_to_classes(claims_on: dict[TermDraft, list[SourceClaim]]) -> None:
    """Drop a class's entries from a property that has its own definition: they match it only by sharing its path."""
    of_classes = {claim for term, claims in claims_on.items() if term.kind is TermKind.CLASS for claim in claims}
    for term, claims in claims_on.items():
        if term.kind is not TermKind.CLASS and term.declared and term.declared.body.definition:
            claims[:] = [claim for claim in claims if claim not in of_classes]


def _meaning(context: Context, claims: list[SourceClaim], resolution: Resolution | None) -> Meaning:
    ranked = [claim for claim in claims if claim.origin is not Origin.regulator]
    picked = [claim for claim in ranked if resolution and _is_named(claim, resolution.body.use)]
    winner = next((claim for claim in picked + ranked if claim.definitions), None)
    datatype = next((claim.datatype for claim in picked + ranked if claim.datatype), None)
    if resolution and winner in picked:
        reason = f"{resolution.record.id} chose it" + (f": {resolution.body.reason}" if resolution.body.reason else "")
    elif winner and winner.origin is Origin.record:
        reason = "the record that declares the term defines it"
    else:
        reason = "it is first in precedence of the sources that define the term" if winner else ""
    return Meaning(tuple(claims), winner, reason, context.declaration(resolution) if resolution else None, datatype)


def _is_named(claim: SourceClaim, use: str) -> bool:
    return use == claim.origin or claim.location.path.as_posix().endswith(f"/{use.removeprefix('./')}")


def _resolutions(context: Context, claims_on: Mapping[TermDraft, list[SourceClaim]]) -> dict[TermDraft, Resolution]:
    resolutions: dict[TermDraft, Resolution] = {}
    for declared in context.in_force.of(ResolveDeclaration):
        named = [term for term in claims_on if term.name == declared.name and term.declared]
        named = named or [term for term in claims_on if folded(declared.name) in known_as(term)]
        offered = [c for term in named for c in claims_on[term] if c.origin is not Origin.regulator]
        if not named:
            remedy = f"{did_you_mean(declared.name, (term.name for term in claims_on))}Name a term, or its path."
            context.problems.error(TermCode.UNKNOWN, f"no term is called {declared.name!r}", declared.location, remedy)
        elif not any(_is_named(claim, declared.body.use) for claim in offered):
            origins = ", ".join(dict.fromkeys(claim.origin for claim in offered)) or "none"
            message = f"no source that can define {declared.name} is called {declared.body.use!r}"
            context.problems.error(TermCode.RESOLUTION, message, declared.locate(["use"]), f"Those are: {origins}.")
        for term in named:
            context.references.met.setdefault(term.iri, declared.location)
            if (other := resolutions.setdefault(term, declared)) is not declared:
                message = f"{declared.record.id} resolves {term.name}, and so does {other.record.id}"
                context.problems.error(
                    TermCode.RESOLUTION, message, declared.location, f"Remove it or {other.location}."
                )
    return resolutions


def _check(context: Context, term: TermDraft, severity: Severity) -> None:
    """Report a declared term that nothing defines, and sources that disagree."""
    meaning = term.meaning
    ranked = [claim for claim in meaning.claims if claim.origin not in (Origin.regulator, Origin.record)]
    if term.declared and not (ranked or meaning.winner or term.places):
        remedy = "Give it a definition here, or an entry in the glossary or an outside source."
        context.problems.error(TermCode.NO_SOURCE, f"no source defines {term.name}", term.declared.location, remedy)
    if meaning.resolution:
        return
    if not meaning.winner or meaning.winner.origin is not Origin.record:
        at_odds = _distinct_claims(pair for pair in combinations(ranked, 2) if pair[0].contradicts(pair[1]))
        quotes = [" / ".join(f'"{text}"' for text in claim.definitions.values()) for claim in at_odds]
        context.problems.add(*_conflict(term, "definition", at_odds, quotes, severity))
    if term.kind in (TermKind.DATATYPE_PROPERTY, TermKind.PROPERTY) and not _states_range(term):
        at_odds = _distinct_claims(pair for pair in combinations(ranked, 2) if pair[1].disputes(pair[0].datatype))
        quotes = [datatype_name(claim.datatype) for claim in at_odds]
        context.problems.add(*_conflict(term, "datatype", at_odds, quotes, severity))


def _distinct_claims(pairs: Iterable[tuple[SourceClaim, SourceClaim]]) -> list[SourceClaim]:
    return list(dict.fromkeys(claim for pair in pairs for claim in pair))


def _conflict(
    term: TermDraft, what: str, at_odds: Sequence[SourceClaim], quotes: Sequence[str], severity: Severity
) -> list[Diagnostic]:
    if not at_odds:
        return []
    lines = "".join(f"\n      {c.location}: {c.origin}: {quote}" for c, quote in zip(at_odds, quotes, strict=True))
    remedy = f'Decide in an accepted record: [resolve."{term.name}"] with use = "{at_odds[0].origin}", or another.'
    message = f"the sources disagree on the {what} of {term.name}:{lines}"
    return [Diagnostic(TermCode.CONFLICT, message, at_odds[0].location, remedy, severity)]


def _states_range(term: TermDraft) -> bool:
    body = term.declared.body if term.declared else None
    return isinstance(body, PropertyDeclaration) and bool(body.range)


def _take_datatype(term: TermDraft) -> None:
    """Give a property the datatype that its sources chose, unless its record states a range."""
    datatype = term.meaning.datatype
    if not datatype or _states_range(term):
        return
    refined = term.ranges and {datatype, term.ranges[0]} <= {XSD.string, *TYPED_FORMATS.values()}
    if (term.kind is TermKind.PROPERTY and not term.places) or (
        term.kind is TermKind.DATATYPE_PROPERTY and not refined
    ):
        term.kind, term.ranges = TermKind.DATATYPE_PROPERTY, [datatype]
