"""`[property.name]`."""

from pydantic import Field

from odrgen.inputs.checking import Text, Texts
from odrgen.inputs.declarations.values import Occurrences, Severity, TermDeclaration


class PropertyDeclaration(TermDeclaration):
    """A property."""

    domain: Texts = Field((), description="The classes that have the property.")
    range: Text | None = Field(None, description="The class or datatype of its values.")
    inverse: Text | None = Field(None, description="The property that says the same from the other end.")
    cardinality: Occurrences | None = Field(None, description="How many values it takes: 1, 0..1, 0..*, 1..* or n..m.")
    scheme: Text | None = Field(None, description="The scheme that its values come from.")
    severity: Severity = Field("Violation", description="How grave a breach is.")
    message: Text | None = Field(None, description="What a report says of a breach.")
