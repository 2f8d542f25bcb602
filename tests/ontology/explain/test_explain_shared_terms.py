"""`explain`, `query` and `blast-radius` on mapped, outside and retired terms."""

import pytest

from profile_projects import asks, with_profile
from projects import TEXT, obj, project, record, term_map
from shared_projects import SCHEMA, rows
from support import run

FIRST = record('[property.fax]\ndefinition = "A number."\n[class.Yard]\ndefinition = "A yard."')
CHANGES = record(
    '[deprecate.fax]\nreason = "Unused."\n[class.Court]\nreplaces = "Yard"\n[deprecate.Doubt]\nreason = "Vague."'
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    overlay = asks(work=asks(code=TEXT, town=TEXT))
    terms = rows({"work.code": "postcode,,", "work.town": "schema:addressLocality,,", "$": ",Survey,"})
    return with_profile(
        tmp_path_factory.mktemp("shared"), overlay, schema=SCHEMA, terms=terms, records=[FIRST, CHANGES]
    )


def explained(folder, text):
    outcome = run("explain", text, "--json", cwd=folder)
    assert outcome.status == 0, outcome.stderr
    return outcome.json


@pytest.mark.parametrize("text", ["postcode", "t:postcode", "depot.postcode", "work.code", "*.postcode"])
def test_a_shared_term_is_found_by_name_or_any_path(folder, text):
    explanation = explained(folder, text)
    assert explanation["paths"] == ["depot.postcode", "home.postcode", "work.code", "work.postcode"]
    assert explanation["map_rows"] == [{"file": "terms.csv", "line": line} for line in (3, 6, 9, 11)]


def test_the_root_means_its_mapped_class(folder):
    assert explained(folder, "$")["term"] == "t:Survey"


@pytest.mark.parametrize("text", ["schema:addressLocality", "addressLocality", "work.town"])
def test_an_outside_term_has_its_kind(folder, text):
    explanation = explained(folder, text)
    assert (explanation["kind"], explanation["outside"], explanation["winner"]) == ("datatype property", True, None)


@pytest.mark.parametrize(("name", "reason"), [("fax", "Unused."), ("Yard", None), ("Doubt", "Vague.")])
def test_a_retired_term_names_the_record_that_retired_it(folder, name, reason):
    explanation = explained(folder, name)
    assert (explanation["retired_by"]["record"], explanation["retirement_reason"]) == ("ODR-0002", reason)


def test_the_record_that_declared_a_retired_term_still_stands(folder):
    assert explained(folder, "fax")["decided_by"]["status"] == "accepted"


@pytest.mark.long
def test_many_places_fit_a_screen(tmp_path):
    keys = [f"k{number}" for number in range(100)]
    project(tmp_path, schema=obj(**dict.fromkeys(keys, TEXT)), terms=term_map(*(f"{key},note,," for key in keys)))
    text = run("explain", "note", cwd=tmp_path).stdout
    assert "the term map, terms.csv:2:1 and 99 more rows" in text
    assert ("and 88 more, which --json lists" in text, len(text.splitlines()) < 45) == (True, True)
    assert len(explained(tmp_path, "note")["paths"]) == 100


def test_query_knows_the_well_known_prefixes(folder):
    assert run("query", "ASK { FILTER (foaf:name != schema:name) }", cwd=folder).stdout.strip() == "true"


def test_a_records_radius_has_the_terms_that_it_renames_and_retires(folder):
    terms = run("adr", "blast-radius", "ODR-0002", "--json", cwd=folder).json["terms"]
    relations = {term["term"]: term["relation"] for term in terms}
    expected = {"t:Court": "declared", "t:Yard": "renamed", "t:fax": "retired", "t:Doubt": "retired"}
    assert relations.items() >= (expected | {"t:known": "scheme"}).items()
