"""A term map names the terms of paths. These tests write the map themselves, as a user who edits it would."""

import pytest

import odrgen
from projects import TEXT, Emitted, array, faults, obj, project, record, refusals, term_map
from support import run, write_tree

ADDRESS = obj(postcode=TEXT)
TWO_ADDRESSES = obj(home=ADDRESS, work=ADDRESS)
SHARED = ["$,,Person", "home,home,Address", "work,work,Address", "home.postcode,postcode", "work.postcode,postcode"]
YES_NO = {"enum": ["Yes", "No"]}


def mapped(folder, schema, *rows, **others):
    return project(folder, schema=schema, terms=term_map(*rows), **others)


def lifted(folder, document):
    return run("lift", write_tree(folder, {"d.json": document}) / "d.json", cwd=folder).stdout


@pytest.mark.long
def test_rows_with_one_name_share_a_term(tmp_path):
    emitted = Emitted(mapped(tmp_path, TWO_ADDRESSES, *SHARED))
    assert emitted.typed("owl:Class") == {"t:Person", "t:Address"}
    assert emitted.typed("owl:DatatypeProperty") == {"t:postcode"}
    assert (emitted["t:postcode", "rdfs:domain"], emitted["t:home", "rdfs:range"]) == ({"t:Address"}, {"t:Address"})
    assert lifted(tmp_path, {"home": {"postcode": "A"}, "work": {"postcode": "B"}}).count("t:postcode") == 2
    assert run("check", cwd=tmp_path).status == 0


@pytest.mark.long
def test_each_place_of_a_shared_term_keeps_its_own_demands(tmp_path):
    mapped(tmp_path, obj(home=obj(["postcode"], postcode=TEXT), work=obj(postcode={**TEXT, "maxLength": 1})), *SHARED)
    assert faults(tmp_path, {"home": {"postcode": "AB"}, "work": {}}) == []
    assert len(faults(tmp_path, {"home": {}, "work": {"postcode": "AB"}})) == 2


def test_several_domains_and_ranges_are_included_not_united(tmp_path):
    schema = obj(a=obj(at=obj(x=TEXT)), b=obj(at=obj(y=TEXT)))
    emitted = Emitted(mapped(tmp_path, schema, "a,a,A", "b,b,B", "a.at,at,X", "b.at,at,Y"))
    assert emitted["t:at", "schema:domainIncludes"] == {"t:A", "t:B"}
    assert emitted["t:at", "schema:rangeIncludes"] == {"t:X", "t:Y"}
    assert not emitted["t:at", "rdfs:domain"] | emitted["t:at", "rdfs:range"]


def test_a_subclass_adds_no_second_domain(tmp_path):
    schema = obj(a={"$ref": "#/$defs/D", "properties": {"x": {"minLength": 1}, "y": {}}}) | {
        "$defs": {"D": obj(x=TEXT, y=TEXT)}
    }
    emitted = Emitted(mapped(tmp_path, schema, "a,a,A", "a.x,x", "a.y,y", "$defs.D,,D", "$defs.D.x,x", "$defs.D.y,y"))
    assert (emitted["t:x", "rdfs:domain"], emitted["t:y", "rdfs:range"]) == ({"t:D"}, {"xsd:string"})


def test_an_empty_cell_or_a_missing_row_keeps_the_generated_name(tmp_path):
    emitted = Emitted(mapped(tmp_path, TWO_ADDRESSES, "home,,Address", "home.postcode,postcode"))
    assert emitted.typed("owl:Class") == {"t:class/Document", "t:Address", "t:class/work"}
    assert emitted.typed("owl:DatatypeProperty") == {"t:postcode", "t:work.postcode"}


def test_a_new_top_level_key_does_not_take_a_mapped_name(tmp_path):
    emitted = Emitted(mapped(tmp_path, obj(home=ADDRESS, postcode=obj()), "home.postcode,postcode"))
    assert emitted["t:postcode", "rdf:type"] == {"owl:DatatypeProperty"}
    assert "t:Document.postcode" in emitted.typed("owl:ObjectProperty")


@pytest.mark.long
def test_a_scheme_keeps_its_name_when_one_place_gains_a_value(tmp_path):
    emitted = Emitted(mapped(tmp_path, obj(a=YES_NO, b={"enum": ["Yes", "No", "Maybe"]}), "a,a,,Answer", "b,b,,Answer"))
    assert emitted.typed("skos:ConceptScheme") == {"t:Answer"}
    assert emitted.typed("skos:Concept") == {"t:Answer:Yes", "t:Answer:No", "t:Answer:Maybe"}
    assert faults(tmp_path, {"b": "Maybe"}) == [] != faults(tmp_path, {"a": "Maybe"})


