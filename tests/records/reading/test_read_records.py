import pytest

from odrgen.base.diagnostics import Problems
from odrgen.project.project_file import RecordRoot
from odrgen.records.reading.folders import read_records

RECORD = """\
---
Status: "**Accepted** (by vote)"
date: 2024/3/9
kind: Pattern
module: loans
depends_on:
  - 0010
  - ADR-2
supersededBy: ODR-4, ODR-5
amends:
team: [any, thing]
---
# ODR-0003: What a *loan* is

## Rules & `terms`
First.

````markdown
## Example
```toml odr
```
````

<!--
## Hidden
-->

## Rules & `terms`

```turtle odr shapes
<a> <b> <c> .
```
"""


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-16")])
def test_a_record_is_read_whole(read, ending, encoding):
    (record,), faults = read({"a/ODR-0003-loans.md": RECORD.replace("\n", ending)}, encoding)
    assert faults == []
    assert (record.id, record.register, record.number, record.file) == ("ODR-0003", "ODR", 3, "a/ODR-0003-loans.md")
    assert (record.title, record.date, record.kind, record.module) == (
        "What a loan is",
        "2024-03-09",
        "pattern",
        "loans",
    )
    assert (record.status, record.status_text) == ("accepted", "**Accepted** (by vote)")
    assert [(link.kind, link.target, link.location.line) for link in record.links] == [
        ("superseded-by", "ODR-4", 9),
        ("superseded-by", "ODR-5", 9),
        ("depends-on", "0010", 7),
        ("depends-on", "ADR-2", 8),
    ]
    assert [(section.anchor, section.level, section.location.line) for section in record.sections] == [
        ("odr-0003-what-a-loan-is", 1, 13),
        ("rules--terms", 2, 15),
        ("rules--terms-1", 2, 28),
    ]
    assert record.sections[1].text.startswith("First.\n")
    (block,) = record.blocks
    assert (block.language, block.arguments, block.text) == ("turtle", ("shapes",), "<a> <b> <c> .\n")
    assert (block.location.line, block.section) == (30, "rules--terms-1")


def test_names_decide_what_is_a_record(read):
    names = ["README", "index", "adr-template", "0000-template", "templates/0009-a"]
    names += ["0007-use-a-template-engine", "ODR-0008d-x", "2024-01-02-choose", "search-index-design"]
    records, faults = read({f"{name}.md": "---\nstatus: draft\n---\n" for name in names})
    assert faults == []
    assert [(record.id, record.register, record.number) for record in records] == [
        ("0007", "decisions", 7),
        ("2024-01-02-choose", "decisions", None),
        ("ODR-0008d", "ODR", 8),
        ("search-index-design", "decisions", None),
    ]


DECLARING = "```toml odr\n```\n"


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("---\nstatus: draft\n", "front-matter-broken", 1),
        ("---\na: 1\nkind: [a]\n---\n" + DECLARING, "record-front-matter", 3),
        ("---\nstatus: a\nStatus: b\n---\n", "record-front-matter", 3),
        ("\n---\na: 1\na: 2\n---\n", "front-matter-broken", 4),
        ("---\ndate: 2026-02-30\n---\n", "record-date", 2),
        ("---\ndate: 01/02/2026\n---\n", "record-date", 2),
        ("---\nmodule: ../x\n---\n" + DECLARING, "record-module", 2),
        ("---\nmodule: Classes\n---\n" + DECLARING, "record-module", 2),
        ("---\nmodule: a-shapes\n---\n" + DECLARING, "record-module", 2),
        ("\n", "record-skipped", 1),
        ("# A\n```yaml odr\n```\n", "record-block", 2),
        ("# A\n" + ">" * 100 + " text", "markup-limit", 2),
    ],
)
def test_a_fault_is_told_at_its_line_and_other_records_are_still_read(read, text, code, line):
    records, faults = read({"0001-a.md": text, "0002-b.md": "# 2. B"})
    assert (faults, records[-1].title) == ([(code, line)], "B")


def test_clashes_and_skipped_files_are_reported(read):
    clashing = {f"1-{name}.md": f"---\nmodule: {module}\n---\n{DECLARING}" for name, module in ("am", "bM")}
    records, faults = read(clashing | {"notes.md": "Text."})
    assert len(records) == 2
    assert [code for code, _ in faults] == ["record-skipped", "record-duplicate-id", "record-module"]


def test_a_missing_folder_is_an_error(tmp_path):
    problems = Problems()
    assert read_records([RecordRoot(tmp_path / "absent", "absent")], problems) == ()
    assert [str(fault.code) for fault in problems] == ["file-missing"]


def test_a_prefix_of_several_parts_or_a_date_is_enough_to_make_a_record(read):
    records, _ = read({"20240102-a.md": "# A", "WEB-ADR-0012-b.md": "# B"})
    assert [(record.id, record.register) for record in records] == [
        ("20240102-a", "decisions"),
        ("WEB-ADR-0012", "WEB-ADR"),
    ]
