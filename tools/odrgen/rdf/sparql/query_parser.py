"""Parses a SPARQL query with pyoxigraph without running it, and words what is wrong with one that does not parse."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

import pyoxigraph

from odrgen.rdf.lexical import NAME_CHARACTER, SPARQL_IRI, sparql_masked, sparql_without_text

_PROLOGUE = re.compile(r"(?i)(?:\s*+(?:BASE|VERSION|PREFIX\s*+[^\s:]*+:)\s*+_++)*+\s*+")
_IN_NAME = rf"(?:{NAME_CHARACTER}|[.:%-]|\\.)"
_NAME = re.compile(rf"[?$0-9]{NAME_CHARACTER}*+|(?P<name>{SPARQL_IRI}|(?![.-]){_IN_NAME}++)(?P<bracket>\s*+\()?")
_BRACE = re.compile(r"\{(?P<select>\s*+(?i:SELECT)(?![\w:.-]))?|\}")
_REFUSED_GAP = re.compile(rf"(?<!{NAME_CHARACTER})(?<![?$:])(?i:COALESCE|CONCAT|BNODE)(\s++)\(")
_POSITION = re.compile(r"error at (\d+):(\d+)")
_LONGEST_REASON = 160

# pyoxigraph lists these among the tokens that it expected.
_RULES = {
    "contains a variable that is unbound": "returns a variable that is neither in its GROUP BY nor in an aggregate",
    "SELECT * is not authorized": "returns * and also groups or aggregates, so it must name its variables",
    "Duplicated variable name": "returns one variable twice",
    "overrides an existing variable": "assigns with AS to a variable that its pattern binds already",
}


class _ParsedError(Exception):
    """Stops the engine once it has parsed a query."""


def parse_query(query: str, prefixes: Mapping[str, str]) -> None:
    """Raise SyntaxError or ValueError unless a query parses.

    pyoxigraph parses only on the way to running a query, and its planner takes minutes over some hundreds of triple
    patterns. It reads the names of the graphs in between, which is where this stops it.
    """
    with suppress(_ParsedError):
        graphs: Any = _stopping()
        pyoxigraph.Store().query(for_engine(query), prefixes=dict(prefixes), named_graphs=graphs)


def for_engine(query: str) -> str:
    """Return a query with no space between a function and its bracket, where pyoxigraph wrongly refuses one."""
    characters = list(query)
    for gap in _REFUSED_GAP.finditer(sparql_masked(query)):
        characters[gap.start(1) : gap.end()] = f"({gap[1]}"
    return "".join(characters)


def _stopping() -> Iterator[pyoxigraph.NamedNode]:
    yield from ()
    raise _ParsedError


def after_prologue(query: str) -> int:
    """Return the offset of a query's first keyword after its BASE and PREFIX declarations."""
    prologue = _PROLOGUE.match(sparql_masked(query))
    assert prologue
    return prologue.end()


def unknown_function(query: str, prefixes: Mapping[str, str], declared: Collection[str]) -> str | None:
    """Return the first function, as it is written, that a valid query calls and that is not built in or `declared`."""
    start = after_prologue(query)
    prologue, body = query[:start], query[start:]
    functions: Any = {pyoxigraph.NamedNode(iri): lambda *_: None for iri in declared}
    names = (match["name"] for match in _NAME.finditer(sparql_without_text(body)) if match["bracket"])
    for name in dict.fromkeys(name for name in names if ":" in name or name[0] == "<"):
        try:
            call = f"{prologue} ASK {{ FILTER ({name}(1)) }}"
            pyoxigraph.Store().query(call, prefixes=dict(prefixes), custom_functions=functions)
        except SyntaxError:
            continue
        except RuntimeError:
            if _is_called(name, prologue, body, prefixes):
                return name
    return None


def _is_called(name: str, prologue: str, body: str, prefixes: Mapping[str, str]) -> bool:
    """Return whether a name before a bracket is a function, and not a property whose value is a list."""
    text = sparql_without_text(body, string='""')
    for match in _NAME.finditer(text):
        if match["name"] == name and match["bracket"]:
            with suppress(SyntaxError):
                parse_query(f"{prologue}{text[: match.start()]} COALESCE ({text[match.end() :]}", prefixes)
                return True
    return False


def reason_for(error: Exception, query: str, prefixes: Mapping[str, str]) -> str:
    """Return why a query did not parse."""
    if rule := _broken_rule(error):
        return f"its SELECT {rule}"
    prologue = query[: after_prologue(query)]
    # pyoxigraph names the rule only for the outermost SELECT.
    for subquery in _subqueries(query):
        try:
            parse_query(prologue + subquery, prefixes)
        except (SyntaxError, ValueError) as inner:
            if rule := _broken_rule(inner):
                return f"a subquery {rule}"
            break
    if position := _POSITION.match(str(error)):
        return f"it stops being valid SPARQL at or before its line {position[1]}, column {position[2]}"
    return str(error).partition("\n")[0][:_LONGEST_REASON]


def _broken_rule(error: Exception) -> str | None:
    return next((words for sign, words in _RULES.items() if sign in str(error)), None)


def _subqueries(query: str) -> Iterator[str]:
    """Yield the text of each subquery, inner ones first."""
    starts: list[int | None] = []
    for brace in _BRACE.finditer(sparql_masked(query)):
        if brace[0] != "}":
            starts.append(brace.start("select") if brace["select"] else None)
        elif starts and (start := starts.pop()) is not None:
            yield query[start : brace.start()]
