"""SHACL validation with pySHACL, which no other module imports.

It drives pySHACL's inner classes, because `pyshacl.validate()` loads outside sources, sets up the shapes on every call,
and changes rdflib's global settings.
"""

import logging
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import rdflib
from pyshacl.errors import ShapeRecursionWarning
from pyshacl.functions import apply_functions, gather_functions, unapply_functions
from pyshacl.graph_abstraction import DataGraph
from pyshacl.pytypes import SHACLExecutor
from pyshacl.rules import apply_rules, gather_rules
from pyshacl.shape import Shape
from pyshacl.shapes_graph import ShapesGraph
from pyshacl.target import apply_target_types, gather_target_types
from rdflib.plugins.sparql.parser import parseQuery

from odrgen.base.codes.rdf_codes import EngineCode
from odrgen.base.diagnostics import Location, OdrgenError, failure
from odrgen.base.memory import deep_recursion
from odrgen.rdf.graph import Graph, union
from odrgen.rdf.namespaces import OWL, RDF, RDFS, SH, TARGETS
from odrgen.rdf.rdflib_bridge import from_rdflib_term, rdflib_quiet, to_rdflib, to_rdflib_term
from odrgen.rdf.shacl.raw_results import RawResult, ResultReader
from odrgen.rdf.shacl.reports import ShaclResult
from odrgen.rdf.sparql.remote import remote_keyword
from odrgen.rdf.terms import Term, is_literal, literal_parts

DEPTH_LIMIT = 1000
"""How many shapes deep one check may go."""

_FRAMES_PER_SHAPE = 10
_STACK_BYTES = 128 * 1024 * 1024
_ADVANCED = frozenset({SH.rule, SH.target, SH.expression, SH.returnType})

_stack_size_lock = threading.Lock()
_quiet = logging.Logger("odrgen.validation", logging.CRITICAL)
_answers: dict[tuple[Any, Any], Any] = {}
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class ShaclVerdict:
    """The outcome of validating one data graph."""

    results: tuple[ShaclResult, ...]
    """The outermost results, of every severity."""
    targeted: bool
    """Whether any shape targets a node of the data. If none does, conforming says nothing."""

    @property
    def conforms(self) -> bool:
        return not self.results


class _CachingShape(Shape):
    """A shape that caches its result for each focus node.

    Without the cache, branches that recur through one key each validate its value again, at a cost that is exponential
    in the depth.
    """

    __slots__ = ()

    def validate(self, executor: Any, target_graph: Any, focus: Any = None, _evaluation_path: Any = None) -> Any:
        if not isinstance(focus, rdflib.term.IdentifiedNode | rdflib.Literal):
            return super().validate(executor, target_graph, focus, _evaluation_path)
        if (key := (self.node, focus)) not in _answers:
            _answers[key] = super().validate(executor, target_graph, focus, _evaluation_path)
        return _answers[key]


class Engine:
    """Validates many data graphs against one shapes graph, which is set up once.

    The `rdfs:subClassOf` statements of the shapes graph count for targets and for `sh:class`.
    """

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._hierarchy = Graph((child, RDFS.subClassOf, parent) for child, parent in graph.pairs(RDFS.subClassOf))
        advanced = any(p in _ADVANCED or (p, o) == (RDF.type, SH.SPARQLFunction) for _, p, o in graph)
        self._executor = SHACLExecutor(advanced_mode=advanced, max_validation_depth=DEPTH_LIMIT)
        _guarded(lambda: self._set_up(graph), None)

    def validate(self, data: Graph, source: Location | None = None, *, with_branches: bool = False) -> ShaclVerdict:
        """Validate a data graph. `source` is the location to report if no verdict can be reached.

        With `with_branches`, a failed `sh:or` or `sh:xone` also gives the results of each alternative.
        """
        return _guarded(lambda: self._validate(data, with_branches), source)

    def _set_up(self, graph: Graph) -> None:
        _refuse_remote_queries(graph)
        self._shapes: Any = ShapesGraph(to_rdflib(graph, {}, store="SimpleMemory"), logger=_quiet)
        advanced = self._executor.advanced_mode
        for shape in self._shapes.shapes:
            shape.set_advanced(advanced)
            shape.__class__ = _CachingShape
        targeted = _with_targets(graph)
        self._active = [s for s in self._shapes.shapes if from_rdflib_term(s.node) in targeted and not s.deactivated]
        self._functions = gather_functions(self._executor, self._shapes) if advanced else []
        self._rules = gather_rules(self._executor, self._shapes) if advanced else {}
        if advanced:
            apply_target_types(gather_target_types(self._shapes))

    def _validate(self, data: Graph, with_branches: bool) -> ShaclVerdict:
        graph = DataGraph.from_rdflib(to_rdflib(union([data, self._hierarchy]), {}))
        raw: list[RawResult] = []
        targeted = False
        with ExitStack() as cleanup:
            cleanup.callback(unapply_functions, self._functions, graph)
            cleanup.callback(_answers.clear)
            apply_functions(self._executor, self._functions, graph)
            apply_rules(self._executor, self._rules, graph)
            _answers.clear()  # Rules change the graph as they run.
            for shape in self._active:
                if focus := list(shape.focus_nodes(graph)):
                    targeted = targeted or any(_occurs(node, graph) for node in focus)
                    raw += shape.validate(self._executor, graph, focus=focus)[1]
            reader = ResultReader(self._graph, partial(self._judge, graph) if with_branches else None)
            return ShaclVerdict(reader.read(raw), targeted)

    def _judge(self, graph: Any, shape: Term, value: Term) -> list[RawResult]:
        """Return the results of one shape on one value."""
        engine_shape = self._shapes.lookup_shape_from_node(to_rdflib_term(shape))
        raw: list[RawResult] = engine_shape.validate(self._executor, graph, focus=[to_rdflib_term(value)])[1]
        return raw


