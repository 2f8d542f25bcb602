import pytest

from odrgen.rdf.namespaces import PREFIXES
from support import run, write_project, write_tree

HEAD = " ".join(f"@prefix {name}: <{iri}> ." for name, iri in {**PREFIXES, "": "urn:x:"}.items()) + "\n"
CLASSES, SHAPES = ":A a owl:Class .\n", ":S sh:targetClass :A ; sh:property [ sh:in (1 2) ] .\n"
FILES = {
    "my-p-classes.ttl": CLASSES,
    "my-p-shapes.ttl": SHAPES,
    "my-p-annotations.ttl": ':A skos:example "a" .\n',
    "my-p-core.ttl": "\n",
    "my-p-core-shapes.ttl": "\n",
}


def check(folder, files):
    write_tree(folder, {name: HEAD + text for name, text in files.items()})
    return run("ci-three-graph", "--ontology-dir", ".", "--json", cwd=folder)


@pytest.mark.parametrize(
    ("name", "statement", "code"),
    [
        ("my-p-classes.ttl", ":B sh:minCount 1 .", "graph-misplaced"),
        ("my-p-core.ttl", ":B a sh:NodeShape .", "graph-misplaced"),
        ("my-p-annotations.ttl", ":B sh:minCount 1 .", "graph-misplaced"),
        ("my-p-annotations.ttl", ":B a owl:Class .", "graph-misplaced"),
        ("my-p-shapes.ttl", ":B a owl:Class .", "graph-misplaced"),
        ("my-p-shapes.ttl", ":B owl:imports :C .", "graph-misplaced"),
        ("my-p-core-shapes.ttl", ':B advice:hint "x" .', "graph-misplaced"),
        ("my-p-core-shapes.ttl", ":T sh:targetClass :B .", "graph-undeclared-target"),
    ],
)
def test_a_fault_is_found_at_its_line(tmp_path, name, statement, code):
    outcome = check(tmp_path, {**FILES, name: FILES[name] + statement})
    assert outcome.status == 1
    assert [(found["file"], found["line"], found["code"]) for found in outcome.json["findings"]] == [(name, 3, code)]


@pytest.mark.parametrize(
    ("derived", "status"),
    [(SHAPES + CLASSES, 0), (SHAPES, 1), (SHAPES + CLASSES + ":a :b :c .", 1), (SHAPES.replace("2", "3") + CLASSES, 1)],
)
def test_a_derived_file_is_exactly_its_union(tmp_path, derived, status):
    assert check(tmp_path, {**FILES, "derived/my-p-validation.ttl": derived}).status == status


def test_nothing_to_check_or_broken_turtle_is_bad_input(tmp_path):
    assert check(tmp_path, {}).status == 2
    assert check(tmp_path, {**FILES, "my-p-core.ttl": ":a :b"}).status == 2


@pytest.mark.parametrize("style", ["label", "nest", "iri"])
def test_emitted_output_passes_beside_the_users_files(tmp_path, style):
    schema = {"type": "object", "properties": {"size": {"oneOf": [{"enum": ["S", "L"]}, {"type": "integer"}]}}}
    write_project(tmp_path, schema, f'[output]\nblank-nodes = "{style}"')
    write_tree(tmp_path, {"ontology/t-mine.ttl": HEAD + SHAPES})
    run("emit", cwd=tmp_path)
    outcome = run("ci-three-graph", cwd=tmp_path)
    assert (outcome.status, outcome.stderr) == (0, "")
