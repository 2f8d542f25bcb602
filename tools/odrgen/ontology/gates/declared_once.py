"""Each term is declared once. Compiling refuses two tables for one term; this also covers `turtle odr` blocks."""

from collections.abc import Iterator

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, Location, counted
from odrgen.ontology.gates.emitted import SHAPE_TYPES, TERM_TYPES, EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.model.ontology import Addition
from odrgen.rdf.graph import Triple
from odrgen.rdf.namespaces import RDF
from odrgen.rdf.terms import Term

NAME = "declared-once"

_REMEDY = "Leave the type out here: a block may say more about a term without declaring it again."


def check(evidence: EmittedGraphs) -> GateResult:
    # A class may also be a shape, so the two are counted apart.
    findings = [*_repeats(evidence, TERM_TYPES), *_repeats(evidence, SHAPE_TYPES)]
    return concluded(NAME, findings, counted(len(evidence.ontology.declared), "declared term"))


def _repeats(evidence: EmittedGraphs, kinds: frozenset[Term]) -> Iterator[Diagnostic]:
    ontology = evidence.ontology
    shapes = evidence.declared_shapes.items() if kinds is SHAPE_TYPES else ()
    first = {shape: _origin(declared.record.id, declared.location) for shape, declared in shapes}
    for addition in ontology.additions:
        for term, triple in _declarations(addition, kinds, ontology.names.namespace).items():
            place = evidence.in_addition(addition, triple)
            if kinds is TERM_TYPES and term not in addition.terms:
                first.setdefault(term, _other_origin(evidence, term))
            if term in first:
                message = f"{addition.declared.record.id} declares {evidence.spelt(term)}, and so does {first[term]}"
                yield Diagnostic(CheckCode.REDECLARED, message, place, _REMEDY)
            first.setdefault(term, _origin(addition.declared.record.id, place))


def _declarations(addition: Addition, kinds: frozenset[Term], namespace: str) -> dict[Term, Triple]:
    """Any number of blocks may restate what an outside term is."""
    typed = ((subject, kind) for subject, predicate, kind in addition.triples() if predicate == RDF.type)
    return {term: (term, RDF.type, kind) for term, kind in typed if kind in kinds and term.startswith(f"<{namespace}")}


def _other_origin(evidence: EmittedGraphs, term: Term) -> str:
    declared = evidence.ontology.declared.get(term)
    return _origin(declared.record.id, declared.location) if declared else "the schema, dictionary or glossary"


def _origin(record: str, place: Location) -> str:
    return f"{record} at {place}"
