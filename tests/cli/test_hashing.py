import hashlib
import shlex

import pytest
import yaml

from odrgen.rdf import rdfc
from support import REPOSITORY, run, write_project, write_tree

TURTLE = "@prefix e: <e:> . # a comment\ne:s e:p [ e:q 007 ] ."
CANONICAL = '<e:s> <e:p> _:c14n0 .\n_:c14n0 <e:q> "007"^^<http://www.w3.org/2001/XMLSchema#integer> .\n'


def line(nquads, name):
    return f"{hashlib.sha256(nquads.encode()).hexdigest()}  {name}\n"


def test_a_folder_is_hashed_by_meaning(tmp_path):
    files = {"d/a.ttl": TURTLE, "d/b/c.nt": CANONICAL.replace("c14n0", "x"), "d/empty.ttl": "", "d/notes.txt": "?"}
    done = run("hash", "d", cwd=write_tree(tmp_path, files))
    assert done == (0, line(CANONICAL, "d/a.ttl") + line(CANONICAL, "d/b/c.nt") + line("", "d/empty.ttl"), "")


@pytest.mark.parametrize(
    ("options", "text", "nquads"),
    [
        ([], "<e:g> { <e:s> <e:p> <e:o> }", "<e:s> <e:p> <e:o> <e:g> .\n"),
        ([], "_:g { _:g <e:p> _:g }", "_:c14n0 <e:p> _:c14n0 _:c14n0 .\n"),
        ([], '<e:s> <e:p> "x"@en-GB .', '<e:s> <e:p> "x"@en-gb .\n'),
        ([], r'<e:s> <e:p> "\u0009\u000b\u007f\u00e9\'" .', '<e:s> <e:p> "\\t\\u000B\\u007Fé\'" .\n'),
        (["--base", "http://e/"], "<s> <p> <o> .", "<http://e/s> <http://e/p> <http://e/o> .\n"),
        (["--lenient"], "<http://e/s[]> <e:p> <e:o> .", "<http://e/s[]> <e:p> <e:o> .\n"),
    ],
)
def test_standard_input_is_hashed_in_canonical_spelling(options, text, nquads):
    assert run("hash", *options, "-", stdin=text.encode()) == (0, line(nquads, "-"), "")


@pytest.mark.long
def test_bad_files_are_reported_and_the_rest_done(tmp_path, monkeypatch):
    monkeypatch.setattr(rdfc, "BASE_STEPS", 0)
    poison = f"<e:s> <e:p> ({' 0' * 99} ) ."
    write_tree(tmp_path, {"bad.ttl": "\n<e:s> .", "poison.ttl": poison, "none/a.txt": "", "good.ttl": TURTLE})
    names = ["bad.ttl", "poison.ttl", "gone.ttl", "none", "good.ttl"]
    done = run("hash", *names, cwd=tmp_path)
    assert (done.status, done.stdout) == (2, line(CANONICAL, "good.ttl"))
    assert "bad.ttl:2:" in done.stderr
    assert "poison.ttl:1:1: error hash-work-limit" in done.stderr
    report = run("hash", "--json", *names, cwd=tmp_path).json["files"]
    assert [(each["file"], bool(each["sha256"]), bool(each["diagnostics"])) for each in report] == [
        (name, name == "good.ttl", name != "good.ttl") for name in names
    ]


@pytest.mark.long
def test_the_pre_commit_hooks_run(tmp_path):
    hooks = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_bytes())
    commands = {hook["id"]: shlex.split(hook["entry"])[1:] for hook in hooks}
    write_tree(write_project(tmp_path, {"type": "object"}), {"a.ttl": TURTLE})
    assert run(*commands["fmt"], "a.ttl", cwd=tmp_path).status == 0
    assert (tmp_path / "a.ttl").read_text() != TURTLE
    assert run("emit", cwd=tmp_path).status == 0
    assert run(*commands["ci-byte-identity"], cwd=tmp_path).status == 0
    (tmp_path / "ontology/foundation.ttl").unlink()
    assert run(*commands["ci-byte-identity"], cwd=tmp_path).status == 1
