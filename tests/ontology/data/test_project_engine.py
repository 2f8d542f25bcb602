"""Validation sees the project's vocabularies, and judges only the document."""

import pytest

from projects import TURTLE_PREFIXES, adopting, faults, project, record
from support import run, write_tree

VOCABULARY = """
t:Order a owl:Class . t:Person a owl:Class . t:States a skos:ConceptScheme .
t:open a skos:Concept ; skos:inScheme t:States .
t:held a skos:Concept ; skos:inScheme t:States ; skos:broader t:open .
t:stray a skos:Concept .
t:ann a t:Person .
"""
UNTARGETED = [("Violation", "no shape targets any node here: give the nodes their classes")]
BELOW_OPEN = "$this <https://example.org/t/state>/<http://www.w3.org/2004/02/skos/core#broader> ?parent"


def messages(folder, shapes, document, **options):
    return faults(adopting(folder, VOCABULARY + shapes, **options), f"{TURTLE_PREFIXES}\n{document}", "d.ttl")


def test_a_concept_that_a_record_declares_is_a_concept(tmp_path):
    shape = "```turtle odr shapes\nt:S a sh:NodeShape ; sh:targetObjectsOf t:state ; sh:class skos:Concept .\n```\n"
    project(tmp_path, records=[record('[scheme.State]\ndefinition = "s"\nconcepts = ["Clear"]') + shape])
    assert faults(tmp_path, "<urn:a> t:state t:State:Clear .", "d.ttl") == []
    assert len(faults(tmp_path, "<urn:a> t:state t:State:Other .", "d.ttl")) == 1


@pytest.mark.parametrize(
    ("constraint", "good", "bad"),
    [
        ("sh:property [ sh:path t:state ; sh:class skos:Concept ]", "t:open", "t:ann"),
        ("sh:property [ sh:path t:state ; sh:class t:Person ]", "t:ann", "t:open"),
        ("sh:property [ sh:path t:state ; sh:class owl:Class ]", "t:Person", "t:ann"),
        ("sh:property [ sh:path ( t:state skos:inScheme ) ; sh:hasValue t:States ]", "t:held", "t:stray"),
        ("sh:property [ sh:path ( t:state [ sh:oneOrMorePath skos:broader ] ) ; sh:minCount 1 ]", "t:held", "t:open"),
        ("sh:property [ sh:path ( t:state [ sh:inversePath skos:broader ] ) ; sh:minCount 1 ]", "t:open", "t:held"),
        (f'sh:sparql [ sh:select "SELECT $this {{ FILTER NOT EXISTS {{ {BELOW_OPEN} }} }}" ]', "t:held", "t:open"),
    ],
)
def test_constraints_see_adopted_terms(tmp_path, constraint, good, bad):
    shape = f"t:S a sh:NodeShape ; sh:targetClass t:Order ; {constraint} ."
    assert messages(tmp_path, shape, f"<urn:a> a t:Order ; t:state {good} .") == []
    assert len(messages(tmp_path, shape, f"<urn:a> a t:Order ; t:state {bad} .")) == 1


def test_the_hierarchy_and_individuals_of_imports_count(tmp_path):
    imported = f"{TURTLE_PREFIXES} <urn:o:Firm> rdfs:subClassOf <urn:o:Agent> . <urn:o:acme> a <urn:o:Firm> ."
    shape = (
        "t:S sh:targetClass <urn:o:Agent> ; sh:property [ sh:path t:owner ; sh:class <urn:o:Agent> ; sh:minCount 1 ] ."
    )
    options = {"settings": 'imports = "o.ttl"', "files": {"o.ttl": imported}}
    assert messages(tmp_path, shape, "<urn:a> a <urn:o:Firm> ; t:owner <urn:o:acme> .", **options) == []
    assert len(messages(tmp_path, shape, "<urn:a> a <urn:o:Firm> .", **options)) == 1


@pytest.mark.parametrize(
    ("target", "own_node"),
    [
        ("t:S sh:targetClass skos:Concept", "[] a skos:Concept"),
        ("t:S sh:targetClass owl:Class", "<urn:b> a owl:Class"),
        ("t:Person a sh:NodeShape", "<urn:b> a t:Person"),
        ("t:S sh:targetSubjectsOf skos:inScheme", "<urn:b> skos:inScheme t:States"),
        ("t:S sh:targetObjectsOf skos:inScheme", "<urn:b> skos:inScheme t:States"),
        ("t:S sh:targetNode t:stray", "t:stray t:note 1"),
        (
            't:S sh:target [ a sh:SPARQLTarget ; sh:select "SELECT ?this { ?this a <https://example.org/t/Person> }" ]',
            "<urn:b> a t:Person",
        ),
        (
            "t:R a sh:NodeShape ; sh:targetSubjectsOf t:age ; sh:rule [ a sh:TripleRule ; sh:subject sh:this ;"
            " sh:predicate rdf:type ; sh:object t:Person ] . t:S sh:targetClass t:Person",
            "<urn:b> t:age 3",
        ),
    ],
)
def test_targets_select_only_the_documents_nodes(tmp_path, target, own_node):
    shape = f"{target} ; sh:property [ sh:path rdfs:comment ; sh:minCount 1 ] ."
    mentions = "<urn:a> t:uses t:open, t:ann, t:Order ."
    assert messages(tmp_path, shape, mentions) == UNTARGETED
    [fault] = messages(tmp_path, shape, f"{mentions} {own_node} .")
    assert "comment" in fault[1]


def test_exemplars_and_profiles_see_the_vocabularies(tmp_path):
    shapes = f"""{TURTLE_PREFIXES} t:extra a skos:Concept .
    t:S sh:targetClass t:Order ; sh:property [ sh:path t:state ; sh:class skos:Concept ] .
    t:House sh:targetClass skos:Concept ; sh:property [ sh:path skos:definition ; sh:minCount 1 ] ."""
    settings = 'exemplars = "e"\n[profiles.p]\nshapes = "p.ttl"'
    adopting(tmp_path, VOCABULARY, settings=settings, files={"p.ttl": shapes})
    exemplar = f"# profile: p\n{TURTLE_PREFIXES} <urn:a> a t:Order ; t:state t:open, t:extra ."
    report = f"{TURTLE_PREFIXES} [] a sh:ValidationReport ; sh:conforms true ."
    write_tree(tmp_path, {"e/a.ttl": exemplar, "e/a-expected-report.ttl": report})
    outcome = run("validate-exemplar", cwd=tmp_path)
    assert (outcome.status, outcome.stderr) == (0, "")
