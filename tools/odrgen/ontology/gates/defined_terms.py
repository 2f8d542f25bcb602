"""Terms have labels and definitions: an error for each declared term that lacks one, one warning for the rest."""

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


def check(evidence: EmittedGraphs) -> GateResult:
    ontology = evidence.ontology
    terms = {term: triple for term, triple in evidence.typed(TERM_TYPES).items() if not evidence.is_deprecated(term)}
    declared = [triple for term, triple in terms.items() if term in ontology.declared]
    generated = [triple for term, triple in terms.items() if term in ontology.terms and term not in ontology.declared]
    findings = [*_of_declared(evidence, declared), *_of_generated(evidence, generated)]
    return concluded(NAME, findings, counted(len(declared) + len(generated), "term"))


def _of_declared(evidence: EmittedGraphs, typings: list[Triple]) -> Iterator[Diagnostic]:
    need_definition = evidence.typed(CLASS_TYPES | PROPERTY_TYPES | {SKOS.ConceptScheme})
    for triple in typings:
        term, name = triple[0], evidence.spelt(triple[0])
        if not _has_text(evidence, term, RDFS.label, SKOS.prefLabel):
            remedy = "Give it an rdfs:label or a skos:prefLabel."
            yield evidence.finding(CheckCode.NO_LABEL, f"{name} has no label", [triple], remedy)
        if term in need_definition and not _is_defined(evidence, term):
            remedy = "Give it a `definition`; in Turtle, a skos:definition."
            yield evidence.finding(CheckCode.NO_DEFINITION, f"{name} has no definition", [triple], remedy)


def _of_generated(evidence: EmittedGraphs, typings: list[Triple]) -> Iterator[Diagnostic]:
    if lacking := sorted(triple for triple in typings if not _is_defined(evidence, triple[0])):
        names = [evidence.spelt(triple[0]) for triple in lacking[:_EXAMPLES]] + ["..."] * (len(lacking) > _EXAMPLES)
        message = f"no definition for {len(lacking)} of {counted(len(typings), 'generated term')}:{excerpt(names)}"
        remedy = "Describe them in the schema, the dictionary or the glossary."
        yield Diagnostic(CheckCode.UNDEFINED_GENERATED, message, evidence.locate(lacking[0]), remedy, "warning")


def _is_defined(evidence: EmittedGraphs, term: Term) -> bool:
    """Not every rdfs:comment will do: an identity criterion is one too."""
    known = evidence.ontology.terms.get(term)
    return _has_text(evidence, term, SKOS.definition) or bool(known and any(map(str.strip, known.comments)))


def _has_text(evidence: EmittedGraphs, term: Term, *predicates: Term) -> bool:
    values = (value for predicate in predicates for value in evidence.graph.objects(term, predicate))
    return any(is_literal(value) and literal_parts(value).text.strip() for value in values)
