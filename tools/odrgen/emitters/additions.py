"""What records add to a graph directly."""

from collections.abc import Iterator

from odrgen.inputs.declarations.others import TurtleGraph
from odrgen.model.graph import Graph, union
from odrgen.term_sourcing.additions import Addition
from odrgen.term_sourcing.ontology import Ontology


def additions(ontology: Ontology, part: TurtleGraph, module: str | None) -> Iterator[Addition]:
    """There is one vocabularies graph, whatever the modules."""
    for addition in ontology.additions:
        if addition.part == part and (part == "vocabularies" or addition.declared.record.module == module):
            yield addition


def with_additions(graph: Graph, ontology: Ontology, part: TurtleGraph, module: str | None) -> Graph:
    added = [addition.graph for addition in additions(ontology, part, module)]
    return union([graph, *added]) if added else graph
