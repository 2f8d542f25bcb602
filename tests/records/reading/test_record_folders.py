import pytest

from odrgen.base.diagnostics import Problems
from odrgen.project.project_file import RecordRoot
from odrgen.records.reading.folders import read_roots
from odrgen.records.reading.record_index import RecordIndex
from support import run, write_tree

LOG = """\
# Decisions

## ADR-001: First
Status: Superseded by ADR-0001

### Decision
One.

---

## ADR-next: Unnumbered

## ADR-0001: Second
**Status:** Accepted
"""


def test_a_log_holds_many_records_and_may_be_the_root(tmp_path):
    (tmp_path / "log.md").write_text(LOG)
    problems = Problems()
    first, second = read_roots([RecordRoot(tmp_path / "log.md", "log.md")], problems)[0].records
    assert (first.id, first.file, first.location.line, first.end_line, first.in_log) == (
        "ADR-001",
        "log.md",
        3,
        7,
        True,
    )
    assert (first.text_of("decision"), second.title, second.status) == ("One.", "Second", "accepted")
    assert RecordIndex([first, second]).target(first.links[0], first) is second
    assert [(str(fault.code), fault.location.line) for fault in problems] == [("record-number", 11)]


def test_numbered_sections_make_no_log(read):
    records, faults = read({"guide.md": "# Guide\n## 1. Start\nA.\n## 2. Stop\nB."})
    assert (records, faults) == ((), [("record-skipped", 1)])


def test_a_record_may_have_a_folder_of_its_own(read):
    files = {"0001-a/README.md": "# A", "2/index.md": "# B", "0/index.md": "# ADR template", "README.md": "# All"}
    records, _ = read(files | {"team/README.md": "# Ours", "team/0003-c.md": "# C", "NNNN-title.md": "Status: draft"})
    assert [(record.id, record.register) for record in records] == [
        ("0001", "decisions"),
        ("2", "decisions"),
        ("0003", "team"),
    ]


def test_a_word_with_a_digit_is_no_id(read):
    (record,), _ = read({"oauth2-login.md": "# OAuth2: how to log in\nStatus: draft"})
    assert (record.id, record.number, record.title) == ("oauth2-login", None, "OAuth2: how to log in")


def test_the_file_name_wins_over_the_heading(read):
    (record,), faults = read({"0008-a.md": "\n# ADR-9: A"})
    assert (record.number, record.title, faults) == (8, "A", [("record-id-mismatch", 2)])


@pytest.mark.parametrize(("other", "date"), [("25/12/2024", "2024-02-01"), ("12/25/2024", "2024-01-02"), ("-", None)])
def test_the_folder_settles_an_ambiguous_date(read, other, date):
    (record, _), faults = read({"1-a.md": "Date: 01/02/2024", "2-b.md": f"Date: {other}"})
    assert (record.date, record.date_text, faults) == (date, "01/02/2024", [] if date else [("record-date", 1)])


def test_references_resolve_by_path_then_id_then_number(read):
    files = {"ADR-001-a.md": "Amends: [b](ADR-0001-b.md)\nRelated: 1", "ADR-0001-b.md": "B", "0012-c.md": "C"}
    records, faults = read(files | {"ODR-0008-d.md": "D", "ODR-0008d-e.md": "E"})
    index = RecordIndex(records)
    references = ["adr-001", "1", "ADR-12", "12", "ODR-8", "ODR-8d", "ADR-8"]
    assert [[record.id for record in index.candidates(reference)] for reference in references] == [
        ["ADR-001"],
        ["ADR-0001", "ADR-001"],
        ["0012"],
        ["0012"],
        ["ODR-0008"],
        ["ODR-0008d"],
        [],
    ]
    origin = index.resolve("ADR-001")
    assert [getattr(index.target(link, origin), "id", None) for link in origin.links] == ["ADR-0001", None]
    assert faults == [("record-ambiguous-reference", 2)]


def test_every_file_left_out_has_a_reason_and_the_rest_are_read(tmp_path):
    for name, content in {"1-a.md": b"\0\1\xff", "2-b.md": b"# B", "README.md": b"# All", "a.png": b""}.items():
        (tmp_path / name).write_bytes(content)
    problems = Problems()
    folder = read_roots([RecordRoot(tmp_path, "adr")], problems)[0]
    assert [record.id for record in folder.records] == ["2"]
    assert [file for file, reason in folder.skipped if reason] == ["1-a.md", "README.md", "a.png"]
    assert [fault.location.path.name for fault in problems] == ["1-a.md"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_history_table_gives_its_latest_status_whichever_way_it_runs(tmp_path, order):
    rows = ["| 2024-01-01 | Proposed |\n", "| 2024-02-01 | Accepted |\n"][::order]
    (tmp_path / "0001-a.md").write_text("# A\n\n## Status\n\n| Date | Status |\n| --- | --- |\n" + "".join(rows))
    (record,) = read_roots([RecordRoot(tmp_path, "adr")], Problems())[0].records
    assert record.status == "accepted"


@pytest.mark.parametrize(
    ("link", "successor"),
    [
        ("[ADR 2](0002-logs.md)", "0002"),
        ("[ADR 3](./0002-logs.md#why)", "0002"),
        ("[ADR 2](0002-logs.html)", "0002"),
        ("[ADR 2](../0002-logs/)", "0002"),
        ("[ADR 2](/docs/adr/0002-logs.md)", "0002"),
        ("[ADR 2](https://example.org/blob/main/adr/0002-logs.md)", "0002"),
        ("[ADR 2](https://example.org/wiki/77)", "0002"),
        ("docs/adr/0002-logs.md", "0002"),
        ("[[0002-logs]]", "0002"),
        ("[[ADR-2]]", "0002"),
        ("[ADR 2](0002-queue.md)", "0002-queue.md"),
        ("[ADR 2](old/0002-logs.md)", "0002-logs.md"),
        ("[ADR 2](queue.md)", "queue.md"),
        ("[ADR 2](/docs/adr/0002-queue.md)", "0002-queue"),
        ("[ADR 2](https://example.org/blob/main/adr/0002-queue.md)", "0002-queue"),
        ("0002-queue.md", "0002-queue.md"),
        ("[[0002-queue]]", "0002-queue"),
        ("RFC 2", "RFC-2"),
    ],
)
def test_a_link_to_a_file_means_that_file_or_is_dead(tmp_path, link, successor):
    files = {"0001-a.md": f"# A\n\nStatus: Superseded by {link}\n", "0002-logs.md": "# Logs\n"}
    rows = run("adr", "list", "--json", "--root", write_tree(tmp_path / "adr", files)).json
    assert rows[0]["superseded_by"] == [successor]
