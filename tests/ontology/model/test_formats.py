import calendar
import random

import pytest

from odrgen.ontology.model.string_formats import FORMATS, typed_datatype
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.terms import iri_value

EXAMPLES = {
    "date": (["2024-02-29", "0001-12-31"], ["2023-02-29", "2024-1-01", "20240101"]),
    "date-time": (["2024-02-29T23:59:59.5+01:00", "1999-01-01t00:00:00z"], ["2024-02-29T10:00:00"]),
    "time": (["08:30:06Z", "23:59:60Z"], ["24:00:00Z", "22:59:60Z"]),
    "duration": (["P1Y2M3DT4H5M6S", "P2W", "PT1M"], ["P", "P1DT", "P1D2Y"]),
    "email": (["a.b+c@example.org", '"a b"@[192.0.2.1]'], ["a", "a..b@example.org"]),
    "idn-email": (["é@é.example"], ["é"]),
    "hostname": (["a-1.example.org", "a"], ["-a", "a_b", "a" * 64]),
    "idn-hostname": (["é.example"], ["a b", "a-"]),
    "ipv4": (["192.0.2.255"], ["192.0.2.256", "192.0.2.01"]),
    "ipv6": (["::", "1:2:3:4:5:6:7:8", "1::f:192.0.2.1"], ["1::2::3", "1:2"]),
    "uri": (["https://u@example.org:80/a%20?b#c", "urn:a:b", "x://[::1]"], ["/a", "a:b c", "a:é"]),
    "uri-reference": (["", "../a?b", "//example.org/a", "a:b"], ["\\a", "1:a", "#a#"]),
    "iri": (["https://é.example/é?é#é"], ["é"]),
    "iri-reference": (["é/a#b"], ["\\é"]),
    "uri-template": (["/a/{b:1}{?c,d*}"], ["/{a"]),
    "uuid": (["01234567-89ab-CDEF-0123-456789abcdef"], ["0123456789abcdef0123456789abcdef"]),
    "json-pointer": (["", "/a~0/~1"], ["a", "/~2"]),
    "relative-json-pointer": (["0#", "12/a"], ["01", "/a"]),
}


@pytest.mark.parametrize("name", FORMATS)
def test_examples(name):
    good, bad = EXAMPLES[name]
    assert [text for text in [*good, *bad, good[0] + "\n"] if FORMATS[name].matches(text)] == good


def test_dates_are_those_of_the_calendar_and_all_are_typed():
    days = [(2023, month, day) for month in range(14) for day in range(33)] + [(year, 2, 29) for year in range(1, 2500)]
    for year, month, day in days:
        text = f"{year:04}-{month:02}-{day:02}"
        real = 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]
        assert FORMATS["date"].matches(text) == real == (typed_datatype("date", text) == XSD.date)


@pytest.mark.parametrize("time", ["23:59:60Z", "10:00:00z", "10:00:00+14:01", "10:00:00"])
def test_times_outside_xsd_or_the_format_stay_untyped(time):
    assert typed_datatype("time", time) is typed_datatype("date-time", f"2024-01-01T{time}") is None


@pytest.mark.parametrize("time", ["00:00:00Z", "23:59:59.1234567891-14:00"])
def test_rdflib_accepts_what_is_typed(time):
    from rdflib import Literal

    for name, text in (("time", time), ("date-time", f"0001-01-01T{time}"), ("date", "0001-01-01")):
        assert Literal(text, datatype=iri_value(typed_datatype(name, text))).ill_typed is False


@pytest.mark.long
@pytest.mark.parametrize("name", FORMATS)
def test_edited_examples_get_the_verdict_that_two_validators_share(name):
    from jsonschema import Draft202012Validator

    second = pytest.importorskip("jsonschema_rs").Draft202012Validator({"format": name}, validate_formats=True)
    rng, wrong = random.Random(name), []
    for _ in range(1500):
        text = rng.choice([*EXAMPLES[name][0], *EXAMPLES[name][1]])
        for _ in range(rng.randint(1, 2)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(["", *"0169aTZ-+.:/@#%[]{}~_ é\n"]) + text[at + rng.randint(0, 1) :]
        verdict = second.is_valid(text)
        if verdict != FORMATS[name].matches(text):
            wrong += [(text, verdict)] * (verdict == Draft202012Validator.FORMAT_CHECKER.conforms(text, name))
    assert wrong == []
