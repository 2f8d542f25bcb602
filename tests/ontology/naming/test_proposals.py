"""The names that are proposed for a term map."""

import pytest

from odrgen.ontology.naming.key_words import words_of
from odrgen.ontology.naming.proposals import propose
from odrgen.ontology.naming.singulars import singular
from ontology.naming.proposed_maps import apply_proposals, compiled, proposed
from projects import TEXT, array, obj, project, record, term_map

ADDRESS = obj(postcode=TEXT)
NUMBER = {"type": "number"}


def ref(name, **keywords):
    return {"$ref": f"#/$defs/{name}", **keywords}


def listing(*values):
    return {"enum": list(values)}


def names(folder, column, schema, *rows, **others):
    return proposed(project(folder, schema=schema, **({"terms": term_map(*rows)} if rows else {}), **others), column)


def test_rows_come_in_reading_order_and_share_names(tmp_path):
    schema = obj(homeAddress=ADDRESS, workAddress=ADDRESS, kind=ref("Kind")) | {"title": "JSON Schema for a person"}
    project(tmp_path, schema=schema | {"$defs": {"Kind": listing("a", "b")}})
    assert [(p.target.path, *p.names.values()) for p in propose(compiled(tmp_path).ontology)] == [
        ("$", "Person"),
        ("homeAddress", "homeAddress", "Address"),
        ("homeAddress.postcode", "postcode"),
        ("workAddress", "workAddress", "Address"),
        ("workAddress.postcode", "postcode"),
        ("kind", "kind"),
        ("$defs.Kind", "Kind"),
    ]


def test_keys_of_any_style_become_names(tmp_path):
    expected = {
        **{"first_name": "firstName", "last-name": "lastName", "Date of birth": "dateOfBirth", "$schema": "schema"},
        **{"chargeID": "chargeID", "URL": "url", "URLPath": "urlPath", "MAX_SIZE": "maxSize", "IPv4": "ipv4"},
        **{"3dModel": "threeDModel", "2ndLine": "secondLine", "404": "error404", "pre\u0301nom": "prénom"},
        **{"住所": "住所", "Имя": "имя", "": "empty", "*": "star", "+1": "plus1", "-1": "minus1", "C#": "cSharp"},
        **{"@id": "atId", "id": "id", "Code": "codeTitleCase", "code": "code", "a_b": "aBSnakeCase", "aB": "aB"},
        **{"😀": "symbol", "owner's name": "ownersName"},
    }
    schema = obj(**dict.fromkeys(expected, TEXT)) | {"title": "Error"}
    assert list(names(tmp_path, "property", schema).values()) == list(expected.values())
    assert propose(apply_proposals(tmp_path).ontology) == ()


def test_a_key_that_is_a_sentence_is_cut_between_phrases(tmp_path):
    start = "notice given by the local authority of any proposed alteration"
    keys = (f"{start} to an existing public road in the {area} area" for area in ("north", "south"))
    assert list(names(tmp_path, "property", obj(**dict.fromkeys(keys, TEXT))).values()) == [
        "noticeGivenByTheLocalAuthorityOfAnyProposedAlteration",
        "noticeGivenByTheLocalAuthorityOfAnyProposedAlterationTheSouthArea",
    ]


def test_a_script_without_case_still_tells_a_class_from_its_property(tmp_path):
    assert names(tmp_path, "class", obj(住所=ADDRESS) | {"title": "Person"})["住所"] == "Person住所"


SINGULARS = """
    addresses=address status=status statuses=status series=series analyses=analysis people=person data=data
    contactDetails=contactDetails addressList=address listOfItems=item termsOfUse=termOfUse dependsOn=dependsOn
    categories=category boxes=box houses=house caches=cache matches=match movies=movie aliases=alias ids=id
    URLs=URL dns=dns leases=lease children=child indices=index keys=key responses=response list=list metrics=metric
"""


@pytest.mark.parametrize("pair", SINGULARS.split())
def test_singulars(pair):
    plural, single = pair.split("=")
    assert "".join(singular(words_of(plural))).lower() == single.lower()


def test_the_commonest_kind_keeps_the_plain_name_and_arrays_make_no_difference(tmp_path):
    schema = obj(lease=obj(rent=TEXT), a=obj(rent=NUMBER), b=obj(rent=array({"type": "integer"})))
    properties = names(tmp_path, "property", schema)
    assert [properties[path] for path in ("lease.rent", "a.rent", "b.rent[]")] == ["leaseRent", "rent", "rent"]


