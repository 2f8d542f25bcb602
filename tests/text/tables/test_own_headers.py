import pytest

import odrgen
from projects import Emitted, faults, project, refusals
from support import run
from table_support import warnings_of

THEIRS = "Variable,Needed?,Form\ncode,y,intake\n"


def test_unknown_columns_get_one_warning_with_the_nearest(tmp_path):
    project(tmp_path, dictionary="path,requried,Field Size,Owner,Empty\na,yes,3,Desk,\nb,no,4,Desk,\n")
    [warning] = warnings_of(tmp_path)
    assert (str(warning.code), warning.location.line) == ("table-column-unknown", 1)
    assert warning.message.endswith("'requried' (nearest: required), 'Field Size' (nearest: max-length), 'Owner'")


@pytest.mark.long
def test_the_remedy_for_unknown_columns_works_as_written(tmp_path):
    project(tmp_path, glossary='term,"Parent ""category""",Owner\nItem,,\nBook,Item,Desk\n')
    [warning] = warnings_of(tmp_path)
    mapping, ignoring = warning.remedy.removesuffix(".").partition("as in ")[2].split(", or write ")
    settings = (tmp_path / "odrgen.toml").read_text() + '[columns."glossary.csv"]\n'
    (tmp_path / "odrgen.toml").write_text(settings + ignoring)
    assert warnings_of(tmp_path) == []
    (tmp_path / "odrgen.toml").write_text(f'{settings}{mapping}\nignore = "owner"')
    assert Emitted(tmp_path, "t-vocabularies.ttl")["t:glossary/Book", "skos:broader"] == {"t:glossary/Item"}


@pytest.mark.long
def test_a_mapped_header_is_read_and_an_ignored_one_is_kept_as_text(tmp_path):
    project(
        tmp_path, dictionary=THEIRS, settings='[columns."./dictionary.csv"]\nrequired = "needed"\nignore = ["Form"]'
    )
    assert warnings_of(tmp_path) == []
    assert faults(tmp_path, {}) and not faults(tmp_path, {"code": 1})
    assert "intake" in {value for _, _, value in Emitted(tmp_path, "t-annotations.ttl").triples}


def test_ignoring_a_known_header_switches_it_off(tmp_path):
    project(tmp_path, dictionary="path,type\na,widget\n", settings='[columns."dictionary.csv"]\nignore = "Type"')
    assert warnings_of(tmp_path) == []


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ('[columns."dictionary.csv"]\nrequird = "Form"', "key-unknown"),
        ('[columns."dictionary.csv"]\nrequired = "Neded"', "table-header"),
        ('[columns."dictionary.csv"]\nrequired = ["Form", "Needed?"]', "value-invalid"),
        ('[columns."dictionary.csv"]\nlabel = "Form"\nignore = "Form"', "value-invalid"),
        ('[columns."dictionnary.csv"]\nlabel = "Form"', "value-invalid"),
    ],
)
def test_a_mapping_that_cannot_apply_is_an_error_in_the_project_file(tmp_path, settings, code):
    project(tmp_path, dictionary=THEIRS, settings=settings)
    assert [refusal[:2] for refusal in refusals(tmp_path)] == [(code, "odrgen.toml")]


def test_a_term_map_is_read_and_extended_under_its_own_headers(tmp_path):
    settings = '[columns."terms.csv"]\npath = "Pfad"\nproperty = "Name"\nignore = "Classy"'
    project(tmp_path, dictionary="path\na\ndueOn\n", terms="Name,Pfad,Classy\nfirst,a,very\n", settings=settings)
    assert run("terms", "--apply", cwd=tmp_path).status == 0
    assert (tmp_path / "terms.csv").read_text().endswith("first,a,very\ndueOn,dueOn,\n")
    assert {"t:first", "t:dueOn"} <= Emitted(tmp_path, "t-classes.ttl").typed("rdf:Property")


def test_one_fault_in_many_rows_is_one_error_with_a_count(tmp_path):
    project(tmp_path, dictionary="path,cardinality\n" + "".join(f"a{n},x{n}\n" for n in range(40)))
    with pytest.raises(odrgen.OdrgenError) as raised:
        odrgen.emit(project=tmp_path)
    [error] = raised.value.diagnostics
    assert "40 times" in error.message


@pytest.mark.parametrize(
    ("table", "ending"),
    [
        ({"dictionary": "path,length\na,3\n"}, "'length' (nearest: max-length)"),
        ({"glossary": "label_en,term_localName\nA,a\n"}, "'term_localName' (nearest: id)"),
        ({"glossary": "iri,label,term_iri\nurn:x:a,A,urn:x:b\n"}, "'term_iri'"),
    ],
)
def test_the_nearest_column_is_one_that_the_table_lacks(tmp_path, table, ending):
    [warning] = warnings_of(project(tmp_path, **table))
    assert warning.message.endswith(ending)
