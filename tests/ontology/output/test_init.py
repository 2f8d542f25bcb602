import json
import tomllib
from importlib import metadata
from types import SimpleNamespace

import pytest
import yaml

import odrgen
from projects import NAMESPACE, TURTLE_PREFIXES, record
from repositories import git
from support import run, snapshot, write_tree


@pytest.mark.long
def test_a_given_schema_is_used_in_place_and_nothing_is_overwritten(tmp_path):
    schema = {"type": "object", "properties": {"colour": {"type": "string"}}}
    write_tree(tmp_path, {"my schémas/a.json": schema, "new/.gitattributes": "mine"})
    outcome = run("init", "new", "--schema", "my schémas/a.json", "--json", cwd=tmp_path)
    files = snapshot(tmp_path / "new")
    assert (outcome.json["kept"], files[".gitattributes"]) == ([".gitattributes"], b"mine")
    assert b"colour" in files["ontology/ex-classes.ttl"]
    assert "schema.json" not in files
    assert run("ci-byte-identity", cwd=tmp_path / "new").status == 0
    assert "init-project-exists" in run("init", "new", cwd=tmp_path).stderr
    assert snapshot(tmp_path / "new") == files


@pytest.mark.long
@pytest.mark.parametrize("is_the_teams_own", [False, True])
def test_git_ignores_the_generated_site_but_not_a_folder_that_had_its_name(tmp_path, is_the_teams_own):
    git(tmp_path, "init", "-q")
    write_tree(tmp_path, {"site/about.html": "Ours"} if is_the_teams_own else {})
    assert run("init", cwd=tmp_path).status == run("site", cwd=tmp_path).status == 0
    assert ("?? site/" in git(tmp_path, "status", "--short").stdout) == is_the_teams_own


@pytest.mark.parametrize("schema", ["broken.json", "absent.json"])
def test_a_bad_schema_leaves_nothing_behind(tmp_path, schema):
    write_tree(tmp_path, {"broken.json": "{"})
    outcome = run("init", "new", "--schema", schema, cwd=tmp_path)
    assert outcome.status == 2
    assert f"{schema}:1" in outcome.stderr
    assert not (tmp_path / "new").exists()


