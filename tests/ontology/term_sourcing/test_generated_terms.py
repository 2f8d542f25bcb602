import pytest

from projects import TEXT, Emitted, array, obj, project
from support import run, snapshot


def emitted(folder, schema):
    return Emitted(project(folder, schema=schema))


@pytest.mark.long
def test_names_follow_the_data_path_without_indices(tmp_path):
    branchy = {"type": "object", "oneOf": [obj(kind=TEXT), obj(kind=TEXT, size={"type": "integer"})]}
    out = emitted(tmp_path, obj(parts=array(branchy), Rent=TEXT, rent=TEXT))
    assert out.typed("owl:DatatypeProperty") == {"t:parts.kind", "t:parts.size", "t:Rent", "t:rent"}
    assert out["t:parts.size", "rdfs:domain"] == out["t:parts", "rdfs:range"] == {"t:class/parts"}


@pytest.mark.long
def test_awkward_keys_never_collide(tmp_path):
    keys = ["a.b", "a%2Eb", "", "()", "line 3", "x[]", "class/a", "Document", "é", "a:node", '"<>']
    out = emitted(tmp_path, obj(a=obj(b=TEXT), **{key: obj() for key in keys}))
    assert len(out.typed("owl:ObjectProperty")) == len(keys) + 1
    assert len(out.typed("owl:Class")) == len(keys) + 2
    assert out.typed("owl:DatatypeProperty") == {"t:a.b"}


@pytest.mark.long
@pytest.mark.parametrize(
    ("slot", "kind", "expected"),
    [
        ({"type": "string", "format": "date"}, "owl:DatatypeProperty", {"xsd:date"}),
        ({"type": ["number", "null"]}, "owl:DatatypeProperty", {"xsd:decimal"}),
        ({"enum": [1, 2]}, "owl:DatatypeProperty", {"xsd:integer"}),
        ({"anyOf": [TEXT, array(TEXT)]}, "owl:DatatypeProperty", {"xsd:string"}),
        (array(array({"type": "boolean"})), "owl:DatatypeProperty", {"xsd:boolean"}),
        ({"type": ["string", "integer"]}, "owl:DatatypeProperty", {"rdfs:Literal"}),
        ({"$ref": "#/$defs/Thing"}, "owl:ObjectProperty", {"t:def-class/Thing"}),
        ({"anyOf": [TEXT, obj()]}, "rdf:Property", set()),
        ({}, "rdf:Property", set()),
    ],
)
def test_a_slot_has_one_kind_and_its_range(tmp_path, slot, kind, expected):
    out = emitted(tmp_path, {**obj(x=slot), "$defs": {"Thing": obj(name=TEXT)}})
    assert (out["t:x", "rdf:type"], out["t:x", "rdfs:range"]) == ({kind}, expected)


def test_wording_and_annotations_are_all_kept(tmp_path):
    schema = obj(
        dateOfBirth={"type": "string", "default": "none", "examples": ["a"], "x-hint": {"b": 1}},
        mode={"title": "Mode", "oneOf": [{"const": "a", "title": "First", "description": "The first."}]},
    )
    out = emitted(tmp_path, {**schema, "$defs": {"Unused": {"type": "string", "description": "Spare."}}})
    assert out["t:dateOfBirth", "rdfs:label"] == {"date of birth"}
    assert out["t:dateOfBirth", "dct:source"] == {"t:source/schema.json#/properties/dateOfBirth"}
    assert out["t:dateOfBirth", "advice:schema-x-hint"] == {'{"b":1}'}
    assert out["t:dateOfBirth", "skos:example"] == {"a"}
    assert out["t:mode", "rdfs:label"] == {"Mode"}
    assert out[min(out.typed("skos:Concept")), "skos:definition"] == {"The first."}
    assert out["t:def-shape/Unused", "rdfs:comment"] == {"Spare."}


@pytest.mark.long
def test_equal_schemes_are_one_and_a_definition_names_its_own(tmp_path):
    split = {"oneOf": [{"enum": ["No"]}, {"enum": ["Yes"]}]}
    schema = obj(a={"enum": ["Yes", "No"]}, b=split, c={"enum": ["S", "M"]})
    out = emitted(tmp_path, {**schema, "$defs": {"Size": {"enum": ["M", "S"]}}})
    assert len(out.typed("skos:ConceptScheme")) == 2
    assert out["t:a", "odr:valueScheme"] == out["t:b", "odr:valueScheme"]
    assert out["t:c", "odr:valueScheme"] == {"t:scheme/Size"}


@pytest.mark.long
def test_a_new_branch_renames_no_shape(tmp_path):
    def tagged(*tags):
        return obj(x={"type": "object", "oneOf": [obj(kind={"const": tag}) for tag in tags]})

    before = emitted(tmp_path / "before", tagged("b", "c")).typed("sh:PropertyShape")
    assert before < emitted(tmp_path / "after", tagged("a", "b", "c")).typed("sh:PropertyShape")


@pytest.mark.long
def test_the_order_of_keys_changes_no_byte(tmp_path):
    slots = {"a": {"enum": ["x"]}, "b": obj(c=TEXT), "d": array(TEXT)}
    for name, order in (("forward", slots), ("backward", dict(reversed(slots.items())))):
        run("emit", cwd=project(tmp_path / name, schema={**obj(**order), "additionalProperties": False}))
    assert snapshot(tmp_path / "forward/ontology") == snapshot(tmp_path / "backward/ontology") != {}


@pytest.mark.long
def test_the_deepest_readable_schema_compiles(tmp_path):
    schema = TEXT
    for _ in range(250):
        schema = {"not": schema}
    assert len(emitted(tmp_path, schema).typed("sh:NodeShape")) > 250
