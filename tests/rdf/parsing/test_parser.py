from pathlib import Path

import pytest

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.graph import union
from odrgen.rdf.parsing.parser import parse_rdf, read_rdf
from odrgen.rdf.parsing.positions import line_of

PATH = Path("in.ttl")
NAMES = {"": "urn:x:", "b": "urn:y:"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_read_alike_however_saved(tmp_path, encoding):
    (tmp_path / PATH).write_bytes('@prefix : <urn:x:> .\r\n<s> :p "é"@EN .\r\n'.encode(encoding))
    parsed = read_rdf(tmp_path / PATH, base="http://e.org/")
    assert list(parsed.graph) == [("<http://e.org/s>", "<urn:x:p>", '"é"@en')]
    assert parsed.prefixes == {"": "urn:x:"}


def test_blank_nodes_of_two_graphs_never_coincide():
    assert len(union(parse_rdf("_:a :p 1 .", PATH, prefixes=NAMES).graph for _ in range(2))) == 2


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (":s :p c:o .", "2:7: error rdf-syntax"),
        (":s :p <o> .", "2:7: error rdf-relative-iri"),
        (":s :p <urn:a[]> .", "2:7: error rdf-invalid-iri"),
        (":s :p <<( :a :b :c )>> .", "2:7: error rdf-1-2-term: .* triple term"),
        (":s :p :o {| :a 1 |} .", "2:10: error rdf-1-2-term"),
        (':s :p "a"@en--ltr .', "2:10: error rdf-1-2-term: .* direction"),
    ],
)
def test_errors_name_their_place(line, expected):
    with pytest.raises(OdrgenError, match=f"^in.ttl:{expected}"):
        parse_rdf(f':s :p "<<" . # <<\n{line}', PATH, prefixes=NAMES)


@pytest.mark.parametrize(("name", "line"), [("a", 4), ("a.b", 1), ("c", 5), ("o", 3), ("absent", 1)])
def test_line_of(name, line):
    text = ":a.b :p :a ;\n  :q :c ;\n  :r :o.\n:a :p 1 .\n  <urn:x:c> :p 1 .\n"
    assert line_of(text, f"<urn:x:{name}>", NAMES) == line


def test_a_literal_longer_than_the_parser_s_buffer():
    long = f'"{"é ." * 20_000}"'
    graph = parse_rdf(f":s :p :a, {long}, :b .", PATH, prefixes=NAMES).graph
    assert set(graph.objects("<urn:x:s>", "<urn:x:p>")) == {"<urn:x:a>", long, "<urn:x:b>"}
