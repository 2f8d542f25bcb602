"""What `adr validate` finds in links, blanks and empty records, and what it must leave alone."""

import pytest

from projects import record
from support import run, write_tree

GAPS = ("okf", "singleton")


def findings(folder, files, *arguments, without=GAPS):
    report = run("adr", "validate", "adr", "--json", *arguments, cwd=write_tree(folder, files)).json
    return [
        {**finding, "severity": key[:-1]}
        for key in ("defects", "signals")
        for finding in report[key]
        if finding["kind"] not in without
    ]


def kinds(folder, files, *arguments, **options):
    return [f"{found['severity']} {found['kind']}" for found in findings(folder, files, *arguments, **options)]


def policy(text):
    return {"adr/policy.md": f"---\ntype: policy\n{text}\n---\n"}


@pytest.mark.parametrize(
    ("text", "is_broken"),
    [
        ("![Plan](img/gone.png)", True),
        ("[Guide](../guide/gone.md#setup)", True),
        ("[Guide][g]\n\n[g]: ../gone.md", True),
        ("| A |\n| - |\n| [Code](../src/gone.py) |", True),
        ("[Guide](/guide/gone.md)", True),
        ("![Plan](img/a%20b.png?raw=true)", False),
        ("[Guide](../guide/) and [top](#decision)", False),
        ("[Guide](/guide/setup.md) and [page](../guide/setup.html)", False),
        ("[Issue](../../issues/7) and [site](https://example.org/gone.png)", False),
        ("[Built]({{site.url}}/gone.png) and [anchor](@ref gone)", False),
        ("`[Code](gone.md)`\n\n```\n![Plan](gone.png)\n```\n\n<!-- [Old](gone.md) -->", False),
    ],
)
def test_a_link_to_a_missing_file_or_image_is_broken(tmp_path, text, is_broken):
    files = {"adr/0001-a.md": record() + text + "\n", "adr/img/a b.png": "", "guide/setup.md": "# Set-up"}
    assert kinds(tmp_path, files) == ["signal broken-link"] * is_broken


@pytest.mark.parametrize(
    ("link", "other", "remedy"),
    [
        ("![Plan](plan.png)", "images/plan.png", "That file is in images: link to ../images/plan.png."),
        ("[Old](0007-old.md)", "archive/0007-old.md", "That file is in archive: link to ../archive/0007-old.md."),
        ("[Old](0007-use-a-queue.md)", "adr/0008-use-a-queue.md", "Did you mean 0008-use-a-queue.md?"),
        ("Depends on: ADR-7", "web/adr/0007-old.md", "There is web/adr/0007-old.md: add `--root web/adr`"),
        ("[CI](../ci/config.yml)", "logs/config.yml", "Correct the link, or remove it."),
        ("[Rules](RULES.md)", "RULES.md", "That file is in the working folder: link to ../RULES.md."),
        ("[Tutorial](../guide/1-publish.md)", "guide/other.md", "Correct the link, or remove it."),
    ],
)
def test_the_remedy_says_where_a_lost_target_is(tmp_path, link, other, remedy):
    (found,) = findings(tmp_path, {"adr/0001-a.md": f"# 1. A\n\nStatus: accepted\n\n{link}\n", other: record()})
    assert found["remedy"].startswith(remedy)


def test_a_stale_link_never_states_a_supersession_of_the_record_that_has_its_number(tmp_path):
    files = {"adr/0001-a.md": record(status="superseded by [2](0002-gone.md)"), "adr/0002-other.md": record()}
    (found,) = findings(tmp_path, files)
    assert (found["severity"], found["kind"], "adr supersede" in found["remedy"]) == ("defect", "dead-link", False)


@pytest.mark.parametrize(
    ("value", "expected"),
    [("src/a.py", []), ("../src/a.py", []), ("src/a.py:12", []), ("src/*", []), ("src/b.py", ["defect dead-link"])],
)
def test_a_field_that_names_an_existing_file_is_no_dead_link(tmp_path, value, expected):
    assert kinds(tmp_path, {"adr/0001-a.md": record(related=value), "src/a.py": ""}) == expected


