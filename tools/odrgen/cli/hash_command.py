"""`hash`."""

import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from odrgen.base.codes.rdf_codes import HashCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, failure, shown
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, base_option, example, from_option, json_option, lenient_option
from odrgen.rdf.datasets import Dataset, parse_dataset, read_dataset
from odrgen.rdf.parsing.syntaxes import Syntax, rdf_files
from odrgen.rdf.rdfc import canonical_hash

_STDIN = Path("-")
_ESCAPES = str.maketrans({"\\": "\\\\", "\n": "\\n", "\r": "\\r"})


@dataclass(frozen=True, slots=True)
class _Outcome:
    file: str
    sha256: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def as_json(self) -> dict[str, object]:
        return {"file": self.file, "sha256": self.sha256, "diagnostics": [each.as_json() for each in self.diagnostics]}

    def line(self) -> str:
        """As in `sha256sum`, a backslash opens a line whose name had to be escaped."""
        name = self.file.translate(_ESCAPES)
        return ("" if name == self.file else "\\") + f"{self.sha256}  {name}"


@click.command(epilog=example("hash shapes.ttl", "hash --json ontology/"))
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@base_option
@lenient_option
@from_option
@json_option
def hash_files(files: tuple[Path, ...], base: str | None, lenient: bool, syntax: Syntax | None, as_json: bool) -> None:
    """Print the SHA-256 of the RDFC-1.0 canonical N-Quads of RDF files, or of those in folders. `-` is standard input.

    The hash depends on the statements alone: not on syntax, order, prefixes, comments or blank-node labels.
    """
    read = partial(_read, base=base, lenient=lenient, syntax=syntax)
    with console.working("Hashing"):
        outcomes = [outcome for named in dict.fromkeys(files) for outcome in _hash_named(named, read)]
    console.diagnose(found for outcome in outcomes for found in outcome.diagnostics)
    if as_json:
        console.say_json({"files": [outcome.as_json() for outcome in outcomes]})
    else:
        for outcome in outcomes:
            if outcome.sha256:
                console.say(outcome.line())
    if not all(outcome.sha256 for outcome in outcomes):
        raise click.exceptions.Exit(console.BAD_INPUT)


def _hash_named(named: Path, read: Callable[[Path], Dataset]) -> Iterator[_Outcome]:
    try:
        paths = _files(named)
    except OdrgenError as error:
        yield _failed(named, error)
        return
    for path in paths:
        try:
            yield _Outcome(shown(path), canonical_hash(read(path).graphs))
        except OdrgenError as error:
            yield _failed(path, error)


def _files(named: Path) -> list[Path]:
    if named == _STDIN or not os.path.isdir(named):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return [named]
    if found := rdf_files(named):
        return found
    raise failure(HashCode.NO_FILES, "this folder holds no RDF file", None, "Name files with a suffix such as .ttl.")


def _read(path: Path, base: str | None, lenient: bool, syntax: Syntax | None) -> Dataset:
    if path == _STDIN:
        return parse_dataset(
            sys.stdin.buffer.read(), Path("<stdin>"), syntax or Syntax.TRIG, base=base, lenient=lenient
        )
    return read_dataset(path, syntax=syntax, base=base, lenient=lenient)


def _failed(path: Path, error: OdrgenError) -> _Outcome:
    return _Outcome(shown(path), None, error.located_at(Location(path)).diagnostics)
