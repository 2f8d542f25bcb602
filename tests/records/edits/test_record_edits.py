import difflib
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from odrgen.records.edits.propose import add_record
from odrgen.records.edits.set_status import set_status
from odrgen.records.edits.supersede import supersede
from odrgen.records.graph.collection import open_collection
from support import run, write_tree

STYLES = {
    "front-matter": ("ADR-000{n}-t.md", "---\nid: ADR-000{n}\nstatus: accepted # ok\n---\n# T\n\n## Context\n\nc\n"),
    "toml": ("000{n}-t.md", '+++\ntitle = "T"\nstatus = "accepted"\n+++\n\n## Context\n\nc\n'),
    "adr-tools": ("000{n}-t.md", "# {n}. T\n\nDate: 2020-01-01\n\n## Status\n\nAccepted\n\n## Context\n\nc\n"),
    "bullets": ("000{n}-t.md", "# T\r\n\r\n* Status: accepted\r\n* Date: 2020-01-01\r\n\r\n## Context\r\n\r\nc"),
    "table": ("adr-{n}-t.md", "# T\n\n| | |\n|---|---|\n| Status | Accepted |\n| Supersedes | N/A |\n\n## Why\n\nc\n"),
    "dated": ("2020010{n}-t.md", "# T\n\n- Status: accepted\n\n## Context\n\nc\n"),
    "folders": ("000{n}-t/README.md", "# T\n\n**Status:** Accepted\n\n## Context\n\nc\n"),
    "rst": ("000{n}-t.rst", "{n}. T\n####\n\nStatus\n******\n\nAccepted\n\nContext\n*******\n\nc\n"),
    "asciidoc": ("000{n}-t.adoc", "= T\n:status: accepted\n\n== Context\n\nc\n"),
    "log": ("LOG.md", "## ADR-000{n}: T\n\n**Status:** Accepted\n\n### Context\n\nc\n\n"),
}


@pytest.fixture(params=STYLES)
def styled(request, tmp_path):
    name, text = STYLES[request.param]
    for n in (1, 2):
        path = tmp_path / name.format(n=n)
        path.parent.mkdir(exist_ok=True)
        with path.open("ab") as file:
            file.write(text.format(n=n).encode())
    return tmp_path


def adr(root, *args):
    return run("adr", *args, "--root", str(root), "--json", cwd=root)


