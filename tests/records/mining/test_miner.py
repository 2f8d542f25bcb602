import os
import subprocess

import pytest

from odrgen.records.mining import miner
from repositories import commit, git, new_repository
from support import ONTOLOGY, run, write_tree

START = {"app.py": "run()\n", "old.py": "legacy()\n", "package.json": '{"version": "1.0.0"}\n', "README.md": "Hi\n"}


@pytest.fixture
def repo(tmp_path):
    return new_repository(tmp_path / "repo", START)


def mined(repo, *options):
    outcome = run("adr", "mine", "--json", *options, cwd=repo)
    assert outcome.status == 0, outcome.stderr
    return outcome.json


def holding(report, sha):
    (candidate,) = (each for each in report["candidates"] if sha in each["commits"])
    return candidate


def merge(repo, branch, title, *steps):
    git(repo, "checkout", "-q", "-b", branch)
    commits = [commit(repo, files, "Step") for files in steps]
    git(repo, "checkout", "-q", "main")
    commit(repo, {f"docs/{branch}.md": "Meanwhile\n"}, "Meanwhile")
    git(repo, "merge", "-q", "--no-ff", branch, "-m", f"Merge pull request #1 from t/{branch}\n\n{title}")
    return [*commits, git(repo, "rev-parse", "HEAD").stdout.strip()]


@pytest.mark.long
def test_each_change_is_scored_from_its_diff_and_message(repo):
    cases = [
        ({"cache.py": "x\n"}, "Introduce caching", 5, "architectural", "decision"),
        ({"old.py": None}, "Delete leftovers", 1, "borderline", "decision"),
        ({"db/migrations/1.sql": "x\n"}, "Index the orders", 2, "borderline", "decision"),
        ({"db/migrations/2.sql": "CREATE TABLE loans;\n"}, "Lend things", 3, "architectural", "decision"),
        ({"app.py": "run(1)\n"}, "Correct a loop", 0, "skip", "decision"),
        ({"tests/test_a.py": "# HACK\n", "docs/a.md": "x\n"}, "Adopt examples", 0, "skip", "decision"),
        ({"package.json": '{"version": "1.1.0"}\n', "CHANGELOG.md": "x\n"}, "Ship it", 0, "skip", "decision"),
        ({".github/workflows/a.yml": "on: push\n"}, "chore: lint", -1, "skip", "decision"),
        ({"app.py": 'run("XXX")  # TODO: until 2.0 ships\n'}, "fix: crash", -3, "borderline", "workaround"),
        ({"web/fetch-polyfill.js": "x\n"}, "Browsers", 0, "borderline", "workaround"),
        ({"queue.py": "# HACK: sleeps\n"}, "Queues", 3, "architectural", "decision"),
    ]
    commits = [commit(repo, files, message) for files, message, *_ in cases]
    report = mined(repo)
    found = [holding(report, sha) for sha in commits]
    assert [(each["score"], each["classification"], each["record_type"]) for each in found] == [c[2:] for c in cases]
    assert found[-1]["markers"] == [{"commit": commits[-1], "file": "queue.py", "line": 1, "text": "# HACK: sleeps"}]
    assert report["strategy"] == "direct"


@pytest.mark.long
def test_a_history_may_mix_merges_squashes_and_runs_of_commits(repo):
    branch = merge(repo, "bus", "Adopt a bus", {"bus.py": "1\n", "scratch.py": "2\n"}, {"scratch.py": None})
    squash = commit(repo, {"mail/send.py": "1\n"}, "Send mail (#7)")
    run_of = [commit(repo, {"pay/card.py": f"{n}\n"}, f"Card payments {n}", f"20{30 - n}-01-01") for n in range(12)]
    report = mined(repo)
    assert report["strategy"] == "mixed"
    assert (holding(report, branch[0])["commits"], holding(report, branch[0])["diff_summary"]) == (
        branch,
        "adds bus.py",
    )
    assert holding(report, squash)["commits"] == [squash]
    assert len(holding(report, run_of[0])["commits"]) == 1, "a file in more commits than a chunk holds is hot"


@pytest.mark.long
def test_commits_join_by_path_and_topic_whatever_their_dates(repo):
    topic = [commit(repo, {"pay/card.py": f"{n}\n"}, f"Card payments {n}", f"20{30 - n}-01-01") for n in range(4)]
    other = commit(repo, {"pay/card.py": "9\n"}, "Quieter logging", "2027-01-01")
    assert (holding(mined(repo), topic[0])["commits"], holding(mined(repo), other)["commits"]) == (topic, [other])


