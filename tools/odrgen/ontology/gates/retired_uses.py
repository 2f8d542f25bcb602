"""Checks that no SPARQL, `turtle odr` block or hand-written file uses a term that a record has renamed or retired.

References in TOML follow a rename. These do not, so a query would silently stop matching new data.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Diagnostic, Location, counted
from odrgen.ontology.explain.retirements import RetiredTerm, singly_retired
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.model.provenance import Declaration
from odrgen.ontology.output.written_terms import first_mention, query_terms, terms_named
from odrgen.rdf.graph import Triple
from odrgen.rdf.namespaces import DCT, OWL
from odrgen.rdf.terms import Term

NAME = "retired-terms"

_HISTORY = (DCT.replaces, DCT.isReplacedBy, OWL.annotatedSource)


def check(emitted: EmittedGraphs) -> GateResult:
    retired = singly_retired(emitted.ontology)
    if not retired:
        return GateResult(NAME, (), "no record renames or retires a term", skipped=True)
    findings = [
        _in_record(emitted, declaration, term, retired[term])
        for declaration, terms in _written(emitted, retired)
        for term in retired.keys() & terms
        if not _is_bridge(declaration, terms, retired[term])
    ]
    findings += _in_files(emitted, retired)
    return concluded(NAME, findings, counted(len(retired), "retired term"))


def _in_files(emitted: EmittedGraphs, retired: dict[Term, RetiredTerm]) -> Iterator[Diagnostic]:
    """Yield a finding for each hand-written term that uses a retired one. A retired term's own description stays."""
    uses: dict[tuple[Term, Term], list[Triple]] = defaultdict(list)
    for triple in emitted.hand_written:
        for term in retired.keys() & terms_named(emitted.ontology, triple):
            owner = emitted.owner(triple[0])
            if triple[1] not in _HISTORY and owner not in retired and not emitted.is_deprecated(owner):
                uses[owner, term].append(triple)
    for (owner, term), triples in uses.items():
        location = min(map(emitted.locate, triples), key=lambda location: (location.path, location.line))
        yield _finding(emitted, term, retired[term], location, emitted.subject(owner))


def _written(emitted: EmittedGraphs, retired: Collection[Term]) -> Iterator[tuple[Declaration, Collection[Term]]]:
    """Yield the terms of each query and of each statement of a `turtle odr` block, with its declaration.

    The description of a retired term stays in the block that declares it.
    """
    yield from query_terms(emitted.ontology)
    for addition in emitted.ontology.additions:
        if addition.turtle is not None and not addition.declared.is_retired:
            for triple in addition.triples():
                owner = emitted.owner(triple[0])
                if triple[1] not in _HISTORY and not (owner in retired and owner in addition.terms):
                    yield addition.declared, triple


def _is_bridge(declaration: Declaration, terms: Collection[Term], retired: RetiredTerm) -> bool:
    """Return whether the record that changed a term names it with its replacement, as a migration rule does."""
    is_own_change = retired.by is not None and retired.by.location == declaration.record.location
    return is_own_change and any(new in terms for new in retired.replacements)


def _in_record(emitted: EmittedGraphs, declaration: Declaration, term: Term, retired: RetiredTerm) -> Diagnostic:
    location = first_mention(emitted.ontology, term, declaration.location) or declaration.location
    return _finding(emitted, term, retired, location, declaration.record.id)


def _finding(emitted: EmittedGraphs, term: Term, retired: RetiredTerm, location: Location, user: str) -> Diagnostic:
    replacements = " or ".join(map(emitted.spelt, retired.replacements))
    change = f"replaced by {replacements}" if replacements else "retired"
    message = f"this uses {emitted.spelt(term)}, which {retired.by.id if retired.by else 'a record'} has {change}"
    remedy = f"Write {replacements}: SPARQL and Turtle do not follow a rename." if replacements else "Stop using it."
    return Diagnostic(TermCode.RETIRED, message, location, remedy, "warning", f"{user} {emitted.subject(term)}")
