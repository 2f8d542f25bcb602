"""Taking many documents through the document layer, to a JSON file each and an inventory."""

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
    name: str
    """Its path under the folder that was named, which is also its path under the output folder."""
    path: Path

    @property
    def output(self) -> str:
        return f"{self.name}.json"


class ArticleOutcome(NamedTuple):
    row: dict[str, str]
    """Its row of the inventory."""
    content: bytes | None
    """None where the file could not be read."""
    diagnostics: tuple[Diagnostic, ...]


@dataclass(frozen=True, slots=True)
class PipelineJob:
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
    """A bad file gets a row and stops nothing. A fault in the job itself raises, and nothing is written."""
    problems = Problems()
    inputs = _select(job, problems)
    _check_places(job, inputs, problems)
    _check_owners(job, inputs, problems)
    problems.stop_on_errors()
    results = [_process(each, job.strict) for each in watch(inputs)]
    if not job.dry_run:
        contents = {job.out / each.output: result.content for each, result in zip(inputs, results, strict=True)}
        rows = ([result.row[column] for column in _COLUMNS] for result in results)
        contents[job.inventory] = _encoded(csv_text([_COLUMNS, *rows]))
        with locked():
            _check_owners(job, inputs, problems)
            problems.stop_on_errors()
            change_files(contents)
    return results


def _select(job: PipelineJob, problems: Problems) -> list[PipelineInput]:
    found: dict[tuple[str, str], PipelineInput] = {}
    for named in job.paths:
        for each in _inputs_at(named, problems):
            if (not job.include or _matches(each.name, job.include)) and not _matches(each.name, job.exclude):
                found.setdefault((each.name, os.path.realpath(each.path)), each)
    if not found and not list(problems):
        remedy = f"Check --include and --exclude. In folders, these are read: {', '.join(sorted(SUFFIXES))}."
        problems.error(ArticleCode.NO_FILES, "there is no document to read", None, remedy)
    return sorted(found.values())


def _inputs_at(named: Path, problems: Problems) -> Iterator[PipelineInput]:
    def unreadable(error: OSError) -> None:
        folder = Path(error.filename)
        message = f"cannot read {shown(folder)}: {error.strerror}"
        problems.error(FileCode.UNREADABLE, message, Location(folder), "Name folders that you may read.")

    if not os.path.lexists(named):
        problems.error(FileCode.MISSING, f"{shown(named)} does not exist", Location(named), "Correct the path.")
    elif not named.is_dir():
        yield PipelineInput(composed(named.name), named)
    else:
        for parent, folders, files in os.walk(named, onerror=unreadable):
            folders[:] = [name for name in folders if not name.startswith(".")]
            for path in (Path(parent, name) for name in files):
                if path.suffix.lower() in SUFFIXES:
                    yield PipelineInput(composed(path.relative_to(named).as_posix()), path)


def _matches(name: str, patterns: Sequence[str]) -> bool:
    """A pattern may match any run of the path's parts: the file's name, a folder, or the whole."""
    forms = {form for each in patterns for form in (each, each.replace("**/", ""))}
    return any(fnmatchcase(f"/{name}/", f"*/{form.removeprefix('./').strip('/')}/*") for form in forms)


def _check_places(job: PipelineJob, inputs: Sequence[PipelineInput], problems: Problems) -> None:
    out = Path(os.path.realpath(job.out))
    for named in job.paths:
        if out.is_relative_to(os.path.realpath(named)):
            message = f"the output folder {shown(job.out)} lies inside the input {shown(named)}"
            problems.error(ArticleCode.INSIDE_INPUT, message, Location(named), "Give --out a folder elsewhere.")
    claims = [(job.inventory, "the inventory"), *((job.out / each.output, shown(each.path)) for each in inputs)]
    # Case is ignored everywhere, so that a job which works on one system works on all.
    places = [PurePosixPath(Path(os.path.realpath(target)).as_posix().casefold()) for target, _ in claims]
    first = {place: index for index, place in reversed(list(enumerate(places)))}
    for index, place in enumerate(places):
        for rival in (first[each] for each in (place, *place.parents) if first.get(each, index) != index):
            message = f"{claims[rival][1]} and {claims[index][1]} both need {shown(claims[rival][0])}"
            remedy = "Name a folder that holds both, rename one, or leave one out with --exclude."
            problems.error(ArticleCode.COLLISION, message, None, remedy)


def _check_owners(job: PipelineJob, inputs: Sequence[PipelineInput], problems: Problems) -> None:
    openings = {job.out / each.output: _JSON_OPENING for each in inputs} | {job.inventory: _CSV_OPENING}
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
    """Codes and not messages: those of a file that cannot be read hold its path and the system's own words."""
    errors = sum(found.severity == "error" for found in diagnostics)
    return dict.fromkeys(_COLUMNS, "") | {
        "file": source.name,
        "outcome": "invalid" if errors else "ok",
        "errors": str(errors),
        "warnings": str(len(diagnostics) - errors),
        "codes": " ".join(sorted({str(found.code) for found in diagnostics})),
    }


def _summary(document: Document) -> dict[str, str]:
    article = document.article
    facts = {"markup": document.markup, "type": article.type, "title": article.title or ""}
    return facts | {"units": str(len(article.units))} | {use: verdict.state for use, verdict in document.readiness}


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
