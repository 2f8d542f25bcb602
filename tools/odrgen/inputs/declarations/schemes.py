"""`[scheme.Name]`."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from odrgen.inputs.checking import Table, Text, Texts, refusal
from odrgen.inputs.declarations.values import Matches, NamedDeclaration, Wording


class ConceptDeclaration(Table):
    """A concept of a scheme."""

    notation: str | int | None = Field(None, description="The value that data holds; by default the concept's name.")
    label: Wording = Field(default_factory=dict, description="The concept's name for people.")
    definition: Wording = Field(default_factory=dict, description="What the concept means.")
    broader: Texts = Field((), description="The concepts of this scheme that this one narrows.")
    matches: Matches = Field(default_factory=dict, description="Outside concepts, by how nearly they match.")
    deprecated: bool = Field(False, description="Whether new data should avoid it.")
    replaced_by: Text | None = Field(None, description="The concept of this scheme to use instead.")


def _concept_tables(value: Any) -> Any:
    if isinstance(value, list):
        if not all(isinstance(name, str) for name in value) or len(set(value)) < len(value):
            raise refusal("must list distinct names", "Or give each concept a table: [scheme.NAME.concepts.CONCEPT].")
        return {name: {} for name in value}
    if isinstance(value, dict):
        return {name: {"definition": body} if isinstance(body, str) else body for name, body in value.items()}
    return value


class SchemeDeclaration(NamedDeclaration):
    """A scheme of allowed values."""

    paths: Texts = Field((), description="The schema paths whose listed values are this scheme's.")
    steward: Text | None = Field(None, description="Who looks after the scheme: a name or an IRI.")
    concepts: Annotated[dict[str, ConceptDeclaration], BeforeValidator(_concept_tables)] = Field(
        default_factory=dict, description="Its concepts: a list of names, or a definition or a table for each."
    )
