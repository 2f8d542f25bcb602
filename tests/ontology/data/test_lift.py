"""`odrgen lift`: plain statements, and many documents."""

import json
import sys
import tracemalloc

import pyoxigraph
import pytest

import odrgen
from odrgen.base.memory import collector_paused
from ontology.data.verdicts import compiled
from support import run, write_project, write_tree

SCHEMA = {
    "type": "object",
    "properties": {
        "name": {"type": ["string", "null"]},
        "seen": {"type": "array", "items": {"type": "string", "format": "date-time"}},
        "grid": {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}},
        "pets": {"type": "array", "items": {"oneOf": [{"$ref": "#/$defs/Cat"}, {"$ref": "#/$defs/Dog"}]}},
    },
    "$defs": {
        name: {"type": "object", "properties": {"kind": {"const": name}, "age": {"type": "integer"}}}
        for name in ("Cat", "Dog")
    },
}


@pytest.fixture
def folder(tmp_path):
    return write_project(tmp_path, SCHEMA)


def plain(folder, document):
    outcome = run(
        "lift", "--plain", "--to", "ntriples", "--base", "urn:d", "d.json", cwd=write_tree(folder, {"d.json": document})
    )
    assert outcome.status == 0
    short = outcome.stdout.replace("https://example.org/t/", "").replace("http://www.w3.org/2001/XMLSchema#", "")
    return set(short.replace("<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>", "a").splitlines()), outcome.stderr


def quads(text, syntax=pyoxigraph.RdfFormat.N_QUADS):
    return list(pyoxigraph.parse(text, syntax))


def test_plain_has_no_nulls_arrays_or_facts_about_json(folder):
    lines, warnings = plain(folder, {"name": None, "grid": [[1], [], [2]], "seen": ["2024-01-01t10:00:00z"]})
    assert lines == {
        "<urn:d> a <class/Document> .",
        '<urn:d> <grid> "1"^^<integer> .',
        '<urn:d> <grid> "2"^^<integer> .',
        '<urn:d> <seen> "2024-01-01T10:00:00Z"^^<dateTime> .',
    }
    assert not warnings


def test_plain_states_only_the_branch_that_each_tag_picks(folder):
    lines, _ = plain(folder, {"pets": [{"kind": kind, "age": 3} for kind in ("Cat", "Dog", "Cat")]})
    for index, (meant, other) in enumerate([("Cat", "Dog"), ("Dog", "Cat"), ("Cat", "Dog")]):
        about = [line for line in lines if line.startswith(f"<urn:d#/pets/{index}>")]
        assert len(about) == 3
        assert all(meant in line and other not in line for line in about)


@pytest.mark.parametrize(
    ("of_person", "of_firm"), [({"required": ["born"]}, {"required": ["vat"]}), ({"additionalProperties": False},) * 2]
)
def test_required_or_closed_keys_pick_a_branch_that_has_no_tag(tmp_path, of_person, of_firm):
    text = {"type": "string"}
    kinds = {
        "Person": {"type": "object", "properties": {"name": text, "born": text}, **of_person},
        "Firm": {"type": "object", "properties": {"name": text, "vat": text}, **of_firm},
    }
    authors = {"type": "array", "items": {"anyOf": [{"$ref": f"#/$defs/{name}"} for name in kinds]}}
    write_project(tmp_path, {"type": "object", "properties": {"authors": authors}, "$defs": kinds})
    document = {"authors": [{"name": "A", "born": "1"}, {"name": "B", "vat": "2"}, {"name": "C", "born": "3"}]}
    lines, _ = plain(tmp_path, document)
    for index, meant in enumerate(["Person", "Firm", "Person"]):
        about = [line for line in lines if line.startswith(f"<urn:d#/authors/{index}>")]
        assert len(about) == 3
        assert all(meant in line for line in about)
    write_tree(tmp_path, {"d.ttl": run("lift", "--plain", "d.json", cwd=tmp_path).stdout})
    assert json.loads(run("lower", "d.ttl", cwd=tmp_path).stdout) == document


