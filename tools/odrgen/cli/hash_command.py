"""The `hash` command."""

import sys
from pathlib import Path

import click

import odrgen
from odrgen.base.diagnostics import shown
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, base_option, example, from_option, json_option, lenient_option
from odrgen.rdf.file_hashes import FileHash, hash_stdin
from odrgen.rdf.parsing.syntaxes import Syntax

_STDIN = Path("-")
_ESCAPES = str.maketrans({"\\": "\\\\", "\n": "\\n", "\r": "\\r"})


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
    hashes: list[FileHash] = []
    with console.working("Hashing"):
        for path in dict.fromkeys(files):
            if path == _STDIN:
                hashes.append(hash_stdin(sys.stdin.buffer.read(), syntax, base, lenient))
            else:
                hashes += odrgen.hash_files(path, base=base, syntax=syntax, lenient=lenient).files
    result = odrgen.HashResult(tuple(hashes))
    console.diagnose(diagnostic for file in result.files for diagnostic in file.diagnostics)
    if as_json:
        console.say_json(result.as_json())
    else:
        for file in result.files:
            if file.sha256:
                console.say(_checksum_line(file))
    if not result.ok:
        raise click.exceptions.Exit(console.BAD_INPUT)


def _checksum_line(file: FileHash) -> str:
    """Return a line as `sha256sum` writes it, which starts with a backslash if the name had to be escaped."""
    name = shown(file.file)
    escaped = name.translate(_ESCAPES)
    return ("" if escaped == name else "\\") + f"{file.sha256}  {escaped}"
