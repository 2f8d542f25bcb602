import subprocess

import pytest

from odrgen.records.mining import changes
from odrgen.records.mining.headlines import routine_named, trimmed
from repositories import commit, git, new_repository
from support import run

MANY = {f"src/part{number}.py": f"part = {number}\n" for number in range(30)}


@pytest.fixture
def repo(tmp_path):
    return new_repository(tmp_path / "repo", {**MANY, "requirements.txt": "kafka-python==1.0\n"})


def mined(repo, *options):
    outcome = run("adr", "mine", "--json", *options, cwd=repo)
    assert outcome.status == 0, outcome.stderr
    return outcome.json


def since_start(repo):
    return mined(repo, "--since", git(repo, "rev-list", "--max-parents=0", "HEAD").stdout.strip())["candidates"]


def test_a_decision_keeps_its_name_and_its_neighbours_stay_apart(repo):
    commit(repo, {"requirements.txt": "kafka-python==1.1\n"}, "Bump kafka-python (#1)")
    commit(repo, {"src/part1.py": "1\n"}, "Show a banner on the export page (#2)")
    commit(repo, {"src/part1.py": "2\n", "src/part2.py": "2\n"}, "Retry the export of events (#3)")
    dropped = commit(repo, {"src/part2.py": "3\n", "requirements.txt": ""}, "feat: Send events without Kafka (#4)")
    follow_up = commit(repo, {"src/part2.py": "4\n"}, "Fix Kafka events (#5)")
    first, *others = since_start(repo)
    assert (first["title"], first["id"]) == ("Send events without Kafka", dropped[:10])
    assert first["commits"] == [dropped, follow_up]
    assert [(each["classification"], len(each["commits"])) for each in others] == [("skip", 1)] * 3


def test_structure_outranks_size_and_paths(repo):
    commit(repo, dict.fromkeys(MANY, "x = 1\n" * 20), "Number the parts (#1)")
    commit(repo, {".github/workflows/ci.yml": "on: push\n"}, "Run on a push (#2)")
    commit(repo, {"requirements.txt": "pika\n"}, "Queue through a broker (#3)")
    commit(repo, {f"src/billing/{name}.py": "1\n" for name in "abc"}, "Fix billing (#4)")
    commit(repo, {"samples/a/main.py": "1\n" * 200}, "Show how to bill (#5)")
    assert [(each["title"], each["classification"]) for each in since_start(repo)] == [
        ("Queue through a broker", "architectural"),
        ("Fix billing", "borderline"),
        ("Run on a push", "borderline"),
        ("Number the parts", "borderline"),
        ("Show how to bill", "skip"),
    ]


def test_a_dependency_that_another_manifest_has_is_not_new(repo):
    commit(repo, {"worker/requirements.txt": "kafka_python\n"}, "Read the topic in the worker (#1)")
    assert since_start(repo)[0]["signals"] == []


@pytest.mark.long
def test_at_most_one_landing_in_seven_is_architectural(repo):
    for number in range(84):
        commit(repo, {f"svc{number}/requirements.txt": f"library{number}x\n"}, f"Take on library{number}x (#{number})")
    assert [each["classification"] for each in since_start(repo)] == ["architectural"] * 12 + ["borderline"] * 72


@pytest.mark.parametrize(
    ("headline", "title", "routine"),
    [
        ("feat(api)!: [Issue #12] page the results (#40)", "page the results", None),
        ("SHOP-12 [BREAKING] Drop the cart [skip ci]", "Drop the cart", None),
        ("chore(deps): update redis to v5", "update redis to v5", "a version bump"),
        ("[maven-release-plugin] prepare release 1.2", "[maven-release-plugin] prepare release 1.2", "a release"),
        ("v2.1.0", "v2.1.0", "a release"),
        ("Release locks in order", "Release locks in order", None),
        ("Sync main into next", "Sync main into next", "a merge between branches"),
    ],
)
def test_headlines(headline, title, routine):
    assert (trimmed(headline), routine_named(headline)) == (title, routine)


def test_a_partial_clone_is_mined_without_what_it_lacks(repo, tmp_path, monkeypatch):
    added = commit(repo, {"data/*.csv": "1,2\n" * 2000, "requirements.txt": "pandas\n"}, "Read tables (#1)")
    commit(repo, {"data/*.csv": None, "data/kept.csv": "3\n"}, "Keep one table (#2)")
    git(repo, "config", "uploadpack.allowFilter", "true")
    subprocess.run(["git", "clone", "-q", "--filter=blob:limit=1k", repo.as_uri(), tmp_path / "part"], check=True)
    report = mined(tmp_path / "part")
    assert [warning["code"] for warning in report["warnings"]] == ["mine-lacking-files"]
    assert "data/*.csv" in report["warnings"][0]["message"]
    files = {each["id"]: each["files"] for each in report["candidates"]}
    assert files == {each["id"]: each["files"] for each in mined(repo)["candidates"]}
    assert mined(tmp_path / "part", "--apply", "--only", added)["written"]
    monkeypatch.setattr(changes, "MOST_LACKING_FILES", 0)
    assert "without --filter" in run("adr", "mine", cwd=tmp_path / "part").stderr
