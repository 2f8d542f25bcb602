import difflib
import random
import re
from pathlib import Path

import pytest
import rdflib

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.graph import Anonymous, Graph
from odrgen.rdf.namespaces import PREFIXES, XSD
from odrgen.rdf.parsing.parser import is_valid_iri, parse_rdf
from odrgen.rdf.rdflib_bridge import from_rdflib, to_rdflib
from odrgen.rdf.serialiser.equivalence import same_graph
from odrgen.rdf.serialiser.turtle import to_turtle
from odrgen.rdf.terms import iri, literal

NAMES = {**PREFIXES, "": "http://e.org/", "long": "http://e.org/a-", "a.b": "http://dot.org/"}
S, P = "<http://e.org/s>", "<http://e.org/p>"


def parse(text):
    return parse_rdf(text, Path("case.ttl"), prefixes=NAMES).graph


@pytest.mark.parametrize("mode", ["label", "nest"])
def test_golden(mode):
    folder = Path(__file__).parent / "golden"
    text = to_turtle(parse((folder / "input.ttl").read_bytes()), NAMES, blank_nodes=mode, header="One\n\nTwo ")
    assert text.encode() == (folder / f"{mode}.ttl").read_bytes()


@pytest.mark.parametrize(
    ("term", "spelling"),
    [
        (iri("http://e.org/a.b:c%20"), ":a.b:c%20"),
        (iri("http://e.org/a-b"), "long:b"),
        (iri("http://e.org/a--b"), ":a--b"),
        (iri("http://e.org/a."), "<http://e.org/a.>"),
        (iri("http://e.org/é"), ":é"),
        (iri("http://e.org/²"), "<http://e.org/²>"),
        (iri("http://e.org/\ufeff"), r"<http://e.org/\uFEFF>"),
        (iri("urn:a> . <b"), r"<urn:a\u003E\u0020.\u0020\u003Cb>"),
        (literal("a \r\n\ufeff\u2028"), r'"a \r\n\uFEFF\u2028"'),
        (literal("a", language="ZH-hant-tw-x-ab"), '"a"@zh-Hant-TW-x-ab'),
        (literal("1.50", XSD.decimal), "1.50"),
        (literal("7", XSD.decimal), '"7"^^xsd:decimal'),
        (literal("007", XSD.integer), '"007"^^xsd:integer'),
        (literal("1", XSD.boolean), '"1"^^xsd:boolean'),
    ],
)
def test_spelling(term, spelling):
    assert f"    :p {spelling} ;\n" in to_turtle(Graph([(S, P, term)]), NAMES)


@pytest.mark.long
def test_both_parsers_read_back_any_term(monkeypatch):
    monkeypatch.setattr(rdflib, "NORMALIZE_LITERALS", False)
    rng = random.Random(0)

    def text(pieces):
        return "".join(rng.choices(pieces, k=rng.randint(0, 4)))

    names = [rng.choice(["http://e.org/", "http://dot.org/"]) + text([*"a1.:-_é·/#", "%2E"]) for _ in range(400)]
    terms = [iri(name) for name in names if is_valid_iri(name)]
    terms += [literal(text([*'"\\\n\r\t\0\x7f\x85\ufeff\uffff😀', " .", "u0041"])) for _ in range(200)]
    terms += [literal(text([*"01.-+", "0.0000000"]), rng.choice([XSD.integer, XSD.decimal])) for _ in range(300)]
    graph = Graph((S, P, term) for term in terms)
    written = to_turtle(graph, NAMES)
    assert set(parse(written)) == set(graph)
    assert set(from_rdflib(rdflib.Graph().parse(data=written))) == set(graph)


def test_half_a_surrogate_pair_is_refused():
    with pytest.raises(OdrgenError, match="surrogate"):
        to_turtle(Graph([(S, P, literal("\ud83d"))]), {})


@pytest.mark.parametrize(("mode", "for_value", "for_item"), [("nest", 2, 1), ("label", 6, 5)])
def test_small_edits_give_small_diffs(mode, for_value, for_item):
    def lines(count=1, item=""):
        slots = [f"[ sh:path :p{n} ; sh:minCount 1 ; sh:in ( 1 2 ) ]" for n in (1, 2, 4, 5)]
        slots.append(f"[ sh:path :p3 ; sh:minCount {count} ; sh:in ( 1 2 {item} ) ; sh:not [ sh:hasValue 1 ] ]")
        return to_turtle(parse(f":S sh:property {', '.join(slots)} ."), NAMES, blank_nodes=mode).splitlines()

    for edited, expected in ((lines(count=2), for_value), (lines(item="3"), for_item)):
        assert sum(line[0] in "+-" for line in difflib.ndiff(lines(), edited)) == expected


@pytest.mark.parametrize(("base", "root"), [("https://e.org/a/b#", "https://e.org"), ("urn:x:y:", "urn:x:y")])
def test_minted_iris_never_repeat_one_in_the_graph(base, root):
    graph = parse(":s :p [ :v 1 ] .")
    for expected in (1, 2):
        text = to_turtle(graph, {}, blank_nodes="iri", genid_base=base)
        assert len(set(re.findall(rf"<{root}/\.well-known/genid/[0-9a-f]{{32}}>", text))) == expected
        graph = parse(text)
        graph.add(S, P, Anonymous((("<http://e.org/v>", literal("1", XSD.integer)),)))


def test_rdflib_reads_deep_nesting():
    graph = parse(":s :p " + "[ :p " * 200 + "1" + "]" * 200 + ".")
    assert same_graph(from_rdflib(rdflib.Graph().parse(data=to_turtle(graph, NAMES, blank_nodes="nest"))), graph)


def test_the_bridge_keeps_lexical_forms_quietly(caplog, recwarn):
    graph = parse(':s :p 007, 1.0E0, "x"^^xsd:integer, "yes"^^xsd:boolean, " a  b"^^xsd:token, "a"@en-GB, [ :p "" ] .')
    assert same_graph(from_rdflib(to_rdflib(graph, NAMES)), graph)
    assert not caplog.records
    assert not recwarn.list
