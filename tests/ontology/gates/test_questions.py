import pytest

from odrgen.ontology.gates import competency_questions
from odrgen.ontology.output.corpus import compile_project
from odrgen.project.project_file import load_project
from projects import NAMESPACE, project, record

CLASSES = '[class.Work]\ndefinition = "Any text."\n[class.Book]\ndefinition = "A bound text."\nparents = ["Work"]'
PREFIXES = f"@prefix t: <{NAMESPACE}> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix ex: <urn:x:> .\n"
FILES = {
    "cases/one.ttl": PREFIXES + 'ex:a a t:Book ; t:pages 007 ; t:price 1.50 ; t:due "2024-02-29"^^xsd:date .',
    "cases/more/two.ttl": PREFIXES + 'ex:b a t:Book ; t:title "Emma"@en ; t:lent true ; t:mark 1, "1.0" .',
    "cases/one-expected-report.ttl": PREFIXES + "ex:report a t:Book .",
}
WORKS = "SELECT ?x { ?x a/rdfs:subClassOf t:Work }"


def check(folder, sparql, expect, more="", status="accepted"):
    question = f"[question.Asked]\ntext = 'Which?'\nsparql = '{sparql}'\nexpect = {expect}\n{more}"
    records = [record(CLASSES), record(question, status=status)]
    return competency_questions.check(
        compile_project(load_project(project(folder, records=records, settings='exemplars = "cases"', files=FILES)))
    )


@pytest.mark.parametrize(
    ("sparql", "expect", "more"),
    [
        (WORKS, '["urn:x:b", "ex:a"]', ""),
        (WORKS, '["<urn:x:a>"]', 'exemplars = ["one"]'),
        (WORKS, '["ex:b"]', 'exemplars = ["two.ttl", "more/two"]'),
        ("SELECT ?n ?p ?d { ex:a t:pages ?n ; t:price ?p ; t:due ?d }", "[[7, 1.5, 2024-02-29]]", ""),
        ("SELECT ?n ?p ?d { ex:a t:pages ?n ; t:price ?p ; t:due ?d }", '[["007", "1.50", "2024-02-29"]]', ""),
        ("SELECT ?t ?l ?c ?none { ?x t:title ?t ; t:lent ?l ; a ?c }", '[["Emma", true, "t:Book", ""]]', ""),
        ("SELECT ?m { ?x t:mark ?m }", '["1.0", 1]', ""),
        ("SELECT ?x { ?x a t:Work }", "[]", ""),
        ("ASK { ex:report ?p ?o }", "false", ""),
    ],
)
def test_expected_answers_pass(tmp_path, sparql, expect, more):
    result = check(tmp_path, sparql, expect, more)
    assert (result.findings, result.summary) == ((), "1 of 1 question as expected")


def test_a_failure_shows_missing_and_surplus_rows_at_the_record(tmp_path):
    [finding] = check(tmp_path, WORKS, '["ex:a", "ex:c"]').findings
    assert [line.strip() for line in finding.message.splitlines()[1:]] == ['missing: "ex:c"', "surplus: ex:b"]
    assert finding.location.path.read_text().splitlines()[finding.location.line - 1] == "[question.Asked]"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("sparql", "expect", "more", "code"),
    [
        ("ASK { ex:a a t:Book }", "false", "", "question-other-answer"),
        (WORKS, '["ex:a", "ex:a", "ex:b"]', "", "question-other-answer"),
        ("SELECT ?l { ?x t:lent ?l }", "[1]", "", "question-other-answer"),
        (WORKS, "true", "", "question-misfit"),
        (WORKS, '[["ex:a", 1]]', "", "question-misfit"),
        (WORKS, "[]", 'exemplars = ["three"]', "question-unknown-exemplar"),
        ("DESCRIBE ex:a", "[]", "", "sparql-syntax"),
        ("ASK FROM <urn:x:elsewhere> {}", "true", "", "sparql-remote"),
    ],
)
def test_faults_fail_the_gate(tmp_path, sparql, expect, more, code):
    result = check(tmp_path, sparql, expect, more)
    assert (result.ok, [str(found.code) for found in result.findings]) == (False, [code])


def test_only_live_questions_are_asked(tmp_path):
    assert check(tmp_path, WORKS, "[]", status="proposed").summary == "0 of 0 questions as expected"
