"""Canonical Turtle from an rdflib graph. rdflib finds the serialiser through the package's entry point."""

import codecs
from typing import IO, get_args

import pyoxigraph
import rdflib
from rdflib.serializer import Serializer

from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import Problems, failure
from odrgen.rdf.graph import Graph
from odrgen.rdf.parsing.parser import is_valid_iri
from odrgen.rdf.rdflib_bridge import from_rdflib
from odrgen.rdf.serialiser import BlankNodes
from odrgen.rdf.serialiser.turtle import to_turtle
from odrgen.rdf.terms import Term, iri_value, is_iri, is_literal, literal_parts

_NEED_A_LANGUAGE = {f"{rdflib.RDF}langString", f"{rdflib.RDF}dirLangString"}


class CanonicalTurtleSerializer(Serializer):
    """The rdflib plugin for `format="canonical-turtle"`. It never writes relative IRIs, so it ignores `base`."""

    def serialize(
        self,
        stream: IO[bytes],
        base: str | None = None,
        encoding: str | None = None,
        blank_nodes: BlankNodes = "label",
        **_: object,
    ) -> None:
        if codecs.lookup(encoding or "utf-8").name != "utf-8":
            raise ValueError(f"Turtle is always UTF-8, so it cannot be written as {encoding}")
        stream.write(graph_to_turtle(self.store, blank_nodes).encode())


def graph_to_turtle(source: rdflib.Graph, blank_nodes: BlankNodes) -> str:
    """Return an rdflib graph as canonical Turtle, after checking its terms."""
    if not isinstance(source, rdflib.Graph):
        raise TypeError(f"expected an rdflib.Graph, not a {type(source).__name__}")
    if blank_nodes not in get_args(BlankNodes):
        raise ValueError(f"blank_nodes must be one of {', '.join(get_args(BlankNodes))}, not {blank_nodes!r}")
    graph = from_rdflib(_only_graph(source))
    _check_terms(graph)
    prefixes = {name: str(namespace) for name, namespace in source.namespaces() if is_valid_iri(str(namespace))}
    return to_turtle(graph, prefixes, blank_nodes=blank_nodes)


def _only_graph(source: rdflib.Graph) -> rdflib.Graph:
    """Return a dataset's default graph. Named graphs are refused, since Turtle would drop or merge them."""
    if not isinstance(source, rdflib.ConjunctiveGraph):
        return source
    default: rdflib.Graph = source.default_graph if isinstance(source, rdflib.Dataset) else source.default_context
    if names := sorted(str(graph.identifier) for graph in source.store.contexts() if graph != default and len(graph)):
        message = f"Turtle cannot hold named graphs, and the dataset has {len(names)}, such as {names[0]}"
        remedy = "Write one graph at a time, or save the dataset as TriG and run `odrgen fmt` on that."
        raise failure(RdfCode.NAMED_GRAPHS, message, None, remedy)
    return default


def _check_terms(graph: Graph) -> None:
    """Check every IRI and literal, since rdflib takes any text for an IRI and checks language tags only loosely."""
    problems = Problems()
    for term in sorted({term for triple in graph for term in triple}):
        with problems.gathering():
            if is_iri(term):
                _check_iri(iri_value(term))
            elif is_literal(term):
                _check_literal(term)
    problems.stop_on_errors()


def _check_iri(value: str) -> None:
    if is_valid_iri(value):
        return
    if is_valid_iri(f"scheme:{value}") and ":" not in value.partition("/")[0]:
        raise failure(RdfCode.RELATIVE_IRI, f"the IRI {value!r} is relative", None, "Write the IRI in full.")
    remedy = "Write it in full, and percent-encode what an IRI cannot hold, as %20 for a space."
    raise failure(RdfCode.INVALID_IRI, f"{value!r} is not a valid IRI", None, remedy)


def _check_literal(term: Term) -> None:
    _, datatype, language = literal_parts(term)
    if datatype:
        _check_iri(iri_value(datatype))
        if iri_value(datatype) in _NEED_A_LANGUAGE:
            message = f"a literal of the type {datatype} has no language"
            raise failure(RdfCode.INVALID_TERM, message, None, "Give it a language in place of the datatype.")
    elif language:
        try:
            pyoxigraph.Literal("", language=language)
        except ValueError:
            message = f"{language!r} is not a well-formed language tag"
            raise failure(RdfCode.INVALID_TERM, message, None, "Use a BCP 47 tag, such as en-GB.") from None
