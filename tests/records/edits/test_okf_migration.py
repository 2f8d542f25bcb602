import shutil

import pytest

from support import run, snapshot, write_tree

BODY = (
    "# 1. Use a queue\n\nDate: 2024-05-06\n\n## Status\n\nAccepted\n\n## Context\n\nJobs *pile* up:\n[see](http://x).\n"
)
LOG = "# Log\n\n## ADR-7: One\n\nStatus: accepted\n\n## ADR-8: Two\n\nStatus: proposed\n"


def adr(root, *args):
    return run("adr", *args, "--root", root, "--json")


def readings(root):
    return [[each[key] for key in ("id", "title", "status", "date")] for each in adr(root, "list").json]


@pytest.mark.long
@pytest.mark.parametrize(("mark", "ending"), [("", "\n"), ("\ufeff", "\r\n")])
def test_migration_previews_adds_and_then_rests(tmp_path, mark, ending):
    before = snapshot(write_tree(tmp_path, {"0001-queue.md": mark + BODY.replace("\n", ending)}))
    assert adr(tmp_path, "okf-conformance").status == 1
    assert adr(tmp_path, "migrate-okf").json["changed"]
    assert snapshot(tmp_path) == before
    adr(tmp_path, "migrate-okf", "--apply")
    front = 'type: adr\ntitle: Use a queue\ndescription: "Jobs pile up: see."\ntimestamp: 2024-05-06T00:00:00Z\n'
    assert snapshot(tmp_path)["0001-queue.md"].decode() == mark + f"---\n{front}---\n{BODY}".replace("\n", ending)
    assert "* [0001: Use a queue](0001-queue.md) - Jobs pile up: see." in (tmp_path / "index.md").read_text()
    report = adr(tmp_path, "okf-conformance")
    assert (report.status, report.json["missing_recommended"][0]["fields"]) == (0, ["resource", "tags"])
    assert not adr(tmp_path, "migrate-okf").json["changed"]


def test_no_value_is_overwritten_and_no_date_invented(tmp_path):
    text = "---\ntype: Decision # ours\ntitle: Mine\ndescription: Kept\n---\n# Other\n\nText.\n"
    write_tree(tmp_path, {"0001-a.md": text})
    adr(tmp_path, "migrate-okf", "--apply")
    assert (tmp_path / "0001-a.md").read_text() == text


@pytest.mark.long
def test_logs_other_markups_and_a_written_index_are_left(tmp_path):
    files = {"log.md": LOG, "index.md": "# Ours\n", "0002-b.rst": "Bee\n===\n\nText.\n"}
    before = snapshot(write_tree(tmp_path, files))
    outcome = adr(tmp_path, "migrate-okf", "--apply")
    assert snapshot(tmp_path) == before
    assert all(name in str(outcome.json["diagnostics"]) for name in files)
    assert [each["id"] for each in adr(tmp_path, "okf-conformance").json["in_logs"]] == ["ADR-7", "ADR-8"]


@pytest.mark.long
def test_a_generated_index_follows_the_records(tmp_path):
    adr(write_tree(tmp_path, {"0001-a.md": BODY}), "migrate-okf", "--apply")
    adr(write_tree(tmp_path, {"0002-b c.md": "# Use `<b>]`\n"}), "migrate-okf", "--apply")
    assert r"* [0002: Use \<b\>\]](0002-b%20c.md)" in (tmp_path / "index.md").read_text()


def test_broken_front_matter_stops_the_whole_edit(tmp_path):
    before = snapshot(write_tree(tmp_path, {"0001-a.md": BODY, "0002-b.md": "---\nstatus: [\n---\n# B\n"}))
    assert adr(tmp_path, "migrate-okf", "--apply").status == 2
    assert snapshot(tmp_path) == before


@pytest.mark.long
@pytest.mark.parametrize("heading", ["1. 1. Twice numbered", "ADR-1: ADR-1 again", "1. true", "1. a: b # c"])
def test_a_title_reads_the_same_afterwards(tmp_path, heading):
    before = readings(write_tree(tmp_path, {"0001-a.md": f"# {heading}\n\nStatus: accepted\n"}))
    assert adr(tmp_path, "migrate-okf", "--apply").json["changed"]
    assert readings(tmp_path) == before


@pytest.mark.long
def test_real_records_read_the_same_afterwards(real_data, tmp_path):
    for corpus in sorted((real_data / "decision-records").iterdir()):
        root = shutil.copytree(corpus, tmp_path / corpus.name, copy_function=shutil.copyfile)
        before = readings(root)
        assert adr(root, "migrate-okf", "--apply").status == 0, corpus.name
        assert readings(root) == before, corpus.name
        assert not adr(root, "migrate-okf").json["changed"], corpus.name


