"""`odrgen lower`: RDF back to JSON."""

import json
from decimal import Decimal

import pytest

import odrgen
from ontology.data.round_trips import full_trip
from ontology.data.verdicts import compiled
from support import run, write_project, write_tree

SCHEMA = {
    "type": "object",
    "properties": {
        "name": {"type": "string"},
        "price": {"type": "number"},
        "page": {"type": "string", "format": "uri"},
        "tags": {"type": "array", "items": {"type": "string"}},
        "grid": {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}},
        "parts": {"type": "array", "items": {"$ref": "#"}},
        "left": {"$ref": "#"},
    },
}
PREFIXES = "@prefix t: <https://example.org/t/> . @prefix p: <https://example.org/p/> . @prefix : <urn:x:> .\n"
DOUBLE = "<http://www.w3.org/2001/XMLSchema#double>"


@pytest.fixture
def folder(tmp_path):
    return write_project(tmp_path, SCHEMA)


def lower(folder, turtle, *options):
    return run("lower", "d.ttl", *options, cwd=write_tree(folder, {"d.ttl": PREFIXES + turtle}))


def test_a_full_lift_comes_back_exactly(folder):
    project = odrgen.load(folder)
    awkward = {"name": None, "tags": ["b", "a", "b", None], "grid": [[], [[1]]], "": {"@id": []}, "left": {}}
    for document in (awkward, [awkward, awkward], None, "text", 1e-30, 10**30, [], {}):
        assert full_trip(project, document)


def test_hand_written_rdf_gives_the_document_that_the_schema_describes(folder):
    turtle = ':a t:parts :p10, :p9, [t:tags ("z" "y" "z")]; t:grid 9; t:tags "x"; t:page <urn:page>; t:price 1.5e0;'
    outcome = lower(folder, turtle + ' t:name "A"@en . :p9 t:name "nine" . :p10 t:name "ten" .')
    parts = [{"name": "nine"}, {"name": "ten"}, {"tags": ["z", "y", "z"]}]
    expected = {"name": "A", "price": 1.5, "page": "urn:page", "tags": ["x"], "grid": [[9]], "parts": parts}
    assert (outcome.status, outcome.stderr, outcome.stdout) == (0, "", json.dumps(expected, indent=2) + "\n")


def test_a_guess_at_nested_arrays_or_a_tuple_is_a_warning(tmp_path):
    pair = {"type": "array", "prefixItems": [{"type": "string"}, {"type": "string"}]}
    write_project(tmp_path, {"type": "object", "properties": SCHEMA["properties"] | {"pair": pair}})
    guessed = lower(tmp_path, ':a t:grid 10, 9; t:pair "x", "y"; t:tags "x", "y" .')
    assert (guessed.status, guessed.json["grid"]) == (0, [[9, 10]])
    assert "warning lower-arranged: the arrangement of the items is a guess for 2 keys" in guessed.stderr
    stated = lower(tmp_path, ':a t:grid ((10) (9)); t:pair ("y" "x") .')
    assert (stated.json, stated.stderr) == ({"grid": [[10], [9]], "pair": ["y", "x"]}, "")


def test_a_list_that_leads_to_no_list_is_reported(folder):
    rdf = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    outcome = lower(folder, f':a t:tags [ <{rdf}first> "x"; <{rdf}rest> :more ] .')
    assert (outcome.status, outcome.json) == (1, {"tags": ["x"]})
    assert "rest :more" in outcome.stderr


def test_required_keys_that_can_state_nothing_come_back(tmp_path):
    properties = {
        "a": {"type": "array"},
        "b": {"type": ["string", "null"]},
        "c": {"type": "array", "minItems": 1},
        "d": {},
    }
    write_project(tmp_path, {"properties": properties, "required": list(properties)})
    assert lower(tmp_path, ":a t:d 1 .").json == {"a": [], "b": None, "d": 1}


def test_statements_with_no_place_are_counted_and_listed(folder):
    turtle = f':a a :Other; t:name "A", "B"; t:tags 5, "x"@fr; t:price "INF"^^{DOUBLE}; :note "N" .\n:b :about :a .'
    outcome = lower(folder, turtle)
    assert (outcome.status, json.loads(outcome.stdout)) == (1, {"name": "A"})
    assert "d.ttl:2:1: error lower-unplaced: the document has no place for 7 statements" in outcome.stderr
    assert ':a t:name "B"' in lower(folder, turtle, "--json").json["unplaced"]


