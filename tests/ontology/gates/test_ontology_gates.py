"""Each gate passes a sound project, and fails one with a single fault, at the line of the fault."""

import pytest

import odrgen
from projects import TEXT, obj, project, record

SOUND = """
[class.Tool]
definition = "A thing to work with."
[property.size]
definition = "How big it is."
domain = "Tool"
range = "xsd:integer"
[scheme.Grade]
definition = "How good it is."
concepts = ["good", "poor"]
"""
FAULT = "# fault"


def turtle(graph, text):
    return f"\n```turtle odr {graph}\n{text}\n```\n"


def judged(folder, gate, *records, **options):
    project(folder, records=[record(SOUND), *records], **options)
    return odrgen.check(project=folder, only=gate).gates[0]


def line_at(found):
    return found.location.path.read_text("utf-8").splitlines()[found.location.line - 1]


SHAPE = "t:S a sh:NodeShape ;\n  "
FAULTS = [
    ("graph-separation", "graph-misplaced", "classes", "t:Tool sh:closed true ."),
    ("graph-separation", "graph-misplaced", "shapes", "t:X a owl:Class ."),
    ("graph-separation", "graph-misplaced", "annotations", "t:Tool sh:name 'x' ."),
    ("graph-separation", "graph-undeclared-target", "shapes", SHAPE + "sh:targetClass t:Absent ."),
    ("declared-once", "ontology-redeclared", "classes", "t:Tool a owl:Class ."),
    ("declared-once", "ontology-redeclared", "vocabularies", "t:size a skos:Concept ."),
    ("definitions", "ontology-no-label", "vocabularies", "t:c a skos:Concept ."),
    ("definitions", "ontology-no-definition", "classes", "t:X a owl:Class ; rdfs:label 'x' ; skos:definition ' ' ."),
    ("dangling-terms", "ontology-dangling", "classes", "t:Tool rdfs:label 'x' ;\n  rdfs:subClassOf t:Absent ."),
    ("dangling-terms", "ontology-dangling", "annotations", "t:Tol skos:example 'x' ."),
    ("dangling-terms", "ontology-dangling", "shapes", SHAPE + "sh:property [\n sh:path t:absent ] ."),
    ("record-citations", "citation-unresolved", "classes", "t:Tool dct:source t-record:ODR-0001\\#absent ."),
    ("record-citations", "citation-unresolved", "classes", "t:Tool dct:source t-record:ODR-0001 ."),
    ("class-cycles", "ontology-class-cycle", "classes", "t:Tool rdfs:subClassOf t:Tool ."),
    ("class-cycles", "ontology-class-cycle", "classes", "t:A rdfs:subClassOf t:B . t:B rdfs:subClassOf t:A ."),
    ("property-kinds", "ontology-mixed-property", "classes", "t:size a owl:ObjectProperty ."),
    ("property-kinds", "ontology-mixed-property", "classes", "t:other owl:inverseOf t:size ."),
    ("skos-integrity", "skos-disjoint-kinds", "vocabularies", "t:Grade a skos:Concept ."),
    ("skos-integrity", "skos-disjoint-kinds", "vocabularies", "t:Grade skos:member t:c ."),
    ("skos-integrity", "skos-label-clash", "vocabularies", "t:c skos:prefLabel 'x'@en ; skos:altLabel 'x'@en ."),
    ("skos-integrity", "skos-label-clash", "vocabularies", "t:c skos:prefLabel 'x'@en, 'y'@EN ."),
    (
        "skos-integrity",
        "skos-relation-clash",
        "vocabularies",
        "t:a skos:broader t:b . t:c skos:narrower t:b ;\n  skos:related t:a .",
    ),
    (
        "skos-integrity",
        "skos-relation-clash",
        "vocabularies",
        "t:b skos:exactMatch t:a, t:c .\nt:a skos:broadMatch t:c .",
    ),
    ("skos-integrity", "skos-shared-notation", "vocabularies", "t:c skos:inScheme t:Grade ; skos:notation 'good' ."),
    ("skos-integrity", "skos-broader-cycle", "vocabularies", "t:a skos:broader t:b ; skos:narrower t:b ."),
    ("shacl-syntax", "shacl-ill-formed", "shapes", SHAPE + "sh:property [ sh:path t:size ;\n sh:minCount 'one' ] ."),
    ("shacl-syntax", "shacl-ill-formed", "shapes", "t:S a sh:PropertyShape ."),
    ("shacl-syntax", "shacl-ill-formed", "shapes", "t:S a sh:NodeShape ; sh:path t:size ."),
    ("shacl-syntax", "shacl-ill-formed", "shapes", SHAPE + "sh:pattern '(' ."),
    ("shacl-syntax", "shacl-ill-formed", "shapes", SHAPE + "sh:sparql [ sh:message 'x' ] ."),
    ("shacl-syntax", "sparql-syntax", "shapes", SHAPE + "sh:sparql [ sh:select 'SELECT $this { $this t:a 1 }' ] ."),
    ("shacl-syntax", "shacl-unknown-property", "shapes", SHAPE + "sh:minlength 1 ."),
    ("banned-constructs", "ontology-banned", "classes", "t:Tool owl:sameAs <urn:x:y> ."),
    ("banned-constructs", "ontology-banned", "classes", "t:Tool rdfs:subClassOf [\n a owl:Restriction ] ."),
]
BANS = '[gates]\nbanned = ["owl:sameAs", "owl:Restriction"]'


