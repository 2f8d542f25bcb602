import pytest

from projects import project, record
from support import run, snapshot, write_tree

DECIDERS = "SELECT ?who { [ prov:wasAttributedTo/rdfs:label ?who ] }"
LOG = {"1-a.md": "# A\n\nDeciders: Ada\n", "2-b.md": "# B\n\nDeciders: Grace\n"}


def answers(folder, sparql, *options):
    outcome = run("query", sparql, "--format", "csv", *options, cwd=folder)
    assert outcome.status == 0, outcome.stderr
    return outcome.stdout.split()[1:]


@pytest.mark.parametrize(
    ("place", "options", "expected"),
    [
        ("docs/adr", (), ["Ada", "Grace"]),
        ("docs/adr", ("--exclude", "2-*"), ["Ada"]),
        ("log", ("--root", "log"), ["Ada", "Grace"]),
        (".", ("--root", "."), ["Ada", "Grace"]),
    ],
)
def test_records_are_queried_with_no_project_and_nothing_is_written(tmp_path, place, options, expected):
    write_tree(tmp_path / place, LOG)
    before = snapshot(tmp_path)
    assert answers(tmp_path, DECIDERS, *options) == expected
    assert snapshot(tmp_path) == before


def test_the_variable_names_the_records_only_where_there_is_no_project(tmp_path, monkeypatch):
    monkeypatch.setenv("ADR_GRAPH_ROOT", str(write_tree(tmp_path / "log", LOG)))
    assert answers(tmp_path, DECIDERS) == ["Ada", "Grace"]
    assert answers(project(tmp_path / "own", records=[record(deciders="Alan")]), DECIDERS) == ["Alan"]


def test_some_of_a_projects_records_keep_its_iris_and_lose_the_others_parts(tmp_path):
    records = [
        record(deciders=name) + f"\n## Options\n\n- {option}\n" for name, option in (("Ada", "Poll"), ("Al", "Push"))
    ]
    folder = project(tmp_path, records=records)
    sparql = "SELECT ?label { [ rdfs:label ?label ] . <https://example.org/t/record/ODR-0001> a odr:Record }"
    assert answers(folder, sparql, "--exclude", "*0002*") == ["Ada", "Poll"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((DECIDERS,), "odrgen init"),
        ((DECIDERS,), "--root"),
        ((DECIDERS, "--root", "gone"), "gone does not exist"),
        (("q.rq", "--root", "log"), "q.rq:"),
    ],
)
def test_what_cannot_be_queried_is_bad_input(tmp_path, arguments, words):
    write_tree(tmp_path, {"log/1-a.md": "# A", "q.rq": "SELECT ?x {"})
    outcome = run("query", *arguments, cwd=tmp_path)
    assert outcome.status == 2
    assert words in outcome.stderr
