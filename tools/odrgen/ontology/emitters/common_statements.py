"""Statements that several emitters make alike."""

from collections.abc import Iterator, Mapping

from odrgen.ontology.model.concepts import Columns
from odrgen.ontology.model.ontology import GraphName, Ontology
from odrgen.rdf.graph import Anonymous, Graph, Statement
from odrgen.rdf.namespaces import ADVICE, RDF
from odrgen.rdf.terms import Term, literal


def tagged(predicate: Term, texts: Mapping[str, str]) -> list[Statement]:
    """Return a statement for the text in each language."""
    return [(predicate, literal(text, language=tag)) for tag, text in texts.items()]


def other_columns(columns: Columns) -> Iterator[Statement]:
    for header, text in columns:
        yield ADVICE.column, Anonymous(((ADVICE.name, literal(header)), (RDF.value, literal(text))))


def add_additions(graph: Graph, ontology: Ontology, name: GraphName, module: str | None) -> None:
    """Add what records add to one graph as it is. There is one vocabularies graph, whatever the modules."""
    for addition in ontology.additions:
        if addition.graph == name and (name == "vocabularies" or addition.declared.record.module == module):
            for subject, statements in addition.statements.items():
                graph.describe(subject, statements)