def test_a_key_follows_the_scheme_of_its_definition(tmp_path):
    schema = obj(a={"$ref": "#/$defs/YN"}, b=array({"$ref": "#/$defs/YN"})) | {"$defs": {"YN": YES_NO}}
    emitted = Emitted(mapped(tmp_path, schema, "$defs.YN,,,Answer", "a,a"))
    assert emitted["t:a", "odr:valueScheme"] == emitted["t:b", "odr:valueScheme"] == {"t:Answer"}


def test_rows_still_count_when_their_object_moves_into_a_definition(tmp_path):
    schema = obj(home={"$ref": "#/$defs/A"}, work={"$ref": "#/$defs/A"}) | {"$defs": {"A": ADDRESS}}
    assert Emitted(mapped(tmp_path, schema, *SHARED)).typed("owl:DatatypeProperty") == {"t:postcode"}


@pytest.mark.parametrize(
    ("schema", "row", "kind"),
    [
        (array(obj(a=TEXT)), "$[],,Named", "owl:Class"),
        (array(obj(a=TEXT)), "[].a,Named", "owl:DatatypeProperty"),
        (obj(a=array(obj(b=TEXT))), "a.b,Named", "owl:DatatypeProperty"),
        (obj(a=obj(b=TEXT)), "/a[]/b,Named", "owl:DatatypeProperty"),
        (obj(a={"additionalProperties": obj(b=TEXT)}), "a.*,,Named", "owl:Class"),
        (obj(a={"additionalProperties": obj(b=TEXT)}), "a.*.b,Named", "owl:DatatypeProperty"),
        (obj(a={"propertyNames": YES_NO}), "a.*:key,,,Named", "skos:ConceptScheme"),
        ({"$defs": {"L": array(obj(a=TEXT))}}, "$defs.L[],,Named", "owl:Class"),
        ({"definitions": {"a b": obj(a=TEXT)}}, "definitions.a b,,Named", "owl:Class"),
        (obj(**{"$defs": obj(a=TEXT)}) | {"$defs": {"a": obj()}}, "\\$defs.a,Named", "owl:DatatypeProperty"),
        (obj(café=TEXT), "cafe\u0301,Named", "owl:DatatypeProperty"),
        (obj(**{"@id": TEXT}), "$.@id,t:Named", "owl:DatatypeProperty"),
    ],
)
def test_a_row_can_name_every_kind_of_place(tmp_path, schema, row, kind):
    assert Emitted(mapped(tmp_path, schema, row))["t:Named", "rdf:type"] == {kind}


@pytest.mark.parametrize(
    ("rows", "code", "line"),
    [
        (["home.postcode,place", "work.postcode,place", "home,place"], "map-merge", 4),
        (["home,,Address", "work,,Address", "home.postcode,Address"], "map-merge", 4),
        (["home.postcode,post code"], "map-name", 2),
        (["home.postcode,scheme:postalCode"], "term-unknown", 2),
        (["home..postcode,a"], "term-path-invalid", 2),
        ([",a"], "term-path-invalid", 2),
        (["home,a", "work,b", "home[],c"], "map-repeated", 4),
    ],
)
def test_a_faulty_row_is_refused_at_its_line(tmp_path, rows, code, line):
    assert refusals(mapped(tmp_path, TWO_ADDRESSES, *rows)) == [(code, "terms.csv", line)]


@pytest.mark.long
def test_a_misspelt_column_is_refused_and_a_column_of_notes_is_not(tmp_path):
    assert Emitted(project(tmp_path, schema=ADDRESS, terms="Notes;Path;Property\nok;postcode;zip"))["t:zip", "rdf:type"]
    assert refusals(project(tmp_path, schema=ADDRESS, terms="path,proprety\npostcode,zip"))[0][0] == "table-header"


@pytest.mark.long
def test_a_record_outranks_the_map_and_describes_its_terms_by_name(tmp_path):
    declarations = (
        '[property.officeCode]\npaths = "work.postcode"\n[property.postcode]\ndefinition = "A code."\n'
        '[class.Address]\ndefinition = "A place."'
    )
    emitted = Emitted(mapped(tmp_path, TWO_ADDRESSES, *SHARED, records=[record(declarations)]))
    assert emitted.typed("owl:DatatypeProperty") == {"t:postcode", "t:officeCode"}
    assert (emitted["t:postcode", "skos:definition"], emitted["t:Address", "skos:definition"]) == (
        {"A code."},
        {"A place."},
    )
    assert odrgen.load(tmp_path).explain("postcode").paths == ("home.postcode",)


