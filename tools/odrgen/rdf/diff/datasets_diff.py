"""Comparing RDF files or folders by meaning, with each side's files merged into one graph."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from odrgen.base.codes.rdf_codes import DiffCode
from odrgen.base.diagnostics import Location, Problems, shown
from odrgen.base.memory import collector_paused
from odrgen.rdf.datasets import Dataset, read_dataset
from odrgen.rdf.diff.diff_result import DiffResult
from odrgen.rdf.diff.subjects import compare_graphs
from odrgen.rdf.graph import Graph, Triple
from odrgen.rdf.parsing.syntaxes import Skip, rdf_files
from odrgen.rdf.quads import flattened
from odrgen.rdf.serialiser.equivalence import canonical_triples
from odrgen.rdf.terms import is_blank


def compare_paths(old: Path, new: Path, skip: Skip, *, base: str | None = None, lenient: bool = False) -> DiffResult:
    """Compare two RDF files. A folder stands for the union of its RDF files."""
    problems = Problems()
    with collector_paused():
        before, after = (_read(path, skip, base, lenient, problems) for path in (old, new))
        return compare_datasets(before, after, problems)


def compare_datasets(old: Sequence[Dataset], new: Sequence[Dataset], problems: Problems) -> DiffResult:
    """Compare the unions of two lists of datasets. Errors in `problems` are raised, and its warnings kept."""
    problems.stop_on_errors()
    return DiffResult(compare_graphs(*comparable(old, new)), tuple(problems))


def comparable(old: Sequence[Dataset], new: Sequence[Dataset]) -> tuple[Graph, Graph, dict[str, str]]:
    """Return each list of datasets as one graph, and the prefixes of them all."""
    prefixes = {name: iri for dataset in (*old, *new) for name, iri in dataset.prefixes.items()}
    before, after = (_merged([flattened(dataset.graphs) for dataset in side]) for side in (old, new))
    return before, after, prefixes


def _read(path: Path, skip: Skip, base: str | None, lenient: bool, problems: Problems) -> list[Dataset]:
    datasets = []
    with problems.gathering():
        files = rdf_files(path, skip=skip) if path.is_dir() else [path]
        if not files:
            remedy = "Name a folder that holds files such as NAME.ttl, or name a file."
            problems.error(DiffCode.NO_FILES, f"{shown(path)} holds no RDF file", Location(path), remedy)
        for file in files:
            with problems.gathering():
                datasets.append(read_dataset(file, base=base, lenient=lenient))
    return datasets


def _merged(files: Sequence[Graph]) -> Graph:
    """Return the union of graphs. A structure of blank nodes counts as often as in the file that has most of it."""
    if len(files) == 1:
        return files[0]
    whole = Graph()
    describe = whole.by_subject.setdefault
    kept_counts: Counter[frozenset[Triple]] = Counter()
    for graph in files:
        for subject, pairs in graph.by_subject.items():
            if subject[0] != "_":
                describe(subject, {}).update({pair: None for pair in pairs if pair[1][0] != "_"})
        file_counts: Counter[frozenset[Triple]] = Counter()
        for triples in _structures(graph):
            key = frozenset(canonical_triples(Graph(triples)))
            file_counts[key] += 1
            if file_counts[key] > kept_counts[key]:
                kept_counts[key] += 1
                for subject, predicate, value in triples:
                    describe(subject, {})[predicate, value] = None
    return whole


def _structures(graph: Graph) -> Iterator[list[Triple]]:
    """Yield the triples of each connected group of blank nodes, with those that refer to it."""
    incoming = defaultdict(list)
    for subject, pairs in graph.by_subject.items():
        for predicate, value in pairs:
            if value[0] == "_":
                incoming[value].append((subject, predicate, value))
    remaining = dict.fromkeys([*incoming, *filter(is_blank, graph.by_subject)])
    while remaining:
        nodes, triples = [remaining.popitem()[0]], []
        for node in nodes:
            pairs_out, referring = graph.by_subject.get(node, ()), incoming.get(node, ())
            triples += [(node, *pair) for pair in pairs_out] + [triple for triple in referring if triple[0][0] != "_"]
            for other in [value for _, value in pairs_out] + [triple[0] for triple in referring]:
                if other in remaining:
                    del remaining[other]
                    nodes.append(other)
        yield triples
