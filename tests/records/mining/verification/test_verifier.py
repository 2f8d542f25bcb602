import pytest
import yaml

from repositories import commit, git, new_repository
from support import run, write_tree

STAMP = "verification-method: git-evidence\nverification-scoped: true\nverification-kept: 1\nverification-dropped: 1\n"
STAMP += "evidence-verified: true\n"


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    files = {"old.py": "import pickle\n", "a.py": "moved = 1\n", "app.py": "import redis\nimport yaml\n"}
    folder = new_repository(tmp_path_factory.mktemp("history"), files)
    first = git(folder, "rev-parse", "HEAD").stdout.strip()
    change = {"old.py": None, "a.py": None, "b.py": "moved = 1\n", "app.py": "import yaml as y\n", "new.py": "x\n"}
    return folder, first, commit(folder, change, "Use files instead\nof the cache")


def verify(history, tmp_path, text, *options):
    write_tree(tmp_path, {"0001-x.md": text})
    return run("adr", "verify", "0001-x.md", "--repo", history[0], "--json", *options, cwd=tmp_path)


def results(outcome):
    return {option["option"]: option["result"] for option in outcome.json["options"]}


@pytest.mark.long
def test_only_true_and_telling_citations_hold(history, tmp_path):
    _, first, sha = history
    true = ["deleted:old.py", "Deleted-File: ./old.py", "added:new.py", "renamed:a.py -> b.py", "removed:import redis"]
    true += ["removed-line:app.py: redis", 'message:"files instead of the cache"']
    false = ["deleted:app.py", "deleted:", "added:app.py", "renamed:b.py -> a.py", "removed:yaml", "removed:red"]
    false += ["removed:import", "message:the", "message:Use Kafka", "guessed:old.py"]
    expected = {f"{sha[:7]} {each}": "verified" for each in true} | {f"{sha} {each}": "failed" for each in false}
    expected |= dict.fromkeys([f"{first} added:old.py", "0123456 deleted:old.py", "HEAD deleted:old.py"], "failed")
    items = "".join(f"- Way {n} <!-- evidence: {each} -->\n" for n, each in enumerate(expected))
    outcome = verify(history, tmp_path, f"---\ncommits: ['{sha}']\n---\n# X\n\n## Considered Options\n\n{items}")
    assert dict(zip(expected, results(outcome).values(), strict=True)) == expected
    assert outcome.status == 1


@pytest.mark.long
@pytest.mark.parametrize(
    ("kept", "dropped"),
    [
        ("* One {}\n", "* Two\n  - detail `{}`\n"),
        ("1. One\n{}\n", "2. Two\n"),
        ("### One\n\n- Good\n\n{}\n", "\n### Two\n\n- Bad\n"),
        ("| Option | Why |\n| - | - |\n| One | {} |\n", "| Two | none |\n"),
        ("**One**\n{}\n", "\n**Two**\n\n- Bad\n"),
    ],
)
def test_apply_cuts_just_the_failed_option(history, tmp_path, kept, dropped):
    comment = f"<!-- evidence: {history[2]} deleted:old.py -->"

    def record(stamp, options):
        text = f"\ufeff---\nstatus: accepted # so\n{stamp}---\n# X\n\n## Options\n\n{options}\n## Decision\n\nOne.\n"
        return text.replace("{}", comment).replace("\n", "\r\n")

    outcome = verify(history, tmp_path, record("", kept + dropped), "--apply", "--commits", *history[1:])
    assert results(outcome) == {"One": "verified", "Two": "uncited"}
    assert (tmp_path / "0001-x.md").read_bytes().decode() == record(STAMP, kept)


@pytest.mark.long
def test_an_unscoped_preview_writes_nothing_and_apply_owns_up_to_no_alternatives(history, tmp_path):
    text, file = "# X\n\n## Alternatives\n\n- One\n- Two\n", tmp_path / "0001-x.md"
    assert "unscoped" in verify(history, tmp_path, text).stderr
    assert file.read_text("utf-8") == text
    verify(history, tmp_path, text, "--apply")
    _, front, body = file.read_text("utf-8").split("---\n")
    assert yaml.safe_load(front)["verification-scoped"] is False
    assert body == "# X\n\n## Alternatives\n\nNo alternatives are recorded in the history.\n"
    assert verify(history, tmp_path, file.read_text("utf-8"), "--apply").status == 0


def test_an_unknown_commit_in_the_scope_is_bad_input(history, tmp_path):
    outcome = verify(history, tmp_path, "# X\n", "--commits", f"{history[1]},nowhere")
    assert outcome.status == 2
    assert "'nowhere' names no commit" in outcome.stderr
