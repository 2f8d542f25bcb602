"""SKOS: the glossary, and a scheme for each set of allowed values."""

from collections.abc import Iterator

from odrgen.ontology.emitters.added_graphs import with_additions
from odrgen.ontology.emitters.annotations import other_columns
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.subschemas import pointer_text
from odrgen.ontology.term_sourcing.declared_values import by_language, tagged
from odrgen.ontology.term_sourcing.glossary_concepts import GlossaryConcept
from odrgen.ontology.term_sourcing.schemes import Concept, Scheme
from odrgen.rdf.graph import Graph, Statement
from odrgen.rdf.namespaces import DCT, ODR, OWL, RDF, SKOS
from odrgen.rdf.terms import Term, boolean, literal


def vocabularies(ontology: Ontology) -> Graph:
    graph = Graph()
    in_base = {scheme for place, scheme in ontology.schemes.items() if not place.profiles}
    for scheme in in_base.union(ontology.declared_schemes.values()):
        add_scheme(graph, ontology, scheme)
    if ontology.glossary:
        glossary = ontology.names.graph("glossary")
        graph.describe(glossary, [(RDF.type, SKOS.ConceptScheme), (SKOS.prefLabel, literal("Glossary", language="en"))])
        for concept in ontology.glossary:
            graph.describe(concept.iri, _glossary_concept(ontology, concept, glossary))
    return with_additions(graph, ontology, "vocabularies", None)


def add_scheme(graph: Graph, ontology: Ontology, scheme: Scheme) -> None:
    graph.describe(scheme.iri, _scheme(ontology, scheme))
    for concept in scheme.concepts.values():
        graph.describe(concept.iri, _concept(ontology, scheme, concept))


def _is_retired(ontology: Ontology, scheme: Scheme) -> bool:
    return bool(scheme.declared and ontology.governance.is_retired(scheme.declared))


def _scheme(ontology: Ontology, scheme: Scheme) -> Iterator[Statement]:
    language, declared = ontology.language, scheme.declared
    yield RDF.type, SKOS.ConceptScheme
    yield from tagged(
        SKOS.prefLabel, by_language({None: scheme.label, **(declared.body.label if declared else {})}, language)
    )
    for node in (place.uses[0].node for place in scheme.definitions):
        yield DCT.source, ontology.names.source(node.file.name, pointer_text(node.pointer), node.file.id)
    if not declared:
        return
    yield from tagged(SKOS.definition, by_language(declared.body.definition, language))
    yield from ((DCT.source, source) for source in ontology.citations.sources(declared, ontology.references))
    yield from ontology.replacements.get(scheme.iri, ())
    if declared.body.steward:
        yield ODR.steward, ontology.references.iri_or_text(declared.body.steward)
    if _is_retired(ontology, scheme):
        yield OWL.deprecated, boolean(True)


def _concept(ontology: Ontology, scheme: Scheme, concept: Concept) -> Iterator[Statement]:
    language, body = ontology.language, concept.declared
    label = concept.title or concept.text
    yield RDF.type, SKOS.Concept
    labels = by_language({None: label, **(body.label if body else {})}, language)
    yield from tagged(SKOS.prefLabel, labels or {language: '""'})
    definitions = {None: concept.description or "", **(body.definition if body else {})}
    yield from tagged(SKOS.definition, by_language(definitions, language))
    yield SKOS.notation, concept.notation
    yield SKOS.inScheme, scheme.iri
    yield from concept.links
    if not body or not body.broader:
        yield SKOS.topConceptOf, scheme.iri
    if scheme.declared:
        yield DCT.source, ontology.citations.of(scheme.declared)
    if concept.deprecated or _is_retired(ontology, scheme):
        yield OWL.deprecated, boolean(True)


def _glossary_concept(ontology: Ontology, concept: GlossaryConcept, glossary: Term) -> Iterator[Statement]:
    yield RDF.type, SKOS.Concept
    yield SKOS.inScheme, glossary
    if all(predicate != SKOS.broader for predicate, _ in concept.links):
        yield SKOS.topConceptOf, glossary
    yield from concept.links
    for entry in concept.entries:
        language = entry.language or ontology.language
        texts = [(SKOS.prefLabel, entry.label), (SKOS.definition, entry.definition)]
        texts += [(SKOS.altLabel, synonym) for synonym in entry.synonyms if synonym != entry.label]
        yield from ((predicate, literal(text, language=language)) for predicate, text in texts if text)
        if entry.source:
            yield DCT.source, ontology.references.iri_or_text(entry.source)
        yield from entry.statements
        yield from other_columns(entry.extra)
