import pytest

import odrgen
from projects import Emitted, faults, obj, project, refusals
from support import run, write_tree
from table_support import warnings_of


def one_row(folder, columns, cells, **others):
    return project(folder, dictionary=f"path;{columns}\na;{cells}\n", **others)


def verdicts(folder, *documents):
    """Return whether each document conforms."""
    write_tree(folder, {f"documents/{index}.json": document for index, document in enumerate(documents)})
    return [verdict.conforms for verdict in odrgen.validate(folder / "documents", project=folder).files]


def codes(folder):
    return [str(warning.code) for warning in warnings_of(folder)]


@pytest.mark.long
@pytest.mark.parametrize(
    ("columns", "cells", "good", "bad"),
    [
        ("type;Min;Max Value", "integer;0;1,000", [0, 1000], [-1, 1001]),
        ("type;exclusiveMinimum;maximum", "number;0,5;1.234,5", [0.6, 1234.5], [0.5, 1235]),
        ("type;minimum;multipleOf", "positiveInteger;-4;2", [2], [0, 3]),
        ("type;Min Length;Max Length", "varchar(9);2.0;3", ["ab", "abc"], ["a", "abcd"]),
        ("type;Pattern", "string[];^[A-Z]{2}$", [["AB"]], [["AB", "c"], ["AB\n"]]),
        ("type;format", "string;YYYY-MM-DD", ["2024-02-29"], ["2023-02-29"]),
        ("type;format", "text;url", ["https://example.org"], ["no url"]),
        ("type;nullable", "integer;YES", [None, 1], ["x"]),
        ("type;choices", 'string;["a", null]', [None, "a"], ["null"]),
        ("choices", '["null", null]', [None, "null"], ["a"]),
        ("choices;nullable", "a | b;YES", [None, "a"], ["x"]),
        ("type;choices", "integer;1, Yes | 0, No, never", [0, 1], [2, "1"]),
        ("type;choices", 'integer;"1 = Yes; 0 = No"', [0], [2]),
        ("type;choices", "boolean;1, Yes | 0, No", [False], [1]),
        ("choices", "M, Male | F, Female", ["M"], ["M, Male"]),
        ("choices", "Smith, J | Jones, K", ["Smith, J"], ["Smith"]),
        ("type;choices", "number;0,5 | 1,5", [0.5, 1.5], [0, 5]),
        ("type;choices", "number;0,5, 1,5", [0.5, 1.5], [0, 5]),
        ("type;choices", "string;0,5 l, 1 l", ["0,5 l"], ["0"]),
        ("type;choices", "integer;0,5", [0, 5], [1]),
        ("choices", "<0,5, 0,5-1,5, 2,5kg", ["<0,5", "0,5-1,5", "2,5kg"], ["5"]),
        ("choices", "0,1,unknown", ["0", "1"], ["0,1"]),
        ("type;choices", "number;-1,0.5,2", [-1, 0.5, 2], [0]),
        ("choices", "10:30 | 11:00", ["10:30"], ["10"]),
        ("pattern", "/api/", ["/api/v1"], ["api"]),
        ("type;choices", "integer;1 - Yes | 0 - No", [0, 1], [2]),
        ("type;choices", "integer;1-5", [1, 3, 5], [0, 6]),
        ("type;choices", "number;-2.5 to -1", [-2.5, -1], [0]),
        ("type;choices;max", "number;> 0;2", [0.1, 2], [0, 3]),
        ("type;choices;required;nullable", "string;NA;NA;NA", ["any text"], [1]),
        ("type;choices", "string;NA | EU", ["NA"], ["AS"]),
        ("type", "enum('a, b','it''s')", ["a, b", "it's"], ["a"]),
        ("type", "int(10) unsigned", [0], [-1]),
        ("type", "VARCHAR2(2 CHAR)", ["ab"], ["abc"]),
        ("type", "timestamp(6) with time zone", ["2024-01-31T09:30:00Z"], ["2024-01-31"]),
        ("type", "datetime64[ns, UTC]", ["2024-01-31T09:30:00Z"], [1]),
    ],
)
def test_a_row_is_enforced(tmp_path, columns, cells, good, bad):
    one_row(tmp_path, columns, cells)
    assert codes(tmp_path) == []
    assert verdicts(tmp_path, *({"a": value} for value in (*good, *bad))) == [True] * len(good) + [False] * len(bad)


