"""A declaration block is read, or reported at its line."""

import textwrap

import pytest

import odrgen
from projects import Emitted, project, record
from support import ONTOLOGY, run, write_tree

BLOCK = '```toml odr\n[class.A]\ndefinition = "An a."\n```\n'


def warnings(folder, body):
    """Return each warning's line, counted from the start of the body, and its message."""
    start = record().count("\n")
    compiled = odrgen.load(project(folder, records=[record() + body])).compile()
    return [(warning.location.line - start, warning.message) for warning in compiled]


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        (f"<details>\n<summary>Terms</summary>\n{BLOCK}</details>", 3, "HTML"),
        (f"<details>{BLOCK}</details>", 1, "HTML"),
        (textwrap.indent(BLOCK, "    "), 1, "indented"),
        ("\tsample\n" + textwrap.indent(BLOCK, "\t"), 2, "indented"),
        ("Terms:\n" + textwrap.indent(BLOCK, "    "), 2, "read as text"),
        (f"```json\n{{}}\n\n{BLOCK}", 4, "still open"),
        (f"```\n{{}}\n\n{BLOCK}", 4, "still open"),
        (f"~~~\n{{}}\n\n{BLOCK}", 4, "still open"),
        (f"````json\n{{}}\n```\n\n{BLOCK}", 5, "still open"),
        *(
            (BLOCK.replace("toml odr", info), 1, "opened with")
            for info in ("toml-odr", "TOML_ODR", "tomlodr", "odr-toml", "{.toml .odr}", 'toml title="a" odr', "ttl,odr")
        ),
        (textwrap.indent(BLOCK.replace("toml odr", "toml-odr"), "> "), 1, "opened with"),
        (f"Terms: {BLOCK}", 1, "opened with"),
        *((BLOCK.replace("```", marks), 1, "opened with") for marks in ("``", "'''")),
        *((BLOCK.replace("odr", word), 1, "opened with") for word in ("odr`", "adr", "ord", "odrgen")),
        (f"<pre>\n\n{BLOCK}</pre>", 3, "<pre>"),
    ],
)
def test_a_block_that_is_not_read_is_reported_with_its_cause(tmp_path, body, line, cause):
    [(reported_line, message)] = warnings(tmp_path, body)
    assert (reported_line, cause in message) == (line, True)


@pytest.mark.parametrize(
    "body",
    [
        BLOCK,
        f"<details>\n\n{BLOCK}\n</details>",
        "- Terms:\n\n" + textwrap.indent(BLOCK, "    "),
        f"````markdown\n{BLOCK}````\n",
        f"~~~\n{BLOCK}~~~\n",
        f"<!--\n{BLOCK}-->\n",
        f"<div>\n<!-- later\n{BLOCK}-->\n",
        "Open it with ```toml odr``` and close it.\n",
        "Terms go in a block opened with ```toml odr\nand closed as usual.\n",
        f"This is a toml odr block:\n\n{BLOCK}",
        "````markdown\n" + BLOCK.replace("odr", "adr") + "````\n",
        BLOCK.replace(" odr", ""),
        '```toml title="odr.toml"\n```\n\n```toml odrgen.toml\n```\n',
    ],
)
def test_blocks_that_are_read_and_examples_get_no_warning(tmp_path, body):
    assert warnings(tmp_path, body) == []


TABLE = '[class.A]\ndefinition = "An a."\n'
RST = "1. A\n====\n\nStatus\n------\n\nAccepted\n\nDecision\n--------\n\n{}\n\n" + textwrap.indent(TABLE, "   ")
ASCIIDOC = "= 1. A\n\n== Status\n\nAccepted\n\n== Decision\n\n{}\n----\n" + TABLE + "----\n"


@pytest.mark.parametrize(
    ("name", "text", "slip"),
    [
        *(("0001-a.rst", RST, slip) for slip in (".. code-block:: toml-odr", ".. code-block: toml odr", "```toml odr")),
        *(("0001-a.adoc", ASCIIDOC, slip) for slip in ("[source,toml,odr]", "[source,toml-odr]")),
    ],
)
def test_a_slip_in_another_markup_gets_a_remedy_that_works_there(tmp_path, name, text, slip):
    write_tree(tmp_path, {"odrgen.toml": f'{ONTOLOGY}[inputs]\nrecords = "d"', f"d/{name}": text.format(slip)})
    (warning,) = (warning for warning in odrgen.load(tmp_path).compile() if str(warning.code) == "declaration-unread")
    assert text.format(slip).split("\n")[warning.location.line - 1] == slip
    opening = warning.remedy.removeprefix("Open it with ").partition(", on a line")[0]
    write_tree(tmp_path, {f"d/{name}": text.format(opening)})
    assert odrgen.load(tmp_path).compile() == () and "t:A" in Emitted(tmp_path).typed("owl:Class")


def test_check_fails_once_on_an_unread_block_until_the_baseline_excuses_it(tmp_path):
    project(tmp_path, records=[record() + BLOCK.replace(" odr", "-odr")])
    check = ("check", "--only", "declaration-blocks")
    outcome = run(*check, cwd=tmp_path)
    assert (outcome.status, outcome.stderr.count("declaration-unread")) == (1, 1)
    run(*check, "--update-baseline", cwd=tmp_path)
    assert run(*check, cwd=tmp_path)[::2] == (0, "")
