"""Seeded properties, with pyoxigraph's RDFC-1.0 and rdflib's parser as independent judges."""

import itertools
import json
import random
from pathlib import Path

import pyoxigraph as ox
import pytest
import rdflib

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.graph import Graph, fresh_blank, union
from odrgen.rdf.namespaces import PREFIXES, RDF
from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.rdflib_bridge import from_rdflib
from odrgen.rdf.serialiser import canonical_order, labels
from odrgen.rdf.serialiser.equivalence import canonical_triples, same_graph
from odrgen.rdf.serialiser.turtle import TurtleWriter, to_turtle
from odrgen.rdf.terms import integer

MODES = ["label", "nest", "iri"]
NAMES = {**PREFIXES, "": "urn:x:"}
P, Q = "<urn:x:p>", "<urn:x:q>"


def parse(text):
    return parse_rdf(text, Path("case.ttl")).graph


def rdfc(text):
    dataset = ox.Dataset(ox.parse(text, ox.RdfFormat.TURTLE))
    dataset.canonicalize(ox.CanonicalizationAlgorithm.RDFC_1_0)
    return sorted(map(str, dataset))


def ntriples(graph):
    return "".join(f"{s} {p} {o} .\n" for s, p, o in graph)


def random_graph(rng, most=7):
    nodes = [*(fresh_blank() for _ in range(rng.randint(2, most))), "<urn:x:a>", f"<urn:x:{rng.choice('abc')}>"]
    predicates = rng.choice([[P], [P, Q], [P, RDF.first, RDF.rest], [RDF.first, RDF.rest]])
    values = [*nodes, integer(1), RDF.nil]
    size = rng.randint(1, most + 4)
    return Graph((rng.choice(nodes), rng.choice(predicates), rng.choice(values)) for _ in range(size))


def shuffled(graph, rng):
    triples = list(graph)
    rng.shuffle(triples)
    return parse(ntriples(triples))


def linked(pairs):
    return Graph((f"_:v{a}", P, f"_:v{b}") for a, b in pairs)


def both_ways(pairs):
    return linked(pair for a, b in pairs for pair in ((a, b), (b, a)))


def ring(size, name=""):
    return [(f"{name}{n}", f"{name}{(n + 1) % size}") for n in range(size)]


def torus(steps):
    return both_ways((4 * x + y, (x + i) % 4 * 4 + (y + j) % 4) for x in range(4) for y in range(4) for i, j in steps)


def assert_lossless_and_canonical(graph, rng):
    other = shuffled(graph, rng)
    assert canonical_triples(other) == canonical_triples(graph)
    assert len(canonical_triples(graph)) == len(graph)
    for mode in MODES:
        text = to_turtle(graph, NAMES, blank_nodes=mode)
        assert to_turtle(other, NAMES, blank_nodes=mode) == text
        assert len(parse(text)) == len(graph) if mode == "iri" else same_graph(parse(text), graph)


@pytest.mark.parametrize("cases", [50, pytest.param(1000, marks=pytest.mark.long)])
def test_any_graph_round_trips_and_shuffling_changes_no_byte(cases):
    rng = random.Random(cases)
    for _ in range(cases):
        graph = random_graph(rng)
        assert_lossless_and_canonical(graph, rng)
        for mode in ("label", "nest"):
            assert rdfc(to_turtle(graph, NAMES, blank_nodes=mode)) == rdfc(ntriples(graph))


@pytest.mark.parametrize("cases", [10, pytest.param(150, marks=pytest.mark.long)])
def test_regular_graphs_which_refinement_cannot_split(cases):
    rng = random.Random(cases)
    for _ in range(cases):
        nodes = range(rng.randint(4, 12))
        pairs = [pair for _ in range(rng.randint(1, 3)) for pair in enumerate(rng.sample(nodes, len(nodes)))]
        assert_lossless_and_canonical(rng.choice([linked, both_ways])(pairs), rng)


