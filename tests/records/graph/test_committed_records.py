"""`adr validate --staged` and `--at`, which read the records from git."""

import pytest

from projects import record
from repositories import commit, git, new_repository
from support import run, write_tree

DEAD = record(depends_on="ADR-9")


@pytest.fixture
def repository(tmp_path):
    return new_repository(tmp_path, {"adr/0001-a.md": DEAD, "adr/0002-b.md": record()})


def defects(folder, *arguments):
    outcome = run("adr", "validate", "--json", *arguments, cwd=folder)
    assert outcome.status == bool(outcome.json["defects"])
    return [defect["record"] for defect in outcome.json["defects"]]


@pytest.mark.long
def test_only_what_is_staged_counts(repository):
    write_tree(repository, {"adr/0002-b.md": DEAD})
    assert defects(repository, "--staged") == []
    git(repository, "add", ".")
    write_tree(repository, {"adr/0002-b.md": record()})
    assert defects(repository, "--staged") == ["0002"]


@pytest.mark.long
def test_a_link_to_a_record_that_is_not_staged_is_dead(repository):
    write_tree(repository, {"adr/0002-b.md": record() + "See [3](0003-c.md).\n", "adr/0003-c.md": record()})
    git(repository, "add", "-u")
    assert defects(repository, "--staged") == ["0002"]


@pytest.mark.long
def test_an_old_defect_blocks_no_commit_even_if_its_file_moves(repository):
    git(repository, "mv", "adr/0001-a.md", "adr/0001-another-name.md")
    outcome = run("adr", "validate", "--staged", cwd=repository)
    assert (outcome.status, "1 older defect not counted" in outcome.stdout) == (0, True)


@pytest.mark.long
def test_an_old_defect_blocks_no_commit_that_renumbers_either_of_its_records(tmp_path):
    files = {
        "adr/0001-a.md": "# A\n\nStatus: accepted\n",
        "adr/0002-b.md": "# B\n\nStatus: accepted\nSupersedes: ADR-1\n",
    }
    repository = new_repository(tmp_path, files)
    for old, new in ("17", "28"):
        run("adr", "rename", old, new, "--apply", cwd=repository)
    git(repository, "add", ".")
    assert (defects(repository), defects(repository, "--staged")) == (["0008"], [])


@pytest.mark.long
def test_before_the_first_commit_every_defect_is_new(tmp_path):
    git(write_tree(tmp_path, {"adr/0001-a.md": DEAD}), "init")
    git(tmp_path, "add", ".")
    assert defects(tmp_path, "--staged") == ["0001"]


@pytest.mark.long
def test_a_revision_is_judged_by_its_own_baseline(repository):
    run("adr", "validate", "--update-baseline", cwd=repository)
    assert defects(repository, "--at", "HEAD") == ["0001"]
    commit(repository)
    assert (defects(repository, "--at", "HEAD"), defects(repository, "--at", "HEAD~")) == ([], ["0001"])


@pytest.mark.parametrize("arguments", [("--staged", "--update-baseline"), ("--at", "nowhere")])
def test_a_request_that_cannot_be_met_is_refused(repository, arguments):
    assert run("adr", "validate", *arguments, cwd=repository).status == 2
    assert not (repository / "adr/odrgen.baseline").exists()
