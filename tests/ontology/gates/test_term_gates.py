"""The gates on other vocabularies' terms and on retired ones."""

import pyoxigraph
import pytest

import odrgen
from odrgen.ontology.gates.known_terms import known_names, split_term
from odrgen.rdf import namespaces
from projects import TEXT, obj, project, record, term_map

UNKNOWN, MISCAST = "ontology-unknown-outside-term", "ontology-outside-term-kind"
CLASS = '[class.A]\ndefinition = "An a."\n'
PROPERTY = '[property.p]\ndefinition = "A p."\n'
SELECT = '[shape.S]\ntarget = "A"\nsparql = """\nSELECT $this {{\n  {}\n}}"""'


def turtle(text, graph="classes"):
    return f"\n```turtle odr {graph}\n{text}\n```\n"


def findings(folder, gate, **inputs):
    [result] = odrgen.check(project=project(folder, **inputs), only=gate).gates
    assert result.ok
    return result.findings


def line_at(finding):
    return finding.location.path.read_text("utf-8").splitlines()[finding.location.line - 1]


def declaring(text, block=""):
    return {"records": [record(text) + block]}


def mapping(*rows):
    return {"schema": obj(a=TEXT, b=obj(c=TEXT), e={"enum": ["x"]}), "terms": term_map("a,a", *rows)}


@pytest.mark.parametrize(
    ("inputs", "code", "written", "meant"),
    [
        (declaring(CLASS + 'parents = "prov:Entty"'), UNKNOWN, "prov:Entty", "prov:Entity"),
        (declaring(CLASS + 'matches = "https://schema.org/Persn"'), UNKNOWN, "Persn", "schema:Person"),
        (declaring('[class."foaf:Persn"]'), UNKNOWN, "foaf:Persn", "foaf:Person"),
        (declaring(CLASS + SELECT.format("$this foaf:nme ?x")), UNKNOWN, "foaf:nme", "foaf:name"),
        (declaring(CLASS, turtle("t:A\n  rdfs:subClassOf\n  org:Sit .")), UNKNOWN, "org:Sit", "org:Site"),
        (declaring(CLASS, turtle("t:A\n  owl:sameas t:A .")), UNKNOWN, "owl:sameas", "owl:sameAs"),
        (declaring(CLASS, turtle("t:A dct:date\n  '1'^^xsd:gyear .")), UNKNOWN, "xsd:gyear", "xsd:gYear"),
        (mapping("b.c,schema:PostalCode"), UNKNOWN, "schema:PostalCode", "schema:postalCode"),
        (mapping("e,e,,schema:GenderTyp"), UNKNOWN, "schema:GenderTyp", "schema:GenderType"),
        (mapping("b,org:Organization"), MISCAST, "org:Organization", "org:organization"),
        (mapping("b,b,schema:event"), MISCAST, "schema:event", "schema:Event"),
        (declaring(PROPERTY + 'range = "dcat:dataset"'), MISCAST, "dcat:dataset", "dcat:Dataset"),
        (declaring(PROPERTY + 'parents = "org:Role"'), MISCAST, "org:Role", "org:role"),
        (
            {"glossary": "label,definition,exactMatch\nA,An a.,\nB,A b.,https://schema.org/Persn"},
            UNKNOWN,
            "Persn",
            "schema:Person",
        ),
    ],
)
def test_a_wrong_outside_term_is_reported_at_its_line(tmp_path, inputs, code, written, meant):
    [finding] = findings(tmp_path, "outside-terms", **inputs)
    assert (str(finding.code), finding.severity) == (code, "warning")
    assert written in finding.message
    assert written in line_at(finding)
    assert f"Did you mean {meant!r}?" in finding.remedy


def test_a_term_is_reported_once_at_its_first_use(tmp_path):
    twice = f'{CLASS}parents = "prov:Entty"\n[class.B]\ndefinition = "A b."\nparents = ["prov:Entty"]'
    [finding] = findings(tmp_path, "outside-terms", **declaring(twice))
    assert line_at(finding) == 'parents = "prov:Entty"'


def test_a_term_that_a_new_name_inherits_is_reported_where_it_is_written(tmp_path):
    records = [record(CLASS + 'parents = "prov:Entty"'), record('[class.B]\nreplaces = "A"')]
    [finding] = findings(tmp_path, "outside-terms", records=records)
    assert line_at(finding) == 'parents = "prov:Entty"'


