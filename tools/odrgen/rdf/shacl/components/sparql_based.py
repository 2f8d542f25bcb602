"""SPARQL-based constraints: `sh:sparql`.

rdflib runs a query for each focus node. pyoxigraph's pre-binding does not reach `BIND` or `bound`, and its store
respells literals, so it runs only what `FilterQuery` can prove that it gets right.
"""

import decimal
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.lexical import NAME_CHARACTER, sparql_masked, sparql_syntax
from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.compiled_shape import CompiledShape, FocusCheck
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.shacl.filter_query import FilterQuery
from odrgen.rdf.shacl.property_paths import in_sparql
from odrgen.rdf.shacl.reports import ShaclResult
from odrgen.rdf.shacl.shape_queries import query_prefixes, refuse_remote
from odrgen.rdf.shacl.shapes_graph import library_failure
from odrgen.rdf.terms import Term, boolean, is_blank, is_iri, is_literal, literal, literal_parts, term_text

_COMPONENT = SH["SPARQLConstraintComponent"]
_START, _END = rf"(?<!{NAME_CHARACTER})(?<![?$:@-])", rf"(?!{NAME_CHARACTER}|[:-])"
_PATH = re.compile(f"[?$]PATH{_END}")
_NOT_ALLOWED = {
    "MINUS": f"{_START}(?i:MINUS){_END}",
    "VALUES": f"{_START}(?i:VALUES){_END}",
    "AS with a pre-bound variable": rf"{_START}(?i:AS)\s*[?$](?:this|currentShape){_END}",
    "a subquery that does not select $this": (
        rf"\{{\s*(?i:SELECT)\s*(?:\*\s*|(?:[?$](?!this{_END}){NAME_CHARACTER}++\s*)+)(?:(?i:WHERE)|\{{)"
    ),
    "$shapesGraph": f"[?$]shapesGraph{_END}",
}
_PLACEHOLDER = re.compile(r"\{[?$]([^{}]+)\}")
_USUAL_DIGITS = 28


def sparql_checks(shape: CompiledShape, constraints: Collection[Term]) -> Iterator[FocusCheck]:
    """Yield a check for each of a shape's SPARQL-based constraints that is not deactivated."""
    for node in constraints:
        if not shape.shapes[node].is_set(SH.deactivated):
            constraint = _SelectConstraint(shape, shape.shapes[node])
            yield FocusCheck(constraint.results)


class _SelectConstraint:
    """One SELECT query on one shape. Each solution is a result."""

    def __init__(self, shape: CompiledShape, constraint: CompiledShape) -> None:
        self._shape, self._messages = shape, {*constraint.messages, *shape.messages}
        if not (select := constraint.single(SH.select)):
            raise shape.ill_formed("its sh:sparql has no sh:select")
        self._query = _with_path(shape, term_text(select))
        syntax = sparql_syntax(self._query)
        for name, expression in _NOT_ALLOWED.items():
            if re.search(expression, syntax):
                raise shape.ill_formed(f"its SPARQL query uses {name}, which a constraint may not")
        self._prefixes = query_prefixes(shape.shapes.source, constraint.node, self._query)
        refuse_remote(constraint.node, self._query)
        self._filter = FilterQuery.of(self._query, self._prefixes)

    def results(self, data: DataGraph, focus: Term, _: Collection[Term]) -> list[ShaclResult]:
        known = data.answers[self]
        if focus not in known:
            is_selected = self._filter.selects(data, focus) if self._filter else None
            solutions = self._solutions(data, focus) if is_selected is None else [{"this": focus}] * is_selected
            known[focus] = [self._result(focus, solution) for solution in solutions]
        results: list[ShaclResult] = known[focus]
        return results

    @cached_property
    def _prepared(self) -> Any:
        from rdflib.plugins.sparql import prepareQuery

        prepared = prepareQuery(self._query, initNs=self._prefixes)
        if prepared.algebra.name != "SelectQuery":
            raise self._shape.ill_formed("its sh:select is not a SELECT query")
        return prepared

    def _solutions(self, data: DataGraph, focus: Term) -> list[dict[str, Term]]:
        """Return the distinct solutions for one focus node."""
        import rdflib

        from odrgen.rdf.rdflib_bridge import from_rdflib_term, lexical_forms_kept, to_rdflib_term

        bindings = {"this": to_rdflib_term(focus), "currentShape": to_rdflib_term(self._shape.node)}
        # A filter reads no data, and has digits enough for exact arithmetic on its focus node and its constants.
        graph = rdflib.Graph(bind_namespaces="none") if self._filter else data.in_rdflib
        digits = _USUAL_DIGITS + (2 * (len(focus) + len(self._query)) if self._filter else 0)
        try:
            with lexical_forms_kept(), decimal.localcontext(prec=digits):
                rows: Any = list(graph.query(self._prepared, initBindings=bindings))
        except OdrgenError:
            raise
        except Exception as error:
            raise self._failure(error) from None
        solutions = [{name: from_rdflib_term(node) for name, node in row.asdict().items()} for row in rows]
        return list({tuple(sorted(solution.items())): solution for solution in solutions}.values())

    def _failure(self, error: Exception) -> OdrgenError:
        return library_failure(error, f"the SPARQL query of {self._shape.shapes.source.name_of(self._shape.node)}")

    def _result(self, focus: Term, solution: Mapping[str, Term]) -> ShaclResult:
        if solution.get("failure") == boolean(True):
            raise self._failure(ValueError("it bound ?failure to true"))
        shape, path, message = self._shape, solution.get("path"), solution.get("message")
        value = solution.get("value", None if shape.path else focus)
        variables = {"this": focus, **solution}
        messages = {message} if message and is_literal(message) else {_filled(m, variables) for m in self._messages}
        result_path = path if path and is_iri(path) else shape.path
        return shape.result(_COMPONENT, focus, value, path=result_path, messages=tuple(sorted(messages)))


def _with_path(shape: CompiledShape, query: str) -> str:
    """Return a query with the shape's path in place of each `$PATH`."""
    for mention in reversed(list(_PATH.finditer(sparql_masked(query)))):
        if not shape.path:
            raise shape.ill_formed("its SPARQL query uses $PATH, so it needs a sh:path")
        query = query[: mention.start()] + in_sparql(shape.path) + query[mention.end() :]
    return query


def _filled(message: Term, variables: Mapping[str, Term]) -> Term:
    """Return a message with the value of each bound variable in place of its `{?name}` or `{$name}`."""

    def words(placeholder: re.Match[str]) -> str:
        value = variables.get(placeholder[1])
        return placeholder[0] if not value else "a blank node" if is_blank(value) else term_text(value)

    text, _, language = literal_parts(message)
    return literal(_PLACEHOLDER.sub(words, text), None, language)