@pytest.mark.long
def test_same_graph_agrees_with_rdfc():
    rng = random.Random(0)
    graphs = [linked((rng.randrange(4), rng.randrange(4)) for _ in range(3)) for _ in range(30)]
    judged = [(graph, rdfc(ntriples(graph))) for graph in graphs]
    verdicts = {(same_graph(a, b), x == y) for (a, x), (b, y) in itertools.combinations(judged, 2)}
    assert verdicts == {(True, True), (False, False)}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (linked(ring(6)), linked(ring(3, "a") + ring(3, "b"))),
        (torus([(0, 1), (1, 0), (1, 1)]), torus([(0, 1), (0, 2), (1, 0), (2, 0)])),
        (parse(f"<a:a> {P} [], [], [{Q} 1] . <a:b> {P} [] ."), parse(f"<a:a> {P} [], [{Q} 1] . <a:b> {P} [], [] .")),
        (parse(f"<a:a> {P} [{P} 1], [{P} 1], [{P} 2] ."), parse(f"<a:a> {P} [{P} 1], [{P} 2], [{P} 2] .")),
        (parse(f"<a:a> {P} 7 ."), parse(f"<a:a> {P} 07 .")),
    ],
)
def test_look_alikes_are_told_apart(one, other):
    assert len(one) == len(other)
    assert not same_graph(one, other)
    assert canonical_triples(one) != canonical_triples(other)


LARGE = {
    "ring": lambda n: linked(ring(n)),
    "two-way ring": lambda n: both_ways(ring(n)),
    "clique": lambda n: both_ways(itertools.combinations(range(min(n, 400) // 10), 2)),
    "equal rings": lambda n: linked(pair for k in range(n // 3) for pair in ring(3, f"{k}x")),
    "equal arms": lambda n: linked(pair for k in range(n) for pair in (("hub", k), (k, f"e{k}"), (f"e{k}", k))),
    "shared item": lambda n: parse(f"<a:a> {P} ({' _:x' * n} ) ."),
    "deep": lambda n: parse(f"<a:a> {P} {f'[ {P} ' * n} 1 {']' * n} ."),
    "deep lists": lambda n: parse(f"<a:a> {P} {'(' * n} 1 {')' * n} ."),
    "open list": lambda n: Graph(
        triple for k in range(n) for triple in ((f"_:c{k}", RDF.first, P), (f"_:c{k}", RDF.rest, f"_:c{k + 1}"))
    ),
    "equal siblings": lambda n: parse(f"<a:a> {P} {', '.join([f'[ {Q} 1 ]'] * n)} ."),
}


@pytest.mark.parametrize("size", [45, pytest.param(1200, marks=pytest.mark.long)])
@pytest.mark.parametrize("name", LARGE)
def test_deep_and_symmetric_graphs(name, size):
    assert_lossless_and_canonical(LARGE[name](size), random.Random(0))


def test_past_the_work_limit_is_refused(monkeypatch):
    monkeypatch.setattr(canonical_order, "WORK_LIMIT", 100)
    with pytest.raises(OdrgenError, match="rdf-too-symmetric"):
        to_turtle(torus([(0, 1), (1, 0), (1, 1)]), {})


@pytest.mark.parametrize(("mode", "digits"), [("label", 12), ("label", 1), ("nest", 12), ("iri", 12)])
def test_a_document_of_parts_is_the_text_of_their_union(mode, digits, monkeypatch):
    monkeypatch.setattr(labels, "LABEL_DIGITS", digits)
    rng, writer = random.Random(1), TurtleWriter(NAMES, blank_nodes=mode)
    for _ in range(50):
        graphs = [random_graph(rng, rng.choice([2, 5])) for _ in range(rng.randint(0, 3))]
        text = writer.document([writer.render(graph) for graph in graphs], header="h")
        assert text == to_turtle(union(graphs), NAMES, blank_nodes=mode, header="h")
        assert mode == "iri" or same_graph(parse(text), union(graphs))


@pytest.mark.long
def test_w3c_cases(real_data, monkeypatch):
    monkeypatch.setattr(rdflib, "NORMALIZE_LITERALS", False)
    lines = (real_data / "w3c/cases.jsonl").read_text(encoding="utf-8").splitlines()
    for case in map(json.loads, lines):
        if case["ntriples"] is None:
            with pytest.raises(OdrgenError, match=r"case\.ttl:\d+:\d+"):
                parse(case["text"].encode())
            continue
        parsed = parse_rdf(case["text"].encode(), Path("case.ttl"))
        assert_lossless_and_canonical(parsed.graph, random.Random(0))
        for mode in ("label", "nest"):
            text = to_turtle(parsed.graph, parsed.prefixes, blank_nodes=mode)
            again = parse_rdf(text.encode(), Path("case.ttl"))
            assert rdfc(text) == rdfc(case["ntriples"]), case["name"]
            assert to_turtle(again.graph, again.prefixes, blank_nodes=mode) == text
            assert same_graph(from_rdflib(rdflib.Graph().parse(data=text)), parsed.graph), case["name"]
