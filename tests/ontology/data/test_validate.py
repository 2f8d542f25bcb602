import pytest

from projects import TEXT, array, obj, project, record
from support import run, write_tree

ROLES = {
    **obj(["role"], role={"enum": ["Author", "Editor"]}),
    "oneOf": [obj(["fee"], role={"const": "Author"}, fee={"type": "integer"}), obj(role={"const": "Editor"})],
}


def faults(folder, slot, value, **more):
    project(folder, schema=obj(x=slot), files={"d.json": {"x": value}}, **more)
    outcome = run("validate", "--json", "d.json", cwd=folder)
    (verdict,) = outcome.json["files"]
    assert outcome.status == (0 if verdict["conforms"] else 1)
    return [f"{result['pointer']}: {result['message']}" for result in verdict["results"]]


@pytest.mark.parametrize(
    ("slot", "value", "expected"),
    [
        (array(ROLES), [{"role": "Writer"}], ["/x/0/role: 'Writer' is not one of Author, Editor"]),
        (array(ROLES), [{"role": "Author", "fee": "1"}], ["/x/0/fee: '1' is not an integer"]),
        (array(ROLES), [{"role": "Editor"}, {"role": "Author"}], ["/x/1: 'fee' is required"]),
        (array(ROLES), [3], ["/x/0: 3 is not an object"]),
        (
            array({"maxLength": 1}),
            ["ab", "a", "ab"],
            [f"/x/{n}: 'ab' is longer than the greatest length, 1" for n in (0, 2)],
        ),
        ({**TEXT, "format": "date"}, "2023-02-30", ["/x: '2023-02-30' is not a date (YYYY-MM-DD)"]),
        ({"anyOf": [TEXT, array(TEXT)]}, 1, ["/x: 1 is not a string or an array"]),
        ({"anyOf": [TEXT, array(TEXT)]}, ["a", 2], ["/x/1: 2 is not a string"]),
        ({"oneOf": [{"minimum": 1}, {"type": "integer"}]}, 2, ["/x: 2 fits alternatives 1, 2, and may fit only one"]),
        ({"if": {"required": ["a"]}, "else": {"required": ["b"]}}, {}, ["/x: 'b' is required"]),
        ({"additionalProperties": False}, {"a/b": 1}, ["/x/a~1b: the key 'a/b' is not allowed here"]),
        ({"patternProperties": {"^n": {"type": "number"}}}, {"n": "1"}, ["/x/n: '1' is not a number"]),
        ({**TEXT, "pattern": r"^\d+$"}, "a", [r"/x: 'a' does not match the pattern ^\d+$"]),
        ({**TEXT, "pattern": "^(?!a)."}, "a", ["/x: 'a' does not match the pattern ^(?!a)."]),
        ({**TEXT, "pattern": "^.+$"}, "a\nb", [r"/x: 'a\nb' does not match the pattern ^.+$"]),
        ({**TEXT, "pattern": "^.+$", "not": {"const": "a"}}, "a", ["/x: 'a' is of a kind that is ruled out here"]),
        ({**TEXT, "pattern": "^a$"}, "a\n", [r"/x: 'a\n' ends in a line break, which its pattern does not allow"]),
        ({**TEXT, "format": "email"}, "a@b\n", [r"/x: 'a@b\n' is not a valid email"]),
        (
            {"propertyNames": {"pattern": r"^(?!a)\w"}},
            {"a": 1},
            [r"/x/a: the key 'a' does not match the pattern ^(?!a)\w"],
        ),
        (array(TEXT, minItems=1), [], ["/x: the number of items is 0, and it needs at least 1"]),
    ],
)
def test_the_innermost_cause_is_told_at_its_pointer(tmp_path, slot, value, expected):
    assert faults(tmp_path, slot, value) == expected


def test_a_declared_warning_is_told_in_its_own_words_and_still_conforms(tmp_path):
    declared = record('[property.mail]\npaths = "x"\nseverity = "Warning"\nmessage = "Check the address."')
    assert faults(tmp_path, {**TEXT, "format": "email"}, "nobody", records=[declared]) == ["/x: Check the address."]
    assert run("validate", "d.json", cwd=tmp_path).status == 0


@pytest.mark.long
def test_a_warning_about_a_type_hides_no_violation(tmp_path):
    shape = "t:S a sh:NodeShape ; sh:targetObjectsOf t:x ; sh:class skos:Concept ; sh:severity sh:Warning ."
    declared = record() + f"\n```turtle odr shapes\n{shape}\n```\n"
    assert faults(tmp_path, obj(n=TEXT), {"n": 1}, records=[declared]) == [
        "/x: the object is not a skos:Concept",
        "/x/n: 1 is not a string",
    ]


