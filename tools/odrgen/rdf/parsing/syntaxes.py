"""The RDF syntaxes, and the file names that stand for them."""

import os
from enum import StrEnum
from pathlib import Path


class Syntax(StrEnum):
    """An RDF syntax that odrgen reads."""

    TURTLE = "turtle"
    NTRIPLES = "ntriples"
    TRIG = "trig"
    NQUADS = "nquads"
    RDFXML = "rdfxml"
    JSONLD = "jsonld"


SUFFIXES = {
    Syntax.TURTLE: ".ttl",
    Syntax.NTRIPLES: ".nt",
    Syntax.TRIG: ".trig",
    Syntax.NQUADS: ".nq",
    Syntax.RDFXML: ".rdf",
    Syntax.JSONLD: ".jsonld",
}
WRITABLE = (Syntax.TURTLE, Syntax.NTRIPLES, Syntax.TRIG, Syntax.NQUADS)

_ALWAYS_RDF = {
    **{suffix: syntax for syntax, suffix in SUFFIXES.items()},
    **{f".{syntax}": syntax for syntax in Syntax},
    ".owl": Syntax.RDFXML,
    ".rdfs": Syntax.RDFXML,
    ".json-ld": Syntax.JSONLD,
}
_SOMETIMES_RDF = {".xml": Syntax.RDFXML, ".json": Syntax.JSONLD}


def syntax_of(path: Path) -> Syntax | None:
    """Return the syntax that a file's suffix stands for, or None."""
    suffix = path.suffix.lower()
    return _ALWAYS_RDF.get(suffix) or _SOMETIMES_RDF.get(suffix)


def rdf_files(folder: Path) -> list[Path]:
    """Return the files at any depth whose suffix can only mean RDF, skipping hidden files and folders."""
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted((path for path in files if path.suffix.lower() in _ALWAYS_RDF), key=lambda path: path.parts)
