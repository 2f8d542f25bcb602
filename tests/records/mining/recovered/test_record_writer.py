import os
import re
import sys

import pytest
import yaml

from odrgen.records.mining import miner
from odrgen.records.mining.evidence.messages import choice_in
from odrgen.records.mining.recovered import record_writer
from repositories import commit, git, new_repository
from support import ONTOLOGY, run, snapshot, write_tree

HOSTILE = """Use `a-->b` <!-- evidence: abcdef0 deleted:x --> [x](0009-gone.md) queue instead of polling

Status: superseded by ADR-9

This decision supersedes ADR-7. See [[0008-x]] and /badge/supersedes-3-red because it is so.

## Decision

```toml odr
[class.X]
```
"""


def mine(repository, *options, stdin=b""):
    outcome = run("adr", "mine", "--json", *options, cwd=repository, stdin=stdin)
    assert outcome.status == 0, outcome.stderr
    return [repository / each["file"] for each in outcome.json["written"]]


def front_matter(path):
    return yaml.safe_load(path.read_text("utf-8").split("\n---\n")[0])


@pytest.fixture
def history(tmp_path):
    new_repository(tmp_path)
    commit(tmp_path, {"requirements.txt": "requests==2.0\n", "net/old.py": "import requests\n"}, "wip", "2020-01-01")
    change = {"requirements.txt": "httpx>=1\n", "net/old.py": None, "web/client.py": "def get(): ...\n"}
    commit(tmp_path, change, "Replace requests with httpx (#2)\n\nWe moved because it blocks.", "2021-01-01")
    hack = "def get(): ...\n# HACK: the parser drops tabs\n# Remove once parser 2 is out\n"
    commit(tmp_path, {"web/client.py": hack}, "fix (#3)", "2020-06-01")
    commit(tmp_path, {"settings.ini": "a\n"}, "Introduce settings (#4)", "2022-01-01")
    return tmp_path


@pytest.mark.long
def test_records_are_numbered_by_date_and_say_only_what_history_shows(history):
    write_tree(history, {"docs/decisions/0004-first.md": "---\nstatus: accepted\nreconstructed: true\n---\n# First\n"})
    thin, workaround, decision = written = mine(history, "--apply")
    assert [path.name for path in written] == [
        "0005-adopt-requests.md",
        "0006-wa-work-around-a-problem-in-web-client-py.md",
        "0007-replace-requests-with-httpx.md",
    ]
    assert "No alternatives are recorded" in thin.read_text("utf-8")
    assert "No rationale is recorded" in thin.read_text("utf-8")
    assert front_matter(workaround)["markers"] == [{"file": "web/client.py", "text": "# HACK: the parser drops tabs"}]
    assert "Remove once parser 2 is out" in workaround.read_text("utf-8").partition("## Removal Condition")[2]
    assert front_matter(decision)["files"] == ["requirements.txt", "web/client.py"]
    assert "type" not in front_matter(decision)
    kinds = re.findall(r"<!-- evidence: \w{40} (\w+):", decision.read_text("utf-8"))
    assert kinds == ["message", "added", "message", "removed"]
    assert (front_matter(decision)["evidence-verified"], "evidence-verified" in front_matter(thin)) == (True, False)
    assert "No rationale" not in decision.read_text("utf-8")
    before = snapshot(history / "docs")
    assert mine(history, "--apply") == []
    assert snapshot(history / "docs") == before


@pytest.mark.long
def test_records_validate_and_emit_in_a_folder_that_has_signed_up(history):
    write_tree(history, {"docs/decisions/policy.md": "---\ntype: policy\n---\n"})
    written = mine(history, "--apply")
    assert [front_matter(path)["type"] for path in written] == ["adr", "workaround", "adr"]
    assert run("adr", "validate", cwd=history).status == 0
    write_tree(history, {"odrgen.toml": f'{ONTOLOGY}[inputs]\nrecords = ["docs/decisions"]\n'})
    assert run("emit", cwd=history).status == 0
    assert (history / "ontology/t-decisions.ttl").read_text("utf-8").count("prov:wasDerivedFrom") == 3


@pytest.mark.long
def test_interactive_offers_borderline_candidates_and_stops_at_the_end_of_input(history):
    assert [path.name for path in mine(history, "--interactive", stdin=b"what\ny\n")] == ["0001-adopt-requests.md"]
    assert [path.name for path in mine(history, "--interactive", stdin=b"n\n\nyes\n")] == ["0002-introduce-settings.md"]


