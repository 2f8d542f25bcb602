"""XSD's rules for literals: which lexical forms each datatype has, and how values are ordered."""

import math
import re
import struct
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from odrgen.rdf.namespaces import XSD
from odrgen.rdf.shacl.xpath_regex import NAME_CHARACTERS, NAME_STARTS
from odrgen.rdf.terms import Term, is_literal, literal_parts

_UNSIGNED = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
_FLOATING = rf"[+-]?(?:{_UNSIGNED}(?:[Ee][+-]?[0-9]+)?|INF)|NaN"
_YEAR = "(?P<year>-?(?:[1-9][0-9]{3,}|0[0-9]{3}))"
_MONTH = "(?P<month>0[1-9]|1[0-2])"
_DAY = "(?P<day>0[1-9]|[12][0-9]|3[01])"
_TIME = r"(?P<time>(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?|24:00:00(?:\.0+)?)"
_ZONE = "(?P<zone>Z|[+-](?:(?:0[0-9]|1[0-3]):[0-5][0-9]|14:00))"
_YEARS_MONTHS = "(?:(?P<years>[0-9]+)Y)?(?:(?P<months>[0-9]+)M)?"
_DAYS_TIME = (
    "(?:(?P<days>[0-9]+)D)?"
    rf"(?:T(?=.)(?:(?P<hours>[0-9]+)H)?(?:(?P<minutes>[0-9]+)M)?(?:(?P<seconds>{_UNSIGNED})S)?)?"
)
_BASE64 = "[A-Za-z0-9+/] ?"
_NAME = f"[{NAME_STARTS}][{NAME_CHARACTERS}]*"

_INTEGER_RANGES = {
    XSD.integer: (-math.inf, math.inf),
    XSD["nonNegativeInteger"]: (0, math.inf),
    XSD["positiveInteger"]: (1, math.inf),
    XSD["nonPositiveInteger"]: (-math.inf, 0),
    XSD["negativeInteger"]: (-math.inf, -1),
}
for _name, _bits in (("byte", 8), ("short", 16), ("int", 32), ("long", 64)):
    _INTEGER_RANGES[XSD[_name]] = (-(2 ** (_bits - 1)), 2 ** (_bits - 1) - 1)
    _INTEGER_RANGES[XSD[f"unsigned{_name.title()}"]] = (0, 2**_bits - 1)
_MOMENTS = {
    XSD.dateTime: f"{_YEAR}-{_MONTH}-{_DAY}T{_TIME}{_ZONE}?",
    XSD["dateTimeStamp"]: f"{_YEAR}-{_MONTH}-{_DAY}T{_TIME}{_ZONE}",
    XSD.date: f"{_YEAR}-{_MONTH}-{_DAY}{_ZONE}?",
    XSD.time: f"{_TIME}{_ZONE}?",
    XSD["gYear"]: f"{_YEAR}{_ZONE}?",
    XSD["gYearMonth"]: f"{_YEAR}-{_MONTH}{_ZONE}?",
    XSD["gMonth"]: f"--{_MONTH}{_ZONE}?",
    XSD["gMonthDay"]: f"--{_MONTH}-{_DAY}{_ZONE}?",
    XSD["gDay"]: f"---{_DAY}{_ZONE}?",
}
_DURATIONS = {
    XSD["duration"]: f"-?P(?=.){_YEARS_MONTHS}{_DAYS_TIME}",
    XSD["yearMonthDuration"]: f"-?P(?=.){_YEARS_MONTHS}",
    XSD["dayTimeDuration"]: f"-?P(?=.){_DAYS_TIME}",
}
_STRINGS = {
    XSD["normalizedString"]: r"[^\t\n\r]*",
    XSD["token"]: r"(?:[^\t\n\r ]+(?: [^\t\n\r ]+)*)?",
    XSD["language"]: "[A-Za-z]{1,8}(?:-[A-Za-z0-9]{1,8})*",
    XSD["NMTOKEN"]: f"[{NAME_CHARACTERS}]+",
    XSD["Name"]: _NAME,
    XSD["NCName"]: f"(?!.*:){_NAME}",
}
_FORMS = {
    **dict.fromkeys(_INTEGER_RANGES, "[+-]?[0-9]+"),
    **_MOMENTS,
    **_DURATIONS,
    **_STRINGS,
    XSD.decimal: f"[+-]?{_UNSIGNED}",
    XSD.double: _FLOATING,
    XSD["float"]: _FLOATING,
    XSD.boolean: "true|false|1|0",
    XSD["hexBinary"]: "(?:[0-9A-Fa-f]{2})*",
    XSD["base64Binary"]: (
        f"(?:(?:{_BASE64}){{4}})*(?:(?:{_BASE64}){{2}}[AEIMQUYcgkosw048] ?=|{_BASE64}[AQgw] ?= ?=)?(?<! )"
    ),
}

_DAY_SECONDS = 86_400
_WIDEST_ZONE = 14 * 3600
_LEAP_YEAR = "1972"
# XSD orders two durations only if they are in the same order when added to each of these months.
_DURATION_STARTS = ((1696, 9), (1697, 2), (1903, 3), (1903, 7))
_UNIT_SECONDS = {"days": _DAY_SECONDS, "hours": 3600, "minutes": 60, "seconds": 1}


