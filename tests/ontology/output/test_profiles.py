import difflib

import pytest
from rdflib import Literal, URIRef

import odrgen
from odrgen.ontology.output.corpus import compile_project
from odrgen.project.project_file import load_project
from odrgen.rdf.namespaces import DASH, DCT, SH
from odrgen.rdf.terms import literal_parts
from profile_projects import asks, with_profile
from projects import Emitted
from support import run, write_tree

FORM = asks(box=asks(depth={"ref": "2.10", "title": "How deep?", "maximum": 5}, label={"ref": "2.9"}))
FIELD = (DCT.source, SH.name, SH.order, SH.group, DASH.editor, DASH.viewer)
EXEMPLAR = '@prefix t: <https://example.org/t/> .\n<a> a <https://example.org/t/class/Document> ; t:code "ab" .\n'


def test_a_profile_holds_changed_shapes_and_their_ancestors_only(tmp_path):
    emitted = Emitted(with_profile(tmp_path, asks(box=asks(depth={"maximum": 5}))), "profiles/short.ttl")
    shapes = emitted.typed("sh:NodeShape") | emitted.typed("sh:PropertyShape")
    assert shapes == {f"t:profile/short/{name}" for name in ("Document", "box", "box:node", "box.depth")}
    assert "t:shape/box.label" in emitted["t:profile/short/box:node", "sh:property"]


@pytest.mark.long
def test_a_question_has_all_that_a_form_generator_needs(tmp_path):
    emitted = Emitted(with_profile(tmp_path, FORM), "profiles/short.ttl")
    said = [emitted["t:profile/short/box.depth", key] for key in ("sh:name", "sh:order", "dash:editor", "dash:viewer")]
    assert said == [{"How deep?"}, {"2"}, {"dash:TextFieldEditor"}, {"dash:LiteralViewer"}]
    assert emitted["t:profile/short/box.depth", "sh:group"] <= emitted.typed("sh:PropertyGroup") != set()
    assert "short" in run("explain", "box.depth", "--json", cwd=tmp_path).stdout


@pytest.mark.long
def test_one_edit_to_an_overlay_changes_one_line(tmp_path):
    odrgen.emit(project=with_profile(tmp_path, FORM))
    file, overlay = tmp_path / "ontology/profiles/short.ttl", tmp_path / "forms/1.json"
    before = file.read_text("utf-8").splitlines()
    overlay.write_text(overlay.read_text("utf-8").replace('"maximum": 5', '"maximum": 6'), "utf-8")
    assert set(odrgen.emit(project=tmp_path).written) == {"SHA256SUMS", "profiles/short.ttl"}
    changed = [line.split() for line in difflib.ndiff(before, file.read_text("utf-8").splitlines()) if line[0] in "+-"]
    assert changed == [["-", "sh:maxInclusive", "5", ";"], ["+", "sh:maxInclusive", "6", ";"]]


@pytest.mark.long
def test_the_api_emits_validates_and_lifts_under_a_profile(tmp_path):
    with_profile(tmp_path, FORM, files={"d.json": {"code": "ab", "box": {"label": "x", "depth": 6}}})
    assert set(odrgen.emit(project=tmp_path, profile="short").written) == {"SHA256SUMS", "profiles/short.ttl"}
    assert odrgen.emit(project=tmp_path, include_proposed=True).directory.name == "ontology-preview"
    assert odrgen.validate(tmp_path / "d.json", project=tmp_path).ok
    result = odrgen.validate(tmp_path / "d.json", project=tmp_path, profile="short")
    assert isinstance(result, odrgen.ValidationResult)
    assert [fault.pointer for fault in result.files[0].results] == ["/box/depth"]
    lifted = odrgen.lift(tmp_path / "d.json", project=tmp_path, profile="short", base="urn:d")
    assert (URIRef("urn:d#/box"), None, Literal(6)) in lifted


@pytest.mark.parametrize(
    ("opening", "conforms"),
    [("", "true"), ("\ufeff#Profile : short\r\n", "false"), ('<b> <c> """\n# profile: short\n""" .\n', "true")],
)
def test_an_exemplar_is_validated_under_the_profile_that_it_names(tmp_path, opening, conforms):
    with_profile(tmp_path, {"required": ["size"]}, files={"e.ttl": opening + EXEMPLAR})
    assert odrgen.validate_exemplars(tmp_path / "e.ttl", project=tmp_path, update=True).ok
    assert f"sh:conforms {conforms}" in (tmp_path / "e-expected-report.ttl").read_text("utf-8")


def test_an_unknown_profile_is_an_error_at_its_line(tmp_path):
    write_tree(with_profile(tmp_path, FORM), {"e.ttl": f"# An example.\n# profile: shrot\n{EXEMPLAR}"})
    outcome = run("validate-exemplar", "e.ttl", cwd=tmp_path)
    assert outcome.status == 2
    assert "e.ttl:2:1: error profile-unknown" in outcome.stderr


@pytest.mark.long
def test_every_question_of_the_real_forms_is_a_whole_field(real_data):
    corpus = compile_project(load_project(real_data / "pdtf"))
    profiles = corpus.ontology.profiles
    assert len(profiles) == 18
    for name, profile in profiles.items():
        graph = corpus.graph(f"profiles/{name}.ttl")
        whole = {
            literal_parts(reference).text
            for shape, reference in graph.pairs(DCT.identifier)
            if all(graph.value(shape, predicate) for predicate in FIELD)
        }
        asked = {question.reference for question in profile.questions}
        # This one stands beside `properties` instead of in it, so it is no part of the schema.
        assert asked - whole == ({"3.13(c)"} if name == "con29R" else set()), name


def test_what_an_overlay_advises_is_kept_among_the_annotations(tmp_path):
    overlay = asks(
        code={"ref": "1", "examples": ["xy"], "discriminator": {}}, extra={"type": "string", "x-widget": "slider"}
    )
    emitted = Emitted(with_profile(tmp_path, overlay), "t-annotations.ttl")
    (code,), (extra,) = (emitted[term, "advice:inProfile"] for term in ("t:code", "t:extra"))
    assert {(p, o) for s, p, o in emitted.triples if s == code} == {("advice:name", "short"), ("skos:example", "xy")}
    assert emitted[extra, "advice:schema-x-widget"] == {"slider"}
