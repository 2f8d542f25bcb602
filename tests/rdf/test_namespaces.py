from importlib.resources import files

import pytest
import rdflib

from odrgen.rdf import namespaces
from odrgen.rdf.namespaces import ODR, SH


def listed_iris(namespace):
    return {term[1:-1] for name, term in vars(namespace).items() if name != "iri"}


def test_a_listed_term_is_its_iri_and_a_keyword_takes_an_underscore():
    assert SH.minCount == SH["minCount"] == "<http://www.w3.org/ns/shacl#minCount>"
    assert SH.in_ == "<http://www.w3.org/ns/shacl#in>"


def test_a_misspelt_term_is_an_error():
    with pytest.raises(AttributeError, match="minCuont"):
        _ = SH.minCuont


@pytest.mark.parametrize("name", ["RDF", "RDFS", "XSD", "OWL", "SH", "SKOS", "DCT", "PROV", "VANN"])
def test_every_listed_term_exists_in_its_vocabulary(name):
    reference = getattr(rdflib.namespace, {"DCT": "DCTERMS"}.get(name, name))
    iris = listed_iris(getattr(namespaces, name))
    assert iris
    assert [iri for iri in iris if not iri.startswith(str(reference)) or iri not in reference] == []


def test_every_listed_record_term_is_in_the_published_vocabulary():
    turtle = (files("odrgen.ontology.emitters") / "vocabulary" / "records.ttl").read_text(encoding="utf-8")
    defined = {str(subject) for subject in rdflib.Graph().parse(data=turtle).subjects(rdflib.RDF.type)}
    assert listed_iris(ODR)
    assert listed_iris(ODR) - defined == set()
