import pytest

ACCEPTED_ON_THE_NINTH = {
    "nygard": "# 7. Use queues\n\nDate: 2024-03-09\n\n## Status\n\nAccepted\n\n## Context\n\nLoad.",
    "bullets": "# Use queues\n\n* Status: accepted\n* Deciders: the team\n* Date: 2024-03-09",
    "bold bullets": "# ADR-0007: Use queues\n\n- **Status:** Accepted\n- **Date**: 9 March 2024",
    "front matter": "---\nstatus: accepted\ndate: 2024-03-09\n---\n# Use queues",
    "site front matter": "---\nid: adrs-adr007\ntitle: 'ADR007: Use queues'\ndate: 2024-03-09\nstate: [approved]\n---",
    "toml": '+++\ntitle = "Use queues"\ndate = 2024-03-09T10:00:00Z\nstatus = "accepted"\n+++',
    "broken front matter": "---\ntitle: ADR 7: Use queues\nstatus: accepted\ndate: 2024-03-09\n---",
    "one line": "# [ADR-7] Use queues\n**Date:** 2024-03-09 · **Status:** Accepted",
    "one line with a note": "# ADR 7 — Use queues\nStatus: **Accepted** (by\nvote) · Date: 2024-03-09",
    "no colons": "# ADR #7: Use queues\n\n**Status** Accepted\n\n**Date**\n\n2024-03-09",
    "bold whole": "# ADR: Use queues\n\n**Status: Accepted**\n\n_Date: 2024-03-09_",
    "header": "PEP: 7\nTitle: Use queues\nStatus: Accepted\nCreated: 09-Mar-2024\n\n## Motivation\n\nLoad.",
    "change log": "# ADR 007: Use queues\n## Changelog\n- 2024-05-01: Edit\n- 2024-03-09: Draft\n## Status\nACCEPTED",
    "badge": "# Use queues\n\n![status](https://example.org/badge/status-accepted-green)\n\n_9 March 2024_",
    "emoji": "# Use queues\n\n📅 **Date:** 2024-03-09\n\n## 🚦 Status\n\n✅ Accepted",
    "quotation": "# Use queues\n\n> **Status**: Accepted  \n> **Date**: March 9, 2024",
    "struck": "# Use queues\n\n## Status\n\n~~Proposed~~\n\nAccepted on 2024-03-09",
    "checkboxes": "# Use queues\nDate: 2024-03-09\n## Status\n- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected",
    "history": "# Use queues\n## Status\n- 2024-01-02: Proposed\n- 2024-03-09: Accepted",
    "history in a table": "# Use queues\n## Status\n|Date|Status|\n|-|-|\n|2024-01-02|Draft|\n|2024-03-09|Accepted|",
    "columns": "# Use queues\n\n| Status | Date |\n|-|-|\n| Accepted | 2024-03-09 |",
    "rows": "# Use queues\n\n| Status | Accepted |\n|-|-|\n| **Date:** | 2024-03-09 |",
    "in headings": "# Use queues\n## Status: Accepted\n## Date\n2024-03-09",
    "top-level sections": "# Title\nUse queues\n# Status\nAccepted\n# Date\n2024-03-09",
    "id as the heading": "# ADR-7\n## Use queues\n## Status\nAccepted\n\nDate: 2024-03-09",
    "id within the heading": "# Architecture Decision Record 7: Use queues\n## 1. Status\nAccepted (2024-03-09)",
    "footer": "# Use queues\n## Decision\nWe do.\n\n---\n\n**Status:** Accepted\n**Date:** 2024-03-09",
    "examples": "# Use queues\n<!--\nStatus: draft\n-->\n```\nStatus: draft\n```\nStatus: accepted\nDate: 2024-03-09",
    "german": "# Use queues\nDatum: 9. März 2024\n## Status\nAngenommen",
    "french": "# Use queues\n- Statut : accepté\n- Date : 9 mars 2024",
    "spanish": "# Use queues\nFecha: 9 de marzo de 2024\n## Estado\nAceptado",
    "portuguese": "# Use queues\nData: 9 de março de 2024\n## Situação\nAceito",
    "japanese": "# Use queues\n日付\uff1a2024年3月9日\n## ステータス\n承認済み",
    "chinese": "# Use queues\n- 状态\uff1a已接受\n- 日期\uff1a2024-03-09",
    "attributes.adoc": "= 7. Use queues\n:status: accepted\n:revdate: 2024-03-09\n\nText.",
    "table.adoc": "= Use queues\n\n|===\n|Status |Accepted\n|Date |2024-03-09\n|===",
    "definitions.adoc": "= Use queues\n\nStatus:: Accepted\nDate:: 2024-03-09",
    "fields.rst": "Use queues\n==========\n\n:Status: Accepted\n:Date: 2024-03-09\n",
    "page.html": "<h1>Use queues</h1><p><b>Date:</b> 2024-03-09</p><h2>Status</h2><p>Accepted</p>",
}


