"""Classes that can have no member, and properties whose kinds clash."""

import pytest

import odrgen
from projects import adopting

APART = "t:A owl:disjointWith t:B . "


def on(name, restriction):
    return f"[ a owl:Restriction ; owl:onProperty t:{name} ; owl:{restriction} ]"


def under(*parents):
    return f"t:X rdfs:subClassOf {', '.join(parents)} . "


def findings(folder, turtle):
    return odrgen.check(project=adopting(folder, turtle), only="coherence").gates[0].findings


SOME_A, SOME_B = on("p", "someValuesFrom t:A"), on("p", "someValuesFrom t:B")
EMPTY = [
    under("owl:Nothing"),
    APART + under("t:A", "t:C") + "t:B owl:equivalentClass t:C .",
    under("t:A", "t:C") + "[] a owl:AllDisjointClasses ; owl:members ( t:A t:B t:C ) .",
    under("t:A", "t:B") + "t:U owl:disjointUnionOf ( t:A t:B ) .",
    under("t:A", "[ owl:complementOf t:A ]"),
    APART + under("[ owl:intersectionOf ( t:A t:B ) ]"),
    APART + under("t:A", "t:C", "t:D") + "t:B owl:equivalentClass [ owl:intersectionOf ( t:C t:D ) ] .",
    under("[ owl:unionOf ( t:A t:B ) ]") + "t:X owl:disjointWith t:A, t:B .",
    APART + under("t:B", on("q", "minCardinality 1")) + "t:q rdfs:subPropertyOf t:p . t:p rdfs:domain t:A .",
    APART + under(SOME_A) + "t:q owl:inverseOf t:p ; rdfs:domain t:B .",
    APART + under(SOME_A, on("p", "allValuesFrom t:B")),
    APART + under(SOME_A, SOME_B) + "t:p a owl:FunctionalProperty .",
    APART + under("t:A", on("p", "someValuesFrom t:C")) + f"t:B owl:equivalentClass {on('p', 'someValuesFrom t:C')} .",
    under(on("p", "minCardinality 2"), on("p", "cardinality 1")),
    under(SOME_A, on("p", "maxQualifiedCardinality 0 ; owl:onClass t:C")) + "t:A rdfs:subClassOf t:C .",
    under(on("p", "someValuesFrom xsd:integer")) + "t:p rdfs:range xsd:string .",
]
POSSIBLE = [
    APART + under("[ owl:unionOf ( t:A t:B ) ]", "t:A"),
    APART + under(SOME_A, SOME_B, on("p", "maxCardinality 2")),
    APART + under(on("p", "allValuesFrom t:A"), on("p", "allValuesFrom t:B")),
    APART + under("t:B", on("p", "minCardinality 0")) + "t:p rdfs:domain t:A .",
    APART + under("t:B", SOME_A) + "t:q rdfs:subPropertyOf t:p ; rdfs:domain t:A .",
    under(on("p", "minCardinality 2"), on("p", "maxQualifiedCardinality 1 ; owl:onClass t:A")),
    under(on("p", "someValuesFrom t:X")),
    under("t:A", "t:B") + "[] a owl:AllDifferent ; owl:members ( t:A t:B ) .",
    under("owl:Nothing") + "t:X owl:deprecated true .",
    "t:p a owl:ObjectProperty ; rdfs:subPropertyOf t:r . t:q a owl:DatatypeProperty ; rdfs:subPropertyOf t:r .",
]


@pytest.mark.parametrize("turtle", EMPTY)
def test_a_class_without_members_is_found(tmp_path, turtle):
    assert [finding.message[:22] for finding in findings(tmp_path, turtle)] == ["t:X can have no member"]


@pytest.mark.parametrize("turtle", POSSIBLE)
def test_what_can_hold_is_not_reported(tmp_path, turtle):
    assert findings(tmp_path, turtle) == ()


def test_the_root_cause_is_explained_and_its_dependants_counted(tmp_path):
    dependants = f"t:Kid rdfs:subClassOf t:X . t:Haver rdfs:subClassOf {on('q', 'someValuesFrom t:Kid')} ."
    turtle = APART + under("t:Mid", "t:Aside") + f"t:Mid rdfs:subClassOf {SOME_A} . t:X rdfs:subClassOf t:B ."
    [finding] = findings(tmp_path, f"{turtle} t:p rdfs:domain t:A . {dependants}")
    assert [line.strip() for line in finding.message.splitlines()] == [
        "t:X can have no member, since nothing is both t:B and t:A:",
        "t:X rdfs:subClassOf t:B",
        "t:X rdfs:subClassOf t:Mid",
        "t:Mid rdfs:subClassOf [ owl:onProperty t:p ; owl:someValuesFrom t:A ]",
        "t:p rdfs:domain t:A",
        "t:A owl:disjointWith t:B",
    ]
    assert finding.remedy.endswith("2 other classes have none because of it: t:Haver, t:Kid")


@pytest.mark.parametrize(
    ("turtle", "severity"),
    [
        ("t:p rdfs:subPropertyOf t:mid . t:mid rdfs:subPropertyOf t:q . t:q owl:inverseOf t:r .", "error"),
        ("t:q a owl:ObjectProperty ; owl:equivalentProperty t:p .", "error"),
        ("t:p owl:equivalentProperty rdfs:label .", "warning"),
    ],
)
def test_a_clash_of_kinds_is_reported_once(tmp_path, turtle, severity):
    [finding] = findings(tmp_path, f"t:p a owl:DatatypeProperty . {turtle}")
    assert (str(finding.code), finding.severity) == ("ontology-property-kind-clash", severity)
