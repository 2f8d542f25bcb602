"""Hashes RDF files by meaning. A file that cannot be read gets diagnostics, and does not stop the others."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from odrgen.base.codes.rdf_codes import HashCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, failure, shown
from odrgen.rdf.datasets import Dataset, parse_dataset, read_dataset
from odrgen.rdf.parsing.syntaxes import Skip, Syntax, rdf_files
from odrgen.rdf.rdfc import canonical_hash


@dataclass(frozen=True, slots=True)
class FileHash:
    """The SHA-256 of a file's canonical N-Quads, in hexadecimal; or None, and the diagnostics that say why."""

    file: Path
    sha256: str | None
    diagnostics: tuple[Diagnostic, ...] = ()

    def as_json(self) -> dict[str, object]:
        diagnostics = [diagnostic.as_json() for diagnostic in self.diagnostics]
        return {"file": shown(self.file), "sha256": self.sha256, "diagnostics": diagnostics}


def hash_path(path: Path, skip: Skip, syntax: Syntax | None, base: str | None, lenient: bool) -> list[FileHash]:
    """Hash a file, or each RDF file in a folder."""
    try:
        files = _files_at(path, skip)
    except OdrgenError as error:
        return [_failed(path, error)]
    return [_hash(file, partial(read_dataset, file, syntax=syntax, base=base, lenient=lenient)) for file in files]


def hash_stdin(content: bytes, syntax: Syntax | None, base: str | None, lenient: bool) -> FileHash:
    """Hash what standard input held. With no syntax it is read as TriG, of which Turtle is a part."""
    read = partial(parse_dataset, content, Path("<stdin>"), syntax or Syntax.TRIG, base=base, lenient=lenient)
    return _hash(Path("-"), read)


def _files_at(path: Path, skip: Skip) -> list[Path]:
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return [path]
    if files := rdf_files(path, skip=skip):
        return files
    raise failure(HashCode.NO_FILES, "this folder holds no RDF file", None, "Name files with a suffix such as .ttl.")


def _hash(file: Path, read: Callable[[], Dataset]) -> FileHash:
    try:
        return FileHash(file, canonical_hash(read().graphs))
    except OdrgenError as error:
        return _failed(file, error)


def _failed(file: Path, error: OdrgenError) -> FileHash:
    return FileHash(file, None, error.located_at(Location(file)).diagnostics)
