"""Emits SKOS: the glossary, and a scheme for each set of allowed values."""

from collections.abc import Iterator

from odrgen.ontology.emitters.common_statements import add_additions, other_columns, tagged
from odrgen.ontology.model.concepts import Concept, Scheme
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.ontology_terms import Links
from odrgen.rdf.graph import Graph, Statement
from odrgen.rdf.namespaces import DCT, OWL, RDF, SKOS
from odrgen.rdf.terms import Term, boolean, literal


def vocabularies(ontology: Ontology, module: str | None = None) -> Graph:
    """Return the vocabularies graph. Only a hand-written module has one of its own."""
    graph = Graph()
    add_additions(graph, ontology, "vocabularies", module)
    if module:
        return graph
    for scheme in ontology.schemes.values():
        if not scheme.profiles:
            add_scheme(graph, scheme)
    if ontology.glossary:
        glossary = ontology.names.glossary
        graph.describe(glossary, [(RDF.type, SKOS.ConceptScheme), (SKOS.prefLabel, literal("Glossary", language="en"))])
        for entry in ontology.glossary:
            graph.describe(entry.iri, (*_in_scheme(glossary, entry.links), *entry.statements))
            graph.describe(entry.iri, other_columns(entry.columns))
    return graph


def add_scheme(graph: Graph, scheme: Scheme) -> None:
    """Describe a scheme and its concepts, unless it is another vocabulary's."""
    if scheme.is_outside:
        return
    graph.describe(scheme.iri, _scheme(scheme))
    for concept in scheme.concepts.values():
        graph.describe(concept.iri, _concept(scheme, concept))


def _scheme(scheme: Scheme) -> Iterator[Statement]:
    yield RDF.type, SKOS.ConceptScheme
    yield from tagged(SKOS.prefLabel, scheme.labels)
    yield from tagged(SKOS.definition, scheme.definitions)
    yield from ((DCT.source, source) for source in scheme.sources)
    yield from scheme.links
    if scheme.is_retired:
        yield OWL.deprecated, boolean(True)


def _concept(scheme: Scheme, concept: Concept) -> Iterator[Statement]:
    yield from _in_scheme(scheme.iri, concept.links)
    yield from tagged(SKOS.prefLabel, concept.labels)
    yield from tagged(SKOS.definition, concept.definitions)
    yield SKOS.notation, concept.notation
    if scheme.declared:
        yield DCT.source, scheme.declared.citation
    if concept.is_deprecated or scheme.is_retired:
        yield OWL.deprecated, boolean(True)


def _in_scheme(scheme: Term, links: Links) -> Iterator[Statement]:
    """Return the statements that make a concept, link it, and put it in a scheme: at the top if none is broader."""
    yield RDF.type, SKOS.Concept
    yield SKOS.inScheme, scheme
    yield from links
    if all(predicate != SKOS.broader for predicate, _ in links):
        yield SKOS.topConceptOf, scheme
