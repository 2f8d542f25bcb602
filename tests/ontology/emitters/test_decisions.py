import pytest

from odrgen.rdf.namespaces import ODR
from odrgen.rdf.parsing.parser import parse_rdf, read_rdf
from odrgen.rdf.shacl.engine import Engine
from projects import Emitted, project, record
from support import REPOSITORY, run, snapshot, write_tree


def shipped(*flags):
    return parse_rdf(run("vocabulary", *flags).stdout, REPOSITORY).graph


def assert_conforms(path):
    verdict = Engine(shipped("--shapes")).validate(read_rdf(path).graph)
    assert (verdict.targeted, verdict.results) == (True, ())


def test_a_record_is_emitted_with_its_status_date_links_and_sections(tmp_path):
    second = record(supersedes="ODR-1", related="ODR-9", date="3 May 2024", commits="[abc1234]") + "We will.\n"
    out = Emitted(project(tmp_path, records=[record(status="Parked"), second]), "t-decisions.ttl")
    first, second = "t:record/ODR-0001", "t:record/ODR-0002"
    assert (out[first, "odr:status"], out[first, "odr:statusText"]) == (set(), {"Parked"})
    assert (out[second, "dct:date"], out[second, "odr:dateText"]) == ({"2024-05-03"}, {"3 May 2024"})
    assert (out[second, "dct:replaces"], out[second, "odr:unresolvedLink"]) == ({first}, {"related ODR-9"})
    assert out[second, "prov:wasDerivedFrom"] == {"<urn:odrgen:commit:abc1234>"}
    assert out[f"{second}#decision", "odr:text"] == {"We will."}
    assert_conforms(tmp_path / "ontology/t-decisions.ttl")


@pytest.mark.long
def test_the_vocabulary_defines_every_term_that_the_worked_project_uses():
    used = {
        term
        for path in REPOSITORY.glob("source/ontology/**/*.ttl")
        for triple in read_rdf(path).graph
        for term in triple
    }
    assert {term for term in used if term in ODR} <= set(shipped().by_subject)
    assert_conforms(REPOSITORY / "source/ontology/homes-decisions.ttl")


def test_init_from_records_adds_no_sample_terms_and_keeps_twins(tmp_path):
    write_tree(
        tmp_path, {"LOG.md": "# Log\n\n## ADR-1: One\n\nStatus: accepted\n\n## ADR-1: Two\n\nStatus: accepted\n"}
    )
    assert run("init", "--records", "LOG.md", cwd=tmp_path).status == 0
    assert not {"schema.json", "glossary.csv"} & set(snapshot(tmp_path))
    assert len(Emitted(tmp_path, "ex-decisions.ttl").typed("odr:Record")) == 2


@pytest.mark.long
def test_real_records_emit_the_same_conforming_graph_twice(tmp_path, real_data):
    corpora = sorted(real_data.glob("decision-records/*/records"))
    assert corpora
    for records in corpora:
        first, second = (tmp_path / records.parent.name / name for name in ("first", "second"))
        for folder in (first, second):
            outcome = run("init", folder, "--records", records)
            assert outcome.status == 0, outcome.stderr
        assert snapshot(first / "ontology") == snapshot(second / "ontology")
        assert_conforms(first / "ontology/ex-decisions.ttl")
