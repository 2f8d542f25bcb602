import pytest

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
