import pytest

from support import run, write_tree

DECLARING = '# 9. Terms\nStatus: accepted\n## Decision\n```toml odr\n[class.Thing]\ndefinition = "A thing."\n```\n'


def summary(records):
    return [(each.id, each.title, each.status, each.date) for each in records]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("7-a.md", "# ADR-7 — Use queues (2024-03-09, accepted)"),
        ("7-a.md", "# ADR-7 | 2024-03-09 | Use queues\nStatus: accepted"),
        ("7-a.md", "#\u00a0Use queues\nDate: 2024-03-09\n##\u00a0Status\nAccepted"),
        ("7-a.md", "# Use queues (2020-01-01, draft)\nStatus: accepted\nDate: 2024-03-09"),
        ("7-a.md", "---\nstatus: { accepted }\ndate: { 2024-03-09 }\nmodule: [a, b]\nkind: [c]\n---\n# Use queues"),
        ("7-a.md", "# Use queues\n## Status\nThis ADR was accepted on 2024-03-09."),
        ("7-a.md", "# Use queues\nDato: 9. mars 2024\n## Status\nVedtatt"),
        ("7-a.md", "# Use queues\nDate: 09.03.24\nUpdated: 25.03.24\nStatus: accepted"),
        ("7-a.md", "# Use queues\n## Change log\n- [approved](https://example.org/1) (2024-03-09)"),
        ("7-a.qmd", "# Use queues\nDate: 2024-03-09\n## Status {#sec-status}\n::: {.callout-note}\nAccepted\n:::"),
        ("7.html.md.erb", "---\ntitle: Use queues\ndate: 2024-03-09\n---\n# <%= title %>\n## Status\nAccepted"),
        ("98765432.html", "<h1>Our team : ADR-7: Use queues</h1><p>Status: Accepted<br>Date: 2024-03-09</p>"),
    ],
)
def test_a_style_is_read(read, name, text):
    (record,), faults = read({name: text, "index.html.md.erb": "# Records"})
    assert (record.number, *summary([record])[0][1:], faults) == (7, "Use queues", "accepted", "2024-03-09", [])


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("# [Superseded] Poll", "superseded"),
        ("# Poll (superseded by ADR-2)", "superseded"),
        ("> [!info] Status\n> Superseded by [[ADR-2]]", "superseded"),
        ("# Two regions (active-active)", None),
    ],
)
def test_a_status_beside_the_title(read, text, status):
    (record,), _ = read({"1-a.md": text})
    assert record.status == status
    assert [link.target for link in record.links if link.kind == "superseded-by"] == ["ADR-2"] * ("ADR-2" in text)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("## D-1 (2025-01-02): One\nA.\n## 2025-01-03 — D-2: Two\nB.", ["D-1", "D-2"]),
        ("## 1. Storage\n### ADR-1 — One (2025-01-02)\nA.\n### ADR-2 — Two (2025-01-03)\nB.", ["ADR-1", "ADR-2"]),
        ("## 2025-01-02 — One\nA.\n## 2025-01-03: Two\nB.", ["2025-01-02-one", "2025-01-03-two"]),
    ],
)
def test_logs(read, text, ids):
    records, faults = read({"DECISIONS.md": f"# Decisions\n{text}"})
    assert (summary(records), faults) == (
        [(ids[0], "One", None, "2025-01-02"), (ids[1], "Two", None, "2025-01-03")],
        [],
    )


def test_a_guide_is_no_record_and_a_dated_decision_in_its_own_folder_is(read):
    records, _ = read(
        {
            "PROCESS.md": "# How we decide\n## Status\nA status has two parts.",
            "why-queues/index.qmd": "---\ntitle: Why queues\ndate: 2024-03-09\n---\n## Decision\nWe do.",
        }
    )
    assert summary(records) == [("why-queues", "Why queues", None, "2024-03-09")]


@pytest.mark.long
@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"1-a.md": "---\ndeciders: @a\n---\n# A"}, 0),
        ({"1-a.md": "---\nmodule: Core / API\nkind: [a]\n---\n# A"}, 0),
        ({"1-a.md": "---\nmodule: ui\n---\n# A", "2-b.md": "---\nmodule: UI\n---\n# B"}, 0),
        ({"log.md": "## ADR-1: A\n## ADR-x: B\nText."}, 0),
        ({"1-a.md": "---\nsupersedes:\n  - @9\n---\n# A"}, 0),
        ({"1-a.md": "---\nsupersedes:\n  - @9\n---\n# A", "9-b.md": DECLARING}, 2),
        ({"9-b.md": "---\ndeciders: @a\n---\n" + DECLARING}, 2),
    ],
)
def test_an_oddity_stops_emit_only_where_a_declaration_is_at_stake(tmp_path, monkeypatch, files, status):
    monkeypatch.chdir(tmp_path)
    (write_tree(tmp_path / "adr", files) / "stray.md").write_bytes(b"\0\xff\xfe")
    run("init", "--records", "adr")
    assert run("emit").status == status


def test_an_unreadable_file_that_declares_stops_emit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (write_tree(tmp_path / "adr", {"1-a.md": "# A"}) / "9-b.md").write_bytes(b"\0\xff" + DECLARING.encode())
    run("init", "--records", "adr")
    assert run("emit").status == 2
