import datetime

import pytest

from odrgen.project.project_file import RecordRoot
from odrgen.records.edits.new_record_text import Proposal
from odrgen.records.edits.propose import TeamStyle
from odrgen.records.graph.collection import read_collection
from support import run, snapshot, write_tree

OLD = {"adr/0007-old.md": "# Old\n\nStatus: Accepted\n\n## Context\n\nc\n"}


def proposed(folder, *args):
    outcome = run("adr", "propose", "Use a replica", *args, "--root", "adr", "--json", cwd=folder)
    assert outcome.status == 0, outcome.stderr
    text = (folder / outcome.json["files"][0]["file"]).read_text()
    return text.replace(datetime.date.today().isoformat(), "TODAY")


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        (
            "# Title\n\n| Status | Date | By |\n|:-|:-|:-|\n| Open, Shut | TBD | TBD |\n\n## Context\n\nWhy?\n",
            "# Use a replica\n\n| Status | Date | By |\n|:-|:-|:-|\n| Proposed   | TODAY | TBD |\n\n"
            "## Context\n\nSlow.\n",
        ),
        (
            "# ADR-NNN: {title}\n\n* Status: [a | b] <!-- one -->\n* Date:\n* Supersedes: ADR-0007\n\n"
            "## Risks\n\n{x}\n",
            "# ADR-008: Use a replica\n\n* Status: Proposed\n* Date: TODAY\n* Supersedes:\n\n## Context\n\nSlow.\n\n"
            "## Risks\n\n{x}\n",
        ),
        (
            "---\ntitle: Template\n# status: {a | b}\nowner: {who: me}\ndate: {when}\nlayout: adr\n---\n"
            "# T\n\n## Why\n",
            "---\nstatus: Proposed\nowner:\ndate: TODAY\nlayout: adr\n---\n# Use a replica\n\n## Why\n\nSlow.\n",
        ),
        (
            "# Title\n\n## Status\n\n> Choose one.\n\nA | B\n\n## Context\n\nWhy?\n\n### Limits\n\nWhich?\n",
            "# Use a replica\n\n## Status\n\nProposed\n\n## Context\n\nSlow.\n\n### Limits\n\nWhich?\n",
        ),
        (
            "# Title\n\n## Status\n\n- [ ] Proposed\n- [x] Accepted\n\n## Context\n",
            "# Use a replica\n\n## Status\n\n- [x] Proposed\n- [ ] Accepted\n\n## Context\n\nSlow.\n",
        ),
        (
            "# NUMBER. TITLE\n\nDate: DATE\n\n## Status\n\nSTATUS\n\n## Context\n",
            "# 8. Use a replica\n\nDate: TODAY\n\n## Status\n\nProposed\n\n## Context\n\nSlow.\n",
        ),
        ("## Context\n\nWhy?\n", "# Use a replica\n\nStatus: Proposed\n\n## Context\n\nSlow.\n"),
    ],
)
def test_a_template_is_filled_in_and_the_rest_of_it_stays(tmp_path, template, expected):
    assert proposed(write_tree(tmp_path, {**OLD, "adr/template.md": template}), "Slow.") == expected


@pytest.mark.parametrize(
    ("name", "is_used"),
    [
        ("adr/0000-template.md", True),
        ("adr/NNNN-title.md", True),
        ("adr/templates/template.md", True),
        ("adr-template.md", True),
        ("templates/decision.md", True),
        ("template.md", False),
        ("adr/0003-use-a-template.md", False),
    ],
)
def test_where_a_template_is_found(tmp_path, name, is_used):
    write_tree(tmp_path, {**OLD, name: "# Any\n\n## Risks\n"})
    assert ("## Risks" in proposed(tmp_path)) == is_used


def test_a_named_template_wins_and_its_links_still_lead_to_their_files(tmp_path):
    files = {
        "adr/template.md": "# T\n\n## Risks\n",
        "forms/short.md": "# T\n\nSee [how](how.md).\n",
        "forms/how.md": "",
    }
    text = proposed(write_tree(tmp_path, OLD | files), "--template", "forms/short.md", "--tags", "a,b")
    assert text == "# Use a replica\n\nStatus: Proposed\n\nTags: a, b\n\nSee [how](../forms/how.md).\n"


