import pytest

from governed_code import RECORD, adr, record
from repositories import commit, new_repository


@pytest.mark.long
def test_coverage_counts_churn_from_the_newest_commit(repository):
    commit(repository, {"tool.py": "2", "src/store.py": "2"}, date="2024-06-01")
    commit(repository, {"tool.py": "3", RECORD: record(front="code_paths: [src/s*, old/*]")}, date="2024-06-20")
    found = adr(repository, "coverage", "--churn-days", "30").json
    assert {each["folder"]: each["share"] for each in found["folders"]} == {"src": 0.5, "src/deep": 0}
    assert (found["files"], found["hotspots"]) == (3, [{"file": "tool.py", "commits": 2}])
    assert [(each["pattern"], each["line"]) for each in found["stale_globs"]] == [("old/*", 3)]
    assert adr(repository, "coverage", "--churn-days", "5").json["hotspots"] == []


def test_without_history(tree):
    assert adr(tree(), "coverage").json["hotspots"] is None
    assert "git-no-repository" in adr(tree(), "install-hook").stderr
    assert adr(new_repository(tree()), "coverage").json["hotspots"] == []


@pytest.mark.long
def test_folders_limit_what_is_counted(repository):
    for step in "23":
        commit(repository, {"tool.py": step, "src2/a.py": step, "lib/a.py": step})
    found = adr(repository, "coverage", "src/deep/", "src", "lib").json
    assert [each["folder"] for each in found["folders"]] == ["lib", "src", "src/deep"]
    assert (found["files"], found["governed"], found["hotspots"]) == (3, 2, [{"file": "lib/a.py", "commits": 2}])
    assert adr(repository, "coverage", ".").json == adr(repository, "coverage").json
    assert "Did you mean 'src/deep'" in adr(repository, "coverage", "src/depe").stderr
