import pytest


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Status: Accepted\nPartially supersedes ADR-2", ["amends ADR-2 in part"]),
        ("Supersedes: ADR-2 (in part), ADR-3", ["amends ADR-2 in part", "supersedes ADR-3"]),
        ("Supersedes: ADR-2 and ADR-3, in part", ["amends ADR-2 in part", "amends ADR-3 in part"]),
        ("Replaces: the storage section of ADR-2", ["amends ADR-2 in part"]),
        ("---\npartially_superseded_by: 2\nsupersedes: [3]\n---", ["supersedes 3", "amended-by 2 in part"]),
        ("## Context\nThis ADR in part supersedes [2](0002-b.md).", ["amends 0002 in part", "reference 0002"]),
        ("## Context\nThis ADR supersedes [Some rule](0002-b.md).", ["supersedes 0002", "reference 0002"]),
        ("Supersedes: [Partly undo the sections](0002-b.md)", ["supersedes 0002"]),
        ("Supersedes: the **engine choice** of ADR-2", ["amends ADR-2 in part"]),
        ("## Related\n- Supersedes the staging era recorded in ADR-2", ["amends ADR-2 in part"]),
        ("## Related\n- **Supersedes the engine of**\n  ADR-2", ["amends ADR-2 in part"]),
        ("Supersedes: the earlier decision in ADR-2", ["supersedes ADR-2"]),
        ("Superseded by: the new queue design in ADR-2", ["superseded-by ADR-2"]),
        ("Supersedes: ADR-2 (serving mode only), ADR-3", ["amends ADR-2 in part", "supersedes ADR-3"]),
        ("Supersedes: ADR-2 (read-only replicas)", ["supersedes ADR-2"]),
        ("Supersedes: [Use only Postgres](0002-b.md)", ["supersedes 0002"]),
        ("Supersedes: ADR-2; prices stay as in ADR-3", ["supersedes ADR-2", "related ADR-3"]),
        ("Builds on: ADR-2 (a window of 2,592,000s)", ["depends-on ADR-2"]),
        ("Relates to: supersedes the model choice in ADR-2", ["amends ADR-2 in part"]),
        ("Supersedes: [2](0002-b-supersedes-a.md) (its prices only)", ["amends 0002 in part"]),
        ("Amends: part of ADR-2", ["amends ADR-2"]),
    ],
)
def test_a_supersession_of_a_part_is_a_partial_amendment(read, text, links):
    (record,), _ = read({"1-a.md": text})
    assert [f"{link.kind} {link.target}{' in part' * link.is_partial}" for link in record.links] == links


@pytest.mark.parametrize(
    ("written", "status", "is_partly"),
    [
        ("Partly superseded", None, True),
        ("Superseded in part by ADR-2", None, True),
        ("Superseded (partially) by ADR-2", None, True),
        ("Superseded by ADR-2 (in part)", None, True),
        ("Accepted; partially replaced by ADR-2", "accepted", True),
        ("Accepted, amended by ADR-2", "accepted", False),
        ("Superseded by ADR-2", "superseded", False),
    ],
)
def test_a_partly_superseded_record_is_not_superseded(read, written, status, is_partly):
    (record,), _ = read({"1-a.md": f"# A\n## Status\n{written}"})
    assert (record.status, record.is_partly_superseded) == (status, is_partly)
    assert ("superseded-by" in [link.kind for link in record.links]) == (status == "superseded")
