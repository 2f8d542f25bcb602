"""Finds and reads the documents that a command is given: files, folders, JSON Lines and standard input."""

import codecs
import gc
import itertools
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.codes.input_codes import ProfileCode
from odrgen.base.codes.text_codes import SyntaxCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, failure, shown
from odrgen.base.files.read import MEGABYTE, SIZE_LIMIT, composed, decode, plain_text, unreadable
from odrgen.ontology.model.names import escape_path
from odrgen.rdf.parsing.parser import is_valid_iri
from odrgen.text.data_files import YAML_SUFFIXES, read_data
from odrgen.text.json_text import parse_json
from odrgen.text.located import Data

STANDARD_INPUT, STANDARD_INPUT_NAME = Path("-"), Path("<stdin>")
LINES_SUFFIXES = (".jsonl", ".ndjson")
DOCUMENT_SUFFIXES = (".json", *YAML_SUFFIXES, *LINES_SUFFIXES)

_DEFAULT_BASE = "urn:document:"
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_DOCUMENTS_BETWEEN_COLLECTIONS = 64
_READ_AS_JSON = " It was read as one JSON value: YAML needs a name that ends in .yaml, and JSON Lines one in .jsonl."
_INPUT_READ_AS_JSON = " Standard input is read as JSON or JSON Lines."

Outcome = TypeVar("Outcome")


@dataclass(frozen=True, slots=True)
class SourceDocument:
    """A document that has been found but not parsed. It is plain data, so it can be sent to another process."""

    path: Path
    base: str
    """The IRI of its root."""
    line: int | None = None
    """Its line, if it is one of JSON Lines."""
    content: bytes | None = field(default=None, repr=False)
    """Its JSON, unless it is a whole file."""
    diagnostics: tuple[Diagnostic, ...] = ()
    """Why it cannot be read, if that is known already."""

    def read(self) -> Data:
        """Return its value, and the way to each entry's line in the file. Raises OdrgenError if it is unreadable."""
        if self.diagnostics:
            raise OdrgenError(*self.diagnostics)
        if self.content is None or self.line is None:
            return self._read_whole()
        try:
            text = decode(self.content, self.path)
        except OdrgenError as error:
            location = Location(self.path, self.line)
            raise OdrgenError(*(replace(fault, location=location) for fault in error.diagnostics)) from None
        return parse_json(text.rstrip("\r\n"), self.path, self.line)

    def _read_whole(self) -> Data:
        try:
            if self.content is None:
                return read_data(self.path)
            return parse_json(plain_text(self.content, self.path), self.path)
        except OdrgenError as error:
            raise OdrgenError(*map(self._with_format_advice, error.diagnostics)) from None

    def _with_format_advice(self, fault: Diagnostic) -> Diagnostic:
        """Return a fault with what the document was taken for, where it may well be in another format."""
        is_surely_json = self.path.suffix.lower() == ".json" and "after the JSON value" not in fault.message
        if fault.code != SyntaxCode.JSON or is_surely_json:
            return fault
        advice = _READ_AS_JSON if self.content is None else _INPUT_READ_AS_JSON
        return replace(fault, remedy=f"{fault.remedy}{advice}")


