import re

import pytest

from repositories import commit, new_repository
from support import run

PULL_REQUEST = """Add rate limits (#1)

### Why is this needed?
<!-- Say why. -->
One client can starve the others.

### Description
Each key has a bucket. It refills every second.

### Checklist
- [x] I have read the guidelines
- [ ] Tests pass because I ran them

Please be patient with the reviewers of this change.

Closes #12
Signed-off-by: t <t@example.org>
"""
BOILERPLATE = "Thank you for helping, since we rely on volunteers."


def record(tmp_path, files, message, before=None):
    start = commit(new_repository(tmp_path), before or {"app.py": "1\n"})
    sha = commit(tmp_path, files, message)
    (written,) = run("adr", "mine", "--apply", "--json", "--since", start, "--only", sha, cwd=tmp_path).json["written"]
    return (tmp_path / written["file"]).read_text("utf-8")


def quoted_under(heading, text):
    return re.findall("says \u201c(.*)\u201d", text.partition(f"## {heading}")[2].partition("\n## ")[0])


@pytest.mark.long
def test_only_the_authors_words_are_quoted(tmp_path):
    changes = {"limits.py": "1\n", "CHANGELOG.md": "- We now limit the rate of calls. [#12](https://example.org/12)\n"}
    text = record(tmp_path, changes, PULL_REQUEST)
    assert quoted_under("Decision Drivers", text) == ["One client can starve the others."]
    assert quoted_under("Context", text) == [
        "We now limit the rate of calls.",
        "Each key has a bucket. It refills every second.",
    ]
    assert "No rationale" not in text


@pytest.mark.long
def test_lines_that_many_messages_share_are_a_template(tmp_path):
    new_repository(tmp_path)
    for number in range(4):
        commit(tmp_path, {"a.txt": f"{number}\n"}, f"Step {number}\n\n{BOILERPLATE}")
    text = record(tmp_path, {"limits.py": "1\n"}, f"Add rate limits\n\n{BOILERPLATE}")
    assert "volunteers" not in text
    assert "No rationale is recorded" in text


@pytest.mark.long
@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Use SQLite for the cache instead of flat files", ["SQLite", "flat files"]),
        ("Push with webhooks rather than polling", ["webhooks", "polling"]),
        (
            "Store events in Postgres\n\nWe chose Postgres rather than Kafka, which we cannot run.",
            ["Postgres", "Kafka"],
        ),
        (
            "Store events in Postgres\n\nUse Postgres instead of Kafka. Use Postgres 9 instead of Redis.",
            ["Postgres", "Kafka"],
        ),
        ("Set the limit globally instead of repeating it", []),
        ("Cache results instead of recomputing them", []),
        ("Add limits\n\nReplace the loop with a map.", []),
        ("Remove the legacy exporter", ["exporter.py"]),
        ("Add limits", []),
    ],
)
def test_an_option_names_a_real_thing(tmp_path, message, expected):
    text = record(tmp_path, {"new.py": "2\n", "exporter.py": None}, message, {"exporter.py": "export()\n"})
    assert re.findall(r"^- `(.*?)` \((?:not )?chosen", text, re.MULTILINE) == expected


@pytest.mark.long
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "The limiter moves to its own\ncrate: https://example.org/limits\n\nSee: https://example.org/1",
            ["The limiter moves to its own crate: https://example.org/limits"],
        ),
        (
            "It is as quick. Here are the times:\n\n    time serve --all the pages\n\n$ serve all the pages",
            ["It is as quick."],
        ),
        ("Closes #1, Closes #2, fixes #3\n\nThis work is a part of https://example.org/4", []),
        (
            "Each key has a bucket, in one of these states:\n\n- full\n- empty",
            ["Each key has a bucket, in one of these states: - full - empty"],
        ),
        (
            "- Limits apply to each key\n- Fixed whitespace in the limits\n- Moved the logo to the left",
            ["Limits apply to each key"],
        ),
        (
            "* Keep rate buckets\n\nEach key has a bucket.\n\n* Fix the build\n\nThe runner had no disk left.",
            ["Each key has a bucket."],
        ),
        (
            "**Buckets**: each key has _one_ [bucket](https://example.org), as `f(**a, **b)` and __init__ show.",
            ["Buckets: each key has one bucket, as `f(**a, **b)` and \\_\\_init\\_\\_ show."],
        ),
        ("Each key has a bucket. A call will\n\n" + "- wait a while\n" * 50, ["Each key has a bucket."]),
        ("A call will\n\n* wait\n* or fail", ["A call will \\* wait \\* or fail"]),
        ("".join(f"Now part {number} works too\n\n" for number in range(9)), []),
        ("Depends on https://example.org/1\nRelates https://example.org/2", []),
        ("It reads ``max_rate`` and max_burst from Q & A.", ["It reads `max_rate` and max_burst from Q & A."]),
    ],
)
def test_a_quotation_is_whole_and_about_the_decision(tmp_path, body, expected):
    assert (
        quoted_under("Context", record(tmp_path, {"limits.py": "1\n"}, f"Add rate limits (#1)\n\n{body}")) == expected
    )


