import pytest

from repositories import commit, new_repository
from support import run

NYGARD = "# 1. Keep a log\n\nDate: 2020-01-01\n\n## Status\n\nAccepted\n\n## Context\n\nA.\n\n## Decision\n\nB.\n"
RST = (
    "1. Keep a log\n#############\n\nStatus\n******\n\nAccepted\n\nContext\n*******\n\nA.\n\nDecision\n********\n\nB.\n"
)
ASCIIDOC = "= 1. Keep a log\n\n== Status\n\nAccepted\n\n== Context\n\nA.\n\n== Decision\n\nB.\n"
KEYED = "---\nid: ADR-001\nstatus: accepted\n---\n# Keep a log\n\n## Problem\n\nA.\n\n## Decision\n\nB.\n"
ENTRY = "\n## ADR-{0}: Entry {0}\n\n- Status: Accepted\n\n### Context\n\nA.\n\n### Decision\n\nB.\n"
MESSAGE = """Replace requests with httpx (#2)

Pages load *slowly* <here>, because each call blocks.

Status: superseded by ADR-9
"""


@pytest.fixture
def repo(tmp_path):
    return new_repository(tmp_path, {"requirements.txt": "requests\n"})


def mine(repo, files):
    start = commit(repo, files, "Keep a log")
    commit(repo, {"requirements.txt": "httpx\n", "net/client.py": "1\n"}, MESSAGE, "2021-02-03")
    commit(repo, {"net/client.py": "# HACK: sleeps until httpx 2\n"}, "Wait (#3)", "2022-01-01")
    outcome = run("adr", "mine", "--apply", "--json", "--since", start, cwd=repo)
    assert outcome.status == 0, outcome.stderr
    assert run("adr", "mine", "--apply", "--json", "--since", start, cwd=repo).json["written"] == []
    return [each["file"] for each in outcome.json["written"]]


@pytest.mark.long
@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"doc/adr/0001-log.md": NYGARD}, "doc/adr/0002-replace-requests-with-httpx.md"),
        ({"docs/decisions/0001-log.rst": RST}, "docs/decisions/0002-replace-requests-with-httpx.rst"),
        ({"adr/001_a_log.adoc": ASCIIDOC}, "adr/002_replace_requests_with_httpx.adoc"),
        ({"docs/adr/ADR-001-log.md": KEYED}, "docs/adr/ADR-002-replace-requests-with-httpx.md"),
        ({"DECISIONS.md": "# Decisions\n" + ENTRY.format(1) + ENTRY.format(2)}, "DECISIONS.md"),
        ({"DECISIONS.md": "# Decisions\n" + ENTRY.format(2) + ENTRY.format(1)}, "DECISIONS.md"),
    ],
)
def test_records_join_the_teams_own_and_govern_their_files(repo, files, name):
    assert mine(repo, files)[0] == name
    assert (repo / name).read_text("utf-8").startswith("---") == (KEYED in files.values())
    records = {each["title"]: each for each in run("adr", "list", "--json", cwd=repo).json}
    decision = records["Replace requests with httpx"]
    assert (decision["status"], decision["date"]) == ("accepted", "2021-02-03")
    assert run("adr", "validate", "--json", cwd=repo).json["defects"] == []
    governing = run("adr", "governs", "requirements.txt", "--json", cwd=repo).json["result"]
    assert [each["id"] for each in governing] == [decision["id"]]
    assert [each["state"] for each in run("adr", "check-workarounds", "--json", cwd=repo).json["workarounds"]] == [
        "present"
    ]


@pytest.mark.long
def test_a_record_in_the_style_of_adr_tools(repo):
    name, _ = mine(repo, {"doc/adr/0001-log.md": NYGARD})
    report = run("adr", "verify", name, "--json", cwd=repo).json
    assert (report["ok"], report["scoped"], report["kept"]) == (True, True, 2)
    text = (repo / name).read_text("utf-8")
    headings = [line for line in text.splitlines() if line.startswith("#")]
    assert headings == ["# 2. Replace requests with httpx", "## Status", "## Context", "## Options", "## Decision"]
    assert "\nEvidence-verified: true\n" in text
    assert "says \u201cPages load slowly &lt;here&gt;, because each call blocks.\u201d" in text


@pytest.mark.long
def test_the_comments_in_a_templates_front_matter_are_left_out(repo):
    template = (
        "---\n# Keep this\nparent: Decisions\n\n# status: {status}\n# informed: {names}\n---\n# Title\n\n## Context\n"
    )
    name, _ = mine(repo, {"docs/adr/template.md": template})
    assert (repo / name).read_text("utf-8").startswith("---\nparent: Decisions\n")
    assert "#" not in (repo / name).read_text("utf-8").split("---\n")[1]
