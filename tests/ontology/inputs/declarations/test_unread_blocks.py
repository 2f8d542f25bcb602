"""A declaration block is read, or reported at its line."""

import textwrap

import pytest

import odrgen
from projects import project, record
from support import run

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
        '```toml title="odr.toml"\n```\n\n```toml odrgen.toml\n```\n',
    ],
)
def test_blocks_that_are_read_and_examples_get_no_warning(tmp_path, body):
    assert warnings(tmp_path, body) == []


def test_check_fails_once_on_an_unread_block_until_the_baseline_excuses_it(tmp_path):
    project(tmp_path, records=[record() + BLOCK.replace(" odr", "-odr")])
    check = ("check", "--only", "declaration-blocks")
    outcome = run(*check, cwd=tmp_path)
    assert (outcome.status, outcome.stderr.count("declaration-unread")) == (1, 1)
    run(*check, "--update-baseline", cwd=tmp_path)
    assert run(*check, cwd=tmp_path)[::2] == (0, "")
