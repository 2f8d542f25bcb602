"""Exports the decision graph. It lives here because Turtle export needs the compiler."""

from pathlib import Path

from odrgen.base.diagnostics import Location
from odrgen.base.memory import deep_recursion
from odrgen.ontology.explain.impact import identity, project_holding
from odrgen.ontology.output.corpus import Corpus, compile_project, compile_records
from odrgen.ontology.output.layout import Part, file_name
from odrgen.project.discovery import PROJECT_FILE
from odrgen.project.project_file import ProjectFile
from odrgen.project.settings import OntologySettings
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import DCT, ODR
from odrgen.records.graph import exports
from odrgen.records.graph.collection import Collection
from odrgen.records.graph.exports import Export, Format

_NEUTRAL = {"prefix": "adr", "namespace": "urn:odrgen:decisions:", "title": "Decisions", "version": "0"}


def export(collection: Collection, form: Format, project: Path | None = None) -> Export:
    return as_turtle(collection, project) if form == "turtle" else exports.WRITERS[form](collection)


@deep_recursion()
def as_turtle(collection: Collection, project: Path | None = None) -> Export:
    """What `emit` writes of these records. Those that no project holds get a neutral namespace, and declare nothing."""
    holder = project_holding(collection.records, project)
    if not holder:
        corpus = _records_alone(collection)
        return Export("turtle", corpus.turtle(corpus.graphs(Part.decisions)).decode())
    corpus, wanted = compile_project(holder), set(map(identity, collection.records))
    ontology = corpus.ontology
    others = {ontology.log.iri(record) for record in ontology.log.records if identity(record) not in wanted}
    if not others:
        return Export("turtle", corpus.content(file_name(Part.decisions, ontology.names.prefix)).decode())
    graph = corpus.graphs(Part.decisions)
    parts = {part for part, whole in graph.pairs(DCT.isPartOf) if whole in others}
    left_out = others | parts | {question for record, question in graph.pairs(ODR.asks) if record in others}
    return Export("turtle", corpus.turtle(Graph(triple for triple in graph if triple[0] not in left_out)).decode())


def _records_alone(collection: Collection) -> Corpus:
    project = ProjectFile(
        file=Path(PROJECT_FILE),
        root=Path(),
        ontology=OntologySettings.model_validate(_NEUTRAL),
        schema=None,
        dictionaries=(),
        glossaries=(),
        records=collection.roots,
        exemplars=None,
        sources=(),
        output_dir=Path(),
        blank_nodes="label",
        conflicts="error",
        gate_severities={},
        banned=(),
        profiles={},
        prefixes={},
        locate=lambda _: Location(Path(PROJECT_FILE)),
    )
    return compile_records(project, collection)
