"""SPARQL constraints that read no data, which pyoxigraph runs on many numbers at once."""

import re
from collections.abc import Mapping

import pyoxigraph

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.lexical import sparql_masked
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.sparql.query_checks import check_query
from odrgen.rdf.terms import Term

_FORM = re.compile(
    r"(?P<prologue>[^{}]*?)(?i:SELECT\s+(?:DISTINCT\s+)?)[?$]this\s*(?i:WHERE)?\s*\{(?P<clauses>[^{}]*)\}\s*"
)
_CLAUSE_START = re.compile(r"[\s.]*(?i:(?P<bind>BIND)|FILTER)\s*(?=\()")
# To pyoxigraph a literal with more digits is not a number at all, which is a wrong answer and no error.
_SHORT_NUMBER = re.compile(
    rf'"-?[0-9]{{1,18}}(?:"\^\^{re.escape(XSD.integer)}|(?:\.[0-9]{{1,18}})?"\^\^{re.escape(XSD.decimal)})'
)
# These hide an error, or depend on more than the focus node.
_UNSUITABLE = re.compile(r"(?i)\b(?:BOUND|COALESCE|BNODE|RAND|NOW|UUID|STRUUID)\s*\(|[?$](?:currentShape|selected_)")


class FilterQuery:
    """A query of the form `SELECT $this { BIND (…) FILTER (…) }`, with any number of each clause.

    pyoxigraph respells some literals, and its arithmetic gives an error past 18 decimal places or 20 whole digits. A
    filter would take that for false, so the filters are evaluated as a value, and an error leaves the answer open.
    """

    def __init__(self, head: str, tail: str, prefixes: Mapping[str, str]) -> None:
        self._head, self._tail, self._prefixes = head, tail, dict(prefixes)
        # Many shapes may have the same query, and they share its answers.
        self._question = f"{head}{tail}{sorted(prefixes.items())}"

    @classmethod
    def of(cls, query: str, prefixes: Mapping[str, str]) -> "FilterQuery | None":
        """Return the query as a filter, or None if it has another form or pyoxigraph cannot run it."""
        masked = sparql_masked(query)
        if not (form := _FORM.fullmatch(masked)) or _UNSUITABLE.search(masked):
            return None
        binds, filters, position = [], ["true"], form.start("clauses")
        while clause := _CLAUSE_START.match(masked, position):
            position = _after_brackets(masked, clause.end())
            if clause["bind"]:
                binds.append(f"BIND {query[clause.end() : position]}")
            else:
                filters.append(query[clause.end() : position])
        if masked[position:].strip(". \t\r\n") != "}":
            return None
        head = f"{query[: form.end('prologue')]} SELECT $this ?selected_ {{ VALUES $this {{ "
        tail = f" }} {' '.join(binds)} BIND ({' && '.join(filters)} AS ?selected_) }}"
        try:
            check_query(head + tail, prefixes, None, ["SELECT"])
            pyoxigraph.Store().query(head + tail, prefixes=dict(prefixes))
        except (OdrgenError, SyntaxError, RuntimeError):
            return None
        return cls(head, tail, prefixes)

    def selects(self, data: DataGraph, focus: Term) -> bool | None:
        """Return whether the query has a solution for a focus node, or None if pyoxigraph cannot tell.

        The first question about a number is answered for all the numbers in the data.
        """
        answers = data.answers[self._question]
        if focus not in answers and _SHORT_NUMBER.fullmatch(focus):
            batch = {focus} if answers else {focus, *filter(_SHORT_NUMBER.fullmatch, data.objects)}
            answers.update(dict.fromkeys(batch) | self._run(" ".join(batch)))
        return answers.get(focus)

    def _run(self, literals: str) -> dict[Term, bool]:
        """Return the answers that are certain. A literal that was respelt is not among the keys as it was written."""
        try:
            solutions = pyoxigraph.Store().query(self._head + literals + self._tail, prefixes=self._prefixes)
        except RuntimeError:  # It calls a function that pyoxigraph lacks.
            return {}
        assert isinstance(solutions, pyoxigraph.QuerySolutions)
        return {str(row[0]): selected.value == "true" for row in solutions if (selected := row[1]) is not None}


def _after_brackets(text: str, start: int) -> int:
    """Return the position after the bracket that closes the one at `start`, or else the end of the text."""
    depth = 0
    for position in range(start, len(text)):
        depth += (text[position] == "(") - (text[position] == ")")
        if not depth:
            return position + 1
    return len(text)
