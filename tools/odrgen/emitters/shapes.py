"""The shapes graph of a module, or of the terms that belong to none."""

from odrgen.emitters.declared_shapes import declared_shapes
from odrgen.emitters.foundation import shapes_graph_iri, shapes_header
from odrgen.emitters.schema_shapes.compiler import Shapes, common_shapes_for
from odrgen.model.graph import Graph
from odrgen.term_sourcing.ontology import Ontology


def shapes(ontology: Ontology, module: str | None, from_schema: Shapes) -> Graph:
    named = declared_shapes(ontology, module)
    if module is None:
        named |= from_schema
        named |= common_shapes_for(named, *(declared_shapes(ontology, other) for other in ontology.modules))
    graph = as_graph(named)
    graph.describe(shapes_graph_iri(ontology, module), shapes_header(ontology, module))
    return graph


def as_graph(named: Shapes) -> Graph:
    graph = Graph()
    for shape, statements in named.items():
        graph.describe(shape, statements)
    return graph
