"""The names that people give to types of value."""

from dataclasses import dataclass
from typing import Literal

JsonType = Literal["string", "integer", "number", "boolean", "object", "array"]


@dataclass(frozen=True, slots=True)
class ValueType:
    json_type: JsonType
    format: str | None = None
    """A JSON Schema format, such as `date`."""
    max_length: int | None = None
    items: "ValueType | None" = None
    """What an array holds, where that is stated."""
    nullable: bool = False
