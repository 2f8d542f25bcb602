from pathlib import Path

import pytest

from odrgen.base.diagnostics import OdrgenError
from odrgen.text.toml_text import parse_toml

FILE = Path("a.toml")
TEXT = """\
text = \"\"\"
[decoy] \\\"\"\" # "
\"\"\"\"
raw = '''
day = 1'''
day = 2024-01-02 03:04:05.6 # [
a . "b.\\u0063" . 'd' = 1.50
list = [ # ]
  "x]", [1,
  2],
  { k = { "=" = 1 } },
]
[[many]]
[[many]]
name = ""
[many.inner]
[[many.deep]]
1.2 = true
[late.child]
[late]
"""


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (["decoy"], 1),
        (["raw"], 4),
        (["day"], 6),
        (["a", "b.c", "d"], 7),
        (["list", 0], 9),
        (["list", 1, 1], 10),
        (["list", 2, "k", "="], 11),
        (["many", 0, "name"], 13),
        (["many", 1, "name"], 15),
        (["many", 1, "inner"], 16),
        (["many", 1, "deep", 0, "1", "2"], 18),
        (["late", "child"], 19),
        (["late"], 20),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_locate(keys, line, ending):
    assert parse_toml(TEXT.replace("\n", ending), FILE, first_line=101).locate(keys).line == 100 + line


def test_floats_keep_their_digits():
    assert str(parse_toml(TEXT, FILE).value["a"]["b.c"]["d"]) == "1.50"


@pytest.mark.parametrize(
    ("second_line", "code"),
    [
        ("a = 2", "duplicate-key"),
        ("b = word", "toml-syntax"),
        ("b = [1,\n", "toml-syntax"),
        ("b = nan", "number-unusable"),
        ("b = 1e99999", "number-unusable"),
        pytest.param("b = " + "9" * 5000, "number-unusable", id="digits"),
        pytest.param("b = " + "[" * 5000, "nesting-too-deep", id="arrays"),
        pytest.param("b." * 300 + "b = 1", "nesting-too-deep", id="dots"),
    ],
)
def test_faults_name_their_line(second_line, code):
    with pytest.raises(OdrgenError) as raised:
        parse_toml(f"a = 1\n{second_line}", FILE, first_line=10)
    assert [(str(fault.code), fault.location.line) for fault in raised.value.diagnostics] == [(code, 11)]


def test_an_invisible_cause_is_named():
    with pytest.raises(OdrgenError, match="no-break space"):
        parse_toml("a =\xa01", FILE)
