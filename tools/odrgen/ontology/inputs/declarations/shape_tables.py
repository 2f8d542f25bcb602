"""The models of `[shape.NAME]` and of the constraints on its property paths."""

import re
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field

from odrgen.ontology.inputs.declarations.common_fields import (
    Bound,
    Cardinality,
    NamedDeclaration,
    Occurrences,
    Scalar,
    Scalars,
    Severity,
)
from odrgen.project.strict_tables import Table, Text, Texts, refusal

_Length: TypeAlias = Annotated[int, Field(ge=0, strict=True)]


def _pattern(text: str) -> str:
    try:
        re.compile(text)
    except (re.error, RecursionError, OverflowError) as error:
        raise refusal(
            f"is no regular expression: {error}", "Correct it; in single quotes \\ needs no escape."
        ) from None
    return text


class PathConstraints(Table):
    """What a shape demands of the values at one path."""

    cardinality: Occurrences | None = Field(None, description="How many values: 1, 0..1, 0..*, 1..* or n..m.")
    range: Text | None = Field(None, description="The class or datatype of each value.")
    shape: Texts = Field((), description="Declared shapes that each value must have.")
    values: Scalars | None = Field(None, description="The values that are allowed.")
    has_value: Scalar | None = Field(None, description="A value that must be among them.")
    pattern: Annotated[str, AfterValidator(_pattern)] | None = Field(None, description="A regular expression.")
    min_length: _Length | None = Field(None, description="The fewest characters.")
    max_length: _Length | None = Field(None, description="The most characters.")
    min_inclusive: Bound | None = Field(None, description="The least number or date.")
    max_inclusive: Bound | None = Field(None, description="The greatest number or date.")
    min_exclusive: Bound | None = Field(None, description="A number or date that each value is above.")
    max_exclusive: Bound | None = Field(None, description="A number or date that each value is below.")
    equals: Texts = Field((), description="Properties that have just the same values.")
    disjoint: Texts = Field((), description="Properties that share no value with it.")
    less_than: Texts = Field((), description="Properties whose values are all greater.")
    less_than_or_equals: Texts = Field((), description="Properties whose values are none of them less.")
    severity: Severity | None = Field(None, description="How grave a breach is; by default the shape's.")
    message: Text | None = Field(None, description="What a report says of a breach; by default the shape's.")

    @property
    def counts(self) -> Cardinality:
        """The cardinality, which is 0..* if none is declared."""
        return self.cardinality or Cardinality(0, None)


class ShapeDeclaration(NamedDeclaration):
    """Constraints and rules for the members of some classes."""

    target: Texts = Field((), description="The classes whose members it judges.")
    severity: Severity = Field("Violation", description="How grave a breach is.")
    message: Text | None = Field(None, description="What a report says of a breach.")
    constraints: dict[str, PathConstraints] = Field(
        default_factory=dict, alias="property", description="Constraints by path: a, a/b or ^a."
    )
    sparql: Texts = Field((), description="SELECT queries, each row of which is a breach by $this.")
    rule: Texts = Field((), description="CONSTRUCT queries, whose triples are added before validation.")
