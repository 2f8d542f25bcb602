"""Renaming a record changes the references to it, and nothing else."""

import random

import pytest

from repositories import git
from support import run, snapshot, write_tree

# In these, <2> and <0002> are references to the record, and must change. Any other 2 is only a number.
REFERENCES = [
    "[ADR-<0002>](<0002>-cache.md)",
    "[<2>. Cache](./<0002>-cache.md#why)",
    "[<2>](<0002>-cache.md)",
    "[the cache](<0002>-cache.md)",
    "[2 replicas suffice](<0002>-cache.md)",
    "[2-phase commit](<0002>-cache.md)",
    "[[<0002>-cache]]",
    "[ADR #<2>](@ref adr_<0002>)",
    "ADR-<0002>",
    "ADR <2>",
    "[ADR-0003](0003-queue.md)",
]
PROSE = [
    "it ships in phase 2 with 2 replicas",
    "a 2-phase commit",
    "run migration 0002 first",
    "with umask `0002`",
    "version 2.1, or 1.2, on 2024-02-02",
    "see RFC 2 and issue #2",
    "step 2: wait 2 s (2 at most)",
    "as in [ADR-0002](https://example.org/other/0002-theirs.md)",
    "once [ADR-0002](0002-old-name.md)",
    "see ![the plan](assets/adr-0002/plan.png)",
    "in `images/0002-cache.png`",
]
PLACES = [
    "## Context\n\n{prose}, so {reference} holds; {prose}.",
    "## More Information\n\n**Related ADRs**\n\n- {reference}: {prose}.\n- {reference}: {prose}.",
    "## Related\n\n- {reference}, as {prose}\n- ADR-<2>, but {prose}",
    "## Links\n\n* Depends on {reference}, since {prose}\n* Related: <2>, 3",
    "## Supersedes\n\n<0002> and 0003\n\nAlso {prose}",
    "## Steps\n\n| n | what |\n|-|-|\n| 2 | {reference} |\n| 3 | {prose} |",
    "## Decision 2\n\n2. {prose}\n\nThis decision supersedes {reference} because {prose}.",
]
HEADS = [
    "# Plan for 2 regions (2024-01-05)\n\nStatus: Accepted, amends {reference} as {prose}",
    "---\nrelated: [3, <2>]\nreplicas: 2\ndepends-on: a 2-phase commit\n---\n# 1. Plan 2",
    "# 1. Plan\n\n- Status: accepted\n- Depends on: <2> (2 replicas)\n- Phase: 2",
    "# 1. Plan\n\n- Related: 2-phase commit, ADR-<2>\n- Implements: {prose}",
]
OWN = [
    "# <2>. Keep 2 caches\n",
    "# Keep 2 caches (2024-01-05)\n",
    "# 2 caches are enough\n\nNumber: <2>\n",
    "---\nid: ADR-<0002>\ntitle: Keep 2 caches (accepted)\n---\n# [ADR-<0002>] Keep 2 caches\n",
    "<h2>ADR <2>: Keep 2 caches</h2>\n",
]


def numbered(files, number):
    def filled(text):
        return text.replace("<0002>", f"{number:04}").replace("<2>", str(number))

    return {filled(name): filled(text).encode() for name, text in files.items()}


def renamed(folder, files):
    outcome = run("adr", "rename", "2", "99", "--apply", "--root", write_tree(folder, numbered(files, 2)))
    assert outcome.status == 0, outcome.stderr
    after = snapshot(folder)
    assert after.keys() == numbered(files, 99).keys()
    for name, expected in numbered(files, 99).items():
        assert after[name].decode() == expected.decode()
    return outcome.stderr


@pytest.mark.long
@pytest.mark.parametrize("seed", range(40))
def test_only_what_is_read_as_a_reference_to_the_record_changes(tmp_path, seed):
    chance = random.Random(seed)
    text = "\n\n".join([chance.choice(HEADS), *chance.sample(PLACES, 4)]) + "\n"
    while "{" in text:
        text = text.replace("{reference}", chance.choice(REFERENCES), 1).replace("{prose}", chance.choice(PROSE), 1)
    files = {"0001-plan.md": text, "<0002>-cache.md": chance.choice(OWN), "0003-queue.md": "# 3. Queue\n"}
    renamed(tmp_path / chance.choice(["adr", "decisions"]), files)


