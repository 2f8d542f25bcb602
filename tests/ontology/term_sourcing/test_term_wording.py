"""What a shared term carries, and what stays on the shape of each place."""

import pytest

from projects import TEXT, Emitted, array, obj, project, term_map


def shared(folder, *subschemas, **others):
    """One property, `code`, at the places `a.code`, `b.code` and so on."""
    owners = dict(zip("abcdefgh", subschemas, strict=False))
    schema = obj(**{owner: obj(code=subschema) for owner, subschema in owners.items()})
    return Emitted(
        project(folder, schema=schema, terms=term_map(*(f"{owner}.code,code" for owner in owners)), **others)
    )


def titled(title):
    return {**TEXT, "title": title}


@pytest.mark.long
def test_a_short_title_that_the_places_agree_on_is_the_label(tmp_path):
    emitted = shared(tmp_path, titled("Sort code"), titled("Sort code"), TEXT)
    assert (emitted["t:code", "rdfs:label"], emitted["t:shape/a.code", "sh:name"]) == ({"Sort code"}, set())


@pytest.mark.long
@pytest.mark.parametrize(
    "titles",
    [
        ["What is the code?"],
        ["Please give the code"],
        ["The code:"],
        ["Sort code", "Area code"],
        ["Sort code", None, None],
    ],
)
def test_any_other_title_names_its_own_shape(tmp_path, titles):
    emitted = shared(tmp_path, *(titled(title) if title else TEXT for title in titles))
    assert emitted["t:code", "rdfs:label"] | emitted["t:code", "skos:altLabel"] == {"code"}
    for owner, title in zip("abc", titles, strict=False):
        assert emitted[f"t:shape/{owner}.code", "sh:name"] == ({title} if title else set())


def test_a_chosen_name_makes_the_label_rather_than_the_title_of_its_key(tmp_path):
    emitted = Emitted(project(tmp_path, schema=obj(code=titled("Code")), terms=term_map("code,sortCode")))
    assert (emitted["t:sortCode", "rdfs:label"], emitted["t:shape/code", "sh:name"]) == ({"sort code"}, {"Code"})


@pytest.mark.long
def test_descriptions_that_differ_stay_at_their_places(tmp_path):
    emitted = shared(
        tmp_path, {**TEXT, "description": "Of a."}, array(titled("One?"), title="All?", description="Of b.")
    )
    assert not emitted["t:code", "rdfs:comment"]
    assert (emitted["t:shape/a.code", "sh:description"], emitted["t:shape/b.code", "sh:description"]) == (
        {"Of a."},
        {"Of b."},
    )
    assert (emitted["t:shape/b.code", "sh:name"], emitted["t:shape/b.code", "rdfs:label"]) == ({"All?"}, {"One?"})


@pytest.mark.long
@pytest.mark.parametrize(("count", "on_term", "on_shape"), [(3, 3, 0), (4, 1, 1)])
def test_the_citations_of_many_places_stand_on_their_shapes(tmp_path, count, on_term, on_shape):
    emitted = shared(tmp_path, *[TEXT] * count)
    assert (len(emitted["t:code", "dct:source"]), len(emitted["t:shape/a.code", "dct:source"])) == (on_term, on_shape)
    cited = emitted["t:code", "dct:source"] | emitted["t:shape/a.code", "dct:source"]
    assert "t:source/schema.json#/properties/a/properties/code" in cited


@pytest.mark.long
def test_rows_of_a_dictionary_that_differ_are_no_conflict_and_are_not_lost(tmp_path):
    rows = "path,label,definition,source\na.code,Sort code,Of a bank.,Act 1\nb.code,Area code,Of a town.,\n"
    emitted = Emitted(project(tmp_path, dictionary=rows, terms=term_map("a.code,code", "b.code,code")))
    assert not emitted["t:code", "skos:definition"]
    on_shape = [emitted["t:shape/a.code", predicate] for predicate in ("sh:name", "sh:description", "dct:source")]
    assert on_shape == [{"Sort code"}, {"Of a bank."}, {"Act 1"}]


@pytest.mark.long
def test_rows_of_a_dictionary_that_agree_define_the_term(tmp_path):
    rows = "path,type,definition\na.code,string,A code.\nb.code,string,A code.\n"
    emitted = Emitted(project(tmp_path, dictionary=rows, terms=term_map("a.code,code", "b.code,code")))
    assert (emitted["t:code", "skos:definition"], emitted["t:shape/a.code", "sh:description"]) == ({"A code."}, set())


@pytest.mark.long
def test_advice_that_differs_between_places_keeps_its_path(tmp_path):
    emitted = shared(tmp_path, {**TEXT, "default": "A", "readOnly": True}, {**TEXT, "readOnly": True})
    [at_path] = emitted["t:code", "advice:atPath"]
    assert (emitted[at_path, "advice:name"], emitted[at_path, "advice:schema-default"]) == ({"a.code"}, {"A"})
    assert (emitted["t:code", "advice:schema-readOnly"], emitted["t:code", "advice:schema-default"]) == (
        {"true"},
        set(),
    )
