"""Literals are judged by XSD's rules, and patterns by XPath's."""

import pytest

from odrgen.rdf.terms import literal
from shacl_graphs import accepts

HUGE = "9" * 5000
# For each datatype, some of its lexical forms and some other texts, separated by bars.
LEXICAL_FORMS = {
    "integer": (f"0|-0|+007|{HUGE}", "|1_000|1.0| 1|1\n|\u0661"),
    "decimal": ("1|1.|.5|-0.50", ".|1e3|NaN|1,5"),
    "double": ("1|1e400|-INF|+INF|NaN|.5E-3", "inf|Infinity|nan|1e|0x1"),
    "boolean": ("true|false|1|0", "True|yes|01"),
    "byte": ("-128|127|+0127", "128|-129"),
    "unsignedLong": ("18446744073709551615|-0", "18446744073709551616|-1"),
    "positiveInteger": (f"1|{HUGE}", "0"),
    "date": ("2024-02-29|2000-02-29Z|-0044-03-15|12345-01-01+14:00", "1900-02-29|2023-04-31|20230101|2023-01-01+14:01"),
    "dateTime": (
        "2020-01-01T24:00:00Z|2020-01-01T00:00:00.1234567891",
        "2020-01-01|2020-01-01T24:00:01|2020-01-01 00:00:00",
    ),
    "dateTimeStamp": ("2020-01-01T00:00:00-05:00", "2020-01-01T00:00:00"),
    "time": ("24:00:00|23:59:59.9Z", "12:00|23:59:60|12:00:00z"),
    "gYear": ("2020|0000|-0001Z", "20|02020"),
    "gYearMonth": ("2020-12", "2020-13"),
    "gMonthDay": ("--02-29", "--02-30"),
    "gDay": ("---31", "---32"),
    "duration": ("P1Y|-P1Y2M3DT4H5M6.7S|PT0S", "P|PT|P1YT|P1W|P1.5Y|P1M1Y"),
    "dayTimeDuration": ("P1DT1M", "P1M"),
    "yearMonthDuration": ("P1Y1M", "P1D"),
    "hexBinary": ("|0aFF", "a|0g"),
    "base64Binary": ("|YQ==|YWI=|YW Jj", "Y|YR==|YWJj "),
    "token": ("|a b", " a|a  b|a\tb"),
    "language": ("en|de-CH-1996", "|en_GB"),
    "NCName": ("a.b|\u00e9", "a:b|1a"),
    "anyURI": ("|not even a URI", None),
}


@pytest.mark.parametrize("name", LEXICAL_FORMS)
def test_a_datatype_has_xsds_lexical_forms(name):
    for is_valid, texts in zip((True, False), LEXICAL_FORMS[name], strict=True):
        for text in texts.split("|") if texts else ():
            assert accepts(f"sh:datatype xsd:{name}", f"{literal(text)}^^xsd:{name}") == is_valid, text


def typed(name, *texts):
    return tuple(f'"{text}"^^xsd:{name}' for text in texts)


@pytest.mark.parametrize(
    ("left", "right", "relation"),
    [
        ("1", "1.0", "="),
        ("0.1", "1e-1", "="),
        ("0.1", *typed("float", "0.1"), "="),
        ("1e-1", *typed("float", "0.1"), "<"),
        (*typed("byte", "007"), "7.5", "<"),
        (f"{HUGE}.1", f"{HUGE}.2", "<"),
        (f"-{HUGE}", "1e0", "<"),
        ("1e308", *typed("float", "1e39"), "<"),
        (*typed("double", "NaN", "NaN"), None),
        (*typed("byte", "1", "200"), None),
        ("1", '"2"', None),
        ("false", "true", "<"),
        ("false", "1", None),
        ('"Z"', '"a"', "<"),
        ('"a"@en', '"b"@en', None),
        (*typed("dateTime", "2020-12-31T24:00:00", "2021-01-01T00:00:00"), "="),
        (*typed("dateTime", "2020-01-01T00:00:00-00:30", "2020-01-01T00:30:00Z"), "="),
        (*typed("dateTime", "2020-01-01T00:00:00.0000001", "2020-01-01T00:00:00.0000002"), "<"),
        (*typed("dateTime", "2020-01-01T00:00:00", "2020-01-01T14:00:00Z"), None),
        (*typed("dateTime", "2020-01-01T00:00:00", "2020-01-01T14:00:01Z"), "<"),
        (*typed("date", "-0001-12-31", "10000-01-01Z"), "<"),
        (*typed("date", "2020-01-01"), *typed("dateTime", "2021-01-01T00:00:00"), None),
        (*typed("time", "24:00:00", "00:00:01"), "<"),
        (*typed("duration", "P1Y", "P12M"), "="),
        (*typed("duration", "P1M", "P30D"), None),
        (*typed("duration", "P1M", "P32D"), "<"),
        (*typed("duration", "-P1D", "PT1S"), "<"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_values_are_in_xsds_order(left, right, relation):
    assert accepts(f"sh:maxExclusive {right}", left) == accepts(f"sh:minExclusive {left}", right) == (relation == "<")
    assert accepts(f"sh:maxInclusive {right}", left) == (relation is not None)
    assert accepts(f"sh:minInclusive {right}", left) == (relation == "=")


@pytest.mark.parametrize(
    ("pattern", "flags", "matching", "other"),
    [
        ("a$", "", "ba", "a\n"),
        ("^b$", "m", "a\nb\nc", "ab"),
        ("a[$]", "", "a$", "a"),
        ("a.b", "", "a b", "a\rb"),
        ("a.b", "s", "a\nb", "ab"),
        ("^a b[ ]c$", "x", "ab c", "a b c"),
        ("A.", "qi", "a.", "ab"),
        (r"^\p{Lu}\P{Lu}$", "i", "\u00c9a", "\u00e9a"),
        (r"^[\p{IsGreek}\d]+$", "", "\u03b11", "a"),
        (r"^\p{IsLatin-1Supplement}$", "", "\u00e9", "e"),
        (r"^\i\c*$", "", "_a-1", "-a"),
        (r"^[\I][^\C]$", "", "11", "a1"),
        ("^[a-z-[aeiou]]+$", "", "xyz", "xaz"),
        ("^[a-z-[a-f-[c]]]{2}$", "", "cz", "bz"),
        ("^[^a-[b]]$", "", "c", "b"),
        (r"\\p{2}", "", "\\pp", "p"),
        # These have Python's meaning.
        (r"^\w+\s$", "", "a_\u00e9\u00a0", "a+b "),
        (r"(?<!a)b(?=\u0063)", "", "bc", "abc"),
        ("(?s:a.)b.", "", "a\nbc", "a\nb\n"),
        ("(?m)a$", "", "a\nb", "ab"),
        ("^[][]+$", "", "[]", "a"),
    ],
)
def test_patterns_are_read_as_xpath_reads_them(pattern, flags, matching, other):
    constraints = f'sh:pattern {literal(pattern)} ; sh:flags "{flags}"'
    assert accepts(constraints, literal(matching))
    assert not accepts(constraints, literal(other))
