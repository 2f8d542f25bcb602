import pytest

from governed_code import CODE, RECORD, adr, block, posix_only, record, rule, statuses
from odrgen.records.code import audit, contents
from repositories import git, new_repository
from support import run, write_tree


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


@pytest.mark.long
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_violations_give_file_and_line(tree, encoding):
    folder = write_tree(
        tree(block(rule())), {"src/a.py": "\u00e9\r\nprint(1); print(2)\r\n\r\n print(3)".encode(encoding)}
    )
    found = adr(folder, "audit").json["invariants"][0]["violations"]
    assert [(each["file"], each["line"]) for each in found] == [("src/a.py", 2), ("src/a.py", 4)]
    assert "src/a.py:4: print(3)" in run("adr", "audit", cwd=folder).stdout


@pytest.mark.long
def test_files_choose_the_invariants(repository):
    write_tree(repository, {"src/a.py": "print(1)"})
    assert statuses(repository, "tool.py") == {}
    assert statuses(repository, "src/deep/cache.py") == {"rule": "passed", "store": "passed"}
    assert statuses(repository, "src")["rule"] == statuses(repository, RECORD)["rule"] == "violated"
    assert adr(repository, "audit", "src/slip.py").status == 2
    (repository / "src/store.py").unlink()
    assert statuses(repository, "src/store.py")["store"] == "violated"


@pytest.mark.long
def test_staged_reads_code_and_records_from_the_index(repository):
    write_tree(repository, {"src/a.py": "print(1)"})
    assert statuses(repository, "--staged") == {}
    git(repository, "add", "src/a.py")
    git(repository, "rm", "src/store.py")
    write_tree(repository, {**CODE, "src/a.py": "", RECORD: record()})
    assert statuses(repository, "--staged") == {"rule": "violated", "store": "violated"}
    assert adr(repository, "audit", "--staged").json["invariants"][0]["file"] == RECORD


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


@pytest.mark.long
def test_a_runaway_pattern_is_cut_short_and_the_rest_are_checked(tree, monkeypatch):
    monkeypatch.setattr(audit, "SECONDS", 0.05)
    folder = write_tree(tree(block(rule("^(a|aa)+$"), rule(name="next"))), {"src/a": "a" * 80 + "!"})
    assert statuses(folder) == {"rule": "timed_out", "next": "passed"}
