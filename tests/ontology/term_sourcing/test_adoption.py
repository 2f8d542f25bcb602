"""Adopted terms are terms like any other."""

import pytest

import odrgen
from projects import TEXT, TURTLE_PREFIXES, Emitted, adopting, faults, obj, project, record, refusals, term_map
from support import run, write_tree

POTS = """@prefix m: <https://example.org/more#> .
t:Pot a owl:Class ; rdfs:label "Pot"@en ; rdfs:comment "A vessel."@en .
t:pot a owl:ObjectProperty ; rdfs:label "pot"@en .
t:fired a owl:DatatypeProperty ; rdfs:domain t:Pot ; rdfs:range xsd:date ; rdfs:comment "When it was fired." .
m:Glaze a skos:ConceptScheme . m:Salt a skos:Concept ; skos:inScheme m:Glaze ; skos:prefLabel "Salt"@en .
t:Lidded a sh:NodeShape ; sh:targetSubjectsOf t:lid ; sh:class t:Pot .
"""
ORG = f"{TURTLE_PREFIXES} @prefix o: <https://example.net/o#> .\no:Firm a owl:Class . o:owner a owl:ObjectProperty ."
MODULES = {
    f"{name}.ttl": f"""@prefix {name}: <https://example.org/{name}/> . <https://example.org/{name}> a owl:Ontology .
    {name}:size a owl:DatatypeProperty ; rdfs:comment "How big." ."""
    for name in ("kiln", "clay")
}


def about(emitted, subject):
    return {(predicate, value) for stated, predicate, value in emitted.triples if stated == subject}


@pytest.fixture(scope="module")
def as_written(tmp_path_factory):
    return Emitted(adopting(tmp_path_factory.mktemp("plain"), POTS))


@pytest.mark.long
def test_a_record_constrains_an_adopted_term_and_adds_nothing_to_it(tmp_path, as_written):
    emitted = Emitted(adopting(tmp_path, POTS, records=[record('[property.fired]\ncardinality = "1"\nrange = "date"')]))
    assert about(emitted, "t:fired") == about(as_written, "t:fired")
    assert (
        faults(tmp_path, 't:a a t:Pot ; t:fired "2020-01-01"^^<http://www.w3.org/2001/XMLSchema#date> .', "a.ttl") == []
    )
    assert faults(tmp_path, "t:a a t:Pot .", "a.ttl") and faults(tmp_path, "t:a a t:Pot ; t:fired 1 .", "a.ttl")


@pytest.mark.long
def test_what_a_record_states_of_an_adopted_term_is_added_with_its_citation(tmp_path, as_written):
    emitted = Emitted(
        adopting(tmp_path, POTS, records=[record('[class.Pot]\nparents = "prov:Entity"', kind="pattern")])
    )
    added = {("rdfs:subClassOf", "prov:Entity"), ("dct:source", "t:record/ODR-0001#decision")}
    assert about(emitted, "t:Pot") == about(as_written, "t:Pot") | added


@pytest.mark.long
def test_a_record_builds_on_adopted_terms(tmp_path):
    declarations = (
        '[class.Jug]\ndefinition = "J."\nparents = "Pot"\n[property.glaze]\ndefinition = "G."\nscheme = "m:Glaze"'
    )
    emitted = Emitted(adopting(tmp_path, POTS, records=[record(declarations)]))
    assert (emitted["t:Jug", "rdfs:subClassOf"], emitted["t:glaze", "rdfs:range"]) == ({"t:Pot"}, {"skos:Concept"})
    assert faults(tmp_path, "t:a t:glaze <https://example.org/more#Salt> .", "a.ttl") == []
    assert faults(tmp_path, "t:a t:glaze t:Tin .", "a.ttl")


@pytest.mark.long
def test_a_record_renames_an_adopted_term(tmp_path, as_written):
    emitted = Emitted(adopting(tmp_path, POTS, records=[record('[property.firedOn]\nreplaces = "fired"')]))
    assert about(emitted, "t:fired") > about(as_written, "t:fired") | {("owl:deprecated", "true")}
    new = [emitted["t:firedOn", p] for p in ("rdf:type", "rdfs:domain", "rdfs:range", "skos:definition")]
    assert new == [{"owl:DatatypeProperty"}, {"t:Pot"}, {"xsd:date"}, {"When it was fired."}]
    assert faults(tmp_path, "t:a t:fired 1 .", "a.ttl") == [("Warning", "fired is deprecated; use firedOn.")]


