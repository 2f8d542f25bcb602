"""Reading Turtle into a graph, with every lexical form kept."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path
from typing import IO, cast

import pyoxigraph

from odrgen.diagnostics import Location, OdrgenError, failure
from odrgen.diagnostics.codes.rdf import RdfCode
from odrgen.files.reading import MEGABYTE, decode, read_bytes
from odrgen.model.graph import Graph, fresh_blank
from odrgen.model.terms import Term
from odrgen.serialiser.memory import collector_paused
from odrgen.serialiser.positions import first_rdf_12_syntax, line_of
from odrgen.serialiser.spelling import bracketed

__all__ = ["Parsed", "is_valid_iri", "line_of", "parse_rdf", "read_rdf"]

SIZE_LIMIT = 512 * MEGABYTE


@dataclass(frozen=True, slots=True)
class Parsed:
    graph: Graph
    prefixes: dict[str, str]


def is_valid_iri(text: str) -> bool:
    """Whether the text is an absolute IRI."""
    try:
        pyoxigraph.NamedNode(text)
    except ValueError:
        return False
    return True


def read_rdf(path: Path, named_at: Location | None = None, base: str | None = None) -> Parsed:
    return parse_rdf(read_bytes(path, named_at, SIZE_LIMIT), path, base=base)


def parse_rdf(
    content: bytes | str, path: Path, *, base: str | None = None, prefixes: Mapping[str, str] | None = None
) -> Parsed:
    """`path` is only for messages. `prefixes` count as declared before the text, which may declare them anew."""
    text = decode(content, path) if isinstance(content, bytes) else content.removeprefix("\ufeff")
    for given in (*([] if base is None else [base]), *(prefixes or {}).values()):
        if not is_valid_iri(given):
            message = f"{given!r} is not an absolute IRI, so it cannot be a base or a namespace"
            raise failure(RdfCode.INVALID_IRI, message, Location(path), "Give one such as https://example.org/.")
    preamble = "".join(f"@prefix {name}: {bracketed(value)} .\n" for name, value in (prefixes or {}).items())
    source = (preamble + text).encode("utf-8", "surrogatepass")
    parser = pyoxigraph.parse(source, pyoxigraph.RdfFormat.TURTLE, base_iri=base)
    collector = _Collector()
    try:
        with collector_paused():
            # Going through N-Triples spells the terms in native code, which is quicker than asking for each.
            pyoxigraph.serialize(parser, cast(IO[bytes], collector), pyoxigraph.RdfFormat.N_TRIPLES)
    except SyntaxError as error:
        raise _syntax_failure(error, path, len(prefixes or ())) from None
    except MemoryError:
        message = "a single term is longer than the limit of 16 MB"
        raise failure(RdfCode.SYNTAX, message, Location(path), "Close the open quote, or shorten the term.") from None
    if feature := collector.rdf_12_feature():
        place = Location(path, *first_rdf_12_syntax(text))
        message = f"the graph holds {feature}, which is RDF 1.2; odrgen reads RDF 1.1"
        raise failure(RdfCode.RDF_12, message, place, "Use rdf:Statement reification, and plain language tags.")
    return Parsed(collector.graph, dict(sorted(parser.prefixes.items())))


class _Terms(dict[bytes, Term]):
    def __missing__(self, spelling: bytes) -> Term:
        term = self[spelling] = fresh_blank() if spelling[:1] == b"_" else spelling.decode()
        return term


class _Collector:
    """A file that builds a graph from the N-Triples written to it, holding each distinct term once."""

    def __init__(self) -> None:
        self.graph = Graph()
        self._terms = _Terms()
        self._unfinished: list[bytes] = []

    def write(self, chunk: bytes) -> int:
        self._unfinished.append(chunk)
        if b"\n" not in chunk:
            return len(chunk)
        *lines, rest = b"".join(self._unfinished).split(b" .\n")
        self._unfinished = [rest]
        spellings = chain.from_iterable(map(bytes.split, lines, repeat(b" "), repeat(2)))
        terms, describe = map(self._terms.__getitem__, spellings), self.graph.by_subject.setdefault
        for subject, predicate, value in zip(terms, terms, terms, strict=True):
            describe(subject, {})[predicate, value] = None
        return len(chunk)

    def flush(self) -> None:
        """Lines are taken in as they are completed, so nothing waits."""

    def rdf_12_feature(self) -> str | None:
        for term in self._terms.values():
            if term.endswith((">>", "--ltr", "--rtl")):
                return "a triple term" if term[-1] == ">" else "a literal with a text direction"
        return None


def _syntax_failure(error: SyntaxError, path: Path, added_lines: int) -> OdrgenError:
    line = (error.lineno or 1) - added_lines
    place = Location(path, line, error.offset or 1) if line > 0 else Location(path)
    reason = re.sub(r"^Parser error (?:at|between) line [^:]*: ", "", error.msg)
    reason = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in reason[:300])
    if "No scheme found" in reason:
        remedy = "Write the IRI in full, or declare a base: @base <https://example.org/> ."
        return failure(RdfCode.RELATIVE_IRI, "this IRI is relative, and there is no base", place, remedy)
    if "IRI code point" in reason or "IRI percent encoding" in reason:
        return failure(RdfCode.INVALID_IRI, reason, place, "Percent-encode the character, as %20 for a space.")
    if "has not been declared" in reason:
        return failure(RdfCode.SYNTAX, reason, place, "Declare it with @prefix before it is used.")
    return failure(
        RdfCode.SYNTAX, reason, place, "Mend the Turtle here, or just before: is a `.`, `;` or quote missing?"
    )
