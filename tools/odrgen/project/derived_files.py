"""The names of the files under `derived/`. The compiler writes them, and those who read a folder of RDF skip two."""

from pathlib import Path

from odrgen.base.files.read import read_bytes
from odrgen.rdf.parsing.parser import SIZE_LIMIT
from odrgen.rdf.serialiser.turtle import FOR_OWL

OWL_FILE = "ontology"
"""The name of the derived graph that is for OWL tools."""


def derived_name(prefix: str, name: str) -> str:
    """Return the name of a derived graph's file under the output folder."""
    return f"derived/{prefix}-{name}.ttl"


def context_name(prefix: str) -> str:
    """Return the name of the JSON-LD context under the output folder."""
    return f"derived/{prefix}-context.jsonld"


def is_context(path: Path) -> bool:
    """Return whether a file is named as the JSON-LD context, which holds no statements."""
    return path.absolute().match(context_name("*"))


def adds_nothing(path: Path) -> bool:
    """Return whether a file is the context, or the OWL file, which repeats the other files in other words."""
    is_named_so = path.absolute().match(derived_name("*", OWL_FILE))
    return is_context(path) or (is_named_so and f"# {FOR_OWL}".encode() in read_bytes(path, limit=SIZE_LIMIT))