def test_edits_to_a_full_lift_are_kept_or_reported(folder):
    lifted = run("lift", "d.json", "--base", "urn:x:a", cwd=write_tree(folder, {"d.json": {"tags": ["x", "z"]}})).stdout
    outcome = lower(folder, lifted.replace('rdf:_2 "z"', 'rdf:_1 "x"') + ':a t:name "A"; t:tags "y" .', "--json")
    assert json.loads(outcome.json["text"]) == {"name": "A", "tags": ["x"]}
    assert [line.split(" ", 1)[1] for line in outcome.json["unplaced"]] == [
        *('t:tags "y"', 't:tags "z"', 'json:item "z"', "json:length 2")
    ]


def test_several_roots_need_a_choice(folder):
    turtle = ':a t:name "A" .\n:b t:name "B" .'
    outcome = lower(folder, turtle)
    assert (outcome.status, outcome.stdout) == (2, "")
    assert all(words in outcome.stderr for words in ("d.ttl:3:1: error lower-root", "2 roots", "urn:x:b", "--root"))
    chosen = lower(folder, turtle, "--root", "urn:x:b")
    assert (chosen.status, chosen.json) == (0, {"name": "B"})
    assert "warning lower-outside: the root does not lead to 1 statement" in chosen.stderr
    assert "Did you mean urn:x:" in lower(folder, turtle, "--root", "urn:x:c").stderr


def test_rdf_in_another_namespace_is_told_so(folder):
    outcome = lower(folder, ':a <urn:other:name> "A" .')
    assert (outcome.status, "check the namespaces" in outcome.stderr) == (2, True)


def test_an_array_of_objects_is_chosen_by_its_graph(tmp_path):
    write_project(tmp_path, {"type": "array", "items": {"properties": {"n": {"type": "integer"}}}})
    documents = [[{"n": 20 - n} for n in range(12)], [{"n": 0}]]
    write_tree(tmp_path, {"d.jsonl": "\n".join(map(json.dumps, documents))})
    write_tree(tmp_path, {"d.nq": run("lift", "--plain", "--to", "nquads", "d.jsonl", cwd=tmp_path).stdout})
    assert "2 graphs" in run("lower", "d.nq", cwd=tmp_path).stderr
    for line, document in enumerate(documents, 1):
        assert run("lower", "d.nq", "--root", f"urn:document:d.jsonl/{line}", cwd=tmp_path).json == document


def chain(length, statements):
    return "".join(f":n{n} {statements.format(f':n{n + 1}')} .\n" for n in range(length))


@pytest.mark.parametrize(
    ("turtle", "code"),
    [
        (":a t:left :b . :b t:left :a .", "lower-cycle"),
        (":r t:left :a . :a t:parts :a .", "lower-cycle"),
        ("", "lower-root"),
        (chain(300, "t:left {}"), "lower-limit"),
        (chain(40, "t:left {0}; t:parts {0}"), "lower-limit"),
    ],
    ids=["cycle", "loop", "empty", "deep", "doubling"],
)
def test_what_json_cannot_hold_is_refused(folder, turtle, code):
    outcome = lower(folder, turtle)
    assert (outcome.status, outcome.stdout) == (2, "")
    assert f"error {code}" in outcome.stderr


def test_a_shared_node_is_written_at_each_place_and_numbers_stay_exact(folder):
    write_tree(
        folder, {"d.ttl": PREFIXES + ":a t:left :b; t:parts :b . :b t:price 0.1234567890123456789012345678901 ."}
    )
    shared = {"price": Decimal("0.1234567890123456789012345678901")}
    assert odrgen.lower(folder / "d.ttl", project=folder).document == {"parts": [shared], "left": shared}


def test_keys_with_one_property_are_told_apart_by_their_values_or_else_with_a_warning(tmp_path):
    schema = {"properties": {"a": {"type": "string"}, "b": {"type": "string"}, "c": {"type": "integer"}}}
    compiled(tmp_path, schema, '[property.shared]\npaths = ["*"]\ndefinition = "Every key."')
    told_apart, guessed = lower(tmp_path, ":a p:shared 1 ."), lower(tmp_path, ':a p:shared "x", "y" .')
    assert (told_apart.json, told_apart.stderr) == ({"c": 1}, "")
    assert (guessed.status, guessed.json) == (0, {"a": "x", "b": "y"})
    assert "warning lower-guessed" in guessed.stderr


def test_a_key_that_a_profile_adds_needs_that_profile(tmp_path):
    compiled(tmp_path, {"properties": {"a": {}}}, overlay={"properties": {"b": {"type": "array"}}})
    write_tree(tmp_path, {"d.json": {"a": 1, "b": [2]}})
    lifted = run("lift", "--plain", "--profile", "form", "d.json", cwd=tmp_path).stdout
    assert lower(tmp_path, lifted).status == 1
    assert lower(tmp_path, lifted, "--profile", "form").json == {"a": 1, "b": [2]}
