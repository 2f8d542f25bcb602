import hashlib

import pytest

from support import run, snapshot, write_project, write_tree

SCHEMA = {"type": "object", "properties": {"size": {"type": "string", "enum": ["S", "L"]}}}
RECORD = """---
status: accepted
module: core
---
# Things

```toml odr
[class.Thing]
definition = "Anything."
```
"""


@pytest.fixture
def project(tmp_path):
    write_tree(tmp_path, {"records/0001-things.md": RECORD})
    return write_project(tmp_path, SCHEMA, 'records = ["records"]')


@pytest.mark.long
def test_the_parts_have_the_bytes_of_the_whole(project):
    assert run("emit", cwd=project).status == 0
    whole = snapshot(project / "ontology")
    commands = {
        "emit-foundation": {"foundation.ttl"},
        "emit-vocabularies": {"t-vocabularies.ttl"},
        "emit-decisions": {"t-decisions.ttl"},
        "emit-shapes": {"t-shapes.ttl", "t-core-shapes.ttl"},
        "emit-annotations": {"t-annotations.ttl", "t-core-annotations.ttl"},
        "emit-module core": {"t-core.ttl", "t-core-shapes.ttl", "t-core-annotations.ttl"},
        "compose": {f"derived/t-{name}.ttl" for name in ("validation", "ui", "inference", "ontology")}
        | {"catalog-v001.xml", "derived/t-context.jsonld"},
    }
    for command, names in commands.items():
        assert run(*command.split(), "--output", command, cwd=project).status == 0
        part = snapshot(project / command)
        assert set(part.pop("SHA256SUMS").splitlines()) <= set(whole["SHA256SUMS"].splitlines())
        assert part == {name: whole[name] for name in names}
    assert run("compose", "--stdout", cwd=project).stdout.encode() == whole["derived/t-validation.ttl"]
    assert run("emit-shapes", "--json", cwd=project).json["written"] == []


def test_a_partial_emit_keeps_the_checksums_true(project):
    run("emit", cwd=project)
    write_tree(project, {"schema.json": {"type": "object", "properties": {"other": {"type": "integer"}}}})
    assert run("emit-shapes", "--json", cwd=project).json["written"] == ["SHA256SUMS", "t-shapes.ttl"]
    files = snapshot(project / "ontology")
    listed = dict(line.split("  ")[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert listed == {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}


@pytest.mark.long
def test_stale_files_go_and_the_users_stay(project):
    run("emit", cwd=project)
    fresh = snapshot(project / "ontology")
    mine = {"t-mine.ttl": b"# mine\n", "archive/t-classes.ttl": fresh["t-classes.ttl"]}
    resaved = b"\xef\xbb\xbf" + fresh["t-shapes.ttl"].replace(b"\n", b"\r\n")
    conflicted = b"<<<<<<< HEAD\n" + fresh["SHA256SUMS"]
    write_tree(project / "ontology", {**mine, "profiles/old.ttl": resaved, "SHA256SUMS": conflicted})
    assert run("emit", "--json", cwd=project).json["removed"] == ["profiles/old.ttl"]
    assert snapshot(project / "ontology") == fresh | mine
    assert not (project / "ontology/profiles").exists()


def test_the_users_files_in_the_way_stop_everything(project):
    mine = {"t-shapes.ttl": b"# mine\n", "SHA256SUMS": b"0" * 64 + b"  release.zip\n"}
    write_tree(project / "ontology", mine)
    outcome = run("emit", cwd=project)
    assert (outcome.status, outcome.stderr.count("output-in-the-way")) == (2, 2)
    assert snapshot(project / "ontology") == mine


def test_an_unknown_module_lists_the_modules(project):
    outcome = run("emit-module", "cor", cwd=project)
    assert outcome.status == 2
    assert "The modules are: core." in outcome.stderr
