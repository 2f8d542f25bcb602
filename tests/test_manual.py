"""Runs the manual's examples: each page in a fresh folder, from top to bottom.

- A fence with `file=NAME` in its info string is written to that file.
- In a `console` fence, each `$ odrgen ...`, `$ cat FILE` and `$ cd DIR` is run. The lines under it must appear in its
  output, in order; `...` skips, and a last line `[exit N]` gives a status other than 0.
- A `python` fence is executed. The fences of one page share their names.
- A page that holds `<!-- example: source -->` starts in a copy of source/.
"""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from odrgen.text.markup import read_source
from odrgen.text.markup.enrichment import enrich
from support import REPOSITORY, Outcome, run, write_tree

README = REPOSITORY / "README.md"
PAGES = sorted((REPOSITORY / "docs").rglob("*.md"))
READERS_OWN_FILES = {
    "schema.json": {"type": "object", "properties": {"due": {"type": "string", "format": "date"}}},
    "my-ontology.ttl": "<https://example.org/zoo#Animal> a <http://www.w3.org/2002/07/owl#Class> .\n",
    "docs/adr/0001-use-a-queue.md": "# 1. Use a queue\n\n## Status\n\nAccepted\n\n## Decision\n\nWe use one.\n",
}


def examples(page):
    """Yield (language, file name or None, token) for each fence that is written to a file or run."""
    for token in MarkdownIt().parse(page):
        words = token.info.split()
        if token.type == "fence" and words:
            name = next((word.removeprefix("file=") for word in words if word.startswith("file=")), None)
            if name or words[0] in ("console", "python"):
                yield words[0], name, token


def run_command(line):
    match shlex.split(line, comments=True):
        case ["odrgen", *args, ">", file]:
            outcome = run(*args)
            write_tree(Path(), {file: outcome.stdout})
            return outcome._replace(stdout="")
        case ["odrgen", *args]:
            return run(*args)
        case ["cat", file]:
            return Outcome(0, Path(file).read_text("utf-8"), "")
        case ["cd", folder]:
            os.chdir(folder)
            return Outcome(0, "", "")
    raise AssertionError(f"`{line}` cannot be run: put it in an `sh` fence")


def run_session(session):
    before, *steps = re.split(r"^\$ ", session, flags=re.MULTILINE)
    assert not before.strip(), "a console fence must start with a command"
    for step in steps:
        command, *lines = step.strip().splitlines()
        exit_line = re.fullmatch(r"\[exit (\d+)\]", lines[-1]) if lines else None
        outcome = run_command(command)
        output = unmatched = outcome.stderr + outcome.stdout
        assert outcome.status == (int(exit_line[1]) if exit_line else 0), (
            f"`{command}` exits {outcome.status}:\n{output}"
        )
        for line in lines[:-1] if exit_line else lines:
            for piece in filter(None, map(str.strip, line.split("..."))):
                assert piece in unmatched, f"`{command}` does not print {piece!r} in its turn:\n{output}"
                unmatched = unmatched.partition(piece)[2]


def run_page(page):
    if "<!-- example: source -->" in page:
        shutil.copytree(REPOSITORY / "source", Path.cwd(), dirs_exist_ok=True)
    names = {"__name__": "__main__"}
    for language, file, token in examples(page):
        if file:
            write_tree(Path(), {file: token.content})
        elif language == "console":
            run_session(token.content)
        else:
            exec(compile("\n" * (token.map[0] + 1) + token.content, "<page>", "exec"), names)


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.long
@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples(page.read_text("utf-8")))], ids=lambda page: page.name
)
def test_the_examples_on_a_page_hold(page):
    run_page(page.read_text("utf-8"))


@pytest.mark.long
def test_each_path_in_the_readme_leads_to_a_site(tmp_path):
    sessions = [token.content for _, _, token in examples(README.read_text("utf-8"))]
    assert len(sessions) == 3
    for number, session in enumerate(sessions):
        os.chdir(write_tree(tmp_path / str(number), READERS_OWN_FILES))
        run_session(session)
        assert Path("site/index.html").is_file()


@pytest.mark.parametrize("page", [README, REPOSITORY / "CONTRIBUTING.md", *PAGES], ids=lambda page: page.name)
def test_no_link_is_broken(page):
    enriched = enrich(read_source(page))
    assert [link.target for link in (*enriched.links, *enriched.images) if link.resolves is False] == []


def test_the_readme_leads_to_every_page():
    text = README.read_text("utf-8")
    assert [page.name for page in PAGES if f"({page.relative_to(REPOSITORY).as_posix()})" not in text] == []


@pytest.mark.parametrize(
    "session", ["$ cat a\nthree", "$ cat a\ntwo\none", "$ cat a\n[exit 1]", "$ odrgen no-such-command", "$ ls"]
)
def test_a_false_example_fails(session):
    with pytest.raises(AssertionError):
        run_page(f"```text file=a\none\ntwo\n```\n\n```console\n{session}\n```\n")
