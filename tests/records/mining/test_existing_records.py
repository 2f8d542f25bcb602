import pytest

from repositories import commit, git, new_repository
from support import run

pytestmark = pytest.mark.long

FIRST = "# 1. Record architecture decisions\n\nStatus: Accepted\n"


def candidate(repo, sha):
    (found,) = (each for each in run("adr", "mine", "--json", cwd=repo).json["candidates"] if sha in each["commits"])
    return found


@pytest.mark.parametrize("folder", ["docs/adr", "server/design/decisions"])
def test_a_change_that_came_with_its_record_is_recorded(tmp_path, folder):
    start = commit(new_repository(tmp_path), {"app.py": "1\n", f"{folder}/0001-record.md": FIRST}, "Serve pages")
    queue = commit(
        tmp_path, {"queue.py": "1\n", f"{folder}/0002-q.md": "# 2. Queue\n\nStatus: Accepted\n"}, "Queue (#2)"
    )
    assert (candidate(tmp_path, queue)["classification"], candidate(tmp_path, queue)["recorded_in"]) == ("skip", "0002")
    assert candidate(tmp_path, start)["classification"] == "architectural"
    git(tmp_path, "mv", f"{folder}/0002-q.md", f"{folder}/0003-q.md")
    assert candidate(tmp_path, queue)["recorded_in"] == f"{folder}/0002-q.md"
    report = run("adr", "mine", "--json", "--apply", cwd=tmp_path).json
    assert ([each["file"] for each in report["written"]], report["already_recorded"]) == (
        [f"{folder}/0004-serve-pages.md"],
        1,
    )


def test_a_change_that_follows_its_record_is_not_written_again(tmp_path):
    log = "# Decisions\n\n## ADR-1: Keep sessions in Redis\n\nStatus: Accepted\n\n## ADR-2: Bus\n\nStatus: Accepted\n"
    new_repository(tmp_path, {"DECISIONS.md": log})
    alike = commit(tmp_path, {"sessions.py": "1\n"}, "Move sessions to Redis (#1)")
    named = commit(tmp_path, {"events.py": "1\n"}, "Publish events, as in ADR-002 (#2)")
    logged = commit(
        tmp_path, {"mail.py": "1\n", "DECISIONS.md": f"{log}\n## ADR-3: Mail\n\nStatus: Accepted\n"}, "Send (#3)"
    )
    assert candidate(tmp_path, alike)["classification"] == "borderline"
    assert "may be recorded in ADR-1" in candidate(tmp_path, alike)["signals"][-1]["reason"]
    assert [candidate(tmp_path, sha)["recorded_in"] for sha in (named, logged)] == ["ADR-2", "ADR-3"]


@pytest.mark.parametrize(
    ("stem", "status", "is_home"),
    [
        ("docs/architecture/adr-00", "Status: Accepted", True),
        ("docs/Technical/Architecture-Decision-Record/00", "Status: Accepted", True),
        ("notes/Decision log/00", "Status: Accepted", True),
        ("docs/design/000", "Status: Accepted", True),
        ("docs/design/000", "A chapter of the manual.", False),
    ],
)
def test_the_teams_folder_is_found_under_other_names(tmp_path, stem, status, is_home):
    records = {f"{stem}{number}-queue.md": f"# {number}. Queue\n\n{status}\n" for number in (1, 2)}
    commit(new_repository(tmp_path), records)
    root = run("adr", "mine", "--json", cwd=tmp_path).json["preflight"]["root"]
    assert root == (stem.rpartition("/")[0] if is_home else "docs/decisions")
