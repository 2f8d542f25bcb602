"""`--as` reads a document as one definition, and `validate` refuses where nothing would be checked."""

import pytest

import odrgen
from projects import TEXT, Emitted, array, faults, obj, project
from support import run, write_tree


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


DEFINITIONS = {
    "Van": obj(["plate"], plate=TEXT),
    "Lorry": ref("Van"),
    "Vans": array(ref("Van"), minItems=1),
    "Day": {"format": "date", **TEXT},
    "Tree": obj(["name"], name=TEXT, children=array(ref("Tree"))),
    "Either": {"oneOf": [ref("Van"), ref("Day")]},
    "Anything": {"description": "Any value."},
}
SCHEMA = {**obj(["depot"], depot=TEXT, day=ref("Day")), "$defs": DEFINITIONS}
DOCUMENTS = [
    ("Van", {"plate": "A1"}, {"plate": 1}, "/plate"),
    ("#/$defs/Van", {"plate": "A1"}, 5, ""),
    ("Lorry", {"plate": "A1"}, {"plate": 1}, "/plate"),
    ("Vans", [{"plate": "A1"}], [{"plate": "A1"}, {"plate": 1}], "/1/plate"),
    ("Day", "2024-02-29", "2023-02-29", ""),
    ("Tree", {"name": "a", "children": [{"name": "b"}]}, {"name": "a", "children": [{"name": 1}]}, "/children/0/name"),
    ("Tree", {"name": "a"}, {"name": 1}, "/name"),
    ("Either", "2024-02-29", {"plate": 1}, "/plate"),
]


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    return odrgen.load(project(tmp_path_factory.mktemp("fleet"), schema=SCHEMA))


@pytest.mark.parametrize(("name", "good", "bad", "pointer"), DOCUMENTS)
def test_a_document_is_judged_by_the_definition_alone(fleet, name, good, bad, pointer):
    assert fleet.validate_value(good, definition=name).ok
    assert [fault.pointer for fault in fleet.validate_value(bad, definition=name).files[0].results] == [pointer]
    assert not fleet.validate_value(good).ok


@pytest.mark.parametrize(("name", "good", "bad", "_"), DOCUMENTS)
def test_a_lifted_document_keeps_its_verdict_and_lowers_to_itself(fleet, tmp_path, name, good, bad, _):
    for document in (good, bad):
        write_tree(tmp_path, {"d.json": document if document != str(document) else f'"{document}"'})
        write_tree(tmp_path, {"d.ttl": fleet.lift_turtle(tmp_path / "d.json", definition=name)})
        assert fleet.validate(tmp_path / "d.ttl", definition=name).ok == (document is good)
        assert fleet.lower(tmp_path / "d.ttl", definition=name).document == document


@pytest.mark.long
@pytest.mark.parametrize("name", ["Van", "Lorry"])
def test_a_plain_lift_has_the_terms_that_emit_writes(tmp_path, name):
    emitted = Emitted(project(tmp_path, schema=SCHEMA, files={"d.json": {"plate": "A1"}}))
    turtle = run("lift", "--plain", "--as", name, "d.json", cwd=tmp_path).stdout
    assert "a t-def-class:Van ;" in turtle and "t-def:Van.plate" in turtle and "Document" not in turtle
    assert "t:def/Van.plate" in emitted.typed("owl:DatatypeProperty")
    assert run("lower", "--as", name, "-", cwd=tmp_path, stdin=turtle.encode()).json == {"plate": "A1"}


def test_a_profile_changes_the_definition(tmp_path):
    overlay = {"required": ["more"], "$defs": {"Van": {"required": ["load"]}}}
    project(tmp_path, schema=SCHEMA, settings='[profiles.strict]\noverlays = "o.json"', files={"o.json": overlay})
    assert faults(tmp_path, {"plate": "A1"}, definition="Lorry") == []
    assert len(faults(tmp_path, {"plate": "A1"}, definition="Lorry", profile="strict")) == 1


@pytest.mark.long
def test_other_processes_judge_by_the_definition_too(tmp_path):
    project(tmp_path, schema=SCHEMA, files={"d.jsonl": '{"plate": "A1"}\n' * 600})
    assert run("validate", "--as", "Van", "--jobs", "2", "d.jsonl", cwd=tmp_path).status == 0


@pytest.mark.long
def test_a_name_may_be_short_where_only_one_definition_has_it(tmp_path):
    schema = obj(a={"$ref": "a.json#/$defs/Van"}, b={"$ref": "b.json#/$defs/Van"})
    project(tmp_path, schema=schema, files={"a.json": SCHEMA, "b.json": {"$defs": {"Van": TEXT}}, "d.json": {}})
    names = ("Lorry", "b::Van", "Van", "a::Lory", "Anything")
    outcomes = [run("validate", "--as", name, "d.json", cwd=tmp_path) for name in names]
    assert [outcome.status for outcome in outcomes] == [1, 1, 2, 2, 2]
    assert "a::Van, b::Van" in outcomes[2].stderr and "Did you mean 'a::Lorry'?" in outcomes[3].stderr


@pytest.mark.parametrize(
    ("schema", "advice"),
    [
        ({"title": "Fleet", "$defs": DEFINITIONS}, "--as and one of Day, Either"),
        ({"openapi": "3.0.3", "components": {"schemas": {"Van": TEXT}}}, '"#/components/schemas/Van"'),
        ({"openapi": "3.1.0", "paths": {}}, "JSON Pointer"),
    ],
)
def test_validate_refuses_once_where_nothing_would_be_checked(tmp_path, schema, advice):
    outcome = run("validate", "d.jsonl", cwd=project(tmp_path, schema=schema, files={"d.jsonl": "{}\n[]\n"}))
    assert (outcome.status, outcome.stderr.count("document-unconstrained"), advice in outcome.stderr) == (2, 1, True)


def test_a_schema_that_is_meant_to_pass_everything_still_does(tmp_path):
    assert faults(project(tmp_path, schema={"$ref": "#/$defs/A", "$defs": {"A": True}}), 5) == []


def test_a_dictionary_gives_the_root_something_to_check(tmp_path):
    project(tmp_path, schema={"$defs": DEFINITIONS}, dictionary="path,type\nname,string\n")
    assert len(faults(tmp_path, {"name": 1})) == 1


@pytest.mark.parametrize(("name", "good"), [("m/van.json", {"plate": "A1"}), ("van.json#/$defs/Plate", "A1")])
def test_a_definition_may_be_named_by_its_file(tmp_path, name, good):
    van = {**obj(["plate"], plate=ref("Plate")), "$defs": {"Plate": TEXT}}
    project(tmp_path, schema=array({"$ref": "m/van.json"}), files={"m/van.json": van})
    assert (faults(tmp_path, good, definition=name), len(faults(tmp_path, {}, definition=name))) == ([], 1)


@pytest.mark.parametrize(("options", "count"), [((), 1), (("--plain",), 1), (("--as", "Van"), 0)])
def test_lift_warns_once_where_no_key_would_get_a_term(tmp_path, options, count):
    project(tmp_path, schema={"$defs": DEFINITIONS}, files={"d.jsonl": '{"plate": "A1"}\n' * 2})
    outcome = run("lift", *options, "d.jsonl", cwd=tmp_path)
    assert (outcome.status, outcome.stderr.count("warning document-unconstrained")) == (0, count)