@pytest.mark.long
@pytest.mark.parametrize(
    ("recorded", "default"),
    [
        ({}, ""),
        ({"url": "file:///somewhere/odrgen"}, ""),
        ({"url": "https://token@example.org/odrgen.whl"}, ""),
        (
            {"url": "https://example.org/odrgen.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "|| 'git+https://example.org/odrgen.git@abc' ",
        ),
    ],
)
def test_the_workflow_installs_only_from_a_known_source(tmp_path, monkeypatch, recorded, default):
    installed, real = SimpleNamespace(read_text=lambda _: json.dumps(recorded)), metadata.distribution
    monkeypatch.setattr(metadata, "distribution", lambda name: installed if name == "odrgen" else real(name))
    run("init", cwd=tmp_path)
    for name, job in (("ontology", "gates"), ("pages", "build")):
        steps = yaml.safe_load((tmp_path / f".github/workflows/{name}.yml").read_text())["jobs"][job]["steps"]
        sources = [step["env"] for step in steps if "env" in step]
        assert sources == [{"SOURCE": "${{ vars.ODRGEN_SOURCE " + default + "}}"}]


@pytest.mark.long
def test_the_pages_workflow_uploads_the_site_that_its_commands_build(tmp_path):
    run("init", cwd=tmp_path)
    *steps, upload = yaml.safe_load((tmp_path / ".github/workflows/pages.yml").read_text())["jobs"]["build"]["steps"]
    commands = [step["run"].split()[1:] for step in steps if step.get("run", "").startswith("odrgen")]
    assert [run(*command, cwd=tmp_path).status for command in commands] == [0, 0]
    assert (tmp_path / upload["with"]["path"] / "index.html").is_file()


def started(folder, files, *options):
    """Return the settings of a project that adopts some Turtle files."""
    write_tree(folder, {name: f"{TURTLE_PREFIXES}\n{text}" for name, text in files.items()})
    outcome = run("init", *(options or [word for name in files for word in ("--ontology", name)]), cwd=folder)
    assert (outcome.status, outcome.stderr) == (0, "")
    return tomllib.loads((folder / "odrgen.toml").read_text("utf-8"))


@pytest.mark.long
@pytest.mark.parametrize(
    ("turtle", "expected"),
    [
        (
            '<urn:x:o> a owl:Ontology ; vann:preferredNamespacePrefix "zoo" ; vann:preferredNamespaceUri "urn:zoo:" ;'
            ' dct:title "Tiere"@de, "Animals"@en ; rdfs:label "A" ; owl:versionInfo "2.1" . t:A a owl:Class .',
            ["zoo", "urn:zoo:", "Animals", "2.1"],
        ),
        (
            't: a owl:Ontology ; rdfs:label "Tiere"@de ; owl:versionIRI <https://example.org/t/3.0.1/t.owl> .'
            " t:A a owl:Class .",
            ["t", NAMESPACE, "Tiere", "3.0.1", "de"],
        ),
        (
            't: a owl:Ontology ; owl:versionInfo "This is release 1.4 of it." ; vann:preferredNamespacePrefix "owl" .',
            ["t", NAMESPACE, "t", "1.4"],
        ),
        (
            '<http://x.org/zoo/ns#S> a skos:ConceptScheme ; skos:prefLabel "Zoo" .'
            " dct:title a owl:AnnotationProperty . dct:source a owl:AnnotationProperty .",
            ["zoo", "http://x.org/zoo/ns#", "Zoo", "0.1.0"],
        ),
        ("prov: a owl:Ontology . prov:Thing a owl:Class .", ["prov", "http://www.w3.org/ns/prov#", "prov", "0.1.0"]),
        (
            r't: a owl:Ontology ; dct:title "\"\n[x] \\ \u007F\u0001 $inputs \"schema.json\" 😀" ;'
            ' owl:versionInfo "a\\"b" ; vann:preferredNamespacePrefix "no good" ; vann:preferredNamespaceUri "x y/" .',
            ["t", NAMESPACE, '" [x] \\ \x7f\x01 $inputs "schema.json" 😀', 'a"b'],
        ),
    ],
)
def test_the_settings_come_from_the_header(tmp_path, turtle, expected):
    assert list(started(tmp_path, {"own.ttl": turtle})["ontology"].values()) == expected


@pytest.mark.long
def test_an_ontology_is_adopted_beside_a_schema_and_records_with_no_sample_terms(tmp_path):
    write_tree(tmp_path, {"s.json": {"properties": {"colour": {"type": "string"}}}, "adr/0001-a.md": record()})
    options = ("--ontology", "own", "--schema", "s.json", "--records", "adr")
    settings = started(tmp_path, {"own/a.ttl": "t:A a owl:Class ; rdfs:subClassOf [ a owl:Class ] ."}, *options)
    assert settings["inputs"] == {"schema": "s.json", "records": ["adr"], "ontologies": ["own"]}
    classes = (tmp_path / "ontology/t-classes.ttl").read_text()
    assert "t:colour" in classes
    assert "rdfs:subClassOf [" in classes
    assert not {"glossary.csv", "schema.json", "decisions"} & {path.name for path in tmp_path.iterdir()}


@pytest.mark.long
@pytest.mark.parametrize(
    ("file", "named"), [("ontology/a.ttl", "ontology/a.ttl"), ("Ontology/a.ttl", "Ontology"), ("ontology/a.ttl", ".")]
)
def test_the_output_avoids_the_folder_of_the_teams_files(tmp_path, file, named):
    for _ in range(2):
        assert started(tmp_path, {file: "t:A a owl:Class ."}, "--ontology", named)["output"]["dir"] == "generated"
        assert "t:A" in (tmp_path / "generated/t-classes.ttl").read_text()
        assert run("ci-byte-identity", cwd=tmp_path).status == 0
        (tmp_path / "odrgen.toml").unlink()


def test_a_broken_ontology_is_reported_at_its_line_and_leaves_nothing(tmp_path):
    write_tree(tmp_path, {"good.ttl": "<urn:x:a> a <urn:x:B> .", "bad.ttl": "\n\n<urn:x:a> oops ."})
    outcome = run("init", "new", "--ontology", "good.ttl", "--ontology", "bad.ttl", cwd=tmp_path)
    assert (outcome.status, outcome.stderr[:10]) == (2, "bad.ttl:3:")
    assert not (tmp_path / "new").exists()


@pytest.mark.long
def test_the_api_takes_one_ontology_or_several(tmp_path):
    file = write_tree(tmp_path, {"zoo.ttl": "<urn:zoo:a> a <urn:zoo:B> ."}) / "zoo.ttl"
    for folder, ontologies in (("one", str(file)), ("several", [file])):
        assert "zoo-vocabularies.ttl" in odrgen.init(tmp_path / folder, ontologies=ontologies).emitted.written


@pytest.mark.long
@pytest.mark.parametrize("its_terms", ["", "<urn:all:B> a owl:Class ."])
def test_the_root_of_the_imports_names_the_project(tmp_path, its_terms):
    files = {
        "own/part.ttl": 't: a owl:Ontology ; dct:title "part" . t:A a owl:Class ; rdfs:label "A" .',
        "own/all.ttl": f'<urn:all:> a owl:Ontology ; dct:title "All" ; owl:imports t: . {its_terms}',
    }
    assert started(tmp_path, files, "--ontology", "own")["ontology"]["title"] == "All"
    assert (tmp_path / "ontology/all-part.ttl").is_file()


@pytest.mark.long
def test_a_file_named_after_its_folder_names_the_project(tmp_path):
    files = {
        "zoo/zoo.ttl": 't: a owl:Ontology ; dct:title "Zoo" . t:A a owl:Class .',
        "zoo/old.ttl": '<urn:old:> a owl:Ontology ; dct:title "Old" ; owl:imports t: . <urn:old:A> a owl:Class .',
    }
    assert started(tmp_path, files, "--ontology", "zoo")["ontology"]["title"] == "Zoo"


@pytest.mark.long
def test_the_variables_of_rules_do_not_give_the_namespace(tmp_path):
    turtle = """<http://x.org/obo/a.owl> a owl:Ontology . <http://x.org/obo/A_1> a owl:Class ; rdfs:label "A" .
    <http://x.org/obo/a.owl#x> a <http://www.w3.org/2003/11/swrl#Variable> ."""
    assert started(tmp_path, {"a.ttl": turtle})["ontology"]["namespace"] == "http://x.org/obo/"


@pytest.mark.long
def test_a_sentence_is_no_version(tmp_path):
    write_tree(tmp_path, {"a.ttl": f'{TURTLE_PREFIXES} t: a owl:Ontology ; owl:versionInfo "Made with Editor 5" .'})
    outcome = run("init", "--ontology", "a.ttl", cwd=tmp_path)
    assert (outcome.status, outcome.stderr) == (0, "")
    assert 'version = "0.1.0"' in (tmp_path / "odrgen.toml").read_text()