def test_each_file_stands_alone_and_gaps_are_always_listed(tmp_path):
    files = {"good.yaml": "n: 1", "bad.json": {"n": "1"}, "broken.json": "{", "empty.ttl": "<urn:a> <urn:b> 1 ."}
    project(tmp_path, schema=obj(n={"type": "integer", "minimun": 2}), files=files)
    outcome = run("validate", "--json", *files, cwd=tmp_path)
    assert (outcome.status, [each["conforms"] for each in outcome.json["files"]]) == (2, [True, False, False, False])
    assert "broken.json:1:" in outcome.stderr
    assert [(each["keyword"], each["pointer"]) for each in outcome.json["unchecked"]] == [
        ("minimun", "/properties/n/minimun")
    ]
    assert "/properties/n/minimun" in run("validate", "--verbose", "good.yaml", cwd=tmp_path).stdout


def test_lifted_turtle_is_typed_and_gets_the_same_verdict(tmp_path):
    schema = obj(items=array(obj(day={**TEXT, "format": "date"}, price={"type": "number", "maximum": 1})))
    project(tmp_path, schema=schema, files={"d.json": '{"items": [{"day": "2024-02-29", "price": 1.50, "a b": null}]}'})
    lifted = run("lift", "d.json", "--base", "urn:doc", cwd=tmp_path).stdout
    for expected in ("t:items <urn:doc#/items/0>", '"2024-02-29"^^xsd:date', "t:items.price 1.5 ", 'json:name "a b"'):
        assert expected in lifted
    outcome = run("validate", "--report", "report.ttl", "d.ttl", cwd=write_tree(tmp_path, {"d.ttl": lifted}))
    assert "<urn:doc#/items/0>: t:items.price 1.5 is more than 1" in outcome.stdout
    assert "sh:MaxInclusiveConstraintComponent" in (tmp_path / "report.ttl").read_text()


@pytest.mark.parametrize(
    ("args", "code"),
    [(["validate", "--profile", "nope"], "profile-unknown"), (["lift", "--base", "urn:a#b"], "document-base")],
)
def test_bad_options_are_refused(tmp_path, args, code):
    outcome = run(*args, "d.json", cwd=project(tmp_path, schema=obj(), files={"d.json": {}}))
    assert (outcome.status, code in outcome.stderr) == (2, True)


@pytest.mark.long
def test_recursion_under_alternatives_is_judged_once_for_each_value(tmp_path):
    branches = [obj(["tag"], tag={"const": tag}, a={"$ref": "#/properties/x"}) for tag in "pqr"]
    value = "leaf"
    for _ in range(20):
        value = {"tag": "r", "a": value}
    (fault,) = faults(tmp_path, {"anyOf": [{"type": "number"}, *branches]}, value)
    assert fault == f"/x{'/a' * 20}: 'leaf' is not a number or an object"


@pytest.mark.parametrize(("version", "unchecked"), [("3.0.3", []), ("3.1.0", ["/properties/x/nullable"])])
def test_nullable_admits_null_in_openapi_3_0_alone(tmp_path, version, unchecked):
    project(tmp_path, schema={"openapi": version, **obj(x={"nullable": True, **TEXT})}, files={"d.json": {"x": None}})
    assert run("validate", "d.json", cwd=tmp_path).status == len(unchecked)
    assert run("emit", cwd=tmp_path).stderr.count("#/properties/x/nullable") == len(unchecked)


LIST = {"$ref": "#/$defs/List"}


@pytest.mark.parametrize("slot", [LIST, {"allOf": [LIST]}, {"$ref": "#/$defs/Alias"}])
def test_the_items_of_a_list_behind_a_ref_are_judged_in_rdf_and_once_in_json(tmp_path, slot):
    node = "<urn:a> a <https://example.org/t/class/Document> ; <https://example.org/t/x>"
    files = {"good.ttl": f"{node} 'a', 'b' .", "bad.ttl": f"{node} 'a', 1 .", "bad.json": {"x": ["a", 1]}}
    project(tmp_path, schema={**obj(x=slot), "$defs": {"List": array(TEXT), "Alias": LIST}}, files=files)
    good, *bad = run("validate", "--json", *files, cwd=tmp_path).json["files"]
    assert good["conforms"]
    assert [[fault["pointer"] for fault in verdict["results"]] for verdict in bad] == [[""], ["/x/1"]]


def test_a_report_replaces_an_earlier_one_but_no_other_file(tmp_path):
    schema = (project(tmp_path, schema=obj(x=TEXT), files={"d.json": {}}) / "schema.json").read_bytes()
    statuses = [run("validate", "d.json", "--report", to, cwd=tmp_path).status for to in ("r", "r", "schema.json")]
    assert statuses == [0, 0, 2]
    assert (tmp_path / "schema.json").read_bytes() == schema


@pytest.mark.parametrize("command", ["validate", "lower"])
def test_no_remedy_names_an_option_that_the_command_lacks(tmp_path, command):
    project(tmp_path, schema=obj(x=TEXT), files={"d.ttl": "<urn:a b> <urn:p> 1 ."})
    said = run(command, "d.ttl", cwd=tmp_path).stderr
    assert "percent-encode" in said and "--" not in said
