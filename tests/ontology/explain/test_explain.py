import json

import pytest

import odrgen
from profile_projects import asks, with_profile
from projects import NAMESPACE, TEXT, array, obj, project, record
from support import run

OLD = """
[class.Book]
definition = "Any text."
[class.Tome]
definition = "A heavy book."
replaced-by = "Book"
"""
NEW = """
[class.Book]
paths = ["books[]"]
definition = "A bound text."
[property.isbn]
paths = ["books[].isbn"]
[resolve.isbn]
use = "dictionary"
reason = "It is more exact."
[scheme.State]
paths = ["books[].state"]
definition = "Where a book is."
concepts.lent = { definition = "With a reader." }
concepts.lost = { deprecated = true, replaced-by = "lent" }
[shape.Numbered]
target = "Book"
sparql = "SELECT $this { FILTER NOT EXISTS { $this t:isbn ?any } }"
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    book = obj(isbn=TEXT, title=TEXT, state={"enum": ["lent", "lost"]}, note=TEXT)
    proposed = record('[class.Loan]\ndefinition = "A lending."', status="proposed")
    return project(
        tmp_path_factory.mktemp("explain"),
        schema=obj(books=array(book), shelf=obj(note=TEXT)),
        records=[record(OLD), record(NEW, supersedes="ODR-0001"), proposed],
        glossary="term,definition\nisbn,A number.\nbooks.title,A name.\n",
        dictionary="path,definition\nbooks[].isbn,Thirteen digits.\nbooks[].title,What the cover says.\n",
    )


def explained(folder, *args):
    outcome = run("explain", *args, "--json", cwd=folder)
    assert outcome.status == 0, outcome.stderr
    return outcome.json


@pytest.mark.parametrize("text", ["Book", "book", "t:Book", f"{NAMESPACE}Book", f"<{NAMESPACE}Book>", "books[]"])
def test_ways_to_name_a_term(folder, text):
    assert explained(folder, text)["iri"] == f"{NAMESPACE}Book"


def test_candidates_winner_and_uses(folder):
    found = explained(folder, "books[].isbn")
    places = {each["origin"]: (each["file"], each["line"]) for each in found["candidates"]}
    assert list(places) == ["record", "glossary", "dictionary", "schema"]
    assert (places["glossary"], places["dictionary"]) == (("glossary.csv", 2), ("dictionary.csv", 2))
    assert found["winner"]["definitions"] == {"en": "Thirteen digits."}
    assert "It is more exact." in found["reason"]
    assert (found["resolved_by"]["record"], found["decided_by"]["section"]) == ("ODR-0002", "Decision")
    assert found["paths"] == ["books[].isbn"]
    assert {"t:Numbered", "t-shape:books.isbn"} <= set(found["shapes"])


def test_a_conflict_stops_the_build_but_not_the_explanation(folder):
    assert "disagree" in run("emit", cwd=folder).stderr
    text = run("explain", "title", cwd=folder).stdout
    assert "glossary (wins), glossary.csv:3" in text
    assert "What the cover says." in text


@pytest.mark.long
def test_history(folder):
    book, tome = explained(folder, "Book"), explained(folder, "Tome")
    assert [(each["record"], each["status"]) for each in book["earlier"]] == [("ODR-0001", "superseded")]
    assert (book["deprecated"], tome["deprecated"], tome["replaced_by"]) == (False, True, ["t:Book"])


@pytest.mark.long
def test_schemes_concepts_and_shapes(folder):
    scheme, concept, shape = (explained(folder, name) for name in ("State", "lost", "Numbered"))
    assert [each["kind"] for each in (scheme, concept, shape)] == ["scheme", "concept", "shape"]
    assert {each["decided_by"]["record"] for each in (scheme, concept, shape)} == {"ODR-0002"}
    assert scheme["properties"] == concept["properties"] == ["t:books.state"]
    assert (concept["deprecated"], concept["replaced_by"]) == (True, ["t:State:lent"])


def test_a_generated_term_comes_from_the_schema(folder):
    found = explained(folder, "shelf.note")
    assert (found["winner"]["file"], found["decided_by"]) == ("schema.json", None)


@pytest.mark.parametrize(("text", "message"), [("Boook", "mean t:Book"), ("note", "t:shelf.note"), ("Loan", "no term")])
def test_unknown_and_ambiguous_names(folder, text, message):
    outcome = run("explain", text, cwd=folder)
    assert outcome.status == 2
    assert message in outcome.stderr


def test_proposed_terms_on_request(folder):
    assert explained(folder, "Loan", "--include-proposed")["decided_by"]["status"] == "proposed"


def test_a_profile_is_listed_for_the_terms_whose_shapes_it_changes(tmp_path):
    with_profile(tmp_path, asks(title={"minLength": 1}), schema=obj(title=TEXT, note=TEXT))
    compiled = odrgen.load(tmp_path)
    assert (compiled.explain("title").profiles, compiled.explain("note").profiles) == (("short",), ())


@pytest.mark.parametrize(
    ("body", "is_used"),
    [
        ("$this t:note ?any", True),
        (f"$this <{NAMESPACE}note> ?any", True),
        ("$this ?p '#' ; t:note ?any", True),
        ("$this <urn:x:a#b> ?x ; t:note ?any", True),
        ("$this ?p ?n FILTER (?n < 1 && EXISTS { $this t:note ?any } && ?n > 0)", True),
        ("$this ?p 'see t:note'", False),
        (f'$this ?p "<{NAMESPACE}note>"', False),
        ("$this ?p ?any # not t:note\n", False),
        ("$this t:note ?any # PREFIX t: <urn:x:>\n", True),
    ],
)
def test_a_query_uses_the_terms_outside_its_strings_and_comments(tmp_path, body, is_used):
    query = json.dumps(f"SELECT $this {{ {body} }}")
    declarations = f'[class.Book]\npaths = "$"\n[shape.Asks]\ntarget = "Book"\nsparql = {query}'
    project(tmp_path, schema=obj(note=TEXT), records=[record(declarations)])
    assert ("t:Asks" in odrgen.load(tmp_path).explain("note").shapes) == is_used