@pytest.mark.parametrize("style", ACCEPTED_ON_THE_NINTH)
def test_each_style_gives_the_same_record(read, style):
    (record,), _ = read({f"0007-x.{style.partition('.')[2] or 'md'}": ACCEPTED_ON_THE_NINTH[style]})
    assert (record.number, record.title, record.status, record.date) == (7, "Use queues", "accepted", "2024-03-09")


def test_an_unknown_status_is_kept_as_written(read):
    (record,), _ = read({"1-a.md": "# A\n## Status\nNot yet\naccepted"})
    assert (record.status, record.status_text) == (None, "Not yet accepted")


def test_fields_say_where_and_how_they_are_written(read):
    (record,), _ = read(
        {"1-a.md": "---\ntags:\n  - a\n  - b\n\n---\n# A\n\n- **Status:** Draft,\n  for now\n- Cost: low"}
    )
    assert record.fields == (
        ("tags", "tags", "a, b", 2, 4, "front-matter"),
        ("status", "Status", "Draft, for now", 9, 10, "bullet"),
        ("cost", "Cost", "low", 11, 11, "bullet"),
    )
    assert record.tags == ("a", "b")


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("## Status\nSuperceded by [2. B](0002-b.md)", ["superseded-by 0002"]),
        (
            "## Status\nAccepted\n\nSupersedes [B](0002-b.md)\n\nAmended by ADR 3",
            ["supersedes 0002", "amended-by ADR-3"],
        ),
        ("Status: Accepted (supersedes ADRs 2 and 3)", ["supersedes ADR-2", "supersedes ADR-3"]),
        ("Status: Superseded (ADR-2) on 2024-01-02", ["superseded-by ADR-2"]),
        ("Status: Accepted, partially superseded by ADR-2", ["amended-by ADR-2"]),
        ("- Depends on: 2, 3\n- Supersedes: N/A\n- Superseded by: -", ["depends-on 2", "depends-on 3"]),
        ("- Superseded by: [ADR-NNNN](nnnn-title.md)\n- Related: {ADR-0005}", []),
        ("---\nrelated: ['[[0002-b]]', none]\nreplaces: 0003-c.md\n---", ["supersedes 0003", "related 0002"]),
        ("## Links\n* Refined by [ADR-2](0002-b.md)", ["amended-by ADR-2"]),
        ("## Context\nThis decision supersedes ADR-2. ADR-3 stays.", ["supersedes ADR-2"]),
        ("## Context\nThis decision supersedes part of ADR-2.", ["amends ADR-2"]),
        ("## Context\nSee [b][] and [[ADR-3]].\n\n[b]: 0002-b.md", ["reference 0002", "reference ADR-3"]),
        ("![x](0002-b.png) `[x](0002-b.md)` [ADR-2](https://example.org/0002-b.md) [guide](guide.md)", []),
    ],
)
def test_links(read, text, links):
    (record,), _ = read({"1-a.md": text})
    assert [f"{link.kind} {link.target}" for link in record.links] == links


@pytest.mark.parametrize(
    ("text", "context", "decision"),
    [
        ("# A\n## Context and Problem Statement\nc\n## Decision Outcome\nd\n### Consequences\nq", "c", "d"),
        ("# A\n## 1. Kontext\nc\n## 2. Entscheidung\nd\n### Wie\ne\n### Amendment 1\nf", "c", "d\n\ne"),
        ("# A\n**Context.** c\n**Decision.** d\ne\n\n**Status:** Draft", "c", "d\ne"),
        ("# A\nStatus: Draft\n\nIn the context of c, we chose d.", "", "In the context of c, we chose d."),
    ],
)
def test_roles(read, text, context, decision):
    (record,), _ = read({"1-a.md": text})
    assert (record.text_of("context"), record.text_of("decision")) == (context, decision)