@pytest.mark.long
def test_a_record_declares_and_renames_terms_in_a_modules_namespace(tmp_path):
    declarations = '[property."kiln:volume"]\nreplaces = "kiln:size"\n[class."kiln:Shelf"]\ndefinition = "S."'
    emitted = Emitted(adopting(tmp_path, MODULES, records=[record(declarations)]))
    assert emitted["<https://example.org/kiln/volume>", "rdf:type"] == {"owl:DatatypeProperty"}
    assert emitted["<https://example.org/kiln/volume>", "skos:definition"] == {"How big."}
    assert emitted["<https://example.org/kiln/Shelf>", "rdfs:label"] == {"Shelf"}
    assert odrgen.check(project=tmp_path, only=["dangling-terms", "outside-terms", "declared-once"]).ok


@pytest.mark.long
def test_the_map_names_a_new_term_in_a_modules_namespace(tmp_path):
    emitted = Emitted(adopting(tmp_path, MODULES, schema=obj(a=TEXT), terms=term_map("a,kiln:fuel")))
    assert emitted["<https://example.org/kiln/fuel>", "rdf:type"] == {"owl:DatatypeProperty"}


def test_a_namespace_under_a_modules_is_someone_elses(tmp_path):
    adopting(tmp_path, MODULES, records=[record('[class."https://example.org/kiln/other/X"]\ndefinition = "X."')])
    assert [code for code, _, _ in refusals(tmp_path)] == ["term-outside"]


@pytest.mark.parametrize("module", ["kiln", "clay"])
def test_retired_terms_with_one_local_name_each_warn(tmp_path, module):
    declarations = '[deprecate."kiln:size"]\nreason = "kiln"\n[deprecate."clay:size"]\nreason = "clay"'
    adopting(tmp_path, MODULES, records=[record(declarations)])
    [(severity, message)] = faults(tmp_path, f"t:a <https://example.org/{module}/size> 1 .", "a.ttl")
    assert (severity, message) == ("Warning", f"size is deprecated. {module}")


@pytest.mark.long
def test_a_record_retires_an_adopted_concept_or_shape(tmp_path):
    emitted = Emitted(adopting(tmp_path, POTS, records=[record('[deprecate."m:Salt"]\n[deprecate.Lidded]')]))
    assert (
        emitted["<https://example.org/more#Salt>", "owl:deprecated"]
        == emitted["t:Lidded", "sh:deactivated"]
        == {"true"}
    )


@pytest.mark.parametrize(
    "declaration", ["[property.Pot]", "[shape.Lidded]\nproperty.pot.cardinality = 1", '[class."o:owner"]']
)
def test_a_record_may_not_declare_a_stated_term_anew(tmp_path, declaration):
    adopting(tmp_path, POTS, records=[record(declaration)], settings='imports = "o.ttl"', files={"o.ttl": ORG})
    assert refusals(tmp_path) == [("ontology-declared-anew", "ODR-0001-x.md", 10)]


@pytest.mark.long
def test_the_map_binds_paths_to_adopted_terms_and_adds_nothing_to_them(tmp_path, as_written):
    schema = obj(vessel=obj(when={**TEXT, "title": "Date"}))
    emitted = Emitted(adopting(tmp_path, POTS, schema=schema, terms=term_map("vessel,pot,Pot", "vessel.when,fired")))
    assert all(about(emitted, term) == about(as_written, term) for term in ("t:Pot", "t:pot", "t:fired"))
    assert emitted["t:shape/vessel.when", "sh:name"] == {"Date"}
    document = write_tree(tmp_path, {"d.json": {"vessel": {"when": "2020-01-02"}}}) / "d.json"
    assert 't:fired "2020-01-02"^^xsd:date' in run("lift", document, cwd=tmp_path).stdout
    assert faults(tmp_path, {"vessel": {"when": "2020-01-02"}}) == [] != faults(tmp_path, {"vessel": {"when": 1}})


