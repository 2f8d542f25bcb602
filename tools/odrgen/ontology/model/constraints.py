"""The leaves of the constraint tree. Schemas, dictionaries and declarations all state their demands with these.

Each kind names its SHACL parameter here, and has its words in `constraint_words`, so the shapes, the site and the
messages of `validate` all mean the same by it.
"""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

from odrgen.ontology.model.json_values import number_text, scalar_literal
from odrgen.rdf.namespaces import RDF, RDFS, SH, XSD
from odrgen.rdf.terms import Term

Number: TypeAlias = int | Decimal


class Relation(Enum):
    """How a value must stand to an operand. Each member's value is its SHACL parameter."""

    HAS_SHAPE = SH.node
    INCLUDES = SH.hasValue
    AT_LEAST = SH.minInclusive
    MORE_THAN = SH.minExclusive
    AT_MOST = SH.maxInclusive
    LESS_THAN = SH.maxExclusive
    # The operands of the rest are other properties.
    SAME_AS = SH.equals
    DISJOINT_FROM = SH.disjoint
    BELOW = SH.lessThan
    NOT_ABOVE = SH.lessThanOrEquals


class Operand(NamedTuple):
    term: Term
    text: str
    """How it is shown to people."""


@dataclass(frozen=True, slots=True)
class Comparison:
    """Each value stands in a relation to every operand."""

    relation: Relation
    operands: tuple[Operand, ...]

    @classmethod
    def with_number(cls, relation: Relation, number: Number) -> "Comparison":
        return cls(relation, (Operand(scalar_literal(number), number_text(number)),))


class Counted(Enum):
    """What a `Count` counts, with the SHACL parameters for the least and the most."""

    VALUES = "value", SH.minCount, SH.maxCount
    CHARACTERS = "character", SH.minLength, SH.maxLength
    CONTAINED = "contained item", SH.qualifiedMinCount, SH.qualifiedMaxCount
    # A lifted array or object states its size as a number, which these two compare.
    ITEMS = "item", SH.minInclusive, SH.maxInclusive
    KEYS = "key", SH.minInclusive, SH.maxInclusive

    def __init__(self, noun: str, least: Term, most: Term) -> None:
        self.noun, self.least, self.most = noun, least, most


@dataclass(frozen=True, slots=True)
class Count:
    """Limits on how many there are of something. A count with neither limit is false."""

    counted: Counted
    least: int | None = None
    most: int | None = None

    def __bool__(self) -> bool:
        return self.least is not None or self.most is not None

    def or_at_least(self, least: int) -> "Count":
        """Return this count, with a lower limit if it has none."""
        return replace(self, least=least) if self.least is None else self


@dataclass(frozen=True, slots=True)
class Pattern:
    """Text matches `regex`, and none of the patterns in `refused`. Together they mean what `source` does."""

    regex: str
    refused: tuple["Pattern", ...] = ()
    """What XPath, which has no lookahead, must test apart; and what engines that read `$` or `.` loosely let pass."""
    source: str = ""
    """The pattern as its author wrote it."""
    obstacle: str = ""
    """Why only Python is sure to read `regex` rightly, as words that follow the pattern in a sentence. Else empty."""

    def matches(self, text: str) -> bool:
        return bool(re.search(self.regex, text)) and not any(pattern.matches(text) for pattern in self.refused)


FINAL_NEWLINE = Pattern("[\\n\\r\x85\u2028\u2029]$")
"""Text that ends in a character before which `$` matches in Python or in Java."""


@dataclass(frozen=True, slots=True)
class MultipleOf:
    factor: Number


@dataclass(frozen=True, slots=True)
class OneOf:
    """Each value is one of a list. `terms` are `values` as RDF."""

    values: tuple[Any, ...]
    terms: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class InRange:
    """Each value is of a datatype or a class."""

    range: Operand
    is_own_class: bool = False


Constraint: TypeAlias = Comparison | Count | Pattern | MultipleOf | OneOf | InRange


def is_datatype(term: Term) -> bool:
    return term in XSD or term in (RDFS.Literal, RDF.langString, RDF.HTML, RDF.JSON)
