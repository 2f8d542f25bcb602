import pytest

from projects import TEXT, obj, project, record
from support import run, write_tree

RECORDS = {
    "ADR-0001-base.md": record(amended_by="ADR-0004"),
    "ADR-0002-on-base.md": record(depends_on="[ADR-0001, ADR-0003]") + "See [it](ADR-0001-base.md).\n",
    "ADR-0003-on-that.md": record(implements="ADR-0002"),
    "ADR-0004-amendment.md": record(),
    "ADR-0005-aside.md": record(related="ADR-0003"),
    "ADR-0006-on-aside.md": record(depends_on="ADR-0005"),
    "ADR-0007-alone.md": record(depends_on="ADR-0099"),
}


@pytest.fixture
def adr(tmp_path):
    write_tree(tmp_path / "adr", RECORDS)
    return lambda *args: run("adr", *args, "--root", "adr", cwd=tmp_path)


def distances(entries):
    return {int(entry["id"][4:]): entry["distance"] for entry in entries}


def test_neighbors_lie_in_both_directions_with_every_kind_of_link(adr):
    found = adr("neighbors", "1", "--json").json["neighbors"]
    assert {each["id"]: {(link["kind"], link["direction"]) for link in each["links"]} for each in found} == {
        "ADR-0004": {("amended-by", "outgoing")},
        "ADR-0002": {("depends-on", "incoming"), ("reference", "incoming")},
    }
    assert distances(adr("neighbors", "1", "3", "--json").json["neighbors"]) == {2: 1, 4: 1, 3: 2, 5: 3}


def test_a_path_gives_the_most_telling_link_of_each_step(adr):
    found = adr("path", "4", "2", "--json").json
    assert found["path"] == ["ADR-0004", "ADR-0001", "ADR-0002"]
    assert [(s["kind"], s["direction"]) for s in found["steps"]] == [
        ("amended-by", "incoming"),
        ("depends-on", "incoming"),
    ]
    assert adr("path", "1", "1", "--json").json["steps"] == []


def test_no_path_is_a_finding_and_no_record_a_mistake(adr):
    none = adr("path", "1", "7", "--json")
    assert (none.status, none.json["path"]) == (1, None)
    assert adr("path", "1", "99").status == adr("neighbors", "1", "0").status == 2


def test_dependants_are_kept_apart_from_mentions(adr):
    found = adr("blast-radius", "1", "--json").json
    assert distances(found["records"]) == {2: 1, 4: 1, 3: 2}
    assert distances(found["mentions"]) == {5: 3, 6: 4}
    assert found["terms"] is found["profiles"] is None
    assert adr("blast-radius", "4", "--json").json["records"] == []


@pytest.mark.long
def test_a_chain_deeper_than_the_stack_is_walked(tmp_path):
    write_tree(tmp_path, {f"ADR-{n:04}-x.md": record(depends_on=f"ADR-{n - 1:04}") for n in range(1, 7001)})
    assert len(run("adr", "path", "1", "7000", "--root", tmp_path, "--json").json["steps"]) == 6999


@pytest.fixture
def declaring(tmp_path):
    return project(
        tmp_path,
        schema=obj(pet=obj(name=TEXT), shop=obj(sign=TEXT)),
        records=[
            record('[class.Pet]\npaths = ["pet"]\ndefinition = "A kept animal."'),
            record('[class.Bowl]\ndefinition = "A dish."', depends_on="ODR-0001"),
            record('[class.Shop]\npaths = ["shop"]\ndefinition = "A store."', related="ODR-0001"),
            record("```\n```turtle odr classes\nt:Cat a owl:Class ; rdfs:subClassOf t:Pet ."),
        ],
        settings='[profiles.vet]\noverlays = ["vet.json"]',
        files={"vet.json": obj(pet=obj(["name"]))},
    )


@pytest.mark.long
def test_terms_and_profiles_rest_on_a_record(declaring):
    found = run("adr", "blast-radius", "1", "--json", cwd=declaring).json
    terms = {each["term"]: (each["relation"], each["via"]) for each in found["terms"]}
    assert terms["t:Pet"] == ("declared", "ODR-0001")
    assert terms["t:Bowl"] == ("declared", "ODR-0002")
    assert terms["t:Cat"] == ("subclass", "t:Pet")
    assert {relation for relation, _ in terms.values()} >= {"domain", "range", "shape"}
    assert not [term for term in terms if "shop" in term.lower()]
    assert found["profiles"] == ["vet"]
    assert run("adr", "blast-radius", "2", "--json", cwd=declaring).json["profiles"] == []


def test_a_broken_project_still_gives_the_records(declaring):
    (declaring / "schema.json").write_text("{")
    outcome = run("adr", "blast-radius", "1", cwd=declaring)
    assert outcome.status == 0
    assert "ODR-0002" in outcome.stdout
    assert "does not compile" in outcome.stdout
    assert "schema.json" in outcome.stderr