def test_profiles_change_no_name_of_the_base(tmp_path):
    overlay = obj(home=obj(floor=TEXT), shop=obj(postcode=NUMBER), mill=obj(postcode=NUMBER), yard=obj(postcode=NUMBER))
    profile = {"settings": '[profiles.p]\noverlays = ["p.json"]', "files": {"p.json": overlay}}
    schema = obj(home=ADDRESS, work=ADDRESS)
    for column in ("class", "property"):
        alone, with_profile = names(tmp_path, column, schema), names(tmp_path, column, schema, **profile)
        assert alone.items() < with_profile.items()
    assert with_profile["shop.postcode"] == "postcodeNumber"


def test_a_key_of_no_kind_joins_its_namesake_on_the_same_node(tmp_path):
    schema = obj(a=ref("D", properties={"x": {"description": "More."}}), b=obj(x=NUMBER), c=obj(x=NUMBER))
    properties = names(tmp_path, "property", schema | {"$defs": {"D": obj(x=TEXT)}})
    assert properties["a.x"] == properties["$defs.D.x"] != properties["b.x"]


def test_spellings_share_a_property_unless_one_object_has_both(tmp_path):
    apart = obj(a=obj(first_name=TEXT), b=obj(firstName=TEXT))
    assert list(names(tmp_path, "property", apart).values()) == ["a", "firstName", "b", "firstName"]
    both = obj(a=ref("D", properties={"first_name": TEXT})) | {"$defs": {"D": obj(firstName=TEXT)}}
    assert list(names(tmp_path, "property", both).values()) == ["a", "firstNameSnakeCase", "firstName"]


def test_classes_are_named_for_what_they_are(tmp_path):
    answer = obj(yesNo=TEXT, details=TEXT)
    schema = obj(
        **dict.fromkeys(("isListed", "flooded", "disputed"), answer),
        parties=array(obj(name=TEXT)),
        lease=obj(charge=obj(a=TEXT), details=obj(c=TEXT)),
        estate=obj(charge=obj(b=TEXT)),
        labels={"type": "object", "additionalProperties": obj(text=TEXT)},
        extras=obj(),
    )
    assert set(names(tmp_path, "class", schema | {"title": "Sale"}).values()) == {
        *("Sale", "YesNoWithDetails", "Party", "Lease", "LeaseCharge", "LeaseDetails", "Estate", "EstateCharge"),
        *("Labels", "Label", "Extras"),
    }


def test_definitions_keep_their_names_and_stay_apart(tmp_path):
    keys = ("HTTPHeader", "post_address", "io.k8s.v1.Pod", "io.k8s.v1.Job", "io.k8s.v2.Job", "order.created")
    schema = obj(header=ref("HTTPHeader", type="object"), homeAddress=ADDRESS, billing=ADDRESS) | {"title": "All"}
    classes = names(tmp_path, "class", schema | {"$defs": dict.fromkeys(keys, ADDRESS) | {"Tags": array(ADDRESS)}})
    assert [classes.pop(path) for path in ("$", "header", "homeAddress", "billing")] == [
        *("All", "HTTPHeader", "PostAddress", "Billing")
    ]
    assert sorted(classes.values()) == ["HTTPHeader", "OrderCreated", "Pod", "PostAddress", "Tag", "V1Job", "V2Job"]


def test_schemes_are_named_for_their_use_or_their_values(tmp_path):
    schema = obj(
        order=obj(status=listing("open", "paid"), yesNo=listing("Yes", "No"), colours=array(listing("red", "blue"))),
        parcel=obj(status=listing("sent", "lost"), yesNo=listing("Yes", "No", "Not known"), type=listing("box")),
        signed=listing("No", "Yes"),
    )
    assert list(names(tmp_path, "scheme", schema).values()) == [
        *("OrderStatus", "YesNo", "Colour", "ParcelStatus", "YesNoNotKnown", "BoxType", "YesNo")
    ]


def test_a_dictionary_is_covered(tmp_path):
    project(tmp_path, dictionary="path,type\nowner.first_name,string\nowner.age,integer\n")
    assert list(proposed(tmp_path, "property").values()) == ["owner", "firstName", "age"]


