"""The RDF/XML and JSON-LD writers, with pyoxigraph, rdflib and PyLD as independent readers."""

import difflib
import json
import random
from itertools import pairwise
from pathlib import Path

import pyoxigraph as ox
import pytest
import rdflib

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.datasets import parse_dataset, prove, same_dataset, write_dataset
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import RDF, XSD
from odrgen.rdf.parsing.parser import FORMATS
from odrgen.rdf.parsing.syntaxes import Syntax
from odrgen.rdf.serialiser.equivalence import same_graph
from odrgen.rdf.terms import literal
from support import run, snapshot, write_tree

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")
both = pytest.mark.parametrize("syntax", [Syntax.RDFXML, Syntax.JSONLD])

PREFIX = "@prefix e: <http://e.org/> .\n"
NAMESPACES = ["http://e.org/", "http://e.org/a", "http://e.org/ns#", "urn:x:", "http://e.org/?a&b=", RDF.iri, XSD.iri]
PREFIX_NAMES = ["", "e", "a.b", "urn", "http", "rdf", "xsd", "xml", "é"]
LOCAL_NAMES = ["a", "ab", "1a", "a.b", "é", "a:b", "a%20b/c", "type"]
PIECES = [*"a é<>&\"'\\\n\r\t\x85\u2028\ufeff\U0001f600", "]]>", "&amp;", "@id", "e:a", "<b/>", "-->"]
TYPED = [("007", XSD.integer), ("1.50", XSD.decimal), ("1", XSD.boolean), ("", "<urn:x:t>"), ("{ }", "<urn:x:t>")]


def parse(text, syntax=Syntax.TURTLE):
    return parse_dataset(text, Path("case"), syntax)


def random_triples(rng):
    def iri():
        return f"<{rng.choice(NAMESPACES[:5])}{rng.choice(LOCAL_NAMES)}>"

    def value():
        text = "".join(rng.choices(PIECES, k=rng.randint(0, 3)))
        literals = [literal(text), literal(text, None, "en-gb"), literal(text, iri()), literal(*rng.choice(TYPED))]
        return rng.choice([iri(), iri(), RDF.nil, *rng.sample(nodes, 2), *literals])

    nodes = [iri(), iri(), *(f"_:n{n}" for n in range(5))]
    triples = [(rng.choice(nodes), rng.choice([iri(), iri(), RDF.type]), value()) for _ in range(rng.randint(0, 10))]
    for number in range(rng.randint(0, 2)):
        cells = [*(f"_:l{number}c{n}" for n in range(rng.randint(1, 3))), RDF.nil]
        triples.append((rng.choice(nodes), rng.choice([iri(), RDF.first]), cells[0]))
        for cell, following in pairwise(cells):
            triples += [(cell, RDF.first, value()), (cell, RDF.rest, following)]
    return triples


def as_turtle(triples, prefixes, rng):
    blanks = sorted({term for triple in triples for term in triple if term[0] == "_"})
    labels = dict(zip(blanks, rng.sample(blanks, len(blanks)), strict=True))
    lines = [f"@prefix {name}: <{prefixes[name]}> ." for name in rng.sample(sorted(prefixes), len(prefixes))]
    lines += [
        " ".join(labels.get(term, term) for term in triple) + " ." for triple in rng.sample(triples, len(triples))
    ]
    return "\n".join(lines)


def random_cases(count):
    rng = random.Random(count)
    for _ in range(count):
        triples = random_triples(rng)
        prefixes = {name: rng.choice(NAMESPACES) for name in rng.sample(PREFIX_NAMES, rng.randint(0, 5))}
        yield parse(as_turtle(triples, prefixes, rng)), parse(as_turtle(triples, prefixes, rng))


def by_pyoxigraph(text, syntax):
    return parse(ox.serialize(ox.parse(text, FORMATS[syntax]), format=ox.RdfFormat.N_TRIPLES))


def by_rdflib(text, syntax):
    def term(node):
        if isinstance(node, rdflib.Literal):
            return literal(str(node), node.datatype and f"<{node.datatype}>", node.language)
        return f"_:{node}" if isinstance(node, rdflib.BNode) else f"<{node}>"

    graph = Graph()
    for triple in rdflib.Graph().parse(data=text, format="xml" if syntax is Syntax.RDFXML else "json-ld"):
        graph.add(*map(term, triple))
    return graph


@both
@pytest.mark.parametrize("count", [40, pytest.param(1500, marks=pytest.mark.long)])
def test_any_graph_has_one_text_that_every_reader_reads_back(syntax, count, monkeypatch):
    monkeypatch.setattr(rdflib, "NORMALIZE_LITERALS", False)
    for dataset, shuffled in random_cases(count):
        text = write_dataset(dataset, syntax)
        prove(dataset, text, syntax)
        assert write_dataset(shuffled, syntax) == text
        assert write_dataset(parse(text, syntax), syntax) == text
        assert same_dataset(by_pyoxigraph(text, syntax), dataset), text
        assert same_graph(by_rdflib(text, syntax), dataset.graphs[None]), text


