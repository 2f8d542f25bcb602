"""Validates any number of documents, one at a time or in several processes, and writes their SHACL report."""

import gc
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.diagnostics import Location, failure, shown
from odrgen.base.files.read import read_bytes
from odrgen.base.files.write import change_files
from odrgen.ontology.data.documents import (
    STANDARD_INPUT,
    STANDARD_INPUT_NAME,
    SourceDocument,
    find_documents,
    with_cycles_freed,
)
from odrgen.ontology.data.judges import DocumentJudge, Judgement, ProjectJudge
from odrgen.ontology.data.verdicts import FileVerdict, ValidationResult
from odrgen.ontology.model.subschemas import Unchecked
from odrgen.rdf.parsing.syntaxes import Syntax
from odrgen.rdf.shacl.reports import ShaclResult, report_graph

_REPORT = re.compile(rb"(sh:|shacl#)ValidationReport\b")
# A batch is large enough to be worth sending to a process, and small enough that all the processes get work.
_BATCH_DOCUMENTS, _BATCH_BYTES = 256, 64 * 1024


class ValidationRun:
    """The validation of the documents at some paths. It keeps no verdict, so its memory does not grow with them.

    With a `syntax`, every document is RDF in that syntax.
    """

    def __init__(
        self, judge: DocumentJudge, paths: Sequence[Path], report: Path | None = None, syntax: Syntax | None = None
    ) -> None:
        if report:
            _refuse_users_file(report, paths)
        self._judge, self._paths, self._report, self._syntax = judge, paths, report, syntax
        self._unchecked = set(judge.unchecked)

    @property
    def unchecked(self) -> tuple[Unchecked, ...]:
        """The keywords that were not checked in the documents so far."""
        return _in_order(self._unchecked)

    def verdicts(self, jobs: int = 1) -> Iterator[FileVerdict]:
        """Yield each document's verdict, in an order that does not depend on `jobs`. Then write the report."""
        reported: list[tuple[ShaclResult, ...]] = []
        all_conform = True
        for verdict, results, unchecked in with_cycles_freed(self._judgements(jobs)):
            self._unchecked.update(unchecked)
            all_conform &= verdict.conforms
            if self._report and results:
                reported.append(results)
            yield verdict
        if self._report:
            change_files({self._report: self._judge.turtle(report_graph(*reported, may_conform=all_conform))})

    def result(self) -> ValidationResult:
        """Validate every document, and return all the verdicts."""
        verdicts = tuple(self.verdicts())
        return ValidationResult(verdicts, self.unchecked)

    def _judgements(self, jobs: int) -> Iterator[Judgement]:
        if jobs == 1:
            return (self._judge.judge(document, self._syntax) for document in self._documents())
        from odrgen.base.processes import map_in_processes

        work = partial(_judge_batch, self._judge, self._syntax)
        return chain.from_iterable(map_in_processes(work, _batches(self._documents()), jobs))

    def _documents(self) -> Iterator[SourceDocument]:
        if self._syntax is None:
            documents = find_documents(self._paths, suffixes=self._judge.suffixes)
        else:
            documents = chain.from_iterable(map(self._rdf_documents, self._paths))
        # A folder may hold the report of an earlier run.
        report = self._report and self._report.resolve()
        return (document for document in documents if not report or document.path.resolve() != report)

    def _rdf_documents(self, path: Path) -> Iterable[SourceDocument]:
        if path == STANDARD_INPUT:
            return [SourceDocument(STANDARD_INPUT_NAME, "", content=sys.stdin.buffer.read())]
        return find_documents([path], suffixes=self._judge.suffixes)


def validate_value(judge: ProjectJudge, value: object) -> ValidationResult:
    """Validate a Python value as a JSON document. Raises OdrgenError if it is not JSON."""
    verdict, _, unchecked = judge.judge_value(value)
    return ValidationResult((verdict,), _in_order({*judge.unchecked, *unchecked}))


def _in_order(unchecked: Iterable[Unchecked]) -> tuple[Unchecked, ...]:
    return tuple(sorted(unchecked, key=lambda keyword: (keyword.file, keyword.pointer, keyword.reason)))


def _batches(documents: Iterable[SourceDocument]) -> Iterator[list[SourceDocument]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        with suppress(OSError, ValueError):  # Its judge says why it cannot be read.
            size += document.path.stat().st_size if document.content is None else len(document.content)
        if len(batch) >= _BATCH_DOCUMENTS or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _judge_batch(judge: DocumentJudge, syntax: Syntax | None, batch: list[SourceDocument]) -> list[Judgement]:
    gc.collect(0)  # The cyclic garbage of the last batch.
    return [judge.judge(document, syntax) for document in batch]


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
