import pytest

from projects import Emitted, adopting, obj, project, record, refusals
from support import run
from table_support import warnings_of, workbook

V = "https://example.org/v/"
PREFIX = f'[prefixes]\nv = "{V}"'


def texts(emitted, name, predicate="prefLabel"):
    """Return the literals of a concept in the namespace V, with their languages."""
    return set(emitted.graph.objects(f"<{V}{name}>", f"<http://www.w3.org/2004/02/skos/core#{predicate}>"))


def concepts(folder):
    return Emitted(folder, "t-vocabularies.ttl")


def codes(folder):
    return [str(warning.code) for warning in warnings_of(folder)]


def test_the_iri_column_names_concepts_and_parents(tmp_path):
    rows = f"v:land,Land,,\n{V}bank,Bank,v:land,\n<{V}firm>,Bank,foaf:Agent,\nv:shore,Shore,{V}bank,Land\n"
    emitted = concepts(project(tmp_path, glossary=f"URI,label,parent,narrower\n{rows}", settings=PREFIX))
    assert {(subject, value) for subject, predicate, value in emitted.triples if predicate == "skos:broader"} == {
        (f"<{V}bank>", f"<{V}land>"),
        (f"<{V}firm>", "foaf:Agent"),
        (f"<{V}shore>", f"<{V}bank>"),
        (f"<{V}land>", f"<{V}shore>"),
    }


def test_a_cell_that_gives_no_iri_of_its_own_leaves_the_minted_one(tmp_path):
    project(tmp_path, glossary=f"iri,term,parent\nzz:a,A,\nzz:b,B,zz:a\nto do,C,\n{V}d,D,\n{V}d,E,\n")
    assert codes(tmp_path) == ["table-unresolved", "table-unresolved", "table-duplicate"]
    assert "[prefixes]" in warnings_of(tmp_path)[0].remedy
    assert concepts(tmp_path).typed("skos:Concept") == {f"<{V}d>", *(f"t:glossary/{name}" for name in "ABCE")}


def test_a_later_glossary_translates_by_id(tmp_path):
    files = {"en.csv": f"id,iri,label\nk,{V}kiln,kiln\n", "de.csv": "id,label@de\nk,Ofen\n"}
    emitted = concepts(project(tmp_path, files=files, settings='glossary = ["en.csv", "de.csv"]'))
    assert texts(emitted, "kiln") == {'"kiln"@en', '"Ofen"@de'}


def test_an_iri_of_another_source_s_term_is_about_that_term(tmp_path):
    glossary = "iri,label,language,definition\nt:Book,Livre,fr,\nt:due,Return day,en,When it is due back.\n"
    adopting(tmp_path, 't:Book a owl:Class ; rdfs:label "Book"@en .', glossary=glossary, schema=obj(due={}))
    emitted = Emitted(tmp_path)
    assert emitted["t:Book", "rdf:type"] == {"owl:Class"}
    assert emitted["t:Book", "rdfs:label"] == {"Book", "Livre"}
    assert emitted["t:due", "skos:definition"] == {"When it is due back."}


def test_each_text_has_its_own_language_column(tmp_path):
    head = "iri;label;Label Language;definition;Definition Language\n"
    emitted = concepts(project(tmp_path, glossary=f"{head}{V}k;Ofen;de;An oven.;en\n{V}k;Four;fra,ca;;\n"))
    assert texts(emitted, "k") == {'"Ofen"@de', '"Four"@fr', '"Four"@ca'}
    assert texts(emitted, "k", "definition") == {'"An oven."@en'}


def test_unknown_parents_are_one_error_for_each_cause(tmp_path):
    project(tmp_path, glossary="term,parent\na,zz:x\nb,zz:y\nc,nothing\nd,nowhere\n")
    assert [line for _, _, line in refusals(tmp_path)] == [2, 4]


def test_xls2rdf(tmp_path):
    project(
        tmp_path,
        glossary=f"ConceptScheme URI;{V}\nPREFIX;o;{V}\n\n"
        'URI;skos:prefLabel@en;skos:altLabel@en;skos:altLabel@en;"skos:broader(separator=""+"")";dct:created^^xsd:date\n'
        "o:oven;oven\no:tool;tool\no:kiln;kiln;furnace;oast;o:oven + o:tool;2024-01-31\n",
    )
    assert codes(tmp_path) == ["table-skipped"]
    emitted = concepts(tmp_path)
    assert texts(emitted, "kiln", "altLabel") == {'"furnace"@en', '"oast"@en'}
    assert texts(emitted, "kiln", "broader") == {f"<{V}oven>", f"<{V}tool>"}
    assert '"2024-01-31"^^<http://www.w3.org/2001/XMLSchema#date>' in {value for _, _, value in emitted.graph}


