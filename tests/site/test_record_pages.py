import base64
import re
import sys

import pytest

from projects import NAMESPACE, project, record
from site_logs import MERMAID, SVG, adr, png, records_alone
from support import run, write_tree


def html_of(site, number=1):
    return site.files[site.address(f"{NAMESPACE}record/ADR-{number}")].decode()


def sources(html):
    return re.findall(r'<img src="([^"]*)"', html)


def one_record(folder, body, **files):
    return records_alone(folder / "repo", {"ADR-1-a.md": adr("A", body), **files})


def numbered(folder, texts):
    return records_alone(folder, {f"ADR-{number}-a.md": text for number, text in enumerate(texts, 1)})


@pytest.mark.long
def test_an_image_is_copied_once_however_it_is_named(tmp_path, build):
    names = ["img/a%20b.png", "<img/a b.png>", "./img/a%20b.png?raw=true", "/adr/img/a%20b.png", "/img/a%20b.png"]
    body = "".join(f"![plan]({name})\n\n" for name in names) + '<img src="img\\a b.png" onerror="x" alt=\'"plan"\'>'
    site = build(one_record(tmp_path, body, **{"img/a b.png": png()}))
    [copy] = (name for name, content in site.files.items() if content == png())
    assert sources(html_of(site)) == [f"../{copy}"] * 6
    assert ("onerror" not in html_of(site), site.outcome.stderr, site.faults()) == (True, "", [])


@pytest.mark.long
@pytest.mark.parametrize("braces", ["{#own_id}", "{ #own_id }", "{: #own_id}", "{.wide #own_id}"])
def test_a_headings_own_id_is_not_shown_and_links_to_it_lead_there(tmp_path, build, braces):
    body = f"[here](#own_id)\n\n### The `jobs` queue {braces}\n\nIt holds {{#kept}}\n\n### Syntax of `{{#code}}`\n\nx"
    site = build(numbered(tmp_path, [adr("A", body), adr("B", "[there](ADR-1-a.md#own_id)")]))
    assert "<h3>The <code>jobs</code> queue</h3>" in html_of(site)
    assert all(kept in html_of(site) for kept in ("{#kept}", "<code>{#code}</code>"))
    assert [name for name, content in site.files.items() if b"own_id" in content] == ["graphs/t-decisions.ttl"]
    assert '#s-the-jobs-queue">here<' in html_of(site)
    assert '#s-the-jobs-queue">there<' in html_of(site, 2)
    assert site.faults() == []


@pytest.mark.long
def test_every_markup_shows_its_images(tmp_path, build):
    files = {
        "ADR-1-a.rst": "A\n=\n\nDecision\n--------\n\n.. figure:: img/a.png\n\n   The plan.\n",
        "ADR-2-b.adoc": "= B\n:imagesdir: img\n\n== Decision\n\nimage::a.png[The plan]\n",
        "ADR-3-c.html": '<h1>C</h1><h2>Decision</h2><figure><img src="img/a.png"></figure>',
    }
    site = build(records_alone(tmp_path, files | {"img/a.png": png()}))
    assert [site.files[source[3:]] for number in (1, 2, 3) for source in sources(html_of(site, number))] == [png()] * 3


@pytest.mark.long
def test_the_copy_of_an_image_goes_when_the_image_changes(tmp_path, build):
    build(one_record(tmp_path, "![a](a.png)", **{"a.png": png()}))
    site = build(one_record(tmp_path, "![a](a.png)", **{"a.png": png(3)}))
    assert [content for name, content in site.files.items() if name.endswith(".png")] == [png(3)]


@pytest.mark.long
def test_an_svg_has_no_address_at_which_it_could_run(tmp_path, build):
    site = build(one_record(tmp_path, "[![a](a.svg)](a.svg)", **{"a.svg": f"{SVG}\r\n"}))
    assert sources(html_of(site)) == ["data:image/svg+xml;base64," + base64.b64encode(f"{SVG}\n".encode()).decode()]
    assert not [name for name, content in site.files.items() if b"document.title = " in content]