@pytest.mark.parametrize(
    ("suffix", "template", "expected"),
    [
        (
            "rst",
            "Title\n#####\n\nStatus\n******\n\nDraft\n",
            "Use a replica\n#############\n\nStatus\n******\n\nProposed\n",
        ),
        ("adoc", "= TITLE\n:status: STATUS\n\n== Risks\n", "= Use a replica\n:status: PROPOSED\n\n== Risks\n"),
    ],
)
def test_the_first_record_takes_the_markup_of_the_template(tmp_path, suffix, template, expected):
    assert proposed(write_tree(tmp_path, {f"adr/template.{suffix}": template})) == expected
    assert (tmp_path / f"adr/0001-use-a-replica.{suffix}").exists()


def test_a_template_that_cannot_be_filled_is_an_error_only_where_it_was_named(tmp_path):
    before = snapshot(write_tree(tmp_path, {**OLD, "adr/template.md": "\n"}))
    for name, code in (
        ("adr/template.md", "edit-template"),
        ("absent.md", "does not exist"),
        ("a.txt", "edit-template"),
    ):
        outcome = run("adr", "propose", "A", "--template", name, "--root", "adr", cwd=tmp_path)
        assert (outcome.status, code in outcome.stderr, snapshot(tmp_path)) == (2, True, before)
    outcome = run("adr", "propose", "A", "--root", "adr", cwd=tmp_path)
    assert (outcome.status, "edit-template" in outcome.stderr) == (0, True)


@pytest.mark.parametrize("template", [{}, {"adr/template.md": "# N) Title {#adr_nnnn}\n"}])
def test_the_heading_keeps_its_number_and_anchor_though_the_latest_record_is_misnumbered(tmp_path, template):
    write_tree(tmp_path, {"adr/0007-a.md": "# 6) A {#adr_0007}\n\nStatus: Accepted\n", **template})
    assert proposed(tmp_path).startswith("# 8) Use a replica {#adr_0008}\n")


GUIDED = """\
# [title]

<!-- Keep it short. -->

* Status: [a | b]
* Deciders: [who]

Story: [ticket]

## Problem

[Why?]

## Decision Drivers

* [driver]

## Decision Outcome

Chosen option: [x]

### Positive Consequences

* [good]
"""


@pytest.mark.parametrize(
    ("files", "head", "decision"),
    [
        ({"adr/template.md": GUIDED}, "* Status: Accepted\n\n## Problem", "Decision Outcome"),
        ({}, "Status: Accepted\n\nDate: 2020-01-02\n\n## Context", "Decision"),
    ],
)
def test_a_finished_record_has_its_texts_in_order_and_no_guidance(tmp_path, files, head, decision):
    style = TeamStyle(read_collection([RecordRoot(write_tree(tmp_path, OLD | files) / "adr", "adr")]))
    texts = {"consequences": "Lag.", "decision": "# Copy.", "options": "- A\n- B"}
    draft, _ = style.draft(Proposal(next(style.free_ids()), "Copy", "Slow.", "accepted", "2020-01-02", (), texts))
    assert draft.text == (
        f"# Copy\n\n{head}\n\nSlow.\n\n## Options\n\n- A\n- B\n\n"
        f"## {decision}\n\n\\# Copy.\n\n## Consequences\n\nLag.\n"
    )


def test_what_describes_the_template_or_another_record_is_not_copied(tmp_path):
    form = "---\ntype: {}\nname: ADR-{}\nstatus: accepted\ntimestamp: 2020-01-01T00:00:00Z\n---\n# ADR-{}: Title\n"
    files = {f"adr/000{n}_a.md": form.format("ADR", word, word) for n, word in enumerate(("POLL", "CACHE"), 1)}
    write_tree(tmp_path, files | {"adr/template.md": form.format("ADR template", "TEMPLATE", "<NAME>")})
    expected = "---\ntype: ADR\nname:\nstatus: proposed\ntimestamp: TODAYT00:00:00Z\n---\n# Use a replica\n"
    assert proposed(tmp_path) == expected


def test_a_label_within_a_placeholder_is_no_field(tmp_path):
    write_tree(tmp_path, OLD | {"adr/template.md": "# T\n\n- Status: x\n- Start Date: (today's date: YYYY-MM-DD)\n"})
    assert proposed(tmp_path).endswith("- Start Date: TODAY\n")