def test_a_misuse_is_reported_where_it_is_one(tmp_path):
    both = f'{CLASS}parents = "foaf:Agent"\n{PROPERTY}parents = ["foaf:Agent"]'
    [finding] = findings(tmp_path, "outside-terms", **declaring(both))
    assert line_at(finding) == 'parents = ["foaf:Agent"]'


def test_right_terms_documents_and_history_are_not_reported(tmp_path):
    block = turtle(
        "t:A rdfs:subClassOf dcat:DatasetSeries, schema:3DModel ; rdf:_2 dct:ISO639-2 ; vcard:anything 'a^^<x>' ;\n"
        "  rdfs:seeAlso <https://schema.org/docs/about.html>, <http://www.w3.org/ns/prov#> .\n"
        "t:p rdfs:range geo:wktLiteral, xsd:language, rdf:langString ."
    ) + turtle("t:S a sh:NodeShape ; sh:minlength 1 .", "shapes")
    old = record('[class.Old]\ndefinition = "Old."\nparents = "prov:Entty"', status="superseded")
    assert findings(tmp_path, "outside-terms", records=[record(CLASS + PROPERTY) + block, old]) == ()


def unknown_among(terms):
    parts = set(filter(None, map(split_term, terms)))
    assert parts
    return {name for namespace, name in parts if name not in known_names(namespace, [name])}


@pytest.mark.long
def test_every_term_that_odrgen_writes_is_known():
    spaces = (space for space in vars(namespaces).values() if isinstance(space, namespaces.Namespace))
    assert unknown_among(term for space in spaces for term in vars(space).values()) == set()


@pytest.mark.parametrize(
    ("name", "faults"),
    [("dcat3.rdf", set()), ("gistCore.ttl", set()), ("dcat-ap-shapes.ttl", {"shape"}), ("pd.ttl", {"Label"})],
)
def test_published_ontologies_raise_only_their_own_faults(real_data, name, faults):
    path = real_data / "ontologies" / name
    quads = pyoxigraph.parse(path=path, base_iri=path.as_uri(), lenient=True)
    assert unknown_among({str(term) for quad in quads for term in quad.triple}) == faults


TERMS = f'{CLASS}{PROPERTY}[scheme.G]\ndefinition = "A g."\nconcepts = ["x"]\n'
RENAME = '[property.q]\nreplaces = "p"\n'
QUESTION = '[question.Q]\ntext = "Any?"\nexpect = true\nsparql = "{}"'


@pytest.mark.parametrize(
    ("use", "block", "change", "written", "told"),
    [
        (SELECT.format("$this t:p ?x"), "", RENAME, "t:p", "ODR-0002 has replaced by t:q"),
        (SELECT.format("$this t:p ?x"), "", "[deprecate.p]", "t:p", "ODR-0002 has retired"),
        (QUESTION.format("PREFIX my: <https://example.org/t/> ASK { ?s my:p ?o }"), "", RENAME, "my:p", "t:q"),
        ("", turtle("t:A rdfs:label 'a' .\nt:p a owl:FunctionalProperty ; rdfs:label 'p' ."), RENAME, "t:p", "t:q"),
        ("", turtle("t:S sh:sparql [\n sh:select 'SELECT $this { $this t:p 1 }' ] .", "shapes"), RENAME, "t:p", "t:q"),
        (SELECT.format("$this ?p t:G:x"), "", '[scheme.H]\nreplaces = "G"', "t:G:x", "ODR-0002 has replaced by t:H:x"),
    ],
)
def test_a_use_of_a_retired_term_is_reported_at_its_line(tmp_path, use, block, change, written, told):
    [finding] = findings(tmp_path, "retired-terms", records=[record(TERMS + use) + block, record(change)])
    assert (str(finding.code), finding.severity) == ("term-retired", "warning")
    assert written in line_at(finding)
    assert finding.message.endswith(told)


def test_comments_strings_bridges_and_records_out_of_force_may_name_a_retired_term(tmp_path):
    records = [
        record(TERMS + SELECT.format("$this t:q 't:p' # t:p")) + turtle("t:A dct:replaces t:p ."),
        record(RENAME + '[shape.Move]\ntarget = "A"\nrule = "CONSTRUCT { $this t:q ?x } { $this t:p ?x }"'),
        record(SELECT.format("$this t:p ?x").replace("shape.S", "shape.Old"), status="superseded"),
    ]
    assert findings(tmp_path, "retired-terms", records=records) == ()