@pytest.mark.parametrize("count", [40, pytest.param(1500, marks=pytest.mark.long)])
def test_pyld_reads_any_graph_back(count):
    jsonld = pytest.importorskip("pyld.jsonld")

    def term(node):
        if node["type"] == "literal":
            return literal(node["value"], f"<{node['datatype']}>", node.get("language"))
        return f"<{node['value']}>" if node["type"] == "IRI" else node["value"]

    for dataset, _ in random_cases(count):
        text, graph = write_dataset(dataset, Syntax.JSONLD), Graph()
        for triple in jsonld.to_rdf(json.loads(text))["@default"]:
            graph.add(*(term(triple[part]) for part in ("subject", "predicate", "object")))
        assert same_graph(graph, dataset.graphs[None]), text


@pytest.mark.long
@both
def test_the_w3c_graphs_are_proved_or_refused(syntax, real_data):
    cases = map(json.loads, (real_data / "w3c/cases.jsonl").read_bytes().splitlines())
    written, refused = 0, set()
    for dataset in (parse(case["text"]) for case in cases if case["ntriples"] is not None):
        try:
            text = write_dataset(dataset, syntax)
        except OdrgenError as error:
            refused |= {str(fault.code) for fault in error.diagnostics}
            continue
        prove(dataset, text, syntax)
        written += 1
    assert written > 150
    assert refused == ({"rdf-not-in-xml"} if syntax is Syntax.RDFXML else set())


@pytest.mark.long
@both
@pytest.mark.parametrize(
    ("opening", "closing"), [("[ e:p 1, ", "]"), ("[ e:p 1, (", ")]"), ("(1 ", ")"), ("(e:a ", ")")]
)
def test_deep_nesting_stays_within_what_readers_allow(syntax, opening, closing):
    dataset = parse(f"{PREFIX}e:s e:p {opening * 1200} e:o {closing * 1200} .")
    prove(dataset, write_dataset(dataset, syntax), syntax)


@both
@pytest.mark.parametrize(
    ("old", "new"), [('"v50"', '"v50" "new"'), ("e:max 50", "e:max 0"), ("e:p50 ;", "e:p50 ; <urn:a:new> 1 ;")]
)
def test_a_small_edit_gives_a_small_diff(syntax, old, new):
    shapes = ", ".join(f"[ <http://www.w3.org/ns/shacl#path> e:p{n} ; e:max {n} ]" for n in range(100))
    members = " ".join(f'"v{n}"' for n in range(100))
    source = f"{PREFIX}e:s e:property {shapes} ; e:in ({members}) ; <urn:b:p> 1 ."
    before, after = (write_dataset(parse(text), syntax).splitlines() for text in (source, source.replace(old, new)))
    assert 0 < sum(line[0] in "+-" for line in difflib.ndiff(before, after)) <= 7


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("e:s <http://e.org/1> 1 .", "<http://e.org/1>: it does not end in an XML name"),
        (f"e:s <{RDF.iri}li> 1 .", "#li>: its name is part of that syntax"),
        ('e:s e:p "a\\u0001" .', "<http://e.org/s> holds U+0001"),
    ],
)
def test_what_rdf_xml_cannot_express_is_refused_at_its_line(tmp_path, statement, named):
    before = snapshot(write_tree(tmp_path, {"a.ttl": f"{PREFIX}e:a e:p 1 .\n{statement}\n"}))
    outcome = run("fmt", "--to", "rdfxml", "a.ttl", cwd=tmp_path)
    assert (outcome.status, snapshot(tmp_path)) == (2, before)
    assert "a.ttl:3:1: error rdf-not-in-xml" in outcome.stderr
    assert named in outcome.stderr
    assert run("fmt", "--to", "jsonld", "a.ttl", cwd=tmp_path).status == 0


@pytest.mark.parametrize(("syntax", "name"), [("rdfxml", "a.rdf"), ("jsonld", "a.jsonld")])
def test_a_result_is_stable_and_converts_back_with_its_prefixes(tmp_path, syntax, name):
    write_tree(tmp_path, {"a.ttl": f"# Top --- ruled\n{PREFIX}@prefix o: <urn:o:> .\n# of s\ne:s e:p o:a, [ e:q 1 ] ."})
    assert "warning fmt-comment" in run("fmt", "--to", syntax, "a.ttl", cwd=tmp_path).stderr
    assert run("fmt", "--to", syntax, "--check", name, cwd=tmp_path).status == 0
    assert "fmt-syntax" in run("fmt", name, cwd=tmp_path).stderr
    run("fmt", "--blank-nodes", "nest", "--output-dir", "back", name, cwd=tmp_path)
    turtle = (tmp_path / "back/a.ttl").read_text()
    assert turtle.endswith("e:s\n    e:p o:a ;\n    e:p [\n        e:q 1 ;\n    ] ;\n.\n")
    assert turtle.startswith("# Top - - - ruled\n") == (syntax == "rdfxml")


def test_turtle_in_a_file_named_owl_is_not_overwritten(tmp_path):
    write_tree(tmp_path, {"a.owl": f"{PREFIX}e:s e:p 1 ."})
    assert "wrote a.rdf" in run("fmt", "--to", "rdfxml", "a.owl", cwd=tmp_path).stdout
    assert (tmp_path / "a.owl").read_text() == f"{PREFIX}e:s e:p 1 ."
