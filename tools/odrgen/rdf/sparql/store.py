"""SPARQL over graphs in memory, with the same answer on every run."""

import itertools
import re
import threading
import traceback
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import Future
from typing import Any, TypeVar

import pyoxigraph

from odrgen.base.codes.output_codes import InquiryCode
from odrgen.base.diagnostics import Location, failure
from odrgen.base.memory import Memo
from odrgen.rdf.graph import Graph
from odrgen.rdf.lexical import NAME_CHARACTER, sparql_syntax
from odrgen.rdf.sparql.answers import Answer, Row
from odrgen.rdf.sparql.query_checks import QueryForm, check_query
from odrgen.rdf.sparql.query_parser import for_engine
from odrgen.rdf.terms import Term, is_blank, literal

T = TypeVar("T")

ROW_LIMIT = 1_000_000
ANY_FORM: tuple[QueryForm, ...] = ("SELECT", "ASK", "CONSTRUCT")

_TRIPLE = ("subject", "predicate", "object")
_WORD_START = rf"(?<!{NAME_CHARACTER})(?<![?$:-])"
_ORDER_OR_BRACE = re.compile(rf"[{{}}]|{_WORD_START}(?i:ORDER\s*BY)")
_COMPUTED = re.compile(rf"{_WORD_START}(?i:AS)\s*[?$]({NAME_CHARACTER}+)\s*\)")


class Store:
    """The union of some graphs, ready for queries.

    For answers to repeat, the statements must come in the same order on every run, as they do when read from text.
    """

    def __init__(self, graphs: Iterable[Graph]) -> None:
        numbers = itertools.count()
        labels = Memo[Term, Term](lambda _: f"_:n{next(numbers)}")
        lines = []
        typed: dict[Term, set[Term]] = defaultdict(set)
        for triple in itertools.chain.from_iterable(graphs):
            subject, predicate, value = (labels[term] if is_blank(term) else term for term in triple)
            lines.append(f"{subject} {predicate} {value} .\n")
            if value[0] == '"' and value[-1] == ">":
                typed[value].add(subject)
        self._store = _loaded(lines)
        self._spellings = _respellings(typed)

    def ask(
        self,
        query: str,
        prefixes: Mapping[str, str],
        location: Location | None = None,
        forms: Collection[QueryForm] = ANY_FORM,
    ) -> Answer:
        """Run a query, sorting the rows unless it has an ORDER BY. `location` is where the query is written."""
        result = _interruptibly(lambda: self._evaluate(query, prefixes, location, forms))
        if isinstance(result, bool):
            return Answer(truth=result)
        variables, rows = result
        syntax = sparql_syntax(query)
        computed = set(_COMPUTED.findall(syntax))
        if self._spellings:
            rows = [self._as_written(row, variables, computed) for row in rows]
        if not _is_ordered(syntax):
            rows.sort(key=lambda row: [_sort_key(term) for term in row])
        return Answer(variables, _relabelled(rows), prefixes=prefixes)

    def _evaluate(
        self, query: str, prefixes: Mapping[str, str], location: Location | None, forms: Collection[QueryForm]
    ) -> bool | tuple[tuple[str, ...], list[Row]]:
        try:
            check_query(query, prefixes, location, forms)
            result: Any = self._store.query(for_engine(query), prefixes=dict(prefixes))
            if isinstance(result, pyoxigraph.QueryBoolean):
                return bool(result)
            is_table = isinstance(result, pyoxigraph.QuerySolutions)
            variables = tuple(variable.value for variable in result.variables) if is_table else _TRIPLE
            terms = Memo(_term)
            rows = [tuple(terms[node] for node in row) for row in itertools.islice(result, ROW_LIMIT + 1)]
        except (SyntaxError, ValueError, RuntimeError, OSError) as error:
            remedy = "Use only the functions and forms of SPARQL 1.1."
            raise failure(InquiryCode.FAILED, f"the query cannot be evaluated: {error}", location, remedy) from None
        if len(rows) > ROW_LIMIT:
            message = f"the answer has more than the limit of {ROW_LIMIT:,} rows"
            raise failure(InquiryCode.TOO_MANY_ROWS, message, location, "Narrow the query, or add a LIMIT.")
        return variables, rows

    def _as_written(self, row: Row, variables: Iterable[str], computed: Collection[str]) -> Row:
        """Return the row with each literal in the lexical form that the data has, unless the query computed it."""
        cells = zip(variables, row, strict=True)
        return tuple(term if not term or name in computed else self._spelling(term, row) for name, term in cells)

    def _spelling(self, stored: Term, row: Row) -> Term:
        """Return a stored value's original lexical form. Of several, choose that of a subject in the same row."""
        spellings = self._spellings.get(stored, {})
        fitting = [term for term, subjects in spellings.items() if len(spellings) == 1 or not subjects.isdisjoint(row)]
        return fitting[0] if len(fitting) == 1 else stored


def _loaded(lines: Iterable[str]) -> pyoxigraph.Store:
    store = pyoxigraph.Store()
    # `Store.load` would give the blank nodes random labels.
    store.extend(pyoxigraph.parse("".join(lines), pyoxigraph.RdfFormat.N_TRIPLES))
    return store


def _respellings(typed: Mapping[Term, set[Term]]) -> dict[Term, dict[Term, set[Term]]]:
    """Map each literal that pyoxigraph normalises, as `007` to `7`, to its original forms and their subjects."""
    written = list(typed)
    by_stored_form: dict[Term, dict[Term, set[Term]]] = defaultdict(dict)
    for quad in _loaded(f"<urn:value> <urn:{index}> {term} .\n" for index, term in enumerate(written)):
        term = written[int(quad.predicate.value.removeprefix("urn:"))]
        by_stored_form[str(quad.object)][term] = typed[term]
    return {stored: spellings for stored, spellings in by_stored_form.items() if spellings.keys() != {stored}}


def _term(node: Any) -> Term | None:
    if isinstance(node, pyoxigraph.Triple):
        raise ValueError("it gives a triple as a value, which is RDF 1.2")
    if isinstance(node, pyoxigraph.Literal) and node.language:
        return literal(node.value, None, node.language)
    return None if node is None else str(node)


def _is_ordered(syntax: str) -> bool:
    """Return whether the outermost query has an ORDER BY."""
    depth = 0
    for token in _ORDER_OR_BRACE.findall(syntax):
        if token in "{}":
            depth += 1 if token == "{" else -1
        elif not depth:
            return True
    return False


def _sort_key(term: Term | None) -> str:
    """Return a cell's sort key. All blank nodes are equal, because those that a query makes have random labels."""
    return "" if not term else "_" if is_blank(term) else term.removesuffix(">").replace('"', "\0")


def _relabelled(rows: Iterable[Row]) -> tuple[Row, ...]:
    """Return the rows with their blank nodes numbered in order of appearance."""
    numbers = itertools.count(1)
    labels = Memo[Term, Term](lambda _: f"_:b{next(numbers)}")
    return tuple(tuple(labels[term] if term and is_blank(term) else term for term in row) for row in rows)


def _interruptibly(work: Callable[[], T]) -> T:
    """Run `work` in a thread that can be abandoned, since Python cannot handle Ctrl-C during native code."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            # The engine's results may be dropped only by the thread that made them, and these frames hold some.
            for exception in filter(None, (error, error.__context__)):
                traceback.clear_frames(exception.__traceback__)
            outcome.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive():
        # On Windows, a wait with no timeout cannot be interrupted.
        thread.join(0.1)
    return outcome.result()
