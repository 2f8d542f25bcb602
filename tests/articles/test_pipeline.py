import csv
import io

import pytest

from support import run, snapshot, write_tree

FILES = {
    "in/b.md": "# =SUM(1)\n\n[gone](gone.md)\n",
    "in/a/x.md": "---\ntype: how-to\n---\n# X\n\nProse.\n",
    "in/a/bad.md": b"\0\xff\0",
    "in/notes.txt": "Not a document.",
}


def pipe(folder, *args):
    return run("doc", "pipe", *args, cwd=folder)


def inventory(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8"))))


def test_a_bad_file_gets_a_row_and_stops_nothing(tmp_path):
    assert pipe(write_tree(tmp_path, FILES), "in", "--out", "out").status == 2
    assert sorted(snapshot(tmp_path / "out")) == ["a/x.md.json", "b.md.json", "inventory.csv"]
    assert [(row["file"], row["outcome"], row["title"]) for row in inventory(tmp_path / "out/inventory.csv")] == [
        ("a/bad.md", "failed", ""),
        ("a/x.md", "ok", "X"),
        ("b.md", "ok", "'=SUM(1)"),
    ]


def test_the_bytes_depend_on_neither_the_place_nor_the_working_folder(tmp_path):
    one, two = (write_tree(tmp_path / name, FILES) for name in ("one", "two"))
    pipe(one, "in", "--out", "out")
    pipe(one, two / "in", "--out", two / "out")
    assert snapshot(one / "out") == snapshot(two / "out") != {}


def test_a_second_run_replaces_its_own_files_and_drops_what_no_longer_reads(tmp_path):
    pipe(write_tree(tmp_path, FILES), "in", "--out", "out")
    pipe(write_tree(tmp_path, {"in/b.md": "# Changed\n", "in/a/x.md": b"\0\xff"}), "in", "--out", "out")
    written = snapshot(tmp_path / "out")
    assert sorted(written) == ["b.md.json", "inventory.csv"]
    assert b"Changed" in written["b.md.json"]


def test_filters_strictness_and_a_report_elsewhere(tmp_path):
    options = ["--include", "a/**/*.md", "--exclude", "bad.*", "--strict", "--report", "r.csv"]
    assert pipe(write_tree(tmp_path, FILES), "in", "--out", "out", *options).status == 1
    assert [(row["file"], row["outcome"]) for row in inventory(tmp_path / "r.csv")] == [("a/x.md", "invalid")]
    assert list(snapshot(tmp_path / "out")) == ["a/x.md.json"]


def test_a_dry_run_names_its_targets_and_writes_nothing(tmp_path):
    outcome = pipe(write_tree(tmp_path, FILES), "in/b.md", "--out", "out", "--dry-run")
    assert (outcome.status, outcome.stdout.splitlines()[0]) == (0, "out/b.md.json")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("files", "args", "code"),
    [
        ({}, "in --out in/out", "pipe-output-inside-input"),
        ({"more/B.md": "# B"}, "in more --out out", "pipe-collision"),
        ({"in/b.md.json/c.md": "# C"}, "in --out out", "pipe-collision"),
        ({}, "in --out out --report out/b.md.json", "pipe-collision"),
        ({"out/b.md.json": "{}"}, "in --out out", "pipe-foreign-file"),
        ({}, "in --out out --report in/notes.txt", "pipe-foreign-file"),
        ({"out": "a file"}, "in --out out", "file-unwritable"),
        ({}, "in --out out --include none", "pipe-no-files"),
        ({}, "in absent --out out", "file-missing"),
    ],
)
def test_a_faulty_job_is_refused_and_changes_nothing(tmp_path, files, args, code):
    before = snapshot(write_tree(tmp_path, FILES | files))
    outcome = pipe(tmp_path, *args.split())
    assert (outcome.status, snapshot(tmp_path)) == (2, before)
    assert f"error {code}" in outcome.stderr
