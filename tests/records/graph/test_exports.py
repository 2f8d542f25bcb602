import html
import json
import re

import pytest

from odrgen.rdf.namespaces import DCT
from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.terms import literal
from projects import project, record
from support import run, write_tree

TITLE = 'Say "no" [a] {b} #1; x --> y `c` <b>&amp;</b> \\N direction TB %% $$é$$\nend'
RECORDS = {
    "ADR-0001-a.md": f"---\ntitle: {json.dumps(TITLE)}\nstatus: accepted\ndate: 2024-05-06\n---\nWhy not.\n",
    "ADR-0002-b.md": record(depends_on="[ADR-0001, ADR-0009]"),
    "ADR-0002-c.md": record() + "See [b](ADR-0002-b.md).\n",
}


@pytest.fixture
def export(tmp_path):
    write_tree(tmp_path / "adr", RECORDS)
    return lambda *args: run("adr", "export", *args, "--root", "adr", cwd=tmp_path)


def test_json_tells_twins_apart(export):
    graph = export("json").json
    assert [node["key"] for node in graph["nodes"]] == ["ADR-0001", "ADR-0002", "ADR-0002~2"]
    assert [tuple(edge.values()) for edge in graph["edges"]] == [
        ("ADR-0002", "depends-on", "ADR-0001"),
        ("ADR-0002~2", "reference", "ADR-0002"),
    ]
    assert [edge["target"] for edge in graph["unresolved"]] == ["ADR-0009"]


def test_mermaid_keeps_a_title_as_text(export):
    text = export("mermaid").stdout
    labels = dict(re.findall(r'^    (\w+)\["([^"]*)"\]$', text, re.M))
    assert len(labels) == 3
    lines = labels["r_ADR_0001"].split("<br>")[1:]
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), "\n".join(lines)) == TITLE
    assert not re.search(r"[<>`&%$\[\]#;]|direction TB", re.sub(r"#\d+;", "?", "".join(lines)))
    assert export("mermaid", "--json").json == {"format": "mermaid", "text": text}


def test_dot_keeps_a_title_as_text(export):
    labels = dict(re.findall(r'^    (\w+) \[label=("(?:[^"\\]|\\.)*")\];$', export("dot").stdout, re.M))
    assert len(labels) == 3
    assert html.unescape(json.loads(labels["r_ADR_0001"])) == f"ADR-0001 (accepted)\n{TITLE}"


def test_okf_gives_fields_and_links(export):
    first, second, _ = export("okf").json["concepts"]
    assert (first["type"], first["description"], first["timestamp"]) == ("adr", "Why not.", "2024-05-06T00:00:00Z")
    assert (second["timestamp"], second["links"]) == (None, [{"kind": "depends-on", "target": first["id"]}])


def test_turtle_needs_no_project(export, tmp_path):
    graph = parse_rdf(export("turtle").stdout, tmp_path / "out.ttl").graph
    assert graph.subjects(DCT.title, literal(TITLE)) == ["<urn:odrgen:decisions:record/ADR-0001>"]
    assert len(graph.pairs(DCT.identifier)) == 3


@pytest.mark.long
def test_turtle_is_what_emit_writes(tmp_path):
    project(tmp_path, records=[record('[class.Pet]\ndefinition = "A kept animal."'), record(title="Other")])
    run("emit", cwd=tmp_path)
    assert run("adr", "export", "turtle", cwd=tmp_path).stdout == (tmp_path / "ontology/t-decisions.ttl").read_text()
    part = run("adr", "export", "turtle", "--root", "decisions/ODR-0001-x.md", cwd=tmp_path).stdout
    assert "t:Pet" in part
    assert "ODR-0002" not in part
