"""The query of a SPARQL constraint or validator, which rdflib runs with some of its variables bound beforehand.

pyoxigraph's pre-binding does not reach `BIND` or `bound`, and its store respells literals, so it runs only what
`FilterQuery` can prove that it gets right.
"""

import decimal
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.graph import Triple
from odrgen.rdf.lexical import NAME_CHARACTER, sparql_masked
from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.compiled_shape import CompiledShape
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.shacl.filter_query import FilterQuery
from odrgen.rdf.shacl.property_paths import in_sparql
from odrgen.rdf.shacl.shape_queries import query_prefixes, refuse_remote, refuse_unknown_functions
from odrgen.rdf.shacl.shapes_graph import library_failure, short
from odrgen.rdf.terms import Term, boolean, iri, is_literal, term_text

Solution = dict[str, Term]

_END = rf"(?!{NAME_CHARACTER}|[:-])"
_PATH = re.compile(f"[?$]PATH{_END}")
_SHAPES_GRAPH = re.compile(f"[?$]shapesGraph{_END}")
_CONSTANT_FILTER = re.compile(r"(?i:FILTER)[\s(]*\(\s*(?P<constant>(?i:false)|0)\s*\)")
_FORMS = {SH.select: ("SelectQuery", "a SELECT"), SH.ask: ("AskQuery", "an ASK")}
# The operators of rdflib's algebra that have no solution unless each of these operands has one.
_NEEDED_OPERANDS = {
    **dict.fromkeys(("SelectQuery", "AskQuery", "Project", "Distinct", "OrderBy", "Slice", "Filter", "Extend"), ("p",)),
    "Join": ("p1", "p2"),
    "LeftJoin": ("p1",),
}
_USUAL_DIGITS = 28


class PreboundQuery:
    """The `sh:select` or `sh:ask` of `owner`, as one shape uses it. `names` are pre-bound, as `$this` always is."""

    def __init__(self, shape: CompiledShape, owner: CompiledShape, form: Term, names: Collection[str] = ()) -> None:
        self._shape, self._form, self._names = shape, form, {"this", "currentShape", *names}
        self._text = _with_path(shape, term_text(owner.single(form) or '""'))
        if _SHAPES_GRAPH.search(sparql_masked(self._text)):
            remedy = "Put what the query needs in the data, or in the parameters of a constraint component."
            problem = "its SPARQL query uses $shapesGraph, an optional feature of SHACL that odrgen lacks"
            raise shape.shapes.source.cannot_run(shape.node, problem, remedy)
        self._prefixes = query_prefixes(shape.shapes.source, owner.node, self._text)
        refuse_remote(owner.node, self._text)
        self._filter = None if names else FilterQuery.of(self._text, self._prefixes)

    def solutions(self, data: DataGraph, bindings: Solution) -> list[Solution]:
        """Return the distinct solutions. An ASK query has an empty one if it is true."""
        if self._filter and (is_selected := self._filter.selects(data, bindings["this"])) is not None:
            return [bindings] * is_selected
        bindings = {**bindings, "currentShape": self._shape.node}
        variables = {f"?{name}": value for name, value in bindings.items()}
        if not all(_may_match(data, pattern, variables) for pattern in self._needed_patterns):
            return []
        solutions = self._run(data, bindings)
        if any(solution.get("failure") == boolean(True) for solution in solutions):
            raise self._failure(ValueError("it bound ?failure to true"))
        return list({tuple(sorted(solution.items())): solution for solution in solutions}.values())

    @cached_property
    def _prepared(self) -> Any:
        from rdflib.plugins.sparql import prepareQuery

        from odrgen.rdf.rdflib_bridge import lexical_forms_kept
        from odrgen.rdf.sparql.pre_binding import query_faults

        try:
            with lexical_forms_kept():
                faults = query_faults(self._text, self._names, returns_this=False)
                prepared = prepareQuery(_with_false_filters_kept(self._text), initNs=self._prefixes)
        except Exception as error:
            raise self._failure(error) from None
        for fault in faults:
            raise self._shape.shapes.source.ill_formed(self._shape.node, f"its query {fault.message}", fault.remedy)
        operator, wording = _FORMS[self._form]
        if prepared.algebra.name != operator:
            raise self._shape.ill_formed(f"its {short(self._form)} is not {wording} query")
        refuse_unknown_functions(self._shape.shapes.source, self._shape.node, prepared.algebra)
        return prepared

    @cached_property
    def _needed_patterns(self) -> list[Triple]:
        """Triple patterns that every solution matches. They rule out most nodes far sooner than rdflib does."""
        return list(_patterns(self._prepared.algebra))

    def _run(self, data: DataGraph, bindings: Solution) -> list[Solution]:
        import rdflib

        from odrgen.rdf.rdflib_bridge import from_rdflib_term, lexical_forms_kept, to_rdflib_term

        nodes = {name: to_rdflib_term(value) for name, value in bindings.items()}
        # A filter reads no data, and has digits enough for exact arithmetic on its focus node and its constants.
        graph = rdflib.Graph(bind_namespaces="none") if self._filter else data.in_rdflib
        digits = _USUAL_DIGITS + (2 * (len(bindings["this"]) + len(self._text)) if self._filter else 0)
        try:
            with lexical_forms_kept(), decimal.localcontext(prec=digits):
                rows: Any = list(graph.query(self._prepared, initBindings=nodes))
        except Exception as error:
            raise self._failure(error) from None
        if self._form == SH.ask:
            return [{} for is_true in rows if is_true]
        return [{name: from_rdflib_term(node) for name, node in row.asdict().items()} for row in rows]

    def _failure(self, error: Exception) -> OdrgenError:
        source, node = self._shape.shapes.source, self._shape.node
        return source.located(library_failure(error, f"the SPARQL query of {source.name_of(node)}"), node)


