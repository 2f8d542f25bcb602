"""Advisory annotations: those in a term's own declaration, and `[annotation]`s on any term."""

from collections.abc import Iterator, Mapping
from typing import Any

from odrgen.ontology.inputs.declarations import AnnotationDeclaration, Declared
from odrgen.ontology.inputs.declarations.common_fields import Advice
from odrgen.ontology.model.bindings import Bindings
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.json_values import declared_literal
from odrgen.ontology.model.ontology import Addition
from odrgen.ontology.model.places import Places
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.path_matches import take_over
from odrgen.ontology.term_sourcing.term_drafts import TermDraft
from odrgen.rdf.namespaces import ADVICE, DPV, SKOS
from odrgen.rdf.terms import Term, literal


def advice_additions(
    context: Context, terms: Mapping[Term, TermDraft], bindings: Bindings, places: Places
) -> Iterator[Addition]:
    for term in terms.values():
        if term.declared:
            advice = tuple(_advice(context, term.declared, term.declared.body))
            yield Addition(context.declaration(term.declared), "annotations", frozen({term.iri: advice}))
    for declared in context.in_force.of(AnnotationDeclaration):
        slots = take_over([declared], places, lambda place: place.is_slot, "key", context)
        at_paths = [bindings.slots[slot].predicate for slot in slots]
        subjects = at_paths if declared.body.paths else context.terms(declared, "", [declared.name])
        declaration = context.declaration(declared)
        advice = (*_advice(context, declared, declared.body), (ADVICE.source, declaration.citation))
        yield Addition(declaration, "annotations", frozen(dict.fromkeys(subjects, advice)))


def _advice(context: Context, declared: Declared[Any], body: Advice) -> Iterator[tuple[Term, Term]]:
    for predicate, texts in ((ADVICE.formHint, body.form_hint), (ADVICE.aiHint, body.ai_hint)):
        yield from ((predicate, literal(text, language=tag)) for tag, text in context.by_language(texts).items())
    yield from ((SKOS.example, declared_literal(example)) for example in body.examples)
    for key, texts_given, predicate, prefix in (
        ("personal-data", body.personal_data, DPV.hasPersonalData, "pd"),
        ("lawful-basis", body.lawful_basis, DPV.hasLegalBasis, "dpv"),
    ):
        yield from ((predicate, term) for term in context.terms(declared, key, texts_given, usual_prefix=prefix))
