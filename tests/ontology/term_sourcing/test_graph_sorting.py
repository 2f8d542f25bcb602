"""Hand-written statements reach the output unchanged, each in its graph and its module."""

import pytest

import odrgen
from odrgen.rdf.datasets import read_dataset
from odrgen.rdf.graph import union
from odrgen.rdf.namespaces import OWL, RDF
from odrgen.rdf.serialiser.equivalence import same_graph
from projects import TURTLE_PREFIXES, Emitted, adopting, project, record, refusals
from support import run, snapshot

HEADER = '<https://example.org/t/> a owl:Ontology ; rdfs:label "Theirs" ; owl:versionIRI <https://example.org/t/7> .\n'
SEPARATION = ["ci-three-graph", "graph-separation"]
MIXED = """
t:Kiln a owl:Class, sh:NodeShape ; rdfs:label "Kiln" ; skos:example "A bottle kiln" ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty t:fuel ; owl:maxCardinality "01"^^xsd:integer ] ;
    sh:property [ sh:path t:fuel ; sh:in (t:Wood) ; skos:example "wood" ] .
t:fuel a owl:ObjectProperty .
t:Wood a skos:Concept ; skos:prefLabel "Wood"@en-GB .
t:big a t:Kiln .
dct:title rdfs:comment "Used for names." .
[] a owl:AllDisjointClasses ; owl:members (t:Kiln t:Pot) .
[] a owl:Axiom ; owl:annotatedSource t:Wood ; owl:annotatedProperty skos:prefLabel ; owl:annotatedTarget "Wood"@en-GB .
_:a rdfs:seeAlso _:b . _:b rdfs:seeAlso _:a .
"""


def holding(folder, subject, predicate):
    """Return the files, derived ones aside, that say something of a subject."""
    odrgen.emit(project=folder)
    names = (path.name for path in (folder / "ontology").glob("*.ttl"))
    return {name for name in names if Emitted(folder, name)[subject, predicate]}


@pytest.mark.long
def test_every_statement_is_kept_and_none_is_added_to_a_term(tmp_path):
    odrgen.emit(project=adopting(tmp_path, MIXED))
    written = union(read_dataset(path).graphs[None] for path in (tmp_path / "ontology").glob("t-*.ttl"))
    [declaration] = written.objects("<https://example.org/t/graph/shapes>", "<http://www.w3.org/ns/shacl#declare>")
    del written.by_subject["<https://example.org/t/graph/shapes>"], written.by_subject[declaration]
    assert same_graph(written, read_dataset(tmp_path / "own/core.ttl").graphs[None])
    assert run("ci-three-graph", cwd=tmp_path).status == 0


@pytest.mark.long
@pytest.mark.parametrize(
    ("subject", "predicate", "file"),
    [
        ("t:Kiln", "rdfs:subClassOf", "t-classes.ttl"),
        ("t:Kiln", "sh:property", "t-shapes.ttl"),
        ("t:Kiln", "skos:example", "t-annotations.ttl"),
        ("t:Wood", "skos:prefLabel", "t-vocabularies.ttl"),
        ("t:big", "rdf:type", "t-vocabularies.ttl"),
        ("dct:title", "rdfs:comment", "t-annotations.ttl"),
    ],
)
def test_each_statement_goes_to_its_graph(tmp_path, subject, predicate, file):
    assert holding(adopting(tmp_path, MIXED), subject, predicate) == {file}


def test_a_stated_header_wins_over_the_minted_one(tmp_path):
    header = Emitted(adopting(tmp_path, HEADER.replace("t/>", "t>", 1)), "foundation.ttl")
    [iri] = header.typed("owl:Ontology")
    assert (iri, header[iri, "owl:versionIRI"], header[iri, "dct:title"]) == ("<https://example.org/t>", {"t:7"}, set())
    assert header[iri, "odr:generatorVersion"]


@pytest.mark.long
def test_a_version_iri_in_a_record_wins_over_the_minted_one(tmp_path):
    stated = "```turtle odr classes\n<https://example.org/t/graph/m> owl:versionIRI t:m7 .\n```\n"
    project(tmp_path, records=[record('[class.A]\ndefinition = "A."', module="m") + stated])
    assert Emitted(tmp_path, "t-m.ttl")["t:graph/m", "owl:versionIRI"] == {"t:m7"}


def test_a_header_with_another_version_is_named(tmp_path):
    [warning] = odrgen.emit(
        project=adopting(tmp_path, f'{HEADER}<https://example.org/t/> owl:versionInfo "2" .')
    ).warnings
    assert str(warning.code) == "ontology-version"


MODULES = {
    "all.ttl": f"{HEADER}<https://example.org/t/> owl:imports t:pots, t:clays .",
    "Pots.ttl": "t:pots a owl:Ontology . t:Pot a owl:Class .",
    "Pots-shapes.ttl": "t:potShapes a owl:Ontology ; owl:imports t:pots . t:S a sh:NodeShape ; sh:targetClass t:Pot .",
    "clays.ttl": "t:clays a owl:Ontology . t:China a skos:Concept .",
    "old/pots.ttl": "t:oldPots a owl:Ontology . t:Urn a owl:Class .",
    "loose.ttl": "t:Lid a owl:Class .",
}


