import random
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from odrgen.base.diagnostics import OdrgenError
from odrgen.text.markup import SUFFIXES, parse_source, read_source
from odrgen.text.markup.enrichment import enrich

SAMPLES = {
    "a.md": "# Title\n\n## Part\n\nSome `a\nb` **bold** [text][r].\n\n- one\n  - two\n\n| A | B |\n|-|-|\n| 1 | 2 |\n\n"
    "```py\n# No [x](y)\n```\n\n<!--\n# No [x](y)\n-->\n\n[r]: b.txt\n",
    "a.html": "<h1>Title</h1>\n\n<h2>Part</h2>\n<script>'<h1>No</h1>'</script>\n"
    "<p>Some\n<b>bold</b> <a href=b.txt>text</a>\n\n"
    "<ul><li>one\n<ul><li>two</ul></ul>\n\n<table><tr><th>A<th>B\n\n<tr><td>1<td>2</table>\n\n"
    "<pre><code class=language-py># No</code></pre><!-- <a href=y>x</a> -->",
    "a.rst": "Title\n=====\nPart\n----\nSome\n**bold** text_.\n\n"
    "- one\n\n  - two\n\n.. list-table::\n   :header-rows: 1\n\n"
    "   * - A\n     - B\n"
    "   * - 1\n     - 2\n\n.. code-block:: py\n\n   # No `x <y>`_\n\n.. `x <y>`_\n\n.. _text: b.txt\n",
    "a.adoc": "= Title\n:to: b.txt\n== Part\n\nSome\n*bold* link:{to}[text].\n\n* one\n** two\n\n"
    "|===\n|A |B\n\n|1\n|2\n|===\n\n"
    "[source,py]\n----\n# No link:y[x]\n----\n\n////\n== No\n////\n",
}


def of_kind(source, kind):
    return [block for top in source.blocks for block in top.walk() if block.kind == kind]


def codes(source):
    return [str(found.code) for found in source.diagnostics]


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("front", ["", "---\nid: 010\n---\n", "+++\nid = '010'\n+++\n"])
def test_every_markup_gives_the_same_structure(name, front):
    source = parse_source(front + SAMPLES[name], Path(name))
    above = source.front_matter_end
    assert (source.front_matter.value, above) == ({"id": "010"}, 3) if front else source.front_matter is None
    assert [(b.text, b.level, b.line - above) for b in of_kind(source, "heading")] == [("Title", 1, 1), ("Part", 2, 3)]
    assert [(s.text, s.target, s.line - above) for s in enrich(source).links] == [("text", "b.txt", 6)]
    assert [source.plain(item.children[0]) for item in of_kind(source, "list")[0].walk() if item.kind == "item"] == [
        "one",
        "two",
    ]
    rows = [(row.info, [source.plain(cell) for cell in row.children]) for row in of_kind(source, "row")]
    assert rows == [("head", ["A", "B"]), ("", ["1", "2"])]
    assert [block.info for block in of_kind(source, "code")] == ["py"]
    assert codes(source) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rst", "\n:Status: **Done**\n"),
        ("a.adoc", "= T\n:Status: Done"),
        ("a.html", "\n<meta name=Status content=Done>"),
    ],
)
def test_attributes(name, text):
    assert parse_source(text, Path(name)).attributes == (("Status", "Done", 2),)


def test_rst_blocks_have_their_real_lines():
    text = (
        "===\nw01\n===\n\n".replace("w01", "w02")
        + "w05\n  w06\n\n+-----+\n| w09 |\n+-----+\n\n===  ===\nw13  w13\n===  ===\n\n"
    )
    text += ".. note:: w16\n\n   w18\n\nw20::\n\n  w22\n\n| w24\n\n:w26: w26\n"
    found = [block for top in parse_source(text, Path("a.rst")).blocks for block in top.walk() if block.text]
    assert [block.line for block in found] == [int(block.text[1:3]) for block in found]
    assert len(found) == 13


@pytest.mark.parametrize(("name", "text"), [("a.rst", ".. include:: {}"), ("a.adoc", "include::{}[]")])
def test_includes_are_kept_and_not_followed(tmp_path, name, text):
    (tmp_path / "other").write_text("Included")
    (block,) = parse_source(text.format(tmp_path / "other"), tmp_path / name).blocks
    assert (block.kind, block.info, block.children) == ("directive", "include", ())


def test_html_among_markdown_is_read():
    source = parse_source("Intro [[b|c]]\n\n<div>\n<h2>Part</h2>\n<a href='x_y_'>*z*</a></div>", Path("a.md"))
    assert [(block.text, block.line) for block in of_kind(source, "heading")] == [("Part", 4)]
    assert [(link.text, link.line, link.target) for link in enrich(source).links] == [("c", 1, "b"), ("*z*", 5, "x_y_")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", ">" * 200 + " core"),
        ("a.md", "- " * 200 + "core"),
        ("a.rst", "- " * 200 + "core"),
        ("a.html", "<blockquote>" * 200 + "core"),
        ("a.adoc", "".join("=" * size + "\n" for size in range(4, 200)) + "core"),
    ],
    ids=range(5),
)
def test_content_past_the_nesting_limit_is_kept(name, text):
    source = parse_source(text, Path(name))
    assert "markup-limit" in codes(source)
    assert any("core" in block.text for top in source.blocks for block in top.walk())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(tmp_path, encoding):
    (tmp_path / "a.md").write_bytes("---\r\na: é\r\n---\r\n# Café\r\n".encode(encoding))
    source = read_source(tmp_path / "a.md")
    assert (source.front_matter.value, source.blocks[0].text) == ({"a": "é"}, "Café")
    assert codes(source) == (["markup-encoding"] if encoding == "cp1252" else [])


