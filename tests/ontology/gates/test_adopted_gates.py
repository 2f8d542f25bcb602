"""The gates judge hand-written files and imports, at the line that states the fault."""

import shutil

import pytest

import odrgen
from projects import TURTLE_PREFIXES, adopting, record
from support import run

FAULT = "# fault"
DESCRIBED = "rdfs:label 'x' ; rdfs:comment 'An x.'"
SOUND = f"t:Tool a owl:Class ; {DESCRIBED} .\nt:size a owl:DatatypeProperty ; {DESCRIBED} .\n"
V = "@prefix v: <https://vendor.example/ns#> .\n"
VENDOR = """<https://vendor.example/ns> a owl:Ontology .
v:Agent a owl:Class . v:Person a owl:Class ; rdfs:subClassOf v:Agent . v:Firm a owl:Class ; owl:disjointWith v:Person .
v:name a owl:DatatypeProperty . v:Up rdfs:subClassOf t:Down . v:Loop rdfs:subClassOf v:Loop ."""
SETTINGS = 'imports = "vendor.ttl"\n[gates]\nbanned = ["owl:sameAs"]'


def findings(folder, gates, turtle, *, vendor=VENDOR, settings="", files=None, **others):
    files = {"vendor.ttl": f"{TURTLE_PREFIXES}\n{V}{vendor}", **(files or {})}
    texts = {"base.ttl": SOUND, **({"core.ttl": V + turtle} if isinstance(turtle, str) else turtle)}
    adopting(folder, texts, settings=f"{SETTINGS}\n{settings}", files=files, **others)
    if not gates:
        odrgen.emit(project=folder)
    return [finding for gate in odrgen.check(project=folder, only=gates or ()).gates for finding in gate.findings]


def line_at(finding):
    return finding.location.path.read_text("utf-8").splitlines()[finding.location.line - 1]


@pytest.mark.parametrize(
    ("gate", "code", "text"),
    [
        ("definitions", "ontology-no-label", "t:X a owl:Class ; skos:definition 'x' ."),
        ("definitions", "ontology-no-definition", "t:c a skos:Concept ; skos:prefLabel 'x' ."),
        ("definitions", "ontology-no-definition", "t:p a owl:TransitiveProperty ; rdfs:label 'x' ; rdfs:comment '' ."),
        ("dangling-terms", "ontology-dangling", "t:X a owl:Class ;\n rdfs:subClassOf [\n owl:onProperty t:sise ] ."),
        ("dangling-terms", "ontology-dangling", "<https://example.org/t/> a owl:Ontology ;\n t:absent 1 ."),
        (
            "dangling-terms",
            "ontology-dangling",
            "<urn:m> a owl:Ontology .\n<urn:m#A> a owl:Class ;\n rdfs:subClassOf <urn:m#B> .",
        ),
        ("outside-terms", "ontology-unknown-outside-term", "t:X a owl:Class ;\n rdfs:subClassOf v:Persn ."),
        ("outside-terms", "ontology-unknown-outside-term", "<https://example.org/t/> a owl:Ontology ;\n dct:titel 1 ."),
        ("outside-terms", "ontology-outside-term-kind", "t:X a owl:Class ;\n rdfs:subClassOf v:name ."),
        ("record-citations", "citation-not-in-force", "t:X a owl:Class ;\n dct:source 'ODR-0001' ."),
        ("class-cycles", "ontology-class-cycle", "t:Down a owl:Class ;\n rdfs:subClassOf v:Up ."),
        ("property-kinds", "ontology-mixed-property", "v:name a owl:ObjectProperty ."),
        ("property-kinds", "ontology-mixed-property", "rdfs:label a owl:DatatypeProperty ."),
        ("coherence", "ontology-unsatisfiable-class", "t:X a owl:Class ;\n rdfs:subClassOf v:Person, v:Firm ."),
        ("coherence", "ontology-property-kind-clash", "t:p a owl:ObjectProperty ;\n rdfs:subPropertyOf v:name ."),
        ("coherence", "ontology-two-version-iris", "<urn:o> a owl:Ontology ;\n owl:versionIRI <urn:o:1>, <urn:o:2> ."),
        ("skos-integrity", "skos-label-clash", "t:c a skos:Concept ;\n skos:prefLabel 'one'@en, 'two'@en ."),
        ("skos-integrity", "skos-relation-clash", "t:b skos:related t:a .\nt:a skos:broader t:b ; skos:related t:b ."),
        ("shacl-syntax", "shacl-ill-formed", "t:S sh:property [ sh:path t:size ;\n sh:minCount 'one' ] ."),
        ("shacl-syntax", "shacl-unknown-property", "t:S a sh:NodeShape ;\n sh:minlength 1 ."),
        ("shacl-syntax", "shacl-ill-formed", "[] sh:targetClass t:Tool ;\n sh:closed 'indeed' ."),
        ("banned-constructs", "ontology-banned", "<https://example.org/t/> a owl:Ontology ;\n owl:sameAs <urn:x> ."),
        ("retired-terms", "term-retired", "t:X a owl:Class ;\n rdfs:subClassOf t:Tool ."),
    ],
)
def test_a_fault_is_found_at_its_line(tmp_path, gate, code, text):
    records = [record(status="rejected"), record("[deprecate.Tool]" if gate == "retired-terms" else "")]
    [finding] = findings(tmp_path, gate, f"# sound\n{text} {FAULT}\n# sound", records=records)
    assert (str(finding.code), line_at(finding)[-len(FAULT) :]) == (code, FAULT)
    assert finding.subject
    assert "_:" not in finding.subject