UNUSABLE_IMAGES = [
    ("gone.png", "does not exist"),
    ("a%00.png", "does not exist"),
    ("loop.png", "does not exist"),
    ("../../secret.png", "is outside the repository"),
    ("link.png", "is outside the repository"),
    ("linked/secret.png", "is outside the repository"),
    ("settings.png", "is not a picture"),
    ("../odrgen.toml", "is not a picture"),
]


@pytest.mark.long
def test_an_image_that_cannot_be_shown_is_named_in_a_warning(tmp_path, build):
    body = "\n".join(f"![The plan]({target})" for target, _ in UNUSABLE_IMAGES)
    folder = one_record(write_tree(tmp_path, {"secret.png": png()}), body)
    links = {
        "link.png": "../../secret.png",
        "linked": "../..",
        "settings.png": "../odrgen.toml",
        "loop.png": "loop.png",
    }
    for name, linked in links.items():
        (folder / "adr" / name).symlink_to(linked)
    site = build(folder)
    for line, (target, fault) in enumerate(UNUSABLE_IMAGES, 11):
        assert f"ADR-1-a.md:{line}:1: warning site-image: the image '{target}' {fault}" in site.outcome.stderr
    assert (sources(html_of(site)), html_of(site).count("Image: The plan")) == ([], len(UNUSABLE_IMAGES))
    assert png() not in site.files.values()


@pytest.mark.long
def test_an_image_may_be_anywhere_in_the_git_repository(tmp_path, build):
    write_tree(tmp_path, {".git/HEAD": "", "art/a.png": png()})
    assert png() in build(one_record(tmp_path, "![a](../../art/a.png)")).files.values()


@pytest.mark.long
def test_mermaid_is_drawn_with_the_same_bytes_each_time_and_a_fault_is_reported(tmp_path, build):
    pytest.importorskip("merman", reason="the mermaid extra is not installed")
    dated = "```mermaid\ngantt\n  dateFormat YYYY-MM-DD\n  Plan :2024-01-01, 9999d\n```\n"
    folder = one_record(
        tmp_path, f"```mermaid\nflowchart\n A --> (\n```\n{MERMAID}{dated}```mermaid\ngitGraph\n commit\n```"
    )
    site = build(folder)
    drawings = [base64.b64decode(source.partition(",")[2]) for source in sources(html_of(site))]
    assert (len(drawings), b"Billing" in drawings[0]) == (3, True)
    assert re.search(r"ADR-1-a\.md:11.*site-mermaid: this Mermaid diagram cannot be drawn", site.outcome.stderr)
    assert html_of(site).count('<pre data-info="mermaid"') == 4
    assert build(folder).files == site.files


@pytest.mark.long
def test_without_a_renderer_mermaid_stays_source_and_one_warning_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "merman", None)
    folder = one_record(tmp_path, MERMAID, **{"ADR-2-b.md": adr("B", MERMAID)})
    [warning] = run("site", "--json", cwd=folder).json["warnings"]
    assert (warning["code"], "[mermaid]" in warning["remedy"]) == ("site-mermaid-not-installed", True)
    assert all("Shop --&gt; Queue" in page.read_text("utf-8") for page in (folder / "site/records").glob("adr-*"))


FOLD = '<details class="fold"><summary>Why</summary><p>So.</p></details>'


WRITTEN_AND_SHOWN = [
    ("<details>\n<summary>Why</summary>\n\nSo.\n\n</details>\n\nAfter.", f"{FOLD}<p>After.</p>"),
    ("<details><summary>Why</summary>So.</details>", FOLD),
    ("<DETAILS>\n<summary>\n\nWhy\n\n</summary>\n\nSo.</details>", FOLD),
    ("- <b>A</b>\n  <details><summary>Why</summary>\n\n  So.\n  </details>", f"{FOLD}</li></ul>"),
    (
        "<details open>\n\n<details><summary>Why</summary>So.</details>\n\n</details>",
        f'<details class="fold" open><summary>Details</summary>{FOLD}</details>',
    ),
    ("<details><summary>Why</summary>\n\n```\n</details>\n```\n\nSo.\n\n</details>", "</pre><p>So.</p></details>"),
    ("<details><summary>Why</summary>\n\nSo.", "</h2><p>Why</p><p>So.</p>"),
    ("So.\n\n</details>\n\n</div>", "</h2><p>So.</p>"),
    ("2<sup>8</sup> in <span>", '<p>2<sup>8</sup> in <span class="raw">&lt;span&gt;</span></p>'),
    (
        "| A |\n| - |\n| <p>Two:</p><ol><li>x</li></ol> <p> |",
        '<td><span class="line">Two:</span><span class="list ordered"><span class="list-item">x</span></span>'
        ' <span class="raw">&lt;p&gt;</span></td></tr></table></div>',
    ),
    ("1. a\n\nThen\n\n2. b", '<ol start="2"><li><p>b</p></li></ol>'),
]


