"""The shacl-syntax gate holds each SPARQL query to what SHACL demands of its role."""

import tarfile

import pytest

import odrgen
from odrgen.rdf.sparql.pre_binding import query_faults
from projects import adopting, project, record

PARAMETER = "sh:parameter [ sh:path t:limit ]"
ROLES = {
    "constraint": "t:S sh:sparql [ sh:select QUERY ] .",
    "ask": f"t:C {PARAMETER} ; sh:validator [ sh:ask QUERY ] .",
    "select": f"t:C {PARAMETER} ; sh:propertyValidator [ sh:select QUERY ] .",
    "rule": "t:S sh:rule [ a sh:SPARQLRule ; sh:construct QUERY ] .",
    "target": "t:S sh:target [ a sh:SPARQLTarget ; sh:select QUERY ] .",
    "target ask": "t:S sh:target [ a sh:SPARQLTarget ; sh:select 'SELECT ?this { ?this ?p 1 }' ; sh:ask QUERY ] .",
    "caller": "t:F a sh:SPARQLFunction ; sh:ask 'ASK { }' . t:S sh:sparql [ sh:select QUERY ] .",
    "target type": f"t:T a sh:SPARQLTargetType ; {PARAMETER} ; sh:select QUERY .",
    "function": f"t:F a sh:SPARQLFunction ; {PARAMETER} ; sh:select QUERY .",
    "example": "t:E a sh:SPARQLExecutable ; sh:select QUERY .",
}


def gate_findings(folder):
    return odrgen.check(project=folder, only="shacl-syntax").gates[0].findings


@pytest.mark.parametrize(
    ("query", "constructs"),
    [
        ("SELECT ?this { ?this ?p ?o }", []),
        ("SELECT ?x ?thisOne { $this ?p ?x }", ["SELECT"]),
        ("SELECT (COUNT($this) AS ?n) { $this ?p ?o }", ["SELECT"]),
        ("SELECT * { ?s ?p ?o OPTIONAL { { ?s ?p [ ?q ($this) ] } UNION { } } }", []),
        ("SELECT * { GRAPH $this { } }", []),
        ("SELECT * { { SELECT * { { SELECT $this { } } } } }", []),
        ("SELECT * { ?s ?p ?o FILTER NOT EXISTS { $this ?p ?o } BIND ($this AS ?x) }", ["SELECT"]),
        ("SELECT $this { { SELECT * { FILTER ($this = 1) } } }", ["subquery $this"]),
        ("SELECT * { { SELECT ?o { $this ?p ?o } } }", ["SELECT", "subquery $this"]),
        ("SELECT $this { FILTER EXISTS { SELECT ?o { $this ?p ?o } } }", ["subquery $this"]),
        ("SELECT $this { $this ?p 1.minus{ $this ?p 2 } }", ["MINUS"]),
        ("SELECT $this { FILTER (!EXISTS { VALUES ?x { 1 } }) }", ["VALUES"]),
        ("SELECT $this { } VALUES ?x { }", ["VALUES"]),
        ("SELECT $this { SERVICE <urn:x> { } }", ["SERVICE"]),
        ("SELECT $this { BIND (1 as $this) }", ["AS $this"]),
        ("SELECT (?s AS ?this) { ?s ?p ?o }", ["AS $this"]),
        ("SELECT $this { ?s ?p ?o } GROUP BY (?s AS ?this)", ["AS $this"]),
        ("SELECT $this (1 AS ?value) { $this <urn:MINUS#> 'VALUES { (1 AS ?this)' # MINUS { SELECT ?x\n }", []),
        ("PREFIX minus: <urn:> SELECT $this { $this minus:values ?minus ; $PATH ?values }", []),
    ],
)
def test_a_constraint_s_faults(query, constructs):
    assert [fault.construct for fault in query_faults(query, {"this"}, returns_this=True)] == constructs


