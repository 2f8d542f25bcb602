import random

import pytest
from markdown_it import MarkdownIt

from odrgen.rdf.namespaces import PREFIXES
from repositories import commit, new_repository
from support import REPOSITORY, run, snapshot, write_project, write_tree

HEAD = "@prefix : <https://example.org/> .\n" + "".join(f"@prefix {p}: <{iri}> .\n" for p, iri in PREFIXES.items())


@pytest.fixture
def diff(tmp_path):
    def compare(old, new, *options, suffix="ttl"):
        write_tree(tmp_path, {f"old.{suffix}": HEAD + old, f"new.{suffix}": HEAD + new})
        return run("diff", f"old.{suffix}", f"new.{suffix}", *options, cwd=tmp_path)

    return compare


def rules(outcome):
    parts = [part for subject in outcome.json["subjects"] for part in (subject, *subject["changes"])]
    return {part["breaking"] for part in parts} - {None}


def messages(outcome):
    return [change["message"] for subject in outcome.json["subjects"] for change in subject["changes"]]


def shape(constraints):
    return f":S sh:targetClass :C ; sh:property [ sh:path :p ; {constraints} ], [ sh:path :q ; sh:maxCount 1 ] ."


TIGHTER = "constraint-tightened"


@pytest.mark.parametrize(
    ("loose", "tight", "rule"),
    [
        ("", "sh:minCount 1", TIGHTER),
        ("sh:maxLength 10", "sh:maxLength 9", TIGHTER),
        ("sh:minInclusive 1", "sh:minExclusive 1.0", TIGHTER),
        ('sh:maxInclusive "2021-01-01"^^xsd:date', 'sh:maxInclusive "2020-01-01"^^xsd:date', TIGHTER),
        ("", 'sh:pattern "a"', TIGHTER),
        ("sh:closed false", "sh:closed true", TIGHTER),
        ("sh:nodeKind sh:BlankNodeOrIRI", "sh:nodeKind sh:IRI", TIGHTER),
        ("sh:or ([sh:datatype :a] [sh:datatype :b])", "sh:datatype :a", TIGHTER),
        ("", "sh:node [ sh:class :D ]", TIGHTER),
        ("sh:not [ sh:in (1) ]", "sh:not [ sh:in (1 2) ]", "value-withdrawn"),
        ("sh:not [ sh:minLength 3 ]", "sh:not [ sh:minLength 2 ]", TIGHTER),
        ("sh:in (1 2)", "sh:in (1)", "value-withdrawn"),
        ("sh:in (1)", "sh:in ()", "value-withdrawn"),
        ("sh:xone ([sh:class :A] [sh:class :B])", "sh:xone ([sh:class :A])", "branch-removed"),
        ("sh:severity sh:Warning", "", "severity-raised"),
    ],
)
def test_tightening_breaks_and_loosening_does_not(diff, loose, tight, rule):
    assert rules(diff(shape(loose), shape(tight), "--json")) == {rule}
    back = diff(shape(tight), shape(loose), "--json", "--fail-on", "breaking")
    assert (back.status, back.json["same"]) == (0, False)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (":A a owl:Class .", "", {"term-removed"}),
        (":a a skos:Concept .", "", {"value-withdrawn"}),
        (":p a owl:ObjectProperty .", ":p a owl:DatatypeProperty .", {"kind-changed"}),
        (":p rdfs:range :A ; rdfs:domain :A .", ":p rdfs:range :B .", {"range-changed", "domain-changed"}),
        (":A rdfs:subClassOf :B .", ":A rdfs:subClassOf :C .", {"superclass-removed"}),
        (":A rdfs:subClassOf :B .", ":A rdfs:subClassOf :C . :C rdfs:subClassOf :B .", set()),
        (":C a owl:Class .", ":C a owl:Class . :S sh:targetClass :C ; sh:nodeKind sh:IRI .", {TIGHTER}),
        ("", ":C a owl:Class . :S sh:targetClass :C ; sh:nodeKind sh:IRI .", set()),
        (':o owl:versionInfo "1" ; rdfs:label "a" .', ':o owl:versionInfo "2" ; rdfs:label "b" .', set()),
    ],
)
def test_changes_to_terms(diff, old, new, expected):
    outcome = diff(old, new, "--json")
    assert (outcome.status, rules(outcome)) == (1, expected)


def test_nested_shapes_pair_by_path_and_lists_by_item(diff):
    assert messages(diff(shape("sh:in (1 2 3)"), shape("sh:in (3 1 4) ; sh:minCount 1"), "--json")) == [
        "property shape for :p: 2 removed from allowed values",
        "property shape for :p: 4 added to allowed values",
        "property shape for :p: allowed values reordered",
        "property shape for :p: minimum count changed from 0 to 1",
    ]


