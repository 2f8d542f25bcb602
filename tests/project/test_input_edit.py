"""A key is added to the project file however its inputs are written, and every other byte stays."""

import pytest

import odrgen
from odrgen.base.diagnostics import Location
from odrgen.project.input_edit import with_input
from odrgen.project.project_file import load_project

ONTOLOGY = '{prefix = "t", namespace = "urn:t:", title = "T", version = "1"}'


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("odrgen.toml", '[inputs]  # ours\ndictionary = "d" # why\n«terms = "terms.csv"\n»\n# Next\n[output]\n'),
        ("odrgen.toml", '[inputs]\r\n\t"dictionary"="d"«\r\n\tterms = "terms.csv"»'),
        ("odrgen.toml", '[inputs]\ndictionary = [\n  "d", # ]\n]\n«terms = "terms.csv"\n»glossary = "g"\n'),
        ("odrgen.toml", '[inputs]\ndictionary = """\nd\\\n"""\n«terms = "terms.csv"\n»'),
        ("odrgen.toml", '"inputs" . dictionary = "d"\n«"inputs" . terms = "terms.csv"\n»'),
        ("odrgen.toml", 'inputs = { «terms = "terms.csv", »dictionary = "d" }\n'),
        ("odrgen.toml", 'inputs = {\n  «terms = "terms.csv", »dictionary = "d"\n}\n'),
        ("pyproject.toml", '[tool.odrgen.inputs]\ndictionary = "d"\n«terms = "terms.csv"\n»[inputs]\nx = 1.10\n'),
        ("pyproject.toml", 'tool.odrgen.inputs.dictionary = "d"\n«tool.odrgen.inputs.terms = "terms.csv"\n»'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_the_marked_text_is_added(tmp_path, name, marked, encoding):
    marked = f"# Café\n{'tool.odrgen.' if name == 'pyproject.toml' else ''}ontology = {ONTOLOGY}\n{marked}"
    file = tmp_path / name
    file.write_bytes((marked.partition("«")[0] + marked.partition("»")[2]).encode(encoding))
    edited = with_input(file, "terms", "terms.csv", load_project(file).locate(("inputs", "dictionary")))
    assert edited == marked.replace("«", "").replace("»", "").encode(encoding)


def test_an_edit_that_does_not_read_back_is_refused_with_the_line_to_add(tmp_path):
    file = tmp_path / "odrgen.toml"
    file.write_text('[output]\ndir = "out"\n')
    with pytest.raises(odrgen.OdrgenError, match=r'(?s)project-uneditable.*Add terms = "terms.csv"'):
        with_input(file, "terms", "terms.csv", Location(file, 2))