def files(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def ids(root):
    return [record.id for record in open_collection(root).records]


def test_a_status_is_previewed_and_then_only_its_word_changes(styled):
    before, first = files(styled), ids(styled)[0]
    assert "eprecated" in adr(styled, "set-status", first, "deprecated").json["diff"]
    assert files(styled) == before
    adr(styled, "set-status", first, "deprecated", "--apply")
    name = min(before)
    changed = before[name].replace(b"accepted", b"deprecated", 1).replace(b"Accepted", b"Deprecated", 1)
    assert files(styled) == {**before, name: changed}


@pytest.mark.long
def test_a_supersession_is_stated_on_both_sides_once_and_survives_a_renaming(styled):
    old, new = ids(styled)
    adr(styled, "supersede", new, old, "--apply")
    assert not adr(styled, "supersede", new, old).json["changed"]
    for pair in ((old, new), (old, old)):
        assert "edit-cycle" in adr(styled, "supersede", *pair, "--apply").stderr
    assert "edit-id-taken" in adr(styled, "rename", old, new, "--apply").stderr
    renamed = adr(styled, "rename", old, "20210101-u" if old.endswith("t") else "27", "--apply").json["record"]
    listed = {row["id"]: (row["status"], row["supersedes"], row["superseded_by"]) for row in adr(styled, "list").json}
    assert listed == {renamed: ("superseded", [], [new]), new: ("accepted", [renamed], [])}
    assert not any(old.encode() in content for content in files(styled).values())


@pytest.mark.parametrize("title", ["Use a queue", 'a: "b" *c* [d] #\n---\nstatus: rejected'])
def test_a_proposal_takes_the_style_and_its_text_stays_text(styled, title):
    context = "Why.\n---\n## Status\n```toml odr\n== Decision\n<!--"
    added = adr(styled, "propose", title, context, "--tags", "a,b").json["record"]
    collection = open_collection(styled)
    sample, new = collection.records[0], collection.find(added)
    assert (new.title, new.status, new.tags) == (" ".join(title.split()), "proposed", ("a", "b"))
    assert "Decision" in new.text_of("context")
    assert new.number == (sample.number and 3)
    assert len({next(f.style for f in each.fields if f.name == "status") for each in (sample, new)}) == 1


def test_a_record_with_no_status_gains_one_as_its_peers_have_it(styled):
    sample = open_collection(styled).records[0]
    if sample.in_log or sample.source.markup != "markdown":
        return
    write_tree(styled, {"0009-bare.md": "# Bare\n\n## Context\n\nc\n"})
    adr(styled, "set-status", "0009", "accepted", "--apply")
    bare = open_collection(styled).find("0009")
    assert bare.status == "accepted"
    assert bare.fields[0].style == next(field.style for field in sample.fields if field.name == "status")


@pytest.mark.long
def test_proposals_at_once_get_different_numbers_in_an_empty_folder(tmp_path):
    roots = open_collection(tmp_path).roots
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda title: add_record(roots, title), "abcd"))
    assert ids(tmp_path) == ["0001", "0002", "0003", "0004"]
    assert all(b"## Decision Outcome" in content for content in files(tmp_path).values())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Accepted on 2020-01-01", "Rejected on 2020-01-01"),
        ("~~Proposed~~ **ACCEPTED**", "~~Proposed~~ **REJECTED**"),
        ("- [x] Accepted\n- [ ] Rejected", "- [ ] Accepted\n- [x] Rejected"),
        ("On hold", "Rejected"),
        ("Superseded by ADR-9", "Rejected"),
    ],
)
def test_what_stands_beside_a_status_stays(tmp_path, before, after):
    write_tree(tmp_path, {"0001-a.md": f"# A\n\n## Status\n\n{before}\n"})
    adr(tmp_path, "set-status", "1", "rejected", "--apply")
    assert (tmp_path / "0001-a.md").read_text() == f"# A\n\n## Status\n\n{after}\n"


@pytest.mark.parametrize(
    "args", [("set-status", "1", "acepted"), ("set-status", "1", "a\nb: c"), ("rename", "1", "../2"), ("propose", " ")]
)
def test_a_bad_value_is_refused(tmp_path, args):
    write_tree(tmp_path, {"0001-a.md": "# A\n\nStatus: draft\n"})
    assert "edit-value" in adr(tmp_path, *args).stderr


@pytest.mark.long
def test_renaming_mends_every_reference_and_nothing_like_one(tmp_path):
    text = (
        "---\nrelated: [ADR-{n}, ADR-12]\ndepends-on: {n}\n---\n# B\n\nSee [{n}. A](./ADR-{n}-a.md#x), [[ADR-{n}-a]], "
        "[it][r] and adr {n}.\nNot ADR-12, RFC 1, 1 or https://example.org/ADR-1-a.md.\n\n```\nADR-1\n```\n\n"
        "[r]: ADR-{n}-a.md\n"
    )

    def tree(n):
        index = f"| {n} | [A](ADR-{n}-a.md) |\n"
        return {f"ADR-{n}-a.md": f"# ADR-{n}: A\n", "ADR-12-b.md": text.format(n=n), "README.md": index}

    write_tree(tmp_path, tree(1))
    adr(tmp_path, "rename", "ADR-1", "ADR-30", "--apply")
    assert {name: content.decode() for name, content in files(tmp_path).items()} == tree(30)


@pytest.mark.long
def test_renaming_one_of_two_with_one_id_leaves_the_other(tmp_path):
    other = "# 1. B\n\nSee [1. A](0001-a.md), or ADR-1.\n"
    write_tree(tmp_path, {"0001-a.md": "# 1. A\n", "0001-b.md": other})
    assert "could mean another" in adr(tmp_path, "rename", "0001-a.md", "2", "--apply").stderr
    mended = other.replace("[1. A](0001", "[2. A](0002").encode()
    assert files(tmp_path) == {"0002-a.md": b"# 2. A\n", "0001-b.md": mended}