@pytest.mark.long
def test_files_that_are_modules_stay_modules(tmp_path):
    adopting(tmp_path, MODULES)
    homes = {
        name: holding(tmp_path, f"t:{name}", "rdf:type")
        for name in ["Pot", "pots", "S", "potShapes", "China", "clays", "Urn", "Lid"]
    }
    assert {name: file for name, (file,) in homes.items()} == {
        **dict.fromkeys(["Pot", "pots"], "t-pots.ttl"),
        **dict.fromkeys(["S", "potShapes"], "t-pots-shapes.ttl"),
        **dict.fromkeys(["China", "clays"], "t-clays-vocabularies.ttl"),
        "Urn": "t-old-pots.ttl",
        "Lid": "t-classes.ttl",
    }
    assert Emitted(tmp_path, "t-pots-shapes.ttl").typed("owl:Ontology") == {"t:potShapes"}
    assert run("ci-three-graph", cwd=tmp_path).status == run("ci-byte-identity", cwd=tmp_path).status == 0


@pytest.mark.long
def test_a_record_adds_to_a_hand_written_module_under_its_own_header(tmp_path):
    adopting(tmp_path, MODULES, records=[record('[class.Jug]\ndefinition = "A jug."\nparents = "Urn"', module="pots")])
    emitted = Emitted(tmp_path, "t-pots.ttl")
    assert emitted.typed("owl:Ontology") == emitted["t:Jug", "rdfs:isDefinedBy"] == {"t:pots"}
    assert emitted["t:pots", "owl:imports"] == {"t:oldPots"}


