import random

import pytest

from odrgen.ontology.model.data_paths import PathStep, format_path, parse_path


@pytest.mark.parametrize("text", ["a.b[].c", "$.a.b[*].c", "/a/b[]/c", "/a/b/-/c", """$['a']["b"][].c""", " a.b.[].c "])
def test_spellings_of_one_path(text):
    assert parse_path(text) == (PathStep("a"), PathStep("b", 1), PathStep("c"))


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("$", ()),
        ("$schema", (PathStep("$schema"),)),
        ("$[][].a", (PathStep("", 2), PathStep("a"))),
        (r"a\.b\[\*\\", (PathStep("a.b[*\\"),)),
        ('a["x.*"]', (PathStep("a"), PathStep("x.*"))),
        ("/a~1b~0.c", (PathStep("a/b~.c"),)),
        ("**.due*[]", (PathStep("**", 0, True), PathStep("due*", 1, True))),
    ],
)
def test_roots_escapes_and_wildcards(text, steps):
    assert parse_path(text) == steps


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("a..b", "no key before"),
        ("a.", "ends in a dot"),
        ("a[0]", "picks one item"),
        ("/a/0", "index or a key"),
        ("a[]b", "dot is missing"),
        ("a[b", "opens neither"),
        ("a\\", "ends in a backslash"),
        (r"a\b", "not an escape"),
        (r"a*\*", "both"),
        ("a. b", "space around"),
        ("a." * 200 + "a", "limit of 200"),
    ],
)
def test_a_bad_path_is_refused_with_its_reason(text, reason):
    with pytest.raises(ValueError, match=reason):
        parse_path(text)


@pytest.mark.long
def test_any_keys_survive_formatting():
    chance = random.Random(1)
    for _ in range(2000):
        keys = [
            "".join(chance.choices("a.[]*\\$/ \"'\né0", k=chance.randint(1, 3))) for _ in range(chance.randint(0, 3))
        ]
        steps = tuple(PathStep(key, chance.randint(0, 2)) for key in keys)
        assert parse_path(format_path(steps)) == steps


def test_a_key_is_quoted_by_the_pinned_unicode_tables():
    # U+31350 is a letter since Unicode 15, and so unassigned to Python 3.11.
    assert format_path([PathStep("a \U00031350")]) == "a \U00031350"
    assert format_path([PathStep("a\u00a0b")]) == '["a\u00a0b"]'
