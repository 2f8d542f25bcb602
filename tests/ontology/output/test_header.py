import pytest

from projects import TEXT, Emitted, adopting, obj, project, record, refusals, short
from support import run

HEADER = "t:"


def with_settings(folder, **lines):
    """Set keys of `[ontology]` to TOML values."""
    file = folder / "odrgen.toml"
    keys = {key.replace("_", "-"): value for key, value in lines.items()}
    first, *others = (line for line in file.read_text().splitlines() if line.partition(" = ")[0] not in keys)
    file.write_text("\n".join([first, *(f"{key} = {value}" for key, value in keys.items()), *others]))
    return folder


@pytest.mark.long
def test_the_header_names_its_makers_and_has_its_words_in_each_language(tmp_path):
    with_settings(
        project(tmp_path),
        language='"cy"',
        title='{ en = "Loans", cy = "Benthyciadau" }',
        description='"Disgrifiad"',
        publisher='"https://example.org/library"',
        contributors='["The desk", "https://example.org/archive"]',
    )
    header = Emitted(tmp_path, "foundation.ttl")
    assert header[HEADER, "dct:publisher"] == {"<https://example.org/library>"}
    assert header[HEADER, "dct:contributor"] == {"The desk", "<https://example.org/archive>"}
    assert {'"Loans"@en', '"Benthyciadau"@cy', '"Disgrifiad"@cy'} <= {value for _, _, value in header.graph}
    run("site", cwd=tmp_path)
    assert "<h1>Benthyciadau</h1>" in (tmp_path / "site/index.html").read_text()


def test_a_hand_written_publisher_wins(tmp_path):
    adopting(tmp_path, 't: a owl:Ontology ; <http://purl.org/dc/elements/1.1/publisher> "Theirs" .')
    assert Emitted(with_settings(tmp_path, publisher='"Ours"'), "foundation.ttl")[HEADER, "dct:publisher"] == set()


@pytest.mark.parametrize(
    "line",
    [
        {"title": "{}"},
        {"title": '" "'},
        {"title": "3"},
        {"title": '{ english = "Loans" }'},
        {"description": '{ en = "" }'},
        {"version_iri": '"https://example.org/t/latest"'},
        {"version_iri": '"https://example.org/t#{version}"'},
        {"version_iri": '"{namespace}{version}"'},
    ],
    ids=str,
)
def test_a_faulty_setting_is_refused_at_its_line(tmp_path, line):
    assert [place for _, *place in refusals(with_settings(project(tmp_path), **line))] == [["odrgen.toml", 2]]


def modular(folder, **lines):
    records = [record('[class.Loan]\ndefinition = "A loan."', module="desk")]
    project(folder, schema=obj(due=TEXT), records=records, glossary="term,definition\nfine,A charge.\n")
    return with_settings(folder, **lines)


@pytest.mark.long
def test_the_version_pattern_names_the_whole_and_its_modules(tmp_path):
    modular(tmp_path, version_iri='"https://example.org/t/{version}/"')
    assert Emitted(tmp_path, "foundation.ttl")[HEADER, "owl:versionIRI"] == {"t:1.0.0/"}
    assert Emitted(tmp_path)["t:graph/desk", "owl:versionIRI"] == {"t:1.0.0/desk"}
    assert run("check", "--only", "dangling-terms", cwd=tmp_path).status == 0


@pytest.mark.long
@pytest.mark.parametrize("namespace", ["https://example.org/t#", "https://example.org/t/#"])
def test_in_a_hash_namespace_graphs_are_documents_and_terms_are_fragments(tmp_path, namespace):
    emitted = Emitted(modular(tmp_path, namespace=f'"{namespace}"'))
    assert emitted.typed("owl:Ontology") == {"t:graph/desk", "t:graph/desk-shapes", "t:graph/shapes"}
    assert emitted["t:graph/desk", "owl:versionIRI"] == {"t:version/1.0.0/desk"}
    assert emitted.typed("owl:Class") == {short(f"<{namespace}{name}>") for name in ("Loan", "class/Document")}
    assert emitted.typed("skos:ConceptScheme") == {short(f"<{namespace}graph/glossary>")}
    assert run("check", cwd=tmp_path).status == 0
