"""SPARQL constraints, and the advanced features that pySHACL runs."""

import random
from decimal import Decimal
from fractions import Fraction

import pytest

from odrgen.base.diagnostics import OdrgenError
from odrgen.ontology.emitters.constraint_shapes import as_shacl
from odrgen.ontology.model.constraints import MultipleOf
from odrgen.rdf.shacl.engine import Engine, PyshaclEngine
from odrgen.rdf.terms import literal, term_text
from shacl_graphs import graph, validate

DECLARED = ':O sh:declare [ sh:prefix "x" ; sh:namespace "urn:x:"^^xsd:anyURI ] .'
DOUBLE = """:double a sh:SPARQLFunction ; sh:parameter [ sh:path <urn:x/n> ] ; sh:returnType xsd:integer ;
    sh:select "SELECT ($n * 2 AS ?result) WHERE { }" ."""


def selected(query, values):
    shapes = f"{DECLARED} :S sh:targetObjectsOf :p ; sh:sparql [ sh:prefixes :O ; sh:select {literal(query)} ] ."
    return sorted(term_text(result.focus) for result in validate(shapes, f":a :p {values} .").results)


@pytest.mark.parametrize(
    ("where", "values", "expected"),
    [
        ("FILTER ($this > 5)", "4, 6, 007, :b", ["007", "6"]),
        ("FILTER (STRLEN(STR($this)) = 3)", "7, 007, 1.0, 1.50", ["007", "1.0"]),
        ("FILTER (DATATYPE($this) = xsd:byte)", '1, "2"^^xsd:byte', ["2"]),
        ("FILTER (?n > 2) . BIND ($this * 2 AS ?n) # )\n FILTER (?n < 6)", "1, 2, 3", ["2"]),
        ("BIND ($this * $this AS ?n) FILTER (!BOUND(?n))", f'{10**15}, "a"', ["a"]),
        ("FILTER ($this * $this > 1)", f"1, {10**15}", [str(10**15)]),
        ('FILTER ($this = "no values here) minus }")', '"no values here) minus }", "a"', ["no values here) minus }"]),
        ("x:a x:p $this, 007", "007, 7", ["007", "7"]),
        ("x:a x:p $this, 007", "7", []),
        ("?s x:p $this FILTER (false)", "1", []),
    ],
)
def test_a_query_sees_literals_as_they_are_written(where, values, expected):
    assert selected(f"SELECT $this WHERE {{ {where} }}", values) == expected


@pytest.mark.long
@pytest.mark.parametrize("factor", ["0.25", "3", "1.5", "80", "0.123456789", "0.0000000000000000000007"])
def test_the_query_for_multiple_of_is_exact(factor):
    rng = random.Random(factor)
    multiples = [Fraction(factor) * rng.randrange(-(10**digits), 10**digits) for digits in (1, 2, 9, 18, 19, 40)]
    offsets = (0, Fraction(1, 10), Fraction(1, 10**17), Fraction(1, 10**30))
    numbers = {multiple + offset for multiple in [0, *multiples] for offset in offsets}
    texts = {f"{Decimal(f'{number * 10**30}e-30'):f}".rstrip("0").rstrip("."): number for number in numbers}
    shapes = graph(":S sh:targetObjectsOf :p .")
    shapes.describe("<urn:x:S>", as_shacl(MultipleOf(Decimal(factor))))
    results = Engine(shapes).validate(graph(f":a :p {', '.join(texts)} .")).results
    assert {term_text(r.focus) for r in results} == {text for text, n in texts.items() if n % Fraction(factor)}


def test_a_solution_gives_its_value_path_and_message():
    query = "SELECT $this ?value (x:q AS ?path) { $this $PATH ?value FILTER (?value != '$PATH') }"
    shapes = f"""{DECLARED} :S sh:targetNode :a ; sh:path ( :p [ sh:inversePath :q ] :r ) ;
        sh:sparql [ sh:prefixes :O ; sh:message "{{$this}} has {{?value}}"@en ; sh:select "{query}" ] ."""
    (result,) = validate(shapes, ':a :p :b . :c :q :b ; :r "$PATH", "v" .').results
    assert (result.path, result.value, result.messages) == ("<urn:x:q>", '"v"', ('"urn:x:a has v"@en',))


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("$this x:q ?v", ["b"]),
        ("?v x:q $this", ["c"]),
        ("$this x:q x:c", ["b"]),
        ("?s x:absent ?o", []),
        ("OPTIONAL { $this x:q ?v } FILTER (!BOUND(?v))", ["c"]),
        ("{ $this x:q ?v } UNION { $this x:absent ?v }", ["b"]),
        ("FILTER NOT EXISTS { $this x:q ?v }", ["c"]),
        ("$this x:absent* ?v", ["b", "c"]),
        ("{ SELECT $this (COUNT(?v) AS ?n) { $this x:q ?v } GROUP BY $this } FILTER (?n = 1)", ["b"]),
    ],
)
def test_a_node_is_passed_over_only_if_it_can_have_no_solution(where, expected):
    assert selected(f"SELECT $this {{ {where} }}", ":b, :c . :b :q :c") == [f"urn:x:{name}" for name in expected]


