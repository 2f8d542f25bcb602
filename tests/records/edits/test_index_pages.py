import pytest

from support import run, snapshot, write_tree


def record(title, status="Accepted", day=1):
    return f"# {title}\n\nStatus: {status}\n\nDate: 2024-01-0{day}\n\nOwner: Ops\n"


RECORDS = {
    "adr/0001-poll.md": record("Poll"),
    "adr/0002-cache.md": record("Cache", day=2),
    "adr/0003-queue.md": record("Queue", "Proposed", 3),
}


def index(folder, *args):
    return run("adr", "index", "--root", "adr", *args, cwd=folder)


def kept(folder, text, name="adr/README.md", files=RECORDS):
    """Return a page after its update, which must leave nothing more to do."""
    write_tree(folder, files | ({} if text is None else {name: text}))
    outcome = index(folder, "--apply")
    assert outcome.status == 0, outcome.stderr
    assert index(folder, "--check").status == 0
    return (folder / name).read_bytes().decode()


def entries(form, *numbers):
    facts = {1: ("poll", "Accepted"), 2: ("cache", "Accepted"), 3: ("queue", "Proposed")}
    return "".join(
        form.format(n=n, name=f"000{n}-{facts[n][0]}", title=facts[n][0].title(), status=facts[n][1]) for n in numbers
    )


@pytest.mark.long
@pytest.mark.parametrize(
    ("suffix", "head", "form"),
    [
        ("md", "", "- [{title}]({name}.md)\n"),
        ("md", "", "* [ADR-000{n}](./{name}.md) - {title} ({status})\r\n"),
        ("md", "", "{n}. **ADR {n}**: [{title}]({name}/) \u2014 *{status}*, 2024-01-0{n}\n"),
        ("md", "", "1. [{name}.md](https://example.org/adr/{name}.md)\n\n"),
        ("md", "", "- [{n}. {title}]({name}.md)\n  - Status: {status}\n"),
        ("md", "", "- [[{name}|{title}]]\n"),
        ("md", "", "- ADR-000{n}: {title}\n"),
        ("md", "", "* @subpage adr_000{n}\n"),
        ("md", "", "## [{title}]({name}.md)\n\n**Status:** {status}\n\n"),
        ("md", "", "[{title}]({name}.md)<br>\n"),
        ("md", "| # | Title | State | Owner |\n|-|-|-|-|\n", "| {n} | [{title}]({name}.md) | **{status}** | Ops |\n"),
        ("md", "| Id | Title | Date |\n|-|-|-|\n", "| 000{n} | {title:9} | 2024-01-0{n} |\n"),
        ("md", "```{toctree}\n:maxdepth: 1\n\n", "{title} <{name}>\n"),
        ("rst", ".. toctree::\n   :maxdepth: 1\n\n", "   {name}\n"),
        ("rst", "", "* :doc:`{title} <{name}>`\n"),
        ("rst", ".. list-table::\n\n", "   * - :doc:`{name}`\n     - {status}\n"),
        ("adoc", "", "* xref:{name}.md[{title}]\n"),
        ("adoc", "|===\n|Title |Status\n\n", "|link:{name}.md[{title}] |{status}\n"),
    ],
)
@pytest.mark.parametrize(("before", "after"), [((1, 2), (1, 2, 3)), ((3, 1), (3, 2, 1))])
def test_a_missing_entry_is_written_like_the_others_and_in_their_order(tmp_path, suffix, head, form, before, after):
    tail = "|===\n" * head.startswith("|=")
    page = kept(tmp_path, head + entries(form, *before) + tail, f"adr/index.{suffix}")
    assert page == head + entries(form, *after) + tail


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "- [Polling](0001-poll.md): cheap (Proposed)\n- [Caching](0002-cache.md): fast (Accepted)\n",
            "- [Polling](0001-poll.md): cheap (Accepted)\n- [Caching](0002-cache.md): fast (Accepted)\n"
            "- [Queue](0003-queue.md) (Proposed)\n",
        ),
        (
            "- 🤔 [Poll](0001-poll.md)\n- ✅ [Cache](0002-cache.md)\n\nKey: 🤔 Proposed, ✅ Accepted\n",
            "- ✅ [Poll](0001-poll.md)\n- ✅ [Cache](0002-cache.md)\n- 🤔 [Queue](0003-queue.md)\n\n"
            "Key: 🤔 Proposed, ✅ Accepted\n",
        ),
        (
            "## Proposed\n\n- [Mine](0002-cache.md)\n\n## Accepted\n\n- [Poll](0001-poll.md)\n",
            "## Proposed\n\n- [Queue](0003-queue.md)\n\n## Accepted\n\n- [Poll](0001-poll.md)\n"
            "- [Mine](0002-cache.md)\n",
        ),
        (
            "## Accepted\n\n- [Poll](0001-poll.md)\n- [Cache](0002-cache.md)\n\n## Rejected\n",
            "## Accepted\n\n- [Poll](0001-poll.md)\n- [Cache](0002-cache.md)\n\n## Proposed\n\n"
            "- [Queue](0003-queue.md)\n\n## Rejected\n",
        ),
        (
            "## Store\n\n- [Cache](0002-cache.md)\n\n## Jobs\n\n- [Poll](0001-poll.md)\n",
            "## Store\n\n- [Cache](0002-cache.md)\n- [Queue](0003-queue.md)\n\n## Jobs\n\n- [Poll](0001-poll.md)\n",
        ),
        (
            "- [Poll](0001-poll.md)\n- [Cache](0002-old.md), mine\n- [Gone](0009-gone.md)\n- [Form](template.md)\n",
            "- [Poll](0001-poll.md)\n- [Cache](0002-cache.md), mine\n- [Queue](0003-queue.md)\n- [Form](template.md)\n",
        ),
        (
            "1. [Cache](0002-cache.md)\n2. [Queue](0003-queue.md)",
            "1. [Poll](0001-poll.md)\n2. [Cache](0002-cache.md)\n3. [Queue](0003-queue.md)",
        ),
        (
            "- [Poll][a]\n- [Cache][b]\n\n[a]: 0001-poll.md\n[b]: 0002-cache.md\n",
            "- [Poll][a]\n- [Cache][b]\n- [Queue](0003-queue.md)\n\n[a]: 0001-poll.md\n[b]: 0002-cache.md\n",
        ),
    ],
)
def test_only_what_is_out_of_date_changes(tmp_path, before, after):
    assert kept(tmp_path, before) == after


