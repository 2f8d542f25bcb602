import pytest

from projects import project, record
from support import run, write_tree

LINKED = {"ADR-1-a.md": record(type="adr", related="ADR-2"), "ADR-2-b.md": record(type="adr")}


def policy(**settings):
    return {
        "policy.md": "---\ntype: policy\n" + "".join(f"{k}: {v}\n" for k, v in settings.items()) + "---\n# Policy\n"
    }


def third(**front):
    return {"ADR-3-c.md": record(**{"type": "adr", **front})}


def kinds(folder, files):
    outcome = run("adr", "validate", "--json", write_tree(folder / "adr", files))
    assert outcome.status == (0 if outcome.json["ok"] else 1)
    return tuple(sorted({f["kind"] for f in outcome.json[key]} - {"drift"}) for key in ("defects", "signals"))


@pytest.mark.parametrize(
    ("files", "defects", "signals"),
    [
        ({}, [], []),
        (third(depends_on="ADR-9"), ["dead-link"], []),
        (third(depends_on="ADR-9", planned="[ADR-0009]"), [], ["dead-link"]),
        (third(depends_on="ADR-9", forward_refs="[ODR-9]"), ["dead-link"], []),
        (
            third(depends_on="ADR-9") | policy(sibling_roots="[../other]") | {"../other/ADR-9.md": record()},
            [],
            ["dead-link"],
        ),
        (third(supersedes="ADR-2"), ["reciprocity"], []),
        (third(supersedes="ADR-2", status="proposed"), [], ["reciprocity"]),
        (third(supersedes="ADR-3"), ["supersession-cycle"], []),
        (
            third(supersedes="1", superseded_by="1")
            | {"ADR-1-a.md": record(type="adr", related="2", supersedes="3", superseded_by="3")},
            ["supersession-cycle"],
            [],
        ),
        ({"ADR-1-twin.md": record(type="adr", related="ADR-2")}, ["duplicate-id"], []),
        ({"other/ADR-1-twin.md": record(type="adr", related="ADR-2")}, [], []),
        (third(), ["singleton"], []),
        (third(status="draft"), [], ["singleton"]),
        (third(standalone="true"), [], ["singleton"]),
        (third(standalone="true") | policy(disallow_singletons="true"), ["singleton"], []),
        (third(status="draft") | policy(seed_statuses="[idea]"), ["singleton"], []),
        (third(related="1", subject_scope="deployment"), ["undischarged-scope"], []),
        (third(related="1", subject_scope="per-machine", discharged_by="heartbeat-daily"), [], []),
        (third(related="1", subject_scope="deployment") | policy(scopes_requiring_discharge="[]"), [], []),
        ({"ADR-3-c.md": record(related="1")}, ["okf"], []),
    ],
)
def test_rot_is_told_from_deliberate_gaps(tmp_path, files, defects, signals):
    assert kinds(tmp_path, LINKED | files) == (defects, signals)


def test_a_team_that_signed_up_to_nothing_sees_only_its_real_faults(tmp_path):
    files = {"0001-a.md": record(), "0002-b.md": record() + "See [this](0007-gone.md).\n"}
    assert kinds(tmp_path, files) == (["dead-link"], ["okf", "singleton"])
    outcome = run("adr", "dead-links", "--root", "adr", cwd=tmp_path)
    assert (outcome.status, outcome.stdout.partition(": 0002")[0]) == (1, "adr/0002-b.md:9:1: defect dead-link")


def test_drift_names_both_sides_and_the_report_its_policy(tmp_path):
    write_tree(tmp_path, LINKED | policy() | {"ADR-3-c.md": record(related="ADR-1") + "See [[ADR-2]].\n"})
    report = run("adr", "drift", "--json", ".", cwd=tmp_path).json
    assert report["signals"][-1]["message"].endswith("links to ADR-2; the front matter alone lists ADR-1")
    assert report["policies"][0]["file"] == "policy.md"


def test_a_misspelt_policy_setting_is_refused(tmp_path):
    outcome = run("adr", "validate", ".", cwd=write_tree(tmp_path, LINKED | policy(disalow_singletons="true")))
    assert (outcome.status, "policy.md:3:1: error adr-policy" in outcome.stderr) == (2, True)


def test_a_defect_fails_check(tmp_path):
    outcome = run("check", "--only", "decision-integrity", cwd=project(tmp_path, records=[record(related="ODR-7")]))
    assert (outcome.status, "ODR-0001-x.md:3:" in outcome.stderr) == (1, True)


def validated(folder, files):
    return run("adr", "validate", "--json", write_tree(folder / "adr", files))


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("Supersedes: https://example.org/team/repo/pull/23", None),
        ("Supersedes: [#23](https://example.org/team/repo/pull/23)", None),
        ("Related: #23", None),
        ("Related: ADR #23", "defects"),
        ("Related: ADR-2", None),
        ("Related: AP-2", "signals"),
        ("See [RFC-6](../rfc/rfc-006-a.md).", "signals"),
        ("See [ADR-6](0006-a.md).", "defects"),
    ],
)
def test_only_a_link_to_one_of_these_records_can_be_dead(tmp_path, line, verdict):
    report = validated(tmp_path, {"0001-a.md": f"# A\n\n{line}\n", "0002-b.md": "# B"}).json
    dead = [key for key in ("defects", "signals") for found in report[key] if found["kind"] == "dead-link"]
    assert dead == ([verdict] if verdict else [])


def test_a_fault_is_told_once_and_by_the_file_that_list_gives(tmp_path):
    files = {"x/1-a.md": "# A", "x/1-b.md": "# B", "x/2-c.md": "---\na: @b\n---\n# C\n[1](/x/1-a.md)\n\nDate: soon"}
    outcome = validated(tmp_path, files)
    defects = [(found["kind"], found["file"]) for found in outcome.json["defects"]]
    assert defects == [("duplicate-id", "x/1-b.md"), ("unreadable", "x/2-c.md")]
    assert [line.split()[2] for line in outcome.stderr.splitlines() if line[0] != " "] == ["record-date:"]
    assert [each["file"] for each in run("adr", "list", "--json", "--root", tmp_path / "adr").json] == list(files)