def test_an_aggregate_has_a_solution_where_nothing_matches():
    assert selected("SELECT (COUNT(?v) AS ?value) { $this x:absent ?v }", ":b") == ["urn:x:b"]


@pytest.mark.parametrize(
    ("where", "problem"),
    [
        ("FILTER (x:unknown($this))", "cannot be checked: .* calls <urn:x:unknown>"),
        ("FILTER EXISTS { ?s x:absent ?o FILTER (xsd:date(?o) > 1) }", "calls xsd:date"),
        ("GRAPH $shapesGraph { ?s ?p ?o }", r"cannot be checked: .*shapesGraph, an optional feature"),
        ("?s x:absent $this MINUS { ?s ?p 1 }", "ill-formed: its query uses MINUS"),
    ],
)
def test_a_query_that_cannot_be_run_is_no_pass(where, problem):
    with pytest.raises(OdrgenError, match=problem):
        selected(f"SELECT $this {{ {where} }}", "1")


@pytest.mark.long
@pytest.mark.parametrize(
    ("condition", "function"),
    [("$value > $above", ""), ("x:double($value) > 2 * $above", DOUBLE)],
    ids=["plain", "call"],
)
def test_each_value_of_a_components_parameter_is_a_constraint(condition, function):
    shapes = f"""{DECLARED} {function} :Above a sh:ConstraintComponent ; sh:parameter [ sh:path <urn:x/above> ] ;
        sh:validator [ sh:prefixes :O ; sh:message "Not over {{$above}}" ; sh:ask "ASK {{ FILTER ({condition}) }}" ] .
        :S sh:targetNode 5 ; <urn:x/above> 1, 7, 2, 8 ."""
    assert [result.messages for result in validate(shapes, "").results] == [('"Not over 7"',), ('"Not over 8"',)]


def test_a_component_needs_its_mandatory_parameters_and_a_validator():
    component = ":K a sh:ConstraintComponent ; sh:parameter [ sh:path :k ], [ sh:path :m ; sh:optional true ] ."
    never = f'{component} :K sh:validator [ sh:ask "ASK {{ FILTER (false) }}" ] .'
    assert validate(f"{never} :S sh:targetNode 1 ; :m 1 .", "").conforms
    assert not validate(f"{never} :S sh:targetNode 1 ; :k 1 .", "").conforms
    with pytest.raises(OdrgenError, match="no SPARQL validator"):
        validate(f"{component} :S sh:targetNode 1 ; :k 1 .", "")


def test_only_the_entailment_of_rules_is_accepted():
    assert validate(":O sh:entailment sh:Rules .", "").conforms
    with pytest.raises(OdrgenError, match=r"shacl-failed.*entailment/RDFS"):
        validate(":O sh:entailment <http://www.w3.org/ns/entailment/RDFS> .", "")


def test_a_query_that_reports_a_failure_gives_no_verdict():
    with pytest.raises(OdrgenError, match=r"<urn:x:S> failed: it bound \?failure"):
        selected("SELECT $this (true AS ?failure) { }", "1")


@pytest.mark.parametrize(
    "declaration",
    [
        'sh:prefix "x" ; sh:namespace "urn:x:> SELECT $this { SERVICE <urn:x:g> { } } #"',
        'sh:prefix "x: <urn:x:> SELECT $this { SERVICE <urn:x:g> { } } #" ; sh:namespace "urn:x:"',
        r'sh:prefix "x" ; sh:namespace "urn:x:\\u003E"',
    ],
)
def test_a_prefix_declaration_cannot_add_to_a_query(declaration):
    with pytest.raises(OdrgenError, match="ill-formed"):
        Engine(graph(f":O sh:declare [ {declaration} ] ."))


def test_service_is_refused_behind_declared_prefixes():
    with pytest.raises(OdrgenError, match="shacl-network"):
        selected("SELECT $this { SERVICE x:g { } }", "1")


