"""Compares what a project's inputs give now with the output that was committed at a revision."""

import posixpath
from collections.abc import Mapping
from pathlib import Path

from odrgen.base.codes.file_codes import GitCode
from odrgen.base.codes.rdf_codes import DiffCode
from odrgen.base.diagnostics import Location, Problems, failure, shown
from odrgen.base.git import Repository
from odrgen.base.memory import collector_paused
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import GENERATED_NOTICE, Part, part_of
from odrgen.project.project_file import ProjectFile
from odrgen.rdf.datasets import Dataset, parse_dataset
from odrgen.rdf.diff.datasets_diff import compare_datasets
from odrgen.rdf.diff.diff_result import DiffResult
from odrgen.rdf.parsing.syntaxes import Syntax


def compare_since(corpus: Corpus, revision: str, *, lenient: bool = False) -> DiffResult:
    """Compare the output committed at a revision with the corpus, but for the derived files: they repeat the rest."""
    folder, problems = corpus.project.output_dir, Problems()
    problems.add(*corpus.warnings)
    committed = _committed(corpus.project, revision)
    if not committed:
        message = f"no output was committed in {shown(folder)} at {revision}, so everything counts as added"
        problems.warn(DiffCode.NO_EARLIER_OUTPUT, message, None, "Name a revision that holds the output.")
    with collector_paused():
        now = {
            folder / entry.name: corpus.content(entry.name)
            for entry in corpus.entries
            if entry.part is not Part.derived
        }
        return compare_datasets(_parsed(committed, lenient, problems), _parsed(now, lenient, problems), problems)


def _committed(project: ProjectFile, revision: str) -> dict[Path, bytes]:
    """Return the generated files at the revision, each named as git names it: `REVISION:PATH`."""
    repository = Repository.containing(project.root)
    commit, output = repository.commit(revision), project.output_dir.resolve()
    if not output.is_relative_to(repository.root):
        message = f"the output folder {shown(output)} is outside the project's repository"
        remedy = "Compare two folders instead: odrgen diff OLD NEW."
        raise failure(GitCode.NO_REPOSITORY, message, Location(project.file), remedy)
    folder = output.relative_to(repository.root).as_posix()
    files = {
        path: name
        for path, name in repository.files(commit, folder).items()
        if path.endswith(".ttl") and _may_be_generated(posixpath.relpath(path, folder), project.ontology.prefix)
    }
    contents = zip(files, repository.contents(list(files.values())), strict=True)
    return {Path(f"{revision}:{path}"): text for path, text in contents if GENERATED_NOTICE.encode() in text}


def _may_be_generated(name: str, prefix: str) -> bool:
    """Return whether a name could be a generated file's. At the top any could, since the prefix may have changed."""
    return "/" not in name or part_of(name, prefix) is Part.profile


def _parsed(files: Mapping[Path, bytes], lenient: bool, problems: Problems) -> list[Dataset]:
    datasets = []
    for path, content in files.items():
        with problems.gathering():
            datasets.append(parse_dataset(content, path, Syntax.TURTLE, lenient=lenient))
    return datasets
