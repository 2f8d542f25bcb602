"""The models of the declarations that create terms: `[class.NAME]`, `[property.NAME]` and `[scheme.NAME]`."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from odrgen.ontology.inputs.declarations.common_fields import (
    Matches,
    NamedDeclaration,
    Occurrences,
    Severity,
    TermDeclaration,
    Wording,
)
from odrgen.project.strict_tables import Table, Text, Texts, refusal
from odrgen.rdf.namespaces import OWL

CHARACTERISTICS = {
    "functional": OWL.FunctionalProperty,
    "inverse_functional": OWL.InverseFunctionalProperty,
    "transitive": OWL.TransitiveProperty,
    "symmetric": OWL.SymmetricProperty,
}


class ClassDeclaration(TermDeclaration):
    """A class."""

    disjoint_with: Texts = Field((), description="The classes that share no member with this one.")
    key: Texts = Field((), description="The properties that together identify a member.")
    ufo: Text | None = Field(None, description="The class's UFO category, such as Kind or Role.")
    identity: Text | None = Field(None, description="What makes a member the same one through change.")


class PropertyDeclaration(TermDeclaration):
    """A property."""

    domain: Texts = Field((), description="The classes that have the property.")
    range: Text | None = Field(None, description="The class or datatype of its values.")
    inverse: Text | None = Field(None, description="The property that says the same from the other end.")
    functional: bool = Field(False, description="Whether each subject has one value at most.")
    inverse_functional: bool = Field(False, description="Whether each value has one subject at most.")
    transitive: bool = Field(False, description="Whether a value of a value is a value too.")
    symmetric: bool = Field(False, description="Whether it holds in both directions.")
    cardinality: Occurrences | None = Field(None, description="How many values it takes: 1, 0..1, 0..*, 1..* or n..m.")
    scheme: Text | None = Field(None, description="The scheme that its values come from.")
    severity: Severity = Field("Violation", description="How grave a breach is.")
    message: Text | None = Field(None, description="What a report says of a breach.")


class ConceptDeclaration(Table):
    """A concept of a scheme."""

    notation: str | int | None = Field(None, description="The value that data holds; by default the concept's name.")
    label: Wording = Field(default_factory=dict, description="The concept's name for people.")
    definition: Wording = Field(default_factory=dict, description="What the concept means.")
    broader: Texts = Field((), description="The concepts of this scheme that this one narrows.")
    matches: Matches = Field(default_factory=dict, description="Outside concepts, by how nearly they match.")
    deprecated: bool = Field(False, description="Whether new data should avoid it.")
    replaced_by: Text | None = Field(None, description="The concept of this scheme to use instead.")


def concept_name(item: Any) -> str | None:
    """Return the name of an item in a list of concepts: the value itself, or a table's `name` or `notation`."""
    name = item.get("name", item.get("notation")) if isinstance(item, dict) else item
    return str(name) if type(name) in (str, int) else None


def _listed_concepts(items: list[Any]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for number, item in enumerate(items, 1):
        name = concept_name(item)
        if name is None:
            raise refusal(f"has no name for item {number}", "List names, or tables that have a name or a notation.")
        if name in tables:
            raise refusal(f"lists {name!r} twice", "Remove one of the two.")
        table = item if isinstance(item, dict) else {"notation": item}
        tables[name] = {key: value for key, value in table.items() if key != "name"}
    return tables


def _concept_tables(value: Any) -> Any:
    """Convert each way of writing a scheme's concepts to a table for each concept, by name."""
    if isinstance(value, list):
        return _listed_concepts(value)
    if isinstance(value, dict):
        return {name: {"definition": body} if isinstance(body, str) else body for name, body in value.items()}
    return value


class SchemeDeclaration(NamedDeclaration):
    """A scheme of allowed values."""

    paths: Texts = Field((), description="The schema paths whose listed values are this scheme's.")
    steward: Text | None = Field(None, description="Who looks after the scheme: a name or an IRI.")
    concepts: Annotated[dict[str, ConceptDeclaration], BeforeValidator(_concept_tables)] = Field(
        default_factory=dict,
        description="Its concepts: a list, or a definition or a table for each by name.",
    )
