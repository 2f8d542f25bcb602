"""Emits the ontology's header, and the headers of its other graphs."""

from collections.abc import Iterator, Mapping

from odrgen.ontology.emitters.common_statements import add_additions
from odrgen.ontology.model.ontology import Ontology
from odrgen.rdf.graph import Anonymous, Graph, Statement
from odrgen.rdf.namespaces import DCT, ODR, OWL, RDF, RDFS, SH, VANN, XSD
from odrgen.rdf.terms import Term, iri, literal

OUTPUT_FORMAT = 3
"""Moves only when the same inputs give other bytes."""
_DC = "http://purl.org/dc/elements/1.1/"
_ALSO_SAYS = {RDFS.label: DCT.title} | {
    iri(f"{_DC}{name}"): DCT[name] for name in ("title", "description", "creator", "contributor", "publisher")
}
_ALWAYS_MINTED = {ODR.generatorVersion, DCT.hasPart}


def declare_prefix(prefix: str, namespace: str) -> Statement:
    return SH.declare, Anonymous(((SH.prefix, literal(prefix)), (SH.namespace, literal(namespace, XSD.anyURI))))


def foundation(ontology: Ontology) -> Graph:
    """Return the ontology's header. What a hand-written one states wins over what the project file does."""
    graph = Graph()
    header = ontology.names.ontology
    stated = {_ALSO_SAYS.get(predicate, predicate) for predicate, _ in ontology.adoption.about(header)} - _ALWAYS_MINTED
    graph.describe(header, (statement for statement in _header(ontology) if statement[0] not in stated))
    add_additions(graph, ontology, "foundation", None)
    return graph


def _header(ontology: Ontology) -> Iterator[Statement]:
    header, names = ontology.header, ontology.names
    yield from versioned(ontology, None)
    yield from header.statements
    yield VANN.preferredNamespacePrefix, literal(names.prefix)
    yield VANN.preferredNamespaceUri, literal(names.namespace)
    yield declare_prefix(names.prefix, names.namespace)
    yield ODR.generatorVersion, literal(f"odrgen output format {OUTPUT_FORMAT}")
    yield from ((DCT.hasPart, names.home(module)) for module in ontology.modules)


def versioned(ontology: Ontology, module: str | None) -> Iterator[Statement]:
    version = ontology.header.version
    yield RDF.type, OWL.Ontology
    if not _stated_version_iri(ontology, module):
        yield OWL.versionIRI, ontology.names.graph(module, version)
    yield OWL.versionInfo, literal(version)


def _stated_version_iri(ontology: Ontology, module: str | None) -> Term | None:
    """Return the version IRI that a hand-written header or a record's Turtle gives the ontology or a module."""
    header = ontology.names.home(module)
    in_records = (pair for addition in ontology.additions for pair in addition.statements.get(header, ()))
    stated = (
        value for predicate, value in (*ontology.adoption.about(header), *in_records) if predicate == OWL.versionIRI
    )
    return min(stated, default=None)


def module_header(ontology: Ontology, module: str, imports: set[str]) -> Iterator[Statement]:
    """Return a module's header. A hand-written one gains only the imports that the records' terms need."""
    if module not in ontology.names.stated:
        yield from versioned(ontology, module)
        yield DCT.title, literal(f"{ontology.header.title}: {module}", language=ontology.language)
        yield OWL.imports, ontology.names.ontology
    yield from ((OWL.imports, ontology.names.home(other)) for other in imports)


def shapes_header(ontology: Ontology, module: str | None, prefixes: Mapping[str, str]) -> Iterator[Statement]:
    """Return the header of a shapes graph. `prefixes` are those that its SPARQL needs."""
    names = ontology.names
    yield RDF.type, OWL.Ontology
    yield (
        DCT.requires,
        _stated_version_iri(ontology, module)
        or (names.home(module) if module and module in names.stated else names.graph(module, ontology.header.version)),
    )
    yield from (declare_prefix(*pair) for pair in {names.prefix: names.namespace, **prefixes}.items())
