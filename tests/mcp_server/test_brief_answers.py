"""`mcp --brief`: answers are short, and their cursors lead to all that a plain server gives."""

import json
import random
import re
import subprocess

import pytest
from mcp import MCPError

from mcp_sessions import serving, whole
from odrgen.mcp_server.abridging import Abridger
from support import write_tree

LIMIT = 10_000
RULE = """
<!-- adr:requirements -->
requirements:
  - id: rule-{number}
    description: The store is there
    verification: {{type: grep, pattern: "class {name}", paths: ["src/*.py"], expect: present}}
<!-- /adr:requirements -->
"""
LONG_TEXT = 'A "quoted" line of 注文 \\ and\ttabs.\n' * 1200


def record(number):
    keys = f"status: accepted\ncode_paths: ['src/*.py']\ndepends-on: [ADR-{1 if number < 60 else 900}]\n"
    rule = RULE.format(number=number, name="Gone" if number == 80 else "Store")
    body = f"## Context\n\n{LONG_TEXT if number == 2 else 'Orders grow.'}\n\n## Decision\n\nKeep store {number}.\n"
    return f"---\n{keys}---\n# Store {number}\n\n{body}\n## Rules\n{rule}"


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    files = {f"docs/adr/ADR-{number:04}-store.md": record(number) for number in range(1, 81)}
    files |= {f"docs/adr/empty-{letter}a.md": "" for letter in "abcdefghijklmnopqrstuvwxyz"}
    files["docs/adr/policy.md"] = "---\ntype: policy\nseverity: {okf: signal}\n---\n"
    folder = write_tree(tmp_path_factory.mktemp("repo"), {**files, "src/store.py": "class Store: ...\n"})
    subprocess.run(["git", "init", "-q", "--template=", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def brief(repo):
    with serving(repo, "--brief") as session:
        yield session


def whole_text(session, text):
    assert len(text) < LIMIT
    start, cursor = re.fullmatch(r"(.*)\n\[Cut at \d+ of \d+ characters\. .* cursor (\S+)\]", text, re.DOTALL).groups()
    return start + whole(session, "more", LIMIT, cursor=cursor)["result"]


@pytest.mark.long
def test_cursors_lead_to_the_whole_of_each_answer(repo, brief):
    with serving(repo) as plain:
        assert {tool.name for tool in brief.tools()} - {tool.name for tool in plain.tools()} == {"more"}
        for tool, arguments in [
            ("list", {}),
            ("search", {"query": "store"}),
            ("read", {"id": 2}),
            ("validate", {}),
            ("export", {"format": "turtle"}),
            ("blast_radius", {"id": 1}),
            ("task_briefing", {"task": "Split it", "files": ["src/store.py"]}),
            ("migrate_okf", {}),
            ("query", {"sparql": "SELECT * { ?s ?p ?o } ORDER BY ?s ?p ?o"}),
        ]:
            expected = plain.answer(tool, **arguments)
            assert len(json.dumps(expected)) > LIMIT
            assert whole(brief, tool, LIMIT, **arguments) == expected
        assert brief.answer("read", id=3) == plain.answer("read", id=3)


@pytest.mark.long
def test_what_matters_most_comes_first(brief):
    assert brief.answer("audit_diff")["invariants"][0]["id"] == "rule-80"
    report = brief.answer("validate")
    assert (report["ok"], report["records"], len(report["defects"]) > 20) == (False, 80, True)
    read = brief.answer("read", id=2)
    assert (read["title"], read["decision"], len(read["text"]) > 5000) == ("Store 2", "Keep store 2.", True)
    briefing = brief.answer("task_briefing", task="Split it", files=["src/store.py"])
    assert [(each["decision"], len(each["invariants"])) for each in briefing["records"][:5]] == [
        (f"Keep store {number}.", 1) for number in range(1, 6)
    ]
    assert {cut["part"]: cut["total"] for cut in briefing["more"]}["/records"] == 80


@pytest.mark.long
def test_resources_notes_and_errors_are_cut_too(brief):
    assert whole_text(brief, brief.resource("adr://ADR-0002")) == record(2)
    assert brief.resource("adr://ADR-0003") == record(3)
    assert whole_text(brief, brief.call("read", id=3).content[1].text).count("this file is empty") == 26
    name = "x" * 30_000
    for refusal in (brief.refusal("read", id=name), brief.refusal(name), brief.refusal("more", cursor=name)):
        assert name in whole_text(brief, refusal)
    assert len(brief.refusal("list", tags=list(range(500)))) < LIMIT
    with pytest.raises(MCPError) as caught:
        brief.resource(f"adr://{name}")
    assert len(str(caught.value)) < LIMIT
    assert "mcp-cursor" in brief.refusal("more", cursor="1")


@pytest.mark.long
def test_the_rest_of_an_applied_edit_is_given_without_applying_it_again(tmp_path):
    write_tree(tmp_path, {"docs/adr/ADR-0001-store.md": record(1)})
    with serving(tmp_path, "--brief") as session:
        answer = whole(session, "propose_adr", LIMIT, title="Long", context="Orders grow. " * 2000, apply=True)
    assert (answer["applied"], answer["diff"].count("grow")) == (True, 2000)
    assert len(list((tmp_path / "docs/adr").iterdir())) == 2


def any_value(rng, depth):
    kind = rng.randrange(5 if depth else 2)
    if kind < 2:
        return rng.choice([None, 7, "", rng.choice(["a", '"', "\x01", "é\n"]) * rng.choice([3, 300, 5000])])
    values = [
        any_value(rng, depth - 1 if count < 9 else 0) for count in [rng.choice([0, 1, 4, 40])] for _ in range(count)
    ]
    return (
        values if kind == 2 else {f"{n}/~{'k' * rng.choice([1] * 30 + [4000])}": each for n, each in enumerate(values)}
    )


@pytest.mark.parametrize("seed", range(20))
def test_any_value_fits_its_room_and_every_cut_comes_to_an_end(seed):
    abridger, room = Abridger(), 3000
    pages = [abridger.fit([any_value(random.Random(seed), 3)], room)]
    for page in pages:
        assert len(json.dumps(page.value, ensure_ascii=False)) + 90 * len(page.cuts) <= page.size <= room
        pages += [abridger.rest(cut, room) for cut in page.cuts]
        assert len(pages) < 5000
