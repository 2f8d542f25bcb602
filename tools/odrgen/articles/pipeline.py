"""Runs many documents through the document layer, writing a JSON file for each and a CSV inventory."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from odrgen.articles.article_model import FORMAT, Document
from odrgen.articles.stages import analyse
from odrgen.base.codes.file_codes import FileCode
from odrgen.base.codes.front_codes import ArticleCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, Problems, shown
from odrgen.base.files.read import composed
from odrgen.base.files.write import change_files, locked
from odrgen.text.csv_text import csv_text
from odrgen.text.markup import SUFFIXES, read_source

_COLUMNS = (
    "file", "output", "outcome", "markup", "type", "title", "units", "errors", "warnings", "codes",
    "dita", "schema_org", "retrieval",
)  # fmt: skip
_JSON_OPENING = f'{{\n  "format": "{FORMAT}",'.encode()
_CSV_OPENING = ",".join(_COLUMNS).encode()


class PipelineInput(NamedTuple):
    """One document to process."""

    name: str
    """Its path relative to the input folder, which is also its path under the output folder."""
    path: Path

    @property
    def output(self) -> str:
        return f"{self.name}.json"


class ArticleOutcome(NamedTuple):
    """The result of processing one document."""

    row: dict[str, str]
    """Its row of the inventory."""
    content: bytes | None
    """The JSON to write, or None where the file could not be read."""
    diagnostics: tuple[Diagnostic, ...]


@dataclass(frozen=True, slots=True)
class PipelineJob:
    """The inputs, outputs and options of one run of `doc pipe`."""

    paths: Sequence[Path]
    out: Path
    report: Path | None = None
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    strict: bool = False
    dry_run: bool = False

    @property
    def inventory(self) -> Path:
        return self.report or self.out / "inventory.csv"


def run_pipeline(
    job: PipelineJob, watch: Callable[[list[PipelineInput]], Iterable[PipelineInput]] = iter
) -> list[ArticleOutcome]:
    """Process a job's documents and write the results.

    `watch` wraps the inputs to show progress. A bad document gets a row in the inventory and does not stop the run. A
    fault in the job itself raises, and nothing is written.
    """
    problems = Problems()
    inputs = _select(job, problems)
    _check_output_paths(job, inputs, problems)
    _check_overwrites(job, inputs, problems)
    problems.stop_on_errors()
    results = [_process(source, job.strict) for source in watch(inputs)]
    if not job.dry_run:
        contents = {job.out / source.output: result.content for source, result in zip(inputs, results, strict=True)}
        rows = ([result.row[column] for column in _COLUMNS] for result in results)
        contents[job.inventory] = _encoded(csv_text([_COLUMNS, *rows]))
        with locked(*(path.parent for path in contents)):
            _check_overwrites(job, inputs, problems)
            problems.stop_on_errors()
            change_files(contents)
    return results


def _select(job: PipelineJob, problems: Problems) -> list[PipelineInput]:
    """Return the documents that the job's paths and patterns select, sorted and without duplicates."""
    selected: dict[tuple[str, str], PipelineInput] = {}
    for path in job.paths:
        for source in _inputs_at(path, problems):
            if (not job.include or _matches(source.name, job.include)) and not _matches(source.name, job.exclude):
                selected.setdefault((source.name, os.path.realpath(source.path)), source)
    if not selected and not list(problems):
        remedy = f"Check --include and --exclude. In folders, these are read: {', '.join(sorted(SUFFIXES))}."
        problems.error(ArticleCode.NO_FILES, "there is no document to read", None, remedy)
    return sorted(selected.values())


def _inputs_at(given: Path, problems: Problems) -> Iterator[PipelineInput]:
    """Yield the file at a path, or the documents in a folder. Hidden subfolders are skipped."""

    def unreadable(error: OSError) -> None:
        folder = Path(error.filename)
        message = f"cannot read {shown(folder)}: {error.strerror}"
        problems.error(FileCode.UNREADABLE, message, Location(folder), "Name folders that you may read.")

    if not os.path.lexists(given):
        problems.error(FileCode.MISSING, f"{shown(given)} does not exist", Location(given), "Correct the path.")
    elif not given.is_dir():
        yield PipelineInput(composed(given.name), given)
    else:
        for parent, folders, files in os.walk(given, onerror=unreadable):
            folders[:] = [name for name in folders if not name.startswith(".")]
            for path in (Path(parent, name) for name in files):
                if path.suffix.lower() in SUFFIXES:
                    yield PipelineInput(composed(path.relative_to(given).as_posix()), path)