def test_a_record_that_requires_a_key_at_one_path_spares_the_others_of_the_class(tmp_path):
    required = record('[property.officeCode]\npaths = "work.postcode"\ncardinality = "1"')
    mapped(tmp_path, TWO_ADDRESSES, *SHARED, records=[required])
    assert faults(tmp_path, {"home": {}, "work": {"postcode": "A"}}) == [] != faults(tmp_path, {"work": {}})


def test_a_record_may_not_declare_a_mapped_name_as_another_kind(tmp_path):
    mapped(tmp_path, TWO_ADDRESSES, *SHARED, records=[record('[scheme.Address]\nconcepts = ["a"]')])
    assert refusals(tmp_path) == [("map-merge", "terms.csv", 3)]


def test_the_root_is_judged_apart_from_others_of_its_class(tmp_path):
    mapped(tmp_path, obj(["name"], name=TEXT, friend=obj(name=TEXT)), "$,,Person", "friend,friend,Person")
    assert faults(tmp_path, {"name": "A", "friend": {}}) == [] != faults(tmp_path, {"friend": {}})


@pytest.mark.long
def test_the_glossary_defines_and_labels_mapped_terms(tmp_path):
    glossary = (
        "id,label,label@fr,definition\npostcode,Postal code,Code postal,A code.\nanswer,Reply,Réponse,Yes or no.\n"
    )
    emitted = Emitted(mapped(tmp_path, obj(zip=TEXT, ok=YES_NO), "zip,postcode", "ok,ok,,Answer", glossary=glossary))
    assert emitted["t:postcode", "rdfs:label"] == {"Postal code", "Code postal"}
    assert (emitted["t:postcode", "skos:definition"], emitted["t:Answer", "skos:definition"]) == (
        {"A code."},
        {"Yes or no."},
    )


def with_profile(folder, overlay, *rows, **others):
    settings = '[profiles.p]\noverlays = "p.json"'
    return mapped(folder, TWO_ADDRESSES, *SHARED, *rows, settings=settings, files={"p.json": overlay}, **others)


@pytest.mark.long
def test_what_a_profile_adds_to_a_shared_term_stands_in_the_profile(tmp_path):
    overlay = obj(farm=obj(postcode={**TEXT, "title": "Where?"}, acres={"type": "integer"}))
    with_profile(tmp_path, overlay, "farm,farm,Farm", "farm.postcode,postcode", "farm.acres,acres")
    base, profile = Emitted(tmp_path), Emitted(tmp_path, "profiles/p.ttl")
    assert base["t:postcode", "schema:domainIncludes"] == {"t:Address"}
    assert profile["t:postcode", "schema:domainIncludes"] == profile["t:acres", "rdfs:domain"] == {"t:Farm"}
    assert "t:Farm" not in {term for triple in base.triples for term in triple}
    assert faults(tmp_path, {"farm": {"postcode": 1}}) == [] != faults(tmp_path, {"farm": {"postcode": 1}}, profile="p")
    assert run("check", cwd=tmp_path).status == 0


@pytest.mark.long
def test_what_a_record_demands_of_a_shared_term_holds_in_a_profiles_own_class(tmp_path):
    required = record('[property.postcode]\ndefinition = "A code."\ncardinality = "1"')
    with_profile(tmp_path, obj(farm=ADDRESS), "farm,farm,Farm", "farm.postcode,postcode", records=[required])
    assert (
        faults(tmp_path, {"farm": {"postcode": "A"}}, profile="p") == [] != faults(tmp_path, {"farm": {}}, profile="p")
    )
    Emitted(tmp_path)
    assert run("check", cwd=tmp_path).status == 0


@pytest.mark.long
def test_a_recursive_list_takes_the_class_in_its_row(tmp_path):
    schema = obj(a={"$ref": "#/$defs/L"}) | {"$defs": {"L": array({"$ref": "#/$defs/L"}, maxItems=1)}}
    assert Emitted(mapped(tmp_path, schema, "$,,Root", "$defs.L,,Nest")).typed("owl:Class") == {"t:Root", "t:Nest"}
    assert faults(tmp_path, {"a": [[[]]]}) == [] != faults(tmp_path, {"a": [[[], []]]})


@pytest.mark.long
def test_a_recursive_definition_of_a_profile_takes_the_class_in_its_row(tmp_path):
    part = obj(inner={"$ref": "#/$defs/P"})
    with_profile(tmp_path, obj(part={"$ref": "#/$defs/P"}) | {"$defs": {"P": part}}, "$defs.P,,Part")
    assert Emitted(tmp_path, "profiles/p.ttl").typed("owl:Class") == {"t:Part"}
