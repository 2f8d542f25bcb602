import pytest

from repositories import commit, new_repository
from support import run, snapshot


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    repo = new_repository(tmp_path_factory.mktemp("history"), {"README.md": "Hi\n"})
    steps = {
        "cache": ({"cache/client.py": "1\n"}, "Redis cache (#1)"),
        "eviction": ({"cache/client.py": "2\n"}, "Redis eviction (#2)"),
        "mail": ({"mail/send.py": "1\n"}, "Send mail (#3)"),
        "typo": ({"README.md": "Hello\n"}, "Greet properly (#4)"),
    }
    return repo, {name: commit(repo, *step)[:10] for name, step in steps.items()}


def written(history, tmp_path, *options):
    repo, ids = history
    arguments = [option.format(**ids) for option in options]
    outcome = run("adr", "mine", "--json", "--apply", "--root", tmp_path, *arguments, cwd=repo)
    assert outcome.status == 0, outcome.stderr
    return {record["title"]: len(record["commits"]) for record in outcome.json["written"]}


@pytest.mark.long
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ((), {"Redis cache": 2, "Send mail": 1}),
        (("--only", "{eviction},{typo}"), {"Redis cache": 2, "Greet properly": 1}),
        (("--skip", "{cache}", "--title", "{mail}=Mail = SMTP"), {"Mail = SMTP": 1}),
        (("--split", "{cache}", "--only", "{eviction}"), {"Redis eviction": 1}),
        (("--split", "{cache}", "--merge", "{eviction},{mail}"), {"Redis cache": 1, "Send mail": 2}),
    ],
)
def test_choices_by_option(history, tmp_path, options, expected):
    assert written(history, tmp_path, *options) == expected


@pytest.mark.long
@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--only", "ffffffffff"), "there is no candidate"),
        (("--only", ""), "too short"),
        (("--split", "{mail}"), "landed as one change"),
        (("--merge", "{cache},{eviction}"), "is one candidate"),
        (("--title", "{mail}= "), "a title has"),
        (("--title", "Mail"), "ID="),
    ],
)
def test_a_wrong_choice_writes_nothing(history, tmp_path, options, words):
    repo, ids = history
    outcome = run("adr", "mine", "--apply", "--root", tmp_path, *(each.format(**ids) for each in options), cwd=repo)
    assert (outcome.status, words in outcome.stderr, snapshot(tmp_path)) == (2, True, {})


@pytest.mark.long
def test_the_preflight_says_what_would_be_written(history):
    repo, ids = history
    report = run("adr", "mine", "--json", cwd=repo).json
    expected = {"root": "docs/decisions", "style": "MADR", "decisions": 2, "workarounds": 0, "ids": ["0001", "0002"]}
    assert report["preflight"] == expected
    text = run("adr", "mine", cwd=repo).stdout
    assert "to write: 2 decisions and 0 workarounds, as 0001 to 0002 in docs/decisions" in text
    assert f"{ids['mail']} architectural: Send mail" in text
    assert not (repo / "docs").exists()