@pytest.mark.long
def test_folds_and_lists_are_as_written(tmp_path, build):
    site = build(numbered(tmp_path, [adr("A", written) for written, _ in WRITTEN_AND_SHOWN]))
    for number, (written, shown) in enumerate(WRITTEN_AND_SHOWN, 1):
        assert html_of(site, number).partition('<nav class="turns"')[0].replace("\n", "").endswith(shown), written


# The old record's status, what the new one says, its status, the status shown, and whether the new one is named.
SUCCESSIONS = [
    ("Accepted", "Supersedes [OLD](OLD-a.md)", "Accepted", "superseded", True),
    ("Accepted", "Supersedes [OLD](OLD-a.md)", "Proposed", "accepted", False),
    ("Accepted", "Amends [OLD](OLD-a.md)", "Accepted", "accepted", False),
    ("Accepted", "Partially supersedes [OLD](OLD-a.md)", "Accepted", "partly superseded", True),
    ("Accepted", "Supersedes [OLD](OLD-a.md) (in part)", "Accepted", "partly superseded", True),
    ("Accepted", "## Context\n\nThis ADR in part supersedes [OLD](OLD-a.md).", "Accepted", "partly superseded", True),
    ("Accepted", "## Context\n\nCaching partly replaces 3 servers, as in OLD.", "Accepted", "accepted", False),
    ("Partly superseded", "", "Accepted", "partly superseded", False),
    ("Partly superseded", "Supersedes [OLD](OLD-a.md)", "Accepted", "partly superseded", True),
    ("Superseded in part by [NEW](NEW-a.md)", "", "Accepted", "partly superseded", True),
    ("Deprecated", "Supersedes [OLD](OLD-a.md)", "Accepted", "deprecated", True),
]


@pytest.mark.long
def test_a_record_is_listed_by_how_far_it_is_in_force(tmp_path, build):
    texts = []
    for old, new, new_status, _, _ in SUCCESSIONS:
        old_id, new_id = f"ADR-{len(texts) + 1}", f"ADR-{len(texts) + 2}"
        texts.append(adr("Old", status=old.replace("NEW", new_id)))
        texts.append(adr("New", status=f"{new_status}\n\n{new.replace('OLD', old_id)}"))
    site = build(numbered(tmp_path, texts))
    for number, (old, new, _, status, is_named) in zip(range(1, len(texts), 2), SUCCESSIONS, strict=True):
        listed = site.page(f"browse/records-{status.replace(' ', '-')}.html").text
        found = f"ADR-{number} Old" in listed, f"uperseded by ADR-{number + 1} New" in listed
        assert found == (True, is_named), (old, new)
        assert f'<span class="status {status}">' in html_of(site, number)
    assert site.faults() == []


@pytest.mark.long
def test_a_successor_that_is_missing_is_still_named(tmp_path, build):
    site = build(records_alone(tmp_path, {"ADR-1-a.md": adr("Old", status="Superseded by ADR-9")}))
    assert "Superseded by ADR-9" in site.page("browse/records.html").text


OUTCOMES = [
    ('Chosen option: "Option 1: Mail and fax", because it is cheap.', ["Option 1: Mail and fax"]),
    ("Chosen option: Option 2, because it is cheap.", ["Option 2: Mail"]),
    ('Chosen option: "fax".', ["Option 1: Mail and fax"]),
    ('Chosen option: "Mail".', ["Option 2: Mail"]),
    ("We do not want fax.", []),
]


