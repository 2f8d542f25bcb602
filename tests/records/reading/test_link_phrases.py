"""A phrase such as `superseded by` is a link only where it is said of the record itself."""

import pytest

from odrgen.records.graph.collection import open_collection
from support import write_tree

STATUS, RELATED = "## Status\n\n{}", "## Related\n\n- {}"


@pytest.mark.parametrize(
    ("place", "text", "links"),
    [
        (RELATED, "ADR-2 (superseded by ADR-3)", ["related ADR-2", "related ADR-3"]),
        (RELATED, "ADR-2 covers it too, and supersedes ADR-3", ["related ADR-2", "related ADR-3"]),
        (RELATED, "ADR-2: the superseding review, and its Decision 7", ["related ADR-2"]),
        (RELATED, "Decision 7", ["related Decision-7"]),
        (RELATED, "Supersedes ADR-2", ["supersedes ADR-2"]),
        ("Related: {}", "ADR-2, depends on ADR-3", ["related ADR-2", "depends-on ADR-3"]),
        (STATUS, "Superseded by ADR-2, which supersedes ADR-3", ["superseded-by ADR-2"]),
        (STATUS, "Accepted. Amends ADR-2 (replaced by ADR-3)", ["amends ADR-2"]),
        (STATUS, "Accepted (as ADR-2 asks, supersedes ADR-3)", ["supersedes ADR-3"]),
        (STATUS, "Accepted; supersedes ADR-2 and amends ADR-3", ["supersedes ADR-2", "amends ADR-3"]),
        (STATUS, "This one was superseded by the approach in ADR-2", ["superseded-by ADR-2"]),
        (STATUS, "Accepted. The first example was replaced with a table; triage is in ADR-2", []),
        (STATUS, "Accepted. The superseding review is in ADR-2", []),
        (STATUS, "Accepted. Section 1.2 and the last row are superseded by ADR-2", ["amended-by ADR-2"]),
        (STATUS, "Accepted; Decisions 1 to 3 superseded by ADR-2", ["amended-by ADR-2"]),
        (STATUS, "Accepted; the intake that it describes is superseded by ADR-2", ["amended-by ADR-2"]),
        (STATUS, "Accepted; the decision is superseded by ADR-2", ["superseded-by ADR-2"]),
        (
            "Supersedes: {}",
            "ADR-2 (Bob's plan), and the cron job in ADR-3's outcome",
            ["supersedes ADR-2", "amends ADR-3"],
        ),
        (STATUS, "Superseded by ADR-2's design", ["superseded-by ADR-2"]),
        (STATUS, "Accepted. Supersedes ADR-2, since ADR-2's design is slow", ["supersedes ADR-2"]),
        (STATUS, "Accepted. Supersedes ADR 0002's cache (0002's queue stays)", ["amends ADR-0002"]),
        ("## Decision\n\n{}", "This decision supersedes the omission clauses in ADR-2.", ["amends ADR-2"]),
    ],
)
def test_only_what_is_said_of_the_record_is_its_link(tmp_path, place, text, links):
    (record,) = open_collection(write_tree(tmp_path, {"0001-a.md": f"# 1. A\n\n{place.format(text)}\n"})).records
    assert [f"{link.kind} {link.target}" for link in record.links] == links


def test_a_long_list_of_ids_that_ends_in_words_is_read(tmp_path):
    ids = [f"ADR-{number}" for number in range(2, 60)]
    write_tree(tmp_path, {"0001-a.md": f"# 1. A\n\nRelated: {', '.join(ids)} for background\n"})
    assert [link.target for link in open_collection(tmp_path).records[0].links] == ids
