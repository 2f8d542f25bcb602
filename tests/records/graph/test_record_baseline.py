"""The baseline under `adr validate`, and everything that must agree with it."""

import shutil
import subprocess

import pytest

import odrgen
from projects import record
from support import ONTOLOGY, run, write_tree

DEAD = record(supersedes="ADR-0007")


def entries(folder):
    return (folder / "odrgen.baseline").read_text("utf-8").splitlines()[2:]


@pytest.mark.long
def test_without_a_project_the_baseline_is_among_the_records(tmp_path):
    write_tree(tmp_path, {"adr/ADR-0001-a.md": DEAD})
    assert run("adr", "validate", "adr", "--update-baseline", cwd=tmp_path).status == 0
    assert entries(tmp_path / "adr") == ["decision-integrity dead-link .: ADR-0001 -> ADR-0007"]
    (tmp_path / "adr/ADR-0001-a.md").rename(tmp_path / "adr/ADR-0001-renamed.md")
    result = odrgen.validate_records(tmp_path / "adr")
    assert (result.ok, result.record_count, [defect.target for defect in result.baselined]) == (True, 1, ["ADR-0007"])
    assert run("adr", "dead-links", cwd=tmp_path).status == 0
    assert run("adr", "reciprocity", "--json", cwd=tmp_path).json["mended"] == []
    write_tree(tmp_path, {"adr/ADR-0001-renamed.md": record(), "adr/ADR-0002-b.md": DEAD})
    outcome = run("adr", "validate", "--json", cwd=tmp_path)
    assert (outcome.status, outcome.json["defects"][0]["record"], len(outcome.json["mended"])) == (1, "ADR-0002", 1)


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"ADR-0001-a.md": record(), "ADR-0001-b.md": record()}, "duplicate-id .: ADR-0001"),
        ({"ADR-0001-a.md": "---\nstatus: [\n---\n# A"}, "unreadable .: ADR-0001-a.md"),
        (
            {"ADR-0001-a.md": record(supersedes="ADR-0002"), "ADR-0002-b.md": record(supersedes="ADR-0001")},
            "supersession-cycle .: ADR-0001, ADR-0002",
        ),
    ],
)
def test_each_kind_of_defect_has_a_lasting_subject(tmp_path, files, entry):
    assert odrgen.validate_records(write_tree(tmp_path, files), update_baseline=True).ok
    assert f"decision-integrity {entry}" in entries(tmp_path)


def test_two_logs_in_one_folder_keep_each_others_entries(tmp_path):
    log = "# Decisions\n\n" + "## ADR-0001: A\n\nStatus: accepted\n\n" * 2
    write_tree(tmp_path, {"a.md": log, "b.md": log})
    for name in ("a.md", "b.md"):
        assert odrgen.validate_records(tmp_path / name, update_baseline=True).ok
    assert entries(tmp_path) == [f"decision-integrity duplicate-id {name}: ADR-0001" for name in ("a.md", "b.md")]


@pytest.mark.long
def test_a_projects_records_share_its_baseline_with_check(tmp_path):
    other_gate = "definitions ontology-no-label t:A"
    files = {"one/ADR-0001-a.md": DEAD, "two/ADR-0002-b.md": DEAD, "odrgen.baseline": other_gate}
    write_tree(tmp_path, {"odrgen.toml": ONTOLOGY + '[inputs]\nrecords = ["one", "two"]', **files})
    run("adr", "validate", "--update-baseline", cwd=tmp_path)
    recorded = entries(tmp_path)
    assert (len(recorded), recorded[-1]) == (3, other_gate)
    assert odrgen.validate_records(tmp_path / "one", update_baseline=True).ok
    assert odrgen.check(project=tmp_path, only="decision-integrity", update_baseline=True).ok
    assert entries(tmp_path) == recorded


STORED = """\
decision-integrity broken-link .: 0001 -> img/a b.png
decision-integrity dead-link .: 0001 -> ADR-0007
decision-integrity duplicate-id .: 0002
decision-integrity empty-record .: 0003
decision-integrity no-successor .: 0002
decision-integrity placeholder .: 0001
decision-integrity reciprocity .: 0004 -> 0001
"""


@pytest.mark.long
def test_the_stored_format_is_written_and_read_as_pinned(tmp_path):
    severities = ", ".join(f"{kind}: defect" for kind in ("broken-link", "empty-record", "no-successor", "placeholder"))
    files = {
        "policy.md": f"---\ntype: policy\nseverity: {{{severities}}}\n---\n",
        "0001-a.md": DEAD + "![Plan](img/a%20b.png)\n\nGood, because {argument a}\n",
        "0002-b.md": record(status="superseded"),
        "0002-c.md": record(),
        "0003-d.md": "",
        "0004-e.md": record(supersedes="ADR-0001"),
    }
    assert odrgen.validate_records(write_tree(tmp_path, files), update_baseline=True).ok
    assert (tmp_path / "odrgen.baseline").read_bytes().split(b"\n", 2)[2] == STORED.encode()
    (tmp_path / "odrgen.baseline").write_text(STORED)
    report = run("adr", "validate", "--json", tmp_path).json
    assert (report["defects"], len(report["baselined"]), report["mended"]) == ([], 7, [])


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("sh"), reason="the hook needs a shell")
def test_the_hook_finds_the_baseline_of_a_project_in_another_folder(tmp_path):
    settings = ONTOLOGY + '[inputs]\nrecords = ["../adr"]'
    write_tree(tmp_path, {"model/odrgen.toml": settings, "adr/ADR-0001-a.md": DEAD})
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    assert run("adr", "install-hook", cwd=tmp_path / "model").status == 0
    run("adr", "validate", "--update-baseline", cwd=tmp_path / "model")
    subprocess.run(["git", "add", "."], cwd=tmp_path, check=True)
    hook = subprocess.run(["sh", ".git/hooks/pre-commit"], cwd=tmp_path, check=False, capture_output=True, text=True)
    assert (hook.returncode, "1 finding in the baseline" in hook.stdout) == (0, True)
