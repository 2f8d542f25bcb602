"""Statements that several emitters make alike."""

from collections.abc import Iterator, Mapping

from odrgen.ontology.model.adopted import GraphName, Statements
from odrgen.ontology.model.concepts import Columns
from odrgen.ontology.model.ontology import Ontology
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
    """Add the statements that hand-written files and records give one graph as they are."""
    for file in ontology.adoption.files:
        if file.module == module:
            add_statements(graph, file.graphs.get(name, {}))
    for term in ontology.adoption.terms.values():
        if term.added and term.graph == name and term.file.module == module:
            graph.describe(term.iri, term.added)
    for addition in ontology.additions:
        # Records have one vocabularies graph, whatever their modules.
        if addition.graph == name and module == (None if name == "vocabularies" else addition.declared.record.module):
            add_statements(graph, addition.statements)


def add_statements(graph: Graph, statements: Statements) -> None:
    for subject, pairs in statements.items():
        graph.describe(subject, pairs)