@pytest.mark.long
def test_a_lone_decimal_comma_is_one_number_with_a_warning(tmp_path):
    one_row(tmp_path, "values", "0,5", schema=obj(a={"type": "number"}))
    assert codes(tmp_path) == ["table-ambiguous"]
    assert verdicts(tmp_path, {"a": 0.5}, {"a": 5}) == [True, False]


def test_a_row_adds_to_the_schema(tmp_path):
    one_row(tmp_path, "minimum;maximum", "1;5", schema=obj(a={"type": "integer", "minimum": 2}))
    assert verdicts(tmp_path, {"a": 1}, {"a": 2}, {"a": 6}) == [False, True, False]


@pytest.mark.long
@pytest.mark.parametrize(
    ("columns", "cells", "keyword"),
    [
        ("type;minimum", "number;1,234", "minimum"),
        ("type;minimum", "date;2020-01-01", "minimum"),
        ("type;maximum", "boolean;1", "maximum"),
        ("type;max length", "integer;4", "max length"),
        ("type;max length", "string;2.5", "max length"),
        ("type;pattern", "string;(a", "pattern"),
        ("type;format", "date;DD/MM/YYYY", "format"),
        ("type;format", "date;email", "format"),
        ("type;nullable", "string;perhaps", "nullable"),
        ("type;Required Field", "string;if known", "required field"),
    ],
)
def test_what_cannot_be_enforced_is_reported_listed_and_kept(tmp_path, columns, cells, keyword):
    one_row(tmp_path, columns, cells, files={"document.json": {}})
    assert codes(tmp_path) == ["table-unenforced"]
    [unchecked] = odrgen.validate(tmp_path / "document.json", project=tmp_path).unchecked
    assert (unchecked.keyword, unchecked.file) == (keyword, "dictionary.csv")
    assert cells.split(";")[1] in {value for _, _, value in Emitted(tmp_path, "t-annotations.ttl").triples}


@pytest.mark.long
@pytest.mark.parametrize(
    ("column", "cell", "keyword"), [("type", "decimal(5,2)", "precision"), ("required", "Conditional", "required")]
)
def test_what_a_sound_row_cannot_have_enforced_is_listed_without_a_warning(tmp_path, column, cell, keyword):
    one_row(tmp_path, column, cell, files={"document.json": {}})
    assert codes(tmp_path) == []
    assert odrgen.validate(tmp_path / "document.json", project=tmp_path).unchecked[0].keyword == keyword


@pytest.mark.parametrize("cell", ["1,2-5", "0 - max"])
def test_what_is_not_plainly_a_range_is_refused(tmp_path, cell):
    one_row(tmp_path, "type;choices", f"integer;{cell}")
    assert [refusal[0] for refusal in refusals(tmp_path)] == ["dictionary-disagrees"]


def test_a_column_of_json_may_hold_anything(tmp_path):
    one_row(tmp_path, "type;nullable", "jsonb;NO")
    assert verdicts(tmp_path, {"a": {"b": 1}}, {"a": "b"}, {}) == [True, True, False]


@pytest.mark.long
def test_a_table_named_only_in_its_first_row_shares_its_later_fields(tmp_path):
    project(tmp_path, dictionary="table,field\nloan,due\n,id\nreader,name\n,id\n")
    assert {"t:loan.id", "t:reader.id"} <= Emitted(tmp_path, "t-classes.ttl").typed("rdf:Property")


@pytest.mark.long
@pytest.mark.parametrize("with_map", [False, True])
def test_equal_codes_with_other_labels_are_other_schemes(tmp_path, with_map):
    project(tmp_path, dictionary="path;choices\nmember;0, No | 1, Yes\npaid;0, No|1, Yes\nshelf;0, Low | 1, High\n")
    assert not with_map or run("terms", "--apply", cwd=tmp_path).status == 0
    emitted = Emitted(tmp_path, "t-vocabularies.ttl")
    concepts = [
        (*emitted[term, "skos:notation"], *emitted[term, "skos:prefLabel"]) for term in emitted.typed("skos:Concept")
    ]
    assert sorted(concepts) == [("0", "Low"), ("0", "No"), ("1", "High"), ("1", "Yes")]


