"""Lifts documents to RDF, and validates them against the generated shapes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, failure, shown
from odrgen.base.files.read import read_bytes
from odrgen.base.files.write import change_files
from odrgen.ontology.data.causes import Cause, CauseFinder
from odrgen.ontology.data.lift_files import lift_file
from odrgen.ontology.data.lifter import Lifted
from odrgen.ontology.data.phrases import Phrases
from odrgen.ontology.model.names import escape_path
from odrgen.ontology.model.subschemas import Unchecked, pointer_text
from odrgen.ontology.output.corpus import Corpus
from odrgen.rdf.datasets import read_dataset
from odrgen.rdf.graph import Graph, union
from odrgen.rdf.parsing.syntaxes import syntax_of
from odrgen.rdf.shacl.reports import ShaclResult, report_graph

_REPORT = re.compile(rb"(sh:|shacl#)ValidationReport\b")


@dataclass(frozen=True, slots=True)
class Fault:
    """One problem that validation found in a document."""

    pointer: str
    """A JSON Pointer into the document. Empty for the whole of it, and for RDF, where `focus` says which node."""
    severity: str
    message: str
    focus: str | None = None

    def as_json(self) -> dict[str, object]:
        return {"pointer": self.pointer, "severity": self.severity, "message": self.message, "focus": self.focus}


@dataclass(frozen=True, slots=True)
class FileVerdict:
    """The result of validating one file."""

    file: Path
    results: tuple[Fault, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    """Why the file could not be validated, if it could not."""

    @property
    def conforms(self) -> bool:
        """Whether the file was read and has no violation. Warnings and information do not count."""
        return not self.diagnostics and all(fault.severity != "Violation" for fault in self.results)

    def as_json(self) -> dict[str, object]:
        return {
            "file": shown(self.file),
            "conforms": self.conforms,
            "results": [fault.as_json() for fault in self.results],
            "diagnostics": [diagnostic.as_json() for diagnostic in self.diagnostics],
        }


@dataclass(frozen=True, slots=True)
class ValidationResult:
    """The verdict on each file, and the schema keywords that the shapes could not check."""

    files: tuple[FileVerdict, ...]
    unchecked: tuple[Unchecked, ...]

    @property
    def ok(self) -> bool:
        return all(verdict.conforms for verdict in self.files)

    def as_json(self) -> dict[str, object]:
        unchecked = [
            {"keyword": keyword.keyword, "pointer": keyword.pointer, "file": keyword.file, "reason": keyword.reason}
            for keyword in self.unchecked
        ]
        return {"files": [verdict.as_json() for verdict in self.files], "unchecked": unchecked}


def validate_files(
    corpus: Corpus, paths: Sequence[Path], profile: str | None = None, report: Path | None = None
) -> ValidationResult:
    """Validate documents, and write the SHACL report if one is named. The shapes are set up once for all of them."""
    from odrgen.ontology.data.project_engine import project_engine

    if report:
        _refuse_users_file(report, paths)
    structure = corpus.structure(profile)
    verdicts: dict[Path, FileVerdict] = {}
    data: dict[Path, tuple[Graph, Lifted | None]] = {}
    for path in paths:
        try:
            data[path] = _read(corpus, path, profile, is_alone=len(paths) == 1)
        except OdrgenError as error:
            verdicts[path] = FileVerdict(path, diagnostics=error.diagnostics)
    engine = project_engine(corpus, profile, corpus.validation_graph(profile))
    shapes, phrases = engine.shapes, Phrases(engine.shapes, corpus.prefixes)
    all_results: list[ShaclResult] = []
    for path, (graph, lifted) in data.items():
        try:
            verdict = engine.validate(graph, Location(path), with_branches=True)
        except OdrgenError as error:
            verdicts[path] = FileVerdict(path, diagnostics=error.diagnostics)
            continue
        all_results += verdict.results
        faults = [_fault(cause, phrases) for cause in CauseFinder(shapes, phrases, lifted).explain(verdict.results)]
        if not verdict.targeted:
            faults.append(Fault("", "Violation", "no shape targets any node here: give the nodes their classes"))
        verdicts[path] = FileVerdict(path, tuple(faults))
    unchecked = {*(structure.schema.unchecked if structure else ())}
    unchecked.update(keyword for _, lifted in data.values() if lifted for keyword in lifted.unchecked)
    ordered = sorted(unchecked, key=lambda keyword: (keyword.file, keyword.pointer, keyword.reason))
    if report:
        change_files({report: corpus.turtle(report_graph(all_results))})
    return ValidationResult(tuple(verdicts[path] for path in paths), tuple(ordered))


def _refuse_users_file(report: Path, documents: Sequence[Path]) -> None:
    """Check that writing the report would replace nothing but an earlier report."""
    if any(report.resolve() == document.resolve() for document in documents):
        message = "the report would overwrite one of the documents"
        raise failure(FileCode.UNWRITABLE, message, Location(report), "Name another file for the report.")
    content = read_bytes(report).strip() if report.is_file() else b""
    if content and not _REPORT.search(content):
        message = f"{shown(report)} holds something other than a SHACL report"
        remedy = "Name another file for the report, or remove this."
        raise failure(FileCode.UNWRITABLE, message, Location(report), remedy)


def _read(corpus: Corpus, path: Path, profile: str | None, is_alone: bool) -> tuple[Graph, Lifted | None]:
    """Return a file's graph, and what was lifted if the file is not RDF."""
    if syntax_of(path) and path.suffix.lower() != ".json":
        return union(read_dataset(path, base=f"urn:document:/{escape_path(path.name)}").graphs.values()), None
    name = path.name if is_alone or path.is_absolute() else path.as_posix()
    lifted = lift_file(corpus, path, profile, f"urn:document:{escape_path(name)}")
    return lifted.graph, lifted


def _fault(cause: Cause, phrases: Phrases) -> Fault:
    return Fault(pointer_text(cause.pointer), cause.severity, cause.message, cause.focus and phrases.term(cause.focus))
