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


@pytest.mark.long
def test_the_iri_column_names_concepts_and_parents(tmp_path):
    rows = f"v:land,Land,,\n{V}bank,Bank,v:land,\n<{V}firm>,Bank,foaf:Agent,\nv:shore,Shore,{V}bank,Land\n"
    emitted = concepts(project(tmp_path, glossary=f"URI,label,parent,narrower\n{rows}", settings=PREFIX))
    assert {(subject, value) for subject, predicate, value in emitted.triples if predicate == "skos:broader"} == {
        (f"<{V}bank>", f"<{V}land>"),
        (f"<{V}firm>", "foaf:Agent"),
        (f"<{V}shore>", f"<{V}bank>"),
        (f"<{V}land>", f"<{V}shore>"),
    }


@pytest.mark.long
def test_a_cell_that_gives_no_iri_of_its_own_leaves_the_minted_one(tmp_path):
    project(tmp_path, glossary=f"iri,term,parent\nzz:a,A,\nzz:b,B,zz:a\nto do,C,\n{V}d,D,\n{V}d,E,\n")
    assert codes(tmp_path) == ["table-unresolved", "table-unresolved", "table-duplicate"]
    assert "[prefixes]" in warnings_of(tmp_path)[0].remedy
    assert concepts(tmp_path).typed("skos:Concept") == {f"<{V}d>", *(f"t:glossary/{name}" for name in "ABCE")}


@pytest.mark.long
def test_a_later_glossary_translates_by_id(tmp_path):
    files = {"en.csv": f"id,iri,label\nk,{V}kiln,kiln\n", "de.csv": "id,label@de\nk,Ofen\n"}
    emitted = concepts(project(tmp_path, files=files, settings='glossary = ["en.csv", "de.csv"]'))
    assert texts(emitted, "kiln") == {'"kiln"@en', '"Ofen"@de'}


@pytest.mark.long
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


@pytest.mark.long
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


@pytest.mark.long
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


@pytest.mark.long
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


@pytest.mark.long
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


@pytest.mark.long
def test_a_type_column_alone_declares_nothing(tmp_path):
    [warning] = warnings_of(project(tmp_path, glossary="term,Type\na,class\nb,class\nc,property\n"))
    assert "3 times" in warning.message and 'kind = "Type"' in warning.remedy
    assert Emitted(tmp_path, "t-classes.ttl").typed("owl:Class") == set()


@pytest.mark.long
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


def test_in_robot_a_type_column_says_what_the_axioms_of_a_row_are(tmp_path):
    glossary = """\
Id;Name;Logic;Parent;Cited
ID;LABEL;CLASS_TYPE;C % SPLIT=|;A definition source
t:Oven;oven;;;PMID:123
t:Kiln;kiln;;oven
t:Stove;stove;equivalent;oven
t:Fridge;fridge;disjoint;oven
t:Both;both;equivalent;kiln|stove
"""
    [warning] = warnings_of(project(tmp_path, glossary=glossary))
    assert "'equivalent to the intersection of'" in warning.message
    emitted = Emitted(tmp_path, "t-classes.ttl")
    axioms = ("rdfs:subClassOf", "owl:equivalentClass", "owl:disjointWith")
    assert {triple for triple in emitted.triples if triple[1] in axioms} == {
        ("t:Kiln", "rdfs:subClassOf", "t:Oven"),
        ("t:Stove", "owl:equivalentClass", "t:Oven"),
        ("t:Fridge", "owl:disjointWith", "t:Oven"),
        ("t:Both", "rdfs:subClassOf", "t:Kiln"),
        ("t:Both", "rdfs:subClassOf", "t:Stove"),
    }
    assert emitted["t:Oven", "<http://purl.obolibrary.org/obo/IAO_0000119>"] == {"PMID:123"}


@pytest.mark.long
def test_a_header_may_name_its_language_in_a_word(tmp_path):
    project(tmp_path, glossary=f"iri,Term (English),French term,Definition - French\n{V}oven,Oven,Four,Une boîte.\n")
    assert codes(tmp_path) == []
    assert texts(concepts(tmp_path), "oven") == {'"Oven"@en', '"Four"@fr'}
    assert texts(concepts(tmp_path), "oven", "definition") == {'"Une boîte."@fr'}


@pytest.mark.long
@pytest.mark.parametrize("header", ["French", "fr"])
def test_a_language_alone_as_a_header_gets_a_mapping_that_works(tmp_path, header):
    glossary = f"iri,term,{header}\n{V}oven,Oven,Four\n"
    [warning] = warnings_of(project(tmp_path, glossary=glossary))
    mapping = warning.remedy.partition("as in ")[2].partition(", or write")[0]
    project(tmp_path, glossary=glossary, settings=f'[columns."glossary.csv"]\n{mapping}')
    assert texts(concepts(tmp_path), "oven") == {'"Oven"@en', '"Four"@fr'}


