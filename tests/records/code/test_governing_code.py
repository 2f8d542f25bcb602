import json
import os

import pytest

from odrgen.ontology.explain import impact
from odrgen.records.code import audit as auditing
from odrgen.records.code import contents
from odrgen.records.code.globs import matches
from repositories import commit, git, new_repository
from support import ONTOLOGY, run, write_tree

RECORD = "docs/adr/0001-store.md"
CODE = {"src/store.py": "class Store:\n    pass\n", "src/deep/cache.py": "x = 1\n", "tool.py": "print(1)\n"}
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")


def rule(pattern=r"print\(", expect="absent", paths=("src/*",), name="rule", kind="grep"):
    check = f"type: {kind}\n      pattern: '{pattern}'\n      paths: {json.dumps(paths)}\n      expect: {expect}"
    return f"  - id: {name}\n    description: Why.\n    verification:\n      {check}\n"


def block(*rules, fence="```"):
    text = "requirements:\n" + "".join(rules)
    return f"<!-- adr:requirements -->\n{fence and fence + 'yaml'}\n{text}{fence}\n<!-- /adr:requirements -->\n"


def record(body="", status="accepted", front='code_paths: ["src/*"]', title="Keep one store"):
    return f"---\nstatus: {status}\n{front}\n---\n# {title}\n\n## Decision\n\nOne store.\n\n{body}"


def adr(folder, *arguments):
    return run("adr", *arguments, "--json", cwd=folder)


def statuses(folder, *arguments):
    outcome = adr(folder, "audit", *arguments)
    found = {each["id"]: each["status"] for each in outcome.json["invariants"]}
    assert outcome.status == (set(found.values()) - {"passed"} != set())
    return found


@pytest.fixture
def tree(tmp_path):
    return lambda body="", **more: write_tree(tmp_path / "tree", {**CODE, RECORD: record(body, **more)})


@pytest.fixture
def repository(tmp_path):
    rules = block(rule(), rule("class Store", "present", name="store"))
    return new_repository(tmp_path / "it's $here", {**CODE, RECORD: record(rules)})


@pytest.mark.parametrize(
    ("glob", "file", "other"),
    [
        ("src/*.py", "src/a/b.py", "lib/src/b.py"),
        ("src/**/b.py", "src/b.py", "src/ab.py"),
        ("./src/", "src/a/b", "srcs/a"),
        ("src\\a", "src/a", "src/A"),
        ("app/[id]/*", "app/[id]/page.ts", "app/x/page.ts"),
        ("caf\u00e9/*", "cafe\u0301/a", "cafe/a"),
    ],
)
def test_globs(glob, file, other):
    assert (matches(glob, file), matches(glob, other)) == (True, False)


def test_governs_has_three_answers(repository, tree):
    found = adr(repository / "src", "governs", "deep/new.py").json
    assert (found["file"], found["provenance"]) == ("src/deep/new.py", "matched")
    assert [(each["id"], each["pattern"]) for each in found["result"]] == [("0001", "src/*")]
    unknown = {"file": "tool.py", "result": None}
    assert adr(repository, "governs", "tool.py").json == {**unknown, "provenance": "no_explicit_match"}
    assert adr(tree(front=""), "governs", "tool.py").json == {**unknown, "provenance": "no_code_paths_declared"}
    assert "outside-repository" in adr(repository, "governs", "../x").stderr
    assert "0001-store.md:3:1: error code-paths" in adr(tree(front="code_paths: {a: b}"), "governs", "x").stderr


@pytest.mark.parametrize("status", ["superseded", "deprecated", "rejected"])
def test_retired_records_neither_govern_nor_audit(tree, status):
    folder = tree(block(rule("x")), status=status)
    assert (adr(folder, "governs", "src/store.py").json["result"], statuses(folder)) == (None, {})


@pytest.mark.parametrize("fence", ["```", "~~~~", ""])
def test_each_verdict(tree, fence):
    rules = [
        rule(name="clean"),
        rule("^x = 1$", name="dirty"),
        rule("class Store", "present", name="there"),
        rule("only in the record", "present", ["*"], name="gone"),
        rule(paths=["lib/*"], name="nowhere"),
        rule("touch ran", kind="shell", name="command"),
    ]
    expected = ["passed", "violated", "passed", "violated", "no_files", "unchecked"]
    assert list(statuses(tree(block(*rules, fence=fence))).values()) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_violations_give_file_and_line(tree, encoding):
    folder = write_tree(
        tree(block(rule())), {"src/a.py": "\u00e9\r\nprint(1); print(2)\r\n\r\n print(3)".encode(encoding)}
    )
    found = adr(folder, "audit").json["invariants"][0]["violations"]
    assert [(each["file"], each["line"]) for each in found] == [("src/a.py", 2), ("src/a.py", 4)]
    assert "src/a.py:4: print(3)" in run("adr", "audit", cwd=folder).stdout


