"""Compares what a project's inputs give now with one of its releases."""

from collections.abc import Mapping
from pathlib import Path

from odrgen.base.codes.output_codes import ReleaseCode
from odrgen.base.diagnostics import Diagnostic, counted, excerpt
from odrgen.ontology.output.downloads import GRAPHS
from odrgen.project.project_file import ProjectFile
from odrgen.project.release_manifests import Release
from odrgen.rdf.datasets import Dataset, parse_dataset
from odrgen.rdf.diff.datasets_diff import comparable
from odrgen.rdf.diff.diff_result import DiffResult
from odrgen.rdf.diff.graph_version import GraphVersion
from odrgen.rdf.diff.subjects import compare_graphs
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import DCT, ODR, OWL, RDF
from odrgen.rdf.parsing.syntaxes import Syntax

_OF_THE_TOOL = frozenset({ODR.generatorVersion})
_OF_THE_VERSION = _OF_THE_TOOL | {OWL.versionIRI, OWL.versionInfo, OWL.priorVersion, DCT.requires, ODR.formVersion}


class ReleaseComparison:
    """The differences between a release's graphs and the present ones.

    Which odrgen wrote them is no difference. Nor, between two versions, is the statement of each one's version.
    """

    def __init__(
        self, release: Release, frozen: Mapping[str, bytes], present: Mapping[str, bytes], *, is_same_version: bool
    ) -> None:
        old, new, prefixes = comparable(_datasets(release.folder, frozen), _datasets(Path(), present))
        for graph in (old, new):
            _drop_from_headers(graph, _OF_THE_TOOL if is_same_version else _OF_THE_VERSION)
        self.release, self.old, self.new = release, GraphVersion(old), GraphVersion(new)
        self.result = DiffResult(compare_graphs(old, new, prefixes))


def drift(
    project: ProjectFile, release: Release, frozen: Mapping[str, bytes], present: Mapping[str, bytes]
) -> Diagnostic | None:
    """Return a finding if the present graphs differ in meaning from the release of their own version."""
    if _graphs(frozen) == _graphs(present):
        return None
    result = ReleaseComparison(release, frozen, present, is_same_version=True).result
    if result.same:
        return None
    lines = [
        f"{subject.status} {subject.name}" + (f": {subject.changes[0].message}" if subject.status == "changed" else "")
        for subject in result.subjects
    ]
    # Counted by subject, as the list of changes counts them.
    broken = sum(bool(subject.breaking_count) for subject in result.subjects)
    breaking = f", with {counted(broken, 'breaking change')}" if broken else ""
    message = f"{release.version} is released, but {counted(len(lines), 'subject')} changed since{breaking}:"
    remedy = "Set a new version, and run `odrgen emit`. `odrgen release` then says whether it is large enough."
    location = project.locate(("ontology", "version"))
    return Diagnostic(ReleaseCode.DIFFERS, message + excerpt(lines), location, remedy)


def _graphs(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: content for name, content in files.items() if name.startswith(GRAPHS)}


def _datasets(folder: Path, files: Mapping[str, bytes]) -> list[Dataset]:
    return [parse_dataset(content, folder / name, Syntax.TURTLE) for name, content in sorted(_graphs(files).items())]


def _drop_from_headers(graph: Graph, predicates: frozenset[str]) -> None:
    for header in {*graph.subjects(RDF.type, OWL.Ontology), *graph.subjects(RDF.type, ODR.ValidationContext)}:
        graph.by_subject[header] = {pair: None for pair in graph.by_subject[header] if pair[0] not in predicates}