@pytest.mark.parametrize(("gate", "code", "graph", "text"), FAULTS)
def test_a_fault_is_found_at_its_line(tmp_path, gate, code, graph, text):
    result = judged(tmp_path, gate, record() + turtle(graph, f"# sound\n{text} {FAULT}\n# sound"), settings=BANS)
    assert [str(found.code) for found in result.findings] == [code]
    assert line_at(result.findings[0]).endswith(FAULT)
    assert result.status == ("warned" if code == "shacl-unknown-property" else "failed")


@pytest.mark.long
def test_sound_blocks_pass_every_gate(tmp_path):
    blocks = (
        turtle("classes", "t:size a owl:FunctionalProperty . t:Tool rdfs:isDefinedBy <https://example.org/t/graph/x> .")
        + turtle("classes", "t:Saw a owl:Class ; rdfs:label 'Saw' ; skos:definition 'Cuts.' ; rdfs:subClassOf t:Tool .")
        + turtle("vocabularies", "t:c a skos:Concept ; skos:prefLabel 'x'@en, 'x'@fr ; skos:notation 'good' .")
        + turtle("shapes", "t:Tool a sh:NodeShape ; sh:property [ sh:path t:size ; sh:in (data:one) ] .")
    )
    query = '[shape.Big]\ntarget = "Tool"\nsparql = "SELECT $this { $this t:size 0 }"'
    settings = f'{BANS}\n[prefixes]\ndata = "https://example.org/t/data/"'
    odrgen.emit(project=project(tmp_path, records=[record(SOUND), record(query) + blocks], settings=settings))
    assert [str(found) for gate in odrgen.check(project=tmp_path).gates for found in gate.findings] == []


@pytest.mark.parametrize(("graph", "kind"), [("classes", "owl:Class"), ("shapes", "sh:NodeShape")])
def test_two_blocks_that_declare_one_term_are_both_named(tmp_path, graph, kind):
    declaring = record() + turtle(graph, f"t:X a {kind} .")
    (found,) = judged(tmp_path, "declared-once", declaring, declaring).findings
    assert "ODR-0003 declares t:X, and so does ODR-0002" in found.message


def test_a_cycle_of_declared_classes_points_at_a_declaration(tmp_path):
    classes = "".join(f'[class.{a}]\ndefinition = "x"\nparents = "{b}"\n' for a, b in ("AB", "BC", "CA"))
    (found,) = judged(tmp_path, "class-cycles", record(classes)).findings
    assert (line_at(found), found.message.count("rdfs:subClassOf")) == ("[class.A]", 3)


def test_a_schema_description_defines_but_an_identity_criterion_does_not(tmp_path):
    schema = obj(told=TEXT | {"description": "Told."}, part=obj(), one=TEXT, two=TEXT)
    declared = '[property.said]\npaths = "told"\n[class.Part]\npaths = "part"\nidentity = "Stays the same."'
    findings = judged(tmp_path, "definitions", record(declared), schema=schema).findings
    assert [(found.severity, found.message.partition(":\n")[0]) for found in findings] == [
        ("error", "t:Part has no definition"),
        ("warning", "no definition for 4 of 4 generated terms"),
    ]