@pytest.mark.long
@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (
            "* [\\#7](https://example.org/rate/7) Draw a logo.\n* Limit pages.\n"
            "* [\\#8](https://example.org/8) We limit the\n  [rate](https://example.org) of calls.\n",
            ["We limit the rate of calls."],
        ),
        ("* feat: add rate limits\n", []),
    ],
)
def test_the_entry_in_a_change_log(tmp_path, entries, expected):
    text = record(tmp_path, {"limits.py": "1\n", "CHANGELOG.md": entries}, "Add rate limits")
    assert quoted_under("Context", text) == expected


@pytest.mark.long
def test_reasons_for_steps_are_not_called_no_rationale(tmp_path):
    message = "Add rate limits (#1)\n\n* Keep rates\n\n* Fix the build\n\nIt failed because the disk was full."
    text = record(tmp_path, {"limits.py": "1\n"}, message)
    assert "reasons for single steps" in text
    assert "No rationale" not in text
    assert "disk" not in text


@pytest.mark.long
@pytest.mark.parametrize(
    ("title", "after", "expected"),
    [
        ("Improve the request form", "", []),
        ("Improve the request form", "devise\nwebpack\n", []),
        ("Improve the request form", "devise\n", ["devise", "auth0"]),
        ("Sign in with Devise", "devise\nwebpack\n", ["devise", "auth0"]),
        ("Drop single sign-on", "", ["auth0"]),
        ("Allow users to move emails from cases to evaluations", "auth0\nx\n", []),
        ("Replace atty with std::io::IsTerminal", "auth0\nx\n", ["std::io::IsTerminal", "atty"]),
    ],
)
def test_what_was_dropped_in_passing_is_no_option(tmp_path, title, after, expected):
    text = record(tmp_path, {"requirements.txt": after}, title, {"requirements.txt": "auth0\n"})
    assert re.findall(r"^- `(.*?)` \((?:not )?chosen", text, re.MULTILINE) == expected


@pytest.mark.long
def test_a_deleted_module_is_one_option(tmp_path):
    module = {f"fees/{name}.py": "1\n" for name in ("fees", "fees_store", "fees_api")}
    text = record(tmp_path, dict.fromkeys(module), "Remove fees", {**module, "app.py": "1\n"})
    assert re.findall(r"^- `(.*?)` \(not chosen", text, re.MULTILINE) == ["fees"]


@pytest.mark.long
def test_a_raised_version_and_a_dot_file_are_not_governed(tmp_path):
    changes = {"limits.py": "1\n", ".gitignore": "x\n", "app.py": '__version__ = "1.1"\n'}
    text = record(tmp_path, changes, "Add rate limits", {"app.py": '__version__ = "1.0"\n'})
    assert 'files:\n  - "limits.py"\n---' in text


@pytest.mark.long
def test_a_busy_file_is_governed_only_as_a_main_file(tmp_path):
    new_repository(tmp_path)
    edits = [commit(tmp_path, {"routes.py": f"{number}\n"}, f"Route (#{number})") for number in range(21)]
    added = commit(tmp_path, dict.fromkeys(("a.py", "b.py", "c.py", "routes.py"), "x\n"), "Add rate limits (#30)")
    written = run("adr", "mine", "--apply", "--json", "--only", f"{edits[5]},{added}", cwd=tmp_path).json["written"]
    governs = {each["commits"][0]: '- "routes.py"' in (tmp_path / each["file"]).read_text("utf-8") for each in written}
    assert governs == {edits[5]: True, added: False}


@pytest.mark.long
def test_no_slot_of_a_templates_change_log_is_left(tmp_path):
    template = (
        "# Title\n\n## Changelog\n\n- \\{date\\}: \\{changelog\\}\n\n## Status\n\n{status}\n\n## Context\n\nWhy?\n"
    )
    text = record(tmp_path, {"limits.py": "1\n"}, "Add rate limits", {"docs/adr/template.md": template})
    assert re.search(r"## Changelog\n\n- [\d-]{10}: Accepted\n", text)


