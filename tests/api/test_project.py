"""`odrgen.load`: it compiles once, and gives what the commands give."""

import json
from collections import Counter

import pytest
from rdflib import RDF, Literal, URIRef

import odrgen
from odrgen.api import compiled_project
from odrgen.records.reading import folders
from projects import NAMESPACE, TEXT, obj, project, record
from repositories import commit, new_repository
from support import run, write_tree

PROFILES = '[profiles.short]\noverlays = ["short.json"]\n[profiles.other]\noverlays = ["other.json"]'
FILES = {"short.json": obj(["title"]), "other.json": obj(["note"]), "book.json": {"note": "Torn"}}
CLASSES = "SELECT ?class ?none { ?class a owl:Class }"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    records = [
        record('[class.Shelf]\ndefinition = "Holds books."'),
        record('[class.Loan]\ndefinition = "A book that is out."', status="proposed"),
    ]
    monkeypatch.chdir(tmp_path)
    return project(tmp_path, schema=obj(title=TEXT, note=TEXT), records=records, settings=PROFILES, files=FILES)


def codes(operation):
    with pytest.raises(odrgen.OdrgenError) as caught:
        operation()
    return [str(diagnostic.code) for diagnostic in caught.value.diagnostics]


@pytest.mark.long
@pytest.mark.parametrize("proposed", [False, True])
def test_methods_give_the_json_of_their_commands(folder, proposed):
    loaded, flags = odrgen.load(include_proposed=proposed), ["--include-proposed"] * proposed
    assert loaded.emit().directory.name == ("ontology-preview" if proposed else "ontology")
    assert loaded.site().written
    results = {
        ("emit",): loaded.emit(),
        ("site",): loaded.site(),
        ("check",): loaded.check(),
        ("explain", "Shelf"): loaded.explain("Shelf"),
        ("query", CLASSES): loaded.query(CLASSES),
    }
    for command, result in results.items():
        assert json.loads(json.dumps(result.as_json())) == run(*command, *flags, "--json").json
    assert ((URIRef(f"{NAMESPACE}Loan"), None) in loaded.query(CLASSES).rows) == proposed


@pytest.mark.long
def test_turtle_is_what_the_commands_write(folder):
    loaded = odrgen.load()
    loaded.emit()
    assert loaded.graph_turtle("ui").encode() == (folder / "ontology/derived/t-ui.ttl").read_bytes()
    assert loaded.graph_turtle("validation", profile="short") == run("compose", "--profile", "short").stdout
    assert len(loaded.graph("validation", profile="short")) > len(loaded.graph("validation"))
    assert codes(lambda: loaded.graph("ui", profile="short")) == ["output-unknown-graph"]
    assert loaded.lift_turtle("book.json") == run("lift", "book.json").stdout


@pytest.mark.long
def test_each_set_of_profiles_is_compiled_once(folder, monkeypatch):
    compiled, compile_project = [], compiled_project.compile_project

    def counting(project_file, **options):
        compiled.append(sorted(options["profiles"]))
        return compile_project(project_file, **options)

    monkeypatch.setattr(compiled_project, "compile_project", counting)
    loaded = odrgen.load()
    for _ in range(2):
        (
            loaded.emit(),
            loaded.check(),
            loaded.site(),
            loaded.graph("ui"),
            loaded.query("ASK {}"),
            loaded.explain("Shelf"),
        )
        loaded.validate("book.json"), loaded.lift("book.json"), loaded.validate("book.json", profile="short")
    assert compiled == [["other", "short"], [], ["short"]]


def test_check_reads_each_record_once(folder, monkeypatch):
    reads, read_sources = Counter(), folders.read_sources
    monkeypatch.setattr(
        folders, "read_sources", lambda paths, tree: reads.update(p.name for p in paths) or read_sources(paths, tree)
    )
    assert odrgen.check(only="decision-integrity").gates[0].summary.startswith("2 records")
    assert reads == {"ODR-0001-x.md": 1, "ODR-0002-x.md": 1}


@pytest.mark.long
def test_a_broken_overlay_stops_only_what_uses_it(folder):
    write_tree(folder, {"other.json": "{"})
    loaded = odrgen.load()
    for graph in (loaded.lift("book.json"), odrgen.lift("book.json", profile="short")):
        assert Literal("Torn") in set(graph.objects())
    assert loaded.validate("book.json").ok
    assert not odrgen.validate("book.json", profile="short").ok
    for command, invalid in (("lift", 0), ("validate", 1)):
        profiles = ([], ["--profile", "short"], ["--profile", "other"])
        assert [run(command, "book.json", *option).status for option in profiles] == [0, invalid, 2]
    broken = codes(lambda: loaded.lift("book.json", profile="other"))
    assert broken == codes(loaded.emit) == codes(loaded.compile) == ["json-syntax"]


def test_an_unknown_profile_names_the_known_ones(folder):
    with pytest.raises(odrgen.OdrgenError, match="The profiles are: other, short"):
        odrgen.load().lift("book.json", profile="long")


def test_a_project_outlives_a_change_of_working_folder(folder, monkeypatch):
    loaded = odrgen.load(".")
    monkeypatch.chdir(folder.parent)
    assert (loaded.file, loaded.profiles) == (folder / "odrgen.toml", ("other", "short"))
    assert loaded.emit().directory == folder / "ontology"


def test_changing_a_graph_does_not_change_the_project(folder):
    loaded = odrgen.load()
    loaded.graph("classes").remove((None, None, None))
    assert (URIRef(f"{NAMESPACE}Shelf"), RDF.type, None) in loaded.graph("classes")


def test_query_results(folder):
    loaded = odrgen.load()
    result = loaded.query("SELECT ?n { VALUES ?n { 3 1 2 } }", limit=2)
    assert (result.variables, result.rows, result.total_rows) == (("n",), ((Literal(1),), (Literal(2),)), 3)
    assert (result.as_json()["truncated"], result.as_csv().split(), result.boolean) == (True, ["n", "1", "2"], None)
    assert repr(result) == "<odrgen.QueryResult variables=('n',) total_rows=3>"
    assert loaded.query("ASK { t:Shelf a owl:Class }").boolean is True
    assert repr(loaded.query("ASK { t:Shelf a t:Shelf }")) == "<odrgen.QueryResult boolean=False>"
    with pytest.raises(odrgen.OdrgenError, match=r"report\.rq:1"):
        loaded.query("SELECT", source="report.rq")
    with pytest.raises(ValueError, match="limit"):
        loaded.query("ASK {}", limit=-1)


def test_a_report_never_replaces_a_document(folder):
    loaded = odrgen.load()
    loaded.validate("book.json", profile="short", report="report.ttl")
    report = (folder / "report.ttl").read_text("utf-8")
    assert "sh:conforms false" in report
    assert codes(lambda: loaded.validate("report.ttl", report="report.ttl")) == ["file-unwritable"]
    assert (folder / "report.ttl").read_text("utf-8") == report


@pytest.mark.long
def test_diff_compares_with_a_revision(folder):
    odrgen.emit()
    commit(new_repository(folder))
    assert odrgen.load().diff("HEAD").same
    added = [subject.name for subject in odrgen.load(include_proposed=True).diff("HEAD").subjects]
    assert "t:Loan" in added
