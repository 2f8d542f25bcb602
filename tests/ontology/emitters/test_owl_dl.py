"""The one file for OWL tools, and the catalog that leads to it."""

import re
import shutil
from xml.etree import ElementTree

import pytest

from projects import NAMESPACE, TEXT, Emitted, adopting, obj, project, record, term_map
from support import run

OWL_FILE = "derived/t-ontology.ttl"
MODULES = [record('[class.Home]\ndefinition = "A home."', module="homes")]
RESTRICTED = """t:Home a owl:Class ; rdfs:label "Home"@en ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty t:room ; owl:someValuesFrom t:Room ] ."""


def catalog(folder):
    entries = ElementTree.parse(folder / "ontology/catalog-v001.xml").getroot()
    return {entry.get("name"): entry.get("uri") for entry in entries}


def test_modules_become_one_ontology_with_one_header(tmp_path):
    owl = Emitted(project(tmp_path, records=MODULES), OWL_FILE)
    assert owl.typed("owl:Ontology") == {"t:"}
    assert not [triple for triple in owl.triples if triple[1] == "owl:imports"]
    assert owl["t:Home", "rdf:type"] == {"owl:Class"}


def test_all_that_is_used_is_declared(tmp_path):
    schema = obj(day={"type": "string", "format": "date"}, kind={"enum": ["a", "b"]})
    owl = Emitted(project(tmp_path, schema=schema), OWL_FILE)
    assert owl["xsd:date", "rdf:type"] == {"rdfs:Datatype"}
    assert owl["skos:Concept", "rdf:type"] == {"owl:Class"}
    assert owl["skos:prefLabel", "rdf:type"] == {"owl:AnnotationProperty"}
    assert owl["skos:topConceptOf", "rdf:type"] == {"owl:ObjectProperty"}


def test_a_key_for_objects_and_scalars_is_an_annotation_property(tmp_path):
    schema = obj(either={"type": ["object", "string"], "properties": {"a": TEXT}})
    assert Emitted(project(tmp_path, schema=schema), OWL_FILE)["t:either", "rdf:type"] == {"owl:AnnotationProperty"}


def test_a_format_that_only_one_branch_demands_gives_no_range(tmp_path):
    schema = obj(day={"anyOf": [{"type": "string", "format": "date"}, TEXT]})
    assert Emitted(project(tmp_path, schema=schema), OWL_FILE)["t:day", "rdfs:range"] <= {"rdfs:Literal"}


def test_hand_written_rdfs_gets_owl_kinds(tmp_path):
    turtle = """t:Home a rdfs:Class . t:name a rdf:Property ; rdfs:range xsd:string .
        t:next a rdf:Property ; rdfs:range t:Home . t:title a rdf:Property ; rdfs:subPropertyOf t:name ."""
    owl = Emitted(adopting(tmp_path, turtle), OWL_FILE)
    kinds = {name: owl[f"t:{name}", "rdf:type"] for name in ("Home", "name", "next", "title")}
    assert kinds == {
        "Home": {"owl:Class"},
        "name": {"owl:DatatypeProperty"},
        "next": {"owl:ObjectProperty"},
        "title": {"owl:DatatypeProperty"},
    }


def test_a_link_between_properties_of_two_kinds_is_kept_as_an_annotation(tmp_path):
    turtle = "t:a a owl:ObjectProperty ; rdfs:subPropertyOf t:b . t:b a owl:DatatypeProperty ."
    owl = Emitted(adopting(tmp_path, turtle), OWL_FILE)
    assert (owl["t:a", "rdfs:subPropertyOf"], owl["t:a", "skos:broadMatch"]) == (set(), {"t:b"})


@pytest.mark.parametrize("style", ["label", "nest", "iri"])
def test_names_and_restrictions_are_spelt_for_the_owl_api_and_fmt_agrees(tmp_path, style):
    settings = f'[output]\nblank-nodes = "{style}"'
    folder = adopting(
        tmp_path, RESTRICTED, schema=obj(kind={"enum": ["a b"]}), terms=term_map("kind,kind,,Kind"), settings=settings
    )
    [restriction] = Emitted(folder, OWL_FILE)["t:Home", "rdfs:subClassOf"]
    assert restriction.startswith("_:")
    assert "\n<https://example.org/t/Kind:a%20b>\n" in (folder / "ontology" / OWL_FILE).read_text("utf-8")
    assert run("fmt", "--check", f"ontology/{OWL_FILE}", cwd=folder).status == 0


def test_the_catalog_leads_from_each_iri_to_a_file(tmp_path):
    assert run("emit", cwd=project(tmp_path, records=MODULES)).status == 0
    entries = catalog(tmp_path)
    assert entries[NAMESPACE] == entries[f"{NAMESPACE}version/1.0.0"] == OWL_FILE
    assert entries[f"{NAMESPACE}graph/homes"] == "t-homes.ttl"
    assert all((tmp_path / "ontology" / file).is_file() for file in entries.values())


def test_a_catalog_of_the_users_is_left_alone(tmp_path):
    folder = project(tmp_path, schema=obj(a=TEXT), files={"ontology/catalog-v001.xml": "<catalog/>"})
    outcome = run("emit", cwd=folder)
    assert (outcome.status, catalog(folder)) == (0, {})
    assert "this catalog is not odrgen's" in outcome.stderr
    assert run("ci-byte-identity", cwd=folder).status == 0


@pytest.mark.parametrize(("stored", "words"), [(1, "from 1 to"), (2, "diff --since HEAD"), (9, "Upgrade odrgen")])
def test_output_of_another_format_is_one_finding(tmp_path, stored, words):
    run("emit", cwd=project(tmp_path, schema=obj(a=TEXT)))
    header = tmp_path / "ontology/foundation.ttl"
    header.write_text(re.sub(r"output format \d+", f"output format {stored}", header.read_text("utf-8")), "utf-8")
    (tmp_path / "ontology" / OWL_FILE).unlink()
    outcome = run("ci-byte-identity", cwd=tmp_path)
    assert outcome.status == 1
    assert words in outcome.stdout + outcome.stderr
    assert "1 difference" in outcome.stdout + outcome.stderr


def test_commands_on_the_output_folder_pass_over_what_repeats_or_states_nothing(tmp_path):
    run("emit", cwd=project(tmp_path, schema=obj(a=TEXT)))
    shutil.copytree(tmp_path / "ontology", tmp_path / "bare", ignore=shutil.ignore_patterns("derived"))
    assert run("diff", "bare", "ontology", "--json", cwd=tmp_path).json["subjects"] == []
    assert run("hash", "ontology", cwd=tmp_path).status == 0
