import subprocess
import sys

import pytest
from rdflib import RDF, BNode, Dataset, Graph, Literal, Namespace, URIRef, Variable
from rdflib.compare import isomorphic

import odrgen

EX = Namespace("https://example.org/")
INTEGER = URIRef("http://www.w3.org/2001/XMLSchema#integer")
TRIPLE = (EX.s, EX.p, EX.o)


def graph_of(*triples):
    graph = Graph()
    graph.bind("ex", EX)
    for triple in triples:
        graph.add(triple)
    return graph


def nested():
    node = BNode()
    return graph_of((EX.s, EX.p, node), (node, EX.q, Literal("colour", lang="en-GB")))


def test_only_the_prefixes_in_use_are_declared():
    text = odrgen.canonical_turtle(graph_of((EX.s, EX.p, Literal("007", datatype=INTEGER, normalize=False))))
    assert [line.split()[1] for line in text.splitlines() if line.startswith("@prefix")] == ["ex:", "xsd:"]
    assert '"007"^^xsd:integer' in text


def test_a_relative_namespace_is_not_used():
    graph = graph_of((URIRef("urn:s"), EX.p, EX.o))
    graph.bind("u", "ur")
    assert "<urn:s>" in odrgen.canonical_turtle(graph)


@pytest.mark.parametrize(("mode", "mark"), [("label", "_:b"), ("nest", "["), ("iri", "/genid/")])
def test_the_plugin_and_the_function_agree_whatever_the_labels(mode, mark):
    text = odrgen.canonical_turtle(nested(), blank_nodes=mode)
    assert mark in text
    assert nested().serialize(format="canonical-turtle", blank_nodes=mode) == text
    assert isomorphic(Graph().parse(data=text), nested()) == (mode != "iri")


@pytest.mark.long
def test_the_plugin_needs_no_import():
    script = "import rdflib; print(rdflib.Graph().parse(data='<e:s> <e:p> 1 .').serialize(format='canonical-turtle'))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["<e:s>", "<e:p>", "1", ";", "."]


@pytest.mark.parametrize(
    ("triple", "code"),
    [
        ((Literal("x"), EX.p, EX.o), "rdf-invalid-term"),
        ((EX.s, BNode(), EX.o), "rdf-invalid-term"),
        ((EX.s, EX.p, Variable("x")), "rdf-invalid-term"),
        ((EX.s, EX.p, Graph()), "rdf-invalid-term"),
        ((EX.s, EX.p, Literal("\ud800")), "rdf-invalid-term"),
        ((EX.s, EX.p, Literal("x", lang="en-waytoolongsubtag")), "rdf-invalid-term"),
        ((EX.s, EX.p, Literal("x", datatype=RDF.langString)), "rdf-invalid-term"),
        ((EX.s, EX.p, URIRef("here")), "rdf-relative-iri"),
        ((EX.s, EX.p, Literal("x", datatype=URIRef("here"))), "rdf-relative-iri"),
        ((EX.s, EX.p, EX["a b"]), "rdf-invalid-iri"),
        ((EX.s, EX.p, EX["\ud800"]), "rdf-invalid-iri"),
    ],
)
def test_what_rdf_does_not_allow_is_refused(triple, code):
    with pytest.raises(odrgen.OdrgenError) as raised:
        odrgen.canonical_turtle(graph_of(triple))
    assert [str(diagnostic.code) for diagnostic in raised.value.diagnostics] == [code]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("union", [False, True])
def test_a_dataset_is_written_only_while_it_has_no_named_statements(union):
    dataset = Dataset(default_union=union)
    dataset.bind("ex", EX)
    dataset.add(TRIPLE)
    named = dataset.graph(EX.g)
    assert odrgen.canonical_turtle(dataset) == odrgen.canonical_turtle(graph_of(TRIPLE))
    named.add(TRIPLE)
    with pytest.raises(odrgen.OdrgenError, match="named graphs"):
        dataset.serialize(format="canonical-turtle")
    assert odrgen.canonical_turtle(named) == odrgen.canonical_turtle(graph_of(TRIPLE))


@pytest.mark.parametrize("option", [{"encoding": "latin-1"}, {"blank_nodes": "nested"}])
def test_a_wrong_option_is_refused(option):
    with pytest.raises(ValueError, match=next(iter(option.values()))):
        nested().serialize(format="canonical-turtle", **option)
