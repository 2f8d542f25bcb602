"""The baseline under `check` and the commands that run one gate."""

import pytest

import odrgen
from profile_projects import asks, with_profile
from projects import TEXT, obj, project, record, term_map
from support import run, snapshot, write_tree

STORED = (
    b"# Old findings that do not fail odrgen's checks, one to a line: gate, code, subject.\n"
    b"# `--update-baseline` rewrites this file. Commit it.\n"
    b"decision-integrity dead-link decisions: ODR-0001 -> ODR-0007\n"
    b"validate-exemplar exemplar-untargeted cases/caf\xc3\xa9 one.ttl\n"
)
STRAY = "<urn:x:a> a <urn:x:Unknown> ."
RECORD = "decisions/ODR-0001-x.md"


@pytest.fixture
def old(tmp_path):
    """An emitted project with two faults."""
    files = {"cases/cafe\u0301 one.ttl": STRAY}
    project(tmp_path, records=[record(supersedes="ODR-0007")], settings='exemplars = "cases"', files=files)
    odrgen.emit(project=tmp_path)
    return tmp_path


@pytest.fixture
def gated(old):
    return write_tree(old, {"odrgen.baseline": STORED})


def edit(folder, files):
    odrgen.emit(project=write_tree(folder, files))


def entries(folder):
    return (folder / "odrgen.baseline").read_text("utf-8").splitlines()[2:]


@pytest.mark.long
@pytest.mark.parametrize("cwd", [".", "cases", ".."])
def test_the_file_has_these_bytes_from_any_folder(old, cwd):
    assert run("--project", old, "check", "--update-baseline", cwd=old / cwd).status == 0
    assert (old / "odrgen.baseline").read_bytes() == STORED


@pytest.mark.long
def test_old_findings_are_counted_and_can_be_listed(gated):
    outcome = run("check", cwd=gated)
    assert (outcome.status, outcome.stderr) == (0, "")
    assert "odrgen.baseline excuses 2 findings" in outcome.stdout
    assert run("check", "--json", cwd=gated).json["baseline"] == {
        "file": "odrgen.baseline",
        "baselined": 2,
        "mended": 0,
    }
    github = run("check", "--format", "github", cwd=gated).stdout
    assert "excuses 2 findings" in github
    assert "::" not in github
    assert "warning dead-link: (baselined) ODR-0001 supersedes" in run("check", "--show-baseline", cwd=gated).stderr


@pytest.mark.long
def test_a_finding_may_move_but_a_second_like_it_is_new(gated):
    edit(gated, {RECORD: record(tags="[x]", supersedes="ODR-0007")})
    assert odrgen.check(project=gated).ok
    edit(gated, {RECORD: record(supersedes="ODR-0007", depends_on="ODR-0007")})
    [gate] = odrgen.check(project=gated, only="decision-integrity").gates
    assert (gate.status, len(gate.findings), len(gate.baselined)) == ("failed", 1, 1)
    assert odrgen.check(project=gated, update_baseline=True).ok
    assert entries(gated)[0] == entries(gated)[1]


@pytest.mark.long
def test_a_mended_finding_is_reported_and_then_dropped(gated):
    edit(gated, {RECORD: record()})
    outcome = run("check", "--show-baseline", cwd=gated)
    assert outcome.status == 0
    assert "mended: decision-integrity dead-link decisions: ODR-0001 -> ODR-0007\n1 line" in outcome.stdout
    assert run("check", "--include-proposed", "--json", cwd=gated).json["baseline"]["mended"] == 0
    odrgen.check(project=gated, only="definitions", update_baseline=True)
    assert len(entries(gated)) == 2
    odrgen.check(project=gated, update_baseline=True)
    assert [line.split()[0] for line in entries(gated)] == ["validate-exemplar"]


def test_a_gate_that_is_off_keeps_its_entries(gated):
    with (gated / "odrgen.toml").open("a") as file:
        file.write('[gates.severity]\nvalidate-exemplar = "off"\n')
    assert odrgen.check(project=gated, update_baseline=True).ok
    assert (gated / "odrgen.baseline").read_bytes() == STORED


@pytest.mark.parametrize(
    ("files", "gate"),
    [({"ontology/SHA256SUMS": ""}, "ci-byte-identity"), ({"cases/bad.ttl": "<"}, "validate-exemplar")],
)
def test_stale_output_and_a_gate_that_cannot_run_still_fail(gated, files, gate):
    outcome = run("check", "--update-baseline", cwd=write_tree(gated, files))
    assert outcome.status == 1
    assert f"still fails in {gate}\n" in outcome.stdout
    assert (gated / "odrgen.baseline").read_bytes() == STORED