@pytest.mark.long
def test_one_decision_over_three_pull_requests_and_a_hot_file(repo):
    spread, others = [], []
    for n, (step, unrelated) in enumerate([("client", "Search"), ("sessions", "Billing"), ("eviction", "Export")]):
        spread.append(commit(repo, {f"src/cache/{step}.py": "1\n", "app.py": f"{n}\n"}, f"Redis {step} (#{n})"))
        others.append(commit(repo, {f"src/{unrelated}.py": "1\n", "app.py": f"{n}!\n"}, f"{unrelated} page (#1{n})"))
    report = mined(repo)
    assert holding(report, spread[0])["commits"] == spread
    assert [holding(report, sha)["commits"] for sha in others] == [[sha] for sha in others]
    assert [warning["code"] for warning in report["warnings"]] == ["mine-large-cluster"]
    assert holding(mined(repo, "--common", "2"), spread[0])["commits"] == spread[:1]


@pytest.mark.long
def test_pull_requests_inside_a_release_branch_stay_apart(repo):
    git(repo, "checkout", "-q", "-b", "develop")
    squashes = [commit(repo, {f"{name}.py": "1\n"}, f"{name} (#{n})") for n, name in enumerate(("alpha", "beta"))]
    git(repo, "checkout", "-q", "main")
    git(repo, "merge", "-q", "--no-ff", "develop", "-m", "Merge branch 'develop'")
    assert [holding(mined(repo), sha)["commits"] for sha in squashes] == [[sha] for sha in squashes]


@pytest.mark.long
def test_scopes_and_cited_commits(repo, monkeypatch):
    both = commit(repo, {"svc/a/x.py": "1\n", "shared/y.py": "1\n", "svc/b/z.py": "1\n"}, "Tracing")
    cited, last = commit(repo, {"svc/b/w.py": "1\n"}, "Widgets"), commit(repo, {"v.py": "1\n"}, "Views")
    write_tree(repo, {"docs/adr/0001-widgets.md": f"# Widgets\n\nSee {cited[:8]}.\n"})
    (in_module,) = mined(repo, "--module", "svc/a/")["candidates"]
    assert (in_module["files"], in_module["shared_files"]) == (["shared/y.py", "svc/a/x.py"], ["shared/y.py"])
    since = mined(repo, "--since", both)
    assert ([each["commits"] for each in since["candidates"]], since["already_cited"]) == ([[last]], 1)
    monkeypatch.setattr(miner, "LONG_HISTORY", 3)
    monkeypatch.setattr(miner, "RECENT", 1)
    assert (mined(repo)["scanned"], mined(repo)["warnings"][0]["code"], mined(repo, "--full")["scanned"]) == (
        1,
        "mine-limited",
        4,
    )


@pytest.mark.long
def test_committing_records_does_not_move_the_default_scope(repo, monkeypatch):
    monkeypatch.setattr(miner, "LONG_HISTORY", 1)
    monkeypatch.setattr(miner, "RECENT", 1)
    last = commit(repo, {"app.py": "wait()\n"}, "Wait for the queue")
    commit(repo, {"docs/decisions/0001-log.md": "# Keep a log\n"}, "Record a decision")
    assert holding(mined(repo), last)["title"] == "Wait for the queue"


@pytest.mark.long
@pytest.mark.skipif(os.name != "posix", reason="Windows cannot hold these names")
def test_odd_names_and_contents_whatever_the_configuration(repo, monkeypatch):
    names = ['a "b".py', "--all.py", "line\nbreak.py", "é ü.py", "a" * 40]
    files = {name: f"diff --git a/x b/x\n{'0' * 40}\n# HACK {n}\n" for n, name in enumerate(names)}
    sha = commit(repo, {**files, "logo.png": b"\0\1"}, "Odd")
    plain = mined(repo)
    assert holding(plain, sha)["files"] == sorted([*names, "logo.png"])
    assert {(m["file"], m["text"]) for m in holding(plain, sha)["markers"]} == {
        (name, f"# HACK {n}") for n, name in enumerate(names)
    }
    assert holding(plain, sha)["diff_summary"].endswith("1 binary file")
    for setting in ("color.ui=always", "diff.noprefix=true", "log.showSignature=true", "i18n.logOutputEncoding=UTF-16"):
        git(repo, "config", *setting.split("="))
    monkeypatch.setenv("LC_ALL", "tr_TR.UTF-8")
    assert mined(repo) == plain


