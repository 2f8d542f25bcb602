"""Checks that no SPARQL or `turtle odr` block in force uses a term that a record has renamed or retired.

References in TOML follow a rename. These do not, so a query would silently stop matching new data.
"""

from collections.abc import Collection, Iterator

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Diagnostic, counted
from odrgen.ontology.explain.retirements import RetiredTerm, singly_retired
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.gates.written_terms import first_mention, query_terms
from odrgen.ontology.model.provenance import Declaration
from odrgen.rdf.namespaces import DCT
from odrgen.rdf.terms import Term

NAME = "retired-terms"

_HISTORY = (DCT.replaces, DCT.isReplacedBy)


def check(emitted: EmittedGraphs) -> GateResult:
    retired = singly_retired(emitted.ontology)
    if not retired:
        return GateResult(NAME, (), "no record renames or retires a term", skipped=True)
    findings = [
        _finding(emitted, declaration, term, retired[term])
        for declaration, terms in _written(emitted)
        for term in retired.keys() & terms
        if not _is_bridge(declaration, terms, retired[term])
    ]
    return concluded(NAME, findings, counted(len(retired), "retired term"))


def _written(emitted: EmittedGraphs) -> Iterator[tuple[Declaration, Collection[Term]]]:
    """Yield the terms of each query and of each statement of a `turtle odr` block, with its declaration."""
    yield from query_terms(emitted.ontology)
    for addition in emitted.ontology.additions:
        if addition.turtle is not None and not addition.declared.is_retired:
            yield from ((addition.declared, triple) for triple in addition.triples() if triple[1] not in _HISTORY)


def _is_bridge(declaration: Declaration, terms: Collection[Term], retired: RetiredTerm) -> bool:
    """Return whether the record that changed a term names it with its replacement, as a migration rule does."""
    is_own_change = retired.by is not None and retired.by.location == declaration.record.location
    return is_own_change and any(new in terms for new in retired.replacements)


def _finding(emitted: EmittedGraphs, declaration: Declaration, term: Term, retired: RetiredTerm) -> Diagnostic:
    replacements = " or ".join(map(emitted.spelt, retired.replacements))
    change = f"replaced by {replacements}" if replacements else "retired"
    message = f"this uses {emitted.spelt(term)}, which {retired.by.id if retired.by else 'a record'} has {change}"
    remedy = f"Write {replacements}: SPARQL and Turtle do not follow a rename." if replacements else "Stop using it."
    location = first_mention(emitted.ontology, term, declaration.location) or declaration.location
    return Diagnostic(TermCode.RETIRED, message, location, remedy, "warning")
