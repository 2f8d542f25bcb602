import sys
import tracemalloc
from pathlib import Path

import pytest
import rdflib

from odrgen.base.diagnostics import Location, OdrgenError
from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.engine import Engine, PyshaclEngine
from odrgen.rdf.shacl.reports import differences, innermost, read_results, report_graph
from odrgen.rdf.shacl.targets import DeclaredTarget
from shacl_graphs import graph, validate

RECURSIVE = ":S sh:targetClass :A ; sh:property [ sh:path :next ; sh:node :S ], [ sh:path :bad ; sh:maxCount 0 ] ."


def chain(length):
    return ":n0 a :A ." + "".join(f":n{n} :next :n{n + 1} ." for n in range(length))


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


@pytest.mark.parametrize("kind", [Engine, PyshaclEngine])
def test_a_replaced_target_holds_for_one_graph_and_for_rules(kind):
    shapes = """:S sh:targetClass :A ; sh:class :Never ;
        sh:rule [ a sh:TripleRule ; sh:subject sh:this ; sh:predicate :p ; sh:object 1 ] .
        :T sh:targetSubjectsOf :p ; sh:class :Never ."""
    engine, data = kind(graph(shapes)), graph(":a a :A . :b a :A .")
    replaced = {DeclaredTarget("<urn:x:S>", SH.targetClass, "<urn:x:A>"): ["<urn:x:b>"]}
    assert [result.focus for result in engine.validate(data, replaced=replaced).results] == ["<urn:x:b>"] * 2
    assert len(engine.validate(data).results) == 4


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
@pytest.mark.parametrize("engine", [Engine, PyshaclEngine])
def test_what_the_engine_cannot_judge_is_an_error(engine, shape, code):
    with pytest.raises(OdrgenError, match=code):
        engine(graph(f":S sh:targetClass :A ; {shape} .")).validate(graph(chain(12) + ":n12 :next :n0 ."))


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


def test_a_recursive_shape_follows_the_data_to_its_end():
    assert validate(RECURSIVE, chain(400)).conforms
    (fault,) = innermost(validate(RECURSIVE, chain(400) + ":n400 :bad 1 .").results)
    assert fault.focus == "<urn:x:n400>"


def test_pyshacl_giving_up_on_a_recursive_shape_is_no_pass():
    with pytest.raises(OdrgenError, match="shacl-recursion"):
        PyshaclEngine(graph(RECURSIVE)).validate(graph(chain(12) + ":n12 :bad 1 ."))


@pytest.mark.parametrize(
    ("shapes", "data"),
    [(RECURSIVE, chain(5000)), (RECURSIVE, chain(700) + ":n700 :bad 1 ."), (":S sh:targetNode 1 ; sh:not :S .", "")],
    ids=["long chain", "deep fault", "paradox"],
)
def test_endless_or_too_deep_recursion_is_an_error_at_the_data(shapes, data):
    with pytest.raises(OdrgenError, match=r"data\.ttl.*shacl-recursion"):
        validate(shapes, data, source=Location(Path("data.ttl")))


@pytest.mark.long
def test_a_path_follows_a_list_of_any_length():
    shapes = ":S sh:targetNode :a ; sh:path ( :p [ sh:zeroOrMorePath rdf:rest ] rdf:first ) ; sh:maxExclusive 4999 ."
    (result,) = validate(shapes, f":a :p ( {' '.join(map(str, range(5000)))} ) .").results
    assert result.value.startswith('"4999"')


def test_branches_that_meet_again_are_judged_once():
    """Without remembered answers this would take 2 ** 60 steps."""
    step = ":S{0} sh:or ( [ sh:path :next ; sh:node :S{1} ] [ sh:path :next ; sh:node :S{1} ] ) ."
    shapes = ":S0 sh:targetClass :A . :S60 sh:class :B ." + "".join(step.format(n, n + 1) for n in range(60))
    assert len(validate(shapes, chain(60), with_branches=True).results) == 1


def test_each_failed_list_of_alternatives_has_its_branches():
    shapes = """:S sh:targetNode 1 ; sh:or ( :Text ), ( :Text :Any ) ; sh:xone ( :Any :Text :Any ) .
        :Text sh:datatype xsd:string ."""
    results = validate(shapes, "", with_branches=True).results
    assert [[len(failures) for _, failures in result.branches] for result in results] == [[1], [0, 1, 0]]
    assert [result.branches for result in validate(shapes, "").results] == [(), ()]


@pytest.mark.long
def test_an_engine_keeps_nothing_of_a_document():
    engine = Engine(graph(RECURSIVE))
    documents = [
        graph(chain(100).replace(":n", f":d{number}n").replace(f":d{number}next", ":next")) for number in range(12)
    ]
    engine.validate(documents.pop())
    tracemalloc.start()
    try:
        assert all(engine.validate(document).conforms for document in documents)
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < peak / 2


@pytest.mark.parametrize(
    ("statements", "problem"),
    [
        ('sh:property [ sh:path :absent ; sh:maxCount "one" ]', "sh:maxCount must be an integer"),
        ("sh:property [ sh:path :p ; sh:minCount 1, 2 ]", "more than one sh:minCount"),
        ("sh:property [ sh:path :p, :q ]", "more than one sh:path"),
        ("sh:property [ sh:minCount 1 ]", "needs a sh:path"),
        ("sh:minCount 1", "needs a sh:path"),
        ("sh:node [ sh:path :p ]", "no node shape"),
        ('sh:node "T"', "must be a shape"),
        ("sh:or :T", "must be a list of shapes"),
        ("sh:in :loop . :loop rdf:first 1 ; rdf:rest :loop", "must be a list"),
        ("sh:path _:loop . _:loop sh:inversePath _:loop", "must be a property path"),
        (f"sh:path {'[ sh:inversePath ' * 40} :p {']' * 40}", "deeper than the limit"),
        ("sh:nodeKind sh:Thing", "must be one of"),
        ('sh:targetClass "A"', "must be an IRI"),
        ('sh:closed "yes"', "must be true or false"),
        ('sh:pattern "[a"', "cannot be read"),
        ('sh:pattern "a" ; sh:flags "g"', "not one of the flags"),
        ("sh:sparql []", "no sh:select"),
        ('sh:sparql [ sh:select "ASK { }" ]', "not a SELECT"),
    ],
)
def test_an_ill_formed_shape_is_named(statements, problem):
    with pytest.raises(OdrgenError, match=f"shacl-failed.*<urn:x:S> is ill-formed.*{problem}"):
        validate(f":S sh:targetNode :a ; {statements} .", ":a :p 1 .")
