"""Strict parsing of Turtle, TriG, N-Triples and N-Quads with pyoxigraph, keeping every lexical form."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

import pyoxigraph

from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import Location, OdrgenError, failure
from odrgen.base.files.read import MEGABYTE, decode, read_bytes
from odrgen.base.memory import Memo, collector_paused
from odrgen.rdf.graph import Graph, fresh_blank
from odrgen.rdf.parsing.positions import first_rdf_12_syntax
from odrgen.rdf.parsing.refusals import rdf_12, rdf_12_feature, syntax_failure
from odrgen.rdf.parsing.syntaxes import Syntax
from odrgen.rdf.quads import Graphs
from odrgen.rdf.serialiser.spelling import bracketed
from odrgen.rdf.terms import Term, literal

SIZE_LIMIT = 512 * MEGABYTE
FORMATS = {
    Syntax.TURTLE: pyoxigraph.RdfFormat.TURTLE,
    Syntax.NTRIPLES: pyoxigraph.RdfFormat.N_TRIPLES,
    Syntax.TRIG: pyoxigraph.RdfFormat.TRIG,
    Syntax.NQUADS: pyoxigraph.RdfFormat.N_QUADS,
    Syntax.RDFXML: pyoxigraph.RdfFormat.RDF_XML,
    Syntax.JSONLD: pyoxigraph.RdfFormat.JSON_LD,
}


class ParsedGraphs(NamedTuple):
    """What a parser returns: the graphs, and the prefixes and base that the text declared."""

    graphs: Graphs
    prefixes: dict[str, str]
    base: str | None


@dataclass(frozen=True, slots=True)
class Parsed:
    """A Turtle document's graph and prefixes."""

    graph: Graph
    prefixes: dict[str, str]


def is_valid_iri(text: str) -> bool:
    """Return whether the text is an absolute IRI."""
    try:
        pyoxigraph.NamedNode(text)
    except ValueError:
        return False
    return True


def read_rdf(path: Path, named_at: Location | None = None, base: str | None = None) -> Parsed:
    """Read a Turtle file. `named_at` is where the file is named, which is blamed if it cannot be read."""
    return parse_rdf(read_bytes(path, named_at, SIZE_LIMIT), path, base=base)


def parse_rdf(
    content: bytes | str, path: Path, *, base: str | None = None, prefixes: Mapping[str, str] | None = None
) -> Parsed:
    """Parse Turtle. `path` is only for messages. `prefixes` count as declared before the text."""
    text = as_text(content, path)
    for given in (*([] if base is None else [base]), *(prefixes or {}).values()):
        check_absolute(given, path)
    preamble = "".join(f"@prefix {name}: {bracketed(value)} .\n" for name, value in (prefixes or {}).items())
    parsed = parse_strictly(text, path, Syntax.TURTLE, base, preamble=preamble, offer_options=False)
    return Parsed(parsed.graphs[None], dict(sorted(parsed.prefixes.items())))


def as_text(content: bytes | str, path: Path) -> str:
    """Return the content as text, without a byte order mark. A literal may hold a NUL."""
    return decode(content, path, may_hold_nul=True) if isinstance(content, bytes) else content.removeprefix("\ufeff")


def check_absolute(given: str, path: Path) -> None:
    """Check that a base or a namespace is an absolute IRI."""
    if not is_valid_iri(given):
        message = f"{given!r} is not an absolute IRI, so it cannot be a base or a namespace"
        raise failure(RdfCode.INVALID_IRI, message, Location(path), "Give one such as https://example.org/.")


def parse_strictly(
    text: str, path: Path, syntax: Syntax, base: str | None, *, preamble: str = "", offer_options: bool = True
) -> ParsedGraphs:
    """Parse Turtle, TriG, N-Triples or N-Quads. `preamble` is read first, and not counted in line numbers."""
    parser = pyoxigraph.parse((preamble + text).encode("utf-8", "surrogatepass"), FORMATS[syntax], base_iri=base)
    try:
        with collector_paused():
            graphs, terms = (collect_quads if FORMATS[syntax].supports_datasets else _collect_triples)(parser)
    except (SyntaxError, MemoryError) as error:
        line = (getattr(error, "lineno", None) or 1) - preamble.count("\n")
        location = Location(path, line, getattr(error, "offset", None) or 1) if line > 0 else Location(path)
        raise syntax_failure(error, path, syntax, location, offer_options=offer_options) from None
    if feature := next(filter(None, map(rdf_12_feature, terms)), None):
        raise OdrgenError(rdf_12(feature, first_rdf_12_syntax(text, path)))
    return ParsedGraphs(graphs, parser.prefixes, parser.base_iri)


def collect_quads(parser: pyoxigraph.QuadParser) -> tuple[Graphs, list[Term]]:
    """Run a parser, and return its graphs and each distinct term in them."""
    terms = Memo(_term)
    graphs = Memo[Any, Graph](lambda _: Graph())
    for quad in parser:
        pairs = graphs[quad.graph_name].by_subject.setdefault(terms[quad.subject], {})
        pairs[terms[quad.predicate], terms[quad.object]] = None
    default = pyoxigraph.DefaultGraph()
    named = {None if name == default else terms[name]: graph for name, graph in graphs.items()}
    return named, list(terms.values())


def _term(node: Any) -> Term:
    if isinstance(node, pyoxigraph.BlankNode):
        return fresh_blank()
    if isinstance(node, pyoxigraph.Literal) and node.language and not node.direction:
        return literal(node.value, None, node.language)
    return f"<<( {node} )>>" if isinstance(node, pyoxigraph.Triple) else str(node)


def _collect_triples(parser: pyoxigraph.QuadParser) -> tuple[Graphs, list[Term]]:
    """Do as `collect_quads` for one graph, but faster: writing N-Triples spells the terms in native code."""
    collector = _TripleCollector()
    pyoxigraph.serialize(parser, cast(IO[bytes], collector), pyoxigraph.RdfFormat.N_TRIPLES)
    return {None: collector.graph}, list(collector.terms.values())


class _Terms(dict[bytes, Term]):
    def __missing__(self, spelling: bytes) -> Term:
        term = self[spelling] = fresh_blank() if spelling[:1] == b"_" else spelling.decode()
        return term


class _TripleCollector:
    """A file that builds a graph from the N-Triples written to it, holding each distinct term once."""

    def __init__(self) -> None:
        self.graph = Graph()
        self.terms = _Terms()
        self._unfinished: list[bytes] = []

    def write(self, chunk: bytes) -> int:
        self._unfinished.append(chunk)
        if b"\n" not in chunk:
            return len(chunk)
        *lines, partial_line = b"".join(self._unfinished).split(b" .\n")
        self._unfinished = [partial_line]
        spellings = chain.from_iterable(map(bytes.split, lines, repeat(b" "), repeat(2)))
        terms, describe = map(self.terms.__getitem__, spellings), self.graph.by_subject.setdefault
        for subject, predicate, value in zip(terms, terms, terms, strict=True):
            describe(subject, {})[predicate, value] = None
        return len(chunk)

    def flush(self) -> None:
        """Do nothing, since each line is taken in as soon as it is complete."""
