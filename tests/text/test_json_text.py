from decimal import Decimal
from pathlib import Path

import pytest

from odrgen.base.diagnostics import OdrgenError
from odrgen.text.data_files import read_data
from odrgen.text.json_text import parse_json

FILE = Path("a.json")


def test_numbers_keep_their_digits():
    value = parse_json('[1, 0.10, 1e1000, 123456789012345678901234567890, "\\ud83d\\ude00", "\\\\ud800"]', FILE).value
    assert value == [1, Decimal("0.1"), Decimal("1e1000"), 123456789012345678901234567890, "\U0001f600", "\\ud800"]
    assert (type(value[0]), str(value[1])) == (int, "0.10")


@pytest.mark.parametrize(
    ("keys", "place"),
    [((), (2, 1)), (["a"], (2, 2)), (["a", 1], (3, 2)), (["a", 2, "é"], (4, 3)), (["z"], (5, 1)), (["a", 9], (2, 2))],
)
def test_locate(keys, place):
    found = parse_json('\n{"a": ["]\\":",\n [],\n {"\\u00e9"\t: {}}],\n"z": null}', FILE).locate(keys)
    assert (found.line, found.column) == place


@pytest.mark.parametrize(
    ("text", "code", "line", "words"),
    [
        ("[\nNaN]", "number-unusable", 2, "NaN"),
        ("[\n-Infinity]", "number-unusable", 2, "Infinity"),
        ("[\n1e-1001]", "number-unusable", 2, "exponent"),
        ("[\n1e99999999999999999999999]", "number-unusable", 2, "size"),
        pytest.param("[\n" + "9" * 1001 + "]", "number-unusable", 2, "digits", id="digits"),
        ('[\n"\\udc00"]', "lone-surrogate", 2, "udc00"),
        ('{"a": {"a": 1},\n"\\u0061": 2}', "duplicate-key", 2, "line 1"),
        pytest.param("[\n" * 257 + "]" * 257, "nesting-too-deep", 257, "256", id="deep"),
        pytest.param("[" * 200_000, "nesting-too-deep", 1, "256", id="very-deep"),
        ('{\n// note\n"a": 1}', "json-syntax", 2, "comments"),
        ('{"a": 1,\n}', "json-syntax", 1, "trailing comma"),
        ("[1,\n2,\n]", "json-syntax", 2, "trailing comma"),
        ("{'a': 1}", "json-syntax", 1, "quoted"),
        ('{"a":\n[1', "json-syntax", 2, "ends before"),
        ("1\n2", "json-syntax", 2, "more text"),
        ("```json\n{}\n```", "json-syntax", 1, "Markdown fence"),
        ("", "json-syntax", 1, "empty"),
    ],
)
def test_faults_name_their_line_and_cause(text, code, line, words):
    with pytest.raises(OdrgenError) as raised:
        parse_json(text, FILE)
    (fault,) = raised.value.diagnostics
    assert (str(fault.code), fault.location.line) == (code, line)
    assert words in fault.message


def test_all_faults_are_reported_at_once():
    with pytest.raises(OdrgenError) as raised:
        parse_json('{"a": NaN,\n"a": 1,\n"b": "\\ud800"}', FILE)
    assert [fault.location.line for fault in raised.value.diagnostics] == [1, 2, 3]


def test_nesting_up_to_the_limit_is_read():
    assert parse_json("[\n" * 256 + "]" * 256, FILE).locate([0] * 255).line == 256


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("name", "text"), [("a.json", '{\r\n"é": 1.5}'), ("a.YML", "# note\r\né: 1.5\r\n")])
def test_files_are_read_by_suffix_however_they_were_saved(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    data = read_data(tmp_path / name)
    assert (data.value, data.locate(["é"]).line) == ({"é": Decimal("1.5")}, 2)
