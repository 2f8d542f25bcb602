"""The line of a subject, and of a statement about it, is found in each syntax."""

from pathlib import Path

import pytest

from odrgen.rdf.parsing.subject_lines import SubjectLines

TURTLE = """@prefix t: <https://example.org/t#> .
t:Jug t:parent t:Pot .
t:Pot t:parent t:Thing . # main
t:Cup t:parent t:Late .
<https://example.org/t#Pot> t:label "Pot" ;
    t:parent t:Late . # late
"""
N_TRIPLES = """<https://example.org/t#Jug> <urn:p> <https://example.org/t#Pot> .
<https://example.org/t#Pot> <urn:p> <https://example.org/t#Thing> . # main
<https://example.org/t#Cup> <urn:p> <https://example.org/t#Late> .
<https://example.org/t#Pot> <urn:p> <https://example.org/t#Late> . # late
"""
XML = """<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [ <!ENTITY t "https://example.org/t#"> ]>
<rdf:RDF xmlns:t="https://example.org/t#">
  <!-- <owl:Class rdf:about="&t;Pot"> -->
  <owl:Class rdf:about="&t;Jug" t:note="a > b">
    <t:parent><rdf:Description rdf:about="https://example.org/t#Pot"/></t:parent>
    <t:parent rdf:resource="&t;Late"/>
  </owl:Class>
  <owl:Class rdf:about="&t;Pot"> <!-- main -->
    <t:parent><owl:Class rdf:about="&t;Thing"><t:label><![CDATA[</a>]]></t:label></owl:Class></t:parent>
    <t:parent rdf:resource="&t;Late"/> <!-- late -->
  </owl:Class>
</rdf:RDF>
"""
XML_ALL_NESTED = """<rdf:RDF xmlns:t="https://example.org/t#">
  <owl:Class rdf:ID="Jug">
    <t:parent><owl:Class rdf:about="#Pot"/></t:parent>
    <t:parent><owl:Class rdf:about="#Pot"> <!-- main -->
      <t:parent rdf:resource="#Late"/> <!-- late -->
    </owl:Class></t:parent>
  </owl:Class>
</rdf:RDF>
"""
JSON_LD = """[
{"@id": "t:Jug", "t:parent": {"@id": "t:Pot"}},
{"@id": "t:Pot", "t:label": "main"},
{"@id": "t:Cup", "t:parent": {"@id": "t:Late"}},
{"@id": "t:Pot",
 "t:parent": {"@id": "t:Late"}, "t:label": "late"}
]"""


@pytest.mark.parametrize("text", [TURTLE, N_TRIPLES, XML, XML_ALL_NESTED, JSON_LD], ids=range(5))
@pytest.mark.parametrize(("within", "mark"), [(None, "main"), ("Absent", "main"), ("Late", "late")])
def test_a_subject_is_found_where_it_is_described_and_in_its_later_blocks(text, within, mark):
    lines = SubjectLines(text.encode(), Path("t"), {"t": "https://example.org/t#"})
    location = lines.locate("<https://example.org/t#Pot>", within and f"<https://example.org/t#{within}>")
    assert mark in text.splitlines()[location.line - 1]
