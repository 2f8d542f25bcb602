"""Exports and queries the decision graph of some records. It lives here because both need the compiler."""

from pathlib import Path

from odrgen.base.diagnostics import Location
from odrgen.base.memory import deep_recursion
from odrgen.ontology.explain.impact import project_holding, record_identity
from odrgen.ontology.output.corpus import Corpus, compile_project, compile_records
from odrgen.ontology.output.layout import Part, file_name
from odrgen.project.discovery import PROJECT_FILE
from odrgen.project.project_file import ProjectFile
from odrgen.project.settings import OntologySettings
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import DCT, ODR, PROV, RDF
from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.sparql.answers import Answer
from odrgen.rdf.sparql.store import Store
from odrgen.rdf.terms import Term
from odrgen.records.graph import exports
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.exports import Export, Format

_NEUTRAL = {"prefix": "adr", "namespace": "urn:odrgen:decisions:", "title": "Decisions", "version": "0"}


def export(collection: RecordCollection, export_format: Format, project: Path | None = None) -> Export:
    """Return the decision graph in one of the export formats."""
    return as_turtle(collection, project) if export_format == "turtle" else exports.WRITERS[export_format](collection)


@deep_recursion()
def as_turtle(collection: RecordCollection, project: Path | None = None) -> Export:
    """Return the part of the emitted decisions graph that describes these records.

    Records that belong to no project get a neutral namespace, and their declarations are not read.
    """
    return Export("turtle", _compiled(collection, project)[1].decode())


@deep_recursion()
def ask_records(collection: RecordCollection, project: Path | None, sparql: str, source: Path | None = None) -> Answer:
    """Run a query over the graph that `as_turtle` gives. `source` is the file that the query came from."""
    corpus, turtle = _compiled(collection, project)
    store = Store([parse_rdf(turtle, corpus.project.file).graph])
    return store.ask(sparql, corpus.ontology.readable_prefixes, Location(source) if source else None)


def _compiled(collection: RecordCollection, project: Path | None) -> tuple[Corpus, bytes]:
    """Return the corpus that holds some records, and their part of its decisions graph as Turtle."""
    project_file = project_holding(collection.records, project)
    if not project_file:
        corpus = _records_alone(collection)
        return corpus, corpus.turtle(corpus.graphs(Part.decisions))
    corpus, wanted = compile_project(project_file), set(map(record_identity, collection.records))
    ontology = corpus.ontology
    others = {ontology.log.iri(record) for record in ontology.log.records if record_identity(record) not in wanted}
    if not others:
        return corpus, corpus.content(file_name(Part.decisions, ontology.names.prefix))
    return corpus, corpus.turtle(_without(corpus.graphs(Part.decisions), others))


def _without(graph: Graph, records: set[Term]) -> Graph:
    """Return a decisions graph less some records, their parts, and the agents that only they name."""
    left_out = records | {part for part, whole in graph.pairs(DCT.isPartOf) if whole in records}
    for predicate in (ODR.asks, ODR.consideredOption):
        left_out |= {part for record, part in graph.pairs(predicate) if record in records}
    named = {value for subject, _, value in graph if subject not in left_out}
    left_out |= {agent for agent, kind in graph.pairs(RDF.type) if kind == PROV.Agent} - named
    return Graph(triple for triple in graph if triple[0] not in left_out)


def _records_alone(collection: RecordCollection) -> Corpus:
    """Compile records that belong to no project, with placeholder settings."""
    project = ProjectFile(
        file=Path(PROJECT_FILE),
        root=Path(),
        ontology=OntologySettings.model_validate(_NEUTRAL),
        schema=None,
        schema_fragment="",
        schema_urls={},
        formats="assert",
        dictionaries=(),
        glossaries=(),
        term_map=None,
        ontologies=(),
        imports=(),
        records=collection.roots,
        exemplars=None,
        sources=(),
        output_dir=Path(),
        releases_dir=Path(),
        blank_nodes="label",
        conflicts="error",
        gate_severities={},
        banned=(),
        profiles={},
        prefixes={},
        locate=lambda _: Location(Path(PROJECT_FILE)),
    )
    return compile_records(project, collection)
