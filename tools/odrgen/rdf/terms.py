"""RDF terms as plain strings, in their canonical N-Triples spelling.

`<iri>`, `_:label`, `"text"`, `"text"@en-gb` and `"7"^^<datatype>`: equal terms are equal strings, so they hash,
sort and join at the speed of `str`. Language tags are lower case here; the serialiser gives them their usual case.
"""

import re
from typing import NamedTuple, TypeAlias

Term: TypeAlias = str

_XSD = "http://www.w3.org/2001/XMLSchema#"
_STRING = f"<{_XSD}string>"
_SHORT_ESCAPES = {"\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r", '"': '"', "\\": "\\"}
_UNESCAPED = {letter: character for character, letter in _SHORT_ESCAPES.items()}
_NEEDS_ESCAPE = re.compile('[\x00-\x1f"\\\\\x7f\ufffe\uffff]')
_ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{4}|.)")


class LiteralParts(NamedTuple):
    """A literal's lexical form, datatype and language. A plain string has neither of the last two."""

    text: str
    datatype: Term | None
    language: str | None


def iri(value: str) -> Term:
    return f"<{value}>"


def iri_value(term: Term) -> str:
    """Return an IRI's text, without the angle brackets."""
    return term[1:-1]


def literal(text: str, datatype: Term | None = None, language: str | None = None) -> Term:
    """Return a literal term. A language overrides the datatype, and `xsd:string` is left implicit."""
    quoted = f'"{_NEEDS_ESCAPE.sub(_escape, text)}"'
    if language:
        return f"{quoted}@{language.lower()}"
    return f"{quoted}^^{datatype}" if datatype and datatype != _STRING else quoted


def integer(value: int) -> Term:
    return f'"{value}"^^<{_XSD}integer>'


def boolean(value: bool) -> Term:
    return f'"{"true" if value else "false"}"^^<{_XSD}boolean>'


def literal_parts(term: Term) -> LiteralParts:
    """Split a literal into its lexical form, datatype and language."""
    end = term.rindex('"')
    text, suffix = term[1:end], term[end + 1 :]
    if "\\" in text:
        text = _ESCAPE.sub(_unescape, text)
    if suffix.startswith("@"):
        return LiteralParts(text, None, suffix[1:])
    return LiteralParts(text, suffix[2:] or None, None)


def term_text(term: Term) -> str:
    """Return the text of an IRI or the lexical form of a literal, as SPARQL's `STR` does."""
    return literal_parts(term).text if term[0] == '"' else term[1:-1]


def is_iri(term: Term) -> bool:
    return term[0] == "<"


def is_blank(term: Term) -> bool:
    return term[0] == "_"


def is_literal(term: Term) -> bool:
    return term[0] == '"'


def _escape(character: re.Match[str]) -> str:
    letter = _SHORT_ESCAPES.get(character[0])
    return f"\\{letter}" if letter else f"\\u{ord(character[0]):04X}"


def _unescape(escape: re.Match[str]) -> str:
    return _UNESCAPED.get(escape[1]) or chr(int(escape[1][1:], 16))
