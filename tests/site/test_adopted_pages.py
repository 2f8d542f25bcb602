"""The pages of hand-written terms, shapes, modules and profiles."""

import json
import re

import pytest

from projects import NAMESPACE, TURTLE_PREFIXES, adopting, record

EXPRESSIONS = {
    "owl:onProperty t:p ; owl:someValuesFrom t:B": "anything with at least 1 value of p that is B",
    "owl:onProperty t:p ; owl:allValuesFrom [ owl:unionOf (t:B t:C) ]": "anything whose values of p are all (B or C)",
    'owl:onProperty t:p ; owl:hasValue "x"': "anything whose values of p include “x”",
    "owl:onProperty t:p ; owl:hasSelf true": "anything whose values of p include itself",
    "owl:onProperty t:p ; owl:cardinality 2": "anything with exactly 2 values of p",
    "owl:onProperty t:p ; owl:maxCardinality 0": "anything with no value of p",
    "owl:onProperty t:p ; owl:minQualifiedCardinality 2 ; owl:onClass t:B": "at least 2 values of p that are B",
    "owl:onProperty [ owl:inverseOf t:p ] ; owl:maxCardinality 1": "at most 1 value of (the inverse of p)",
    "owl:intersectionOf (t:B [ owl:complementOf t:C ])": "B and (anything but C)",
    "owl:oneOf (t:one t:two)": "one of one or two",
    "owl:onDatatype xsd:integer ; owl:withRestrictions ([ xsd:minInclusive 3 ])": "xsd:integer, at least 3",
    'a t:C ; rdfs:label "Ann" ; t:p 1': "Ann (a C; p: 1)",
    't:odd [ t:p "deep" ]': "t:odd: (p: “deep”)",
    'owl:onProperty t:p ; owl:cardinality "many"': "owl:cardinality: “many”; owl:onProperty: p",
}
CONSTRAINTS = {
    "sh:minCount 1 ; sh:maxCount 1": "required; exactly 1 value",
    "sh:minLength 2 ; sh:maxLength 5": "2 to 5 characters",
    "sh:class t:B ; sh:nodeKind sh:IRI": "an IRI of type B",
    "sh:minExclusive 0 ; sh:maxInclusive 9": "more than 0 at most 9",
    'sh:pattern "^<b>" ; sh:flags "i"': "matches ^<b>, with the flags “i”",
    'sh:languageIn ("en" "fr") ; sh:uniqueLang true': "in the language “en” or “fr” at most one value in each language",
    "sh:equals t:q ; sh:disjoint t:r ; sh:lessThan t:s": "the same as t:q different from t:r less than t:s",
    "sh:in (t:one 2) ; sh:hasValue t:one": "includes one one of one or 2",
    "sh:or ([ sh:class t:B ] [ sh:datatype xsd:date ])": "either (of type B) or (of type xsd:date)",
    "sh:xone (t:S0 [ sh:path t:p ; sh:minCount 1 ])": "exactly one of S0 and (p: required; at least 1 value)",
    "sh:not [ sh:class t:C ] ; sh:node t:S0": "has the shape S0 ruled out: (of type C)",
    "sh:qualifiedValueShape [ sh:class t:B ] ; sh:qualifiedMinCount 2": "at least 2 values must have the shape (of",
    "sh:closed true ; sh:ignoredProperties (rdf:type)": "no other properties but rdf:type",
    'sh:severity sh:Warning ; sh:message "Oh"': "a breach is only a warning a breach is reported as “Oh”",
    'sh:sparql [ sh:select "SELECT $this { $this ?p <a:b> }" ]': "SELECT $this { $this ?p <a:b> }",
    "t:own 7": "t:own: 7",
}
CORE = """@prefix o: <https://example.net/o#> .
t:B a owl:Class ; rdfs:label "B"@en, "Bé"@fr ; rdfs:comment "<script>x</script>"@en ; rdfs:subClassOf o:Firm ;
  owl:hasKey (t:p t:b) ; dct:source "ODR-0001" .
t:b a owl:DatatypeProperty .
t:C a rdfs:Class ; owl:disjointWith t:B .
t:p a owl:ObjectProperty, owl:TransitiveProperty ; rdfs:domain t:B ; owl:propertyChainAxiom (t:p t:p) .
t:one a t:B . t:two a t:C .
t:Either a owl:Class ; rdfs:subClassOf [ owl:unionOf (t:B t:C) ] .
t:Both a owl:Class ; owl:equivalentClass [ owl:intersectionOf (t:B t:Either) ] .
t:Loop a owl:Class ; rdfs:subClassOf _:loop . _:loop owl:complementOf _:loop .
[] a owl:AllDisjointClasses ; owl:members (t:C t:Loop t:Both) .
@prefix swrl: <http://www.w3.org/2003/11/swrl#> . t:x a swrl:Variable .
[] a swrl:Imp ; swrl:body ([ swrl:argument1 t:x ; swrl:propertyPredicate t:p ; swrl:argument2 t:two ]) ;
  swrl:head ([ a swrl:ClassAtom ; swrl:classPredicate t:C ; swrl:argument1 t:x ]) .
[] sh:targetClass t:C ; sh:property [ sh:path t:b ; sh:maxCount 4 ] .
t:Paths sh:targetClass t:B ; sh:property [ sh:path ([ sh:inversePath t:p ] [ sh:zeroOrMorePath t:b ]) ] .
t:Glaze a skos:ConceptScheme ; dct:title "Glazes" . t:Salt a skos:Concept ; skos:topConceptOf t:Glaze .
<urn:x:Tin> a skos:Concept . o:Elsewhere rdfs:seeAlso t:B .
"""
CORE += "".join(f"t:E{n} a owl:Class ; rdfs:subClassOf [ {text} ] .\n" for n, text in enumerate(EXPRESSIONS))
CORE += "".join(
    f"t:S{n} a sh:NodeShape ; sh:property [ sh:path t:p ; {text} ] .\n" for n, text in enumerate(CONSTRAINTS)
)
FILES = {
    "o.ttl": f'{TURTLE_PREFIXES} <https://example.net/o#Firm> a owl:Class ; rdfs:label "Firma"@de, "Company"@en .',
    "strict.ttl": f"{TURTLE_PREFIXES} t:Strict sh:targetClass t:B ; sh:property [ sh:path t:b ; sh:minCount 3 ] .",
}
KILNS = '<https://example.org/t/kilns> a owl:Ontology ; dct:description "Of kilns." . t:Kiln a owl:Class .'
RECORDS = [
    record(title="Firms"),
    record('[property.b]\ndomain = "C"\nrange = "date"\ncardinality = "1"\n[deprecate.Kiln]\nreason = "Cold."'),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory, build_once):
    folder = tmp_path_factory.mktemp("adopted")
    settings = 'imports = "o.ttl"\n[profiles.strict]\nshapes = "strict.ttl"'
    own = {"core.ttl": f"<{NAMESPACE}> a owl:Ontology .\n{CORE}", "kilns.ttl": KILNS}
    return build_once(adopting(folder, own, settings=settings, files=FILES, records=RECORDS))