RDFXML = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#">
<owl:Class rdf:about="https://example.org/t/Lid"/>
<owl:Class rdf:about="https://example.org/t/Pot"/></rdf:RDF>"""
CLASS = "<https://example.org/t/Pot> <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <http://www.w3.org/2002/07/owl#Class>"


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.ttl", f"{TURTLE_PREFIXES}\nt:Lid rdfs:seeAlso t:Pot, t:Pots .\n\n  t:Pot a owl:Class .", 4),
        ("a.owl", RDFXML, 3),
        ("a.nt", f"\n{CLASS} .", 2),
        ("a.nq", f"{CLASS} <urn:g> .", 1),
        ("a.jsonld", '{\n"@id": "https://example.org/t/Pot",\n"@type": "http://www.w3.org/2002/07/owl#Class"}', 2),
    ],
)
def test_any_syntax_is_adopted_with_its_lines(tmp_path, name, text, line):
    adopting(tmp_path, {}, files={f"own/{name}": text}, records=[record("[shape.Pot]\nproperty.x.cardinality = 1")])
    with pytest.raises(odrgen.OdrgenError, match=f"Pot is already declared at .*{name}:{line}"):
        odrgen.emit(project=tmp_path)


def test_one_ontology_in_two_syntaxes_is_adopted_once(tmp_path):
    restriction = "t:Pot rdfs:subClassOf [ a owl:Restriction ] ."
    assert (
        len(Emitted(adopting(tmp_path, {"a.ttl": restriction, "a.trig": restriction}))["t:Pot", "rdfs:subClassOf"]) == 1
    )


def test_brackets_and_spaces_in_iris_are_encoded_with_one_warning(tmp_path):
    emitted = Emitted(adopting(tmp_path, '\nt:Pot a owl:Class ; rdfs:seeAlso <urn:a[1]>, <urn:b c>, "1"^^<urn:b c> .'))
    assert emitted["t:Pot", "rdfs:seeAlso"] == {"<urn:a%5B1%5D>", "<urn:b%20c>", "1"}
    assert emitted.outcome.stderr.count("warning") == 1 and "core.ttl:3" in emitted.outcome.stderr
    assert "2 IRIs" in emitted.outcome.stderr


@pytest.mark.parametrize(
    ("name", "text", "words", "line"),
    [
        ("a.ttl", "<urn:a> <urn:b> 1 .\n<urn:a> <urn:b> .", "rdf-syntax", 2),
        ("a.ttl", "\n<urn:a> <urn:b> <urn:c|d> .", "rdf-invalid-iri", 2),
        ("a.owl", "Prefix(:=<urn:a>)\nOntology(<urn:a>)", "OWL functional", 1),
        ("a.owl", "# Saved.\nPrefix: : <urn:a>\nOntology: <urn:a>", "OWL Manchester", 2),
        ("a.obo", "format-version: 1.2", "OBO", 1),
    ],
)
def test_a_broken_file_is_refused_at_its_line_and_changes_nothing(tmp_path, name, text, words, line):
    odrgen.emit(project=adopting(tmp_path, MIXED))
    before = snapshot(adopting(tmp_path, "t:New a owl:Class .", files={f"own/{name}": text}) / "ontology")
    outcome = run("emit", cwd=tmp_path)
    assert (outcome.status, snapshot(tmp_path / "ontology")) == (2, before)
    assert f"{name}:{line}" in outcome.stderr and words in outcome.stderr and "--" not in outcome.stderr


def test_a_file_in_the_output_folder_is_refused(tmp_path):
    project(tmp_path, settings='ontologies = "ontology/a.ttl"', files={"ontology/a.ttl": ""})
    assert refusals(tmp_path) == [("ontology-in-output", "odrgen.toml", 8)]


def test_swrl_rules_are_axioms(tmp_path):
    rule = """@prefix swrl: <http://www.w3.org/2003/11/swrl#> . t:x a swrl:Variable .
    [] a swrl:Imp ; swrl:body ( [ a swrl:ClassAtom ; swrl:argument1 t:x ] ) . t:Rule a swrl:Imp ; rdfs:label "R" ."""
    assert Emitted(adopting(tmp_path, rule), "t-vocabularies.ttl").triples == set()
    assert len(Emitted(tmp_path, "t-classes.ttl").triples) == 9


@pytest.mark.long
def test_a_module_keeps_the_words_of_its_files_name(tmp_path):
    files = {
        "core.ttl": HEADER,
        "SupplyIOFChain.ttl": "<urn:x:a> a owl:Ontology . t:A a owl:Class .",
        "SupplyIOFChainShapes.ttl": "t:S a sh:NodeShape .",
    }
    assert holding(adopting(tmp_path, files), "t:A", "rdf:type") == {"t-supply-iof-chain.ttl"}
    assert holding(tmp_path, "t:S", "rdf:type") == {"t-supply-iof-chain-shapes.ttl"}


def test_two_syntaxes_of_one_ontology_that_differ_are_reported(tmp_path):
    stale = f"<https://example.org/t/> {RDF.type} {OWL.Ontology} ."
    [warning] = odrgen.emit(project=adopting(tmp_path, HEADER, files={"own/core.nt": stale})).warnings
    assert str(warning.code) == "ontology-two-syntaxes"
    assert (warning.location.path.name, warning.location.line) == ("core.ttl", 2)


@pytest.mark.parametrize(
    "turtle",
    [
        "t:Kiln rdfs:seeAlso [ a sh:NodeShape ; sh:targetClass t:Kiln ; sh:class t:Oven ] .",
        "t:Kiln sh:property [ sh:path t:fuel ; rdfs:seeAlso [ a owl:Class ; owl:unionOf ( t:Wood t:Gas ) ] ] .",
    ],
)
def test_blank_nodes_that_mix_owl_and_shacl_keep_the_graphs_apart(tmp_path, turtle):
    odrgen.emit(project=adopting(tmp_path, f"t:Kiln a owl:Class . {turtle}"))
    assert odrgen.check(project=tmp_path, only=SEPARATION).ok


@pytest.mark.long
def test_a_hand_written_profiles_imports_and_advice_are_annotations(tmp_path):
    shapes = f"""{TURTLE_PREFIXES} t:hot a owl:Ontology ; owl:imports t: .
    t:Hot sh:targetClass t:Kiln ; skos:example "1300" ; skos:notation "H" ; sh:property [ skos:example "1" ] ."""
    adopting(tmp_path, "t:Kiln a owl:Class .", settings='[profiles.hot]\nshapes = "hot.ttl"', files={"hot.ttl": shapes})
    assert holding(tmp_path, "t:hot", "owl:imports") == {"t-annotations.ttl"}
    assert holding(tmp_path, "t:Hot", "skos:example") == {"t-annotations.ttl"}
    assert Emitted(tmp_path, "profiles/hot.ttl")["t:Hot", "skos:notation"] == {"H"}
    assert odrgen.check(project=tmp_path, only=[*SEPARATION, "ci-profile-contract"]).ok


@pytest.mark.long
def test_a_member_of_a_metaclass_is_a_class(tmp_path):
    turtle = """t:Kind a rdfs:Class ; rdfs:subClassOf rdfs:Class . t:Sort a t:Kind ; rdfs:subClassOf t:Kind .
    t:Kiln a t:Sort, sh:NodeShape ; rdfs:subClassOf t:Oven ; sh:property [ sh:path t:fuel ; sh:minCount 1 ] .
    t:Oven a t:Kind . t:S sh:targetClass t:Oven ."""
    adopting(tmp_path, turtle, records=[record('[class.Kiln]\nparents = "prov:Entity"')])
    assert holding(tmp_path, "t:Kiln", "rdfs:subClassOf") == {"t-classes.ttl"}
    assert holding(tmp_path, "t:Oven", "rdf:type") == {"t-classes.ttl"}
    assert odrgen.check(project=tmp_path, only=SEPARATION).ok
