"""What records add to a graph directly."""

from collections.abc import Iterator

from odrgen.ontology.inputs.declarations.other_tables import TurtleGraph
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.term_sourcing.additions import Addition
from odrgen.rdf.graph import Graph, union


def additions(ontology: Ontology, part: TurtleGraph, module: str | None) -> Iterator[Addition]:
    """There is one vocabularies graph, whatever the modules."""
    for addition in ontology.additions:
        if addition.part == part and (part == "vocabularies" or addition.declared.record.module == module):
            yield addition


def with_additions(graph: Graph, ontology: Ontology, part: TurtleGraph, module: str | None) -> Graph:
    added = [addition.graph for addition in additions(ontology, part, module)]
    return union([graph, *added]) if added else graph
