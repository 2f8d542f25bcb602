"""The functions that need no project: those for decision records and for any RDF."""

import json

import pytest

import odrgen
from projects import record
from support import run, snapshot, write_tree

FILES = {
    "docs/adr/0001-queue.md": record(title="Use a queue", tags="[infra]", related="[0009]") + "We use one.\n",
    "docs/adr/0002-cache.md": record(title="Cache reads", depends_on="[0001]"),
    "docs/adr/0003-empty.md": "",
    "rdf/a.ttl": "<e:s>   <e:p> 1 .",
    "rdf/b.nt": '<e:s> <e:p> "1"^^<http://www.w3.org/2001/XMLSchema#integer> .\n',
    "rdf/bad.ttl": "<e:s> <e:p>",
    "other.ttl": "<e:s> <e:p> 2 .",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write_tree(tmp_path, FILES))
    return tmp_path


@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("adr list", lambda: odrgen.read_records()),
        ("adr read 2", lambda: odrgen.read_records("docs/adr").find(2)),
        ("adr validate", lambda: odrgen.validate_records()),
        ("fmt --check rdf", lambda: odrgen.format_files("rdf", check=True)),
        ("hash rdf absent.ttl rdf", lambda: odrgen.hash_files("rdf", "absent.ttl", "rdf")),
        ("diff rdf/a.ttl other.ttl", lambda: odrgen.diff_files("rdf/a.ttl", "other.ttl")),
    ],
)
def test_a_function_gives_the_json_of_its_command(command, call):
    assert json.loads(json.dumps(call().as_json())) == run(*command.split(), "--json").json


def test_records_are_read_despite_a_faulty_file():
    result = odrgen.read_records()
    queue, cache = result.records
    assert (queue.title, queue.status, queue.tags, queue.decision) == (
        "Use a queue",
        "accepted",
        ("infra",),
        "We use one.",
    )
    assert (cache.links, cache.context, result.find("0002")) == ({"depends-on": (queue.id,)}, None, cache)
    assert [diagnostic.location.path.name for diagnostic in result.diagnostics] == ["0003-empty.md"]
    with pytest.raises(odrgen.OdrgenError, match="there is no record '7'"):
        result.find(7)


def test_a_dead_link_is_a_defect():
    result = odrgen.validate_records("docs/adr")
    assert (result.ok, result.record_count) == (False, 2)
    assert [(defect.kind, defect.record, defect.target) for defect in result.defects] == [("dead-link", "0001", "0009")]


def test_formatting_keeps_the_hash_and_leaves_a_bad_file(folder):
    before, hashes = snapshot(folder), [file.sha256 for file in odrgen.hash_files("rdf").files]
    assert hashes[0] == hashes[1] != hashes[2] is None
    assert "-<e:s>   <e:p> 1 ." in odrgen.format_files("rdf/a.ttl", diff=True).files[0].diff
    assert snapshot(folder) == before
    result = odrgen.format_files("rdf")
    assert (result.ok, result.changed) == (False, True)
    assert [name for name, content in snapshot(folder).items() if content != before[name]] == ["rdf/a.ttl"]
    assert [file.sha256 for file in odrgen.hash_files("rdf").files] == hashes


@pytest.mark.parametrize("option", [{"to": "n3"}, {"syntax": "n3"}, {"blank_nodes": "hide"}])
def test_an_unknown_choice_is_refused(option):
    with pytest.raises(ValueError, match=f"{next(iter(option))} must be one of"):
        odrgen.format_files("rdf", **option)