@pytest.mark.long
def test_what_published_ontologies_do_is_no_fault(tmp_path):
    core = rf"""<https://example.org/t/> a owl:Ontology ; owl:versionIRI t:1.0 ; dct:publisher t:about ;
  owl:imports <http://www.w3.org/2006/time#2016> .
t:Saw a owl:Class ; {DESCRIBED} ; rdfs:isDefinedBy t:core ; rdfs:subClassOf v:Loop, <https://example.org/t/sister/X> ;
  dct:relation t:guide.html ; dct:source t-record:ODR-0001 .
t:gloss rdfs:subPropertyOf skos:definition . t:Axe a owl:Class ; rdfs:label 'x' ; t:gloss 'An axe.' .
t:Old a owl:DeprecatedClass . v:Agent a owl:Class . <http://xmlns.com/foaf/0.1/Agent> a owl:Class .
t:s a skos:ConceptScheme ; dct:title 's' ; dct:description 's' .
t:S a sh:NodeShape ; sh:pattern '^\\p{{L}}+$' ."""
    turtle = {"core.ttl": f"{V}@prefix t-record: <https://example.org/t/record/> .\n{core}"}
    turtle["module.ttl"] = "<urn:m> a owl:Ontology . t:Tool a owl:Class ."
    assert [str(finding) for finding in findings(tmp_path, None, turtle, records=[record()])] == []


def test_obo_ontologies_share_a_namespace_but_not_their_terms(tmp_path):
    obo = "@prefix obo: <http://purl.obolibrary.org/obo/> .\n"
    own = f"obo:my.owl a owl:Ontology . obo:RO_1 a owl:Class .\nobo:MY_1 a owl:Class ; {DESCRIBED} ;\n"
    own += "rdfs:subClassOf obo:BFO_1, obo:BFO_9, obo:GO_1 ."
    vendor = f"{obo}obo:bfo.owl a owl:Ontology . obo:BFO_1 a owl:Class ."
    [finding] = findings(tmp_path, ["definitions", "dangling-terms", "outside-terms"], obo + own, vendor=vendor)
    assert finding.subject.endswith("BFO_9")


