import pytest

from governed_code import adr, block, rule, statuses
from odrgen.base.globs import matches
from support import ONTOLOGY, write_tree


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


@pytest.mark.long
def test_governs_has_three_answers(repository, tree):
    found = adr(repository / "src", "governs", "deep/new.py").json
    assert (found["file"], found["provenance"]) == ("src/deep/new.py", "matched")
    assert [(each["id"], each["pattern"]) for each in found["result"]] == [("0001", "src/*")]
    unknown = {"file": "tool.py", "result": None}
    assert adr(repository, "governs", "tool.py").json == {**unknown, "provenance": "no_explicit_match"}
    assert adr(tree(front=""), "governs", "tool.py").json == {**unknown, "provenance": "no_code_paths_declared"}
    assert "outside-repository" in adr(repository, "governs", "../x").stderr
    assert "0001-store.md:3:1: error code-paths" in adr(tree(front="code_paths: {a: b}"), "governs", "x").stderr


@pytest.mark.long
@pytest.mark.parametrize("status", ["superseded", "deprecated", "rejected"])
def test_retired_records_neither_govern_nor_audit(tree, status):
    folder = tree(block(rule("x")), status=status)
    assert (adr(folder, "governs", "src/store.py").json["result"], statuses(folder)) == (None, {})


def test_outside_git_globs_start_at_the_project(tree):
    folder = write_tree(tree(), {"odrgen.toml": f'{ONTOLOGY}[inputs]\nrecords = ["docs/adr"]\n'})
    assert adr(folder / "src", "governs", "store.py").json["provenance"] == "matched"
