import pytest
from rdflib import SH

import odrgen
from support import run, snapshot, write_project, write_tree

SCHEMA = {"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}}}


@pytest.fixture
def project(tmp_path):
    write_project(tmp_path, SCHEMA, 'exemplars = "cases"')
    (tmp_path / "cases").mkdir()
    root = next(odrgen.graph("shapes", project=tmp_path).objects(None, SH.targetClass))
    return write_tree(tmp_path, {"cases/nameless.ttl": f"<#one> a <{root}> . [] a <{root}> .\n"})


def codes(project, *args):
    return [found["code"] for found in run("validate-exemplar", "--json", *args, cwd=project).json["findings"]]


def test_reports_are_written_and_then_compared(project):
    assert codes(project) == ["exemplar-no-report"]
    assert codes(project, "--update") == []
    files = snapshot(project / "cases")
    assert b"sh:MinCountConstraintComponent" in files["nameless-expected-report.ttl"]
    assert project.name.encode() not in files["nameless-expected-report.ttl"]
    assert codes(project, "cases/nameless.ttl", "cases/nameless-expected-report.ttl") == []

    write_tree(project, {"cases/nameless.ttl": files["nameless.ttl"].replace(b"#one", b"#two")})
    outcome = run("validate-exemplar", cwd=project)
    assert outcome.status == 1
    assert "- [ sh:focusNode <https://exemplar.invalid/#one>" in outcome.stderr
    assert "+ [ sh:focusNode <https://exemplar.invalid/#two>" in outcome.stderr


def test_an_untargeted_exemplar_fails_and_gets_no_report(project):
    write_tree(project, {"stray.ttl": "<urn:x:a> a <urn:x:B> ."})
    assert codes(project, "stray.ttl", "--update") == ["exemplar-untargeted"]
    assert not (project / "stray-expected-report.ttl").exists()


def test_bad_exemplars_are_all_reported_and_nothing_is_written(project):
    write_tree(project, {"cases/broken.ttl": "\n<urn:x:a> a ;", "cases/gone-expected-report.ttl": ""})
    before = snapshot(project)
    outcome = run("validate-exemplar", "--update", cwd=project)
    assert outcome.status == 2
    assert "cases/broken.ttl:2" in outcome.stderr
    assert "cases/gone.ttl does not exist" in outcome.stderr
    assert snapshot(project) == before