def test_a_local_copy_outranks_the_list_and_gives_an_error(tmp_path):
    vendor = "prov:Novelty a owl:Class . prov:Entities a owl:Class ."
    [finding] = findings(tmp_path, "outside-terms", "t:X rdfs:subClassOf prov:Novelty, prov:Entity .", vendor=vendor)
    assert (finding.severity, finding.remedy.partition("?")[0]) == ("error", "Did you mean 'prov:Entities'")


def test_a_record_may_not_declare_an_adopted_term_in_turtle(tmp_path):
    block = record() + "\n```turtle odr classes\nt:Tool a owl:Class .\n```\n"
    [finding] = findings(tmp_path, "declared-once", "", records=[block])
    assert "own/base.ttl:2" in finding.message


def test_hand_written_profiles_are_judged_each_by_itself(tmp_path):
    shape = f"{TURTLE_PREFIXES}\nt:S sh:path t:size ; sh:maxCount "
    files = {"a.ttl": f"{shape}1 .", "b.ttl": f"{shape}2 ;\n sh:minCount 'one' . {FAULT}"}
    settings = '[profiles.a]\nshapes = ["a.ttl"]\n[profiles.b]\nshapes = ["b.ttl"]'
    [finding] = findings(tmp_path, "shacl-syntax", "", settings=settings, files=files)
    assert line_at(finding).endswith(FAULT)


RULE = "t:Rule a sh:NodeShape ; sh:targetClass owl:Class ; sh:property [ sh:path rdfs:label ; sh:minCount 1 ; {} ] .\n"


@pytest.mark.parametrize(
    ("more", "severity", "message"),
    [
        ("sh:message 'Name it.'@en, 'Nommez-la.'@fr", "error", "t:X: Name it."),
        ("sh:severity sh:Info", "warning", "t:X: rdfs:label breaks sh:minCount"),
    ],
)
def test_a_house_rule_judges_the_projects_terms_but_not_its_imports(tmp_path, more, severity, message):
    text = f"t:X a owl:Class ; {FAULT}\n rdfs:subClassOf v:Agent, [ a owl:Class ; owl:unionOf ( t:Tool v:Firm ) ] ."
    [finding] = findings(tmp_path, "ontology-shapes", RULE.format(more) + text)
    assert (finding.severity, finding.message, line_at(finding)[-len(FAULT) :]) == (severity, message, FAULT)


def test_a_rule_on_shapes_passes_over_generated_ones(tmp_path):
    rule = "t:Rule sh:targetClass sh:NodeShape ; sh:property [ sh:path dct:creator ; sh:minCount 1 ] .\n"
    schema = {"type": "object", "properties": {"a": {"type": "array", "minItems": 1}}}
    [finding] = findings(tmp_path, "ontology-shapes", f"{rule}t:S a sh:NodeShape .", schema=schema)
    assert line_at(finding) == "t:S a sh:NodeShape ."


def test_shapes_for_data_are_no_house_rules(tmp_path):
    adopting(tmp_path, "t:S sh:targetClass t:Tool ; sh:class t:Other . t:one a t:Tool .")
    assert odrgen.check(project=tmp_path, only="ontology-shapes").gates[0].status == "skipped"


@pytest.mark.long
@pytest.mark.parametrize(
    ("names", "codes"),
    [
        (["gistCore.ttl"], []),
        (["dcat3.rdf", "dcat-ap-shapes.ttl"], ["shacl-unknown-property"] * 5),
        (
            ["pd.ttl"],
            [
                *["ontology-no-definition", "ontology-no-label"] * 3,
                "ontology-dangling",
                "ontology-unknown-outside-term",
            ],
        ),
    ],
)
def test_published_ontologies_show_only_their_own_faults(tmp_path, real_data, names, codes):
    for name in names:
        shutil.copy(real_data / "ontologies" / name, tmp_path)
    assert run("init", *(word for name in names for word in ("--ontology", name)), cwd=tmp_path).status == 0
    assert [str(finding.code) for gate in odrgen.check(project=tmp_path).gates for finding in gate.findings] == codes