def test_new_paths_join_edited_and_outside_names(tmp_path):
    address = obj(postcode=TEXT, use=listing("a", "b"))
    project(
        tmp_path,
        schema=obj(home=address, work=address),
        terms=term_map("$,,Doc", "home,home,Site", "home.postcode,schema:postalCode", "home.use,purpose,,Purpose"),
    )
    assert [tuple(proposal.names.values()) for proposal in propose(compiled(tmp_path).ontology)] == [
        *(("work", "Site"), ("schema:postalCode",), ("purpose", "Purpose"))
    ]


def test_two_keys_of_one_object_never_join_one_name(tmp_path):
    schema = obj(a=obj(zip=TEXT), b=ADDRESS, c=obj(postcode=TEXT, zip=TEXT))
    properties = names(tmp_path, "property", schema, "a.zip,postcode", "b.postcode,postcode")
    assert (properties["c.postcode"], properties["c.zip"]) == ("postcode", "zip")


def test_a_row_gets_only_the_cells_that_it_lacks(tmp_path):
    project(tmp_path, schema=obj(home=ADDRESS), terms=term_map("$,,-", "home,abode", "home.postcode,postcode"))
    [proposal] = propose(compiled(tmp_path).ontology)
    assert (proposal.target.path, dict(proposal.names), proposal.has_row) == ("home", {"class": "Home"}, True)


def test_a_name_is_never_reused_for_something_else(tmp_path):
    records = [record('[property.colour]\ndefinition = "A hue."\nrange = "xsd:string"')]
    properties = names(tmp_path, "property", obj(van=obj(size=TEXT, colour=TEXT)), "old,size", records=records)
    assert (properties["van.size"], properties["van.colour"]) == ("vanSize", "vanColour")


def test_what_lies_under_a_renamed_key_keeps_its_names(tmp_path):
    rows = ("home,home,Address", "home.postcode,zip")
    assert names(tmp_path, "property", obj(abode=ADDRESS), *rows)["abode.postcode"] == "zip"
    assert proposed(tmp_path, "class")["abode"] == "Address"


def test_other_places_do_not_join_a_name_that_a_record_gives_by_its_paths(tmp_path):
    records = [record('[property.zip]\ndefinition = "A code."\npaths = ["home.postcode"]')]
    properties = names(tmp_path, "property", obj(home=ADDRESS, work=ADDRESS), records=records)
    assert (properties["home.postcode"], properties["work.postcode"]) == ("zip", "postcode")
    properties = names(tmp_path, "property", obj(home=ADDRESS, work=ADDRESS), "home.postcode,zip", records=records)
    assert properties["work.postcode"] == "postcode"


def test_a_renamed_term_goes_by_its_latest_name(tmp_path):
    records = [record('[property.zip]\ndefinition = "A code."\nreplaces = "postcode"')]
    schema = obj(home=ADDRESS, work=ADDRESS)
    assert names(tmp_path, "property", schema, "home.postcode,postcode", records=records)["work.postcode"] == "zip"


def test_a_place_whose_generated_name_is_retired_keeps_it(tmp_path):
    records = [record('[property.zip]\ndefinition = "A code."\nreplaces = "t:home.postcode"')]
    assert "home.postcode" not in names(tmp_path, "property", obj(home=ADDRESS), records=records)
    assert len(apply_proposals(tmp_path).ontology.retirements) == 1


def test_an_object_that_moved_into_a_definition_keeps_its_names(tmp_path):
    schema = obj(a=ref("D"), b=ref("D"), c=ref("D")) | {"$defs": {"D": ADDRESS}}
    rows = ("a,a,Site", "b,b,Site", "c,c,Site", "a.postcode,code", "b.postcode,zip", "c.postcode,zip")
    assert names(tmp_path, "property", schema, *rows) == {"$defs.D.postcode": "zip"}
    assert proposed(tmp_path, "class")["$defs.D"] == "Site"


def test_a_recursive_definition_shares_its_class_with_no_copy(tmp_path):
    node = obj(name=TEXT, size=NUMBER, next=ref("Node"))
    classes = names(tmp_path, "class", obj(first=ref("Node"), lastNode=node) | {"$defs": {"Node": node}})
    assert (classes["$defs.Node"], classes["lastNode"]) == ("Node", "LastNode")