@pytest.mark.long
def test_an_empty_repository_a_shallow_clone_and_an_unrelated_history(repo, tmp_path):
    assert mined(new_repository(tmp_path / "empty"))["candidates"] == []
    git(repo, "checkout", "-q", "--orphan", "other")
    git(repo, "rm", "-rfq", ".")
    first, _ = commit(repo, {"one.py": "1\n"}), commit(repo, {"two.py": "2\n"})
    git(repo, "checkout", "-q", "main")
    git(repo, "merge", "-q", "--allow-unrelated-histories", "other", "-m", "Take in the other")
    assert holding(mined(repo), first)["files"] == ["one.py", "two.py"]
    subprocess.run(["git", "clone", "-q", "--depth=1", repo.as_uri(), tmp_path / "shallow"], check=True)
    outcome = run("adr", "mine", "--repo", tmp_path / "shallow")
    assert (outcome.status, "git fetch --unshallow" in outcome.stderr) == (2, True)


@pytest.mark.long
def test_each_branch_of_an_octopus_merge_keeps_its_own_subject(repo):
    for name in ("alpha", "beta"):
        git(repo, "checkout", "-q", "-b", name, "main")
        commit(repo, {f"{name}/a.py": f"{name}\n"}, f"Add {name}")
    git(repo, "checkout", "-q", "main")
    git(repo, "merge", "-q", "--no-ff", "--no-edit", "alpha", "beta")
    assert {each["subject"] for each in mined(repo)["candidates"]} == {"First", "Add alpha", "Add beta"}


@pytest.mark.long
def test_work_that_was_reverted_is_no_decision_until_it_returns(repo):
    tried = commit(repo, {"package.json": '{"kafka": "1.0.0"}\n', "bus.py": "x\n"}, "Adopt Kafka")
    git(repo, "revert", "--no-edit", "HEAD")
    undone = holding(mined(repo), tried)
    assert (undone["classification"], undone["signals"][-1]["reason"]) == ("skip", "always out: it was undone again")
    git(repo, "revert", "--no-edit", "HEAD")
    assert holding(mined(repo), tried)["files"] == ["bus.py", "package.json"]


@pytest.mark.long
def test_a_submodule_is_a_dependency_with_a_history_of_its_own(repo):
    new_repository(repo / "parser", START)
    added = commit(repo, {".gitmodules": '[submodule "parser"]\n\tpath = parser\n'}, "Take in a parser")
    assert holding(mined(repo), added)["classification"] == "architectural"
    assert "--repo" in run("adr", "mine", "--module", "parser", cwd=repo).stderr


@pytest.mark.long
def test_a_bare_repository_is_mined_with_the_records_of_its_head(repo, tmp_path):
    cited, other = commit(repo, {"svc/a.py": "1\n"}, "Widgets"), commit(repo, {"svc/b.py": "2\n"}, "Views")
    commit(repo, {"docs/adr/0001-widgets.md": f"# Widgets\n\nSee {cited[:8]}.\n"})
    git(tmp_path, "clone", "-q", "--bare", "repo", "bare.git")
    bare = tmp_path / "bare.git"
    assert [each["commits"] for each in mined(bare, "--module", "svc")["candidates"]] == [[other]]
    assert "--root" in run("adr", "mine", "--apply", cwd=bare).stderr
    assert not (bare / "docs").exists()
    assert len(mined(bare, "--apply", "--root", "../records")["written"]) == 2
    assert "is bare" in run("adr", "check-tags", "--repo", "bare.git", cwd=tmp_path).stderr


@pytest.mark.long
def test_the_records_of_the_project_are_heeded_wherever_they_lie(repo):
    cited = commit(repo, {"w.py": "1\n"}, "Widgets")
    project = f'{ONTOLOGY}\n[inputs]\nrecords = ["why"]\n'
    write_tree(repo, {"odrgen.toml": project, "why/0001-widgets.md": f"# Widgets\n\nSee {cited[:8]}.\n"})
    assert mined(repo)["already_cited"] == mined(repo.parent, "--repo", "repo")["already_cited"] == 1
