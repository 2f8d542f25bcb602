import pytest

from projects import TEXT, Emitted, array, obj, project
from support import run

HEADER = "path,type,cardinality,definition,allowed values\n"


@pytest.mark.long
def test_a_dictionary_works_alone(tmp_path):
    rows = "loans[].due,date,1,When it must be back.,\nloans[].copies,integer,0..1,,1|2\ntags,string,1..*,,\n"
    out = Emitted(project(tmp_path, dictionary=HEADER + rows))
    assert out["t:loans.due", "rdfs:range"] == {"xsd:date"}
    assert out["t:loans.due", "skos:definition"] == {"When it must be back."}
    assert out["t:loans.due", "dct:source"] == {"t:source/dictionary.csv#loans%5B%5D.due"}
    assert out["t:shape/loans.due", "sh:minCount"] == out["t:shape/tags", "sh:minCount"] == {"1"}
    assert out["t:shape/tags", "sh:maxCount"] == set()
    assert out["t:loans.copies", "rdfs:range"] == {"xsd:integer"}
    assert len(out.typed("skos:Concept")) == 2


@pytest.mark.long
def test_it_adds_to_a_schema_only_what_the_schema_lacks(tmp_path):
    schema = {**obj(people=array({"$ref": "#/$defs/Person"})), "$defs": {"Person": obj(name=TEXT, age={})}}
    rows = "people.name,string,0..1,What they go by.,\npeople[].age,integer,1,,\nnote,string,,,\n"
    out = Emitted(project(tmp_path, schema=schema, dictionary=HEADER + rows))
    assert out.typed("owl:DatatypeProperty") == {"t:def/Person.name", "t:def/Person.age", "t:note"}
    assert out["t:def/Person.name", "skos:definition"] == {"What they go by."}
    assert out["t:shape/Document:dictionary.people.age", "sh:minCount"] == {"1"}
    assert "t:shape/Document:dictionary.people.name" not in out.typed("sh:PropertyShape")


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("size,integer,,,small", "2:1: error dictionary-disagrees: size allows 'small', which is no integer"),
        ("a,string,,,\na.b,string,,,", "2:1: error dictionary-disagrees: a is a string, yet has the member a.b"),
        ("name,string,0..*,,", "2:1: error dictionary-disagrees: name has many values here, but one in the schema"),
    ],
)
def test_rows_that_do_not_fit_are_refused_at_their_line(tmp_path, rows, fault):
    outcome = run("emit", cwd=project(tmp_path, schema=obj(name=TEXT), dictionary=HEADER + rows))
    assert outcome.status == 2
    assert f"dictionary.csv:{fault}" in outcome.stderr