@pytest.mark.long
def test_fields_go_under_their_tables(tmp_path):
    rows = "loan,,,One lending.\nloan,id,NO,\n,due,YES,\ndbo.reader,id,NO,\n"
    project(tmp_path, dictionary=f"TABLE_NAME,COLUMN_NAME,IS_NULLABLE,comment\n{rows}")
    assert codes(tmp_path) == ["table-ambiguous"]
    emitted = Emitted(tmp_path, "t-classes.ttl")
    assert emitted["t:loan.due", "rdfs:domain"] == {"t:class/loan"}
    assert emitted["t:class/loan", "rdfs:comment"] == {"One lending."}
    assert verdicts(tmp_path, {"loan": {"id": 1}}, {"dbo.reader": {}}) == [True, False]


@pytest.mark.long
def test_a_misspelt_table_and_a_total_row_are_reported(tmp_path):
    project(tmp_path, dictionary="table,field\nloan,id\nLoan.,id\nTotal,\n")
    assert [warning.location.line for warning in warnings_of(tmp_path)] == [3, 4]


@pytest.mark.long
def test_fields_that_are_whole_paths_keep_their_iris_until_the_table_is_mapped(tmp_path):
    dictionary = "Table,field\nloan,due\nreader,name\n"
    project(tmp_path, dictionary=dictionary)
    assert 'table = "Table"' in warnings_of(tmp_path)[0].remedy
    assert "t:due" in Emitted(tmp_path, "t-classes.ttl").typed("rdf:Property")
    project(tmp_path, dictionary=dictionary, settings='[columns."dictionary.csv"]\ntable = "Table"')
    assert "t:loan.due" in Emitted(tmp_path, "t-classes.ttl").typed("rdf:Property")


REDCAP = """\
Variable / Field Name;Field Type;Choices, Calculations, OR Slider Labels;Text Validation Type OR Show Slider Number;\
Text Validation Max;Branching Logic (Show field only if...);Required Field?
age;text;;integer;120;;y
days;checkbox;mo, Monday | tu, Tuesday;;;;
mood;slider;Sad | Glad;number;;;
seen;text;;datetime_dmy;;;
twice;calc;[age] * 2;;;;
works;yesno;;;;[age] > 15;y
"""


@pytest.mark.long
def test_redcap(tmp_path):
    project(tmp_path, dictionary=REDCAP)
    assert codes(tmp_path) == ["table-unenforced"]
    good = {"age": 9, "days": ["mo"], "mood": 100, "seen": "2024-01-31 09:30", "twice": 18}
    changes = [{}, {"age": 121}, {"days": ["we"]}, {"mood": 101}, {"seen": "today"}, {"works": 2}]
    assert verdicts(tmp_path, *(good | change for change in changes)) == [True] + [False] * 5
    assert faults(tmp_path, {})


LOANS = {
    "primaryKey": "id",
    "fields": [
        {"name": "id", "type": "integer", "constraints": {"minimum": 1, "unique": False}, "example": 7},
        {"name": "code", "type": "string", "format": "default", "constraints": {"pattern": "[A-Z]+|-"}},
        {"name": "state", "type": "integer", "categories": [{"value": 0, "label": "In"}, {"value": 1, "label": "Out"}]},
        {"name": "tags", "type": "list", "constraints": {"maxLength": 1}},
        {"name": "No.", "type": "yearmonth"},
    ],
}
GOOD_LOAN = {"id": 1, "code": None, "state": 0, "tags": ["long"], "No.": "2024-02"}
LOAN_CHANGES = [{}, {"id": 0}, {"id": None}, {"code": "A1"}, {"state": 2}, {"tags": ["a", "b"]}, {"No.": "2024-13"}]


def frictionless(folder, document, settings="", **files):
    return project(folder, settings=f'dictionary = "d.json"\n{settings}', files={"d.json": document, **files})


@pytest.mark.long
def test_a_table_schema(tmp_path):
    frictionless(tmp_path, LOANS)
    assert [warning.message.split(" '")[0] for warning in warnings_of(tmp_path)] == ["not enforced at $: primaryKey"]
    assert verdicts(tmp_path, *(GOOD_LOAN | change for change in LOAN_CHANGES)) == [True] + [False] * 6
    frictionless(tmp_path, LOANS, '[columns."d.json"]\nignore = "primaryKey"')
    assert codes(tmp_path) == []


