import pytest

from odrgen.base.diagnostics import Problems
from odrgen.ontology.inputs.dictionary.dictionary_files import read_dictionary
from odrgen.ontology.inputs.value_types import ValueType
from odrgen.ontology.model.data_paths import PathStep
from table_support import reading

read = reading(read_dictionary, "d.tsv")


def test_every_column_is_kept(read):
    (entry,), found = read(
        "JSON Path\tName\tComment\tDescription\tAllowed_Values\tSource\tOwner\na[].b\tB\tc\td\t01|N/A|x, y\ts\to"
    )
    assert (entry.steps, found) == ((PathStep("a", 1), PathStep("b")), [("table-column-unknown", 1)])
    assert (entry.label, entry.comment, entry.definition, entry.source) == ("B", "c", "d", "s")
    assert (entry.choices.values, entry.extra) == (("01", "N/A", "x, y"), (("Owner", "o"),))


@pytest.mark.parametrize(
    ("written", "expected", "many"),
    [
        ("Text", ValueType("string"), False),
        ("VARCHAR (20)", ValueType("string", max_length=20), False),
        ("decimal(10,2)", ValueType("number"), False),
        ("xsd:dateTime", ValueType("string", "date-time"), False),
        ("string (date)", ValueType("string", "date"), False),
        ("int | null", ValueType("integer", nullable=True), False),
        ("bool[]", ValueType("boolean"), True),
        ("Array of strings", ValueType("string"), True),
        ("list<uuid>", ValueType("string", "uuid"), True),
        ("array", ValueType("array"), True),
        ("any", None, False),
    ],
)
def test_types(read, written, expected, many):
    (entry,), _ = read(f"path\ttype\na\t{written}")
    assert (entry.type, entry.many) == (expected, many)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("a\t1", (1, 1, False)),
        ("a\t0..1", (0, 1, False)),
        ("a\t[0..n]", (0, None, True)),
        ("a\tone or more", (1, None, True)),
        ("a\t2 .. 5\tYes", (2, 5, True)),
        ("a\tOptional", (0, None, False)),
        ("a\t*\tY", (1, None, True)),
        ("a\t\tFALSE", (0, None, False)),
        ("a\t\t\t1\tunbounded", (1, None, True)),
        ("a[]\t0..1", (0, None, True)),
        ("a\t\t1.0\t1.0\t3,0", (1, 3, True)),
        ("a\t0.0..1.0\t0.0", (0, 1, False)),
        ("a", (None, None, False)),
    ],
)
def test_cardinalities(read, cells, expected):
    (entry,), _ = read(f"path\tcardinality\trequired\tminOccurs\tmaxOccurs\n{cells}")
    assert (entry.min_count, entry.max_count, entry.many) == expected


def test_every_bad_cell_is_reported(read):
    _, found = read(
        "path\ttype\tcardinality\trequired\na..b\tx\t5..2\nb\t\t0..1\tyes\nc\tint\n$.c\ttext\nd\tint\n/d\tint"
    )
    assert found == [
        ("table-path", 2),
        ("table-type", 2),
        ("table-cardinality", 2),
        ("table-cardinality", 3),
        ("table-duplicate", 5),
    ]


def test_an_unknown_type_gets_a_suggestion(tmp_path):
    (path := tmp_path / "d.csv").write_text("path,type\na,intger")
    read_dictionary(path, None, problems := Problems())
    assert next(iter(problems)).remedy.startswith("Did you mean 'integer'?")


@pytest.mark.parametrize(
    "content",
    [
        '{"name": "date"}',
        '{"name": {"type": "date"}}',
        '{"fields": {"name": {"type": "date"}}}',
        '{"fields": {"name": "date"}}',
        '{"name": {"type": "date", "name": "Name"}}',
    ],
)
def test_keyed_by_a_path_that_is_also_a_header(read, content):
    (entry,), found = read(content, "d.json")
    assert (entry.path, entry.type, found) == ("name", ValueType("string", "date"), [])
