import csv
import io
import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from projects import NAMESPACE, TEXT, obj, project, record
from support import run, write_tree

TURTLE = """
```turtle odr annotations
t:Book t:size 007 ; t:note "=1+1", " @sum", "-5", "two\\nlines"@en-GB .
t:Shelf t:size 7 ; t:weight 1.50 .
```
"""
CLASSES = '[class.Shelf]\ndefinition = "Holds books."\n[class.Book]\ndefinition = "A bound text."'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    records = [record(CLASSES) + TURTLE, record('[class.Loan]\ndefinition = "A lending."', status="proposed")]
    schema = obj(state={"enum": ["in", "out"]}, title={"anyOf": [TEXT, {"type": "integer"}]})
    return project(tmp_path_factory.mktemp("query"), schema=schema, records=records)


def rows(folder, sparql, *options):
    outcome = run("query", sparql, "--format", "csv", *options, cwd=folder)
    assert outcome.status == 0, outcome.stderr
    return [[cell.replace(NAMESPACE, "") for cell in row] for row in csv.reader(io.StringIO(outcome.stdout))][1:]


def test_decisions_are_queried_with_the_terms_and_nothing_is_written(folder):
    sparql = "SELECT ?term ?id { [ odr:declares ?term ; dct:identifier ?id ] . ?term a owl:Class }"
    table = "term     id\n-------  --------\nt:Book   ODR-0001\nt:Shelf  ODR-0001\n2 rows\n"
    assert run("query", sparql, cwd=folder).stdout == table
    assert ["Loan", "ODR-0002"] in rows(folder, sparql, "--include-proposed")
    assert not (folder / "ontology").exists()


@pytest.mark.parametrize(
    ("sparql", "expected"),
    [
        ("SELECT ?s { ?s t:size [] } ORDER BY DESC(?s)", [["Shelf"], ["Book"]]),
        ('SELECT ?x { VALUES ?x { "b" "} ORDER BY" "a b" "a" } } # ORDER BY', [["a"], ["a b"], ["b"], ["} ORDER BY"]]),
        ("SELECT ?s ?n { ?s t:size ?n }", [["Book", "007"], ["Shelf", "7"]]),
        ("SELECT ?w (3 / 2 AS ?half) { ?s t:weight ?w }", [["1.50", "1.5"]]),
        ("SELECT ?n { ?s t:note ?n }", [["' @sum"], ["-5"], ["'=1+1"], ["two\nlines"]]),
        ("CONSTRUCT { [] t:of ?s } { ?s t:size [] }", [["_:b1", "of", "Book"], ["_:b2", "of", "Shelf"]]),
        ("ASK { t:Book a owl:Class }", [["true"]]),
    ],
)
def test_answers(folder, sparql, expected):
    assert rows(folder, sparql) == expected


def test_describe_gives_triples(folder):
    assert ["Book", "size", "007"] in rows(folder, "DESCRIBE t:Book")


@pytest.mark.long
def test_json_is_the_w3c_form(folder):
    sparql = 'SELECT ?s ?n ?none { ?s t:note ?n FILTER (LANG(?n) != "") }'
    note = {"type": "literal", "value": "two\nlines", "xml:lang": "en-GB"}
    assert run("query", sparql, "--json", cwd=folder).json == {
        "head": {"vars": ["s", "n", "none"]},
        "results": {"bindings": [{"s": {"type": "uri", "value": f"{NAMESPACE}Book"}, "n": note}]},
    }
    assert run("query", "ASK { t:Loan ?p ?o }", "--format", "json", cwd=folder).json == {"head": {}, "boolean": False}


@pytest.mark.long
def test_a_query_may_be_a_file_or_standard_input(folder):
    saved = "\ufeff# Is it there?\r\nASK { t:Book a owl:Class }\r\n".encode()
    write_tree(folder, {"my query.rq": saved})
    assert run("query", "my query.rq", cwd=folder).stdout == "true\n"
    assert run("query", "-", cwd=folder, stdin=saved).stdout == "true\n"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("sparql", "message"),
    [
        ("SELECT * { SERVICE <urn:x:elsewhere> { ?s ?p ?o } }", "sparql-remote"),
        ("SELECT * FROM <urn:x:elsewhere> { ?s ?p ?o }", "sparql-remote"),
        ("DELETE WHERE { ?s ?p ?o }", "sparql-syntax"),
        ("SELECT ?x { BIND (t:unknown(1) AS ?x) }", "unknown"),
        ("absent.rq", "absent.rq does not exist"),
    ],
)
def test_refusals(folder, sparql, message):
    outcome = run("query", sparql, cwd=folder)
    assert (outcome.status, outcome.stdout) == (2, "")
    assert message in outcome.stderr


@pytest.mark.filterwarnings("error")
def test_too_many_rows_are_refused(folder, monkeypatch):
    monkeypatch.setattr("odrgen.rdf.sparql.store.ROW_LIMIT", 3)
    assert "query-too-many-rows" in run("query", "SELECT * { ?s ?p ?o }", cwd=folder).stderr


def started(folder, sparql, seed="0", **options):
    command = [sys.executable, "-m", "odrgen", "query", sparql]
    environment = os.environ | {"PYTHONHASHSEED": seed}
    return subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, **options)


@pytest.mark.long
@pytest.mark.parametrize(
    "sparql",
    ["SELECT * { ?s ?p ?o } ORDER BY ?p LIMIT 90", "SELECT ?p (SAMPLE(?o) AS ?one) { ?s ?p ?o } GROUP BY ?p LIMIT 20"],
)
def test_every_run_gives_the_same_rows(folder, sparql):
    [output] = {started(folder, sparql, seed).communicate()[0] for seed in "123"}
    assert output.endswith(b"0 rows\n")


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_an_endless_query_can_be_interrupted(folder):
    patterns = " ".join(f"?s{n} ?p{n} ?o{n} ." for n in range(6))
    heeded = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # In a background job, SIGINT starts ignored.
    with started(folder, f"SELECT (COUNT(*) AS ?n) {{ {patterns} }}", preexec_fn=heeded) as process:
        try:
            time.sleep(3)
            process.send_signal(signal.SIGINT)
            assert process.wait(10) == 130
        finally:
            process.kill()