@pytest.mark.parametrize("row", ["name,pot", "name,Pot", "part,fired", "name,o:owner", "part,part,o:owner"])
def test_a_path_cannot_take_a_stated_term_of_another_kind(tmp_path, row):
    others = {"settings": 'imports = "o.ttl"', "files": {"o.ttl": ORG}}
    adopting(tmp_path, POTS, schema=obj(name=TEXT, part=obj()), terms=term_map(row), **others)
    assert refusals(tmp_path) == [("map-merge", "terms.csv", 2)]


@pytest.mark.long
def test_a_top_level_key_is_the_adopted_property_of_its_name_only_if_it_can_be(tmp_path, as_written):
    emitted = Emitted(adopting(tmp_path, POTS, schema=obj(fired=TEXT, pot=TEXT)))
    assert (emitted["t:shape/fired", "sh:path"], emitted["t:shape/pot", "sh:path"]) == ({"t:fired"}, {"t:Document.pot"})
    assert about(emitted, "t:fired") == about(as_written, "t:fired")


@pytest.mark.long
def test_the_glossary_adds_only_the_languages_that_a_term_lacks(tmp_path, as_written):
    glossary = "id,label,label@fr,definition,definition@fr\nPot,Jar,Vase,Other.,Un récipient.\nm:Salt,Salt,Sel,,\n"
    emitted = Emitted(adopting(tmp_path, POTS, glossary=glossary))
    assert about(emitted, "t:Pot") - about(as_written, "t:Pot") == {
        ("rdfs:label", "Vase"),
        ("rdfs:comment", "Un récipient."),
    }
    assert about(emitted, "t:pot") == about(as_written, "t:pot")
    assert emitted["<https://example.org/more#Salt>", "skos:prefLabel"] == {"Salt", "Sel"}


@pytest.mark.long
@pytest.mark.parametrize(
    ("source", "is_linked"),
    [
        ("<https://example.org/t/record/ODR-0001#decision>", True),
        ("<https://git.example.org/team/blob/main/decisions/ODR-0001-x.md#decision>", True),
        ("<https://example.org/odr/ODR-0001>", True),
        ('"ODR-0001, section 2"', True),
        ("<https://example.org/papers/0001>", False),
        ('"ODR-0002"', False),
    ],
)
def test_a_term_that_cites_a_record_is_linked_to_it(tmp_path, source, is_linked):
    adopting(tmp_path, f"t:Pot a owl:Class ; dct:source {source} .", records=[record()])
    assert Emitted(tmp_path, "t-decisions.ttl")["t:record/ODR-0001", "odr:declares"] == (
        {"t:Pot"} if is_linked else set()
    )


@pytest.mark.long
def test_imports_supply_prefixes_and_are_never_emitted(tmp_path):
    declaration = record('[class.Pottery]\ndefinition = "P."\nparents = "o:Firm"')
    emitted = Emitted(project(tmp_path, records=[declaration], settings='imports = "o.ttl"', files={"o.ttl": ORG}))
    assert emitted["t:Pottery", "rdfs:subClassOf"] == {"<https://example.net/o#Firm>"}
    assert emitted.typed("owl:Class") == {"t:Pottery"}


@pytest.mark.long
@pytest.mark.parametrize("others", [{}, {"schema": obj(a=TEXT)}])
def test_a_profile_may_be_hand_written_shapes(tmp_path, others):
    shapes = f"{TURTLE_PREFIXES}\nt:Dated sh:targetClass t:Pot ; sh:property [ sh:path t:fired ; sh:minCount 1 ] ."
    adopting(tmp_path, POTS, settings='[profiles.dated]\nshapes = "dated.ttl"', files={"dated.ttl": shapes}, **others)
    assert Emitted(tmp_path, "profiles/dated.ttl")["t:Dated", "sh:targetClass"] == {"t:Pot"}
    data = "t:a a t:Pot ; t:lid 1 ."
    assert faults(tmp_path, data, "a.ttl") == [] != faults(tmp_path, data, "a.ttl", profile="dated")
    assert odrgen.check(project=tmp_path, only=["ci-profile-contract", "ci-three-graph"]).ok
    assert run("emit-profile", "dated", cwd=tmp_path).status == run("site", cwd=tmp_path).status == 0
