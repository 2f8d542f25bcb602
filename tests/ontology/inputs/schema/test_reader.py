import json
from dataclasses import replace
from decimal import Decimal

import pytest

from odrgen.base.diagnostics import Location, Problems
from odrgen.ontology.inputs.schema.drafts import KEYWORDS
from odrgen.ontology.inputs.schema.schema_reader import SchemaReader
from odrgen.ontology.model.constraints import Comparison, Relation
from odrgen.text.data_files import read_data
from odrgen.text.located import Data

V4 = {"$schema": "http://json-schema.org/draft-04/schema#"}
V7 = {"$schema": "http://json-schema.org/draft-07/schema#"}
V2020 = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


@pytest.fixture
def read(tmp_path):
    def read(value, others=None):
        for name, content in {"main.json": value, **(others or {})}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content, indent=1))
        problems, path = Problems(), tmp_path / "main.json"
        schema = None
        with problems.gathering():
            schema = SchemaReader(problems).build(read_data(path), "main.json")
        return schema, list(problems)

    return read


def unchecked(schema):
    return [entry.pointer for entry in schema.unchecked]


@pytest.mark.parametrize("draft", [V4, {}])
def test_older_spellings_take_the_newest_form(read, draft):
    bounds = {"minimum": 1.5, "exclusiveMinimum": True, "maximum": 3, "exclusiveMaximum": False}
    rest = {"items": [{"type": "string"}], "additionalItems": False, "dependencies": {"a": ["b"], "c": {}}}
    schema, problems = read(draft | bounds | rest)
    root = schema.root
    assert root.bounds == (
        Comparison.with_number(Relation.MORE_THAN, Decimal("1.5")),
        Comparison.with_number(Relation.AT_MOST, 3),
    )
    assert (root.prefix_items[0].types, root.items.types) == ({"string"}, frozenset())
    assert (root.dependent_required, list(root.dependent_schemas)) == ({"a": ("b",)}, ["c"])
    assert (schema.strict_integers, problems) == (bool(draft), [])


def test_const_and_enum_keep_what_they_share(read):
    assert [type(value) for value in read({"const": 1, "enum": [True, 1, "1"]})[0].root.enum] == [int]


@pytest.mark.parametrize(("draft", "least", "ignored"), [(V7, None, ["/minLength"]), (V2020, 1, [])])
def test_the_draft_decides_what_counts_beside_a_ref(read, draft, least, ignored):
    schema, problems = read(draft | {"$ref": "#/definitions/A", "title": "T", "minLength": 1, "definitions": {"A": {}}})
    assert (schema.root.title, schema.root.length.least, unchecked(schema)) == ("T", least, ignored)
    assert schema.root.ref is schema.definitions["A",]
    assert len(problems) == len(ignored)


@pytest.mark.parametrize(
    ("value", "pointers"),
    [
        (V4 | {"const": 1}, ["/const"]),
        ({"then": False}, ["/then"]),
        ({"format": "colour"}, ["/format"]),
        ({"pattern": "(?i)a"}, ["/pattern"]),
        (
            {"patternProperties": {"(": {}}, "additionalProperties": False},
            ["/additionalProperties", "/patternProperties"],
        ),
    ],
)
def test_what_is_not_enforced_is_listed_and_warned_of(read, value, pointers):
    schema, problems = read(value)
    assert unchecked(schema) == pointers
    assert [problem.severity for problem in problems] == ["warning"] * len(pointers)
    assert not any((schema.root.enum, schema.root.then, schema.root.format, schema.root.additional_properties))


def test_unknown_keys_are_kept_and_explained(read):
    inner = {"a": {"owner": 1}, "b": {"owner": 2}}
    schema, problems = read({"tpye": "x", "size": {"type": "string"}, "x-a": 1, "default": 2, "properties": inner})
    assert list(schema.root.annotations) == ["tpye", "size", "x-a", "default"]
    assert unchecked(schema) == ["/properties/a/owner", "/properties/b/owner", "/size", "/tpye"]
    misspelt, misplaced, other = map(str, problems)
    assert "Did you mean 'type'?" in misspelt and "into 'properties'" in misplaced and "2 times" in other


@pytest.mark.parametrize(
    "reference", ["#/$defs/a~1b%20c", "#here", "inner.json", "https://example.org/s/inner.json#/not", "urn:x:y#/not"]
)
def test_every_way_of_naming_a_subschema(read, reference):
    hit = {"title": "hit"}
    definitions = {
        "a/b c": hit | {"$anchor": "here"},
        "inner": hit | {"$id": "inner.json", "not": hit},
        "urn": {"$id": "urn:x:y", "not": hit},
    }
    schema, _ = read({"$id": "https://example.org/s/main.json", "$ref": reference, "$defs": definitions})
    assert schema.root.ref.title == "hit"
    assert list(schema.definitions) == [("a/b c",), ("inner",), ("urn",)]


