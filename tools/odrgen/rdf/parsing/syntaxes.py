"""The RDF syntaxes, and the file names that stand for them."""

import os
from collections.abc import Callable, Collection
from enum import StrEnum
from pathlib import Path
from typing import TypeAlias

from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import Location, OdrgenError, failure

Skip: TypeAlias = Callable[[Path], bool]
"""Tells whether to pass over a file that was found in a folder."""


class Syntax(StrEnum):
    """An RDF syntax that odrgen reads and writes."""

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
LIFTED_SYNTAXES = (Syntax.TURTLE, Syntax.NTRIPLES, Syntax.NQUADS)
TURTLE_FAMILY = (Syntax.TURTLE, Syntax.NTRIPLES, Syntax.TRIG, Syntax.NQUADS)

_ALWAYS_RDF = {
    **{suffix: syntax for syntax, suffix in SUFFIXES.items()},
    **{f".{syntax}": syntax for syntax in Syntax},
    ".owl": Syntax.RDFXML,
    ".rdfs": Syntax.RDFXML,
    ".json-ld": Syntax.JSONLD,
}
RDF_SUFFIXES = tuple(_ALWAYS_RDF)
"""The suffixes that can only mean RDF."""
RELEASE_MANIFEST, SITE_MANIFEST = "odrgen-release.json", ".odrgen-site"
"""The files that mark a folder as a release, and as a site."""
_SOMETIMES_RDF = {".xml": Syntax.RDFXML, ".json": Syntax.JSONLD}
OTHER_ONTOLOGY_SUFFIXES = {".ofn": "OWL functional", ".omn": "OWL Manchester", ".obo": "OBO", ".owx": "OWL/XML"}


def syntax_of(path: Path) -> Syntax | None:
    """Return the syntax that a file's suffix stands for, or None."""
    suffix = path.suffix.lower()
    return _ALWAYS_RDF.get(suffix) or _SOMETIMES_RDF.get(suffix)


def named_syntax(path: Path) -> Syntax:
    """Return the syntax that a file's suffix stands for, and refuse a file whose suffix stands for none."""
    if syntax := syntax_of(path):
        return syntax
    if other := OTHER_ONTOLOGY_SUFFIXES.get(path.suffix.lower()):
        raise not_rdf(other, Location(path, 1))
    remedy = f"Give it one of the suffixes {', '.join(SUFFIXES.values())}."
    raise failure(RdfCode.UNKNOWN_SYNTAX, "the file's name does not say its RDF syntax", Location(path), remedy)


def not_rdf(syntax: str, location: Location) -> OdrgenError:
    """Return the refusal of an ontology in a syntax that is not one of RDF's."""
    remedy = "Save the ontology as Turtle or RDF/XML, in Protégé or with `robot convert`."
    return failure(RdfCode.SYNTAX, f"this is in {syntax} syntax, which is not an RDF syntax", location, remedy)


def rdf_files(folder: Path, also: Collection[str] = (), skip: Skip = lambda _: False) -> list[Path]:
    """Return the files at any depth whose suffix can only mean RDF, or is among `also`. Hidden ones are skipped.

    So are the releases and sites inside the folder, whose files are copies.
    """
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and not _holds_copies(Path(parent, name))]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    files = [path for path in files if path.suffix.lower() in (*_ALWAYS_RDF, *also)]
    return sorted((path for path in files if not skip(path)), key=lambda path: path.parts)


def _holds_copies(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (RELEASE_MANIFEST, SITE_MANIFEST))
