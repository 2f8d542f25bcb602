"""The pages of mapped, outside and retired terms."""

import json
import re

import pytest

from profile_projects import asks, with_profile
from projects import NAMESPACE, TEXT, obj, project, record, term_map
from shared_projects import SCHEMA, rows

OVERLAY = asks(
    work=asks(postcode={"ref": "1.1", "title": "Office code?"}, town={**TEXT, "title": "Which town?"})
    | {"required": ["postcode"]}
)


@pytest.fixture
def site(tmp_path, build):
    terms = rows({"work.town": "schema:addressLocality,,"})
    site = build(with_profile(tmp_path / "project", OVERLAY, schema=SCHEMA, terms=terms))
    assert site.faults() == []
    return site


def text(site, name):
    return site.of(NAMESPACE + name).text.partition("Turtle")[0]


def search_entries(site):
    return [json.loads(line.rstrip(",")) for line in site.files["assets/search-1.js"].decode().splitlines()[2:-1]]


@pytest.mark.long
def test_a_property_lists_each_place_with_its_wording_and_demands(site):
    places = text(site, "postcode").partition("Places 3")[2]
    assert re.search(r"depot\.postcode text; .*\^D.* What is your postcode\?home\.postcode required; text of", places)
    assert re.search(r"Where do you work\?work\.postcode\s*The main office\.\s*text short 1\.1 Office code\?", places)
    assert "required; text" in places.partition("Office code?")[2]


@pytest.mark.long
def test_a_class_shows_only_what_its_own_places_demand(site):
    address, depot = text(site, "Address"), text(site, "Depot")
    assert ("^D" in address, "Doubt" in address, "^D" in depot, "8 characters" in depot) == (False, False, True, False)
    assert re.search(r"required; text of at most 8 characters\s*home\.postcode", address)
    assert re.search(r"Places 2 home\s*a group of fields must have postcode work .* short must have postcode", address)


@pytest.mark.long
def test_a_scheme_lists_its_places(site):
    places = text(site, "YesNo").partition("Places 2")[2]
    assert ("home.known" in places, "work.known" in places, "depot" in places) == (True, True, False)


@pytest.mark.long
def test_search_and_forms_keep_each_places_own_words(site):
    [path] = (entry[3] for entry in search_entries(site) if entry[0] == "Where do you work?")
    page, _, anchor = path.partition("#")
    assert (page, anchor in site.page(page).ids) == (site.address(f"{NAMESPACE}postcode"), True)
    form = site.of("short")
    assert ("Office code?" in form.text, "Which town?" in form.text, f"../{path}" in form.links) == (True, True, True)


@pytest.mark.long
def test_an_outside_term_is_used_and_not_claimed(site):
    address = site.address("https://schema.org/addressLocality")
    page = site.page(address).text
    assert ("belongs to another vocabulary" in page, "work.town only in short" in page) == (True, True)
    assert "owl:DatatypeProperty" not in page
    assert f"../{address}" in site.of(f"{NAMESPACE}Address").links
    lists = [site.page(f"browse/{name}.html").links for name in ("outside-terms", "properties")]
    assert [f"../{address}" in links for links in lists] == [True, False]


def test_mapped_terms_are_listed_by_label(tmp_path, build):
    terms = term_map("a,apple,,", "b,Banana,,", "c,cherry,,")
    page = build(project(tmp_path / "p", schema=obj(a=TEXT, b=TEXT, c=TEXT), terms=terms)).page(
        "browse/properties.html"
    )
    assert re.search("apple.*banana.*cherry", page.text)


@pytest.mark.long
def test_a_class_is_held_through_range_includes(tmp_path, build):
    schema = obj(a=obj(part=obj(x=TEXT)), b=obj(part=obj(y=TEXT)))
    terms = term_map("a,a,Car,", "b,b,Tree,", "a.part,part,Wheel,", "b.part,part,Leaf,")
    site = build(project(tmp_path / "p", schema=schema, terms=terms))
    wheel, car = text(site, "Wheel"), text(site, "Car")
    assert ("Held bypart" in wheel.replace("by ", "by"), "Tree" in wheel, "Wheel" in car, "Leaf" in car) == (
        True,
        False,
        True,
        False,
    )


@pytest.mark.long
def test_many_places_are_grouped_by_their_part_of_the_document(tmp_path, build):
    keys = [f"k{number}" for number in range(20)]
    parts = {name: obj(**dict.fromkeys(keys, TEXT)) | {"title": f"About {name}"} for name in ("roof", "walls")}
    terms = term_map(*(f"{name}.{key},note,," for name in parts for key in keys))
    page = text(build(project(tmp_path / "p", schema=obj(**parts), terms=terms)), "note")
    assert re.search("Places 40 About roof 20 places Under roof k0 .* About walls 20 places Under walls k0", page)


@pytest.mark.long
def test_a_retired_term_and_its_record_name_each_other(tmp_path, build):
    first = record(
        '[property.fax]\ndefinition = "F."\n[property.email]\ndefinition = "M."\n[class.Yard]\ndefinition = "Y."'
    )
    changes = '[deprecate.fax]\nreason = "Unused."\nreplaced-by = "email"\n[class.Court]\nreplaces = "Yard"'
    site = build(project(tmp_path / "p", records=[first, record(changes, title="Tidy up")]))
    assert "Retired by ODR-0002 Tidy up. Unused. Use email instead." in text(site, "fax")
    assert "Renamed by ODR-0002 Tidy up. Use Court instead." in text(site, "Yard")
    assert re.search(r"Renames\s*Yard.*Retires\s*fax", text(site, "record/ODR-0002"))


@pytest.mark.long
def test_a_class_describes_a_shared_property_as_its_own_place_does(tmp_path, build):
    schema = obj(**{key: obj(size={**TEXT, "description": f"The size of the {key}."}) for key in ("box", "lid")})
    terms = term_map("box,box,Box,", "lid,lid,Lid,", "box.size,size,,", "lid.size,size,,")
    site = build(project(tmp_path, schema=schema, terms=terms))
    assert [re.findall(r"The size of the (\w+)", text(site, name)) for name in ("Box", "Lid")] == [["box"], ["lid"]]
