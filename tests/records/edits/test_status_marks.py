import pytest

from support import run, write_tree

BADGE = "![s](https://img.shields.io/badge/status-{})"


def record(status):
    return f"# A\n\n## Status\n\n{status}\n"


@pytest.mark.parametrize(
    ("before", "peer", "after"),
    [
        ("✅ Accepted", "❌ Rejected", "❌ Rejected"),
        ("**Accepted** ✅ in May", "Rejected 🚫", "**Rejected** 🚫 in May"),
        (":white_check_mark: Accepted", ":x: Rejected", ":x: Rejected"),
        ("Accepted", "❌ Rejected", "❌ Rejected"),
        ("✅ Accepted", "Rejected", "Rejected"),
        ("✅ Accepted", "✅ Accepted", "Rejected"),
        (BADGE.format("accepted-green"), BADGE.format("rejected-red"), BADGE.format("rejected-red")),
    ],
)
def test_a_status_takes_the_mark_that_the_team_has_for_it(tmp_path, before, peer, after):
    write_tree(tmp_path, {"0001-a.md": record(before), "0002-b.md": record(peer)})
    run("adr", "set-status", "1", "rejected", "--apply", "--root", tmp_path)
    assert (tmp_path / "0001-a.md").read_text() == record(after)


@pytest.mark.long
def test_a_legend_gives_the_marks_that_no_record_has_yet(tmp_path):
    write_tree(tmp_path, {"0001-a.md": record("✅ Accepted"), "README.md": "- 🤔 Proposed\n- ⌛️ = Superseded\n"})
    run("adr", "propose", "B", "--root", tmp_path)
    assert "\n🤔 Proposed\n" in (tmp_path / "0002-b.md").read_text()
    run("adr", "supersede", "2", "1", "--apply", "--root", tmp_path)
    assert (tmp_path / "0001-a.md").read_text() == record("⌛️ Superseded by [0002](0002-b.md)")
