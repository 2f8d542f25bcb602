import pytest

from projects import TEXT, Emitted, obj, project, record
from support import run, snapshot

OLD = '[class.Book]\ndefinition = "Old."\n[class.Tome]\ndefinition = "Heavy."\npaths = ["gone"]\nkey = "isbn"'
NEW = '[class.Book]\ndefinition = "New."\n[class.Volume]\ndefinition = "Bound."\nreplaces = "Tome"'


@pytest.mark.long
@pytest.mark.parametrize("old_status", ["superseded", "accepted"])
def test_a_superseding_record_takes_over_some_terms_and_deprecates_the_rest(tmp_path, old_status):
    records = [record(OLD, status=old_status), record(NEW, supersedes="ODR-0001")]
    out = Emitted(project(tmp_path, schema=obj(title=TEXT), records=records))
    assert (out["t:Book", "skos:definition"], out["t:Book", "owl:deprecated"]) == ({"New."}, set())
    assert (out["t:Tome", "owl:deprecated"], out["t:Tome", "dct:isReplacedBy"]) == ({"true"}, {"t:Volume"})
    assert out["t:Tome", "dct:source"] == {"t:record/ODR-0001#decision"}
    assert not any("constraint/Tome" in shape for shape in out.typed("sh:PropertyShape"))


@pytest.mark.long
def test_the_last_of_a_chain_of_superseded_records_speaks(tmp_path):
    records = [
        record('[class.A]\ndefinition = "Second."', supersedes="ODR-0002"),
        record('[class.A]\ndefinition = "First."'),
        record(supersedes="ODR-0001"),
    ]
    assert Emitted(project(tmp_path, records=records))["t:A", "skos:definition"] == {"Second."}


def test_two_live_declarations_name_both_records(tmp_path):
    records = [record('[class.A]\ndefinition = "One."'), record('[scheme.A]\nconcepts = ["x"]')]
    outcome = run("emit", cwd=project(tmp_path, records=records))
    assert "ODR-0002-x.md:10:1: error term-declared-twice: ODR-0002 declares A, and so does ODR-0001" in outcome.stderr


def test_a_pattern_record_must_give_category_and_identity(tmp_path):
    outcome = run("emit", cwd=project(tmp_path, records=[record('[class.A]\nufo = "Kind"', kind="pattern")]))
    assert "ODR-0001-x.md:11:1: error term-no-identity: the class A lacks identity" in outcome.stderr


@pytest.mark.long
def test_proposed_records_are_previewed_away_from_the_output(tmp_path):
    records = [record('[class.A]\ndefinition = "One."'), record(NEW.partition("\nrep")[0], status="proposed")]
    assert Emitted(project(tmp_path, records=records)).typed("owl:Class") == {"t:A"}
    committed = snapshot(tmp_path / "ontology")
    assert run("emit", "--include-proposed", "--output", "ontology", cwd=tmp_path).status == 2
    assert run("emit", "--include-proposed", cwd=tmp_path).status == 0
    assert snapshot(tmp_path / "ontology") == committed
    assert b"t:Volume" in snapshot(tmp_path / "ontology-preview")["t-classes.ttl"]


@pytest.mark.long
def test_a_module_imports_those_that_it_builds_on(tmp_path):
    records = [
        record('[class.A]\ndefinition = "One."', module="core"),
        record('[class.B]\ndefinition = "Two."\nparents = "A"', module="extra"),
    ]
    out = Emitted(project(tmp_path, records=records), "t-extra.ttl")
    assert out["t:graph/extra", "owl:imports"] == {"t:", "t:graph/core"}
    assert out["t:B", "rdfs:isDefinedBy"] == {"t:graph/extra"}
