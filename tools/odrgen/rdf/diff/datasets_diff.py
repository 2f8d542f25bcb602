"""Compares RDF files or folders by meaning."""

from collections.abc import Sequence
from pathlib import Path

from odrgen.base.codes.rdf_codes import DiffCode
from odrgen.base.diagnostics import Location, Problems, shown
from odrgen.base.memory import collector_paused
from odrgen.rdf.datasets import Dataset, read_dataset
from odrgen.rdf.diff.diff_result import DiffResult
from odrgen.rdf.diff.named_graphs import merged
from odrgen.rdf.diff.subjects import compare_graphs
from odrgen.rdf.parsing.syntaxes import rdf_files
from odrgen.rdf.quads import flattened


def compare_paths(old: Path, new: Path, *, base: str | None = None, lenient: bool = False) -> DiffResult:
    """Each is a file, or a folder that stands for the union of its RDF files."""
    problems = Problems()
    with collector_paused():
        before, after = (_read(path, base, lenient, problems) for path in (old, new))
        return compare_datasets(before, after, problems)


def compare_datasets(old: Sequence[Dataset], new: Sequence[Dataset], problems: Problems) -> DiffResult:
    problems.stop_on_errors()
    prefixes = {name: iri for dataset in (*old, *new) for name, iri in dataset.prefixes.items()}
    before, after = (merged([flattened(dataset.graphs) for dataset in side]) for side in (old, new))
    return DiffResult(compare_graphs(before, after, prefixes), tuple(problems))


def _read(path: Path, base: str | None, lenient: bool, problems: Problems) -> list[Dataset]:
    datasets = []
    with problems.gathering():
        files = list(rdf_files(path)) if path.is_dir() else [path]
        if not files:
            remedy = "Name a folder that holds files such as NAME.ttl, or name a file."
            problems.error(DiffCode.NO_FILES, f"{shown(path)} holds no RDF file", Location(path), remedy)
        for file in files:
            with problems.gathering():
                datasets.append(read_dataset(file, base=base, lenient=lenient))
    return datasets
