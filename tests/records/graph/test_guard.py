import pytest

from projects import project, record
from repositories import commit, new_repository
from support import run, write_tree

FIRST = "decisions/ODR-0001-x.md"
DECIDED = record() + "We use [a queue](https://example.org/a) for\norders.\n"


@pytest.mark.long
@pytest.mark.parametrize(
    ("changes", "kinds"),
    [
        ({FIRST: DECIDED.replace("accepted", "superseded\nsuperseded-by: ODR-2")}, []),
        ({FIRST: DECIDED.replace("/a)", "/b)").replace("for\n", "for ")}, []),
        ({FIRST: DECIDED + "\n### Amendment\n\nAnd refunds.\n\n## Consequences\n\nSlow.\n"}, []),
        ({FIRST: None, "decisions/ODR-0005-x.md": DECIDED}, []),
        ({"decisions/ODR-0002-x.md": None}, []),
        ({FIRST: DECIDED.replace("use", "never use")}, ["decision-rewritten"]),
        ({FIRST: DECIDED + "\nOnly on Mondays.\n"}, ["decision-rewritten"]),
        ({FIRST: None}, ["decision-removed"]),
    ],
)
def test_only_the_decision_itself_is_guarded(tmp_path, changes, kinds):
    project(new_repository(tmp_path), records=[DECIDED, record(status="proposed", title="Another") + "Perhaps.\n"])
    commit(tmp_path, {})
    for name, text in changes.items():
        (tmp_path / name).unlink() if text is None else (tmp_path / name).write_text(text)
    report = run("adr", "guard", "--since", "HEAD", "--json", cwd=tmp_path).json
    assert [defect["kind"] for defect in report["defects"]] == kinds
    assert run("check", "--only", "decision-guard", "--since", "HEAD", cwd=tmp_path).status == bool(kinds)


@pytest.mark.long
@pytest.mark.parametrize(
    ("status", "rewritten", "unjudged"),
    [
        *((status, 1, 0) for status in ("Implemented", "Final", "Adopted", "Active", "Live", "Partially superseded")),
        *((status, 0, 0) for status in ("Withdrawn", "Proposed", "Deprecated")),
        ("Parked", 0, 1),
    ],
)
def test_every_decision_in_force_is_guarded(tmp_path, status, rewritten, unjudged):
    policy = "---\ntype: policy\nstatuses: {live: accepted}\n---\n"
    new_repository(tmp_path, {"adr/0001-a.md": record(status=status) + "A queue.\n", "adr/policy.md": policy})
    write_tree(tmp_path, {"adr/0001-a.md": record(status=status) + "No queue.\n"})
    report = run("adr", "guard", "--since", "HEAD", "--json", cwd=tmp_path).json
    assert (len(report["defects"]), report["unjudged"]) == (rewritten, unjudged)


@pytest.mark.long
def test_a_word_that_the_policy_maps_only_now_is_guarded_at_once(tmp_path):
    new_repository(tmp_path, {"adr/0001-a.md": record(status="Live") + "A queue.\n"})
    write_tree(tmp_path, {"adr/0001-a.md": record(status="Live") + "No queue.\n"})
    assert "1 record could not be judged: 'Live' (1)" in run("adr", "guard", "--since", "HEAD", cwd=tmp_path).stdout
    write_tree(tmp_path, {"adr/policy.md": "---\ntype: policy\nstatuses: {live: accepted}\n---\n"})
    assert run("adr", "guard", "--since", "HEAD", cwd=tmp_path).status == 1


@pytest.mark.long
def test_the_policy_can_guard_records_that_state_no_status(tmp_path):
    new_repository(tmp_path, {"adr/0001-a.md": "# 1. A\n\n## Decision\n\nA queue.\n"})
    write_tree(tmp_path, {"adr/0001-a.md": "# 1. A\n\n## Decision\n\nNo queue.\n"})
    assert run("adr", "guard", "--since", "HEAD", "--json", cwd=tmp_path).json["unjudged"] == 1
    write_tree(tmp_path, {"adr/policy.md": "---\ntype: policy\nstatuses: {none: accepted}\n---\n"})
    assert run("adr", "guard", "--since", "HEAD", cwd=tmp_path).status == 1


def test_renumbering_a_record_that_is_out_of_force_rewrites_no_decision(tmp_path):
    cites = record() + "Unlike [1. A decision](0001-a.md), we use a queue.\n"
    new_repository(tmp_path, {"adr/0001-a.md": record(status="deprecated"), "adr/0002-b.md": cites})
    assert "changed adr/0002-b.md" in run("adr", "rename", "1", "9", "--apply", cwd=tmp_path).stdout
    assert run("adr", "guard", "--since", "HEAD", cwd=tmp_path).status == 0
