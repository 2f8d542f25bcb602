"""Finding places in Turtle text for messages, since the parser reports none for what it accepts."""

import re
from collections.abc import Mapping

from odrgen.rdf.lexical import NAME_CHARACTER, TURTLE_OPAQUE
from odrgen.rdf.terms import Term

_LINE_START = "^"
_STATEMENT_START = r"(?:\A|\.[ \t]*\r?\n)\s*"
_WITHIN_LINE = rf"^(?![ \t]*(?:#|@prefix|PREFIX))[^\n]*?(?<!{NAME_CHARACTER})(?<![:.-])"
_OPAQUE_OR_RDF_12 = TURTLE_OPAQUE + r"|(?P<rdf_12><<|\{\||~|@[A-Za-z0-9-]+--(?:ltr|rtl))"


def line_of(text: str, term: Term, prefixes: Mapping[str, str]) -> int:
    """The line where a subject's block starts; failing that, where the term is first mentioned; failing that, 1."""
    spellings = [term]
    if term[0] == "<":
        value = term[1:-1]
        spellings += [f"{name}:{value[len(space) :]}" for name, space in prefixes.items() if value.startswith(space)]
    name = f"(?:{'|'.join(map(re.escape, spellings))})" + rf"(?!\.*(?:{NAME_CHARACTER}|[:%\\-]))"
    for before in (_LINE_START, _STATEMENT_START, _WITHIN_LINE):
        if found := re.search(before + name, text, re.MULTILINE):
            return text.count("\n", 0, found.end()) + 1
    return 1


def first_rdf_12_syntax(text: str) -> tuple[int, int]:
    """The line and column of the first triple term, reifier, annotation or text direction."""
    start = next((token.start() for token in re.finditer(_OPAQUE_OR_RDF_12, text) if token["rdf_12"]), 0)
    return text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
