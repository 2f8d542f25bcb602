import hashlib

import pytest

from projects import TEXT, obj, project, record
from support import run, snapshot, write_tree


@pytest.mark.long
def test_only_generated_files_are_replaced_or_removed(tmp_path):
    first = run("site", "--json", cwd=project(tmp_path, schema=obj(kept=TEXT, gone=TEXT, taken=TEXT))).json
    gone, taken = (next(n for n in first["written"] if n.startswith(f"terms/{key}-")) for key in ("gone", "taken"))
    mine = {"CNAME": b"example.org", "terms/notes.html": b"mine", taken: b"mine now"}
    write_tree(tmp_path / "site", mine)
    second = run("site", "--json", cwd=project(tmp_path, schema=obj(kept=TEXT))).json
    assert (second["directory"], second["removed"]) == ("site", ["gone/index.html", "taken/index.html", gone])
    assert "assets/site.css" in second["unchanged"]
    assert mine.items() <= snapshot(tmp_path / "site").items()


def test_a_file_in_the_way_stops_everything(tmp_path):
    outcome = run("site", cwd=project(tmp_path, schema=obj(a=TEXT), files={"site/index.html": "mine"}))
    assert (outcome.status, "site-foreign-file" in outcome.stderr) == (2, True)
    assert snapshot(tmp_path / "site") == {"index.html": b"mine"}


@pytest.mark.parametrize("folder", ["ontology", "ontology/site", "decisions/site"])
def test_the_folders_of_the_ontology_and_the_records_are_refused(tmp_path, folder):
    before = snapshot(project(tmp_path, records=[record()]))
    outcome = run("site", "--output", folder, cwd=tmp_path)
    assert (outcome.status, "site-misplaced" in outcome.stderr) == (2, True)
    assert snapshot(tmp_path) == before


@pytest.mark.long
def test_a_file_without_the_notice_is_removed_only_while_it_has_the_listed_digest(tmp_path):
    run("site", cwd=project(tmp_path, schema=obj(a=TEXT)))
    digest = hashlib.sha256(b"{}\n").hexdigest()
    files = {"old/deep/same.json": b"{}\n", "crlf.json": b"{}\r\n", "edited.json": b"[]\n", "../outside.json": b"{}\n"}
    with (write_tree(tmp_path / "site", files) / ".odrgen-site").open("a") as manifest:
        manifest.writelines(f"{name}\t{digest}\n" for name in files)
    assert run("site", "--json", cwd=tmp_path).json["removed"] == ["crlf.json", "old/deep/same.json"]
    assert not (tmp_path / "site/old").exists()
