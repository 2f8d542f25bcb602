"""Each of the model's constraints as SHACL."""

from collections.abc import Iterator
from math import gcd
from typing import assert_never

from odrgen.ontology.model.constraints import (
    FINAL_NEWLINE,
    Comparison,
    Constraint,
    Count,
    InRange,
    MultipleOf,
    Number,
    OneOf,
    Pattern,
    is_datatype,
)
from odrgen.ontology.model.json_values import number_text
from odrgen.rdf.graph import Anonymous, Items, Statement
from odrgen.rdf.namespaces import JSON, RDFS, SH, XSD
from odrgen.rdf.terms import integer, literal


def as_shacl(*constraints: Constraint | None) -> list[Statement]:
    """Return the statements that put these constraints on a shape."""
    statements: list[Statement] = []
    for constraint in filter(None, constraints):
        statements += _statements(constraint)
    return statements


def _statements(constraint: Constraint) -> Iterator[Statement]:
    match constraint:
        case Comparison(relation, operands):
            yield from ((relation.value, operand.term) for operand in operands)
        case Count(counted, least, most):
            limits = ((counted.least, least), (counted.most, most))
            yield from ((parameter, integer(limit)) for parameter, limit in limits if limit is not None)
        case Pattern():
            yield from _pattern(constraint)
        case MultipleOf(factor):
            yield from _multiple_of(factor)
        case OneOf(_, terms):
            yield SH.in_, Items(terms)
        case InRange():
            yield _in_range(constraint)
        case _:
            assert_never(constraint)


def _pattern(pattern: Pattern) -> Iterator[Statement]:
    if pattern.regex or not pattern.refused:
        yield SH.pattern, literal(pattern.regex)
    if pattern.source and (pattern.source != pattern.regex or pattern.refused not in ((), (FINAL_NEWLINE,))):
        yield JSON.pattern, literal(pattern.source)
    refused = [JSON.FinalNewline if p == FINAL_NEWLINE else Anonymous(tuple(_pattern(p))) for p in pattern.refused]
    if refused:
        yield SH.not_, refused[0] if len(refused) == 1 else Anonymous(((SH.or_, Items(tuple(refused))),))


def _in_range(constraint: InRange) -> Statement:
    range_ = constraint.range.term
    if range_ == RDFS.Literal:
        return SH.nodeKind, SH.Literal
    if range_ == XSD.decimal:
        return SH.node, JSON.Number
    if is_datatype(range_):
        return SH.datatype, range_
    # Data seldom states the class of an outside resource.
    return (SH.class_, range_) if constraint.is_own_class else (SH.nodeKind, SH.BlankNodeOrIRI)


def _remainder_query(factor: str) -> str:
    """Return a query that selects a number which is no multiple of a factor."""
    # Engines keep few digits, so a whole number first sheds the final zeros that cannot make it a multiple.
    digits, zeros = int(factor.replace(".", "")), 0
    while (shared := gcd(digits, 10)) > 1:
        digits, zeros = digits // shared, zeros + 1
    short = f'{XSD.decimal}(REPLACE(STR($this), "^(-?[0-9]*[1-9]0{{{zeros}}})0+([.]0)?$", "$1"))'
    remainder = f"?n - {factor} * FLOOR(?n / {factor})"
    return f"SELECT $this WHERE {{ BIND ({short} AS ?n) FILTER (isNumeric($this) && {remainder} != 0) }}"


def _multiple_of(factor: Number) -> list[Statement]:
    text = number_text(factor)
    message = (SH.message, literal(f"must be a multiple of {text}"))
    if text.strip("0.") != "1":
        return [(SH.sparql, Anonymous((message, (SH.select, literal(_remainder_query(text))))))]
    # A power of ten shows in the digits, which keeps the commonest cases within SHACL Core and exact at any size.
    whole, _, fraction = text.partition(".")
    digits = rf"[0-9]*(\.[0-9]{{0,{len(fraction)}}}0*)?" if fraction else rf"(0|[0-9]*{whole[1:]})(\.0*)?"
    return [message, (SH.pattern, literal(f"^[+-]?{digits}$"))]
