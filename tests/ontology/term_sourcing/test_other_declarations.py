import pytest

from projects import TEXT, Emitted, obj, project, record
from support import run, write_tree

SCHEMA = obj(binding={"enum": ["Hard", "Soft"]}, cover={"enum": ["Soft", "Hard"]}, note=TEXT)
LOAN = """
[class.Loan]
definition = "A book on loan."
[property.start]
definition = "Its first day."
range = "date"
[property.end]
definition = "Its last day."
range = "date"
[property.state]
definition = "Where it stands."
scheme = "State"
[scheme.State.concepts]
Out = "With the reader."
Late = { broader = "Out", notation = "L" }
Overdue = { replaced-by = "Late" }
"""


def turtle(graph, text, **front):
    return record(**front) + f"```turtle odr {graph}\n{text}\n```\n"


def emitted(folder, *records):
    return Emitted(project(folder, schema=SCHEMA, records=records))


def results(folder, declarations, data):
    project(folder, records=[record(LOAN + declarations)])
    prefixes = "@prefix t: <https://example.org/t/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .\n"
    outcome = run("validate-exemplar", "--update", "a.ttl", cwd=write_tree(folder, {"a.ttl": prefixes + data}))
    assert outcome.status == 0, outcome.stderr
    return (folder / "a-expected-report.ttl").read_text()


@pytest.mark.long
def test_a_record_pins_a_scheme_for_every_equal_list(tmp_path):
    out = emitted(
        tmp_path, record('[scheme.Binding]\npaths = "binding"\nsteward = "The bindery"\nconcepts.Hard = "Stiff."')
    )
    assert out.typed("skos:ConceptScheme") == out["t:cover", "odr:valueScheme"] == {"t:Binding"}
    assert out.typed("skos:Concept") == {"t:Binding:Hard", "t:Binding:Soft"}
    assert (out["t:Binding:Hard", "skos:definition"], out["t:Binding", "odr:steward"]) == ({"Stiff."}, {"The bindery"})


@pytest.mark.parametrize(
    ("declarations", "data", "reported"),
    [
        ("", 't:state "Late"', "sh:InConstraintComponent"),
        ("", 't:state "Overdue"', "sh:Warning"),
        ("", 't:state "L"', "sh:conforms true"),
        (
            '[shape.Order]\ntarget = "Loan"\nproperty.start.less-than = "end"\nseverity = "Info"',
            't:start "2026-02-02"^^xsd:date ; t:end "2026-02-01"^^xsd:date',
            "sh:Info",
        ),
        (
            '[shape.Year]\ntarget = "Loan"\nmessage = "Too early."\n'
            "sparql = \"SELECT $this { $this t:start ?day FILTER (?day < '2000-01-01'^^xsd:date) }\"",
            't:start "1999-01-01"^^xsd:date',
            "Too early.",
        ),
        (
            '[shape.Lost]\ntarget = "Loan"\nrule = "CONSTRUCT { $this t:state \'Lost\' } WHERE { $this a t:Loan }"',
            't:state "Out"',
            'sh:value "Lost"',
        ),
        ('[class.Keyed]\ndefinition = "K."\nkey = ["start", "state"]', 'a t:Keyed ; t:state "L"', "part of its key"),
    ],
)
def test_declared_constraints_are_enforced(tmp_path, declarations, data, reported):
    assert reported in results(tmp_path, declarations, f"<urn:x> a t:Loan ; {data} .")


def test_advice_reaches_the_annotations_of_any_term(tmp_path):
    out = emitted(tmp_path, record('[annotation.note]\nform-hint = { fr = "Bref." }\nexamples = ["Torn", 2]'))
    assert (out["t:note", "advice:formHint"], out["t:note", "skos:example"]) == ({"Bref."}, {"Torn", "2"})
    assert b"Bref" not in (tmp_path / "ontology/t-classes.ttl").read_bytes()


@pytest.mark.long
def test_turtle_adds_terms_that_cite_their_record_and_outlive_it(tmp_path):
    block = "t:Odd a owl:Class . t:note rdfs:seeAlso t:Odd ."
    live = emitted(tmp_path, turtle("classes", block))
    assert (live["t:Odd", "dct:source"], live["t:note", "rdfs:seeAlso"]) == ({"t:record/ODR-0001#decision"}, {"t:Odd"})
    retired = emitted(tmp_path, turtle("classes", block, status="superseded"))
    assert (retired["t:Odd", "owl:deprecated"], retired["t:note", "rdfs:seeAlso"]) == ({"true"}, set())


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (turtle("classes", "t:A a owl:Class .\nt:B a ."), "11:7: error rdf-syntax"),
        (turtle("clases", ""), "9:1: error declaration-graph"),
        (record('[shape.S]\nsparql = "SELECT $this { nope:a }"'), "11:1: error sparql-syntax"),
        (record('[shape.S]\nsparql = "ASK {}"'), "11:1: error sparql-syntax: this must be a SELECT"),
        (record('[shape.S]\nsparql = "SELECT * { SERVICE <urn:x> {} }"'), "11:1: error sparql-remote"),
        (record('[shape.S.property.nte]\ncardinality = "1"'), "10:1: error term-unknown"),
        (record('[scheme.S.concepts.a]\nbroader = "b"'), "11:1: error term-unknown"),
        (
            record('[scheme.S]\nconcepts = ["Hard"]\n[property.b]\npaths = "binding"\nscheme = "S"'),
            "14:1: error term-scheme",
        ),
    ],
)
def test_faults_are_reported_at_their_line_in_the_record(tmp_path, text, fault):
    outcome = run("emit", cwd=project(tmp_path, schema=SCHEMA, records=[text]))
    assert outcome.status == 2
    assert f"ODR-0001-x.md:{fault}" in outcome.stderr
