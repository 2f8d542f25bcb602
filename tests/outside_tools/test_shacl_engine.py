"""The JavaScript package shacl-engine gives `validate`'s verdicts, from `lift` and `compose --stdout` alone."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from projects import TEXT, obj, project
from support import REPOSITORY, run, write_tree

HERE = Path(__file__).parent
pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(
        not (shutil.which("node") and (HERE / "node_modules").is_dir()),
        reason="shacl-engine is not installed: run `npm install` in tests/outside_tools",
    ),
]


def verdicts(folder, documents, scratch):
    """Return whether each document conforms: by odrgen, and by shacl-engine."""
    write_tree(scratch, {f"{number}.json": document for number, document in enumerate(documents)})
    paths = [scratch / f"{number}.json" for number in range(len(documents))]
    texts = {"shapes.ttl": run("compose", "--stdout", cwd=folder).stdout}
    texts |= {f"{path.stem}.ttl": run("lift", path, cwd=folder).stdout for path in paths}
    command = ["node", HERE / "conforms.js", *texts]
    theirs = subprocess.run(command, cwd=write_tree(scratch, texts), capture_output=True, check=True).stdout
    return [run("validate", path, cwd=folder).status == 0 for path in paths], json.loads(theirs)


def test_the_worked_project(tmp_path):
    sale = json.loads((REPOSITORY / "source/examples/sale.json").read_bytes())
    wrong = [
        {key: value for key, value in sale.items() if key != "home"},
        sale | {"home": sale["home"] | {"bedrooms": "two"}},
    ]
    assert verdicts(REPOSITORY / "source", [sale, *wrong], tmp_path) == ([True, False, False],) * 2


def test_conditions_and_choices_side_by_side(tmp_path):
    schema = obj(kind=TEXT, a=TEXT, b=TEXT) | {
        "if": obj(["kind"], kind={"const": "x"}),
        "then": {"required": ["a"]},
        "else": {"required": ["b"]},
        "anyOf": [{"required": ["kind"]}, {"required": ["a"]}],
    }
    documents = [
        {"kind": "x", "a": ""},
        {"kind": "y", "b": ""},
        {"kind": "x", "b": ""},
        {"kind": "y", "a": ""},
        {"b": ""},
    ]
    folder = project(tmp_path / "project", schema=schema)
    assert verdicts(folder, documents, tmp_path) == ([True, True, False, False, False],) * 2