def test_vocexcel(tmp_path):
    head = ["Concept IRI*", "Preferred Label*", "Definition*", "Children URI"]
    sheets = {
        "Concepts": [
            ["Concepts"],
            head,
            ["Write one IRI in each row."],
            ["o:oven", "Oven\nFour@fr", "Hot.", "o:kiln"],
            ["o:kiln", "Kiln"],
        ],
        "Additional Concept Features": [["Concept IRI", "Broader Match"], ["o:kiln", "o:tool"]],
        "Collections": [["Collection URI", "Preferred Label", "Definition"], ["o:all", "All", "Every one."]],
        "Simple Example": [head, ["o:sample", "Sample"]],
        "Prefix Sheet": [["Prefix", "Namespace"], ["o", V]],
    }
    project(tmp_path, settings='glossary = "g.xlsx"')
    (tmp_path / "g.xlsx").write_bytes(workbook(**sheets))
    [warning] = warnings_of(tmp_path)
    assert warning.message.endswith('VocExcel template are read, and not "Collections", "Simple Example"')
    emitted = concepts(tmp_path)
    assert emitted.typed("skos:Concept") == {f"<{V}oven>", f"<{V}kiln>"}
    assert texts(emitted, "oven") == {'"Oven"@en', '"Four"@fr'}
    assert (texts(emitted, "kiln", "broader"), texts(emitted, "kiln", "broadMatch")) == ({f"<{V}oven>"}, {f"<{V}tool>"})


def test_robot(tmp_path):
    glossary = """\
Id;Name;Meaning;Sort;Parent;Part;Domain;Traits
ID;LABEL;A IAO:0000115;TYPE;SC % SPLIT=|;SC part_of some %;DOMAIN;CHARACTERISTIC
t:Oven;hot oven;A hot box.;;BFO:0000040
t:Kiln;kiln;An oven for clay.;class;'hot oven'|t:Oven;t:Oven
t:feeds;feeds;Passes heat to.;object property;;;kiln;inverse functional
"""
    [warning] = warnings_of(project(tmp_path, glossary=glossary))
    assert "'Part (SC part_of some %)'" in warning.message
    emitted = Emitted(tmp_path, "t-classes.ttl")
    assert emitted["t:Oven", "rdfs:subClassOf"] == {"<http://purl.obolibrary.org/obo/BFO_0000040>"}
    assert (emitted["t:Kiln", "rdfs:subClassOf"], emitted["t:feeds", "rdfs:domain"]) == ({"t:Oven"}, {"t:Kiln"})
    assert emitted["t:Kiln", "skos:definition"] == {"An oven for clay."}
    assert emitted["t:feeds", "rdf:type"] == {"owl:ObjectProperty", "owl:InverseFunctionalProperty"}
    assert concepts(tmp_path).typed("skos:Concept") == set()


TERMS = """\
term,type,definition,parent,domain,range
Item,class,Anything lent.,,Lending,
Rare book,class,An old book.,Item,,
Date,class,A fruit.,,,
due on,property,When it is due.,,Rare book,date
item,property,What is lent.,,t:Loan,Item
colour,property,Its colour.,,Paint,
"""


def test_a_sheet_declares_classes_and_properties(tmp_path):
    project(tmp_path, glossary=TERMS, records=[record('[class.Loan]\ndefinition = "A lending."\nparents = ["Item"]')])
    assert [warning.location.line for warning in warnings_of(tmp_path)] == [7]
    emitted = Emitted(tmp_path, "t-classes.ttl")
    assert emitted["t:RareBook", "rdfs:subClassOf"] == emitted["t:item", "rdfs:range"] == {"t:Item"}
    assert (emitted["t:dueOn", "rdfs:domain"], emitted["t:dueOn", "rdfs:range"]) == ({"t:RareBook"}, {"xsd:date"})
    kinds = [emitted[f"t:{name}", "rdf:type"] for name in ("dueOn", "item", "colour")]
    assert kinds == [{"owl:DatatypeProperty"}, {"owl:ObjectProperty"}, {"rdf:Property"}]
    assert emitted["t:Item", "dct:source"] <= concepts(tmp_path).typed("skos:Concept")
    assert run("check", cwd=tmp_path).status == 0
    assert "glossary.csv:3" in run("explain", "RareBook", cwd=tmp_path).stdout


def test_a_type_column_alone_declares_nothing(tmp_path):
    [warning] = warnings_of(project(tmp_path, glossary="term,Type\na,class\nb,class\nc,property\n"))
    assert "3 times" in warning.message and 'kind = "Type"' in warning.remedy
    assert Emitted(tmp_path, "t-classes.ttl").typed("owl:Class") == set()


@pytest.mark.parametrize(
    ("name", "syntax"),
    [
        ("g.nt", "ntriples"),
        ("g.trig", "trig"),
        ("g.nq", "nquads"),
        ("g.rdf", "rdfxml"),
        ("g.jsonld", "jsonld"),
        ("g.json", "jsonld"),
    ],
)
def test_skos_in_every_syntax(tmp_path, name, syntax):
    turtle = f"""@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        <{V}oven> a skos:Concept ; skos:prefLabel "oven"@en, "Ofen"@de ; skos:narrower <{V}kiln> .
        <{V}kiln> a skos:Concept ; skos:prefLabel "kiln"@en ."""
    expected = concepts(project(tmp_path, settings='glossary = "g.ttl"', files={"g.ttl": turtle})).triples
    converted = run("fmt", "--to", syntax, "-", stdin=turtle.encode()).stdout
    assert concepts(project(tmp_path, settings=f'glossary = "{name}"', files={name: converted})).triples == expected
