"""Finding positions in RDF text for messages, since the parser reports none for what it accepts."""

import re
from collections.abc import Mapping
from pathlib import Path

from odrgen.base.diagnostics import Location
from odrgen.rdf.lexical import NAME_CHARACTER, TURTLE_OPAQUE
from odrgen.rdf.terms import Term

_LINE_START = "^"
_STATEMENT_START = r"(?:\A|\.[ \t]*\r?\n)\s*"
_WITHIN_LINE = rf"^(?![ \t]*(?:#|@prefix|PREFIX))[^\n]*?(?<!{NAME_CHARACTER})(?<![:.-])"
_OPAQUE_OR_RDF_12 = TURTLE_OPAQUE + r"|(?P<rdf_12><<|\{\||~|@[A-Za-z0-9-]+--(?:ltr|rtl))"


def line_of(text: str, term: Term, prefixes: Mapping[str, str]) -> int:
    """Return the line where a subject's block starts, or else where the term is first mentioned, or else 1."""
    spellings = [term]
    if term[0] == "<":
        value = term[1:-1]
        spellings += [f"{name}:{value[len(space) :]}" for name, space in prefixes.items() if value.startswith(space)]
    name = f"(?:{'|'.join(map(re.escape, spellings))})" + rf"(?!\.*(?:{NAME_CHARACTER}|[:%\\-]))"
    for before in (_LINE_START, _STATEMENT_START, _WITHIN_LINE):
        if occurrence := re.search(before + name, text, re.MULTILINE):
            return text.count("\n", 0, occurrence.end()) + 1
    return 1


def mention(text: str, path: Path, *spellings: str) -> Location:
    """Return the location of the first of the spellings that occurs in the text, or else the text's start."""
    start = next((at for spelling in spellings if spelling and (at := text.find(spelling)) >= 0), 0)
    return _location(text, path, start)


def first_rdf_12_syntax(text: str, path: Path) -> Location:
    """Return the location of the first triple term, reifier, annotation or text direction in Turtle."""
    start = next((token.start() for token in re.finditer(_OPAQUE_OR_RDF_12, text) if token["rdf_12"]), 0)
    return _location(text, path, start)


def _location(text: str, path: Path, offset: int) -> Location:
    return Location(path, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))
