"""References by `$id` and by URL lead to files on disk, with no edit to the schemas."""

import pytest

import odrgen
from projects import TEXT, Emitted, faults, obj, project, refusals
from support import ONTOLOGY, write_tree

SITE = "https://example.org/v1/"
NUMBER = {"type": "number"}
DRAFTS = [
    "http://json-schema.org/draft-04/schema#",
    "http://json-schema.org/draft-06/schema",
    "https://json-schema.org/draft-07/schema#",
    "https://json-schema.org/draft/2019-09/schema",
    "https://json-schema.org/draft/2020-12/schema",
]


def order(folder, reference, files, urls="", own_id=f"{SITE}orders/order.json"):
    """Write a project whose schema, `s/orders/order.json`, has one key that refers to another schema."""
    settings = f'{ONTOLOGY}[inputs]\nschema = "s/orders/order.json"\n[schema-urls]\n{urls}'
    main = {"$id": own_id, **obj(total={"$ref": reference})}
    return write_tree(folder, {"odrgen.toml": settings, "s/orders/order.json": main, **files})


def takes_numbers_only(folder):
    return not faults(folder, {"total": 3}) and bool(faults(folder, {"total": "x"}))


def errors(folder):
    with pytest.raises(odrgen.OdrgenError) as raised:
        odrgen.load(folder).compile()
    return raised.value.diagnostics


@pytest.mark.parametrize(
    ("reference", "name", "content"),
    [
        (f"{SITE}types/money.json", "s/types/money.json", NUMBER),
        (f"{SITE}types/the%20money.json", "s/types/the money.json", NUMBER),
        ("/v1/types/money.json", "s/types/money.json", {"$id": f"{SITE}types/money.json", **NUMBER}),
        (f"{SITE}types/money", "s/types/money.schema.json", {"$id": f"{SITE}types/money", **NUMBER}),
        ("money", "s/orders/money.schema.json", {"$id": f"{SITE}orders/money", **NUMBER}),
        ("urn:acme:money", "s/orders/a.yaml", "$id: 'urn:acme:money'\ntype: number"),
        ("urn:acme:money", "s/orders/parts/a.json", {"id": "urn:acme:money#", **NUMBER}),
        ("urn:acme:money", "s/orders/all.json", {"$defs": {"M": {"$id": "urn:acme:money", **NUMBER}}}),
    ],
)
def test_a_file_is_found_by_its_place_or_its_id(tmp_path, reference, name, content):
    assert takes_numbers_only(order(tmp_path, reference, {name: content, "s/orders/broken.json": "{"}))


def test_the_file_with_the_id_wins_over_the_one_in_its_place(tmp_path):
    url = f"{SITE}types/money.json"
    files = {"s/types/money.json": {"$id": "urn:other", **TEXT}, "s/types/new.json": {"$id": url, **NUMBER}}
    assert takes_numbers_only(order(tmp_path, url, files))


def test_a_file_that_a_path_leads_to_wins_over_a_search(tmp_path):
    files = {
        "schema.json": obj(total={"$ref": "urn:money"}, other={"$ref": "sub/between.json"}),
        "sub/between.json": {"$ref": "money.json"},
        "sub/money.json": {"$id": "urn:money", **NUMBER},
        "old-money.json": {"$id": "urn:money", **TEXT},
    }
    assert takes_numbers_only(project(tmp_path, schema={}, files=files))


@pytest.mark.parametrize(
    ("reference", "urls"),
    [
        ("https://other.org/a/money.json", '"https://other.org/a/" = "vendor"'),
        ("https://other.org/a/money.json", '"https://other.org/a" = "vendor"\n"https://other.org/" = "wrong"'),
        ("https://other.org/latest", '"https://other.org/latest#" = "vendor/money.json"'),
        ("urn:acme:money", '"urn:acme:" = "vendor"'),
    ],
)
def test_schema_urls_name_a_folder_or_a_file(tmp_path, reference, urls):
    files = {"vendor/money.json": {"$id": "urn:acme:money", **NUMBER}, "wrong/a/money.json": TEXT}
    assert takes_numbers_only(order(tmp_path, reference, files, urls))


