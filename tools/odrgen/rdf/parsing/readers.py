"""Choosing the reader for each syntax, and lenient parsing, which keeps invalid IRIs."""

import re
from pathlib import Path

from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import Location, OdrgenError
from odrgen.rdf.lexical import NAME_CHARACTER, TURTLE_IRI, TURTLE_OPAQUE
from odrgen.rdf.parsing.parser import ParsedGraphs, as_text, check_absolute, parse_strictly
from odrgen.rdf.parsing.syntaxes import Syntax, not_rdf
from odrgen.rdf.parsing.unchecked import SCHEME, parse_unchecked

_XML_NAME = f"(?:{NAME_CHARACTER}|[.-])+"
_XML_START = re.compile(rf"\s*<(?:[?!]|{_XML_NAME}(?::{_XML_NAME})?\s)")
_IRI_OR_OPAQUE = rf"<<|(?P<iri>{TURTLE_IRI})|(?P<escape>\\[#%?@/])|{TURTLE_OPAQUE}"
# Only a file that has failed to parse is tried against these, to name the cause.
_OTHER_SYNTAX_OPENING = (
    r"\A(?:\s++|[#!][^\n]*+)*+(?:(Prefix|Ontology)\(|(Prefix|Ontology):\s|(format-version:|\[Term\]))"
)
_OTHER_SYNTAXES = {1: "OWL functional", 2: "OWL Manchester", 3: "OBO"}
_BASE_DIRECTIVE = r"(?im)^[ \t]*@?base\s*<"


def actual_syntax(content: bytes | str, path: Path, syntax: Syntax) -> Syntax:
    """Return the syntax to read a file in. Files named `.owl` or `.rdf` are often Turtle, so their content decides."""
    if syntax != Syntax.RDFXML or path.suffix.lower() not in (".owl", ".rdf", ".rdfs"):
        return syntax
    start = content[:4096]
    text = start if isinstance(start, str) else start.decode("ascii", "ignore").replace("\0", "")
    return syntax if _XML_START.match(text.removeprefix("\ufeff")) or not text.strip() else Syntax.TURTLE


def read_graphs(content: bytes | str, path: Path, syntax: Syntax, base: str | None, lenient: bool) -> ParsedGraphs:
    """Parse RDF in any syntax. The result has a base only if the text declares one."""
    if base is not None:
        check_absolute(base, path)
    if syntax == Syntax.RDFXML:
        from odrgen.rdf.parsing.rdfxml import read_rdfxml

        return read_rdfxml(content, path, base, lenient)
    text = as_text(content, path)
    if syntax == Syntax.JSONLD:
        from odrgen.rdf.parsing.jsonld import read_jsonld

        parsed = read_jsonld(text, path, base, lenient)
    else:
        parsed = _read_turtle_family(text, path, syntax, base, lenient)
    if base is not None and parsed.base == base and not re.search(_BASE_DIRECTIVE, text):
        return parsed._replace(base=None)
    return parsed


def _read_turtle_family(text: str, path: Path, syntax: Syntax, base: str | None, lenient: bool) -> ParsedGraphs:
    try:
        return parse_strictly(text, path, syntax, base)
    except OdrgenError as error:
        if opening := re.search(_OTHER_SYNTAX_OPENING, text):
            raise not_rdf(
                _OTHER_SYNTAXES[opening.lastindex or 0], Location(path, text.count("\n", 0, opening.end()) + 1)
            ) from None
        if not lenient or error.diagnostics[0].code != RdfCode.INVALID_IRI:
            raise
    # The parser's own lenient mode forgives more than IRIs, so all else is judged on a copy with harmless ones.
    parse_strictly(re.sub(_IRI_OR_OPAQUE, _valid_stand_in, text), path, syntax, base)
    return parse_unchecked(text, text, path, syntax, base, lenient=True)


def _valid_stand_in(token: re.Match[str]) -> str:
    """Return a valid IRI or escape of the token's length, so that columns hold. A relative IRI stays relative."""
    if token["escape"]:
        return "\\_"
    if not (iri := (token["iri"] or "")[1:-1]):
        return token[0]
    return f"<{('x:' if SCHEME.match(iri) else '').ljust(len(iri), 'x')}>"