def with_cycles_freed(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """Yield each document's outcome, and free their cyclic garbage. The command line makes collections very rare."""
    for count, outcome in enumerate(outcomes, 1):
        if count % _DOCUMENTS_BETWEEN_COLLECTIONS == 0:
            gc.collect(0)
        yield outcome


def check_base(base: str | None) -> None:
    """Check that a base, if one is given, can have a JSON Pointer added as its fragment."""
    if base is not None and ("#" in base or not is_valid_iri(base)):
        remedy = "Give one such as https://example.org/documents/1; each node adds # and its JSON Pointer."
        raise failure(ProfileCode.BASE, f"the base {base!r} is not an absolute IRI without a fragment", None, remedy)


def is_one_document(paths: Sequence[Path]) -> bool:
    """Return whether the paths are just one file, which is not JSON Lines."""
    if len(paths) != 1 or paths[0] == STANDARD_INPUT:
        return False
    return paths[0].suffix.lower() not in LINES_SUFFIXES and not _is_folder(paths[0])


def whole_file(path: Path, base: str | None = None) -> SourceDocument:
    """Return a file as the only document. Its root is `base`, or else is named after the file."""
    check_base(base)
    return SourceDocument(path, base or _DEFAULT_BASE + escape_path(path.name))


def find_documents(
    paths: Sequence[Path], base: str | None = None, suffixes: Collection[str] = DOCUMENT_SUFFIXES
) -> Iterator[SourceDocument]:
    """Yield the documents at some paths, in order and one at a time. Whatever cannot be read is yielded too.

    A folder stands for the files in it, at any depth, that have one of the `suffixes` and are not hidden. Where there
    can be several documents, each one's IRI is `base`, then its path, then its line if it has one.
    """
    if is_one_document(paths):
        yield whole_file(paths[0], base)
        return
    check_base(base)
    start = _DEFAULT_BASE if base is None else base if base.endswith(("/", ":")) else f"{base}/"
    for path in paths:
        if path == STANDARD_INPUT:
            yield from _in_standard_input(f"{start}stdin")
        elif _is_folder(path):
            yield from _in_folder(path, start, suffixes)
        else:
            yield from _in_file(path, start)


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - `Path.is_dir` raises where the path may not be read.


def _iri(path: Path, start: str) -> str:
    return start + escape_path(composed(shown(path)))


def _in_folder(folder: Path, start: str, suffixes: Collection[str]) -> Iterator[SourceDocument]:
    errors: list[OSError] = []
    is_empty = True
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith(".") and (path := Path(parent, name)).suffix.lower() in suffixes:
                is_empty = False
                yield from _in_file(path, start)
    for error in errors:
        path = Path(error.filename)
        yield SourceDocument(path, _iri(path, start), diagnostics=unreadable(path, error).diagnostics)
    if is_empty and not errors:
        remedy = f"Name a folder with files that end in {', '.join(sorted(suffixes))}, or name the files."
        fault = Diagnostic(FileCode.MISSING, f"{shown(folder)} holds no document", Location(folder), remedy)
        yield SourceDocument(folder, _iri(folder, start), diagnostics=(fault,))


def _in_file(path: Path, start: str) -> Iterator[SourceDocument]:
    base = _iri(path, start)
    if path.suffix.lower() not in LINES_SUFFIXES:
        yield SourceDocument(path, base)
        return
    try:
        with path.open("rb") as stream:
            yield from _in_lines(_lines(stream), path, base)
    except (OSError, ValueError) as error:
        yield SourceDocument(path, base, diagnostics=unreadable(path, error).diagnostics)


def _in_standard_input(base: str) -> Iterator[SourceDocument]:
    """Yield standard input as JSON Lines, or as one document if its first lines are not values by themselves."""
    lines = _lines(sys.stdin.buffer)
    start = _through_next_text(lines)
    is_lines = bool(start) and not start[-1].rstrip().endswith((b"{", b"[", b","))
    if is_lines and not _is_value(start[-1]):
        # One bad line at the start of JSON Lines must not cost the others.
        start += _through_next_text(lines)
        is_lines = start[-1].lstrip().startswith(b"{") and _is_value(start[-1])
    if is_lines:
        yield from _in_lines(itertools.chain(start, lines), STANDARD_INPUT_NAME, base)
    else:
        content = b"".join(start) + sys.stdin.buffer.read(SIZE_LIMIT)
        yield _within_limit(SourceDocument(STANDARD_INPUT_NAME, base, content=content))


def _through_next_text(lines: Iterator[bytes]) -> list[bytes]:
    """Return the next line that is not blank, after any that are."""
    taken = []
    for line in lines:
        taken.append(line)
        if line.removeprefix(codecs.BOM_UTF8).strip():
            break
    return taken


def _is_value(line: bytes) -> bool:
    try:
        SourceDocument(STANDARD_INPUT_NAME, "", 1, line).read()
    except OdrgenError:
        return False
    return True


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yield a stream's lines. One that is past the size limit is cut just there."""
    parts = iter(partial(stream.readline, SIZE_LIMIT + 1), b"")
    for line in parts:
        yield line
        part = line
        while part and not part.endswith(b"\n"):
            part = next(parts, b"")


def _in_lines(lines: Iterator[bytes], path: Path, base: str) -> Iterator[SourceDocument]:
    for number, line in enumerate(lines, 1):
        if number == 1 and line.startswith(_WIDE_MARKS):
            fault = Diagnostic(FileCode.ENCODING, "JSON Lines must be UTF-8", Location(path), "Save the file as UTF-8.")
            yield SourceDocument(path, base, diagnostics=(fault,))
            return
        if line.removeprefix(codecs.BOM_UTF8).strip():
            yield _within_limit(SourceDocument(path, f"{base}/{number}", number, line))


def _within_limit(document: SourceDocument) -> SourceDocument:
    if len(document.content or b"") <= SIZE_LIMIT:
        return document
    message = f"the document is larger than the limit of {SIZE_LIMIT // MEGABYTE} MB"
    location = Location(document.path, document.line or 1)
    fault = Diagnostic(FileCode.TOO_LARGE, message, location, "Split it into smaller documents.")
    return replace(document, content=None, diagnostics=(fault,))
