"""OpenAPI documents as a project's schema, and the choice of what a document is."""

import pytest

import odrgen
from projects import TEXT, Emitted, faults, obj, refusals
from support import ONTOLOGY, write_tree

VAN = "#/components/schemas/Van"
COMPONENTS = {"Text": TEXT, "Van": obj(["plate"], plate={"$ref": "#/components/schemas/Text"}), "Depot": obj(name=TEXT)}


def api(version="3.0.3", schemas=COMPONENTS, **fields):
    return {"openapi": version, "info": {"title": "Fleet"}, "components": {"schemas": schemas}, **fields}


def fleet(folder, document, choice=VAN, settings="", files=None):
    project = f'{ONTOLOGY}[inputs]\nschema = "api.json{choice}"\n{settings}'
    return write_tree(folder, {"odrgen.toml": project, "api.json": document, **(files or {})})


@pytest.mark.long
def test_a_pointer_chooses_the_document_and_renames_nothing(tmp_path):
    whole, chosen = (Emitted(fleet(tmp_path / str(n), api(), choice)) for n, choice in enumerate(["", VAN]))
    for kind in ("owl:DatatypeProperty", "owl:Class"):
        assert whole.typed(kind) == chosen.typed(kind) != set()
    assert (faults(tmp_path / "1", {"plate": "A1"}), len(faults(tmp_path / "1", {}))) == ([], 1)


def test_a_pointer_may_lead_into_an_operation(tmp_path):
    paths = {"/vans/{id}": {"put": {"schema": {"type": "array", "items": {"$ref": VAN}}}}}
    fleet(tmp_path, api(paths=paths), "#/paths/~1vans~1{id}/put/schema")
    assert (faults(tmp_path, [{"plate": "A1"}]), len(faults(tmp_path, [{}]))) == ([], 1)


def test_an_anchor_chooses_a_definition_that_may_refer_to_the_whole_file(tmp_path):
    fleet(tmp_path, {**obj(["name"]), "$defs": {"Van": {"$anchor": "van", **obj(depot={"$ref": "#"})}}}, "#van")
    assert (faults(tmp_path, {}), len(faults(tmp_path, {"depot": {}}))) == ([], 1)


def test_a_pointer_that_leads_nowhere_is_refused_in_the_project_file(tmp_path):
    assert refusals(fleet(tmp_path, api(), VAN + "s")) == [("schema-dangling-ref", "odrgen.toml", 7)]


def test_a_path_may_hold_a_hash(tmp_path):
    assert faults(fleet(tmp_path, {}, "#2/s.json", files={"api.json#2/s.json": obj(["a"])}), {})


def test_an_overlay_changes_the_chosen_schema(tmp_path):
    overlay = {"required": ["load"], "components": {"schemas": {"Text": {"maxLength": 2}}}}
    fleet(tmp_path, api(), settings='[profiles.strict]\noverlays = "o.json"', files={"o.json": overlay})
    assert (faults(tmp_path, {"plate": "long"}), len(faults(tmp_path, {"plate": "long"}, profile="strict"))) == ([], 2)
    write_tree(tmp_path, {"o.json": '{\n"title": "T",\n"minItems": -1}'})
    assert refusals(tmp_path) == [("schema-bad-value", "o.json", 3)]


@pytest.mark.parametrize(("version", "is_old"), [("3.0.3", True), ("3.1.0", False)])
@pytest.mark.parametrize("is_wrapped", [False, True])
def test_the_version_decides_the_rules_in_the_files_referred_to_too(tmp_path, version, is_old, is_wrapped):
    files = {
        "far.json": obj(short={"$ref": "#/definitions/T", "maxLength": 2}, empty={"$ref": "farther.json"})
        | {"definitions": {"T": TEXT}},
        "farther.json": {"nullable": True, **TEXT},
    }
    document = api(version, {"Van": {"$ref": "far.json"}})
    if is_wrapped:
        files["real.json"] = document
        document = {"$schema": "http://json-schema.org/draft-07/schema#", "$ref": f"real.json{VAN}"}
    fleet(tmp_path, document, "" if is_wrapped else VAN, files=files)
    assert [not faults(tmp_path, value) for value in ({"short": "long"}, {"empty": None})] == [is_old, is_old]


