import pytest

from projects import TEXT, Emitted, array, obj, project, record, refusals
from support import run

SCHEMA = {
    **obj(authors=array({"$ref": "#/$defs/Party"}), editor={"$ref": "#/$defs/Party"}, shelf=obj(note=TEXT), note=TEXT),
    "$defs": {"Party": obj(name=TEXT)},
}


def emitted(folder, declarations, **more):
    return Emitted(project(folder, schema=SCHEMA, records=[record(declarations)], **more))


@pytest.mark.long
def test_a_wildcard_gathers_many_paths_under_one_property(tmp_path):
    out = emitted(tmp_path, '[property.remark]\npaths = ["**.note"]\ndefinition = "An aside."')
    assert out.typed("owl:DatatypeProperty") == {"t:remark", "t:def/Party.name"}
    assert out["t:shape/note", "sh:path"] == out["t:shape/shelf.note", "sh:path"] == {"t:remark"}
    assert "t:record/ODR-0001#decision" in out["t:remark", "dct:source"]


@pytest.mark.long
def test_a_class_that_takes_every_use_of_a_definition_replaces_it(tmp_path):
    out = emitted(tmp_path, '[class.Person]\npaths = ["authors[]", "editor"]')
    assert out["t:def/Party.name", "rdfs:domain"] == out["t:editor", "rdfs:range"] == {"t:Person"}
    assert "t:def-class/Party" not in out.typed("owl:Class")


@pytest.mark.long
def test_a_class_that_takes_one_use_specialises_it(tmp_path):
    out = emitted(tmp_path, '[class.Editor]\npaths = ["editor"]')
    assert out["t:Editor", "rdfs:subClassOf"] == out["t:authors", "rdfs:range"] == {"t:def-class/Party"}


@pytest.mark.long
def test_the_glossary_defines_a_term_that_its_record_does_not(tmp_path):
    glossary = "id,label,definition,language\nshelf,Book shelf,A ledge.,en\nshelf,Étagère,Une planche.,fr\n"
    out = emitted(tmp_path, '[class.BookShelf]\npaths = ["shelf"]', glossary=glossary)
    assert out["t:BookShelf", "skos:definition"] == {"A ledge.", "Une planche."}
    assert "t:glossary/shelf" in out["t:BookShelf", "dct:source"]


@pytest.mark.long
def test_a_record_that_is_not_accepted_declares_nothing(tmp_path):
    folder = project(tmp_path, schema=SCHEMA, records=[record('[class.Rack]\npaths = ["shelf"]', status="proposed")])
    assert Emitted(folder)["t:shelf", "rdfs:range"] == {"t:class/shelf"}


@pytest.mark.parametrize(
    ("declarations", "fault"),
    [
        ('[class.A]\npaths = ["shelff"]', "11:10: error term-path-unmatched: 'shelff' matches no object"),
        ('[class.A]\npaths = ["note"]', "11:10: error term-path-unmatched: 'note' matches no object"),
        ('[class.A]\npaths = ["a[0]"]', "11:10: error term-path-invalid"),
        ('[class.A]\npaths = ["shelf"]\n[class.B]\npaths = ["shelf"]', "13:10: error term-path-taken"),
        ('[class.A]\nparents = ["Bee"]', "11:1: error term-unknown: no term is called 'Bee'"),
        ('[class.A]\nparents = ["nope:B"]', "11:1: error term-unknown: 'nope:B' is no name or IRI"),
        ('[class.A]\nparents = ["note"]', "11:1: error term-kind: parents of A names note, which is no class"),
        ('[property.a]\npaths = ["note"]\nrange = "integer"', "12:1: error term-kind: the range of a is integer"),
        ('[property.note]\ndefinition = "Another."', "10:1: error term-name-taken"),
    ],
)
def test_faulty_declarations_are_refused_at_their_line(tmp_path, declarations, fault):
    outcome = run("emit", cwd=project(tmp_path, schema=SCHEMA, records=[record(declarations)]))
    assert outcome.status == 2
    assert f"ODR-0001-x.md:{fault}" in outcome.stderr
    assert not (tmp_path / "ontology").exists()


@pytest.mark.long
def test_both_ends_of_an_inverse_are_object_properties(tmp_path):
    out = emitted(
        tmp_path, '[property.lent]\ndefinition = "A."\ninverse = "lentTo"\n[property.lentTo]\ndefinition = "B."'
    )
    assert out.typed("owl:ObjectProperty") >= {"t:lent", "t:lentTo"}


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ('range = "int"', "integer"),
        ('range = "DateTime"', "date-time"),
        ('range = "xsd:datetime"', "dateTime"),
        ('personal-data = "EmailAddress"', "pd:EmailAddress"),
        ('lawful-basis = "Contract"', "dpv:Contract"),
    ],
)
def test_a_near_miss_is_told_what_to_write(tmp_path, line, meant):
    project(tmp_path, records=[record(f'[property.p]\ndefinition = "P."\n{line}')])
    outcome = run("emit", cwd=tmp_path)
    assert outcome.status == 2
    assert f"Did you mean {meant!r}?" in outcome.stderr


@pytest.mark.long
def test_a_property_takes_owls_characteristics(tmp_path):
    declarations = (
        '[property.partOf]\ndefinition = "In."\ntransitive = true\n'
        '[property.spouse]\ndefinition = "Wed."\nsymmetric = true\nfunctional = true\ninverse-functional = true'
    )
    emitted = Emitted(project(tmp_path, records=[record(declarations)]))
    assert emitted["t:partOf", "rdf:type"] == {"owl:ObjectProperty", "owl:TransitiveProperty"}
    kinds = ("Object", "Symmetric", "Functional", "InverseFunctional")
    assert emitted["t:spouse", "rdf:type"] == {f"owl:{kind}Property" for kind in kinds}


@pytest.mark.parametrize(
    "keys",
    [
        'symmetric = true\nrange = "string"',
        "transitive = true\nfunctional = true",
        'functional = true\npaths = "tags"',
        'functional = true\ncardinality = "1..*"',
    ],
)
def test_a_characteristic_that_cannot_hold_is_refused(tmp_path, keys):
    project(tmp_path, schema=obj(tags=array(TEXT)), records=[record(f'[property.p]\ndefinition = "P."\n{keys}')])
    assert refusals(tmp_path) == [("term-kind", "ODR-0001-x.md", 12)]


@pytest.mark.long
@pytest.mark.parametrize(
    ("declaration", "labels"),
    [
        ("[property.ph]", {"pH", "acidité"}),
        ('[property.ph]\ndefinition = "Ours."', {"pH", "acidité"}),
        ('[property.ph]\nlabel = "acidity"', {"acidity", "acidité"}),
    ],
)
def test_a_declared_term_takes_the_glossarys_labels(tmp_path, declaration, labels):
    glossary = "id,label,label@fr,definition\nph,pH,acidité,Acidity.\n"
    assert Emitted(project(tmp_path, records=[record(declaration)], glossary=glossary))["t:ph", "rdfs:label"] == labels


@pytest.mark.long
def test_neither_a_bare_id_nor_the_entry_for_a_path_is_a_label(tmp_path):
    declarations = '[property.dueDate]\n[property.title]\npaths = "name"\ndefinition = "Ours."'
    glossary = "id,definition\ndueDate,The last day.\nName,A name.\n"
    emitted = Emitted(project(tmp_path, schema=obj(name=TEXT), records=[record(declarations)], glossary=glossary))
    assert (emitted["t:dueDate", "rdfs:label"], emitted["t:title", "rdfs:label"]) == ({"due date"}, {"title"})