# In each case the node that has `:p 1` fails, and the one that has `:p 2` does not.
FEATURES = {
    "rule": """:S sh:targetClass :Low ; sh:class :Never . :R sh:targetSubjectsOf :p ; sh:rule [ a sh:SPARQLRule ;
        sh:prefixes :O ; sh:construct "CONSTRUCT { $this a x:Low } WHERE { $this x:p 1 }" ] .""",
    "rule with a condition": """:S sh:targetSubjectsOf :p ; sh:class :High ; sh:rule [ a sh:TripleRule ;
        sh:condition :Two ; sh:subject sh:this ; sh:predicate rdf:type ; sh:object :High ] .
        :Two sh:property [ sh:path :p ; sh:hasValue 2 ] .""",
    "target": """:S a sh:NodeShape ; sh:class :Never ;
        sh:target [ a sh:SPARQLTarget ; sh:prefixes :O ; sh:select "SELECT ?this { ?this x:p 1 }" ] .""",
    "target type": """:Having a sh:SPARQLTargetType ; rdfs:subClassOf sh:Target ; sh:parameter [ sh:path <urn:x/n> ] ;
        sh:prefixes :O ; sh:select "SELECT ?this { ?this x:p $n }" .
        :S a sh:NodeShape ; sh:class :Never ; sh:target [ a :Having ; <urn:x/n> 1 ] .""",
    "function": f"""{DOUBLE} :S sh:targetSubjectsOf :p ; sh:severity sh:Warning ;
        sh:sparql [ sh:prefixes :O ; sh:select "SELECT $this {{ $this x:p ?n FILTER (x:double(?n) = 2) }}" ] .""",
    "expression": """:isTwo a sh:SPARQLFunction ; sh:parameter [ sh:path <urn:x/n> ] ; sh:returnType xsd:boolean ;
        sh:ask "ASK { FILTER ($n = 2) }" . :S sh:targetSubjectsOf :p ; sh:expression [ :isTwo ( [ sh:path :p ] ) ] .""",
    "component": """:Above a sh:ConstraintComponent ; sh:parameter [ sh:path <urn:x/above> ] ;
        sh:validator [ a sh:SPARQLAskValidator ; sh:message "Low" ; sh:ask "ASK { FILTER ($value > $above) }" ] .
        :S sh:targetSubjectsOf :p ; sh:or ( [ sh:path :p ; <urn:x/above> 1 ] [ sh:class :Never ] ) .""",
}


@pytest.mark.long
@pytest.mark.parametrize("node", [":a", "_:a"])
@pytest.mark.parametrize("feature", FEATURES)
def test_an_advanced_feature_gives_pyshacls_results(feature, node):
    shapes, data = graph(DECLARED + FEATURES[feature]), graph(f"{node} :p 1 . :b :p 2 .")
    verdict = Engine(shapes).validate(data)
    assert [result.focus for result in verdict.results] == data.subjects("<urn:x:p>", min(o for _, _, o in data))
    assert verdict == PyshaclEngine(shapes).validate(data)


@pytest.mark.parametrize("engine", [Engine, PyshaclEngine])
def test_a_constant_in_a_query_keeps_its_lexical_form(engine):
    number = "007"
    shapes = f"""{DECLARED} :S sh:targetNode :a ;
        sh:rule [ a sh:SPARQLRule ; sh:prefixes :O ; sh:construct "CONSTRUCT {{ $this x:q {number} }} WHERE {{ }}" ] ;
        sh:sparql [ sh:prefixes :O ; sh:select "SELECT $this ?value {{ $this x:p {number} ; x:q ?value }}" ] ."""
    (result,) = engine(graph(shapes)).validate(graph(f":a :p {number} .")).results
    assert term_text(result.value) == "007"


@pytest.mark.parametrize(
    "feature",
    [
        'sh:target [ a sh:SPARQLTarget ; sh:prefixes :O ; sh:select "SELECT ?this { ?this x:p ?n FILTER x:odd(?n) }" ]',
        'sh:rule [ a sh:SPARQLRule ; sh:prefixes :O ; sh:construct "CONSTRUCT { $this x:q 1 } { FILTER x:odd(1) }" ]',
        'sh:sparql [ sh:prefixes :O ; sh:select "SELECT $this { FILTER x:odd(x:double(1)) }" ]',
    ],
)
def test_an_unknown_function_is_no_pass_in_what_pyshacl_runs(feature):
    with pytest.raises(OdrgenError, match="calls <urn:x:odd>"):
        validate(f"{DECLARED} {DOUBLE} :S a sh:NodeShape ; sh:targetNode :a ; {feature} .", ":a :p 1 .")


def test_pyshacl_logs_nothing(caplog):
    with pytest.raises(OdrgenError, match="shacl-failed"):
        PyshaclEngine(graph(":S sh:targetNode :a ; sh:minCount 1 .")).validate(graph(""))
    assert caplog.records == []