@pytest.mark.long
def test_what_may_be_a_reference_is_left_and_named(tmp_path):
    text = "# A\n\nAs 0002 says.\n\nSuperseded by: [ADR-<2>](https://example.org/adr/0002-cache.md)\n\nDecision 2\n"
    told = renamed(tmp_path / "decisions", {"0001-a.md": text, "<0002>-cache.md": "# Cache\n"})
    assert [line.partition("0001-a.md")[2][:2] for line in told.splitlines()[::2]] == [":5", ":3", ":7"]
    assert run("adr", "list", "--json", "--root", tmp_path / "decisions").json[0]["superseded_by"] == ["0099"]


@pytest.mark.parametrize(
    "text",
    [
        "# ADR-0001: A\n\n## Related\n\n- The upgrade (Decision 2) is tracked apart\n",
        "# 1. A\n\nSuperseded in part by ADR-3. Related: this ADR's Decision 2\n",
        "# ADR-0001: A\n\nRelated: Decision <2>\n",
        "# 1. A\n\n## Related\n\n- The cache (Decision <2>)\n",
    ],
)
def test_a_numbered_decision_within_a_record_is_not_the_record_with_that_number(tmp_path, text):
    renamed(tmp_path / "adr", {"0001-a.md": text, "<0002>-b.md": "# B\n"})


@pytest.mark.long
def test_a_site_that_knows_records_by_number_and_files_by_date(tmp_path):
    text = "---\nslug: 1\ntitle: 1. A\n---\nStatus: Accepted\n\n[ADR <2>](/adr/<2>), [why](/adr/<2>#why), [x](/x/2)"
    own = "---\nslug: <2>\ntitle: |\n  <2>. Cache\n---\nStatus: Accepted\n"
    renamed(tmp_path / "adr", {"2024-01-02_0001-a.md": text, "2024-02-02_<0002>-cache.md": own})
    run("adr", "propose", "Use a queue", "--root", tmp_path / "adr")
    (new,) = tmp_path.glob("adr/*_0100-use-a-queue.md")
    assert "100" in new.read_text().partition("slug: ")[2].splitlines()[0]


@pytest.mark.long
def test_indexes_labels_templates_and_excluded_files(tmp_path):
    files = {
        "<0002>-cache.md": "# Cache\n",
        "0001-a.md": "# A\n\nSupersedes: [<0002>]\n\n[<0002>]: <0002>-cache.md\n",
        "README.md": "| <2> | [Cache](<0002>-cache.md) | 2 |\n",
        "template.md": "Superseded by ADR-0002\n",
        "vendor/notes.md": "Their ADR-2, and our [ADR-<2>](../<0002>-cache.md).\n",
        "policy.md": "---\ntype: policy\nexclude: vendor\n---\n",
    }
    renamed(tmp_path, files)


def test_roots_that_are_numbered_apart_keep_their_own_references(tmp_path):
    files = {
        "a/adr/0001-a.md": "# A\n\nSee ADR-<2>.\n",
        "a/adr/<0002>-cache.md": "# Cache\n",
        "b/adr/0002-b.md": "# B\n\nSee [<2>. Cache](../../a/adr/<0002>-cache.md).\n",
        "b/adr/0099-c.md": "# C\n\nSee ADR-2.\n",
        "b/adr/README.md": "ADR-2 is ours.\n",
    }
    roots = ["--root", "a/adr", "--root", "b/adr"]
    run("adr", "rename", "0002-cache.md", "99", "--apply", *roots, cwd=write_tree(tmp_path, numbered(files, 2)))
    assert snapshot(tmp_path) == numbered(files, 99)


def test_a_page_outside_the_roots_is_left_with_a_warning(tmp_path):
    guide = "# Guide\n\nSee [why](adr/0002-cache.md).\n"
    write_tree(tmp_path, {"adr/0002-cache.md": "# 2. Cache\n", "guide.md": guide})
    outcome = run("adr", "rename", "2", "99", "--apply", cwd=tmp_path)
    assert outcome.stderr.startswith("guide.md:3:1: warning edit-unsafe: this file names 0002-cache")
    assert (outcome.status, (tmp_path / "guide.md").read_text()) == (0, guide)


