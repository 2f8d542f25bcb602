"""Shapes for what records declare about classes and properties. They target the classes directly."""

from collections.abc import Iterator

from odrgen.ontology.emitters.schema_shapes.common_shapes import AT_LEAST_ONE, either, inline, one_of_values
from odrgen.ontology.emitters.schema_shapes.compiler import Shapes
from odrgen.ontology.inputs.declarations import PropertyDeclaration
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.term_sourcing.declared_values import range_constraint
from odrgen.ontology.term_sourcing.ontology_terms import OntologyTerm
from odrgen.ontology.term_sourcing.schemes import Concept
from odrgen.ontology.term_sourcing.slots import kinds_by_depth
from odrgen.rdf.graph import Anonymous, Items, Statement
from odrgen.rdf.namespaces import DCT, JSON, RDF, RDFS, SH, SKOS
from odrgen.rdf.terms import Term, integer, literal


def declared_shapes(ontology: Ontology, module: str | None) -> Shapes:
    shapes: Shapes = {}
    for term in ontology.terms.values():
        if not (declared := term.declared) or term.module != module or term.deprecated:
            continue
        source = (DCT.source, ontology.citations.of(declared))
        if isinstance(declared.body, PropertyDeclaration):
            named = _property_shapes(ontology, term, declared.body)
        else:
            named = _key_shapes(ontology, term)
        shapes |= {ontology.names.within("constraint", name): (*body, source) for name, body in named}
    return shapes


def _property_shapes(
    ontology: Ontology, term: OntologyTerm, body: PropertyDeclaration
) -> Iterator[tuple[str, list[Statement]]]:
    found: list[Statement] = []
    least, most = body.cardinality or (0, None)
    if least:
        found.append((SH.minCount, integer(least)))
    if most is not None:
        found.append((SH.maxCount, integer(most)))
    if of_values := list(_of_values(ontology, term, body)):
        uses = (use for place in term.places for use in ontology.places.reach(place.uses))
        nullable = any("null" in kinds for kinds in kinds_by_depth(uses).values())
        found += [either(JSON.Null, inline(*of_values))] if nullable else of_values
    if not found:
        return
    if body.message:
        found.append((SH.message, literal(body.message, language=ontology.language)))
    targets = [(SH.targetClass, domain) for domain in term.domains] or [(SH.targetSubjectsOf, term.iri)]
    common = [(RDF.type, SH.PropertyShape), (SH.path, term.iri), *targets]
    yield term.name, [*common, (SH.severity, SH[body.severity]), *found]
    if body.scheme and (warning := _deprecated_values(ontology, term)):
        yield f"{term.name}:deprecated", [*common, *warning]


def _of_values(ontology: Ontology, term: OntologyTerm, body: PropertyDeclaration) -> Iterator[Statement]:
    if body.scheme:
        yield one_of_values([value for value, _ in _scheme_values(ontology, term)])
    elif term.ranges and (body.range or not term.places):
        yield range_constraint(term.ranges[0], ontology.terms)


def _scheme_values(ontology: Ontology, term: OntologyTerm) -> list[tuple[Term, Concept]]:
    concepts = (concept for iri in term.schemes for concept in ontology.declared_schemes[iri].concepts.values())
    return [(concept.iri if term.ranges == [SKOS.Concept] else concept.notation, concept) for concept in concepts]


def _deprecated_values(ontology: Ontology, term: OntologyTerm) -> list[Statement]:
    """Old data stays valid, but is told to move on."""
    values = [value for value, concept in _scheme_values(ontology, term) if concept.deprecated]
    message = (SH.message, literal(f"This value of {term.name} is deprecated.", language="en"))
    return [(SH["not"], inline(one_of_values(values))), (SH.severity, SH.Warning), message] if values else []


def _key_shapes(ontology: Ontology, term: OntologyTerm) -> Iterator[tuple[str, list[Statement]]]:
    common: list[Statement] = [(SH.targetClass, term.iri), (SH.severity, SH.Violation)]
    labels = [_local_name(ontology, key) for key in term.keys]
    for index, (key, label) in enumerate(zip(term.keys, labels, strict=True), 1):
        message = (SH.message, literal(f"Every {term.name} needs {label}, which is part of its key.", language="en"))
        yield f"{term.name}:key-{index}", [(RDF.type, SH.PropertyShape), (SH.path, key), AT_LEAST_ONE, message, *common]
    if term.keys:
        message = (SH.message, literal(f"Another {term.name} has the same {' and '.join(labels)}.", language="en"))
        yield f"{term.name}:unique", [*_unique(term), message, *common]


def _local_name(ontology: Ontology, term: Term) -> str:
    return ontology.terms[term].name if term in ontology.terms else term


def _unique(term: OntologyTerm) -> list[Statement]:
    if len(term.keys) == 1:
        sharers = Items((term.keys[0], inline((SH.inversePath, term.keys[0]))))
        of_class = (SH.qualifiedValueShape, inline((SH["class"], term.iri)))
        return [(RDF.type, SH.PropertyShape), (SH.path, sharers), of_class, (SH.qualifiedMaxCount, integer(1))]
    same = " ".join(f"$this {key} ?key{n} . ?value {key} ?key{n} ." for n, key in enumerate(term.keys, 1))
    member = f"?value {RDF.type}/{RDFS.subClassOf}* {term.iri} ."
    query = f"SELECT DISTINCT $this ?value WHERE {{ {same} {member} FILTER (?value != $this) }}"
    return [(RDF.type, SH.NodeShape), (SH.sparql, Anonymous(((SH.select, literal(query)),)))]
