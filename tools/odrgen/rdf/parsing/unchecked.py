"""Parsing with our checks of terms in place of pyoxigraph's, so nothing is dropped and invalid IRIs can be kept."""

import re
from pathlib import Path
from typing import IO

import pyoxigraph

from odrgen.base.codes import Code
from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import Diagnostic, Location, Problems
from odrgen.rdf.namespaces import RDF
from odrgen.rdf.parsing.parser import FORMATS, ParsedGraphs, collect_quads, is_valid_iri
from odrgen.rdf.parsing.positions import mention
from odrgen.rdf.parsing.refusals import invalid_iri, rdf_12, rdf_12_feature, relative_iri, syntax_failure
from odrgen.rdf.parsing.syntaxes import Syntax
from odrgen.rdf.quads import Graphs
from odrgen.rdf.terms import Term, literal_parts

SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")
REPORT_LIMIT = 50


def parse_unchecked(
    source: str | IO[bytes], text: str, path: Path, syntax: Syntax, base: str | None, *, lenient: bool
) -> ParsedGraphs:
    """Parse `source`, then check its terms. Faults are located in `text`, the file as the user wrote it."""
    content = source.encode("utf-8", "surrogatepass") if isinstance(source, str) else source
    parser = pyoxigraph.parse(content, FORMATS[syntax], base_iri=base, lenient=True)
    try:
        graphs, terms = collect_quads(parser)
    except (SyntaxError, MemoryError) as error:
        raise syntax_failure(
            error, path, syntax, getattr(source, "location", None) or _guessed_location(error, text, path)
        ) from None
    _TermChecker(text, path, syntax, lenient, graphs).check(terms)
    prefixes = {name: namespace for name, namespace in parser.prefixes.items() if SCHEME.match(namespace)}
    return ParsedGraphs(graphs, prefixes, parser.base_iri)


def _guessed_location(error: Exception, text: str, path: Path) -> Location:
    """Guess an error's location from the first mention of what it names, as the JSON-LD parser gives none."""
    named = re.findall(r"'([^']+)'", str(error)) + re.findall("@[A-Za-z]+", str(error))
    return mention(text, path, *(f'"{name}"' for name in named))


class _TermChecker:
    """Reports invalid IRIs, language tags and datatypes, RDF 1.2 terms, and JSON-LD keys that have no IRI."""

    def __init__(self, text: str, path: Path, syntax: Syntax, lenient: bool, graphs: Graphs) -> None:
        self._text, self._path, self._lenient = text, path, lenient
        triples = (triple for graph in graphs.values() for triple in graph)
        self._keys = {predicate[1:-1] for _, predicate, _ in triples} if syntax == Syntax.JSONLD else set()
        self._iri_locations: dict[Code, list[Location]] = {}

    def check(self, terms: list[Term]) -> None:
        problems, separate = Problems(), 0
        for fault in filter(None, map(self._fault, terms)):
            if fault.code in self._iri_locations:
                problems.add(fault, cause=fault.code)
            elif (separate := separate + 1) <= REPORT_LIMIT:
                problems.add(fault)
            else:
                break
        problems.stop_on_errors()

    def _fault(self, term: Term) -> Diagnostic | None:
        if feature := rdf_12_feature(term):
            return rdf_12(feature, self._at("@direction"))
        if term[0] == "<":
            return self._iri_fault(term[1:-1])
        if term[0] == "_" or term[-1] == '"':
            return None
        _, datatype, language = literal_parts(term)
        if language:
            return self._language_fault(language)
        if datatype == RDF.langString or not term[term.rindex('"') :].startswith('"^^<'):
            message = f"the literal {term[:80]!r} has a datatype that no literal can have"
            return Diagnostic(RdfCode.INVALID_TERM, message, self._at("langString"), "Correct the datatype.")
        return self._iri_fault(datatype[1:-1]) if datatype else None

    def _iri_fault(self, value: str) -> Diagnostic | None:
        if SCHEME.match(value):
            if self._lenient or is_valid_iri(value):
                return None
            return invalid_iri(f"{value[:200]!r} is not a valid IRI", self._iri_at(RdfCode.INVALID_IRI, value))
        if value in self._keys:
            message = f"the key {value!r} stands for no IRI, so JSON-LD would drop it and its values"
            remedy = 'Map it in "@context", set "@vocab", or map it to null to leave it out.'
            return Diagnostic(RdfCode.DROPPED, message, self._at(value), remedy)
        return relative_iri(f"the IRI {value[:200]!r}", self._iri_at(RdfCode.RELATIVE_IRI, value))

    def _language_fault(self, language: str) -> Diagnostic | None:
        try:
            pyoxigraph.Literal("", language=language)
        except ValueError:
            message = f"{language!r} is not a language tag"
            written = re.search(f"[\"']{re.escape(language)}[\"']", self._text, re.IGNORECASE)
            location = mention(self._text, self._path, written[0] if written else "")
            return Diagnostic(RdfCode.INVALID_TERM, message, location, "Write one such as en or en-GB.")
        return None

    def _iri_at(self, code: Code, value: str) -> Location:
        """Return where a faulty IRI is. Each search reads the text, so those past the limit are only counted."""
        locations = self._iri_locations.setdefault(code, [])
        if len(locations) < REPORT_LIMIT:
            locations.append(self._at(value))
        return locations[-1]

    def _at(self, value: str) -> Location:
        local_name = re.split("[/#:]", value)[-1]
        return mention(self._text, self._path, f'"{value}"', f"'{value}'", f'{value}"', value, local_name)
