"""Other vocabularies' terms are used and constrained, never redefined."""

import pytest

from projects import TEXT, Emitted, faults, obj, project, record, refusals, term_map
from support import run, write_tree

PERSON = obj(name={**TEXT, "title": "Full name", "description": "As on the passport."})
FOAF = "@prefix foaf: <http://xmlns.com/foaf/0.1/> ."


def described(emitted):
    return {subject for subject, _, _ in emitted.triples if subject.startswith(("foaf:", "schema:"))}


@pytest.mark.long
def test_a_record_binds_paths_to_outside_terms(tmp_path):
    declarations = (
        '[property."foaf:name"]\npaths = "owner.name"\ncardinality = "1"\n[class."foaf:Person"]\npaths = "owner"'
    )
    emitted = Emitted(project(tmp_path, schema=obj(owner=PERSON), records=[record(declarations, kind="pattern")]))
    assert (described(emitted), emitted["t:owner", "rdfs:range"]) == (set(), {"foaf:Person"})
    assert emitted["t:shape/owner.name", "sh:name"] == {"Full name"}
    assert emitted["t:shape/owner.name", "sh:description"] == {"As on the passport."}
    assert faults(tmp_path, {"owner": {"name": "A"}}) == [] != faults(tmp_path, {"owner": {}})
    assert faults(tmp_path, f"{FOAF} t:a a foaf:Person .", "a.ttl")
    assert run("check", cwd=tmp_path).status == 0


@pytest.mark.long
def test_the_map_binds_paths_to_outside_terms(tmp_path):
    rows = term_map("$,,schema:Person", "name,schema:name", "sex,sex,,schema:GenderType")
    emitted = Emitted(project(tmp_path, schema=obj(["name"], name=TEXT, sex={"enum": ["F", "M"]}), terms=rows))
    assert (described(emitted), emitted["t:sex", "odr:valueScheme"]) == (set(), {"schema:GenderType"})
    assert emitted["t:class/Document", "rdfs:subClassOf"] == {"schema:Person"}
    assert (
        'schema:name "A"'
        in run("lift", write_tree(tmp_path, {"a.json": {"name": "A"}}) / "a.json", cwd=tmp_path).stdout
    )
    assert run("check", cwd=tmp_path).status == 0


def test_a_shape_targets_an_outside_class(tmp_path):
    shape = '[shape.Named]\ntarget = "foaf:Person"\nproperty."foaf:name".cardinality = "1"'
    project(tmp_path, records=[record(shape)])
    assert faults(tmp_path, f'{FOAF} t:a a foaf:Person ; foaf:name "A" .', "a.ttl") == []
    assert faults(tmp_path, f"{FOAF} t:a a foaf:Person .", "a.ttl")


@pytest.mark.parametrize(
    "declaration",
    [
        '[property."foaf:name"]\ndefinition = "Ours."',
        '[class."foaf:Person"]\nparents = "foaf:Agent"',
        '[property."foaf:knows"]\nsymmetric = true',
        '\n[deprecate."foaf:name"]',
    ],
)
def test_an_outside_term_cannot_be_redefined(tmp_path, declaration):
    assert refusals(project(tmp_path, records=[record(declaration)])) == [("term-outside", "ODR-0001-x.md", 11)]


def test_two_spellings_of_an_outside_term_are_one_term(tmp_path):
    records = [record('[class."foaf:Person"]'), record('[class."http://xmlns.com/foaf/0.1/Person"]')]
    assert refusals(project(tmp_path, records=records))[0][0] == "term-declared-twice"


@pytest.mark.long
def test_a_project_may_give_a_well_known_prefix_another_namespace(tmp_path):
    settings = '[prefixes]\nschema = "https://example.org/s/"'
    emitted = Emitted(project(tmp_path, schema=PERSON, terms=term_map("name,schema:name"), settings=settings))
    assert emitted["t:shape/name", "sh:path"] == {"<https://example.org/s/name>"}


@pytest.mark.long
def test_a_well_known_prefix_that_is_not_used_changes_no_bytes(tmp_path):
    Emitted(project(tmp_path, records=[record('[class.A]\ndefinition = "A."\nparents = "https://schema.org/Thing"')]))
    assert "rdfs:subClassOf <https://schema.org/Thing>" in (tmp_path / "ontology/t-classes.ttl").read_text()