def _with_targets(graph: Graph) -> set[Term]:
    """Return the shapes that have targets, including those that are classes. Asking pySHACL is slow."""
    kinds_of_class = {RDFS.Class, OWL.Class, *graph.subjects(RDFS.subClassOf, RDFS.Class)}
    return {s for s, p, o in graph if p in TARGETS or (p == RDF.type and o in kinds_of_class)}


def _occurs(node: Any, graph: Any) -> bool:
    """Return whether the data mentions a node. `sh:targetNode` selects its node even if not."""
    return (node, None, None) in graph or (None, None, node) in graph


def _refuse_remote_queries(graph: Graph) -> None:
    for owner, predicate, value in graph:
        if predicate in (SH.select, SH.ask, SH.construct) and is_literal(value):
            query = literal_parts(value).text
            if keyword := remote_keyword(query, {}, lambda text, _prefixes: parseQuery(text)):
                place = owner if owner.startswith("<") else repr(" ".join(query.split())[:80])
                message = f"the SPARQL query {place} uses {keyword}, and odrgen never uses the network"
                raise failure(EngineCode.NETWORK, message, remedy="Put the data that it needs in the data graph.")


def _guarded(work: Callable[[], _T], source: Location | None) -> _T:
    """Run `work` in a thread with a stack deep enough for `DEPTH_LIMIT`, and turn any failure into a diagnostic."""
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            with _engine_settings():
                result = work()
        except BaseException as error:
            outcome.set_exception(error if isinstance(error, OdrgenError) else _explained(error, source))
        else:
            outcome.set_result(result)

    with _stack_size_lock:
        usual_stack = threading.stack_size(_STACK_BYTES)
        try:
            threading.Thread(target=run, daemon=True).start()
        finally:
            threading.stack_size(usual_stack)
    return outcome.result()


@contextmanager
def _engine_settings() -> Iterator[None]:
    """Apply the process-wide settings that pySHACL needs, and restore them afterwards.

    `rdflib_quiet` admits one thread at a time, which also protects `_answers` and rdflib's table of SPARQL functions.
    """
    with rdflib_quiet(), deep_recursion(DEPTH_LIMIT * _FRAMES_PER_SHAPE):
        # After this warning pySHACL would skip the rest of the data and report that it conforms.
        warnings.simplefilter("error", ShapeRecursionWarning)
        normalise_literals, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
        try:
            yield
        finally:
            rdflib.NORMALIZE_LITERALS = normalise_literals


def _explained(error: BaseException, source: Location | None) -> OdrgenError:
    reason = str(getattr(error, "message", error)).strip().partition("\n")[0]
    if isinstance(error, ShapeRecursionWarning | RecursionError) or "too deep" in reason:
        message = f"no verdict: the shapes refer to themselves, or nest more than {DEPTH_LIMIT} deep, for this data"
        remedy = "Reach a recursive shape by a target of its own, not through sh:node."
        return failure(EngineCode.RECURSION, message, source, remedy)
    message = f"the SHACL engine failed: {reason or type(error).__name__}"
    return failure(EngineCode.FAILED, message, source, "Correct the pattern, query or constraint that gives the shape.")