@pytest.mark.parametrize(("name", "unit"), [("a.rst", "a\n"), ("a.md", "*a "), ("a.adoc", "*a "), ("a.html", "*a ")])
def test_text_past_a_size_limit_is_kept(name, unit):
    source = parse_source(unit * 20_001, Path(name))
    assert codes(source) == ["markup-limit"]
    assert source.plain(source.blocks[0]) == (unit * 20_001).strip()


def test_a_binary_file_is_refused(tmp_path):
    (tmp_path / "a.md").write_bytes(b"\x89PNG\0\0")
    with pytest.raises(OdrgenError, match="file-encoding"):
        read_source(tmp_path / "a.md")


@pytest.mark.parametrize("name", SAMPLES)
def test_shuffled_markup_never_fails(name):
    chance = random.Random(0)
    pieces = [
        piece for text in SAMPLES.values() for piece in text.replace(" ", " \0").replace("\n", "\n\0").split("\0")
    ]
    for _ in range(40):
        text = "".join(chance.choices(pieces, k=40))
        source = enrich(parse_source(text, Path(name))).source
        blocks = [block for top in source.blocks for block in top.walk()]
        assert all(1 <= block.line <= block.end_line <= text.count("\n") + 1 for block in blocks), text


@pytest.mark.long
def test_markdown_has_the_inline_blocks_that_markdown_it_finds():
    chance, parser = random.Random(0), MarkdownIt().enable("table")
    starts = ["", "", "- ", "* ", "  ", "  - ", "> ", "1. ", "    ", "\t", "> - "]
    ends = ["", "", "a", "[a](b)", "[a]: b", "[a", "# a", "#a", "**a**", "===", "- -", "a|b", "-|-", "```"]
    for _ in range(400):
        text = "\n".join(chance.choice(starts) + chance.choice(ends) for _ in range(8))
        blocks = [block for top in parse_source(text, Path("a.md")).blocks for block in top.walk()]
        found = [(block.line, block.text) for block in blocks if block.kind in ("heading", "paragraph", "cell")]
        assert found == [(token.map[0] + 1, token.content) for token in parser.parse(text) if token.type == "inline"]


@pytest.mark.long
def test_real_records_have_their_headings_on_their_lines(real_data):
    paths = [path for path in (real_data / "decision-records").rglob("*") if path.suffix in SUFFIXES]
    assert paths
    for source in map(read_source, paths):
        lines = source.text.split("\n")
        assert all(block.text.split("\n")[0] in lines[block.line - 1] for block in of_kind(source, "heading")), (
            source.path
        )


def test_a_callout_s_fences_are_directives():
    blocks = parse_source(":::note Mind\nText\n:::\n", Path("a.md")).blocks
    assert [(block.kind, block.info) for block in blocks] == [
        ("directive", "note Mind"),
        ("paragraph", ""),
        ("directive", ""),
    ]


@pytest.mark.parametrize("text", ["#_a", "text\n##_a ##", "- b\n###_a | c", "> q\n#_C#", "    #_code", "#######_a"])
def test_a_no_break_space_opens_a_markdown_heading_as_a_space_does(text):
    def outline(space):
        blocks = parse_source(text.replace("_", space), Path("a.md")).blocks
        return [block._replace(text=block.text.replace(space, " ")) for block in blocks]

    assert outline("\u00a0") == outline(" ")


@pytest.mark.long
def test_markdown_blocks_do_not_depend_on_which_marks_the_rest_of_the_document_holds():
    lines = [
        "",
        "",
        "a",
        "# a",
        "a | b",
        "-|-",
        "- a",
        "-",
        "- - -",
        "* * *",
        "___",
        "=",
        "--",
        "> q",
        "[r]: s",
        "1. j",
    ]
    lines += ["    code", "\tcode", "   b", "-     code", ">\t- b", "```", "~~~", "<div>", ":::note", "#\u00a0a"]
    every_mark = "x | \t ``` > -- ]: < ::: \u00a0 ="
    chance = random.Random(0)
    for _ in range(1000):
        text = "\n\n" + "\n".join(chance.choices(lines, k=chance.randint(1, 5)))
        plain, marked = (parse_source(first + text, Path("a.md")).blocks[1:] for first in ("x", every_mark))
        assert plain == marked, text


@pytest.mark.parametrize(
    ("name", "text", "start"),
    [
        ("a.md", "4. x\n5. y\n", 4),
        ("a.md", "0) x\n", 0),
        ("a.rst", "4. x\n5. y\n", 4),
        ("a.adoc", "4. x\n5. y\n", 4),
        ("a.adoc", "[start=4]\n. x\n", 4),
        ("a.html", '<ol start="4"><li>x</ol>', 4),
        ("a.html", '<ol start="many"><li>x</ol>', 1),
    ],
)
def test_a_list_keeps_its_first_number(name, text, start):
    assert [block.start for block in of_kind(parse_source(text, Path(name)), "list")] == [start]


@pytest.mark.parametrize(
    ("name", "text"), [("a.rst", ".. mermaid::\n\n   graph TD\n"), ("a.adoc", "[mermaid]\n....\ngraph TD\n....\n")]
)
def test_a_mermaid_block_is_code_in_that_language(name, text):
    listings = of_kind(parse_source(text, Path(name)), "code")
    assert [(block.info, block.text) for block in listings] == [("mermaid", "graph TD")]
