import json

import pytest

import odrgen
from odrgen.base.diagnostics import OdrgenError
from odrgen.ontology.output.corpus import compile_project
from odrgen.project.project_file import load_project
from odrgen.rdf.namespaces import SKOS

HEAD = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix : <https://example.org/g#> . @prefix dct: <http://purl.org/dc/terms/> .
"""


@pytest.fixture
def compiled(tmp_path):
    def compile_files(files, schema=None):
        inputs = f"glossary = {json.dumps(list(files))}"
        if schema:
            files, inputs = {**files, "s.json": json.dumps(schema)}, f'{inputs}\nschema = "s.json"'
        header = 'prefix = "p"\nnamespace = "https://example.org/p/"\ntitle = "T"\nversion = "1"'
        for name, text in {**files, "odrgen.toml": f"[ontology]\n{header}\n[inputs]\n{inputs}"}.items():
            (tmp_path / name).write_text(text)
        return compile_project(load_project(tmp_path))

    return compile_files


def test_skos_statements_keep_their_languages_and_datatypes(compiled):
    said = 'skos:note "n"@fr, "https://example.org/text" ; skos:notation "07"^^:code ; dct:source "Livre"@fr'
    text = compiled({"g.ttl": f"{HEAD}:a a skos:Concept ; {said} ."}).content("p-vocabularies.ttl").decode()
    for value in ('"n"@fr', '"https://example.org/text"', '"07"^^<https://example.org/g#code>', '"Livre"@fr'):
        assert f" {value} ;" in text


def test_xl_labels_are_plain_labels(compiled):
    said = ':a xl:prefLabel :l ; xl:altLabel [ xl:literalForm "Tome"@fr ] . :l a xl:Label ; xl:literalForm "Livre"@fr .'
    corpus = compiled({"g.ttl": HEAD + said})
    (entry,) = corpus.ontology.glossary
    assert (entry.statements, corpus.warnings) == (((SKOS.prefLabel, '"Livre"@fr'), (SKOS.altLabel, '"Tome"@fr')), ())


def test_what_skos_leaves_out_is_named(compiled):
    said = ':a a skos:Concept ; skos:note [ :v "n" ] .\n:c a skos:OrderedCollection ; skos:memberList (:a) .'
    assert [(found.location.line, found.message) for found in compiled({"g.ttl": HEAD + said}).warnings] == [
        (3, "not read: 1 blank node given as <http://www.w3.org/2004/02/skos/core#note>"),
        (4, "not read: what is said of 1 collection, such as <https://example.org/g#c>"),
    ]


def test_a_second_glossary_may_repeat_or_translate(compiled):
    corpus = compiled({"a.csv": "id,label\na,One", "b.csv": "id,label,language\na,One,en\na,Un,fr"})
    assert [label for entry in corpus.ontology.glossary for _, label in entry.statements] == ['"One"@en', '"Un"@fr']


def test_a_second_glossary_may_not_contradict(compiled):
    with pytest.raises(OdrgenError, match=r"b.csv:2:1: error table-duplicate: .* also at .*a.csv:2:1"):
        compiled({"a.csv": "id,label\na,One", "b.csv": "id,label,language\na,Two,en"})


def test_openapi_components_are_definitions(compiled):
    book = {"type": "object", "properties": {"title": {"type": "string", "nullable": True}}}
    corpus = compiled({}, {"openapi": "3.0.3", "info": {}, "paths": {}, "components": {"schemas": {"Book": book}}})
    assert b"p-def:Book.title\n" in corpus.content("p-classes.ttl")
    assert corpus.warnings == ()


@pytest.mark.parametrize(
    ("namespace", "codes"),
    [("no iri", ["value-invalid", "file-missing"]), ("urn:p:", ["file-missing", "term-path-unmatched"])],
)
def test_one_fault_does_not_hide_the_next(tmp_path, namespace, codes):
    header = f'prefix = "p"\nnamespace = "{namespace}"\ntitle = "T"\nversion = "1"'
    (tmp_path / "odrgen.toml").write_text(f'[ontology]\n{header}\n[inputs]\nglossary = "gone.csv"\nrecords = "r"')
    (tmp_path / "r").mkdir()
    record = '---\nstatus: accepted\n---\n# One\n```toml odr\n[class.A]\npaths = ["nowhere"]\n```\n'
    (tmp_path / "r/0001-one.md").write_text(record)
    with pytest.raises(OdrgenError) as caught:
        odrgen.load(tmp_path).compile()
    assert [str(found.code) for found in caught.value.diagnostics] == codes


def test_a_broken_markdown_table_is_not_lost_in_silence(compiled):
    page = "| id | label |\n|---|---|\n| a | A |\n\n| id | label | source |\n|---|---|\n| b | B | s |\n"
    (warning,) = compiled({"g.md": page}).warnings
    assert (warning.location.line, "number of cells" in warning.message) == (5, True)