def test_a_preview_cannot_update(old):
    assert run("check", "--update-baseline", "--include-proposed", cwd=old).status == 2
    assert not (old / "odrgen.baseline").exists()


def test_the_file_is_read_as_editors_and_merges_leave_it(gated):
    saved = b"\xef\xbb\xbf" + b" \r\n\r\n".join(reversed(STORED.splitlines()))
    assert odrgen.check(project=write_tree(gated, {"odrgen.baseline": saved})).ok


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("<<<<<<< HEAD\n=======\n>>>>>>> other", "conflict"),
        ("ci-byte-identity output-changed ontology/t-classes.ttl", "forbidden"),
        ("decision-guard dead-link ODR-0001", "forbidden"),
        ("definitions ontology-no-label", "damaged"),
        ("definition ontology-no-label t:A", "damaged"),
        ("definitions no-such-code t:A", "damaged"),
    ],
)
def test_a_bad_line_is_refused_and_nothing_changes(old, line, code):
    before = snapshot(write_tree(old, {"odrgen.baseline": STORED + line.encode()}))
    outcome = run("check", "--update-baseline", cwd=old)
    assert (outcome.status, outcome.stderr.count(" error ")) == (2, 1)
    assert outcome.stderr.startswith(f"odrgen.baseline:5:1: error baseline-{code}:")
    assert snapshot(old) == before


def test_a_finding_that_counts_things_is_new_only_with_a_new_thing(tmp_path):
    def check(*keys, **options):
        project(tmp_path, schema=obj(**dict.fromkeys(keys, TEXT)), terms=term_map())
        return odrgen.check(project=tmp_path, only="term-map", **options).gates[0]

    check("a", "b", update_baseline=True)
    fewer = check("a")
    assert (fewer.status, [line.split()[-1] for line in fewer.mended]) == ("passed", ["b"])
    assert check("a", "c").findings[0].message.endswith("Not in the baseline:\n      c")


def test_a_wrong_answer_is_recorded_but_not_a_question_that_cannot_be_asked(tmp_path):
    tables = "[question.Wrong]\ntext = 'A?'\nsparql = 'ASK {}'\nexpect = false\n"
    tables += "[question.Misfit]\ntext = 'B?'\nsparql = 'ASK {}'\nexpect = []"
    project(tmp_path, records=[record(tables)])
    [gate] = odrgen.check(project=tmp_path, only="competency-questions", update_baseline=True).gates
    assert [str(finding.code) for finding in gate.findings] == ["question-misfit"]
    assert entries(tmp_path) == ["competency-questions question-other-answer Wrong"]


@pytest.mark.long
def test_an_exemplar_that_differs_in_a_new_way_fails(tmp_path):
    def check(values, **options):
        write_tree(tmp_path, {"cases/a.ttl": f"<urn:x:a> <urn:x:p> {values} ."})
        return odrgen.check(project=tmp_path, only="validate-exemplar", **options).ok

    shape = "t:S a sh:PropertyShape ; sh:targetSubjectsOf <urn:x:p> ; sh:path <urn:x:p> ; sh:maxInclusive 1 ."
    project(tmp_path, records=[record() + f"```turtle odr shapes\n{shape}\n```\n"], settings='exemplars = "cases"')
    check("1")
    odrgen.validate_exemplars(project=tmp_path, update=True)
    assert not check("2")
    assert check("2", update_baseline=True)
    assert not check("2, 3")


@pytest.mark.long
def test_the_single_gate_commands_agree_with_check(tmp_path):
    misplaced = record() + "```turtle odr shapes\nt:S a sh:NodeShape ; sh:targetClass t:Absent .\n```\n"
    with_profile(tmp_path, asks(color={"ref": "4"}), records=[misplaced], files={"cases/a.ttl": STRAY})
    file = tmp_path / "odrgen.toml"
    edit(tmp_path, {file.name: file.read_text("utf-8").replace("[inputs]", '[inputs]\nexemplars = "cases"')})
    commands = [["validate-exemplar"], ["validate-exemplar", "cases/a.ttl"]]
    commands += [
        [name, *more]
        for name in ("ci-profile-contract", "ci-three-graph")
        for more in ([], ["--ontology-dir=ontology"])
    ]
    assert {run(*command, cwd=tmp_path).status for command in commands} == {1}
    run("check", "--update-baseline", cwd=tmp_path)
    for command in commands:
        outcome = run(*command, cwd=tmp_path)
        assert (outcome.status, outcome.stdout.endswith("1 finding in the baseline\n")) == (0, True), command
