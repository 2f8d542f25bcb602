"""Emits the shapes graph of a module, or of the terms that belong to none."""

from odrgen.ontology.emitters.common_statements import add_additions
from odrgen.ontology.emitters.foundation import shapes_header
from odrgen.ontology.emitters.record_shapes import record_shapes
from odrgen.ontology.emitters.schema_shapes.compiler import Shapes, common_shapes_for
from odrgen.ontology.emitters.term_shapes import term_shapes
from odrgen.ontology.model.ontology import Ontology
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import OWL, RDF, SH


def shapes(ontology: Ontology, module: str | None, from_schema: Shapes) -> Graph:
    named = term_shapes(ontology, module) | record_shapes(ontology, module)
    if module is None:
        named |= from_schema | base_common_shapes(ontology, from_schema)
    graph = as_graph(named)
    in_module = (shape for shape in ontology.shapes.values() if shape.declared.record.module == module)
    prefixes = {
        name: iri for shape in in_module if not shape.declared.is_retired for name, iri in shape.prefixes.items()
    }
    add_additions(graph, ontology, "shapes", module)
    header = ontology.names.shapes_graph(module)
    files = (file for file in ontology.adoption.files if file.module == module)
    has_header = any((file.header or "", RDF.type, OWL.Ontology) in graph for file in files)
    # The SPARQL of records finds its prefixes on the minted header.
    if not has_header or graph.subjects(SH.prefixes, header):
        graph.describe(header, shapes_header(ontology, module, prefixes))
    return graph


def base_common_shapes(ontology: Ontology, from_schema: Shapes) -> Shapes:
    """Return the shared shapes that any module uses. They stand once, with the shapes that belong to none."""
    declared = [emit(ontology, module) for emit in (term_shapes, record_shapes) for module in (None, *ontology.modules)]
    return common_shapes_for(from_schema, *declared, *(addition.statements for addition in ontology.additions))


def as_graph(named: Shapes) -> Graph:
    graph = Graph()
    for shape, statements in named.items():
        graph.describe(shape, statements)
    return graph
