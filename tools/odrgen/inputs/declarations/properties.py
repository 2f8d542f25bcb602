"""`[property.name]`."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, PlainValidator

from odrgen.inputs.checking import Text, Texts, refusal
from odrgen.inputs.declarations.values import TermDeclaration

_CARDINALITY = re.compile(r"\s*([0-9]{1,9})\s*(?:\.\.\s*([0-9]{1,9}|\*)\s*)?")


class Cardinality(NamedTuple):
    min: int
    max: int | None
    """None where there is no upper bound."""


def _cardinality(value: Any) -> Cardinality:
    found = _CARDINALITY.fullmatch(str(value))
    if found is None:
        raise refusal(f"cannot be {str(value)!r}", 'Write "1", "0..1", "0..*", "1..*" or a range such as "2..4".')
    least, most = int(found[1]), None if found[2] == "*" else int(found[2] or found[1])
    if most is not None and most < least:
        raise refusal(f"asks for at least {least} values and at most {most}", "Put the smaller number first.")
    return Cardinality(least, most)


class PropertyDeclaration(TermDeclaration):
    """A property."""

    domain: Texts = Field((), description="The classes that have the property.")
    range: Text | None = Field(None, description="The class or datatype of its values.")
    inverse: Text | None = Field(None, description="The property that says the same from the other end.")
    cardinality: Annotated[Cardinality, PlainValidator(_cardinality, json_schema_input_type=str | int)] | None = Field(
        None, description="How many values it takes: 1, 0..1, 0..*, 1..* or n..m."
    )
    scheme: Text | None = Field(None, description="The scheme that its values come from.")
    severity: Literal["Violation", "Warning", "Info"] = Field("Violation", description="How grave a breach is.")
    message: Text | None = Field(None, description="What a report says of a breach.")
    personal_data: Texts = Field((), description="The DPV categories of personal data that it holds.")
    lawful_basis: Texts = Field((), description="The DPV lawful bases on which it is processed.")