@pytest.mark.parametrize(
    ("text", "is_left"),
    [
        (record(title="{short title of solved problem}"), True),
        (record(status="proposed | accepted | rejected"), True),
        (record(date="YYYY-MM-DD"), True),
        (record() + 'Chosen option: "[option 1]", because it is fast.\n', True),
        (record() + "A queue.\n\n- Good, because {argument a}\n", True),
        (record() + "TBD\n", True),
        (record() + "Say here what we will do.\n", True),
        (record(status="proposed") + "TBD\n", False),
        (record() + "A queue.\n\n### [Option 1] Add a method\n\nIt is simple.\n", False),
        (record() + "Serve `{name of user}` at /users/{id}, as [option 1](https://example.org) does.\n", False),
        (record(deciders="[Alice]") + "A queue. <!-- {describe it} -->\n", False),
    ],
)
def test_what_is_left_of_a_template_is_reported(tmp_path, text, is_left):
    files = {"adr/0001-a.md": text, "adr/template.md": "# Title\n\n## Decision\n\nSay here what we will do.\n"}
    assert kinds(tmp_path, files) == ["signal placeholder"] * is_left


@pytest.mark.parametrize(
    ("status", "second", "expected"),
    [
        ("superseded", record(), ["signal no-successor"]),
        ("superseded", record(supersedes="ADR-1"), ["defect reciprocity"]),
        ("superseded by ADR-2", record(status="accepted; supersedes ADR-1"), []),
        ("superseded by [the handbook](https://example.org/handbook)", record(), []),
        ("deprecated", record(), []),
        ("partly superseded by ADR-2", record(supersedes="ADR-1"), []),
    ],
)
def test_a_superseded_record_needs_a_successor(tmp_path, status, second, expected):
    files = {"adr/0001-a.md": record(status=status), "adr/0002-b.md": second}
    assert kinds(tmp_path, files, without=(*GAPS, "drift")) == expected


@pytest.mark.parametrize(
    ("name", "text", "is_empty"),
    [("0002-b.md", "", True), ("0002-b.md", " \n", True), ("0002-b.md", "# 2. B\n", True), ("notes.md", "", False)],
)
def test_an_empty_record_is_reported(tmp_path, name, text, is_empty):
    assert kinds(tmp_path, {"adr/0001-a.md": record(), f"adr/{name}": text}) == ["signal empty-record"] * is_empty


@pytest.mark.parametrize(
    ("link", "singletons"),
    [
        ("[B](https://example.org/repo/blob/main/adr/0002-b.md#context)", 0),
        ("[ADR #2](@ref adr_0002)", 0),
        ("It follows ADR 2.", 0),
        ("It follows upstream's ADR 2, and Decision 2.", 2),
        ("[Theirs](https://example.org/other/adr/0002-theirs.md)", 2),
        ("[Issue](https://example.org/issues/2)", 2),
    ],
)
def test_a_record_that_is_named_by_its_id_or_web_address_is_no_singleton(tmp_path, link, singletons):
    files = {"adr/0001-a.md": record() + link + "\n", "adr/0002-b.md": record()}
    assert kinds(tmp_path, files, without=["okf"]) == ["signal singleton"] * singletons


@pytest.mark.parametrize(
    ("first", "second", "drifting"),
    [
        (record(status="superseded by ADR-2"), record(supersedes="ADR-1"), []),
        (record(type="adr") + "[B](0002-b.md)", record(type="adr"), []),
        (record(type="adr") + "[B](0002-b.md)", record(related="ADR-1") + "As ADR-1 says.", ["0001"]),
        (record(), record(related="ADR-1") + "As upstream's ADR-1 says.", ["0002"]),
    ],
)
def test_only_a_list_of_related_records_can_drift(tmp_path, first, second, drifting):
    found = findings(tmp_path, {"adr/0001-a.md": first, "adr/0002-b.md": second})
    assert [(finding["kind"], finding["record"]) for finding in found] == [("drift", name) for name in drifting]


