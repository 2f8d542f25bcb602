from decimal import Decimal
from pathlib import Path

import pytest
import yaml

from odrgen.base.diagnostics import OdrgenError
from odrgen.text import yaml_text
from odrgen.text.yaml_text import parse_yaml

FILE = Path("a.yaml")
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 10}]\n" for n in range(12))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(300))


@pytest.fixture(autouse=True, params=["as installed", "without libyaml"])
def parser(request, monkeypatch):
    if request.param == "without libyaml":
        monkeypatch.setattr(yaml_text, "_PARSER", yaml.BaseLoader)


def test_untyped_scalars_are_text():
    value = parse_yaml("a: [0010, no, 1.10, 2026-02-30, null, true]\nb:", FILE, typed=False).value
    assert value == {"a": ["0010", "no", "1.10", "2026-02-30", "null", "true"], "b": ""}


def test_typed_scalars_are_json_values_and_keys_are_text():
    text = "1: [no, 0010, 2026-02-30, 1_0, 1:30, '7', !!str 7]\nnull: [-7, 0x1F, 1.10, 1e3, True, ~]\n.inf:"
    assert repr(parse_yaml(text, FILE, typed=True).value) == repr(
        {
            "1": ["no", "0010", "2026-02-30", "1_0", "1:30", "7", "7"],
            "null": [-7, 31, Decimal("1.10"), Decimal("1e3"), True, None],
            ".inf": None,
        }
    )


def test_merged_keys_yield_to_own_keys_and_are_located_where_written():
    text = "a: &a {x: 1, y: é😀}\nb: &b {y: 3, z: 3}\nc:\n  <<: [*a, *b]\n  x: 2"
    data = parse_yaml(text, FILE, typed=True, first_line=11)
    assert data.value["c"] == {"x": 2, "y": "é😀", "z": 3}
    assert [data.locate(["c", key]).line for key in "xyz?"] == [15, 11, 12, 13]
    assert data.locate(["c", "x"]).column == 3


def test_an_empty_document_is_none():
    assert parse_yaml("# nothing\n", FILE, typed=True).value is None


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("a: 1\n'a': 2", "duplicate-key", 2),
        ("a: 1\nb: .nan", "number-unusable", 2),
        ("a: 1\nb: c: d", "yaml-syntax", 2),
        ("a:\n\tb: 1", "yaml-syntax", 2),
        ("a: 1\nb: 'open\nc: 1\n", "yaml-syntax", 2),
        ("é: ééé\nb: \x07", "yaml-syntax", 2),
        ("a: 1\nb: !include c", "yaml-syntax", 2),
        ("a: 1\nb: {{c}}", "yaml-syntax", 2),
        ("a: 1\n<<: text", "yaml-syntax", 2),
        ("a: 1\n---\nb: 1", "yaml-syntax", 3),
        ("a: 1\nb: *c", "yaml-alias", 2),
        ("a: &a\n  - *a", "yaml-alias", 2),
        pytest.param(BOMB, "yaml-alias", 7, id="bomb"),
        pytest.param(CHAIN, "nesting-too-deep", 256, id="chain"),
        pytest.param("- " * 100_000, "nesting-too-deep", 1, id="deep"),
    ],
)
def test_faults_name_their_line(text, code, line):
    with pytest.raises(OdrgenError) as raised:
        parse_yaml(text, FILE, typed=True)
    assert [(str(fault.code), fault.location.line) for fault in raised.value.diagnostics] == [(code, line)]


@pytest.mark.parametrize("escape", ["\\ud800", "\\U00110000", "\\UFFFFFFFF"])
def test_an_escape_that_is_no_character_is_refused(escape):
    with pytest.raises(OdrgenError) as raised:
        parse_yaml(f'a: 1\nb: "{escape}"', FILE, typed=True)
    assert raised.value.diagnostics[0].location.line == 2


@pytest.mark.parametrize("start", ["# A note\n\ufeff", "\ufeff# One\n\n\ufeff# Two\n", "# A note\n\ufeff---\n"])
def test_a_byte_order_mark_may_follow_comment_lines(start):
    data = parse_yaml(f"{start}a: 1\nb: 2\n", Path("a.yaml"), typed=True)
    assert (data.value, data.locate(["b"]).line) == ({"a": 1, "b": 2}, start.count("\n") + 2)
