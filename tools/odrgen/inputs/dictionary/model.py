"""What a data dictionary says of one path."""

from dataclasses import dataclass, field

from odrgen.diagnostics import Location
from odrgen.inputs.tables.value_types import ValueType
from odrgen.model.paths import Step


@dataclass(frozen=True, slots=True, kw_only=True)
class DictionaryEntry:
    """Text that is not stated is empty."""

    path: str = field(compare=False)
    steps: tuple[Step, ...]
    location: Location
    type: ValueType | None = None
    """For `string[]` this is the type of the items, and `many` is true."""
    min_count: int | None = None
    """None where unstated."""
    max_count: int | None = None
    """None where unstated or unbounded."""
    many: bool = False
    """The cardinality admits more than one value, or the type is an array, or the path ends in `[]`."""
    label: str = ""
    comment: str = ""
    definition: str = ""
    allowed_values: tuple[str, ...] = ()
    source: str = ""
    extra: tuple[tuple[str, str], ...] = ()
    """The other columns that are not empty, as (header, text)."""
