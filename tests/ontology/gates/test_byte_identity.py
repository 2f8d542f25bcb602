import pytest

from support import run, snapshot, write_project, write_tree


@pytest.fixture
def project(tmp_path):
    write_project(tmp_path, {"type": "object", "properties": {"name": {"type": "string"}}})
    run("emit", cwd=tmp_path)
    return tmp_path


def test_every_difference_is_named(project):
    out = project / "ontology"
    files = snapshot(out)
    assert run("ci-byte-identity", cwd=project).status == 0
    (out / "t-classes.ttl").unlink()
    edits = {
        "t-shapes.ttl": files["t-shapes.ttl"] + b"# added\n",
        "foundation.ttl": files["foundation.ttl"].replace(b"\n", b"\r\n"),
        "t-old.ttl": files["t-classes.ttl"],
        "t-mine.ttl": "# mine\n",
    }
    write_tree(out, edits)
    outcome = run("ci-byte-identity", "--json", cwd=project)
    found = {finding["file"].removeprefix("ontology/"): finding for finding in outcome.json["findings"]}
    assert outcome.status == 1
    assert {name: finding["code"] for name, finding in found.items()} == {
        "foundation.ttl": "output-changed",
        "t-classes.ttl": "output-missing",
        "t-shapes.ttl": "output-changed",
        "t-old.ttl": "output-stale",
    }
    assert found["t-shapes.ttl"]["line"] == files["t-shapes.ttl"].count(b"\n") + 1
    assert found["t-shapes.ttl"]["message"].endswith("-# added")
    assert ".gitattributes" in found["foundation.ttl"]["remedy"]


@pytest.mark.long
def test_the_remedy_is_the_command_that_mends_it(project):
    assert "`odrgen emit --output copy`" in run("ci-byte-identity", "--reference", "copy", cwd=project).stderr
    run("emit", "--output", "copy", cwd=project)
    assert run("ci-byte-identity", "--reference", "copy", cwd=project).status == 0
