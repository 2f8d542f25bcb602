import shutil

import pytest

from odrgen.ontology.gates.gate_table import GATES
from projects import project, record
from support import REPOSITORY, run, snapshot, write_tree

LOOP = '[class.A]\ndefinition = "x"\nparents = "B"\n[class.B]\ndefinition = "x"\nparents = "A"'


def statuses(outcome):
    return {gate["gate"]: gate["status"] for gate in outcome.json["gates"]}


@pytest.mark.long
def test_a_new_project_passes_and_is_left_as_it_is(tmp_path):
    run("init", cwd=tmp_path)
    before, outcome = snapshot(tmp_path), run("check", cwd=tmp_path)
    rows = dict(line.split()[:2] for line in outcome.stdout.splitlines()[:-1])
    assert (outcome.status, outcome.stderr, list(rows)) == (0, "", [gate.name for gate in GATES])
    assert (rows["definitions"], rows["validate-exemplar"], rows["competency-questions"]) == (
        "passed",
        *["skipped"] * 2,
    )
    assert snapshot(tmp_path) == before
    assert b"odrgen check --format github" in before[".github/workflows/ontology.yml"]


def test_a_gate_that_cannot_run_fails_without_stopping_the_others(tmp_path):
    settings = '[gates.severity]\nci-three-graph = "warning"'
    outcome = run("check", "--json", cwd=project(tmp_path, records=[record(LOOP)], settings=settings))
    failed = [name for name, status in statuses(outcome).items() if status == "failed"]
    assert (outcome.status, failed) == (1, ["ci-byte-identity", "ci-three-graph", "class-cycles"])


def test_exemplars_are_among_the_gates(tmp_path):
    files = {"data/stray.ttl": "<urn:x:a> a <urn:x:B> ."}
    project(tmp_path, records=[record()], settings='exemplars = "data"', files=files)
    outcome = run("check", "--only", "validate-exemplar", cwd=tmp_path)
    assert (outcome.status, "exemplar-untargeted" in outcome.stderr) == (1, True)


def test_only_repeats_and_takes_commas(tmp_path):
    project(tmp_path, records=[record(LOOP)])
    outcome = run("check", "--only", "skos-integrity, definitions", "--only", "declared-once", "--json", cwd=tmp_path)
    assert (outcome.status, list(statuses(outcome))) == (0, ["declared-once", "definitions", "skos-integrity"])


@pytest.mark.long
@pytest.mark.parametrize(("severity", "exit_status", "status"), [("warning", 0, "warned"), ("off", 0, "skipped")])
def test_the_project_file_lowers_a_severity(tmp_path, severity, exit_status, status):
    run(
        "emit", cwd=project(tmp_path, records=[record(LOOP)], settings=f'[gates.severity]\nclass-cycles = "{severity}"')
    )
    outcome = run("check", "--json", cwd=tmp_path)
    assert (outcome.status, statuses(outcome)["class-cycles"]) == (exit_status, status)
    assert "ontology-class-cycle" in run("check", "--only", "class-cycles", cwd=tmp_path).stderr


def test_the_project_file_raises_a_severity(tmp_path):
    idle = record(kind="pattern") + "## Rules\n### Idle\n"
    project(tmp_path, records=[idle], settings='[gates.severity]\nrule-coverage = "error"')
    assert run("check", "--only", "rule-coverage", cwd=tmp_path).status == 1


def test_misspelt_settings_are_all_reported(tmp_path):
    settings = '[gates]\nbanned = ["owl:sameas", "nothing"]\n[gates.severity]\nclass-cycle = "off"'
    outcome = run("check", "--only", "definition", cwd=project(tmp_path, records=[record()], settings=settings))
    assert (outcome.status, outcome.stdout) == (2, "")
    for expected in ("mean 'definitions'", "mean 'class-cycles'", "mean 'owl:sameAs'", "'nothing'", "odrgen.toml:11:"):
        assert expected in outcome.stderr


@pytest.mark.long
def test_a_preview_judges_proposals_and_not_the_files(tmp_path):
    run("emit", cwd=project(tmp_path, records=[record(LOOP, status="proposed")]))
    assert run("check", cwd=tmp_path).status == 0
    found = statuses(run("check", "--include-proposed", "--json", cwd=tmp_path))
    assert [found[name] for name in ("ci-byte-identity", "ci-three-graph")] == ["skipped", "skipped"]
    assert found["class-cycles"] == "failed"


def test_annotations_are_escaped_and_name_files_from_the_workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    folder = project(tmp_path / "50%, or so", records=[record(LOOP)])
    outcome = run("check", "--only", "class-cycles", "--format", "github", cwd=folder)
    first, row, _ = outcome.stdout.splitlines()
    assert first.startswith("::error file=50%25%2C or so/decisions/ODR-0001-x.md,line=10,col=")
    assert ",title=ontology-class-cycle::" in first
    assert "its own ancestor:%0A" in first
    assert (outcome.status, outcome.stderr, row.split()[:2]) == (1, "", ["class-cycles", "failed"])


def test_bad_input_is_annotated_too(tmp_path):
    outcome = run("check", "--format", "github", cwd=project(tmp_path, records=[record("[class.A]\nnonsense = 1")]))
    assert (outcome.status, outcome.stdout[:13]) == (2, "::error file=")


def test_a_profile_may_declare_the_classes_that_it_targets(tmp_path):
    head = "@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix sh: <http://www.w3.org/ns/shacl#> .\n"
    own = f"{head}<urn:x:A> a owl:Class . <urn:x:S> sh:targetClass <urn:x:A> ."
    write_tree(tmp_path, {"t-classes.ttl": "", "profiles/one.ttl": own})
    assert run("ci-three-graph", "--ontology-dir", tmp_path).status == 0
    write_tree(tmp_path, {"profiles/two.ttl": f"{head}<urn:x:S> sh:targetClass <urn:x:A> ."})
    assert "graph-undeclared-target" in run("ci-three-graph", "--ontology-dir", tmp_path).stderr


def test_the_manual_lists_every_gate():
    page = (REPOSITORY / "docs/using-the-ontology/gates.md").read_text("utf-8")
    assert [gate.name for gate in GATES if f"| `{gate.name}` |" not in page] == []


@pytest.mark.long
def test_a_large_real_schema_passes(tmp_path, real_data):
    shutil.copy(real_data / "pdtf/pdtf-transaction.json", tmp_path / "real.json")
    assert run("init", "--schema", "real.json", cwd=tmp_path).status == 0
    outcome = run("check", cwd=tmp_path)
    assert outcome.status == 0, outcome.stderr