def _matches(name: str, patterns: Sequence[str]) -> bool:
    """Return whether a pattern matches any run of a path's parts: the file name, a folder or the whole path."""
    variants = {variant for pattern in patterns for variant in (pattern, pattern.replace("**/", ""))}
    return any(fnmatchcase(f"/{name}/", f"*/{variant.removeprefix('./').strip('/')}/*") for variant in variants)


def _check_output_paths(job: PipelineJob, inputs: Sequence[PipelineInput], problems: Problems) -> None:
    """Report an output folder that lies inside an input, and outputs that would collide."""
    out = Path(os.path.realpath(job.out))
    for path in job.paths:
        if out.is_relative_to(os.path.realpath(path)):
            message = f"the output folder {shown(job.out)} lies inside the input {shown(path)}"
            problems.error(ArticleCode.INSIDE_INPUT, message, Location(path), "Give --out a folder elsewhere.")
    claims = [(job.inventory, "the inventory"), *((job.out / source.output, shown(source.path)) for source in inputs)]
    # Case is ignored everywhere, so that a job which works on one system works on all.
    targets = [PurePosixPath(Path(os.path.realpath(target)).as_posix().casefold()) for target, _ in claims]
    first = {folded: index for index, folded in reversed(list(enumerate(targets)))}
    for index, folded in enumerate(targets):
        for rival in (first[prefix] for prefix in (folded, *folded.parents) if first.get(prefix, index) != index):
            message = f"{claims[rival][1]} and {claims[index][1]} both need {shown(claims[rival][0])}"
            remedy = "Name a folder that holds both, rename one, or leave one out with --exclude."
            problems.error(ArticleCode.COLLISION, message, None, remedy)


def _check_overwrites(job: PipelineJob, inputs: Sequence[PipelineInput], problems: Problems) -> None:
    """Report each existing output file that `doc pipe` did not write, so that it is not overwritten."""
    openings = {job.out / source.output: _JSON_OPENING for source in inputs} | {job.inventory: _CSV_OPENING}
    for target, opening in openings.items():
        if os.path.lexists(target) and not _opens_with(target, opening):
            message = f"{shown(target)} was not written by `doc pipe`"
            problems.error(ArticleCode.FOREIGN, message, Location(target), "Move it away, or write somewhere else.")


def _opens_with(path: Path, opening: bytes) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(2 * len(opening)).replace(b"\r\n", b"\n").startswith(opening)
    except OSError:
        return False


def _process(source: PipelineInput, strict: bool) -> ArticleOutcome:
    try:
        document, diagnostics = analyse(read_source(source.path), source.name, strict=strict)
    except OdrgenError as error:
        return ArticleOutcome(_row(source, error.diagnostics) | {"outcome": "failed"}, None, error.diagnostics)
    content = _encoded(json.dumps(document.as_json(), indent=2, ensure_ascii=False) + "\n")
    return ArticleOutcome(
        _row(source, diagnostics) | _summary(document) | {"output": source.output}, content, diagnostics
    )


def _row(source: PipelineInput, diagnostics: Sequence[Diagnostic]) -> dict[str, str]:
    """Return a document's inventory row, with only its outcome and diagnostics filled in.

    It lists codes, because the message for an unreadable file holds its path and the operating system's wording.
    """
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    return dict.fromkeys(_COLUMNS, "") | {
        "file": source.name,
        "outcome": "invalid" if errors else "ok",
        "errors": str(errors),
        "warnings": str(len(diagnostics) - errors),
        "codes": " ".join(sorted({str(diagnostic.code) for diagnostic in diagnostics})),
    }


def _summary(document: Document) -> dict[str, str]:
    """Return the inventory columns that describe a document's content and readiness."""
    article = document.article
    facts = {"markup": document.markup, "type": article.type, "title": article.title or ""}
    return facts | {"units": str(len(article.units))} | {use: verdict.state for use, verdict in document.readiness}


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