def test_local_files_answer_by_path_and_by_id(read):
    common = "$id: https://example.net/common\n$defs:\n  A: {$ref: 'https://example.org/main'}\n  Unused: {}\n"
    properties = {"a": {"$ref": "https://example.net/common#/$defs/A"}, "b": {"$ref": "sub/common.yaml#/$defs/A"}}
    schema, _ = read({"$id": "https://example.org/main", "properties": properties}, {"sub/common.yaml": common})
    target = schema.definitions["sub", "common", "A"]
    assert [node.ref for node in schema.root.properties.values()] == [target, target]
    assert (target.ref, target.file.name, target.location.line) == (schema.root, "sub/common.yaml", 3)
    assert ("sub", "common", "Unused") in schema.definitions


def test_definitions_are_named_by_place_and_never_collide(read):
    schema, _ = read(
        {
            "properties": {"a": {"$defs": {"B": {}}}, "b": {"$ref": "#/components/schemas/C/not"}},
            "items": {"not": {"$ref": "#/components/schemas/C"}},
            "$defs": {"A": {}},
            "definitions": {"A": {}},
            "components": {"schemas": {"C": {"not": {}}}},
        }
    )
    assert list(schema.definitions) == [("A",), ("C",), ("a", "B"), ("definitions", "A")]
    assert schema.root.properties["b"].ref is schema.definitions["C",].negated
    assert schema.root.items.has_refs and not schema.root.properties["a"].has_refs


@pytest.mark.parametrize("at_root", [True, False])
def test_dynamic_references_are_exact_or_listed(read, at_root):
    tree = {"$id": "tree", "$dynamicAnchor": "n", "items": {"$dynamicRef": "#n"}}
    other = {"$id": "other", "$dynamicAnchor": "n"}
    schema, _ = read({"$dynamicAnchor": "n" if at_root else "m", "$defs": {"tree": tree, "other": other}})
    tree = schema.definitions["tree",]
    assert tree.items.ref is (schema.root if at_root else tree)
    assert unchecked(schema) == ([] if at_root else ["/$defs/tree/items/$dynamicRef"])


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ({"$ref": "#/nowhere"}, "schema-dangling-ref"),
        ({"$ref": "#nowhere"}, "schema-dangling-ref"),
        ({"$ref": "#/title"}, "schema-dangling-ref"),
        ({"$ref": "https://example.org/a"}, "schema-remote-ref"),
        ({"$ref": "absent.json"}, "file-missing"),
        ({"$ref": "#"}, "schema-ref-loop"),
        ({"$ref": "#a", "$defs": {"a": {"$anchor": "a"}, "b": {"$anchor": "a", "not": {}}}}, "schema-duplicate-id"),
        ({"$schema": "http://json-schema.org/draft-03/schema#"}, "schema-draft"),
        ({"required": True}, "schema-bad-value"),
        ({"type": "text"}, "schema-bad-value"),
        ({"multipleOf": 0}, "schema-bad-value"),
        ({"minItems": 1.5}, "schema-bad-value"),
        ({"oneOf": []}, "schema-bad-value"),
        ({"items": [{}]} | V2020, "schema-bad-value"),
    ],
)
def test_errors_are_at_their_line(read, value, code):
    schema, problems = read({"title": "T"} | value)
    assert (schema, [(str(problem.code), problem.location.line) for problem in problems]) == (None, [(code, 3)])


def test_no_wrong_value_escapes_as_an_exception(read):
    for value in (None, -1, "(", [[None]], {"a": [1]}):
        schema, problems = read(dict.fromkeys(sorted(KEYWORDS), value) | {"allOf": [{"$ref": "#"}]})
        assert schema is None and len(problems) > 20


@pytest.mark.long
def test_depth_and_long_chains_do_not_recurse(tmp_path):
    value = {"$ref": "#/$defs/0"}
    for _ in range(1200):
        value = {"not": value}
    value["$defs"] = {str(n): {"$ref": f"#/$defs/{n + 1}"} for n in range(1200)} | {"1200": {}}
    schema = SchemaReader(Problems()).build(Data(tmp_path / "a.json", value, lambda _: Location(tmp_path)), "a.json")
    assert schema.root.has_refs and len(schema.definitions) == 1201


def test_a_variant_shares_the_nodes_that_did_not_change(tmp_path):
    shared = {"same": {"not": {"odd": 1}}, "linked": {"$ref": "#/properties/same/not"}}
    data = Data(tmp_path / "a.json", {"properties": shared}, lambda _: Location(tmp_path))
    reader = SchemaReader(Problems())
    base = reader.build(data, "a.json")
    variant = reader.build(replace(data, value={"properties": shared | {"new": {}}}), "a.json")
    before, after = base.root.properties, variant.root.properties
    assert after["same"] is before["same"] and after["linked"] is not before["linked"]
    assert after["linked"].ref is before["same"].negated
    assert (unchecked(variant), variant.definitions) == (["/properties/same/not/odd"], {})


@pytest.mark.long
def test_real_schemas_are_read(real_data):
    paths = [real_data / "pdtf/pdtf-transaction.json", *real_data.glob("verdicts/*/schemas/*.json")]
    assert [path for path in paths if not SchemaReader(Problems()).build(read_data(path), path.name)] == []
