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


@pytest.mark.long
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


@pytest.mark.long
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


@pytest.mark.long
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


@pytest.mark.long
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


@pytest.mark.long
def test_compiled_requirements_adopt_nothing(repo):
    compiled = "rich==1.0\n    # via -r base.in\npygments==2.0\n    # via rich\n"
    files = {"requirements/base.in": "rich\n", "requirements/base.txt": compiled, "constraints.txt": "idna<4\n"}
    commit(repo, files, "Colour the output (#1)")
    assert since_start(repo)[0]["signals"] == [{"points": 3, "reason": "dependency added: rich"}]


@pytest.mark.long
def test_a_sweep_through_schemas_and_security_files_scores_nothing(repo):
    files = {**MANY, "src/auth.py": "", "api.proto": ""}
    start = commit(repo, files, "Serve pages")
    commit(repo, {path: f"# Licence\n{text}" for path, text in files.items()}, "Head each file with the licence (#1)")
    assert mined(repo, "--since", start)["candidates"][0]["signals"] == []


@pytest.mark.long
def test_a_new_package_is_a_change_of_structure(repo):
    commit(repo, {"plugin/package.json": "{}\n"}, "Ship a plug-in (#1)")
    assert since_start(repo)[0]["signals"] == [{"points": 2, "reason": "package added or deleted: plugin/package.json"}]


@pytest.mark.long
def test_upgrades_to_different_versions_stay_apart(repo):
    commit(repo, {"src/part1.py": "1\n", "requirements.txt": "rails\n"}, "Run on Rails 7.0 (#1)")
    commit(repo, {"src/part1.py": "2\n"}, "Run on Rails 8.0 (#2)")
    assert [each["title"] for each in since_start(repo)] == ["Run on Rails 7.0", "Run on Rails 8.0"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("message", "title"),
    [
        ("(1507) Queue the mail (#1)", "Queue the mail"),
        ("ES-382, ES-383 | Queue the mail (#1)", "Queue the mail"),
        ("1113.0 - Chore/queue the mail", "Queue the mail"),
        ("refactor!(api): queue the mail", "Queue the mail"),
        ("[SHOP-41/SHOP-42] Queue the mail", "Queue the mail"),
        ("[Feature] Queue the mail (closes #3, issue #4)", "Queue the mail"),
        ("\u2728Queue the mail (SHOP-412)", "Queue the mail"),
        ("Python: Python: Queue the mail", "Python: Queue the mail"),
        ("Queue the mail (SHA-256)", "Queue the mail (SHA-256)"),
        ("Kim/queue the mail (#1)", "Queue the mail"),
        ("Add/remove queued mail", "Add/remove queued mail"),
        ("Import/export queued mail", "Import/export queued mail"),
        ("Queue the mail of acc\u2026 (#1)\n\n* Queue the mail of accounts", "Queue the mail of accounts"),
        ("Queue the mail acc\u2026 (#1)", "Queue the mail"),
        ("Create mail.py", "Add src/mail.py"),
        ("Ticket #204: Queue the mail", "Queue the mail"),
        ("Resolve merge conflicts", "Add src/mail.py"),
        ("WIP - Queue the mail", "Queue the mail"),
        ("Phase 0: queue the mail", "Queue the mail"),
        ("kim/queue-mail", "Queue mail"),
        ("Queue the mail of every acc\u2026 (#1)\n\n\u2026ount", "Queue the mail of every account"),
        ("Queue the mail. It " + "really " * 15 + "helps", "Queue the mail"),
    ],
)
def test_a_title_is_the_authors_own_words(repo, message, title):
    commit(repo, {"src/mail.py": "1\n"}, message)
    assert since_start(repo)[0]["title"] == title


