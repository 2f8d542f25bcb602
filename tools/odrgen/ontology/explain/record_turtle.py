"""Exports the decision graph. It lives here because Turtle export needs the compiler."""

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
from odrgen.rdf.namespaces import DCT, ODR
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
    project_file = project_holding(collection.records, project)
    if not project_file:
        corpus = _records_alone(collection)
        return Export("turtle", corpus.turtle(corpus.graphs(Part.decisions)).decode())
    corpus, wanted = compile_project(project_file), set(map(record_identity, collection.records))
    ontology = corpus.ontology
    others = {ontology.log.iri(record) for record in ontology.log.records if record_identity(record) not in wanted}
    if not others:
        return Export("turtle", corpus.content(file_name(Part.decisions, ontology.names.prefix)).decode())
    graph = corpus.graphs(Part.decisions)
    parts = {part for part, whole in graph.pairs(DCT.isPartOf) if whole in others}
    left_out = others | parts | {question for record, question in graph.pairs(ODR.asks) if record in others}
    return Export("turtle", corpus.turtle(Graph(triple for triple in graph if triple[0] not in left_out)).decode())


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
