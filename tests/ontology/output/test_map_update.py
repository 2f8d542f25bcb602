"""`odrgen terms` and the `term-map` gate. Which names are proposed is tested with the naming rules."""

import csv
import re
import subprocess

import pytest

import odrgen
from projects import NAMESPACE, TEXT, Emitted, array, obj, project, record, term_map
from support import run, snapshot, write_tree

SCHEMA = obj(due=TEXT, home=obj(street=TEXT), work=obj(street=TEXT))
ROWS = ["$,,Loan,", "due,due,,", "home,home,Place,", "home.street,street,,", "work,work,Place,", "work.street,street,,"]


def mapped(folder, schema=SCHEMA, rows=ROWS, **others):
    return project(folder, schema=schema, terms=term_map(*rows), **others)


def grown(**keys):
    return obj(**SCHEMA["properties"] | keys)


def stored_rows(folder):
    return list(csv.DictReader((folder / "terms.csv").read_text("utf-8-sig").splitlines()))


def warnings(folder):
    """Return each warning of `terms` by its code, as its line and the lines of its message."""
    found = odrgen.load(folder).terms().warnings
    assert set(found) <= set(odrgen.check(project=folder, only="term-map").gates[0].findings)
    return {str(w.code): (w.location.line, *map(str.strip, w.message.splitlines())) for w in found}


def test_a_preview_writes_nothing_and_says_that_iris_will_move(tmp_path):
    before = snapshot(project(tmp_path, schema=SCHEMA))
    outcome = run("terms", cwd=tmp_path)
    assert (outcome.status, snapshot(tmp_path)) == (0, before)
    for text in (
        "home.street",
        "6 paths",
        "4 properties: 4 new, 1 shared",
        "moves the generated IRIs",
        "empty its cell",
    ):
        assert text in outcome.stdout


@pytest.mark.long
def test_a_long_preview_ends_in_its_summary_and_json_has_every_row(tmp_path):
    project(tmp_path, schema=obj(**{f"key{number}": TEXT for number in range(200)}))
    lines = run("terms", cwd=tmp_path).stdout.splitlines()
    assert len(lines) < 45
    assert "... and 171 more; --json gives them all" in lines
    report = run("terms", "--json", cwd=tmp_path).json
    assert (len(report["rows"]), report["ok"], report["applied"], report["file"]) == (201, False, False, "terms.csv")


def test_the_stored_format(tmp_path):
    """Users commit this file, so its header, paths and order are kept for ever."""
    definition = obj(binding={"enum": ["Hard", "Soft"]})
    schema = obj(title=TEXT, books=array({"$ref": "#/$defs/Book"}), **{"=total": TEXT, "a.b": TEXT, "c,d": TEXT})
    project(tmp_path, schema=schema | {"$defs": {"Book": definition}})
    assert run("terms", "--apply", cwd=tmp_path).status == 0
    header, *lines, last = (tmp_path / "terms.csv").read_bytes().decode().split("\n")
    assert (header, last) == ("path,property,class,scheme", "")
    paths = ["$", "$.=total", r"a\.b", "books[]", '"c,d"', "title", "$defs.Book", "$defs.Book.binding"]
    assert [line.rsplit(",", 3)[0] for line in lines] == paths
    assert lines[-3:-1] == ["title,title,,", "$defs.Book,,Book,"]


@pytest.mark.long
def test_the_first_apply_adds_a_file_and_a_line_and_the_second_nothing(tmp_path):
    before = snapshot(project(tmp_path, schema=SCHEMA))
    assert run("terms", "--check", cwd=tmp_path).status == 1
    assert "Created terms.csv, for 6 paths." in run("terms", "--apply", cwd=tmp_path).stdout
    after = snapshot(tmp_path)
    assert after.keys() - before.keys() == {"terms.csv"}
    assert after["odrgen.toml"] == before["odrgen.toml"].replace(b'.json"\n', b'.json"\nterms = "terms.csv"\n')
    assert run("terms", "--apply", cwd=tmp_path) == (0, "Every path has a row in terms.csv.\n", "")
    assert (snapshot(tmp_path), run("terms", "--check", cwd=tmp_path).status) == (after, 0)