def test_a_file_that_names_a_draft_leaves_the_rules_of_3_0(tmp_path):
    own = {"$schema": "https://json-schema.org/draft/2020-12/schema", "$ref": "text.json", "maxLength": 2}
    fleet(tmp_path, api(schemas={"Van": {"$ref": "own.json"}}), files={"own.json": own, "text.json": TEXT})
    assert faults(tmp_path, "long")


def test_exclusive_bounds_are_flags_in_3_0(tmp_path):
    fleet(tmp_path, api(schemas={"Van": {"minimum": 1, "exclusiveMinimum": True}}))
    assert (len(faults(tmp_path, 1)), faults(tmp_path, 2)) == (1, [])


@pytest.mark.parametrize(("dialect", "count"), [("http://json-schema.org/draft-07/schema#", 0), (None, 1)])
def test_the_dialect_of_3_1_is_followed(tmp_path, dialect, count):
    schemas = {"Text": TEXT, "Van": {"$ref": "#/components/schemas/Text", "maxLength": 2}}
    fleet(
        tmp_path, api("3.1.0", schemas, jsonSchemaDialect=dialect or "https://spec.openapis.org/oas/3.1/dialect/base")
    )
    assert len(faults(tmp_path, "long")) == count


def test_standard_fields_and_formats_that_rule_nothing_out_get_no_warning(tmp_path):
    document = api("3.1.0", {"Van": {"format": "double"}}, paths={"/": {}}, webhooks={"a": {}}, servers=[], tags=[])
    document |= {"jsonSchemaDialect": "https://spec.openapis.org/oas/3.1/dialect/base", "externalDocs": {}}
    document["components"]["responses"] = {}
    assert odrgen.load(fleet(tmp_path, document, "")).compile() == ()


def test_a_document_that_names_no_schemas_gets_a_warning(tmp_path):
    (warning,) = odrgen.load(fleet(tmp_path, {"openapi": "3.1.0", "paths": {"/": {}}}, "")).compile()
    assert str(warning.code) == "schema-no-definitions"


def test_the_pointer_that_the_warning_gives_works(tmp_path):
    response = {"headers": {"Age": {"schema": TEXT}}, "content": {"application/json": {"schema": obj(["plate"])}}}
    document = {"openapi": "3.1.0", "paths": {"/vans/{id}": {"get": {"responses": {"200": response}}}}}
    (warning,) = odrgen.load(fleet(tmp_path, document, "")).compile()
    fleet(tmp_path, document, warning.remedy.split('"')[1])
    assert (faults(tmp_path, {"plate": 1}), len(faults(tmp_path, {}))) == ([], 1)


@pytest.mark.parametrize(
    ("document", "choice", "advice"),
    [
        (api(), "#Van", f"write '{VAN}'"),
        (api(paths={"/": {"$ref": "root.json"}}), "#/paths/~1/get", "start from its target, 'root.json'"),
        (api(schemas={"$ref": "all.json"}), "", '{$ref: "all.json#/NAME"}'),
    ],
)
def test_a_usual_slip_gets_its_own_remedy(tmp_path, document, choice, advice):
    with pytest.raises(odrgen.OdrgenError) as raised:
        odrgen.load(fleet(tmp_path, document, choice)).compile()
    assert [advice in error.remedy for error in raised.value.diagnostics] == [True]


@pytest.mark.parametrize(
    ("name", "advised"), [("datetime", "date-time"), ("url", "uri"), ("uri-map", None), ("date-time-rfc-2822", None)]
)
def test_only_a_slip_is_taken_for_a_standard_format(tmp_path, name, advised):
    (warning,) = odrgen.load(fleet(tmp_path, api(schemas={"Van": {"format": name}}))).compile()
    assert warning.remedy.startswith(f"Did you mean {advised!r}?" if advised else "To enforce")