@pytest.mark.long
def test_an_option_is_marked_as_chosen_only_where_that_is_clear(tmp_path, build):
    options = "## Options\n\n- Option 1: Mail and fax\n- Option 2: Mail"
    site = build(numbered(tmp_path, [adr("A", f"{outcome}\n\n{options}") for outcome, _ in OUTCOMES]))
    for number, (outcome, chosen) in enumerate(OUTCOMES, 1):
        assert re.findall(r'<li class="chosen"><a [^>]*>([^<]*)', html_of(site, number)) == chosen, outcome


@pytest.mark.long
def test_a_declaration_says_what_became_of_it(tmp_path, build):
    first = '[class.Van]\ndefinition = "An old van."\n[class.Cart]\ndefinition = "A cart."'
    second = '[class.Van]\ndefinition = "A van."\n[property.fax]\ndomain = "Van"\ndefinition = "A number."'
    third = '[deprecate.fax]\nreason = "Nobody has one."'
    records = [record(first), record(second, supersedes="ODR-0001"), record(third)]
    site = build(project(tmp_path, records=records))
    old, new = (site.of(f"{NAMESPACE}record/ODR-000{number}").text for number in (1, 2))
    assert re.search(r"Van class\s*Now decided by ODR-0002 A decision An old van\. Cart class\s*Not in force", old)
    assert re.search(r"fax property\s*Retired by ODR-0003 A decision A number\.\s*Property of Van", new)


def test_decided_by_quotes_the_nearest_words(worked):
    quoted = worked.of("https://example.org/homes/email").text
    assert "accepted" + "A faulty e-mail address is worth a warning, but must not stop a sale." in quoted


@pytest.mark.long
def test_nothing_that_the_metadata_says_is_missing_from_the_page(tmp_path, build):
    front = "status: accepted until May\nowner: '[Grace](g.md)'\nreviewers: [Al, Jo]\ncontact: n/a\nrisk:\n  a: <b>"
    files = {
        "ADR-1-a.md": f"\n---\n# Optional.\n{front}\n---\n# A\n\n## Decision\n\nSo.\n",
        "ADR-2-b.adoc": "= B\n:owner: Grace\n:ticket: OPS-7\n\n== Decision\n\nSo.\n",
        "ADR-3-c.md": adr("C"),
    }
    site = build(records_alone(tmp_path, files))
    first, second, third = (site.of(f"{NAMESPACE}record/ADR-{number}") for number in (1, 2, 3))
    assert f"OwnersGrace ReviewersAl, Jo Metadata as written{' '.join(front.split())} Decision" in first.text
    assert "OwnersGrace Metadata as writtenowner: Grace ticket: OPS-7" in second.text
    assert "risk:\n  a: &lt;b&gt;</code>" in html_of(site)
    assert "Metadata" not in third.text
    assert b"ticket: OPS-7" in site.files["assets/search-1.js"]


@pytest.mark.long
def test_a_date_and_a_status_are_not_repeated_unless_they_say_more(tmp_path, build):
    site = build(
        numbered(tmp_path, ["<!-- lint off -->\n" + adr("A", "Do it."), adr("B", status="Accepted until May")])
    )
    plain, qualified = (site.of(f"{NAMESPACE}record/ADR-{number}").text for number in (1, 2))
    assert re.search(r"accepted 2024-01-05 Decision Do it\.", plain)
    assert re.search(r"2024-01-05 Status Accepted until May", qualified)
    assert site.faults() == []


def test_a_summary_ends_with_a_whole_word(tmp_path, build):
    site = build(one_record(tmp_path, "Keep extraordinary, " * 20))
    assert re.search(r"(Keep|extraordinary)…", site.page("browse/records.html").text)


@pytest.mark.long
def test_an_unknown_status_is_shown_without_its_markup(tmp_path, build):
    site = build(numbered(tmp_path, [adr("A", status="**Tentative-ish**")]))
    assert '<span class="status">Tentative-ish</span>' in html_of(site)
    assert '"Tentative-ish"' in site.files["assets/search-1.js"].decode()


@pytest.mark.long
def test_a_summary_runs_a_nested_list_on_from_its_colon(tmp_path, build):
    site = build(one_record(tmp_path, "- Keep two buckets:\n  - hot\n  - cold\n"))
    assert "Keep two buckets: hot; cold" in site.page("browse/records.html").text
