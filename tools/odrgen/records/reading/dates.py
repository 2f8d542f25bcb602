"""Finds dates in their usual spellings. One that can be read two ways is never guessed."""

import datetime
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.status import unaccented

Order: TypeAlias = Literal["day-first", "month-first"]

_MONTH_NAMES = (
    "january janvier januar janner enero janeiro gennaio januari января",
    "february fevrier februar febrero fevereiro febbraio februari февраля",
    "march mars marz maerz mrz marzo marco maart mrt марта",
    "april avril abril aprile апреля",
    "may mai mayo maio maggio mei maj мая",
    "june juin juni junio junho giugno июня",
    "july juillet juli julio julho luglio июля",
    "august aout agosto augustus augusti августа",
    "september septembre septiembre setembro settembre сентября",
    "october octobre oktober octubre outubro ottobre октября",
    "november novembre noviembre novembro ноября",
    "december decembre dezember diciembre dezembro dicembre desember декабря",
)
_SHORTEST_MONTH = 3
_LONGEST = 400
_CENTURY_TURN = 70

_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er|o|°)?"
_MONTH = r"(?P<name>[^\W\d_]{3,10})"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
_GAP = r"[\s,./-]*(?:(?:of|del?)\s+)?"
_SPELLINGS = [
    PinnedPattern(rf"(?<![0-9]){pattern}(?![0-9])", re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}\s?[-/._年년]\s?(?P<month>[0-9]{{1,2}})\s?[-/._月월]\s?(?P<day>[0-9]{{1,2}})[日일]?",
        rf"{_YEAR}(?P<month>[01][0-9])(?P<day>[0-3][0-9])",
        rf"{_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}",
        rf"(?<![^\W\d_]){_MONTH}{_GAP}{_DAY}[\s,./-]+{_YEAR}",
        rf"{_YEAR}[\s,./-]+{_MONTH}{_GAP}{_DAY}",
        rf"(?P<day>[0-9]{{1,2}})-{_MONTH}-(?P<year>[0-9]{{2}})",
        rf"(?<![./-])(?P<first>[0-9]{{1,2}})(?P<mark>[-/.])\s?(?P<second>[0-9]{{1,2}})(?P=mark)\s?{_YEAR}",
        r"(?<![./-])(?P<first>[0-9]{1,2})(?P<mark>/)(?P<second>[0-9]{1,2})/(?P<year>[0-9]{2})(?!/)",
        r"(?<![\w./-])(?P<first>[0-9]{2})\.(?P<second>[0-9]{2})\.(?P<year>[0-9]{2})(?!\.[0-9])",
    )
]
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))


@dataclass(frozen=True, slots=True)
class WrittenDate:
    """A date as it was written, and the day or days that it can mean."""

    text: str
    iso: str | None
    """None where the calendar has no such day, or where it can be read two ways."""
    readings: Mapping[Order, str] = field(default_factory=dict)
    """Where day and month are both numbers before the year: the orders that give a real day."""

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1

    def in_order(self, order: Order | None) -> str | None:
        """Return the ISO date, reading an ambiguous one in the given order."""
        return self.iso or (self.readings.get(order) if order else None)


def find_date(text: str) -> WrittenDate | None:
    """Return the first date in a text that has a year, a month and a day."""
    text = text[:_LONGEST]
    if not text.isascii():
        text = unicode.nfkc(text).translate(_DASHES)
    best: tuple[int, WrittenDate] | None = None
    for spelling in _SPELLINGS:
        for match in spelling.finditer(text):
            if (not best or match.start() < best[0]) and (date := _read(match)):
                best = match.start(), date
        if best and best[0] == 0:
            break
    return best[1] if best else None


def settle(dates: Iterable[WrittenDate | None]) -> Order | None:
    """Return the order of day and month that the unambiguous dates show, if they all agree."""
    orders = {next(iter(date.readings)) for date in dates if date and len(date.readings) == 1}
    return orders.pop() if len(orders) == 1 else None


def _read(match: re.Match[str]) -> WrittenDate | None:
    parts = match.groupdict()
    year = int(parts["year"])
    if year < 100:
        year += 2000 if year < _CENTURY_TURN else 1900
    if "first" not in parts:
        month = _month(parts["name"]) if "name" in parts else int(parts["month"])
        return None if month is None else WrittenDate(match[0], _iso(year, month, int(parts["day"])))
    first, second = int(parts["first"]), int(parts["second"])
    both: dict[Order, str | None] = {"day-first": _iso(year, second, first), "month-first": _iso(year, first, second)}
    readings = {order: iso for order, iso in both.items() if iso}
    days = set(readings.values())
    return WrittenDate(match[0], days.pop() if len(days) == 1 else None, readings)


def _month(name: str) -> int | None:
    """Return the number of the month that a name, or the start of one, means in any of the languages."""
    word = unaccented(name)
    fitting = [
        n for n, names in enumerate(_MONTH_NAMES, 1) if any(spelling.startswith(word) for spelling in names.split())
    ]
    return fitting[0] if len(fitting) == 1 and len(word) >= _SHORTEST_MONTH else None


def _iso(year: int, month: int, day: int) -> str | None:
    try:
        return datetime.date(year, month, day).isoformat()
    except ValueError:
        return None
