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


def test_only_the_authors_words_are_quoted(tmp_path):
    changes = {"limits.py": "1\n", "CHANGELOG.md": "- We now limit the rate of calls. [#12](https://example.org/12)\n"}
    text = record(tmp_path, changes, PULL_REQUEST)
    assert quoted_under("Decision Drivers", text) == ["One client can starve the others."]
    assert quoted_under("Context", text) == [
        "We now limit the rate of calls.",
        "Each key has a bucket. It refills every second.",
    ]
    assert "No rationale" not in text


def test_lines_that_many_messages_share_are_a_template(tmp_path):
    new_repository(tmp_path)
    for number in range(4):
        commit(tmp_path, {"a.txt": f"{number}\n"}, f"Step {number}\n\n{BOILERPLATE}")
    text = record(tmp_path, {"limits.py": "1\n"}, f"Add rate limits\n\n{BOILERPLATE}")
    assert "volunteers" not in text
    assert "No rationale is recorded" in text


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Use SQLite for the cache instead of flat files", ["SQLite", "flat files"]),
        ("Push with webhooks rather than polling", ["webhooks", "polling"]),
        (
            "Store events in Postgres\n\nWe chose Postgres rather than Kafka, which we cannot run.",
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
