"""Rows are added to a table in its own form, and no byte that was there changes."""

import io
from pathlib import Path

import openpyxl
import pytest

from odrgen.base.diagnostics import Problems
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.row_insertion import RowsNotAddedError, new_table, with_rows
from odrgen.text.tables.table_files import table_rows

LAYOUT = TableLayout("map", {"path": "path", "name": "name"}, ("path",), "name")
AWKWARD = ['a"b', "a,b;c\td", "a|b", r"a\.b\\", "a.*.b.*", "_a_", "a`b``", "a: #b", "<a>&amp;", "a[](b)", "null", "é😀"]


def added(content, *paths, name="t.csv"):
    rows = [{"path": path, "name": "n"} for path in sorted(paths)]
    return with_rows(content, Path(name), LAYOUT, rows, lambda row: row["path"])


def paths_in(content, name):
    return [row.text("path") for row in table_rows(content, Path(name), LAYOUT, Problems())]


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("t.csv", "path,name\na,x\n«b,n\n»c,y\n«d,n\n»"),
        ("t.csv", "path,name\n«b,n\nd,n\n»"),
        ("t.csv", "path,name\nc,y\n«d,n\n»a,x\n«b,n\n»"),
        ("t.csv", "path,name\r\na,x\r\n«b,n\r\n»c,y«\r\nd,n»"),
        ("t.csv", "path,name\ra,x\r«b,n\rd,n\r»\x1a"),
        ("t.csv", "path,name\r\r\na,x\r\r\n«b,n\r\r\n»c,y\r\r\n«d,n\r\r\n»"),
        ("t.csv", "Our names;;;\n;;;\nName;Owner;Path;\nx;Ann;a;\n«n;;b;\nn;;d;\n»;;;\n"),
        ("t.csv", "sep=|\npath|name\n«b|n\nd|n\n»\n# Later\ne|x\n"),
        ("t.csv", '"path","name"\n"a","x"\n«"b","n"\n"d","n"\n»'),
        ("t.csv", 'path,name,note\na,x,"two\n\n# lines"\n«b,n,\n»c,y,\n«d,n,\n»'),
        ("t.csv", "path\na\n«b\nd\n»"),
        ("t.csv", "```csv\npath,name\na,x\n«b,n\nd,n\n»```\n"),
        ("t.tsv", "path\tname\na\tx\n«b\tn\nd\tn\n»"),
        ("t.md", "# Map\n\n| path | name |\n|--|--|\n«| b | n |\n| d | n |\n»\nProse.\n"),
        ("t.md", "|path|name|\n|-|-|\n|a|x|\n«| b | n |\n»\n> |name|path|\n> |-|-|\n> |y|c|\n«> | n | d |\n»"),
        (
            "t.json",
            '[\n  {"path": "a",\n   "name": "x"}«,\n  {"path": "b", "name": "n"},\n  {"path": "d", "name": "n"}»\n]',
        ),
        ("t.json", '{"terms": {"a": "x"«, "b": {"name": "n"}», "c": {"name": "y"}«, "d": {"name": "n"}»}}'),
        ("t.json", '{"c": "y"«, "b": {"name": "n"}, "d": {"name": "n"}»}'),
        ("t.yaml", "- path: a\n  name: x\n«- path: b\n  name: n\n»\n# c\n- path: c\n«- path: d\n  name: n\n»"),
        ("t.yaml", "terms:\n  a: x # why\n«  b:\n    name: n\n  d:\n    name: n\n»"),
    ],
)
def test_the_marked_rows_are_added_and_nothing_else_changes(name, marked):
    before = "".join(part.partition("«")[0] for part in marked.split("»"))
    assert added(before.encode(), "b", "d", name=name).decode() == marked.replace("«", "").replace("»", "")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
def test_the_encoding_is_kept(mark, encoding):
    text = f"{mark}path,name\r\nà,x\r\n"
    assert added(text.encode(encoding), "é") == f"{text}é,n\r\n".encode(encoding)


@pytest.mark.parametrize("name", ["t.csv", "t.tsv", "t.md", "t.json", "t.yaml", "t.xlsx"])
def test_any_text_reads_back_from_a_new_table(name):
    assert paths_in(new_table(Path(name), LAYOUT, [{"path": path} for path in AWKWARD]), name) == AWKWARD


@pytest.mark.parametrize("name", ["t.csv", "t.tsv", "t.md", "t.json", "t.yaml"])
def test_any_text_reads_back_from_added_rows(name):
    content = new_table(Path(name), LAYOUT, [{"path": "$"}])
    assert paths_in(added(content, *AWKWARD, name=name), name) == ["$", *sorted(AWKWARD)]


def test_a_cell_is_quoted_whichever_separator_a_spreadsheet_expects():
    assert added(b"path,name\n", "a;=1+1") == b'path,name\n"a;=1+1",n\n'


@pytest.mark.parametrize(
    ("name", "content", "remedy"),
    [
        ("t.csv", "path,name\nà,x\n".encode("cp1252"), "Save it as UTF-8"),
        ("t.yaml", b"[{path: a, name: x}]\n", "keep the table as CSV"),
        ("t.json", b'{"terms": []}', "keep the table as CSV"),
    ],
)
def test_rows_that_cannot_be_added_safely_are_given_to_paste(name, content, remedy):
    with pytest.raises(RowsNotAddedError, match=remedy) as raised:
        added(content, "ж", name=name)
    assert raised.value.rows == "path\tname\nж\tn\n"


def test_a_workbook_is_left_alone_and_the_rows_come_in_its_columns():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "Owner", "Path"])
    book.save(saved)
    with pytest.raises(RowsNotAddedError, match="Paste the rows") as raised:
        added(saved.getvalue(), "a", name="t.xlsx")
    assert raised.value.rows == "n\t\ta\n"