@pytest.mark.long
@pytest.mark.parametrize(("column", "is_used"), [("iri", True), ("id", False)])
def test_an_id_that_is_an_iri_gets_a_warning_until_it_is_mapped(tmp_path, column, is_used):
    glossary = f"ID,label\n{V}oven,Oven\n{V}kiln,Kiln\n"
    [warning] = warnings_of(project(tmp_path, glossary=glossary))
    assert f'{column} = "ID"' in warning.remedy
    assert codes(project(tmp_path, glossary=glossary, settings=f'[columns."glossary.csv"]\n{column} = "ID"')) == []
    assert (f"<{V}oven>" in concepts(tmp_path).typed("skos:Concept")) == is_used


@pytest.mark.parametrize("rest", ["English term\n{},Oven,Cooker", "French term,language\n{},Oven,Four,en"])
def test_a_named_language_that_may_rival_another_column_is_not_guessed(tmp_path, rest):
    assert codes(project(tmp_path, glossary="iri,term," + rest.format(f"{V}oven"))) == ["table-column-unknown"]
    assert texts(concepts(tmp_path), "oven") == {'"Oven"@en'}


def test_a_robot_template_with_a_column_of_ids_keeps_its_minted_concepts(tmp_path):
    project(
        tmp_path,
        glossary="Number,Name,Definition\nID,LABEL,A definition\nGO:1,Oven,A box.\n",
        settings='[columns."glossary.csv"]\nid = "Name"',
    )
    assert "t:glossary/Oven" in concepts(tmp_path).typed("skos:Concept")


def test_a_domain_or_range_with_no_kind_gets_one_warning(tmp_path):
    [warning] = warnings_of(project(tmp_path, glossary="term,Domain,Range\nauthor,Book,Person\npages,Book,\n"))
    assert "'Domain' and 'Range' is only kept as text (2 times" in warning.message


def test_json_ld_with_a_column_of_ids_keeps_its_minted_concepts(tmp_path):
    project(tmp_path, settings='[columns."g.json"]\nid = "@id"', glossary="term\nA\n")
    settings = tmp_path / "odrgen.toml"
    settings.write_text(settings.read_text().replace("glossary.csv", "g.json"))
    (tmp_path / "g.json").write_text('[{"@id": "urn:a", "@type": ["http://www.w3.org/2004/02/skos/core#Concept"]}]')
    assert concepts(tmp_path).typed("skos:Concept") == {"t:glossary/urn%3Aa"}


def test_a_cell_that_is_no_value_of_its_header_s_datatype_is_kept_as_text(tmp_path):
    project(tmp_path, glossary="iri,label,dct:created^^xsd:date\nv:a,A,2024-01-31\nv:b,B,31/01/2024\n", settings=PREFIX)
    assert [(str(warning.code), warning.location.line) for warning in warnings_of(tmp_path)] == [("table-cell", 3)]
    triples = concepts(tmp_path).triples
    assert [subject for subject, predicate, _ in triples if predicate == "dct:created"] == [f"<{V}a>"]
    assert "31/01/2024" in {value for _, _, value in triples}


@pytest.mark.parametrize("scheme", [f"Scheme,{V}", "uri,v:tools"])
def test_the_header_of_xls2rdf_is_its_row_of_properties(tmp_path, scheme):
    preamble = f"{scheme}\ndct:title,Tools\nPREFIX,v,{V}\nIdentifier,Preferred label,Source\n"
    project(tmp_path, glossary=f"{preamble}URI,skos:prefLabel^^xsd:string\nv:kiln,Kiln\n")
    assert codes(tmp_path) == ["table-skipped"]
    assert texts(concepts(tmp_path), "kiln") == {'"Kiln"'}


def test_a_parent_s_name_may_hold_a_comma(tmp_path):
    rows = 'v:all,"Food, drink",\nv:tea,Tea,"Food, drink"\nv:leaf,Leaf,\nv:green,Green,"Tea, Leaf"\n'
    emitted = concepts(project(tmp_path, glossary=f"iri,term,parent\n{rows}", settings=PREFIX))
    assert texts(emitted, "tea", "broader") == {f"<{V}all>"}
    assert texts(emitted, "green", "broader") == {f"<{V}tea>", f"<{V}leaf>"}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [("object property,date", ["table-cell"]), ("data property,Item", ["table-cell"]), ("data property,v:own", [])],
)
def test_a_range_that_contradicts_its_kind_gets_a_warning(tmp_path, cells, expected):
    project(tmp_path, glossary=f"term,kind,range\nItem,class,\ndue,{cells}\n", settings=PREFIX)
    assert codes(tmp_path) == expected


def test_expanded_json_ld_may_spell_out_rdf_type(tmp_path):
    skos = "http://www.w3.org/2004/02/skos/core#"
    node = {
        "@id": f"{V}kiln",
        "http://www.w3.org/1999/02/22-rdf-syntax-ns#type": [{"@id": f"{skos}Concept"}],
        f"{skos}prefLabel": [{"@value": "Four", "@language": "fr"}],
    }
    emitted = concepts(project(tmp_path, files={"g.json": [node]}, settings='glossary = "g.json"'))
    assert texts(emitted, "kiln") == {'"Four"@fr'}
