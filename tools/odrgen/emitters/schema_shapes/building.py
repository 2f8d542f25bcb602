"""Short ways to write the parts that SHACL shapes are made of."""

from odrgen.model.graph import Anonymous, Items, Statement, Value
from odrgen.model.terms import Term, integer
from odrgen.model.vocabulary import SH

NOTHING: Statement = (SH["in"], Items(()))
AT_LEAST_ONE: Statement = (SH.minCount, integer(1))
AT_MOST_ONE: Statement = (SH.maxCount, integer(1))
NONE_AT_ALL: Statement = (SH.maxCount, integer(0))


def inline(*statements: Statement) -> Anonymous:
    return Anonymous(statements)


def at(path: Value, *statements: Statement) -> Anonymous:
    return Anonymous(((SH.path, path), *statements))


def either(*shapes: Value) -> Statement:
    return (SH["or"], Items(shapes)) if shapes else NOTHING


def one_of_values(values: list[Term]) -> Statement:
    return SH["in"], Items(tuple(dict.fromkeys(values)))


def negation(shape: Value) -> Anonymous:
    return inline((SH["not"], shape))
