import datetime
import io
import zipfile

import openpyxl
import pytest

from odrgen.base.diagnostics import Problems
from odrgen.ontology.inputs.dictionary.dictionary_files import read_dictionary
from odrgen.ontology.inputs.glossary.glossary_files import read_glossary
from odrgen.text.tables.own_headers import OwnHeaders
from table_support import read_table, workbook

CSV = 'id,label,definition,synonyms\na,Café,"One, two",x|y\nb,Bar,Three,\n'
OBJECTS = '"label": "Café", "definition": "One, two", "synonyms": ["x", "y"]', '"label": "Bar", "definition": "Three"'
LISTED = f'[\n{{"id": "a", {OBJECTS[0]}}},\n{{"id": "b", {OBJECTS[1]}}}]'
KEYED = f'{{\n"a": {{{OBJECTS[0]}}},\n"b": {{{OBJECTS[1]}}}}}'
HEAD = "| ID | Term | Description | Aliases |\n|-|-|-|-|\n"


@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        ("g.csv", CSV, [2, 3]),
        ("g.csv", CSV.replace("\n", "\r\n").encode("utf-8-sig"), [2, 3]),
        ("g.csv", CSV.replace("\n", "\r").encode("utf-16"), [2, 3]),
        ("g.csv", "sep=;\nID;prefLabel;Description;Alt Labels\na;Café;One, two;x, y\nb;Bar;Three", [3, 4]),
        ("g.csv", 'Terms;;\n\nid;label;definition;synonyms;;\n a ; Café ; "One, two" ;"x;y";\n;;\nb;Bar;Three', [4, 6]),
        ("g.csv", CSV.replace("x|y\n", '"x\ny"\nID,Label,Definition,Synonyms\n'), [2, 5]),
        ("g.txt", "id|label|definition|synonyms\na|Café|One, two|x;y\nb|Bar|Three|", [2, 3]),
        ("g.tsv", 'id\tlabel\tdefinition\tsynonyms\na\tCafé\tOne, two\t["x","y"]\nb\tBar\tThree', [2, 3]),
        ("g.csv", f"```csv\n{CSV}```\n", [3, 4]),
        ("g.json", LISTED, [2, 3]),
        ("g.json", KEYED, [2, 3]),
        ("g.json", f'{{"ours": {LISTED}}}', [2, 3]),
        ("g.json", f'{{"ours": {KEYED}}}', [2, 3]),
        ("g.yaml", f"terms:\n  a: {{{OBJECTS[0]}}}\n  b: {{{OBJECTS[1]}}}", [2, 3]),
        ("g.md", f"{HEAD}|`a`|**Café**|One, [two](#b)|x<br>y|\n\n# More\n\n{HEAD}|b|Bar|Three|", [3, 9]),
    ],
)
def test_every_way_of_saving_gives_the_same_entries(tmp_path, name, content, lines):
    entries, found = read_table(read_glossary, tmp_path / name, content)
    assert found == []
    assert [(e.id, e.label, e.definition, e.synonyms, e.extra) for e in entries] == [
        ("a", "Café", "One, two", ("x", "y"), ()),
        ("b", "Bar", "Three", (), ()),
    ]
    assert [entry.location.line for entry in entries] == lines


