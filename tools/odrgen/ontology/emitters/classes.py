"""Emits OWL classes and properties."""

from collections.abc import Iterable, Iterator
from itertools import repeat

from odrgen.ontology.emitters.common_statements import add_additions, tagged
from odrgen.ontology.emitters.foundation import module_header
from odrgen.ontology.model.meanings import Meaning, Origin, datatype_name
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.ontology_terms import OntologyTerm, TermKind
from odrgen.rdf.graph import Anonymous, Graph, Items, Statement
from odrgen.rdf.namespaces import DCT, ODR, OWL, RDF, RDFS, SCHEMA, SKOS
from odrgen.rdf.terms import Term, boolean, literal


def classes(ontology: Ontology, module: str | None) -> Graph:
    graph = Graph()
    for term in ontology.terms.values():
        if term.module == module and not term.profiles:
            graph.describe(term.iri, statements_in(ontology, term, None))
    add_additions(graph, ontology, "classes", module)
    if module in ontology.record_modules and module:
        used = {
            other.module
            for _, _, value in graph
            if (other := ontology.terms.get(value)) and other.module and not other.is_outside
        }
        used |= _adopted_modules_used(ontology, module)
        graph.describe(ontology.names.home(module), module_header(ontology, module, used - {module}))
    return graph


def _adopted_modules_used(ontology: Ontology, module: str) -> set[str]:
    """Return the hand-written modules on whose terms the terms that a module's records declare are built."""
    declared = (term for term in ontology.terms.values() if term.declared and term.module == module)
    bases = (base for term in declared for base in (term.iri, *term.parents, *term.domains, *term.ranges))
    return {
        adopted.file.module for base in bases if (adopted := ontology.adoption.terms.get(base)) and adopted.file.module
    }


def statements_in(ontology: Ontology, term: OntologyTerm, profile: str | None) -> Iterator[Statement]:
    """Return what the base, or one profile, says of a term. A link to what only profiles have stands in those."""
    is_home = profile is None or profile in term.profiles
    for predicate, value in describe_term(ontology, term):
        adding = ontology.profiles_adding(value) if term.is_shared and isinstance(value, str) else ()
        if (profile in adding) if adding else is_home:
            yield predicate, value


def describe_term(ontology: Ontology, term: OntologyTerm) -> Iterator[Statement]:
    """Return all that the ontology says of a class or a property: nothing, if it is another vocabulary's."""
    if term.is_outside:
        return
    if term.is_adopted:
        yield from _decided(ontology, term)
        return
    yield RDF.type, term.kind.value
    yield from _wording(term, ontology.language)
    yield from _meaning(term.meaning)
    yield from zip(repeat(DCT.source), term.sources)
    yield from zip(repeat(RDFS.subClassOf if term.kind is TermKind.CLASS else RDFS.subPropertyOf), term.parents)
    yield from _one_or_several(term.domains, RDFS.domain, SCHEMA.domainIncludes if term.has_open_domain else None)
    yield from _one_or_several(term.ranges, RDFS.range, SCHEMA.rangeIncludes if term.has_open_range else None)
    if term.keys:
        yield OWL.hasKey, Items(term.keys)
    yield from zip(repeat(ODR.valueScheme), term.schemes)
    yield from term.links
    if term.is_deprecated:
        yield OWL.deprecated, boolean(True)
    if term.declared:
        yield RDFS.isDefinedBy, ontology.names.home(term.module)


def _decided(ontology: Ontology, term: OntologyTerm) -> list[Statement]:
    """Return what records state of an adopted term. Its domain, range and cardinality only constrain data."""
    statements: list[Statement] = [*_wording(term, ontology.language), *_meaning(term.meaning), *term.links]
    statements += [(RDFS.subClassOf if term.kind is TermKind.CLASS else RDFS.subPropertyOf, t) for t in term.parents]
    statements += [(OWL.hasKey, Items(term.keys))] if term.keys else []
    statements += [(OWL.deprecated, boolean(True))] if term.retirement else []
    return [*statements, *((DCT.source, source) for source in term.sources if statements)]


def _wording(term: OntologyTerm, language: str) -> Iterator[Statement]:
    yield from tagged(RDFS.label, term.labels)
    yield from ((SKOS.altLabel, literal(text, language=language)) for text in term.other_labels)
    yield from ((RDFS.comment, literal(text, language=language)) for text in (*term.comments, term.identity) if text)
    if term.ufo:
        yield SKOS.scopeNote, literal(f"UFO category: {term.ufo}", language="en")


def _meaning(meaning: Meaning) -> Iterator[Statement]:
    """Return a term's definitions. A source that agrees with the winner may add languages; a loser becomes a note."""
    winner = meaning.winner
    definitions = dict(winner.definitions) if winner else {}
    for claim in meaning.claims:
        if claim.origin is Origin.regulator:
            yield from tagged(SKOS.scopeNote, claim.definitions)
            yield SKOS.closeMatch, claim.citations[0]
        elif winner and winner.contradicts(claim):
            yield from tagged(SKOS.note, claim.definitions)
        elif claim is winner or claim.definitions.keys() - definitions.keys() or not claim.definitions:
            definitions = {**claim.definitions, **definitions}
            yield from ((DCT.source, citation) for citation in claim.citations)
            yield from ((SKOS.altLabel, literal(text, language=tag)) for tag, text in claim.synonyms)
        if claim.origin is not Origin.regulator and claim.disputes(meaning.datatype):
            note = f"The {claim.origin} gives the datatype {datatype_name(claim.datatype)}."
            yield SKOS.note, literal(note, language="en")
    yield from tagged(SKOS.definition, definitions)
    if meaning.resolution:
        yield DCT.source, meaning.resolution.citation


def _one_or_several(classes: Iterable[Term], predicate: Term, includes: Term | None) -> Iterator[Statement]:
    """Return a domain or a range: its one class; or each of several by `includes`, or failing that their union."""
    distinct = sorted(set(classes))
    if len(distinct) < 2 or includes:
        yield from zip(repeat(includes if includes and distinct[1:] else predicate), distinct)
    else:
        yield predicate, Anonymous(((RDF.type, OWL.Class), (OWL.unionOf, Items(tuple(distinct)))))
