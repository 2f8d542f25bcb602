"""Sets up SHACL validation so that it sees what a project defines and imports."""

from odrgen.ontology.emitters.common_statements import add_statements
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import Part, file_name
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.background import BackgroundEngine
from odrgen.rdf.shacl.engine import Engine


def project_engine(
    corpus: Corpus, profile: str | None, shapes: Graph, engine: type[Engine] = Engine
) -> BackgroundEngine:
    """Return an engine for a project's shapes, whose results come from an engine of the given kind."""
    return BackgroundEngine(shapes, _background(corpus, profile), engine)


def _background(corpus: Corpus, profile: str | None) -> Graph:
    """Return the classes, concepts and individuals of the project, of its imports, and of a profile."""
    graph, adoption = corpus.graphs(Part.classes, Part.vocabularies), corpus.ontology.adoption
    add_statements(graph, adoption.imported)
    for file in adoption.files:
        # What a file says of a term is spread over its graphs, so a label may stand among the annotations.
        add_statements(graph, file.graphs.get("annotations", {}))
    if profile is not None:
        profile_graph = corpus.graph(file_name(Part.profile, corpus.ontology.names.prefix, profile))
        for subject, pairs in profile_graph.by_subject.items():
            if not any(predicate in SH for predicate, _ in pairs):
                graph.describe(subject, pairs)
    return graph