def rings(*sizes):
    return "".join(f"_:r{n}x{i} :p _:r{n}x{(i + 1) % size} ." for n, size in enumerate(sizes) for i in range(size))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (rings(6), rings(3, 3)),
        (":a :p _:x . :b :p _:x .", ":a :p [] . :b :p [] ."),
        (":a :p [ :q 1 ] .", ":a :p [ :q 1 ], [ :q 1 ] ."),
        (":a :p 1 .", ":a :p 01 ."),
        (":g { :a :p 1 }", ":h { :a :p 1 }"),
        (":g { _:x :p 1 } :h { _:x :p 1 }", ":g { _:x :p 1 } :h { _:y :p 1 }"),
        ("_:g { :a :p 1, 2 }", "_:g { :a :p 1 } _:h { :a :p 2 }"),
    ],
)
def test_only_the_same_graph_is_the_same(diff, old, new):
    assert diff(old, new, suffix="trig").status == 1
    assert diff(old, old.replace("_:", "_:other"), suffix="trig")[:2] == (0, "No differences.\n")


@pytest.mark.long
def test_the_report_is_blind_to_labels_and_order(diff):
    chance = random.Random(1)
    nodes, predicates = [":a", *(f"_:n{n}" for n in range(4))], [":p", "rdf:first", "rdf:rest", "sh:not", "sh:or"]
    for _ in range(25):
        old = [f"{chance.choice(nodes)} {chance.choice(predicates)} {chance.choice(nodes)} ." for _ in range(8)]
        new = [*old[1:], f"{chance.choice(nodes)} :q 1 ."]
        report = diff("\n".join(old), "\n".join(new))
        assert report.status == 1
        assert report == diff("\n".join(old[::-1]).replace("_:n", "_:m"), "\n".join(new[::-1]))


def test_a_folder_is_the_union_of_its_files(tmp_path):
    one, two = HEAD + shape("sh:in (1 2)"), HEAD + ":a :p _:x . :b :p _:x ."
    write_tree(tmp_path, {"old/all.ttl": one + two, "new/a.ttl": one, "new/b.ttl": two, "new/d/all.ttl": one + two})
    assert run("diff", "old", "new", cwd=tmp_path).status == 0
    write_tree(tmp_path, {"new/a.ttl": one + one})
    assert run("diff", "old", "new", cwd=tmp_path).status == 1


def test_markdown_keeps_text_as_text(diff):
    report = diff("", ':a rdfs:label "`` <b>x</b> [y](z)\\n# *w* `" .', "--markdown").stdout
    kinds = {child.type for token in MarkdownIt().parse(report) for child in token.children or ()}
    assert kinds == {"text", "code_inline"}


def test_every_bad_input_is_reported(diff, tmp_path):
    outcome = diff(":a :b", ":c")
    assert (outcome.status, "old.ttl:" in outcome.stderr, "new.ttl:" in outcome.stderr) == (2, True, True)
    assert run("diff", "old.ttl", cwd=tmp_path).status == 2


@pytest.mark.long
def test_since_compares_the_inputs_with_the_committed_output(tmp_path):
    def since(revision, values, **properties):
        write_project(tmp_path, {"type": "object", "properties": {"size": {"enum": values}, **properties}})
        return run("diff", "--since", revision, "--json", "--fail-on", "breaking", cwd=tmp_path)

    commit(new_repository(tmp_path))
    assert "no output was committed" in since("HEAD", ["s", "m"]).stderr
    run("emit", cwd=tmp_path)
    commit(tmp_path)
    assert since("HEAD", ["s", "m"]).json["same"]
    assert rules(since("HEAD", ["s", "m", "l"], tags={"type": "array", "items": {"type": "string"}})) == set()
    withdrawn = since("HEAD", ["s"])
    assert (withdrawn.status, rules(withdrawn)) == (1, {"value-withdrawn"})
    assert since("-x", ["s"]).status == 2


def test_named_graphs_are_compared_name_by_name(diff):
    report = diff(":g { :a :p 1 } _:g { :a :p 3 }", ":g { :a :p 2 } _:g { :a :p 4 }", suffix="trig").stdout
    assert "changed :a in graph :g\n    :p changed from 1 to 2\n" in report
    assert "changed :a in graph [ ]\n    :p changed from 3 to 4\n" in report


@pytest.mark.long
def test_a_new_category_is_a_change_of_kind(tmp_path):
    project = write_tree(tmp_path, snapshot(REPOSITORY / "source"))
    for record in (project / "decisions/odr").glob("*.md"):
        record.write_bytes(record.read_bytes().replace(b'ufo = "Kind"', b'ufo = "Category"'))
    assert run("emit", "--output", "now", cwd=project).status == 0
    assert "kind-changed" in rules(run("diff", "ontology", "now", "--json", cwd=project))


@pytest.mark.parametrize(
    ("added", "expected"),
    [
        (":T sh:targetClass :C ; sh:path :p ; sh:minCount 1 ; sh:severity sh:Warning .", set()),
        (":S sh:property [ sh:path :r ; sh:minCount 1 ; sh:severity sh:Info ] .", set()),
        (":T sh:targetClass :C ; sh:severity sh:Warning ; sh:property [ sh:path :p ; sh:minCount 1 ] .", {TIGHTER}),
        (":N sh:property [ sh:path :r ; sh:minCount 1 ; sh:severity sh:Warning ] .", {TIGHTER}),
    ],
)
def test_a_new_shape_that_can_only_warn_does_not_break(diff, added, expected):
    before = shape("sh:node :N") + ":N sh:nodeKind sh:IRI ."
    assert rules(diff(before, before + added, "--json")) == expected
