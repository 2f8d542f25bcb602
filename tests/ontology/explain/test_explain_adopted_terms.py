"""`explain` and `adr blast-radius` on hand-written terms."""

import json

import pytest

from projects import TURTLE_PREFIXES, adopting, record
from support import run

POTS = """t:Pot a rdfs:Class ; rdfs:comment "A vessel."@en ; dct:source "ODR-0001" .
t:Kiln a owl:Class ; rdfs:subClassOf [ owl:onProperty t:holds ; owl:someValuesFrom t:Pot ] .
t:holds a owl:ObjectProperty .
t:ming a t:Pot .
t:PotShape sh:targetClass t:Pot .
t:old a owl:DatatypeProperty ; rdfs:comment "Its age." .
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    records = [record(), record('[property.holds]\ncardinality = "1"\n[property.new]\nreplaces = "old"')]
    files = {"strict.ttl": f"{TURTLE_PREFIXES}\nt:Strict a sh:NodeShape ; sh:targetClass t:Kiln ."}
    settings = '[profiles.strict]\nshapes = "strict.ttl"'
    return adopting(tmp_path_factory.mktemp("pots"), POTS, records=records, files=files, settings=settings)


def explained(folder, name):
    return json.loads(run("explain", name, "--json", cwd=folder).stdout)


@pytest.mark.parametrize(
    ("name", "kind", "file", "line", "decided_by"),
    [
        ("Pot", "class", "own/core.ttl", 2, "ODR-0001"),
        ("Kiln", "class", "own/core.ttl", 3, None),
        ("holds", "object property", "own/core.ttl", 4, "ODR-0002"),
        ("ming", "individual", "own/core.ttl", 5, None),
        ("PotShape", "shape", "own/core.ttl", 6, None),
        ("Strict", "shape", "strict.ttl", 2, None),
    ],
)
def test_a_term_has_its_kind_file_line_and_record(folder, name, kind, file, line, decided_by):
    result = explained(folder, name)
    assert (result["kind"], result["written_in"]) == (kind, {"file": file, "line": line})
    assert (result["decided_by"] or {}).get("record") == decided_by
    assert result["winner"]["origin"] == "ontology"


def test_the_text_names_the_file_and_the_definition(folder):
    words = " ".join(run("explain", "Pot", cwd=folder).stdout.split())
    assert "Written in own/core.ttl:2" in words
    assert "Definition A vessel. [en]" in words


def test_a_renamed_term_names_its_record_and_its_replacement(folder):
    old = explained(folder, "old")
    assert (old["deprecated"], old["replaced_by"], old["retired_by"]["record"]) == (True, ["t:new"], "ODR-0002")
    assert explained(folder, "new")["written_in"] is None


def test_a_blast_radius_has_the_terms_that_cite_the_record_and_those_built_on_them(folder):
    radius = json.loads(run("adr", "blast-radius", "ODR-0001", "--json", cwd=folder).stdout)
    relations = {term["term"]: term["relation"] for term in radius["terms"]}
    assert relations == {"t:Pot": "declared", "t:Kiln": "axiom", "t:ming": "instance", "t:PotShape": "shape"}
    assert radius["profiles"] == ["strict"]
