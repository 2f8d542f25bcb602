"""OWL classes and properties."""

from collections.abc import Iterator

from odrgen.ontology.emitters.added_graphs import with_additions
from odrgen.ontology.emitters.foundation import module_header
from odrgen.ontology.inputs.declarations import ClassDeclaration
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.term_sourcing.declared_values import by_language, datatype_name, tagged
from odrgen.ontology.term_sourcing.meanings import Meaning, Origin
from odrgen.ontology.term_sourcing.ontology_terms import OntologyTerm, TermKind
from odrgen.rdf.graph import Anonymous, Graph, Items, Statement, Value
from odrgen.rdf.namespaces import DCT, ODR, OWL, RDF, RDFS, SKOS
from odrgen.rdf.terms import Term, boolean, literal


def classes(ontology: Ontology, module: str | None) -> Graph:
    graph = Graph()
    for term in ontology.terms.values():
        if term.module == module and not term.profiles:
            graph.describe(term.iri, describe_term(ontology, term))
    graph = with_additions(graph, ontology, "classes", module)
    if module:
        used = {other.module for _, _, value in graph if (other := ontology.terms.get(value)) and other.module}
        graph.describe(ontology.names.graph(module), module_header(ontology, module, used - {module}))
    return graph


def describe_term(ontology: Ontology, term: OntologyTerm) -> Iterator[Statement]:
    yield RDF.type, term.kind.value
    yield from _wording(ontology, term)
    yield from _meaning(ontology, term.meaning)
    yield from ((DCT.source, source) for source in term.sources)
    yield from ((RDFS.subClassOf if term.kind is TermKind.CLASS else RDFS.subPropertyOf, t) for t in term.parents)
    if term.domains:
        yield RDFS.domain, _any_of(term.domains)
    if term.ranges:
        yield RDFS.range, _any_of(term.ranges)
    if term.keys:
        yield OWL.hasKey, Items(tuple(term.keys))
    yield from ((ODR.valueScheme, scheme) for scheme in term.schemes)
    yield from term.relations
    yield from ontology.replacements.get(term.iri, ())
    if term.deprecated or (term.nodes and all(node.annotations.get("deprecated") is True for node in term.nodes)):
        yield OWL.deprecated, boolean(True)
    if term.declared:
        yield RDFS.isDefinedBy, ontology.names.home(term.module)
        if isinstance(body := term.declared.body, ClassDeclaration):
            yield from _identity(ontology, body)


def _wording(ontology: Ontology, term: OntologyTerm) -> Iterator[Statement]:
    language, winner = ontology.language.lower(), term.meaning.winner
    labels = {**(winner.labels if winner else {}), language: term.label}
    if term.declared:
        labels |= by_language(term.declared.body.label, language)
    yield from tagged(RDFS.label, labels)
    yield from ((SKOS.altLabel, literal(t, language=language)) for t in term.other_labels if t != labels[language])
    yield from ((RDFS.comment, literal(text, language=language)) for text in term.comments)


def _meaning(ontology: Ontology, meaning: Meaning) -> Iterator[Statement]:
    """A source that agrees with the winner may add languages. What a loser says is kept as a note."""
    winner = meaning.winner
    definitions = dict(winner.definitions) if winner else {}
    for candidate in meaning.candidates:
        if candidate.origin is Origin.regulator:
            yield from tagged(SKOS.scopeNote, candidate.definitions)
            yield SKOS.closeMatch, candidate.citations[0]
        elif winner and winner.contradicts(candidate):
            yield from tagged(SKOS.note, candidate.definitions)
        elif candidate is winner or candidate.definitions.keys() - definitions.keys() or not candidate.definitions:
            definitions = {**candidate.definitions, **definitions}
            yield from ((DCT.source, citation) for citation in candidate.citations)
            yield from ((SKOS.altLabel, literal(text, language=tag)) for tag, text in candidate.synonyms)
        if candidate.origin is not Origin.regulator and candidate.disputes(meaning.datatype):
            note = f"The {candidate.origin} gives the datatype {datatype_name(candidate.datatype)}."
            yield SKOS.note, literal(note, language="en")
    yield from tagged(SKOS.definition, definitions)
    if meaning.resolution:
        yield DCT.source, ontology.citations.of(meaning.resolution)


def _identity(ontology: Ontology, body: ClassDeclaration) -> Iterator[Statement]:
    if body.ufo:
        yield SKOS.scopeNote, literal(f"UFO category: {body.ufo}", language="en")
    if body.identity:
        yield RDFS.comment, literal(body.identity, language=ontology.language)


def _any_of(members: list[Term]) -> Value:
    distinct = sorted(set(members))
    if len(distinct) == 1:
        return distinct[0]
    return Anonymous(((RDF.type, OWL.Class), (OWL.unionOf, Items(tuple(distinct)))))