class OrderedValue(NamedTuple):
    """A literal's value. Only values of the same `family` can be compared."""

    family: str
    value: Any
    variety: str = ""
    """For a number, "float" or "double" if it is one. For a date or time, "zoned" if it has a time zone."""


def lexical_test(datatype: Term) -> Callable[[str], object]:
    """Return a test of whether a text is a lexical form of a datatype. Any text is one of an unknown datatype."""
    if datatype not in _FORMS:
        return lambda _: True
    if datatype in _MOMENTS or (datatype in _INTEGER_RANGES and datatype != XSD.integer):
        return lambda text: _value(text, datatype)
    return _form(datatype).fullmatch


def ordered_value(term: Term) -> OrderedValue | None:
    """Return a term's value, or None unless it is a well-formed literal of a datatype that has an order."""
    if not is_literal(term):
        return None
    text, datatype, language = literal_parts(term)
    if not datatype:
        return None if language else OrderedValue("string", text)
    return _value(text, datatype) if datatype in _FORMS else None


def compare(left: OrderedValue | None, right: OrderedValue | None) -> int | None:
    """Return -1, 0 or 1 as `left` is less than, equal to or greater than `right`, or None if it is none of those."""
    if not left or not right or left.family != right.family:
        return None
    if left.family == "duration":
        return _agreed({_sign(*ends) for ends in zip(left.value, right.value, strict=True)})
    if left.variety == right.variety:
        return _sign(left.value, right.value)
    if left.family == "number":
        promoted = float if "double" in (left.variety, right.variety) else _single_precision
        return _sign(promoted(left.value), promoted(right.value))
    # One has no time zone, so it could be in any.
    return _agreed({_sign(left.value + shift, right.value) for shift in (-_WIDEST_ZONE, _WIDEST_ZONE)})


def _sign(left: Any, right: Any) -> int | None:
    return -1 if left < right else 1 if left > right else 0 if left == right else None


def _agreed(signs: set[int | None]) -> int | None:
    return signs.pop() if len(signs) == 1 else None


@cache
def _form(datatype: Term) -> re.Pattern[str]:
    return re.compile(_FORMS[datatype])


def _value(text: str, datatype: Term) -> OrderedValue | None:
    if not (match := _form(datatype).fullmatch(text)):
        return None
    if datatype in _INTEGER_RANGES or datatype == XSD.decimal:
        number, (least, most) = Decimal(text), _INTEGER_RANGES.get(datatype, (-math.inf, math.inf))
        return OrderedValue("number", number) if datatype == XSD.decimal or least <= number <= most else None
    if datatype == XSD.double:
        return OrderedValue("number", float(text), "double")
    if datatype == XSD["float"]:
        return OrderedValue("number", _single_precision(float(text)), "float")
    if datatype == XSD.boolean:
        return OrderedValue("boolean", text in ("true", "1"))
    if datatype in _MOMENTS:
        return _moment(match.groupdict(), XSD.dateTime if datatype == XSD["dateTimeStamp"] else datatype)
    if datatype in _DURATIONS:
        return _duration(match.groupdict(), -1 if text[0] == "-" else 1)
    return OrderedValue("string", text) if datatype in _STRINGS else None


def _single_precision(number: float | Decimal) -> float:
    try:
        return float(struct.unpack("<f", struct.pack("<f", float(number)))[0])
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _exact(digits: str | None) -> Fraction:
    # `int` and `Fraction` refuse a text of thousands of digits.
    return Fraction(Decimal(digits or 0))


def _first_day(year: int, month: int) -> int:
    """Return the number of a month's first day in the proleptic Gregorian calendar. `month` may be any integer."""
    # Years are counted from March, which puts the leap day last.
    year, month = divmod(year * 12 + month - 3, 12)
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5


def _moment(parts: dict[str, Any], family: Term) -> OrderedValue | None:
    """Return a date or time as seconds on one time line, or None if its month has no such day."""
    year, month = int(Decimal(parts.get("year", _LEAP_YEAR))), int(parts.get("month", 1))
    day = _first_day(year, month) + int(parts.get("day", 1)) - 1
    if day >= _first_day(year, month + 1):
        return None
    time, zone = parts.get("time", "00:00:00"), parts["zone"]
    hour = int(time[:2]) % 24 if family == XSD.time else int(time[:2])
    seconds = day * _DAY_SECONDS + hour * 3600 + int(time[3:5]) * 60 + int(time[6:8])
    if zone and zone != "Z":
        seconds -= int(zone[:3]) * 3600 + int(zone[0] + zone[4:]) * 60
    return OrderedValue(family, seconds + _exact(time[8:]) if time[8:] else seconds, "zoned" if zone else "")


def _duration(parts: dict[str, Any], sign: int) -> OrderedValue:
    months = sign * int(_exact(parts.get("years")) * 12 + _exact(parts.get("months")))
    seconds = sign * sum(_exact(parts.get(unit)) * length for unit, length in _UNIT_SECONDS.items())
    ends = [_first_day(year, month + months) * _DAY_SECONDS + seconds for year, month in _DURATION_STARTS]
    return OrderedValue("duration", ends)
