import pytest

from odrgen.records.reading.record_index import RecordIndex


@pytest.mark.parametrize(
    "lines",
    [
        "* Date 2024-03-09",
        "Date 9 March 2024",
        "Date - 2024-03-09",
        "**Date** 2024-03-09",
        "Decided on 2024-03-09",
        "Last updated 2024-03-09",
        "Date started: 2024-03-09\nDate revised: 2024-05-01",
        "* Date documented: 2024-03-09",
        "Created Date: 2024-01-02\nAccepted Date: 2024-03-09",
        "Proposed: 2024-01-02\nAccepted: 2024-03-09",
        "Date (accepted): 2024-03-09",
        "Effective date: 2024-03-09",
        "Review date: 2025-01-01\nDecision-Date: 2024-03-09",
        "| Creation date | 2024-03-09 |\n|-|-|",
    ],
)
def test_a_labelled_date(read, lines):
    (record,), _ = read({"1-a.md": f"# A\n\n{lines}\n\n## Status\n\nAccepted\n"})
    assert (record.date, record.status) == ("2024-03-09", "accepted")


@pytest.mark.parametrize("line", ["Review date: 2024-03-09", "Due date: 2024-03-09", "We move on 2024-03-09"])
def test_the_date_of_something_else_is_not_the_records(read, line):
    (record,), _ = read({"1-a.md": f"# A\n\n{line}\n\n## Status\n\nAccepted\n"})
    assert record.date is None


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Superseded-By: 2", "superseded-by"),
        ("Obsoleted-By: ADR-2", "superseded-by"),
        ("* Superseded by [ADR-2](2-b.md)", "superseded-by"),
        ("* Supersedes ADR: 2", "supersedes"),
        ("* Superseded by ADR(s): ADR-2", "superseded-by"),
        ("Supersedes ADRs: 2", "supersedes"),
        ("Replacement for: ADR-2", "supersedes"),
        ("> **Note:** This ADR has been superseded by [ADR-2](2-b.md).", "superseded-by"),
        ("> This decision was replaced by ADR-2.", "superseded-by"),
        ("> [!WARNING]\n> Superseded by [ADR-2](2-b.md)", "superseded-by"),
        ("## Status\n\nSuperseded on 2024-03-09 by ADR-2", "superseded-by"),
        ("## Status\n\nSuperseded (see ADR-2)", "superseded-by"),
        ("## Status\n\nSuperseded \u2192 [ADR-2](2-b.md)", "superseded-by"),
        ("## Status\n\nReplaced on 2024-03-09 by ADR-2", "superseded-by"),
        ("## Status\n\nDeprecated in favour of ADR-2", "superseded-by"),
        ("## Status\n\nAccepted (supersedes ADR-2)", "supersedes"),
        ("## Status\n\nAccepted, replacing ADR-2", "supersedes"),
        ("## Status\n\nAccepted\n\nSupercedes [2. B](2-b.md)", "supersedes"),
        ("## Status\n\nPartially superseded by ADR-2", "amended-by"),
    ],
)
def test_a_supersession(read, text, kind):
    records, _ = read({"1-a.md": f"# A\n\n{text}\n", "2-b.md": "# B"})
    links = [link for link in records[0].links if link.kind != "reference"]
    assert {(link.kind, RecordIndex(records).target(link, records[0]).id) for link in links} == {(kind, "2")}


@pytest.mark.parametrize("heading", ["ADR-CACHE: Keep a cache", "[ADR-CACHE] Keep a cache", "ADR-CACHE - Keep a cache"])
@pytest.mark.parametrize("name", ["CACHE-keep-a-cache", "ADR-CACHE", "ADR-CACHE-keep-a-cache"])
def test_a_word_id_in_the_title_is_the_records_id_and_is_linked_by(read, name, heading):
    records, _ = read({f"{name}.md": f"# {heading}\n\nStatus: Accepted", "z.md": "# Z\n\nStatus: Supersedes ADR-CACHE"})
    cache, other = records
    assert (cache.id, cache.number, cache.title) == ("ADR-CACHE", None, "Keep a cache")
    assert [RecordIndex(records).target(link, other) for link in other.links] == [cache]