def _patterns(part: Any) -> Iterator[Triple]:
    """Yield the patterns with a plain predicate that a part of a query needs. `?` stands for any node."""
    from rdflib import URIRef, Variable

    def spelt(node: Any) -> Term:
        return iri(node) if isinstance(node, URIRef) else f"?{node}" if isinstance(node, Variable) else "?"

    for operand in _NEEDED_OPERANDS.get(part.name, ()):
        yield from _patterns(part[operand])
    if part.name == "BGP":
        yield from ((spelt(s), spelt(p), spelt(o)) for s, p, o in part.triples if isinstance(p, URIRef))


def _may_match(data: DataGraph, pattern: Triple, variables: Mapping[str, Term]) -> bool:
    """Return whether the data has a statement that fits a pattern. Whether two literals match is left to rdflib."""
    subject, predicate, value = (variables.get(term, term) for term in pattern)
    subjects = data.subjects_by_value(predicate)
    if value[0] == "?" or is_literal(value):
        return bool(subjects if subject[0] == "?" else data.values(subject, predicate))
    return value in subjects if subject[0] == "?" else (subject, predicate, value) in data.graph


def _with_path(shape: CompiledShape, query: str) -> str:
    """Return a query with the shape's path in place of each `$PATH`."""
    for mention in reversed(list(_PATH.finditer(sparql_masked(query)))):
        if not shape.path:
            raise shape.ill_formed("its SPARQL query uses $PATH, so it needs a sh:path")
        query = query[: mention.start()] + in_sparql(shape.path) + query[mention.end() :]
    return query


def _with_false_filters_kept(query: str) -> str:
    """Return a query with `FILTER (false)` respelt, because rdflib drops a filter that is a false constant."""
    for match in reversed(list(_CONSTANT_FILTER.finditer(sparql_masked(query)))):
        query = query[: match.start("constant")] + "!true" + query[match.end("constant") :]
    return query
