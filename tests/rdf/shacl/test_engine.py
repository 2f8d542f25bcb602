import sys
from pathlib import Path

import pytest
import rdflib

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.namespaces import PREFIXES, SH
from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.shacl.engine import Engine
from odrgen.rdf.shacl.reports import differences, innermost, read_results, report_graph

HEAD = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in {**PREFIXES, "": "urn:x:"}.items())


def graph(text):
    return parse_rdf((HEAD + text).encode(), Path("test.ttl")).graph


def validate(shapes, data):
    return Engine(graph(shapes)).validate(graph(data))


def test_results_nest_and_keep_lexical_forms_and_only_the_shapes_messages():
    shapes = """:S sh:targetClass :A ; sh:node :N .
        :N sh:property [ sh:path :n ; sh:maxInclusive 5 ; sh:message "Too big" ] ."""
    settings = rdflib.NORMALIZE_LITERALS, sys.getrecursionlimit()
    (outer,) = validate(shapes, ":a a :A ; :n 007 .").results
    (inner,) = innermost([outer])
    assert (outer.component, outer.shape, outer.messages) == (SH.NodeConstraintComponent, "<urn:x:S>", ())
    assert (inner.focus, inner.path, inner.severity) == ("<urn:x:a>", "<urn:x:n>", SH.Violation)
    assert (inner.value[:5], inner.messages) == ('"007"', ('"Too big"',))
    assert settings == (rdflib.NORMALIZE_LITERALS, sys.getrecursionlimit())


def test_the_class_hierarchy_counts_and_data_graphs_stay_apart():
    shapes = ":B rdfs:subClassOf :A . :S sh:targetClass :A ; sh:property [ sh:path :p ; sh:class :A ] ."
    engine = Engine(graph(shapes + ":T sh:targetNode :absent ."))
    verdicts = [engine.validate(graph(data)) for data in (":a a :B ; :p :b . :b a :B .", ":a a :B ; :p :b .", "")]
    assert [(verdict.targeted, verdict.conforms) for verdict in verdicts] == [
        (True, True),
        (True, False),
        (False, True),
    ]


def test_rules_run_before_constraints():
    shapes = """:S sh:targetClass :A ; sh:property [ sh:path :p ; sh:minCount 1 ] ;
        sh:rule [ a sh:TripleRule ; sh:subject sh:this ; sh:predicate :p ; sh:object 1 ] ."""
    assert validate(shapes, ":a a :A .").conforms


def test_deep_shapes_reach_their_innermost_fault():
    chain = "".join(f":S{n} sh:or ( :S{n + 1} ) ." for n in range(400))
    shapes = f":S0 sh:targetClass :A . {chain} :S400 sh:class :B ."
    engine = Engine(graph(shapes))
    assert engine.validate(graph(":a a :A , :B .")).conforms
    assert not engine.validate(graph(":a a :A .")).conforms


@pytest.mark.parametrize(
    ("shape", "code"),
    [
        ("sh:property [ sh:path :next ; sh:node :S ]", "shacl-recursion"),
        (r'sh:pattern "("', "shacl-failed"),
        ('sh:sparql [ sh:select "SELECT $this WHERE {" ]', "shacl-failed"),
        ('sh:sparql [ sh:select "SELECT $this FROM <urn:x:g> WHERE { }" ]', "shacl-network"),
        ('sh:rule [ sh:construct "CONSTRUCT { } WHERE { FILTER EXISTS { service <urn:x:g> { } } }" ]', "shacl-network"),
    ],
)
def test_what_the_engine_cannot_judge_is_an_error(shape, code):
    data = ":n0 a :A ." + "".join(f":n{n} :next :n{n + 1} ." for n in range(12))
    with pytest.raises(OdrgenError, match=code):
        validate(f":S sh:targetClass :A ; {shape} .", data)


def test_a_query_may_use_from_as_a_name():
    query = "SELECT $this WHERE { $this <urn:x:from> ?from }"
    shapes = f':S sh:targetClass :A ; sh:sparql [ sh:message "No" ; sh:select "{query}" ] .'
    assert [result.messages for result in validate(shapes, ":a a :A ; :from 1 .").results] == [('"No"',)]


def test_reports_compare_by_structure_and_count_blank_nodes():
    shapes = ":S sh:targetClass :A ; sh:property [ sh:path ( :p [ sh:inversePath :q ] ) ; sh:minCount 1 ] ."
    two, other_two, one = (validate(shapes, "[] a :A ." * count).results for count in (2, 2, 1))
    written = read_results(report_graph(two))
    assert differences(written, other_two, {}) == []
    (line,) = differences(written, one, {"sh": SH.iri, "": "urn:x:"})
    assert line.startswith("- [ sh:focusNode [] ; sh:resultPath ( :p [ sh:inversePath :q ] )")