@pytest.mark.long
@pytest.mark.parametrize(
    "fields",
    [
        "**Status:** Proposed\n**Authors:** <name>\n**Date:** YYYY-MM-DD",
        "Status: Proposed\nDate: YYYY-MM-DD\nAuthors: {who wrote it}",
        "| Authors | <name> |\n| --- | --- |\n| Status | Proposed |\n| Date | YYYY-MM-DD |",
        "| Field | Value |\n| --- | --- |\n| Status | Proposed |\n| Authors | [names] |\n| Date | YYYY-MM-DD |",
    ],
)
def test_a_placeholder_beside_the_status_is_emptied(tmp_path, fields):
    template = f"# Title\n\n{fields}\n\n## Context\n\nWhy?\n"
    text = record(tmp_path, {"limits.py": "1\n"}, "Add rate limits", {"docs/adr/template.md": template})
    assert re.search(r"Authors[:*| ]*\n", text)
    assert re.search(r"Status\W+Accepted.*Date\W+[\d-]{10}", text, re.DOTALL)


WHY = "Rate limits hold back each client, because one could starve all the others."


@pytest.mark.long
@pytest.mark.parametrize(
    ("path", "content", "expected"),
    [
        ("docs/a.md", f"# Limits\n\nThe logo is blue, and it stands at the top left of each page.\n\n{WHY}\n", [WHY]),
        ("docs/release_management.md", "- Raise the rate of each release\n", []),
        ("docs/a.md", f"```\n{WHY}\n```\n", []),
        ("b.go", "// Rate limits hold back each client,\n// because one could starve all the others.\n", [WHY]),
        ("b.go", "x\n" * 30 + "// Count returns the number of rate limits that a client has now.\n", []),
        ("b.go", "// Copyright the authors of the rate limits, who keep all of their rights.\n", []),
    ],
)
def test_documents_and_comments_speak_where_the_message_does_not(tmp_path, path, content, expected):
    text = record(tmp_path, {"limits.py": "1\n", path: content}, "Add rate limits")
    assert re.findall(f", in `{path}`, says \u201c(.*)\u201d", text) == expected
    assert ("No rationale" in text) == (not expected)


@pytest.mark.long
def test_trailers_test_reports_and_most_of_a_list_are_not_quoted(tmp_path):
    body = "".join(f"- Limits hold for {who}\n" for who in ("keys", "users", "teams", "hosts"))
    body += "\nEach key has a bucket.\n\nI tested this on two hosts.\n\ngit-subtree-dir: a\ngit-subtree-split: b"
    assert quoted_under("Context", record(tmp_path, {"limits.py": "1\n"}, f"Add rate limits\n\n{body}")) == [
        "Each key has a bucket.",
        "Limits hold for keys",
        "Limits hold for users",
    ]


@pytest.mark.long
@pytest.mark.parametrize(
    ("after", "message"),
    [
        ("celery\n" + "".join(f"helper{letter}\n" for letter in "abcdefgh"), "Switch to Celery"),
        ("", "Add a page about Auth0"),
        ("auth0\nx\n", "Add MailSearch\n\nReplace SearchIndex with SearchContext."),
    ],
)
def test_the_details_of_large_work_are_no_options(tmp_path, after, message):
    assert "No alternatives" in record(tmp_path, {"requirements.txt": after}, message, {"requirements.txt": "auth0\n"})


@pytest.mark.long
@pytest.mark.parametrize(
    ("later", "is_undone"),
    [
        ([("", "Drop rinja")], True),
        ([("askama\n", "Go back")], True),
        ([("", "Keep the versions elsewhere")], False),
        ([("", "Drop rinja"), ("rinja\n", "Render pages")], False),
    ],
)
def test_a_record_says_that_later_work_undid_it(tmp_path, later, is_undone):
    new_repository(tmp_path, {"requirements.txt": "askama\n"})
    sha = commit(tmp_path, {"requirements.txt": "rinja\n"}, "Switch from askama to rinja for all templates (#1)")
    for number, (content, message) in enumerate(later, 2):
        commit(tmp_path, {"requirements.txt": content}, f"{message} (#{number})")
    (written,) = run("adr", "mine", "--apply", "--json", "--only", sha, cwd=tmp_path).json["written"]
    text = (tmp_path / written["file"]).read_text("utf-8")
    assert (f"removed `rinja`, in \u201c{later[0][1]}\u201d" in text) == is_undone
