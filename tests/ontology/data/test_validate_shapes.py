"""`validate --shapes`: any RDF by anyone's shapes, with no project."""

import pytest

import odrgen
from support import run, write_tree

HEAD = """@prefix : <https://example.org/> . @prefix sh: <http://www.w3.org/ns/shacl#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


def files(folder, constraint, statements):
    shapes = f":S a sh:NodeShape ; sh:targetClass :C ; {constraint} ."
    return write_tree(folder, {"s.ttl": HEAD + shapes, "d.ttl": f"{HEAD}:a a :C ; {statements} ."})


def on_p(constraint):
    return f"sh:property [ sh:path :p ; {constraint} ]"


@pytest.mark.parametrize(
    ("constraint", "statements", "message"),
    [
        (on_p("sh:minCount 1"), "", ":a: :p has too few values: it needs 1"),
        (on_p("sh:maxCount 1"), ":p 1, 2", ":a: :p has too many values: it may have 1"),
        (on_p("sh:class :D"), ":p :b", ":a: :p :b is not a :D"),
        (on_p("sh:datatype xsd:dateTime"), ":p 1", ":a: :p 1 is not of the datatype xsd:dateTime"),
        (on_p("sh:datatype xsd:date"), ":p '2020-01-01'", ":a: :p '2020-01-01' is not of the datatype xsd:date"),
        (on_p("sh:datatype xsd:integer"), ":p '1'^^xsd:int", ":a: :p 1 is not of the datatype xsd:integer"),
        (on_p("sh:datatype xsd:byte"), ":p '300'^^xsd:byte", ":a: :p 300 is not a valid xsd:byte"),
        (on_p("sh:datatype xsd:string"), ":p 'a'@en", ":a: :p 'a'@en is not of the datatype xsd:string"),
        (on_p("sh:minCount 1 ; sh:message 'Fehlt'@de, 'Missing'@en-GB"), "", ":a: Missing"),
        (on_p("sh:node [ sh:class :D ] ; sh:message 'Give a D'"), ":p :b", ":b: Give a D (:b is not a :D)"),
        (". :T sh:targetObjectsOf :p ; sh:minInclusive 2", ":p 1", "1: 1 is less than 2"),
        (
            f"sh:or ([ sh:class :D ; sh:severity sh:Warning ; {on_p('sh:minCount 1')} ] [ sh:class :E ])",
            "",
            ":a: :a fits none of the alternatives",
        ),
        (on_p("sh:nodeKind sh:IRI"), ":p 1", ":a: :p 1 is not an IRI"),
        (on_p("sh:nodeKind sh:BlankNodeOrIRI"), ":p 1", ":a: :p 1 is not an object"),
        (on_p("sh:minExclusive 1"), ":p 1", ":a: :p 1 is not more than 1"),
        (on_p("sh:minLength 2"), ":p 'a'", ":a: :p 'a' is shorter than the least length, 2"),
        (on_p("sh:pattern '^b'"), ":p 'a'", ":a: :p 'a' does not match the pattern ^b"),
        (on_p("sh:languageIn ('en' 'fr')"), ":p 'a'@de", ":a: :p 'a' is in none of the languages en, fr"),
        (on_p("sh:uniqueLang true"), ":p 'a'@de, 'b'@de", ":a: :p has two values in the same language"),
        (on_p("sh:equals :q"), ":p 1", ":a: :p 1 differs from :q"),
        (on_p("sh:disjoint :q"), ":p 1 ; :q 1", ":a: :p 1 is also a value of :q"),
        (on_p("sh:lessThan :q"), ":p 1 ; :q 1", ":a: :p 1 is not less than :q"),
        (on_p("sh:hasValue :b"), "", ":a: :p lacks the value :b"),
        (on_p("sh:in (:b 2)"), ":p 1", ":a: :p 1 is not one of :b, 2"),
        (on_p("sh:not [ sh:hasValue 1 ]"), ":p 1", ":a: :p 1 is of a kind that is ruled out here"),
        (
            on_p("sh:and ([ sh:minInclusive 2 ] [ sh:maxInclusive 3 ])"),
            ":p 1",
            ":a: :p 1 does not fit all the shapes that it must",
        ),
        (on_p("sh:or ([ sh:class :D ] [ sh:class :E ])"), ":p :b", ":b: :b is not a :D or a :E"),
        (on_p("sh:or ([ sh:not [ sh:hasValue 1 ] ])"), ":p 1", ":a: :p 1 fits none of the alternatives"),
        (on_p("sh:xone ([] [])"), ":p 1", ":a: :p 1 fits alternatives 1, 2, and may fit only one"),
        (
            on_p("sh:qualifiedValueShape [ sh:class :D ] ; sh:qualifiedMinCount 1"),
            ":p 1",
            ":a: :p has too few items of the kind that it must contain: it needs 1",
        ),
        (
            on_p("sh:node [ sh:property [ sh:path :q ; sh:minCount 1 ] ]"),
            ":p [ :r 1 ]",
            "a blank node: :q has too few values: it needs 1",
        ),
        (on_p("sh:minCount 1 ; sh:severity :Fatal ; sh:message 'Give a p.'"), "", ":a: Give a p."),
        (
            "sh:closed true ; sh:ignoredProperties (<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>)",
            ":p 1",
            ":a: :p 1 is not allowed here",
        ),
        ("sh:sparql [ sh:select 'SELECT $this { $this ?p 1 }' ]", ":p 1", ":a: :a fails the shape :S"),
    ],
)
def test_each_component_is_put_in_words(tmp_path, constraint, statements, message):
    outcome = run("validate", "--shapes", "s.ttl", "d.ttl", cwd=files(tmp_path, constraint, statements))
    assert (outcome.status, outcome.stdout) == (1, f"d.ttl: does not conform\n  d.ttl:3:1: {message}\n")


def test_shapes_in_several_files_judge_a_folder_and_write_a_report(tmp_path):
    more = {"in/a.nt": "<urn:a> <urn:b> <urn:c> .", "in/skipped.json": "{}", "t.ttl": f"{HEAD}:T sh:minInclusive 2 ."}
    write_tree(files(tmp_path, on_p("sh:node :T"), ":p 1"), more)
    outcome = run("validate", "--shapes", "s.ttl", "--shapes", "t.ttl", "--report", "r", "d.ttl", "in", cwd=tmp_path)
    assert outcome.stdout.splitlines()[2:] == [
        "in/a.nt: conforms",
        "  in/a.nt:1:1: (document): no shape targets any node here: give the nodes their classes (warning)",
        "2 documents: 1 conforming, 1 not conforming",
    ]
    assert "sh:sourceShape :T" in (tmp_path / "r").read_text()


@pytest.mark.parametrize(
    ("name", "data", "lines"),
    [
        ("d.ttl", f"{HEAD}:a a :C ;\n  :q 2 ;\n  :p 12,\n  2 ;\n  :r [\n    :p 3 ; a :C ] .", [5, 6, 8]),
        (
            "d.nt",
            "".join(
                f"<urn:a> <{predicate}> {value} .\n"
                for predicate, value in [
                    ("http://www.w3.org/1999/02/22-rdf-syntax-ns#type", "<https://example.org/C>"),
                    ("https://example.org/p", '"y"'),
                    ("https://example.org/p", '"x"'),
                ]
            ),
            [2, 3],
        ),
        (
            "d.jsonld",
            '{"@context": {"@vocab": "https://example.org/"},\n"@id": "urn:a",\n"@type": "C",\n"p": [0,\n5]}',
            [5],
        ),
    ],
    ids=["Turtle", "N-Triples", "JSON-LD"],
)
def test_a_fault_has_the_line_of_its_statement(tmp_path, name, data, lines):
    write_tree(files(tmp_path, on_p("sh:maxInclusive 1 ; sh:message 'Too big'"), ""), {name: data})
    (verdict,) = odrgen.validate(tmp_path / name, shapes=tmp_path / "s.ttl").files
    assert [fault.line for fault in verdict.results] == lines


def test_a_fault_of_the_shapes_is_given_once_at_its_own_line(tmp_path):
    more = {"t.ttl": f"{HEAD}:S sh:property [ sh:path :q ] ,\n  [ sh:path :p ; sh:minCount 1, 2 ] ."}
    write_tree(files(tmp_path, "", ""), more)
    outcome = run("validate", "--shapes", "s.ttl", "--shapes", "t.ttl", "d.ttl", "d.ttl", cwd=tmp_path)
    assert (outcome.status, outcome.stderr.count("shacl-failed")) == (2, 1)
    assert outcome.stderr.startswith("t.ttl:4:1: ")


@pytest.mark.parametrize(
    ("constraint", "reasons"),
    [
        (on_p("sh:mincount 1"), ["Did you mean 'sh:minCount'?"]),
        ("sh:js []", ["JavaScript"]),
        ("<https://www.w3.org/ns/shacl#class> :D", ["the namespace of SHACL"]),
        ("sh:or (:Absent [])", ["no file describes the shape <https://example.org/Absent>"]),
        (on_p("sh:qualifiedMinCount 1"), ["needs a sh:qualifiedValueShape"]),
        (on_p("sh:qualifiedValueShape []"), ["needs a sh:qualifiedMinCount"]),
        ("<http://www.w3.org/2002/07/owl#imports> :Other, :S, sh:", ["<https://example.org/Other> is not read"]),
        (on_p("sh:name 'p' ; sh:order 1 ; sh:node :S"), []),
    ],
)
def test_what_checks_nothing_is_listed(tmp_path, constraint, reasons):
    result = odrgen.validate(files(tmp_path, constraint, "") / "d.ttl", shapes=tmp_path / "s.ttl")
    assert result.ok
    assert all(words in keyword.reason for words, keyword in zip(reasons, result.unchecked, strict=True))


def test_python_takes_one_file_of_shapes_or_several(tmp_path):
    shapes, data = files(tmp_path, on_p("sh:minCount 1"), "") / "s.ttl", tmp_path / "d.ttl"
    result = odrgen.validate(data, shapes=shapes)
    assert not result.ok
    assert result == odrgen.validate(data, shapes=[str(shapes)])
    with pytest.raises(ValueError, match="neither project nor profile"):
        odrgen.validate(data, shapes=shapes, profile="short")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent.ttl", "d.ttl"], "absent.ttl does not exist"),
        (["s.ttl", "d.yaml"], "does not say its RDF syntax"),
        (["s.ttl", "-"], "--from turtle"),
        (["s.ttl", "--profile", "short", "d.ttl"], "no --project, --profile or --as"),
    ],
)
def test_bad_input_is_named(tmp_path, arguments, words):
    outcome = run("validate", "--shapes", *arguments, cwd=write_tree(files(tmp_path, "", ""), {"d.yaml": "a: 1"}))
    assert (outcome.status, words in outcome.stderr) == (2, True)


def test_a_fault_uses_the_prefixes_of_the_data(tmp_path):
    shapes = (
        f"{HEAD} @prefix dc: <urn:terms:> . :S sh:targetNode :a ; sh:property [ sh:path dc:title ; sh:minCount 1 ] ."
    )
    data = f"{HEAD} @prefix dc: <urn:elements:> . @prefix terms: <urn:terms:> . :a dc:title 'x' ."
    outcome = run("validate", "--shapes", "s.ttl", "d.ttl", cwd=write_tree(tmp_path, {"s.ttl": shapes, "d.ttl": data}))
    assert ":a: terms:title has too few values" in outcome.stdout
