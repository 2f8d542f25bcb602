"""Advisory annotations: those in a term's own declaration, and `[annotation]`s on any term."""

from collections.abc import Iterator, Mapping
from typing import Any

from odrgen.ontology.inputs.declarations import AnnotationDeclaration, Declared
from odrgen.ontology.inputs.declarations.common_fields import Advice
from odrgen.ontology.term_sourcing.additions import Addition
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.declared_values import by_language, declared_literal, tagged
from odrgen.ontology.term_sourcing.ontology_terms import OntologyTerm
from odrgen.ontology.term_sourcing.path_matches import take_over
from odrgen.ontology.term_sourcing.places import Places
from odrgen.rdf.graph import Graph, Statement
from odrgen.rdf.namespaces import ADVICE, DPV, SKOS
from odrgen.rdf.terms import Term


def advice_additions(context: Context, terms: Mapping[Term, OntologyTerm], places: Places) -> Iterator[Addition]:
    for term in terms.values():
        if term.declared:
            graph = Graph()
            graph.describe(term.iri, _advice(context, term.declared, term.declared.body))
            yield Addition(term.declared, "annotations", graph)
    for declared in context.governance.of(AnnotationDeclaration):
        slots = take_over([declared], places, lambda place: place.is_slot, "key", context)
        subjects = (
            [slot.predicate for slot in slots] if declared.body.paths else context.terms(declared, "", [declared.name])
        )
        graph = Graph()
        for subject in subjects:
            graph.describe(subject, _advice(context, declared, declared.body))
            graph.add(subject, ADVICE.source, context.citations.of(declared))
        yield Addition(declared, "annotations", graph)


def _advice(context: Context, declared: Declared[Any], body: Advice) -> Iterator[Statement]:
    for predicate, texts in ((ADVICE.formHint, body.form_hint), (ADVICE.aiHint, body.ai_hint)):
        yield from tagged(predicate, by_language(texts, context.language))
    yield from ((SKOS.example, declared_literal(example)) for example in body.examples)
    for key, texts_given, predicate, prefix in (
        ("personal-data", body.personal_data, DPV.hasPersonalData, "pd"),
        ("lawful-basis", body.lawful_basis, DPV.hasLegalBasis, "dpv"),
    ):
        yield from ((predicate, term) for term in context.terms(declared, key, texts_given, usual_prefix=prefix))
