"""The string formats that shapes assert, each as one regular expression built from its RFC's grammar."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import MappingProxyType

from odrgen.rdf.namespaces import XSD
from odrgen.rdf.terms import Term

_END = r"$(?!\n)"
_HEX = "[0-9A-Fa-f]"
_PERCENT = f"%{_HEX}{{2}}"

_FOURTH = "(?:0[48]|[2468][048]|[13579][26])"
_MONTH_DAY = "(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)"
_DATE = f"(?:(?!0000)[0-9]{{4}}-{_MONTH_DAY}|(?:[0-9]{{2}}{_FOURTH}|{_FOURTH}00)-02-29)"
_HOUR_MINUTE = "(?:[01][0-9]|2[0-3]):[0-5][0-9]"
_FRACTION = r"(?:\.[0-9]+)?"
_CLOCK = f"{_HOUR_MINUTE}:[0-5][0-9]{_FRACTION}"
_XSD_TIME = f"{_CLOCK}(?:Z|[+-](?:(?:0[0-9]|1[0-3]):[0-5][0-9]|14:00))"
_DURATION = (
    "P(?:[0-9]+W|(?=[0-9T])(?:[0-9]+Y)?(?:[0-9]+M)?(?:[0-9]+D)?(?:T(?=[0-9])(?:[0-9]+H)?(?:[0-9]+M)?(?:[0-9]+S)?)?)"
)

_OCTET = "(?:25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])"
_IPV4 = rf"{_OCTET}(?:\.{_OCTET}){{3}}"

_WIDE = "\\u00A0-\\uD7FF\\uF900-\\uFDCF\\uFDF0-\\uFFEF\U00010000-\U000efffd"
_PRIVATE = "\\uE000-\\uF8FF\U000f0000-\U0010fffd"
_NOT_ASCII = "\\u0080-\U0010fffd"
# The blocks that hold letters, less the commonest punctuation and symbols. IDNA's full tables are not applied.
_WIDE_LETTERS = (
    "\\u00B7\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u1FFF\\u200C\\u200D\\u2C00-\\u2DFF\\u3005-\\u3007\\u302A-\\u302D"
    "\\u303C\\u3041-\\uD7FF\\uF900-\\uFDCF\U00010000-\U0001efff\U00020000-\U0003fffd"
)


def _ipv6() -> str:
    group = f"{_HEX}{{1,4}}"
    last_two = f"(?:{group}:{group}|{_IPV4})"

    def gap(most: int) -> str:
        return f"(?:(?:{group}:){{0,{most - 1}}}{group})?::" if most else "::"

    starts = [f"(?:{group}:){{6}}", *(f"{gap(before)}(?:{group}:){{{5 - before}}}" for before in range(6))]
    return f"(?:(?:{'|'.join(starts)}){last_two}|{gap(6)}{group}|{gap(7)})"


def _hostname(more: str = "", dot: str = r"\.") -> str:
    label = f"(?!-)[A-Za-z0-9{more}-]{{1,63}}(?<!-)"
    return f"(?!.{{254}}){label}(?:{dot}{label})*"


def _email(more: str = "") -> str:
    atom = f"[A-Za-z0-9!#$%&'*+/=?^_`{{|}}~{more}-]+"
    quoted = rf'"(?:[\t !#-\[\]-~{more}]|\\[ -~])*"'
    return rf"(?:{atom}(?:\.{atom})*|{quoted})@(?:{_hostname(more)}|\[(?:{_IPV4}|IPv6:{_ipv6()})\])"


def _uri(more: str = "", in_query: str = "", *, relative: bool = False) -> str:
    plain = f"A-Za-z0-9._~!$&'()*+,;={more}"

    def run(extra: str) -> str:
        return f"(?:[{plain}{extra}-]|{_PERCENT})*"

    scheme = "[A-Za-z][A-Za-z0-9+.-]*:"
    start = f"(?:{scheme}|(?![^/?#:]*:))" if relative else scheme
    host = rf"(?:\[(?:{_ipv6()}|[Vv]{_HEX}+\.[A-Za-z0-9._~!$&'()*+,;=:-]+)\]|{run('')})"
    authority = f"//(?:{run(':')}@)?{host}(?::[0-9]*)?(?![^/?#])"
    return rf"{start}(?:{authority}|(?!//)){run(':@/')}(?:\?{run(':@/?' + in_query)})?(?:#{run(':@/?')})?"


def _uri_template() -> str:
    character = f"(?:[A-Za-z0-9_]|{_PERCENT})"
    variable = rf"{character}(?:\.?{character})*(?::[1-9][0-9]{{0,3}}|\*)?"
    return rf"(?:[!#$&-;=?-\[\]_a-z~{_WIDE}{_PRIVATE}]|{_PERCENT}|\{{[+#./;?&=,!@|]?{variable}(?:,{variable})*\}})*"


def _leap_second() -> str:
    """Second 60 of the minute that is 23:59 in UTC. Each lookahead ties one field to the same field of the offset."""

    def digit(before: int, pairs: Iterable[tuple[int, int]]) -> str:
        after = "." * (4 - before)
        return f"(?=.{{{before}}}(?:{'|'.join(f'{local}.*{offset}{after}$' for local, offset in pairs)}))"

    def hour(offset_of: Callable[[int], int]) -> str:
        return f"(?=(?:{'|'.join(f'{local:02}.*{offset_of(local):02}' for local in range(24))}):..$)"

    behind = (
        hour(lambda h: 23 - h) + digit(3, ((d, 5 - d) for d in range(6))) + digit(4, ((d, 9 - d) for d in range(10)))
    )
    same_ten = digit(3, ((d, d) for d in range(6))) + digit(4, ((d, d + 1) for d in range(9)))
    next_ten = digit(3, ((d, d + 1) for d in range(5))) + digit(4, [(9, 0)])
    ahead = f"(?:{hour(lambda h: h)}(?:{same_ten}|{next_ten})|{hour(lambda h: (h + 1) % 24)}(?=..:59.*00$))"
    local = f"{_HOUR_MINUTE}:60{_FRACTION}"
    return rf"23:59:60{_FRACTION}[Zz]|(?={local})(?:{behind}{local}-|{ahead}{local}\+){_HOUR_MINUTE}"


_TIME = f"(?:{_CLOCK}(?:[Zz]|[+-]{_HOUR_MINUTE})|{_leap_second()})"
_JSON_POINTER = "(?:/(?:[^~]|~[01])*)?"
_GRAMMARS = {
    "date": _DATE,
    "date-time": f"{_DATE}[Tt]{_TIME}",
    "time": _TIME,
    "duration": _DURATION,
    "email": _email(),
    "idn-email": _email(_NOT_ASCII),
    "hostname": _hostname(),
    "idn-hostname": r"(?![\u0300-\u036F])" + _hostname(_WIDE_LETTERS, r"[.\u3002\uFF0E\uFF61]"),
    "ipv4": _IPV4,
    "ipv6": _ipv6(),
    "uri": _uri(),
    "uri-reference": _uri(relative=True),
    "iri": _uri(_WIDE, _PRIVATE),
    "iri-reference": _uri(_WIDE, _PRIVATE, relative=True),
    "uri-template": _uri_template(),
    "uuid": f"{_HEX}{{8}}(?:-{_HEX}{{4}}){{3}}-{_HEX}{{12}}",
    "json-pointer": _JSON_POINTER,
    "relative-json-pointer": f"(?:0|[1-9][0-9]*)(?:#|{_JSON_POINTER})",
}

FORMATS: Mapping[str, str] = MappingProxyType({name: f"^{grammar}{_END}" for name, grammar in _GRAMMARS.items()})
"""For `re.search`. A final newline passes only in a JSON Pointer, where it is part of the last key."""

_TYPED = {
    "date": (XSD.date, _DATE),
    "date-time": (XSD.dateTime, f"{_DATE}T{_XSD_TIME}"),
    "time": (XSD.time, _XSD_TIME),
}
TYPED_FORMATS: Mapping[str, Term] = {name: datatype for name, (datatype, _) in _TYPED.items()}
"""The formats whose valid values are lifted as typed literals."""


def typed_datatype(format: str, text: str) -> Term | None:
    """Return the XSD datatype of text that is valid both for a format and for that datatype.

    Every valid date has one. A valid time has none if it has a leap second, a lower-case `t` or `z`, or an offset
    beyond 14 hours.
    """
    return _TYPED[format][0] if format in _TYPED and _typed_form(format).fullmatch(text) else None


@cache
def _typed_form(format: str) -> re.Pattern[str]:
    return re.compile(_TYPED[format][1])
