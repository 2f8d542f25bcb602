"""SHACL's restrictions on a query: what it must return, and the forms that do not work with pre-bound variables.

They are those of Appendix A of the SHACL Recommendation, and of SHACL Advanced Features for targets and functions.
The query is parsed by rdflib, as pyoxigraph gives no tree.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from rdflib import Variable
from rdflib.plugins.sparql.parser import parseQuery
from rdflib.plugins.sparql.parserutils import CompValue

# An engine need not bind these, so a subquery need not return them.
OPTIONAL_VARIABLES = frozenset({"shapesGraph", "currentShape"})

_INSTEAD_OF_VALUES = "Write FILTER (?x IN (...)), or a UNION of BINDs."
_FORBIDDEN = {
    "MinusGraphPattern": ("MINUS", "Write FILTER NOT EXISTS { ... }."),
    "ServiceGraphPattern": ("SERVICE", "Put the data that it needs in the data graph."),
    "InlineData": ("VALUES", _INSTEAD_OF_VALUES),
    "ValuesClause": ("VALUES", _INSTEAD_OF_VALUES),
}
_ASSIGNED_UNDER = {"Bind": "var", "GroupAs": "var", "vars": "evar"}
_BINDING_NOTHING = ("Filter", "MinusGraphPattern")


class QueryFault(NamedTuple):
    """One way in which a query breaks the restrictions. `construct` is short, and tells a query's faults apart."""

    construct: str
    message: str
    remedy: str


def query_faults(
    query: str, pre_bound: Collection[str], *, returns_this: bool, returns_one: bool = False
) -> list[QueryFault]:
    """Return a query's distinct faults. `pre_bound` names the variables that an engine may bind before it runs.

    Raises ValueError if rdflib cannot parse the query.
    """
    try:
        tree = parseQuery(query)[1]
    except Exception as error:
        raise ValueError("it is too long or too deeply nested" if type(error) is RecursionError else error) from None
    faults = set(_pre_binding_faults(tree, pre_bound)) if pre_bound else set()
    if returns_this and "this" not in _returned(tree):
        message = "does not return $this, so it can name no node"
        faults.add(QueryFault("SELECT", message, _how_to_return(tree, "this")))
    elif returns_one and (len(_returned(tree)) != 1 or not (returns_this or tree.projection)):
        remedy = f"Name {'only $this' if returns_this else 'just its result'} after SELECT."
        faults.add(QueryFault("one variable", "does not name exactly one variable to return", remedy))
    return sorted(faults)


def _pre_binding_faults(tree: CompValue, pre_bound: Collection[str]) -> Iterator[QueryFault]:
    for part in _parts(tree):
        if not isinstance(part, CompValue):
            continue
        if part.name in _FORBIDDEN:
            keyword, remedy = _FORBIDDEN[part.name]
            yield QueryFault(keyword, f"uses {keyword}, which SHACL forbids where variables are pre-bound", remedy)
        elif (name := _assigned(part)) in pre_bound:
            remedy = "Assign to a variable with another name."
            yield QueryFault(f"AS ${name}", f"assigns to ${name} with AS, but that variable is pre-bound", remedy)
        elif part.name == "SubSelect":
            for name in set(pre_bound) - OPTIONAL_VARIABLES - _returned(part):
                message = f"has a subquery that does not return the pre-bound variable ${name}"
                yield QueryFault(f"subquery ${name}", message, _how_to_return(part, name))


def _how_to_return(select: CompValue, name: str) -> str:
    if select.projection:
        return f"Add ${name} to that SELECT, and to its GROUP BY if it has one."
    return f"Name ${name} after SELECT: `*` returns only the variables that the pattern binds."


def _assigned(part: CompValue) -> str | None:
    """Return the name of the variable that follows AS in this part, if it has one."""
    variable = getattr(part, _ASSIGNED_UNDER[part.name]) if part.name in _ASSIGNED_UNDER else None
    return str(variable) if variable else None


def _returned(select: CompValue) -> set[str]:
    """Return the names of the variables that a SELECT projects. For `*` they are those in scope in its pattern."""
    if select.projection:
        return {str(column.var or column.evar) for column in select.projection}
    names = set()
    for part in _parts([select.where, select.valuesClause], closed=(*_BINDING_NOTHING, "Bind", "SubSelect")):
        if isinstance(part, Variable):
            names.add(str(part))
        elif part.name == "Bind":
            names.add(str(part.var))
        elif part.name == "SubSelect":
            names |= _returned(part)
    return names


def _parts(tree: object, closed: Collection[str] = ()) -> Iterator[CompValue | Variable]:
    """Yield the productions and variables of a parse tree, without entering the productions named in `closed`."""
    pending = [tree]
    while pending:
        part = pending.pop()
        if isinstance(part, CompValue | Variable):
            yield part
        if isinstance(part, CompValue):
            pending += () if part.name in closed else part.values()
        elif isinstance(part, Iterable) and not isinstance(part, str):
            pending.extend(part)