def test_files_choose_the_invariants(repository):
    write_tree(repository, {"src/a.py": "print(1)"})
    assert statuses(repository, "tool.py") == {}
    assert statuses(repository, "src/deep/cache.py") == {"rule": "passed", "store": "passed"}
    assert statuses(repository, "src")["rule"] == statuses(repository, RECORD)["rule"] == "violated"
    assert adr(repository, "audit", "src/slip.py").status == 2
    (repository / "src/store.py").unlink()
    assert statuses(repository, "src/store.py")["store"] == "violated"


def test_staged_reads_code_and_records_from_the_index(repository):
    write_tree(repository, {"src/a.py": "print(1)"})
    assert statuses(repository, "--staged") == {}
    git(repository, "add", "src/a.py")
    git(repository, "rm", "src/store.py")
    write_tree(repository, {**CODE, "src/a.py": "", RECORD: record()})
    assert statuses(repository, "--staged") == {"rule": "violated", "store": "violated"}
    assert adr(repository, "audit", "--staged").json["invariants"][0]["file"] == RECORD


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        (block(rule("(")), 18, "pattern cannot be used"),
        (block(rule("((a{999}){999}){999}")), 18, "counts multiply"),
        (block(rule(expect="maybe")), 20, "expect cannot be"),
        (block(rule().replace("paths", "path")), 19, "Did you mean 'paths'"),
        (block(rule(), rule()), 21, "already used"),
        (block("  - id: a\n"), 14, "no verification"),
        (block("  - a: b: c\n"), 14, "error"),
        (block(), 13, "no list of requirements"),
        ("<!-- adr:requirements -->\n", 11, "never closed"),
        ("<!-- /adr:requirements -->\n", 11, "closes no block"),
    ],
)
def test_a_malformed_block_is_an_error_at_its_line(tree, body, line, words):
    outcome = adr(tree(body), "audit")
    assert (outcome.status, f"{RECORD}:{line}:" in outcome.stderr, words in outcome.stderr) == (2, True, True)


def test_markers_in_examples_do_not_count(tree):
    assert statuses(tree(f"`<!-- adr:requirements -->` opens it:\n\n````md\n{block(rule('x'))}````\n")) == {}


@posix_only
@pytest.mark.parametrize("options", [(), ("--staged",)])
def test_links_binaries_and_huge_files(tmp_path, monkeypatch, options):
    monkeypatch.setattr(contents, "SIZE_LIMIT", 2000)
    names = {"link": "src/link*", "up": "../*", "binary": "src/*.bin", "huge": "src/huge"}
    rules = block(*(rule(paths=[glob], name=name) for name, glob in names.items()))
    outside = write_tree(tmp_path / "outside", {"a.py": "print(1)"})
    files = {RECORD: record(rules), "src/a.bin": b"\0print(", "src/b.bin": b"\0" * 3000, "src/huge": "a" * 3000}
    folder = write_tree(new_repository(tmp_path / "inside"), files)
    (folder / "src/link.py").symlink_to(outside / "a.py")
    (folder / "src/linked").symlink_to(outside)
    git(folder, "add", ".")
    assert statuses(folder, *options) == {
        "link": "no_files",
        "up": "no_files",
        "binary": "no_files",
        "huge": "unchecked",
    }


def test_a_runaway_pattern_is_cut_short_and_the_rest_are_checked(tree, monkeypatch):
    monkeypatch.setattr(auditing, "SECONDS", 0.05)
    folder = write_tree(tree(block(rule("^(a|aa)+$"), rule(name="next"))), {"src/a": "a" * 80 + "!"})
    assert statuses(folder) == {"rule": "timed_out", "next": "passed"}


def test_briefing(tree):
    others = {
        "docs/adr/0002-cache.md": record(front='depends-on: ["0001"]', title="Caches expire"),
        "docs/adr/0003-logs.md": record(front="", title="Rotate the logs"),
    }
    folder = write_tree(tree(block(rule())), others)
    governing, worded = adr(folder, "briefing", "Shrink the cache", "src/store.py").json["records"]
    assert (governing["governs"], worded["id"], worded["reason"]) == (["src/store.py"], "0002", "task")
    assert [each["id"] for each in governing["invariants"]] == ["rule"]
    assert governing["neighbors"][0]["id"] == governing["blast_radius"]["records"][0]["id"] == "0002"
    assert "blast radius: 0002" in run("adr", "briefing", "Tidy `src/store.py`.", cwd=folder).stdout


def test_coverage_counts_churn_from_the_newest_commit(repository):
    commit(repository, {"tool.py": "2", "src/store.py": "2"}, date="2024-06-01")
    commit(repository, {"tool.py": "3", RECORD: record(front="code_paths: [src/s*, old/*]")}, date="2024-06-20")
    found = adr(repository, "coverage", "--churn-days", "30").json
    assert {each["folder"]: each["share"] for each in found["folders"]} == {"src": 0.5, "src/deep": 0}
    assert (found["files"], found["hotspots"]) == (3, [{"file": "tool.py", "commits": 2}])
    assert [(each["pattern"], each["line"]) for each in found["stale_globs"]] == [("old/*", 3)]
    assert adr(repository, "coverage", "--churn-days", "5").json["hotspots"] == []