def test_windows_1252_is_read_with_a_warning(tmp_path):
    entries, found = read_table(read_glossary, tmp_path / "g.csv", CSV.encode("cp1252"))
    assert (entries[0].label, found) == ("Café", [("table-encoding-guessed", 2)])


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("g.csv", "", [("table-header", 1)]),
        ("g.csv", "\nfoo,bar\n1,2", [("table-header", 2)]),
        ("g.csv", "label,Label\n1,2", [("table-header", 1)]),
        ("g.csv", "id,label,,\na,b,c\nd,e\nf,g,,h", [("table-surplus-cells", 2)]),
        ("g.csv", 'id,label\na,b\nc,"d\ne,f', [("table-quote", 3)]),
        ("g.csv", 'id,label\nc,"d\ne,"f"\n', [("table-quote", 2)]),
        ("g.csv", CSV.encode() + b"c,\xff", [("file-encoding", 4)]),
        ("g.md", f"{HEAD}|a|b|c|d|e|", [("table-surplus-cells", 3)]),
        ("g.md", f"|x|y|\n|-|-|\n\n{HEAD}", [("table-skipped", 1)]),
        ("g.md", f"{HEAD}|a|b|\n\n|c|d|\n|e|f|", [("table-skipped", 5)]),
        ("g.md", f"{HEAD}\n<details>\n{HEAD}", [("table-skipped", 5)]),
        ("g.md", f"{HEAD}\n<table><tr><td>a</td></tr></table>", [("table-skipped", 4)]),
        ("g.md", f"{HEAD}\n    |a|b|", [("table-skipped", 4)]),
        ("g.md", f"{HEAD}\n<!--\n|a|b|\n-->\n\n```\n{HEAD}```\n", []),
        ("g.csv", "Animals\nid,label\na,b\nPlants\nid,label\nc,d", [("table-ambiguous", 4)]),
        ("g.csv", "# Animals\nid,label\na,b\n# Plants\nid,label\nc,d", []),
        ("g.json", '[{"label": "a"},\n7]', [("table-format", 2)]),
        ("g.json", '{"version": 1,\n"terms": []}', [("table-skipped", 1)]),
        ("g.xlsx", CSV, [("table-format", 1)]),
        ("g.docx", CSV, [("table-format", 1)]),
    ],
)
def test_what_is_not_read_is_reported_on_its_line(tmp_path, name, content, expected):
    assert read_table(read_glossary, tmp_path / name, content)[1] == expected


def test_yaml_scalars_stay_as_written(tmp_path):
    text = "- path: a\n  values: [010, 1.10, no, True]\n  type: ~\n  required: true"
    (entry,), found = read_table(read_dictionary, tmp_path / "d.yaml", text)
    assert (entry.choices.values, entry.type, entry.min_count, found) == (("010", "1.10", "no", "True"), None, 1, [])


def test_markdown_keeps_path_escapes_and_cites_link_targets(tmp_path):
    text = "|Path|Source|Values|\n|-|-|-|\n|a\\.b.c\\_d[]|[Spec](https://example.org/s)|x \\| y|"
    (entry,), _ = read_table(read_dictionary, tmp_path / "d.md", text)
    assert (entry.path, entry.source, entry.choices.values) == ("a\\.b.c_d[]", "https://example.org/s", ("x", "y"))


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    content = workbook(
        Notes=[["Read me"]],
        One=[["Title"], [], ["id", "label"], [1.0, (1, "0.0")], [(7, "000"), datetime.date(2024, 2, 1)]],
        Two=[["Term"], [(0.25, "0%")], ["=1+1"]],
    )
    entries, found = read_table(read_glossary, tmp_path / "g.xlsx", content)
    assert [(e.id, e.label, e.location.line) for e in entries] == [
        ("1", "1.0", 4),
        ("007", "2024-02-01", 5),
        ("25%", "25%", 2),
    ]
    assert found == [("table-cell", 3), ("table-skipped", 1)]


@pytest.mark.long
def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(65 * 1024 * 1024))
    assert read_table(read_glossary, tmp_path / "g.xlsx", packed.getvalue())[1] == [("file-too-large", 1)]


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("g.csv", "term\r\n<<<<<<< HEAD\r\na\r\n=======\r\nb\r\n>>>>>>> topic\r\n", 2),
        ("g.csv", "term\na\n=======\nb\n", 3),
        ("g.md", f"Terms\n=======\n{HEAD}|a|\n>>>>>>> topic\n", 6),
        ("g.yaml", "<<<<<<< HEAD\na: b\n=======\na: c\n>>>>>>> topic\n", 1),
    ],
)
def test_conflict_markers_are_one_error(tmp_path, name, content, line):
    assert read_table(read_glossary, tmp_path / name, content) == ((), [("table-conflict-markers", line)])


