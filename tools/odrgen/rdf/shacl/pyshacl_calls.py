"""Calls to pySHACL's public functions. No other module imports pySHACL."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import pyshacl
import rdflib

from odrgen.base.memory import deep_recursion
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import SH
from odrgen.rdf.rdflib_bridge import LexicalMemory, from_rdflib_term, lexical_forms_kept, logs_dropped, to_rdflib
from odrgen.rdf.shacl.reports import ShaclResult, in_order, is_core, read_results
from odrgen.rdf.shacl.shapes_graph import DEPTH_LIMIT, FRAME_LIMIT, library_failure, too_deep


class PyshaclShapes:
    """A shapes graph for pySHACL. The caller has checked that its queries need no network."""

    def __init__(self, graph: Graph, *, advanced: bool = True) -> None:
        self._graph, self._advanced, self._in_rdflib = graph, advanced, to_rdflib(graph, {})

    def results(self, data: rdflib.Graph) -> tuple[ShaclResult, ...]:
        """Return the results of validating data, to which any rules first add what they infer."""
        with _guarded():
            _, report, _ = pyshacl.validate(
                data,
                shacl_graph=self._in_rdflib,
                advanced=self._advanced,
                inplace=True,
                max_validation_depth=DEPTH_LIMIT,
            )
            if isinstance(report, Exception):
                raise report
            return in_order(map(self._with_own_messages, read_results(_with_same_labels(report))))

    def with_inferences(self, data: Graph) -> Graph:
        """Return the data with all that the rules infer."""
        with _guarded():
            copy = to_rdflib(data, {}, LexicalMemory())
            expanded = pyshacl.shacl_rules(copy, shacl_graph=self._in_rdflib, inplace=True)
        assert isinstance(expanded, rdflib.Graph)
        return _with_same_labels(expanded)

    def _with_own_messages(self, result: ShaclResult) -> ShaclResult:
        """Return a result without pySHACL's wording of Core constraints, which varies with the hash seed."""
        own_messages = tuple(sorted(self._graph.objects(result.shape or "", SH.message)))
        messages = own_messages if is_core(result.component) else result.messages
        details = in_order([self._with_own_messages(detail) for detail in result.details])
        return replace(result, messages=messages, details=details)


def _with_same_labels(graph: rdflib.Graph) -> Graph:
    """Convert a graph so that its blank nodes are those of the data and the shapes. Its order is the same every run."""
    triples = graph.triples((None, None, None))
    return Graph(sorted((from_rdflib_term(s), from_rdflib_term(p), from_rdflib_term(o)) for s, p, o in triples))


@contextmanager
def _guarded() -> Iterator[None]:
    """Turn any failure of pySHACL into a diagnostic, and undo its change to rdflib's settings.

    `lexical_forms_kept` admits one thread at a time, which also protects rdflib's table of SPARQL functions.
    """
    try:
        with lexical_forms_kept(), logs_dropped("pyshacl-validate", "pyshacl-rules"), deep_recursion(FRAME_LIMIT):
            # At a recursive shape pySHACL only warns, skips the rest of the data and reports that it conforms.
            warnings.filterwarnings("error", category=RuntimeWarning, module="pyshacl")
            yield
    except Exception as error:
        is_recursion = isinstance(error, RecursionError) or "Recursive Shape" in str(error) or "too deep" in str(error)
        raise (too_deep() if is_recursion else library_failure(error)) from None