def test_reconciling_lists_what_only_the_body_links(tmp_path):
    text = "---\nrelated: [ADR-9{}]\namends: ADR-3\n---\n# A\n\n[[ADR-2]], [[ADR-3]]\n"
    write_tree(tmp_path, {"ADR-1.md": text.format(""), "ADR-2.md": "# B\n\n[[ADR-1]]\n", "ADR-3.md": "# C\n"})
    assert len(adr(tmp_path, "reconcile", "--apply").json["files"]) == 1
    assert (tmp_path / "ADR-1.md").read_text() == text.format(", ADR-2")
    assert "+related: [ADR-1]" in adr(tmp_path, "reconcile", "ADR-2").json["diff"]


def changed_lines(change):
    lines = list(difflib.unified_diff(*(text.decode().splitlines() for text in (change.before, change.after)), n=0))[2:]
    return [sum(line[0] == sign for line in lines) for sign in "-+"]


@pytest.mark.long
@pytest.mark.parametrize("corpus", ["1j1s", "cometbft", "govuk-aws", "log4brains", "loom", "madr", "opendatahub"])
def test_real_records_change_only_the_lines_they_must(real_data, tmp_path, corpus):
    root = shutil.copytree(real_data / "decision-records" / corpus / "records", tmp_path / "records")
    collection = open_collection(root)
    for record, other in zip(collection.records, collection.records[1:] + collection.records[:1], strict=True):
        for change in set_status(collection, record, "deprecated").changes:
            removed, added = changed_lines(change)
            assert (removed, added) == (1, 1) if record.status else removed <= 1 and added <= 5, record.file
        for change in supersede(collection, other, record).changes:
            removed, added = changed_lines(change)
            assert removed <= 2, record.file
            assert added <= 6, record.file
    for record in collection.records:
        now = open_collection(root) if record.in_log else collection
        set_status(now, now.find(record.id) if record.in_log else record, "deprecated").apply()
    assert {record.status for record in open_collection(root).records} == {"deprecated"}


@pytest.mark.parametrize(
    "badge",
    [
        "![Status](https://img.shields.io/badge/status-{0}-green)",
        "![status: {0}](https://img.shields.io/badge/Status-{1}-green.svg)",
        "## Status\n\n[![{1}](https://img.shields.io/badge/status-{0}-green)](https://example.org/)",
    ],
)
def test_a_status_changes_throughout_its_badge(tmp_path, badge):
    text = f"# A\n\n{badge}\n\n## Context\n\nIt was accepted.\n"
    write_tree(tmp_path, {"0001-a.md": text.format("accepted", "Accepted")})
    adr(tmp_path, "set-status", "1", "deprecated", "--apply")
    assert (tmp_path / "0001-a.md").read_text() == text.format("deprecated", "Deprecated")


@pytest.mark.parametrize(
    "history",
    [
        "- 2020-01-01: Proposed\n- 2020-02-01: Accepted, by all\n[- TODAY: Deprecated\n]",
        "* proposed (2020-01-01)\n* accepted (2020-02-01)\n[* deprecated (TODAY)\n]",
        "[- TODAY: Deprecated\n]- 2020-02-01: Accepted\n- 2020-01-01: Proposed\n",
        "1. 2020-01-01 Proposed\n2. 2020-02-01 Accepted\n[3. TODAY Deprecated\n]",
        "Proposed on 2020-01-01\n\nAccepted on 2020-02-01\n[\nDeprecated on TODAY\n]",
        "| Date | Status | By |\n|-|-|-|\n| 2020-01-01 | Proposed | a |\n| 2020-02-01 | Accepted | b |\n"
        "[| TODAY | Deprecated |  |\n]",
        "| Status | Date |\n|-|-|\n| Accepted | 2020-01-01 |\n| Rejected | 2020-02-01 |\n| Accepted | 2020-03-01 |\n"
        "[| Deprecated | TODAY |\n]",
    ],
)
def test_a_dated_history_gains_the_entry_in_brackets(tmp_path, history):
    before, added, after = re.split(r"[\[\]]", f"# A\n\n## Status\n\n{history}\n## Context\n\nc\n")
    write_tree(tmp_path, {"0001-a.md": before + after})
    outcome = adr(tmp_path, "set-status", "1", "deprecated", "--apply")
    text = (tmp_path / "0001-a.md").read_text()
    today = max(re.findall(r"\d{4}-\d\d-\d\d", text))
    assert text == before + added.replace("TODAY", today) + after, outcome.stderr
    assert open_collection(tmp_path).find("1").status == "deprecated"


