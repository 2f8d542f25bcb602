"""Chooses a record's date from among its fields and its file's name, and resolves one that reads two ways."""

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

# The fields that can give a record's date, best first.
# A word such as `Accepted` is a label only before a date, so it is no known name.
_STATED = ("date", "accepted", "approved", "adopted", "created", "proposed", "started", "drafted", "assigned")
_PREFERRED = (*_STATED, "status", "history", "generated", "updated")


class Dating(NamedTuple):
    """The date chosen for a record, before the order of an ambiguous day and month is known."""

    date: WrittenDate | None
    text: str | None
    location: Location | None
    evidence: tuple[WrittenDate, ...]
    """Every date in the record's fields."""

    def settled(self, order_of_folder: Order | None, problems: Problems) -> str | None:
        """Return the ISO date, read in the order that the record's own dates show, else its folder's.

        A date that stays unread is reported.
        """
        iso = self.date.in_order(settle(self.evidence) or order_of_folder) if self.date else None
        if iso is None and self.text:
            fault = "is not a year, month and day of the calendar"
            if self.date and self.date.is_ambiguous:
                fault = f"could be {' or '.join(sorted(self.date.readings.values()))}"
            message = f"the date {self.text!r} {fault}, so it is left out"
            problems.warn(RecordCode.DATE, message, self.location, "Write it as YYYY-MM-DD.")
        return iso


def dating_of(fields: Sequence[Field], path: Path, in_name: str | None) -> Dating:
    """Choose a record's date from its fields and from the date in its file's name."""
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


def _date_in(field: Field) -> WrittenDate | None:
    # In a status, a date after a link is the other record's.
    return _date_of(field.value.partition("](")[0] if field.name == "status" else field.value)


@lru_cache(maxsize=4096)
def _date_of(text: str) -> WrittenDate | None:
    return None if unicode.is_alpha(text) else find_date(text)


def _by_preference(dated: list[tuple[Field, WrittenDate]], *, has_name: bool) -> Iterator[tuple[Field, WrittenDate]]:
    """Yield the dated fields, best first.

    The date of the decision, or of the record's creation, comes before the file name's date, which rules out any
    other. A change log gives its earliest entry first.
    """
    for name in _STATED if has_name else _PREFERRED:
        pairs = [pair for pair in dated if pair[0].name == name]
        if name == "history":
            pairs.sort(key=lambda pair: pair[1].iso or min(pair[1].readings.values(), default="9"))
        yield from pairs