@pytest.mark.long
def test_names_do_not_depend_on_where_an_absolute_folder_is(tmp_path):
    vendor = write_tree(tmp_path / "far/away/vendor", {"money.json": obj(amount=NUMBER)})
    folder = order(tmp_path / "p", "https://other.org/money.json", {}, f'"https://other.org/" = "{vendor.as_posix()}"')
    assert Emitted(folder).typed("owl:DatatypeProperty") >= {"t:def/vendor::money.amount"}


def test_two_files_with_one_id_are_refused_until_one_is_named(tmp_path):
    files = {"s/orders/a.json": {"$id": "urn:m", **TEXT}, "s/orders/b.json": {"$id": "urn:m", **NUMBER}}
    (error,) = errors(order(tmp_path, "urn:m", files))
    assert (str(error.code), "a.json" in error.message, "b.json" in error.message) == (
        "schema-duplicate-id",
        True,
        True,
    )
    assert takes_numbers_only(order(tmp_path, "urn:m", files, '"urn:m" = "s/orders/b.json"'))


def test_a_missing_site_is_one_error_whose_remedy_works(tmp_path):
    schema = obj(**{key: {"$ref": f"https://other.org/s/{key}.json"} for key in ("total", "b", "c")})
    (error,) = errors(project(tmp_path, schema=schema))
    entry = '"https://other.org/s/" = "FOLDER"'
    assert "3 times" in error.message and entry in error.remedy
    files = {f"FOLDER/{key}.json": NUMBER for key in ("total", "b", "c")}
    assert takes_numbers_only(project(tmp_path, schema=schema, settings=f"[schema-urls]\n{entry}", files=files))


def test_a_mapped_file_that_is_missing_is_named(tmp_path):
    order(tmp_path, "https://other.org/m.json", {"vendor/n.json": NUMBER}, '"https://other.org/" = "vendor"')
    (error,) = errors(tmp_path)
    assert "vendor/m.json" in error.remedy


def test_a_mapped_folder_that_is_missing_is_one_error(tmp_path):
    schema = obj(**{key: {"$ref": f"https://other.org/{key}.json"} for key in "abc"})
    (error,) = errors(project(tmp_path, schema=schema, settings='[schema-urls]\n"https://other.org/" = "vendr"'))
    assert "3 times" in error.message and "vendr, which does not exist" in error.remedy


@pytest.mark.parametrize(
    "reference", ["https://other.org/v1/types/money.json", "https://json-schema.org/draft/2020-12/x"]
)
def test_another_host_is_not_looked_for_by_place(tmp_path, reference):
    assert refusals(order(tmp_path, reference, {"s/types/money.json": NUMBER}))[0][0] == "schema-remote-ref"


@pytest.mark.parametrize(
    "draft", [DRAFTS[2], *(pytest.param(d, marks=pytest.mark.long) for d in DRAFTS if d != DRAFTS[2])]
)
def test_the_standard_meta_schemas_resolve_offline(tmp_path, draft):
    loaded = odrgen.load(project(tmp_path, schema=obj(rule={"$ref": draft})))
    rules = [obj(a=TEXT), 5, obj(a={"minLength": -1})]
    assert [loaded.validate_value({"rule": rule}).files[0].conforms for rule in rules] == [True, False, False]
    assert loaded.compile() == ()


@pytest.mark.long
def test_formats_can_be_annotations(tmp_path):
    schema = obj(day={"format": "date", **TEXT}, colour={"format": "colour"})
    assert faults(project(tmp_path, schema=schema), {"day": "soon"})
    project(tmp_path, schema=schema, settings='formats = "annotate"')
    emitted = Emitted(tmp_path)
    assert (faults(tmp_path, {"day": "soon"}), emitted.outcome.stderr) == ([], "")
    assert emitted["t:day", "rdfs:range"] == {"xsd:string"}


@pytest.mark.parametrize(
    "annotation", [{"description": None}, {"title": 2024}, {"title": TEXT}, {"examples": "x"}, {"deprecated": "yes"}]
)
def test_an_annotation_of_the_wrong_type_is_one_warning(tmp_path, annotation):
    (warning,) = odrgen.load(project(tmp_path, schema=obj(total=NUMBER | annotation, b=annotation))).compile()
    assert (str(warning.code), "2 times" in warning.message) == ("schema-bad-annotation", True)
    assert takes_numbers_only(tmp_path)


def test_a_fault_that_repeats_is_one_error(tmp_path):
    (error,) = errors(project(tmp_path, schema=obj(**{f"k{n}": {"required": True} for n in range(185)})))
    assert "185 times" in error.message
