"""Checks that terms have labels and definitions. Each declared term gets an error; generated ones share one warning."""

from collections.abc import Iterator

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, counted, excerpt
from odrgen.ontology.gates.emitted import CLASS_TYPES, PROPERTY_TYPES, TERM_TYPES, EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.rdf.graph import Triple
from odrgen.rdf.namespaces import RDFS, SKOS
from odrgen.rdf.terms import Term, is_literal, literal_parts

NAME = "definitions"

_EXAMPLES = 5


def check(emitted: EmittedGraphs) -> GateResult:
    ontology = emitted.ontology
    terms = {term: triple for term, triple in emitted.typed(TERM_TYPES).items() if not emitted.is_deprecated(term)}
    declared = [triple for term, triple in terms.items() if term in ontology.declared]
    generated = [triple for term, triple in terms.items() if term in ontology.terms and term not in ontology.declared]
    findings = [*_of_declared(emitted, declared), *_of_generated(emitted, generated)]
    return concluded(NAME, findings, counted(len(declared) + len(generated), "term"))


def _of_declared(emitted: EmittedGraphs, typings: list[Triple]) -> Iterator[Diagnostic]:
    need_definition = emitted.typed(CLASS_TYPES | PROPERTY_TYPES | {SKOS.ConceptScheme})
    for triple in typings:
        term, name = triple[0], emitted.spelt(triple[0])
        if not _has_text(emitted, term, RDFS.label, SKOS.prefLabel):
            remedy = "Give it an rdfs:label or a skos:prefLabel."
            yield emitted.finding(CheckCode.NO_LABEL, f"{name} has no label", [triple], remedy)
        if term in need_definition and not _is_defined(emitted, term):
            remedy = "Give it a `definition`; in Turtle, a skos:definition."
            yield emitted.finding(CheckCode.NO_DEFINITION, f"{name} has no definition", [triple], remedy)


def _of_generated(emitted: EmittedGraphs, typings: list[Triple]) -> Iterator[Diagnostic]:
    if lacking := sorted(triple for triple in typings if not _is_defined(emitted, triple[0])):
        names = [emitted.spelt(triple[0]) for triple in lacking[:_EXAMPLES]] + ["..."] * (len(lacking) > _EXAMPLES)
        message = f"no definition for {len(lacking)} of {counted(len(typings), 'generated term')}:{excerpt(names)}"
        remedy = "Describe them in the schema, the dictionary or the glossary."
        yield Diagnostic(CheckCode.UNDEFINED_GENERATED, message, emitted.locate(lacking[0]), remedy, "warning")


def _is_defined(emitted: EmittedGraphs, term: Term) -> bool:
    """Return whether a term has a definition or a source's comment. An identity criterion's comment does not count."""
    sourced = emitted.ontology.terms.get(term)
    return _has_text(emitted, term, SKOS.definition) or bool(sourced and any(map(str.strip, sourced.comments)))


def _has_text(emitted: EmittedGraphs, term: Term, *predicates: Term) -> bool:
    values = (value for predicate in predicates for value in emitted.graph.objects(term, predicate))
    return any(is_literal(value) and literal_parts(value).text.strip() for value in values)