def text(site, name):
    return site.of(name if ":" in name else NAMESPACE + name).text.partition("Turtle")[0]


@pytest.mark.long
def test_no_link_is_broken_and_no_blank_node_is_named(site):
    assert site.faults() == []
    pages = [site.page(name) for name in site.files if name.endswith(".html")]
    assert [page.text for page in pages if "_:" in page.text.partition("Turtle")[0]] == []
    assert {page.tags.count("script") for page in pages} == {1}


@pytest.mark.parametrize(("number", "words"), list(enumerate(EXPRESSIONS.values())))
def test_a_class_expression_is_in_words(site, number, words):
    assert words in text(site, f"E{number}")


@pytest.mark.parametrize(("number", "words"), list(enumerate(CONSTRAINTS.values())))
def test_a_constraint_is_in_words(site, number, words):
    assert words in text(site, f"S{number}")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("B", "<script>x</script>"),
        ("B", "A kind of Company"),
        ("B", "Identified by p and b"),
        ("B", "Never also C"),
        ("B", "Kinds Both"),
        ("B", "Members one"),
        ("B", "fr Label Bé"),
        ("B", "Constraints from the shape Paths (the inverse of p), then (b any number of times)"),
        ("B", "Constraints from the shape t:Strict in the form strict b required; at least 3 values"),
        ("B", "own/core.ttl"),
        ("C", "nothing is more than one of C, Loop and Both"),
        ("C", "Constraints from an unnamed shape b optional; at most 4 values"),
        ("C", "if x p two, then x is C"),
        ("Loop", "anything but itself"),
        ("Paths", "Applies to every B."),
        ("p", "Follows from p, then p"),
        ("p", "transitive: if it links A to B"),
        ("b", "required; exactly 1 value; of type"),
        ("b", "Constrained on C"),
        ("Glaze", "Concepts 1 Salt"),
        ("Kiln", "Retired by ODR-0002 A decision. Cold."),
        ("https://example.net/o#Elsewhere", "See also B"),
    ],
)
def test_a_page_tells_what_the_files_and_records_say(site, name, words):
    assert words in text(site, name)


def test_a_term_and_the_record_that_it_cites_link_to_each_other(site):
    term, decision = site.address(f"{NAMESPACE}B"), site.address(f"{NAMESPACE}record/ODR-0001")
    assert f"../{decision}" in site.page(term).links
    assert f"../{term}" in site.page(decision).links


def test_search_finds_every_kind_of_term_in_any_language(site):
    rows = [json.loads(line.rstrip(",")) for line in site.files["assets/search-1.js"].decode().splitlines()[2:-1]]
    kinds = {label: kind for label, kind, *_ in rows}
    wanted = {"B": "class", "b": "property", "one": "individual", "Glazes": "scheme", "Tin": "concept"}
    assert kinds.items() >= (wanted | {"Paths": "shape", "t:Strict": "shape"}).items()
    assert [label for label, *_, further in rows if "Bé" in further] == ["B"]


def test_modules_profiles_and_loose_concepts_have_pages(site):
    assert re.search(r"kilns\.ttl.*Of kilns\..*Classes 1 ?Kiln", site.page(site.address("kilns")).text)
    assert "strict.ttl t:Strict Applies to every B.b required; at least 3" in site.page(site.address("strict")).text
    assert "Tin" in site.page("browse/concepts.html").text
    assert "nothing is more than one of" in site.page("browse/other-statements.html").text
