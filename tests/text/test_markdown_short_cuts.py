import random
from pathlib import Path

from odrgen.text.markup import markdown, parse_source
from odrgen.text.markup.markdown_inline import new_parser

LINES = ["", "", "# a", "## b ##", "#", "# a | b", "-|-", "text", "- a", "- [b](c)", "* **d**", "- [e]: f", "  more"]
LINES += ["  - in", "> q", "> # h", "- # i", "===", "---", "1. j", "    code", "```", "- k ", "#  l\t"]


def test_the_short_cuts_give_what_the_full_rules_give(monkeypatch):
    chance = random.Random(0)
    texts = ["a\n\n" + "\n".join(chance.choices(LINES, k=chance.randint(1, 6))) for _ in range(1500)]
    quick = [parse_source(text, Path("a.md")).blocks for text in texts]
    full = new_parser()
    monkeypatch.setattr(markdown, "_parser", lambda: full)
    for text, blocks in zip(texts, quick, strict=True):
        assert parse_source(text, Path("a.md")).blocks == blocks, text


def test_a_callout_s_fences_are_directives():
    blocks = parse_source(":::note Mind\nText\n:::\n", Path("a.md")).blocks
    assert [(block.kind, block.info) for block in blocks] == [
        ("directive", "note Mind"),
        ("paragraph", ""),
        ("directive", ""),
    ]
