import json
import random

import pyoxigraph as ox
import pytest

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf import rdfc
from odrgen.rdf.graph import Graph


def ours(text):
    graphs = {}
    for quad in ox.parse(text, ox.RdfFormat.TRIG):
        name = None if quad.graph_name == ox.DefaultGraph() else str(quad.graph_name)
        graphs.setdefault(name, Graph()).add(*map(str, quad.triple))
    return rdfc.canonical_nquads(graphs)


def oxigraphs(text):
    dataset = ox.Dataset(ox.parse(text, ox.RdfFormat.TRIG))
    dataset.canonicalize(ox.CanonicalizationAlgorithm.RDFC_1_0)
    return "".join(sorted(f"{quad} .\n" for quad in dataset))


def random_dataset(rng):
    nodes = [f"_:n{index}" for index in range(rng.randint(2, 12))]
    lines = []
    for name in rng.sample(["", "<e:g>", "<e:h>"], rng.randint(1, 2)):
        for _ in range(rng.randint(1, 9)):
            subject, value = rng.sample([*nodes, "<e:named>"], 2)
            lines.append(f"{name} {{ {subject} <e:{rng.choice('pppq')}> {value} }}\n")
    text = "".join(lines)
    return text + text.replace("_:", "_:twin") * rng.randint(0, 1)


def clique(size):
    return "".join(f"_:n{a} <e:p> _:n{b} .\n" for a in range(size) for b in range(size) if a != b)


def chain(length):
    return f"<e:s> <e:p> ({' 0' * length} ) ."


@pytest.mark.long
def test_random_datasets_match_another_implementation():
    rng = random.Random(3)
    for text in (random_dataset(rng) for _ in range(150)):
        assert ours(text) == oxigraphs(text), text


@pytest.mark.parametrize("text", ["", clique(4), chain(30), "<e:s> <e:p> " + ", ".join(["(1 2 3)"] * 40) + " ."])
def test_symmetric_graphs_match_another_implementation(text):
    assert ours(text) == oxigraphs(text)


def test_a_blank_graph_name_is_related_once_for_each_statement():
    """The expected lines are rdf-canonize's; pyoxigraph gives others."""
    assert ours("_:g { <e:s> <e:p> _:a . _:b <e:p> _:c . _:d <e:p> _:e . _:c <e:p> _:d }").splitlines() == [
        "<e:s> <e:p> _:c14n0 _:c14n2 .",
        "_:c14n3 <e:p> _:c14n5 _:c14n2 .",
        "_:c14n4 <e:p> _:c14n1 _:c14n2 .",
        "_:c14n5 <e:p> _:c14n4 _:c14n2 .",
    ]


@pytest.mark.long
def test_depth_needs_no_stack():
    items = " ".join(map(str, range(1500)))
    assert ours(f"<e:s> <e:p> ({items}), ({items}) .").count("\n") == 6002


@pytest.mark.parametrize("text", [clique(12), chain(2000)], ids=["clique", "chain"])
@pytest.mark.parametrize("steps", [1000, pytest.param(rdfc.BASE_STEPS, marks=pytest.mark.long)])
def test_poison_is_refused(text, steps, monkeypatch):
    monkeypatch.setattr(rdfc, "BASE_STEPS", steps)
    with pytest.raises(OdrgenError, match="hash-work-limit"):
        ours(text)


@pytest.mark.long
def test_the_w3c_graphs_match_another_implementation(real_data):
    cases = map(json.loads, (real_data / "w3c/cases.jsonl").read_bytes().splitlines())
    graphs = {case["name"]: case["ntriples"] for case in cases if case["ntriples"] is not None}
    assert len(graphs) > 100
    assert [name for name, text in graphs.items() if ours(text) != oxigraphs(text)] == []