@pytest.mark.long
def test_a_gap_that_most_records_have_is_reported_only_when_asked_for(tmp_path):
    files = {f"adr/000{number}-a.md": record() for number in range(1, 8)}
    assert kinds(tmp_path, files, without=[]) == []
    assert len(run("adr", "singletons", "--json", cwd=tmp_path).json["signals"]) == 7
    assert kinds(tmp_path, policy("severity: {okf: signal}"), without=[]) == ["signal okf"] * 7
    assert kinds(tmp_path, policy("seed_tags: [idea]"), without=["okf"]) == ["defect singleton"] * 7


def test_a_gap_that_few_records_have_is_reported(tmp_path):
    files = {f"adr/{number:04}-a.md": record() + "As ADR-1 says.\n" * (number <= 7) for number in range(1, 14)}
    assert [found["record"] for found in findings(tmp_path, files, without=[])] == [f"{n:04}" for n in range(8, 14)]


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("severity: {broken-link: defect}", ["defect dead-link", "defect broken-link", "signal dead-link"]),
        ("severity: {dead-link: signal, broken_link: off}", ["signal dead-link", "signal dead-link"]),
        ("severity: {dead-link: error, broken-link: off}", ["defect dead-link", "signal dead-link"]),
        ("exclude: [0001-*]", []),
    ],
)
def test_a_policy_weighs_each_kind_but_a_planned_link_stays_a_signal(tmp_path, setting, expected):
    text = record(depends_on="ADR-8", related="ADR-9", planned="ADR-9") + "![Plan](gone.png)\n"
    assert kinds(tmp_path, {"adr/0001-a.md": text, "adr/0002-b.md": record()} | policy(setting)) == expected


@pytest.mark.parametrize(
    ("setting", "remedy"),
    [
        ("severity: {dead-links: off}", "Did you mean 'dead-link'?"),
        ("severity: {dead-link: loud}", "Write defect, signal or off."),
        ("statuses: {live: acepted}", "Did you mean 'accepted'?"),
    ],
)
def test_a_slip_in_the_policy_stops_the_run(tmp_path, setting, remedy):
    outcome = run("adr", "validate", cwd=write_tree(tmp_path, {"adr/0001-a.md": record()} | policy(setting)))
    assert (outcome.status, "adr/policy.md:3:" in outcome.stderr, remedy in outcome.stderr) == (2, True, True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (record() + "## Related\n\n- COSTS.md has the figures\n", []),
        (record() + "## Related\n\n- `plans/002-rollout.md` has the steps\n", []),
        (record() + "See [the steps](/plans/002-rollout.md).\n", []),
        (record(related='["#724"]'), []),
        (record() + "## Related\n\n- [Costs](COSTS.md)\n", ["signal dead-link"]),
        (record() + "## Related\n\n- `docs/GONE.md`\n", ["signal dead-link"]),
        (record() + "## Related\n\n- To be written: `docs/GONE.md`\n", []),
        (record() + "## Related\n\n- In the other repository, `docs/adr/0007-engine.md`\n", []),
        (record() + "## Related\n\n- `old/002-rollout.md` has the steps\n", ["signal dead-link"]),
        (record() + "## Related\n\n- 0007-gone.md has the reasons\n", ["defect dead-link"]),
        (record() + "## Related\n\n- The token exchange of RFC 8693\n", []),
        (record() + "See [the steps](/gone/002-rollout.md).\n", ["signal dead-link"]),
        (record(related="STRIDE T-1"), ["signal dead-link"]),
        (record() + "## Supersedes\n\nNothing (this was `GONE.md` before)\n", []),
        (record(related="724"), ["defect dead-link"]),
    ],
)
def test_other_documents_and_tickets_may_be_related(tmp_path, text, expected):
    files = {"adr/0002-a.md": text, "plans/COSTS.md": "# Costs", "plans/002-rollout.md": "# Rollout"}
    assert kinds(tmp_path, files) == expected


