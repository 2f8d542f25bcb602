import re

import pytest

import odrgen
from support import run, write_tree


@pytest.mark.parametrize(
    ("files", "args", "told"),
    [
        ({".git/HEAD": ""}, [], False),
        ({".git/HEAD": ""}, ["below"], True),
        ({"mine.json": {"type": "object"}}, ["below", "--schema", "mine.json"], True),
    ],
)
def test_init_says_when_its_workflow_is_not_where_github_looks(tmp_path, files, args, told):
    outcome = run("init", *args, cwd=write_tree(tmp_path, files))
    assert outcome.status == 0
    assert ("--project DIR check" in outcome.stdout) == told


@pytest.mark.long
@pytest.mark.parametrize(
    ("schema", "outside"),
    [("api.json#/$defs/A", "api.json"), ("new/far.json", "api.json"), ("new/near.json", None)],
)
def test_init_says_when_its_folder_will_not_work_by_itself(tmp_path, schema, outside):
    files = {"api.json": {"$defs": {"A": {}}}, "new/far.json": {"$ref": "../api.json"}}
    files["new/near.json"] = {"$ref": "http://json-schema.org/draft-04/schema#/definitions/stringArray"}
    outcome = run("init", "new", "--schema", schema, cwd=write_tree(tmp_path, files))
    assert (outcome.status, f"init-input-outside: {outside} is" in outcome.stderr) == (0, bool(outside))
    alone = (tmp_path / "new").rename(write_tree(tmp_path / "elsewhere", {"x": ""}) / "new")
    assert run("ci-byte-identity", cwd=alone).status == (2 if outside else 0)


@pytest.mark.long
def test_init_advises_an_option_for_a_url_and_that_option_works(tmp_path):
    schema = {"properties": {"at": {"$ref": "https://geo.example/v1/point.json"}}}
    write_tree(tmp_path, {"s.json": schema, "vendor/point.json": {"type": "array"}, "d.json": {"at": 5}})
    refused = run("init", "new", "--schema", "s.json", cwd=tmp_path)
    assert (refused.status, 'add --schema-url "https://geo.example/v1/=FOLDER"' in refused.stderr) == (2, True)
    option = ("--schema-url", "https://geo.example/v1/=vendor")
    assert run("init", "new", "--schema", "s.json", *option, cwd=tmp_path).status == 0
    assert run("--project", "new", "validate", "d.json", cwd=tmp_path).status == 1


@pytest.mark.parametrize("entry", ["vendor", "https://geo.example/", "https://geo.example/=", "geo=vendor"])
def test_a_url_needs_its_path(tmp_path, entry):
    outcome = run("init", "--schema-url", entry, cwd=tmp_path)
    assert (outcome.status, "URL=PATH" in outcome.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.long
def test_the_workflows_use_one_version_of_each_action(tmp_path):
    run("init", cwd=tmp_path)
    texts = [path.read_text() for path in (tmp_path / ".github/workflows").iterdir()]
    uses = {use for text in texts for use in re.findall(r"uses: (\S+)@(\S+)", text)}
    assert len(uses) == len(dict(uses)) == 4


def test_a_url_that_is_not_utf8_is_percent_escaped(tmp_path):
    odrgen.init(tmp_path, schema_urls={"https://example.org/caf\udce9/": tmp_path / "vendor"})
    assert '"https://example.org/caf%E9/" = "vendor"' in (tmp_path / "odrgen.toml").read_text()
