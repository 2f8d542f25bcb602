"""Checks that terms have labels and definitions.

Each declared or adopted term gets its own error; generated ones share one warning.
"""

from collections.abc import Iterator

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, counted, excerpt
from odrgen.ontology.gates.emitted import CLASS_TYPES, PROPERTY_TYPES, TERM_TYPES, EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.model.adopted import DEFINITIONS, LABELS, AdoptedTerm
from odrgen.rdf.graph import Triple
from odrgen.rdf.hierarchy import links, reachable
from odrgen.rdf.namespaces import DCT, OWL, RDFS, SKOS, WELL_KNOWN_PREFIXES
from odrgen.rdf.terms import Term, iri, is_literal, literal_parts

NAME = "definitions"

_EXAMPLES = 5
_DC, _SKOS_XL = WELL_KNOWN_PREFIXES["dc"], "http://www.w3.org/2008/05/skos-xl#"
_LABEL_REMEDY = "Give it an rdfs:label or a skos:prefLabel."
_NEEDS = (
    (CheckCode.NO_LABEL, "label", (*LABELS, DCT.title, iri(f"{_DC}title"), iri(f"{_SKOS_XL}prefLabel")), _LABEL_REMEDY),
    (
        CheckCode.NO_DEFINITION,
        "definition",
        (*DEFINITIONS, iri(f"{_DC}description")),
        "Give it a skos:definition, an rdfs:comment or a dct:description.",
    ),
)


def check(emitted: EmittedGraphs) -> GateResult:
    ontology = emitted.ontology
    typed = emitted.typed(TERM_TYPES).items()
    terms = {term: t for term, t in typed if term not in ontology.adoption.terms and not emitted.is_deprecated(term)}
    declared = [triple for term, triple in terms.items() if term in ontology.declared]
    generated = [triple for term, triple in terms.items() if term in ontology.terms and term not in ontology.declared]
    adopted = [term for term in ontology.adoption.terms.values() if _needs_wording(emitted, term)]
    findings = [*_of_declared(emitted, declared), *_of_generated(emitted, generated), *_of_adopted(emitted, adopted)]
    return concluded(NAME, findings, counted(len(declared) + len(generated) + len(adopted), "term"))


def _needs_wording(emitted: EmittedGraphs, term: AdoptedTerm) -> bool:
    is_own = term.iri.startswith(emitted.own_starts) and term.iri not in emitted.imported.by_subject
    return is_own and term.kind not in ("shape", "individual") and not emitted.is_deprecated(term.iri)


def _of_adopted(emitted: EmittedGraphs, terms: list[AdoptedTerm]) -> Iterator[Diagnostic]:
    # Ontologies often have their own kinds of label and definition, declared as subproperties of the usual ones.
    below = links(emitted.known(OWL.equivalentProperty), emitted.known(RDFS.subPropertyOf, OWL.equivalentProperty))
    for code, lack, usual, remedy in _NEEDS:
        predicates = set(usual).union(*(reachable(below, predicate) for predicate in usual))
        for term in terms:
            if not _has_text(emitted, term.iri, *predicates):
                message = f"{emitted.spelt(term.iri)} has no {lack}"
                yield Diagnostic(code, message, term.location, remedy, subject=emitted.subject(term.iri))


def _of_declared(emitted: EmittedGraphs, typings: list[Triple]) -> Iterator[Diagnostic]:
    need_definition = emitted.typed(CLASS_TYPES | PROPERTY_TYPES | {SKOS.ConceptScheme})
    for triple in typings:
        term, name = triple[0], emitted.spelt(triple[0])
        if not _has_text(emitted, term, *LABELS):
            yield emitted.finding(CheckCode.NO_LABEL, f"{name} has no label", [triple], _LABEL_REMEDY, [term])
        if term in need_definition and not _is_defined(emitted, term):
            remedy = "Give it a `definition`; in Turtle, a skos:definition."
            yield emitted.finding(CheckCode.NO_DEFINITION, f"{name} has no definition", [triple], remedy, [term])


def _of_generated(emitted: EmittedGraphs, typings: list[Triple]) -> Iterator[Diagnostic]:
    if lacking := sorted(triple for triple in typings if not _is_defined(emitted, triple[0])):
        names = [emitted.spelt(triple[0]) for triple in lacking[:_EXAMPLES]] + ["..."] * (len(lacking) > _EXAMPLES)
        message = f"no definition for {len(lacking)} of {counted(len(typings), 'generated term')}:{excerpt(names)}"
        remedy = "Describe them in the schema, the dictionary or the glossary."
        # A line for each term, so that a baseline does not cover a new one.
        subject = "\n".join(emitted.subject(triple[0]) for triple in lacking)
        yield Diagnostic(CheckCode.UNDEFINED_GENERATED, message, emitted.locate(lacking[0]), remedy, "warning", subject)


def _is_defined(emitted: EmittedGraphs, term: Term) -> bool:
    """Return whether a term has a definition or a source's comment. An identity criterion's comment does not count."""
    sourced = emitted.ontology.terms.get(term)
    return _has_text(emitted, term, SKOS.definition) or bool(sourced and any(map(str.strip, sourced.comments)))


def _has_text(emitted: EmittedGraphs, term: Term, *predicates: Term) -> bool:
    """Return whether a term has text that is not blank, or a node that stands for text, as SKOS allows."""
    values = (value for predicate, value in emitted.graph.by_subject.get(term, ()) if predicate in predicates)
    return any(not is_literal(value) or literal_parts(value).text.strip() for value in values)