THEIRS = [
    "as acme/shop ADR-0002 says",
    "as acme/shop#ADR-0002 says",
    "unlike upstream's ADR-0002",
    "unlike the upstream ADR 2",
    "per the billing repo\u2019s\n  **ADR-0002**",
    "per `billing` ADR-0001 (rates), ADR-0002 and ADR-0003",
    "per billing-api ADR-0002",
    "as in Cosmos SDK ADR-0002",
    "ADR-0002 in acme/shop",
    "ADR-0002 of the billing repository",
    "ADR-0002 (upstream)",
    "`shop/docs/records/ADR-0002`",
    "[ADR-0002](https://github.com/acme/shop/blob/main/adr/ADR-0002.md)",
    "[ADR-0002](https://adr.example.org/2/)",
    "[ADR-0002, on\n  caches](https://adr.example.org/2/)",
    "[ADR-0002](https://github.com/acme/shop/pull/7)",
    "ADR-0002 (https://wiki.example.org/x/Ab3)",
    "[ADR-0002]\n\n[adr-0002]: https://adr.example.org/2/",
    "[their view, ADR-0002][shop]\n\n[shop]: https://adr.example.org/2/",
]
OURS = [
    "this repo's ADR-<0002>",
    "the project's own ADR-<0002>",
    "the follow-up ADR-<0002>",
    "the often-cited ADR-<0002>",
    "superseded-by ADR-<0002>",
    "ADR-0001 and/or ADR-<0002>",
    "ADR-0001/ADR-<0002>",
    "kept in `shop-values` (ADR-<0002>)",
    "ADR-<0002> (reads/writes)",
    "ADR-<0002> in this repository",
    "ADR-<0002> in docs/adr",
    "acme/shop ADR-0007; ours is ADR-<0002>",
    "- acme/shop ADR-0007\n- ADR-<0002>",
    "## Partly Undo ADR-<0002>",
    "the shop's [ADR-<0002>](<0002>-cache.md)",
]


@pytest.mark.long
@pytest.mark.parametrize("theirs", THEIRS)
@pytest.mark.parametrize("place", ["## Context\n\nIt holds, {}", "## Related\n\n- {}"])
def test_another_repositorys_id_is_left_and_named(tmp_path, place, theirs):
    text = f"# 1. Plan\n\nOurs is ADR-<0002>.\n\n{place.format(theirs)}\n"
    told = renamed(tmp_path / "adr", {"0001-plan.md": text, "<0002>-cache.md": "# Cache\n"})
    assert "so it was left" in told


@pytest.mark.parametrize("ours", OURS)
def test_words_that_only_look_like_an_owner_do_not_hide_a_reference(tmp_path, ours):
    assert not renamed(tmp_path / "adr", {"0001-plan.md": f"# 1. Plan\n\n{ours}\n", "<0002>-cache.md": "# Cache\n"})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("0001-a.adoc", "= A\n\nADR-<0002> is not https://adr.example.org/2/[ADR-0002].\n"),
        ("0001-a.rst", "A\n=\n\nADR-<0002> is not `ADR-0002`_.\n\n.. _ADR-0002: https://adr.example.org/2/\n"),
    ],
)
def test_a_web_link_keeps_its_text_in_other_markups(tmp_path, name, text):
    renamed(tmp_path / "adr", {name: text, "<0002>-cache.md": "# Cache\n"})


@pytest.mark.long
def test_the_remotes_tell_our_web_address_from_one_with_the_same_file_name(tmp_path):
    git(tmp_path, "init")
    git(tmp_path, "remote", "add", "origin", "git@example.org:me/Shop.git")
    text = (
        "# A\n\nRelated: [ADR-0002](https://example.org/acme/till/blob/main/adr/0002-cache.md)\n\n"
        "[ADR-<0002>](https://example.org/acme/shop/blob/main/adr/0002-cache.md) came in\n"
        "[ADR-<0002>](https://example.org/acme/shop/pull/7).\n"
    )
    renamed(tmp_path / "adr", {"0001-a.md": text, "<0002>-cache.md": "# Cache\n"})
