import pytest

from odrgen.records.reading.status import status_of
from support import run, write_tree


@pytest.mark.parametrize(
    ("text", "status"),
    [
        *((text, "accepted") for text in ("Implemented", "**Final**", "Adopted", "\u2705 Done", "In force since 2020")),
        *((text, "accepted") for text in ("Partially Implemented", "`implemented` in v2", "Impl\u00e9ment\u00e9e")),
        *((text, "rejected") for text in ("Withdrawn", "~~Proposed~~ abandoned", "Cancelled.")),
        *((text, None) for text in ("Not implemented", "Final comment period", "Finally", "In review", "Partially")),
        ("Proposed | Implemented | Withdrawn", None),
    ],
)
def test_a_later_stage_counts_as_the_status_that_it_implies(text, status):
    assert status_of(text) == status


@pytest.fixture
def log(tmp_path):
    statuses = ["Accepted", "Partially implemented", "**Live** since May", "On hold", "Final", "\U0001f7e2", "Lively"]
    words = "statuses:\n  accepted: [live, \U0001f7e2]\n  On Hold: proposed\n  final: draft"
    files = {f"000{n}-a.md": f"# A\n\n## Status\n\n{status}\n" for n, status in enumerate(statuses, 1)}
    return write_tree(tmp_path / "adr", files | {"policy.md": f"---\ntype: policy\n{words}\n---\n"}).parent


def test_a_policy_maps_the_teams_own_words(log):
    statuses = [row["status"] for row in run("adr", "list", "--json", cwd=log).json]
    assert statuses == ["accepted", "accepted", "accepted", "proposed", "draft", "accepted", None]
    assert run("adr", "rename", "3", "9", "--apply", cwd=log).status == 0


@pytest.mark.parametrize(
    ("status", "numbers"), [("accepted", [1, 2, 3, 6]), ("partially implemented", [2]), ("on hold", [4]), ("done", [])]
)
def test_a_filter_on_a_teams_word_selects_only_that_word(log, status, numbers):
    assert [row["number"] for row in run("adr", "list", "--json", "--status", status, cwd=log).json] == numbers


@pytest.mark.parametrize(
    ("number", "status", "line"),
    [("1", "implemented", "+Implemented"), ("2", "accepted", "+Accepted"), ("2", "deprecated", "+Deprecated")],
)
def test_a_status_can_move_between_words_that_count_alike(log, number, status, line):
    assert line in run("adr", "set-status", number, status, cwd=log).stdout.splitlines()