@pytest.mark.long
@pytest.mark.parametrize("schema", [LOANS, "loans.json", "https://example.org/1.0/loans.json"])
def test_a_data_package(tmp_path, schema):
    resources = [{"name": "loan", "schema": schema}, {"name": "far", "schema": "https://example.org/far.json"}]
    frictionless(tmp_path, {"resources": resources}, **{"loans.json": LOANS})
    assert codes(tmp_path) == ["table-skipped", "table-unenforced"]
    assert verdicts(tmp_path, *({"loan": GOOD_LOAN | change} for change in LOAN_CHANGES)) == [True] + [False] * 6


def test_a_package_reads_nothing_outside_its_folder(tmp_path):
    frictionless(tmp_path, {"resources": [{"name": "a", "schema": LOANS}, {"name": "b", "schema": "../loans.json"}]})
    assert [refusal[:2] for refusal in refusals(tmp_path)] == [("table-format", "d.json")]


@pytest.mark.parametrize(
    ("columns", "cells", "words"),
    [
        ("choices", "2,5kg,3,5kg", "a comma in"),
        ("choices", "€1,50", "a comma in"),
        ("choices", "1, Yes | 0, No | 9", "whole texts such as '1, Yes'"),
        ("type;choices", "string;1=Yes, 0=No", "whole texts such as '1=Yes'"),
        ("choices", "M=Male | F=Female", "whole texts such as 'M=Male'"),
        ("choices", "A - Active | I - Idle", "whole texts such as 'A - Active'"),
        ("choices", "'a', 'b'", "whole texts such as \"'a'\""),
        ("choices", "{a,b}", "whole texts such as '{a'"),
        ("choices", "Free text", "whole texts such as 'Free text'"),
        ("choices", "Y/N", "whole texts such as 'Y/N'"),
        ("type;min;max", "integer;9;2", "minimum is above its maximum"),
        ("type;min length", "varchar(2);3", "minimum length is above"),
        ("pattern", "/^a+$/i", "between slashes"),
    ],
)
def test_a_cell_that_is_unlikely_to_mean_what_it_says_gets_a_warning(tmp_path, columns, cells, words):
    [warning] = warnings_of(one_row(tmp_path, columns, cells))
    assert words in warning.message


def test_redcap_limits_decimal_places(tmp_path):
    project(
        tmp_path, dictionary="field_name,field_type,text_validation_type_or_show_slider_number\na,text,number_1dp\n"
    )
    assert verdicts(tmp_path, {"a": 36.6}, {"a": 36.65}) == [True, False]


@pytest.mark.long
def test_a_remedy_names_the_settings_of_its_own_file(tmp_path):
    [warning] = warnings_of(one_row(tmp_path, "type;minimum", "date;2020-01-01"))
    assert f'[columns."{warning.location.path.name}"]' in warning.remedy


@pytest.mark.long
def test_a_redcap_validation_is_enforced_or_reported_whatever_the_field_type(tmp_path):
    headers = "field_name,field_type,text_validation_type_or_show_slider_number"
    project(tmp_path, dictionary=f"{headers}\na,Text,Integer\nb,,phone\n")
    assert codes(tmp_path) == ["table-unenforced"]
    assert verdicts(tmp_path, {"a": 1}, {"a": "x"}) == [True, False]


def test_a_package_with_no_schema_is_refused_as_a_package(tmp_path):
    frictionless(tmp_path, {"name": "notes", "resources": [{"name": "a", "path": "a.txt"}]})
    assert [refusal[:2] for refusal in refusals(tmp_path)][-1] == ("table-format", "d.json")


@pytest.mark.long
def test_a_field_s_title_may_come_in_several_languages(tmp_path):
    frictionless(tmp_path, {"fields": [{"name": "a", "title": {"": "Due", "es": "Plazo"}, "constraints": {}}]})
    assert "'title@es'" in warnings_of(tmp_path)[0].message
    assert Emitted(tmp_path, "t-classes.ttl")["t:a", "rdfs:label"] == {"Due"}


def test_an_optional_field_with_categories_and_no_type_may_be_null(tmp_path):
    frictionless(tmp_path, {"fields": [{"name": "a", "type": "any", "categories": ["x"]}]})
    assert verdicts(tmp_path, {"a": None}, {"a": "x"}, {"a": "y"}) == [True, True, False]