@pytest.mark.parametrize(
    ("role", "query", "named"),
    [
        ("constraint", "SELECT ?x { ?x ?p ?o }", "does not return $this"),
        ("constraint", "SELECT $this { BIND (1 AS ?currentShape) }", "assigns to $currentShape"),
        ("constraint", "SELECT $this ?value { { SELECT $this (1 AS ?value) { } } }", None),
        ("constraint", "SELECT $this { BIND (1 as$x) }", "cannot be checked"),
        ("ask", "ASK { BIND (1 AS ?value) }", "assigns to $value"),
        ("ask", "ASK { { SELECT $this $value { } } }", "pre-bound variable $limit"),
        ("select", "SELECT ?value { $this $PATH ?value }", "does not return $this"),
        ("select", "SELECT $this { BIND (1 AS ?value) }", None),
        ("rule", "CONSTRUCT { $this ?p 1 } { $this ?p 2 MINUS { $this ?p 3 } }", "MINUS"),
        ("target", "SELECT ?x { ?x ?p ?o }", "does not return $this"),
        ("target", "SELECT ?this { VALUES ?x { 1 } BIND (?x AS ?this) }", None),
        ("target type", "SELECT ?this { BIND (1 AS ?this) BIND (1 AS ?limit) }", "assigns to $limit"),
        ("function", "SELECT ?x { VALUES ?x { 1 } }", "VALUES"),
        ("target", "SELECT ?this ?p { ?this ?p 1 }", "exactly one variable"),
        ("target", "SELECT * { ?this a 1 }", None),
        ("target ask", "ASK { BIND (1 AS ?this) }", "assigns to $this"),
        ("target type", "SELECT ?this ?p { ?this ?p $limit }", None),
        ("function", "SELECT * { ?x a 1 }", "exactly one variable"),
        ("function", "SELECT ?x ?y { ?x a ?y }", "exactly one variable"),
        ("function", "SELECT ($limit + 1 AS ?x) { }", None),
        ("caller", "SELECT $this { FILTER (<https://example.org/t/F>($this)) }", None),
        ("caller", "SELECT $this { FILTER (<https://example.org/t/G>($this)) }", "not a known function"),
        ("example", "SELECT ?x { VALUES ?x { 1 } }", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_adopted_query_is_judged_by_its_role(tmp_path, role, query, named):
    statement = ROLES[role].replace("QUERY", repr(query))
    adopting(tmp_path, {"core.ttl": f"t:A a owl:Class .\n{statement}\n"})
    findings = gate_findings(tmp_path)
    assert len(findings) == bool(named)
    for finding in findings:
        assert named in finding.message
        assert finding.location.path.read_text("utf-8").splitlines()[finding.location.line - 1] == statement
        assert finding.remedy
        assert finding.subject.startswith("https://example.org/t/")


def test_each_fault_of_a_record_s_query_has_its_own_subject(tmp_path):
    shape = "[shape.S]\ntarget = 'A'\nsparql = 'SELECT ?x { ?x a t:A MINUS { ?x a t:A } VALUES ?x { 1 } }'"
    project(tmp_path, records=[record(f"[class.A]\ndefinition = 'a'\n{shape}")])
    findings = gate_findings(tmp_path)
    assert sorted(str(finding.code) for finding in findings) == ["sparql-no-this", *["sparql-pre-binding"] * 2]
    assert len({finding.subject for finding in findings}) == 3
    for finding in findings:
        assert finding.location.path.read_text("utf-8").splitlines()[finding.location.line - 1] in shape.split("\n")


@pytest.mark.long
def test_only_the_w3c_cases_that_must_fail_are_refused(tmp_path, real_data):
    with tarfile.open(real_data / "w3c/shacl-tests.tar.xz") as archive:
        files = [file for file in archive if "sparql/" in file.name and file.name.endswith(".ttl")]
        texts = {file.name: archive.extractfile(file).read().decode() for file in files if "manifest" not in file.name}
    assert len(texts) > 20
    for number, (name, text) in enumerate(texts.items()):
        (folder := tmp_path / str(number)).mkdir()
        adopting(folder, {"core.ttl": f"@base <https://w3c.example/> .\n{text}"})
        refused = any(str(finding.code).startswith("sparql-") for finding in gate_findings(folder))
        assert refused == ("sht:Failure" in text), name
