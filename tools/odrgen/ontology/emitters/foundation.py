"""Emits the ontology's header, and the headers of its other graphs."""

from collections.abc import Iterator, Mapping

from odrgen.ontology.model.ontology import Ontology
from odrgen.rdf.graph import Anonymous, Graph, Statement
from odrgen.rdf.namespaces import DCT, ODR, OWL, RDF, SH, VANN, XSD
from odrgen.rdf.terms import literal

OUTPUT_FORMAT = "1"
"""Moves only when the same inputs give other bytes."""


def declare_prefix(prefix: str, namespace: str) -> Statement:
    return SH.declare, Anonymous(((SH.prefix, literal(prefix)), (SH.namespace, literal(namespace, XSD.anyURI))))


def foundation(ontology: Ontology) -> Graph:
    graph = Graph()
    graph.describe(ontology.names.ontology, _header(ontology))
    return graph


def _header(ontology: Ontology) -> Iterator[Statement]:
    header, names = ontology.header, ontology.names
    yield from versioned(ontology, None)
    yield DCT.title, literal(header.title, language=ontology.language)
    if header.description:
        yield DCT.description, literal(header.description, language=ontology.language)
    yield from header.credits
    yield VANN.preferredNamespacePrefix, literal(names.prefix)
    yield VANN.preferredNamespaceUri, literal(names.namespace)
    yield declare_prefix(names.prefix, names.namespace)
    yield ODR.generatorVersion, literal(f"odrgen output format {OUTPUT_FORMAT}")
    yield from ((DCT.hasPart, names.graph(module)) for module in ontology.modules)


def versioned(ontology: Ontology, module: str | None) -> Iterator[Statement]:
    version = ontology.header.version
    yield RDF.type, OWL.Ontology
    yield OWL.versionIRI, ontology.names.graph(module, version)
    yield OWL.versionInfo, literal(version)


def module_header(ontology: Ontology, module: str, imports: set[str]) -> Iterator[Statement]:
    yield from versioned(ontology, module)
    yield DCT.title, literal(f"{ontology.header.title}: {module}", language=ontology.language)
    yield OWL.imports, ontology.names.ontology
    yield from ((OWL.imports, ontology.names.graph(other)) for other in imports)


def shapes_header(ontology: Ontology, module: str | None, prefixes: Mapping[str, str]) -> Iterator[Statement]:
    """Return the header of a shapes graph. `prefixes` are those that its SPARQL needs."""
    names = ontology.names
    yield RDF.type, OWL.Ontology
    yield DCT.requires, names.graph(module, ontology.header.version)
    yield from (declare_prefix(*pair) for pair in {names.prefix: names.namespace, **prefixes}.items())