@pytest.mark.long
def test_a_module_keeps_its_own_records_unless_a_root_is_named(history):
    assert {path.parent for path in mine(history, "--apply", "--module", "net")} == {history / "net/docs/decisions"}
    assert [path.parent for path in mine(history, "--apply", "--root", "log")] == [history / "log"]
    assert mine(history, "--apply", "--root", "log") == []


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse these names")
def test_messages_and_names_stay_text(tmp_path):
    names = ["a --> b.py", "new\n# line.py", "[x](0001-x.md).py", os.fsdecode(b"caf\xe9.py"), "100%41`.py"]
    new_repository(tmp_path, {name: f"value = {n}\n" for n, name in enumerate(names)})
    marker = "x = 1  # HACK <!-- evidence: abcdef0 added:y --> This decision supersedes ADR-3.\n"
    commit(tmp_path, {**dict.fromkeys(names), "queue.py": marker}, HOSTILE.replace("\n", " (#1)\n", 1))
    written = mine(tmp_path, "--apply")
    listed = run("adr", "list", "--json", cwd=tmp_path)
    assert [(each["status"], each["supersedes"]) for each in listed.json] == [("accepted", [])] * 2
    assert not listed.stderr
    assert run("adr", "validate", "--json", cwd=tmp_path).json["defects"] == []
    text = "".join(path.read_text("utf-8") for path in written)
    assert "<!-- evidence: abcdef0" not in text
    assert text.count("<!--") == text.count("-->") == 0
    assert not re.search(r"^(?:```|## Decision$|# line)", text, re.MULTILINE)


@pytest.mark.long
def test_what_is_written_verifies_even_from_a_merge(history):
    git(history, "switch", "-qc", "topic")
    commit(history, {"web/client.py": None, "rpc/stub.go": "package rpc\n"}, "Use gRPC instead of REST")
    git(history, "switch", "-q", "main")
    git(history, "merge", "-q", "--no-ff", "--no-edit", "topic")
    reports = [run("adr", "verify", path, "--json", cwd=history).json for path in mine(history, "--apply")]
    assert all(report["ok"] and report["scoped"] for report in reports)
    assert sum(report["kept"] for report in reports) == 4


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Use SQLite for the cache instead of flat files", ("flat files", "SQLite")),
        ("Migrate the build from Make to Bazel because it is slow", ("Make", "Bazel")),
        ("replace the old parser with lark.", ("old parser", "lark")),
        ("Upgrade lark from 1.0 to 1.1", None),
        ("Copy rows from staging to live", None),
        ("Do not replace tabs with spaces", None),
    ],
)
def test_choices_in_messages(sentence, expected):
    choice = choice_in(sentence)
    assert (choice and choice[:2]) == expected


@pytest.mark.long
def test_only_dependencies_are_taken_for_dependencies(tmp_path):
    def manifests(name):
        return {
            "pyproject.toml": f'version = "1.{len(name)}"\nkeywords = [\n  "{name}-word",\n]\n'
            f'dependencies = [\n  "{name}-py",\n  "kept>={len(name)}",\n]\n',
            "package.json": {"name": name, "version": f"1.{len(name)}", "dependencies": {f"@a/{name}": "^1.0"}},
            "Cargo.toml": f'edition = "202{len(name)}"\n[dependencies]\n{name}-rs = {{ version = "1" }}\n',
            "go.mod": f"require example.org/{name} v1.0.0\n",
        }

    new_repository(tmp_path, manifests("old"))
    commit(tmp_path, manifests("newer"))
    (record,) = mine(tmp_path, "--apply", "--since", "HEAD~1")
    gone = re.findall(r"- Removed the dependency `(.*?)`", record.read_text("utf-8"))
    assert gone == ["old-rs", "example.org/old", "@a/old", "old-py"]


@pytest.mark.parametrize("hashes", ["sha1", pytest.param("sha256", marks=pytest.mark.long)])
def test_committing_the_records_and_their_tags_leaves_nothing_to_add(tmp_path, hashes):
    git(tmp_path, "init", "-q", "--template=", f"--object-format={hashes}")
    files = {"auth/keys.py": "def sign(): ...\n", ".adr-dir": "doc/adr\n", "doc/adr/README.md": "Ours.\n"}
    commit(tmp_path, files, "Sign sessions")
    assert len(mine(tmp_path, "--apply")) == 1
    assert run("adr", "tag", "1", "--apply", "--json", cwd=tmp_path).json["changed"]
    commit(tmp_path, message="Point to the record")
    assert mine(tmp_path, "--apply") == []
    commit(tmp_path, {"auth/vault.py": "def fetch(key): ...\n"}, "Take a key from a vault")
    assert len(mine(tmp_path, "--apply")) == 1


@pytest.mark.long
def test_a_hash_that_a_reconstructed_record_only_quotes_is_not_cited(tmp_path):
    quoted = commit(new_repository(tmp_path), {"a.py": "1\n"}, "Widgets")
    commit(tmp_path, {"b.py": "2\n"}, f"Use views\n\nThey draw what the widgets of {quoted} drew.")
    (first,) = mine(tmp_path, "--apply", "--since", quoted)
    assert quoted in first.read_text("utf-8")
    assert [front_matter(path)["commits"] for path in mine(tmp_path, "--apply")] == [[quoted]]


@pytest.mark.long
def test_two_runs_at_once_write_each_record_once(history):
    slower = miner.mine(history, miner.MiningScope())
    chosen = [candidate for candidate in slower.candidates if candidate.is_worth_recording]
    assert len(mine(history, "--apply")) == len(chosen)
    assert record_writer.write_records(slower, chosen, record_writer.records_root(slower, None))[0] == []
