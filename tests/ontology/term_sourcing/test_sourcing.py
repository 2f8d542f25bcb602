import pytest

from projects import TEXT, Emitted, obj, project, record
from support import run

SCHEMA = obj(dueDate={**TEXT, "description": "A comment."}, fee={"type": "integer"})


def sourced(folder, records=(), settings="", **definitions):
    """Each keyword is a kind of source, and its value that source's definition of `dueDate`."""
    outside = {kind: text for kind, text in definitions.items() if kind not in ("glossary", "dictionary")}
    settings += "".join(f'\n[[sources]]\nkind = "{kind}"\nfile = "{kind}.csv"' for kind in outside)
    files = {f"{kind}.csv": f"id,definition\nDue Date,{text}\n" for kind, text in outside.items()}
    tables = {
        kind: f"{header},definition\ndueDate,{definitions[kind]}\n"
        for kind, header in (("glossary", "id"), ("dictionary", "path"))
        if kind in definitions
    }
    return project(folder, schema=SCHEMA, records=records, settings=settings, files=files, **tables)


@pytest.mark.long
def test_the_first_source_defines_and_a_regulator_only_gives_context(tmp_path):
    out = Emitted(sourced(tmp_path, standard="The last day.", glossary="the last  day", regulator="Within a month."))
    assert out["t:dueDate", "skos:definition"] == {"The last day."}
    assert out["t:dueDate", "skos:scopeNote"] == {"Within a month."}
    assert out["t:dueDate", "skos:note"] == set()
    assert "t:source/standard.csv#Due%20Date" in out["t:dueDate", "dct:source"]


def test_sources_that_disagree_stop_the_build_and_are_quoted(tmp_path):
    outcome = run("emit", cwd=sourced(tmp_path, framework="One.", dictionary="Two."))
    assert outcome.status == 2
    assert 'framework.csv:2:1: framework: "One."' in outcome.stderr
    assert 'dictionary.csv:2:1: dictionary: "Two."' in outcome.stderr


@pytest.mark.long
@pytest.mark.parametrize(
    ("settlement", "winner", "losers"),
    [
        ({"records": [record('[resolve.dueDate]\nuse = "glossary"')]}, "Two.", {"One."}),
        ({"records": [record('[resolve."due date"]\nuse = "standard.csv"')]}, "One.", {"Two."}),
        ({"records": [record('[property.dueDate]\npaths = "dueDate"\ndefinition = "Own."')]}, "Own.", {"One.", "Two."}),
        ({"settings": '[sourcing]\nconflicts = "warning"'}, "One.", {"Two."}),
    ],
)
def test_a_settled_conflict_keeps_the_losers_as_notes(tmp_path, settlement, winner, losers):
    out = Emitted(sourced(tmp_path, standard="One.", glossary="Two.", **settlement))
    assert (out["t:dueDate", "skos:definition"], out["t:dueDate", "skos:note"]) == ({winner}, losers)


@pytest.mark.parametrize(
    ("declaration", "code"),
    [
        (record('[resolve.dueDate]\nuse = "glossary"', status="proposed"), "term-conflict"),
        (record('[resolve.dueDate]\nuse = "framework"'), "term-resolution"),
        (record('[resolve.dewDate]\nuse = "glossary"'), "term-unknown"),
        (record("[class.Orphan]"), "term-no-source"),
    ],
)
def test_what_settles_nothing(tmp_path, declaration, code):
    outcome = run("emit", cwd=sourced(tmp_path, [declaration], standard="One.", glossary="Two."))
    assert outcome.status == 2
    assert f"error {code}" in outcome.stderr


@pytest.mark.long
def test_datatypes_conflict_but_a_date_only_refines_a_string(tmp_path):
    rows = "path,type\ndueDate,date\nfee,string\n"
    outcome = run("emit", cwd=project(tmp_path, schema=SCHEMA, dictionary=rows))
    assert outcome.stderr.count("term-conflict") == 1
    assert "dictionary.csv:3:1: dictionary: xsd:string" in outcome.stderr
    out = Emitted(project(tmp_path, schema=SCHEMA, dictionary=rows, records=[record('[resolve.fee]\nuse = "schema"')]))
    assert (out["t:fee", "rdfs:range"], out["t:dueDate", "rdfs:range"]) == ({"xsd:integer"}, {"xsd:date"})
    assert out["t:fee", "skos:note"] == {"The dictionary gives the datatype xsd:string."}