@pytest.mark.long
@pytest.mark.parametrize("front", ["+++\ndraft = false\n+++", "---\ndescription:\n---", "---\n  layout: page\n---"])
def test_other_front_matter_is_completed(tmp_path, front):
    before = readings(write_tree(tmp_path, {"0001-a.md": f"{front}\n{BODY}"}))
    adr(tmp_path, "migrate-okf", "--apply")
    assert adr(tmp_path, "okf-conformance").json["missing_recommended"][0]["fields"] == ["resource", "tags"]
    assert readings(tmp_path) == before


def okf(front):
    return f"---\ntype: Decision\n{front}\n---\n" + BODY.replace("# 1. ", "# ")


@pytest.mark.parametrize(
    ("front", "others", "is_latest"),
    [
        ("generated: { by: human:a, at: 2026-05-28T14:30:00Z }", {}, True),
        ("verified:\n  - by: process:nightly", {}, True),
        ("sources: [{resource: /a.md}]", {}, True),
        ("stale_after: 2026-05-28T14:30:00Z", {}, True),
        ("tags: [a]", {"index.md": '---\nokf_version: "0.2"\n---\n# Ours\n'}, True),
        ("tags: [a]", {f"000{n}-b.md": okf("okf_version: 0.3") for n in (2, 3)}, True),
        ("tags: [a]", {"0002-b.md": okf("okf_version: 0.2")}, False),
        ("generated: true\nsources: [a book]", {}, False),
    ],
)
def test_a_record_of_the_latest_version_gets_no_timestamp(tmp_path, front, others, is_latest):
    adr(write_tree(tmp_path, {"0001-a.md": okf(front), **others}), "migrate-okf", "--apply")
    assert ("timestamp" not in (tmp_path / "0001-a.md").read_text()) == is_latest
    assert "timestamp" not in adr(tmp_path, "okf-conformance").json["missing_recommended"][0]["fields"]


@pytest.mark.long
def test_the_latest_version_can_be_asked_for_and_then_holds(tmp_path):
    adr(write_tree(tmp_path, {"0001-a.md": BODY}), "migrate-okf", "--okf-version", "0.2", "--apply")
    adr(write_tree(tmp_path, {"0002-b.md": BODY}), "migrate-okf", "--apply")
    assert not any(b"timestamp" in content for content in snapshot(tmp_path).values())
    index = (tmp_path / "index.md").read_text()
    assert (index.startswith('---\nokf_version: "0.2"\n---\n'), "(0002-b.md)" in index) == (True, True)
    assert adr(tmp_path, "index", "--check").status == 0


def test_the_fields_of_the_latest_version_are_read_counted_and_exported(tmp_path):
    generated = "generated: {by: tool/2020-01-01, at: 2026-05-28T14:30:00Z}\ntimestamp: 2021-01-01T00:00:00Z"
    files = {
        "0001-a.md": f"---\ntype: Decision\nstatus: stable\n{generated}\nverified: {{by: human:a}}\n---\n# A\n",
        "0002-b.md": okf("verified: [{by: process:p, at: 2026-01-01}]\ngenerated: {at: 2026-05-28T14:30:00+02:00}"),
        "log.md": "# Log\n\n## 2026-05-22\n\n* **Update**: A.\n",
    }
    assert readings(write_tree(tmp_path, files))[0] == ["0001", "A", "accepted", "2026-05-28"]
    report = adr(tmp_path, "okf-conformance")
    assert (report.status, report.stderr, report.json["okf_version"]) == (0, "", "0.2")
    assert report.json["trust"] == {"unverified": 0, "machine-confirmed": 1, "human-reviewed": 1}
    assert [(each["id"], each["field"]) for each in report.json["departures"]] == [
        ("0002", "generated"),
        ("0002", "verified"),
    ]
    first, second = run("adr", "export", "okf", "--root", tmp_path).json["concepts"]
    assert (first["verified"], second["timestamp"]) == ({"by": "human:a"}, None)


def test_a_description_leaves_out_the_marks_of_footnotes(tmp_path):
    write_tree(tmp_path, {"0001-a.md": "# A\n\nJobs pile up.[^load] Act.\n\n[^load]: The load test\n"})
    adr(tmp_path, "migrate-okf", "--apply")
    assert "description: Jobs pile up. Act.\n" in (tmp_path / "0001-a.md").read_text()
