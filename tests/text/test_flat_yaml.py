import random
from pathlib import Path

from odrgen.text.flat_yaml import read_flat
from odrgen.text.yaml_text import parse_yaml


def test_the_short_cut_agrees_with_the_parser_wherever_it_answers():
    rng, path, answered = random.Random(0), Path("a.md"), 0
    values = [
        "a",
        "no",
        "0010",
        "x y",
        "a - b",
        "a ... b",
        "[]",
        "[a, b c]",
        "[a,b]",
        "a # b",
        "a: b",
        "'a'",
        "",
        "- a",
    ]
    for _ in range(1000):
        text = "".join(f"{rng.choice('abcdef')}: {rng.choice(values)}\n" for _ in range(rng.randint(1, 3)))
        if quick := read_flat(text, path, 2):
            answered += 1
            full = parse_yaml(text, path, typed=False, first_line=2)
            assert quick.value == full.value
            for keys in ([], ["a"], ["a", 0], ["a", 1], ["a", 2], ["z"]):
                assert quick.locate(keys) == full.locate(keys), (text, keys)
    assert answered > 100