def test_neither_file_changes_if_one_cannot(tmp_path, monkeypatch):
    before = snapshot(project(tmp_path, schema=SCHEMA))
    monkeypatch.setattr("os.access", lambda path, mode: path.name != "odrgen.toml")
    assert "file-unwritable" in run("terms", "--apply", cwd=tmp_path).stderr
    assert snapshot(tmp_path) == before


def test_a_file_that_the_project_does_not_name_is_left_alone(tmp_path):
    before = snapshot(project(tmp_path, schema=SCHEMA, files={"terms.csv": "term,definition\n"}))
    assert "warning map-in-the-way" in run("terms", cwd=tmp_path).stderr
    outcome = run("terms", "--apply", cwd=tmp_path)
    assert (outcome.status, snapshot(tmp_path)) == (2, before)
    assert "error map-in-the-way" in outcome.stderr


@pytest.mark.parametrize("name", ["names/map.tsv", "map.md", "map.json", "map.yaml", "map.xlsx", "empty.csv"])
def test_a_map_that_is_named_but_absent_or_empty_is_created(tmp_path, name):
    before = snapshot(project(tmp_path, schema=SCHEMA, settings=f'terms = "{name}"', files={"empty.csv": ""}))
    assert [run("terms", flag, cwd=tmp_path).status for flag in ("--check", "--apply", "--check")] == [1, 0, 0]
    assert {file for file, content in snapshot(tmp_path).items() if content != before.get(file)} == {name}


@pytest.mark.long
def test_rows_for_a_workbook_are_printed_to_paste(tmp_path):
    odrgen.load(project(tmp_path, schema=SCHEMA, settings='terms = "map.xlsx"')).terms(apply=True)
    before = snapshot(write_tree(tmp_path, {"schema.json": grown(fine=TEXT)}))
    outcome = run("terms", "--apply", cwd=tmp_path)
    assert (outcome.status, outcome.stdout, snapshot(tmp_path)) == (2, "fine\tfine\t\t\n", before)
    assert "table-uneditable" in outcome.stderr


def test_a_dictionary_alone_has_paths(tmp_path):
    odrgen.load(project(tmp_path, dictionary="path,type\ndue,date\n")).terms(apply=True)
    assert [row["path"] for row in stored_rows(tmp_path)] == ["$", "due"]


def test_a_project_with_no_paths_is_told_so(tmp_path):
    outcome = run("terms", cwd=project(tmp_path, records=[record()]))
    assert (outcome.status, "map-no-paths" in outcome.stderr) == (2, True)


def test_apply_and_check_exclude_each_other(tmp_path):
    assert run("terms", "--apply", "--check", cwd=project(tmp_path, schema=SCHEMA)).status == 2
    assert not (tmp_path / "terms.csv").exists()


@pytest.mark.long
def test_a_loaded_project_goes_on_with_the_new_names(tmp_path):
    loaded = odrgen.load(project(tmp_path, schema=SCHEMA))
    question = "ASK { t:street a owl:DatatypeProperty }"
    assert not loaded.query(question).boolean
    assert loaded.explain("home.street").term != "t:street"
    assert loaded.terms(apply=True).ok
    assert loaded.query(question).boolean
    assert loaded.explain("home.street").term == "t:street"


def test_counts_tell_new_names_from_those_that_the_map_has(tmp_path):
    counts = run("terms", "--json", cwd=mapped(tmp_path, grown(fine=TEXT, street=TEXT))).json["counts"]
    assert counts["property"] == {"total": 2, "new": 1, "shared": 1}


@pytest.mark.long
def test_two_branches_that_each_add_a_key_merge(tmp_path):
    versions = {"ours": grown(fine=TEXT), "base": SCHEMA, "theirs": grown(note=TEXT)}
    for name, schema in versions.items():
        odrgen.load(mapped(tmp_path / name, schema)).terms(apply=True)
    subprocess.run(["git", "merge-file", *(f"{name}/terms.csv" for name in versions)], cwd=tmp_path, check=True)
    paths = ["$", "due", "fine", "home", "home.street", "note", "work", "work.street"]
    assert [row["path"] for row in stored_rows(tmp_path / "ours")] == paths