@pytest.mark.parametrize(
    ("sentence", "is_stated"),
    [
        ("`ADR-0001` is superseded by this redesign.", True),
        ("Overrides [the old way](0001-a.md).", True),
        ("It builds on ADR-1. A flag supersedes the option.", False),
        ("It does not supersede ADR-1.", False),
        ("That supersedes step 1 and ADR-12.", False),
    ],
)
def test_the_newer_record_may_state_a_supersession_in_its_own_words(tmp_path, sentence, is_stated):
    files = {"adr/0001-a.md": record(status="superseded by ADR-2"), "adr/0002-b.md": record() + sentence + "\n"}
    assert kinds(tmp_path, files) == ([] if is_stated else ["defect reciprocity"])


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("Status: accepted\nSupersedes: ADR-1 (the old queue)", "defect"),
        ("Status: accepted\nSupersedes: [The old - way](0001-a.md)", "defect"),
        ("Status: Accepted, and supersedes ADR 1", "defect"),
        ("Status: Superseded [1](0001-a.md)", "defect"),
        ("Status: Superseded on 2024-03-09 by ADR-1", "defect"),
        ("Status: accepted\n\n## Related\n\n- Supersedes ADR-1", "defect"),
        ("Status: accepted\n\n## Context\n\nThis decision supersedes ADR-1.", "defect"),
        ("Status: accepted\n\n## Related\n\n- The team's other log supersedes the old ADR-1", "signal"),
        ("Status: accepted\nSupersedes: ADR-3's roles, and the model that ADR-1 brought in", "signal"),
        ("Status: accepted\nSupersedes: geen (ADR-1 blijft gelden)", "signal"),
        ("Status: Accepted for signed builds; M4 gate superseded by ADR 1", "signal"),
    ],
)
def test_a_one_sided_supersession_is_a_defect_only_if_it_is_plainly_stated(tmp_path, text, severity):
    files = {"adr/0001-a.md": record(), "adr/0002-b.md": f"# 2. B\n\n{text}\n", "adr/0003-c.md": record()}
    assert kinds(tmp_path, files) == [f"{severity} reciprocity"]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"depends_on": "0001-use-hooks"}, []),
        ({"depends_on": "0001"}, ["defect dead-link"]),
        ({"related": "0001"}, ["signal dead-link"]),
    ],
)
def test_the_words_of_a_file_name_tell_two_holders_of_an_id_apart(tmp_path, keys, expected):
    files = {"adr/0001-use-hooks.md": record(), "adr/0001-use-a-queue.md": record(), "adr/0002-b.md": record(**keys)}
    assert kinds(tmp_path, files, without=(*GAPS, "drift", "duplicate-id")) == expected


@pytest.mark.parametrize(
    ("own", "other", "is_named"),
    [
        ("ADR-2 supersedes this document.", "", True),
        ("", "ADR-1 is superseded, and its ticket closes.", True),
        ("It supersedes the wiki.", "ADR-1 is not superseded.", False),
    ],
)
def test_a_successor_may_be_named_in_prose(tmp_path, own, other, is_named):
    files = {"adr/0001-a.md": f"{record(status='superseded')}\n{own}\n", "adr/0002-b.md": f"{record()}\n{other}\n"}
    assert kinds(tmp_path, files) == ([] if is_named else ["signal no-successor"])


@pytest.mark.parametrize(
    ("page", "expected"), [("0001-a.html", []), ("0001-a/index.html", []), ("0001-b.html", ["defect duplicate-id"])]
)
def test_a_web_page_that_is_built_from_a_record_is_no_second_record(tmp_path, page, expected):
    files = {"adr/0001-a.md": record(), f"adr/{page}": "<h1>1. A</h1><p>Status: accepted</p>"}
    assert kinds(tmp_path, files) == expected