@pytest.mark.long
@pytest.mark.parametrize(
    ("first", "pull_request", "title"),
    [
        ("Set up Auth0", "Users can sign in", "Set up Auth0"),
        ("Draw a form", "Users can sign in", "Users can sign in"),
        ("Set up Auth0", "Sign in with Auth0", "Sign in with Auth0"),
        ("Let every visitor sign in", "Let every vis\u2026", "Let every visitor sign in"),
        ("Call Auth0 at the door", "kim/maintenance", "Call Auth0 at the door"),
    ],
)
def test_the_title_of_a_merged_branch(repo, first, pull_request, title):
    git(repo, "switch", "-c", "topic")
    commit(repo, {"requirements.txt": "kafka-python==1.0\nauth0\n"}, first)
    commit(repo, {"src/part1.py": "1\n"}, "Show the name")
    git(repo, "switch", "-")
    git(repo, "merge", "--no-ff", "topic", "-m", f"Merge pull request #1 from kim/topic\n\n{pull_request}")
    assert since_start(repo)[0]["title"] == title


@pytest.mark.long
def test_a_migration_says_less_where_every_feature_has_one(repo):
    first = commit(repo, {"db/migrate/0.sql": "CREATE TABLE loans;\n"}, "Lend things (#1)")
    commit(repo, {f"db/migrate/{number}.sql": "-- An index\n" for number in range(1, 25)}, "Index things (#2)")
    later = commit(repo, {"db/migrate/25.sql": "CREATE TABLE fines;\n"}, "Fine people (#3)")
    scores = {each["commits"][0]: each["score"] for each in since_start(repo)}
    assert (scores[first], scores[later]) == (3, 2)


@pytest.mark.long
def test_a_dependency_that_the_title_names_outranks_one_in_passing(repo):
    commit(repo, {"a/requirements.txt": "arrow\n"}, "Show the due date (#1)")
    commit(repo, {"b/requirements.txt": "celery\n"}, "Send reminders through Celery (#2)")
    assert [each["title"] for each in since_start(repo)] == ["Send reminders through Celery", "Show the due date"]


@pytest.mark.long
def test_changes_from_other_branches_make_room_for_half_as_many(repo):
    git(repo, "switch", "-qc", "develop")
    for number in range(154):
        commit(repo, {f"svc{number}/requirements.txt": f"library{number}x\n"}, f"Take on library{number}x (#{number})")
    git(repo, "switch", "-q", "main")
    git(repo, "merge", "-q", "--no-ff", "--no-edit", "develop")
    assert [each["classification"] for each in since_start(repo)].count("architectural") == 11


def merge(repo, branch, subjects, message):
    git(repo, "switch", "-qc", branch)
    for number, subject in enumerate(subjects):
        commit(repo, {f"src/part{number}.py": f"{subject}\n"}, subject)
    git(repo, "switch", "-q", "-")
    git(repo, "merge", "--no-ff", branch, "-m", message)


@pytest.mark.long
@pytest.mark.parametrize("message", ["Merge pull request #1 from kim/mail-queue", "Merge branch 'mail-queue'"])
def test_an_untitled_branch_takes_the_subject_that_its_name_is_about(repo, message):
    merge(repo, "mail-queue", ["Widen the logo", "docs: the mail queue", "Send mail through a queue"], message)
    assert since_start(repo)[0]["title"] == "Send mail through a queue"


@pytest.mark.long
def test_the_main_line_merged_into_a_branch_is_taken_apart(repo):
    merge(repo, "other", ["Widen the logo", "Queue mail"], "Merge branch 'main' into topic")
    assert sorted(each["title"] for each in since_start(repo)) == ["Queue mail", "Widen the logo"]


@pytest.mark.long
@pytest.mark.parametrize(("others", "joined"), [(0, 2), (7, 1)])
def test_one_shared_word_joins_only_if_it_is_very_rare(repo, others, joined):
    for number in range(others):
        commit(repo, {"src/part1.py": f"{number}\n"}, f"Load a plugin (#{number})")
    commit(repo, {"requirements.txt": "celery\n"}, "Queue mail through a Celery plugin (#1)")
    commit(repo, {"requirements.txt": "celery\n# a\n"}, "Update the logo plugin (#2)")
    (decision,) = (each for each in mined(repo, "--common", "20")["candidates"] if "Celery" in each["title"])
    assert len(decision["commits"]) == joined