@pytest.mark.long
@pytest.mark.parametrize(
    ("properties", "details"),
    [
        ({"due": None}, ["line 3: due"]),
        ({"due": None, "deadline": TEXT}, ["line 3: due may now be deadline"]),
        ({"due": None, "dueOn": TEXT, "fine": TEXT}, ["line 3: due may now be dueOn"]),
        ({"due": None, "fee": TEXT, "note": TEXT}, ["line 3: due"]),
        ({"due": None, "dates": obj(due=TEXT)}, ["line 3: due may now be dates.due"]),
        (
            {"work": None, "office": obj(street=TEXT)},
            ["line 6: work may now be office", "line 7: work.street may now be office.street"],
        ),
    ],
)
def test_rows_whose_path_is_gone_share_a_warning_that_suggests_new_paths(tmp_path, properties, details):
    schema = obj(**{key: value for key, value in grown(**properties)["properties"].items() if value})
    line, _, *listed = warnings(mapped(tmp_path, schema))["map-path-gone"]
    assert (f"line {line}", listed) == (details[0].partition(":")[0], details)
    assert details[0] in run("emit", cwd=tmp_path).stderr


def test_cells_that_name_nothing_share_a_warning(tmp_path):
    mapped(tmp_path, rows=["$,loan,Loan,", "due,due,Date,Dates", *ROWS[2:]])
    assert warnings(tmp_path) == {
        "map-idle-cell": (
            2,
            "there is nothing for 3 cells to name:",
            "line 2: the property loan, but $ is not a key",
            "line 3: the class Date, but due holds no objects",
            "line 3: the scheme Dates, but due lists no values",
        )
    }


@pytest.mark.long
def test_a_cell_that_a_row_now_needs_is_proposed_but_not_written(tmp_path):
    before = snapshot(mapped(tmp_path, grown(due={"enum": ["Soon", "Late"]})))
    line, _, detail = warnings(tmp_path)["map-empty-cell"]
    assert (line, detail.rpartition(" ")[0]) == (3, "line 3: due needs the scheme")
    assert (run("terms", "--apply", cwd=tmp_path).status, snapshot(tmp_path)) == (0, before)


def test_a_dash_keeps_a_generated_name_with_no_warning(tmp_path):
    assert warnings(mapped(tmp_path, rows=["$,,-,", *ROWS[1:]])) == {}


def test_the_gate_warns_of_paths_with_no_row_and_is_skipped_without_a_map(tmp_path):
    folders = (project(tmp_path / "a", schema=SCHEMA), mapped(tmp_path / "b"), mapped(tmp_path / "c", rows=ROWS[:-2]))
    gates = [odrgen.check(project=folder, only="term-map").gates[0] for folder in folders]
    assert [gate.status for gate in gates] == ["skipped", "passed", "warned"]
    assert "map-no-row: the term map has no row for 2 paths" in str(*gates[2].findings)


@pytest.mark.long
def test_init_recommends_the_step_for_a_schema(tmp_path):
    write_tree(tmp_path, {"schema.json": SCHEMA})
    assert "odrgen terms" in run("init", "--schema", "schema.json", cwd=tmp_path).stdout
    assert not (tmp_path / "terms.csv").exists()


USED = obj(first_name=TEXT, home=obj(street=TEXT, kind={"enum": ["flat", "house"]}), work=obj(street=TEXT))
STREET = f"<{NAMESPACE}home.street>"