@pytest.mark.parametrize("text", ["2024-01-01-poll", "read it"])
def test_a_record_with_no_number_is_linked_by_its_name(tmp_path, text):
    files = {"adr/2024-01-01-poll.md": record("Poll"), "adr/2024-01-02-cache.md": record("Cache", day=2)}
    page = f"| File | Title |\n|-|-|\n| [{text}](2024-01-01-poll.md) | Poll |\n"
    assert kept(tmp_path, page, files=files) == page + "| [2024-01-02-cache](2024-01-02-cache.md) | Cache |\n"


def test_a_changed_title_is_followed_where_the_index_copies_titles(tmp_path):
    form = "- [{title}]({name}.md)\n"
    page = kept(tmp_path, entries(form, 1, 2, 3), files=RECORDS | {"adr/0001-poll.md": record("Ask often")})
    assert page == "- [Ask often](0001-poll.md)\n" + entries(form, 2, 3)


def test_a_first_index_is_a_table_whose_text_stays_text_and_follows_the_records(tmp_path):
    head = "# Decision records\n\n<!-- Kept up to date by `odrgen adr index`. -->\n\n| Id | Title | Status | Date |\n"
    row = "| --- | --- | --- | --- |\n| [0001](0001-a%20%28b%29.md) | {} | {} | 2024-01-01 |\n"
    page = kept(tmp_path, None, files={"adr/0001-a (b).md": record(r"A | \[b\] \<c>")})
    assert page == head + row.format(r"A \| \[b\] \<c>", "Accepted")
    page = kept(tmp_path, None, files={"adr/0001-a (b).md": record("New (at last)", "On hold")})
    assert page == head + row.format("New (at last)", "On hold")


@pytest.mark.parametrize(
    ("before", "added"),
    [
        ("# Log\n\n<!-- adrlog -->\n", "\n- [ADR-0001](0001-poll.md) - Poll\n"),
        ("| ADR | Decision |\n|-|-|\n", "| [0001](0001-poll.md) | Poll |\n"),
        ("# Log\n\n- For a good example, see [this](0001-poll.md).\n\n```\n- [A](0001-poll.md)\n```\n", "\n## Index\n"),
    ],
)
def test_a_list_is_started_where_the_page_has_room_for_it(tmp_path, before, added):
    assert kept(tmp_path, before, files={"adr/0001-poll.md": record("Poll")}).startswith(before + added)


def test_an_index_above_the_folder_is_found_and_a_subfolder_keeps_its_own(tmp_path):
    old = {
        "adr/old/0007-a.md": record("A"),
        "adr/old/0008-b.md": record("B"),
        "adr/old/README.md": "- [A](0007-a.md)\n",
    }
    form = "- [{title}](adr/{name}.md)\n"
    assert kept(tmp_path, entries(form, 1, 2), "README.md", RECORDS | old) == entries(form, 1, 2, 3)
    assert (tmp_path / "adr/old/README.md").read_text() == "- [A](0007-a.md)\n- [B](0008-b.md)\n"
    assert not (tmp_path / "adr/README.md").exists()


def test_a_subfolder_that_the_index_never_listed_is_left_out_with_a_warning(tmp_path):
    page = entries("- [{title}]({name}.md)\n", 1, 2, 3)
    assert kept(tmp_path, page, files=RECORDS | {"adr/old/0007-a.md": record("A")}) == page
    assert "adr/old are left out" in index(tmp_path).stderr


def test_nothing_is_written_unless_asked_or_where_the_page_cannot_be_kept(tmp_path):
    page = "<ul>" + entries('<li><a href="{name}.md">{title}</a></li>', 1, 2) + "</ul>\n"
    before = snapshot(write_tree(tmp_path, RECORDS | {"adr/README.md": page, "all.rst": ".. toctree::\n   :glob:\n"}))
    outcomes = [
        index(tmp_path, "--apply"),
        index(tmp_path, "--file", "adr/0001-poll.md", "--apply"),
        index(tmp_path, "--file", "new.md", "--check", "--apply"),
        index(tmp_path, "--file", "new.md", "--check"),
        index(tmp_path, "--file", "new.md"),
        index(tmp_path, "--file", "all.rst", "--apply"),
    ]
    assert ([outcome.status for outcome in outcomes], snapshot(tmp_path)) == ([2, 2, 2, 1, 0, 0], before)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Draft \u00b7 plan only (#12); see the wiki", "Accepted \u00b7 plan only (#12); see the wiki"),
        ("**Draft** (plan only)", "**Accepted** (plan only)"),
        ("Superseded by [3 - Queue](0003-queue.md)", "Accepted"),
    ],
)
def test_a_remark_after_a_corrected_status_stays(tmp_path, cell, expected):
    rest = entries("| [{title}]({name}.md) | {status} |\n", 2, 3)
    table = "| Title | Status |\n| - | - |\n| [Poll](0001-poll.md) | {} |\n" + rest
    assert kept(tmp_path, table.format(cell)) == table.format(expected)