@pytest.mark.long
def test_hidden_sheets_and_rows_are_read_with_a_warning(tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(workbook(Now=[["term"], ["a"], ["b"], ["c"]], Old=[["term"], ["d"]])))
    book["Old"].sheet_state = "hidden"
    book["Now"].row_dimensions[3].hidden = book["Now"].row_dimensions[4].hidden = True
    book.save(path := tmp_path / "g.xlsx")
    entries = read_glossary(path, None, problems := Problems())
    assert [entry.id for entry in entries] == ["a", "b", "c", "d"]
    assert [(found.location.line, found.message) for found in problems] == [
        (3, "read 2 hidden rows of the sheet 'Now'"),
        (1, "the sheet 'Old' is hidden, and was read"),
    ]
    entries = read_glossary(path, None, Problems(), OwnHeaders("g.xlsx", ignored=("Old",)))
    assert [entry.id for entry in entries] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("cell", "pattern", "expected"),
    [
        ("^[A-Z]*[0-9]*$", "^[A-Z]*[0-9]*$", [("table-ambiguous", 3)]),
        (r"^\(a\|b\)$", r"^\(a|b\)$", [("table-ambiguous", 3)]),
        (r"`^[A-Z]*[0-9]*(a\|b)$`", "^[A-Z]*[0-9]*(a|b)$", []),
        (r"^\d+\.\d$", r"^\d+\.\d$", []),
    ],
)
def test_markdown_takes_nothing_out_of_a_pattern(tmp_path, cell, pattern, expected):
    (entry,), found = read_table(read_dictionary, tmp_path / "d.md", f"|Path|Pattern|\n|-|-|\n|a|{cell}|")
    assert ([constraint.text for constraint in entry.constraints], found) == ([pattern], expected)


@pytest.mark.long
def test_a_merged_cell_counts_in_each_of_its_rows(tmp_path):
    rows = [["path", "required", "type"], ["a", "yes", "date"], ["b"], [], ["c", None, "text"], ["d"]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(Fields=rows)))
    book["Fields"].merge_cells("B2:B5")
    book.save(path := tmp_path / "d.xlsx")
    entries = read_dictionary(path, None, problems := Problems())
    assert [(entry.path, entry.min_count) for entry in entries] == [("a", 1), ("b", 1), ("c", 1), ("d", None)]
    assert list(problems) == []


def test_a_note_beside_the_columns_of_a_sheet_is_kept(tmp_path):
    content = workbook(Terms=[["id", "label"], ["a", "A", None, "check this"], ["id", "label"], ["b", "B"]])
    entries, found = read_table(read_glossary, tmp_path / "g.xlsx", content)
    assert [(entry.id, entry.extra) for entry in entries] == [("a", (("column 4", "check this"),)), ("b", ())]
    assert found == [("table-column-unknown", 1)]


def test_an_entry_may_hold_an_object_for_each_language(tmp_path):
    text = "- slug: kiln\n  en: {term: kiln, def: An oven.}\n  id: {term: tanur}\n"
    entries, found = read_table(read_glossary, tmp_path / "g.yaml", text)
    assert [(entry.id, entry.language, entry.label, entry.definition) for entry in entries] == [
        ("kiln", "en", "kiln", "An oven."),
        ("kiln", "id", "tanur", ""),
    ]
    assert found == []


def test_a_list_under_a_key_that_takes_one_text(tmp_path):
    text = '[{"id": "a", "label": ["A, b"]},\n{"id": "c", "definition": ["x", "y"]}]'
    entries, found = read_table(read_glossary, tmp_path / "g.json", text)
    assert (entries[0].label, entries[1].definition, found) == ("A, b", '["x", "y"]', [("table-cell", 2)])
