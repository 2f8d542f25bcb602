"""The values that SHACL's syntax rules allow for each parameter."""

import re
from collections.abc import Callable
from typing import NamedTuple

from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import RDF, SH, XSD
from odrgen.rdf.terms import Term, boolean, is_blank, is_iri, is_literal, literal_parts

_Test = Callable[[Graph, Term], bool]

_INTEGER = re.compile(rf'"[+-]?[0-9]+"\^\^{re.escape(XSD.integer)}')
# The group holds the classes of characters that XPath has and Python lacks.
_ESCAPES = re.compile(r"\\(?:([pP]\{[\w-]+\}|[iIcC])|.)")
_NODE_KINDS = ("BlankNode", "IRI", "Literal", "BlankNodeOrIRI", "BlankNodeOrLiteral", "IRIOrLiteral")
_LIST_LINKS = frozenset({RDF.first, RDF.rest})
_ONE_STEP = (SH.inversePath, SH.zeroOrMorePath, SH.oneOrMorePath, SH.zeroOrOnePath)


class Demand(NamedTuple):
    """A test of a parameter's value, with the words for what it requires."""

    wording: str
    is_met: _Test


def list_members(graph: Graph, head: Term) -> list[Term] | None:
    """Return the members of an RDF list, or None if it is not well formed."""
    cells: dict[Term, Term] = {}
    while head != RDF.nil:
        links = sorted([pair for pair in graph.by_subject.get(head, ()) if pair[0] in _LIST_LINKS])
        if head in cells or len(links) != 2 or links[0][0] == links[1][0]:
            return None
        cells[head], head = links[0][1], links[1][1]
    return list(cells.values())


def is_string(term: Term) -> bool:
    """Return whether a term is a literal with neither a datatype nor a language."""
    return term[-1] == '"'


def _list_of(test: Callable[[Term], bool]) -> _Test:
    return lambda graph, head: (members := list_members(graph, head)) is not None and all(map(test, members))


def _is_node(term: Term) -> bool:
    return not is_literal(term)


def _is_text(term: Term) -> bool:
    return is_literal(term) and not literal_parts(term).datatype


def _for_python(escape: re.Match[str]) -> str:
    return r"\w" if escape[1] else escape[0]


def _is_pattern(term: Term) -> bool:
    try:
        return is_string(term) and bool(re.compile(_ESCAPES.sub(_for_python, literal_parts(term).text)))
    except (re.error, RecursionError, OverflowError):
        return False


def _is_path(graph: Graph, path: Term) -> bool:
    """Return whether a node is a well-formed property path that does not contain itself."""
    pending, finished = [(path, False)], set()
    entered: set[Term] = set()
    while pending:
        node, leaving = pending.pop()
        if leaving:
            finished.add(node)
        elif not is_iri(node) and node not in finished:
            if node in entered or not (steps := _steps(graph, node)):
                return False
            entered.add(node)
            pending += [(node, True), *((step, False) for step in steps)]
    return True


def _steps(graph: Graph, node: Term) -> list[Term] | None:
    """Return the paths that a complex path is made of, or None if it is not well formed."""
    statements = list(graph.by_subject.get(node, ()))
    if len(statements) == 1 and statements[0][0] in _ONE_STEP:
        return [statements[0][1]]
    is_choice = len(statements) == 1 and statements[0][0] == SH.alternativePath
    members = list_members(graph, statements[0][1] if is_choice else node)
    return members if members and len(members) > 1 else None


def _plain(wording: str, test: Callable[[Term], bool]) -> Demand:
    return Demand(wording, lambda _, value: test(value))


_IRI = _plain("an IRI", is_iri)
_SHAPE = _plain("a shape", _is_node)
_STRING = _plain("a string", is_string)
_BOOLEAN = _plain("true or false", {boolean(True), boolean(False)}.__contains__)
_COUNT = _plain("an integer", lambda value: bool(_INTEGER.fullmatch(value)))
_LITERAL = _plain("a literal", is_literal)

SINGLE: dict[Term, Demand] = {
    SH.path: Demand("a property path", _is_path),
    SH.severity: _IRI,
    SH.datatype: _IRI,
    SH.nodeKind: _plain(f"one of sh:{', sh:'.join(_NODE_KINDS)}", {SH[kind] for kind in _NODE_KINDS}.__contains__),
    SH.pattern: _plain("a regular expression", _is_pattern),
    SH.qualifiedValueShape: _SHAPE,
    SH.in_: Demand("a list", _list_of(bool)),
    SH.languageIn: Demand("a list of strings", _list_of(is_string)),
    SH.ignoredProperties: Demand("a list of IRIs", _list_of(is_iri)),
    **dict.fromkeys((SH.flags, SH.select, SH.ask, SH.construct, SH.prefix), _STRING),
    **dict.fromkeys((SH.deactivated, SH.closed, SH.uniqueLang, SH.qualifiedValueShapesDisjoint), _BOOLEAN),
    **dict.fromkeys((SH.minCount, SH.maxCount, SH.qualifiedMinCount, SH.qualifiedMaxCount), _COUNT),
    **dict.fromkeys((SH.minLength, SH.maxLength), _COUNT),
    **dict.fromkeys((SH.minInclusive, SH.maxInclusive, SH.minExclusive, SH.maxExclusive), _LITERAL),
}
"""The parameters that take one value at most."""

REPEATABLE: dict[Term, Demand] = {
    SH.targetNode: _plain("an IRI or a literal", lambda value: not is_blank(value)),
    SH.message: _plain("text", _is_text),
    **dict.fromkeys((SH.targetClass, SH.targetSubjectsOf, SH.targetObjectsOf, SH.class_), _IRI),
    **dict.fromkeys((SH.equals, SH.disjoint, SH.lessThan, SH.lessThanOrEquals, SH.shapesGraph, SH.entailment), _IRI),
    **dict.fromkeys((SH.node, SH.property, SH.not_), _SHAPE),
    **dict.fromkeys((SH.sparql, SH.rule, SH.prefixes, SH.declare), _plain("an IRI or a blank node", _is_node)),
    **dict.fromkeys((SH.and_, SH.or_, SH.xone), Demand("a list of shapes", _list_of(_is_node))),
}
