"""SKOS: the glossary, and a scheme for each set of allowed values."""

from collections.abc import Iterator

from odrgen.emitters.annotations import other_columns
from odrgen.inputs.schema.model import pointer_text
from odrgen.model.graph import Graph, Statement
from odrgen.model.terms import Term, literal
from odrgen.model.vocabulary import DCT, RDF, SKOS
from odrgen.term_sourcing.glossary import GlossaryConcept
from odrgen.term_sourcing.ontology import Ontology
from odrgen.term_sourcing.schemes import Scheme


def vocabularies(ontology: Ontology) -> Graph:
    graph = Graph()
    for scheme in {scheme for place, scheme in ontology.schemes.items() if not place.profiles}:
        add_scheme(graph, ontology, scheme)
    if ontology.glossary:
        glossary = ontology.names.graph("glossary")
        graph.describe(glossary, [(RDF.type, SKOS.ConceptScheme), (SKOS.prefLabel, literal("Glossary", language="en"))])
        for concept in ontology.glossary:
            graph.describe(concept.iri, _glossary_concept(ontology, concept, glossary))
    return graph


def add_scheme(graph: Graph, ontology: Ontology, scheme: Scheme) -> None:
    language = ontology.language
    graph.describe(
        scheme.iri, [(RDF.type, SKOS.ConceptScheme), (SKOS.prefLabel, literal(scheme.label, None, language))]
    )
    for node in (place.uses[0].node for place in scheme.definitions):
        graph.add(
            scheme.iri, DCT.source, ontology.names.source(node.file.name, pointer_text(node.pointer), node.file.id)
        )
    for concept in scheme.concepts.values():
        statements = [
            (RDF.type, SKOS.Concept),
            (SKOS.prefLabel, literal(concept.title or concept.text, language=language)),
            (SKOS.notation, concept.notation),
            (SKOS.inScheme, scheme.iri),
            (SKOS.topConceptOf, scheme.iri),
        ]
        if concept.description:
            statements.append((SKOS.definition, literal(concept.description, language=language)))
        graph.describe(concept.iri, statements)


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
