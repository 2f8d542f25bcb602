"""The options and command names that run a part of `emit` or `check` in CI."""

import pytest

import odrgen
from profile_projects import asks, with_profile
from projects import NAMESPACE, TEXT, adopting, obj, project, record
from support import run, snapshot

VAN = record('[class.Van]\npaths = ["van"]\ndefinition = "A van."', module="fleet")
SCHEMA = obj(van=obj(plate=TEXT))


@pytest.mark.parametrize("part", ["shapes", "annotations"])
def test_one_modules_part_is_written(tmp_path, part):
    project(tmp_path, schema=SCHEMA, records=[VAN])
    outcome = run(f"emit-{part}", "--module", "fleet", "--output", "out", "--json", cwd=tmp_path)
    assert outcome.json["written"] == ["SHA256SUMS", f"t-fleet-{part}.ttl"]
    assert "Did you mean 'fleet'?" in run(f"emit-{part}", "--module", "flet", cwd=tmp_path).stderr


@pytest.mark.long
def test_the_profiles_in_another_folder_are_judged(tmp_path):
    def judge(folder):
        outcome = run("ci-profile-contract", "--ontology-dir", folder, cwd=tmp_path)
        return outcome.status, outcome.stderr.partition(" error ")[2].partition(":")[0]

    odrgen.emit(project=with_profile(tmp_path, asks(code={"ref": "7"})), output=tmp_path / "out")
    assert judge("out") == (0, "")
    file = tmp_path / "out/profiles/short.ttl"
    file.write_text(file.read_text("utf-8").replace('"7"', '"8"'), "utf-8")
    assert judge("out") == (1, "profile-unbound-question")
    file.unlink()
    assert judge("out") == (1, "output-missing")
    assert judge("absent") == (2, "output-absent")


@pytest.mark.parametrize("options", [[], ["--ontology-dir", "ontology"]])
@pytest.mark.parametrize(("turtle", "status"), [("t:Van a owl:Class .", 1), ("t:Bus a owl:Class .", 0)])
def test_a_second_declaration_is_found(tmp_path, options, turtle, status):
    block = record(module="depot") + f"```turtle odr classes\n{turtle}\n```\n"
    odrgen.emit(project=project(tmp_path, schema=SCHEMA, records=[VAN, block]))
    outcome = run("ci-dup-declaration", *options, cwd=tmp_path)
    assert (outcome.status, outcome.stderr.count("ontology-redeclared")) == (status, status)


def test_a_class_that_is_also_a_concept_is_declared_once(tmp_path):
    odrgen.emit(project=adopting(tmp_path, "t:A a owl:Class, skos:Concept, sh:NodeShape ."))
    assert run("ci-dup-declaration", "--ontology-dir", "ontology", cwd=tmp_path).status == 0


@pytest.mark.long
def test_reports_are_written_beside_the_exemplars_or_elsewhere(tmp_path):
    files = dict.fromkeys(["cases/a.ttl", "cases/more/a.ttl"], f"<urn:x:a> a <{NAMESPACE}Van> .")
    shape = "```turtle odr shapes\nt:S a sh:NodeShape ; sh:targetClass t:Van ; sh:nodeKind sh:IRI .\n```\n"
    project(tmp_path, schema=SCHEMA, records=[VAN + shape], settings='exemplars = "cases"', files=files)
    assert run("emit-exemplar-reports", "--output", "out", cwd=tmp_path).status == 0
    assert run("validate-exemplar", cwd=tmp_path).status == 1
    assert run("emit-exemplar-reports", cwd=tmp_path).status == 0
    assert snapshot(tmp_path / "out") == {
        name: text for name, text in snapshot(tmp_path / "cases").items() if "report" in name
    }
    assert run("validate-exemplar", cwd=tmp_path).status == 0