@pytest.mark.parametrize(
    ("status", "deprecated", "ok"),
    [("accepted", False, True), ("proposed", True, False), ("superseded", False, False), ("superseded", True, True)],
)
def test_only_a_deprecated_term_may_cite_a_superseded_record(tmp_path, status, deprecated, ok):
    text = f"t:Tool dct:source t-record:ODR-0002\\#decision ; owl:deprecated {str(deprecated).lower()} ."
    result = judged(tmp_path, "record-citations", record(status=status), record() + turtle("classes", text))
    assert [str(found.code) for found in result.findings] == ([] if ok else ["citation-not-in-force"])


RULES = """
## Rules
### Declares
```toml odr
[class.Saw]
definition = "Cuts."
ufo = "Kind"
identity = "Its blade."
source = "t-record:ODR-0002#cited"
```
#### Example
### Cited
### Later (deferred)
### Deferred: later
### Later - deferred
### By text
**Deferred** until there is data.
### By status
- Status: deferred
### Deferred loading
Deferred loading is not deferred.
### Group
#### Put off [deferred]
#### Forgotten
### Idle
#### Within idle
## Consequences
### Elsewhere
"""


def test_rules_without_effect_are_warned_of(tmp_path):
    result = judged(tmp_path, "rule-coverage", record(kind="pattern") + RULES)
    assert [line_at(found) for found in result.findings] == ["### Deferred loading", "#### Forgotten", "### Idle"]
    assert result.status == "warned"
    assert judged(tmp_path, "rule-coverage", record() + RULES).status == "skipped"


WELL_FORMED = [
    "sh:path ( t:a [ sh:inversePath t:b ] [ sh:alternativePath ( t:a [ sh:zeroOrMorePath t:b ] ) ] ) ; sh:minCount 1",
    "sh:or ( [ sh:datatype xsd:string ] [ sh:class t:Tool, t:Other ] ) ; sh:message 'a', 'b'@en ; sh:in ()",
    "sh:closed true ; sh:ignoredProperties ( rdf:type ) ; sh:languageIn ( 'en' ) ; sh:nodeKind sh:IRI",
    "sh:path t:a ; sh:qualifiedValueShape [ sh:minInclusive 1 ] ; sh:qualifiedMinCount 1 ; sh:targetNode 1",
]
ILL_FORMED = [
    *("sh:minCount 1", "sh:uniqueLang true", "sh:lessThan t:a"),
    *("sh:property [ sh:class t:Tool ]", "sh:node [ sh:path t:a ]", "sh:datatype xsd:string, xsd:date"),
    *("sh:nodeKind t:a", "sh:in t:a", "sh:languageIn ( 1 )", "sh:ignoredProperties ( 'a' )", "sh:closed 'true'"),
    *("sh:targetClass 'a'", "sh:targetNode []", "sh:minLength 1.0", "sh:maxInclusive t:a", "sh:pattern 'a', 'b'"),
    *("sh:class t:Tool ; sh:message 1", "sh:class t:Tool ; sh:severity 'Info'", "sh:or ( [ sh:maxCount 1 ] )"),
    *(f"sh:minCount 1 ; sh:path {path}" for path in ("'a'", "( t:a )", "[]", "t:a, t:b", "[ sh:alternativePath t:a ]")),
    "sh:xone [ rdf:first t:S2 ]",
]


@pytest.mark.long
@pytest.mark.parametrize("shape", WELL_FORMED + ILL_FORMED)
def test_shacl_syntax_agrees_with_pyshacl(tmp_path, shape):
    result = judged(tmp_path, "shacl-syntax", record() + turtle("shapes", f"t:S {shape} ."), schema=obj(a=TEXT))
    assert result.ok == meta_conforms(tmp_path) == (shape in WELL_FORMED)


def meta_conforms(folder):
    """What `pyshacl -m` does before it validates."""
    import rdflib
    from pyshacl.entrypoints import meta_validate

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rdflib, "NORMALIZE_LITERALS", rdflib.NORMALIZE_LITERALS)
        return meta_validate(odrgen.graph("validation", project=folder))[0]
