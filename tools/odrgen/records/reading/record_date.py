"""Which of the dates in a record is its date, and what its folder says of one that reads two ways."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from odrgen.base import unicode
from odrgen.base.codes.record_codes import RecordCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.records.reading.dates import Order, WrittenDate, find_date, settle
from odrgen.records.reading.field_names import is_nothing
from odrgen.records.reading.record import Field


class Dating(NamedTuple):
    date: WrittenDate | None
    text: str | None
    location: Location | None
    evidence: tuple[WrittenDate, ...]
    """Every date in the record's fields."""

    def settled(self, order_of_folder: Order | None, problems: Problems) -> str | None:
        """The date in the order that the record itself shows, else its folder's. What stays unread is reported."""
        iso = self.date.in_order(settle(self.evidence) or order_of_folder) if self.date else None
        if iso is None and self.text:
            fault = "is not a year, month and day of the calendar"
            if self.date and self.date.is_ambiguous:
                fault = f"could be {' or '.join(sorted(self.date.readings.values()))}"
            message = f"the date {self.text!r} {fault}, so it is left out"
            problems.warn(RecordCode.DATE, message, self.location, "Write it as YYYY-MM-DD.")
        return iso


def dating_of(fields: Sequence[Field], path: Path, in_name: str | None) -> Dating:
    dated = [(field, date) for field in fields if field.name in _PREFERRED and (date := _date_in(field))]
    evidence = tuple(date for _, date in dated)
    named = find_date(in_name) if in_name else None
    for field, date in _by_preference(dated, has_name=named is not None):
        settled = named if named and named.iso in date.readings.values() else date
        return Dating(settled, date.text, Location(path, field.line), evidence)
    if named:
        return Dating(named, named.text, Location(path), evidence)
    for field in fields:
        if field.name == "date" and not is_nothing(field.value):
            return Dating(None, field.value, Location(path, field.line), evidence)
    return Dating(None, None, None, evidence)


_PREFERRED = ("date", "created", "status", "history", "updated")


def _date_in(field: Field) -> WrittenDate | None:
    # In a status, a date after a link is the other record's.
    return _date_of(field.value.partition("](")[0] if field.name == "status" else field.value)


@lru_cache(maxsize=4096)
def _date_of(text: str) -> WrittenDate | None:
    return None if unicode.is_alpha(text) else find_date(text)


def _by_preference(dated: list[tuple[Field, WrittenDate]], *, has_name: bool) -> Iterator[tuple[Field, WrittenDate]]:
    """A stated date comes before the file name's, which comes before any other. A change log gives its earliest."""
    for name in _PREFERRED[:2] if has_name else _PREFERRED:
        found = [pair for pair in dated if pair[0].name == name]
        if name == "history":
            found.sort(key=lambda pair: pair[1].iso or min(pair[1].readings.values(), default="9"))
        yield from found
