import json
from pathlib import Path

import pytest

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.datasets import parse_dataset, prove, read_dataset, write_dataset
from odrgen.rdf.parsing.syntaxes import Syntax, rdf_files, syntax_of

BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
BACKWARD_BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in reversed(range(10)))


def xml(body, entities=""):
    names = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="urn:x:"'
    return f"<!DOCTYPE rdf:RDF [{entities}]><rdf:RDF {names}>\n{body}\n</rdf:RDF>"


def parse(suffix, text, **options):
    path = Path(f"in.{suffix}")
    return parse_dataset(text, path, syntax_of(path), **options)


def naming(iri):
    """The same triple in each syntax, with its subject on line 2."""
    line = f'\n<{iri}> <urn:x:p> "é"@en-GB .'
    return {
        **dict.fromkeys(["ttl", "nt", "trig", "nq", "owl"], line),
        "rdf": xml(f'<rdf:Description rdf:about="{iri}"><e:p xml:lang="en-GB">é</e:p></rdf:Description>'),
        "jsonld": f'{{\n"@id": "{iri}", "urn:x:p": {{"@value": "é", "@language": "en-GB"}}}}',
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("suffix", "text"), naming("urn:x:s").items())
def test_each_syntax_reads_however_saved(tmp_path, suffix, text, encoding):
    path = tmp_path / f"in.{suffix.upper()}"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert list(read_dataset(path).quads()) == [("<urn:x:s>", "<urn:x:p>", '"é"@en-gb', None)]


