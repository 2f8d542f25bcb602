"""Writing and proving datasets, with pyoxigraph's RDFC-1.0 as an independent judge."""

import random
from pathlib import Path

import pyoxigraph as ox
import pytest

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.datasets import parse_dataset, prove, same_dataset, write_dataset
from odrgen.rdf.namespaces import RDF
from odrgen.rdf.parsing.parser import FORMATS
from odrgen.rdf.parsing.syntaxes import Syntax
from odrgen.rdf.serialiser import labels
from odrgen.rdf.serialiser.turtle import to_turtle

PREFIX = "@prefix : <urn:x:> .\n"
LITERALS = ['"007"^^<http://www.w3.org/2001/XMLSchema#integer>', '"a .\\n<b> \u2028"@en-GB', '""', '" & "']


def parse(text, syntax=Syntax.TRIG):
    return parse_dataset(text, Path("case"), syntax)


def rdfc(text, syntax):
    quads = ox.Dataset(ox.parse(text, FORMATS[syntax]))
    quads.canonicalize(ox.CanonicalizationAlgorithm.RDFC_1_0)
    return set(map(str, quads))


def random_quads(rng, named):
    nodes = [*(f"_:v{n}" for n in range(rng.randint(1, 6))), "<urn:x:a>"]
    names = rng.sample(["", "<urn:x:g>", "<urn:x:a>", "_:v0", "_:g", "_:h"], rng.randint(1, 3)) if named else [""]
    predicates = rng.choice([["<urn:x:p>"], ["<urn:x:p>", RDF.first, RDF.rest]])
    choices = (nodes, predicates, [*nodes, RDF.nil, rng.choice(LITERALS)], names)
    return [tuple(map(rng.choice, choices)) for _ in range(rng.randint(1, 10))]


def nquads(quads, rng):
    blanks = sorted({term for quad in quads for term in quad if term.startswith("_")})
    new = dict(zip(blanks, rng.sample(blanks, len(blanks)), strict=True))
    return "".join(" ".join(new.get(t, t) for t in quad) + " .\n" for quad in rng.sample(quads, len(quads)))


@pytest.mark.parametrize("cases", [20, pytest.param(600, marks=pytest.mark.long)])
@pytest.mark.parametrize("syntax", Syntax)
def test_any_dataset_round_trips_and_shuffling_changes_no_byte(syntax, cases):
    rng = random.Random(cases)
    for _ in range(cases):
        quads = random_quads(rng, FORMATS[syntax].supports_datasets)
        source = nquads(quads, rng)
        dataset, other = parse(source, Syntax.NQUADS), parse(nquads(quads, rng), Syntax.NQUADS)
        for mode in ("label", "nest", "iri"):
            text = write_dataset(dataset, syntax, blank_nodes=mode)
            assert write_dataset(other, syntax, blank_nodes=mode) == text
            assert write_dataset(parse(text, syntax), syntax, blank_nodes=mode) == text
            prove(dataset, text, syntax, blank_nodes=mode)
            if mode != "iri":
                assert same_dataset(parse(text, syntax), other)
                assert len(rdfc(text, syntax)) == len(set(quads))
            if mode != "iri" and not any(quad[3].startswith("_") for quad in quads):
                assert rdfc(text, syntax) == rdfc(source, Syntax.NQUADS)


@pytest.mark.parametrize("syntax", [Syntax.RDFXML, Syntax.JSONLD])
def test_any_dataset_reads_from_another_writer_s_rdf_xml_and_json_ld(syntax):
    rng = random.Random(1)
    for _ in range(40):
        source = nquads(random_quads(rng, syntax == Syntax.JSONLD), rng).replace("urn:x:", "http://e.org/")
        text = ox.serialize(ox.parse(source, ox.RdfFormat.N_QUADS), format=FORMATS[syntax])
        assert same_dataset(parse(text, syntax), parse(source, Syntax.NQUADS))


def test_one_graph_is_written_as_canonical_turtle():
    dataset = parse(PREFIX + ":b :p [ :q (1 2) ] . :a :p _:s, [ :p _:s ] . _:s :p 1 .")
    assert write_dataset(dataset, Syntax.TRIG) == to_turtle(dataset.graphs[None], dataset.prefixes)


@pytest.mark.parametrize("syntax", [Syntax.TRIG, Syntax.NQUADS, Syntax.JSONLD])
def test_look_alikes_in_two_graphs_stay_apart_even_when_labels_collide(syntax, monkeypatch):
    monkeypatch.setattr(labels, "LABEL_DIGITS", 1)
    dataset = parse(PREFIX + "".join(f":g{n} {{ :s :p [ :q 1 ], _:all }}" for n in range(20)))
    prove(dataset, write_dataset(dataset, syntax), syntax)


def test_a_graph_s_blank_name_differs_from_a_look_alike_in_the_default_graph():
    dataset = parse(PREFIX + "[] :p [] . _:g { _:a :p _:a }")
    prove(dataset, write_dataset(dataset, Syntax.TRIG), Syntax.TRIG)


def test_comments_go_above_a_subject_s_first_block_or_line():
    dataset = parse(PREFIX + ":h { :s :p 2 } :g { :s :p 1 } :a :p :b .")
    notes = {"header": "#top\n", "comments": {"<urn:x:s>": "# s\n"}, "footer": "# end\n"}
    assert write_dataset(dataset, Syntax.TRIG, **notes) == (
        f"#top\n\n{PREFIX}\n:a\n    :p :b ;\n.\n\n:g {{\n    # s\n    :s\n        :p 1 ;\n    .\n}}\n\n"
        ":h {\n    :s\n        :p 2 ;\n    .\n}\n\n# end\n"
    )
    lines = write_dataset(dataset, Syntax.NQUADS, **notes).split("\n")
    assert [line[:9] for line in lines] == ["#top", "", "<urn:x:a>", "# s", "<urn:x:s>", "<urn:x:s>", "", "# end", ""]


@pytest.mark.parametrize("syntax", [Syntax.TURTLE, Syntax.NTRIPLES, Syntax.RDFXML])
def test_named_graphs_are_never_dropped(syntax):
    with pytest.raises(OdrgenError, match=r"(?s)rdf-named-graphs.*--to trig"):
        write_dataset(parse(PREFIX + ":g { :s :p 1 }"), syntax)


@pytest.mark.parametrize(
    "wrong", [":g { :s :p _:a } :h { :s :p _:b }", ":g { :s :p _:a } :s :p _:a .", ":g { :s :p _:a }", ":g {"]
)
def test_the_proof_fails_for_another_dataset(wrong):
    with pytest.raises(OdrgenError, match="rdf-not-proved"):
        prove(parse(PREFIX + ":g { :s :p _:a } :h { :s :p _:a }"), PREFIX + wrong, Syntax.TRIG)


@pytest.mark.parametrize("syntax", Syntax)
def test_iris_minted_earlier_are_neither_reused_nor_read_as_blank(syntax):
    source = "<urn:x:s> <urn:x:p> _:a .\n"
    minted = parse(write_dataset(parse(source), syntax, blank_nodes="iri"), syntax)
    dataset = parse(write_dataset(minted, Syntax.NTRIPLES) + source)
    text = write_dataset(dataset, syntax, blank_nodes="iri")
    assert len(parse(text, syntax).graphs[None]) == 2
    prove(dataset, text, syntax, blank_nodes="iri")
