"""The diagnostics for RDF that cannot be read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from odrgen.base.codes import Code
from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, failure
from odrgen.base.unicode import category
from odrgen.rdf.parsing.syntaxes import Syntax
from odrgen.rdf.terms import Term

CORRECT_THE_IRI = "Correct the IRI, or percent-encode the character."

_ENCODE = "Percent-encode the character, as %20 for a space"
_IRI_FAULT = re.compile(r"IRI code point|IRI percent encoding|Invalid character '|Invalid host|Invalid IPv|invalid IP")
_REMEDIES = {
    Syntax.TURTLE: "Mend the Turtle here, or just before: is a `.`, `;` or quote missing?",
    Syntax.TRIG: "Mend the TriG here, or just before: is a `.`, `;`, brace or quote missing?",
    Syntax.NTRIPLES: "N-Triples has three terms in full and a `.` on each line. Name the file .ttl if it is Turtle.",
    Syntax.NQUADS: "N-Quads has three or four terms in full and a `.` on each line.",
    Syntax.RDFXML: "Mend the RDF/XML here, or just before.",
    Syntax.JSONLD: "Mend the JSON-LD, or its context.",
}
_WITHOUT_OPTIONS: dict[Code, str] = {
    RdfCode.RELATIVE_IRI: "Write the IRI in full, or declare a base in the file if its syntax has one.",
    RdfCode.INVALID_IRI: CORRECT_THE_IRI,
}


@contextmanager
def without_parser_options() -> Iterator[None]:
    """Reword the remedies that name `--base` or `--lenient`, for a command that has neither."""
    try:
        yield
    except OdrgenError as error:
        faults = error.diagnostics
        raise OdrgenError(*(replace(f, remedy=_WITHOUT_OPTIONS.get(f.code, f.remedy)) for f in faults)) from None


def rdf_12_feature(term: Term) -> str | None:
    """Return a description of the RDF 1.2 feature that a term uses, or None."""
    if term.endswith((" )>>", "--ltr", "--rtl")):
        return "a triple term" if term[-1] == ">" else "a literal with a text direction"
    return None


def rdf_12(feature: str, location: Location) -> Diagnostic:
    message = f"the graph holds {feature}, which is RDF 1.2; odrgen reads RDF 1.1"
    return Diagnostic(RdfCode.RDF_12, message, location, "Use rdf:Statement reification, and plain language tags.")


def relative_iri(what: str, location: Location) -> Diagnostic:
    remedy = "Write the IRI in full, declare a base in the file, or give one with --base https://example.org/."
    return Diagnostic(RdfCode.RELATIVE_IRI, f"{what} is relative, and there is no base", location, remedy)


def invalid_iri(reason: str, location: Location) -> Diagnostic:
    return Diagnostic(
        RdfCode.INVALID_IRI, reason, location, f"{_ENCODE}, or keep such IRIs as they are with --lenient."
    )


def syntax_failure(
    error: SyntaxError | MemoryError, path: Path, syntax: Syntax, location: Location, *, offer_options: bool = True
) -> OdrgenError:
    """Turn a pyoxigraph error into ours. With `offer_options`, remedies mention --base and --lenient."""
    if isinstance(error, MemoryError):
        message = "a single term is longer than the limit of 16 MB"
        return failure(RdfCode.SYNTAX, message, Location(path), "Close the open quote, or shorten the term.")
    reason = re.sub(r"^Parser error (?:at|between) line [^:]*: ", "", error.msg)
    reason = "".join(ascii(char)[1:-1] if category(char)[0] in "CZ" else char for char in reason[:300])
    if "No scheme found" in reason:
        if syntax in (Syntax.NTRIPLES, Syntax.NQUADS):
            remedy = "Write the IRI in full: this syntax has no relative IRIs, so --base does not apply."
        elif offer_options:
            return OdrgenError(relative_iri("this IRI", location))
        else:
            remedy = "Write the IRI in full, or declare a base: @base <https://example.org/> ."
        return failure(RdfCode.RELATIVE_IRI, "this IRI is relative, and there is no base", location, remedy)
    if _IRI_FAULT.search(reason):
        if offer_options:
            return OdrgenError(invalid_iri(reason, location))
        return failure(RdfCode.INVALID_IRI, reason, location, f"{_ENCODE}.")
    if "has not been declared" in reason:
        return failure(RdfCode.SYNTAX, reason, location, "Declare it with @prefix before it is used.")
    return failure(RdfCode.SYNTAX, reason, location, _REMEDIES[syntax])
