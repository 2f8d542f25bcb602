import pytest

from odrgen.base.diagnostics import Problems
from odrgen.ontology.inputs.glossary.glossary_files import read_glossary
from odrgen.ontology.inputs.value_types import ValueType
from table_support import reading

read = reading(read_glossary, "g.csv")


def test_every_column_is_kept(read):
    (entry,), found = read(
        "Term,Parent,Matches,closeMatch,Type,Owner,Source\n"
        "Due date,Date,ex:a|broad: <https://example.org/b>,ex:c,xsd:date,Desk,Rules"
    )
    assert found == [("table-column-unknown", 1)]
    assert (entry.id, entry.broader, entry.source, entry.language) == ("Due date", ("Date",), "Rules", None)
    assert entry.matches == (("exact", "ex:a"), ("broad", "https://example.org/b"), ("close", "ex:c"))
    assert (entry.datatype, entry.extra) == (ValueType("string", "date"), (("Owner", "Desk"),))


def test_the_kind_of_a_match_is_read_in_any_case(read):
    (entry,), diagnostics = read("term,matches\nLend,CLOSE: ex:a|clo\u017fe: ex:b")
    assert (entry.matches, diagnostics) == ((("close", "ex:a"), ("close", "ex:b")), [])


def test_an_unknown_type_is_reported_and_fatal_only_under_datatype(read):
    (entry,), found = read("term,type\nLend,verb")
    assert (entry.extra, found) == ((("type", "verb"),), [("table-type", 2)])
    assert read("term,datatype\nLend,verb") == ((), [("table-type", 2)])


@pytest.mark.parametrize(
    ("written", "tag"), [("English", "en"), ("en_gb", "en-GB"), ("ZH-HANT", "zh-Hant"), ("eng", "en"), ("-", None)]
)
def test_languages(read, written, tag):
    assert read(f"term,lang\na,{written}")[0][0].language == tag


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("id,label,language\na,Book,en\na,Livre,fr\na,Book,en", "g.csv"),
        ("id,Label (en),label_fr\na,Book,Livre", "g.csv"),
        ('{"a": {"label": {"en": "Book", "fr": "Livre"}}}', "g.json"),
        ('{"a": [{"label": "Book", "lang": "en"}, {"label": "Livre", "lang": "fr"}]}', "g.json"),
    ],
)
def test_one_entry_a_language(read, content, name):
    entries, found = read(content, name)
    assert ([(e.id, e.label, e.language) for e in entries], found) == ([("a", "Book", "en"), ("a", "Livre", "fr")], [])


def test_every_bad_row_is_reported(read):
    entries, found = read("id,label,language,matches\na,A,Englsh\n,,en\nb,B,en,the same\nc,C")
    assert found == [("table-language", 2), ("table-cell", 3), ("table-cell", 4)]
    assert [entry.id for entry in entries] == ["c"]


def test_a_conflict_names_both_lines(tmp_path):
    (path := tmp_path / "g.csv").write_text("id,label\na,One\nb,Two\na,Three")
    read_glossary(path, None, problems := Problems())
    assert [found.message for found in problems] == ["the term 'a' is on line 2 and again, differently, on line 4"]


def test_skos(read):
    entries, found = read(
        """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <https://example.org/g#> .
:book a skos:Concept ; skos:prefLabel "Book"@en-GB, "Livre"@fr ; skos:definition "Bound."@en-GB ;
    skos:altLabel "Tome"@fr ; skos:closeMatch <https://example.org/b> ; skos:notation "7" .
:item a skos:Concept ; skos:prefLabel "Item" ; skos:narrower :book .
:all a skos:ConceptScheme ; skos:prefLabel "All" .
""",
        "g.ttl",
    )
    assert found == [("table-skipped", 6)]
    assert [(e.id, e.label, e.language, e.definition, e.synonyms, e.broader, e.location.line) for e in entries] == [
        ("book", "Book", "en-GB", "Bound.", (), ("item",), 3),
        ("book", "Livre", "fr", "", ("Tome",), ("item",), 3),
        ("item", "Item", None, "", (), (), 5),
    ]
    assert (entries[0].iri, entries[0].matches) == ("https://example.org/g#book", (("close", "https://example.org/b"),))
    assert entries[0].statements == (("<http://www.w3.org/2004/02/skos/core#notation>", '"7"'),)
