"""Conversions to and from rdflib that keep every lexical form."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import rdflib
from rdflib.plugins.stores.memory import Memory
from rdflib.term import Node

from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import failure
from odrgen.base.memory import Memo, warnings_ignored
from odrgen.rdf.graph import Graph, fresh_blank
from odrgen.rdf.serialiser.spelling import usual_case
from odrgen.rdf.terms import Term, iri, iri_value, is_blank, is_iri, is_literal, literal, literal_parts


class LexicalMemory(Memory):
    """A store whose queries keep the lexical forms of their constants. Query it only inside `lexical_forms_kept`."""

    def query(self, *arguments: Any, **options: Any) -> Any:
        # Each call of pySHACL turns this on again, after it has loaded the shapes.
        rdflib.NORMALIZE_LITERALS = False
        return super().query(*arguments, **options)


def to_rdflib(graph: Graph, prefixes: Mapping[str, str], store: str | Memory = "default") -> rdflib.Graph:
    """Return the graph as an rdflib graph in which only these prefixes are bound."""
    result = rdflib.Graph(store, bind_namespaces="none")
    nodes = Memo(_node)
    with rdflib_quiet():
        for name, namespace in sorted(prefixes.items()):
            result.bind(name, namespace, override=False)
        result.addN((nodes[s], nodes[p], nodes[o], result) for s, p, o in graph)
    return result


def from_rdflib(graph: rdflib.Graph) -> Graph:
    """Convert an rdflib graph. Blank nodes get fresh labels, so the result can be merged with any other graph."""
    blanks = Memo[Node, Term](lambda _: fresh_blank())
    result = Graph()
    for triple in graph.triples((None, None, None)):
        s, p, o = (blanks[node] if isinstance(node, rdflib.BNode) else from_rdflib_term(node) for node in triple)
        if is_literal(s) or not is_iri(p):
            message = f"{s} cannot be a subject" if is_literal(s) else "a literal or blank node cannot be a predicate"
            raise failure(RdfCode.INVALID_TERM, message, None, "Use an IRI in its place.")
        result.add(s, p, o)
    return result


def to_rdflib_term(term: Term) -> rdflib.URIRef | rdflib.BNode | rdflib.Literal:
    with rdflib_quiet():
        return _node(term)


def from_rdflib_term(node: Node) -> Term:
    """Convert an rdflib node. A blank node keeps its label, so this undoes `to_rdflib_term`."""
    if isinstance(node, rdflib.Literal):
        return literal(str(node), iri(node.datatype) if node.datatype else None, node.language)
    if isinstance(node, rdflib.BNode):
        return f"_:{node}"
    if isinstance(node, rdflib.URIRef):
        return iri(node)
    message = f"a {type(node).__name__} is not an RDF term"
    raise failure(RdfCode.INVALID_TERM, message, None, "Use only IRIs, blank nodes and literals.")


def _node(term: Term) -> rdflib.URIRef | rdflib.BNode | rdflib.Literal:
    if is_iri(term):
        return rdflib.URIRef(iri_value(term))
    if is_blank(term):
        return rdflib.BNode(term[2:])
    text, datatype, language = literal_parts(term)
    node = rdflib.Literal(text, language and usual_case(language), datatype and iri_value(datatype), normalize=False)
    if str(node) == text:
        return node
    # rdflib tidies the white space of xsd:token and xsd:normalizedString even when told not to normalise.
    exact = str.__new__(rdflib.Literal, text)
    for slot in rdflib.Literal.__slots__:
        setattr(exact, slot, getattr(node, slot))
    return exact


@contextmanager
def rdflib_quiet() -> Iterator[None]:
    """Silence rdflib's log messages and warnings about ill-typed literals, which the shapes judge.

    One thread at a time may be inside, because overlapping uses of `catch_warnings` restore the wrong filters.
    """
    with logs_dropped("rdflib.term"), warnings_ignored():
        yield


@contextmanager
def logs_dropped(*names: str) -> Iterator[None]:
    """Drop the messages of the loggers that have these names."""

    def drop(_: logging.LogRecord) -> bool:
        return False

    loggers = [logging.getLogger(name) for name in names]
    for logger in loggers:
        logger.addFilter(drop)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeFilter(drop)


@contextmanager
def lexical_forms_kept() -> Iterator[None]:
    """Keep rdflib quiet, and stop it from respelling the literals that it makes. Its setting is then restored."""
    with rdflib_quiet():
        normalise_literals, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
        try:
            yield
        finally:
            rdflib.NORMALIZE_LITERALS = normalise_literals