def test_outside_git_globs_start_at_the_project(tree):
    folder = write_tree(tree(), {"odrgen.toml": f'{ONTOLOGY}[inputs]\nrecords = ["docs/adr"]\n'})
    assert adr(folder / "src", "governs", "store.py").json["provenance"] == "matched"


def test_without_history(tree):
    assert adr(tree(), "coverage").json["hotspots"] is None
    assert "git-no-repository" in adr(tree(), "install-hook").stderr
    assert adr(new_repository(tree()), "coverage").json["hotspots"] == []


def test_a_pasted_scaffold_passes_until_a_name_goes(tree):
    more = {
        "src/[id]/it's: a.ts": "export  default async function load() {}\nexport class Store {}\n",
        "src/a.go": "func Open() {}\nfunc hidden() {}\n",
        "src/a.rs": "pub const fn size() {}\n",
        "src/A.java": "public final class Shelf {}\n",
    }
    pasted = run("adr", "scaffold-invariants", "1", cwd=write_tree(tree(), more)).stdout
    names = ["Shelf", "load", "Store", "Open", "size", "Store-2"]
    assert statuses(folder := tree(pasted)) == {f"keeps-{name}": "passed" for name in names}
    assert adr(folder, "scaffold-invariants", "1").json["requirements"] == []
    assert statuses(write_tree(folder, {"src/store.py": "class Stores: ..."}))["keeps-Store-2"] == "violated"


def test_the_hook_blocks_a_real_commit(repository):
    (repository / "docs/adr").rename(repository / "docs/it's $(a) b")
    commit(repository)
    assert adr(repository, "install-hook", "--root", "docs/it's $(a) b").json["action"] == "created"
    write_tree(repository, {"src/deep/cache.py": "print(2)\n"})
    refused = git(repository, "commit", "-am", "Print", check=False)
    assert (refused.returncode, "src/deep/cache.py:1: print(2)" in refused.stderr) == (1, True)


@pytest.mark.long
def test_the_hook_serves_a_worktree_and_lets_sound_commits_through(repository, tmp_path):
    git(repository, "worktree", "add", other := tmp_path / "other")
    adr(other, "install-hook")
    assert (repository / ".git/hooks/pre-commit").is_file()
    commit(other, {"src/a.py": "a = 1"})
    write_tree(other, {"src/a.py": "print(1)"})
    assert "src/a.py:1" in git(other, "commit", "-am", "Print", check=False).stderr
    write_tree(other, {"src/a.py": "a = 2", "docs/adr/0002-b.md": record(front='depends-on: ["0009"]')})
    assert "dead-link" in git(other, "commit", "-am", "Link", check=False).stderr


@posix_only
def test_another_hook_is_replaced_only_by_force(repository):
    git(repository, "config", "core.hooksPath", "my hooks")
    write_tree(repository, {"theirs.sh": "theirs", "my hooks/pre-commit.backup": "older"})
    (hook := repository / "my hooks/pre-commit").symlink_to("../theirs.sh")
    assert ("hook-exists" in adr(repository, "install-hook").stderr, hook.read_text()) == (True, "theirs")
    backup = adr(repository, "install-hook", "--force").json["backup"]
    assert (backup, (repository / backup).read_text()) == ("my hooks/pre-commit.backup-2", "theirs")
    assert adr(repository / "src", "install-hook").json["action"] == "unchanged"
    assert adr(repository, "install-hook", "--root", "docs").json["action"] == "updated"
    hook.write_text(hook.read_text() + "echo mine\n")
    assert adr(repository, "install-hook").status == 2


def test_hooks_shared_by_all_repositories_are_left_alone(repository, tmp_path, monkeypatch):
    write_tree(tmp_path, {"config": f'[core]\nhooksPath = "{(tmp_path / "shared").as_posix()}"\n'})
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    assert "hooks-elsewhere" in adr(repository, "install-hook").stderr
    assert not (tmp_path / "shared").exists()


@pytest.mark.parametrize("declaration", ["", "```toml odr\n[class\n```\n"])
def test_a_briefing_compiles_the_project_once(tree, monkeypatch, declaration):
    project = f'{ONTOLOGY}\n[inputs]\nrecords = ["docs/adr"]\n'
    folder = write_tree(tree(""), {"odrgen.toml": project, "docs/adr/0002-b.md": record(declaration)})
    compiled, compile_project = [], impact.compile_project
    monkeypatch.setattr(impact, "compile_project", lambda each: compiled.append(each) or compile_project(each))
    radii = [each["blast_radius"] for each in adr(folder, "briefing", "Tidy", "src/store.py").json["records"]]
    assert (len(compiled), bool(radii[1]["project_errors"])) == (1, bool(declaration))
    assert radii == [adr(folder, "blast-radius", number).json for number in "12"]


def test_commands_that_write_at_once_accept_apply(repository):
    assert adr(repository, "install-hook", "--apply").json["action"] == "created"
    assert adr(repository, "propose", "Use a queue", "--apply").json["applied"]
