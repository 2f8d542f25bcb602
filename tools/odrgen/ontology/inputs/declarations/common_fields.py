"""The field types and base models that several kinds of declaration share."""

import datetime
import re
from decimal import Decimal
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from pydantic import BeforeValidator, Field, PlainValidator, TypeAdapter

from odrgen.project.strict_tables import LanguageTag, Table, Text, Texts, refusal

MatchKind: TypeAlias = Literal["exact", "close", "broad", "narrow", "related", "equivalent"]

_CARDINALITY = re.compile(r"\s*([0-9]{1,9})\s*(?:\.\.\s*(?:([0-9]{1,9})|([*nN]))\s*)?")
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


def _matches_by_kind(value: Any) -> Any:
    """Read matches that name no kind as exact matches."""
    return {"exact": value} if isinstance(value, str | list) else value


Wording: TypeAlias = Annotated[
    dict[str | None, str], PlainValidator(_wording, json_schema_input_type=str | dict[str, str])
]
"""Text by language tag. Text that names no language is under None."""

Matches: TypeAlias = Annotated[
    dict[MatchKind, Texts],
    BeforeValidator(_matches_by_kind, json_schema_input_type=str | list[str] | dict[MatchKind, str | list[str]]),
]


class Cardinality(NamedTuple):
    """The least and the greatest number of values allowed."""

    min: int
    max: int | None
    """None where there is no upper bound."""


def _cardinality(value: Any) -> Cardinality:
    match = _CARDINALITY.fullmatch("0..*" if value == "*" else str(value))
    if match is None:
        raise refusal(f"cannot be {str(value)!r}", 'Write "1", "0..1", "0..*", "1..*" or a range such as "2..4".')
    least, most = int(match[1]), None if match[3] else int(match[2] or match[1])
    if most is not None and most < least:
        raise refusal(f"asks for at least {least} values and at most {most}", "Put the smaller number first.")
    return Cardinality(least, most)


def _scalar(value: Any) -> Any:
    if isinstance(value, list | dict):
        raise refusal("must be text, a number, a date, true or false", "Write a single value.")
    return value


def _bound(value: Any) -> Any:
    if isinstance(value, bool) or not isinstance(value, int | Decimal | datetime.date):
        raise refusal("must be a number or a date", "Write it without quotes.")
    return value


def _severity(value: Any) -> Any:
    return value.removeprefix("sh:").capitalize() if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Occurrences: TypeAlias = Annotated[Cardinality, PlainValidator(_cardinality, json_schema_input_type=str | int)]
Scalar: TypeAlias = Annotated[Any, PlainValidator(_scalar)]
Bound: TypeAlias = Annotated[Any, PlainValidator(_bound)]
Scalars: TypeAlias = Annotated[tuple[Scalar, ...], BeforeValidator(_as_list)]
Severity: TypeAlias = Annotated[Literal["Violation", "Warning", "Info"], BeforeValidator(_severity)]


class NamedDeclaration(Table):
    """What all that gets an IRI of its own may state. References to other terms are kept as written."""

    label: Wording = Field(default_factory=dict, description="The term's name for people.")
    definition: Wording = Field(default_factory=dict, description="What the term means.")
    source: Text | None = Field(None, description="Where the term's meaning comes from.")
    replaces: Texts = Field((), description="The terms that this one takes the place of, which it retires.")
    replaced_by: Text | None = Field(None, description="The term to use, now that this one's record is superseded.")


class Advice(Table):
    """Annotations, which constrain nothing."""

    form_hint: Wording = Field(default_factory=dict, description="Help to show beside it on a form.")
    ai_hint: Wording = Field(default_factory=dict, description="Guidance for a model that fills it in or reads it.")
    examples: Scalars = Field((), description="Example values.")
    personal_data: Texts = Field((), description="The DPV categories of personal data that it holds.")
    lawful_basis: Texts = Field((), description="The DPV lawful bases on which it is processed.")


class TermDeclaration(Advice, NamedDeclaration):
    """What classes and properties both state."""

    paths: Texts = Field((), description="The schema paths that the term takes over; wildcards are allowed.")
    parents: Texts = Field((), description="The terms that this one specialises.")
    matches: Matches = Field(default_factory=dict, description="Outside terms, by how nearly they match.")