def test_a_new_file_name_keeps_letters_that_are_newer_than_the_interpreter(tmp_path):
    adr(tmp_path, "propose", "Caf\u00e9 \U00031350 menu")
    assert list(files(tmp_path)) == ["0001-cafe-\U00031350-menu.md"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("words", "forward", "back"),
    [("builds_on", "depends-on", None), ("related", "related", None), ("Amends", "amends", "amended-by")],
)
def test_a_link_is_stated_once_and_only_adds_lines(styled, words, forward, back):
    before, (old, new) = files(styled), ids(styled)
    adr(styled, "link", new, words, old, "--apply")
    links = [adr(styled, "read", reference).json["links"] for reference in (new, old)]
    assert links == [{forward: [old]}, {back: [new]} if back else {}]
    assert not adr(styled, "link", new, forward, old).json["changed"]
    for name, content in files(styled).items():
        lines = iter(content.splitlines())
        assert all(line in lines for line in before[name].splitlines())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## See also\n\n* [C](0003-c.md)\n", "## See also\n\n* [C](0003-c.md)\n* [0002](0002-b.md)\n"),
        ("## Links\n\n- A page\n", "## Links\n\n- A page\n- Relates to: [0002](0002-b.md)\n"),
        ("Related: none\n", "Related: [0002](0002-b.md)\n"),
    ],
)
def test_a_link_joins_those_that_are_there(tmp_path, before, after):
    write_tree(
        tmp_path, {"0001-a.md": f"# A\n\n{before}", "0002-b.md": "# B\n", "0003-c.md": "# C\n\nRelates to: 0002\n"}
    )
    adr(tmp_path, "link", "1", "related", "2", "--apply")
    assert (tmp_path / "0001-a.md").read_text() == f"# A\n\n{after}"


def test_a_link_that_supersedes_is_a_supersession_and_a_bad_one_is_refused(tmp_path):
    write_tree(tmp_path, {f"000{n}-a.md": "# A\n\nStatus: accepted\n" for n in (1, 2)})
    assert adr(tmp_path, "link", "1", "superseded-by", "2").json == adr(tmp_path, "supersede", "2", "1").json
    assert "Did you mean 'amends'" in adr(tmp_path, "link", "1", "amens", "2").stderr
    assert "linked to itself" in adr(tmp_path, "link", "1", "related", "1").stderr


def test_a_stray_top_heading_in_the_latest_record_is_not_imitated(tmp_path):
    write_tree(tmp_path, {"0001-a.md": "# 1. A\n\n## Status\n\nAccepted\n\n## Context\n\nWhy.\n\n# References\n"})
    assert run("adr", "propose", "B", "--root", tmp_path).status == 0
    assert (tmp_path / "0002-b.md").read_text().endswith("\n## Status\n\nProposed\n\n## Context\n")


def test_pages_above_the_numbered_records_are_not_imitated(tmp_path):
    files = {"glossary.md": "Glossary", "web/001-a.md": "ADR 001: A", "ops/002-b.md": "ADR 002: B"}
    write_tree(tmp_path, {name: f"# {title}\n\nStatus: Accepted\n\n## Context\n" for name, title in files.items()})
    assert run("adr", "propose", "C", "--root", tmp_path).status == 0
    assert (tmp_path / "ops/003-c.md").read_text().startswith("# ADR 003: C\n")


def test_a_link_goes_before_a_closing_full_stop_and_under_a_label_that_means_links(tmp_path):
    first = "# A\n\n- Status: Accepted\n- Amends: ADR-2.\n"
    others = {f"adr/000{n}-b.md": "# B\n\n- Status: Accepted\n- Dependencies: a web server\n" for n in (2, 3)}
    write_tree(tmp_path, {"adr/0001-a.md": first, **others})
    for kind in ("amends", "depends-on"):
        assert run("adr", "link", "1", kind, "3", "--apply", "--root", "adr", cwd=tmp_path).status == 0
    lines = (tmp_path / "adr/0001-a.md").read_text().splitlines()
    assert lines[3:] == ["- Depends on: [0003](0003-b.md)", "- Amends: ADR-2, [0003](0003-b.md)."]