@pytest.mark.long
@pytest.mark.parametrize(
    "user",
    [
        {"records": [record('[shape.S]\ntarget = "t-class:work"\nproperty."home.street".max-length = 3')]},
        {"records": [record('[property.line]\ndefinition = "L."\nparents = "home.street"')]},
        {"records": [record('[question.Q]\ntext = "Q?"\nsparql = "ASK { ?x t:home.street ?y }"\nexpect = false')]},
        {"records": [record() + "```turtle odr classes\nt:home.street rdfs:seeAlso t:first_name .\n```\n"]},
        {"settings": 'exemplars = "data"', "files": {"data/a.ttl": f"<urn:a> {STREET} 1 ."}},
        {"settings": 'exemplars = "data"', "files": {"data/a-expected-report.ttl": f"[] <urn:path> {STREET} ."}},
        {
            "records": [record('[resolve."home.street"]\nuse = "glossary"')],
            "glossary": "id,label,definition\nhome.street,Home street,Where one lives.\n",
        },
        {"settings": 'ontologies = "own.ttl"', "files": {"own.ttl": f"<urn:a> <urn:b> {STREET} ."}},
    ],
)
def test_a_generated_name_that_the_project_uses_is_kept(tmp_path, user):
    project(tmp_path, schema=USED, **user)
    for arguments in ((), ("--apply",)):
        assert re.search(r"t:home\.street, in \S+, would be \w*treet", run("terms", *arguments, cwd=tmp_path).stderr)
    properties = {row["path"]: row["property"] for row in stored_rows(tmp_path)}
    assert (properties["home.street"], properties["work.street"]) == ("-", "street")
    assert Emitted(tmp_path)["t:shape/home.street", "sh:path"] == {"t:home.street"}
    assert warnings(tmp_path) == {}


@pytest.mark.long
def test_every_kind_of_term_in_use_outlives_the_first_map(tmp_path):
    before = Emitted(project(tmp_path, schema=USED), "derived/t-ontology.ttl")
    concept = min(before.typed("skos:Concept"))
    used = ["t:first_name", "t:home", "t:class/Document", "t:class/home", concept]
    data = "".join(f"<urn:a> <urn:b> <{NAMESPACE}{term[2:]}> .\n" for term in used)
    project(tmp_path, schema=USED, settings='exemplars = "data"', files={"data/a.ttl": data})
    [warning] = odrgen.load(tmp_path).terms(apply=True).warnings
    assert (str(warning.code), "keep 4 generated names" in warning.message) == ("map-name-kept", True)
    subjects = {subject for subject, _, _ in Emitted(tmp_path, "derived/t-ontology.ttl").triples}
    assert subjects >= {*used, "t:street"}


def test_a_top_level_key_in_use_does_not_lose_its_name_to_another_path(tmp_path):
    schema = obj(note=TEXT, a=obj(note=obj(x=TEXT)), b=obj(note=obj(x=TEXT)), c=obj(note=TEXT))
    project(tmp_path, schema=schema, settings='exemplars = "a.ttl"', files={"a.ttl": f"<urn:a> <{NAMESPACE}note> 1 ."})
    properties = {row["path"]: row.get("property") for row in odrgen.load(tmp_path).terms().rows}
    assert (properties["note"], properties["c.note"], properties["a.note"]) == ("note", "note", "noteDetails")


@pytest.mark.long
def test_a_term_that_the_glossary_defines_by_its_path_keeps_its_definition(tmp_path):
    glossary = "id,label,definition\nlab.code,Lab's code,Of a lab.\nlab.site,Lab's site,Where a lab is.\n"
    alike = obj(code=TEXT, site=obj(street=TEXT))
    schema = obj(lab=alike, sample=alike)
    for current in (schema, obj(**schema["properties"], batch=alike)):
        inputs = {"terms": (tmp_path / "terms.csv").read_text()} if current is not schema else {}
        odrgen.load(project(tmp_path, schema=current, glossary=glossary, **inputs)).terms(apply=True)
        rows, emitted = {row["path"]: row for row in stored_rows(tmp_path)}, Emitted(tmp_path)
        assert emitted[f"t:{rows['lab.code']['property']}", "skos:definition"] == {"Of a lab."}
        assert emitted[f"t:{rows['lab.site']['class']}", "skos:definition"] == {"Where a lab is."}
    assert rows["batch.code"]["property"] == rows["sample.code"]["property"]
