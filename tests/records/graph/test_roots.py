import pytest

import odrgen
from projects import project, record
from support import run, write_tree

WHOLE = "Status: Accepted\n\n### Decision\n\nSo.\n\n"


def listed(folder, *args):
    outcome = run("adr", "list", "--json", *args, cwd=folder)
    assert outcome.status == 0, outcome.stderr
    return [row["file"] for row in outcome.json]


def policy(front):
    return f"---\ntype: policy\n{front}\n---\n# Policy\n"


@pytest.mark.long
def test_every_root_is_read_once_and_links_cross_between_them(tmp_path):
    files = {
        "a/adr/0001-x.md": "# X\n\nDepends on: ADR-2, ADR-3\n",
        "a/adr/old/0002-y.md": "# Y\n",
        "b/adr/0002-other.md": "# Other\n",
        "b/adr/0003-z.md": "# Z\n",
    }
    roots = ["--root", "a/adr", "--root", "b/adr", "--root", "a/adr/old", "--root", "./b/adr"]
    assert listed(write_tree(tmp_path, files), *roots) == ["0001-x.md", "old/0002-y.md", "0002-other.md", "0003-z.md"]
    edges = run("adr", "neighbors", "1", *roots, cwd=tmp_path).stdout
    assert ("Y" in edges, "Z" in edges, "Other" in edges) == (True, True, False)
    assert run("adr", "validate", "a/adr", cwd=tmp_path).status == 1
    assert run("adr", "validate", "a/adr", "b/adr", cwd=tmp_path).status == 0
    assert odrgen.validate_records([tmp_path / "a/adr", tmp_path / "b/adr"], exclude="old").record_count == 3
    assert run("adr", "mine", *roots, cwd=tmp_path).status == 2


@pytest.mark.parametrize(
    ("glob", "kept"),
    [
        ("old", "a b"),
        ("x/old/**", "a b"),
        ("x\\old\\", "a b"),
        ("docs/adr/x", "a"),
        ("d*/adr/x/old", "a b"),
        ("**/0002-*", "a c"),
        ("0002-b.md", "a c"),
        ("docs", "a b c"),
        ("*/adr/*", "a b c"),
        ("", "a b c"),
    ],
)
def test_a_glob_is_matched_from_the_root_or_from_where_it_is_written(tmp_path, glob, kept):
    write_tree(tmp_path / "docs/adr", dict.fromkeys(["0001-a.md", "x/0002-b.md", "x/old/0003-c.md"], "# T\n"))
    assert [file[-4] for file in listed(tmp_path, "--exclude", glob)] == kept.split()


def test_the_exclusions_of_project_policy_and_option_add_up(tmp_path):
    project(tmp_path, records=[record()] * 4)
    toml = (tmp_path / "odrgen.toml").read_text().replace("[inputs]\n", '[inputs]\nexclude = "decisions/*1-x.md"\n')
    write_tree(tmp_path, {"odrgen.toml": toml, "decisions/policy.md": policy('exclude: ["*2-x.md"]')})
    for root in ([], ["--root", "decisions"]):
        assert listed(tmp_path, *root, "--exclude", "*3-x.md") == ["ODR-0004-x.md"]
    assert "2 records" in run("check", "--only", "decision-integrity", cwd=tmp_path).stdout


def test_a_policy_that_only_adjusts_does_not_demand_links_and_types(tmp_path):
    for front, status in (("exclude: [old]", 0), ("exclude: [old]\nseed_tags: []", 1), ("title: Ours", 1)):
        write_tree(tmp_path, {"0001-a.md": "# A\n", "policy.md": policy(front)})
        assert run("adr", "validate", ".", cwd=tmp_path).status == status


@pytest.mark.parametrize(
    ("front", "told"),
    [
        ("exclude: [*.html]", "warning adr-policy: this policy does not apply"),
        ("excludes: [old]", "Did you mean 'exclude'?"),
        ("severity: high", "warning adr-policy: severity is ignored"),
        ("statuses:\n  live: acepted", "policy.md:4:3: error adr-policy: 'acepted' is no known status"),
        ("severity:\n  dead-lnk: off", "Did you mean 'dead-link'?"),
        ("severity:\n  dead-link: fatal", "error adr-policy: 'fatal' is no severity"),
    ],
)
def test_a_slip_in_a_policy_is_named_and_does_not_stop_reading(tmp_path, front, told):
    write_tree(tmp_path, {"0001-a.md": "# A\n", "policy.md": policy(front)})
    assert told in run("adr", "validate", ".", cwd=tmp_path).stderr
    assert listed(tmp_path, "--root", ".") == ["0001-a.md"]


@pytest.mark.parametrize(
    ("file", "text", "is_read"),
    [
        ("minutes/m-9.md", "# Ninth\n\n## Agenda\n\nx\n\n## ADR-0001: wording\n\nStatus: Accepted\n", False),
        ("minutes/m-9.md", f"# Ninth\n\n## ADR-0001: wording\n\n{WHOLE}## ADR-X: more\n", False),
        ("minutes/m-9.md", "# Ninth\n\n## ADR-0044: an idea\n\nStatus: Proposed\n", False),
        ("2024-01-05-meeting.md", "# Weekly\n\nWe talked.\n", False),
        ("meeting-009.md", "# Ninth\n\n## ADR-0001: wording\n\nWe talked.\n", False),
        ("findings.md", "# Findings\n\n## ADR-0001: what we saw\n\nIt holds.\n", False),
        ("findings.md", f"# Findings\n\n## ADR-0001: Method\n\n{WHOLE}", False),
        ("reviews/first.md", "# ADR-0001: a review\n\nStatus: Done\n", False),
        ("web/design.md", f"# Design\n\n## ADR-0001: Use a grid\n\n{WHOLE}", True),
        ("web/design.md", "# Design\n\n## ADR-0002: Use a grid\n\nBecause.\n", True),
        ("minutes/m-9.md", f"# Ninth\n\n## ADR-0002: Use a grid\n\n{WHOLE}", True),
        ("minutes/DECISIONS.md", "# Decisions\n\n## ADR-0001: Meet weekly\n\nBecause.\n", True),
        ("2024-01-05-expire-after-ten-minutes.md", "# Expire\n\nBecause.\n", True),
        ("ADR-0002-meeting-rooms.md", "# Rooms\n", True),
    ],
)
def test_a_file_that_only_quotes_records_is_none(tmp_path, file, text, is_read):
    write_tree(tmp_path, {"ADR-0001-method.md": "# Method\n\nStatus: Accepted\n", file: text})
    assert (file in listed(tmp_path, "--root", ".")) == is_read
    assert is_read or run("adr", "validate", ".", cwd=tmp_path)[::2] == (0, "")
