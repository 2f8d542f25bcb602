"""Kinds of value that declarations share."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, Field, PlainValidator, TypeAdapter

from odrgen.inputs.checked_values import LanguageTag
from odrgen.inputs.checking import Table, Text, Texts, refusal

MatchKind: TypeAlias = Literal["exact", "close", "broad", "narrow", "related", "equivalent"]

_TEXT: TypeAdapter[str] = TypeAdapter(Text)
_BY_LANGUAGE: TypeAdapter[dict[str, str]] = TypeAdapter(dict[LanguageTag, Text])


def _wording(value: Any) -> dict[str | None, str]:
    if isinstance(value, str):
        return {None: _TEXT.validate_python(value)}
    if not isinstance(value, dict):
        raise refusal("must be text, or a table of text by language", 'Write "text" or { en = "text" }.')
    wording = _BY_LANGUAGE.validate_python(value)
    if len({tag.lower() for tag in value}) < len(value):
        raise refusal("gives one language twice, in different case", "Remove one of the two.")
    return dict(wording.items())


def _by_kind(value: Any) -> Any:
    return {"exact": value} if isinstance(value, str | list) else value


Wording: TypeAlias = Annotated[
    dict[str | None, str], PlainValidator(_wording, json_schema_input_type=str | dict[str, str])
]
"""Text by language tag. Text that names no language is under None."""

Matches: TypeAlias = Annotated[
    dict[MatchKind, Texts],
    BeforeValidator(_by_kind, json_schema_input_type=str | list[str] | dict[MatchKind, str | list[str]]),
]


class TermDeclaration(Table):
    """What classes and properties both state. References to other terms are kept as written."""

    paths: Texts = Field((), description="The schema paths that the term takes over; wildcards are allowed.")
    label: Wording = Field(default_factory=dict, description="The term's name for people.")
    definition: Wording = Field(default_factory=dict, description="What the term means.")
    source: Text | None = Field(None, description="Where the term's meaning comes from.")
    parents: Texts = Field((), description="The terms that this one specialises.")
    matches: Matches = Field(default_factory=dict, description="Outside terms, by how nearly they match.")
