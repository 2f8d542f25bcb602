"""Each document is validated with only the part of the background that the shapes could read."""

import pytest

from odrgen.rdf.shacl.background import BackgroundEngine
from odrgen.rdf.shacl.readable_background import ReadableBackground
from odrgen.rdf.shacl.shapes_graph import ShapesGraph
from shacl_graphs import graph

BACKGROUND = ":b a :B ; :up :c ; :name 'b' . :c a :C ; :up :d . :far a :B ; :up :off ."
DOCUMENT = ":a :p :b ."
PREFIXES = ":O sh:declare [ sh:prefix 'x' ; sh:namespace 'urn:x:' ] ."


def with_query(body):
    return graph(f':S sh:targetNode :a ; sh:sparql [ sh:select "SELECT $this {body}" ] .' + PREFIXES)


@pytest.mark.parametrize(
    ("constraint", "seen"),
    [
        ("sh:path :p ; sh:minCount 1", ""),
        ("sh:path :p ; sh:class :B", ":b a :B ."),
        ("sh:path ( :p [ sh:oneOrMorePath :up ] ) ; sh:minCount 1", ":b :up :c . :c :up :d ."),
        ("sh:path :p ; sh:node [ sh:closed true ]", ":b a :B ; :up :c ; :name 'b' ."),
        ('sh:sparql [ sh:select "SELECT $this { FILTER ($this > 1) }" ]', ""),
        ('sh:sparql [ sh:select "SELECT $this { $this ?p ?o }" ]', BACKGROUND),
    ],
)
def test_what_no_constraint_could_read_is_left_out(constraint, seen):
    readable = ReadableBackground(graph(BACKGROUND), ShapesGraph(graph(f":S sh:targetNode :a ; {constraint} .")))
    assert set(readable.seen_from(graph(DOCUMENT))) == set(graph(seen))


@pytest.mark.long
def test_a_query_is_given_only_statements_like_its_patterns():
    shapes = ShapesGraph(with_query("{ $this x:p ?v . ?v a x:C ; x:name ?n }"))
    seen = ReadableBackground(graph(BACKGROUND), shapes).seen_from(graph(DOCUMENT))
    assert set(seen) == set(graph(":c a :C . :b :name 'b' ."))


@pytest.mark.long
@pytest.mark.parametrize(
    "body",
    [
        "{ ?n x:up x:off }",
        "{ $this x:p [ x:name 'b' ] }",
        "{ $this x:p/x:up*/a x:C }",
        "{ x:d (^x:up|x:none)+/^x:p $this }",
        "{ $this x:p/!x:none 'b' }",
        "{ $this x:p ?v . ?v ?any 'b' }",
        "{ ?n x:none* ?m FILTER (?n = x:off) }",
        "{ FILTER NOT EXISTS { $this x:p ?v FILTER NOT EXISTS { ?v a x:B } } }",
        "{ BIND (EXISTS { x:far x:up/^x:up ?n } AS ?found) FILTER (?found) }",
        "{ OPTIONAL { $this x:p ?v FILTER EXISTS { ?v x:up x:c } } FILTER (BOUND(?v)) }",
        "{ { ?n x:none ?m } UNION { SELECT $this { $this x:p/x:name ?n } } }",
    ],
)
def test_a_query_finds_what_it_asks_of_the_background(body):
    counts = [
        len(BackgroundEngine(with_query(body), graph(background)).validate(graph(DOCUMENT)).results)
        for background in (BACKGROUND, "")
    ]
    assert counts == [1, 0]