def test_a_log_may_have_word_ids(read):
    text = "# Log\n\n## ADR-CACHE: Keep a cache\n\nStatus: Accepted\n\n## ADR-AUTH-SSO: Sign in once\n\nStatus: Draft"
    records, problems = read({"DECISIONS.md": text})
    assert [(record.id, record.title) for record in records] == [
        ("ADR-CACHE", "Keep a cache"),
        ("ADR-AUTH-SSO", "Sign in once"),
    ]
    assert problems == []


def test_a_section_about_a_word_id_makes_no_log_of_a_record(read):
    (record,), _ = read({"a.md": "# A\n\nStatus: Accepted\n\n## ADR-CACHE: what changes\n\nLittle."})
    assert record.id == "a"


@pytest.mark.parametrize("title", ["ADR-NNNN: Keep a cache", "ADR-based reviews", "RFC-STYLE reviews"])
def test_other_words_after_a_prefix_are_no_id(read, title):
    records, _ = read({"a.md": f"# {title}\n\nStatus: Accepted"})
    assert {record.id for record in records} <= {"a"}


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: ADR-0007\n---\n# Use queues",
        "---\ntitle: '0007'\n---\n# ADR 7: Use queues",
        "---\ntitle: ADR007\ndescription: Use queues\n---\n## Context\n\nLoad.",
        "---\ntitle: ADR 7\ndescription: Use queues. They even out the load.\n---\n## Context\n\nLoad.",
        "---\ntitle: 0007-x\n---\n# Use queues",
        "---\ntitle: ADR-7\n---\n## Use queues\n\n### Context\n\nLoad.",
        "---\ndescription: Use queues\n---\n# ADR-7\n\n## Context\n\nLoad.",
        "# ADR-7\n\nTitle: Use queues",
        "# ADR-7\n\n## Title\n\nUse queues",
    ],
)
def test_a_title_that_is_only_the_id_gives_way(read, text):
    (record,), _ = read({"0007-x.md": text})
    assert record.title == "Use queues"


@pytest.mark.parametrize(
    "title", ["# ADR-CACHE \u2014 Keep a cache", "---\ntitle: ADR-CACHE (0004) - Keep a cache\n---"]
)
def test_a_numbered_record_is_found_by_its_word_id_too(read, title):
    links = "# B\n\n- Supersedes: `ADR-CACHE`, archived in [adr/](../old/adr/README.md)"
    records, _ = read({"0004_cache.md": title, "0005_b.md": links})
    cache, other = records
    assert (cache.id, cache.title) == ("0004", "Keep a cache")
    assert [RecordIndex(records).target(link, other) for link in other.links] == [cache]


@pytest.mark.parametrize("name", ["WEB-CACHE-keep-pages", "ADR-WEB-CACHE-keep-pages"])
def test_an_id_may_repeat_the_files_name(read, name):
    page = "# ADR-tools: how to use them"
    (record,), _ = read({f"{name}.md": "# ADR-WEB-CACHE-keep-pages: Keep a cache\n\nStatus: Draft", "tools.md": page})
    assert (record.id, record.title, record.iri_name) == ("ADR-WEB-CACHE-keep-pages", "Keep a cache", name)


def test_a_pep_role_names_that_pep(read):
    text = "PEP: 1\nTitle: Old\nStatus: Final\n\nNote\n====\n\nThis PEP was superseded by :pep:`2#plan`. See :pep:`8`."
    records, _ = read({"pep-0001.rst": text, "pep-0002.rst": "PEP: 2\nTitle: New\nStatus: Final"})
    old, new = records
    assert [(link.kind, RecordIndex(records).target(link, old)) for link in old.links] == [("superseded-by", new)]


def test_a_sections_usual_name_may_follow_the_teams_own(read):
    (record,), _ = read(
        {"1-a.md": "# A\n## Assessment - Considered Options\n- Poll\n## Advice - Decision Outcome\nGo."}
    )
    assert [section.role for section in record.sections if section.role] == ["options", "decision"]
