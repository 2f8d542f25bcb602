"""Checks that each term is declared once, in `turtle odr` blocks too. The compiler itself checks only the tables.

Hand-written files may restate each other's types, as modules usually do.
"""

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


def check(emitted: EmittedGraphs) -> GateResult:
    # A class may also be a shape, so the two are counted apart.
    findings = [*_repeats(emitted, TERM_TYPES), *_repeats(emitted, SHAPE_TYPES)]
    return concluded(NAME, findings, counted(len(emitted.ontology.declared), "declared term"))


def _repeats(emitted: EmittedGraphs, kinds: frozenset[Term]) -> Iterator[Diagnostic]:
    ontology = emitted.ontology
    shapes = emitted.declared_shapes.items() if kinds is SHAPE_TYPES else ()
    first = {shape: _origin(declared.record.id, declared.location) for shape, declared in shapes}
    for addition in ontology.additions:
        for term, triple in _declarations(addition, kinds, emitted.own_starts).items():
            location = emitted.in_addition(addition, triple)
            adopted = ontology.adoption.terms.get(term)
            if adopted and not kinds.isdisjoint(ontology.adoption.objects(term, RDF.type)):
                first.setdefault(term, str(adopted.location))
            if kinds is TERM_TYPES and term not in addition.terms and not adopted:
                first.setdefault(term, _other_origin(emitted, term))
            if term in first:
                message = f"{addition.declared.record.id} declares {emitted.spelt(term)}, and so does {first[term]}"
                subject = f"{emitted.subject(term)} {addition.declared.record.id}"
                yield Diagnostic(CheckCode.REDECLARED, message, location, _REMEDY, subject=subject)
            first.setdefault(term, _origin(addition.declared.record.id, location))


def _declarations(addition: Addition, kinds: frozenset[Term], own: tuple[str, ...]) -> dict[Term, Triple]:
    """Return the project's own terms that a block gives one of these types. External terms may be typed repeatedly."""
    typed = ((subject, kind) for subject, predicate, kind in addition.triples() if predicate == RDF.type)
    return {term: (term, RDF.type, kind) for term, kind in typed if kind in kinds and term.startswith(own)}


def _other_origin(emitted: EmittedGraphs, term: Term) -> str:
    declared = emitted.ontology.declared.get(term)
    return _origin(declared.record.id, declared.location) if declared else "the schema, dictionary or glossary"


def _origin(record: str, location: Location) -> str:
    return f"{record} at {location}"