def test_one_warning_counts_what_plain_leaves_out(folder):
    lines, warnings = plain(folder, {"name": 5, "x": {"name": "A"}, "y": 1, "seen": ["2016-12-31T23:59:60Z"]})
    assert lines == {"<urn:d> a <class/Document> ."}
    assert warnings.count("warning") == 1
    assert "d.json:3:3: warning lift-left-out: left out 2 keys that the schema does not name and 2 values" in warnings


def test_the_warning_tells_of_maps_and_of_repeated_items(tmp_path):
    maps = {"additionalProperties": {"$ref": "#"}, "patternProperties": {"^x-": {}}}
    write_project(tmp_path, {"type": "object", "properties": {"map": maps, "box": {"type": "array"}}})
    _, warnings = plain(tmp_path, {"map": {"a": {}, "b": {}, "x-c": 1}, "box": [0, 0, 5, [5.0]]})
    assert "1 key that the schema does not name and 2 keys of a map and 2 items equal to an earlier one" in warnings
    (result,) = odrgen.load(tmp_path).lift_many(tmp_path / "d.json", plain=True)
    assert (result.map_keys, result.repeated_items) == (("/map/a", "/map/b"), ("/box/1", "/box/3/0"))
    assert "such as /box/1" in plain(tmp_path, {"box": [0, 0]})[1]


def test_plain_follows_recursion_deeper_than_the_shapes(tmp_path):
    write_project(tmp_path, {"type": "object", "properties": {"next": {"anyOf": [{"type": "null"}, {"$ref": "#"}]}}})
    lines, warnings = plain(tmp_path, '{"next":' * 50 + "null" + "}" * 50)
    assert (sum("<next>" in line for line in lines), warnings) == (49, "")


def test_only_a_full_lift_states_superclasses_and_lower_accepts_them(tmp_path):
    about = 'definition = "A thing."\nufo = "Kind"\nidentity = "Its plate."\n'
    declarations = f'[class.Vehicle]\n{about}[class.Van]\npaths = ["van"]\nparents = ["Vehicle"]\n{about}'
    compiled(tmp_path, {"properties": {"van": {"type": "object"}}}, declarations)
    full = run("lift", "d.json", cwd=write_tree(tmp_path, {"d.json": {"van": {}}})).stdout
    assert "p:Vehicle" in full
    assert "p:Vehicle" not in run("lift", "--plain", "d.json", cwd=tmp_path).stdout
    assert run("lower", "-", cwd=tmp_path, stdin=full.encode()).status == 0


def test_each_document_has_its_own_graph_and_nodes_which_do_not_depend_on_the_others(folder):
    same = {"unnamed": 1}
    write_tree(folder, {"in/a.json": same, "in/b/a.yaml": "unnamed: 1", "in/.hidden.json": "", "in/notes.txt": ""})
    write_tree(folder, {"c.jsonl": f"\ufeff{json.dumps(same)}\r\n\r\n{json.dumps(same)}"})
    outcome = run("lift", "--to", "nquads", "--base", "https://example.org/d", "in", "c.jsonl", cwd=folder)
    graphs = list(dict.fromkeys(quad.graph_name.value for quad in quads(outcome.stdout)))
    assert graphs == [
        f"https://example.org/d/{name}" for name in ("in/a.json", "in/b/a.yaml", "c.jsonl/1", "c.jsonl/3")
    ]
    assert len({quad.subject for quad in quads(outcome.stdout)}) == 8
    assert outcome.stdout.endswith(
        run("lift", "--to", "nquads", "--base", "https://example.org/d/", "c.jsonl", cwd=folder).stdout
    )
    turtle = quads(run("lift", "in", "c.jsonl", cwd=folder).stdout, pyoxigraph.RdfFormat.TURTLE)
    assert (len(turtle), len({quad.subject for quad in turtle})) == (len(quads(outcome.stdout)), 8)


