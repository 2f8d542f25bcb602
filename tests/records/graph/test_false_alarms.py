import pytest

from support import run, write_tree


def validated(folder, files):
    return run("adr", "validate", "--json", write_tree(folder / "adr", files))


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("Supersedes: https://example.org/team/repo/pull/23", None),
        ("Supersedes: [#23](https://example.org/team/repo/pull/23)", None),
        ("Related: #23", None),
        ("Related: ADR #23", "defects"),
        ("Related: ADR-2", None),
        ("Related: AP-2", "signals"),
        ("See [RFC-6](../rfc/rfc-006-a.md).", "signals"),
        ("See [ADR-6](0006-a.md).", "defects"),
    ],
)
def test_only_a_link_to_one_of_these_records_can_be_dead(tmp_path, line, verdict):
    report = validated(tmp_path, {"0001-a.md": f"# A\n\n{line}\n", "0002-b.md": "# B"}).json
    dead = [key for key in ("defects", "signals") for found in report[key] if found["kind"] == "dead-link"]
    assert dead == ([verdict] if verdict else [])


def test_a_fault_is_told_once_and_by_the_file_that_list_gives(tmp_path):
    files = {"x/1-a.md": "# A", "x/1-b.md": "# B", "x/2-c.md": "---\na: @b\n---\n# C\n[1](/x/1-a.md)\n\nDate: soon"}
    outcome = validated(tmp_path, files)
    defects = [(found["kind"], found["file"]) for found in outcome.json["defects"]]
    assert defects == [("duplicate-id", "x/1-b.md"), ("unreadable", "x/2-c.md")]
    assert [line.split()[2] for line in outcome.stderr.splitlines() if line[0] != " "] == ["record-date:"]
    assert [each["file"] for each in run("adr", "list", "--json", "--root", tmp_path / "adr").json] == list(files)
