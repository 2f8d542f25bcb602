import json
from importlib import metadata
from types import SimpleNamespace

import pytest
import yaml

from support import run, snapshot, write_tree


def test_a_given_schema_is_used_in_place_and_nothing_is_overwritten(tmp_path):
    schema = {"type": "object", "properties": {"colour": {"type": "string"}}}
    write_tree(tmp_path, {"my schémas/a.json": schema, "new/.gitattributes": "mine"})
    outcome = run("init", "new", "--schema", "my schémas/a.json", "--json", cwd=tmp_path)
    files = snapshot(tmp_path / "new")
    assert (outcome.json["kept"], files[".gitattributes"]) == ([".gitattributes"], b"mine")
    assert b"colour" in files["ontology/ex-classes.ttl"]
    assert "schema.json" not in files
    assert run("ci-byte-identity", cwd=tmp_path / "new").status == 0
    assert "init-project-exists" in run("init", "new", cwd=tmp_path).stderr
    assert snapshot(tmp_path / "new") == files


@pytest.mark.parametrize("schema", ["broken.json", "absent.json"])
def test_a_bad_schema_leaves_nothing_behind(tmp_path, schema):
    write_tree(tmp_path, {"broken.json": "{"})
    outcome = run("init", "new", "--schema", schema, cwd=tmp_path)
    assert outcome.status == 2
    assert f"{schema}:1" in outcome.stderr
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("recorded", "default"),
    [
        ({}, ""),
        ({"url": "file:///somewhere/odrgen"}, ""),
        ({"url": "https://token@example.org/odrgen.whl"}, ""),
        (
            {"url": "https://example.org/odrgen.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "|| 'git+https://example.org/odrgen.git@abc' ",
        ),
    ],
)
def test_the_workflow_installs_only_from_a_known_source(tmp_path, monkeypatch, recorded, default):
    installed, real = SimpleNamespace(read_text=lambda _: json.dumps(recorded)), metadata.distribution
    monkeypatch.setattr(metadata, "distribution", lambda name: installed if name == "odrgen" else real(name))
    run("init", cwd=tmp_path)
    steps = yaml.safe_load((tmp_path / ".github/workflows/ontology.yml").read_text())["jobs"]["gates"]["steps"]
    assert [step["env"] for step in steps if "env" in step] == [{"SOURCE": "${{ vars.ODRGEN_SOURCE " + default + "}}"}]
