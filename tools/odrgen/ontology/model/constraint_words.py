"""Each constraint in plain words: as a demand, for the site, and as a breach, for `validate`."""

from collections.abc import Sequence
from typing import Any, assert_never

from odrgen.base.diagnostics import counted, shortened
from odrgen.ontology.model.constraints import (
    Comparison,
    Constraint,
    Count,
    Counted,
    InRange,
    MultipleOf,
    OneOf,
    Pattern,
    Relation,
)
from odrgen.ontology.model.json_values import canonical_json

MOST_LISTED = 12
_LONGEST_VALUE = 80

_RELATIONS = {
    Relation.HAS_SHAPE: ("has the shape", "fails the shape"),
    Relation.INCLUDES: ("includes", "lacks the value"),
    Relation.AT_LEAST: ("at least", "is less than"),
    Relation.MORE_THAN: ("more than", "is not more than"),
    Relation.AT_MOST: ("at most", "is more than"),
    Relation.LESS_THAN: ("less than", "is not less than"),
    Relation.SAME_AS: ("the same as", "differs from"),
    Relation.DISJOINT_FROM: ("different from", "is also a value of"),
    Relation.BELOW: ("less than", "is not less than"),
    Relation.NOT_ABOVE: ("no more than", "is more than"),
}
_DEMANDED_NOUNS = {Counted.KEYS: "field", Counted.CONTAINED: "item"}
_TOO_FEW_OR_MANY = {
    Counted.VALUES: ("has too few values: it needs", "has too many values: it may have"),
    Counted.CHARACTERS: ("is shorter than the least length,", "is longer than the greatest length,"),
    Counted.CONTAINED: (
        "has too few items of the kind that it must contain: it needs",
        "has too many items of the kind that it contains: it may have",
    ),
    Counted.ITEMS: ("needs at least", "may have at most"),
    Counted.KEYS: ("needs at least", "may have at most"),
}


def demand(constraint: Constraint) -> str:
    """Return what a constraint asks for, such as `at most 3 items`; nothing where it asks for nothing."""
    match constraint:
        case Comparison(relation, operands):
            return f"{relation_words(relation)} {' and '.join(operand.text for operand in operands)}"
        case Count(Counted.VALUES):
            return f"{'required' if constraint.least else 'optional'}; {extent(constraint) or 'any number of values'}"
        case Count():
            return extent(constraint)
        case Pattern(source=source):
            return f"matches {source}"
        case MultipleOf(factor):
            return f"a multiple of {canonical_json(factor)}"
        case OneOf(values):
            return one_of(values)
        case InRange(range):
            return f"of type {range.text}"
    assert_never(constraint)


def breach(constraint: Comparison | Count | Pattern) -> str:
    """Return what is wrong with a value that fails a constraint. A count must have just the limit that was passed."""
    match constraint:
        case Comparison(relation, operands):
            return f"{_RELATIONS[relation][1]} {' and '.join(operand.text for operand in operands)}"
        case Count(what, least, most):
            too_few, too_many = _TOO_FEW_OR_MANY[what]
            return f"{too_many} {most}" if least is None else f"{too_few} {least}"
        case Pattern(source=source):
            return f"does not match the pattern {source}"
    assert_never(constraint)


def one_of(values: Sequence[Any]) -> str:
    return f"{'exactly' if len(values) == 1 else 'one of'} {listed(values, ', ')}"


def listed(values: Sequence[Any], separator: str) -> str:
    """Return the first few values, and how many more there are."""
    return separator.join(map(value_text, values[:MOST_LISTED])) + how_many_more(values)


def how_many_more(values: Sequence[Any]) -> str:
    return f" and {len(values) - MOST_LISTED} more" if len(values) > MOST_LISTED else ""


def relation_words(relation: Relation) -> str:
    """Return the words that stand before an operand in a demand, such as `at least`."""
    return _RELATIONS[relation][0]


def extent(count: Count) -> str:
    """Return a count's limits, such as `1 to 3 values`; nothing where it has none."""
    noun = _DEMANDED_NOUNS.get(count.counted, count.counted.noun)
    if count.most is None:
        return f"at least {counted(count.least, noun)}" if count.least else ""
    opening = "exactly" if count.least == count.most else f"{count.least} to" if count.least else "at most"
    return f"{opening} {counted(count.most, noun)}"


def value_text(value: Any) -> str:
    """Return a listed value as it is shown in a sentence."""
    if not isinstance(value, str):
        return shortened(value.isoformat() if hasattr(value, "isoformat") else canonical_json(value), _LONGEST_VALUE)
    text = shortened(value, _LONGEST_VALUE)
    return f"“{text}”" if not text or "," in text or ";" in text else text
