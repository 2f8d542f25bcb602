"""Emits the `[shape]`s that records declare."""

from collections.abc import Iterator

from odrgen.ontology.emitters.common_statements import tagged
from odrgen.ontology.emitters.constraint_shapes import as_shacl
from odrgen.ontology.emitters.schema_shapes.compiler import Shapes
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.ontology_terms import DeclaredShape, ShaclSeverity
from odrgen.rdf.graph import Anonymous, Statement
from odrgen.rdf.namespaces import DCT, OWL, RDF, RDFS, SH, SKOS
from odrgen.rdf.terms import boolean, integer, literal


def record_shapes(ontology: Ontology, module: str | None) -> Shapes:
    """Return one module's declared shapes. A retired shape keeps only its description."""
    shapes: Shapes = {}
    for shape in ontology.shapes.values():
        if shape.declared.record.module != module:
            continue
        if shape.declared.is_retired:
            shapes[shape.iri] = (*_about(shape), (OWL.deprecated, boolean(True)), (SH.deactivated, boolean(True)))
            continue
        shapes[shape.iri] = (*_about(shape), *_node_shape(ontology, shape))
        for path in shape.paths:
            reporting = _reporting(ontology, path.severity, path.message or shape.message)
            shapes[path.iri] = (
                (RDF.type, SH.PropertyShape),
                (SH.path, path.path),
                *reporting,
                *as_shacl(*path.constraints),
            )
    return shapes


def _about(shape: DeclaredShape) -> Iterator[Statement]:
    yield RDF.type, SH.NodeShape
    yield from ((DCT.source, source) for source in shape.sources)
    yield from shape.links
    yield from tagged(RDFS.label, shape.labels)
    yield from tagged(SKOS.definition, shape.definitions)


def _node_shape(ontology: Ontology, shape: DeclaredShape) -> Iterator[Statement]:
    yield from ((SH.targetClass, target) for target in shape.targets)
    yield from _reporting(ontology, shape.severity, shape.message)
    yield from ((SH.property, path.iri) for path in shape.paths)
    prefixes = (SH.prefixes, ontology.names.shapes_graph(shape.declared.record.module))
    message = _message(ontology, shape.message)
    for query in shape.queries:
        yield SH.sparql, Anonymous(((RDF.type, SH.SPARQLConstraint), prefixes, (SH.select, literal(query)), *message))
    for order, query in enumerate(shape.rules):
        text = (SH.construct, literal(query))
        yield SH.rule, Anonymous(((RDF.type, SH.SPARQLRule), prefixes, text, (SH.order, integer(order))))


def _reporting(ontology: Ontology, severity: ShaclSeverity, message: str | None) -> list[Statement]:
    return [(SH.severity, SH[severity]), *_message(ontology, message)]


def _message(ontology: Ontology, message: str | None) -> list[Statement]:
    return [(SH.message, literal(message, language=ontology.language))] if message else []
