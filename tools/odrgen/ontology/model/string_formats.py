"""The string formats that shapes assert, each as a pattern built from its RFC's grammar.

The patterns are XPath, so they have no lookaround: what a grammar cannot say is refused by a pattern of its own.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from types import MappingProxyType

from odrgen.ontology.model.constraints import FINAL_NEWLINE, Pattern
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.terms import Term

_HEX = "[0-9A-Fa-f]"
_PERCENT = f"%{_HEX}{{2}}"

_FOURTH = "(?:0[48]|[2468][048]|[13579][26])"
_MONTH_DAY = "(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)"
_YEAR = "(?:[1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])"
_DATE = f"(?:{_YEAR}-{_MONTH_DAY}|(?:[0-9]{{2}}{_FOURTH}|{_FOURTH}00)-02-29)"
_HOUR_MINUTE = "(?:[01][0-9]|2[0-3]):[0-5][0-9]"
_FRACTION = r"(?:\.[0-9]+)?"
_CLOCK = f"{_HOUR_MINUTE}:[0-5][0-9]{_FRACTION}"
_XSD_TIME = f"{_CLOCK}(?:Z|[+-](?:(?:0[0-9]|1[0-3]):[0-5][0-9]|14:00))"
_TIME = (
    f"(?:{_CLOCK}(?:[Zz]|[+-]{_HOUR_MINUTE})|23:59:60{_FRACTION}[Zz]|{_HOUR_MINUTE}:60{_FRACTION}[+-]{_HOUR_MINUTE})"
)
_JSON_POINTER = "(?:/(?:[^~]|~[01])*)?"

_OCTET = "(?:25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])"
_IPV4 = rf"{_OCTET}(?:\.{_OCTET}){{3}}"

# JavaScript without the `u` flag throws on a range that starts above U+FFFF. It can read one that only ends there, if
# another range spans the surrogates. So each grammar takes every high character, and refusals narrow that.
_SURROGATES = "\ud7ff-\ufffd"
_NOT_ASCII = f"\x80-\U0010fffd{_SURROGATES}"
_WIDE = f"\xa0-\U0010fffd{_SURROGATES}"
_NO_CHARACTER = Pattern("[\ufdd0-\ufdef\ufff0-\ufffd]")
# The blocks that hold letters, less the commonest punctuation and symbols. IDNA's full tables are not applied.
_WIDE_LETTERS = (
    "\xb7\xc0-\xd6\xd8-\xf6\xf8-\u1fff\u200c\u200d\u2c00-\u2dff\u3005-\u3007\u302a-\u302d\u303c\u3041-\ud7ff"
    "\uf900-\ufdcf"
)
_HIGH_OR_CONTROL = "[^\\t-\ud7ff\ue000-\ufffd]"


def _above(last: str) -> str:
    """Return a class of the characters after one that is above U+FFFF, and of controls that no format allows."""
    return f"[^\\t-{last}{_SURROGATES}]"


def _units(letters: str) -> str:
    """Return a grammar for one or more of these units of a duration, in order."""
    amounts = [f"[0-9]+{letter}" for letter in letters]
    choices = (first + "".join(f"(?:{later})?" for later in amounts[at:]) for at, first in enumerate(amounts, 1))
    return f"(?:{'|'.join(choices)})"


def _ipv6() -> str:
    group = f"{_HEX}{{1,4}}"
    last_two = f"(?:{group}:{group}|{_IPV4})"

    def gap(most: int) -> str:
        return f"(?:(?:{group}:){{0,{most - 1}}}{group})?::" if most else "::"

    starts = [f"(?:{group}:){{6}}", *(f"{gap(before)}(?:{group}:){{{5 - before}}}" for before in range(6))]
    return f"(?:(?:{'|'.join(starts)}){last_two}|{gap(6)}{group}|{gap(7)})"


def _hostname(more: str = "", dot: str = r"\.", other: str = "") -> str:
    def one(extra: str) -> str:
        members = f"[A-Za-z0-9{more}{extra}]"
        return f"(?:{members}|{other})" if other else members

    label = f"{one('')}(?:{one('-')}{{0,61}}{one('')})?"
    return f"{label}(?:{dot}{label})*"


def _email(more: str = "") -> str:
    atom = f"[A-Za-z0-9!#$%&'*+/=?^_`{{|}}~{more}-]+"
    quoted = rf'"(?:[\t !#-\[\]-~{more}]|\\[ -~])*"'
    return rf"(?:{atom}(?:\.{atom})*|{quoted})@(?:{_hostname(more)}|\[(?:{_IPV4}|IPv6:{_ipv6()})\])"


def _uri(more: str = "", *, relative: bool = False) -> str:
    def one(extra: str) -> str:
        return f"(?:[A-Za-z0-9._~!$&'()*+,;={more}{extra}-]|{_PERCENT})"

    scheme = "[A-Za-z][A-Za-z0-9+.-]*:"
    host = rf"(?:\[(?:{_ipv6()}|[Vv]{_HEX}+\.[A-Za-z0-9._~!$&'()*+,;=:-]+)\]|{one('')}*)"
    segments = f"(?:/{one(':@/')}*)?"
    rootless = f"{one(':@')}+{segments}"
    rooted = f"//(?:{one(':')}*@)?{host}(?::[0-9]*)?{segments}|/(?:{rootless})?"
    if relative:
        start = f"(?:(?:{scheme})?(?:{rooted})|{scheme}(?:{rootless})?|{one('@')}+{segments})?"
    else:
        start = f"{scheme}(?:{rooted}|{rootless})?"
    return rf"{start}(?:\?{one(':@/?')}*)?(?:#{one(':@/?')}*)?"


def _uri_template() -> str:
    character = f"(?:[A-Za-z0-9_]|{_PERCENT})"
    variable = rf"{character}(?:\.?{character})*(?::[1-9][0-9]{{0,3}}|\*)?"
    return rf"(?:[!#$&-;=?-\[\]_a-z~{_WIDE}]|{_PERCENT}|\{{[+#./;?&=,!@|]?{variable}(?:,{variable})*\}})*"


def _wrong_leap_seconds() -> Iterator[Pattern]:
    """Return patterns for second 60 outside the minute that is 23:59 in UTC: one for each field that can be wrong."""
    hours, tens, units = range(24), range(6), range(10)
    # Each pair is a local time and an offset that agree in one field. An offset ahead of UTC is a minute later.
    fields: list[Iterable[tuple[str, str]]] = [
        [
            *((f"{hour:02}:..", f"-{23 - hour:02}") for hour in hours),
            *((f"{hour:02}:(?:[0-4].|5[0-8])", rf"\+{hour:02}") for hour in hours),
            *((f"{hour:02}:59", rf"\+{(hour + 1) % 24:02}") for hour in hours),
        ],
        [
            *((f"{ten}.", f"-..:{5 - ten}") for ten in tens),
            *((f"{ten}[0-8]", rf"\+..:{ten}") for ten in tens),
            *((f"{ten}9", rf"\+..:{(ten + 1) % 6}") for ten in tens),
        ],
        [
            *((f"{unit}", f"-..:.{9 - unit}") for unit in units),
            *((f"{unit}", rf"\+..:.{(unit + 1) % 10}") for unit in units),
        ],
    ]
    for pairs in fields:
        agreeing = Pattern("|".join(f"{local}:60[.0-9]*{offset}" for local, offset in pairs))
        yield Pattern(":60[.0-9]*[+-]", (agreeing,))


def _whole(grammar: str, *refused: Pattern) -> Pattern:
    return Pattern(f"^{grammar}$", (FINAL_NEWLINE, *refused))


_LONG_NAME = Pattern(r"^[\s\S]{254}")
_LONG_DOMAIN = Pattern("@[^@]{254}[^@]*$")
_PRIVATE_OUTSIDE_QUERY = Pattern("(?:^[^?]*|#[^#]*)(?:[\ue000-\uf8ff]|" + _above("\U000efffd") + ")")
_NO_LETTER = Pattern("^[\u0300-\u036f]|" + _above("\U0003fffd"))
_HIGHEST_IS_A_SYMBOL = Pattern(_above("\U0001efff"), (Pattern(_above("\U0001ffff")),))

FORMATS: Mapping[str, Pattern] = MappingProxyType(
    {
        "date": _whole(_DATE),
        "date-time": _whole(f"{_DATE}[Tt]{_TIME}", *_wrong_leap_seconds()),
        "time": _whole(_TIME, *_wrong_leap_seconds()),
        "duration": _whole(f"P(?:[0-9]+W|{_units('YMD')}(?:T{_units('HMS')})?|T{_units('HMS')})"),
        "email": _whole(_email(), _LONG_DOMAIN),
        "idn-email": _whole(_email(_NOT_ASCII), _LONG_DOMAIN),
        "hostname": _whole(_hostname(), _LONG_NAME),
        "idn-hostname": _whole(
            _hostname(_WIDE_LETTERS, "[.\u3002\uff0e\uff61]", _HIGH_OR_CONTROL),
            _LONG_NAME,
            _NO_LETTER,
            _HIGHEST_IS_A_SYMBOL,
        ),
        "ipv4": _whole(_IPV4),
        "ipv6": _whole(_ipv6()),
        "uri": _whole(_uri()),
        "uri-reference": _whole(_uri(relative=True)),
        "iri": _whole(_uri(_WIDE), _NO_CHARACTER, _PRIVATE_OUTSIDE_QUERY),
        "iri-reference": _whole(_uri(_WIDE, relative=True), _NO_CHARACTER, _PRIVATE_OUTSIDE_QUERY),
        "uri-template": _whole(_uri_template(), _NO_CHARACTER),
        "uuid": _whole(f"{_HEX}{{8}}(?:-{_HEX}{{4}}){{3}}-{_HEX}{{12}}"),
        # A pointer's last key may end in a line break.
        "json-pointer": Pattern(f"^{_JSON_POINTER}$", (Pattern("^[^/]"),)),
        "relative-json-pointer": Pattern(f"^(?:0|[1-9][0-9]*)(?:#|{_JSON_POINTER})$", (Pattern("^[^/]*[^/0-9#]"),)),
    }
)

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