@pytest.mark.parametrize("iri", ["http://e.org/a[].b", "http://e.org/a b", "http://e.org:port/", "urn:x:100%"])
@pytest.mark.parametrize("suffix", naming(""))
def test_invalid_iris_are_kept_only_on_request(suffix, iri):
    with pytest.raises(OdrgenError, match=r"(?s):2:\d+: error rdf-invalid-iri.*--lenient"):
        parse(suffix, naming(iri)[suffix])
    dataset = parse(suffix, naming(iri)[suffix], lenient=True)
    assert list(dataset.graphs[None].by_subject) == [f"<{iri}>"]
    for syntax in Syntax:
        prove(dataset, write_dataset(dataset, syntax), syntax, lenient=True)


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize("suffix", ["ttl", "trig", "rdf", "jsonld"])
def test_relative_iris_need_a_base(suffix, lenient):
    with pytest.raises(OdrgenError, match=r"(?s):2:\d+: error rdf-relative-iri.*--base"):
        parse(suffix, naming("s")[suffix], lenient=lenient)
    dataset = parse(suffix, naming("s")[suffix], base="http://e.org/", lenient=lenient)
    assert (list(dataset.graphs[None].by_subject), dataset.base) == (["<http://e.org/s>"], None)


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        ("ttl", '<x:[]> <x:p> 1 .\n<x:s> <x:p> "a\nb" .', "2:.*rdf-syntax"),
        ("ttl", "<x:[]> <x:p> 1 .\n<x:s> <x:p> <x:o .\n<x:t> .", "2:.*error"),
        ("ttl", "<x:[]> <x:p> 1 .\n<s> <x:p> 1 .", "2:.*rdf-relative-iri"),
        ("trig", "<x:g> {\n<x:s> <x:p> <<( <x:a> <x:b> 1 )>> }", "2:.*rdf-1-2-term.*triple term"),
        ("nq", '\n<x:[]> <x:p> "a"@en--rtl <x:g> .', "2:.*rdf-1-2-term.*direction"),
        ("rdf", xml('<e:A rdf:ID="1"/>'), "2:.*rdf-syntax"),
        ("rdf", xml("<e:A/>").removesuffix("</rdf:RDF>"), "3:.*rdf-syntax"),
        ("rdf", xml('<e:A><e:p rdf:parseType="Triple"/></e:A>'), "2:.*rdf-1-2-term"),
        ("rdf", xml("<e:A><e:p>&x;</e:p></e:A>", '<!ENTITY x SYSTEM "other.txt">'), "1:.*rdf-xml-entity"),
        ("rdf", xml('<e:A e:p="&e10;"/>', f'<!ENTITY e0 "ha">{BOMB}'), "1:.*rdf-xml-entity"),
        ("rdf", xml('<e:A e:p="&e10;"/>', f'{BACKWARD_BOMB}<!ENTITY e0 "{"ha" * 500}">'), ".*rdf-xml-entity"),
        ("owl", '<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="x:o"/>', "1:.*OWL/XML"),
        ("jsonld", '{\n"@context": "https://example.invalid/c"}', "2:.*rdf-jsonld-context.*network"),
        ("jsonld", '{\n"@context": {"@import": "absent.jsonld"}}', "2:.*rdf-jsonld-context"),
        ("jsonld", '{"@id": "x:s",\n"name": 1}', "2:.*rdf-jsonld-dropped.*'name'"),
        ("jsonld", '{"@id": "x:s",\n"@tpye": "x:T"}', "2:.*rdf-jsonld-dropped"),
        ("jsonld", '{\n"x:p": 1, "x:p": 2}', "2:.*rdf-jsonld-dropped.*twice"),
        ("jsonld", '{"x:p": {"@value": "a",\n"@language": "en_GB"}}', "2:.*rdf-invalid-term"),
        ("jsonld", '{"x:p": {"@value": "a", "@language": "en",\n"@direction": "rtl"}}', "2:.*rdf-1-2-term"),
        ("jsonld", '{"x:p": {"@value": "a",\n"@direction": "rtl"}}', "2:.*rdf-1-2-term"),
        ("jsonld", '{\n"@id": 1}', "2:.*rdf-syntax"),
        ("jsonld", '{\n"@id" 1}', "2:.*rdf-syntax"),
        ("jsonld", '{"x:p":' * 5000 + "1" + "}" * 5000, "1:.*deeper"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_their_line_even_when_lenient(suffix, text, expected):
    with pytest.raises(OdrgenError, match=f"^in.{suffix}:{expected}"):
        parse(suffix, text, lenient=True)


def test_xml_entities_encodings_and_line_ends_are_read_as_xml_says():
    body = xml(
        '<rdf:Description rdf:about="&e;s"><e:p>é\r\n<!-- c --><![CDATA[<]]></e:p></rdf:Description>',
        "<!ENTITY e 'urn:x:'>",
    )
    dataset = parse("rdf", f'<?xml version="1.0" encoding="ISO-8859-1"?>{body}'.encode("latin-1"))
    assert list(dataset.graphs[None]) == [("<urn:x:s>", "<urn:x:p>", '"é\\n<"')]
    assert dataset.prefixes["e"] == "urn:x:"


def test_contexts_are_read_from_local_files(tmp_path):
    (tmp_path / "terms").mkdir()
    for name, value in {
        "in.jsonld": {"@context": ["terms/a.json", {"skip": None}], "@id": "e:s", "p": "v", "skip": 1},
        "terms/a.json": {"@context": {"@import": "b.json", "p": "e:p"}},
        "terms/b.json": {"@context": {"e": "http://e.org/"}},
        "loop.jsonld": {"@context": "loop.jsonld"},
    }.items():
        (tmp_path / name).write_text(json.dumps(value))
    assert list(read_dataset(tmp_path / "in.jsonld").graphs[None]) == [("<http://e.org/s>", "<http://e.org/p>", '"v"')]
    with pytest.raises(OdrgenError, match="includes itself"):
        read_dataset(tmp_path / "loop.jsonld")


def test_a_folder_s_rdf_files(tmp_path):
    for name in ("b.TTL", "a/c.nq", "pom.xml", "data.json", ".git/d.ttl", "notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert rdf_files(tmp_path) == [tmp_path / "a/c.nq", tmp_path / "b.TTL"]
    with pytest.raises(OdrgenError, match="rdf-unknown-syntax"):
        read_dataset(tmp_path / "notes.txt")


def test_invalid_iris_are_one_error_with_their_count():
    body = "\n".join(f'<e:Kiln rdf:about="urn:x:kiln {number}"/>' for number in range(120))
    with pytest.raises(OdrgenError) as raised:
        parse("rdf", xml(body))
    (error,) = raised.value.diagnostics
    assert (error.location.line, "(120 times; also at line 3," in error.message) == (2, True)


@pytest.mark.parametrize("suffix", ["ttl", "nt", "nq", "trig"])
def test_a_literal_may_hold_a_nul_and_utf_16_still_needs_its_mark(suffix):
    text = '<urn:s> <urn:p> "a\0b" .\n'
    assert parse(suffix, text.encode()).graphs[None].objects("<urn:s>", "<urn:p>") == ['"a\\u0000b"']
    for encoding in ("utf-16-le", "utf-16-be"):
        with pytest.raises(OdrgenError, match="byte-order mark"):
            parse(suffix, text.encode(encoding))