def test_bad_lines_and_files_are_reported_and_the_others_go_on(folder):
    write_tree(
        folder, {"a.jsonl": b'{}\n{"name":\n"\xff"\n{}\n', "wide.jsonl": "{}\n{}".encode("utf-16"), "b.json": {}}
    )
    (folder / "empty").mkdir()
    outcome = run("lift", "--to", "nquads", "a.jsonl", "gone.jsonl", "wide.jsonl", "empty", "b.json", cwd=folder)
    assert outcome.status == 2
    assert [
        line.rsplit(":", 3)[0] for line in outcome.stderr.splitlines() if line[0] != " " and line.count(":") == 4
    ] == [*("a.jsonl:2", "a.jsonl:3", "gone.jsonl:1", "wide.jsonl:1", "empty:1")]
    graphs = {quad.graph_name.value for quad in quads(outcome.stdout)}
    assert graphs == {f"urn:document:{name}" for name in ("a.jsonl/1", "a.jsonl/4", "b.json")}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (b"{}\n{}\n", {"/1", "/2"}),
        (b'\n{"name": "cut\n{}\n{}', {"/3", "/4"}),
        (b'{\n"name": "A"\n}', {""}),
        (b'\r\n[\r\n{"name": "A"}\r\n]', {""}),
        (b'{ "name": "A"\n, "grid": []\n}', {""}),
    ],
)
def test_standard_input_is_json_lines_or_one_indented_document(folder, text, names):
    outcome = run("lift", "--to", "nquads", "-", cwd=folder, stdin=text)
    assert {quad.graph_name.value for quad in quads(outcome.stdout)} == {f"urn:document:stdin{name}" for name in names}


def test_the_api_lifts_plainly_and_refuses_other_syntaxes(folder):
    project, file = odrgen.load(folder), write_tree(folder, {"d.json": {"name": "A", "x": 1}}) / "d.json"
    (result,) = project.lift_many(file, plain=True)
    with pytest.warns(UserWarning, match="left out 1 key .* such as /x"):
        assert (result.text, result.unnamed_keys) == (project.lift_turtle(file, plain=True), ("/x",))
    with pytest.warns(UserWarning, match="lift-left-out"):
        assert len(odrgen.lift(file, project=folder, plain=True)) == 2
    with pytest.raises(ValueError, match="nquads"):
        project.lift_many(file, to="trig")


@pytest.mark.long
@pytest.mark.parametrize("syntax", ["turtle", "nquads"])
def test_memory_does_not_grow_with_the_number_of_documents(folder, syntax, monkeypatch):
    monkeypatch.setattr("odrgen.ontology.data.plans._MOST_REMEMBERED", 500)
    monkeypatch.setattr("odrgen.ontology.model.subschemas._pointer_step", "/{}".format)  # Its cache takes long to fill.

    def peak(count):
        lines = (json.dumps({f"key {line} {key}": key for key in range(50)}) for line in range(count))
        results = odrgen.load(folder).lift_many(
            write_tree(folder, {"d.jsonl": "\n".join(lines)}) / "d.jsonl", to=syntax
        )
        tracemalloc.start()
        try:
            assert sum(result.ok for result in results) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(160) < 1.3 * peak(40)


@pytest.mark.long
def test_cycles_do_not_pile_up_while_the_collector_is_off(tmp_path, monkeypatch):
    monkeypatch.setattr("odrgen.ontology.data.plans._MOST_REMEMBERED", 200)
    monkeypatch.setattr("odrgen.ontology.model.subschemas._pointer_step", "/{}".format)
    write_project(tmp_path, {"type": "object", "properties": {"inner": {"$ref": "#"}}})
    lines = (json.dumps({"inner": {"inner": {"inner": {f"key {line}": 1}}}}) for line in range(4096))
    results = odrgen.load(tmp_path).lift_many(
        write_tree(tmp_path, {"d.jsonl": "\n".join(lines)}) / "d.jsonl", plain=True
    )
    with collector_paused():
        blocks = [sys.getallocatedblocks() for count, _ in enumerate(results, 1) if count % 2048 == 0]
    assert blocks[1] - blocks[0] < 2000
