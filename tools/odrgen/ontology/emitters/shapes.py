"""The shapes graph of a module, or of the terms that belong to none."""

from odrgen.ontology.emitters.added_graphs import additions, with_additions
from odrgen.ontology.emitters.foundation import shapes_header
from odrgen.ontology.emitters.schema_shapes.compiler import Shapes, common_shapes_for
from odrgen.ontology.emitters.term_shapes import declared_shapes
from odrgen.ontology.model.ontology import Ontology
from odrgen.rdf.graph import Graph


def shapes(ontology: Ontology, module: str | None, from_schema: Shapes) -> Graph:
    named = declared_shapes(ontology, module)
    if module is None:
        named |= from_schema | base_common_shapes(ontology, from_schema)
    graph = as_graph(named)
    prefixes = {name: iri for each in additions(ontology, "shapes", module) for name, iri in each.prefixes.items()}
    graph.describe(ontology.names.shapes_graph(module), shapes_header(ontology, module, prefixes))
    return with_additions(graph, ontology, "shapes", module)


def base_common_shapes(ontology: Ontology, from_schema: Shapes) -> Shapes:
    """The shared shapes that any module uses. They stand once, with the shapes that belong to none."""
    declared = [declared_shapes(ontology, module) for module in (None, *ontology.modules)]
    added = [{s: tuple(pairs) for s, pairs in each.graph.by_subject.items()} for each in ontology.additions]
    return common_shapes_for(from_schema, *declared, *added)


def as_graph(named: Shapes) -> Graph:
    graph = Graph()
    for shape, statements in named.items():
        graph.describe(shape, statements)
    return graph
